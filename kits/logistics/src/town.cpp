#include "town.hpp"

#include <array>
#include <string>

namespace kits::logistics {
namespace {

constexpr std::array<std::pair<char, Tile>, 4> compass{
    {{'n', {0, -1}}, {'e', {1, 0}}, {'s', {0, 1}}, {'w', {-1, 0}}}};

Tile beside(Tile tile, Tile step) {
  return nearest_tile(static_cast<double>(tile.x) + step.x, static_cast<double>(tile.y) + step.y);
}

}  // namespace

Town::Town(const kh::World& world, const Plans& plans) : world_(world), plans_(plans) {
  std::vector<kh::Entity> buildings;
  world.each<kh::Entity, kh::With<placement::Building>>(
      kh::everywhere, [&](kh::Entity entity) { buildings.push_back(entity); });
  for (const kh::Entity entity : buildings) survey(entity);
}

void Town::survey(kh::Entity entity) {
  std::optional<Site> now;
  if (const auto building = world_.find<placement::Building>(entity)) {
    const BuildingPlan* plan = plans_.building(building->id);
    now = {entity, plan != nullptr ? plan : &unknown_, building->scene,
           Box{building->x, building->y, building->width, building->height}};
  }
  if (const Site* known = site(entity); known != nullptr && now == *known) return;
  if (const auto before = sites_.extract(entity.handle())) remove(before.mapped());
  if (now) add(sites_.emplace(entity.handle(), *now).first->second);
}

void Town::follow(const grid::TileChange& change) {
  const kh::Entity scene = world_.scene(change.scene);
  Ground* changed = scene ? ground(change.scene) : nullptr;
  if (changed == nullptr) return;
  const Tile tile{change.tile[0], change.tile[1]};
  const auto now = *world_.call(grid::TilesAt{.scene = scene, .x = tile.x, .y = tile.y});
  changed->set_walkable(tile, now.walkable);
}

void Town::link_roads(kh::Name scene, Tile tile) const {
  const auto link = [&](Tile at) {
    const kh::Entity road = road_at(scene, at);
    if (!world_.has<Road>(road)) return;
    std::string links;
    for (const auto& [letter, step] : compass) {
      if (road_at(scene, beside(at, step))) links += letter;
    }
    world_.edit<Road>(road).links = world_.name(links.empty() ? "none" : links);
  };
  link(tile);
  for (const auto& [letter, step] : compass) link(beside(tile, step));
}

const Site* Town::site(kh::Entity entity) const {
  const auto found = sites_.find(entity.handle());
  return found == sites_.end() ? nullptr : &found->second;
}

const Site* Town::workplace(kh::Entity entity) const {
  const Site* found = site(entity);
  return found != nullptr && !found->plan->is_road() && world_.has<Workplace>(entity) ? found
                                                                                      : nullptr;
}

kh::Entity Town::road_at(kh::Name scene, Tile tile) const {
  const auto district = districts_.find(scene);
  if (district == districts_.end()) return {};
  const auto road = district->second.roads.lower_bound({tile, kh::Entity()});
  return road != district->second.roads.end() && road->first == tile ? road->second : kh::Entity();
}

const std::set<kh::Entity>& Town::holders(kh::Name scene, kh::Name resource) const {
  const auto district = districts_.find(scene);
  if (district == districts_.end()) return nobody_;
  const auto found = district->second.holders.find(resource);
  return found == district->second.holders.end() ? nobody_ : found->second;
}

Ground* Town::ground(kh::Name scene) {
  const auto found = districts_.find(scene);
  return found == districts_.end() ? nullptr : &found->second.ground;
}

void Town::tidy() {
  for (auto& [scene, district] : districts_) district.ground.tidy();
}

Town::District& Town::district(kh::Name scene) {
  if (const auto known = districts_.find(scene); known != districts_.end()) return known->second;
  const kh::Entity entity = scene ? world_.scene(scene) : kh::Entity();
  const auto map = *world_.call(grid::TilesFlags{.scene = entity});
  Ground ground(map.width, map.height, plans_.top_road_speed);
  Tile tile;
  for (const std::uint8_t flags : map.flags) {
    ground.set_walkable(tile, (flags & 1U) != 0);
    tile = tile.x + 1 < map.width ? Tile{tile.x + 1, tile.y} : Tile{0, tile.y + 1};
  }
  return districts_.emplace(scene, District{std::move(ground)}).first->second;
}

void Town::add(const Site& site) {
  District& home = district(site.scene);
  ++home.sites;
  if (site.plan->blocks) home.ground.cover(site.box, 1);
  for (const Buffer& buffer : site.plan->buffers) home.holders[buffer.resource].insert(site.entity);
  if (!site.plan->is_road()) return;
  home.roads.emplace(Tile{site.box.x, site.box.y}, site.entity);
  repave(home, site);
}

void Town::remove(const Site& site) {
  District& home = districts_.at(site.scene);
  if (--home.sites == 0) {
    districts_.erase(site.scene);
    return;
  }
  if (site.plan->blocks) home.ground.cover(site.box, -1);
  for (const Buffer& buffer : site.plan->buffers) home.holders[buffer.resource].erase(site.entity);
  if (!site.plan->is_road()) return;
  home.roads.erase({Tile{site.box.x, site.box.y}, site.entity});
  repave(home, site);
}

void Town::repave(District& district, const Site& road) const {
  const Tile tile{road.box.x, road.box.y};
  const Site* top = site(road_at(road.scene, tile));
  district.ground.pave(tile, top != nullptr ? top->plan->road_speed : 0);
}

}  // namespace kits::logistics
