#include "render/sprites.hpp"

#include <array>

namespace kithost::drawing {
namespace {

constexpr std::array<std::string_view, 4> directions = {"right", "down", "left", "up"};

const Value* clip_for(const Value& sprite, std::string_view name, std::string_view direction) {
  return sprite["clips"].find(std::string(name).append("-").append(direction));
}

bool has_direction(const Value& sprite, std::string_view direction) {
  return clip_for(sprite, "walk", direction) != nullptr ||
         clip_for(sprite, "face", direction) != nullptr;
}

/// For an upright thing, a diagonal counts as sideways, and so does a direction with no clip.
template <class HasClip>
std::string_view direction_of(const Value& thing, HasClip has_clip) {
  if (!thing["upright"].as_bool()) {
    const double quarters = std::fmod(rounded(number_or(thing["yaw"], 90) / 90), 4);
    return directions.at(floor_within(quarters + 4, 0, 7) % 4);
  }
  const double down = rotated({1, 0}, thing["yaw"].as_real()).y;
  const std::string_view vertical = down > 0 ? "down" : "up";
  if (std::abs(down) > 0.75 && has_clip(vertical)) return vertical;
  return faces_left(thing) ? "left" : "right";
}

const Value* frame_in(const Stage& stage, const Value& clip, double time) {
  if (clip["frames"].items().empty()) return nullptr;
  const auto length_of = [&](const Value& frame) {
    const double ticks = std::max(frame["durationTicks"].as_real(), 1.0);
    return std::max(number_or(frame["durationMs"], ticks * stage.tick_milliseconds), 1.0);
  };
  return &frame_at(clip["frames"].items(), length_of, time, !is_false(clip["loop"]));
}

std::optional<SpriteFrame> named_frame(const Stage& stage, const Value& sprite, const Value& thing,
                                       bool lacks_left) {
  const std::string_view name = thing["clip"].as_text();
  const double time = (stage.tick - thing["clipSince"].as_real()) * stage.tick_milliseconds;
  if (const Value* clip = sprite["clips"].find(name)) {
    const bool is_directed =
        name.ends_with("-left") || name.ends_with("-up") || name.ends_with("-down");
    return SpriteFrame{frame_in(stage, *clip, time), lacks_left && !is_directed};
  }
  const auto has_clip = [&](std::string_view way) {
    return clip_for(sprite, name, way) != nullptr;
  };
  const std::string_view side = faces_left(thing) ? "left" : "right";
  for (const std::string_view way : {direction_of(thing, has_clip), side}) {
    if (has_clip(way)) return SpriteFrame{frame_in(stage, *clip_for(sprite, name, way), time)};
  }
  if (!has_clip("right")) return std::nullopt;
  return SpriteFrame{frame_in(stage, *clip_for(sprite, name, "right"), time), true};
}

}  // namespace

bool has_directions(const Value& sprite) {
  return std::ranges::any_of(directions, [&](auto each) { return has_direction(sprite, each); });
}

bool faces_left(const Value& thing) { return rotated({1, 0}, thing["yaw"].as_real()).x < -0.02; }

SpriteFrame plain_frame(const Stage& stage, const Value& sprite) {
  const bool has_own = !sprite["frames"].items().empty() || sprite["clips"].members().empty();
  const Value& clip = has_own ? sprite : sprite["clips"].members_as_written().front()->value;
  return {frame_in(stage, clip, stage.milliseconds())};
}

SpriteFrame frame_of(const Stage& stage, const Value& sprite, const Value& thing) {
  const bool is_upright = thing["upright"].as_bool();
  const std::string_view direction =
      direction_of(thing, [&](std::string_view way) { return has_direction(sprite, way); });
  const bool lacks_left = is_upright && direction == "left" && !has_direction(sprite, "left");
  if (const auto named = named_frame(stage, sprite, thing, lacks_left)) return *named;

  const auto find = [&](std::string_view name, std::string_view upright_name) {
    const Value* clip = clip_for(sprite, name, lacks_left ? "right" : direction);
    return clip == nullptr && is_upright ? sprite["clips"].find(upright_name) : clip;
  };
  if (const Value* face = find("face", "idle"))
    return {frame_in(stage, *face, stage.milliseconds()), lacks_left};
  if (const Value* walk = find("walk", "walk")) return {frame_in(stage, *walk, 0), lacks_left};
  return {plain_frame(stage, sprite).frame, lacks_left};
}

void draw_sprite(const Stage& stage, const Brush& brush, const Value& sprite, SpriteFrame shown,
                 const Box& box) {
  if (shown.frame == nullptr) return;
  const Point size{sprite["width"].as_real(), sprite["height"].as_real()};
  const Point scale{box.width / size.x, box.height / size.y};
  const auto place = [&](double x, double y, double width, double height) {
    return snapped({box.x + x * scale.x, box.y + y * scale.y, width * scale.x, height * scale.y});
  };
  for (const Value& layer : (*shown.frame)["layers"].items()) {
    const std::string_view type = layer["type"].as_text();
    const double x = layer["x"].as_real();
    const double y = layer["y"].as_real();
    if (type == "rect") {
      stage.canvas.fill(
          brush, place(x, y, number_or(layer["width"], size.x), number_or(layer["height"], size.y)),
          color_or(layer["color"], grey));
    } else if (type == "circle") {
      const double radius = layer["radius"].as_real();
      const Box to = place(x - radius, y - radius, 2 * radius, 2 * radius);
      stage.canvas.fill_rounded(brush, to, {to.width, to.height}, color_or(layer["color"], grey));
    } else if (const Picture* picture = stage.pictures.find(layer["src"].as_text())) {
      const Box from = picture->part(layer["crop"]);
      const double width = positive_or(layer["width"], from.width);
      const double left = layer["fromRight"].as_bool() ? size.x - x - width : x;
      draw_picture(stage.canvas, brush, *picture, from,
                   place(left, y, width, positive_or(layer["height"], from.height)),
                   layer["flip"].as_bool() ? flips::horizontal : 0);
    }
  }
}

}  // namespace kithost::drawing
