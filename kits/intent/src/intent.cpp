#include <algorithm>
#include <array>
#include <cmath>

#include "handlers.hpp"

namespace kits::intent {
namespace {

using Stance = movement::WalkersStance::Result;

/// How many steps, diagonal ones too, lead from one box of tiles onto another.
std::int64_t distance(const Stance& one, const Stance& other) {
  const auto gap = [](std::int64_t from, std::int64_t length, std::int64_t to) {
    return to - (from + length - 1);
  };
  return std::max({std::int64_t{0}, gap(one.x, one.width, other.x),
                   gap(other.x, other.width, one.x), gap(one.y, one.height, other.y),
                   gap(other.y, other.height, one.y)});
}

/// One call of `player_intent`, as far as it has come.
struct Attempt {
  const PlayerIntent& args;
  const kh::Call& call;
  Stance stance{};
  std::array<std::int32_t, 2> tile{};
  bool has_tile = false;
  kh::Name scene{};
  kh::Name handler{};
  kh::Entity target{};
  double cost = 0;
  bool stops_near = false;

  [[nodiscard]] bool by_player() const { return call.origin == kh::Origin::player; }
  [[nodiscard]] kh::Call as() const {
    return {.actor = call.actor, .origin = call.origin, .sender = call.sender};
  }
};

}  // namespace

class Intent final : public Kit<Handlers> {
 public:
  void setup() override {
    diagonal_ = world.config<movement::Config>().diagonal;
    can_route_ = world.available<routing::WalkTo>();
  }

  kh::Result<kh::Name> player_intent(const PlayerIntent& args, const kh::Call& call) {
    if (args.action == names::tap) return tap(args, call);
    Attempt attempt{args, call};
    return conclude(attempt, carry_out(attempt));
  }

  void on(const routing::WalkStop& walk) { drop_errand(walk.entity); }
  void on(const routing::WalkFail& walk) { drop_errand(walk.entity); }

  // The target may have moved meanwhile.
  void on(const routing::WalkArrive& walk) {
    const auto errand = world.find<Errand>(walk.entity);
    if (!errand || !drop_errand(walk.entity)) return;
    const auto actor = world.call(movement::WalkersStance{.entity = walk.entity});
    const auto target = world.call(movement::WalkersStance{.entity = errand->target});
    if (actor.refused() || target.refused() || actor->scene != target->scene) return;
    const std::array tile{std::max(target->x, std::min(actor->x, target->x + target->width - 1)),
                          std::max(target->y, std::min(actor->y, target->y + target->height - 1))};
    const PlayerIntent args{.action = names::interact, .tile = tile, .item = errand->item};
    const kh::Call call{
        .actor = walk.entity, .origin = kh::Origin::player, .sender = errand->sender};
    if (distance(*actor, *target) <= config().reach) {
      static_cast<void>(player_intent(args, call));
    } else if (distance(*target, {.x = walk.to[0], .y = walk.to[1], .width = 1, .height = 1}) > 0) {
      // One that has not moved is cut off, and another walk would end in the same place.
      static_cast<void>(approach(args, call, errand->target));
    }
  }

  [[nodiscard]] std::vector<kh::Name> get_intent_order() const {
    std::vector<kh::Name> order;
    for (const Handler& handler : shared().order) order.push_back(handler.name);
    return order;
  }

  // What stands on no map, such as a menu's button, is at no distance.
  kh::Result<> on(game_engine::BeforeInteract& use, const kh::Call& call) const {
    if (call.origin != kh::Origin::player) return {};
    const auto target = world.call(movement::WalkersStance{.entity = use.target});
    if (target.refused() || world.call(grid::TilesSize{.scene = target->scene})->width == 0) {
      return {};
    }
    const auto actor = world.call(movement::WalkersStance{.entity = use.actor});
    if (actor.ok() && actor->scene == target->scene && world.is_scene_running(actor->scene) &&
        distance(*actor, *target) <= config().reach) {
      return {};
    }
    return out_of_reach();
  }

