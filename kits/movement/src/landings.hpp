#pragma once

#include <vector>

#include "steps.hpp"

namespace kits::movement {

/// Keeps walkers out of walls and out of each other, when they or something else arrive by other
/// means than a step.
class Landings {
 public:
  Landings(const kh::World& world, const Ground& ground, const Steps& steps)
      : world_(world), ground_(ground), steps_(steps) {}

  /// The box's corner if the entity fits there, or else the nearest tile that is free.
  [[nodiscard]] kh::Result<Tile> nearest_free(kh::Entity entity, kh::Entity scene,
                                              const Box& box) const;
  /// The same for a jump or a spawn, which is refused if it aims at terrain that blocks the way.
  [[nodiscard]] kh::Result<Tile> allow_arrival(kh::Entity entity, kh::Entity scene,
                                               const Box& box) const;

  void make_room_for(const std::vector<kh::Entity>& entities) const;
  void clear_tile(kh::Entity scene, Tile tile) const;
  /// For `reconcile`.
  void follow_edited_maps() const;

 private:
  void make_room(kh::Entity scene, const Box& area, std::vector<kh::Entity> newcomers) const;
  [[nodiscard]] Tile land(kh::Entity entity, const Stance& stance) const;

  const kh::World& world_;
  const Ground& ground_;
  const Steps& steps_;
};

}  // namespace kits::movement
