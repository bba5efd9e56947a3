#pragma once

#include <optional>
#include <vector>

#include "passages.hpp"
#include "search.hpp"

namespace kits::routing {

using Stance = movement::WalkersStance::Result;

struct Goal {
  kh::Entity scene;
  Tile tile;
  bool near = false;
};

/// A goal as a verb's arguments give it.
struct Wish {
  kh::List<std::int32_t> tile;
  kh::Text place;
  kh::Name scene;
  std::optional<bool> near;
};

/// The part of a walk that lies in one scene.
struct Leg {
  kh::List<Tile> steps;  ///< As in `Search::path`. They last until the next plan.
  kh::Name passage;
  bool needs_long_search = false;  ///< It then has no steps yet.
};

/// What must be found out to plan a leg.
struct Task {
  std::optional<Question> question;  ///< None when no passage leads to the goal's scene.
  kh::Name passage;
};

inline bool is_worlds_own(const kh::World& world, kh::Entity entity) {
  const kh::Entity owner = world.scene_of(entity);
  return !owner || owner == kh::world_entity;
}

/// Finds goals and the ways to them. It changes nothing in the world.
class Planner {
 public:
  Planner(const kh::World& world, const Config& config, const Passages& passages, bool diagonal)
      : world_(world), config_(config), passages_(passages), diagonal_(diagonal) {}

  /// As `movement`'s, which these call only when they are outermost.
  void hold();
  void release();
  /// An error may have cut a hold short.
  void forget_holds() { holds_ = 0; }

  [[nodiscard]] kh::Result<Stance> stance(kh::Entity walker) const {
    return world_.call(movement::WalkersStance{.entity = walker}, {.actor = walker});
  }
  [[nodiscard]] kh::Result<Goal> goal(const Wish& wish, kh::Entity seen_from) const;
  [[nodiscard]] kh::Result<Goal> locate(kh::Text place, kh::Entity seen_from) const;

  [[nodiscard]] kh::Result<Task> task(kh::Entity walker, const Stance& stance,
                                      const Goal& goal) const;
  /// It has no steps when the goal is in a scene that no passage leads to, or when it takes more
  /// than `most_visits` to find.
  [[nodiscard]] kh::Result<Leg> leg(kh::Entity walker, const Stance& stance, const Goal& goal,
                                    std::int64_t most_visits);

 private:
  [[nodiscard]] kh::Result<Tile> map_size(kh::Entity scene,
                                          std::initializer_list<Tile> holding) const;
  Answer search(const Question& question, std::int64_t most_visits);

  const kh::World& world_;
  const Config& config_;
  const Passages& passages_;
  bool diagonal_;
  int holds_ = 0;
  /// The last map that was measured. A scene's changes only with content, and so with this kit.
  mutable kh::Name measured_scene_;
  mutable grid::TilesSize::Result measured_size_;
  Search search_;
};

}  // namespace kits::routing
