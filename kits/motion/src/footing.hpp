#pragma once

#include "walls.hpp"

namespace kits::motion {

/// What gravity adds to a tick. A mover is either in the air, where it falls, or on the ground,
/// where it feels no gravity and moves along the surface. So nothing at rest creeps or jitters.
///
/// During the tick a mover's velocity is as the scene sees it. Before and after, that of a mover
/// on the ground is only its own sideways speed.
class Footing {
 public:
  /// Finds what each mover stands on, and gives it its velocity for the tick.
  void begin(Space& space, Walls& walls, double seconds);

  /// Whether a surface is only more ground for a mover that is walking.
  [[nodiscard]] bool walks_onto(const Mover& mover, Vec normal) const {
    return mover.stance.ground && is_ground(mover, normal);
  }

  /// These two give false for an ordinary blow, which is then the caller's to deal.
  bool meet_wall(Mover& mover, const Wall& wall, Vec normal, double now);
  bool meet_mover(Mover& one, Mover& other, Vec normal, double now) const;

  /// Keeps walkers on the ground, and leaves the velocities that are to be stored.
  void finish();

 private:
  [[nodiscard]] bool is_ground(const Mover& mover, Vec normal) const;
  void index_movers();
  template <class Visit>
  void each_standing_mover(const Mover& mover, const Bounds& area, const Visit& visit) const;
  std::optional<Ground> find_ground(const Mover& mover, double time, bool on_movers);
  void set_out(Mover& mover);
  bool drop(Mover& mover);
  void land(Mover& mover, const Ground& ground, double bounce, double now) const;
  void settle(Mover& mover);
  bool step_down(Mover& mover);

  Space* space_ = nullptr;
  Walls* walls_ = nullptr;
  double seconds_ = 0;
  /// The movers that have gravity, lowest first, so that each comes after what it stands on.
  std::vector<std::pair<double, std::uint32_t>> order_;
  Tree tree_;  ///< Of those in `order_`.
  std::vector<Bounds> bounds_;
};

}  // namespace kits::motion
