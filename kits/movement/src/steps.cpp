#include "steps.hpp"

#include <cmath>
#include <utility>

namespace kits::movement {
namespace {

/// The way that each eighth of a turn faces. Yaw 0 is to the right, and 90 is down.
constexpr std::array<Tile, 8> compass{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// Keeps a sum of fractions of a step from falling just short of the whole.
constexpr double rested = 1e-9;
constexpr double diagonal_length = 1.4;

/// The tiles must differ.
double yaw_towards(Tile from, Tile to) {
  const Tile offset{to.x - from.x, to.y - from.y};
  if (std::abs(offset.x) > std::abs(offset.y)) return offset.x > 0 ? 0 : 180;
  if (std::abs(offset.x) < std::abs(offset.y)) return offset.y > 0 ? 90 : 270;
  if (offset.y > 0) return offset.x > 0 ? 45 : 135;
  return offset.x > 0 ? 315 : 225;
}

}  // namespace

Tile way_of(double yaw) {
  const double eighths = std::isfinite(yaw) ? std::fmod(yaw, 360.0) / 45 : 0;
  return compass[static_cast<std::size_t>(std::floor(eighths + 8.5)) % compass.size()];
}

[[gnu::always_inline]] inline kh::Result<> Steps::read_step(Step& step, kh::List<std::int32_t> pair,
                                                            const kh::Call& call) const {
  const auto tile = Tile::parse(pair);
  if (!tile) return bad_tile();
  step.to = *tile;
  const bool by_player = call.origin == kh::Origin::player;
  if (by_player && step.walker != call.actor) {
    return kh::refuse(refusals::not_yours, "players can move only themselves");
  }
  Occupancy* held = occupancies_.latest();
  if (const Occupant* known = held != nullptr ? held->find(step.walker) : nullptr) {
    step.from = {held->scene(), known->box};
    step.has_footing = known->has_footing;
  } else {
    const auto stance = ground_.stance(step.walker);
    if (stance.refused()) return stance.refusal();
    step.from = *stance;
  }
  if (by_player && !world_.is_scene_running(step.from.scene)) {
    return kh::refuse(refusals::paused, "the scene is not running");
  }
  return {};
}

[[gnu::always_inline]] inline kh::Result<> Steps::check_way(const Step& step,
                                                            const kh::Call& call) const {
  const auto& [scene, box] = step.from;
  const Tile span{std::abs(step.to.x - box.x), std::abs(step.to.y - box.y)};
  const bool is_diagonal = config_.diagonal && span == Tile{1, 1};
  if (call.origin == kh::Origin::player && span.x + span.y > 1 && !is_diagonal) {
    return kh::refuse(refusals::out_of_reach, kh::format("{} is more than a step from {}",
                                                         step.to.text(), box.corner().text()));
  }
  Occupancy& occupancy = occupancies_.of(scene);
  const auto reason_against = [&](Tile tile) {
    return occupancy.is_walkable(box.at(tile))
               ? ground_.check_room(scene, box.at(tile), step.walker)
               : ground_.check_terrain(scene, box.at(tile));
  };
  if (!occupancy.is_free(box.at(step.to), step.walker)) return reason_against(step.to);
  if (!is_diagonal) return {};
  for (const Tile corner : {Tile{step.to.x, box.y}, Tile{box.x, step.to.y}}) {
    if (occupancy.is_free(box.at(corner), step.walker)) continue;
    if (auto why = reason_against(corner);
        why.refused() && why.refusal().code != refusals::occupied)
      return why;
  }
  return {};
}

[[gnu::always_inline]] inline kh::Result<> Steps::allow_move(Step& step,
                                                             kh::List<std::int32_t> pair,
                                                             const kh::Call& call) const {
  if (auto read = read_step(step, pair, call); read.refused()) return read;
  if (!step.has_footing && !ground_.is_movable(step.walker)) {
    return kh::refuse(refusals::immovable,
                      kh::format("{} does not walk", ground_.describe(step.walker)));
  }
  if (step.to == step.from.box.corner()) return {};
  if (auto way = check_way(step, call); way.refused()) return way;

  const Tile from = step.from.box.corner();
  const Tile to = step.to;
  BeforeMove hook{.entity = step.walker,
                  .from = from,
                  .to = to,
                  .scene = occupancies_.of(step.from.scene).scene_id()};
  return world_.ask(hook, {.actor = step.walker, .origin = call.origin, .sender = call.sender});
}

kh::Result<> Steps::move_to(const MoveTo& args, const kh::Call& call) {
  const Occupancies::Hold hold(occupancies_);
  Step step{.walker = args.target};
  if (auto allowed = allow_move(step, args.tile, call); allowed.refused()) return allowed;
  if (step.to == step.from.box.corner()) return {};
  if (call.origin == kh::Origin::player && !keep_pace(step, call.sender)) return {};

  Occupancy& occupancy = occupancies_.of(step.from.scene);
  const Walker footing = footing_on(step.from.box.at(step.to));
  if (step.has_footing) {
    const Walker::Ref stored = world_.edit<Walker>(step.walker);
    stored.x = footing.x;
    stored.y = footing.y;
    stored.width = footing.width;
    stored.height = footing.height;
  } else {
    world_.add(step.walker, footing);
  }
  const Occupant* occupant = occupancy.find(step.walker);
  if (occupant != nullptr && occupant->has_footing) {
    occupancy.move(step.walker, step.to);
  } else {
    occupancies_.expire();  // It may only now have become a walker.
  }
  announce(step, occupancy.scene_id());
  const game_engine::Transform::Ref pose = world_.edit<game_engine::Transform>(step.walker);
  pose.yaw = yaw_towards(step.from.box.corner(), step.to);
  pose.x = step.to.x;
  pose.y = step.to.y;
  if (occupancy.has_zones()) move_through_zones(step);
  return {};
}

bool Steps::can_move(const CanMove& args, const kh::Call& call) const {
  const Occupancies::Hold hold(occupancies_);
  Step step{.walker = args.target};
  return allow_move(step, args.tile, call).ok();
}

kh::Result<> Steps::face(const Face& args, const kh::Call& call) {
  Step step{.walker = args.target};
  if (auto read = read_step(step, args.tile, call); read.refused()) return read;
  if (step.to == step.from.box.corner()) return {};
  const double yaw = yaw_towards(step.from.box.corner(), step.to);
  if (std::exchange(world_.edit<game_engine::Transform>(args.target).yaw, yaw) != yaw) {
    world_.emit(NpcTurn{.entity = args.target, .yaw = yaw});
  }
  return {};
}

void Steps::pace_players(const kh::Tick& tick) {
  players_.clear();
  world_.each<kh::Entity, kh::With<Stride>>(kh::everywhere,
                                            [&](kh::Entity player) { players_.push_back(player); });
  for (const kh::Entity player : players_) {
    // A pause is no rest, or it would let a player outrun whatever it freezes.
    const kh::Entity scene = *world_.call(game_engine::SpaceSceneOf{.entity = player});
    if (!scene || !world_.is_scene_running(scene)) {
      world_.edit<Stride>(player).scene = kh::Entity();
      continue;
    }
    take_waiting_step(player, scene);
    // What is left below 0 counts towards a step in the next tick, and is then forgotten.
    double& rest = world_.edit<Stride>(player).rest;
    const bool is_resting = rest > rested && config_.playerSpeed > 0;
    rest = is_resting ? rest - config_.playerSpeed * tick.dt : 0;
  }
}

void Steps::put(kh::Entity entity, const Stance& stance, Tile tile) const {
  world_.add(entity, footing_on(stance.box.at(tile)));
  const Step step{entity, stance, tile};
  announce(step, world_.scene_id(stance.scene));
  move_through_zones(step);
}

inline void Steps::announce(const Step& step, kh::Name scene_id) const {
  const Tile from = step.from.box.corner();
  const Tile to = step.to;
  world_.emit(NpcMove{.entity = step.walker, .from = from, .to = to, .scene = scene_id});
}

/// The engine moves it, and at once tells each zone that it has entered or left.
void Steps::move_through_zones(const Step& step) const {
  static_cast<void>(world_.call(game_engine::SpaceMove{.entity = step.walker,
                                                       .x = static_cast<double>(step.to.x),
                                                       .y = static_cast<double>(step.to.y)}));
}

/// False when the step is early. It then waits, so that a quick tap of a key is not lost.
bool Steps::keep_pace(const Step& step, kh::Name sender) {
  if (config_.playerSpeed == 0) return true;
  if (!world_.has<Stride>(step.walker)) world_.add(step.walker, Stride{});
  const Stride::Ref stride = world_.edit<Stride>(step.walker);
  const Tile from = step.from.box.corner();
  if (stride.rest > rested) {
    stride.scene = step.from.scene;
    stride.fromX = from.x;
    stride.fromY = from.y;
    stride.toX = step.to.x;
    stride.toY = step.to.y;
    stride.sender = sender;
    return false;
  }
  stride.scene = kh::Entity();
  stride.rest += from.x != step.to.x && from.y != step.to.y ? diagonal_length : 1;
  return true;
}

/// The step is dropped if the player has been moved meanwhile, or if it is now refused.
void Steps::take_waiting_step(kh::Entity player, kh::Entity scene) {
  const Stride stride = world_.get<Stride>(player);
  if (!stride.scene || stride.rest > rested) return;
  world_.edit<Stride>(player).scene = kh::Entity();
  const auto box = ground_.box(player);
  if (scene != stride.scene || !box || box->corner() != Tile{stride.fromX, stride.fromY}) return;
  const std::array to{stride.toX, stride.toY};
  static_cast<void>(
      move_to({.tile = to, .target = player},
              {.actor = player, .origin = kh::Origin::player, .sender = stride.sender}));
}

}  // namespace kits::movement
