#pragma once

#include "render/stage.hpp"

namespace kithost::drawing {

/// Draws a scene's background, its map and things in their order, and its overlays.
void draw_scene(const Stage& stage);

}  // namespace kithost::drawing
