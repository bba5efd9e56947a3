#pragma once

#include "tile_map.hpp"
#include "tree.hpp"

namespace kits::motion {

/// Whether a one-way wall holds up what is this far from it, with this normal.
inline bool rests_on_top(double gap, Vec normal, double least_rise) {
  return gap > -skin / 2 && -normal.y >= least_rise;
}

/// A straight move, and when in the tick it is made.
struct Way {
  Vec move;
  double start = 0;
  double seconds = 0;
  bool heeds_lifts = true;
  bool heeds_one_way = true;
};

struct Hit {
  Impact impact;
  Wall wall;
};

/// Finds the walls that a mover meets, whether they are colliders, lifts or tiles.
class Walls {
 public:
  /// For one tick of so many seconds.
  void hold(const Space& space, TileMap& tiles, double seconds);

  /// Those that the mover heeds and all but touches, as they stand at a time in the tick. They last
  /// until the next call of any method.
  const std::vector<Wall>& around(const Mover& mover, double time);

  std::optional<Hit> first_hit(const Mover& mover, const Way& way) {
    return first_hit(mover, mover.shape, way);
  }

  /// Moves a mover whose middle is in a tile wall to a free place nearby. False if there is none.
  bool dig_out(Mover& mover);

  /// Moves a mover out of the walls that it overlaps. Gives whether it is clear of them all.
  bool push_out(Mover& mover);

 private:
  std::optional<Hit> first_hit(const Mover& mover, const Shape& shape, const Way& way);
  void collect_entities(const Bounds& area, const Mover& mover, double time);
  void sweep_nearby(const Shape& shape, const Way& way, bool falls,
                    std::optional<Hit>& first) const;
  [[nodiscard]] bool is_one_way_joint(const Shape& shape, Vec point, Vec velocity) const;

  const Space* space_ = nullptr;
  TileMap* tiles_ = nullptr;
  Tree still_tree_;
  Tree lift_tree_;  ///< Apart, so that a lift's moving does not have the other rebuilt.
  std::vector<Bounds> bounds_;
  std::vector<Wall> nearby_;
};

}  // namespace kits::motion
