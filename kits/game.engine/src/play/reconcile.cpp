// Brings a world in line with today's content: as it starts, and after a load, reload or edit.

#include <algorithm>

#include "../engine.hpp"
#include "migration.hpp"

namespace kits::game_engine {
namespace {

bool is_removed(const Node& removals, std::string_view kind, std::string_view id) {
  return std::ranges::any_of(removals.items(), [&](const Node& each) {
    return each["kind"].as_text() == kind && each["id"].as_text() == id;
  });
}

std::string why_unplaced(const kh::World& world, const Ledger::Entry& entry) {
  if (entry.id) return world.format("its document no longer has the instance {:?}", entry.id);
  return world.format("its document has no instance that is surely the {} at {}",
                      entry.archetype ? world.text(entry.archetype) : "one", entry.place);
}

}  // namespace

// Nothing is removed or parked until the migrations' actions have had their chance to read it.
void Engine::reconcile() {
  const Renames renames(world.renames());
  apply_renames(world, shared(), renames);
  std::vector<Population::Member> members = populate(renames);
  run_migrations(world.pending_migrations()["actions"]);
  const Node pending = world.pending_migrations();  // After a failed action it has no removals.
  if (pending["remove"].size() != 0) {
    apply_removals(world, pending["remove"]);
    members = populate({});
  }

  const std::vector<Entity> lost_scenes = find_lost_scenes();
  park_lost_instances(members, lost_scenes);
  leave_lost_scenes(lost_scenes);
  for (const Entity scene : lost_scenes) {
    if (is_removed(pending["remove"], scene_kind, world.view(world.scene_id(scene)))) {
      world.change_scene(scene, kh::SceneState::discarded);
    } else {
      world.park(scene, "the game no longer has it");
    }
  }
  park_lost_archetypes();
  complete_edited_quests();

  Progress flow = progress();
  if (!shared().flow.start || flow.scene || !flow.changes.empty()) return;
  if (!flow.visited.empty()) return return_to_known_scene(flow);
  enqueue({.how = world.name("load"), .scene = shared().flow.start});
}

// A scene that is kept exists from the start, so that things can go on there, and rules can reach
// into it, before the player has been.
std::vector<Population::Member> Engine::populate(const Renames& renames) {
  const Content& content = shared();
  Population population(world, content, renames);
  population.add(content.world, kh::world_entity);
  for (const ScenePlan& plan : content.scenes) {
    Entity scene = world.scene(plan.id);
    if (scene == kh::world_entity) scene = {};
    if (!scene && plan.is_kept) scene = world.create_scene(plan.id);
    if (scene) population.add(plan, scene);
  }
  population.finish();
  return population.members();
}

void Engine::run_migrations(const Node& indexes) {
  for (const Node& index : indexes.items()) {
    const Rule& rule = shared().program.migrations.at(static_cast<std::size_t>(index.as_integer()));
    const Interpreter::Frame frame(*interpreter_, rule.scope, {}, {});
    if (interpreter_->run(rule.then)) continue;
    world.api().check(world.api().saves->cancel_removals(world.api().context));
    world.warning(rule.source, codes::migration_failed,
                  kh::format("this migration's actions stopped early, so nothing is removed: {}",
                             interpreter_->stop.message),
                  "guard the action with an `if`, and give that an `else`");
  }
}

// A scene that another kit made has no ledger, and has never been visited by the flow.
std::vector<Entity> Engine::find_lost_scenes() const {
  std::set<Entity> made;
  for (const Entity scene : scenes_with_ledgers(world)) made.insert(scene);
  for (const Name id : progress().visited) made.insert(world.scene(id));
  std::vector<Entity> lost;
  for (const Entity scene : made) {
    const Name id = scene != kh::world_entity ? world.scene_id(scene) : Name();
    if (id && shared().scene(id) == nullptr && !world.has_document(scene_kind, world.view(id)))
      lost.push_back(scene);
  }
  return lost;
}

void Engine::park_lost_instances(const std::vector<Population::Member>& members,
                                 const std::vector<Entity>& lost_scenes) {
  const auto stands_in_lost_scene = [&](Entity entity) {
    return std::ranges::binary_search(lost_scenes, world.scene_of(entity));
  };
  for (const Population::Member& member : members) {
    if (!world.alive(member.entity)) continue;
    if (member.blueprint == nullptr) {
      if (!member.entry.adopted) world.park(member.entity, why_unplaced(world, member.entry));
    } else if (stands_in_lost_scene(member.entity)) {
      bring_home(member);
    }
  }
  for (const Entity scene : lost_scenes) {
    for (const Ledger::Entry& entry : Ledger(world, scene).entries) {
      if (!world.alive(entry.entity) || stands_in_lost_scene(entry.entity)) continue;
      world.park(entry.entity, world.format("the game no longer has the scene {:?}, which made it",
                                            world.scene_id(scene)));
    }
  }
}

void Engine::bring_home(const Population::Member& member) {
  const Entity entity = member.entity;
  const Name name = world.name_of(entity);
  if (name && find_named(world, member.home, world.view(name))) return;
  world.warning(
      codes::moved,
      world.format("{} stood in the scene {:?}, which has gone, and is back where it began",
                   game_engine::show(world, entity, &world),
                   world.scene_id(world.scene_of(entity))));
  world.tell_player(
      "Something stood in a place that is no longer in the game, and has been moved.");
  world.set_scene(entity, member.home);
  if (member.blueprint->transform) put_at(entity, *member.blueprint->transform);
}

// The player stays whatever becomes of their archetype, since a loaded game must be playable.
void Engine::park_lost_archetypes() const {
  std::vector<std::pair<Entity, Name>> unknown;
  world.each<Entity, const Instance::Field::archetype>(kh::everywhere, [&](Entity entity, Name id) {
    if (id && !shared().archetypes.contains(id) && entity != kh::world_entity &&
        !world.name_of(entity).is("player")) {
      unknown.emplace_back(entity, id);
    }
  });
  std::map<Name, bool> is_lost;
  for (const auto& [entity, id] : unknown) {
    if (!is_lost.contains(id)) is_lost[id] = !world.has_document(archetype_kind, world.view(id));
    if (is_lost[id]) world.park(entity, world.format("the game has no archetype {:?}", id));
  }
}

}  // namespace kits::game_engine
