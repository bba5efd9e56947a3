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

}  // namespace

void measure_walls(TileMap& map) {
  double reach = 0;
  for (const Tile& tile : map.tiles) {
    for (std::uint8_t flips = 0; flips < 8 && !tile.collision.empty(); ++flips) {
      const Box picture = picture_in_cell(map, tile, flips);
      for (const Shape& shape : tile.collision) {
        for (const Point point : shape.points) {
          const Point at = placed(point, picture, flips);
          reach = std::max({reach, -at.x, -at.y, at.x - 1, at.y - 1});
        }
      }
    }
  }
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
  return {.shapes = shapes_, .points = points_};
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
      if (!cell || layer.cells[*cell] == 0) continue;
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
  if (is_square) {
    wall.closed = true;
    wall.oneWay = one_way;
    return add_shape(wall, unit_square, picture, 0);
  }
  for (const Shape& shape : source.tile->collision) {
    wall.closed = shape.closed;
    wall.oneWay = shape.one_way.value_or(one_way);
    add_shape(wall, shape.points, picture, source.flips);
  }
}

void WallFinder::add_shape(TilesWallsResultShapesItem wall, std::span<const Point> points,
                           const Box& picture, std::uint8_t flips) {
  wall.first = static_cast<std::uint32_t>(points_.size());
  wall.count = static_cast<std::uint32_t>(points.size());
  const bool is_mirrored = std::popcount(flips) % 2 != 0;  // Which would make it anticlockwise.
  Bounds bounds;
  for (std::size_t at = 0; at < points.size(); ++at) {
    const Point own = placed(points[is_mirrored ? points.size() - 1 - at : at], picture, flips);
    const Point point{wall.tileX + snapped(own.x), wall.tileY + snapped(own.y)};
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
