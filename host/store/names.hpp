#pragma once

#include <kithost/abi/base.h>

#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace kithost {

/// The text of names. It only grows, and a text never moves.
class Names {
 public:
  /// A world's table lies over its game's, which no longer changes.
  explicit Names(const Names* base = nullptr);

  kh_name intern(std::string_view text);
  [[nodiscard]] const std::string* find(kh_name name) const;
  /// "#" and its digits, for a name that was never interned.
  [[nodiscard]] std::string text(kh_name name) const;

  /// Counts only its own, not the base's.
  [[nodiscard]] std::size_t size() const { return texts_.size(); }
  void merge(const Names& other);

 private:
  struct Slot {
    kh_name name = 0;
    std::size_t number = 0;  ///< Its place in `texts_`, counted from 1. Zero in an empty slot.
  };

  /// The slot that has the name, or else the empty one where it would go.
  [[nodiscard]] std::size_t slot_of(kh_name name) const;
  void make_room(std::size_t count);
  void add(kh_name name, std::string_view text);

  const Names* base_;
  std::deque<std::string> texts_;
  /// A power of two in size, and at most half full. Every name that a kit stores is looked up here,
  /// and is a hash already, so linear probing is much quicker than std::unordered_map.
  std::vector<Slot> slots_;
};

}  // namespace kithost
