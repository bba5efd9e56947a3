#pragma once

#include <kithost/abi/base.h>

#include <string>
#include <string_view>
#include <unordered_map>

namespace kithost {

/// The text of names. It only grows, and a text never moves.
class Names {
 public:
  /// A world's table lies over its game's, which no longer changes.
  explicit Names(const Names* base = nullptr) : base_(base) {}

  kh_name intern(std::string_view text);
  [[nodiscard]] const std::string* find(kh_name name) const;
  /// "#" and its digits, for a name that was never interned.
  [[nodiscard]] std::string text(kh_name name) const;

  /// Counts only its own, not the base's.
  [[nodiscard]] std::size_t size() const { return texts_.size(); }
  void merge(const Names& other);

 private:
  const Names* base_;
  std::unordered_map<kh_name, std::string> texts_{{0, ""}};
};

}  // namespace kithost
