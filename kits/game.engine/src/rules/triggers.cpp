// `on`, `when` and `match`.

#include <algorithm>

#include "../content/blueprint_reader.hpp"
#include "compiler.hpp"

namespace kits::game_engine {
namespace {

std::optional<Selector> by_name(Compilation& shared, const Node& source) {
  const std::string text =
      shared.old_names ? shared.old_names->path(source.as_text()) : std::string(source.as_text());
  if (!shared.vocabulary.is_entity(text) && !shared.old_names) {
    shared.vocabulary.report_entity(source, text, {});
    return std::nullopt;
  }
  const kh::Game& game = shared.game;
  const std::size_t slash = text.find('/');
  Selector selector{Selector::Kind::name, game.name(text.substr(slash + 1)), {}, {}};
  if (slash != std::string_view::npos) selector.scene = game.name(text.substr(0, slash));
  if (const auto path = try_path(game, text)) selector.paths.push_back(*path);
  const std::vector<Vocabulary::Placed> namesakes = shared.vocabulary.instances_named(text);
  for (const Vocabulary::Placed& each : namesakes) {
    if (namesakes.size() == 1 || each.scene == &shared.content.world) continue;
    selector.paths.push_back(game.path(game.text(each.scene->id).append("/").append(text)));
  }
  return selector;
}

std::optional<Selector> one_selector(Compilation& shared, const Node& source) {
  if (source.is_text()) return by_name(shared, source);
  const kh::Game& game = shared.game;
  if (source.is_map() &&
      !check_keys(game, source, "a choice of entities", {"archetype", "tag", "scene"})) {
    return std::nullopt;
  }
  const Node value = source.at(0);
  if (!source.is_map() || source.size() != 1 || !value.is_text()) {
    game.error(source, codes::wrong_type, "this does not say which entities are meant",
               "write an instance's id, {archetype: ID}, {tag: TAG} or {scene: ID}");
    return std::nullopt;
  }
  Uses ignored;
  if (source["tag"].exists()) {
    shared.vocabulary.check_tag(value);
    return Selector{Selector::Kind::tag, value.as_name(), {}, {}};
  }
  if (shared.old_names) {
    const std::string_view kind = source.key_at(0).as_text();
    return Selector{kind == "scene" ? Selector::Kind::scene : Selector::Kind::archetype,
                    game.name(shared.old_names->document(kind, value.as_text())),
                    {},
                    {}};
  }
  if (source["archetype"].exists()) {
    use_document(game, "game.engine.archetype", value, ignored);
    return Selector{Selector::Kind::archetype, value.as_name(), {}, {}};
  }
  if (!shared.content.scenes.empty() || value.as_text() != "main") {
    use_document(game, "game.engine.scene", value, ignored);
  }
  return Selector{Selector::Kind::scene, value.as_name(), {}, {}};
}

bool has_comparison(const Node& map) {
  return std::ranges::any_of(comparison_names,
                             [&](std::string_view key) { return map[key].exists(); });
}

Match equal_to(const kh::FieldInfo* field, const Value& value) {
  Match match{field, {}, {}};
  match.tests.emplace_back().operand.constant = value;
  return match;
}

}  // namespace

Selectors Compilation::selectors(const Node& source) {
  Selectors all;
  for (const Node& each : source.items()) {
    // A faulty one still stands for something, so that nothing is reported for want of it.
    all.push_back(one_selector(*this, each)
                      .value_or(Selector{Selector::Kind::name, name_for("player"), {}, {}}));
  }
  return all;
}

void Compiler::add_triggers(const Node& when) {
  for (const Node& each : when.items()) {
    const std::size_t before = triggers_.size();
    add_trigger(each);
    for (std::size_t index = before; index < triggers_.size(); ++index) {
      triggers_[index].author = shared_.author_of(each);
      triggers_[index].source = each;
    }
    has_faulty_trigger_ = has_faulty_trigger_ || triggers_.size() == before;
  }
}

void Compiler::add_hook_trigger(const Signature& hook, const Node& match) {
  add_matches(begin_trigger(hook), match);
}

std::vector<Trigger> Compiler::take_triggers() {
  for (Trigger& trigger : triggers_) {
    for (const kh::FieldInfo& field : trigger.event.fields()) {
      const auto slot = find_local("event." + std::string(field.name()));
      if (slot) trigger.loads.push_back({*slot, &field});
    }
  }
  return std::move(triggers_);
}

Trigger& Compiler::begin_trigger(const Signature& event) {
  Trigger& trigger = triggers_.emplace_back();
  trigger.event = event;
  const kh::FieldInfo* actor = event.field("actor");
  if (actor != nullptr && actor->type == KH_TYPE_ENTITY) trigger.actor = actor;
  if (event.id() == SceneEntered::Meta::id || event.id() == SceneLeft::Meta::id) {
    trigger.scene = event.field("scene");
  }
  return trigger;
}

void Compiler::add_trigger(const Node& source) {
  const Words kinds = {"interact", "enter", "leave", "scene", "talked",
                       "quest",    "state", "event", "every"};
  Words keys = kinds;
  keys.emplace_back("match");
  // A game's own event of this name comes first.
  if (source.as_text() == "tick" && !Signature::find(game_, KH_KIND_EVENT, "tick"))
    return add_tick_trigger(game_.node(Value(1)));
  const Node given = source.is_text() ? game_.make_map({{"event", source}}) : source;
  if (!check_keys(game_, given, "a trigger", keys)) return;
  if (given.size() != (given["match"].exists() ? 2U : 1U)) {
    return game_.error(
        source, codes::bad_value,
        "a trigger is one of interact, enter, leave, scene, talked, quest, state, event and every",
        "for several, write a list: `when: [{...}, {...}]`");
  }
  const std::string& kind =
      *std::ranges::find_if(kinds, [&](const std::string& key) { return given[key].exists(); });
  const Node value = given[kind];
  const std::size_t first = triggers_.size();
  const auto own = [&](kh_id event) -> Trigger& {
    return begin_trigger(Signature::of(game_, event));
  };
  if (kind == "interact") {
    add_subject(own(InteractEvent::Meta::id), "target", value);
  } else if (kind == "talked") {
    add_subject(own(Talked::Meta::id), "target", value);
  } else if (kind == "enter" || kind == "leave") {
    add_subject(own(kind == "enter" ? ZoneEnter::Meta::id : ZoneLeave::Meta::id), "zone", value);
  } else if (kind == "scene") {
    add_scene_trigger(value);
  } else if (kind == "every") {
    add_tick_trigger(value);
  } else if (kind == "quest") {
    add_quest_trigger(value);
  } else if (kind == "state") {
    if (!value.is_map()) add_state_trigger(value, {});
    for (const auto& [path, wanted] : value.members()) add_state_trigger(path, wanted);
  } else if (const auto event = Signature::find(game_, KH_KIND_EVENT, show(game_, value), value)) {
    if (event->id() == host::AssetsProgress::Meta::id) {
      game_.error(value, codes::not_allowed,
                  "how assets load differs from run to run, so no rule may wait on it",
                  "a panel's `progress` item shows it");
    }
    const bool is_lifecycle = event->fields().size() == 1 && event->field("entity") != nullptr;
    if (event->manifest(game_)["internal"].as_bool() && !is_lifecycle) {
      game_.error(value, codes::unknown_event,
                  kh::format("{} is for its kit's own use", event->name()));
    }
    begin_trigger(*event);
  }
  for (std::size_t index = first; index < triggers_.size(); ++index) {
    add_matches(triggers_[index], given["match"]);
  }
}

void Compiler::add_subject(Trigger& trigger, const char* field, const Node& source) {
  trigger.subject = trigger.event.field(field);
  if (source.is_null() || source.as_text() == "self")
    return claim_self(trigger, *trigger.subject, source);
  trigger.matches.push_back({trigger.subject, shared_.selectors(source), {}});
  if (trigger.subject->name() != "zone") return;
  if (!source.is_text()) {
    for (const Node& each : source.items()) shared_.vocabulary.note_zone(each);
    return;
  }
  const auto is_zone = [](const Vocabulary::Placed& each) {
    return each.blueprint->components.contains("game.engine.zone");
  };
  const auto instances = shared_.vocabulary.instances_named(source.as_text());
  if (instances.empty() || std::ranges::any_of(instances, is_zone)) return;
  game_.error(source, codes::bad_value, kh::format("{:?} is not a zone", source.as_text()),
              "list one under the scene's `zones`, or give this the component `zone`");
}

void Compiler::claim_self(Trigger& trigger, const kh::FieldInfo& field, const Node& source) {
  const auto is_scene = [](const Selector& each) { return each.kind == Selector::Kind::scene; };
  if (trigger.self != nullptr) {
    game_.error(source, codes::bad_value, "only one field of an event can be self");
  } else if (std::ranges::any_of(scope_.on, is_scene) && trigger.subject == &field) {
    game_.error(source, codes::bad_value, "self is a scene here, to which this never happens",
                "name an instance, {archetype: ID} or {tag: TAG}");
  }
  trigger.self = &field;
}

void Compiler::add_tick_trigger(const Node& period) {
  Trigger& trigger = begin_trigger(Signature::of(game_, RuleTick::Meta::id));
  trigger.is_in_seconds = period.size() == 1 && period["seconds"].exists();
  const Node length = trigger.is_in_seconds ? period["seconds"] : period;
  trigger.period = length.as_real();
  if (!(trigger.is_in_seconds ? length.is_number() : length.is_integer()) || trigger.period <= 0) {
    game_.error(period, codes::wrong_type, "`every` takes a whole number of ticks, or {seconds: N}",
                "it must be above 0, and cannot be an expression");
  }
}

void Compiler::add_scene_trigger(const Node& source) {
  const auto add = [&](std::string_view moment, const Node& scene) {
    Trigger& trigger = begin_trigger(
        Signature::of(game_, moment == "left" ? SceneLeft::Meta::id : SceneEntered::Meta::id));
    trigger.is_for_that_scene = scene.is_null() || scene.as_text() == "self";
    if (trigger.is_for_that_scene) return;
    shared_.selectors(game_.make_map({{"scene", scene}}));
    trigger.matches.push_back(equal_to(trigger.scene, scene.as_name()));
  };
  if (source.as_text() == "entered" || source.as_text() == "left") return add(source.as_text(), {});
  if (source.is_text()) {
    const auto hint = near_miss_hint(game_, source.as_text(), {"entered", "left"});
    if (shared_.content.scene(source.as_name()) != nullptr || !hint) return add("entered", source);
    return game_.error(source, codes::bad_value, "a scene is entered or left", *hint);
  }
  if (!check_keys(game_, source, "a scene trigger", {"entered", "left"})) return;
  for (const auto& [moment, scene] : source.members()) add(moment.as_text(), scene);
}

void Compiler::add_quest_trigger(const Node& source) {
  Node quest = source;
  Node status;
  if (source.is_map() && source.size() == 1 && !source["id"].exists()) {
    quest = source.key_at(0);
    status = source.at(0);
  } else if (source.is_map()) {
    if (!check_keys(game_, source, "a quest trigger", {"id", "status", "objective"})) return;
    quest = source["id"];
    status = source["status"];
  }
  const Node objective = source["objective"];
  Trigger& trigger = begin_trigger(
      Signature::of(game_, objective.exists() ? ObjectiveChange::Meta::id : QuestChange::Meta::id));
  if (quest.exists()) add_match(trigger, *trigger.event.field("quest"), quest);
  if (objective.exists()) {
    check_objective({{"quest", quest}, {"objective", objective}});
    add_match(trigger, *trigger.event.field("objective"), objective);
    trigger.matches.push_back(equal_to(trigger.event.field("done"), true));
    if (status.exists())
      game_.error(status, codes::bad_value, "this waits for a status or an objective, not both");
  } else if (status.exists()) {
    add_match(trigger, *trigger.event.field("status"), status);
  }
}

void Compiler::add_state_trigger(const Node& path, const Node& wanted) {
  if (!path.is_text()) {
    return game_.error(path, codes::wrong_type, "a state trigger needs a path",
                       "write {state: PATH} or {state: {PATH: VALUE}}");
  }
  const std::string_view text = path.as_text();
  const Reference watched = reference(path, text, false);
  const bool is_of_self = watched.root == Reference::Root::self && !watched.keys.empty();
  const std::size_t dot = text.find('.');
  if (!is_of_self &&
      (watched.root != Reference::Root::path || (watched.owner && dot == std::string_view::npos))) {
    return game_.error(path, codes::bad_path, "this cannot be watched",
                       "name a variable, or a field of self or of an instance");
  }
  if (!try_path(game_, text)) return;
  const bool is_state = shared_.content.typed.is_state(text);
  const bool has_owner = (is_of_self || watched.owner) && !is_state;
  const std::string field(has_owner && dot != std::string_view::npos ? text.substr(dot + 1) : text);
  const TypedPaths::Found typed = shared_.content.typed.find(field);
  const bool is_set_by_path =
      field == "solid" || field == "visible" || field == "talk" || field == "tags";
  if (is_state || (has_owner && typed.field != nullptr && !is_set_by_path)) {
    game_.warning(
        path, codes::unwatched_path,
        kh::format("a kit changes {:?} itself, and this fires only when it is set by path", text),
        "wait for that kit's event instead; `kithost kit show` lists them");
  }
  shared_.watched.insert(field);

  Trigger& trigger = begin_trigger(Signature::of(game_, host::PathChange::Meta::id));
  trigger.matches.push_back(equal_to(trigger.event.field("path"), game_.name(field)));
  if (!has_owner) {
    trigger.matches.push_back(equal_to(trigger.event.field("entity"), {}));
  } else if (is_of_self) {
    trigger.self = trigger.event.field("entity");
  } else {
    add_subject(trigger, "entity", game_.node(Value(kh::Text(text.substr(0, dot))).from(path)));
  }
  if (wanted.exists()) add_match(trigger, *trigger.event.field("to"), wanted);
}

void Compiler::add_matches(Trigger& trigger, const Node& match) {
  if (match.exists() && !match.is_map()) {
    game_.error(match, codes::wrong_type, "`match` must be a map from fields to values");
  }
  for (const auto& [key, wanted] : match.members()) {
    const kh::FieldInfo* field = trigger.event.field(key.as_text());
    if (field == nullptr) {
      const auto [message, hint] = lacks(game_, trigger.event, key.as_text());
      game_.error(key, codes::unknown_field, message, hint);
      continue;
    }
    // Matching on a field reads it, and is allowed or not as reading is.
    if (field->type == KH_TYPE_TEXT)
      event_reference(key, {"event", std::string(key.as_text())}, false);
    add_match(trigger, *field, wanted);
  }
}

void Compiler::add_match(Trigger& trigger, const kh::FieldInfo& field, const Node& source) {
  Match match{&field, {}, {}};
  if (has_comparison(source)) {
    check_keys(game_, source, "a comparison",
               Words(comparison_names.begin(), comparison_names.end()));
    match.tests = tests(source);
  } else if (field.type == KH_TYPE_ENTITY && source.as_text() == "self") {
    return claim_self(trigger, field, source);
  } else if (field.type == KH_TYPE_ENTITY && source.as_text() == "actor") {
    match.tests.push_back({Comparison::eq, entity(source)});
  } else if (field.type == KH_TYPE_ENTITY && !source.is_null() && !is_expression(source)) {
    match.selectors = shared_.selectors(source);
  } else if (source.is_list() && field.type != KH_TYPE_LIST) {
    for (const Node& each : source.items()) argument(trigger.event, field, each);
    match.tests.push_back({Comparison::in, value(source)});
  } else {
    Expression wanted =
        source.is_null() ? Expression() : argument(trigger.event, field, source).value;
    if (field.type == KH_TYPE_NAME && wanted.constant.is_text()) {
      wanted.constant = game_.node(wanted.constant).as_name();
    }
    match.tests.push_back({Comparison::eq, std::move(wanted)});
  }
  trigger.matches.push_back(std::move(match));
}

}  // namespace kits::game_engine
