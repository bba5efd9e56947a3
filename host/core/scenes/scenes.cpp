#include "scenes/scenes.hpp"

#include <kithost/host/limits.hpp>

#include <utility>

#include "world/misuse.hpp"
#include "world/world.hpp"

namespace kithost {
namespace {

bool is_loaded(std::uint32_t state) {
  return state == KH_SCENE_RUNNING || state == KH_SCENE_PAUSED;
}

}  // namespace

kh_entity Scenes::create(kh_name id) {
  Store& store = world_.state.store;
  const std::string& text = checked_name(world_.names, id, "a scene");
  if (store.scene_named(text) != 0) misuse("there is a scene {} already", quoted(text));
  store.check_room(1);
  const std::uint32_t scene = store.add_scene(text);
  return store.scene(scene).entity = world_.structure.spawn_bare(scene);
}

void Scenes::request(kh_entity scene, std::uint32_t state, bool visible) {
  if (world_.state.store.scene_with_entity(scene) == 0) misuse("entity {} is not a scene", scene);
  if (state > KH_SCENE_DISCARDED) misuse("{} is not a state of a scene", state);
  requests_.push_back({scene, state, visible});
}

void Scenes::apply_requests() {
  for (std::size_t round = 0; !requests_.empty(); ++round) {
    if (round == limits::cascade_depth) {
      const Store& store = world_.state.store;
      const Scene& scene = store.scenes()[store.scene_with_entity(requests_.front().scene)];
      world_.runtime.stop(
          {Severity::error,
           "scene-loop",
           fmt::format("scene changes were still causing more after {} rounds at tick {}, the last "
                       "of {}",
                       limits::cascade_depth, world_.state.tick, quoted(scene.id)),
           {},
           "look for scenes that enter or leave each other on entry"});
      throw Stopped();
    }
    for (const Request& request : std::exchange(requests_, {})) apply(request);
  }
}

void Scenes::apply(const Request& request) {
  State& state = world_.state;
  const std::uint32_t index = state.store.scene_with_entity(request.scene);
  if (index == 0) return;  // An earlier request discarded it.
  const bool was_loaded = is_loaded(state.store.scene(index).state);
  const auto kit_count = static_cast<std::uint32_t>(state.kits.size());

  if (was_loaded && !is_loaded(request.state)) {
    for (std::uint32_t kit = kit_count; kit-- > 0;) {
      world_.runtime.run_stage(kit, Stage::scene_exit, permit::writing, &kh_kit::scene_exit,
                               request.scene);
    }
    world_.bus.drain();
    std::erase(state.scene_stack, request.scene);
  }
  if (request.state == KH_SCENE_DISCARDED) {
    discard(index);
  } else {
    state.store.scene(index).state = request.state;
    state.store.scene(index).visible = request.visible && is_loaded(request.state);
  }
  world_.scenes_changed = true;
  if (!was_loaded && is_loaded(request.state)) {
    state.scene_stack.push_back(request.scene);
    for (std::uint32_t kit = 0; kit < kit_count; ++kit) {
      world_.runtime.run_stage(kit, Stage::scene_enter, permit::writing, &kh_kit::scene_enter,
                               request.scene);
    }
  }
  world_.bus.drain();
}

void Scenes::discard(std::uint32_t scene) {
  Store& store = world_.state.store;
  for (const std::uint32_t index : store.ordered()) {
    const Table& table = store.table(index);
    while (table.key().scene == scene && table.size() > 0) {
      world_.structure.despawn_now(table.entities()[table.size() - 1]);
    }
  }
  store.remove_scene(scene);
}

}  // namespace kithost
