#pragma once

#include <cstddef>
#include <cstring>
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

/// A cell's own bytes, with the common sizes inlined.
inline void copy_bytes(void* to, const void* from, std::uint32_t size) {
  if (size == 4) {
    std::memcpy(to, from, 4);
  } else if (size == 8) {
    std::memcpy(to, from, 8);
  } else {
    std::memmove(to, from, size);
  }
}

/// These throw Misuse unless what a kit passed is well formed. All that follow rely on it.
void check_cell(const Field& field, const void* cell);
void check_record(const RecordType& type, const void* record, std::uint64_t size);

/// A record of today's size from one that may be shorter, or null. It borrows what that points at.
void widen(const RecordType& type, std::byte* to, const void* record, std::uint64_t size);

/// Each replaces what a cell borrows with a copy.
void keep_cell(const Field& field, void* cell, Arena& arena);
void keep_record(const RecordType& type, std::byte* record, Arena& arena);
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
