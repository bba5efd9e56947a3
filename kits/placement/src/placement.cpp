#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "displacement.hpp"

namespace kits::placement {
namespace {

bool by_player(const kh::Call& call) { return call.origin == kh::Origin::player; }

std::array<std::int32_t, 2> corner_of(const Box& box) { return {box.x, box.y}; }

void situate(Building& building, const Site& site) {
  building.scene = site.scene_info().id;
  building.x = site.box.x;
  building.y = site.box.y;
  building.width = site.box.width;
  building.height = site.box.height;
}

kh::Refusal bad_tile() { return kh::refuse(refusals::bad_tile, "a tile is [x, y]"); }

}  // namespace

class Placement final : public Kit<Plans> {
 public:
  void restored() override {
    standing_.clear();
    world.each<kh::Entity, const Building>(
        kh::everywhere, [&](kh::Entity entity, Building each) { standing_.emplace(entity, each); });
  }

  void reconcile() override {
    std::vector<kh::Entity> outdated;
    world.each<kh::Entity, const Building>(kh::everywhere, [&](kh::Entity entity, Building each) {
      const Plan* plan = shared().find(each.id);
      if (plan != nullptr && each.shape != 0 && each.shape != plan->shape()) {
        outdated.push_back(entity);
      }
    });
    for (const kh::Entity entity : outdated) reshape(entity);

    std::vector<kh::Entity> displaced;
    world.each<kh::Entity, kh::With<Displaced>, kh::With<Building>>(
        kh::everywhere, [&](kh::Entity entity) { displaced.push_back(entity); });
    // One may stand on another's old site, which is free only once that one has gone back.
    while (std::erase_if(displaced, [&](kh::Entity entity) { return move_back(entity); }) != 0) {
    }
    for (const kh::Entity entity : find_misplaced(world)) move_aside(entity);
  }

  kh::Result<kh::Entity> place_building(const PlaceBuilding& args, const kh::Call& call) {
    if (args.id && by_player(call)) {
      return kh::refuse(refusals::not_allowed, "a player cannot name an entity");
    }
    const auto found = allow_building(args.building, args.tile, args.scene, call);
    if (found.refused()) return found.refusal();
    const Site site{world, found->scene, found->box};
    if (const auto named = check_name(args.id, site); named.refused()) return named.refusal();

    const Plan& plan = *shared().find(args.building);
    if (!plan.archetype) return build_bare(plan, site, args.id, call);
    const std::array at{static_cast<double>(site.box.x), static_cast<double>(site.box.y)};
    builder_ = call;
    auto made = world.call(
        game_engine::Spawn{
            .archetype = plan.archetype,
            .id = args.id,
            .at = at,
            .scene = site.scene == kh::world_entity ? kh::Name() : site.scene_info().id},
        {.omitted = std::uint64_t{1} << game_engine::Spawn::Field::set::index});
    builder_.reset();
    return made;
  }

  [[nodiscard]] bool can_place(const CanPlace& args, const kh::Call& call) const {
    return allow_building(args.building, args.tile, args.scene, call).ok();
  }

  [[nodiscard]] kh::Replied why_not_place(const WhyNotPlace& args, const kh::Call& call) const {
    const auto found = allow_building(args.building, args.tile, args.scene, call);
    if (found.ok()) return world.reply<WhyNotPlace>({});
    return world.reply<WhyNotPlace>({found.refusal().code, found.refusal().message});
  }

  kh::Result<> move_building(const MoveBuilding& args, const kh::Call& call) {
    if (args.tile.size() != 2) return bad_tile();
    const auto target = pick(args.target, args.from, args.scene, call);
    if (target.refused()) return target.refusal();
    const Site from = Site::of(world, *target).value();
    const Site to{world, from.scene,
                  Box::covering(args.tile[0], args.tile[1], from.box.width, from.box.height)};
    if (by_player(call)) {
      if (auto near = to.check_reach(call.actor, config().reach); near.refused()) return near;
    }
    if (corner_of(to.box) == corner_of(from.box)) return {};
    if (auto allowed = allow_move(*target, to, call); allowed.refused()) return allowed;
    put(*target, to, call);
    return {};
  }

