#pragma once

#include "tiled_library.hpp"

namespace kits::grid {

/// The map document for the TMX or TMJ file at this path. Throws `Unreadable`.
kh::Node import_tiled_map(TiledLibrary& library, const kh::Node& path);

}  // namespace kits::grid
