#pragma once

#include "tile_map.hpp"

namespace kits::grid {

/// Reads a map document without `layers`, which may have any shape that its schema has reported.
TileMap read_simple_map(const kh::Game& game, Allowance& allowance, const kh::Node& document,
                        const Beneath* beneath);

}  // namespace kits::grid
