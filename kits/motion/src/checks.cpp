#include "checks.hpp"

#include <algorithm>

namespace kits::motion {

void Checks::finish(const kh::Game& game) {
  const kh::Name fence = game.name("motion.fence");
  const auto colliders = game.call(game_engine::InstancesWithComponent{"motion.collider"});
  if (colliders.refused()) return;
  for (const auto& collider : *colliders) {
    if (std::ranges::count(collider.components, fence) != 0) continue;
    const kh::Node fields = game.node(collider.fields);
    const auto has = [&](const char* field) { return fields[field].as_real() > 0; };
    const auto warn = [&](kh::Text message, kh::Text hint) {
      game.warning(game.node(collider.source), codes::no_size, message, hint);
    };
    const std::string_view shape = fields["shape"].as_text();
    if (has("radius")) continue;
    if (shape == "box") {
      if (!has("width") || !has("height")) {
        warn("this box has no area", "give it a `width` and a `height`");
      }
    } else if (shape == "segment") {
      if (!has("width")) warn("this segment has no length", "give it a `width`");
    } else if (has("width") || has("height")) {
      warn("this collider is a circle with no radius",
           "add `shape: box` to use its width and height");
    } else if (!fields["radius"].exists()) {
      warn("this collider has no size", "give it a `radius`, or `radius: 0` for a point");
    }
  }
}

}  // namespace kits::motion
