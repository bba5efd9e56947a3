#include "saves/columns.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "documents/limits.hpp"
#include "manifest/scalars.hpp"
#include "manifest/strings.hpp"
#include "store/conversion.hpp"
#include "store/values.hpp"

namespace kithost {
namespace {

template <class Real>
bool has_nan(const std::byte* cells, std::size_t count) {
  unsigned found = 0;
  for (std::size_t i = 0; i < count; ++i)
    found |= std::isnan(load<Real>(cells + i * sizeof(Real))) ? 1 : 0;
  return found != 0;
}

template <class Real>
Real canonical_real(const std::byte* cell) {
  const Real real = load<Real>(cell);
  return std::isnan(real) ? std::numeric_limits<Real>::quiet_NaN() : real;
}

Value describe_cell(const SavedColumn& column, std::size_t row, const Names& names) {
  if (column.type == KH_TYPE_TEXT) return column.texts[row];
  if (column.type == KH_TYPE_VALUE) return column.values[row];
  if (column.type != KH_TYPE_LIST)
    return CellReader(names).plain_cell(column.type, column.cell(row));
  Value list = Value::list();
  for (std::uint64_t item = column.starts[row]; item < column.starts[row + 1]; ++item) {
    list.push_back(describe_row(column.items, to_size(item), names));
  }
  return list;
}

void read_cells(SavedColumn& column, ByteReader& reader, std::uint64_t rows, std::size_t depth) {
  if (!owns_memory(column.type)) {
    column.cells = reader.take(rows, type_size(column.type));
    return;
  }
  if (column.type == KH_TYPE_LIST) column.starts.push_back(0);
  for (std::uint64_t row = 0; row < rows; ++row) {
    if (column.type == KH_TYPE_TEXT) column.texts.push_back(reader.get_text());
    if (column.type == KH_TYPE_VALUE) column.values.push_back(canonical(reader.get_value()));
    if (column.type == KH_TYPE_LIST)
      column.starts.push_back(column.starts.back() + reader.get_count());
  }
  if (column.type != KH_TYPE_LIST) return;
  column.items = read_columns(reader, column.starts.back(), depth + 1);
  if (column.items.empty()) throw Damaged("a list's items have no fields");
}

}  // namespace

void ColumnWriter::put_columns(const RecordType& type, void* const* columns, std::size_t rows) {
  out_.put_count(type.fields().size());
  for (const Field& field : type.fields()) {
    put_column(field, {static_cast<const std::byte*>(*columns++), field.size, rows, true});
  }
}

void ColumnWriter::put_records(const RecordType& type, const std::byte* records, std::size_t rows) {
  out_.put_count(type.fields().size());
  for (const Field& field : type.fields()) {
    put_column(field, {rows != 0 ? records + field.offset : nullptr, type.size(), rows, false});
  }
}

void ColumnWriter::put_column(const Field& field, const Cells& cells) {
  out_.put_text(field.name);
  out_.put(static_cast<std::uint8_t>(field.type));
  if (!owns_memory(field.type)) return put_plain(field, cells);
  if (field.type == KH_TYPE_LIST) return put_lists(*field.item, cells);
  for (std::size_t row = 0; row < cells.count; ++row) {
    if (field.type == KH_TYPE_TEXT) {
      out_.put_text(view(load<kh_str>(cells[row])));
    } else if (const Value* value = value_of(load<kh_value>(cells[row]).node)) {
      out_.put_value(*value);
    } else {
      out_.put_value({});
    }
  }
}

void ColumnWriter::put_plain(const Field& field, const Cells& cells) {
  kh_name previous = 0;
  for (std::size_t row = 0; row < cells.count && field.type == KH_TYPE_NAME; ++row) {
    const auto name = load<kh_name>(cells[row]);
    if (name != std::exchange(previous, name)) use_name(name);
  }
  const bool is_as_it_lies =
      cells.can_borrow &&
      !(field.type == KH_TYPE_F32 && has_nan<float>(cells.first, cells.count)) &&
      !(field.type == KH_TYPE_F64 && has_nan<double>(cells.first, cells.count));
  if (is_as_it_lies) return out_.put_borrowed(cells.first, cells.count * field.size);
  for (std::size_t row = 0; row < cells.count; ++row) {
    if (field.type == KH_TYPE_F32) {
      out_.put(canonical_real<float>(cells[row]));
    } else if (field.type == KH_TYPE_F64) {
      out_.put(canonical_real<double>(cells[row]));
    } else {
      out_.put_copy(cells[row], field.size);
    }
  }
}

void ColumnWriter::put_lists(const RecordType& item, const Cells& cells) {
  std::vector<std::byte> items;
  for (std::size_t row = 0; row < cells.count; ++row) {
    const auto list = load<kh_list>(cells[row]);
    const auto* first = static_cast<const std::byte*>(list.data);
    out_.put_count(to_size(list.count));
    items.insert(items.end(), first, first + list.count * item.size());
  }
  put_records(item, items.data(), items.size() / item.size());
}

void ColumnWriter::put_names(const Names& names) {
  std::vector<std::string_view> texts;
  for (const kh_name name : used_) {
    if (const std::string* text = name != 0 ? names.find(name) : nullptr) texts.emplace_back(*text);
  }
  std::ranges::sort(texts);
  out_.put_count(texts.size());
  for (const std::string_view text : texts) out_.put_text(text);
}

SavedColumns read_columns(ByteReader& reader, std::uint64_t rows, std::size_t depth) {
  const std::uint32_t count = reader.get_count();
  if (count > limits::record_fields || depth > limits::document_depth)
    throw Damaged("a record is too large");
  SavedColumns columns;
  for (std::uint32_t index = 0; index < count; ++index) {
    const std::string_view start = reader.rest();
    const std::string_view name = reader.get_text();
    const auto type = reader.get<std::uint8_t>();
    if (type < KH_TYPE_BOOL || type > KH_TYPE_VALUE) throw Damaged("a field is of no known type");
    if (std::ranges::find(columns, name, &SavedColumn::name) != columns.end())
      throw Damaged("a field comes twice");
    read_cells(columns.emplace_back(SavedColumn{name, type}), reader, rows, depth);
    columns.back().whole = start.substr(0, start.size() - reader.rest().size());
  }
  return columns;
}

Value describe_row(const SavedColumns& columns, std::size_t row, const Names& names) {
  if (columns.size() == 1 && columns[0].name.empty()) return describe_cell(columns[0], row, names);
  Value fields = Value::map();
  for (const SavedColumn& column : columns)
    fields.set(column.name, describe_cell(column, row, names));
  return fields;
}

}  // namespace kithost
