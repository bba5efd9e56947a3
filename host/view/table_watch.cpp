#include "view/table_watch.hpp"

#include <algorithm>

#include "store/digest.hpp"

namespace kithost {
namespace {

const std::byte* cells_of(const Table& table, const ShownCell& cell) {
  return static_cast<const std::byte*>(table.columns_of(cell.component)[cell.index]);
}

/// Appends the rows from `first` to `end` in which two columns differ.
void compare_cells(const void* column, const void* copy, std::uint32_t cell_size,
                   std::uint32_t first, std::uint32_t end, std::vector<std::uint32_t>& rows) {
  constexpr std::uint32_t stretch = 64;
  with_cell_size(cell_size, [&](auto size) {
    const auto differ = [&](std::size_t row, std::size_t bytes) {
      return std::memcmp(static_cast<const std::byte*>(column) + row * size,
                         static_cast<const std::byte*>(copy) + row * size, bytes) != 0;
    };
    for (std::uint32_t start = first; start < end; start += stretch) {
      const std::uint32_t stop = std::min(start + stretch, end);
      if (!differ(start, (stop - start) * size)) continue;
      for (std::uint32_t row = start; row < stop; ++row) {
        if (differ(row, size)) rows.push_back(row);
      }
    }
  });
}

}  // namespace

TableWatch::TableWatch(const Table& table, const std::vector<ShownCell>& cells)
    : serial_(table.serial) {
  for (const ShownCell& cell : cells) {
    if (owns_memory(cell.field->type)) {
      owning_cells_.push_back(cell);
    } else {
      columns_.push_back({cell, 0, {}});
    }
  }
}

void TableWatch::look(const Table& table, const Details& details, std::vector<std::uint32_t>& rows,
                      std::vector<kh_entity>& departed) {
  const std::uint32_t size = table.size();
  const std::uint32_t kept = std::min(size, static_cast<std::uint32_t>(entities_.size()));
  rows.clear();
  const std::span touches = table.touches();
  for (std::uint32_t block = 0, first = 0; first < kept; ++block, first += Table::block_rows) {
    if (touches[block] != touches_[block])
      compare_block(table, details, first, std::min(first + Table::block_rows, kept), rows);
  }
  touches_.assign(touches.begin(), touches.end());
  // A query is lent whole columns, so which of their rows it wrote can be told only by comparing.
  for (Column& column : columns_) {
    const std::uint32_t writes = table.link(column.cell.component).writes;
    if (std::exchange(column.writes, writes) == writes) continue;
    compare_cells(cells_of(table, column.cell), column.copy.data(), column.cell.field->size, 0,
                  kept, rows);
  }
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  for (std::uint32_t row = kept; row < size; ++row) rows.push_back(row);

  for (std::size_t row = size; row < entities_.size(); ++row) departed.push_back(entities_[row]);
  entities_.resize(size);
  digests_.resize(size);
  for (const std::uint32_t row : rows) {
    const kh_entity former = std::exchange(entities_[row], table.entities()[row]);
    if (row < kept && former != entities_[row]) departed.push_back(former);
    digests_[row] = digest_row(table, details, row);
  }
  for (Column& column : columns_) {
    const std::uint32_t cell_size = column.cell.field->size;
    const std::byte* cells = cells_of(table, column.cell);
    column.copy.resize(std::size_t{size} * cell_size);
    for (const std::size_t row : rows)
      copy_bytes(&column.copy[row * cell_size], cells + row * cell_size, cell_size);
  }
}

void TableWatch::compare_block(const Table& table, const Details& details, std::uint32_t first,
                               std::uint32_t end, std::vector<std::uint32_t>& rows) const {
  for (std::uint32_t row = first; row < end; ++row) {
    if (entities_[row] != table.entities()[row] || digests_[row] != digest_row(table, details, row))
      rows.push_back(row);
  }
  for (const Column& column : columns_) {
    compare_cells(cells_of(table, column.cell), column.copy.data(), column.cell.field->size, first,
                  end, rows);
  }
}

std::uint64_t TableWatch::digest_row(const Table& table, const Details& details,
                                     std::uint32_t row) const {
  const Detail* detail = details.find(table.entities()[row]);
  const kh_name name = detail != nullptr ? detail->name : 0;
  if (owning_cells_.empty()) return name;
  Digest digest;
  digest.add(name);
  for (const ShownCell& cell : owning_cells_)
    digest.add_cells(*cell.field, cells_of(table, cell) + std::size_t{row} * cell.field->size, 1);
  return digest.value();
}

}  // namespace kithost
