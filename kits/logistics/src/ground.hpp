#pragma once

#include <cstdint>
#include <kithost/sdk/tile.hpp>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

namespace kits::logistics {

using kh::Tile;

/// The tile that a position is nearest to.
Tile nearest_tile(double x, double y);

struct Box {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 1;
  std::int32_t height = 1;

  /// The steps from the one to the other, with nothing in the way.
  [[nodiscard]] std::int64_t distance(const Box& other) const;
  [[nodiscard]] bool touches(Tile tile) const { return distance({tile.x, tile.y}) <= 1; }
  auto operator<=>(const Box&) const = default;
};

/// The tiles of a walk, x and y by turns, with the one where it begins.
using Route = std::vector<std::int32_t>;

/// One scene's map as walkers meet it, and the quickest ways across it.
class Ground {
 public:
  /// `top_speed` is that of the game's best road.
  Ground(std::int32_t width, std::int32_t height, double top_speed);

  void set_walkable(Tile tile, bool is_walkable);
  /// Adds a building that blocks the way, or with -1 takes it off.
  void cover(const Box& box, int change);
  /// Zero takes the road away.
  void pave(Tile tile, double speed);

  [[nodiscard]] bool is_covered(Tile tile) const { return has(tile) && at(tile).covers > 0; }
  /// How many times faster than usual a walker comes onto the tile. Zero if it cannot.
  [[nodiscard]] double speed(Tile tile, bool keeps_to_roads) const {
    if (!has(tile)) return 0;
    const Cell& cell = at(tile);
    if (!cell.is_walkable || cell.covers > 0) return 0;
    return cell.road > 0 || keeps_to_roads ? cell.road : 1;
  }

  /// Where an agent of a building first stands: on a road if it can, and in front if it can.
  [[nodiscard]] Tile doorstep(const Box& building) const;

  /// To any side of a building, or null. It lasts until the ground changes or is tidied.
  const Route* route(Tile from, const Box& to, bool keeps_to_roads);
  /// The same, from whichever side of a building is best.
  const Route* route_through(const Box& from, const Box& to, bool keeps_to_roads);
  /// Bounds the routes that are remembered.
  void tidy();

 private:
  struct Cell {
    float road = 0;
    std::int16_t covers = 0;
    bool is_walkable = false;
  };

  /// What one search knows of a cell. The stamp saves clearing them all for the next.
  struct Visit {
    std::uint64_t stamp = 0;
    std::int64_t cost = 0;
    Tile previous;
  };

  [[nodiscard]] bool has(Tile tile) const {
    return tile.x >= 0 && tile.y >= 0 && tile.x < width_ && tile.y < height_;
  }
  [[nodiscard]] std::size_t index(Tile tile) const {
    return static_cast<std::size_t>(tile.y) * static_cast<std::size_t>(width_) +
           static_cast<std::size_t>(tile.x);
  }
  [[nodiscard]] const Cell& at(Tile tile) const { return cells_[index(tile)]; }
  [[nodiscard]] std::vector<Tile> sides(const Box& box) const;

  const Route* remembered(const Box& from, bool is_through, const Box& to, bool keeps_to_roads);
  std::optional<Route> search(const std::vector<Tile>& starts, const Box& to, bool keeps_to_roads);
  [[nodiscard]] Route trace(Tile end) const;

  std::int32_t width_;
  std::int32_t height_;
  std::int64_t least_cost_;
  std::vector<Cell> cells_;
  std::vector<Visit> visits_;
  std::uint64_t stamp_ = 0;
  std::map<std::tuple<Box, Box, bool, bool>, std::optional<Route>> routes_;
};

}  // namespace kits::logistics
