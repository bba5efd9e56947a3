#pragma once

#include "layered_map.hpp"

namespace kits::grid {

/// Reads a map document of either form, or with `beneath` a piece for that map. Throws
/// `Unreadable`.
TileMap read_map(MapReading& reading, const kh::Node& document, const Beneath* beneath = nullptr);

/// Lays the document's `overlays` over its map, in order, and warns where two plugins' conflict.
/// Throws `Unreadable`.
void lay_overlays(MapReading& reading, const kh::Node& document, TileMap& map);

}  // namespace kits::grid
