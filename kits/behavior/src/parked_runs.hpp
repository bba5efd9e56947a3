#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "kit.hpp"

namespace kits::behavior {

/// The component `parked-states`, which has at most one entry for each machine.
class ParkedRuns {
 public:
  using Entry = ParkedStatesRunsItem;

  explicit ParkedRuns(const kh::World& world) : world_(world) {}

  [[nodiscard]] std::optional<Entry> find(kh::Entity entity, kh::Name machine) const {
    for (const Entry& entry : of(entity)) {
      if (entry.machine == machine) return entry;
    }
    return std::nullopt;
  }

  void add(kh::Entity entity, const Entry& entry) const {
    std::vector<Entry> entries = of(entity).to_vector();
    entries.push_back(entry);
    world_.add(entity, ParkedStates{entries});
  }

  void erase(kh::Entity entity, kh::Name machine) const {
    if (!find(entity, machine)) return;
    std::vector<Entry> entries = of(entity).to_vector();
    std::erase_if(entries, [&](const Entry& entry) { return entry.machine == machine; });
    world_.assign<ParkedStates::Field::runs>(entity, entries);
    if (entries.empty()) world_.remove<ParkedStates>(entity);
  }

 private:
  [[nodiscard]] kh::List<Entry> of(kh::Entity entity) const {
    return world_.find<ParkedStates>(entity).value_or(ParkedStates()).runs;
  }

  const kh::World& world_;
};

}  // namespace kits::behavior
