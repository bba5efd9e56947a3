#include "store/table.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

#include "documents/sizes.hpp"

namespace kithost {
namespace {

// A long column takes an odd number of cache lines. If columns lay whole pages apart, as separate
// allocations do, all the cells of a row would compete for one set of the cache.
std::uint64_t column_bytes(std::uint32_t capacity, std::uint32_t cell_size) {
  constexpr std::uint64_t line = 64;
  constexpr std::uint64_t alignment = 16;
  const std::uint64_t bytes = std::uint64_t{capacity} * cell_size;
  return bytes < 8 * line ? (bytes + alignment - 1) / alignment * alignment
                          : ((bytes + line - 1) / line | 1U) * line;
}

void copy_cell(void* column, std::size_t row, const void* from_column, std::size_t from_row,
               std::size_t size) {
  std::memcpy(static_cast<std::byte*>(column) + row * size,
              static_cast<const std::byte*>(from_column) + from_row * size, size);
}

}  // namespace

Table::Table(const ComponentTypes& types, Key key)
    : links_(types.size()), key_(std::move(key)), types_(&types) {
  std::size_t columns = 0;
  for (const std::uint32_t component : key_.components) columns += types[component].cells.size();
  data_.resize(columns + 1);
  sizes_.reserve(columns);
  for (const std::uint32_t component : key_.components) {
    const auto first = static_cast<std::uint32_t>(sizes_.size());
    links_[component].columns = &data_[first];
    for (const ComponentType::Cell& each : types[component].cells) sizes_.push_back(each.size);
    for (const auto [field, index] : types[component].owners)
      owners_.push_back({field, component, first + index});
  }
}

Table::Table(const Table& other) : Table(*other.types_, other.key_) { *this = other; }

Table::Table(Table&& other) noexcept { swap(other); }

Table& Table::operator=(Table&& other) noexcept {
  swap(other);
  return *this;
}

Table& Table::operator=(const Table& other) {
  if (this == &other) return *this;
  if (types_ != other.types_ || key_ != other.key_) *this = Table(*other.types_, other.key_);
  unstaged = other.unstaged;
  serial = other.serial;
  for (std::size_t i = 0; i < links_.size(); ++i) links_[i].toggled = other.links_[i].toggled;

  // It counts as empty meanwhile, so that running out of memory frees no cell twice.
  const std::uint32_t kept = capacity_ < other.size_ ? 0 : std::min(size_, other.size_);
  free_rows(kept, std::exchange(size_, 0));
  if (other.size_ == 0) return *this;
  if (capacity_ < other.size_) reserve(other.size_);
  std::memcpy(entities_, other.entities_, other.size_ * sizeof(kh_entity));
  auto owner = owners_.begin();
  for (std::size_t column = 0; column < sizes_.size(); ++column) {
    if (owner != owners_.end() && owner->column == column) {
      copy_owned(*owner++, other, kept);
    } else {
      std::memcpy(data_[column], other.data_[column], std::size_t{other.size_} * sizes_[column]);
    }
  }
  size_ = other.size_;
  return *this;
}

// In pieces that stay in the first cache between the three passes.
void Table::copy_owned(const Owner& owner, const Table& from, std::uint32_t rows_in_use) {
  constexpr std::size_t piece_rows = 256;
  const Field& field = *owner.field;
  const kh_type type = field.type;
  const std::size_t size = field.size;
  for (std::size_t first = 0; first < from.size_; first += piece_rows) {
    std::byte* cells = cell(owner, first);
    const std::size_t bytes = std::min(piece_rows, from.size_ - first) * size;
    const std::size_t in_use = first < rows_in_use ? (rows_in_use - first) * size : 0;
    for (std::size_t at = 0; at < std::min(bytes, in_use); at += size) {
      if (holds_memory(type, cells + at)) free_cell(field, cells + at);
    }
    std::memcpy(cells, from.cell(owner, first), bytes);
    for (std::size_t at = 0; at < bytes; at += size) {
      if (holds_memory(type, cells + at)) clone_cell(field, cells + at);
    }
  }
}

Table::~Table() {
  free_rows(0, size_);
  std::free(entities_);
}

void Table::swap(Table& other) noexcept {
  std::swap(links_, other.links_);
  std::swap(entities_, other.entities_);
  std::swap(size_, other.size_);
  std::swap(capacity_, other.capacity_);
  std::swap(touches_, other.touches_);
  std::swap(key_, other.key_);
  std::swap(data_, other.data_);
  std::swap(sizes_, other.sizes_);
  std::swap(owners_, other.owners_);
  std::swap(types_, other.types_);
  std::swap(unstaged, other.unstaged);
  std::swap(serial, other.serial);
}

std::size_t Table::bytes() const {
  std::size_t row_bytes = sizeof(kh_entity);
  for (const std::uint32_t size : sizes_) row_bytes += size;
  std::size_t total = row_bytes * size_ + links_.size() * sizeof(Link) + sizeof(Table);
  for (const Owner& owner : owners_) {
    for (std::uint32_t row = 0; row < size_; ++row)
      total += owned_bytes(*owner.field, cell(owner, row));
  }
  return total;
}

void Table::grow(std::uint32_t needed) {
  reserve(std::max({needed, capacity_ + capacity_ / 2, 8U}));
}

// realloc can grow a large block by remapping it, so that there is never a second one. The columns
// then move up inside it, the last first.
void Table::reserve(std::uint32_t capacity) {
  std::uint64_t old_end = column_bytes(capacity_, sizeof(kh_entity));
  std::uint64_t end = column_bytes(capacity, sizeof(kh_entity));
  for (const std::uint32_t size : sizes_) {
    old_end += column_bytes(capacity_, size);
    end += column_bytes(capacity, size);
  }
  touches_.resize(capacity / block_rows + 1);
  void* moved = std::realloc(entities_, to_size(end));
  if (moved == nullptr) throw std::bad_alloc();
  entities_ = static_cast<kh_entity*>(moved);
  auto* block = static_cast<std::byte*>(moved);
  for (std::size_t column = sizes_.size(); column-- > 0;) {
    old_end -= column_bytes(capacity_, sizes_[column]);
    end -= column_bytes(capacity, sizes_[column]);
    data_[column] = std::memmove(block + to_size(end), block + to_size(old_end),
                                 std::size_t{size_} * sizes_[column]);
  }
  capacity_ = capacity;
}

void Table::fill_defaults(std::uint32_t first_row, std::uint32_t count, const Names& names) {
  for (const std::uint32_t component : key_.components)
    fill_defaults(component, first_row, count, names);
}

void Table::fill_defaults(std::uint32_t component, std::uint32_t first_row, std::uint32_t count,
                          const Names& names) {
  const ComponentType& type = (*types_)[component];
  const std::byte* defaults = type.record->defaults();
  const std::size_t end = std::size_t{first_row} + count;
  void* const* column = columns_of(component);
  for (const ComponentType::Cell& each : type.cells) {
    with_cell_size(each.size, [&, cells = *column++](auto size) {
      for (std::size_t row = first_row; row < end; ++row)
        copy_cell(cells, row, defaults + each.offset, 0, size);
    });
  }
  for (const auto [field, index] : type.owners) {
    auto* cells = static_cast<std::byte*>(columns_of(component)[index]);
    for (std::size_t row = first_row; row < end; ++row)
      own_cell(*field, cells + row * field->size, names);
  }
}

inline void Table::free_rows(std::uint32_t first_row, std::uint32_t end_row) {
  for (const Owner& owner : owners_) {
    for (std::uint32_t row = first_row; row < end_row; ++row) {
      if (holds_memory(owner.field->type, cell(owner, row)))
        free_cell(*owner.field, cell(owner, row));
    }
  }
}

inline kh_entity Table::drop_last(std::uint32_t gap) {
  const std::uint32_t last = --size_;
  touch(last);
  if (gap == last) return 0;
  touch(gap);
  return entities_[gap] = entities_[last];
}

kh_entity Table::remove_row(std::uint32_t row) {
  free_rows(row, row + 1);
  if (const std::size_t last = size_ - 1; row != last) {
    void* const* column = data_.data();
    for (const std::uint32_t cell_size : sizes_) {
      with_cell_size(cell_size, [&, cells = *column++](auto size) {
        copy_cell(cells, row, cells, last, size);
      });
    }
  }
  return drop_last(row);
}

kh_entity Table::move_row(std::uint32_t row, Table& target, const Names& names) {
  const std::uint32_t new_row = target.append(1);
  target.entities_[new_row] = entities_[row];
  for (const std::uint32_t component : target.key_.components) {
    if (columns_of(component) == nullptr) target.fill_defaults(component, new_row, 1, names);
  }
  for (const Owner& owner : owners_) {
    if (target.columns_of(owner.component) == nullptr) free_cell(*owner.field, cell(owner, row));
  }

  const std::size_t last = size_ - 1;
  void* const* column = data_.data();
  for (const std::uint32_t component : key_.components) {
    void* const* into = target.columns_of(component);
    for (const ComponentType::Cell& each : (*types_)[component].cells) {
      with_cell_size(each.size, [&, cells = *column++](auto size) {
        if (into != nullptr) copy_cell(*into++, new_row, cells, row, size);
        if (row != last) copy_cell(cells, row, cells, last, size);
      });
    }
  }
  return drop_last(row);
}

}  // namespace kithost
