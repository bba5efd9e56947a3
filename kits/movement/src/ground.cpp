#include "ground.hpp"

#include <algorithm>
#include <array>

namespace kits::movement {
namespace {

enum class Cell : std::uint8_t { free, walker, solid, seen };

/// For each tile of a window, what a walker of some size would meet with its corner there.
class Crowd {
 public:
  Crowd(const Box& window, const Box& walker, const std::vector<Obstacle>& obstacles)
      : window_(window),
        cells_(static_cast<std::size_t>(window.width) * static_cast<std::size_t>(window.height)) {
    for (const Obstacle& obstacle : obstacles) {
      const std::int32_t left = std::max(window.x, obstacle.x - walker.width + 1);
      const std::int32_t top = std::max(window.y, obstacle.y - walker.height + 1);
      const std::int32_t right = std::min(window.x + window.width, obstacle.x + obstacle.width);
      const std::int32_t bottom = std::min(window.y + window.height, obstacle.y + obstacle.height);
      for (std::int32_t y = top; y < bottom; ++y) {
        for (std::int32_t x = left; x < right; ++x) {
          at({x, y}) = std::max(at({x, y}), obstacle.walker ? Cell::walker : Cell::solid);
        }
      }
    }
  }

  Cell& at(Tile tile) {
    const std::int32_t index = (tile.y - window_.y) * window_.width + tile.x - window_.x;
    return cells_[static_cast<std::size_t>(index)];
  }

