// Floating text and particles, and the kit's entry point.

#include "effects.hpp"

namespace kits::effects {
namespace {

template <class Event>
Event event_at(const kh::World& world, const Place& place) {
  return {.thing = thing_of(place.entity),
          .scene = world.scene_id(place.scene),
          .x = place.x,
          .y = place.y,
          .width = place.width,
          .height = place.height};
}

}  // namespace

kh::Result<kh::Entity> Effects::find_scene(kh::Name id, kh::Entity self) const {
  if (const kh::Entity scene = id ? world.scene(id) : scene_around(world, self)) return scene;
  return kh::refuse(refusals::not_loaded,
                    id ? world.format("the scene {:?} is not loaded", id) : "no scene is loaded");
}

kh::Result<Place> Effects::find_last_place(kh::Entity target, const kh::Value& at) const {
  if (at.is_null() && target && !world.alive(target)) return Place{.entity = target};
  return find_place(world, target, at);
}

kh::Result<> Effects::float_text(const FloatText& args, const kh::Call& call) {
  const auto place = find_last_place(target_of(args, call), args.at);
  if (place.refused()) return place.refusal();
  const auto viewer = viewer_name(world, args.viewer);
  if (viewer.refused()) return viewer.refusal();
  auto event = event_at<TextFloat>(world, *place);
  event.text = *world.call(game_engine::TextResolve{args.text, call.self, call.actor});
  event.color = args.color;
  event.size = args.size;
  event.rise = args.rise;
  event.duration = args.duration;
  event.to = *viewer;
  world.emit(event);
  return {};
}

kh::Result<> Effects::burst(const Burst& args, const kh::Call& call) {
  const auto place = find_last_place(target_of(args, call), args.at);
  if (place.refused()) return place.refusal();
  auto event = event_at<ParticlesBurst>(world, *place);
  event.particles = args.particles;
  if (call.given<Burst::Field::count>()) event.count = args.count;
  if (call.given<Burst::Field::direction>()) event.direction = args.direction;
  world.emit(event);
  return {};
}

kh::Result<> Effects::set_emitter(const SetEmitter& args, const kh::Call& call) {
  const auto drawn = drawn_target(world, args, call);
  if (drawn.refused()) return drawn.refusal();
  const kh::Entity target = *drawn;
  if (!world.alive(target)) return {};
  // The component stays when it stops, so that it keeps its offset.
  if (args.particles && !world.has<Emitter>(target)) world.add<Emitter>(target);
  if (world.has<Emitter>(target)) world.edit<Emitter>(target).particles = args.particles;
  return {};
}

kh::Replied Effects::get_particles() const { return world.reply<GetParticles>(shared().particles); }

}  // namespace kits::effects

KITHOST_KIT(kits::effects::Effects)
