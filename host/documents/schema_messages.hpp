#pragma once

#include "documents/diagnostics.hpp"
#include "documents/schema_node.hpp"

namespace kithost::documents {

/// What is wrong with a value. Its message is the value's name followed by the complaint.
struct Fault {
  std::string_view code;
  std::string complaint;
  std::string hint;
  bool has_near_miss = false;
};

Fault wrong_type(Types wanted, const Value& value);
Fault not_a_choice(std::span<const Value* const> choices, const Value& value);
Fault out_of_bounds(const SchemaNode& node, const Value& value);
/// For the length of a text, or the size of a list or a map.
Fault wrong_size(const SizeRange& range, std::size_t size, const Value& value);

/// The schema itself when it is short, or else where it was written.
std::string show_schema(const SchemaNode& node);

/// "a", "a or b", "a, b or c".
std::string join_with_or(std::span<const std::string> words);

/// Once true, nothing more is shown, and no effort should go into wording it.
bool is_full(const Diagnostics& diagnostics);

}  // namespace kithost::documents
