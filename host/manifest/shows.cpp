#include "manifest/shows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace kithost {
namespace {

void check_looks(const Declaration& component, Diagnostics& diagnostics) {
  std::vector<Mention> fields;
  for (const Member& role : component.source["shows"].members())
    list_look_fields(role.value, fields);
  for (const auto& [name, location] : fields) {
    if (name.empty()) {
      diagnostics.error("bad-path", location, "this is neither a field nor a path from one",
                        "write FIELD, FIELD.KEY.{FIELD}, or {value: ...} for a constant");
    } else if (name.find('.') == std::string::npos &&
               component.source["fields"].find(name) == nullptr) {
      const std::string hint = suggest(name, component.record->field_names());
      diagnostics.error("unknown-field", location,
                        fmt::format("{} has no field {}", component.name, quoted(name)),
                        hint.starts_with("did") ? hint : "a constant is written {value: ...}");
    }
  }
}

void check_argument(const Manifest& manifest, const Value& query, std::string_view argument,
                    Diagnostics& diagnostics) {
  for (const Declaration& verb : manifest.declarations) {
    if (verb.kind != KH_KIND_VERB || verb.name != query.as_text() ||
        verb.record->find(argument) != nullptr)
      continue;
    diagnostics.error("missing-key", query.location,
                      fmt::format("for `chunks`, this query must take {}", quoted(argument)));
  }
}

void check_chunks(const Manifest& manifest, const Value& channel, Diagnostics& diagnostics) {
  const Value& chunks = channel["chunks"];
  check_query(manifest, chunks["query"], true, diagnostics);
  check_argument(manifest, chunks["query"], "chunk", diagnostics);
  check_argument(manifest, channel["query"], "outline", diagnostics);
  for (const Value& event : chunks["on"].items()) {
    if (std::ranges::count(channel["on"].items(), event) != 0) continue;
    diagnostics.error("bad-value", event.location,
                      "this event must be in the channel's own `on` too");
  }
}

void check_channel(const Manifest& manifest, const Member& channel, Diagnostics& diagnostics) {
  constexpr std::array<std::string_view, 7> the_hosts = {
      "assetPatches", "clock", "scenes", "assets", "loading", "things", "you"};
  if (std::ranges::find(the_hosts, channel.key) != the_hosts.end()) {
    diagnostics.error("duplicate-name", channel.key_location,
                      fmt::format("the channel {} is the host's own", quoted(channel.key)));
  }
  check_query(manifest, channel.value["query"], channel.value["each"].is_text(), diagnostics);
  if (channel.value.find("chunks") != nullptr) check_chunks(manifest, channel.value, diagnostics);
}

}  // namespace

void check_query(const Manifest& manifest, const Value& name, bool is_by_scene,
                 Diagnostics& diagnostics) {
  std::vector<std::string> queries;
  for (const Declaration& verb : manifest.declarations) {
    if (verb.kind != KH_KIND_VERB || verb.verb_kind != VerbKind::query) continue;
    queries.push_back(verb.name);
    if (verb.name != name.as_text()) continue;
    const auto is_lacking = [&](const Field& field) {
      return field.is_required && (!is_by_scene || field.name != "scene");
    };
    if (std::ranges::any_of(verb.record->fields(), is_lacking) ||
        (is_by_scene && verb.record->find("scene") == nullptr)) {
      diagnostics.error("missing-key", name.location,
                        is_by_scene ? "this query must take \"scene\", and need no other argument"
                                    : "this query must need no argument");
    }
    return;
  }
  if (!name.is_text()) return;
  diagnostics.error("unknown-verb", name.location,
                    fmt::format("this kit has no query {}", quoted(name.as_text())),
                    suggest(name.as_text(), queries));
}

std::vector<LookStep> parse_look_path(std::string_view text) {
  std::vector<LookStep> steps;
  while (true) {
    const bool is_braced = text.starts_with('{');
    const std::size_t end = text.find(is_braced ? '}' : '.');
    if (is_braced && end == std::string_view::npos) return {};
    steps.push_back({std::string(is_braced ? text.substr(1, end - 1) : text.substr(0, end)),
                     is_braced || steps.empty()});
    text.remove_prefix(std::min(is_braced ? end + 1 : end, text.size()));
    if (steps.back().text.empty() || (!text.empty() && text.front() != '.')) return {};
    if (text.empty()) return steps;
    text.remove_prefix(1);
  }
}

void list_look_fields(const Value& look, std::vector<Mention>& fields) {
  if (look.is_text()) {
    const std::vector<LookStep> steps = parse_look_path(look.as_text());
    if (steps.empty()) fields.push_back({"", look.location});
    for (const LookStep& step : steps) {
      if (step.is_field) fields.push_back({step.text, look.location});
    }
    return;
  }
  if (const Value& test = look["if"]; test.is_text()) {
    std::string_view name = test.as_text();
    if (name.starts_with('{') && name.ends_with('}')) name = name.substr(1, name.size() - 2);
    fields.push_back({std::string(name), test.location});
  }
  for (const char* branch : {"then", "else"}) {
    if (const Value* inner = look.find(branch)) list_look_fields(*inner, fields);
  }
}

void check_shows(const Manifest& manifest, Diagnostics& diagnostics) {
  for (const Declaration& declaration : manifest.declarations) {
    if (declaration.kind == KH_KIND_COMPONENT) check_looks(declaration, diagnostics);
  }
  for (const Member& channel : manifest.source["shows"].members()) {
    check_channel(manifest, channel, diagnostics);
  }
  check_query(manifest, manifest.source["saveLabel"], false, diagnostics);
}

}  // namespace kithost
