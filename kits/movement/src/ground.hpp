#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "occupancy.hpp"

namespace kits::movement {

/// Where an instance stands.
struct Stance {
  kh::Entity scene;
  Box box;
};

/// What is in a walker's way. It changes nothing in the world.
class Ground {
 public:
  Ground(const kh::World& world, const Config& config, Occupancies& occupancies)
      : world_(world), config_(config), occupancies_(occupancies) {}

  [[nodiscard]] bool is_walker_kind(kh::Name kind) const;
  [[nodiscard]] bool is_walker(kh::Entity entity) const;
  [[nodiscard]] bool is_movable(kh::Entity entity) const;
  [[nodiscard]] kh::Result<Stance> stance(kh::Entity entity) const;
  /// The tiles that an entity takes up, or would with its corner on `tile`.
  [[nodiscard]] std::optional<Box> box(kh::Entity entity) const;
  [[nodiscard]] Box box(kh::Entity entity, Tile tile) const;
  /// None for a scene with no map.
  [[nodiscard]] std::optional<Box> map(kh::Entity scene) const;

  /// What is solid or walks in the box, other than `self`.
  [[nodiscard]] std::vector<Obstacle> obstacles(kh::Entity scene, const Box& box,
                                                kh::Entity self = {}) const;

  [[nodiscard]] bool is_walkable(kh::Entity scene, const Box& box) const;
  [[nodiscard]] kh::Result<> check_terrain(kh::Entity scene, const Box& box) const;
  [[nodiscard]] kh::Result<> check_room(kh::Entity scene, const Box& box, kh::Entity self) const;

  /// The free tile that is fewest steps from the box, and on its side of any wall.
  [[nodiscard]] std::optional<Tile> landing(kh::Entity scene, const Box& box,
                                            kh::Entity self) const;
  /// The nearest free tile of the whole map, whatever lies between.
  [[nodiscard]] std::optional<Tile> refuge(kh::Entity scene, const Box& box, kh::Entity self) const;

  [[nodiscard]] std::string describe(kh::Entity entity) const;

 private:
  [[nodiscard]] std::optional<Tile> spread(kh::Entity scene, const Box& box, kh::Entity self,
                                           std::int32_t radius, bool through_walls) const;

  const kh::World& world_;
  const Config& config_;
  Occupancies& occupancies_;
};

}  // namespace kits::movement
