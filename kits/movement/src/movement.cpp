#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "ground.hpp"

namespace kits::movement {
namespace {

/// The way that each eighth of a turn faces. Yaw 0 is to the right, and 90 is down.
constexpr std::array<Tile, 8> compass{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// Keeps a sum of fractions of a step from falling just short of the whole.
constexpr double rested = 1e-9;
constexpr double diagonal_length = 1.4;

std::int32_t sign(std::int32_t value) { return std::clamp(value, -1, 1); }

double yaw_towards(Tile from, Tile to) {
  const Tile offset{to.x - from.x, to.y - from.y};
  const Tile way{std::abs(offset.x) >= std::abs(offset.y) ? sign(offset.x) : 0,
                 std::abs(offset.y) >= std::abs(offset.x) ? sign(offset.y) : 0};
  return 45.0 * static_cast<double>(std::ranges::find(compass, way) - compass.begin());
}

Tile way_of(double yaw) {
  const double eighths = std::isfinite(yaw) ? std::fmod(yaw, 360.0) / 45 : 0;
  return compass[static_cast<std::size_t>(std::floor(eighths + 8.5)) % compass.size()];
}

Walker footing_on(const Box& box) { return {box.x, box.y, box.width, box.height}; }
Box footing_of(const Walker& walker) { return {walker.x, walker.y, walker.width, walker.height}; }

std::array<std::int32_t, 2> pair_of(Tile tile) { return {tile.x, tile.y}; }

}  // namespace

struct Compiled {
  std::vector<kh::Name> walking_archetypes;  ///< Those that list the component `walker`.
};

class Movement final : public Kit<Compiled> {
 public:
  static Compiled compile(const kh::Game& game) {
    static_cast<void>(game.call(game_engine::InstancesAddKind{.kind = game.name("npc")}));
    const auto walking = game.call(
        game_engine::ArchetypesWithComponent{.kit = Config::Meta::kit, .component = "walker"});
    return {walking->to_vector()};
  }

  // A walker that was moved by path is where someone wants it. One that still stands where it had
  // its footing has had the map edited under it.
  void reconcile() override {
    for (const kh::Entity entity : on_their_footing()) {
      const auto stance = stance_of(entity);
      if (stance.refused() || !ground().map(stance->scene)) continue;
      if (ground().is_walkable(stance->scene, stance->box)) continue;
      if (land(entity, *stance) == stance->box.corner()) continue;
      const kh::Name name = world.name_of(entity);
      world.warning("moved",
                    (name ? world.text(name) : "entity " + std::to_string(entity.handle())) +
                        " stood where the map now blocks the way, and has been moved");
      world.tell_player(name.is("player")
                            ? "The map has changed, so you have been moved a little."
                            : "The map has changed, so someone has been moved a little.");
    }
  }

  kh::Result<> move_to(const MoveTo& args, const kh::Call& call) {
    const auto step = allow_move(args.target, args.tile, call);
    if (step.refused()) return step.refusal();
    if (step->to == step->from.box.corner()) return {};
    if (call.origin == kh::Origin::player && !keep_pace(args.target, *step, call.sender)) return {};
    world.edit<game_engine::Transform>(args.target).yaw =
        yaw_towards(step->from.box.corner(), step->to);
    put(args.target, step->from, step->to);
    return {};
  }

  void pace_players(const kh::Tick& tick) {
    players_.clear();
    world.each<kh::Entity, kh::With<Stride>>(
        kh::everywhere, [&](kh::Entity player) { players_.push_back(player); });
    for (const kh::Entity player : players_) {
      // A pause is no rest, or it would let a player outrun whatever it freezes.
      const kh::Entity scene = *world.call(game_engine::SpaceSceneOf{.entity = player});
      if (!scene || !world.is_scene_running(scene)) {
        world.edit<Stride>(player).scene = kh::Entity();
        continue;
      }
      take_waiting_step(player, scene);
      // What is left below 0 counts towards a step in the next tick, and is then forgotten.
      double& rest = world.edit<Stride>(player).rest;
      const bool is_resting = rest > rested && config().playerSpeed > 0;
      rest = is_resting ? rest - config().playerSpeed * tick.dt : 0;
    }
  }

  [[nodiscard]] bool can_move(const CanMove& args, const kh::Call& call) const {
    return allow_move(args.target, args.tile, call).ok();
  }

  kh::Result<> face(const Face& args, const kh::Call& call) {
    const auto step = read_step(args.target, args.tile, call);
    if (step.refused()) return step.refusal();
    if (step->to == step->from.box.corner()) return {};
    const double yaw = yaw_towards(step->from.box.corner(), step->to);
    if (std::exchange(world.edit<game_engine::Transform>(args.target).yaw, yaw) != yaw) {
      world.emit(NpcTurn{.entity = args.target, .yaw = yaw});
    }
    return {};
  }

