#pragma once

#include "kit.hpp"
#include "space.hpp"

/// Between the world's components and a `Space`. It reads colliders, `solid` and `size`, and never
/// a sprite or a model.
namespace kits::motion {

/// What holds for all of a scene's bodies in one tick.
struct Conditions {
  double seconds = 0;
  Gravity gravity;
  bool has_tiles = false;
};

/// Adds what one scene owns.
void gather(const kh::World& world, const kh::Scope& scope, const Conditions& conditions,
            Space& space);

/// Writes the tick back to what `gather` read. `next` is the first of that scope's movers, and is
/// left after the last.
void scatter(const kh::World& world, const kh::Scope& scope, const Conditions& conditions,
             std::vector<Mover>::const_iterator& next);

/// Within what a body's fields allow. What is not a number is 0.
double limit_speed(double speed);

/// As a body with this `gravityScale` feels it.
Gravity gravity_for(double scale, Gravity gravity);

}  // namespace kits::motion
