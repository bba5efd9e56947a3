#include <algorithm>

#include "landings.hpp"

namespace kits::movement {
namespace {

/// Warns of each level that has no map, although its document shows that someone walks there.
void warn_of_missing_maps(const kh::Game& game, const std::vector<kh::Name>& walking_archetypes) {
  if (game.has_kit("motion")) return;  // Its bodies move without a map.
  const std::vector<kh::Name> kinds = game.config<Config>().walkerKinds;
  const auto walks = [&](const kh::Node& instance) {
    const kh::Node archetype = instance["archetype"];
    const kh::Node kind = game.excerpt_of("game.engine.archetype", archetype.as_text(), "kind");
    return instance["id"].as_text() == "player" ||
           std::ranges::count(kinds, kind["kind"].as_name()) != 0 ||
           std::ranges::count(walking_archetypes, archetype.as_name()) != 0;
  };
  const auto check = [&](const kh::Node& where, kh::Name id, const kh::Node& scene) {
    const std::string_view role = scene["role"].as_text();
    const bool is_level = scene["kind"].is_text()
                              ? scene["kind"].as_text() == "world"
                              : role != "menu" && role != "loading" && role != "credits";
    // A `map` that does not exist has been reported, and a `world` may bring its own movement.
    if (!is_level || scene["map"].exists() || scene["world"].exists() ||
        game.call(grid::MapsOfScene{.scene = id})->id) {
      return;
    }
    if (role != "level" && scene["entries"].size() == 0 &&
        std::ranges::none_of(scene["instances"].items(), walks)) {
      return;
    }
    game.warning(where, codes::missing_content,
                 game.format("the scene {:?} has no map, so nobody can walk in it", id),
                 game.format("add content/maps/{}.yaml{}", id,
                             where.is_text() ? ", or name another map with `map`; if nobody walks "
                                               "here, add `kind: cinematic` or `kind: interface`"
                                             : ""));
  };
  const auto scenes = game.documents_of("game.engine.scene").members();
  for (const auto& [id, scene] : scenes) check(id, id.as_name(), scene);
  if (!scenes.empty()) return;
  const kh::Node world = game.documents_of("game.engine.world").at(0);
  check(world["instances"], game.name("main"), world);
}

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
    Compiled compiled{walking->to_vector()};
    warn_of_missing_maps(game, compiled.walking_archetypes);
    return compiled;
  }

  void reconcile() override { landings_.follow_edited_maps(); }
  void restored() override { occupancies_.release_all(); }

  kh::Result<> move_to(const MoveTo& args, const kh::Call& call) {
    return steps_.move_to(args, call);
  }
  [[nodiscard]] bool can_move(const CanMove& args, const kh::Call& call) const {
    return steps_.can_move(args, call);
  }
  kh::Result<> face(const Face& args, const kh::Call& call) { return steps_.face(args, call); }
  void pace_players(const kh::Tick& tick) {
    occupancies_.release_all();  // In case a kit has forgotten to.
    steps_.pace_players(tick);
  }

  [[nodiscard]] kh::Result<bool> at_tile(const AtTile& args) const {
    const auto tile = Tile::parse(args.tile);
    if (!tile) return bad_tile();
    const auto box = ground_.box(args.target);
    return box && box->overlaps({tile->x, tile->y});
  }

  [[nodiscard]] bool walkers_is_walker(const WalkersIsWalker& args) const {
    return ground_.is_walker(args.entity);
  }

  [[nodiscard]] kh::Result<WalkersStance::Result> walkers_stance(const WalkersStance& args) const {
    const auto stance = ground_.stance(args.entity);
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
                                 .movable = ground_.is_movable(args.entity)};
  }

  [[nodiscard]] kh::Replied walkers_obstacles(const WalkersObstacles& args) {
    obstacles_.clear();
    occupancies_.of(args.scene)
        .each_obstacle({args.x, args.y, args.width, args.height}, args.entity,
                       [&](const Obstacle& obstacle) { obstacles_.push_back(obstacle); });
    return world.reply<WalkersObstacles>(obstacles_);
  }

  [[nodiscard]] kh::Result<WalkersLanding::Result> walkers_landing(
      const WalkersLanding& args) const {
    const Box box = ground_.box(args.entity, Tile::of(args.x, args.y));
    const auto tile = landings_.nearest_free(args.entity, args.scene, box);
    if (tile.refused()) return tile.refusal();
    return WalkersLanding::Result{.x = tile->x, .y = tile->y};
  }

  [[nodiscard]] kh::Replied walkers_block(const WalkersBlock& args) {
    Occupancy::Block block;
    occupancies_.of(args.scene).copy_block({args.column, args.row}, args.entity, block);
    return world.reply<WalkersBlock>(block);
  }

  kh::Result<> walkers_hold(const WalkersHold& /*args*/, const kh::Call& call) {
    if (call.origin != kh::Origin::game) return for_kits_only();
    occupancies_.hold();
    return {};
  }

  kh::Result<> walkers_release(const WalkersRelease& /*args*/, const kh::Call& call) {
    if (call.origin != kh::Origin::game) return for_kits_only();
    occupancies_.release();
    return {};
  }

  kh::Result<> on(game_engine::BeforeSpawn& spawn) const {
    const auto& listed = shared().walking_archetypes;
    const bool walks = ground_.is_walker_kind(spawn.kind) ||
                       std::ranges::find(listed, spawn.archetype) != listed.end();
    const kh::Entity scene = world.scene(spawn.scene);
    if (!walks || !spawn.placed || !scene || !ground_.map(scene)) return {};
    const Box box = Box::of(Tile::of(spawn.x, spawn.y), spawn.width, spawn.height);
    const auto tile = landings_.allow_arrival({}, scene, box);
    if (tile.refused()) return tile.refusal();
    return {};
  }

  kh::Result<> on(game_engine::BeforeTeleport& jump) const {
    const kh::Entity scene = world.scene(jump.scene);
    if (!scene || !ground_.is_walker(jump.target) || !ground_.map(scene)) return {};
    const Tile wanted = Tile::of(jump.x, jump.y);
    const auto tile = landings_.allow_arrival(jump.target, scene, ground_.box(jump.target, wanted));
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
    if (!change.walkable && scene) landings_.clear_tile(scene, {change.tile[0], change.tile[1]});
  }

  // The world's own come into a level whether or not an entry moves them.
  void on(const game_engine::SceneEntered& /*entered*/) {
    std::vector<kh::Entity> own;
    world.each<kh::Entity, kh::With<game_engine::Instance>>(
        {.scene = kh::world_entity}, [&](kh::Entity entity) { own.push_back(entity); });
    landings_.make_room_for(own);
  }

 private:
  static kh::Refusal for_kits_only() {
    return kh::refuse(refusals::not_allowed, "only a kit can promise that nothing else moves");
  }

  template <class Event>
  void make_room_for(kh::List<Event> events) {
    std::vector<kh::Entity> entities;
    for (const Event& event : events) entities.push_back(event.entity);
    landings_.make_room_for(entities);
  }

  Occupancies occupancies_{world, config()};
  Ground ground_{world, config(), occupancies_};
  Steps steps_{world, config(), ground_, occupancies_};
  Landings landings_{world, ground_, steps_};
  std::vector<Obstacle> obstacles_;  ///< Spare memory for `walkers_obstacles`.
};

}  // namespace kits::movement

KITHOST_KIT(kits::movement::Movement)
