#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <deque>

#include "documents/compare.hpp"
#include "documents/schema_keywords.hpp"
#include "documents/schema_messages.hpp"
#include "documents/schema_node.hpp"
#include "documents/unicode.hpp"
#include "documents/uri.hpp"

namespace kithost::documents {
namespace {

/// Schemas in a row that look at one value. It keeps our recursion within the stack.
constexpr std::size_t longest_chain = 256;
/// Each schema with an `$id` holds a copy of the URI around it.
constexpr std::size_t longest_uri = 2048;

bool is_meta_schema(const Uri& uri) {
  return uri.fragment.empty() && (uri.resource == "http://json-schema.org/draft-07/schema" ||
                                  uri.resource == "https://json-schema.org/draft-07/schema");
}

std::string unescape_pointer_step(std::string_view step) {
  std::string key;
  for (std::size_t index = 0; index < step.size(); ++index) {
    const std::string_view pair = step.substr(index, 2);
    key += pair == "~1" ? '/' : step[index];
    if (pair == "~0" || pair == "~1") ++index;
  }
  return key;
}

const Value* step_into(const Value& value, const std::string& step) {
  if (!value.is_list()) return value.find(step);
  std::size_t index = 0;
  const char* end = step.data() + step.size();
  const auto parsed = std::from_chars(step.data(), end, index);
  const bool found = parsed.ec == std::errc() && parsed.ptr == end && index < value.items().size();
  return found ? &value.items()[index] : nullptr;
}

SizeRange size_range(const Value& schema, std::string_view least, std::string_view most) {
  SizeRange range;
  range.least = static_cast<std::uint64_t>(schema[least].as_integer());
  if (const Value* bound = schema.find(most)) {
    range.most = static_cast<std::uint64_t>(bound->as_integer());
  }
  return range;
}

Types possible_types_of(const SchemaNode& node) {
  if (node.refuses_all) return 0;
  Types possible = node.own_types;
  if (node.constant != nullptr) possible &= type_of(*node.constant);
  if (node.choices != nullptr) {
    Types chosen = 0;
    for (const Value& choice : node.choices->items()) chosen |= type_of(choice);
    possible &= chosen;
  }
  if (node.target != nullptr) possible &= node.target->possible_types;
  for (const SchemaNode* part : node.all_of) possible &= part->possible_types;
  for (const SchemaNodes* branches : {&node.any_of, &node.one_of}) {
    Types offered = branches->empty() ? types::any : 0;
    for (const SchemaNode* branch : *branches) offered |= branch->possible_types;
    possible &= offered;
  }
  return possible;
}

class Compiler {
 public:
  Compiler(const Schema::Compiled& compiled, Diagnostics& diagnostics)
      : compiled_(compiled), diagnostics_(diagnostics) {}

  bool run() {
    const std::size_t errors_before = diagnostics_.error_count();
    named_[{"", ""}] = &compiled_.source;
    compile(compiled_.source, "");
    // A target may be compiled only now, and bring more of these.
    while (!unlinked_.empty()) {
      SchemaNode* node = unlinked_.front();
      unlinked_.pop_front();
      link(*node);
    }
    if (diagnostics_.error_count() != errors_before) return false;

    for (SchemaNode& node : compiled_.compiled_nodes) {
      if (!settle(node, 0)) return false;
    }
    mark_paths_to_defaults();
    return true;
  }

 private:
  enum class Progress : std::uint8_t { untouched, settling, settled };

  /// What is needed of a node only while compiling.
  struct Draft {
    SchemaNode* node = nullptr;
    std::string_view base;
    Progress progress = Progress::untouched;
  };

  Draft& draft_of(const SchemaNode& node) { return drafts_.at(node.source); }