  kh::Result<> remove_building(const RemoveBuilding& args, const kh::Call& call) {
    const auto target = pick(args.target, args.tile, args.scene, call);
    if (target.refused()) return target.refusal();
    const Site site = Site::of(world, *target).value();
    Building building = world.get<Building>(*target);
    situate(building, site);
    const auto tile = corner_of(site.box);
    BeforeRemoveBuilding hook{building.id,
                              world.scene_id(site.scene),
                              tile,
                              site.box.width,
                              site.box.height,
                              call.actor,
                              by_player(call),
                              *target};
    if (auto verdict = world.ask(hook, call); verdict.refused()) return verdict;
    if (auto ended = world.call(game_engine::Despawn{.target = *target}); ended.refused()) {
      return ended;
    }
    standing_.erase(*target);
    announce(names::removed, *target, building, call);
    return {};
  }

  [[nodiscard]] kh::Result<kh::Replied> what_is_here(const WhatIsHere& args,
                                                     const kh::Call& call) const {
    const auto spot = locate(args.tile, args.scene, call);
    if (spot.refused()) return spot.refusal();
    const Site site{world, spot->scene, spot->box};
    std::vector<kh::Entity> occupants;
    for (const auto& each : site.occupants()) occupants.push_back(each.entity);
    const kh::Entity entity = site.building();
    if (!entity) return world.reply<WhatIsHere>({.occupants = occupants});
    const Box box = Site::of(world, entity).value().box;
    const auto tile = corner_of(box);
    return world.reply<WhatIsHere>(
        {world.get<Building>(entity).id, entity, tile, box.width, box.height, occupants});
  }

  [[nodiscard]] std::int32_t count_buildings(const CountBuildings& args) const {
    std::int32_t count = 0;
    world.each<const Building>(kh::everywhere, [&](Building each) {
      if (args.building && each.id != args.building) return;
      if (!args.scene || each.scene == args.scene) ++count;
    });
    return count;
  }

  [[nodiscard]] kh::Replied get_building_data(const GetBuildingData& args) const {
    const Plan* plan = shared().find(args.building);
    return world.reply<GetBuildingData>(plan != nullptr ? world.node(plan->data)[args.key.view()]
                                                        : kh::Node());
  }

  [[nodiscard]] std::vector<GetBuildingsResultItem> get_buildings() const {
    std::vector<GetBuildingsResultItem> listed;
    listed.reserve(shared().all.size());
    for (const Plan& plan : shared().all) {
      listed.push_back({plan.id, plan.title, plan.width, plan.height, plan.is_buildable,
                        plan.blocks, plan.data});
    }
    return listed;
  }

  void buildings_make(const BuildingsMake& args) {
    const Plan* plan = shared().for_archetype(args.archetype);
    if (plan == nullptr || !world.has<game_engine::Instance>(args.entity)) return;
    const auto builder = std::exchange(builder_, std::nullopt);
    furnish(args.entity, *plan, builder.value_or(kh::Call{}));
    if (!builder) warn_if_misplaced(args.entity, *plan);
  }

  kh::Result<> on(game_engine::BeforeSpawn& spawn) const {
    const Plan* plan = shared().for_archetype(spawn.archetype);
    if (plan == nullptr || builder_) return {};
    if (!spawn.placed) return kh::refuse(refusals::bad_tile, "a building needs `at` or `place`");
    const Box box = Box::covering(spawn.x, spawn.y, plan->width, plan->height);
    return allow_site(*plan, {world, scene_named(spawn.scene), box}, {});
  }

  kh::Result<> on(game_engine::BeforeTeleport& jump) const {
    if (!world.has<Building>(jump.target)) return {};
    const auto size = world.get<game_engine::Size>(jump.target);
    const Box box = Box::covering(jump.x, jump.y, size.width, size.height);
    jump.x = box.x;
    jump.y = box.y;
    return allow_move(jump.target, {world, scene_named(jump.scene), box}, {});
  }

