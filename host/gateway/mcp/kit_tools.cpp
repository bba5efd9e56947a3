#include "authoring/host.hpp"
#include "editing/kit_edits.hpp"
#include "manifest/discovery.hpp"
#include "tool.hpp"

namespace kithost::mcp {
namespace {

Value keys_of(const Value& map) {
  Value keys = Value::list();
  for (const Member* member : map.members_as_written()) keys.push_back(member->key);
  return keys;
}

Value outline_of(const Manifest& kit) {
  return Value::map({{"id", kit.id},
                     {"version", kit.version.to_string()},
                     {"summary", kit.summary},
                     {"requires", keys_of(kit.source["requires"])},
                     {"content", keys_of(kit.source["content"])}});
}

/// What content can use of it. Other tools give the schemas and verbs in full.
Value details_of(const Manifest& kit) {
  Value details = outline_of(kit);
  details.set("verbs", keys_of(kit.source["verbs"]));
  for (const char* key : {"state", "components", "events", "hooks"}) {
    Value declared = kit.source[key];
    for (const Member& each : kit.source[key].members()) {
      if (each.value["internal"].as_bool()) declared.erase(each.key);
    }
    if (declared.is_map()) details.set(key, std::move(declared));
  }
  return details;
}

void list_kits(Workbench& bench, const Value& args, Reply& reply) {
  const Project& project = bench.project();
  if (args["kit"].is_text()) {
    Value kit = details_of(*kit_named(bench, args["kit"]));
    const auto config = project.configs.find(args["kit"].as_text());
    if (config != project.configs.end()) kit.set("config", config->second);
    return reply.put("kit", std::move(kit));
  }
  Value kits = Value::list();
  for (const ManifestPtr& kit : project.catalog.manifests().subspan(1))
    kits.push_back(outline_of(*kit));
  Value available = Value::list();
  for (const ManifestPtr& kit : bench.available_kits()) {
    if (project.catalog.manifest(kit->id) == nullptr) available.push_back(outline_of(*kit));
  }
  reply.put("kits", std::move(kits));
  reply.put("available", std::move(available));
}

void add_one_kit(Workbench& bench, const Value& args, Reply& reply) {
  const std::string id(args["kit"].as_text());
  Addition addition;
  make_edit(bench, reply,
            [&](GameEdit& edit) { return add_kits(edit, {&id, 1}, addition, reply.diagnostics); });
  Value ids = Value::list();
  for (const ManifestPtr& kit : addition.added) ids.push_back(kit->id);
  reply.put("added", std::move(ids));
}

void remove_one_kit(Workbench& bench, const Value& args, Reply& reply) {
  std::vector<std::string> removed;
  make_edit(bench, reply, [&](GameEdit& edit) {
    Diagnostics faults;
    const bool is_removed =
        remove_kit(edit, std::string(args["kit"].as_text()),
                   args["withDependents"].as_bool() ? Dependents::remove : Dependents::refuse,
                   removed, faults);
    for (Diagnostic fault : faults.all()) {
      if (fault.code == "kit-needed") fault.hint = "remove those first, or give withDependents";
      reply.diagnostics.add(std::move(fault));
    }
    return is_removed;
  });
  reply.put("removed", Value::list({removed.begin(), removed.end()}));
}

void list_assignments(const Value& patch, const KeyPath& path, std::vector<Assignment>& list) {
  for (const Member* member : patch.members_as_written()) {
    KeyPath key = path;
    key.push_back(member->key);
    if (member->value.is_map()) {
      list_assignments(member->value, key, list);
    } else {
      list.push_back({std::move(key), to_json(member->value)});
    }
  }
}

void configure_one_kit(Workbench& bench, const Value& args, Reply& reply) {
  const std::string id(args["kit"].as_text());
  std::vector<Assignment> assignments;
  list_assignments(args["config"], {}, assignments);
  Value written;
  const bool is_made = make_edit(bench, reply, [&](GameEdit& edit) {
    if (!configure_kit(edit, id, assignments, reply.diagnostics)) return false;
    written = edit.game_document().value()["kits"][id]["config"];
    return true;
  });
  if (is_made) reply.put("config", written.is_null() ? Value::map() : written);
}

}  // namespace

ManifestPtr kit_named(const Workbench& bench, const Value& id) {
  for (const ManifestPtr& kit : bench.project().catalog.manifests()) {
    if (kit->id == id.as_text()) return kit;
  }
  Diagnostics faults;
  ManifestPtr kit = KitIndex(disk_files(), bench.kit_paths())
                        .load({std::string(id.as_text()), {}, id.location}, "", faults);
  if (!kit) throw Error(faults);
  return kit;
}

void add_kit_tools(std::vector<Tool>& tools) {
  tools.push_back(make_tool("list_kits", Effect::reads, R"(
description: >-
  Lists the game's kits in load order, and those available to add. With `kit`, gives that one's
  config, components, events, hooks and verbs.
args: {kit: {type: string}}
result: {kits: array, available: array, kit: object})",
                            list_kits));
  tools.push_back(make_edit_tool("add_kit", Effect::adds_file, R"(
description: >-
  Adds an available kit to game.yaml, and with it those that it requires. Content or config that it
  still needs comes as warnings.
args: {kit: {type: string, description: Its id.}}
required: [kit]
result: {added: array})",
                                 add_one_kit));
  tools.push_back(make_edit_tool("remove_kit", Effect::alters_file, R"(
description: Takes a kit out of game.yaml. Its content stays. One that others require is refused.
args:
  kit: {type: string}
  withDependents: {type: boolean, description: Also remove the kits that require it.}
required: [kit]
result: {removed: array})",
                                 remove_one_kit));
  tools.push_back(make_edit_tool("configure_kit", Effect::alters_file, R"(
description: Changes a kit's config in game.yaml, and reloads the world.
args:
  kit: {type: string}
  config: {type: object, description: "A JSON merge patch: maps merge, lists are replaced, null removes."}
required: [kit, config]
result: {config: {}})",
                                 configure_one_kit));
}

}  // namespace kithost::mcp
