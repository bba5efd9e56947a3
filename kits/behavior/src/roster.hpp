#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "library.hpp"
#include "parked_runs.hpp"
#include "state_renames.hpp"

namespace kits::behavior {

/// What is stored of one machine on one entity.
using Run = MachinesRunsItem;

/// One machine on one entity. Actions may end the entity, so its `Run` is sought anew after them.
struct Subject {
  kh::Entity entity;
  const Machine* machine = nullptr;

  bool operator==(const Subject&) const = default;
};

/// Keeps which entities run which machines, and in what state. It runs no actions.
class Roster {
 public:
  Roster(const kh::World& world, const Library& library)
      : world_(world), library_(library), parked_(world) {}

  [[nodiscard]] std::vector<Run> runs_of(kh::Entity entity) const {
    const auto machines = world_.find<Machines>(entity);
    return machines ? machines->runs.to_vector() : std::vector<Run>();
  }

  [[nodiscard]] std::optional<Run> find(const Subject& subject) const {
    const auto machines = world_.find<Machines>(subject.entity);
    if (!machines) return std::nullopt;
    for (const Run& run : machines->runs) {
      if (run.machine == subject.machine->id) return run;
    }
    return std::nullopt;
  }

  /// Replaces a run that `find` has just given.
  void put(kh::Entity entity, const Run& run) {
    const kh::List<Run> before = world_.get<Machines>(entity).runs;
    std::vector<Run>& runs = spare_runs_;
    runs.assign(before.begin(), before.end());
    Run& stored = *std::ranges::find(runs, run.machine, &Run::machine);
    const bool has_moved = stored.state != run.state;
    const bool has_entered = stored.pending && !run.pending;
    stored = run;
    world_.assign<Machines::Field::runs>(entity, runs);
    if (has_moved) {
      show_states(entity, runs);
      parked_.erase(entity, run.machine);  // Play has moved on, and that wins.
    }
    if (has_entered && !needs_waking(runs)) world_.remove<MachinesAwake>(entity);
  }

  [[nodiscard]] bool is_frozen(const Subject& subject) const {
    if (subject.machine->everywhere) return false;
    const kh::Entity scene = world_.scene_of(subject.entity);
    const auto info = world_.scene_info(scene ? scene : subject.entity);
    return info && info->state != kh::SceneState::running;
  }

  /// The runs that a tick must look at, in query order and then by machine. They last until the
  /// next call. `test_for` gives, for a machine, a test of whether a run of it is wanted.
  template <class TestFor>
  [[nodiscard]] const std::vector<Subject>& awake(TestFor test_for) {
    awake_.clear();
    world_.runs<kh::Entity, const Machines::Field::runs, kh::With<MachinesAwake>>(
        library_.reaches_everywhere ? kh::everywhere : kh::Scope{},
        [&](std::span<const kh::Entity> entities, std::span<const kh::List<Run>> all_runs) {
          // Neighbours mostly run the same machine, so the last one's test is kept.
          kh::Name id;
          const Machine* machine = nullptr;
          decltype(test_for(*machine)) is_wanted;
          for (const kh::List<Run>& runs : all_runs) {
            if (runs.size() == 1 && runs[0].machine == id && !is_wanted(runs[0])) continue;
            for (const Run& run : runs) {
              if (run.machine != id) {
                id = run.machine;
                machine = library_.find(id);
                if (machine != nullptr) is_wanted = test_for(*machine);
              }
              if (machine != nullptr && is_wanted(run))
                wake({entities[static_cast<std::size_t>(&runs - all_runs.data())], machine});
            }
          }
        });
    return awake_;
  }

  [[nodiscard]] kh::List<kh::Entity> audience(const Machine& machine) const {
    return *world_.call(game_engine::RulesSelect{.scope = machine.scope});
  }

