#include "documents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include <kithost/generator/identifiers.hpp>

namespace kithost::generator {
namespace {

class DocumentWriter {
 public:
  DocumentWriter(const DocumentStyle& style, const Value& root, std::string root_name, Scope& types)
      : style_(style), root_(root), root_name_(std::move(root_name)), types_(types) {}

  std::string type_for(const Value& schema, const std::string& name) {
    if (schema["$ref"].is_text()) return referred_type(schema["$ref"].as_text());
    const std::string_view type = schema["type"].as_text();
    if (type == "boolean") return std::string(style_.boolean);
    if (type == "integer") return std::string(style_.integer);
    if (type == "number") return std::string(style_.real);
    if (is_name(schema)) return std::string(style_.name);
    if (type == "string") return std::string(style_.text);
    if (type == "array" && schema["items"].is_map()) {
      return fmt::format("{}<{}>", style_.list, type_for(schema["items"], name + "Item"));
    }
    if (type == "object" && !schema["properties"].members().empty()) {
      return write_struct(schema, name, {});
    }
    if (type == "object" && schema["additionalProperties"].is_map()) {
      return fmt::format("{}<{}>", style_.map,
                         type_for(schema["additionalProperties"], name + "Item"));
    }
    return std::string(style_.any);
  }

  std::string write_struct(const Value& schema, const std::string& wish, std::string_view kit) {
    std::string name = types_.unique(wish);
    Scope scope;
    // A C++ struct has these already. Rust keeps to the same names.
    for (const char* taken : {"source", "Meta", name.c_str()}) scope.unique(taken);
    std::vector<DocumentMember> members;
    for (const Member* property : schema["properties"].members_as_written()) {
      const std::string member = scope.unique(style_.member_name(property->key));
      std::string type = type_for(property->value, name + pascal_case(property->key));
      if (needs_presence(type) && !is_always_there(schema, *property)) {
        type = fmt::format("{}<{}>", style_.optional, type);
      }
      members.push_back({property->key, member, std::move(type),
                         comment_text(property->value["description"].as_text())});
    }
    definitions += style_.write_struct(name, members, kit);
    return name;
  }

  std::string definitions;

 private:
  static bool is_name(const Value& schema) {
    const auto choices = schema["enum"].items();
    if (!choices.empty()) return std::ranges::all_of(choices, &Value::is_text);
    return schema["type"].as_text() == "string" &&
           (schema["format"].as_text() == "name" || schema.find("refersTo") != nullptr);
  }

  // The other types have an empty value that says "missing" well enough.
  [[nodiscard]] bool needs_presence(const std::string& type) const {
    return type == style_.boolean || type == style_.integer || type == style_.real;
  }

  static bool is_always_there(const Value& schema, const Member& property) {
    const auto required = schema["required"].items();
    return property.value.find("default") != nullptr ||
           std::ranges::find(required, Value(property.key)) != required.end();
  }

  std::string referred_type(std::string_view reference) {
    constexpr std::string_view prefix = "#/definitions/";
    if (!reference.starts_with(prefix)) return std::string(style_.any);
    const std::string key(reference.substr(prefix.size()));
    // A definition that is still being written contains itself, which no struct can.
    const auto [entry, is_new] = referred_.try_emplace(key, style_.any);
    if (is_new) entry->second = type_for(root_["definitions"][key], root_name_ + pascal_case(key));
    return entry->second;
  }

  const DocumentStyle& style_;
  const Value& root_;
  std::string root_name_;
  Scope& types_;
  std::map<std::string, std::string> referred_;
};

}  // namespace

DocumentType write_document_type(const DocumentStyle& style, const Value& schema,
                                 const std::string& name, Scope& types, std::string_view kit) {
  DocumentWriter writer(style, schema, name, types);
  std::string type =
      kit.empty() ? writer.type_for(schema, name) : writer.write_struct(schema, name, kit);
  return {std::move(writer.definitions), std::move(type)};
}

}  // namespace kithost::generator
