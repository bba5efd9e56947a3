#pragma once

#include "kit.hpp"
#include "space.hpp"
#include "tree.hpp"

namespace kits::motion {

/// Follows the legs of a tick through the sensors, so that even the fastest body is noticed.
class Sensing {
 public:
  /// Raises the events, and brings each sensor's `inside` up to date.
  void report(const kh::World& world, const Space& space, double seconds);

 private:
  struct Touch {
    kh::Entity sensor;
    kh::Entity body;
    bool stays = false;

    auto operator<=>(const Touch&) const = default;
  };

  void find_touches(const Space& space, double seconds);
  void report_one(const kh::World& world, kh::Entity sensor);

  Tree tree_;
  std::vector<Bounds> bounds_;
  std::vector<Touch> touches_;  ///< Sorted.
  std::vector<kh::Entity> before_;
  std::vector<kh::Entity> known_;
  std::vector<kh::Entity> now_;
};

}  // namespace kits::motion
