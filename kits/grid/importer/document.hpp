#pragma once

#include <kithost/sdk/game.hpp>
#include <span>
#include <string>
#include <vector>

#include "../src/text.hpp"
#include "../src/traits.hpp"

namespace kits::grid {

/// A place in the document's `tileset`, counted from 1. Zero is none.
using TileNumber = std::uint32_t;

/// Builds one map of the imported document. A key that would hold its default is left out.
class MapBuilder {
 public:
  /// `place` locates each scalar that has no location of its own.
  MapBuilder(const kh::Game& game, const kh::Node& place) : game_(&game), place_(place) {}

  /// The first value that is added gives the whole its location.
  void add(kh::Text key, const kh::Value& value);
  void add_text(kh::Text key, std::string_view text);
  void add_numbers(kh::Text key, std::initializer_list<double> numbers);
  void add_pair(kh::Text key, double x, double y, double fallback);
  void add_flags(kh::Text key, Traits traits);

  [[nodiscard]] kh::Node build() const { return game_->make_map(members_); }

 private:
  const kh::Game* game_;
  kh::Node place_;
  std::vector<std::pair<kh::Text, kh::Value>> members_;
};

std::string flip_text(std::uint8_t flips);
/// The inverse of `parse_points`, with no digit lost.
std::string points_text(std::span<const double> points);
/// One of a layer's `rows`. `flips` may be empty.
std::string row_text(std::span<const TileNumber> tiles, std::span<const std::uint8_t> flips);

}  // namespace kits::grid
