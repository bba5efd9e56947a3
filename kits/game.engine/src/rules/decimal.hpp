#pragma once

#include <cmath>

namespace kits::game_engine {

/// Gives the number of six decimal places that `result` misses only by rounding, or else `result`.
/// So 100 * 1.15 is 115, as on a calculator, and 1 / 3 keeps all its digits. `magnitude` is the
/// largest number that went into it.
inline double nearest_decimal(double result, double magnitude) {
  constexpr double scale = 1e6;
  constexpr double rounder = 0x1.8p52;  // Adding this and taking it away leaves an integer.
  const double decimal = ((result * scale + rounder) - rounder) / scale;
  return std::abs(decimal - result) <= magnitude * 0x1p-51 && magnitude < 0x1p31 ? decimal : result;
}

inline double add_decimals(double left, double right) {
  return nearest_decimal(left + right, std::abs(left) + std::abs(right));
}
inline double multiply_decimals(double left, double right) {
  return nearest_decimal(left * right, std::abs(left * right));
}
inline double divide_decimals(double left, double right) {
  return nearest_decimal(left / right, std::abs(left / right));
}

}  // namespace kits::game_engine
