#pragma once

#include "object_names.hpp"

namespace kits::grid {

/// Reads an object of a layer, in tiles, and adds the instance, entry or zone that it stands for to
/// the map. Its `tile` and `flip` are left to the caller. `shift` moves it by so many pixels.
Object read_object(MapReading& reading, const ObjectNames& ids, TileMap& map,
                   const kh::Node& source, Point shift);

}  // namespace kits::grid