  const SchemaNode* compile(const Value& source, std::string_view base) {
    if (const auto known = drafts_.find(&source); known != drafts_.end()) return known->second.node;
    SchemaNode& node = compiled_.compiled_nodes.emplace_back();
    node.source = &source;
    node.refuses_all = source.is_bool() && !source.as_bool();
    node.default_value = source.find("default");
    for (std::size_t role = 0; role < node.marks.size(); ++role)
      node.marks[role] = source.find(reference_keywords[role]);

    const bool is_reference = source.find("$ref") != nullptr;
    if (!is_reference) base = register_id(source, base);
    drafts_[&source] = {&node, base};
    for (const Member& member : source["definitions"].members()) compile(member.value, base);
    if (is_reference) {
      warn_of_ignored_keywords(source);
      unlinked_.push_back(&node);
      return &node;
    }
    compile_scalar_keywords(node, source);
    compile_list_keywords(node, source, base);
    compile_map_keywords(node, source, base);
    compile_branches(node, source, base);
    return &node;
  }

  /// Returns the base URI of what is inside the schema.
  std::string_view register_id(const Value& source, std::string_view base) {
    const Value* id = source.find("$id");
    if (id == nullptr) return base;
    Uri uri = resolve_uri(base, id->as_text());
    if (uri.resource.size() > longest_uri) {
      diagnostics_.error("limit-exceeded", id->location,
                         fmt::format("this $id is longer than the limit of {} bytes", longest_uri));
      return base;
    }
    const auto [entry, added] =
        named_.try_emplace({std::move(uri.resource), std::move(uri.fragment)}, &source);
    if (!added && entry->second != &source) {
      diagnostics_.error("bad-schema", id->location,
                         "another schema already has the $id " + quoted(id->as_text()),
                         "give each its own, or remove one");
    }
    named_.try_emplace({entry->first.first, ""}, &source);
    return entry->first.first;
  }

  void warn_of_ignored_keywords(const Value& source) {
    for (const Member& member : source.members()) {
      if (!is_constraint(member.key)) continue;
      diagnostics_.warning("ignored-keyword", member.key_location,
                           quoted(member.key) + " has no effect beside $ref",
                           "to apply both, write allOf: [{$ref: ...}] in place of the $ref");
    }
  }

  const SchemaNode* compile_optional(const Value* source, std::string_view base) {
    return source != nullptr ? compile(*source, base) : nullptr;
  }

  SchemaNodes compile_each(const Value& list, std::string_view base) {
    SchemaNodes nodes;
    for (const Value& source : list.items()) nodes.push_back(compile(source, base));
    return nodes;
  }

  Pattern compile_pattern(std::string_view source, const Location& location) {
    std::shared_ptr<const Regex>& program = programs_[source];
    if (!program) program = std::make_shared<const Regex>(source);
    if (!program->error().empty()) {
      diagnostics_.error(
          "bad-schema", location,
          fmt::format("the pattern {} cannot be used: {}", quoted(source), program->error()),
          "patterns use RE2's syntax, which has no look-around and no back-references");
    }
    return {source, program};
  }

  void compile_scalar_keywords(SchemaNode& node, const Value& source) {
    if (const Value* type = source.find("type")) {
      node.own_types = types_named(type->as_text());
      for (const Value& name : type->items()) node.own_types |= types_named(name.as_text());
    }
    node.constant = source.find("const");
    node.choices = source.find("enum");
    for (const Value& choice : source["enum"].items()) node.sorted_choices.push_back(&choice);
    std::ranges::sort(node.sorted_choices, comes_before);

    node.minimum = source.find("minimum");
    node.exclusive_minimum = source.find("exclusiveMinimum");
    node.maximum = source.find("maximum");
    node.exclusive_maximum = source.find("exclusiveMaximum");
    node.multiple_of = source.find("multipleOf");
    node.length = size_range(source, "minLength", "maxLength");
    if (const Value* pattern = source.find("pattern")) {
      node.pattern = compile_pattern(pattern->as_text(), pattern->location);
    }
  }

