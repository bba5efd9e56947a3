#pragma once

#include "terrain.hpp"

namespace kits::grid {

/// The parts of `get_map`'s lists of cells that one chunk, or one tile, has. It needs a map.
kh::Replied reply_with_chunk(const kh::World& world, const Terrain& terrain,
                             const GetMapChunk& args);

}  // namespace kits::grid
