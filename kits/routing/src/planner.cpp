#include "planner.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace kits::routing {

void Planner::hold() {
  if (holds_++ == 0) world_.call(movement::WalkersHold{}).value();
}

void Planner::release() {
  if (--holds_ == 0) world_.call(movement::WalkersRelease{}).value();
}

kh::Result<Goal> Planner::goal(const Wish& wish, kh::Entity seen_from) const {
  const bool has_place = !wish.place.view().empty();
  if (wish.tile.size() != (has_place ? 0 : 2)) {
    return kh::refuse(refusals::bad_tile, "give either a `tile`, as [x, y], or a `place`");
  }
  Goal found{.scene = wish.scene ? world_.scene(wish.scene) : seen_from};
  if (!found.scene) {
    return kh::refuse(refusals::no_such_place,
                      world_.format("the scene {:?} is not there", wish.scene));
  }
  if (has_place) {
    auto place = locate(wish.place, found.scene);
    if (place.refused()) return place;
    found = *place;
  } else {
    found.tile = {wish.tile[0], wish.tile[1]};
  }
  found.near = wish.near.value_or(has_place);
  if (const auto size = map_size(found.scene, {found.tile}); size.refused()) return size.refusal();
  return found;
}

kh::Result<Goal> Planner::locate(kh::Text place, kh::Entity seen_from) const {
  const auto found = world_.call(game_engine::SpaceLocate{.place = place, .scene = seen_from});
  if (found.refused()) return kh::refuse(refusals::no_such_place, found.refusal().message);
  return Goal{found->scene, Tile::of(found->x, found->y), true};
}

kh::Result<Task> Planner::task(kh::Entity walker, const Stance& stance, const Goal& goal) const {
  Goal end = goal;
  kh::Name way_out;
  if (goal.scene != stance.scene) {
    if (is_worlds_own(world_, walker)) {
      return kh::refuse(refusals::other_scene,
                        "the world's own instances change scene by `load_scene`, not on foot");
    }
    const Passage* passage =
        passages_.towards(world_.scene_id(stance.scene), world_.scene_id(goal.scene));
    if (passage == nullptr) return Task{};
    const auto exit = locate(passage->exit, stance.scene);
    if (exit.refused()) return exit.refusal();
    const auto arrival = locate(passage->arrival, stance.scene);
    if (arrival.refused()) return arrival.refusal();
    end = *exit;
    way_out = passage->id;
  }
  const Tile start{stance.x, stance.y};
  const auto size = map_size(stance.scene, {start, end.tile});
  if (size.refused()) return size.refusal();
  return Task{Question{.walker = walker,
                       .scene = stance.scene,
                       .map_size = *size,
                       .walker_size = {stance.width, stance.height},
                       .start = start,
                       .goal = end.tile,
                       .slack = end.near ? static_cast<std::int32_t>(config_.nearRadius) : 0,
                       .diagonal = diagonal_},
              way_out};
}

kh::Result<Leg> Planner::leg(kh::Entity walker, const Stance& stance, const Goal& goal,
                             std::int64_t most_visits) {
  const auto planned = task(walker, stance, goal);
  if (planned.refused()) return planned.refusal();
  if (!planned->question) return Leg{};
  const Question& question = *planned->question;
  const Answer answer = search(question, std::min(most_visits, config_.searchLimit));
  if (answer == Answer::found) return Leg{search_.path(), planned->passage};
  if (answer == Answer::unfinished && most_visits < config_.searchLimit)
    return Leg{.needs_long_search = true};

  const std::string trip = kh::format("from {} to {}", question.start, question.goal);
  if (answer == Answer::no_path)
    return kh::refuse(refusals::no_path, kh::format("nothing leads {}", trip));
  return kh::refuse(refusals::search_limit,
                    kh::format("no way {} was found within the `searchLimit` of {} tiles", trip,
                               config_.searchLimit));
}

Answer Planner::search(const Question& question, std::int64_t most_visits) {
  const auto run = [&] {
    const Answer answer = search_.run_until(most_visits);
    const bool is_at_limit = answer == Answer::unfinished && most_visits == config_.searchLimit;
    return is_at_limit && search_.settle() ? Answer::found : answer;
  };
  hold();
  search_.begin(world_, question);
  Answer answer = run();
  // Other walkers may have gone by the time that it gets there.
  if (answer != Answer::found && search_.begin_through_walkers()) answer = run();
  release();
  return answer;
}

kh::Result<Tile> Planner::map_size(kh::Entity scene, std::initializer_list<Tile> holding) const {
  if (const kh::Name id = world_.scene_id(scene); id != measured_scene_) {
    measured_size_ = *world_.call(grid::TilesSize{.scene = scene});
    measured_scene_ = id;
  }
  const auto size = measured_size_;
  if (size.width == 0) {
    return kh::refuse(refusals::no_map,
                      world_.format("the scene {} has no map", world_.scene_id(scene)));
  }
  for (const Tile tile : holding) {
    if (tile.x >= 0 && tile.y >= 0 && tile.x < size.width && tile.y < size.height) continue;
    return kh::refuse(refusals::out_of_bounds, kh::format("{} is off the map, which is {} by {}",
                                                          tile, size.width, size.height));
  }
  return Tile{size.width, size.height};
}

}  // namespace kits::routing
