#include "saves/carry_over.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <kithost/host/catalog.hpp>

#include "kits/scalars.hpp"
#include "kits/strings.hpp"
#include "world/cells.hpp"
#include "world/values.hpp"

namespace kithost {
namespace {

const SavedColumn* column_named(const SavedColumns& columns, std::string_view name) {
  const auto found = std::ranges::find(columns, name, &SavedColumn::name);
  return found == columns.end() ? nullptr : &*found;
}

// A new field may have taken the old name. The old data is then known by the new name being absent.
const Field* field_for(const SavedColumn& column, const SavedColumns& saved,
                       const RecordType& today) {
  for (const Field& field : today.fields()) {
    const bool was_renamed = !field.renamed_from.empty() && field.renamed_from == column.name;
    if (was_renamed && column_named(saved, field.name) == nullptr) return &field;
  }
  return today.find(column.name);
}

bool has_type_of(const SavedColumn& column, const Field& field) {
  if (column.type != field.type) return false;
  return field.type != KH_TYPE_LIST || column.items[0].name.empty() == field.item->is_scalar();
}

}  // namespace

std::vector<FieldMatch> match_fields(const SavedColumns& saved, const RecordType& today,
                                     const std::string& owner, Changes& changes) {
  std::vector<FieldMatch> matches;
  for (const SavedColumn& column : saved) {
    const std::string name =
        column.name.empty() ? "an item of " + owner : fmt::format("{}.{}", owner, column.name);
    const Field* field = field_for(column, saved, today);
    if (field == nullptr) {
      changes.dropped.insert(name);
      continue;
    }
    if (!has_type_of(column, *field)) {
      changes.retyped.insert(fmt::format("{} was {} and is now {}{}", name, type_name(column.type),
                                         column.type == field->type ? "another kind of " : "",
                                         type_name(field->type)));
      continue;
    }
    FieldMatch& match = matches.emplace_back(
        FieldMatch{&column, field, static_cast<std::uint32_t>(field - today.fields().data()), {}});
    if (field->item) match.items = match_fields(column.items, *field->item, name, changes);
    if (field->type != KH_TYPE_NAME || field->refers_to.empty()) continue;
    for (std::size_t row = 0; row < column.cells.size() / sizeof(kh_name); ++row) {
      changes.references[field->refers_to].insert(load<kh_name>(column.cell(row)));
    }
  }
  return matches;
}

const Declaration* match_declaration(const Manifest& kit, kh_kind kind,
                                     std::string_view saved_name) {
  const std::string wanted = fold_name(saved_name);
  const Declaration* renamed = nullptr;
  for (const Declaration& declaration : kit.declarations) {
    if (declaration.kind != kind) continue;
    if (fold_name(declaration.name) == wanted) return &declaration;
    if (!wanted.empty() && fold_name(declaration.renamed_from) == wanted) renamed = &declaration;
  }
  return renamed;
}

void read_cell(const FieldMatch& match, std::size_t row, void* cell, Arena& arena) {
  const SavedColumn& column = *match.saved;
  switch (column.type) {
    case KH_TYPE_BOOL:
      return store_integer(column.type, cell, load_integer(column.type, column.cell(row)));
    case KH_TYPE_TEXT: return store(cell, to_str(column.texts[row]));
    case KH_TYPE_VALUE: return store(cell, lend(column.values[row]));
    case KH_TYPE_LIST: {
      const RecordType& item = *match.field->item;
      const std::uint64_t count = column.starts[row + 1] - column.starts[row];
      std::byte* items = arena.allocate(count * item.size());
      for (std::uint64_t i = 0; i < count; ++i) {
        read_record(match.items, item, column.starts[row] + i, items + i * item.size(), arena);
      }
      return store(cell, kh_list{items, count, item.size()});
    }
    default: return copy_bytes(cell, column.cell(row), match.field->size);
  }
}

void read_record(const std::vector<FieldMatch>& matches, const RecordType& type, std::size_t row,
                 std::byte* record, Arena& arena) {
  widen(type, record, nullptr, 0);
  for (const FieldMatch& match : matches)
    read_cell(match, row, record + match.field->offset, arena);
}

}  // namespace kithost
