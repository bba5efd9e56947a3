// Compiles scripts, hooks and the code that other kits have handed in.

#include <algorithm>

#include "../text/checks.hpp"
#include "compiler.hpp"
#include "survey.hpp"

namespace kits::game_engine {
namespace {

/// `guards` also decide when the rule runs, so a plugin that wrote one answers for its triggers.
void keep_triggers(Compilation& shared, Compiler& compiler, std::size_t rule,
                   std::initializer_list<Node> guards = {}) {
  for (Trigger& trigger : compiler.take_triggers()) {
    trigger.rule = static_cast<std::uint32_t>(rule);
    for (const Node& guard : guards) {
      if (trigger.author != 0) break;
      trigger.author = shared.author_of(guard);
      trigger.source = guard;
    }
    shared.content.program.triggers.push_back(std::move(trigger));
  }
}

/// Where a rule is: its id, or else its trigger.
std::string family_of(const kh::Game& game, std::string_view script, const Node& rule) {
  std::string family = std::string(script) + "/" + std::string(rule["id"].as_text());
  if (rule["id"].is_text()) return family;
  for (const Node& trigger : rule["when"].items()) family += show(game, trigger);
  return family;
}

void compile_script(Compilation& shared, const Node& id, const Node& document) {
  Program& program = shared.content.program;
  shared.begin_document("script/" + std::string(id.as_text()), document);
  Script& script = program.scripts[id.as_name()];
  script.is_enabled = document["enabled"].as_bool();
  script.on = shared.selectors(document["on"]);
  for (const Node& param : document["params"].items()) script.params.emplace_back(param.as_text());

  std::map<std::string, std::size_t> once_rules;
  std::set<std::string_view> ids;
  for (const Node& source : document["rules"].items()) {
    if (source["once"].as_bool()) ++once_rules[family_of(shared.game, id.as_text(), source)];
    if (source["id"].is_text() && !ids.insert(source["id"].as_text()).second) {
      shared.game.error(source["id"], codes::duplicate_id,
                        "this script has another rule with this id");
    }
  }
  for (const Node& source : document["rules"].items()) {
    if (!source.is_map()) continue;
    const std::size_t index = program.rules.size();
    const std::string key = family_of(shared.game, id.as_text(), source);
    Rule& rule = program.rules.emplace_back();
    rule.scope.on = script.on;
    rule.scope.is_everywhere = document["everywhere"].as_bool();
    rule.script = id.as_name();
    rule.is_enabled = script.is_enabled;
    rule.is_once = source["once"].as_bool();
    if (rule.is_once) {
      rule.key = program.once_names.add(shared.game, key, show(shared.game, source["if"]),
                                        source["then"], once_rules[key]);
    }
    rule.source = source;
    if (source["when"].is_null()) {
      script.callable.push_back(static_cast<std::uint32_t>(index));
      rule.scope.locals = script.params;
      rule.scope.given = script.params.size();
    }
    Compiler compiler(shared, rule.scope, rule.script);
    compiler.add_triggers(source["when"]);
    rule.condition = compiler.conditions(source["if"]);
    rule.then = compiler.actions(source["then"], key, source["if"]);
    rule.otherwise = compiler.actions(source["else"], kh::format("{} else", key), source["if"]);
    keep_triggers(shared, compiler, index, {source["if"], document["on"]});
  }
}

void compile_changes(Compilation& shared, Compiler& compiler, const Signature& hook,
                     const Node& changes, HookRule& rule) {
  Words mutable_fields;
  for (const kh::FieldInfo& field : hook.fields()) {
    if (field.is_mutable()) mutable_fields.emplace_back(field.name());
  }
  for (const auto& [key, value] : changes.members()) {
    if (std::ranges::count(mutable_fields, key.as_text()) == 0) {
      shared.game.error(
          key, codes::unknown_field,
          kh::format("{} has no field {:?} that can be changed", hook.name(), key.as_text()),
          mutable_fields.empty() ? "it can only be cancelled"
                                 : hint_for(shared.game, key.as_text(), mutable_fields));
      continue;
    }
    rule.changes.push_back(compiler.argument(hook, *hook.field(key.as_text()), value));
    if (hook.id() == EngineSceneChange::Meta::id && key.as_text() == "to") {
      shared.links.insert({{}, is_expression(value) ? Name() : value.as_name(), "hook"});
    }
  }
}

void compile_hook(Compilation& shared, const Node& id, const Node& document) {
  const kh::Game& game = shared.game;
  const Node name = document["hook"];
  const auto hook =
      name.is_text() ? Signature::find(game, KH_KIND_HOOK, name.as_text(), name) : std::nullopt;
  if (!hook) return;
  HookRule& rule = shared.content.program.hooks.emplace_back();
  shared.begin_document("hook/" + std::string(id.as_text()), document);
  rule.source = document;
  rule.author = shared.author_of(name);
  if (rule.author == 0) rule.author = shared.author_of(document["set"]);
  rule.is_a_plugins = static_cast<bool>(game.author(name));
  game.permit(rule.is_a_plugins ? name : document, KH_KIND_HOOK, hook->qualified_name());
  rule.priority = static_cast<std::int32_t>(document["priority"].as_integer());
  rule.cancels = document["cancel"].as_bool();
  rule.reason = document["reason"].is_text() ? document["reason"].as_text() : id.as_text();
  if (!rule.cancels && document["then"].exists()) {
    game.error(
        document["then"], codes::not_allowed,
        "only a hook that cancels may have `then`, since what it lets pass may yet be refused",
        "act on the event that follows, in a script");
  } else if (!rule.cancels && !document["set"].exists()) {
    game.error(document, codes::missing_key, "this hook does nothing",
               "add `cancel: true` or `set`");
  } else if (rule.cancels && document["set"].exists()) {
    game.error(document["set"], codes::bad_value, "what is cancelled has no fields to set");
  }
  Compiler compiler(shared, rule.scope, {});
  compiler.add_hook_trigger(*hook, document["match"]);
  rule.condition = compiler.conditions(document["if"]);
  compile_changes(shared, compiler, *hook, document["set"], rule);
  compiler.check_text(document["reason"]);
  if (document["then"].exists()) {
    rule.waiting = compiler.waiting_actions(document["then"], kh::format("hook {}", id.as_text()));
  }
  rule.trigger = std::move(compiler.take_triggers().front());
}

void compile_foreign_code(Compilation& shared) {
  Program& program = shared.content.program;
  std::vector<std::vector<Code*>> by_rule(program.foreign_rules);
  for (Code& code : program.code) by_rule[code.rule].push_back(&code);
  for (std::size_t index = 0; index < program.foreign_rules; ++index) {
    Scope& scope = program.rules[index].scope;
    scope.on = shared.selectors(shared.content.foreign_scopes[index].on);
    Compiler compiler(shared, scope, {});
    const Node& when = shared.content.foreign_scopes[index].when;
    shared.begin_document(kh::format("trigger {}", show(shared.game, when)), when);
    compiler.add_triggers(when);
    for (Code* code : by_rule[index]) {
      if (code->kind == Code::Kind::actions) shared.begin_document(code->key, code->source);
      switch (code->kind) {
        case Code::Kind::conditions: code->condition = compiler.conditions(code->source); break;
        case Code::Kind::actions: code->block = compiler.actions(code->source, code->key); break;
        case Code::Kind::expression:
          if (code->is_query) {
            code->query = compiler.query(code->source);
          } else {
            code->value = compiler.value(code->source);
          }
          break;
        case Code::Kind::text: compiler.check_text(code->source); break;
      }
    }
    keep_triggers(shared, compiler, index);
  }
}

void compile_migrations(Compilation& shared, const std::vector<Node>& migrations) {
  Program& program = shared.content.program;
  for (const Node& migration : migrations) {
    program.once_names.renames.add(migration["rename"]);
    for (const Node& removal : migration["remove"].items())
      shared.removed.insert(removal["id"].as_text());
  }
  program.waiting_names.renames = program.once_names.renames;
  std::span<const kh::Rename> later = program.once_names.renames.all();
  for (const Node& migration : migrations) {
    Rule& rule = program.migrations.emplace_back();
    rule.source = migration["then"];
    if (!rule.source.is_null()) {
      shared.begin_document(kh::format("migration {}", digest(shared.game, rule.source)),
                            rule.source);
      shared.old_names = Renames({later.begin(), later.end()});
      rule.then = Compiler(shared, rule.scope, {}).actions(rule.source, "migration");
    }
    later = later.subspan(migration["rename"].size());
  }
  shared.old_names.reset();
}

std::vector<Node> take_migrations(const kh::Game& game) {
  const kh::Api& api = game.api();
  kh_value all{};
  api.check(api.saves->take_migrations(api.context, &all));
  return game.node(Value(all)).items();
}

void check_titles(Compilation& shared) {
  Scope scope;
  Compiler compiler(shared, scope, {});
  for (const ScenePlan& plan : shared.content.scenes) compiler.check_text(plan.source["title"]);
  for (const auto& [id, quest] : shared.game.documents_of("game.engine.quest").members()) {
    compiler.check_text(quest["title"]);
    compiler.check_text(quest["text"]);
    for (const Node& objective : quest["objectives"].items())
      compiler.check_text(objective["text"]);
  }
}

}  // namespace

std::set<Link> compile_rules(const kh::Game& game, Content& content) {
  Compilation shared{game, content, Vocabulary(game, content), {}, {}, {}, {}};
  const auto scripts = game.documents_of("game.engine.script").members();
  const auto hooks = game.documents_of("game.engine.hook").members();
  const std::vector<Node> migrations = take_migrations(game);

  Survey survey(shared);
  for (const Node& migration : migrations) survey.read(migration["then"]);
  for (const auto& [id, script] : scripts) survey.read(script["rules"]);
  for (const auto& [id, hook] : hooks) survey.read(hook["then"]);
  for (const Code& code : content.program.code) {
    if (code.kind == Code::Kind::actions) survey.read(code.source);
  }
  survey.declare_events();

  for (const auto& [id, script] : scripts) compile_script(shared, id, script);
  compile_foreign_code(shared);
  for (const auto& [id, hook] : hooks) compile_hook(shared, id, hook);
  compile_migrations(shared, migrations);
  check_titles(shared);
  check_translations(shared);
  shared.check_clip_names();
  shared.vocabulary.check_fields();
  shared.vocabulary.define_names();
  index_triggers(game, content.program);
  content.program.watched.assign(shared.watched.begin(), shared.watched.end());
  return std::move(shared.links);
}

}  // namespace kits::game_engine