  void on(const game_engine::Teleported& jump) {
    if (!world.has<Building>(jump.entity)) return;
    if (const auto site = Site::of(world, jump.entity)) note_move(jump.entity, *site, {});
  }

  // It was despawned, or its scene was discarded.
  void on(const BuildingRemoved& event) {
    const auto last = standing_.extract(event.entity);
    if (last && last.mapped().shape != 0) announce(names::removed, event.entity, last.mapped(), {});
  }

 private:
  struct Spot {
    kh::Entity scene;
    Box box;
  };

  /// What belongs to the world itself is in no scene.
  [[nodiscard]] kh::Entity scene_named(kh::Name id) const {
    return id ? world.scene(id) : kh::world_entity;
  }

  [[nodiscard]] kh::Result<Spot> locate(kh::List<std::int32_t> tile, kh::Name scene_id,
                                        const kh::Call& call) const {
    if (tile.size() != 2) return bad_tile();
    const kh::Entity own = *world.call(
        game_engine::SpaceSceneOf{.entity = call.actor ? call.actor : kh::world_entity});
    const kh::Entity scene = scene_id ? world.scene(scene_id) : own;
    if (!scene) {
      return kh::refuse(refusals::no_such_scene,
                        scene_id ? world.format("the scene {:?} is not there", scene_id)
                                 : "no level is being played, so give a `scene`");
    }
    if (by_player(call) && scene != own) {
      return kh::refuse(refusals::out_of_reach, "that is another scene");
    }
    return Spot{scene, Box::covering(tile[0], tile[1])};
  }

  [[nodiscard]] kh::Result<Spot> allow_building(kh::Name id, kh::List<std::int32_t> tile,
                                                kh::Name scene, const kh::Call& call) const {
    const Plan* plan = shared().find(id);
    const bool by_rule = call.origin == kh::Origin::game || call.origin == kh::Origin::plugin;
    if (plan == nullptr || (!plan->is_buildable && !by_rule)) {
      return kh::refuse(refusals::not_buildable, world.format("a {} is not `buildable`", id));
    }
    auto spot = locate(tile, scene, call);
    if (spot.refused()) return spot;
    const Site site{world, spot->scene, {spot->box.x, spot->box.y, plan->width, plan->height}};
    if (by_player(call)) {
      const auto near = site.check_reach(call.actor, config().reach);
      if (near.refused()) return near.refusal();
    }
    if (const auto free = allow_site(*plan, site, call); free.refused()) return free.refusal();
    return Spot{site.scene, site.box};
  }

  [[nodiscard]] bool must_leave_ways(const kh::Call& call) const {
    return config().keepConnected && by_player(call);
  }

  [[nodiscard]] kh::Result<> allow_site(const Plan& plan, const Site& site,
                                        const kh::Call& call) const {
    if (auto free = site.check(); free.refused()) return free;
    if (plan.blocks && must_leave_ways(call)) {
      if (auto open = site.check_ways(call.actor); open.refused()) return open;
    }
    const auto tile = corner_of(site.box);
    BeforePlace hook{
        plan.id,        world.scene_id(site.scene), tile, plan.width, plan.height, call.actor,
        by_player(call)};
    return world.ask(hook, call);
  }

  [[nodiscard]] kh::Result<> allow_move(kh::Entity entity, const Site& to,
                                        const kh::Call& call) const {
    if (auto free = to.check(entity); free.refused()) return free;
    if (must_leave_ways(call) && world.get<game_engine::Instance>(entity).solid) {
      if (auto open = to.check_ways(call.actor, entity); open.refused()) return open;
    }
    const Building building = world.get<Building>(entity);
    const auto tile = corner_of(to.box);
    const std::array from{building.x, building.y};
    BeforeMoveBuilding hook{
        building.id, world.scene_id(to.scene), tile,   to.box.width, to.box.height,
        call.actor,  by_player(call),          entity, from};
    return world.ask(hook, call);
  }

