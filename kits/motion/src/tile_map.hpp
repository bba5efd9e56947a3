#pragma once

#include "kit.hpp"
#include "space.hpp"

namespace kits::motion {

/// The walls of a scene's tiles. It asks `grid` for them a few tiles at a time, as they are needed,
/// and keeps nothing from one `open` to the next. So it cannot be out of date.
class TileMap {
 public:
  /// With no scene, no map or no `grid`, there are no walls.
  void open(const kh::World& world, kh::Entity scene);
  [[nodiscard]] bool exists() const { return world_ != nullptr; }

  /// Adds the walls in an area that `solid` heeds. One may come twice.
  void collect(const Bounds& area, const Solid& solid, std::vector<Wall>& found);

  /// Whether a point is inside a wall that `solid` heeds, or all but on its edge.
  bool covers(Vec point, const Solid& solid);

  /// Cuts a move over the map into short stretches. `visit` gets the area of each, and the share of
  /// the move at its end, and returns whether to go on.
  template <class Visit>
  void each_stretch(const Bounds& start, Vec move, const Visit& visit) const {
    const auto [enter, leave] = shares_on_map(start, move);
    if (enter > leave) return;
    const int count = 1 + static_cast<int>(length(move) * (leave - enter) / chunk_side);
    const double each = (leave - enter) / count;
    for (int index = 0; index < count; ++index) {
      const Vec from = move * (enter + each * index);
      const Bounds area = Bounds{start.low + from, start.high + from}.swept(move * each);
      if (!visit(area, enter + each * (index + 1))) return;
    }
  }

 private:
  static constexpr int chunk_side = 4;

  struct Range {
    std::size_t first = 0;
    std::size_t end = 0;
  };

  /// What touches a square of tiles.
  struct Chunk {
    std::uint64_t reading = 0;  ///< It is valid while this is `reading_`.
    std::int32_t x = 0;
    std::int32_t y = 0;
    Range walls;
    Range polygons;
  };

  /// The inside of a shape whose walls are only its edges.
  struct Polygon {
    Range corners;
    kh::Name layer;
  };

  [[nodiscard]] std::pair<double, double> shares_on_map(const Bounds& start, Vec move) const;
  void forget();
  const Chunk& chunk_at(std::int32_t x, std::int32_t y);
  void add_shape(Wall wall, Range corners, bool is_closed);

  const kh::World* world_ = nullptr;
  kh::Entity scene_;
  Bounds extent_;
  std::uint64_t reading_ = 0;
  std::vector<Chunk> chunks_;  ///< A chunk's place follows from its x and y, and is shared.
  std::vector<Wall> walls_;
  std::vector<Bounds> bounds_;  ///< Of each wall.
  std::vector<Polygon> polygons_;
  std::vector<Vec> corners_;
};

}  // namespace kits::motion
