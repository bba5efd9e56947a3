#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "store/cells.hpp"
#include "store/component_type.hpp"

namespace kithost {

/// The entities of one scene that have one set of components, with a column for each field.
class Table {
 public:
  struct Key {
    std::uint32_t scene = 0;
    /// Holds entities spawned during a query, which can be used but are not yet iterated.
    bool is_staged = false;
    std::vector<std::uint32_t> components;  ///< Sorted.

    bool operator==(const Key&) const = default;
  };

  struct Link {
    void** columns = nullptr;   ///< The component's columns. Null when this table lacks it.
    std::uint32_t toggled = 0;  ///< The table with it added or removed, once that is known.
  };

  struct Column {
    std::uint32_t size = 0;
    std::uint32_t component = 0;
    std::uint32_t index = 0;  ///< Among the component's fields.
    const Field* field = nullptr;
    const std::byte* default_cell = nullptr;
  };

  Table(const ComponentTypes& types, Key key);
  Table(const Table& other);
  Table(Table&& other) noexcept;
  /// Keeps its memory where the two have the same columns, so a restore is one copy.
  Table& operator=(const Table& other);
  Table& operator=(Table&& other) noexcept;
  ~Table();

  [[nodiscard]] const Key& key() const { return key_; }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] kh_entity* entities() const { return entities_; }
  [[nodiscard]] Link& link(std::uint32_t component) { return links_[component]; }
  [[nodiscard]] void** columns_of(std::uint32_t component) const {
    return links_[component].columns;
  }
  [[nodiscard]] std::size_t bytes() const;

  /// The first of `count` new rows. The caller fills every cell of them.
  std::uint32_t append(std::uint32_t count) {
    if (capacity_ - size_ < count) [[unlikely]]
      grow(size_ + count);
    size_ += count;
    return size_ - count;
  }

  /// Null unless every cell is of four bytes. Otherwise the columns, in order.
  [[nodiscard]] void* const* word_columns() const {
    return has_only_words_ ? data_.data() : nullptr;
  }

  void fill_defaults(std::uint32_t first_row, std::uint32_t count, const Names& names);

  /// Appends a row of `source`, with defaults for what that lacks, and frees what this lacks.
  /// The caller then closes the gap in `source`.
  std::uint32_t take_row(Table& source, std::uint32_t row, const Names& names) {
    const std::uint32_t new_row = append(1);
    entities_[new_row] = source.entities_[row];
    if (!has_only_words_ || !source.is_plain_) {
      take_cells(source, row, new_row, names);
      return new_row;
    }
    void* const* data = data_.data();
    const Link* links = source.links_.data();
    for (const Column& column : columns_) {
      void* const* from = links[column.component].columns;
      std::memcpy(word(*data++, new_row),
                  from != nullptr ? word(from[column.index], row) : column.default_cell, word_size);
    }
    return new_row;
  }

  void free_row(std::uint32_t row) {
    if (!is_plain_) free_cells(row, nullptr);
  }

  /// Drops a row whose cells were freed or taken. Gives the entity that filled its place, or zero.
  kh_entity close_gap(std::uint32_t row) {
    const std::uint32_t last = --size_;
    if (row == last) return 0;
    if (has_only_words_) {
      for (void* cells : std::span(data_.data(), data_.size() - 1))
        std::memcpy(word(cells, row), word(cells, last), word_size);
      return entities_[row] = entities_[last];
    }
    void* const* data = data_.data();
    for (const Column& column : columns_) {
      auto* cells = static_cast<std::byte*>(*data++);
      copy_bytes(cells + std::size_t{row} * column.size, cells + std::size_t{last} * column.size,
                 column.size);
    }
    return entities_[row] = entities_[last];
  }

  /// For a staged table, the table that its rows join. Zero until that is known.
  std::uint32_t unstaged = 0;

 private:
  static constexpr std::size_t word_size = 4;

  static std::byte* word(void* cells, std::uint32_t row) {
    return static_cast<std::byte*>(cells) + row * word_size;
  }
  void take_cells(Table& source, std::uint32_t row, std::uint32_t new_row, const Names& names);
  [[nodiscard]] std::byte* cell(std::size_t column, std::uint32_t row) const {
    return static_cast<std::byte*>(data_[column]) + std::size_t{row} * columns_[column].size;
  }
  void grow(std::uint32_t needed);
  void reserve(std::uint32_t capacity);
  /// Spares the components that `kept_by` has.
  void free_cells(std::uint32_t row, const Table* kept_by);
  void swap(Table& other) noexcept;

  std::vector<Link> links_;
  kh_entity* entities_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 0;
  std::vector<void*> data_;  ///< One longer than `columns_`, so a last, empty component has a link.
  std::vector<Column> columns_;
  bool is_plain_ = true;
  bool has_only_words_ = true;  ///< As most have, and then a row moves with no test of sizes.
  const ComponentTypes* types_ = nullptr;
  Key key_;
};

}  // namespace kithost
