#pragma once

#include "render/stage.hpp"

namespace kithost::drawing {

/// Which of a sprite's frames shows.
struct SpriteFrame {
  const Value* frame = nullptr;  ///< Null when the sprite has none.
  bool is_mirrored = false;
};

/// From the sprite's default clip.
SpriteFrame plain_frame(const Stage& stage, const Value& sprite);
/// From the clip that the thing names, or else the one for standing still the way that it faces.
SpriteFrame frame_of(const Stage& stage, const Value& sprite, const Value& thing);

/// Such a sprite shows which way it faces by its clips, so it is never rotated too.
bool has_directions(const Value& sprite);
bool faces_left(const Value& thing);

void draw_sprite(const Stage& stage, const Brush& brush, const Value& sprite, SpriteFrame shown,
                 const Box& box);

}  // namespace kithost::drawing
