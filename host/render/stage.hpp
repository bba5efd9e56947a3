#pragma once

#include "render/pictures.hpp"

namespace kithost::drawing {

// The state has the shape that docs/protocol.md gives it, but any member may be missing.

inline double number_or(const Value& value, double otherwise = 0) {
  return value.is_number() ? value.as_real() : otherwise;
}
inline double positive_or(const Value& value, double otherwise) {
  return value.as_real() > 0 ? value.as_real() : otherwise;
}
inline bool is_false(const Value& value) { return value.is_bool() && !value.as_bool(); }
inline Rgba color_or(const Value& value, Rgba otherwise) {
  return parse_color(value.as_text()).value_or(otherwise);
}
/// A null value when there is no such item.
inline const Value& item_at(const Value& list, std::int64_t index) {
  return index >= 0 && index < std::ssize(list.items()) ? list.items()[index] : list[""];
}
/// As the key of `things`.
inline std::string handle_in(const Value& value) { return std::to_string(value.as_integer()); }

/// Maps a scene's tiles to the canvas. All its measures are whole pixels, which keeps art crisp.
struct Camera {
  double tile_width = 1;
  double tile_height = 1;
  double art_scale = 1;  ///< The canvas's pixels to one of the art's.
  Point corner;          ///< Where that of tile [0, 0] is.

  [[nodiscard]] Box box_of(const Box& tiles) const {
    return snapped({corner.x + rounded(tiles.x * tile_width),
                    corner.y + rounded(tiles.y * tile_height), tiles.width * tile_width,
                    tiles.height * tile_height});
  }
  [[nodiscard]] Point pixel_at(Point tile) const {
    return {corner.x + tile.x * tile_width, corner.y + tile.y * tile_height};
  }
};

/// Where the page's camera comes to rest. With `shows_whole_map` it shows all of the map instead.
Camera camera_for(const Value& state, std::string_view scene, const Box& screen,
                  bool shows_whole_map);

/// The ids of those that are drawn, bottom first.
std::vector<std::string_view> visible_scenes(const Value& state);
/// The scene in which the world's own things stand.
std::string_view level_of(const Value& state);
/// Whether the thing has a place in this scene. `level` is as `level_of` gives it.
bool stands_in(const Value& thing, std::string_view scene, std::string_view level);
/// A thing's box in tiles, before it is turned.
Box extent_of(const Value& thing);

/// All that drawing one scene needs.
struct Stage {
  Canvas& canvas;
  Pictures& pictures;
  const Value& state;
  std::string_view scene;
  const Value& map;
  Camera camera;
  double tick;
  double tick_milliseconds;

  [[nodiscard]] double milliseconds() const { return tick * tick_milliseconds; }
  [[nodiscard]] const Value& sprite(const Value& id) const {
    return state["sprites"][id.as_text()];
  }
};

/// The frame that shows so long after an animation began. There must be at least one.
template <class Length>
const Value& frame_at(std::span<const Value> frames, Length length_of, double time, bool loops) {
  double total = 0;
  for (const Value& frame : frames) total += length_of(frame);
  double left = loops ? std::fmod(std::max(time, 0.0), total) : time;
  for (const Value& frame : frames) {
    left -= length_of(frame);
    if (left < 0) return frame;
  }
  return frames.back();
}

}  // namespace kithost::drawing
