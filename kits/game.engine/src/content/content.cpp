#include "content.hpp"

#include <algorithm>

namespace kits::game_engine {
namespace {

bool has_systems(const kh::Game& game, Name kit) {
  for (const kh::Declaration& system : kh::Declaration::all(game, KH_KIND_SYSTEM)) {
    if (kit.is(system.kit())) return true;
  }
  return false;
}

kh::Period period_of(const kh::Game& game, const Node& period) {
  const auto count = [](const Node& node, std::int64_t least) {
    return static_cast<std::uint64_t>(std::max(node.as_integer(), least));
  };
  if (period.is_number()) return {.every = count(period, 1)};
  if (!period["every"].is_null() && !period["hz"].is_null()) {
    game.error(period["hz"], codes::bad_value,
               R"(a period is given by "every" or by "hz", not both)");
  }
  return {count(period["every"], 1), count(period["offset"], 0), period["hz"].as_real()};
}

// The bounds have been reported already if they were broken.
void configure_tick(const kh::Game& game) {
  const ConfigTick tick = game.config<Config>().tick;
  game.configure_tick(std::clamp<std::int64_t>(tick.hz, KH_MIN_HZ, KH_MAX_HZ),
                      std::clamp<std::int64_t>(tick.maxCatchUp, 1, INT32_MAX));
  // Kits' entries go first, so that a system's own overrides its kit's.
  for (const bool for_kits : {true, false}) {
    for (const auto& entry : tick.systems) {
      if (has_systems(game, entry.key) != for_kits) continue;
      game.set_period(entry.key_source, period_of(game, entry.value));
    }
  }
}

void declare_events_and_settings(const kh::Game& game) {
  const kh::Api& api = game.api();
  for (const auto& [name, entry] : game.documents_of("game.engine.events").at(0).members()) {
    api.check(api.events->declare(api.context, &name.raw(), &entry.raw()));
    if (const Node role = entry["shows"]; role.is_text()) game.mention_name("event-role", role);
  }
  for (const auto& [name, schema] : game.documents_of("game.engine.settings").at(0).members()) {
    if (schema.is_map()) game.declare_setting(name, schema);
  }
}

/// A scalar that a kit filled in itself may point at memory that is about to go.
Node kept(const kh::Game& game, const Value& value) {
  return value.is_text() ? game.keep(value) : game.node(value);
}

using Layout = std::initializer_list<std::pair<std::string_view, kh_type>>;

kh_id bind_callback(const kh::Game& game, kh::Text name, Layout layout) {
  const auto callback = Signature::find(game, KH_KIND_SERVICE, name.view());
  if (!callback) throw kh::Error(game.api().last_error());
  std::size_t index = 0;
  for (const auto& [field, type] : layout) {
    const kh::List<kh::FieldInfo> fields = callback->fields();
    if (index == fields.size() || fields[index].name() != field || fields[index].type != type) {
      throw kh::Error(
          kh::format("argument {} of {} must be {:?}, of the type in game.engine's manifest",
                     index + 1, name, field));
    }
    ++index;
  }
  return callback->id();
}

/// The first such key, however deep. Null when there is none.
Node find_key(const Node& node, std::string_view key) {
  for (std::size_t index = 0; index < node.size(); ++index) {
    const Node own = node.key_at(index);
    const Node found = own.as_text() == key ? own : find_key(node.at(index), key);
    if (found.exists()) return found;
  }
  return {};
}

// Only a warning, so that a game can be run with no art.
void warn_of_idle_sprites(const kh::Game& game) {
  if (Signature::find(game, KH_KIND_CONTENT, "sprite")) return;
  for (const kh::Declaration& kind : kh::Declaration::all(game, KH_KIND_CONTENT)) {
    const std::string name = kind.qualified_name();
    const Node key = find_key(game.excerpts_of(name, "spriteRef"), "spriteRef");
    if (!key.exists()) continue;
    return game.warning(key, codes::missing_kit,
                        "no kit of this game has sprites, so no `spriteRef` has any effect",
                        "add `presentation: {}` to the kits in game.yaml");
  }
}

}  // namespace

Content Content::begin(const kh::Game& game) {
  configure_tick(game);
  Content content;
  content.player = game.path("player");
  content.kinds.emplace(game.name("prop"), std::nullopt);
  declare_events_and_settings(game);
  content.texts.read(game);
  return content;
}

void Content::finish(const kh::Game& game) {
  save_label = game.config<Config>().source["saveLabel"];
  if (save_label.is_text()) add_code(Code::Kind::text, rules_scope({}, game), save_label, game);
  typed.gather(game);
  warn_of_idle_sprites(game);
  read_archetypes(game, *this);
  read_scenes(game, *this);
  read_quests(game, *this);
  declare_saved_names(game, *this);
  declare_scenes(game, *this, compile_rules(game, *this));
}

std::uint32_t Content::rules_scope(const RulesScope& args, const kh::Game& game) {
  Rule& rule = program.rules.emplace_back();
  rule.scope.is_everywhere = args.everywhere;
  for (const kh::Text local : args.locals) rule.scope.locals.push_back(local.string());
  rule.scope.given = rule.scope.locals.size();
  rule.token = args.token;
  rule.source = kept(game, args.when);
  if (!args.when.is_null()) {
    rule.callback = bind_callback(game, args.callback,
                                  {{"token", KH_TYPE_U32},
                                   {"self", KH_TYPE_ENTITY},
                                   {"actor", KH_TYPE_ENTITY},
                                   {"serial", KH_TYPE_I64}});
  }
  foreign_scopes.push_back({kept(game, args.on), rule.source});
  return static_cast<std::uint32_t>(program.foreign_rules++);
}

std::uint32_t Content::add_code(Code::Kind kind, std::uint32_t scope, const Value& source,
                                const kh::Game& game) {
  if (scope >= program.foreign_rules) throw kh::Error("that scope did not come from rules.scope");
  Code& code = program.code.emplace_back();
  code.kind = kind;
  code.rule = scope;
  code.source = kept(game, source);
  return static_cast<std::uint32_t>(program.code.size() - 1);
}

std::uint32_t Content::rules_conditions(const RulesConditions& args, const kh::Game& game) {
  return add_code(Code::Kind::conditions, args.scope, args.source, game);
}

std::uint32_t Content::rules_actions(const RulesActions& args, const kh::Game& game) {
  const std::uint32_t number = add_code(Code::Kind::actions, args.scope, args.source, game);
  program.code[number].key = args.key.string();
  return number;
}

std::uint32_t Content::rules_expression(const RulesExpression& args, const kh::Game& game) {
  return add_code(Code::Kind::expression, args.scope, args.source, game);
}

std::uint32_t Content::rules_query(const RulesQuery& args, const kh::Game& game) {
  const std::uint32_t number = add_code(Code::Kind::expression, args.scope, args.source, game);
  program.code[number].is_query = true;
  return number;
}

std::uint32_t Content::text_check(const TextCheck& args, const kh::Game& game) {
  return add_code(Code::Kind::text, args.scope, args.source, game);
}

void Content::instances_add_kind(const InstancesAddKind& args, const kh::Game& game) {
  std::optional<kh_id> factory;
  if (!args.factory.view().empty()) {
    factory = bind_callback(game, args.factory,
                            {{"entity", KH_TYPE_ENTITY}, {"archetype", KH_TYPE_NAME}});
  }
  if (kinds.emplace(args.kind, factory).second) return;
  game.error({}, codes::duplicate_name, game.format("two kits make the kind {:?}", args.kind),
             "remove one of them");
}

void Content::instances_add_to_scene(const InstancesAddToScene& args, const kh::Game& game) {
  additions.emplace(args.scene, game.node(args.content));
}

void declare_saved_names(const kh::Game& game, const Content& content) {
  game.declare_saved_name(instance_kind, {}, scene_kind);
  for (const std::string_view kind : {variable_kind, quest_kind}) game.declare_saved_name(kind);
  const auto declare_instances = [&](const ScenePlan& plan, const std::string& prefix) {
    for (const Blueprint& each : plan.instances) {
      if (each.id) game.declare_saved_name(instance_kind, prefix + game.text(each.id));
    }
  };
  declare_instances(content.world, "");
  for (const ScenePlan& plan : content.scenes) declare_instances(plan, game.text(plan.id) + "/");
  // A quest's variables go where the quest does, so they are not named one by one.
  game.declare_saved_name(variable_kind, "quests");
  for (const auto& [path, fact] : content.variables) {
    if (!lies_under(path, "quests")) game.declare_saved_name(variable_kind, path);
  }
}

void read_quests(const kh::Game& game, Content& content) {
  for (const auto& [id, document] : game.documents_of("game.engine.quest").members()) {
    const std::string root = "quests." + std::string(id.as_text());
    const auto declare = [&](const std::string& path, const Node& where, const Value& value) {
      if (add_free_facts(game, content.variables, "", path, game.node(value))) {
        game.error(where, codes::bad_name, kh::format("{:?} is not a path", path),
                   "choose a plainer id");
      }
      return try_path(game, path).value_or(content.player);
    };
    QuestPlan& quest = content.quests.emplace_back();
    quest.id = id.as_name();
    quest.title = document["title"].is_text() ? document["title"].as_text() : id.as_text();
    quest.text = document["text"].as_text();
    quest.status = declare(root + ".status", id, "inactive");
    for (const Node& each : document["objectives"].items()) {
      const Node name = each["id"];
      if (!name.is_text()) continue;
      if (std::ranges::count(quest.objectives, name.as_name(), &QuestPlan::Objective::id) != 0) {
        game.error(name, codes::duplicate_id,
                   kh::format("this quest has the objective {:?} twice", name.as_text()));
      }
      quest.objectives.push_back(
          {name.as_name(), each["text"].is_text() ? each["text"].as_text() : name.as_text(),
           static_cast<std::int32_t>(each["count"].as_integer()), each["optional"].as_bool(),
           declare(std::string(root).append(".objectives.").append(name.as_text()), name, 0)});
    }
  }
}

}  // namespace kits::game_engine
