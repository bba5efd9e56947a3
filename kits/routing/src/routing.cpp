#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "planner.hpp"

namespace kits::routing {
namespace {

/// Keeps a sum of fractions of a step from falling just short of the whole.
constexpr double whole_step = 1 - 1e-9;
constexpr double diagonal_extra = 0.4;
constexpr double top_speed = 1000;
/// Seconds, beyond its patience, for which a walker may dodge others without coming nearer.
constexpr double longest_dodging = 30;

/// Where a route expects its walker to be, and then where it goes next.
std::optional<Tile> step_of(const Route& route, std::int32_t ahead) {
  const std::int64_t index = std::int64_t{route.left} - ahead;
  if (index < 0 || static_cast<std::size_t>(index) >= route.steps.size()) return std::nullopt;
  return route.steps[static_cast<std::size_t>(index)];
}

bool is_on_route(const Route& route, const Stance& stance) {
  return route.through == stance.scene && step_of(route, 0) == Tile{stance.x, stance.y};
}

}  // namespace

class Routing final : public Kit<Passages> {
 public:
  static Passages compile(const kh::Game& game) { return Passages::compile(game); }

  void setup() override {
    const auto moves = world.config<movement::Config>();
    diagonal_ = moves.diagonal;
    paces_players_ = moves.playerSpeed > 0;
  }

  // Other kits add places to scenes, so only a world can tell which there are.
  void reconcile() override {
    for (const Passage& passage : shared().all) {
      const kh::Entity scene = world.scene(passage.from);
      if (!scene) continue;
      const auto exit = planner().locate(passage.exit, scene);
      if (exit.ok()) continue;
      world.warning(passage.exit_source, "unknown-place", exit.refusal().message,
                    "no walk can use the passage " + world.text(passage.id) + " until it is there");
    }
  }

  kh::Result<> walk_to(const WalkTo& args, const kh::Call& call) {
    const kh::Entity walker = whom(args.target, call);
    const auto stance = stance_of(walker);
    if (stance.refused()) return stance.refusal();
    if (const auto allowed = allow(args, walker, *stance, call); allowed.refused()) return allowed;
    const auto near = call.given<WalkTo::Field::near>() ? std::optional(args.near) : std::nullopt;
    const auto goal = planner().goal({args.tile, args.place, args.scene, near}, stance->scene);
    if (goal.refused()) return goal.refusal();
    const auto leg = planner().leg(walker, *stance, *goal);
    if (leg.refused()) return leg.refusal();
    // A hook may search too.
    const std::vector<Tile> steps = leg->steps.to_vector();

    const std::array to{goal->tile.x, goal->tile.y};
    const kh::Name scene = world.scene_id(goal->scene);
    BeforeWalk hook{
        .entity = walker, .to = to, .scene = scene, .place = args.place, .speed = args.speed};
    const kh::Call as{.actor = walker, .origin = call.origin, .sender = call.sender};
    if (auto verdict = world.ask(hook, as); verdict.refused()) return verdict;

    // What it has earned is kept, so that changing one's mind often is neither slower nor faster.
    const auto earlier = world.find<Route>(walker);
    double progress = earlier ? earlier->progress : 0;
    if (paces_players_ && call.origin == kh::Origin::player) {
      // Time that has paid for a step of their own, or for a diagonal one, cannot pay again.
      const double rest = world.find<movement::Stride>(walker).value_or(movement::Stride{}).rest;
      if (!earlier || !is_on_route(*earlier, *stance)) progress = std::min(0.0, 1 - rest);
      world.add(walker, movement::Stride{.rest = rest});  // The walk replaces a waiting step.
    }
    if (earlier) announce<WalkStop>(walker);
    world.add(walker, Route{.scene = scene,
                            .x = to[0],
                            .y = to[1],
                            .place = args.place,
                            .near = goal->near,
                            .speed = hook.speed,
                            .progress = progress});
    follow(walker, *stance, {steps, leg->passage});
    announce<WalkStart>(walker);
    arrive_if_there(walker, *stance);
    return {};
  }

