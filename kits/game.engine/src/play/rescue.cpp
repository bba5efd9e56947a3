// Keeps a game playable when the scene that it was saved in has gone.

#include <algorithm>
#include <span>

#include "../engine.hpp"

namespace kits::game_engine {

void Engine::leave_lost_scenes(const std::vector<Entity>& lost) {
  if (const Progress waiting = progress(); waiting.step.is("loading") && !waiting.changes.empty()) {
    const Name coming = waiting.changes.front().scene;
    if (shared().scene(coming) == nullptr)
      on(host::AssetsFailed{coming, "the game no longer has this scene"});
  }
  if (lost.empty()) return;

  const auto is_lost = [&](Entity scene) { return std::ranges::binary_search(lost, scene); };
  std::vector<Entity> stack = world.scene_stack().to_vector();
  std::erase_if(stack, [&](Entity scene) { return is_held(scene); });
  const auto lowest = std::ranges::find_if(stack, is_lost);
  Progress flow = progress();
  if (is_lost(world.scene(flow.level))) flow.level = {};
  if (lowest != stack.end()) {
    world.warning(codes::moved,
                  world.format("play was in the scene {:?}, which has gone, and goes on in another",
                               world.scene_id(*lowest)),
                  "to choose which, rename the scene in content/migrations.yaml");
    world.tell_player(
        "The place where you saved is no longer in the game, so you have been moved.");
    const std::vector<Entity> below(stack.begin(), lowest);
    uncover(flow, *lowest, below, [&] {
      for (const Entity above : std::span(lowest, stack.end())) {
        if (!is_lost(above)) leave(above, {});
      }
    });
    if (below.empty()) flow.scene = {};
  }
  if (world.has<SceneFlow>(kh::world_entity)) keep(flow);

  // If one returns, it is as a scene that was left.
  for (const Entity scene : lost) {
    world.remove<SceneState>(scene);
    std::vector<Entity> zones;
    world.each<Entity, kh::With<Zone>>({.scene = scene},
                                       [&](Entity zone) { zones.push_back(zone); });
    for (const Entity zone : zones) world.assign<Zone::Field::inside>(zone, kh::List<Entity>());
  }
}

// The level that play came from is the nearest to where it was. A menu would start the game over.
void Engine::return_to_known_scene(Progress flow) {
  const ScenePlan* home = shared().scene(shared().flow.start);
  flow.visited.push_back(flow.previous);
  flow.visited.push_back(flow.level);
  for (const Name id : flow.visited) {
    const ScenePlan* plan = shared().scene(id);
    if (plan != nullptr && plan->is_world()) home = plan;
  }
  if (home == nullptr) return;

  Name entry = home->default_entry;
  if (!entry && !home->entries.empty()) entry = world.name(home->entries.begin()->first);
  if (is_held(world.scene(home->id))) entry = {};  // It knows where the player stood.
  const Entity player = traveller_of({});
  const auto& own = shared().world.instances;
  const auto authored = std::ranges::find(own, name_for("player"), &Blueprint::id);
  if (!entry && player && authored != own.end() && authored->transform)
    world.add(player, *authored->transform);
  enqueue({.how = world.name("load"), .scene = home->id, .entry = entry});
}

}  // namespace kits::game_engine
