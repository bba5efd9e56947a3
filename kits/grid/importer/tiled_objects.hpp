#pragma once

#include "../src/point.hpp"
#include "tiled_palette.hpp"

namespace kits::grid {

/// Where an object's position is counted from, in pixels.
struct ObjectFrame {
  Point layer_offset;
  Point map_origin;
};

/// An item of a layer's `objects`, with all that its template and its tile give it.
/// Throws `Unreadable`.
kh::Node import_object(TiledLibrary& library, Palette& palette, const Element& element,
                       const TiledObject& object, const ObjectFrame& frame);

}  // namespace kits::grid
