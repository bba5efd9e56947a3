#pragma once

#include <kithost/host/manifest.hpp>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "saves/columns.hpp"
#include "world/arena.hpp"

/// From the fields that a kit saved to those that it has today.
namespace kithost {

/// What could not be carried over, for the loader to excuse or report.
struct Changes {
  std::set<std::string> retyped;
  std::set<std::string> dropped;
  /// By kind of content, the names that refer to one.
  std::map<std::string, std::set<kh_name>> references;
};

struct FieldMatch {
  const SavedColumn* saved = nullptr;
  const Field* field = nullptr;
  std::uint32_t index = 0;  ///< Of the field.
  std::vector<FieldMatch> items;

  /// Whether the saved bytes are the cells as they stand.
  [[nodiscard]] bool is_verbatim() const {
    return !owns_memory(field->type) && field->type != KH_TYPE_BOOL;
  }
};

/// Matches by name, or by `renamedFrom`. `owner` names the record in `changes`.
std::vector<FieldMatch> match_fields(const SavedColumns& saved, const RecordType& today,
                                     const std::string& owner, Changes& changes);

/// The kit's declaration of that name, or the one that was renamed from it. May be null.
const Declaration* match_declaration(const Manifest& kit, kh_kind kind,
                                     std::string_view saved_name);

/// Each fills cells that borrow from the save and the arena.
void read_cell(const FieldMatch& match, std::size_t row, void* cell, Arena& arena);
void read_record(const std::vector<FieldMatch>& matches, const RecordType& type, std::size_t row,
                 std::byte* record, Arena& arena);

}  // namespace kithost
