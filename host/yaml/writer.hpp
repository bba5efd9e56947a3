#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "documents/value.hpp"

namespace kithost::documents {

struct YamlStyle {
  std::size_t indent = 2;
  std::size_t list_indent = 2;  ///< Of a list under a key, which may be 0.
  /// Whether those that fit on their line are written in brackets.
  bool flow_maps = true;
  bool flow_lists = true;
};

inline bool has_entries(const Value& value) {
  return !value.members().empty() || !value.items().empty();
}

std::string yaml_key(std::string_view key);

/// On one line. It may stand anywhere, between brackets too.
std::string yaml_flow(const Value& value);

/// Whether a value that would begin at `column` is better written as a block.
bool wants_block(const Value& value, std::size_t column, const YamlStyle& style);

/// A map or list that is not empty, as lines at `column`. The first line is not indented, and the
/// last has no line break.
std::string yaml_block(const Value& value, std::size_t column, const YamlStyle& style);

}  // namespace kithost::documents
