#pragma once

#include "manifest/record_type.hpp"
#include "store/arena.hpp"
#include "store/names.hpp"

/// Between cells and documents, for commands, paths and tools. None of it is on the tick path.
namespace kithost {

struct State;

/// Turns cells into values. Given a state, it shows entities by name where they have one.
class CellReader {
 public:
  explicit CellReader(const Names& names, const State* state = nullptr)
      : names_(names), state_(state) {}

  [[nodiscard]] Value cell(const Field& field, const void* cell) const;
  /// For a type that owns no memory.
  [[nodiscard]] Value plain_cell(kh_type type, const void* cell) const;
  /// A map, or for a scalar record its one value.
  [[nodiscard]] Value record(const RecordType& type, const std::byte* record) const;
  /// Null for none; else a name that finds it again, or its handle.
  [[nodiscard]] Value entity(kh_entity entity) const;

 private:
  const Names& names_;
  const State* state_;
};

/// Turns values that have passed their schema into cells, which borrow from them and the arena.
/// Throws Misuse for an entity that is not there. With no state, every entity is none.
class CellWriter {
 public:
  CellWriter(Names& names, Arena& arena, const State* state)
      : names_(names), arena_(arena), state_(state) {}

  void cell(const Field& field, const Value& value, void* cell) const;
  /// Gives the mask of the fields that the value left out.
  std::uint64_t record(const RecordType& type, const Value& value, std::byte* record) const;
  [[nodiscard]] kh_entity entity(const Value& value) const;

 private:
  Names& names_;
  Arena& arena_;
  const State* state_;
};

}  // namespace kithost
