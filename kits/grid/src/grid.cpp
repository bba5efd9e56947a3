#include <algorithm>

#include "atlas.hpp"
#include "chunks.hpp"
#include "occupants.hpp"
#include "sketch.hpp"
#include "terrain.hpp"
#include "walls.hpp"

namespace kits::grid {

class Grid final : public Kit<Atlas> {
 public:
  kh::Result<kh::Replied> get_tile(const GetTile& args, const kh::Call& call) const {
    const auto spot = find_spot(args, call);
    if (spot.refused()) return spot.refusal();
    const Terrain& terrain = spot->scene.terrain;
    const TilesAtResult tile = terrain.tile(spot->x, spot->y);
    return world.reply<GetTile>({.inside = tile.inside,
                                 .walkable = tile.walkable,
                                 .buildable = tile.buildable,
                                 .water = tile.water,
                                 .tillable = tile.tillable,
                                 .kind = tile.kind,
                                 .properties = terrain.properties(world, spot->x, spot->y)});
  }

  kh::Result<bool> is_walkable(const IsWalkable& args, const kh::Call& call) const {
    return holds(find_spot(args, call), &TilesAtResult::walkable);
  }
  kh::Result<bool> is_buildable(const IsBuildable& args, const kh::Call& call) const {
    return holds(find_spot(args, call), &TilesAtResult::buildable);
  }
  kh::Result<bool> is_water(const IsWater& args, const kh::Call& call) const {
    return holds(find_spot(args, call), &TilesAtResult::water);
  }

  kh::Result<kh::Replied> get_map(const GetMap& args, const kh::Call& call) const {
    const auto scene = find_scene(args.scene, call);
    if (scene.refused()) return scene.refusal();
    if (scene->terrain.map() == nullptr) return no_map(*scene);
    return scene->terrain.reply_with_map(world, scene->entity, args.outline);
  }

  kh::Result<kh::Replied> get_map_chunk(const GetMapChunk& args, const kh::Call& call) const {
    if (!args.tile.empty() && args.tile.size() != 2)
      return kh::refuse(refusals::bad_tile, "a tile is [x, y]");
    const auto scene = find_scene(args.scene, call);
    if (scene.refused()) return scene.refusal();
    if (scene->terrain.map() == nullptr) return no_map(*scene);
    return reply_with_chunk(world, scene->terrain, args);
  }

  kh::Result<kh::Replied> sketch_map(const SketchMap& args, const kh::Call& call) const {
    if (!args.around.empty() && args.around.size() != 2)
      return kh::refuse(refusals::bad_tile, "a tile is [x, y]");
    const auto scene = find_scene(args.scene, call);
    if (scene.refused()) return scene.refusal();
    if (scene->terrain.map() == nullptr) return no_map(*scene);
    return reply_with_sketch(world, scene->id, scene->terrain, args);
  }

  [[nodiscard]] bool check_images(const CheckImages& args) const {
    return shared().check_crops(world, world.node(args.sizes));
  }

  kh::Result<> set_tile(const SetTile& args, const kh::Call& call) {
    const auto spot = find_spot(args, call);
    if (spot.refused()) return spot.refusal();
    if (auto verdict = can_change(*spot, args.kind); verdict.refused()) return verdict;

    const Terrain& terrain = spot->scene.terrain;
    const TilesAtResult before = terrain.tile(spot->x, spot->y);
    Change change = asked_change(*spot, args, call);
    if (!is_same(before, terrain.tile(change))) {
      const auto verdict = ask_about(spot->scene, before.kind, change, call);
      if (verdict.refused()) return kh::refuse(refusals::cancelled, verdict.refusal().message);
    }
    const TilesAtResult after = terrain.tile(change);
    terrain.changes().store(spot->scene.entity, change);
    if (is_same(before, after)) return {};
    const std::array tile{change.x, change.y};
    world.emit(TileChange{.scene = world.scene_id(spot->scene.entity),
                          .tile = tile,
                          .from = before.kind,
                          .kind = after.kind,
                          .walkable = after.walkable,
                          .buildable = after.buildable,
                          .water = after.water,
                          .tillable = after.tillable,
                          .actor = call.actor});
    return {};
  }

  [[nodiscard]] TilesAtResult tiles_at(const TilesAt& args) const {
    return scene_with(args.scene).terrain.tile(args.x, args.y);
  }

  [[nodiscard]] TilesSizeResult tiles_size(const TilesSize& args) const {
    const TileMap* map = scene_with(args.scene).terrain.map();
    return map != nullptr ? TilesSizeResult{map->width, map->height} : TilesSizeResult{};
  }

  [[nodiscard]] kh::Replied tiles_flags(const TilesFlags& args) {
    const Terrain terrain = scene_with(args.scene).terrain;
    if (terrain.map() == nullptr) return world.reply<TilesFlags>({});
    return world.reply<TilesFlags>(terrain.flags_in(args, flags_));
  }

  [[nodiscard]] kh::Replied tiles_occupants(const TilesOccupants& args) {
    find_occupants(world, args, occupants_);
    return world.reply<TilesOccupants>(occupants_);
  }

  [[nodiscard]] kh::Replied tiles_walls(const TilesWalls& args) {
    return world.reply<TilesWalls>(walls_.find(scene_with(args.scene).terrain, args));
  }

