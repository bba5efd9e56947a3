#include "manifest/scalars.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace kithost {
namespace {

struct TypeInfo {
  std::string_view name;
  std::uint32_t size;
};

constexpr std::array<TypeInfo, KH_TYPE_VALUE + 1> types = {{{"", 0},
                                                            {"bool", 1},
                                                            {"u8", 1},
                                                            {"u16", 2},
                                                            {"i32", 4},
                                                            {"u32", 4},
                                                            {"i64", 8},
                                                            {"f32", 4},
                                                            {"f64", 8},
                                                            {"name", 8},
                                                            {"entity", 8},
                                                            {"text", sizeof(kh_str)},
                                                            {"list", sizeof(kh_list)},
                                                            {"value", sizeof(kh_value)}}};

template <class T>
constexpr IntegerRange range_of() {
  return {std::numeric_limits<T>::min(), std::numeric_limits<T>::max()};
}

}  // namespace

std::string_view type_name(kh_type type) { return types.at(type).name; }

std::uint32_t type_size(kh_type type) { return types.at(type).size; }

std::optional<kh_type> type_named(std::string_view name) {
  for (kh_type type = KH_TYPE_BOOL; type <= KH_TYPE_VALUE; ++type) {
    if (types[type].name == name) return type;
  }
  return std::nullopt;
}

std::int64_t load_integer(kh_type type, const void* cell) {
  switch (type) {
    case KH_TYPE_BOOL: return load<std::uint8_t>(cell) != 0 ? 1 : 0;
    case KH_TYPE_U8: return load<std::uint8_t>(cell);
    case KH_TYPE_U16: return load<std::uint16_t>(cell);
    case KH_TYPE_I32: return load<std::int32_t>(cell);
    case KH_TYPE_U32: return load<std::uint32_t>(cell);
    default: return load<std::int64_t>(cell);
  }
}

void store_integer(kh_type type, void* cell, std::int64_t value) {
  switch (type_size(type)) {
    case 1: return store(cell, static_cast<std::uint8_t>(value));
    case 2: return store(cell, static_cast<std::uint16_t>(value));
    case 4: return store(cell, static_cast<std::uint32_t>(value));
    default: return store(cell, value);
  }
}

double load_real(kh_type type, const void* cell) {
  if (type == KH_TYPE_F32) return load<float>(cell);
  if (type == KH_TYPE_F64) return load<double>(cell);
  return static_cast<double>(load_integer(type, cell));
}

void store_real(kh_type type, void* cell, double value) {
  if (type == KH_TYPE_F32) {
    store(cell, static_cast<float>(value));
  } else {
    store(cell, value);
  }
}

IntegerRange integer_range(kh_type type) {
  switch (type) {
    case KH_TYPE_U8: return range_of<std::uint8_t>();
    case KH_TYPE_U16: return range_of<std::uint16_t>();
    case KH_TYPE_I32: return range_of<std::int32_t>();
    case KH_TYPE_U32: return range_of<std::uint32_t>();
    default: return range_of<std::int64_t>();
  }
}

bool always_converts(kh_type from, kh_type to) {
  if (from == to) return true;
  if (is_integer(from) && is_integer(to)) {
    return integer_range(to).lowest <= integer_range(from).lowest &&
           integer_range(to).highest >= integer_range(from).highest;
  }
  return (is_integer(from) || is_real(from)) && is_real(to) && type_size(to) > type_size(from);
}

}  // namespace kithost