  kh::Result<> stop_walking(const StopWalking& args, const kh::Call& call) {
    const kh::Entity walker = whom(args.target, call);
    if (call.origin == kh::Origin::player && walker != call.actor) {
      return kh::refuse(refusals::not_yours, "players can stop only themselves");
    }
    if (!world.has<Route>(walker)) return {};
    announce<WalkStop>(walker);
    world.remove<Route>(walker);
    return {};
  }

  [[nodiscard]] bool is_walking(const IsWalking& args, const kh::Call& call) const {
    return world.has<Route>(whom(args.target, call));
  }

  kh::Result<kh::Replied> find_path(const FindPath& args, const kh::Call& call) {
    const kh::Entity walker = whom(args.target, call);
    const auto standing = stance_of(walker);
    if (standing.refused()) return standing.refusal();
    Stance stance = *standing;
    if (!args.from.empty()) {
      if (args.from.size() != 2) return kh::refuse(refusals::bad_tile, "`from` is [x, y]");
      stance.x = args.from[0];
      stance.y = args.from[1];
    }
    const auto near = call.given<FindPath::Field::near>() ? std::optional(args.near) : std::nullopt;
    const auto goal = planner().goal({args.tile, args.place, {}, near}, stance.scene);
    if (goal.refused()) return goal.refusal();
    if (goal->scene != stance.scene) {
      return kh::refuse(refusals::other_scene, args.place.string() + " is in another scene");
    }
    const auto leg = planner().leg(walker, stance, *goal);
    if (leg.refused()) return leg.refusal();

    std::vector<kh::Value> tiles;
    for (std::size_t index = leg->steps.size() - 1; index-- > 0;) {
      const std::array<kh::Value, 2> pair{leg->steps[index].x, leg->steps[index].y};
      tiles.push_back(world.make_list(pair));
    }
    return world.reply<FindPath>(world.make_list(tiles));
  }

  void on(const game_engine::Teleported& jump) {
    const auto route = world.find<Route>(jump.entity);
    if (!route) return;
    const auto stance = stance_of(jump.entity);
    if (stance.refused() || !is_on_route(*route, *stance)) give_up(jump.entity, names::displaced);
  }

  // On most ticks most walkers only earn part of a step, which needs no more than their columns.
  void walk(const kh::Tick& tick) {
    due_.clear();
    world.runs<kh::Entity, const Route::Field::through, const Route::Field::speed,
               Route::Field::progress>(
        kh::everywhere,
        [&](std::span<const kh::Entity> walkers, std::span<const kh::Entity> through,
            std::span<const double> speeds, std::span<double> progress) {
          // All of a run have the same scene and components.
          const kh::Entity first = walkers.front();
          const kh::Entity scene = *world.call(game_engine::SpaceSceneOf{.entity = first});
          const bool is_still = is_frozen(first, scene);
          const bool has_pace = world.has<Pace>(first);
          for (std::size_t row = 0; row < walkers.size(); ++row) {
            if (through[row] != scene) {
              due_.push_back({.walker = walkers[row], .is_displaced = true});
            } else if (!is_still) {
              const double speed = speed_of(walkers[row], speeds[row], has_pace);
              double& earned = progress[row];
              earned = (earned > -1 ? std::min(earned, 1.0) : 0) + speed * tick.dt;
              if (speed > 0 && earned >= whole_step) due_.push_back({walkers[row], speed});
            }
          }
        });
    for (const Due& due : due_) advance(due);
  }

 private:
  /// A walker that has more to do in this tick.
  struct Due {
    kh::Entity walker;
    double speed = 0;
    bool is_displaced = false;
  };

  [[nodiscard]] Planner planner() { return {world, config(), shared(), diagonal_, search_}; }

  [[nodiscard]] kh::Entity whom(kh::Entity target, const kh::Call& call) const {
    if (target) return target;
    return *world.call(movement::WalkersIsWalker{.entity = call.self}) ? call.self : call.actor;
  }

  [[nodiscard]] kh::Result<Stance> stance_of(kh::Entity walker) const {
    return world.call(movement::WalkersStance{.entity = walker});
  }

  [[nodiscard]] kh::SceneState state_of(kh::Entity scene) const {
    return world.scene_info(scene).value_or(kh::SceneInfo{}).state;
  }

