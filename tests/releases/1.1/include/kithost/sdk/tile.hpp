#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <kithost/sdk/format.hpp>
#include <kithost/sdk/types.hpp>
#include <optional>
#include <string>

namespace kh {

/// A square of a grid, or the offset between two squares. In a manifest, a tile is the list
/// `[x, y]`, with the type `{type: list, items: i32}`.
struct Tile {
  /// `of` and `parse` clamp coordinates to this distance, so that adding a few tiles cannot
  /// overflow.
  static constexpr std::int32_t farthest = 100'000'000;

  std::int32_t x = 0;
  std::int32_t y = 0;

  /// Returns the tile that contains a position.
  static Tile of(double x, double y) { return {coordinate_of(x), coordinate_of(y)}; }

  /// Converts `[x, y]` to a tile. Returns nothing unless the list has exactly two items.
  static std::optional<Tile> parse(List<std::int32_t> pair) {
    if (pair.size() != 2) return std::nullopt;
    return Tile{std::clamp(pair[0], -farthest, farthest), std::clamp(pair[1], -farthest, farthest)};
  }

  /// Converts to `[x, y]`, for a field of an event or a call. The list is a view of this tile, so
  /// the tile must outlive it.
  operator List<std::int32_t>() const { return List<std::int32_t>(kh_list{this, 2, sizeof x}); }

  /// Formats the tile, as in "[3, 2]".
  [[nodiscard]] std::string text() const { return format("[{}, {}]", x, y); }

  friend constexpr Tile operator+(Tile a, Tile b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Tile operator-(Tile a, Tile b) { return {a.x - b.x, a.y - b.y}; }
  constexpr auto operator<=>(const Tile&) const = default;

 private:
  static std::int32_t coordinate_of(double position) {
    if (!(position > -farthest)) return -farthest;  // Also for NaN.
    if (position >= farthest) return farthest;
    const auto whole = static_cast<std::int32_t>(position);  // std::floor would be a library call.
    return position < whole ? whole - 1 : whole;
  }
};

}  // namespace kh
