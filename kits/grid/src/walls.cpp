#include "walls.hpp"

#include <algorithm>
#include <bit>

#include "shapes.hpp"

namespace kits::grid {
namespace {

constexpr std::array<Point, 4> unit_square = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

/// Drops the last bits, so that the corners of neighbouring tiles are equal however they are
/// flipped.
double snapped(double value) { return std::round(value * 0x1p32) * 0x1p-32; }

bool is_one_way(const Tile* tile, const Layer* layer) {
  return tile != nullptr && tile->one_way.value_or(layer != nullptr && layer->one_way);
}

/// The cells along one axis whose walls may touch the box, from the first to past the last.
std::pair<std::int32_t, std::int32_t> cells_near(std::int64_t start, std::int64_t length,
                                                 std::int32_t side, const TileMap& map) {
  const auto clip = [&](std::int64_t at) {
    return static_cast<std::int32_t>(
        std::clamp<std::int64_t>(at, -map.largest_shift, side + map.largest_shift));
  };
  return {clip(start - 1 - map.wall_reach), clip(start + length + 1 + map.wall_reach)};
}

/// The corners of the box about all of a tile's shapes.
std::array<Point, 4> corners_of(const Tile& tile) {
  Bounds all;
  for (const Shape& shape : tile.collision) {
    for (const Point point : shape.points) all.add(point);
  }
  return {{all.low, {all.high.x, all.low.y}, all.high, {all.low.x, all.high.y}}};
}

void list_wall_objects(TileMap& map, const std::vector<std::array<Point, 4>>& corners) {
  std::multimap<double, WallObject> by_top;
  for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
    const std::vector<Object>& objects = map.layers[layer].objects;
    for (std::size_t at = 0; at < objects.size() && !map.layers[layer].has_parallax(); ++at) {
      const Object& object = objects[at];
      if (object.role != names::none || object.tile == 0 || object.width <= 0 ||
          object.height <= 0 || map.tile(object.tile).collision.empty()) {
        continue;
      }
      Bounds bounds;
      for (const Point corner : corners[object.tile - 1])
        bounds.add(placed_in_object(map, object, corner));
      if (!std::isfinite(bounds.high.y - bounds.low.y)) continue;
      map.tallest_wall_object = std::max(map.tallest_wall_object, bounds.high.y - bounds.low.y);
      by_top.emplace(bounds.low.y, WallObject{layer, at, bounds});
    }
  }
  for (const auto& [top, each] : by_top) map.wall_objects.push_back(each);
}

std::int32_t tile_between(double low, double high) {
  return static_cast<std::int32_t>(std::clamp(std::floor((low + high) / 2), -0x1p30, 0x1p30));
}

}  // namespace

void measure_walls(TileMap& map) {
  double reach = 0;
  std::vector<std::array<Point, 4>> corners;
  for (const Tile& tile : map.tiles) {
    corners.push_back(corners_of(tile));
    for (std::uint8_t flips = 0; flips < 8 && !tile.collision.empty(); ++flips) {
      for (const Point corner : corners.back()) {
        const Point at = placed(corner, picture_in_cell(map, tile, flips), flips);
        reach = std::max({reach, -at.x, -at.y, at.x - 1, at.y - 1});
      }
    }
  }
  list_wall_objects(map, corners);
  // What is left of an offset after its whole cells is at most half a cell, and `cells_near` adds
  // one.
  map.wall_reach = static_cast<std::int32_t>(std::min<double>(std::ceil(reach), 3 * longest_side));
}

TilesWallsResult WallFinder::find(const Terrain& terrain, const TilesWalls& box) {
  shapes_.clear();
  points_.clear();
  map_ = terrain.map();
  if (map_ == nullptr || box.width <= 0 || box.height <= 0) return {};
  box_ = {{static_cast<double>(box.x), static_cast<double>(box.y)},
          {static_cast<double>(box.width), static_cast<double>(box.height)}};
  const auto [left, right] = cells_near(box.x, box.width, map_->width, *map_);
  const auto [top, bottom] = cells_near(box.y, box.height, map_->height, *map_);
  for (std::int32_t y = top; y < bottom; ++y) {
    for (std::int32_t x = left; x < right; ++x) {
      gather(terrain, x, y);
      for (const Source& source : sources_) {
        const bool has_kind = source.tile != nullptr && source.tile->kind;
        add_walls(source, {.layer = source.is_water ? names::water : names::tiles,
                           .kind = has_kind ? source.tile->kind : terrain.tile(x, y).kind,
                           .tileX = x,
                           .tileY = y});
      }
    }
  }
  add_objects();
  return {.shapes = shapes_, .points = points_};
}