  void compile_list_keywords(SchemaNode& node, const Value& source, std::string_view base) {
    node.entry_count = size_range(source, "minItems", "maxItems");
    node.unique_entries = source["uniqueItems"].as_bool();
    node.contains = compile_optional(source.find("contains"), base);
    const SchemaNode* additional = compile_optional(source.find("additionalItems"), base);
    node.first_entries = compile_each(source["items"], base);
    node.other_entries =
        source["items"].is_list() ? additional : compile_optional(source.find("items"), base);
  }

  void compile_map_keywords(SchemaNode& node, const Value& source, std::string_view base) {
    node.key_count = size_range(source, "minProperties", "maxProperties");
    node.required = source["required"].items();
    for (const Member& member : source["properties"].members()) {
      node.properties[member.key] = compile(member.value, base);
    }
    for (const Member& member : source["patternProperties"].members()) {
      Pattern pattern = compile_pattern(member.key, member.key_location);
      node.pattern_properties.emplace_back(std::move(pattern), compile(member.value, base));
    }
    node.other_properties = compile_optional(source.find("additionalProperties"), base);
    node.property_names = compile_optional(source.find("propertyNames"), base);
    for (const Member& member : source["dependencies"].members()) {
      if (member.value.is_list()) {
        node.key_dependencies.push_back(&member);
      } else {
        node.in_place.push_back(compile(member.value, base));
        node.schema_dependencies.emplace_back(member.key, node.in_place.back());
      }
    }
  }

  void compile_branches(SchemaNode& node, const Value& source, std::string_view base) {
    node.all_of = compile_each(source["allOf"], base);
    node.any_of = compile_each(source["anyOf"], base);
    node.one_of = compile_each(source["oneOf"], base);
    node.negated = compile_optional(source.find("not"), base);
    node.condition = compile_optional(source.find("if"), base);
    node.then_branch = compile_optional(source.find("then"), base);
    node.else_branch = compile_optional(source.find("else"), base);
    if (node.condition == nullptr) node.then_branch = node.else_branch = nullptr;

    for (const SchemaNodes* branches : {&node.all_of, &node.any_of, &node.one_of}) {
      node.in_place.insert(node.in_place.end(), branches->begin(), branches->end());
    }
    for (const auto* single : {node.negated, node.condition, node.then_branch, node.else_branch}) {
      if (single != nullptr) node.in_place.push_back(single);
    }
  }

  void link(SchemaNode& node) {
    const Value& reference = (*node.source)["$ref"];
    const Uri uri = resolve_uri(draft_of(node).base, reference.as_text());
    const bool is_pointer = uri.fragment.starts_with('/');
    const auto named = named_.find({uri.resource, is_pointer ? "" : uri.fragment});
    if (named == named_.end()) {
      node.is_meta_schema = is_meta_schema(uri);
      if (node.is_meta_schema) {
        node.own_types = types::map | types::boolean;
      } else {
        report_dangling(reference, "a $ref stays within its schema, as in \"#/definitions/name\"");
      }
      return;
    }

    const Value* target = named->second;
    if (is_pointer) target = follow_pointer(*target, uri.fragment, reference);
    if (target == nullptr) return;
    if (!drafts_.contains(target) &&
        !check_schema_form(*target, UnknownKeywords::refused, diagnostics_)) {
      return;
    }
    node.target = compile(*target, named->first.first);
    node.in_place.push_back(node.target);
  }

  const Value* follow_pointer(const Value& start, std::string_view pointer,
                              const Value& reference) {
    const Value* value = &start;
    while (!pointer.empty()) {
      const std::string_view written = pointer.substr(1, pointer.find('/', 1) - 1);
      pointer.remove_prefix(written.size() + 1);
      const std::string step = unescape_pointer_step(written);
      const Value* next = step_into(*value, step);
      if (next == nullptr) {
        std::vector<std::string> keys;
        if (!is_full(diagnostics_)) {
          for (const Member& member : value->members()) keys.push_back(member.key);
        }
        report_dangling(reference, suggest(step, keys));
        return nullptr;
      }
      value = next;
    }
    return value;
  }

