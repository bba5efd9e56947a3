#include "manifest/field_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "documents/limits.hpp"
#include "manifest/scalars.hpp"
#include "manifest/strings.hpp"

namespace kithost {
namespace {

constexpr std::array<std::string_view, 6> quick_keywords = {"minimum",  "maximum", "enum",
                                                            "refersTo", "defines", "mentions"};

bool is_field_name(std::string_view name) {
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  return !name.empty() && is_lower(name[0]) && std::ranges::all_of(name, [&](char c) {
    return is_lower(c) || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  });
}

std::string type_hint(std::string_view word) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> familiar = {
      {{"int", "i32"},
       {"integer", "i64"},
       {"u64", "i64"},
       {"float", "f32"},
       {"double", "f64"},
       {"number", "f64"},
       {"string", "text"},
       {"array", "list"}}};
  for (const auto& [theirs, ours] : familiar) {
    if (word == theirs) return fmt::format("did you mean \"{}\"?", ours);
  }
  std::vector<std::string> names;
  for (kh_type type = KH_TYPE_BOOL; type <= KH_TYPE_VALUE; ++type) {
    names.emplace_back(type_name(type));
  }
  if (const auto near = closest(word, names); !near.empty()) {
    return fmt::format("did you mean \"{}\"?", near);
  }
  return fmt::format("the types are {}", fmt::join(names, ", "));
}

std::vector<std::string_view> keys_for(kh_type type, RecordUse use) {
  std::vector<std::string_view> keys;
  keys.reserve(16);
  const auto add = [&](std::initializer_list<std::string_view> more) {
    keys.insert(keys.end(), more.begin(), more.end());
  };
  add({"type", "summary", "expects"});
  const bool is_argument = use == RecordUse::arguments;
  const bool takes_stand_in = type == KH_TYPE_ENTITY || type == KH_TYPE_VALUE;
  if (type != KH_TYPE_LIST && (is_argument || !takes_stand_in)) add({"default"});
  if (is_integer(type) || is_real(type)) add({"minimum", "maximum"});
  if (type == KH_TYPE_NAME) add({"enum", "refersTo"});
  if (type == KH_TYPE_NAME || type == KH_TYPE_TEXT) add({"defines", "mentions"});
  if (type == KH_TYPE_LIST) add({"items", "fields"});
  if (type == KH_TYPE_VALUE) add({"schema"});
  if (use == RecordUse::component || use == RecordUse::state) add({"renamedFrom", "path"});
  if (use == RecordUse::component && type == KH_TYPE_NAME) add({"parkIfMissing"});
  if (use == RecordUse::hook) add({"mutable"});
  if (is_argument) add({"optional"});
  if (is_argument && type == KH_TYPE_ENTITY) add({"mayBeDespawned"});
  return keys;
}

Value schema_of_type(const Field& field) {
  if (is_integer(field.type)) {
    if (field.type == KH_TYPE_I64) return Value::map({{"type", "integer"}});
    const IntegerRange range = integer_range(field.type);
    return Value::map({{"type", "integer"}, {"minimum", range.lowest}, {"maximum", range.highest}});
  }
  switch (field.type) {
    case KH_TYPE_BOOL: return Value::map({{"type", "boolean"}});
    case KH_TYPE_F32:
    case KH_TYPE_F64: return Value::map({{"type", "number"}});
    case KH_TYPE_NAME:
    case KH_TYPE_TEXT: return Value::map({{"type", "string"}});
    case KH_TYPE_ENTITY:
      return Value::map(
          {{"type", Value::list({"string", "integer", "null"})}, {"format", "entity"}});
    case KH_TYPE_LIST:
      return Value::map({{"type", "array"}, {"items", field.item->schema_source()}});
    default: return Value::map();
  }
}

class FieldParser {
 public:
  FieldParser(RecordUse use, Diagnostics& diagnostics) : use_(use), diagnostics_(diagnostics) {}

  std::optional<Field> parse(std::string name, const Location& location, const Value& source) {
    const std::size_t errors = diagnostics_.error_count();
    Field field;
    field.name = std::move(name);
    field.location = location;
    Value spec = source.is_text() ? Value::map({{"type", source}}) : source;
    spec.location = source.location;
    const Value& type = spec["type"];

    if (const auto own = type_named(type.as_text())) {
      field.type = *own;
      read_own_form(field, spec);
    } else if (use_ == RecordUse::arguments && spec.is_map() && is_json_type(type)) {
      read_schema_form(field, spec);
    } else if (type.is_text()) {
      diagnostics_.error("unknown-type", type.location,
                         fmt::format("there is no type {}", quoted(type.as_text())),
                         type_hint(type.as_text()));
    } else {
      diagnostics_.error("unknown-type", location, "a field needs a type",
                         "write it as `count: i32` or `count: {type: i32, default: 1}`");
    }
    if (diagnostics_.error_count() == errors) finish(field);
    if (diagnostics_.error_count() > errors) return std::nullopt;
    return field;
  }