  [[nodiscard]] kh::Result<bool> at_tile(const AtTile& args) const {
    const auto tile = Tile::parse(args.tile);
    if (!tile) return bad_tile();
    const auto box = ground().box(args.target);
    return box && box->overlaps({tile->x, tile->y});
  }

  [[nodiscard]] bool walkers_is_walker(const WalkersIsWalker& args) const {
    return ground().is_walker(args.entity);
  }

  [[nodiscard]] kh::Result<WalkersStance::Result> walkers_stance(const WalkersStance& args) const {
    const auto stance = stance_of(args.entity);
    if (stance.refused()) return stance.refusal();
    const Box& box = stance->box;
    const Tile way = way_of(world.get<game_engine::Transform>(args.entity).yaw);
    return WalkersStance::Result{.scene = stance->scene,
                                 .x = box.x,
                                 .y = box.y,
                                 .width = box.width,
                                 .height = box.height,
                                 .aheadX = box.x + way.x,
                                 .aheadY = box.y + way.y,
                                 .movable = is_movable(args.entity)};
  }

  [[nodiscard]] kh::Replied walkers_obstacles(const WalkersObstacles& args) {
    obstacles_.clear();
    ground().each_obstacle(args.scene, {args.x, args.y, args.width, args.height}, args.entity,
                           [&](const Obstacle& obstacle) { obstacles_.push_back(obstacle); });
    return world.reply<WalkersObstacles>(obstacles_);
  }

  [[nodiscard]] kh::Result<WalkersLanding::Result> walkers_landing(
      const WalkersLanding& args) const {
    const Box box = ground().box(args.entity, Tile::of(args.x, args.y));
    const auto tile = ground().landing(args.scene, box, args.entity);
    if (!tile) return no_room(box.corner());
    return WalkersLanding::Result{.x = tile->x, .y = tile->y};
  }

  kh::Result<> on(game_engine::BeforeSpawn& spawn) const {
    const auto& listed = shared().walking_archetypes;
    const bool walks = ground().is_walker_kind(spawn.kind) ||
                       std::ranges::find(listed, spawn.archetype) != listed.end();
    const kh::Entity scene = world.scene(spawn.scene);
    if (!walks || !spawn.placed || !scene || !ground().map(scene)) return {};
    const Box box = Box::of(Tile::of(spawn.x, spawn.y), spawn.width, spawn.height);
    const auto tile = allow_arrival({}, scene, box);
    if (tile.refused()) return tile.refusal();
    return {};
  }

  kh::Result<> on(game_engine::BeforeTeleport& jump) const {
    const kh::Entity scene = world.scene(jump.scene);
    if (!scene || !ground().is_walker(jump.target) || !ground().map(scene)) return {};
    const Tile wanted = Tile::of(jump.x, jump.y);
    const auto tile = allow_arrival(jump.target, scene, ground().box(jump.target, wanted));
    if (tile.refused()) return tile.refusal();
    if (*tile != wanted) {
      jump.x = tile->x;
      jump.y = tile->y;
    }
    return {};
  }

  void on(kh::List<game_engine::Spawned> events) { make_room_for(events); }
  void on(kh::List<game_engine::Teleported> events) { make_room_for(events); }
  void on(kh::List<game_engine::InstanceChange> events) { make_room_for(events); }

  void on(const grid::TileChange& change) {
    const kh::Entity scene = world.scene(change.scene);
    if (change.walkable || !scene) return;
    const Box tile{change.tile[0], change.tile[1]};
    make_room(scene, tile, {});
    // Only the hidden can still be there, and they are seen to when they are shown.
    world.each<kh::Entity, Walker>(kh::everywhere, [&](kh::Entity entity, Walker::Ref walker) {
      if (ground().box(entity).value_or(Box{.width = 0}).overlaps(tile) &&
          *world.call(game_engine::SpaceSceneOf{.entity = entity}) == scene) {
        walker.width = 0;
      }
    });
  }

  // The world's own come into a level whether or not an entry moves them.
  void on(const game_engine::SceneEntered& /*entered*/) {
    std::vector<kh::Entity> own;
    world.each<kh::Entity, kh::With<game_engine::Instance>>(
        {.scene = kh::world_entity}, [&](kh::Entity entity) { own.push_back(entity); });
    make_room_for_all(own);
  }

 private:
  struct Stance {
    kh::Entity scene;
    Box box;
  };
  struct Step {
    Stance from;
    Tile to;
  };

