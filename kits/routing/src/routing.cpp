#include <algorithm>
#include <array>
#include <optional>

#include "walks.hpp"

namespace kits::routing {

class Routing final : public Kit<Passages> {
 public:
  void setup() override {
    const auto moves = world.config<movement::Config>();
    planner_.emplace(world, config(), shared(), moves.diagonal);
    walks_.emplace(world, config(), shared(), *planner_, moves);
  }

  void restored() override { planner_->forget_holds(); }

  // Other kits add places to scenes, so only a world can tell which there are.
  void reconcile() override {
    for (const Passage& passage : shared().all) {
      const kh::Entity scene = world.scene(passage.from);
      if (!scene) continue;
      const auto exit = planner_->locate(passage.exit, scene);
      if (exit.ok()) continue;
      world.warning(passage.exit_source, codes::unknown_place, exit.refusal().message,
                    world.format("no walk can use the passage {} until it is there", passage.id));
    }
  }

  kh::Result<> walk_to(const WalkTo& args, const kh::Call& call) {
    const kh::Entity walker = whom(args.target, call);
    const auto stance = planner_->stance(walker);
    if (stance.refused()) return stance.refusal();
    if (const auto allowed = allow(args, walker, *stance, call); allowed.refused()) return allowed;
    const auto near = call.given<WalkTo::Field::near>() ? std::optional(args.near) : std::nullopt;
    const auto goal = planner_->goal({args.tile, args.place, args.scene, near}, stance->scene);
    if (goal.refused()) return goal.refusal();
    const auto leg = planner_->leg(walker, *stance, *goal, config().searchPerTick);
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
    if (walks_->paces_players() && call.origin == kh::Origin::player) {
      // Time that has paid for a step of their own, or for a diagonal one, cannot pay again.
      const double rest = world.find<movement::Stride>(walker).value_or(movement::Stride{}).rest;
      if (!earlier || !is_on_route(*earlier, *stance)) progress = std::min(0.0, 1 - rest);
      world.add(walker, movement::Stride{.rest = rest});  // The walk replaces a waiting step.
    }
    if (earlier) walks_->announce<WalkStop>(walker);
    if (leg->needs_long_search && earlier && is_bound_for(*earlier, *stance, *goal)) {
      // Were it to search afresh, a walker that is sent again in every tick would never set out.
      world.assign<Route::Field::place>(walker, args.place);
      world.edit<Route>(walker).speed = hook.speed;
    } else {
      world.add(walker, Route{.scene = scene,
                              .x = to[0],
                              .y = to[1],
                              .place = args.place,
                              .near = goal->near,
                              .speed = hook.speed,
                              .progress = progress});
      walks_->follow(walker, *stance, {steps, leg->passage, leg->needs_long_search});
    }
    walks_->announce<WalkStart>(walker);
    walks_->arrive_if_there(walker, stance->scene);
    return {};
  }

  kh::Result<> stop_walking(const StopWalking& args, const kh::Call& call) {
    const kh::Entity walker = whom(args.target, call);
    if (call.origin == kh::Origin::player && walker != call.actor) {
      return kh::refuse(refusals::not_yours, "players can stop only themselves");
    }
    if (world.has<Route>(walker)) walks_->end<WalkStop>(walker);
    return {};
  }

  [[nodiscard]] bool is_walking(const IsWalking& args, const kh::Call& call) const {
    return world.has<Route>(whom(args.target, call));
  }

  kh::Result<kh::Replied> find_path(const FindPath& args, const kh::Call& call) {
    const kh::Entity walker = whom(args.target, call);
    const auto standing = planner_->stance(walker);
    if (standing.refused()) return standing.refusal();
    Stance stance = *standing;
    if (!args.from.empty()) {
      if (args.from.size() != 2) return kh::refuse(refusals::bad_tile, "`from` is [x, y]");
      stance.x = args.from[0];
      stance.y = args.from[1];
    }
    const auto near = call.given<FindPath::Field::near>() ? std::optional(args.near) : std::nullopt;
    const auto goal = planner_->goal({args.tile, args.place, {}, near}, stance.scene);
    if (goal.refused()) return goal.refusal();
    if (goal->scene != stance.scene) {
      return kh::refuse(refusals::other_scene, kh::format("{} is in another scene", args.place));
    }
    const auto leg = planner_->leg(walker, stance, *goal, config().searchLimit);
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
    const auto stance = planner_->stance(jump.entity);
    if (stance.refused() || !is_on_route(*route, *stance))
      walks_->give_up(jump.entity, names::displaced);
  }

  void walk(const kh::Tick& tick) { walks_->tick(tick.dt); }

 private:
  [[nodiscard]] kh::Entity whom(kh::Entity target, const kh::Call& call) const {
    if (target) return target;
    return *world.call(movement::WalkersIsWalker{.entity = call.self}) ? call.self : call.actor;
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
    if (world.is_scene_running(stance.scene)) return {};
    return kh::refuse(refusals::paused, "the scene is not running");
  }

  /// Whether the walker is on its way to this goal already.
  [[nodiscard]] bool is_bound_for(const Route& route, const Stance& stance,
                                  const Goal& goal) const {
    return is_on_route(route, stance) && route.scene == world.scene_id(goal.scene) &&
           Tile{route.x, route.y} == goal.tile && route.near == goal.near;
  }

  std::optional<Planner> planner_;
  std::optional<Walks> walks_;
};

}  // namespace kits::routing

KITHOST_KIT(kits::routing::Routing)
