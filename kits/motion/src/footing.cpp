#include "footing.hpp"

namespace kits::motion {
namespace {

/// What is nearer than this can be stood on.
constexpr double within_reach = 2 * skin;

/// The way along a surface that goes one unit to the right.
Vec tangent_of(Vec normal) { return {1, -normal.x / normal.y}; }
double gradient_of(Vec normal) { return std::abs(normal.x / normal.y); }

/// A speed, but no faster than another and not against it.
double limited_to(double speed, double limit) {
  return std::clamp(speed, std::min(limit, 0.0), std::max(limit, 0.0));
}

/// Its sideways speed, less what the ground and walls add.
double own_speed(const Mover& mover) {
  const Stance& stance = mover.stance;
  return mover.velocity.x - stance.forced - (stance.ground ? stance.ground->velocity.x : 0);
}

/// What a mover keeps of the ground's velocity when it leaves. A sinking lift spoils no jump.
Vec send_off(const Ground& ground, const Gravity& gravity) {
  return {ground.velocity.x, ground.velocity.y * gravity.down() < 0 ? ground.velocity.y : 0};
}

void walk(Mover& mover, const Ground& ground, double speed) {
  Stance& stance = mover.stance;
  mover.velocity = ground.velocity + tangent_of(ground.normal) * speed;
  stance.ground = ground;
  stance.forced = 0;
  stance.fastest = std::max(stance.fastest, std::abs(speed));
  stance.steepest = std::max(stance.steepest, gradient_of(ground.normal));
}

Ground ground_of(const Wall& wall, Vec normal) {
  return {wall.entity, wall.tile.kind, normal, wall.velocity, wall.friction, wall.is_one_way};
}

Ground ground_of(const Mover& mover, Vec normal) {
  return {mover.entity, {}, normal, mover.velocity, mover.friction, false};
}

/// Changes a velocity only along one way, until it no longer closes on a wall.
void deflect(Mover& mover, Vec along, Vec normal, double closing, double bounce) {
  const double before = own_speed(mover);
  mover.velocity += along * (closing * (1 + bounce) / dot(along, normal));
  const double after = own_speed(mover);
  if (bounce == 0) mover.stance.forced += after - limited_to(after, before);
}

/// What a unit of impulse adds to its velocity. On the ground it can only go along.
Vec response_of(const Mover& mover, Vec way) {
  if (!mover.stance.ground) return way * mover.lightness;
  const Vec along = unit(tangent_of(mover.stance.ground->normal));
  return along * (dot(along, way) * mover.lightness);
}

}  // namespace

void Footing::begin(Space& space, Walls& walls, double seconds) {
  space_ = &space;
  walls_ = &walls;
  seconds_ = seconds;
  index_movers();
  for (const auto& [height, index] : order_) set_out(space.movers[index]);
}

bool Footing::meet_wall(Mover& mover, const Wall& wall, Vec normal, double now) {
  Stance& stance = mover.stance;
  if (!stance.gravity.acts()) return false;
  const double bounce = std::max(mover.bounce, wall.bounce);
  if (is_ground(mover, normal)) {
    land(mover, ground_of(wall, normal), bounce, now);
    return true;
  }
  const double closing = std::max(-dot(mover.velocity - wall.velocity, normal), 0.0);
  if (stance.ground) {
    const Vec along = tangent_of(stance.ground->normal);
    // Walking cannot get it away from a ceiling that is level with its floor.
    if (std::abs(dot(along, normal)) > 0.05) {
      deflect(mover, along, normal, closing, bounce);
      return true;
    }
    stance.ground.reset();
    return false;
  }
  const double down = stance.gravity.down();
  const bool is_steep_slope = normal.y * down < 0;
  if (!is_steep_slope || bounce * closing > std::abs(stance.gravity.pull) * seconds_) return false;
  if ((mover.velocity.y - wall.velocity.y) * down > 0) {
    if (const std::optional<Ground> wedge = find_ground(mover, now, false)) {
      stance.landing_speed = closing;
      walk(mover, *wedge, 0);
      return true;
    }
  }
  // A character keeps its rise or fall, so that it cannot climb by pressing against the slope.
  if (stance.is_character) deflect(mover, {1, 0}, normal, closing, 0);
  return stance.is_character;
}

bool Footing::meet_mover(Mover& one, Mover& other, Vec normal, double now) const {
  if (!one.stance.ground && !other.stance.ground) return false;
  const double bounce = std::max(one.bounce, other.bounce);
  const bool is_one_above = is_ground(one, normal);
  if (is_one_above || is_ground(other, -normal)) {
    Mover& upper = is_one_above ? one : other;
    const Mover& lower = is_one_above ? other : one;
    if (lower.stance.ground) {
      land(upper, ground_of(lower, is_one_above ? normal : -normal), bounce, now);
      return true;
    }
    upper.stance.ground.reset();
    return false;
  }
  const Vec ones = response_of(one, normal);
  const Vec others = response_of(other, normal);
  const double give = dot(ones + others, normal);
  const double closing = -dot(one.velocity - other.velocity, normal);
  if (closing > 0 && give > 0) {
    one.velocity += ones * (closing * (1 + bounce) / give);
    other.velocity -= others * (closing * (1 + bounce) / give);
  }
  return true;
}

void Footing::finish() {
  if (order_.empty()) return;
  index_movers();
  for (const auto& [height, index] : order_) settle(space_->movers[index]);
}

bool Footing::is_ground(const Mover& mover, Vec normal) const {
  const Gravity& gravity = mover.stance.gravity;
  return gravity.acts() && -normal.y * gravity.down() >= space_->least_rise;
}

void Footing::index_movers() {
  order_.clear();
  for (std::uint32_t index = 0; index < space_->movers.size(); ++index) {
    const Mover& mover = space_->movers[index];
    if (!mover.stance.gravity.acts()) continue;
    const Bounds bounds = mover.shape.bounds();
    order_.emplace_back(mover.stance.gravity.pull > 0 ? -bounds.high.y : bounds.low.y, index);
  }
  std::ranges::sort(order_);
  bounds_.clear();
  for (const auto& [height, index] : order_)
    bounds_.push_back(space_->movers[index].shape.bounds());
  tree_.hold(bounds_);
}

template <class Visit>
void Footing::each_standing_mover(const Mover& mover, const Bounds& area,
                                  const Visit& visit) const {
  tree_.each_in(area, [&](std::uint32_t place) {
    const Mover& other = space_->movers[order_[place].second];
    if (&other != &mover && other.stance.ground && mover.heeds(other)) visit(other);
  });
}

std::optional<Ground> Footing::find_ground(const Mover& mover, double time, bool on_movers) {
  // The nearest surface gives the slope. What is most under its middle gives the rest.
  std::optional<Ground> found;
  Gap nearest{.distance = within_reach};
  double least_aside = 0;
  const auto consider = [&](const Ground& ground, const Shape& shape, const Gap& gap) {
    const Bounds bounds = shape.bounds();
    const double x = mover.shape.middle.x;
    const double aside = std::max(bounds.low.x - x, x - bounds.high.x);
    if (!found || aside < least_aside) {
      found = ground;
      least_aside = aside;
    }
    if (gap.distance < nearest.distance) nearest = gap;
  };

  // Two walls that are each too steep still hold up what is wedged between them.
  const Wall* steep = nullptr;
  bool has_left = false;
  bool has_right = false;
  for (const Wall& wall : walls_->around(mover, time)) {
    const Gap gap = gap_between(mover.shape, wall.shape);
    if (gap.distance >= within_reach || (wall.is_lift && gap.distance < -skin) ||
        (wall.is_one_way && !rests_on_top(gap.distance, gap.normal, space_->least_rise))) {
      continue;
    }
    if (is_ground(mover, gap.normal)) {
      consider(ground_of(wall, gap.normal), wall.shape, gap);
    } else if (const double rise = -gap.normal.y * mover.stance.gravity.down(); rise > -1e-6) {
      (gap.normal.x > 0 ? has_left : has_right) = true;
      if (rise > 1e-6) steep = &wall;
    }
  }
  if (on_movers) {
    each_standing_mover(mover, mover.shape.bounds(), [&](const Mover& other) {
      const Gap gap = gap_between(mover.shape, other.shape);
      if (gap.distance < within_reach && is_ground(mover, gap.normal)) {
        consider(ground_of(other, gap.normal), other.shape, gap);
      }
    });
  }
  if (found) {
    found->normal = nearest.normal;
  } else if (steep != nullptr && has_left && has_right) {
    const Ground wedge = ground_of(*steep, {0, -mover.stance.gravity.down()});
    // In a shaft that it only just fits, the seams look like slopes, but stop nothing.
    if (walls_->first_hit(mover, {{0, -wedge.normal.y * 20 * skin}, time})) found = wedge;
  }
  return found;
}

void Footing::set_out(Mover& mover) {
  Stance& stance = mover.stance;
  if (const auto ground = stance.was_grounded ? find_ground(mover, 0, true) : std::nullopt) {
    if (mover.velocity.y * stance.gravity.down() < 0) {
      mover.velocity += send_off(*ground, stance.gravity);
    } else if (stance.is_dropping && ground->is_one_way && drop(mover)) {
      mover.velocity += ground->velocity;
    } else {
      const double friction = stance.is_steered ? 0 : std::max(mover.friction, ground->friction);
      const double lost = friction * std::abs(stance.gravity.pull) * seconds_;
      return walk(mover, *ground, mover.velocity.x - std::clamp(mover.velocity.x, -lost, lost));
    }
  }
  // Half of the tick's gravity comes before the move and half after, which is exact at any rate.
  mover.velocity.y = stance.gravity.after(mover.velocity.y, seconds_ / 2);
}

/// Sinks it a little, since a one-way wall does not hold up what overlaps it.
bool Footing::drop(Mover& mover) {
  const Way way{.move = {0, 20 * skin}, .heeds_one_way = false};
  if (walls_->first_hit(mover, way)) return false;
  mover.shape.middle += way.move;
  return true;
}

void Footing::land(Mover& mover, const Ground& ground, double bounce, double now) const {
  Stance& stance = mover.stance;
  double speed = own_speed(mover);
  if (!stance.ground) {
    const Vec relative = mover.velocity - ground.velocity;
    const double closing = -dot(relative, ground.normal);
    if (closing <= 0) return;
    // Its velocity is that of the middle of the tick. Bouncing with that could add energy.
    const Vec exact = relative + Vec{0, stance.gravity.pull * (now - seconds_ / 2)};
    if (-dot(exact, ground.normal) * bounce > std::abs(stance.gravity.pull) * seconds_) {
      mover.velocity +=
          rebound(exact, ground.normal, bounce, std::max(mover.friction, ground.friction));
      return;
    }
    stance.landing_speed = closing;
    // So a jump on a lift ends as it began.
    speed -= limited_to(speed, ground.velocity.x);
  }
  walk(mover, ground, speed);
}

void Footing::settle(Mover& mover) {
  Stance& stance = mover.stance;
  const double speed = own_speed(mover);
  if (!stance.ground) {
    mover.velocity = {speed, stance.gravity.after(mover.velocity.y, seconds_ / 2)};
    return;
  }
  const Vec kept = send_off(*stance.ground, stance.gravity);
  stance.ground = find_ground(mover, seconds_, true);
  if (!stance.ground && step_down(mover)) stance.ground = find_ground(mover, seconds_, true);
  mover.velocity = Vec{speed, 0} + (stance.ground ? Vec{} : kept);
}

/// Brings a walker down to ground that has sloped away, but not down a step or a cliff.
bool Footing::step_down(Mover& mover) {
  const Stance& stance = mover.stance;
  const auto deepest = [&](double gradient) {
    return stance.fastest * seconds_ * (stance.steepest + gradient) + 12 * skin;
  };
  const double reach = deepest(1 / space_->least_rise);
  const Vec move{0, reach * stance.gravity.down()};
  std::optional<Impact> first;
  if (const std::optional<Hit> hit = walls_->first_hit(mover, {move, seconds_}))
    first = hit->impact;
  each_standing_mover(mover, mover.shape.bounds().swept(move), [&](const Mover& other) {
    const std::optional<Impact> impact = sweep(mover.shape, move, other.shape);
    if (impact && (!first || impact->touch < first->touch)) first = impact;
  });
  if (!first || !is_ground(mover, first->normal) ||
      first->share * reach > deepest(gradient_of(first->normal))) {
    return false;
  }
  mover.shape.middle += move * first->share;
  return true;
}

}  // namespace kits::motion
