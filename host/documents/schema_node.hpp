#pragma once

#include <cstdint>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>

#include "documents/regex.hpp"
#include "documents/schema.hpp"

namespace kithost::documents {

/// A set of JSON types, in which a number is either whole or a fraction.
using Types = unsigned;

namespace types {
inline constexpr Types null = 1;
inline constexpr Types boolean = 2;
inline constexpr Types whole = 4;
inline constexpr Types fraction = 8;
inline constexpr Types text = 16;
inline constexpr Types list = 32;
inline constexpr Types map = 64;
inline constexpr Types number = whole | fraction;
inline constexpr Types any = 127;
}  // namespace types

/// Empty for a number that is not finite, which is of no type.
Types type_of(const Value& value);
/// Empty for a word that is not one of JSON Schema's seven.
Types types_named(std::string_view name);

struct Pattern {
  std::string_view source;
  std::shared_ptr<const Regex> program;

  [[nodiscard]] bool matches(std::string_view text) const { return program->search(text); }
};

/// Bounds on the size of a text, a list or a map.
struct SizeRange {
  std::uint64_t least = 0;
  std::uint64_t most = std::numeric_limits<std::uint64_t>::max();

  [[nodiscard]] bool contains(std::size_t size) const { return size >= least && size <= most; }
};

struct SchemaNode;
using SchemaNodes = std::vector<const SchemaNode*>;

/// One compiled schema. Its values and views point into `Schema::Compiled::source`.
struct SchemaNode {
  const Value* source = nullptr;
  bool refuses_all = false;
  bool is_meta_schema = false;
  const Value* default_value = nullptr;
  std::array<const Value*, reference_keywords.size()> marks{};

  Types own_types = types::any;
  /// What can still pass once `enum`, `const`, `$ref` and the branches have had their say.
  Types possible_types = types::any;
  /// Whether a `default` is here or anywhere below.
  bool leads_to_default = false;

  const Value* constant = nullptr;
  const Value* choices = nullptr;
  std::vector<const Value*> sorted_choices;

  const Value* minimum = nullptr;
  const Value* exclusive_minimum = nullptr;
  const Value* maximum = nullptr;
  const Value* exclusive_maximum = nullptr;
  const Value* multiple_of = nullptr;

  SizeRange length;
  std::optional<Pattern> pattern;

  SizeRange entry_count;
  SchemaNodes first_entries;
  const SchemaNode* other_entries = nullptr;
  const SchemaNode* contains = nullptr;
  bool unique_entries = false;

  SizeRange key_count;
  std::map<std::string_view, const SchemaNode*> properties;
  std::vector<std::pair<Pattern, const SchemaNode*>> pattern_properties;
  const SchemaNode* other_properties = nullptr;
  const SchemaNode* property_names = nullptr;
  std::span<const Value> required;
  std::vector<const Member*> key_dependencies;
  std::vector<std::pair<std::string_view, const SchemaNode*>> schema_dependencies;

  const SchemaNode* target = nullptr;  ///< Of `$ref`.
  SchemaNodes all_of;
  SchemaNodes any_of;
  SchemaNodes one_of;
  const SchemaNode* negated = nullptr;
  const SchemaNode* condition = nullptr;
  const SchemaNode* then_branch = nullptr;
  const SchemaNode* else_branch = nullptr;

  /// Every schema above that looks at the same value as this one. These never form a loop.
  SchemaNodes in_place;

  /// The schemas that this one gives to a member of a map.
  [[nodiscard]] SchemaNodes schemas_for(std::string_view key) const;
  /// The schema that this one gives to an entry of a list, if any.
  [[nodiscard]] const SchemaNode* schema_at(std::size_t index) const {
    return index < first_entries.size() ? first_entries[index] : other_entries;
  }
};

/// Gives nothing after a fault.
std::shared_ptr<const Schema::Compiled> compile_schema(const Value& source,
                                                       Diagnostics& diagnostics);

}  // namespace kithost::documents

namespace kithost {

struct Schema::Compiled {
  /// The root comes first.
  [[nodiscard]] const std::list<documents::SchemaNode>& nodes() const;

  Value source;
  bool may_have_marks = false;
  /// A game declares a great many small schemas, and uses few of them in any one run. So one that
  /// cannot fail to compile waits until it is needed.
  mutable std::once_flag once;
  mutable std::list<documents::SchemaNode> compiled_nodes;
};

}  // namespace kithost
