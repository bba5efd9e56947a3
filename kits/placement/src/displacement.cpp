#include "displacement.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace kits::placement {
namespace {

enum class Claim : std::uint8_t { authored, built, returning };

std::set<kh::Entity> authored_entities(const kh::World& world) {
  std::set<kh::Entity> authored;
  world.each<const game_engine::Placed>(kh::everywhere, [&](const game_engine::Placed& placed) {
    for (const auto& entry : placed.instances) authored.insert(entry.entity);
  });
  return authored;
}

template <class Visit>
void each_tile(const Box& box, Visit visit) {
  for (std::int32_t y = box.y; y < box.y + box.height; ++y) {
    for (std::int32_t x = box.x; x < box.x + box.width; ++x) visit(x, y);
  }
}

}  // namespace

bool is_on_firm_ground(const Site& site) {
  if (site.world.call(grid::TilesSize{.scene = site.scene})->width == 0) return true;
  bool is_firm = true;
  each_tile(site.box, [&](std::int32_t x, std::int32_t y) {
    if (!is_firm) return;
    const auto tile = *site.world.call(grid::TilesAt{.scene = site.scene, .x = x, .y = y});
    is_firm = tile.buildable || tile.changed;
  });
  return is_firm;
}

std::vector<kh::Entity> find_misplaced(const kh::World& world) {
  std::vector<std::pair<Claim, kh::Entity>> buildings;
  world.each<kh::Entity, const Building>(kh::everywhere, [&](kh::Entity entity, Building each) {
    if (each.shape != 0) buildings.emplace_back(Claim::built, entity);
  });
  if (buildings.empty()) return {};
  const std::set<kh::Entity> authored = authored_entities(world);
  for (auto& [claim, entity] : buildings) {
    if (world.was_parked(entity)) claim = Claim::returning;
    if (authored.contains(entity)) claim = Claim::authored;
  }
  std::ranges::sort(buildings);

  std::map<std::tuple<kh::Entity, std::int32_t, std::int32_t>, Claim> claims;
  std::vector<kh::Entity> misplaced;
  for (const auto& each : buildings) {
    const std::optional<Site> site = Site::of(world, each.second);
    const Building building = world.get<Building>(each.second);
    // One that was moved or resized by path is as someone wants it.
    const bool is_as_built = site && site->box.x == building.x && site->box.y == building.y;
    if (!site || site->box.width > building.width || site->box.height > building.height) continue;
    bool is_outranked = false;
    each_tile(site->box, [&](std::int32_t x, std::int32_t y) {
      const auto claim = claims.try_emplace({site->scene, x, y}, each.first).first;
      is_outranked = is_outranked || claim->second < each.first;
    });
    if (each.first != Claim::authored && is_as_built && (is_outranked || !is_on_firm_ground(*site)))
      misplaced.push_back(each.second);
  }
  return misplaced;
}

std::optional<Box> find_site_near(const Site& site, kh::Entity building,
                                  const std::function<bool(const Site&)>& is_welcome) {
  constexpr std::int32_t farthest = 32;
  constexpr int most_unwelcome = 64;
  const auto map = *site.world.call(grid::TilesSize{.scene = site.scene});
  const std::int32_t x = std::max(0, std::min(site.box.x, map.width - site.box.width));
  const std::int32_t y = std::max(0, std::min(site.box.y, map.height - site.box.height));
  std::vector<std::tuple<std::int32_t, std::int32_t, std::int32_t>> steps;
  each_tile(
      {-farthest, -farthest, 2 * farthest + 1, 2 * farthest + 1},
      [&](std::int32_t dx, std::int32_t dy) { steps.emplace_back(dx * dx + dy * dy, dy, dx); });
  std::ranges::sort(steps);

  std::optional<Box> nearest;
  int unwelcome = 0;
  for (const auto& [distance, dy, dx] : steps) {
    const Site there{site.world, site.scene, {x + dx, y + dy, site.box.width, site.box.height}};
    if (!is_on_firm_ground(there) || there.check(building).refused()) continue;
    if (is_welcome(there)) return there.box;
    if (!nearest) nearest = there.box;
    if (++unwelcome == most_unwelcome) break;
  }
  return nearest;
}

}  // namespace kits::placement
