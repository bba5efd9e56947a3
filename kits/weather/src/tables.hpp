#pragma once

#include <algorithm>

#include "kit.hpp"

namespace kits::weather {

using Table = kh::Map<double>;

/// content/weather.yaml, checked against the calendar.
struct Tables {
  kh::Map<Table> seasons;
  std::vector<kh::Name> kinds;  ///< Every weather that the game names.

  static Tables compile(const kh::Game& game);

  [[nodiscard]] bool has(kh::Name kind) const {
    return std::ranges::find(kinds, kind) != kinds.end();
  }
};

}  // namespace kits::weather