 private:
  struct Scene {
    kh::Name id;
    kh::Entity entity;  ///< None while it is discarded.
    Terrain terrain;
  };

  struct Spot {
    Scene scene;
    std::int32_t x = 0;
    std::int32_t y = 0;
  };

  [[nodiscard]] Scene scene_with(kh::Entity entity) const {
    const auto info = entity ? world.scene_info(entity) : std::nullopt;
    if (!info) return {};
    return {info->id, entity, {shared().map_of(info->id), Changes(world, entity)}};
  }

  kh::Result<Scene> find_scene(kh::Name id, const kh::Call& call) const {
    if (!id) {
      const kh::Entity actor =
          call.actor && world.alive(call.actor) ? call.actor : kh::world_entity;
      return scene_with(*world.call(game_engine::SpaceSceneOf{.entity = actor}));
    }
    if (const kh::Entity entity = world.scene(id)) return scene_with(entity);
    const std::vector<kh::Name>& known = shared().scenes();
    if (std::ranges::find(known, id) != known.end())
      return Scene{id, {}, {shared().map_of(id), {}}};
    return kh::refuse(refusals::no_such_scene, world.unknown("scene", id, known));
  }

  template <class Args>
  kh::Result<Spot> find_spot(const Args& args, const kh::Call& call) const {
    if (args.tile.size() != 2) return kh::refuse(refusals::bad_tile, "a tile is [x, y]");
    const auto scene = find_scene(args.scene, call);
    if (scene.refused()) return scene.refusal();
    return Spot{*scene, args.tile[0], args.tile[1]};
  }

  static kh::Result<bool> holds(const kh::Result<Spot>& spot, bool TilesAtResult::* which) {
    if (spot.refused()) return spot.refusal();
    return spot->scene.terrain.tile(spot->x, spot->y).*which;
  }

  [[nodiscard]] kh::Refusal no_map(const Scene& scene) const {
    return kh::refuse(refusals::no_map, scene.id ? kh::format("the scene {} has no map",
                                                              in_quotes(world.view(scene.id)))
                                                 : "no level is being played, so name a scene");
  }

  kh::Result<> can_change(const Spot& spot, kh::Name kind) const {
    const TileMap* map = spot.scene.terrain.map();
    if (map == nullptr) return no_map(spot.scene);
    if (!spot.scene.entity) {
      return kh::refuse(refusals::not_loaded, kh::format("the scene {} is not loaded",
                                                         in_quotes(world.view(spot.scene.id))));
    }
    if (!map->contains(spot.x, spot.y)) {
      return kh::refuse(refusals::out_of_bounds,
                        kh::format("[{}, {}] is outside the map, which is {}", spot.x, spot.y,
                                   size_text(map->width, map->height)));
    }
    if (!kind || map->tile_of_kind(kind) != 0) return {};
    std::vector<kh::Name> kinds;
    kinds.reserve(map->kinds.size());
    for (const auto& [each, number] : map->kinds) kinds.push_back(each);
    return kh::refuse(refusals::no_such_kind, world.unknown("kind of tile", kind, kinds));
  }

  static Change asked_change(const Spot& spot, const SetTile& args, const kh::Call& call) {
    Change change = args.reset || args.kind ? Change{.x = spot.x, .y = spot.y, .kind = args.kind}
                                            : spot.scene.terrain.change_at(spot.x, spot.y);
    Traits stated;
    if (call.given<SetTile::Field::walkable>()) stated.state(flag::walkable, args.walkable);
    if (call.given<SetTile::Field::buildable>()) stated.state(flag::buildable, args.buildable);
    if (call.given<SetTile::Field::water>()) stated.state(flag::water, args.water);
    if (call.given<SetTile::Field::tillable>()) stated.state(flag::tillable, args.tillable);
    force(change, Traits{change.on, change.off}.under(stated));
    return change;
  }

  static void force(Change& change, Traits traits) {
    change.on = traits.on;
    change.off = traits.off;
  }

  template <class Record>
  static Traits flags_in(const Record& record) {
    return Traits::exactly(record.walkable, record.buildable, record.water, record.tillable);
  }

  static bool is_same(const TilesAtResult& one, const TilesAtResult& other) {
    return one.kind == other.kind && flags_in(one).on == flags_in(other).on;
  }

  kh::Result<> ask_about(const Scene& scene, kh::Name from, Change& change,
                         const kh::Call& call) const {
    const TilesAtResult asked = scene.terrain.tile(change);
    const std::array tile{change.x, change.y};
    BeforeTileChange hook{.scene = world.scene_id(scene.entity),
                          .tile = tile,
                          .from = from,
                          .kind = asked.kind,
                          .walkable = asked.walkable,
                          .buildable = asked.buildable,
                          .water = asked.water,
                          .tillable = asked.tillable};
    const kh::Call as{call.self, call.actor, call.origin, call.sender};
    if (auto verdict = world.ask(hook, as); verdict.refused()) return verdict;
    if (flags_in(hook).on != flags_in(asked).on) force(change, flags_in(hook));
    return {};
  }

  // Spare memory for replies.
  std::vector<Flags> flags_;
  std::vector<Occupant> occupants_;
  WallFinder walls_;
};

}  // namespace kits::grid

KITHOST_KIT(kits::grid::Grid)
