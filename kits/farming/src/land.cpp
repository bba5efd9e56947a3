#include "land.hpp"

#include <algorithm>
#include <cmath>

namespace kits::farming {
namespace {

// A plot's tile is kept apart from its transform, which any kit or rule may write unannounced. The
// marker bit tells a tilled plot from a component that something else has added.
constexpr std::int64_t side = std::int64_t{1} << 20;
constexpr std::int64_t marker = side * side;

/// Zero for a tile that no map has.
std::int64_t key_of(Tile tile) {
  const auto [x, y] = tile;
  return x >= 0 && x < side && y >= 0 && y < side ? marker + y * side + x : 0;
}

}  // namespace

Box Box::within(std::int32_t columns, std::int32_t rows) const {
  const auto clamp = [](std::int64_t at, std::int32_t end) {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(at, 0, end));
  };
  const std::int32_t left = clamp(x, columns);
  const std::int32_t top = clamp(y, rows);
  return {left, top, std::max(0, clamp(std::int64_t{x} + width, columns) - left),
          std::max(0, clamp(std::int64_t{y} + height, rows) - top)};
}

void Land::rebuild() {
  index_.clear();
  world_.each<kh::Entity, const Plot::Field::key>(kh::everywhere,
                                                  [&](kh::Entity entity, std::int64_t key) {
                                                    if (const auto site = site_of(entity))
                                                      index_[site->scene.id][key] = entity;
                                                  });
}

std::optional<Scene> Land::scene(kh::Entity entity) const {
  if (!entity) entity = kh::world_entity;
  const auto info = world_.scene_info(entity);
  return info ? std::optional(Scene{entity, info->id}) : std::nullopt;
}

kh::Result<Scene> Land::scene(kh::Name id, kh::Entity actor) const {
  if (id) {
    if (const kh::Entity found = world_.scene(id)) return Scene{found, id};
    return kh::refuse(refusals::no_such_scene,
                      world_.format("the scene {:?} is unknown or has been discarded", id));
  }
  const kh::Entity standing = world_.alive(actor) ? actor : kh::world_entity;
  if (const auto found = scene(*world_.call(game_engine::SpaceSceneOf{.entity = standing}))) {
    return *found;
  }
  return kh::refuse(refusals::no_such_scene, "the actor stands in no scene, so name one");
}

Site Land::site(const Scene& scene, Tile tile) const {
  const Site bare{.scene = scene, .tile = tile, .entity = {}, .plot = {}};
  const auto plots = index_.find(scene.id);
  if (plots == index_.end()) return bare;
  const auto entry = plots->second.find(key_of(tile));
  if (entry == plots->second.end()) return bare;
  const auto [key, entity] = *entry;
  const auto plot = world_.find<Plot>(entity);
  if (!plot || plot->key != key) return bare;
  const kh::Entity owner = world_.scene_of(entity);
  if ((owner ? owner : kh::world_entity) != scene.entity) return bare;
  return {.scene = scene, .tile = tile, .entity = entity, .plot = *plot};
}

std::optional<Site> Land::site_of(kh::Entity entity) const {
  const auto plot = world_.find<Plot>(entity);
  if (!plot || plot->key / marker != 1) return std::nullopt;
  const auto its_scene = scene(world_.scene_of(entity));
  if (!its_scene) return std::nullopt;
  const Tile tile{static_cast<std::int32_t>(plot->key % side),
                  static_cast<std::int32_t>(plot->key / side % side)};
  return Site{.scene = *its_scene, .tile = tile, .entity = entity, .plot = *plot};
}

std::vector<Site> Land::plots_in(const Scene& scene) const {
  std::vector<Site> sites;
  world_.each<kh::Entity, kh::With<Plot>>({.scene = scene.entity}, [&](kh::Entity entity) {
    if (const auto site = site_of(entity)) sites.push_back(*site);
  });
  std::ranges::sort(sites, {},
                    [](const Site& site) { return std::pair(site.plot.key, site.entity); });
  return sites;
}

kh::Result<Box> Land::on_map(const Scene& scene, const Box& box) const {
  const auto size = *world_.call(grid::TilesSize{.scene = scene.entity});
  if (size.width > 0) return box.within(size.width, size.height);
  return kh::refuse(refusals::no_map, world_.format("the scene {} has no map", scene.id));
}

kh::Entity Land::add_plot(const Site& site) {
  const std::int64_t key = key_of(site.tile);
  const game_engine::Transform transform{.x = static_cast<double>(site.tile.x),
                                         .y = static_cast<double>(site.tile.y)};
  const kh::Entity entity = world_.spawn(kh::SpawnOptions{.scene = site.scene.entity},
                                         Plot{.key = key}, transform, growth::Growing{});
  index_[site.scene.id][key] = entity;
  return entity;
}

std::vector<bool> Land::covered(const Scene& scene, const Box& box, kh::Entity actor) const {
  std::vector<bool> covered(box.area());
  if (covered.empty()) return covered;
  const bool has_buildings = world_.available<placement::Building>();
  const auto occupants = world_.call(grid::TilesOccupants{
      .scene = scene.entity, .x = box.x, .y = box.y, .width = box.width, .height = box.height});
  for (const auto& each : *occupants) {
    const bool is_building = has_buildings && world_.has<placement::Building>(each.entity);
    if (!is_building && (!each.solid || each.entity == actor)) continue;
    const Box seen =
        Box{each.x, each.y, each.width, each.height}.within(box.x + box.width, box.y + box.height);
    const Box part =
        Box{seen.x - box.x, seen.y - box.y, seen.width, seen.height}.within(box.width, box.height);
    part.each_tile([&](Tile tile) {
      covered[static_cast<std::size_t>(std::int64_t{tile.y} * box.width + tile.x)] = true;
    });
  }
  return covered;
}

bool Land::is_covered(const Site& site, kh::Entity actor) const {
  return covered(site.scene, {.x = site.tile.x, .y = site.tile.y}, actor).front();
}

bool Land::can_reach(kh::Entity actor, const Site& site, std::int64_t reach) const {
  const auto at = world_.find<game_engine::Transform>(actor);
  const auto own = scene(kh::Name(), actor);
  if (!at || own.refused() || own->entity != site.scene.entity) return false;
  if (world_.scene_info(own->entity)->state != kh::SceneState::running) return false;
  const auto is_near = [&](double from, std::int32_t to) {
    return std::abs(std::floor(from) - to) <= static_cast<double>(reach);
  };
  return is_near(at->x, site.tile.x) && is_near(at->y, site.tile.y);
}

}  // namespace kits::farming
