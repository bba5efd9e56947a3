#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "tool.hpp"

namespace kithost::mcp {
namespace {

constexpr std::string_view verb_result_spec = R"(
result: {result: {}, refusal: string, tick: integer, events: array})";

bool writes_slot(const Declaration& verb) {
  return verb.kit == host_id && verb.name == "save_game";
}

/// Such as "target, count?".
std::string argument_names(const Declaration& verb) {
  std::vector<std::string> names;
  for (const Field& field : verb.record->fields())
    names.push_back(field.name == verb.rest ? "..." : field.name + (field.is_required ? "" : "?"));
  return fmt::format("{}", fmt::join(names, ", "));
}

/// The host's own marks become words, since some clients refuse those that they do not know.
void make_plain(Value& schema) {
  const auto reword = [&](std::string_view keyword, std::string_view words) {
    const std::string_view before = schema["description"].as_text();
    schema.set("description", fmt::format("{}{}{}", before, before.empty() ? "" : " ", words));
    schema.erase(keyword);
  };
  if (const Value& kind = schema["refersTo"]; kind.is_text())
    reword("refersTo", fmt::format("An id of the kind {}.", kind.as_text()));
  if (schema["format"].as_text() == "entity") reword("format", "An entity's name or handle.");
  if (schema["format"].as_text() == "name") schema.erase("format");
  // Some clients refuse every tool if one has an `enum` of anything but strings.
  if (!std::ranges::all_of(schema["enum"].items(), &Value::is_text))
    reword("enum", fmt::format("One of {}.", to_json(schema["enum"])));
  for (Value& item : schema.items()) make_plain(item);
  for (Member& member : schema.members()) {
    if (member.key == "properties") {
      for (Member& property : member.value.members()) make_plain(property.value);
    } else if (member.key != "default" && member.key != "const" && member.key != "enum") {
      make_plain(member.value);
    }
  }
}

Value arguments_schema(const Declaration& verb) {
  Value schema = verb.record->schema_source();
  if (!verb.rest.empty()) {
    schema.erase("additionalProperties");
    Value required = Value::list();
    for (const Value& key : schema["required"].items()) {
      if (key.as_text() != verb.rest) required.push_back(key);
    }
    schema.set("required", std::move(required));
  }
  make_plain(schema);
  schema.set("$schema", "http://json-schema.org/draft-07/schema#");
  return schema;
}

Value describe_verb(const Catalog& catalog, const Declaration& verb) {
  Value described = Value::map({{"name", shortest_name(catalog, verb)},
                                {"kit", verb.kit},
                                {"kind", kind_name(verb.verb_kind)},
                                {"args", argument_names(verb)},
                                {"summary", verb.summary}});
  if (verb.for_players) described.set("player", true);
  return described;
}

void list_verbs(Workbench& bench, const Value& args, Reply& reply) {
  const Catalog& catalog = bench.project().catalog;
  if (args["verb"].is_text()) {
    const Declaration& verb = declaration_named(catalog, KH_KIND_VERB, args["verb"]);
    Value described = describe_verb(catalog, verb);
    described.set("args", arguments_schema(verb));
    if (!verb.primary.empty()) described.set("primary", verb.primary);
    if (!verb.result->fields().empty()) described.set("result", verb.result->schema_source());
    if (!verb.refusals.empty()) described.set("refusals", verb.source["refusals"]);
    return reply.put("verb", std::move(described));
  }
  const ManifestPtr kit = args["kit"].is_text() ? kit_named(bench, args["kit"]) : nullptr;
  if (kit && catalog.manifest(kit->id) == nullptr) {
    throw Error("missing-kit", args["kit"].location,
                fmt::format("{} is not a kit of this game", quoted(kit->id)), "call add_kit first");
  }
  Value verbs = Value::list();
  for (const Declaration* verb : catalog.all(KH_KIND_VERB)) {
    if ((!kit || verb->kit == kit->id) && (verb->for_players || !args["forPlayers"].as_bool()))
      verbs.push_back(describe_verb(catalog, *verb));
  }
  reply.put("verbs", std::move(verbs));
}

void call_verb(Workbench& bench, const Value& args, Reply& reply) {
  const Declaration& verb =
      declaration_named(bench.world().project().catalog, KH_KIND_VERB, args["verb"]);
  if (writes_slot(verb) && bench.options().is_read_only)
    throw Error("not-allowed", args["verb"].location, "under --read-only no file is written");
  Session& world = verb.verb_kind == VerbKind::action ? bench.world_to_play() : bench.world();
  const std::uint64_t before = bench.journal().latest();
  CommandResult result = world.call({.verb = verb.qualified_name(),
                                     .args = args["args"],
                                     .from_player = args["asPlayer"].as_bool(),
                                     .self = args["self"],
                                     .actor = args["actor"],
                                     .location = args["verb"].location});
  if (result.refused()) {
    reply.diagnostics.error(result.refusal, {}, result.message);
    reply.put("refusal", result.refusal);
  } else {
    reply.put("result", std::move(result.value));
  }
  reply.put("tick", number(world.tick()));
  reply.put("events", bench.journal().events({.after = before, .most_of_a_name = 5, .most = 50}));
}

}  // namespace

Value value_of(CommandResult result) {
  if (result.refused()) throw Error(result.refusal, {}, result.message);
  return std::move(result.value);
}

Tool tool_for(const Declaration& verb) {
  std::string name = verb.kit + "_" + verb.name;
  std::ranges::replace_if(name, [](char c) { return c == '.' || c == '-'; }, '_');
  const Effect effect = verb.verb_kind != VerbKind::action ? Effect::reads
                        : writes_slot(verb)                ? Effect::alters_file
                                                           : Effect::alters_world;
  Tool tool = make_tool(
      std::move(name), effect, verb_result_spec,
      [qualified = verb.qualified_name()](Workbench& bench, const Value& args, Reply& reply) {
        call_verb(bench, Value::map({{"verb", qualified}, {"args", args}}), reply);
      });
  std::string description = verb.summary.empty() ? verb.qualified_name() + "." : verb.summary;
  if (!verb.refusals.empty())
    description += fmt::format(" It may refuse with {}.", fmt::join(verb.refusals, ", "));
  tool.spec.set("description", std::move(description));
  tool.own_schema = arguments_schema(verb);
  return tool;
}

void add_verb_tools(std::vector<Tool>& tools) {
  tools.push_back(make_tool("list_verbs", Effect::reads, R"(
description: >-
  Lists the verbs that call_verb and rules can use. With `verb`, gives that one's argument schema,
  result and refusals.
args:
  kit: {type: string, description: Only this kit's.}
  forPlayers: {type: boolean, description: Only those that a player may call.}
  verb: {type: string}
result: {verbs: array, verb: object})",
                            list_verbs));
  Tool call = make_tool("call_verb", Effect::alters_world, R"(
description: >-
  Calls a verb between two ticks: an action, a player's intent, a condition or a query. Gives its
  result and the events that followed. A refusal changes nothing, and fails with its code.
args:
  verb: {type: string}
  args: {type: object}
  asPlayer: {type: boolean, description: "Bind it by a player's limits, such as reach."}
  actor: {type: [string, integer], description: 'An entity''s name or handle. By default "player".'}
  self: {type: [string, integer], description: The entity that the call is about.}
required: [verb])",
                        call_verb);
  call.spec.set("result", make_tool({}, {}, verb_result_spec, {}).spec["result"]);
  tools.push_back(std::move(call));
}

}  // namespace kithost::mcp
