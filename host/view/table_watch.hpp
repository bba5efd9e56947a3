#pragma once

#include <vector>

#include "store/state.hpp"

namespace kithost {

/// One field of one component.
struct ShownCell {
  std::uint32_t component;
  std::uint32_t index;
  const Field* field;

  bool operator==(const ShownCell&) const = default;
};

/// Finds the rows of one table whose entity, name or shown cells have changed. It keeps a copy of
/// those, and compares only where the table's counts say that something may have been written.
class TableWatch {
 public:
  /// The table has each of the cells. All of its rows are new at the first look.
  TableWatch(const Table& table, const std::vector<ShownCell>& cells);

  [[nodiscard]] bool is_of(const Table& table) const { return table.serial == serial_; }
  /// As of the last look.
  [[nodiscard]] const std::vector<kh_entity>& entities() const { return entities_; }

  /// Sets `rows` to those that have changed, in order. Appends to `departed` each entity that is no
  /// longer in its row.
  void look(const Table& table, const Details& details, std::vector<std::uint32_t>& rows,
            std::vector<kh_entity>& departed);

 private:
  struct Column {
    ShownCell cell;
    std::uint32_t writes;
    std::vector<std::byte> copy;
  };

  void compare_block(const Table& table, const Details& details, std::uint32_t first,
                     std::uint32_t end, std::vector<std::uint32_t>& rows) const;
  /// Sums up what is not copied: the entity's name, and its texts, lists and values.
  [[nodiscard]] std::uint64_t digest_row(const Table& table, const Details& details,
                                         std::uint32_t row) const;

  std::uint64_t serial_;
  std::vector<Column> columns_;
  std::vector<ShownCell> owning_cells_;
  std::vector<kh_entity> entities_;
  std::vector<std::uint64_t> digests_;
  std::vector<std::uint32_t> touches_;
};

}  // namespace kithost
