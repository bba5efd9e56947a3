#include "site.hpp"

#include <algorithm>

namespace kits::placement {
namespace {

bool is_someone(const kh::World& world, kh::Entity entity) {
  const auto walks = world.call(movement::WalkersIsWalker{.entity = entity});
  if (walks.ok()) return *walks;
  return world.name_of(entity).is("player") ||
         world.get<game_engine::Instance>(entity).kind.is("animal");
}

std::string describe(const kh::World& world, kh::Entity entity) {
  if (const kh::Name name = world.name_of(entity)) return world.text(name);
  if (const auto building = world.find<Building>(entity))
    return world.format("the {}", building->id);
  const auto instance = world.get<game_engine::Instance>(entity);
  return world.format("the {}", instance.archetype ? instance.archetype : instance.kind);
}

/// A map's tiles in reading order.
struct Floor {
  enum Tile : std::uint8_t { shut, open, reached };

  std::int32_t width = 0;
  std::int32_t height = 0;
  std::vector<Tile> tiles;

  Tile& at(std::int32_t x, std::int32_t y) {
    const std::int32_t index = y * width + x;
    return tiles[static_cast<std::size_t>(index)];
  }

  void block(const Box& box) {
    for (std::int32_t y = std::max(box.y, 0); y < std::min(box.y + box.height, height); ++y) {
      for (std::int32_t x = std::max(box.x, 0); x < std::min(box.x + box.width, width); ++x) {
        at(x, y) = shut;
      }
    }
  }

  /// A diagonal step never cuts a corner, so straight steps reach all that can be reached.
  void flood(const Box& start) {
    std::vector<Box> leads{start};
    while (!leads.empty()) {
      const Box from = leads.back();
      leads.pop_back();
      for (const Box& to : {Box{from.x + 1, from.y}, Box{from.x - 1, from.y},
                            Box{from.x, from.y + 1}, Box{from.x, from.y - 1}}) {
        if (!to.overlaps({0, 0, width, height}) || at(to.x, to.y) != open) continue;
        at(to.x, to.y) = reached;
        leads.push_back(to);
      }
    }
  }
};

/// Walkers are no obstacle, since they move on.
Floor floor_of(const kh::World& world, kh::Entity scene, kh::Entity without) {
  constexpr std::uint8_t walkable = 1;
  const auto map = *world.call(grid::TilesFlags{.scene = scene});
  Floor floor{map.width, map.height, std::vector<Floor::Tile>(map.flags.size())};
  std::ranges::transform(map.flags, floor.tiles.begin(), [](std::uint8_t flags) {
    return (flags & walkable) != 0 ? Floor::open : Floor::shut;
  });
  for (const auto& each : Site{world, scene, {0, 0, map.width, map.height}}.occupants()) {
    if (!each.solid || each.entity == without || is_someone(world, each.entity)) continue;
    floor.block({each.x, each.y, each.width, each.height});
  }
  return floor;
}

}  // namespace

std::optional<Site> Site::of(const kh::World& world, kh::Entity entity) {
  const auto at = world.find<game_engine::Transform>(entity);
  if (!at) return std::nullopt;
  const auto size = world.find<game_engine::Size>(entity).value_or(game_engine::Size{});
  return Site{world, *world.call(game_engine::SpaceSceneOf{.entity = entity}),
              Box::covering(at->x, at->y, size.width, size.height)};
}

kh::Entity Site::building(kh::Entity except) const {
  kh::Entity found;
  world.each<kh::Entity, const game_engine::Transform, const game_engine::Size, kh::With<Building>>(
      kh::everywhere, [&](kh::Entity entity, game_engine::Transform at, game_engine::Size size) {
        if (found || entity == except) return;
        if (!box.overlaps(Box::covering(at.x, at.y, size.width, size.height))) return;
        if (*world.call(game_engine::SpaceSceneOf{.entity = entity}) == scene) found = entity;
      });
  return found;
}

grid::TilesOccupants::Result Site::occupants() const {
  return *world.call(grid::TilesOccupants{
      .scene = scene, .x = box.x, .y = box.y, .width = box.width, .height = box.height});
}

kh::Result<> Site::check_outline(kh::Entity self) const {
  const auto map = *world.call(grid::TilesSize{.scene = scene});
  if (map.width == 0) return kh::refuse(refusals::no_map, "this scene has no map to build on");
  if (box.x < 0 || box.y < 0 || box.x + box.width > map.width || box.y + box.height > map.height) {
    return kh::refuse(refusals::out_of_bounds,
                      kh::format("at {} it would be off the map, which is {} by {}", box.text(),
                                 map.width, map.height));
  }
  if (const kh::Entity other = building(self)) {
    return kh::refuse(refusals::overlap,
                      kh::format("at {} it would overlap {}", box.text(), describe(world, other)));
  }
  return {};
}

kh::Result<> Site::check(kh::Entity self) const {
  if (auto outline = check_outline(self); outline.refused()) return outline;
  for (std::int32_t y = box.y; y < box.y + box.height; ++y) {
    for (std::int32_t x = box.x; x < box.x + box.width; ++x) {
      if (world.call(grid::TilesAt{.scene = scene, .x = x, .y = y})->buildable) continue;
      return kh::refuse(refusals::bad_terrain,
                        kh::format("{} cannot be built on", Box{x, y}.text()));
    }
  }
  for (const auto& each : occupants()) {
    if (each.entity == self || !(each.solid || is_someone(world, each.entity))) continue;
    return kh::refuse(refusals::occupied,
                      kh::format("{} is in the way at {}", describe(world, each.entity),
                                 Box{each.x, each.y}.text()));
  }
  return {};
}

kh::Result<> Site::check_reach(kh::Entity player, std::int64_t reach) const {
  const auto stand = of(world, player);
  if (!stand || stand->scene != scene || stand->box.distance(box) > reach) {
    return kh::refuse(refusals::out_of_reach, kh::format("{} is too far away", box.text()));
  }
  if (scene_info().state == kh::SceneState::running) return {};
  return kh::refuse(refusals::out_of_reach, "the scene is not running");
}

kh::Result<> Site::check_ways(kh::Entity player, kh::Entity moved) const {
  const auto stand = of(world, player);
  if (!stand) return {};
  Floor before = floor_of(world, scene, {});
  before.flood(stand->box);
  before.block(box);
  before.block(stand->box);
  Floor after = floor_of(world, scene, moved);
  after.block(box);
  after.flood(stand->box);
  for (std::size_t index = 0; index < before.tiles.size(); ++index) {
    if (before.tiles[index] != Floor::reached || after.tiles[index] == Floor::reached) continue;
    return kh::refuse(refusals::blocks_way, kh::format("at {} it would block the way", box.text()));
  }
  return {};
}

}  // namespace kits::placement
