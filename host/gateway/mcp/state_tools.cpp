#include <fmt/core.h>

#include <algorithm>

#include "tool.hpp"

namespace kithost::mcp {
namespace {

std::size_t limit_in(const Value& args, std::size_t usual) {
  return args["limit"].is_null() ? usual : static_cast<std::size_t>(args["limit"].as_integer());
}

/// `where` has values by a component's field, or by a free-form one.
bool matches(const Value& entity, const Value& where) {
  return std::ranges::all_of(where.members(), [&](const Member& test) {
    const std::optional<KeyPath> path = parse_key_path(test.key);
    if (!path) throw Error("bad-path", test.key_location, quoted(test.key) + " is not a path");
    const Value* found = find_at(entity["components"], *path);
    if (found == nullptr) found = find_at(entity["fields"], *path);
    if (found == nullptr) return test.value.is_null();
    return *found == test.value ||
           std::ranges::find(found->items(), test.value) != found->items().end();
  });
}

std::vector<std::string> scenes_to_search(const Session& world, const Value& wanted) {
  std::vector<std::string> ids;
  const Value scenes = describe_all_scenes(world.world());
  for (const Value& scene : scenes.items()) ids.emplace_back(scene["id"].as_text());
  if (wanted.is_null()) return ids;
  const std::string id(wanted.as_text());
  if (std::ranges::find(ids, id) != ids.end()) return {id};
  throw Error("unknown-scene", wanted.location, "the world has no scene " + quoted(id),
              suggest(id, ids));
}

void query_entities(Workbench& bench, const Value& args, Reply& reply) {
  reply.members = find_entities(bench.world(), args);
}

void get_path(Workbench& bench, const Value& args, Reply& reply) {
  reply.put("value", bench.world().get(args["path"].as_text()));
}

void set_path(Workbench& bench, const Value& args, Reply& reply) {
  Session& world = bench.world_to_play();
  value_of(world.set(args["path"].as_text(), args["value"]));
  reply.put("value", world.find(args["path"].as_text()).value_or(Value()));
}

void recent_events(Workbench& bench, const Value& args, Reply& reply) {
  const Catalog& catalog = bench.world().project().catalog;
  Journal::Filter filter{.after = static_cast<std::uint64_t>(args["after"].as_integer()),
                         .most = limit_in(args, 50)};
  for (const Value& name : args["names"].items())
    filter.names.insert(declaration_named(catalog, KH_KIND_EVENT, name).qualified_name());
  if (filter.names.empty()) filter.most_of_a_name = 5;
  reply.put("events", bench.journal().events(filter));
  reply.put("latest", number(bench.journal().latest()));
}

void explain_rules(Workbench& bench, const Value& args, Reply& reply) {
  bench.world();
  if (args["kind"].is_null() && !args["id"].is_null())
    throw Error("missing-key", args.location, R"("id" needs "kind")");
  const std::string file = args["kind"].is_null() ? "" : file_of(document_in(bench, args));
  Value list = Value::list();
  for (const Explanation& each : bench.journal().explanations(file, limit_in(args, 30))) {
    list.push_back(to_value(each));
  }
  if (list.items().empty()) {
    reply.put("note",
              "No rule here has been tried since the last edit or restore. Either its trigger has "
              "not come (see recent_events), or nobody in a running scene matches it.");
  }
  reply.put("explanations", std::move(list));
}

void random_state(Workbench& bench, const Value& args, Reply& reply) {
  if (args["reseed"].is_integer()) {
    Session& world = bench.world_to_play();
    const auto seed = static_cast<std::uint64_t>(args["reseed"].as_integer());
    world.restore(with_seed(*world.snapshot(), seed));
  }
  reply.members = describe_streams(bench.world());
}

}  // namespace

// A batch at a time, so that a large world is never held whole.
Value find_entities(const Session& world, const Value& filter) {
  constexpr std::size_t batch = 1000;
  const Catalog& catalog = world.project().catalog;
  std::vector<Value> components;
  for (const Value& name : filter["components"].items())
    components.emplace_back(
        shortest_name(catalog, declaration_named(catalog, KH_KIND_COMPONENT, name)));

  const std::size_t limit = limit_in(filter, 50);
  std::size_t total = 0;
  Value entities = Value::list();
  const auto consider = [&](const Value& entry) {
    const auto has = [&](const Value& name) {
      return std::ranges::find(entry["components"].items(), name) !=
             entry["components"].items().end();
    };
    if (!std::ranges::all_of(components, has)) return;
    if (filter["name"].is_text() && entry["name"] != filter["name"]) return;
    const auto handle = static_cast<kh_entity>(entry["handle"].as_integer());
    if (filter["where"].is_map() &&
        !matches(describe_entity(world.world(), handle), filter["where"]))
      return;
    if (++total <= limit) entities.push_back(describe_entity(world.world(), handle));
  };
  for (const std::string& scene : scenes_to_search(world, filter["scene"])) {
    for (std::size_t offset = 0;; offset += batch) {
      const Value roster = describe_roster(world.world(), scene, offset, batch);
      for (const Value& entry : roster["entities"].items()) consider(entry);
      if (roster["entities"].items().size() < batch) break;
    }
  }
  return Value::map({{"total", number(total)}, {"entities", std::move(entities)}});
}

Value describe_streams(Session& world) {
  const Value save = describe_save(world.save());
  Value streams = Value::map();
  for (const Member& kit : save["kits"].members()) {
    if (const Value* own = kit.value["data"].find("streams")) streams.set(kit.key, *own);
  }
  return Value::map({{"seed", std::to_string(world.seed())}, {"streams", std::move(streams)}});
}

void add_state_tools(std::vector<Tool>& tools) {
  tools.push_back(make_tool("get_path", Effect::reads, R"(
description: >-
  Reads the running world by path: ENTITY.FIELD, ENTITY.COMPONENT.FIELD, SCENE/ENTITY.FIELD,
  KIT.FIELD or a variable, such as "player.transform.x".
args: {path: {type: string}}
required: [path]
result: {value: {}})",
                            get_path));
  tools.push_back(make_tool("set_path", Effect::alters_world, R"(
description: Sets a path in the running world, and no file. Null removes a free-form field or variable.
args:
  path: {type: string}
  value: {type: [string, number, boolean, object, array, "null"], items: {}}
required: [path, value]
result: {value: {}})",
                            set_path));
  tools.push_back(make_tool("query_entities", Effect::reads, R"(
description: Finds entities in the running world, with their components and fields.
args:
  name: {type: string}
  components: {type: array, items: {type: string}, description: Those that have all of these.}
  scene: {type: string, description: 'By default all. "" is the world''s own.'}
  where: {type: object, description: 'Values by COMPONENT.FIELD or FIELD. A list matches what it holds.'}
  limit: {type: integer, minimum: 0, maximum: 10000, description: By default 50.}
result: {total: integer, entities: array})",
                            query_entities));
  tools.push_back(make_tool("recent_events", Effect::reads, R"(
description: Gives the latest events, oldest first. Without `names`, only the last 5 of each name.
args:
  names: {type: array, items: {type: string}}
  after: {type: integer, minimum: 0, description: Only those with a higher number.}
  limit: {type: integer, minimum: 1, description: By default 50.}
result: {events: array, latest: integer})",
                            recent_events));
  tools.push_back(make_tool("explain_rules", Effect::reads, R"(
description: >-
  Says why rules did or did not fire when they were last tried: which condition failed, and with
  what values. Give a document's `kind` and `id` for its rules alone.
args:
  kind: {type: string}
  id: {type: string}
  limit: {type: integer, minimum: 1, description: By default 30.}
result: {explanations: array, note: string})",
                            explain_rules));
  tools.push_back(make_tool("random_state", Effect::alters_world, R"(
description: >-
  Gives the world's seed and each kit's random streams. With `reseed`, every stream first begins anew
  from that seed, and no earlier tick can be rewound to.
args: {reseed: {type: integer, minimum: 0}}
result: {seed: string, streams: object})",
                            random_state));
}

}  // namespace kithost::mcp
