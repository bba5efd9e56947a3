#include "resources.hpp"

#include <fmt/core.h>
#include <kithost/gateway/percent.hpp>

#include <algorithm>

#include "bounds.hpp"
#include "tool.hpp"

namespace kithost::mcp {
namespace {

constexpr const char* json_type = "application/json";
constexpr const char* schema_type = "application/schema+json";

struct Resource {
  std::string uri;
  std::string description;
  const char* type;
  std::function<std::string(Workbench&)> read;
};

std::string percent_encoded(std::string_view text) {
  std::string result;
  for (const char c : text) {
    const bool is_plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                          (c >= '0' && c <= '9') || c == '-' || c == '.' || c == '_' || c == '/';
    result += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return result;
}

std::string describe_world(Workbench& bench) {
  Session& world = bench.world();
  Value state = Value::map({{"tick", number(world.tick())},
                            {"running", bench.is_running()},
                            {"stopped", world.is_stopped()},
                            {"scenes", describe_scenes(world.world())}});
  const Value globals = describe_globals(world.world());
  for (const Member& member : globals.members()) state.set(member.key, member.value);
  const Value found = find_entities(world, Value::map({{"limit", number(bounds::listed_items)}}));
  state.set("entityCount", found["total"]);
  state.set("entities", found["entities"]);
  return to_json(state);
}

std::string describe_player(Workbench& bench) {
  const Value found = find_entities(bench.world(), Value::map({{"name", "player"}}));
  return to_json(found["entities"].items().empty() ? Value() : found["entities"].items().front());
}

void add_live_state(const Catalog& catalog, std::vector<Resource>& all) {
  all.push_back({"world://state",
                 "The tick, scenes, variables, kits' state and the first entities.", json_type,
                 describe_world});
  all.push_back(
      {"player://state", "The entity named player, or null.", json_type, describe_player});
  all.push_back({"rng://state", "The seed, and each kit's random streams.", json_type,
                 [](Workbench& bench) { return to_json(describe_streams(bench.world())); }});
  for (const ManifestPtr& kit : catalog.manifests()) {
    std::string scheme = kit->id;
    std::ranges::replace(scheme, '_', '-');  // A scheme cannot have one.
    for (const Member* each : kit->source["resources"].members_as_written()) {
      const Declaration* query =
          catalog.find(KH_KIND_VERB, kit->id, each->value["query"].as_text());
      std::string uri = fmt::format("{}://{}", scheme, each->key);
      if (query == nullptr || std::ranges::find(all, uri, &Resource::uri) != all.end()) continue;
      all.push_back({std::move(uri), text_in(each->value, "summary").value_or(query->summary),
                     json_type, [name = query->qualified_name()](Workbench& bench) {
                       return to_json(value_of(bench.world().call(name)));
                     }});
    }
  }
}

void add_schemas(const Catalog& catalog, std::vector<Resource>& all) {
  for (const Declaration* kind : catalog.all(KH_KIND_CONTENT)) {
    all.push_back({"schema://content/" + shortest_name(catalog, *kind), kind->summary, schema_type,
                   [&catalog, kind](Workbench&) { return to_json(schema_of(catalog, *kind)); }});
  }
  for (const ManifestPtr& kit : catalog.manifests()) {
    if (!kit->source["config"].is_map()) continue;
    all.push_back({"schema://config/" + kit->id, "", schema_type,
                   [kit](Workbench&) { return to_json(config_schema_of(*kit)); }});
  }
}

void add_documents(const Project& project, std::vector<Resource>& all) {
  for (const Declaration* kind : project.catalog.all(KH_KIND_CONTENT)) {
    const std::string name = shortest_name(project.catalog, *kind);
    for (const Member& each : project.documents.at(project.catalog.index_of(*kind)).members()) {
      const std::optional<Syntax> syntax = syntax_of(file_of(each));
      all.push_back({fmt::format("content://{}/{}", name, each.key), "",
                     !syntax                  ? "text/plain"
                     : syntax == Syntax::json ? json_type
                                              : "application/yaml",
                     [&each](Workbench&) { return source_of(each)->text; }});
    }
  }
}

/// Their URIs are not yet encoded.
std::vector<Resource> all_resources(const Project& project, const Manual& book) {
  std::vector<Resource> all;
  add_live_state(project.catalog, all);
  for (const manual::Page& page : book.pages) {
    all.push_back({fmt::format("docs://{}", page.topic), std::string(page.title()), "text/markdown",
                   [text = page.text](Workbench&) { return std::string(text); }});
  }
  add_schemas(project.catalog, all);
  add_documents(project, all);
  return all;
}

}  // namespace

Value list_resources(const Workbench& bench) {
  const Manual book(bench);
  Value list = Value::list();
  for (const Resource& resource : all_resources(bench.project(), book)) {
    const std::size_t end = resource.uri.find(':');
    const std::string_view scheme = std::string_view(resource.uri).substr(0, end);
    const std::string_view path = std::string_view(resource.uri).substr(end + 3);
    Value& entry =
        list.push_back(Value::map({{"uri", fmt::format("{}://{}", scheme, percent_encoded(path))},
                                   {"name", fmt::format("{}/{}", scheme, path)},
                                   {"mimeType", resource.type}}));
    if (!resource.description.empty()) entry.set("description", resource.description);
  }
  return list;
}

Value list_resource_templates() {
  Value list = Value::list();
  for (const auto& [name, pattern] : {std::pair{"A document", "content://{kind}/{id}"},
                                      {"A content kind's schema", "schema://content/{kind}"},
                                      {"A kit's config schema", "schema://config/{kit}"},
                                      {"A page of the manual", "docs://{+topic}"}}) {
    list.push_back(Value::map({{"name", name}, {"uriTemplate", pattern}}));
  }
  return list;
}

std::optional<Value> read_resource(Workbench& bench, std::string_view uri) {
  const Manual book(bench);
  const std::vector<Resource> all = all_resources(bench.project(), book);
  const auto found = std::ranges::find(all, gateway::percent_decoded(uri), &Resource::uri);
  if (found == all.end()) return std::nullopt;
  std::string text = found->read(bench);
  if (text.size() > bounds::resource_bytes) {
    throw Error("limit-exceeded", {},
                fmt::format("this is more than the {} KiB that a resource may have",
                            bounds::resource_bytes / bounds::kibibyte),
                "use a tool, whose result comes in pages");
  }
  return Value::map({{"uri", uri}, {"mimeType", found->type}, {"text", std::move(text)}});
}

}  // namespace kithost::mcp
