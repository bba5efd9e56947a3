#include "population.hpp"

#include <algorithm>
#include <tuple>

#include "matching.hpp"
#include "merge.hpp"

namespace kits::game_engine {
namespace {

Entity make_bare(const kh::World& world, const Blueprint& blueprint, Entity scene) {
  const kh::SpawnOptions options{.name = blueprint.id, .scene = scene};
  const Instance instance{.archetype = blueprint.archetype, .kind = blueprint.kind};
  return blueprint.transform ? world.spawn(options, instance, *blueprint.transform)
                             : world.spawn(options, instance);
}

void hand_over(const kh::World& world, const Content& content, Entity entity, Name archetype,
               Name kind) {
  if (!world.alive(entity)) return;
  world.emit(Spawned{entity, archetype, kind});
  const auto found = content.kinds.find(kind);
  if (found == content.kinds.end() || !found->second) return;
  struct {
    Entity entity;
    Name archetype;
  } args{entity, archetype};
  const kh_call request{sizeof(kh_call), &args, sizeof args,    0,
                        entity.handle(), 0,     KH_ORIGIN_GAME, 0};
  kh_outcome outcome{sizeof(kh_outcome), nullptr, 0, 0, {}};
  const kh::Api& api = world.api();
  api.check(api.calls->call(api.context, *found->second, &request, &outcome));
}

auto members_of(const Ledger::Entry& entry) {
  return std::tie(entry.key, entry.id, entry.number, entry.archetype, entry.place, entry.author,
                  entry.parked);
}

}  // namespace

Entity Population::spawn(const kh::World& world, const Content& content, const Blueprint& blueprint,
                         Entity scene) {
  const Entity entity = make_bare(world, blueprint, scene);
  for (const auto& [name, component] : blueprint.components)
    add_component(world, entity, component, blueprint.source);
  for (const auto& [path, fact] : blueprint.facts) {
    if (!fact.is_default) set_fact(world, entity, fact);
  }
  hand_over(world, content, entity, blueprint.archetype, blueprint.kind);
  return entity;
}

void Population::add(const ScenePlan& plan, Entity scene) {
  Site& site = sites_.emplace_back(Site{&plan, Ledger(world_, scene), {}});
  Ledger& ledger = site.ledger;
  const auto matches = match_instances(world_, ledger, plan.instances);
  std::vector<bool> is_matched(ledger.entries.size());
  std::vector<Ledger::Entry> entries(plan.instances.size());
  site.ages.resize(entries.size());
  // Those that are known come first, so that a name which one gives up is free for a new one.
  for (const bool is_known : {true, false}) {
    for (std::size_t index = 0; index < entries.size(); ++index) {
      if (matches[index].has_value() != is_known) continue;
      const Blueprint& blueprint = plan.instances[index];
      Ledger::Entry& entry = entries[index];
      if (const std::optional<std::size_t> match = matches[index]) {
        is_matched[*match] = true;
        entry = ledger.entries[*match];
        follow_id(entry, blueprint);
      } else {
        entry.key = ledger.new_key(blueprint.key);
        site.ages[index] = make_or_adopt(site, blueprint, entry);
      }
      entry.id = blueprint.id;
      entry.number = blueprint.number;
      entry.archetype = blueprint.archetype;
      entry.place = blueprint.place;
      entry.author = blueprint.author;
      entry.parked = false;
    }
  }
  for (std::size_t index = 0; index < is_matched.size(); ++index) {
    if (!is_matched[index]) entries.emplace_back(ledger.entries[index]).parked = true;
  }
  ledger.has_changed = ledger.has_changed ||
                       !std::ranges::equal(entries, ledger.entries, {}, members_of, members_of);
  ledger.entries = std::move(entries);
}

// One that returns from being parked may have lost its name to another entity meanwhile.
void Population::follow_id(const Ledger::Entry& entry, const Blueprint& blueprint) const {
  if (!world_.alive(entry.entity) || (entry.id == blueprint.id && !entry.parked)) return;
  const Entity scene = world_.scene_of(entry.entity);
  if (!blueprint.id ||
      !find_named(world_, scene ? scene : kh::world_entity, world_.view(blueprint.id)))
    world_.set_name(entry.entity, blueprint.id);
}

// The name may be taken by one that a kit or a rule made, or that a save has kept without its
// ledger.
Population::Age Population::make_or_adopt(const Site& site, const Blueprint& blueprint,
                                          Ledger::Entry& entry) const {
  const Entity scene = site.ledger.scene;
  const Entity namesake =
      blueprint.id ? find_named(world_, scene, world_.view(blueprint.id)) : Entity();
  entry.entity = namesake ? namesake : make_bare(world_, blueprint, scene);
  entry.adopted = static_cast<bool>(namesake);
  if (!namesake) return Age::fresh;
  if (!world_.has<Instance>(namesake))
    world_.add(namesake, Instance{.archetype = blueprint.archetype, .kind = blueprint.kind});
  // Before the first tick, only a kit's `start` can have given it values, and content overrides
  // that.
  return world_.tick().number == 0 ? Age::fresh : Age::adopted;
}

void Population::finish() {
  for (Site& site : sites_) {
    Merge merge(world_, content_, site.ledger, former_names_);
    if (site.ledger.scene == kh::world_entity) merge.merge_variables();
    for (std::size_t index = 0; index < site.ages.size(); ++index) {
      const Ledger::Entry& entry = site.ledger.entries[index];
      if (world_.alive(entry.entity))
        merge.merge_instance(site.plan->instances[index], entry, site.ages[index] == Age::fresh);
    }
    merge.retract();
    site.ledger.store();
  }
  for (const Site& site : sites_) {
    for (std::size_t index = 0; index < site.ages.size(); ++index) {
      if (site.ages[index] == Age::known) continue;
      const Blueprint& blueprint = site.plan->instances[index];
      hand_over(world_, content_, site.ledger.entries[index].entity, blueprint.archetype,
                blueprint.kind);
    }
  }
}

std::vector<Population::Member> Population::members() const {
  std::vector<Member> all;
  for (const Site& site : sites_) {
    for (std::size_t index = 0; index < site.ledger.entries.size(); ++index) {
      const Ledger::Entry& entry = site.ledger.entries[index];
      if (!world_.alive(entry.entity)) continue;
      all.push_back({entry.entity, site.ledger.scene,
                     entry.parked ? nullptr : &site.plan->instances[index], entry});
    }
  }
  return all;
}

Entity find_named(const kh::World& world, Entity scene, std::string_view name) {
  if (scene != kh::world_entity)
    return world.entity(world.text(world.scene_id(scene)).append("/").append(name));
  const Entity found = world.entity(name);
  return found && !world.scene_of(found) ? found : Entity();
}

}  // namespace kits::game_engine
