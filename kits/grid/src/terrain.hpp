#pragma once

#include "tile_map.hpp"

namespace kits::grid {

using Change = ChangedTilesTilesItem;

/// A scene's map with what play has changed. It lasts until the next write to the world.
class Terrain {
 public:
  Terrain() = default;
  Terrain(const TileMap* map, kh::List<Change> changes) : map_(map), changes_(changes) {}

  /// Null when the scene has none.
  [[nodiscard]] const TileMap* map() const { return map_; }
  [[nodiscard]] bool contains(std::int32_t x, std::int32_t y) const {
    return map_ != nullptr && map_->contains(x, y);
  }

  /// One that changes nothing, where play has made none.
  [[nodiscard]] Change change_at(std::int32_t x, std::int32_t y) const;
  /// All changes, with this one in place of its tile's.
  [[nodiscard]] std::vector<Change> changes_with(const Change& change) const;

  /// What a tile is under a change.
  [[nodiscard]] TilesAtResult tile(const Change& change) const;
  [[nodiscard]] TilesAtResult tile(std::int32_t x, std::int32_t y) const {
    return tile(change_at(x, y));
  }
  [[nodiscard]] kh::Node properties(const kh::World& world, std::int32_t x, std::int32_t y) const;

  /// These need a map.
  [[nodiscard]] std::vector<Flags> flags() const;
  /// Of the part of the box that is on the map. The result points into `buffer`.
  TilesFlagsResult flags_in(const TilesFlags& box, std::vector<Flags>& buffer) const;
  [[nodiscard]] kh::Replied reply_with_map(const kh::World& world, kh::Entity scene) const;

 private:
  [[nodiscard]] std::size_t place_of(std::int32_t x, std::int32_t y) const;
  [[nodiscard]] Flags flags_under(const Change& change) const;
  void draw_changes(std::vector<Layer>& layers) const;

  const TileMap* map_ = nullptr;
  kh::List<Change> changes_;
};

}  // namespace kits::grid
