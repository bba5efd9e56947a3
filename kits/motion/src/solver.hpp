#pragma once

#include "footing.hpp"

namespace kits::motion {

struct Blow {
  kh::Entity entity;
  kh::Entity other;
  Vec point;
  Vec normal;
  double speed = 0;
  Tile tile;
};

/// Takes a scene's movers through one tick, from each impact to the next in order of time.
/// No mover goes anywhere unless that way has been swept for walls. Its members only save work.
class Solver {
 public:
  /// The blows last until the next call.
  const std::vector<Blow>& step(Space& space, TileMap& tiles, double seconds);

 private:
  /// A mover's progress through the tick.
  struct Course {
    Vec shove;         ///< A velocity for this tick alone, which parts it from what it overlaps.
    double since = 0;  ///< When it was where its shape is.
    std::uint32_t first_neighbour = 0;
    std::uint32_t neighbours = 0;
    std::uint16_t bumps = 0;
    std::uint16_t wall_hits = 0;

    [[nodiscard]] std::uint32_t version() const { return bumps + wall_hits; }
  };

  /// An impact that will come unless either is knocked off its course before then.
  struct Forecast {
    double time = 0;
    std::uint32_t mover = 0;
    std::uint32_t other = 0;  ///< A mover, or a place in `struck_`.
    bool is_wall = false;
    std::uint32_t versions = 0;
    Vec normal;
    Vec point;
  };

  static bool is_later(const Forecast& one, const Forecast& other);

  void turn(Mover& mover);
  void find_neighbours();
  void part(std::uint32_t one, std::uint32_t other);
  void foresee_wall(std::uint32_t index);
  void foresee_bump(std::uint32_t one, std::uint32_t other);
  void foresee_all(std::uint32_t index);
  void expect(const Impact& impact, std::uint32_t mover, std::uint32_t other, bool is_wall);
  void strike_wall(const Forecast& forecast);
  void strike_mover(const Forecast& forecast);
  void catch_up(std::uint32_t index);
  [[nodiscard]] Vec pace_of(std::uint32_t index) const;
  [[nodiscard]] std::uint32_t versions_of(const Forecast& forecast) const;

  Space* space_ = nullptr;
  double now_ = 0;
  double end_ = 0;
  Walls walls_;
  Footing footing_;
  Tree mover_tree_;
  std::vector<Bounds> bounds_;
  std::vector<Course> courses_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs_;
  std::vector<std::uint32_t> neighbours_;
  std::vector<Forecast> forecasts_;  ///< A heap, with the earliest on top.
  std::vector<Wall> struck_;
  std::vector<Blow> blows_;
};

}  // namespace kits::motion
