#include "content.hpp"

namespace kits::effects {
namespace {

template <class T>
void read_if_given(const kh::Node& node, T& into) {
  if (!node.is_null()) into = kh::read_as<T>(node);
}

/// The engine knows every name that an entity can have, and reports a wrong one at its line.
void check_instance_name(const kh::Game& game, const kh::Node& name) {
  const std::uint32_t scope = *game.call(game_engine::RulesScope{});
  static_cast<void>(game.call(
      game_engine::RulesConditions{.scope = scope, .source = game.make_map({{"exists", name}})}));
}

void read_camera(const kh::Game& game, const kh::Node& camera, ScenePlan& plan) {
  if (camera["target"].exists() && camera["at"].exists()) {
    game.error(camera["at"], codes::conflicting_keys,
               "a camera has a `target` or an `at`, not both", "remove one of the two");
  }
  if (camera["target"].exists()) check_instance_name(game, camera["target"]);
  if (camera["target"].exists() || camera["at"].exists()) {
    plan.target = camera["target"].as_text();
    plan.at = numbers_of(camera["at"]);
  }
  read_if_given(camera["offset"], plan.offset);
  read_if_given(camera["bounds"], plan.bounds);
  if (camera["bounds"].exists() && !has_area(plan.bounds)) {
    game.error(camera["bounds"], codes::out_of_range,
               "the bounds need a width and a height above 0",
               "write them as [x, y, width, height]");
  }
  read_if_given(camera["zoom"], plan.zoom);
  read_if_given(camera["smoothing"], plan.smoothing);
}

void read_fade(const kh::Node& fade, ScenePlan& plan) {
  read_if_given(fade["color"], plan.fade_color);
  read_if_given(fade["duration"], plan.fade_duration);
}

ScenePlan read_plan(const kh::Game& game, const kh::Node& document, ScenePlan plan) {
  read_camera(game, document["camera"], plan);
  read_fade(document["fade"], plan);
  read_if_given(document["fog"]["enabled"], plan.has_fog);
  read_if_given(document["fog"]["color"], plan.fog_color);
  read_if_given(document["fog"]["exploredOpacity"], plan.explored_opacity);
  return plan;
}

bool is_level(const kh::Node& scene) {
  if (scene["kind"].exists()) return scene["kind"].as_text() == "world";
  const std::string_view role = scene["role"].as_text();
  return role != "menu" && role != "loading" && role != "credits";
}

void check_ranges(const kh::Game& game, const kh::Node& particles) {
  for (const char* key : {"lifetime", "speed", "size", "spin"}) {
    const kh::Node range = particles[key];
    if (!range.is_list() || range.at(0).as_real() <= range.at(1).as_real()) continue;
    game.error(range, codes::out_of_range, "the first number is above the second",
               "write a range as [least, most]");
  }
}

}  // namespace

Content Content::compile(const kh::Game& game) {
  game.declare_setting(
      "screenShake",
      game.make_map({{"type", "number"}, {"minimum", 0}, {"maximum", 1}, {"default", 1}}));

  Content content;
  const kh::Node config = game.config<Config>().source;
  content.level = read_plan(game, config, {});
  ScenePlan screen;
  read_fade(config["fade"], screen);
  for (const auto& [id, scene] : game.documents_of("game.engine.scene").members())
    content.scenes[id.as_name()] = read_plan(game, scene, is_level(scene) ? content.level : screen);

  content.particles = game.documents_of("effects.particles");
  for (const auto& [id, particles] : content.particles.members()) check_ranges(game, particles);
  return content;
}

}  // namespace kits::effects
