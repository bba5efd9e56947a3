#pragma once

#include <algorithm>
#include <cmath>
#include <kithost/sdk/math.hpp>
#include <limits>
#include <numbers>

namespace kits::grid {

struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
};

struct Box {
  Point corner;
  Point size;
};

/// The smallest upright box about some points.
struct Bounds {
  static constexpr double far = std::numeric_limits<double>::infinity();
  Point low{far, far};
  Point high{-far, -far};

  void add(Point point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  [[nodiscard]] bool touches(const Box& box) const {
    return high.x >= box.corner.x && low.x <= box.corner.x + box.size.x && high.y >= box.corner.y &&
           low.y <= box.corner.y + box.size.y;
  }
};

/// Clockwise. A quarter turn must leave no error, which could move an object to the next tile.
inline Point rotated(Point point, double degrees) {
  degrees = std::fmod(degrees, 360);
  kh::SinCos turn = kh::sincos(degrees * (std::numbers::pi / 180));
  if (std::fmod(degrees, 90) == 0) turn = {std::round(turn.sin), std::round(turn.cos)};
  return {point.x * turn.cos - point.y * turn.sin, point.x * turn.sin + point.y * turn.cos};
}

}  // namespace kits::grid
