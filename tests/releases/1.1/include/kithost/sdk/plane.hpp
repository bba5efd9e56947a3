#pragma once

#include <cmath>
#include <kithost/sdk/math.hpp>
#include <numbers>

/// Deterministic 2D vectors, which give the same bits on every machine. As in a `transform`, y
/// increases downwards and a yaw is in degrees: 0 faces right, and 90 faces down.
namespace kh {

struct Vec {
  double x = 0;
  double y = 0;

  friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec operator-(Vec a) { return {-a.x, -a.y}; }
  friend constexpr Vec operator*(Vec a, double by) { return {a.x * by, a.y * by}; }
  friend constexpr Vec operator/(Vec a, double by) { return {a.x / by, a.y / by}; }
  constexpr Vec& operator+=(Vec other) { return *this = *this + other; }
  constexpr Vec& operator-=(Vec other) { return *this = *this - other; }
  constexpr bool operator==(const Vec&) const = default;
};

constexpr double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` points to the right of `a`.
constexpr double cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
/// Rotates a vector 90 degrees clockwise.
constexpr Vec right_of(Vec a) { return {-a.y, a.x}; }
inline double length(Vec a) { return std::sqrt(dot(a, a)); }

/// Normalises a vector to length 1. The zero vector gives {1, 0}.
inline Vec unit(Vec a) {
  const double size = length(a);
  return size > 0 ? a / size : Vec{1, 0};
}

/// Wraps an angle to the range -180 to 180.
inline double wrap_degrees(double degrees) { return std::remainder(degrees, 360); }

/// Returns the unit vector that points along a yaw.
inline Vec heading_of(double yaw) {
  const SinCos turn = sincos(wrap_degrees(yaw) * (std::numbers::pi / 180));
  return {turn.cos, turn.sin};
}

/// Returns the yaw that a vector points along.
constexpr double yaw_of(Vec a) { return kh::atan2(a.y, a.x) * (180 / std::numbers::pi); }

}  // namespace kh