  [[nodiscard]] kh::Result<> check_name(kh::Name id, const Site& site) const {
    if (!id) return {};
    const std::string name = world.text(id);
    if (name.find_first_of("./") != std::string::npos || name == "self" || name == "world" ||
        name == "actor" || name == "event") {
      return kh::refuse(refusals::not_allowed,
                        kh::format("paths would misread the name {:?}", name));
    }
    const bool is_world = site.scene == kh::world_entity;
    if (!world.entity(is_world ? name : world.text(site.scene_info().id) + "/" + name)) return {};
    return kh::refuse(refusals::name_taken,
                      kh::format("the scene has an entity {:?} already", name));
  }

  /// The building that a verb means. It has a transform.
  [[nodiscard]] kh::Result<kh::Entity> pick(kh::Entity target, kh::List<std::int32_t> tile,
                                            kh::Name scene, const kh::Call& call) const {
    if (!target && !tile.empty()) {
      const auto spot = locate(tile, scene, call);
      if (spot.refused()) return spot.refusal();
      target = Site{world, spot->scene, spot->box}.building();
      if (!target)
        return kh::refuse(refusals::no_building, kh::format("none stands at {}", spot->box.text()));
    }
    if (!target) target = call.self;
    const auto building = world.find<Building>(target);
    const auto site = Site::of(world, target);
    if (!building || !site) {
      return kh::refuse(refusals::no_building, "name a building that stands, or one of its tiles");
    }
    if (!by_player(call)) return target;
    if (!call.actor || building->builder != call.actor) {
      return kh::refuse(refusals::not_yours, "a player can change only what they have built");
    }
    if (const auto near = site->check_reach(call.actor, config().reach); near.refused()) {
      return near.refusal();
    }
    return target;
  }

  kh::Entity build_bare(const Plan& plan, const Site& site, kh::Name id, const kh::Call& call) {
    const game_engine::Transform at{.x = static_cast<double>(site.box.x),
                                    .y = static_cast<double>(site.box.y)};
    const kh::Entity owner = site.scene == kh::world_entity ? kh::Entity() : site.scene;
    const kh::Entity entity = world.spawn(kh::SpawnOptions{.name = id, .scene = owner}, at,
                                          game_engine::Instance{.kind = shared().kind});
    furnish(entity, plan, call);
    world.emit(game_engine::Spawned{.entity = entity, .kind = shared().kind});
    return entity;
  }

  void furnish(kh::Entity entity, const Plan& plan, const kh::Call& call) {
    std::vector<kh::Name> tags = world.get<game_engine::Instance>(entity).tags.to_vector();
    for (const kh::Name tag : plan.tags) {
      if (std::ranges::count(tags, tag) == 0) tags.push_back(tag);
    }
    world.assign<game_engine::Instance::Field::tags>(entity, tags);
    apply_shape(entity, plan);

    Building building{.id = plan.id, .builder = call.actor, .shape = plan.shape()};
    const auto site = Site::of(world, entity);
    if (site) situate(building, *site);
    record(entity, building);
    if (site) announce(names::placed, entity, building, call);
  }

  // `check` cannot see the objects of a Tiled map, nor what a player has built in a save.
  void warn_if_misplaced(kh::Entity entity, const Plan& plan) const {
    const auto site = Site::of(world, entity);
    const kh::Result<> fit = site ? site->check_outline(entity) : kh::Result<>();
    if (fit.ok() || fit.refusal().code == refusals::no_map) return;
    world.warning(world.view(fit.refusal().code),
                  world.format("a {} of the scene {} is misplaced: {}", plan.id,
                               site->scene_info().id, fit.refusal().message),
                  "move it in the scene's document or map");
  }

  void apply_shape(kh::Entity entity, const Plan& plan) {
    world.edit<game_engine::Instance>(entity).solid = plan.blocks;
    world.add(entity, game_engine::Size{.width = static_cast<double>(plan.width),
                                        .height = static_cast<double>(plan.height)});
  }

