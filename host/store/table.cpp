#include "store/table.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace kithost {
namespace {

// realloc can grow a large column by remapping it, with no copy and no second block.
void* reallocate(void* block, std::size_t size) {
  void* moved = std::realloc(block, size);
  if (moved == nullptr) throw std::bad_alloc();
  return moved;
}

}  // namespace

Table::Table(const ComponentTypes& types, Key key)
    : links_(types.size()), types_(&types), key_(std::move(key)) {
  for (const std::uint32_t component : key_.components) {
    const RecordType& record = *types[component].record;
    for (std::uint32_t index = 0; index < record.fields().size(); ++index) {
      const Field& field = record.fields()[index];
      columns_.push_back({field.size, component, index, &field, record.defaults() + field.offset});
      has_only_words_ = has_only_words_ && field.size == word_size;
    }
    is_plain_ = is_plain_ && record.is_plain();
  }
  data_.resize(columns_.size() + 1);
  void** next = data_.data();
  for (const std::uint32_t component : key_.components) {
    links_[component].columns = next;
    next += types[component].cells.size();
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
  for (; size_ > 0 && !is_plain_; --size_) free_cells(size_ - 1, nullptr);
  size_ = 0;
  unstaged = other.unstaged;
  for (std::size_t i = 0; i < links_.size(); ++i) links_[i].toggled = other.links_[i].toggled;
  if (other.size_ == 0) return *this;

  if (capacity_ < other.size_) reserve(other.size_);
  std::memcpy(entities_, other.entities_, other.size_ * sizeof(kh_entity));
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const Field& field = *columns_[column].field;
    std::memcpy(data_[column], other.data_[column], std::size_t{other.size_} * field.size);
    if (!owns_memory(field.type)) continue;
    for (std::uint32_t row = 0; row < other.size_; ++row) clone_cell(field, cell(column, row));
  }
  size_ = other.size_;
  return *this;
}

Table::~Table() {
  for (std::uint32_t row = 0; row < size_ && !is_plain_; ++row) free_cells(row, nullptr);
  for (void* column : data_) std::free(column);
  std::free(entities_);
}

void Table::swap(Table& other) noexcept {
  std::swap(links_, other.links_);
  std::swap(entities_, other.entities_);
  std::swap(size_, other.size_);
  std::swap(capacity_, other.capacity_);
  std::swap(data_, other.data_);
  std::swap(columns_, other.columns_);
  std::swap(is_plain_, other.is_plain_);
  std::swap(has_only_words_, other.has_only_words_);
  std::swap(types_, other.types_);
  std::swap(key_, other.key_);
  std::swap(unstaged, other.unstaged);
}

std::size_t Table::bytes() const {
  std::size_t row_bytes = sizeof(kh_entity);
  for (const Column& column : columns_) row_bytes += column.size;
  std::size_t total = row_bytes * size_ + links_.size() * sizeof(Link) + sizeof(Table);
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const Field& field = *columns_[column].field;
    for (std::uint32_t row = 0; row < size_ && owns_memory(field.type); ++row) {
      total += owned_bytes(field, cell(column, row));
    }
  }
  return total;
}

void Table::grow(std::uint32_t needed) {
  reserve(std::max({needed, capacity_ + capacity_ / 2, 8U}));
}

void Table::reserve(std::uint32_t capacity) {
  entities_ = static_cast<kh_entity*>(reallocate(entities_, capacity * sizeof(kh_entity)));
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    data_[column] = reallocate(data_[column], std::size_t{capacity} * columns_[column].size);
  }
  capacity_ = capacity;
}

void Table::fill_defaults(std::uint32_t first_row, std::uint32_t count, const Names& names) {
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const Column& column = columns_[index];
    for (std::uint32_t row = first_row; row < first_row + count; ++row) {
      copy_bytes(cell(index, row), column.default_cell, column.size);
      if (owns_memory(column.field->type)) own_cell(*column.field, cell(index, row), names);
    }
  }
}

void Table::take_cells(Table& source, std::uint32_t row, std::uint32_t new_row,
                       const Names& names) {
  void* const* data = data_.data();
  const Link* links = source.links_.data();
  for (const Column& column : columns_) {
    std::byte* to = static_cast<std::byte*>(*data++) + std::size_t{new_row} * column.size;
    if (void* const* from = links[column.component].columns) {
      copy_bytes(to, static_cast<std::byte*>(from[column.index]) + std::size_t{row} * column.size,
                 column.size);
    } else {
      copy_bytes(to, column.default_cell, column.size);
      if (!is_plain_) own_cell(*column.field, to, names);
    }
  }
  if (!source.is_plain_) source.free_cells(row, this);
}

void Table::free_cells(std::uint32_t row, const Table* kept_by) {
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const Column& column = columns_[index];
    if (kept_by == nullptr || kept_by->columns_of(column.component) == nullptr) {
      free_cell(*column.field, cell(index, row));
    }
  }
}

}  // namespace kithost
