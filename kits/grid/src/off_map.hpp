#pragma once

#include "layered_map.hpp"

namespace kits::grid {

/// Warns of each of the `instances`, `entries` and `zones` of a scene that lies outside its map.
void warn_of_off_map(const MapReading& reading, const TileMap& map, const kh::Node& scene);

}  // namespace kits::grid