  void report_dangling(const Value& reference, std::string hint) {
    diagnostics_.error("bad-schema", reference.location,
                       fmt::format("the $ref {} points to nothing", quoted(reference.as_text())),
                       std::move(hint));
  }

  /// Works out the possible types, and finds loops on the way.
  bool settle(const SchemaNode& node, std::size_t depth) {
    Draft& draft = draft_of(node);
    if (draft.progress == Progress::settled) return true;
    if (depth > longest_chain) {
      diagnostics_.error(
          "limit-exceeded", node.source->location,
          fmt::format("schemas refer to one another past the limit of {} in a row", longest_chain),
          "refer to the last one directly");
      return false;
    }
    draft.progress = Progress::settling;
    for (const SchemaNode* next : node.in_place) {
      if (draft_of(*next).progress == Progress::settling) {
        const Value* reference = node.source->find("$ref");
        diagnostics_.error("bad-schema",
                           (reference != nullptr ? reference : next->source)->location,
                           "this schema leads back to itself, so checking would never end",
                           "a schema can refer to itself only for a part of the value, under "
                           "\"properties\" or \"items\"");
        return false;
      }
      if (!settle(*next, depth + 1)) return false;
    }
    draft.node->possible_types = possible_types_of(node);
    draft.progress = Progress::settled;
    return true;
  }

  void mark_paths_to_defaults() {
    std::multimap<const SchemaNode*, SchemaNode*> users;
    std::vector<SchemaNode*> reached;
    for (SchemaNode& node : compiled_.compiled_nodes) {
      for (const SchemaNode* next : node.in_place) users.emplace(next, &node);
      for (const auto& [key, property] : node.properties) users.emplace(property, &node);
      if (node.default_value != nullptr) reached.push_back(&node);
    }
    while (!reached.empty()) {
      SchemaNode* node = reached.back();
      reached.pop_back();
      if (std::exchange(node->leads_to_default, true)) continue;
      const auto [first, last] = users.equal_range(node);
      for (auto user = first; user != last; ++user) reached.push_back(user->second);
    }
  }

  const Schema::Compiled& compiled_;
  Diagnostics& diagnostics_;
  std::map<const Value*, Draft> drafts_;
  std::map<std::pair<std::string, std::string>, const Value*> named_;  ///< By URI and fragment.
  std::map<std::string_view, std::shared_ptr<const Regex>> programs_;
  std::deque<SchemaNode*> unlinked_;
};

/// Whether a map at any depth has one of the keys. A property of that name counts too.
bool has_any_key(const Value& value, std::span<const std::string_view> keys) {
  const auto has_it = [&](const Value& inner) { return has_any_key(inner, keys); };
  return std::ranges::any_of(value.items(), has_it) ||
         std::ranges::any_of(value.members(), [&](const Member& member) {
           return std::ranges::find(keys, member.key) != keys.end() || has_it(member.value);
         });
}

}  // namespace

std::shared_ptr<const Schema::Compiled> compile_schema(const Value& source,
                                                       Diagnostics& diagnostics) {
  if (!check_schema_form(source, UnknownKeywords::refused, diagnostics)) return nullptr;
  auto compiled = std::make_shared<Schema::Compiled>();
  compiled->source = source;
  compiled->may_have_marks = has_any_key(source, reference_keywords);
  constexpr std::array<std::string_view, 4> fallible = {"$ref", "$id", "pattern",
                                                        "patternProperties"};
  if (!has_any_key(source, fallible)) return compiled;
  bool is_sound = false;
  std::call_once(compiled->once, [&] { is_sound = Compiler(*compiled, diagnostics).run(); });
  return is_sound ? compiled : nullptr;
}

}  // namespace kithost::documents

namespace kithost {

const std::list<documents::SchemaNode>& Schema::Compiled::nodes() const {
  std::call_once(once, [this] {
    Diagnostics none;
    documents::Compiler(*this, none).run();
  });
  return compiled_nodes;
}

}  // namespace kithost
