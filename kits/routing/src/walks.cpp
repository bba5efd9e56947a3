#include "walks.hpp"

#include <algorithm>
#include <cstdlib>

namespace kits::routing {
namespace {

/// Keeps a sum of fractions of a step from falling just short of the whole.
constexpr double whole_step = 1 - 1e-9;
constexpr double diagonal_extra = 0.4;
constexpr double top_speed = 1000;
/// Seconds, beyond its patience, for which a walker may dodge others without coming nearer.
constexpr double longest_dodging = 30;

/// Where a route expects its walker to be, and then where it goes next.
template <class AnyRoute>
std::optional<Tile> step_of(const AnyRoute& route, std::int32_t ahead) {
  const std::int64_t index = std::int64_t{route.left} - ahead;
  if (index < 0 || static_cast<std::size_t>(index) >= route.steps.size()) return std::nullopt;
  const RouteStepsItem& step = route.steps[static_cast<std::size_t>(index)];
  return Tile{step.x, step.y};
}

bool stands_on(const game_engine::Transform& at, Tile tile) {
  return at.x >= tile.x && at.x < tile.x + 1.0 && at.y >= tile.y && at.y < tile.y + 1.0;
}

double limited(double speed) { return speed > 0 ? std::min(speed, top_speed) : 0; }

kh::SceneState state_of(const kh::World& world, kh::Entity scene) {
  return world.scene_info(scene).value_or(kh::SceneInfo{}).state;
}

Goal goal_of(const kh::World& world, const Route& route) {
  return {world.scene(route.scene), {route.x, route.y}, route.near};
}

}  // namespace

bool is_on_route(const Route& route, const Stance& stance) {
  return route.through == stance.scene && step_of(route, 0) == Tile{stance.x, stance.y};
}

void Walks::tick(double seconds) {
  earn_steps(seconds);
  if (!searcher_) long_search_.reset();
  if (due_.empty() && !searcher_) return;
  planner_.hold();
  for (const Due& due : due_) advance(due);
  if (searcher_) search_on(searcher_->second);
  planner_.release();
}

// On most ticks most walkers only earn part of a step, which needs no more than their columns.
void Walks::earn_steps(double seconds) {
  due_.clear();
  searcher_.reset();
  world_.runs<kh::Entity, const Route::Field::through, const Route::Field::speed,
              Route::Field::progress>(
      kh::everywhere, [&](std::span<const kh::Entity> walkers, std::span<const kh::Entity> through,
                          std::span<const double> speeds, std::span<double> progress) {
        // All of a run have the same scene and components.
        const kh::Entity first = walkers.front();
        const kh::Entity scene =
            *world_.call(game_engine::SpaceSceneOf{.entity = first}, {.actor = first});
        const bool is_still = is_frozen(first, scene);
        const bool is_searching = world_.has<RouteSearch>(first);
        const bool has_pace = world_.has<Pace>(first);
        const double usual_speed = limited(config_.speed);
        for (std::size_t row = 0; row < walkers.size(); ++row) {
          if (through[row] != scene) [[unlikely]] {
            due_.push_back({.walker = walkers[row], .is_displaced = true});
          } else if (is_still || is_searching) {
            if (!is_still) queue_search(walkers[row]);
          } else {
            const double speed = speeds[row] > 0 ? limited(speeds[row])
                                 : has_pace      ? limited(world_.get<Pace>(walkers[row]).speed)
                                                 : usual_speed;
            double& earned = progress[row];
            earned = (earned > -1 ? std::min(earned, 1.0) : 0) + speed * seconds;
            if (earned >= whole_step && speed > 0) due_.push_back({walkers[row], speed});
          }
        }
      });
}

void Walks::queue_search(kh::Entity walker) {
  const std::pair place(world_.get<RouteSearch>(walker).since, walker);
  searcher_ = std::min(searcher_.value_or(place), place);
}

// The level that the player has left for a menu is dormant, but the player is not away.
bool Walks::is_frozen(kh::Entity walker, kh::Entity scene) const {
  const kh::SceneState state = state_of(world_, scene);
  return state == kh::SceneState::paused ||
         (state != kh::SceneState::running && is_worlds_own(world_, walker));
}

void Walks::follow(kh::Entity walker, const Stance& stance, const Leg& leg) const {
  const std::array here{Tile{stance.x, stance.y}, Tile{stance.x, stance.y}};
  kh::List<Tile> steps = leg.steps;
  if (steps.empty()) steps = std::span(here).first(leg.needs_long_search ? 2 : 1);
  static_assert(sizeof(Tile) == sizeof(RouteStepsItem));
  world_.assign<Route::Field::steps>(walker, kh::List<RouteStepsItem>(steps.raw()));
  const Route::Ref route = world_.edit<Route>(walker);
  route.left = static_cast<std::int32_t>(steps.size() - 1);
  route.passage = leg.passage;
  if (route.through != stance.scene) route.closest = 0;
  route.through = stance.scene;
  if (leg.needs_long_search) {
    world_.add(walker, RouteSearch{.since = static_cast<std::int64_t>(world_.tick().number)});
    return;
  }
  if (route.closest == 0) route.closest = route.left;
  stop_searching(walker);
}

/// Leaves a step that cannot be taken, so that the walker waits and plans again.
void Walks::stall(kh::Entity walker, const Stance& stance) const {
  const std::array steps{Tile{stance.x, stance.y}, Tile{stance.x, stance.y}};
  follow(walker, stance, {steps, {}});
}

/// False, with the route as it was, when there is no way just now.
bool Walks::plan_again(kh::Entity walker, const Stance& stance) {
  const Goal goal = goal_of(world_, world_.get<Route>(walker));
  if (!goal.scene) return false;
  const auto leg = planner_.leg(walker, stance, goal, config_.searchPerTick);
  if (leg.ok()) follow(walker, stance, *leg);
  return leg.ok();
}

[[gnu::noinline]] bool Walks::arrive_if_there(kh::Entity walker, kh::Entity scene) const {
  const Route route = world_.get<Route>(walker);
  if (route.left != 0 || route.through != scene || route.scene != world_.scene_id(scene))
    return false;
  end<WalkArrive>(walker);
  return true;
}

inline void Walks::advance(const Due& due) {
  if (due.is_displaced) return give_up(due.walker, names::displaced);
  for (;;) {
    const Route::Ref route = world_.edit<Route>(due.walker);
    if (!(route.progress >= whole_step)) return;
    route.progress -= 1;
    const bool has_earned_more = route.progress >= whole_step;
    take_turn(due.walker, route, due.speed);
    if (!has_earned_more || !world_.has<Route>(due.walker) || world_.has<RouteSearch>(due.walker))
      return;
  }
}

/// One step, or one step's worth of waiting.
inline void Walks::take_turn(kh::Entity walker, const Route::Ref& route, double speed) {
  // `earn_steps` has checked the scene, so most steps need not ask `movement` where it stands.
  const auto tile = step_of(route, 0);
  const auto at = world_.find<game_engine::Transform>(walker);
  const bool is_in_place = tile && at && route.through && stands_on(*at, *tile) &&
                           (route.left != 0 || world_.has<game_engine::Instance>(walker));
  if (is_in_place && go_on(walker, route, *tile)) return;
  const auto stance = planner_.stance(walker);
  // A player who has stepped aside has changed their mind. Others were pushed.
  if (stance.refused() || (!is_in_place && world_.name_of(walker).is("player"))) {
    return give_up(walker, names::displaced);
  }

  const bool has_way = plan_again(walker, *stance);
  const bool has_moved =
      has_way && go_on(walker, world_.edit<Route>(walker), {stance->x, stance->y});
  if (!world_.has<Route>(walker)) return;
  const double waited = world_.edit<Route>(walker).waited += 1 / speed;
  if (!(waited <= config_.patience + (has_moved ? longest_dodging : 0))) {
    give_up(walker, has_way ? names::blocked : names::no_path);
  }
}

/// False when something is in the way.
[[gnu::flatten]] bool Walks::go_on(kh::Entity walker, const Route::Ref& route, Tile here) {
  const kh::Entity scene = route.through;
  if (route.left == 0) return arrive_if_there(walker, scene) || cross(walker);

  const auto next = step_of(route, 1);
  if (!next) return false;
  const std::int64_t across = std::abs(std::int64_t{next->x} - here.x);
  const std::int64_t down = std::abs(std::int64_t{next->y} - here.y);
  if (std::max(across, down) != 1 || (across == down && !diagonal_)) return false;
  const std::array tile{next->x, next->y};
  if (world_.call(movement::MoveTo{.tile = tile, .target = walker}, {.actor = walker}).refused())
    return false;

  if (paces_players_ && world_.has<movement::Stride>(walker)) {
    world_.edit<movement::Stride>(walker).rest = across == down ? 1 + diagonal_extra : 1;
  }
  const Route::Ref moved = world_.edit<Route>(walker);
  if (across == down) moved.progress -= diagonal_extra;
  if (--moved.left < moved.closest) {
    moved.closest = moved.left;
    moved.waited = 0;
  }
  if (moved.left == 0) arrive_if_there(walker, scene);
  return true;
}

/// Through the passage, or with none straight to the goal.
[[gnu::noinline]] bool Walks::cross(kh::Entity walker) {
  const Route route = world_.get<Route>(walker);
  Goal end{world_.scene(route.scene), {route.x, route.y}};
  if (route.passage) {
    const Passage* passage = passages_.find(route.passage, world_.scene_id(route.through));
    if (passage == nullptr) return false;
    const auto arrival = planner_.locate(passage->arrival, route.through);
    if (arrival.refused()) return false;
    end = *arrival;
  }
  if (!end.scene) return false;
  if (state_of(world_, end.scene) == kh::SceneState::paused) return true;  // It waits, unvexed.

  const auto tile = world_.call(movement::WalkersLanding{
      .entity = walker, .scene = end.scene, .x = end.tile.x, .y = end.tile.y});
  if (tile.refused()) return false;
  const std::array at{static_cast<double>(tile->x), static_cast<double>(tile->y)};
  const game_engine::Teleport jump{.target = walker,
                                   .at = at,
                                   .yaw = world_.get<game_engine::Transform>(walker).yaw,
                                   .scene = world_.scene_id(end.scene)};
  planner_.release();  // A jump is not one of `movement`'s steps.
  const bool has_jumped = world_.call(jump, {.actor = walker}).ok();
  planner_.hold();
  if (!has_jumped) return false;

  const auto landed = planner_.stance(walker);
  if (landed.refused()) return false;
  world_.edit<Route>(walker).waited = 0;
  if (plan_again(walker, *landed)) {
    arrive_if_there(walker, landed->scene);
  } else {
    stall(walker, *landed);
  }
  return true;
}

void Walks::search_on(kh::Entity walker) {
  if (!long_search_) long_search_.emplace();
  const bool has_begun =
      LongSearch::has_begun(world_.get<RouteSearch>(walker)) || begin_search(walker);
  const Answer answer = has_begun ? long_search_->go_on(world_, config_, walker) : Answer::no_path;
  if (answer == Answer::unfinished) return;

  const Route route = world_.get<Route>(walker);
  if (answer == Answer::found) {
    const Leg leg{long_search_->path(), world_.get<RouteSearch>(walker).passage};
    follow(walker, {.scene = route.through}, leg);
  } else if (route.waited > 0) {
    stop_searching(walker);  // It was blocked on its way, and tries again while its patience lasts.
  } else {
    give_up(walker, names::no_path);
  }
}

// It searches from where its route expects it. If it has been moved, its next turn sees to that.
bool Walks::begin_search(kh::Entity walker) const {
  const Route route = world_.get<Route>(walker);
  const auto standing = planner_.stance(walker);
  const auto start = step_of(route, 0);
  const Goal goal = goal_of(world_, route);
  if (standing.refused() || !start || !goal.scene) return false;
  Stance stance = *standing;
  stance.x = start->x;
  stance.y = start->y;
  const auto task = planner_.task(walker, stance, goal);
  if (task.refused() || !task->question) return false;
  LongSearch::begin(world_, *task->question, task->passage);
  return true;
}

void Walks::stop_searching(kh::Entity walker) const {
  if (world_.has<RouteSearch>(walker)) world_.remove<RouteSearch>(walker);
}

}  // namespace kits::routing
