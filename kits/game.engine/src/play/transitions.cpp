// Carries out the queued scene changes. The host makes each part when nothing else is running, so a
// change goes in steps: begin, loading, enter, and then arrive or resume.

#include <algorithm>
#include <cmath>

#include "../engine.hpp"
#include "population.hpp"

namespace kits::game_engine {
namespace {

kh::SceneState state_for(bool is_paused) {
  return is_paused ? kh::SceneState::paused : kh::SceneState::running;
}

std::vector<SceneStateLeftItem> position_of(const kh::World& world, Entity entity) {
  const std::optional<Transform> pose = world.find<Transform>(entity);
  if (!pose) return {};
  return {{entity, pose->x, pose->y, pose->z, pose->yaw}};
}

}  // namespace

void Engine::scene_enter(Entity scene) {
  if (scene == kh::world_entity && !shared().program.triggers.empty()) {
    world.emit(SceneEntered{.scene = shared().world.id});
  }
}

void Engine::go_on(Progress& flow, const char* step) const {
  flow.step = world.name(step);
  world.emit_after_changes(SceneStep{});
}

void Engine::finish_change(Progress& flow) const {
  flow.changes.erase(flow.changes.begin());
  flow.step = {};
  if (!flow.changes.empty()) return go_on(flow, "begin");
  if (world.has<SceneChain>(kh::world_entity)) world.emit_after_changes(SceneRest{});
}

void Engine::on(const SceneRest& /*rest*/) {
  if (progress().changes.empty()) world.remove<SceneChain>(kh::world_entity);
}

void Engine::on(const SceneStep& /*step*/) {
  Progress flow = progress();
  if (flow.changes.empty()) {
    flow.step = {};
  } else if (flow.step.is("begin")) {
    begin_change(flow);
  } else if (flow.step.is("enter")) {
    enter(flow);
  } else if (flow.step.is("arrive") || flow.step.is("resume")) {
    arrive(flow, flow.step.is("resume"));
  }
  keep(flow);
}

void Engine::on(const host::AssetsReady& ready) {
  Progress flow = progress();
  if (!flow.step.is("loading") || flow.changes.empty() || flow.changes.front().scene != ready.scene)
    return;
  clear_the_way(flow);
  keep(flow);
}

void Engine::on(const host::AssetsFailed& failed) {
  Progress flow = progress();
  if (!flow.step.is("loading") || flow.changes.empty() ||
      flow.changes.front().scene != failed.scene)
    return;
  const SceneChange& change = flow.changes.front();
  const bool shows_screen = change.how != names::push && change.below == names::hide;
  if (shows_screen) pop(flow);
  world.emit(SceneFailed{failed.scene, failed.error});
  finish_change(flow);
  keep(flow);
}

void Engine::begin_change(Progress& flow) {
  SceneChange& change = flow.changes.front();
  const Entity target = world.scene(change.scene);
  if (change.how == names::pop) {
    pop(flow);
    return finish_change(flow);
  }
  if (change.how.is("set")) {
    if (is_loaded(target) && target != kh::world_entity) {
      const kh::SceneInfo now = *world.scene_info(target);
      const bool is_paused =
          change.paused != 0 ? change.paused > 0 : now.state == kh::SceneState::paused;
      world.change_scene(target, state_for(is_paused),
                         change.visible != 0 ? change.visible > 0 : now.visible);
    }
    return finish_change(flow);
  }
  if (shared().scene(change.scene) == nullptr || (change.how == names::push && is_loaded(target))) {
    return finish_change(flow);
  }

  const ScenePlan* screen = shared().scene(shared().flow.loading);
  const bool shows_screen = screen != nullptr && screen->id != change.scene &&
                            change.how != names::push && !is_loaded(world.scene(screen->id));
  // The first scene has no other to go on with, so it is entered whatever becomes of its assets.
  const kh::Api& api = world.api();
  if (!flow.scene ||
      api.scenes->preload(api.context, change.scene.hash(), shows_screen ? 1 : 0) != KH_OK) {
    return clear_the_way(flow);
  }
  flow.step = world.name("loading");
  change.below = shows_screen ? names::hide : change.below;
  if (!shows_screen) return;
  const Entity shown = make_scene(*screen);
  cover_others(shown, names::hide, {});
  world.change_scene(shown, kh::SceneState::running);
  world.emit_after_changes(SceneEntered{.scene = screen->id, .from = flow.scene});
}

void Engine::clear_the_way(Progress& flow) {
  const SceneChange& change = flow.changes.front();
  const std::vector<Entity> stack = world.scene_stack().to_vector();
  std::vector<SceneStateLeftItem> left = position_of(world, traveller_of(change));
  for (auto each = stack.rbegin(); change.how != names::push && each != stack.rend(); ++each) {
    const Entity scene = *each;
    const Name id = world.scene_info(scene)->id;
    if (scene == kh::world_entity || is_held(scene)) continue;
    if (!change.how.is("hold") || id != flow.scene || id == change.scene) {
      // A level that was pushed knows where the player stood before it.
      const kh::List<SceneStateLeftItem> earlier =
          world.find<SceneState>(scene).value_or(SceneState()).left;
      if (!earlier.empty()) left = earlier.to_vector();
      leave(scene, change.scene);
      continue;
    }
    empty_zones(scene);
    world.emit(SceneLeft{id, change.scene});
    world.add(scene, SceneState{.held = true, .left = left});
    world.change_scene(scene, kh::SceneState::paused, false);
  }
  go_on(flow, "enter");
}

void Engine::leave(Entity scene, Name to) {
  const Name id = world.scene_info(scene)->id;
  const ScenePlan* plan = shared().scene(id);
  empty_zones(scene);
  world.emit(SceneLeft{id, to});
  world.remove<SceneState>(scene);
  world.change_scene(scene, plan == nullptr || plan->is_kept ? kh::SceneState::dormant
                                                             : kh::SceneState::discarded);
}

Entity Engine::make_scene(const ScenePlan& plan) {
  const Entity known = world.scene(plan.id);
  if (known && known != kh::world_entity) return known;
  const Entity scene = world.create_scene(plan.id);
  Population population(world, shared());
  population.add(plan, scene);
  population.finish();
  return scene;
}

void Engine::enter(Progress& flow) {
  const ScenePlan* plan = shared().scene(flow.changes.front().scene);
  if (plan == nullptr) return finish_change(flow);
  // Kits' factories may ask for changes of their own, so the queue is read again after them.
  keep(flow);
  const Entity scene = make_scene(*plan);
  flow = progress();
  if (flow.changes.empty()) return;
  const SceneChange& change = flow.changes.front();

  const bool is_resumed = is_loaded(scene);
  flow.previous = flow.scene;
  if (change.how == names::push) {
    cover_others(scene, change.below, plan->is_world() ? traveller_of(change) : Entity());
  } else {
    // Setting out from the menu again is a new game, which can end again.
    const Flow& whole = shared().flow;
    if (flow.scene == whole.menu && plan->id != whole.end && plan->id != whole.menu)
      flow.ended = false;
    flow.scene = plan->id;
  }
  if (plan->is_world()) flow.level = plan->id;
  if (std::ranges::count(flow.visited, plan->id) == 0) flow.visited.push_back(plan->id);
  world.change_scene(scene, kh::SceneState::running);
  if (is_resumed) world.api().check(world.api().scenes->raise(world.api().context, scene.handle()));
  go_on(flow, is_resumed ? "resume" : "arrive");
}

void Engine::cover_others(Entity scene, Name below, Entity traveller) const {
  std::vector<SceneStateCoveredItem> covered;
  for (const Entity other : world.scene_stack().to_vector()) {
    const kh::SceneInfo info = *world.scene_info(other);
    if (other == kh::world_entity || is_held(other) || below == names::run) continue;
    covered.push_back({other, info.state == kh::SceneState::paused, info.visible});
    world.change_scene(other, kh::SceneState::paused, info.visible && below != names::hide);
  }
  world.add(scene, SceneState{.left = position_of(world, traveller), .covered = covered});
}

Entity Engine::traveller_of(const SceneChange& change) const {
  const bool outlives_scenes = world.alive(change.actor) && !world.scene_of(change.actor) &&
                               change.actor != kh::world_entity;
  return outlives_scenes ? change.actor : interpreter_->actor_of({});
}

// A component such as a collider brings a transform of zeros with it, which is no position.
bool Engine::has_position(Entity entity) const {
  const std::optional<Transform> pose = world.find<Transform>(entity);
  if (!pose) return false;
  const auto is_placed = [name = world.name_of(entity)](const Blueprint& each) {
    return each.id == name && (each.transform || each.components.contains("game.engine.transform"));
  };
  return pose->x != 0 || pose->y != 0 || std::ranges::any_of(shared().world.instances, is_placed);
}

void Engine::arrive(Progress& flow, bool is_resumed) {
  const SceneChange change = flow.changes.front();
  const Entity scene = world.scene(change.scene);
  const ScenePlan* plan = shared().scene(change.scene);
  const Entity traveller = traveller_of(change);
  world.emit(SceneEntered{change.scene, flow.previous, change.entry, is_resumed});
  finish_change(flow);

  std::optional<Transform> pose;
  Name entry = change.entry;
  if (is_resumed) {
    for (const auto& [entity, x, y, z, yaw] :
         world.find<SceneState>(scene).value_or(SceneState()).left) {
      if (entity == traveller) pose = Transform{x, y, z, yaw};
    }
    world.remove<SceneState>(scene);
  } else if (!entry && plan != nullptr && (flow.previous || !has_position(traveller))) {
    entry = plan->default_entry;  // At the very start, the position that it was given holds.
  }
  if (entry) {
    const auto spot =
        find_place(world.text(change.scene).append("/").append(world.view(entry)), scene, {});
    if (spot) pose = spot->pose;
  }
  const Entity home = world.scene_of(traveller);
  if (!traveller || (home && home != scene)) return;
  if (pose) {
    // Kits may move it aside, as from a tile that is taken, but not keep it out.
    BeforeTeleport hook{traveller, world.scene_id(scene), pose->x, pose->y};
    keep(flow);
    if (world.ask(hook).ok() && std::isfinite(hook.x) && std::isfinite(hook.y))
      pose = Transform{hook.x, hook.y, pose->z, pose->yaw};
    put_at(traveller, *pose);
  } else if (scene) {
    update_zones({.scene = scene}, traveller);
  }
}

void Engine::pop(Progress& flow) {
  std::vector<Entity> stack = world.scene_stack().to_vector();
  std::erase_if(stack, [&](Entity scene) { return is_held(scene); });
  if (stack.size() < 2) return;
  const Entity top = stack.back();
  stack.pop_back();
  uncover(flow, top, stack, [&] { leave(top, world.scene_info(stack.back())->id); });
}

void Engine::uncover(Progress& flow, Entity pushed, const std::vector<Entity>& others,
                     const std::function<void()>& between) {
  const SceneState state = world.find<SceneState>(pushed).value_or(SceneState());
  const std::vector<SceneStateCoveredItem> covered = state.covered.to_vector();
  const std::vector<SceneStateLeftItem> left = state.left.to_vector();
  between();
  for (const auto& [scene, was_paused, was_visible] : covered) {
    if (is_loaded(scene) && scene != kh::world_entity && scene != pushed)
      world.change_scene(scene, state_for(was_paused), was_visible);
  }
  for (const Entity scene : others) {
    const ScenePlan* plan = shared().scene(world.scene_info(scene)->id);
    if (plan != nullptr && plan->is_world()) flow.level = plan->id;
  }
  keep(flow);
  for (const auto& [entity, x, y, z, yaw] : left) {
    if (world.alive(entity)) put_at(entity, {x, y, z, yaw});
  }
}

}  // namespace kits::game_engine