  [[nodiscard]] bool is_worlds_own(kh::Entity entity) const {
    const kh::Entity owner = world.scene_of(entity);
    return !owner || owner == kh::world_entity;
  }

  [[nodiscard]] kh::Result<> allow(const WalkTo& args, kh::Entity walker, const Stance& stance,
                                   const kh::Call& call) const {
    if (!stance.movable) return kh::refuse(refusals::immovable, "its kind does not walk");
    if (call.origin != kh::Origin::player) return {};
    if (walker != call.actor || !args.place.view().empty() || args.scene || args.speed != 0) {
      return kh::refuse(
          refusals::not_yours,
          "players can send only themselves, to a tile of their scene, at their pace");
    }
    if (state_of(stance.scene) == kh::SceneState::running) return {};
    return kh::refuse(refusals::paused, "the scene is not running");
  }

  template <class Event>
  void announce(kh::Entity walker, Event event = {}) const {
    const Route route = world.get<Route>(walker);
    const std::array to{route.x, route.y};
    event.entity = walker;
    event.to = to;
    event.scene = route.scene;
    event.place = route.place;
    world.emit(event);
  }

  void give_up(kh::Entity walker, kh::Name code) {
    announce(walker, WalkFail{.code = code});
    world.remove<Route>(walker);
  }

  void follow(kh::Entity walker, const Stance& stance, const Leg& leg) {
    const std::array here{Tile{stance.x, stance.y}};
    const kh::List<Tile> steps = leg.steps.empty() ? kh::List<Tile>(here) : leg.steps;
    world.assign<Route::Field::steps>(walker, steps);
    const Route::Ref route = world.edit<Route>(walker);
    route.left = static_cast<std::int32_t>(steps.size() - 1);
    route.passage = leg.passage;
    if (route.through != stance.scene || route.closest == 0) route.closest = route.left;
    route.through = stance.scene;
  }

  /// False, with the route as it was, when there is no way just now.
  bool plan_again(kh::Entity walker, const Stance& stance) {
    const Route route = world.get<Route>(walker);
    const Goal goal{world.scene(route.scene), {route.x, route.y}, route.near};
    if (!goal.scene) return false;
    const auto leg = planner().leg(walker, stance, goal);
    if (leg.ok()) follow(walker, stance, *leg);
    return leg.ok();
  }

  bool arrive_if_there(kh::Entity walker, const Stance& stance) {
    const Route route = world.get<Route>(walker);
    if (route.left != 0 || route.through != stance.scene) return false;
    if (route.scene != world.scene_id(stance.scene)) return false;
    announce<WalkArrive>(walker);
    world.remove<Route>(walker);
    return true;
  }

  [[nodiscard]] double speed_of(kh::Entity walker, double of_its_walk, bool has_pace) const {
    double speed = of_its_walk;
    if (!(speed > 0)) speed = has_pace ? world.get<Pace>(walker).speed : config().speed;
    return speed > 0 ? std::min(speed, top_speed) : 0;
  }

  // The level that the player has left for a menu is dormant, but the player is not away.
  [[nodiscard]] bool is_frozen(kh::Entity walker, kh::Entity scene) const {
    const kh::SceneState state = state_of(scene);
    return state == kh::SceneState::paused ||
           (state != kh::SceneState::running && is_worlds_own(walker));
  }

  void advance(const Due& due) {
    if (due.is_displaced) return give_up(due.walker, names::displaced);
    while (world.has<Route>(due.walker)) {
      double& progress = world.edit<Route>(due.walker).progress;
      if (!(progress >= whole_step)) return;
      progress -= 1;
      take_turn(due.walker, 1 / due.speed);
    }
  }

  /// Its scene and tile, if it stands where its route expects. `walk` has checked the scene, so
  /// most steps need not ask `movement`.
  [[nodiscard]] std::optional<Stance> stance_on_route(kh::Entity walker) const {
    const Route route = world.get<Route>(walker);
    const auto tile = step_of(route, 0);
    const auto at = world.find<game_engine::Transform>(walker);
    if (!tile || !at || !route.through || !world.has<game_engine::Instance>(walker) ||
        std::floor(at->x) != tile->x || std::floor(at->y) != tile->y) {
      return std::nullopt;
    }
    return Stance{.scene = route.through, .x = tile->x, .y = tile->y};
  }