 private:
  Box window_;
  std::vector<Cell> cells_;
};

}  // namespace

bool Ground::is_walker_kind(kh::Name kind) const {
  return std::ranges::find(config_.walkerKinds, kind) != config_.walkerKinds.end();
}

bool Ground::is_walker(kh::Entity entity) const {
  if (world_.has<Walker>(entity)) return world_.has<game_engine::Instance>(entity);
  const auto instance = world_.find<game_engine::Instance>(entity);
  return instance && (is_walker_kind(instance->kind) || world_.name_of(entity).is("player"));
}

// Other kits' kinds have rules of their own about where they may be.
bool Ground::is_movable(kh::Entity entity) const {
  return is_walker(entity) || world_.get<game_engine::Instance>(entity).kind.is("prop");
}

kh::Result<Stance> Ground::stance(kh::Entity entity) const {
  const auto its_box = box(entity);
  if (its_box && world_.has<game_engine::Instance>(entity)) {
    kh::Entity scene = world_.scene_of(entity);
    if (!scene) scene = *world_.call(game_engine::SpaceSceneOf{.entity = entity});
    if (scene) return Stance{scene, *its_box};
  }
  if (!world_.alive(entity)) return kh::refuse(refusals::nowhere, "there is no such entity");
  return kh::refuse(refusals::nowhere,
                    kh::format("{} is not an instance that stands in a scene", describe(entity)));
}

std::optional<Box> Ground::box(kh::Entity entity) const {
  const auto transform = world_.find<game_engine::Transform>(entity);
  if (!transform) return std::nullopt;
  return box(entity, Tile::of(transform->x, transform->y));
}

Box Ground::box(kh::Entity entity, Tile tile) const {
  const auto size = world_.find<game_engine::Size>(entity);
  if (!size) return {tile.x, tile.y};
  return Box::of(tile, size->width, size->height);
}

std::optional<Box> Ground::map(kh::Entity scene) const {
  const auto size = *world_.call(grid::TilesSize{.scene = scene});
  if (size.width == 0) return std::nullopt;
  return Box{0, 0, size.width, size.height};
}

std::vector<Obstacle> Ground::obstacles(kh::Entity scene, const Box& box, kh::Entity self) const {
  std::vector<Obstacle> found;
  occupancies_.of(scene).each_obstacle(
      box, self, [&](const Obstacle& obstacle) { found.push_back(obstacle); });
  return found;
}

bool Ground::is_walkable(kh::Entity scene, const Box& box) const {
  for (std::int32_t y = box.y; y < box.y + box.height; ++y) {
    for (std::int32_t x = box.x; x < box.x + box.width; ++x) {
      if (!world_.call(grid::TilesAt{.scene = scene, .x = x, .y = y})->walkable) return false;
    }
  }
  return true;
}

kh::Result<> Ground::check_terrain(kh::Entity scene, const Box& box) const {
  if (is_walkable(scene, box)) return {};
  const auto whole_map = map(scene);
  if (!whole_map) return kh::refuse(refusals::no_map, "this scene has no map to walk on");
  if (box.x < 0 || box.y < 0 || box.x + box.width > whole_map->width ||
      box.y + box.height > whole_map->height) {
    return kh::refuse(refusals::out_of_bounds,
                      kh::format("{} is off the map, which is {} by {}", box.corner().text(),
                                 whole_map->width, whole_map->height));
  }
  return kh::refuse(refusals::not_walkable,
                    kh::format("{} cannot be walked on", box.corner().text()));
}

kh::Result<> Ground::check_room(kh::Entity scene, const Box& box, kh::Entity self) const {
  Obstacle worst;
  occupancies_.of(scene).each_obstacle(box, self, [&](const Obstacle& obstacle) {
    if (!worst.entity || (worst.walker && !obstacle.walker)) worst = obstacle;
  });
  if (!worst.entity) return {};
  return kh::refuse(
      worst.walker ? refusals::occupied : refusals::blocked,
      kh::format("{} is in the way at {}", describe(worst.entity), box.corner().text()));
}

std::optional<Tile> Ground::landing(kh::Entity scene, const Box& box, kh::Entity self) const {
  return spread(scene, box, self, static_cast<std::int32_t>(config_.landingRadius), false);
}

std::optional<Tile> Ground::refuge(kh::Entity scene, const Box& box, kh::Entity self) const {
  return spread(scene, box, self, farthest, true);
}

// Breadth first. It may come out of a wall, but not go into one, unless `through_walls`.
std::optional<Tile> Ground::spread(kh::Entity scene, const Box& box, kh::Entity self,
                                   std::int32_t radius, bool through_walls) const {
  const auto whole_map = map(scene);
  if (!whole_map || box.width > whole_map->width || box.height > whole_map->height) return {};
  const Tile last{whole_map->width - box.width, whole_map->height - box.height};
  const Tile start{std::clamp(box.x, 0, last.x), std::clamp(box.y, 0, last.y)};
  const Tile low{std::max(0, start.x - radius), std::max(0, start.y - radius)};
  const Tile high{std::min(last.x, start.x + radius), std::min(last.y, start.y + radius)};
  const Box window{low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
  Crowd crowd(window, box, obstacles(scene, window.joined(box.at(high)), self));

  struct Visit {
    Tile tile;
    std::int32_t steps = 0;
    bool is_wall = true;
  };
  std::vector<Visit> queue;
  const auto is_free = [&](Tile tile, const Visit& from) {
    if (!window.overlaps({tile.x, tile.y}) || crowd.at(tile) == Cell::seen) return false;
    const Cell cell = crowd.at(tile);
    const bool is_wall = cell == Cell::solid || !is_walkable(scene, box.at(tile));
    if (is_wall && !from.is_wall && !through_walls) return false;
    crowd.at(tile) = Cell::seen;
    queue.push_back({tile, from.steps + 1, is_wall});
    return !is_wall && cell == Cell::free;
  };

  if (is_free(start, {start, -1})) return start;
  constexpr std::array<Tile, 4> ways{{{0, 1}, {1, 0}, {-1, 0}, {0, -1}}};
  for (std::size_t next = 0; next < queue.size() && queue[next].steps < radius; ++next) {
    const Visit from = queue[next];
    for (const Tile way : ways) {
      const Tile tile{from.tile.x + way.x, from.tile.y + way.y};
      if (is_free(tile, from)) return tile;
    }
  }
  return std::nullopt;
}

std::string Ground::describe(kh::Entity entity) const {
  if (const kh::Name name = world_.name_of(entity)) return world_.text(name);
  const auto instance = world_.find<game_engine::Instance>(entity);
  if (!instance) return kh::format("entity {}", entity.handle());
  return world_.format("the {}", instance->archetype ? instance->archetype : instance->kind);
}

}  // namespace kits::movement