void WallFinder::add_objects() {
  const std::vector<WallObject>& all = map_->wall_objects;
  auto each = std::ranges::partition_point(all, [&](const WallObject& wall) {
    return wall.bounds.low.y + map_->tallest_wall_object < box_.corner.y;
  });
  for (; each != all.end() && each->bounds.low.y <= box_.corner.y + box_.size.y; ++each) {
    if (!each->bounds.touches(box_)) continue;
    const Layer& layer = map_->layers[each->layer];
    const Object& object = layer.objects[each->object];
    const Tile& tile = map_->tile(object.tile);
    for (const Shape& shape : tile.collision) {
      add_shape({.closed = shape.closed,
                 .oneWay = shape.one_way.value_or(is_one_way(&tile, &layer)),
                 .layer = (tile.traits.on & flag::water) != 0 ? names::water : names::tiles,
                 .kind = tile.kind,
                 .tileX = tile_between(each->bounds.low.x, each->bounds.high.x),
                 .tileY = tile_between(each->bounds.low.y, each->bounds.high.y)},
                shape.points, object.flip, {},
                [&](Point point) { return placed_in_object(*map_, object, point); });
    }
  }
}

void WallFinder::gather(const Terrain& terrain, std::int32_t x, std::int32_t y) {
  sources_.clear();
  Traits sum;
  const bool is_inside = map_->contains(x, y);
  const Change change = is_inside ? terrain.change_at(x, y) : Change{};
  if (const TileNumber laid = change.kind ? map_->tile_of_kind(change.kind) : 0; laid != 0) {
    lay({.tile = &map_->tile(laid)}, map_->tile(laid).traits, sum);
  } else {
    if (is_inside) lay({}, map_->ground, sum);
    for (const Layer& layer : map_->layers) {
      const std::optional<std::size_t> cell = map_->cell_of(layer, x, y);
      if (!cell || layer.cells[*cell] == 0 || layer.has_parallax()) continue;
      const Tile& tile = map_->tile(layer.cells[*cell]);
      lay({&tile, &layer, layer.flips.empty() ? std::uint8_t{0} : layer.flips[*cell]},
          layer.traits.under(tile.traits), sum);
    }
  }
  // Flags that play has forced, and that change nothing, leave a tile's own shapes in place.
  const Traits forced{change.on, change.off};
  if (((sum.under(forced).flags() ^ sum.flags()) & (flag::walkable | flag::water)) != 0)
    lay({}, forced, sum);
}

void WallFinder::lay(Source source, Traits stated, Traits& sum) {
  sum = sum.under(stated);
  source.is_obstacle = (stated.flags() & flag::walkable) == 0;
  source.is_water = (stated.on & flag::water) != 0;
  if (source.is_water || (sum.flags() & flag::walkable) != 0)
    std::erase_if(sources_, [](const Source& beneath) { return beneath.is_obstacle; });
  const bool has_shapes = source.tile != nullptr && !source.tile->collision.empty();
  if (source.is_obstacle || has_shapes || is_one_way(source.tile, source.layer))
    sources_.push_back(source);
}

void WallFinder::add_walls(const Source& source, TilesWallsResultShapesItem wall) {
  const bool is_square = source.tile == nullptr || source.tile->collision.empty();
  Box picture = is_square ? Box{{}, {1, 1}} : picture_in_cell(*map_, *source.tile, source.flips);
  if (const Layer* layer = source.layer) {
    picture.corner.x += layer->offset_x / map_->tile_width - layer->shift_x;
    picture.corner.y += layer->offset_y / map_->tile_height - layer->shift_y;
  }
  const bool one_way = is_one_way(source.tile, source.layer);
  const Point cell{static_cast<double>(wall.tileX), static_cast<double>(wall.tileY)};
  const std::uint8_t flips = is_square ? 0 : source.flips;
  const auto place = [&](Point point) { return placed(point, picture, flips); };
  if (is_square) {
    wall.closed = true;
    wall.oneWay = one_way;
    return add_shape(wall, unit_square, flips, cell, place);
  }
  for (const Shape& shape : source.tile->collision) {
    wall.closed = shape.closed;
    wall.oneWay = shape.one_way.value_or(one_way);
    add_shape(wall, shape.points, flips, cell, place);
  }
}

template <class Place>
void WallFinder::add_shape(TilesWallsResultShapesItem wall, std::span<const Point> points,
                           std::uint8_t flips, Point origin, Place place) {
  wall.first = static_cast<std::uint32_t>(points_.size());
  wall.count = static_cast<std::uint32_t>(points.size());
  const bool is_mirrored = std::popcount(flips) % 2 != 0;  // Which would make it anticlockwise.
  Bounds bounds;
  for (std::size_t at = 0; at < points.size(); ++at) {
    const Point own = place(points[is_mirrored ? points.size() - 1 - at : at]);
    const Point point{origin.x + snapped(own.x), origin.y + snapped(own.y)};
    bounds.add(point);
    points_.push_back({point.x, point.y});
  }
  if (bounds.touches(box_) && !is_repeat(wall)) {
    shapes_.push_back(wall);
  } else {
    points_.resize(wall.first);
  }
}

/// A collision layer over a layer of walls would else give each wall twice.
bool WallFinder::is_repeat(const TilesWallsResultShapesItem& wall) const {
  if (shapes_.empty()) return false;
  const TilesWallsResultShapesItem& last = shapes_.back();
  const auto own = points_.begin() + wall.first;
  return last.closed == wall.closed && last.oneWay == wall.oneWay && last.layer == wall.layer &&
         std::equal(own - last.count, own, own, points_.end(),
                    [](const auto& a, const auto& b) { return a.x == b.x && a.y == b.y; });
}

}  // namespace kits::grid
