#include "parking.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace kits::farming {
namespace {

using Spot = std::pair<kh::Entity, Tile>;

std::set<Spot> tiles_under_buildings(const kh::World& world) {
  std::set<Spot> tiles;
  if (!world.available<placement::Building>()) return tiles;
  world.each<kh::Entity, const placement::Building, const game_engine::Transform>(
      kh::everywhere,
      [&](kh::Entity entity, const placement::Building& building, game_engine::Transform at) {
        // By its transform, since an edit may just have moved it.
        constexpr double farthest = 1e6;
        const auto tile_of = [](double place) {
          return static_cast<std::int32_t>(std::abs(place) < farthest ? std::floor(place)
                                                                      : farthest);
        };
        const kh::Entity scene = *world.call(game_engine::SpaceSceneOf{.entity = entity});
        Box{tile_of(at.x), tile_of(at.y), building.width, building.height}.each_tile(
            [&](Tile tile) { tiles.emplace(scene, tile); });
      });
  return tiles;
}

bool is_fit_ground(const kh::World& world, const Site& site) {
  const kh::Entity scene = site.scene.entity;
  const auto tile = *world.call(grid::TilesAt{.scene = scene, .x = site.tile.x, .y = site.tile.y});
  if (!tile.inside) return world.call(grid::TilesSize{.scene = scene})->width == 0;
  return tile.changed || (tile.tillable && !tile.water);
}

}  // namespace

void park_misplaced_plots(const kh::World& world, const Land& land) {
  std::vector<Site> sites;
  world.each<kh::Entity, kh::With<Plot>>(kh::everywhere, [&](kh::Entity entity) {
    if (const auto site = land.site_of(entity)) sites.push_back(*site);
  });
  if (sites.empty()) return;
  std::ranges::stable_partition(sites,
                                [&](const Site& site) { return !world.was_parked(site.entity); });

  std::set<Spot> taken = tiles_under_buildings(world);
  for (const Site& site : sites) {
    const bool is_fit = is_fit_ground(world, site);
    if (is_fit && taken.emplace(site.scene.entity, site.tile).second) continue;
    world.park(site.entity, kh::format("the plot at {}{}", site.tile,
                                       is_fit ? " has something else on its tile"
                                              : " is on ground that cannot be tilled"));
  }
}

}  // namespace kits::farming
