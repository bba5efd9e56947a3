#include "render/renderer.hpp"

#include <fmt/core.h>

#include "render/level.hpp"

namespace kithost {

Renderer::Renderer(Session& session) : session_(session), view_(session) {}
Renderer::~Renderer() = default;

Image Renderer::draw(const RenderOptions& options, Diagnostics& notices) {
  if (std::min(options.width, options.height) < 1 ||
      std::max(options.width, options.height) > longest_side) {
    throw Error("out-of-range", {},
                fmt::format("a picture's width and height must be from 1 to {}, not {} and {}",
                            longest_side, options.width, options.height));
  }
  session_.stepper().running();
  view_.update();
  Value state = view_.whole();
  const std::shared_ptr<const Value> personal = view_.personal("");
  for (const Member& channel : personal->members()) state.set(channel.key, channel.value);
  if (!pictures_ || pictures_->game() != session_.game())
    pictures_ = std::make_unique<drawing::Pictures>(session_.game());

  constexpr Rgba page_color{0x14, 0x11, 0x1c, 255};
  drawing::Canvas canvas(static_cast<int>(options.width), static_cast<int>(options.height),
                         page_color);
  for (const std::string_view scene : drawing::visible_scenes(state)) {
    drawing::draw_scene(
        {.canvas = canvas,
         .pictures = *pictures_,
         .state = state,
         .scene = scene,
         .map = state["tiles"][scene],
         .camera = drawing::camera_for(state, scene, canvas.bounds(), options.shows_whole_map),
         .tick = static_cast<double>(session_.tick()),
         .tick_milliseconds = 1000.0 / session_.rate()});
  }
  const Value& cover = state["screen"];
  canvas.fill({.opacity = cover["opacity"].as_real()}, canvas.bounds(),
              drawing::color_or(cover["color"], drawing::black));
  notices.append(std::exchange(pictures_->notices, {}));
  return canvas.take_image();
}

}  // namespace kithost
