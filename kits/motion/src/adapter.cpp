#include "adapter.hpp"

namespace kits::motion {
namespace {

using game_engine::Instance;
using game_engine::Size;
using game_engine::Transform;
using kh::Entity;
using kh::Optional;

/// Beyond this, rounding would near the skin. What lies farther out hits nothing.
constexpr double farthest = 1e9;
/// A slower body keeps its facing, so that rounding does not turn it.
constexpr double least_facing_speed = 0.01;

// Another kit's writes are not checked, so each number is brought within bounds as it is read.
double within(double value, double least, double most) {
  return std::isnan(value) ? std::max(least, 0.0) : std::clamp(value, least, most);
}

bool is_near(Vec place) { return std::abs(place.x) <= farthest && std::abs(place.y) <= farthest; }

template <class Pose>
bool is_placed(const Pose& pose) {
  return is_near({pose.x, pose.y}) && std::isfinite(pose.yaw);
}

bool is_shown(const std::optional<Instance>& instance) { return !instance || instance->visible; }

/// What is `solid` and has no collider is the box of its `size`, which hangs from its corner.
Solid solid_of(Entity entity, const Transform& pose, const std::optional<Collider>& collider,
               const std::optional<Size>& size) {
  const auto extent = [](double value) { return within(value, 0, 1e6); };
  const Vec place{pose.x, pose.y};
  if (!collider) {
    const Size box = size.value_or(Size{});
    const Vec half{extent(box.width) / 2, extent(box.height) / 2};
    return {.shape = {.middle = place + half, .half = half}, .entity = entity};
  }
  Shape shape{.middle = place, .radius = extent(collider->radius)};
  if (collider->shape != names::circle) {
    if (!collider->upright) shape.heading = kh::heading_of(pose.yaw);
    shape.half =
        Vec{extent(collider->width), collider->shape == names::box ? extent(collider->height) : 0} /
        2;
  }
  return {shape,
          entity,
          within(collider->bounce, 0, 1),
          within(collider->friction, 0, 100),
          collider->layer,
          collider->ignores};
}

bool blocks(const std::optional<Collider>& collider, const std::optional<Instance>& instance) {
  return is_shown(instance) && (collider ? !collider->sensor : instance && instance->solid);
}

/// A little smaller, so that what is exactly as wide as a gap between tiles has room for its skin.
Shape slimmed(Shape shape) {
  constexpr double by = skin * 0.9;
  if (shape.radius >= by) {
    shape.radius -= by;
  } else {
    shape.half = {std::max(shape.half.x - by, 0.0), std::max(shape.half.y - by, 0.0)};
  }
  return shape;
}

/// What a body would do in this tick if it met nothing. Gravity has yet to change its velocity.
struct Drift {
  template <class AnyBody>
  Drift(const AnyBody& body, bool is_shown, const Conditions& conditions) {
    const double kept = 1 / (1 + within(body.drag, 0, 1e9) * conditions.seconds);
    velocity = Vec{limit_speed(body.vx), limit_speed(body.vy)} * kept;
    spin = limit_speed(body.spin) * kept;
    // No floor would stop what is hidden.
    if (is_shown && !body.kinematic) gravity = gravity_for(body.gravityScale, conditions.gravity);
    facing = body.steering ? Vec{limit_speed(body.steerX), limit_speed(body.steerY)} : velocity;
    if (body.steering) {
      Vec change = facing - velocity;
      if (gravity.acts()) change.y = 0;
      const double most = within(body.acceleration, 0, 1e9) * conditions.seconds;
      velocity += length(change) > most ? unit(change) * most : change;
    }
    if (gravity.acts()) facing.y = 0;
  }

  /// Its mean velocity over a tick of free fall.
  [[nodiscard]] Vec pace(double seconds) const {
    return {velocity.x, gravity.after(velocity.y, seconds / 2)};
  }

