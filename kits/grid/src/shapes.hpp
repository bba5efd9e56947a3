#pragma once

#include <vector>

#include "tile_map.hpp"

namespace kits::grid {

/// Reads a tile's `collision`. A polygon whose edges cross becomes a line about its outline.
std::vector<Shape> read_collision(const kh::Game& game, Allowance& allowance, const kh::Node& list);

/// Where a tile's picture lies, in tiles from its cell's top left corner.
Box picture_in_cell(const TileMap& map, const Tile& tile, std::uint8_t flips);
/// Where a point of a shape lies when its tile is flipped and drawn in `picture`.
Point placed(Point point, const Box& picture, std::uint8_t flips);
/// Where a point of a tile object's shape lies on the map.
Point placed_in_object(const TileMap& map, const Object& object, Point point);

}  // namespace kits::grid
