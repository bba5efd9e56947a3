#include "documents/schema_keywords.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "documents/limits.hpp"
#include "documents/schema_node.hpp"

namespace kithost::documents {
namespace {

enum class KeywordForm : std::uint8_t {
  anything,
  boolean,
  text,
  name,
  number,
  positive_number,
  count,
  list,
  key_list,
  type_names,
  schema,
  schema_list,
  schema_or_list,
  schema_map,
  dependencies,
};

struct Keyword {
  std::string_view name;
  KeywordForm form = KeywordForm::anything;
  bool constrains = true;
};

constexpr auto keywords = std::to_array<Keyword>({
    {"$comment", KeywordForm::text, false},
    {"$id", KeywordForm::text, false},
    {"$ref", KeywordForm::text, false},
    {"$schema", KeywordForm::text, false},
    {"additionalItems", KeywordForm::schema},
    {"additionalProperties", KeywordForm::schema},
    {"allOf", KeywordForm::schema_list},
    {"anyOf", KeywordForm::schema_list},
    {"const", KeywordForm::anything},
    {"contains", KeywordForm::schema},
    {"contentEncoding", KeywordForm::text, false},
    {"contentMediaType", KeywordForm::text, false},
    {"default", KeywordForm::anything, false},
    {"defines", KeywordForm::name, false},
    {"definitions", KeywordForm::schema_map, false},
    {"dependencies", KeywordForm::dependencies},
    {"description", KeywordForm::text, false},
    {"else", KeywordForm::schema},
    {"enum", KeywordForm::list},
    {"examples", KeywordForm::list, false},
    {"exclusiveMaximum", KeywordForm::number},
    {"exclusiveMinimum", KeywordForm::number},
    {"format", KeywordForm::text, false},
    {"if", KeywordForm::schema},
    {"items", KeywordForm::schema_or_list},
    {"maxItems", KeywordForm::count},
    {"maxLength", KeywordForm::count},
    {"maxProperties", KeywordForm::count},
    {"maximum", KeywordForm::number},
    {"mentions", KeywordForm::name, false},
    {"minItems", KeywordForm::count},
    {"minLength", KeywordForm::count},
    {"minProperties", KeywordForm::count},
    {"minimum", KeywordForm::number},
    {"multipleOf", KeywordForm::positive_number},
    {"not", KeywordForm::schema},
    {"oneOf", KeywordForm::schema_list},
    {"pattern", KeywordForm::text},
    {"patternProperties", KeywordForm::schema_map},
    {"properties", KeywordForm::schema_map},
    {"propertyNames", KeywordForm::schema},
    {"readOnly", KeywordForm::boolean, false},
    {"refersTo", KeywordForm::name, false},
    {"required", KeywordForm::key_list},
    {"then", KeywordForm::schema},
    {"title", KeywordForm::text, false},
    {"type", KeywordForm::type_names},
    {"uniqueItems", KeywordForm::boolean},
    {"writeOnly", KeywordForm::boolean, false},
});

/// A word from a later draft or another language, and draft 7's word for it.
using Synonym = std::pair<std::string_view, std::string_view>;

constexpr auto keyword_synonyms = std::to_array<Synonym>({
    {"$defs", "definitions"},
    {"dependentRequired", "dependencies"},
    {"dependentSchemas", "dependencies"},
    {"max", "maximum"},
    {"min", "minimum"},
    {"prefixItems", "items"},
    {"summary", "description"},
    {"unevaluatedProperties", "additionalProperties"},
});

constexpr auto type_synonyms = std::to_array<Synonym>({
    {"bool", "boolean"},
    {"dict", "object"},
    {"double", "number"},
    {"float", "number"},
    {"int", "integer"},
    {"list", "array"},
    {"map", "object"},
    {"str", "string"},
    {"text", "string"},
});

const Keyword* find_keyword(std::string_view name) {
  const auto found = std::ranges::find(keywords, name, &Keyword::name);
  return found != keywords.end() ? &*found : nullptr;
}

std::string_view translate(std::string_view word, std::span<const Synonym> synonyms) {
  const auto found = std::ranges::find(synonyms, word, &Synonym::first);
  return found != synonyms.end() ? found->second : word;
}

std::string unknown_keyword_hint(const Member& member) {
  std::vector<std::string> names;
  names.reserve(keywords.size());
  for (const Keyword& keyword : keywords) names.emplace_back(keyword.name);
  std::string hint = suggest(translate(member.key, keyword_synonyms), names);
  if (!hint.empty()) return hint;
  if (member.value.is_map()) return R"(the keys of a map are listed under "properties")";
  return R"(schemas are JSON Schema, draft 7; start a keyword of your own with "x-")";
}

class FormChecker {
 public:
  FormChecker(UnknownKeywords unknown, Diagnostics& diagnostics)
      : unknown_(unknown), diagnostics_(diagnostics) {}

