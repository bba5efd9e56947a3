#pragma once

#include <optional>

#include "plans.hpp"

namespace kits::placement {

/// Tiles of one scene, and what is on them. It changes nothing.
struct Site {
  const kh::World& world;
  kh::Entity scene;
  Box box;

  /// Where an entity stands, if it does.
  static std::optional<Site> of(const kh::World& world, kh::Entity entity);

  /// A building that covers some of it, hidden or not.
  [[nodiscard]] kh::Entity building(kh::Entity except = {}) const;
  [[nodiscard]] grid::TilesOccupants::Result occupants() const;

  /// The part of `check` that binds authored buildings too: the map's edges, and other buildings.
  [[nodiscard]] kh::Result<> check_outline(kh::Entity self) const;
  /// Whether a building may stand here. `self` is not in its own way.
  [[nodiscard]] kh::Result<> check(kh::Entity self = {}) const;
  [[nodiscard]] kh::Result<> check_reach(kh::Entity player, std::int64_t reach) const;
  /// Whether the player could still walk to every other tile that they can now, with a wall here
  /// and `moved` gone from where it stands. The site is on the map.
  [[nodiscard]] kh::Result<> check_ways(kh::Entity player, kh::Entity moved = {}) const;

  [[nodiscard]] kh::SceneInfo scene_info() const {
    return world.scene_info(scene).value_or(kh::SceneInfo{});
  }
};

}  // namespace kits::placement