  /// For `reconcile`. It also parks what an edit has taken away, and brings back what has returned.
  void match_all() const {
    std::vector<kh::Entity> entities;
    world_.each<kh::Entity, kh::With<Machines>>(
        kh::everywhere, [&](kh::Entity entity) { entities.push_back(entity); });
    for (const auto& [id, machine] : library_.machines) {
      for (const kh::Entity entity : audience(machine)) entities.push_back(entity);
    }
    std::ranges::sort(entities);
    entities.erase(std::ranges::unique(entities).begin(), entities.end());
    const StateRenames renames(world_);
    for (const kh::Entity entity : entities) {
      if (!renames.empty()) rename_states(entity, renames);
      park_lost_states(entity);
      static_cast<void>(match(entity));
      restore_parked_states(entity);
    }
  }

  /// Gives the entity the machines that are `on` it, and no others. Tells which are new.
  [[nodiscard]] std::vector<Subject> match(kh::Entity entity) const {
    if (!world_.alive(entity)) return {};
    const std::vector<Run> before = runs_of(entity);
    const std::vector<kh::Name> wanted = machines_on(entity);
    if (before.empty() && wanted.empty()) return {};

    std::vector<Run> runs;
    for (const Run& run : before) {
      if (!run.machine || has(runs, run.machine)) continue;
      const Machine* machine = library_.find(run.machine);
      if (machine == nullptr) {
        runs.push_back(run);  // Inert until its document returns.
      } else if (std::ranges::find(wanted, run.machine) == wanted.end()) {
        world_.emit(MachineStop{.entity = entity, .machine = run.machine, .state = run.state});
      } else {
        runs.push_back(machine->state(run.state) ? run : restart({entity, machine}, run.state));
      }
    }
    std::vector<Subject> started;
    for (const kh::Name id : wanted) {
      if (has(runs, id)) continue;
      const Machine* machine = library_.find(id);
      runs.push_back(first_run(*machine));
      started.push_back({entity, machine});
      world_.emit(MachineStart{.entity = entity, .machine = id, .state = machine->initial});
    }
    store(entity, runs);
    return started;
  }

  /// As in "daily-stamina of player".
  [[nodiscard]] std::string describe(const Subject& subject) const {
    return world_.format("{} of {}", subject.machine->id, describe(subject.entity));
  }

  [[nodiscard]] std::string describe(kh::Entity entity) const {
    const kh::Name name = world_.alive(entity) ? world_.name_of(entity) : kh::Name();
    return name ? world_.text(name) : kh::format("entity {}", entity.handle());
  }

 private:
  [[gnu::noinline]] void wake(const Subject& subject) {
    if (!library_.reaches_everywhere || !is_frozen(subject)) awake_.push_back(subject);
  }

  static bool has(const std::vector<Run>& runs, kh::Name machine) {
    return std::ranges::find(runs, machine, &Run::machine) != runs.end();
  }

  void rename_states(kh::Entity entity, const StateRenames& renames) const {
    if (std::vector<Run> runs = renames.applied_to(runs_of(entity)); !runs.empty())
      store(entity, runs);
    if (const auto parked = world_.find<ParkedStates>(entity))
      world_.assign<ParkedStates::Field::runs>(entity,
                                               renames.applied_to(parked->runs.to_vector()));
  }

  void park_lost_states(kh::Entity entity) const {
    const std::vector<kh::Name> wanted = machines_on(entity);
    for (const Run& run : runs_of(entity)) {
      const Machine* machine = library_.find(run.machine);
      const bool has_place = machine == nullptr || (machine->state(run.state) != nullptr &&
                                                    std::ranges::count(wanted, run.machine) != 0);
      // One that is parked already has not moved since it began again, and so holds nothing new.
      if (has_place || parked_.find(entity, run.machine)) continue;
      parked_.add(entity, {run.machine, run.state, run.ticks});
      if (run.state == machine->initial) continue;
      world_.tell_player(
          "Part of this game has changed, so some of what was going on begins again.");
    }
  }

