#pragma once

#include "runtime/world.hpp"
#include "saves/saved.hpp"

namespace kithost {

/// Rebuilds an empty world's entities from a save's host section. It throws Damaged or Misuse when
/// that contradicts itself. Use its steps in the order in which they stand.
class Placement {
 public:
  /// Makes the scenes and the slots. Entities are then alive, but have no rows.
  Placement(const SavedHost& host, World& world);

  /// Marks each of the entities that is still alive as having the component, unless one that it
  /// has excludes that.
  void give(const Handles& entities, std::uint32_t component);

  /// Gives each entity its row, with defaults, in the saved order; then names, parents and fields.
  void finish();

 private:
  void make_scenes();
  void make_slots();
  Slot& claim(kh_entity handle);
  void place_rows();
  void check_scenes();
  void restore_details();

  const SavedHost& host_;
  World& world_;
  Store& store_;
  std::span<Slot> slots_;
  std::map<kh_entity, std::uint32_t> scenes_ = {{0, 0}};
};

}  // namespace kithost
