#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "documents/limits.hpp"
#include "documents/readers.hpp"

namespace kithost::documents {

/// What a kind of input may be, and how a message speaks of it.
struct InputRules {
  std::string_view name;
  std::size_t most_bytes = 0;
  bool may_be_pipe = false;
};

inline constexpr InputRules document_rules{"a document", limits::document_bytes, false};
inline constexpr InputRules json_lines_rules{"a JSON Lines file", 1024 * limits::mebibyte, true};

/// Reports an input that is too large.
bool fits(std::uintmax_t size, const InputRules& rules, const Location& location,
          Diagnostics& diagnostics);

using Reader = Value (*)(const TextIndex& index, Diagnostics& diagnostics);

/// Decodes and checks a document's bytes, and has `reader` read them. Gives nothing after a fault.
std::optional<Value> parse_with(Reader reader, std::string_view bytes, std::string shown_path,
                                Diagnostics& diagnostics);

}  // namespace kithost::documents
