#include "saves/carry_over.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "manifest/catalog.hpp"
#include "manifest/scalars.hpp"
#include "manifest/strings.hpp"
#include "store/cells.hpp"
#include "store/values.hpp"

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

bool is_number(kh_type type) { return is_integer(type) || is_real(type); }

/// False when the number would change.
bool convert_number(kh_type from, const void* saved, kh_type to, void* cell) {
  constexpr double integers_end = 0x1p63;
  const double real = load_real(from, saved);
  const bool is_whole = std::trunc(real) == real && std::abs(real) < integers_end;
  if (is_real(to)) {
    store_real(to, cell, real);
    const bool is_exact =
        is_real(from) || (is_whole && static_cast<std::int64_t>(real) == load_integer(from, saved));
    return std::isnan(real) || (is_exact && load_real(to, cell) == real);
  }
  if (is_real(from) && !is_whole) return false;
  const auto whole = is_real(from) ? static_cast<std::int64_t>(real) : load_integer(from, saved);
  store_integer(to, cell, whole);
  return whole >= integer_range(to).lowest && whole <= integer_range(to).highest;
}

bool fits(const SavedColumn& column, const Field& field) {
  if (column.type == field.type)
    return field.type != KH_TYPE_LIST || column.items[0].name.empty() == field.item->is_scalar();
  if (!is_number(column.type) || !is_number(field.type)) return false;
  for (std::size_t row = 0; row < column.cells.size() / type_size(column.type); ++row) {
    std::uint64_t cell = 0;
    if (!convert_number(column.type, column.cell(row), field.type, &cell)) return false;
  }
  return true;
}

}  // namespace

std::optional<FieldMatch> match_field(const SavedColumn& column, const SavedColumns& saved,
                                      const RecordType& today, std::vector<LostField>& lost) {
  const Field* field = field_for(column, saved, today);
  if (field == nullptr || !fits(column, *field)) {
    LostField& loss = lost.emplace_back(LostField{{column.name}, {}});
    if (field == nullptr) return std::nullopt;
    loss.retyping =
        fmt::format("was {} and is now {}{}", type_name(column.type),
                    column.type == field->type ? "another kind of " : "", type_name(field->type));
    return std::nullopt;
  }
  FieldMatch match{&column, field, static_cast<std::uint32_t>(field - today.fields().data()), {}};
  const std::size_t first_inner = lost.size();
  for (const SavedColumn& item : column.items) {
    if (auto inner = match_field(item, column.items, *field->item, lost))
      match.items.push_back(std::move(*inner));
  }
  for (LostField& loss : std::span(lost).subspan(first_inner))
    loss.path.insert(loss.path.begin(), column.name);
  return match;
}

void read_cell(const FieldMatch& match, std::size_t row, void* cell, Arena& arena) {
  const SavedColumn& column = *match.saved;
  if (column.type != match.field->type) {
    convert_number(column.type, column.cell(row), match.field->type, cell);
    return;
  }
  switch (column.type) {
    case KH_TYPE_BOOL:
      return store_integer(column.type, cell, load_integer(column.type, column.cell(row)));
    case KH_TYPE_TEXT: return store(cell, to_str(column.texts[row]));
    case KH_TYPE_VALUE: return store(cell, lend(column.values[row]));
    case KH_TYPE_LIST: {
      const RecordType& item = *match.field->item;
      const std::uint64_t count = column.starts[row + 1] - column.starts[row];
      std::byte* items = arena.allocate(to_size(count * item.size()));
      for (std::uint64_t i = 0; i < count; ++i) {
        read_record(match.items, item, to_size(column.starts[row] + i), items + i * item.size(),
                    arena);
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
