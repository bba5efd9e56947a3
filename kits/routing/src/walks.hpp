#pragma once

#include <array>
#include <optional>
#include <vector>

#include "long_search.hpp"
#include "planner.hpp"

namespace kits::routing {

bool is_on_route(const Route& route, const Stance& stance);

/// Takes walkers along their routes.
class Walks {
 public:
  Walks(const kh::World& world, const Config& config, const Passages& passages, Planner& planner,
        const movement::Config& moves)
      : world_(world),
        config_(config),
        passages_(passages),
        planner_(planner),
        diagonal_(moves.diagonal),
        paces_players_(moves.playerSpeed > 0) {}

  [[nodiscard]] bool paces_players() const { return paces_players_; }

  void tick(double seconds);

  /// Gives a walker that has a `route` the steps to take, or has it wait for them.
  void follow(kh::Entity walker, const Stance& stance, const Leg& leg) const;
  bool arrive_if_there(kh::Entity walker, kh::Entity scene) const;

  template <class Event>
  void announce(kh::Entity walker, Event event = {}) const {
    const Route route = world_.get<Route>(walker);
    const std::array to{route.x, route.y};
    event.entity = walker;
    event.to = to;
    event.scene = route.scene;
    event.place = route.place;
    world_.emit(event);
  }

  template <class Event>
  void end(kh::Entity walker, Event event = {}) const {
    announce(walker, event);
    stop_searching(walker);
    world_.remove<Route>(walker);
  }
  void give_up(kh::Entity walker, kh::Name code) const { end(walker, WalkFail{.code = code}); }

 private:
  /// A walker that has more to do in this tick.
  struct Due {
    kh::Entity walker;
    double speed = 0;
    bool is_displaced = false;
  };

  void earn_steps(double seconds);
  void queue_search(kh::Entity walker);
  [[nodiscard]] bool is_frozen(kh::Entity walker, kh::Entity scene) const;
  void advance(const Due& due);
  void take_turn(kh::Entity walker, const Route::Ref& route, double speed);
  bool go_on(kh::Entity walker, const Route::Ref& route, Tile here);
  bool cross(kh::Entity walker);
  bool plan_again(kh::Entity walker, const Stance& stance);
  void stall(kh::Entity walker, const Stance& stance) const;

  void search_on(kh::Entity walker);
  [[nodiscard]] bool begin_search(kh::Entity walker) const;
  void stop_searching(kh::Entity walker) const;

  const kh::World& world_;
  const Config& config_;
  const Passages& passages_;
  Planner& planner_;
  bool diagonal_;
  bool paces_players_;

  std::vector<Due> due_;
  /// Of those that wait for a long search, the one that has waited longest, and since when.
  std::optional<std::pair<std::int64_t, kh::Entity>> searcher_;
  std::optional<LongSearch> long_search_;
};

}  // namespace kits::routing
