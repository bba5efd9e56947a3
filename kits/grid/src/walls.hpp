#pragma once

#include "terrain.hpp"

namespace kits::grid {

/// Answers the service function `walls`. It keeps its memory from one call to the next.
class WallFinder {
 public:
  /// The result lasts until the next call.
  TilesWallsResult find(const Terrain& terrain, const TilesWalls& box);

 private:
  /// A tile that puts walls in the cell being looked at.
  struct Source {
    const Tile* tile = nullptr;  ///< Null when flags alone make the wall.
    const Layer* layer = nullptr;
    std::uint8_t flips = 0;
    bool is_obstacle = false;  ///< It is unwalkable, so a bridge above takes its walls away.
    bool is_water = false;
  };

  void gather(const Terrain& terrain, std::int32_t x, std::int32_t y);
  void lay(Source source, Traits stated, Traits& sum);
  void add_walls(const Source& source, TilesWallsResultShapesItem wall);
  void add_objects();
  /// `place` gives each point's position from `origin`.
  template <class Place>
  void add_shape(TilesWallsResultShapesItem wall, std::span<const Point> points, std::uint8_t flips,
                 Point origin, Place place);
  [[nodiscard]] bool is_repeat(const TilesWallsResultShapesItem& wall) const;

  const TileMap* map_ = nullptr;
  Box box_;
  std::vector<Source> sources_;
  std::vector<TilesWallsResultShapesItem> shapes_;
  std::vector<TilesWallsResultPointsItem> points_;
};

/// Works out `wall_reach` and `wall_objects`, once the map's tiles and layers are whole.
void measure_walls(TileMap& map);

}  // namespace kits::grid
