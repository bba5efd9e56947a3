// The verbs that change scenes. Each decides at once, and leaves the change in a queue.

#include <algorithm>

#include "../engine.hpp"

namespace kits::game_engine {
namespace {

/// The scene that will be the one loaded last, once the queue is done.
Name coming_scene(const Progress& flow) {
  Name scene = flow.scene;
  for (const SceneChange& change : flow.changes) {
    if (change.how.is("load") || change.how.is("hold")) scene = change.scene;
  }
  return scene;
}

}  // namespace

Progress Engine::progress() const {
  const SceneFlow flow = world.find<SceneFlow>(kh::world_entity).value_or(SceneFlow());
  return {flow.scene, flow.previous, flow.level, flow.visited.to_vector(),
          flow.ended, flow.outcome,  flow.step,  flow.changes.to_vector()};
}

void Engine::keep(const Progress& progress) const {
  if (!world.has<SceneFlow>(kh::world_entity)) {
    return world.add(kh::world_entity,
                     SceneFlow{progress.scene, progress.previous, progress.level, progress.visited,
                               progress.ended, progress.outcome, progress.step, progress.changes});
  }
  // In place, since `add` would wait for any query that the caller is in.
  const SceneFlow::Ref flow = world.edit<SceneFlow>(kh::world_entity);
  flow.scene = progress.scene;
  flow.previous = progress.previous;
  flow.level = progress.level;
  flow.ended = progress.ended;
  flow.outcome = progress.outcome;
  flow.step = progress.step;
  world.assign<SceneFlow::Field::visited>(kh::world_entity, progress.visited);
  world.assign<SceneFlow::Field::changes>(kh::world_entity, progress.changes);
}

void Engine::enqueue(const SceneChange& change) {
  Progress flow = progress();
  if (!interpreter_->watchdog.allows_scene_change(!flow.changes.empty())) return;
  flow.changes.push_back(change);
  if (!flow.step) go_on(flow, "begin");
  keep(flow);
}

bool Engine::is_loaded(Entity scene) const {
  const std::optional<kh::SceneInfo> info = world.scene_info(scene);
  return info && info->state != kh::SceneState::dormant;
}

bool Engine::is_held(Entity scene) const {
  return world.find<SceneState>(scene).value_or(SceneState()).held;
}

kh::Result<SceneChange> Engine::ask_for(const char* how, Name scene, Name entry,
                                        Entity actor) const {
  const Name asked = world.name(how);
  EngineSceneChange hook{coming_scene(progress()), scene, entry,
                         asked.is("hold") ? names::load : asked};
  if (const auto verdict = world.ask(hook); verdict.refused()) return verdict.refusal();
  if (asked == names::pop) return SceneChange{.how = asked};
  // An entry of the scene that was asked for means nothing in the one that a hook chose.
  if (hook.to != scene && hook.entry == entry) hook.entry = {};

  const ScenePlan* plan = shared().scene(hook.to);
  if (plan == nullptr)
    return kh::refuse(refusals::no_such_scene, world.format("there is no scene {:?}", hook.to));
  const std::string_view place = world.view(hook.entry);
  const Entity existing = world.scene(hook.to);
  if (hook.entry && !plan->places.contains(place) &&
      !(existing && find_place(world.text(hook.to).append("/").append(place), existing, {}))) {
    Words known;
    for (const auto& [name, pose] : plan->places) known.push_back(name);
    return kh::refuse(refusals::no_such_entry,
                      with_hint(world.format("{} has no entry {:?}", hook.to, place),
                                hint_for(world, place, known)));
  }
  return SceneChange{.how = asked, .scene = hook.to, .entry = hook.entry, .actor = actor};
}

kh::Result<> Engine::load_scene(const LoadScene& args, const kh::Call& call) {
  const auto change = ask_for(args.unload ? "load" : "hold", args.scene, args.entry, call.actor);
  if (change.refused()) return change.refusal();
  enqueue(*change);
  return {};
}

kh::Result<> Engine::next_scene(const NextScene& args, const kh::Call& call) {
  const Progress flow = progress();
  const ScenePlan* plan = shared().scene(coming_scene(flow));
  if (plan != nullptr && plan->next) return load_scene({plan->next, args.entry}, call);
  if (!flow.ended) return end_game({}, call);
  if (!shared().flow.menu)
    return kh::refuse(refusals::no_such_scene, "the game is over, and nothing follows");
  return load_scene({shared().flow.menu}, call);
}

kh::Result<> Engine::end_game(const EndGame& args, const kh::Call& call) {
  const Flow& plan = shared().flow;
  const Name after = plan.end && plan.end != coming_scene(progress()) ? plan.end : plan.menu;
  if (after) {
    if (auto loaded = load_scene({after}, call); loaded.refused()) return loaded;
  }
  Progress flow = progress();
  flow.ended = true;
  flow.outcome = args.outcome;
  keep(flow);
  world.emit(GameEnd{args.outcome});
  return {};
}

kh::Result<> Engine::push_scene(const PushScene& args, const kh::Call& call) {
  const auto asked = ask_for("push", args.scene, args.entry, call.actor);
  if (asked.refused()) return asked.refusal();
  SceneChange change = *asked;
  // What is queued may leave it first, and so is judged when its turn comes.
  if (progress().changes.empty() && is_loaded(world.scene(change.scene))) {
    return kh::refuse(refusals::already_loaded,
                      world.format("the scene {} is loaded already", change.scene));
  }
  change.below = args.below;
  enqueue(change);
  return {};
}

kh::Result<> Engine::pop_scene(const PopScene& /*args*/, const kh::Call& call) {
  std::vector<Name> stack;
  for (const Entity scene : world.scene_stack()) {
    if (!is_held(scene)) stack.push_back(world.scene_info(scene)->id);
  }
  for (const SceneChange& change : progress().changes) {
    if (change.how.is("load") || change.how.is("hold")) stack.clear();
    if (change.how == names::pop && stack.size() > 1) stack.pop_back();
    if (change.scene && !change.how.is("set")) stack.push_back(change.scene);
  }
  if (stack.size() < 2) return kh::refuse(refusals::nothing_to_pop, "no scene has been pushed");
  const auto change = ask_for("pop", stack[stack.size() - 2], {}, call.actor);
  if (change.refused()) return change.refusal();
  enqueue(*change);
  return {};
}

kh::Result<> Engine::set_scene(const SetScene& args, const kh::Call& call) {
  const auto brings_it = [&](const SceneChange& change) { return change.scene == args.scene; };
  if (!is_loaded(world.scene(args.scene)) && std::ranges::none_of(progress().changes, brings_it)) {
    return kh::refuse(refusals::not_loaded, world.format("the scene {} is not loaded", args.scene));
  }
  const auto wish = [](bool is_given, bool value) { return !is_given ? 0 : value ? 1 : -1; };
  enqueue({.how = world.name("set"),
           .scene = args.scene,
           .paused = wish(call.given<SetScene::Field::paused>(), args.paused),
           .visible = wish(call.given<SetScene::Field::visible>(), args.visible)});
  return {};
}

bool Engine::in_scene(const InScene& args) const {
  const Entity scene = world.scene(args.scene);
  return is_loaded(scene) && !is_held(scene);
}

kh::Replied Engine::get_stage(const GetStage& /*args*/, const kh::Call& call) {
  std::vector<std::pair<kh::Text, Value>> scenes;
  for (const Entity scene : world.scene_stack()) {
    const Name id = world.scene_info(scene)->id;
    const ScenePlan* known = shared().scene(id);
    const ScenePlan& plan = known != nullptr ? *known : shared().world;
    Value background = plan.source["background"];
    if (background.is_text()) {
      const std::string_view word = background.as_text();
      const bool is_video = word.ends_with(".webm") || world.has_asset(std::string(word) + ".webm");
      background = world.make_map({{!world.has_asset(word) ? "color"
                                    : is_video             ? "video"
                                                           : "image",
                                    background}});
    }
    const auto list_at = [&](const char* key) {
      const std::vector<Node> items = plan.source[key].items();
      return world.make_list(std::vector<Value>(items.begin(), items.end()));
    };
    const std::string title = interpreter_->resolve_text(plan.source["title"].as_text(), call);
    scenes.emplace_back(
        world.view(id),
        world.make_map(
            {{"kind", plan.kind},
             {"role", kh::Text(plan.source["role"].as_text())},
             {"title", title},
             {"background", background.is_map() ? background : Value(world.make_map({}))},
             {"layers", list_at("layers")},
             {"audio", list_at("audio")}}));
  }
  const Name level = world.scene_info(scene_around(kh::world_entity)).value_or(kh::SceneInfo()).id;
  return world.reply<GetStage>(
      world.make_map({{"level", level}, {"scenes", world.make_map(scenes)}}));
}

std::string Engine::get_save_label(const GetSaveLabel& /*args*/, const kh::Call& call) {
  Node text = shared().save_label;
  if (!text.is_text()) {
    const Progress flow = progress();
    const ScenePlan* plan = shared().scene(flow.level ? flow.level : flow.scene);
    if (plan != nullptr) text = plan->source["title"];
  }
  return interpreter_->resolve_text(text.as_text(), call);
}

bool Engine::has_visited(const HasVisited& args) const {
  const kh::List<Name> visited =
      world.find<SceneFlow>(kh::world_entity).value_or(SceneFlow()).visited;
  return std::ranges::find(visited, args.scene) != visited.end();
}

}  // namespace kits::game_engine