  Vec velocity;
  double spin;
  Gravity gravity;
  Vec facing;
};

/// Writes what a body stands on, and announces a change.
void report_ground(const kh::World& world, Entity entity, const Body::Ref& body,
                   const Stance& stance, double seconds) {
  const bool is_grounded = stance.ground.has_value();
  const Ground ground = stance.ground.value_or(Ground{});
  if (is_grounded && !body.grounded) {
    world.emit(Landed{entity, ground.entity, ground.kind, stance.landing_speed});
  }
  if (!is_grounded && body.grounded) world.emit(LeftGround{entity});
  body.grounded = is_grounded;
  body.ground = ground.entity;
  body.groundKind = ground.kind;
  body.airTime = !is_grounded && stance.gravity.acts() ? body.airTime + seconds : 0;
  body.dropping = false;
}

template <class Add>
void each_segment(Solid solid, const Transform& pose, const Fence& fence, bool is_upright,
                  const Add& add) {
  const Vec heading = kh::heading_of(is_upright ? 0 : pose.yaw);
  const std::size_t count = fence.points.size();
  const auto point = [&](std::size_t index) {
    const FencePointsItem& own = fence.points[index < count ? index : 0];
    return Vec{pose.x, pose.y} + heading * own.x + right_of(heading) * own.y;
  };
  for (std::size_t index = 0; index + (fence.closed ? 0 : 1) < count; ++index) {
    const Vec from = point(index);
    const Vec to = point(index + 1);
    if (!is_near(from) || !is_near(to)) continue;
    solid.shape = {
        (from + to) / 2, unit(to - from), {length(to - from) / 2, 0}, solid.shape.radius};
    add(solid);
  }
}

void gather_still(const kh::World& world, const kh::Scope& scope, Space& space) {
  world.each<Entity, const Transform, const Collider, Optional<const Fence>,
             Optional<const Instance>, kh::Without<Body>>(
      scope, [&](Entity entity, const Transform& pose, const Collider& collider, const auto& fence,
                 const auto& instance) {
        if (!is_placed(pose)) return;
        const auto add = [&](const Solid& solid) {
          if (collider.sensor) space.sensors.push_back({solid, is_shown(instance), {}});
          if (!collider.sensor && is_shown(instance)) {
            space.walls.push_back({solid, collider.oneWay, false, {}, {}});
          }
        };
        const Solid solid = solid_of(entity, pose, collider, {});
        fence ? each_segment(solid, pose, *fence, collider.upright, add) : add(solid);
      });
  world.each<Entity, const Transform, const Instance, Optional<const Size>, kh::Without<Collider>,
             kh::Without<Body>>(
      scope, [&](Entity entity, const Transform& pose, const Instance& instance, const auto& size) {
        if (instance.solid && instance.visible && is_placed(pose)) {
          space.walls.push_back({solid_of(entity, pose, {}, size), false, false, {}, {}});
        }
      });
}

}  // namespace

double limit_speed(double speed) { return within(speed, -1e9, 1e9); }

Gravity gravity_for(double scale, Gravity gravity) {
  gravity.pull *= within(scale, -1000, 1000);
  return gravity;
}

void gather(const kh::World& world, const kh::Scope& scope, const Conditions& conditions,
            Space& space) {
  const double seconds = conditions.seconds;
  gather_still(world, scope, space);
  world.each<Entity, const Transform, const Body, Optional<const Collider>,
             Optional<const Instance>, Optional<const Size>>(
      scope, [&](Entity entity, const Transform& pose, const Body& body, const auto& collider,
                 const auto& instance, const auto& size) {
        if (!is_placed(pose)) return;
        const Solid solid = solid_of(entity, pose, collider, size);
        const Drift drift(body, is_shown(instance), conditions);
        if (collider && collider->sensor) {
          space.sensors.push_back({solid, is_shown(instance), drift.pace(seconds)});
        }
        if (!blocks(collider, instance)) return;
        const bool is_upright = collider && collider->upright;
        const bool turns = collider && !is_upright && !solid.shape.is_round() && drift.spin != 0;
        Mover& mover = space.movers.emplace_back();
        static_cast<Solid&>(mover) = solid;
        mover.velocity = drift.velocity;
        mover.lightness = 1 / within(body.mass, 1e-6, 1e9);
        mover.next_heading =
            turns ? kh::heading_of(pose.yaw + drift.spin * seconds) : solid.shape.heading;
        if (!collider) mover.anchor = solid.shape.half;
        mover.is_lift = body.kinematic;
        mover.stance.gravity = drift.gravity;
        mover.stance.was_grounded = body.grounded;
        mover.stance.is_dropping = body.dropping;
        mover.stance.is_steered = body.steering;
        mover.stance.is_character = body.steering || is_upright;
        if (mover.is_lift) {
          mover.shape.heading = mover.next_heading;
          space.lifts.push_back({mover, collider && collider->oneWay, true, drift.velocity, {}});
        } else if (conditions.has_tiles) {
          mover.shape = slimmed(mover.shape);
        }
      });
}

void scatter(const kh::World& world, const kh::Scope& scope, const Conditions& conditions,
             std::vector<Mover>::const_iterator& next) {
  const double seconds = conditions.seconds;
  world.each<Entity, Transform, Body, Optional<const Collider>, Optional<const Instance>>(
      scope, [&](Entity entity, Transform::Ref pose, Body::Ref body, const auto& collider,
                 const auto& instance) {
        Drift drift(body, is_shown(instance), conditions);
        Vec place = Vec{pose.x, pose.y} + drift.pace(seconds) * seconds;
        if (is_placed(pose) && blocks(collider, instance)) {
          const Mover& mover = *next++;
          place = mover.shape.middle - mover.anchor;
          drift.velocity = mover.velocity;
          if (mover.shape.heading != mover.next_heading) drift.spin = 0;
          report_ground(world, entity, body, mover.stance, seconds);
        } else if (is_shown(instance)) {
          drift.velocity.y = drift.gravity.after(drift.velocity.y, seconds);
          report_ground(world, entity, body, {.gravity = drift.gravity}, seconds);
        }
        body.previousX = std::exchange(pose.x, place.x);
        body.previousY = std::exchange(pose.y, place.y);
        body.previousYaw = pose.yaw;
        if (drift.spin != 0) pose.yaw = kh::wrap_degrees(pose.yaw + drift.spin * seconds);
        if (collider && collider->upright && !body.holdFacing &&
            length(drift.facing) > least_facing_speed) {
          pose.yaw = kh::yaw_of(drift.facing);
        }
        body.vx = limit_speed(drift.velocity.x);
        body.vy = limit_speed(drift.velocity.y);
        body.spin = drift.spin;
      });
}

}  // namespace kits::motion
