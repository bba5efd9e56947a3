#pragma once

#include "land.hpp"

namespace kits::farming {

/// Parks each plot whose tile has left the map, cannot be tilled any more, lies under a building,
/// or was tilled again while the plot was parked. A tile that play has changed keeps its plot.
void park_misplaced_plots(const kh::World& world, const Land& land);

}  // namespace kits::farming
