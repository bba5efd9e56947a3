#pragma once

#include <string_view>
#include <unordered_set>
#include <vector>

#include "documents/bytes.hpp"
#include "manifest/record_type.hpp"
#include "store/names.hpp"

/// Rows of records as a save holds them: a column for each field, with its name and type.
namespace kithost {

/// Writes columns, and remembers the names in them so that their texts can follow.
class ColumnWriter {
 public:
  explicit ColumnWriter(ByteWriter& out) : out_(out) {}

  /// From a table's columns, which are borrowed.
  void put_columns(const RecordType& type, void* const* columns, std::size_t rows);
  /// From whole records that lie one after another.
  void put_records(const RecordType& type, const std::byte* records, std::size_t rows);

  void use_name(kh_name name) { used_.insert(name); }
  void put_names(const Names& names);

 private:
  struct Cells {
    const std::byte* first;
    std::size_t stride;
    std::size_t count;
    bool can_borrow;

    [[nodiscard]] const std::byte* operator[](std::size_t row) const {
      return first + row * stride;
    }
  };

  void put_column(const Field& field, const Cells& cells);
  void put_plain(const Field& field, const Cells& cells);
  void put_lists(const RecordType& item, const Cells& cells);

  ByteWriter& out_;
  std::unordered_set<kh_name> used_;
};

/// One column of a save, checked. It borrows the file's bytes.
struct SavedColumn {
  std::string_view name;
  kh_type type = 0;
  std::string_view whole{};  ///< All of its bytes, from its name on.
  std::string_view cells;    ///< For a plain type.
  std::vector<std::string_view> texts;
  std::vector<Value> values;
  std::vector<std::uint64_t> starts;  ///< For a list: each row's first item, and then the end.
  std::vector<SavedColumn> items;

  [[nodiscard]] const char* cell(std::size_t row) const {
    return cells.data() + row * type_size(type);
  }
};

using SavedColumns = std::vector<SavedColumn>;

/// Throws Damaged.
SavedColumns read_columns(ByteReader& reader, std::uint64_t rows, std::size_t depth = 0);

/// One row as a map, or as its one value when the only column has no name.
Value describe_row(const SavedColumns& columns, std::size_t row, const Names& names);

}  // namespace kithost
