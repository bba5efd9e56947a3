#pragma once

#include <kithost/sdk/types.hpp>
#include <vector>

#include "shapes.hpp"

namespace kits::motion {

/// A collider, or one segment of a fence.
struct Solid {
  Shape shape;
  kh::Entity entity;
  double bounce = 0;
  double friction = 0;
  kh::Name layer;
  kh::List<kh::Name> ignores;

  [[nodiscard]] bool heeds(kh::Name other) const {
    return std::ranges::find(ignores, other) == ignores.end();
  }
  [[nodiscard]] bool heeds(const Solid& other) const {
    return heeds(other.layer) && other.heeds(layer);
  }
};

/// The tile that a wall belongs to.
struct Tile {
  bool exists = false;
  kh::Name kind;
  std::int32_t x = 0;
  std::int32_t y = 0;
};

/// What no blow can move: a collider with no body, a part of a tile, or a lift.
struct Wall : Solid {
  bool is_one_way = false;
  bool is_lift = false;
  Vec velocity;
  Tile tile;
};

/// What a mover stands on.
struct Ground {
  kh::Entity entity;
  kh::Name kind;
  Vec normal;
  Vec velocity;
  double friction = 0;
  bool is_one_way = false;
};

/// Gravity as one body feels it.
struct Gravity {
  double pull = 0;  ///< Downwards.
  double top_speed = 0;

  [[nodiscard]] bool acts() const { return pull != 0; }
  /// The sign of y that things fall towards.
  [[nodiscard]] double down() const { return pull < 0 ? -1 : 1; }
  /// A velocity's y after falling for so long.
  [[nodiscard]] double after(double speed, double seconds) const {
    if (!acts() || speed * down() >= top_speed) return speed;
    return std::min((speed + pull * seconds) * down(), top_speed) * down();
  }
};

/// A mover's dealings with the ground, for one tick.
struct Stance {
  Gravity gravity;
  bool was_grounded = false;
  bool is_dropping = false;
  bool is_steered = false;
  bool is_character = false;  ///< It is steered or upright, and so does not glance off slopes.
  std::optional<Ground> ground;
  double forced =
      0;  ///< The part of its sideways speed that walls force on it, and it will not keep.
  double fastest = 0;   ///< Its greatest sideways speed over the ground.
  double steepest = 0;  ///< The greatest gradient that it has walked on.
  double landing_speed = 0;
};

struct Mover : Solid {
  Vec velocity;
  double lightness = 1;    ///< One over its mass.
  Vec next_heading{1, 0};  ///< Its shape takes this on, if there is room to turn.
  Vec anchor;              ///< From its transform to its middle.
  bool is_lift = false;    ///< Others meet it as a wall. It is a mover only for sensors to notice.
  Stance stance;
};

struct Sensor : Solid {
  bool is_awake = true;  ///< A hidden one notices nobody.
  Vec velocity;
};

/// A straight part of a mover's way. Times are in seconds from the start of the tick.
struct Leg {
  std::uint32_t mover = 0;
  Vec from;
  Vec move;
  double start = 0;
  double end = 0;
};

/// One scene for one tick, in query order.
struct Space {
  std::vector<Wall> walls;
  std::vector<Wall> lifts;
  std::vector<Mover> movers;
  std::vector<Sensor> sensors;
  std::vector<Leg> legs;  ///< Kept only where there are sensors.
  double least_rise = 0;  ///< How far up the normal of ground points, at the least.

  void clear() {
    walls.clear();
    lifts.clear();
    movers.clear();
    sensors.clear();
    legs.clear();
  }
};

/// What a blow adds to the velocity of one thing as another sees it.
inline Vec rebound(Vec relative, Vec normal, double bounce, double friction) {
  const double blow = std::max(-dot(relative, normal), 0.0) * (1 + bounce);
  const Vec along = right_of(normal);
  return normal * blow -
         along * std::clamp(dot(relative, along), -friction * blow, friction * blow);
}

}  // namespace kits::motion
