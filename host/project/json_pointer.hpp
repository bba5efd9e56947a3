#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "documents/value.hpp"

/// JSON Pointers, in which a step into a list may also select an item, as in `[item=sword]`.
namespace kithost {

/// The keys of an RFC 6901 pointer. Throws Error, at the value.
std::vector<std::string> pointer_keys(const Value& pointer);
std::string to_pointer(std::span<const std::string> keys);

/// A list's index, as RFC 6901 spells one.
std::optional<std::size_t> index_in(std::string_view key);

/// One or more of `[KEY=VALUE]`. KEY may be a path with dots, or empty for the item itself.
class Selector {
 public:
  /// Nothing when the step has another form.
  static std::optional<Selector> parse(std::string_view step);

  [[nodiscard]] bool matches(const Value& item) const;
  /// For a list in which nothing matches.
  [[nodiscard]] std::string hint_in(const Value& list) const;

 private:
  std::vector<std::pair<std::string_view, std::string_view>> tests_;
};

}  // namespace kithost