  [[nodiscard]] Ground ground() const { return {world, config()}; }

  static kh::Refusal bad_tile() { return kh::refuse(refusals::bad_tile, "a tile is [x, y]"); }
  static kh::Refusal no_room(Tile tile) {
    return kh::refuse(refusals::occupied, "there is no free tile near " + tile.text());
  }

  [[nodiscard]] std::vector<kh::Entity> on_their_footing() const {
    std::vector<kh::Entity> found;
    world.each<kh::Entity, const Walker>(kh::everywhere, [&](kh::Entity entity, Walker walker) {
      if (ground().box(entity) == footing_of(walker)) found.push_back(entity);
    });
    return found;
  }

  // Other kits' kinds have rules of their own about where they may be.
  [[nodiscard]] bool is_movable(kh::Entity entity) const {
    return ground().is_walker(entity) || world.get<game_engine::Instance>(entity).kind.is("prop");
  }

  [[nodiscard]] kh::Result<Stance> stance_of(kh::Entity entity) const {
    const auto box = ground().box(entity);
    if (box && world.has<game_engine::Instance>(entity)) {
      kh::Entity scene = world.scene_of(entity);
      if (!scene) scene = *world.call(game_engine::SpaceSceneOf{.entity = entity});
      if (scene) return Stance{scene, *box};
    }
    if (!world.alive(entity)) return kh::refuse(refusals::nowhere, "there is no such entity");
    return kh::refuse(refusals::nowhere,
                      ground().describe(entity) + " is not an instance that stands in a scene");
  }

  [[nodiscard]] kh::Result<Step> read_step(kh::Entity target, kh::List<std::int32_t> pair,
                                           const kh::Call& call) const {
    const auto tile = Tile::parse(pair);
    if (!tile) return bad_tile();
    const bool by_player = call.origin == kh::Origin::player;
    if (by_player && target != call.actor) {
      return kh::refuse(refusals::not_yours, "players can move only themselves");
    }
    const auto stance = stance_of(target);
    if (stance.refused()) return stance.refusal();
    if (by_player && !world.is_scene_running(stance->scene)) {
      return kh::refuse(refusals::paused, "the scene is not running");
    }
    return Step{*stance, *tile};
  }

  [[nodiscard]] kh::Result<Step> allow_move(kh::Entity target, kh::List<std::int32_t> pair,
                                            const kh::Call& call) const {
    auto step = read_step(target, pair, call);
    if (step.refused()) return step;
    if (!is_movable(target)) {
      return kh::refuse(refusals::immovable, ground().describe(target) + " does not walk");
    }
    if (step->to == step->from.box.corner()) return step;
    if (const auto way = check_way(target, *step, call); way.refused()) return way.refusal();

    const auto from = pair_of(step->from.box.corner());
    const auto to = pair_of(step->to);
    BeforeMove hook{
        .entity = target, .from = from, .to = to, .scene = world.scene_id(step->from.scene)};
    const kh::Call as{.actor = target, .origin = call.origin, .sender = call.sender};
    if (const auto verdict = world.ask(hook, as); verdict.refused()) return verdict.refusal();
    return step;
  }

  [[nodiscard]] kh::Result<> check_way(kh::Entity target, const Step& step,
                                       const kh::Call& call) const {
    const auto& [scene, box] = step.from;
    const Tile span{std::abs(step.to.x - box.x), std::abs(step.to.y - box.y)};
    const bool is_diagonal = config().diagonal && span == Tile{1, 1};
    if (call.origin == kh::Origin::player && span.x + span.y > 1 && !is_diagonal) {
      return kh::refuse(refusals::out_of_reach,
                        step.to.text() + " is more than a step from " + box.corner().text());
    }
    if (auto ground_there = ground().check_terrain(scene, box.at(step.to));
        ground_there.refused()) {
      return ground_there;
    }
    if (auto room = ground().check_room(scene, box.at(step.to), target); room.refused()) {
      return room;
    }
    if (!is_diagonal) return {};
    for (const Tile corner : {Tile{step.to.x, box.y}, Tile{box.x, step.to.y}}) {
      if (auto side = ground().check_terrain(scene, box.at(corner)); side.refused()) return side;
      if (auto side = ground().check_room(scene, box.at(corner), target);
          side.refused() && side.refusal().code == refusals::blocked) {
        return side;
      }
    }
    return {};
  }

