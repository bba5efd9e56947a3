// What a schema cannot say about the engine's own verbs.

#include <algorithm>

#include "../content/blueprint_reader.hpp"
#include "compiler.hpp"

namespace kits::game_engine {
namespace {

Node given(const Arguments& arguments, std::string_view name) {
  const auto found = arguments.find(name);
  return found != arguments.end() ? found->second : Node();
}

/// Null unless it is text that is known now.
Node literal(const Arguments& arguments, std::string_view name) {
  const Node value = given(arguments, name);
  return value.is_text() && !is_expression(value) ? value : Node();
}

}  // namespace

void Compiler::check_own_verb(std::string_view verb, const Node& name, Arguments& arguments) {
  if (const Node at = given(arguments, "at"); at.is_list() && !is_computed(at))
    read_numbers(game_, at, 3);
  if (const Node place = literal(arguments, "place"); place.exists()) check_place(place);

  if (verb == "load_scene" || verb == "push_scene") {
    check_scene_change(verb, arguments);
  } else if (verb == "notify") {
    check_text(given(arguments, "text"));
  } else if ((verb == "disable_script" || verb == "enable_script") && script_) {
    arguments.try_emplace("script", game_.node(Value(kh::Text(game_.view(script_))).from(name)));
  } else if (verb == "call") {
    check_call(arguments);
  } else if (verb == "set_talk" && !literal(arguments, "dialogue").as_text().empty()) {
    Uses uses;
    use_document(game_, "dialogue", given(arguments, "dialogue"), uses);
    add_uses(uses);
  } else if (verb == "patch_data" || verb == "remove_data" || verb == "add_data") {
    check_target(literal(arguments, "target"), verb == "add_data");
  } else if (verb == "set_config") {
    const Node kit = literal(arguments, "kit");
    if (kit.exists() && !game_.has_kit(kit.as_text()))
      game_.error(kit, codes::missing_kit, game_.api().last_error());
  } else if (verb == "set_setting") {
    check_settings(given(arguments, "values"));
  } else if (verb == "spawn") {
    const auto archetype =
        shared_.content.archetypes.find(literal(arguments, "archetype").as_name());
    Blueprint trial =
        archetype != shared_.content.archetypes.end() ? archetype->second : Blueprint();
    for (const auto& [field, value] : given(arguments, "set").members()) {
      if (!is_computed(value))
        BlueprintReader(game_, shared_.content, trial)
            .set(std::string(field.as_text()), value, field);
    }
  } else if (verb == "set_component") {
    check_component(arguments);
  } else if (verb == "play_clip") {
    check_clip(arguments);
  } else if (verb == "advance_objective" || verb == "complete_objective") {
    check_objective(arguments);
  } else if (verb == "has_tag" && literal(arguments, "tag").exists()) {
    shared_.vocabulary.check_tag(given(arguments, "tag"));
  } else if (const Node entity = literal(arguments, "name"); verb == "exists" && entity.exists()) {
    if (!shared_.vocabulary.is_entity(entity.as_text()))
      shared_.vocabulary.report_entity(entity, entity.as_text(), {});
  }
}

void Compiler::check_scene_change(std::string_view verb, const Arguments& arguments) {
  const Node scene = literal(arguments, "scene");
  if (!scene.exists() && !is_expression(given(arguments, "scene"))) return;
  std::set<Name> from = homes();
  if (from.empty()) from.emplace();
  for (const Name home : from) shared_.links.insert({home, scene.as_name(), std::string(verb)});

  const ScenePlan* plan = shared_.content.scene(scene.as_name());
  const Node entry = literal(arguments, "entry");
  if (plan == nullptr || !entry.exists() || plan->places.contains(entry.as_text())) return;
  const std::string hint =
      hint_for(game_, entry.as_text(), shortlist(entry.as_text(), plan->places));
  game_.error(entry, codes::unknown_place,
              kh::format("{} has no entry {:?}", scene.as_text(), entry.as_text()),
              hint.empty() ? "add it to that scene's `entries`" : hint);
}

void Compiler::check_call(const Arguments& arguments) {
  const Node name = literal(arguments, "script");
  const Node document = game_.documents_of("game.engine.script")[name.as_text()];
  if (!document.is_map()) return;
  const auto is_callable = [](const Node& rule) { return rule["when"].is_null(); };
  if (std::ranges::none_of(document["rules"].items(), is_callable)) {
    game_.error(
        name, codes::not_allowed,
        kh::format("each rule of {} has a `when`, so there is nothing to call", name.as_text()),
        "`call` runs a script's rules that have none");
  }
  Words params;
  for (const Node& each : document["params"].items()) params.emplace_back(each.as_text());
  for (const auto& [key, value] : given(arguments, "with").members()) {
    if (std::ranges::count(params, key.as_text()) != 0) continue;
    game_.error(value, codes::unknown_key,
                kh::format("{} has no parameter {:?}", name.as_text(), key.as_text()),
                params.empty() ? "list it under that script's `params`"
                               : hint_for(game_, key.as_text(), params));
  }
}

void Compiler::check_place(const Node& place) {
  const std::string_view text = place.as_text();
  if (text == "self" || text == "actor" || shared_.vocabulary.is_entity(text)) return;
  const Vocabulary::Paths& known = shared_.vocabulary.places(text);
  if (known.contains(text)) return;
  game_.error(place, codes::unknown_place,
              kh::format("there is no entry, zone or instance {:?}", text),
              hint_for(game_, text, shortlist(text, known)));
}

void Compiler::check_target(const Node& target, bool is_new) {
  if (!target.exists()) return;
  const std::string_view text = target.as_text();
  const std::size_t slash = text.find('/');
  if (slash != std::string_view::npos && (is_new || shared_.added.contains(text))) {
    Signature::find(game_, KH_KIND_CONTENT, text.substr(0, slash), target);
    return;
  }
  const kh::Api& api = game_.api();
  if (api.check(api.content->has(api.context, kh::Text(text).raw()))) return;
  game_.error(target, codes::dangling_reference, api.last_error());
}

void Compiler::check_settings(const Node& values) {
  const kh::Api& api = game_.api();
  for (const auto& [name, value] : values.members()) {
    const Node one =
        game_.make_map({{name.as_text(), is_computed(value) ? Value() : Value(value)}});
    const kh_status status = api.settings->set(api.context, &one.raw());
    if (api.check(status)) continue;
    const std::string reason = api.last_error();
    std::string languages;
    if (name.as_text() == "language") {
      for (const std::string& each : keys_of(game_.documents_of("game.engine.text")))
        languages.append(languages.empty() ? "" : ", ").append(each);
    }
    if (languages.empty()) {
      game_.error(value, status == KH_ABSENT ? codes::unknown_setting : codes::bad_value, reason);
    } else {
      game_.error(value, codes::bad_value,
                  kh::format("this game has no language {:?}", show(game_, value)),
                  "its languages are " + languages);
    }
  }
}

void Compiler::check_component(const Arguments& arguments) {
  const Node name = literal(arguments, "component");
  const auto component = name.exists()
                             ? Signature::find(game_, KH_KIND_COMPONENT, name.as_text(), name)
                             : std::nullopt;
  if (!component || component->name() == "zone") shared_.vocabulary.expect_zones();
  if (!component) return;
  for (const auto& [key, value] : given(arguments, "fields").members()) {
    if (const kh::FieldInfo* field = component->field(key.as_text())) {
      if (!is_computed(value)) static_cast<void>(component->fits(game_, *field, value));
      continue;
    }
    const auto [message, hint] = lacks(game_, *component, key.as_text());
    game_.error(value, codes::unknown_field, message, hint);
  }
}

void Compiler::check_clip(const Arguments& arguments) {
  const Node clip = literal(arguments, "clip");
  shared_.played_clips.insert(clip.exists() ? game_.view(clip.as_name()) : "");
  if (!clip.exists()) return;
  const Node target = literal(arguments, "target");
  std::vector<Vocabulary::Placed> instances = shared_.vocabulary.instances_named(target.as_text());
  if (!arguments.contains("target") || target.as_text() == "self") {
    for (const Selector& each : selves()) {
      if (each.kind == Selector::Kind::name) instances = shared_.vocabulary.instances_of(each);
    }
  }
  std::set<std::string> known;
  for (const Vocabulary::Placed& each : instances)
    known.insert(each.blueprint->clips.begin(), each.blueprint->clips.end());
  for (const auto& [id, archetype] : shared_.content.archetypes) {
    if (instances.empty()) known.insert(archetype.clips.begin(), archetype.clips.end());
  }
  for (const auto& [id, clips] : shared_.content.sprite_clips) {
    if (shared_.changes_sprites || instances.empty()) known.insert(clips.begin(), clips.end());
  }
  if (known.contains(std::string(clip.as_text()))) return;
  game_.error(
      clip, codes::unknown_clip,
      kh::format("neither the target's sprite nor its archetype has the clip {:?}", clip.as_text()),
      known.empty() ? "add it to the `clips` of the sprite or the archetype"
                    : hint_for(game_, clip.as_text(), {known.begin(), known.end()}));
}

void Compiler::check_objective(const Arguments& arguments) {
  const Node objective = literal(arguments, "objective");
  const auto& quests = shared_.content.quests;
  const auto quest =
      std::ranges::find(quests, literal(arguments, "quest").as_name(), &QuestPlan::id);
  if (quest == quests.end() || !objective.exists()) return;
  Words known;
  for (const QuestPlan::Objective& each : quest->objectives) known.push_back(game_.text(each.id));
  if (std::ranges::count(known, objective.as_text()) != 0) return;
  game_.error(objective, codes::unknown_name,
              game_.format("{} has no objective {:?}", quest->id, objective.as_text()),
              hint_for(game_, objective.as_text(), known));
}

}  // namespace kits::game_engine
