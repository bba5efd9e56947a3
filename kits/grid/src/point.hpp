#pragma once

#include <cmath>
#include <kithost/sdk/math.hpp>
#include <numbers>

namespace kits::grid {

struct Point {
  double x = 0;
  double y = 0;
};

/// Clockwise. A quarter turn must leave no error, which could move an object to the next tile.
inline Point rotated(Point point, double degrees) {
  degrees = std::fmod(degrees, 360);
  kh::SinCos turn = kh::sincos(degrees * (std::numbers::pi / 180));
  if (std::fmod(degrees, 90) == 0) turn = {std::round(turn.sin), std::round(turn.cos)};
  return {point.x * turn.cos - point.y * turn.sin, point.x * turn.sin + point.y * turn.cos};
}

}  // namespace kits::grid