 private:
  static bool is_json_type(const Value& type) {
    constexpr std::array<std::string_view, 6> names = {"boolean", "integer", "number",
                                                       "string",  "array",   "object"};
    return !type.is_text() || std::ranges::find(names, type.as_text()) != names.end();
  }

  void read_own_form(Field& field, const Value& spec) {
    const std::vector<std::string_view> keys = keys_for(field.type, use_);
    for (const Member& member : spec.members()) {
      if (std::ranges::find(keys, member.key) != keys.end()) continue;
      diagnostics_.error(
          "unknown-key", member.key_location,
          fmt::format("this {} field has no key {}", type_name(field.type), quoted(member.key)),
          suggest(member.key, std::vector<std::string>(keys.begin(), keys.end())));
    }
    field.summary = text_at(spec, "summary");
    field.renamed_from = text_at(spec, "renamedFrom");
    field.path = text_at(spec, "path");
    field.parks_if_missing = flag_at(spec, "parkIfMissing");
    if (field.parks_if_missing && spec.find("refersTo") == nullptr) {
      diagnostics_.error("missing-key", spec["parkIfMissing"].location,
                         "`parkIfMissing` needs `refersTo`, which says what may be missing");
    }
    field.is_mutable = flag_at(spec, "mutable");
    field.is_required = use_ == RecordUse::arguments && !field.name.empty() &&
                        spec.find("default") == nullptr && !flag_at(spec, "optional");
    if (field.type == KH_TYPE_LIST && !read_items(field, spec)) return;

    field.schema_source = spec.find("schema") != nullptr ? spec["schema"] : schema_of_type(field);
    field.needs_full_check = spec.find("schema") != nullptr;
    if (field.type == KH_TYPE_LIST) {
      field.needs_full_check = std::ranges::any_of(field.item->fields(), is_constrained);
    }
    for (const std::string_view keyword : quick_keywords) {
      if (const Member* member = spec.member(keyword)) {
        field.schema_source.set(keyword, member->value, member->key_location);
      }
    }
    check_bounds_fit(field, spec);
    if (const Value* expects = spec.find("expects")) {
      field.expects = Schema::compile(*expects, diagnostics_).value_or(Schema());
      field.expectation = (*expects)["description"].as_text();
    }
    if (!field.summary.empty()) field.schema_source.set("description", field.summary);
    read_default(field, spec);
  }

  // An argument may be written as plain JSON Schema, and gets the nearest type.
  void read_schema_form(Field& field, const Value& spec) {
    const std::string_view type = spec["type"].as_text();
    const std::string_view format = spec["format"].as_text();
    const bool is_name =
        format == "name" || spec.find("enum") != nullptr || spec.find("refersTo") != nullptr;
    field.type = KH_TYPE_VALUE;
    if (type == "boolean") field.type = KH_TYPE_BOOL;
    if (type == "integer") field.type = KH_TYPE_I64;
    if (type == "number") field.type = KH_TYPE_F64;
    if (type == "string") field.type = is_name ? KH_TYPE_NAME : KH_TYPE_TEXT;
    field.summary = spec["description"].as_text();
    field.schema_source = spec;
    field.needs_full_check = true;
    field.is_required = spec.find("default") == nullptr;
    read_default(field, spec);
  }

  bool read_items(Field& field, const Value& spec) {
    const Value* items = spec["items"].is_null() ? nullptr : spec.find("items");
    const Value* fields = spec.find("fields");
    const Value& inner = items != nullptr ? (*items)["fields"] : spec["fields"];
    const bool has_no_fields = (items == nullptr || inner.is_map()) && inner.members().empty();
    if ((items != nullptr && fields != nullptr) || has_no_fields) {
      diagnostics_.error("missing-key", spec.location, "a list needs either `items` or `fields`",
                         "write `{type: list, items: i32}` or `{type: list, fields: {x: i32}}`");
      return false;
    }
    field.item = items != nullptr
                     ? parse_result(*items, diagnostics_)
                     : parse_record(inner,
                                    use_ == RecordUse::component || use_ == RecordUse::state
                                        ? RecordUse::component
                                        : RecordUse::payload,
                                    diagnostics_);
    return !field.item->fields().empty();
  }

  void check_bounds_fit(const Field& field, const Value& spec) {
    if (!is_integer(field.type)) return;
    const IntegerRange range = integer_range(field.type);
    for (const char* key : {"minimum", "maximum"}) {
      const Value& bound = spec[key];
      if (!bound.is_number()) continue;
      if (bound.is_integer() && bound.as_integer() >= range.lowest &&
          bound.as_integer() <= range.highest) {
        continue;
      }
      diagnostics_.error("out-of-range", bound.location,
                         fmt::format("{} does not fit {}", describe(bound), type_name(field.type)));
    }
  }

