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
    std::uint32_t writes = 0;   ///< Counts the queries that could write to any of its rows.
  };

  /// Changes are counted for blocks of this many rows.
  static constexpr std::uint32_t block_rows = 16;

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
  [[nodiscard]] const Link& link(std::uint32_t component) const { return links_[component]; }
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

  void fill_defaults(std::uint32_t first_row, std::uint32_t count, const Names& names);
  void fill_defaults(std::uint32_t component, std::uint32_t first_row, std::uint32_t count,
                     const Names& names);

  /// Each gives the entity that has filled the row's place, or zero if the row was the last.
  kh_entity remove_row(std::uint32_t row);
  /// Appends the row to `target`, with defaults for what this lacks, and frees what that lacks.
  kh_entity move_row(std::uint32_t row, Table& target, const Names& names);

  /// Notes that a row may have been written to.
  void touch(std::uint32_t row) { ++touches_[row / block_rows]; }
  /// For each block, a count that changes when one of its rows is touched or leaves. With
  /// `Link::writes` and the size, it lets any number of views find what may have changed. A copy of
  /// the table does not take the counts along.
  [[nodiscard]] std::span<const std::uint32_t> touches() const { return touches_; }

  /// For a staged table, the table that its rows join. Zero until that is known.
  std::uint32_t unstaged = 0;
  /// Tells it from an earlier table that had its index.
  std::uint64_t serial = 0;

 private:
  /// A column of texts, lists or values.
  struct Owner {
    const Field* field;
    std::uint32_t component;
    std::uint32_t column;
  };

  [[nodiscard]] std::byte* cell(const Owner& owner, std::size_t row) const {
    return static_cast<std::byte*>(data_[owner.column]) + row * sizes_[owner.column];
  }
  void grow(std::uint32_t needed);
  void reserve(std::uint32_t capacity);
  void free_rows(std::uint32_t first_row, std::uint32_t end_row);
  void copy_owned(const Owner& owner, const Table& from, std::uint32_t rows_in_use);
  /// The last step of taking a row out, once its cells have been replaced.
  kh_entity drop_last(std::uint32_t gap);
  void swap(Table& other) noexcept;

  std::vector<Link> links_;
  kh_entity* entities_ = nullptr;  ///< Also the start of the one allocation that has every column.
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 0;
  std::vector<std::uint32_t> touches_;
  Key key_;
  std::vector<void*> data_;  ///< One longer than `sizes_`, so a last, empty component has a link.
  std::vector<std::uint32_t> sizes_;  ///< Of each column's cells.
  std::vector<Owner> owners_;
  const ComponentTypes* types_ = nullptr;
};

}  // namespace kithost
