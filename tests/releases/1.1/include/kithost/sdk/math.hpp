#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numbers>

/// Deterministic trigonometry. Unlike the C library's functions, these give the same bits on every
/// machine, because they use only +, -, * and /. IEEE 754 specifies those operations and std::sqrt
/// exactly, so they are all safe to use for state.
namespace kh {

struct SinCos {
  double sin;
  double cos;
};

namespace detail {

/// Evaluates, at `square`, the alternating series whose `i`th coefficient is 1 / denominator(i).
template <std::size_t Terms, class Denominator>
constexpr double series(double square, Denominator /*denominator*/) {
  constexpr auto coefficients = [] {
    std::array<double, Terms> values{};
    for (std::size_t i = 0; i < Terms; ++i)
      values[i] = (i % 2 == 0 ? 1.0 : -1.0) / Denominator()(i);
    return values;
  }();
  double sum = 0;
#pragma GCC unroll 32
  for (std::size_t i = 0; i < Terms; ++i) sum = sum * square + coefficients[Terms - 1 - i];
  return sum;
}

constexpr double factorial(std::size_t n) {
  double product = 1;
  for (std::size_t i = 2; i <= n; ++i) product *= static_cast<double>(i);
  return product;
}

}  // namespace detail

/// Returns the sine and cosine, accurate to 1e-15 for angles up to a million radians. It has no
/// branches, so loops that call it can be vectorised.
constexpr SinCos sincos(double radians) {
  // Adding 1.5 * 2^52 rounds to an integer, and leaves that integer in the low bits.
  constexpr double rounder = 0x1.8p52;
  const double shifted = radians * (2 / std::numbers::pi) + rounder;
  const double quarters = shifted - rounder;
  const auto quadrant = std::bit_cast<std::uint64_t>(shifted);

  // pi/2 in two parts. The first has few enough bits that its multiples are exact.
  constexpr double quarter_high = 0x1.921fb544p0;
  constexpr double quarter_low = 0x1.0b4611a626331p-34;
  const double rest = (radians - quarters * quarter_high) - quarters * quarter_low;

  const double square = rest * rest;
  const auto sine = std::bit_cast<std::uint64_t>(
      rest * detail::series<9>(square, [](std::size_t i) { return detail::factorial(2 * i + 1); }));
  const auto cosine = std::bit_cast<std::uint64_t>(
      detail::series<9>(square, [](std::size_t i) { return detail::factorial(2 * i); }));

  const std::uint64_t swap = (sine ^ cosine) & (0 - (quadrant & 1U));
  return {std::bit_cast<double>(sine ^ swap ^ ((quadrant & 2U) << 62U)),
          std::bit_cast<double>(cosine ^ swap ^ (((quadrant + 1) & 2U) << 62U))};
}

constexpr double sin(double radians) { return sincos(radians).sin; }
constexpr double cos(double radians) { return sincos(radians).cos; }

/// Returns the angle of (x, y) in radians, from -pi to pi, accurate to 1e-15. Zero for (0, 0).
constexpr double atan2(double y, double x) {
  constexpr double pi = std::numbers::pi;
  const double across = x < 0 ? -x : x;
  const double up = y < 0 ? -y : y;
  if (across == 0 && up == 0) return 0;

  // Reduce the tangent to below tan(pi/8), where the series converges quickly.
  const double tangent = up > across ? across / up : up / across;
  const bool is_wide = tangent > std::numbers::sqrt2 - 1;
  const double small = is_wide ? (tangent - 1) / (tangent + 1) : tangent;
  double angle = small * detail::series<21>(small * small, [](std::size_t i) {
                   return static_cast<double>(2 * i + 1);
                 });
  if (is_wide) angle += pi / 4;
  if (up > across) angle = pi / 2 - angle;
  if (x < 0) angle = pi - angle;
  return y < 0 ? -angle : angle;
}

}  // namespace kh