  void restore_parked_states(kh::Entity entity) const {
    if (!world_.has<ParkedStates>(entity)) return;
    std::vector<Run> runs = runs_of(entity);
    for (Run& run : runs) {
      const Machine* machine = library_.find(run.machine);
      const auto parked = parked_.find(entity, run.machine);
      if (!parked || machine == nullptr || machine->state(parked->state) == nullptr) continue;
      if (run.state != parked->state) {
        world_.emit(StateChange{
            .entity = entity, .machine = run.machine, .from = run.state, .to = parked->state});
      }
      run.state = parked->state;
      run.ticks = parked->ticks;
      run.pending = false;
      parked_.erase(entity, run.machine);
    }
    if (!runs.empty()) store(entity, runs);
  }

  /// By id.
  [[nodiscard]] std::vector<kh::Name> machines_on(kh::Entity entity) const {
    std::vector<kh::Name> found;
    const auto add = [&](kh::Name word) {
      const auto [first, last] = library_.audiences.equal_range(word);
      for (auto entry = first; entry != last; ++entry) found.push_back(entry->second);
    };
    add(world_.name_of(entity));
    if (const auto scene = world_.scene_info(entity)) add(scene->id);
    if (const auto instance = world_.find<game_engine::Instance>(entity)) {
      add(instance->archetype);
      for (const kh::Name tag : instance->tags) add(tag);
    }
    std::ranges::sort(found, {}, [&](kh::Name id) { return world_.view(id); });
    found.erase(std::ranges::unique(found).begin(), found.end());
    std::erase_if(found, [&](kh::Name id) {
      return !*world_.call(
          game_engine::RulesApplies{.scope = library_.find(id)->scope, .entity = entity});
    });
    return found;
  }

  // It counts from this morning, so that a latecomer catches up with its schedule.
  [[nodiscard]] Run first_run(const Machine& machine) const {
    return {.machine = machine.id,
            .state = machine.initial,
            .pending = machine.state(machine.initial)->entry.has_value(),
            .day = library_.dates ? world_.state<calendar::State>().daysPassed : 0};
  }

  [[nodiscard]] Run restart(const Subject& subject, kh::Name lost) const {
    const Machine& machine = *subject.machine;
    world_.warning(
        machine.source["states"], codes::missing_content,
        world_.format("{} was in the state {:?}, which has gone", describe(subject), lost),
        world_.format(
            "it begins again in {:?}, and goes back if the state returns before it has moved on",
            machine.initial));
    world_.emit(StateChange{
        .entity = subject.entity, .machine = machine.id, .from = lost, .to = machine.initial});
    return first_run(machine);
  }

  void store(kh::Entity entity, std::vector<Run>& runs) const {
    if (runs.empty()) {
      world_.remove<Machines>(entity);
      world_.remove<MachinesAwake>(entity);
      return;
    }
    std::ranges::sort(runs, {}, [&](const Run& run) { return world_.view(run.machine); });
    if (!world_.has<Machines>(entity)) world_.add<Machines>(entity);
    world_.assign<Machines::Field::runs>(entity, runs);
    show_states(entity, runs);
    if (needs_waking(runs) && !world_.has<MachinesAwake>(entity)) {
      world_.add<MachinesAwake>(entity);
    }
  }

  void show_states(kh::Entity entity, const std::vector<Run>& runs) const {
    std::vector<std::pair<kh::Text, kh::Value>> states;
    states.reserve(runs.size());
    for (const Run& run : runs) {
      states.emplace_back(world_.view(run.machine), kh::Text(world_.view(run.state)));
    }
    world_.assign<Machines::Field::states>(entity, world_.make_map(states));
  }

  [[nodiscard]] bool needs_waking(const std::vector<Run>& runs) const {
    return std::ranges::any_of(runs, [&](const Run& run) {
      const Machine* machine = library_.find(run.machine);
      return machine != nullptr && (run.pending || machine->is_polled || !machine->times.empty());
    });
  }

  const kh::World& world_;
  const Library& library_;
  ParkedRuns parked_;
  std::vector<Run> spare_runs_;
  std::vector<Subject> awake_;
};

}  // namespace kits::behavior
