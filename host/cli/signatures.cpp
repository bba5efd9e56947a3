#include "signatures.hpp"

#include <fmt/format.h>

#include <array>

namespace kithost::cli {
namespace {

/// `rest` names the field that gathers other keys.
std::string describe_fields(const RecordType& record, std::string_view rest = {});

std::string describe_type(const Field& field) {
  if (!field.item) return std::string(type_name(field.type));
  return fmt::format(
      field.item->is_scalar() ? fmt::runtime("list of {}") : fmt::runtime("list of {{{}}}"),
      describe_fields(*field.item));
}

std::string describe_fields(const RecordType& record, std::string_view rest) {
  if (record.is_scalar()) return describe_type(record.fields()[0]);
  std::vector<std::string> fields;
  for (const Field& field : record.fields()) {
    std::string text = fmt::format("{}: {}{}", field.name, field.is_mutable ? "mutable " : "",
                                   describe_type(field));
    if (field.name == rest) text.insert(0, "...");
    if (!field.default_value.is_null()) text += " = " + to_json(field.default_value);
    if (!field.path.empty()) text += " at " + field.path;
    fields.push_back(std::move(text));
  }
  return fmt::format("{}", fmt::join(fields, ", "));
}

void add_keys(const Value& schema, const std::string& prefix, std::vector<ConfigKey>& keys) {
  for (const Member* property : schema["properties"].members_as_written()) {
    const Value& value = property->value;
    if (value["type"].as_text() == "object" && value["properties"].is_map()) {
      add_keys(value, prefix + property->key + ".", keys);
      continue;
    }
    const Value* fallback = value.find("default");
    keys.push_back(
        {fmt::format("{}{}{}{}", prefix, property->key,
                     value["type"].is_text() ? fmt::format(": {}", value["type"].as_text()) : "",
                     fallback != nullptr ? " = " + to_json(*fallback) : ""),
         value["description"].as_text()});
  }
}

}  // namespace

std::string signature(const Declaration& declaration) {
  std::string fields = describe_fields(*declaration.record, declaration.rest);
  switch (declaration.kind) {
    case KH_KIND_STATE: return fields;
    case KH_KIND_CONTENT:
      return declaration.file.empty()
                 ? fmt::format("{} in content/{}/", declaration.name, declaration.folder)
                 : fmt::format("{} in content/{}.yaml", declaration.name, declaration.file);
    case KH_KIND_SYSTEM:
      return fmt::format("{} in {}", declaration.name, phase_names.at(declaration.phase));
    case KH_KIND_VERB:
    case KH_KIND_SERVICE: break;
    default: return fmt::format("{} {{{}}}", declaration.name, fields);
  }
  std::string text = fmt::format("{}({})", declaration.name, fields);
  const RecordType& result = *declaration.result;
  if (result.is_scalar()) {
    text += " -> " + describe_fields(result);
  } else if (!result.fields().empty()) {
    text += " -> {" + describe_fields(result) + "}";
  }
  return text;
}

std::string marks_of(const Declaration& declaration) {
  std::string text;
  for (const auto& [mark, applies] : {std::pair{"query", declaration.verb_kind == VerbKind::query},
                                      {"condition", declaration.verb_kind == VerbKind::condition},
                                      {"player", declaration.for_players},
                                      {"personal", declaration.source["personal"].as_bool()},
                                      {"internal", declaration.is_internal},
                                      {"compile", declaration.at_compile},
                                      {"callback", declaration.is_callback}}) {
    if (applies) text += fmt::format("  [{}]", mark);
  }
  return text;
}

std::string_view heading_of(kh_kind kind) {
  constexpr std::array<std::string_view, KH_KIND_SYSTEM + 1> headings = {
      "", "components", "state", "events", "hooks", "verbs", "services", "content", "systems"};
  return headings.at(kind);
}

std::vector<ConfigKey> config_keys(const Manifest& kit) {
  std::vector<ConfigKey> keys;
  add_keys(kit.source["config"], "", keys);
  return keys;
}

std::vector<std::string> relations_of(const Manifest& kit) {
  std::vector<std::string> lines;
  for (const auto& [label, list] : {std::pair{"requires", &kit.required},
                                    {"can use", &kit.optional},
                                    {"conflicts with", &kit.conflicts}}) {
    for (const Dependency& each : *list)
      lines.push_back(fmt::format("{} {} {}", label, each.id, each.range.text()));
  }
  for (const Member* each : kit.source["provides"].members_as_written())
    lines.push_back(fmt::format("provides {} {}", each->key, each->value.as_integer()));
  for (const Mention& event : kit.listens) lines.push_back("listens to " + event.name);
  for (const HookUse& use : kit.handles) lines.push_back("handles " + use.hook.name);
  std::vector<std::string_view> moddable;
  for (const Value& name : kit.source["moddable"].items()) moddable.push_back(name.as_text());
  if (!moddable.empty()) lines.push_back(fmt::format("moddable: {}", fmt::join(moddable, ", ")));
  return lines;
}

}  // namespace kithost::cli
