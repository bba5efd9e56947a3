#pragma once

#include <optional>

#include "search.hpp"

namespace kits::routing {

/// Carries one search on from tick to tick.
///
/// The walker's `route-search` holds the question, a survey of the map as it was, and the number of
/// tiles visited. Those decide all the rest, so this is only a cache. After a load or a restore it
/// searches again as far as that number.
class LongSearch {
 public:
  /// Whether the walker's `route-search` holds a question. Paths can write it, so it is checked.
  [[nodiscard]] static bool has_begun(const RouteSearch& stored);
  static void begin(const kh::World& world, const Question& question, kh::Name passage);

  /// Does one tick's work. `unfinished` means that it needs another tick.
  Answer go_on(const kh::World& world, const Config& config, kh::Entity walker);
  [[nodiscard]] const std::vector<Tile>& path() const { return search_.path(); }

 private:
  std::optional<Question> question_;
  Survey survey_;
  Search search_;
};

}  // namespace kits::routing
