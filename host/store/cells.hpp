#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <vector>

#include "manifest/record_type.hpp"
#include "store/arena.hpp"
#include "store/names.hpp"

/// A cell is one field's bytes. A text, list or value cell points at more, which it borrows from a
/// kit, keeps in an arena, or owns. Only these functions know how.
namespace kithost {

/// Room for any record, on the stack.
struct alignas(8) RecordBuffer {
  std::byte bytes[64 * sizeof(kh_value)];
};

/// Calls `body(size)`, with a constant for the common sizes, so that its copies are inlined.
template <class Body>
[[gnu::always_inline]] inline void with_cell_size(std::uint32_t size, Body body) {
  if (size == 8) [[likely]] {
    body(std::integral_constant<std::size_t, 8>());
  } else if (size == 4) {
    body(std::integral_constant<std::size_t, 4>());
  } else if (size == 1) {
    body(std::integral_constant<std::size_t, 1>());
  } else if (size == sizeof(kh_list)) {
    body(std::integral_constant<std::size_t, sizeof(kh_list)>());
  } else {
    body(std::size_t{size});
  }
}

/// A cell's own bytes, with the common sizes inlined.
inline void copy_bytes(void* to, const void* from, std::uint32_t size) {
  if (size == 8) {
    std::memcpy(to, from, 8);
  } else if (size == 4) {
    std::memcpy(to, from, 4);
  } else {
    std::memmove(to, from, size);
  }
}

/// Most lists are empty, and then have nothing to check or to copy.
inline bool is_empty_list(const Field& field, const void* cell) {
  if (field.type != KH_TYPE_LIST) return false;
  std::uint64_t count = 0;
  std::memcpy(&count, static_cast<const std::byte*>(cell) + offsetof(kh_list, count), sizeof count);
  return count == 0;
}

/// Whether an owned text, list or value cell has anything to free or to clone.
inline bool holds_memory(kh_type type, const void* cell) {
  const std::size_t offset = type == KH_TYPE_VALUE ? offsetof(kh_value, node) : 0;
  std::uintptr_t pointer = 0;
  std::memcpy(&pointer, static_cast<const std::byte*>(cell) + offset, sizeof pointer);
  return pointer != 0;
}

/// These throw Misuse unless what a kit passed is well formed. All that follow rely on it.
void check_cell(const Field& field, const void* cell);
void check_fields(const RecordType& type, const void* record, std::uint64_t size);
inline void check_record(const RecordType& type, const void* record, std::uint64_t size) {
  if (size != type.size() || !type.is_plain()) check_fields(type, record, size);
}

/// A record of today's size from one that may be shorter, or null. It borrows what that points at.
inline void widen(const RecordType& type, std::byte* to, const void* record, std::uint64_t size) {
  const auto given = static_cast<std::size_t>(record != nullptr ? size : 0);
  if (given != 0) std::memcpy(to, record, given);
  if (given != type.size()) std::memcpy(to + given, type.defaults() + given, type.size() - given);
}

/// Each replaces what a cell borrows with a copy.
void keep_cell(const Field& field, void* cell, Arena& arena);
void keep_fields(const RecordType& type, std::byte* record, Arena& arena);
inline void keep_record(const RecordType& type, std::byte* record, Arena& arena) {
  if (!type.is_plain()) keep_fields(type, record, arena);
}
void own_cell(const Field& field, void* cell, const Names& names);
/// As `own_cell`, for the bytes of a cell that another owns.
void clone_cell(const Field& field, void* cell);

void free_cell(const Field& field, void* cell);
/// About how much memory an owned cell holds beyond its own bytes.
std::size_t owned_bytes(const Field& field, const void* cell);
/// Copies into an owned cell, in its own memory where that fits. `from` may point into it.
void assign_cell(const Field& field, void* cell, const void* from, const Names& names);

/// A whole record that owns its cells.
class Record {
 public:
  Record() = default;
  Record(const RecordType& type, const void* record, std::uint64_t size, const Names& names);
  Record(const Record& other);
  Record(Record&& other) noexcept;
  Record& operator=(const Record& other);
  Record& operator=(Record&& other) noexcept;
  ~Record() { clear(); }

  /// Null when it is empty.
  [[nodiscard]] const RecordType* type() const { return type_; }
  [[nodiscard]] std::byte* data() { return large_.empty() ? small_ : large_.data(); }
  [[nodiscard]] const std::byte* data() const { return large_.empty() ? small_ : large_.data(); }
  void clear();

 private:
  void make_room(const RecordType* type);

  const RecordType* type_ = nullptr;
  alignas(8) std::byte small_[48]{};  // Most timers fit, and so allocate nothing.
  std::vector<std::byte> large_;
};

}  // namespace kithost