  void read_default(Field& field, const Value& spec) {
    const Value* value = spec.find("default");
    if (value == nullptr) return;
    if (field.type != KH_TYPE_ENTITY) {
      field.default_value = *value;
      field.schema_source.set("default", *value);
    } else if (value->as_text() == "self" || value->as_text() == "actor") {
      field.stand_in = value->as_text() == "self" ? Field::StandIn::self : Field::StandIn::actor;
    } else {
      diagnostics_.error("not-allowed", value->location,
                         "an entity's default is \"self\" or \"actor\"");
    }
  }

  void finish(Field& field) {
    field.schema_source.location = field.location;
    field.schema_source.seal();
    const auto schema = Schema::compile(field.schema_source, diagnostics_);
    if (!schema) return;
    field.schema = *schema;
    if (field.schema_source.find("default") != nullptr) {
      field.schema.validate(field.default_value, "the default", diagnostics_);
    }
    if (field.type == KH_TYPE_F32 &&
        std::abs(field.default_value.as_real()) > std::numeric_limits<float>::max()) {
      diagnostics_.error("out-of-range", field.default_value.location,
                         fmt::format("{} does not fit f32", describe(field.default_value)));
    }
    const Value& source = field.schema_source;
    if (source["minimum"].is_number()) field.minimum = source["minimum"].as_real();
    if (source["maximum"].is_number()) field.maximum = source["maximum"].as_real();
    if (field.minimum > field.maximum) {
      diagnostics_.error("out-of-range", source["minimum"].location,
                         "the minimum is above the maximum, so no value fits");
    } else if ((use_ == RecordUse::component || use_ == RecordUse::state) &&
               field.default_value.is_null() && (field.minimum > 0 || field.maximum < 0)) {
      diagnostics_.error("missing-key", field.location,
                         "this field would start at 0, which is outside its bounds",
                         "give it a `default`");
    }
    field.refers_to = source["refersTo"].as_text();
    if (field.type != KH_TYPE_NAME) return;
    for (const Value& choice : source["enum"].items()) {
      if (!choice.is_text()) {
        diagnostics_.error("wrong-type", choice.location,
                           fmt::format("a name's choices must be text, not {}", describe(choice)),
                           "put it in quotes");
      }
      field.choices.push_back(hash_name(choice.as_text()));
    }
  }

  static bool is_constrained(const Field& field) {
    if (field.needs_full_check || !field.choices.empty() || !field.refers_to.empty()) return true;
    const Value unconstrained = schema_of_type(field);
    return field.schema_source["minimum"] != unconstrained["minimum"] ||
           field.schema_source["maximum"] != unconstrained["maximum"];
  }

  std::string text_at(const Value& spec, std::string_view key) {
    const Value* value = spec.find(key);
    if (value != nullptr && !value->is_text()) report_type(key, *value, "text");
    return std::string(spec[key].as_text());
  }

  bool flag_at(const Value& spec, std::string_view key) {
    const Value* value = spec.find(key);
    if (value != nullptr && !value->is_bool()) report_type(key, *value, "true or false");
    return spec[key].as_bool();
  }

  void report_type(std::string_view key, const Value& value, std::string_view wanted) {
    diagnostics_.error("wrong-type", value.location,
                       fmt::format("\"{}\" must be {}, not {}", key, wanted, describe(value)));
  }

  RecordUse use_;
  Diagnostics& diagnostics_;
};

}  // namespace

std::shared_ptr<const RecordType> parse_record(const Value& fields, RecordUse use,
                                               Diagnostics& diagnostics) {
  const bool is_whole_schema = use == RecordUse::arguments && fields["type"].as_text() == "object";
  const Value& members = is_whole_schema ? fields["properties"] : fields;

  std::vector<Field> parsed;
  parsed.reserve(std::min(members.members().size(), limits::record_fields));
  for (const Member* member : members.members_as_written()) {
    if (parsed.size() == limits::record_fields) {
      diagnostics.error("limit-exceeded", member->key_location,
                        fmt::format("a record may have {} fields", limits::record_fields));
      break;
    }
    if (!is_field_name(member->key)) {
      diagnostics.error("bad-name", member->key_location,
                        fmt::format("{} cannot name a field", quoted(member->key)),
                        "start with a small letter, then use letters, digits and _");
      continue;
    }
    auto field =
        FieldParser(use, diagnostics).parse(member->key, member->key_location, member->value);
    if (!field) continue;
    if (is_whole_schema) {
      const auto required = fields["required"].items();
      field->is_required = std::ranges::find(required, Value(member->key)) != required.end();
    }
    parsed.push_back(std::move(*field));
  }
  return std::make_shared<const RecordType>(std::move(parsed));
}

std::shared_ptr<const RecordType> parse_result(const Value& source, Diagnostics& diagnostics) {
  if (source.members().size() == 1 && source["fields"].is_map()) {
    return parse_record(source["fields"], RecordUse::payload, diagnostics);
  }
  std::vector<Field> fields;
  if (!source.is_null()) {
    if (auto field =
            FieldParser(RecordUse::payload, diagnostics).parse("", source.location, source)) {
      fields.push_back(std::move(*field));
    }
  }
  return std::make_shared<const RecordType>(std::move(fields));
}

}  // namespace kithost