  void check_schema(const Value& schema, std::size_t depth) {
    if (schema.is_bool()) return;
    if (!schema.is_map()) {
      diagnostics_.error("bad-schema", schema.location,
                         "a schema must be a map, true or false, not " + describe(schema),
                         "write one such as {type: string}, or {} to accept anything");
      return;
    }
    if (depth > limits::document_depth) {
      diagnostics_.error("limit-exceeded", schema.location,
                         fmt::format("the schema is nested deeper than the limit of {} levels",
                                     limits::document_depth));
      return;
    }
    for (const Member* member : schema.members_as_written()) {
      const Keyword* keyword = find_keyword(member->key);
      if (keyword != nullptr) {
        check_keyword(*member, keyword->form, depth + 1);
      } else if (unknown_ == UnknownKeywords::refused && !member->key.starts_with("x-")) {
        diagnostics_.error("bad-schema", member->key_location,
                           "a schema has no keyword " + quoted(member->key),
                           unknown_keyword_hint(*member));
      }
    }
  }

 private:
  void check_keyword(const Member& member, KeywordForm form, std::size_t depth) {
    const Value& value = member.value;
    switch (form) {
      case KeywordForm::anything: break;
      case KeywordForm::boolean: expect(value.is_bool(), member, "true or false"); break;
      case KeywordForm::text: expect(value.is_text(), member, "text"); break;
      case KeywordForm::name: expect(!value.as_text().empty(), member, "the name of a kind"); break;
      case KeywordForm::number: expect(is_finite(value), member, "a number"); break;
      case KeywordForm::positive_number:
        expect(is_finite(value) && value.as_real() > 0, member, "a number above 0");
        break;
      case KeywordForm::count:
        expect(value.is_integer() && value.as_integer() >= 0, member, "a whole number, 0 or more");
        break;
      case KeywordForm::list: expect(value.is_list(), member, "a list"); break;
      case KeywordForm::key_list: check_key_list(member); break;
      case KeywordForm::type_names: check_type_names(member); break;
      case KeywordForm::schema: check_schema(value, depth); break;
      case KeywordForm::schema_or_list:
        check_keyword(member, value.is_list() ? KeywordForm::schema_list : KeywordForm::schema,
                      depth);
        break;
      case KeywordForm::schema_list:
        expect(!value.items().empty(), member, "a list of one or more schemas");
        for (const Value& entry : value.items()) check_schema(entry, depth);
        break;
      case KeywordForm::schema_map:
      case KeywordForm::dependencies:
        expect(value.is_map(), member, "a map");
        for (const Member* inner : value.members_as_written()) {
          const bool lists_keys = form == KeywordForm::dependencies && inner->value.is_list();
          check_keyword(*inner, lists_keys ? KeywordForm::key_list : KeywordForm::schema, depth);
        }
        break;
    }
  }

  static bool is_finite(const Value& value) { return (type_of(value) & types::number) != 0; }

  void expect(bool holds, const Member& member, std::string_view wanted, std::string hint = {}) {
    if (holds) return;
    const Value& value = member.value;
    const bool is_empty_list = value.is_list() && value.items().empty();
    diagnostics_.error("bad-schema", value.location,
                       fmt::format("{} must be {}, not {}", quoted(member.key), wanted,
                                   is_empty_list ? "an empty list" : describe(value)),
                       std::move(hint));
  }

  void check_key_list(const Member& member) {
    expect(member.value.is_list(), member, "a list of keys",
           R"(list them beside "properties", as in required: [name])");
    check_distinct_names(member);
  }

  void check_distinct_names(const Member& member) {
    std::set<std::string_view> seen;
    for (const Value& name : member.value.items()) {
      if (!name.is_text()) {
        diagnostics_.error(
            "bad-schema", name.location,
            fmt::format("{} must list names, not {}", quoted(member.key), describe(name)),
            R"(put the name in quotes, as in "null" or "1")");
      } else if (!seen.insert(name.as_text()).second) {
        diagnostics_.error(
            "bad-schema", name.location,
            fmt::format("{} lists {} twice", quoted(member.key), quoted(name.as_text())),
            "remove one of them");
      }
    }
  }

  void check_type_names(const Member& member) {
    const Value& value = member.value;
    expect(value.is_text() || !value.items().empty(), member, "a type or a list of types",
           value.is_null() ? R"(write the type "null" in quotes)" : "");
    check_distinct_names(member);
    for (const Value& name : value.is_list() ? value.items() : std::span(&value, 1)) {
      if (!name.is_text() || types_named(name.as_text()) != 0) continue;
      const std::vector<std::string> known = {"string", "integer", "number", "boolean",
                                              "array",  "object",  "null"};
      diagnostics_.error("bad-schema", name.location, "there is no type " + quoted(name.as_text()),
                         suggest(translate(name.as_text(), type_synonyms), known));
    }
  }

  UnknownKeywords unknown_;
  Diagnostics& diagnostics_;
};

}  // namespace

bool check_schema_form(const Value& schema, UnknownKeywords unknown, Diagnostics& diagnostics) {
  const std::size_t errors_before = diagnostics.error_count();
  FormChecker(unknown, diagnostics).check_schema(schema, 1);
  return diagnostics.error_count() == errors_before;
}

bool is_constraint(std::string_view keyword) {
  const Keyword* found = find_keyword(keyword);
  return found != nullptr && found->constrains;
}

}  // namespace kithost::documents
