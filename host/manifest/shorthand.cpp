#include "manifest/shorthand.hpp"

#include <fmt/format.h>

#include <span>
#include <utility>

#include "manifest/record_type.hpp"

namespace kithost {
namespace {

std::span<Member> members_under(Value& map, std::string_view key) {
  Value* found = map.find(key);
  return found != nullptr ? found->members() : std::span<Member>();
}

class ShorthandExpander {
 public:
  explicit ShorthandExpander(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void expand_manifest(Value& manifest) {
    expand_schema(manifest.find("config"));
    for (Member& kind : members_under(manifest, "content"))
      expand_schema(kind.value.find("schema"));
    for (Member& kind : members_under(manifest, "extends")) {
      for (Member& key : kind.value.members()) expand_schema(&key.value);
    }
    for (Member& field : members_under(manifest, "state")) expand_field(&field.value);
    for (const char* section : {"components", "events", "hooks"}) {
      for (Member& each : members_under(manifest, section)) expand_fields(each.value, "fields");
    }
    for (Member& verb : members_under(manifest, "verbs")) expand_callee(verb.value);
    for (Member& service : members_under(manifest, "services")) {
      for (Member& function : members_under(service.value, "functions"))
        expand_callee(function.value);
    }
  }

 private:
  void expand_callee(Value& callee) {
    if (callee["args"]["type"].as_text() == "object") {
      expand_schema(callee.find("args"));
    } else {
      expand_fields(callee, "args");
    }
    expand_field(callee.find("result"));
  }

  void expand_fields(Value& owner, std::string_view key) {
    for (Member& field : members_under(owner, key)) expand_field(&field.value);
  }

  void expand_field(Value* field) {
    if (field == nullptr) return;
    // An argument may be a schema in place of a field.
    if (!type_named((*field)["type"].as_text())) expand_schema(field);
    expand_schema(field->find("schema"));
    expand_schema(field->find("expects"));
    expand_field(field->find("items"));
    expand_fields(*field, "fields");
  }

  // It goes only where a schema can stand: a property or a default may also be named "keys".
  void expand_schema(Value* schema) {
    if (schema == nullptr) return;
    for (Value& each : schema->items()) expand_schema(&each);
    if (!schema->is_map()) return;
    if (schema->find("keys") != nullptr) close_object(*schema);
    for (const char* key : {"additionalItems", "additionalProperties", "allOf", "anyOf", "contains",
                            "else", "if", "items", "not", "oneOf", "propertyNames", "then"}) {
      expand_schema(schema->find(key));
    }
    for (const char* key : {"definitions", "dependencies", "patternProperties", "properties"}) {
      for (Member& each : members_under(*schema, key)) expand_schema(&each.value);
    }
  }

  void close_object(Value& schema) {
    const Location location = schema.member("keys")->key_location;
    Value keys = std::move(*schema.find("keys"));
    schema.erase("keys");
    if (!keys.is_map()) {
      diagnostics_.error("wrong-type", location,
                         fmt::format("\"keys\" must be a map, but this is {}", describe(keys)),
                         "give each key a schema, as in `keys: {size: {type: integer}}`");
      return;
    }
    for (const char* key : {"properties", "additionalProperties"}) {
      const Member* rival = schema.member(key);
      if (rival == nullptr) continue;
      diagnostics_.error("bad-value", rival->key_location,
                         fmt::format(R"("{}" cannot stand beside "keys")", key),
                         "`keys` lists every key of a map; for a map that may have others, use "
                         "`properties` in its place");
    }
    if (schema.find("type") == nullptr) schema.set("type", "object", location).location = location;
    schema.set("additionalProperties", false, location).location = location;
    schema.set("properties", std::move(keys), location);
  }

  Diagnostics& diagnostics_;
};

}  // namespace

void expand_shorthand(Value& manifest, Diagnostics& diagnostics) {
  ShorthandExpander(diagnostics).expand_manifest(manifest);
}

}  // namespace kithost