 private:
  static kh::Refusal out_of_reach() {
    return kh::refuse(refusals::out_of_reach, "that is too far away");
  }

  kh::Result<kh::Name> conclude(const Attempt& attempt, const kh::Result<>& outcome) {
    world.emit(PlayerIntentEvent{.actor = attempt.call.actor,
                                 .action = attempt.args.action,
                                 .tile = attempt.has_tile ? attempt.tile : kh::List<std::int32_t>(),
                                 .ok = outcome.ok(),
                                 .handler = attempt.handler,
                                 .code = outcome.ok() ? kh::Name() : outcome.refusal().code,
                                 .scene = attempt.scene,
                                 .item = attempt.args.item,
                                 .target = attempt.target,
                                 .cost = outcome.ok() ? attempt.cost : 0});
    if (outcome.refused()) return outcome.refusal();
    world.remove<Errand>(attempt.call.actor);
    return attempt.handler;
  }

  kh::Result<kh::Name> tap(PlayerIntent args, const kh::Call& call) {
    args.action = names::interact;
    Attempt use{args, call};
    kh::Entity goal;
    if (aim(use).ok()) {
      if (!args.tile.empty() && !usable_at(use) && aim_at_passer_by(use)) args.tile = use.tile;
      const Stance spot{.x = use.tile[0], .y = use.tile[1], .width = 1, .height = 1};
      if (distance(use.stance, spot) > config().reach) {
        goal = usable_at(use);
      } else if (const auto used = carry_out(use);
                 used.ok() || used.refusal().code != refusals::nothing_to_do) {
        return conclude(use, used);
      }
    }
    return approach(args, call, goal);
  }

  /// Moves to the tile, or with a `goal` to beside it, to use that on arrival.
  kh::Result<kh::Name> approach(PlayerIntent args, const kh::Call& call, kh::Entity goal) {
    args.action = names::move;
    Attempt walk{.args = args, .call = call, .stops_near = static_cast<bool>(goal)};
    auto moved = conclude(walk, carry_out(walk));
    if (moved.ok() && goal && *moved == shared().walk) {
      world.add(call.actor, Errand{.target = goal, .item = args.item, .sender = call.sender});
    }
    return moved;
  }

  /// A view draws a walker gliding from its last tile, so a tap there means the walker.
  bool aim_at_passer_by(Attempt& attempt) const {
    if (!can_route_) return false;
    const auto [x, y] = attempt.tile;
    if (!world.call(grid::TilesAt{.scene = attempt.stance.scene, .x = x, .y = y})->inside) {
      return false;
    }
    const auto around = *world.call(grid::TilesOccupants{
        .scene = attempt.stance.scene, .x = x - 1, .y = y - 1, .width = 3, .height = 3});
    for (const auto& each : around) {
      const auto route = world.find<routing::Route>(each.entity);
      if (!route || each.entity == attempt.call.actor) continue;
      const std::size_t last = static_cast<std::size_t>(route->left) + 1;
      if (last >= route->steps.size() || route->steps[last].x != x || route->steps[last].y != y ||
          !is_usable(each.entity)) {
        continue;
      }
      attempt.tile = {each.x, each.y};
      return true;
    }
    return false;
  }

  /// False when it has none, or has since set out again.
  bool drop_errand(kh::Entity walker) const {
    return world.has<Errand>(walker) && !world.has<routing::Route>(walker) &&
           world.remove<Errand>(walker);
  }

