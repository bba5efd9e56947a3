#pragma once

#include <cmath>
#include <cstring>

#include "../values.hpp"

/// Reading and writing the cells that `kh_paths.locate` finds, and the fields of records.
namespace kits::game_engine {

template <class T>
T load_as(const void* data) {
  T value;
  std::memcpy(&value, data, sizeof value);
  return value;
}

inline bool is_integer_type(kh_type type) { return type >= KH_TYPE_U8 && type <= KH_TYPE_I64; }
inline bool is_number_type(kh_type type) { return type >= KH_TYPE_U8 && type <= KH_TYPE_F64; }
inline bool lies_in(double number, const kh_range& range) {
  return number >= range.minimum && number <= range.maximum;
}

/// For a bool, an integer or a name.
inline std::int64_t load_integer(kh_type type, const void* data) {
  if (type == KH_TYPE_I32) return load_as<std::int32_t>(data);
  if (type >= KH_TYPE_I64) return load_as<std::int64_t>(data);
  if (type == KH_TYPE_U32) return load_as<std::uint32_t>(data);
  if (type == KH_TYPE_U16) return load_as<std::uint16_t>(data);
  const auto byte = load_as<std::uint8_t>(data);
  return type == KH_TYPE_BOOL && byte != 0 ? 1 : byte;
}

inline void store_integer(const kh_cell& cell, std::int64_t value) {
  const auto store = [&](auto narrowed) { std::memcpy(cell.data, &narrowed, sizeof narrowed); };
  if (cell.type == KH_TYPE_I64) return store(value);
  if (cell.type >= KH_TYPE_I32) return store(static_cast<std::uint32_t>(value));
  if (cell.type == KH_TYPE_U16) return store(static_cast<std::uint16_t>(value));
  store(static_cast<std::uint8_t>(value));
}

/// False when the cell holds no number.
inline bool load_number(const kh_cell& cell, double& number) {
  if (cell.type == KH_TYPE_I32) {
    number = load_as<std::int32_t>(cell.data);
  } else if (cell.type == KH_TYPE_I64) {
    number = static_cast<double>(load_as<std::int64_t>(cell.data));
  } else if (cell.type == KH_TYPE_F64) {
    number = load_as<double>(cell.data);
  } else if (cell.type == KH_TYPE_F32) {
    number = load_as<float>(cell.data);
  } else if (is_integer_type(cell.type)) {
    number = static_cast<double>(load_integer(cell.type, cell.data));
  } else {
    return false;
  }
  return true;
}

inline Value load_cell(const kh_cell& cell) {
  switch (cell.type) {
    case KH_TYPE_BOOL: return load_integer(cell.type, cell.data) != 0;
    case KH_TYPE_F32: return double{load_as<float>(cell.data)};
    case KH_TYPE_F64: return load_as<double>(cell.data);
    case KH_TYPE_NAME: return Name::from_hash(load_as<kh_name>(cell.data));
    default: return load_integer(cell.type, cell.data);
  }
}

/// Whether `store_cell` would do all that a write by path does.
inline bool fits_cell(const kh_cell& cell, const kh_range& writable, const Value& value) {
  if (cell.type == KH_TYPE_BOOL) return value.is_bool() && writable.minimum <= writable.maximum;
  const double number = value.as_real();
  if (!is_number_type(cell.type) || !value.is_number() || !lies_in(number, writable)) return false;
  if (is_integer_type(cell.type)) return value.is_integer();
  return cell.is_free_form == 0 || std::trunc(number) != number;
}

inline void store_cell(const kh_cell& cell, const Value& value) {
  if (cell.type == KH_TYPE_F64) {
    const double number = value.as_real();
    std::memcpy(cell.data, &number, sizeof number);
  } else if (cell.type == KH_TYPE_F32) {
    const auto number = static_cast<float>(value.as_real());
    std::memcpy(cell.data, &number, sizeof number);
  } else {
    store_integer(cell, value.raw().as.integer);
  }
}

}  // namespace kits::game_engine
