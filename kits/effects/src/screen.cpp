// What moves or covers the whole picture: the camera, shaking and fades.

#include "effects.hpp"

namespace kits::effects {

kh::Result<> Effects::set_camera(const SetCamera& args, const kh::Call& call) {
  const auto scene = find_scene(args.scene, call.self);
  if (scene.refused()) return scene.refusal();
  const std::vector<double> at = numbers_of(world.node(args.at));
  const std::vector<double> offset = numbers_of(world.node(args.offset));
  const std::vector<double> bounds = numbers_of(world.node(args.bounds));
  if (args.target && !at.empty())
    return kh::refuse(refusals::bad_value, "give the camera a `target` or an `at`, not both");
  if (!bounds.empty() && !has_area(bounds))
    return kh::refuse(refusals::bad_value, "the bounds need a width and a height above 0");
  if (args.target && !world.has<game_engine::Transform>(args.target))
    return kh::refuse(refusals::no_position, "the camera's target has no position");

  SceneCamera camera = world.find<SceneCamera>(*scene).value_or(SceneCamera{});
  if (args.target || !at.empty()) {
    camera.target = args.target;
    camera.at = at;
  }
  if (!offset.empty()) camera.offset = offset;
  if (!bounds.empty()) camera.bounds = bounds;
  if (call.given<SetCamera::Field::zoom>()) camera.zoom = args.zoom;
  if (call.given<SetCamera::Field::smoothing>()) camera.smoothing = args.smoothing;
  world.add(*scene, camera);
  if (args.duration > 0) world.emit(CameraMove{world.scene_id(*scene), args.duration, args.easing});
  return {};
}

kh::Result<> Effects::reset_camera(const ResetCamera& args, const kh::Call& call) {
  const auto scene = find_scene(args.scene, call.self);
  if (scene.refused()) return scene.refusal();
  if (world.remove<SceneCamera>(*scene) && args.duration > 0)
    world.emit(CameraMove{world.scene_id(*scene), args.duration, args.easing});
  return {};
}

kh::Replied Effects::get_framing(const GetFraming& args) const {
  const ScenePlan& plan = shared().plan_of(args.scene);
  const SceneCamera set = world.find<SceneCamera>(world.scene(args.scene)).value_or(SceneCamera{});
  GetFramingResult framing{
      .offset = set.offset.empty() ? kh::List<double>(plan.offset) : set.offset,
      .bounds = set.bounds.empty() ? kh::List<double>(plan.bounds) : set.bounds,
      .zoom = set.zoom > 0 ? set.zoom : plan.zoom,
      .smoothing = set.smoothing >= 0 ? set.smoothing : plan.smoothing,
      .fadeColor = plan.fade_color,
      .fadeDuration = plan.fade_duration};
  if (world.alive(set.target)) {
    framing.target = thing_of(set.target);
  } else if (!set.at.empty()) {
    framing.at = set.at;
  } else if (plan.target.empty()) {
    framing.at = plan.at;
  } else {
    const kh::Entity own = world.entity(world.text(args.scene).append("/").append(plan.target));
    framing.target = thing_of(own ? own : world.entity(plan.target));
  }
  return world.reply<GetFraming>(framing);
}

kh::Result<> Effects::shake(const Shake& args) {
  const auto viewer = viewer_name(world, args.viewer);
  if (viewer.refused()) return viewer.refusal();
  world.emit(CameraShake{args.strength, args.duration, *viewer});
  return {};
}

void Effects::fade_out(const FadeOut& args) {
  world.emit(ScreenFade{args.color, state().fadeOpacity, args.duration});
  const auto flow = world.find<game_engine::SceneFlow>(kh::world_entity);
  state().fadedScene = flow ? flow->scene : kh::Name();
  state().fadeColor = args.color;
  state().fadeOpacity = args.opacity;
}

void Effects::fade_in(const FadeIn& args) {
  if (state().fadeOpacity > 0)
    world.emit(ScreenFade{state().fadeColor, state().fadeOpacity, args.duration});
  state() = {};
}

void Effects::on(const game_engine::SceneLeft& left) {
  const ScenePlan& next = shared().plan_of(left.to);
  if (left.scene == state().fadedScene) {
    fade_in({next.fade_duration / 2});
  } else if (left.scene == left.to && state().fadeOpacity == 0) {
    // A page sees no change of scene when one begins again.
    world.emit(ScreenFade{next.fade_color, 1, next.fade_duration / 2});
  }
}

// A game may have declared the setting itself, as a switch or with other bounds.
GetScreenResult Effects::get_screen() const {
  const kh::Node wanted = world.setting("screenShake");
  const double shake = wanted.as_bool() ? 1 : std::clamp(wanted.as_real(), 0.0, 1.0);
  return {state().fadeColor, state().fadeOpacity, shake};
}

}  // namespace kits::effects
