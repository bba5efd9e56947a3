#include "tile_map.hpp"

#include <span>

namespace kits::motion {
namespace {

/// How far outside the map an offset may put a wall.
constexpr double map_margin = 64;
// These two bound the memory and the work that one body can ask for.
constexpr double widest_body = 256;
constexpr std::size_t most_walls_kept = 1U << 17U;
constexpr std::uint32_t chunks_across = 64;

bool is_upright_rectangle(std::span<const Vec> corners) {
  if (corners.size() != 4) return false;
  const auto is_corner = [&](Vec point) {
    return point == Vec{corners[0].x, corners[2].y} || point == Vec{corners[2].x, corners[0].y};
  };
  return is_corner(corners[1]) && is_corner(corners[3]) && corners[1] != corners[3];
}

bool encloses(std::span<const Vec> corners, Vec point) {
  bool is_inside = false;
  Vec from = corners.back();
  for (const Vec to : corners) {
    if ((from.y > point.y) != (to.y > point.y) &&
        (cross(to - from, point - from) > 0) == (to.y > from.y)) {
      is_inside = !is_inside;
    }
    from = to;
  }
  return is_inside;
}

}  // namespace

void TileMap::open(const kh::World& world, kh::Entity scene) {
  world_ = nullptr;
  if (!scene || !world.available<grid::TilesWalls>()) return;
  const auto size = *world.call(grid::TilesSize{.scene = scene});
  if (size.width == 0) return;
  world_ = &world;
  scene_ = scene;
  extent_ = Bounds{{}, {static_cast<double>(size.width), static_cast<double>(size.height)}}.grown(
      map_margin);
  chunks_.resize(std::size_t{chunks_across} * chunks_across);
  forget();
}

void TileMap::collect(const Bounds& area, const Solid& solid, std::vector<Wall>& found) {
  const Bounds own = solid.shape.bounds();
  if (!exists() || !area.meets(extent_) ||
      std::max(own.high.x - own.low.x, own.high.y - own.low.y) > widest_body + 1) {
    return;
  }
  const auto chunk_of = [](double at) {
    return static_cast<std::int32_t>(std::floor(at / chunk_side));
  };
  for (std::int32_t y = chunk_of(area.low.y); y <= chunk_of(area.high.y); ++y) {
    for (std::int32_t x = chunk_of(area.low.x); x <= chunk_of(area.high.x); ++x) {
      const Range range = chunk_at(x, y).walls;
      for (std::size_t index = range.first; index < range.end; ++index) {
        if (bounds_[index].meets(area) && solid.heeds(walls_[index].layer)) {
          found.push_back(walls_[index]);
        }
      }
    }
  }
}

bool TileMap::covers(Vec point, const Solid& solid) {
  const Bounds spot{point, point};
  if (!exists() || !spot.meets(extent_)) return false;
  const Chunk& chunk = chunk_at(static_cast<std::int32_t>(std::floor(point.x / chunk_side)),
                                static_cast<std::int32_t>(std::floor(point.y / chunk_side)));
  for (std::size_t index = chunk.walls.first; index < chunk.walls.end; ++index) {
    const Wall& wall = walls_[index];
    if (bounds_[index].meets(spot) && !wall.is_one_way && solid.heeds(wall.layer) &&
        gap_between({.middle = point}, wall.shape).distance < skin / 8) {
      return true;
    }
  }
  for (std::size_t index = chunk.polygons.first; index < chunk.polygons.end; ++index) {
    const auto [first, end] = polygons_[index].corners;
    if (solid.heeds(polygons_[index].layer) &&
        encloses(std::span(corners_).subspan(first, end - first), point)) {
      return true;
    }
  }
  return false;
}

/// The part of a move during which the bounds are over the map. With none, the first is greater.
std::pair<double, double> TileMap::shares_on_map(const Bounds& start, Vec move) const {
  if (!exists() || !start.swept(move).meets(extent_)) return {1, 0};
  double enter = 0;
  double leave = 1;
  for (const auto axis : {&Vec::x, &Vec::y}) {
    if (move.*axis == 0) continue;
    // It follows the middle, so that a huge body's way is no longer than a small one's.
    const double middle = (start.low.*axis + start.high.*axis) / 2;
    const double one = (extent_.low.*axis - widest_body / 2 - middle) / move.*axis;
    const double other = (extent_.high.*axis + widest_body / 2 - middle) / move.*axis;
    enter = std::max(enter, std::min(one, other));
    leave = std::min(leave, std::max(one, other));
  }
  return {enter, leave};
}

void TileMap::forget() {
  ++reading_;
  walls_.clear();
  bounds_.clear();
  polygons_.clear();
  corners_.clear();
}

const TileMap::Chunk& TileMap::chunk_at(std::int32_t x, std::int32_t y) {
  const auto wrapped = [](std::int32_t at) {
    return static_cast<std::uint32_t>(at) % chunks_across;
  };
  Chunk& chunk = chunks_[wrapped(y) * chunks_across + wrapped(x)];
  if (chunk.reading == reading_ && chunk.x == x && chunk.y == y) return chunk;
  if (walls_.size() > most_walls_kept) forget();

  chunk = {reading_, x, y, {.first = walls_.size()}, {.first = polygons_.size()}};
  const auto found = *world_->call(
      grid::TilesWalls{scene_, x * chunk_side, y * chunk_side, chunk_side, chunk_side});
  const std::size_t base = corners_.size();
  for (const auto& point : found.points) corners_.push_back({point.x, point.y});
  for (const auto& shape : found.shapes) {
    Wall wall;
    wall.layer = shape.layer;
    wall.is_one_way = shape.oneWay;
    wall.tile = {true, shape.kind, shape.tileX, shape.tileY};
    add_shape(wall, {base + shape.first, base + shape.first + shape.count}, shape.closed);
  }
  chunk.walls.end = walls_.size();
  chunk.polygons.end = polygons_.size();
  return chunk;
}

void TileMap::add_shape(Wall wall, Range corners, bool is_closed) {
  const std::span<const Vec> points =
      std::span(corners_).subspan(corners.first, corners.end - corners.first);
  if (points.size() < 2) return;
  const auto add = [&](const Shape& shape) {
    wall.shape = shape;
    walls_.push_back(wall);
    bounds_.push_back(shape.bounds());
  };
  if (is_closed && !wall.is_one_way) {
    if (is_upright_rectangle(points)) {
      const Vec half = (points[2] - points[0]) / 2;
      return add({.middle = points[0] + half, .half = {std::abs(half.x), std::abs(half.y)}});
    }
    polygons_.push_back({corners, wall.layer});
  }
  for (std::size_t index = is_closed ? 0 : 1; index < points.size(); ++index) {
    const Vec from = index == 0 ? points.back() : points[index - 1];
    const Vec to = points[index];
    // Only the top of a one-way shape is a wall. Going clockwise, that is what runs to the right.
    if (wall.is_one_way && (is_closed ? to.x <= from.x : to.x == from.x)) continue;
    add({(from + to) / 2, unit(to - from), {length(to - from) / 2, 0}, 0});
  }
}

}  // namespace kits::motion