  /// Follows an edit of the building's document, unless that would cover something.
  void reshape(kh::Entity entity) {
    Building building = world.get<Building>(entity);
    const Plan& plan = *shared().find(building.id);
    building.shape = plan.shape();
    record(entity, building);
    if (const auto now = Site::of(world, entity)) {
      const bool takes_more = plan.width > now->box.width || plan.height > now->box.height ||
                              (plan.blocks && !world.get<game_engine::Instance>(entity).solid);
      const Site wanted{world, now->scene, {now->box.x, now->box.y, plan.width, plan.height}};
      if (const auto free = takes_more ? wanted.check(entity) : kh::Result<>(); free.refused()) {
        world.warning(
            codes::no_room,
            world.format("the {} keeps its old shape: {}", plan.id, free.refusal().message),
            "remove it and build it again");
        return;
      }
      situate(building, wanted);
      record(entity, building);
    }
    apply_shape(entity, plan);
  }

  // It is moved and not parked where there is room, since the map may never change back.
  void move_aside(kh::Entity entity) {
    const Site site = Site::of(world, entity).value();
    const std::optional<Box> refuge = find_site_near(
        site, entity, [&](const Site& there) { return allow_move(entity, there, {}).ok(); });
    if (!refuge) {
      world.park(entity, world.format("the {} at {} has no room there, or nearby",
                                      world.get<Building>(entity).id, site.box.text()));
      return;
    }
    const Displaced origin =
        world.find<Displaced>(entity).value_or(Displaced{site.box.x, site.box.y});
    move_for_update(entity, site, *refuge);
    world.add(entity, origin);
  }

  bool move_back(kh::Entity entity) {
    const std::optional<Site> site = Site::of(world, entity);
    if (!site) return false;
    const Displaced origin = world.get<Displaced>(entity);
    const Site there{world, site->scene, {origin.x, origin.y, site->box.width, site->box.height}};
    if (!allow_move(entity, there, {}).ok()) return false;
    move_for_update(entity, *site, there.box);
    return true;
  }

  void move_for_update(kh::Entity entity, const Site& from, const Box& to) {
    world.warning(
        codes::moved,
        world.format("the {} at {} in the scene {:?} has moved to {}, since the ground has changed",
                     world.get<Building>(entity).id, from.box.text(), from.scene_info().id,
                     to.text()));
    world.tell_player("The map has changed, so some of what you built has been moved.");
    put(entity, {world, from.scene, to}, {});
  }

  void put(kh::Entity entity, const Site& to, const kh::Call& call) {
    static_cast<void>(world.call(game_engine::SpaceMove{
        .entity = entity, .x = static_cast<double>(to.box.x), .y = static_cast<double>(to.box.y)}));
    note_move(entity, to, call);
  }

  void note_move(kh::Entity entity, const Site& site, const kh::Call& call) {
    Building building = world.get<Building>(entity);
    const std::array from{building.x, building.y};
    if (from == corner_of(site.box) && building.scene == site.scene_info().id) return;
    situate(building, site);
    record(entity, building);
    world.remove<Displaced>(entity);
    announce(names::moved, entity, building, call, from);
  }

  void record(kh::Entity entity, const Building& building) {
    world.add(entity, building);
    standing_[entity] = building;
  }

  void announce(kh::Name change, kh::Entity entity, const Building& building, const kh::Call& call,
                kh::List<std::int32_t> from = {}) const {
    const std::array tile{building.x, building.y};
    world.emit(PlacementChange{change, building.id, entity, building.scene, tile, from,
                               building.width, building.height, call.actor, by_player(call)});
  }

  /// Each building's component, which has gone by the time that its removal is heard of.
  std::map<kh::Entity, Building> standing_;
  /// Set only while `place_building` has the engine make an instance that it has checked.
  std::optional<kh::Call> builder_;
};

}  // namespace kits::placement

KITHOST_KIT(kits::placement::Placement)
