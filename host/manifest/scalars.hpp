#pragma once

#include <cstring>

#include "manifest/record_type.hpp"

namespace kithost {

/// Cells are reached through bytes, which is neither an aliasing fault nor a cost.
template <class T>
T load(const void* cell) {
  T value;
  std::memcpy(&value, cell, sizeof value);
  return value;
}

template <class T>
void store(void* cell, const T& value) {
  std::memcpy(cell, &value, sizeof value);
}

constexpr bool is_integer(kh_type type) { return type >= KH_TYPE_U8 && type <= KH_TYPE_I64; }

/// For bool and the integer types.
std::int64_t load_integer(kh_type type, const void* cell);
void store_integer(kh_type type, void* cell, std::int64_t value);

/// For every numeric type.
double load_real(kh_type type, const void* cell);
/// For f32 and f64.
void store_real(kh_type type, void* cell, double value);

struct IntegerRange {
  std::int64_t lowest;
  std::int64_t highest;
};
IntegerRange integer_range(kh_type type);

/// Whether every value of the one type can be kept as the other.
bool always_converts(kh_type from, kh_type to);

}  // namespace kithost
