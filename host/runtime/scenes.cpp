#include "runtime/scenes.hpp"

#include <utility>

#include "documents/limits.hpp"
#include "manifest/strings.hpp"
#include "runtime/world.hpp"
#include "store/misuse.hpp"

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

void Scenes::check_is_scene(kh_entity scene) const {
  if (scene == KH_WORLD_ENTITY) misuse("the world itself always runs");
  if (world_.state.store.scene_with_entity(scene) == 0) misuse("entity {} is not a scene", scene);
}

void Scenes::add(Request request) {
  request.depth = depth_;
  requests_.push_back(std::move(request));
}

void Scenes::request(kh_entity scene, std::uint32_t state, bool visible) {
  check_is_scene(scene);
  if (state > KH_SCENE_DISCARDED) misuse("{} is not a state of a scene", state);
  add({Request::Kind::change, scene, state, visible});
}

void Scenes::request_raise(kh_entity scene) {
  check_is_scene(scene);
  add({Request::Kind::raise, scene});
}

void Scenes::request_event(std::uint32_t event, Record record) {
  add({Request::Kind::emit, 0, 0, false, event, std::move(record)});
}

void Scenes::request_announcement(kh_entity scene) { add({Request::Kind::announce, scene}); }

void Scenes::apply_requests() {
  while (!requests_.empty()) {
    // Kits hear of an edit under the new content, and of a scene under the config that it brings.
    const bool is_announcement = requests_.front().kind == Request::Kind::announce;
    if (is_announcement ? world_.choose_game() : world_.next_game() != nullptr) break;
    if (requests_.front().depth == limits::scene_steps) stop_loop();
    const Request request = std::move(requests_.front());
    requests_.pop_front();
    depth_ = request.depth + 1;
    apply(request);
    world_.bus.drain();
  }
  depth_ = 0;
}

void Scenes::stop_loop() {
  const Store& store = world_.state.store;
  const std::string& last = store.scenes()[store.scene_with_entity(last_entered_)].id;
  world_.runtime.stop(
      {Severity::error,
       "scene-loop",
       fmt::format("scene changes were still causing more after {} steps at tick {}{}",
                   limits::scene_steps, world_.state.tick,
                   last.empty() ? "" : "; the last to be entered was " + quoted(last)),
       {},
       "look for scenes that enter or leave each other on entry"});
  throw Stopped();
}

void Scenes::apply(const Request& request) {
  switch (request.kind) {
    case Request::Kind::change: return change(request);
    case Request::Kind::emit:
      return world_.bus.emit(request.event, request.record.data(), request.record.type()->size());
    case Request::Kind::raise:
      if (std::erase(world_.state.scene_stack, request.scene) == 0) return;
      world_.state.scene_stack.push_back(request.scene);
      world_.note_scene_change();
      return;
    case Request::Kind::announce:
      last_entered_ = request.scene;
      for (std::uint32_t kit = 0; kit < world_.state.kits.size(); ++kit) {
        world_.runtime.run_stage(kit, Stage::scene_enter, permit::writing, &kh_kit::scene_enter,
                                 request.scene);
      }
      return;
  }
}

void Scenes::change(const Request& request) {
  State& state = world_.state;
  const std::uint32_t index = state.store.scene_with_entity(request.scene);
  if (index == 0) return;  // An earlier request discarded it.
  const bool was_loaded = is_loaded(state.store.scene(index).state);

  if (was_loaded && !is_loaded(request.state)) {
    for (auto kit = static_cast<std::uint32_t>(state.kits.size()); kit-- > 0;) {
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
  world_.note_scene_change();
  if (!was_loaded && is_loaded(request.state)) {
    state.scene_stack.push_back(request.scene);
    requests_.push_front({Request::Kind::announce, request.scene, 0, false, 0, {}, request.depth});
  }
}

void Scenes::discard(std::uint32_t scene) {
  Store& store = world_.state.store;
  world_.state.parking.discard_scene(store.scene(scene).entity, store);
  for (const std::uint32_t index : store.ordered()) {
    const Table& table = store.table(index);
    while (table.key().scene == scene && table.size() > 0) {
      world_.structure.despawn_now(table.entities()[table.size() - 1]);
    }
  }
  store.remove_scene(scene);
}

std::set<std::string> assets_in_use(const World& world) {
  std::set<std::string> files;
  const Store& store = world.state.store;
  for (const kh_entity scene : world.state.scene_stack) {
    const std::string& id = store.scenes()[store.scene_of(scene)].id;
    if (const ScenePlan* plan = world.game.scenes.find(hash_name(id))) {
      files.insert(plan->assets.begin(), plan->assets.end());
    }
  }
  return files;
}

// A load goes on only as ticks do, so it may not be stopped.
bool is_time_stopped(const World& world) {
  const Store& store = world.state.store;
  return world.state.loading.scene.empty() &&
         std::ranges::any_of(world.state.scene_stack, [&](kh_entity entity) {
           const Scene& scene = store.scenes()[store.scene_of(entity)];
           const ScenePlan* plan = world.game.scenes.find(hash_name(scene.id));
           return scene.visible && plan != nullptr && plan->stops_time;
         });
}

}  // namespace kithost
