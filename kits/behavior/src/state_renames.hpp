#pragma once

#include <string>
#include <vector>

#include "kit.hpp"

namespace kits::behavior {

/// A migration names a state as "state/MACHINE/STATE".
inline constexpr std::string_view state_kind = "state";
inline constexpr std::string_view machine_kind = "behavior.statemachine";

/// The renames of states in the load that is under way.
class StateRenames {
 public:
  // Runs have their machines' last ids already, so each rename follows its machine's later ones.
  explicit StateRenames(const kh::World& world) : world_(world) {
    for (const auto& [kind, from, to] : world.renames()) {
      if (kind == state_kind) {
        const std::size_t slash = from.find('/');
        all_.push_back({std::string(from.substr(0, slash)), std::string(from.substr(slash + 1)),
                        std::string(to.substr(to.find('/') + 1))});
      }
      for (Rename& each : all_) {
        if (kind == machine_kind && each.machine == from) each.machine = to;
      }
    }
    // An entry may also call a machine by its old id after it has renamed that machine.
    for (Rename& each : all_) {
      for (const auto& [kind, from, to] : world.renames()) {
        if (kind == machine_kind && each.machine == from && !world.has_document(machine_kind, from))
          each.machine = to;
      }
    }
  }

  [[nodiscard]] bool empty() const { return all_.empty(); }

  /// `runs` are those of `machines` or of `parked-states`.
  template <class Item>
  [[nodiscard]] std::vector<Item> applied_to(std::vector<Item> runs) const {
    for (Item& run : runs) {
      for (const Rename& each : all_) {
        if (run.machine.is(each.machine) && run.state.is(each.from))
          run.state = world_.name(each.to);
      }
    }
    return runs;
  }

 private:
  struct Rename {
    std::string machine;
    std::string from;
    std::string to;
  };

  const kh::World& world_;
  std::vector<Rename> all_;
};

}  // namespace kits::behavior