  kh::Result<> carry_out(Attempt& attempt) {
    if (auto aimed = aim(attempt); aimed.refused()) return aimed;
    const auto [x, y] = attempt.tile;
    const auto terrain = *world.call(grid::TilesAt{.scene = attempt.stance.scene, .x = x, .y = y});
    const bool is_move = attempt.args.action == names::move;
    // One may still turn towards the edge of the map.
    if (!terrain.inside && !(is_move && attempt.args.direction)) {
      return kh::refuse(refusals::out_of_bounds, kh::format("[{}, {}] is off the map", x, y));
    }
    if (!is_move && attempt.by_player() &&
        distance(attempt.stance, {.x = x, .y = y, .width = 1, .height = 1}) > config().reach) {
      return out_of_reach();
    }

    BeforeIntent hook{.actor = attempt.call.actor,
                      .action = attempt.args.action,
                      .tile = attempt.tile,
                      .scene = attempt.scene,
                      .walkable = terrain.walkable,
                      .buildable = terrain.buildable,
                      .water = terrain.water,
                      .item = attempt.args.item};
    if (auto verdict = world.ask(hook, attempt.as()); verdict.refused()) return verdict;
    attempt.cost = hook.cost;
    if (is_move && !hook.handler) return move(attempt);
    if (auto done = hook.handler ? choose(attempt, hook.handler) : interact(attempt);
        done.refused()) {
      return done;
    }
    stop_walking(attempt);
    static_cast<void>(face(attempt));  // The action may have taken the actor away.
    return {};
  }

  /// Finds who stands where, and which tile is meant.
  kh::Result<> aim(Attempt& attempt) const {
    const PlayerIntent& args = attempt.args;
    if (!args.tile.empty() && (args.tile.size() != 2 || args.direction)) {
      return kh::refuse(refusals::bad_tile, "give a `tile`, as [x, y], or a `direction`");
    }
    attempt.has_tile = !args.tile.empty();
    if (attempt.has_tile) attempt.tile = {args.tile[0], args.tile[1]};
    const auto stance = world.call(movement::WalkersStance{.entity = attempt.call.actor});
    if (stance.refused()) {
      return attempt.call.actor ? stance.refusal()
                                : kh::refuse(refusals::nowhere, "the game has no `player`");
    }
    attempt.stance = *stance;
    attempt.has_tile = true;
    attempt.scene = world.scene_id(stance->scene);
    if (const kh::Name way = args.direction) {
      attempt.tile = {stance->x + (way == names::right ? 1 : 0) - (way == names::left ? 1 : 0),
                      stance->y + (way == names::down ? 1 : 0) - (way == names::up ? 1 : 0)};
    } else if (args.tile.empty()) {
      attempt.tile = {stance->aheadX, stance->aheadY};
    }
    if (attempt.by_player() && !world.is_scene_running(stance->scene)) {
      return kh::refuse(refusals::paused, "the scene is not running");
    }
    if (world.call(grid::TilesSize{.scene = stance->scene})->width != 0) return {};
    return kh::refuse(refusals::no_map, world.format("the scene {} has no map", attempt.scene));
  }

  kh::Result<> choose(Attempt& attempt, kh::Name handler) const {
    attempt.handler = handler;
    BeforeIntentAction hook{.actor = attempt.call.actor,
                            .action = attempt.args.action,
                            .tile = attempt.tile,
                            .scene = attempt.scene,
                            .handler = handler,
                            .item = attempt.args.item,
                            .target = attempt.target,
                            .cost = attempt.cost};
    auto verdict = world.ask(hook, attempt.as());
    attempt.cost = hook.cost;
    return verdict;
  }

  kh::Result<> move(Attempt& attempt) {
    const kh::Entity actor = attempt.call.actor;
    const std::int32_t across = std::abs(attempt.tile[0] - attempt.stance.x);
    const std::int32_t down = std::abs(attempt.tile[1] - attempt.stance.y);
    const bool walks = can_route_ && (diagonal_ ? std::max(across, down) : across + down) > 1;
    if (auto chosen = choose(attempt, walks ? shared().walk : shared().step); chosen.refused()) {
      return chosen;
    }
    if (walks) {
      return world.call(
          routing::WalkTo{.tile = attempt.tile, .target = actor, .near = attempt.stops_near},
          attempt.as());
    }
    auto stepped =
        world.call(movement::MoveTo{.tile = attempt.tile, .target = actor}, attempt.as());
    if (stepped.refused()) {
      const bool is_facing =
          attempt.tile == std::array{attempt.stance.aheadX, attempt.stance.aheadY};
      const kh::Name code = stepped.refusal().code;
      const bool is_barred =
          code == movement::refusals::not_walkable || code == movement::refusals::blocked ||
          code == movement::refusals::occupied || code == movement::refusals::out_of_bounds;
      if (!attempt.args.direction || is_facing || !is_barred || face(attempt).refused()) {
        return stepped;
      }
      attempt.handler = shared().turn;
      attempt.cost = 0;
    }
    stop_walking(attempt);
    return {};
  }

