// An appearance has its end values at once. The way there is an event, which the page animates.

#include "effects.hpp"

namespace kits::effects {
namespace {

/// Calls `visit(property, field of the appearance, value)` for each property that a tween can have.
/// The value is the argument's, or null if that was left out.
template <class Args, class Visit>
void for_each_property(Appearance& look, const Args& args, const kh::Call& call, Visit visit) {
  using Field = typename Args::Field;
  const auto one = [&](kh::Name property, auto& field, auto value, bool is_given) {
    visit(property, field, is_given ? kh::Value(value) : kh::Value());
  };
  one(names::opacity, look.opacity, args.opacity, call.given<typename Field::opacity>());
  one(names::tint, look.tint, args.tint, call.given<typename Field::tint>());
  one(names::scale, look.scale, args.scale, call.given<typename Field::scale>());
  one(names::scaleX, look.scaleX, args.scaleX, call.given<typename Field::scaleX>());
  one(names::scaleY, look.scaleY, args.scaleY, call.given<typename Field::scaleY>());
  one(names::offsetX, look.offsetX, args.offsetX, call.given<typename Field::offsetX>());
  one(names::offsetY, look.offsetY, args.offsetY, call.given<typename Field::offsetY>());
  one(names::rotation, look.rotation, args.rotation, call.given<typename Field::rotation>());
}

/// Each takes the place of the loop of its property.
void add_loops(const kh::World& world, kh::Entity target, const Tween& args,
               const std::vector<TweenStartChangesItem>& changes) {
  auto loops = world.find<Tweens>(target).value_or(Tweens{}).loops.to_vector();
  for (const auto& [property, from, to] : changes) {
    const kh::Name replaced = property;
    std::erase_if(loops, [&](const TweensLoopsItem& loop) { return loop.property == replaced; });
    loops.push_back({property, from, to, args.duration, args.delay, args.easing, args.yoyo});
  }
  world.add(target, Tweens{loops});
}

}  // namespace

kh::Result<> Effects::set_appearance(const SetAppearance& args, const kh::Call& call) {
  const auto drawn = drawn_target(world, args, call);
  if (drawn.refused()) return drawn.refusal();
  const kh::Entity target = *drawn;
  if (!world.alive(target)) return {};
  Appearance look = world.find<Appearance>(target).value_or(Appearance{});
  for_each_property(look, args, call, [&](kh::Name, auto& field, const kh::Value& value) {
    if (!value.is_null()) kh::read(world.node(value), field);
  });
  if (call.given<SetAppearance::Field::flipX>()) look.flipX = args.flipX;
  if (call.given<SetAppearance::Field::flipY>()) look.flipY = args.flipY;
  world.add(target, look);
  return {};
}

kh::Result<> Effects::tween(const Tween& args, const kh::Call& call) {
  const auto drawn = drawn_target(world, args, call);
  if (drawn.refused()) return drawn.refusal();
  const kh::Entity target = *drawn;
  const bool is_alive = world.alive(target);
  const bool is_endless = args.repeat < 0;
  const bool ends_elsewhere = is_alive && !args.yoyo && !is_endless;
  const std::optional<Appearance> before = world.find<Appearance>(target);
  Appearance look = before.value_or(Appearance{});
  bool has_changed = false;
  std::vector<TweenStartChangesItem> changes;
  const auto plain = [&](const kh::Value& value) {
    return value.is_name() ? kh::Value(kh::Text(world.view(world.node(value).as_name()))) : value;
  };
  for_each_property(look, args, call, [&](kh::Name property, auto& field, const kh::Value& to) {
    const kh::Node from = world.node(args.from)[world.view(property)];
    if (from.is_null() && to.is_null()) return;
    const bool is_set = ends_elsewhere && !to.is_null();
    // Null leaves it to the page, which also knows a dead entity's look, and what other kits show.
    const kh::Value present = is_set || (before && !is_endless) ? plain(field) : kh::Value();
    changes.push_back({property, from.is_null() ? present : from, to.is_null() ? to : plain(to)});
    if (is_set) kh::read(world.node(to), field);
    has_changed = has_changed || is_set;
  });
  if (changes.empty()) {
    return kh::refuse(refusals::nothing_to_tween,
                      "a tween needs a property to change, such as `opacity` or `scale`");
  }
  if (is_endless) {
    if (is_alive) add_loops(world, target, args, changes);
    return {};
  }
  if (has_changed) world.add(target, look);
  world.emit(TweenStart{thing_of(target), changes, args.duration, args.delay, args.easing,
                        args.yoyo, args.repeat});
  return {};
}

void Effects::stop_tweens(const StopTweens& args, const kh::Call& call) {
  const kh::Entity target = target_of(args, call);
  if (world.has<Tweens>(target)) world.remove<Tweens>(target);
  world.emit(TweenStop{thing_of(target)});
}

kh::Result<> Effects::flash(const Flash& args, const kh::Call& call) {
  const auto drawn = drawn_target(world, args, call);
  if (drawn.refused()) return drawn.refusal();
  world.emit(FlashStart{thing_of(*drawn), args.color, args.duration});
  return {};
}

}  // namespace kits::effects
