#pragma once

#include "changes.hpp"
#include "tile_map.hpp"

namespace kits::grid {

/// Part of a layer, with the tiles that play has laid.
struct DrawnCells {
  std::vector<TileNumber> cells;
  std::vector<std::uint8_t> flips;
};

/// A scene's map with what play has changed. It lasts until the next write to the world.
class Terrain {
 public:
  Terrain() = default;
  Terrain(const TileMap* map, const Changes& changes) : map_(map), changes_(changes) {}

  /// Null when the scene has none.
  [[nodiscard]] const TileMap* map() const { return map_; }
  [[nodiscard]] bool contains(std::int32_t x, std::int32_t y) const {
    return map_ != nullptr && map_->contains(x, y);
  }

  /// One that changes nothing, where play has made none.
  [[nodiscard]] Change change_at(std::int32_t x, std::int32_t y) const { return changes_.at(x, y); }
  [[nodiscard]] const Changes& changes() const { return changes_; }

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
  /// The box is in the layer's own cells, and is either whole rows or within one row.
  [[nodiscard]] DrawnCells draw(const Layer& layer, const TileBox& box) const;
  [[nodiscard]] kh::Replied reply_with_map(const kh::World& world, kh::Entity scene,
                                           bool is_outline) const;

 private:
  [[nodiscard]] Flags flags_under(const Change& change) const;

  const TileMap* map_ = nullptr;
  Changes changes_;
};

}  // namespace kits::grid