  /// False when the step is early. It then waits, so that a quick tap of a key is not lost.
  bool keep_pace(kh::Entity player, const Step& step, kh::Name sender) {
    if (config().playerSpeed == 0) return true;
    if (!world.has<Stride>(player)) world.add(player, Stride{});
    const Stride::Ref stride = world.edit<Stride>(player);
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
  void take_waiting_step(kh::Entity player, kh::Entity scene) {
    const Stride stride = world.get<Stride>(player);
    if (!stride.scene || stride.rest > rested) return;
    world.edit<Stride>(player).scene = kh::Entity();
    const auto box = ground().box(player);
    if (scene != stride.scene || !box || box->corner() != Tile{stride.fromX, stride.fromY}) return;
    const std::array to{stride.toX, stride.toY};
    static_cast<void>(
        move_to({.tile = to, .target = player},
                {.actor = player, .origin = kh::Origin::player, .sender = stride.sender}));
  }

  /// A jump into terrain is a mistake to be told of. What stands on a tile comes and goes.
  [[nodiscard]] kh::Result<Tile> allow_arrival(kh::Entity entity, kh::Entity scene,
                                               const Box& box) const {
    if (const auto terrain = ground().check_terrain(scene, box); terrain.refused()) {
      return terrain.refusal();
    }
    const auto tile = ground().landing(scene, box, entity);
    if (!tile) return no_room(box.corner());
    return *tile;
  }

  void put(kh::Entity entity, const Stance& stance, Tile tile) {
    const auto from = pair_of(stance.box.corner());
    const auto to = pair_of(tile);
    world.add(entity, footing_on(stance.box.at(tile)));
    world.emit(
        NpcMove{.entity = entity, .from = from, .to = to, .scene = world.scene_id(stance.scene)});
    static_cast<void>(world.call(game_engine::SpaceMove{
        .entity = entity, .x = static_cast<double>(tile.x), .y = static_cast<double>(tile.y)}));
  }

  /// Gives the tile on which the walker then stands.
  Tile land(kh::Entity entity, const Stance& stance) {
    auto tile = ground().landing(stance.scene, stance.box, entity);
    if (!tile) tile = ground().refuge(stance.scene, stance.box, entity);
    if (tile) {
      put(entity, stance, *tile);
    } else {
      world.add(entity, Walker{});
    }
    return tile.value_or(stance.box.corner());
  }

  template <class Event>
  void make_room_for(kh::List<Event> events) {
    std::vector<kh::Entity> entities;
    for (const Event& event : events) entities.push_back(event.entity);
    make_room_for_all(entities);
  }

  // One scan serves all that have come to a scene together, as its instances do.
  void make_room_for_all(const std::vector<kh::Entity>& entities) {
    Stance area;
    std::vector<kh::Entity> newcomers;
    for (const kh::Entity entity : entities) {
      const auto instance = world.find<game_engine::Instance>(entity);
      if (!instance || (!instance->solid && !ground().is_walker(entity))) continue;
      if (world.has<Walker>(entity)) world.edit<Walker>(entity).width = 0;  // Until it is checked.
      const auto stance = stance_of(entity);
      if (stance.refused()) continue;
      if (stance->scene != area.scene) {
        if (area.scene) make_room(area.scene, area.box, std::exchange(newcomers, {}));
        area = *stance;
      }
      area.box = area.box.joined(stance->box);
      newcomers.push_back(entity);
    }
    if (area.scene) make_room(area.scene, area.box, std::move(newcomers));
  }

  /// Moves each walker in the area that is in a wall or in something else. Newcomers give way.
  void make_room(kh::Entity scene, const Box& area, std::vector<kh::Entity> newcomers) {
    if (!ground().map(scene)) return;
    std::vector<Obstacle> all = ground().obstacles(scene, area);
    std::ranges::reverse(all);
    std::ranges::sort(newcomers);
    for (const bool wants_newcomer : {true, false}) {
      for (Obstacle& each : all) {
        if (!each.walker || std::ranges::binary_search(newcomers, each.entity) != wants_newcomer) {
          continue;
        }
        const Box box = box_of(each);
        const bool is_crowded = std::ranges::any_of(all, [&](const Obstacle& other) {
          return &other != &each && box.overlaps(box_of(other));
        });
        if (is_crowded || !ground().is_walkable(scene, box)) {
          const Tile tile = land(each.entity, {scene, box});
          each.x = tile.x;
          each.y = tile.y;
        } else if (wants_newcomer) {
          world.add(each.entity, footing_on(box));
        }
      }
    }
  }

  std::vector<Obstacle> obstacles_;  ///< Spare memory for `walkers_obstacles`.
  std::vector<kh::Entity> players_;  ///< Spare memory for `pace_players`.
};

}  // namespace kits::movement

KITHOST_KIT(kits::movement::Movement)