  kh::Result<> face(const Attempt& attempt) const {
    return world.call(movement::Face{.tile = attempt.tile, .target = attempt.call.actor});
  }

  void stop_walking(const Attempt& attempt) const {
    static_cast<void>(world.call(routing::StopWalking{.target = attempt.call.actor}));
  }

  kh::Result<> interact(Attempt& attempt) {
    Offer offer{.handler = {},
                .actor = attempt.call.actor,
                .scene = attempt.stance.scene,
                .tile = attempt.tile,
                .x = attempt.tile[0],
                .y = attempt.tile[1],
                .item = attempt.args.item};
    const double base_cost = attempt.cost;
    kh::Name barred;
    kh::Refusal last_word = kh::refuse(refusals::nothing_to_do, "there is nothing to do there");
    for (const Handler& handler : shared().order) {
      offer.handler = attempt.handler = handler.name;
      attempt.cost = base_cost;
      if (!handler.callee) {
        attempt.target = usable_at(attempt);
        if (attempt.target) return use(attempt);
      } else if (!handler.callee->is_verb()) {
        const auto applies = handler.callee->call(world, offer);
        if (applies.refused()) return applies.refusal();
        if (*applies) return act(attempt, *handler.callee, offer);
      } else if (const auto chosen = choose(attempt, handler.name); chosen.refused()) {
        // A verb cannot say beforehand whether it applies, so a hook against it bars no other.
        if (!barred) last_word = chosen.refusal();
        if (!barred) barred = handler.name;
      } else if (handler.callee->call(world, offer).ok()) {
        return {};
      }
    }
    attempt.handler = barred;
    return last_word;
  }

  kh::Result<> act(Attempt& attempt, const Callee& callee, Offer offer) const {
    if (auto chosen = choose(attempt, offer.handler); chosen.refused()) return chosen;
    offer.act = true;
    const auto acted = callee.call(world, offer);
    if (acted.refused()) return acted.refusal();
    return {};
  }

  kh::Result<> use(Attempt& attempt) const {
    if (auto chosen = choose(attempt, attempt.handler); chosen.refused()) return chosen;
    return world.call(game_engine::Interact{.target = attempt.target}, attempt.as());
  }

  /// The smallest, so that a person is not hidden by the porch on which they stand.
  [[nodiscard]] kh::Entity usable_at(const Attempt& attempt) const {
    const auto occupants = *world.call(grid::TilesOccupants{
        .scene = attempt.stance.scene, .x = attempt.tile[0], .y = attempt.tile[1]});
    kh::Entity best;
    std::int64_t least = 0;
    for (const auto& each : occupants) {
      const std::int64_t area = std::int64_t{each.width} * each.height;
      if (each.entity == attempt.call.actor || (best && area >= least)) continue;
      if (!is_usable(each.entity)) continue;
      best = each.entity;
      least = area;
    }
    return best;
  }

  [[nodiscard]] bool is_usable(kh::Entity entity) const {
    if (const auto usable = world.find<Usable>(entity)) return usable->enabled;
    const auto instance = world.get<game_engine::Instance>(entity);
    const auto gives = world.find<game_engine::Gives>(entity);
    if (instance.talk || (gives && !gives->items.empty())) return true;
    if (std::ranges::count(config().usableKinds, instance.kind) != 0) return true;
    return std::ranges::any_of(shared().awaited, [&](std::uint32_t scope) {
      return *world.call(game_engine::RulesApplies{.scope = scope, .entity = entity});
    });
  }

  bool diagonal_ = false;
  bool can_route_ = false;
};

}  // namespace kits::intent

KITHOST_KIT(kits::intent::Intent)