  /// One step, or one step's worth of waiting.
  void take_turn(kh::Entity walker, double seconds) {
    const auto in_place = stance_on_route(walker);
    if (in_place && go_on(walker, *in_place)) return;
    const auto stance = stance_of(walker);
    // A player who has stepped aside has changed their mind. Others were pushed.
    if (stance.refused() || (!in_place && world.name_of(walker).is("player"))) {
      return give_up(walker, names::displaced);
    }

    const bool has_way = plan_again(walker, *stance);
    const bool has_moved = has_way && go_on(walker, *stance);
    if (!world.has<Route>(walker)) return;
    const double waited = world.edit<Route>(walker).waited += seconds;
    if (!(waited <= config().patience + (has_moved ? longest_dodging : 0))) {
      give_up(walker, has_way ? names::blocked : names::no_path);
    }
  }

  /// False when something is in the way.
  bool go_on(kh::Entity walker, const Stance& stance) {
    const Route route = world.get<Route>(walker);
    if (route.left == 0) return arrive_if_there(walker, stance) || cross(walker, stance);

    const auto next = step_of(route, 1);
    if (!next) return false;
    const std::int64_t across = std::abs(std::int64_t{next->x} - stance.x);
    const std::int64_t down = std::abs(std::int64_t{next->y} - stance.y);
    if (std::max(across, down) != 1 || (across == down && !diagonal_)) return false;
    const std::array tile{next->x, next->y};
    if (world.call(movement::MoveTo{.tile = tile, .target = walker}).refused()) return false;

    if (paces_players_ && world.has<movement::Stride>(walker)) {
      world.edit<movement::Stride>(walker).rest = across == down ? 1 + diagonal_extra : 1;
    }
    const Route::Ref moved = world.edit<Route>(walker);
    if (across == down) moved.progress -= diagonal_extra;
    if (--moved.left < moved.closest) {
      moved.closest = moved.left;
      moved.waited = 0;
    }
    if (moved.left == 0) arrive_if_there(walker, stance);
    return true;
  }

  /// Through the passage, or with none straight to the goal.
  bool cross(kh::Entity walker, const Stance& stance) {
    const Route route = world.get<Route>(walker);
    Goal end{world.scene(route.scene), {route.x, route.y}};
    if (route.passage) {
      const Passage* passage = shared().find(route.passage, world.scene_id(stance.scene));
      if (passage == nullptr) return false;
      const auto arrival = planner().locate(passage->arrival, stance.scene);
      if (arrival.refused()) return false;
      end = *arrival;
    }
    if (!end.scene) return false;
    if (state_of(end.scene) == kh::SceneState::paused) return true;  // It waits, and is not vexed.

    const auto tile = world.call(movement::WalkersLanding{
        .entity = walker, .scene = end.scene, .x = end.tile.x, .y = end.tile.y});
    if (tile.refused()) return false;
    const std::array at{static_cast<double>(tile->x), static_cast<double>(tile->y)};
    const game_engine::Teleport jump{.target = walker,
                                     .at = at,
                                     .yaw = world.get<game_engine::Transform>(walker).yaw,
                                     .scene = world.scene_id(end.scene)};
    if (world.call(jump, {.actor = walker}).refused()) return false;

    const auto landed = stance_of(walker);
    if (landed.refused()) return false;
    world.edit<Route>(walker).waited = 0;
    if (plan_again(walker, *landed)) {
      arrive_if_there(walker, *landed);
    } else {
      stall(walker, *landed);
    }
    return true;
  }

  /// Leaves a step that cannot be taken, so that the walker waits and plans again.
  void stall(kh::Entity walker, const Stance& stance) {
    const std::array steps{Tile{stance.x, stance.y}, Tile{stance.x, stance.y}};
    follow(walker, stance, {steps, {}});
  }

  bool diagonal_ = false;
  bool paces_players_ = false;
  Search search_;
  std::vector<Due> due_;
};

}  // namespace kits::routing

KITHOST_KIT(kits::routing::Routing)
