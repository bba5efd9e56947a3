#pragma once

#include <optional>
#include <string>
#include <vector>

#include "manifest/manifest.hpp"
#include "saves/columns.hpp"
#include "store/arena.hpp"

/// From the fields that a kit saved to those that it has today.
namespace kithost {

/// A saved field that has no place today.
struct LostField {
  std::vector<std::string_view> path;  ///< Its name, after those of the lists that hold it.
  std::string retyping;                ///< Such as "was f32 and is now name". Empty if it has gone.
};

struct FieldMatch {
  const SavedColumn* saved = nullptr;
  const Field* field = nullptr;
  std::uint32_t index = 0;  ///< Of the field.
  std::vector<FieldMatch> items;

  /// Whether the saved bytes are the cells as they stand.
  [[nodiscard]] bool is_verbatim() const {
    return saved->type == field->type && !owns_memory(field->type) && field->type != KH_TYPE_BOOL;
  }
};

/// Finds today's field for one of the `saved` columns, by name or by `renamedFrom`. A number may
/// have changed its type, provided that each saved value fits the new one exactly.
std::optional<FieldMatch> match_field(const SavedColumn& column, const SavedColumns& saved,
                                      const RecordType& today, std::vector<LostField>& lost);

/// Each fills cells that borrow from the save and the arena.
void read_cell(const FieldMatch& match, std::size_t row, void* cell, Arena& arena);
void read_record(const std::vector<FieldMatch>& matches, const RecordType& type, std::size_t row,
                 std::byte* record, Arena& arena);

}  // namespace kithost
