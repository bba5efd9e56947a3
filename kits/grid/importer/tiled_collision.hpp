#pragma once

#include "../src/point.hpp"
#include "tiled_library.hpp"

namespace kits::grid {

/// A tile's `collision`, from the objects that Tiled's collision editor has drawn on its picture.
/// `size` is that picture's, in pixels. Throws `Unreadable`.
kh::Node import_collision(TiledLibrary& library, const Element& group, Point size);

}  // namespace kits::grid
