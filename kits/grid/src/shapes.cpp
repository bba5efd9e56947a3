#include "shapes.hpp"

#include <algorithm>

namespace kits::grid {
namespace {

/// Positive when the way from `a` through `b` to `c` turns clockwise on screen.
double turn(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

double twice_area(const std::vector<Point>& points) {
  double sum = 0;
  for (std::size_t at = 2; at < points.size(); ++at)
    sum += turn(points[0], points[at - 1], points[at]);
  return sum;
}

bool crosses_itself(const std::vector<Point>& points) {
  for (std::size_t one = 1; one < points.size(); ++one) {
    for (std::size_t other = one + 1; other < points.size(); ++other) {
      const Point a = points[one - 1];
      const Point b = points[one];
      const Point c = points[other];
      const Point d = points[(other + 1) % points.size()];
      if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return true;
    }
  }
  return false;
}

/// Each search for walls must look as far around as any shape reaches.
bool is_far(Point point) {
  return std::min(point.x, point.y) < -4 || std::max(point.x, point.y) > 5;
}

void make_simple(const kh::Game& game, const kh::Node& source, Shape& shape) {
  std::vector<Point>& points = shape.points;
  if (points.front() == points.back()) points.pop_back();
  const double area = twice_area(points);
  if (area != 0 && !crosses_itself(points)) {
    if (area < 0) std::ranges::reverse(points);
    return;
  }
  shape.closed = false;
  if (points.size() == 2) return;
  points.push_back(points.front());
  game.warning(source, codes::bad_shape,
               "this polygon crosses itself or has no area, so only its outline is a wall",
               "move its points until no two edges cross");
}

/// Where Tiled draws a tile's picture in a box of this size. All is in pixels.
Box picture_in(const Tile& tile, Point size, std::uint8_t flips) {
  const Point own = tile.picture_size(size);
  Point scale{size.x / own.x, size.y / own.y};
  Point drawn = size;
  if (tile.keep_aspect) {
    scale.x = scale.y = std::min(scale.x, scale.y);
    drawn = {own.x * scale.x, own.y * scale.y};
  }
  Point middle{size.x / 2 + tile.offset_x * scale.x, size.y / 2 + tile.offset_y * scale.y};
  if ((flips & flip::diagonal) != 0) {
    // It turns about its middle, and then stands on the box's bottom left corner again.
    const double back = (size.y - size.x) / 2;
    middle = {middle.x + back, middle.y + back};
    std::swap(drawn.x, drawn.y);
  }
  return {{middle.x - drawn.x / 2, middle.y - drawn.y / 2}, drawn};
}

}  // namespace

std::vector<Shape> read_collision(const kh::Game& game, Allowance& allowance,
                                  const kh::Node& list) {
  std::vector<Shape> shapes;
  for (const kh::Node& source : list.items()) {
    const kh::Node points = source.is_list() ? source : source["points"];
    if (points.size() > most_points) continue;  // The schema has reported it.
    allowance.spend_bytes(points.size() * bytes_of_point, source);
    Shape shape{.closed = stated_bool(source["closed"]).value_or(true),
                .one_way = stated_bool(source["oneWay"])};
    for (const kh::Node& pair : points.items()) {
      if (shape.points.empty() || shape.points.back() != point_of(pair))
        shape.points.push_back(point_of(pair));
    }
    if (shape.points.size() < 2) continue;
    if (std::ranges::any_of(shape.points, is_far)) {
      game.warning(source, codes::bad_shape,
                   "this shape reaches too far from its tile, and is left out",
                   "points are fractions of the tile and not pixels, and may be from -4 to 5");
      continue;
    }
    if (shape.closed) make_simple(game, source, shape);
    shapes.push_back(std::move(shape));
  }
  return shapes;
}

Box picture_in_cell(const TileMap& map, const Tile& tile, std::uint8_t flips) {
  const Point cell = map.cell_size();
  const Point size = tile.fit ? cell : tile.picture_size(cell);
  Box box = picture_in(tile, size, flips);
  box.corner.y += cell.y - size.y;
  return {{box.corner.x / cell.x, box.corner.y / cell.y},
          {box.size.x / cell.x, box.size.y / cell.y}};
}

Point placed_in_object(const TileMap& map, const Object& object, Point point) {
  const Point cell = map.cell_size();
  const Box picture = picture_in(map.tile(object.tile),
                                 {object.width * cell.x, object.height * cell.y}, object.flip);
  const Point at = rotated(placed(point, picture, object.flip), object.rotation);
  return {object.x + at.x / cell.x, object.y + at.y / cell.y};
}

Point placed(Point point, const Box& picture, std::uint8_t flips) {
  if ((flips & flip::diagonal) != 0) std::swap(point.x, point.y);
  if ((flips & flip::horizontal) != 0) point.x = 1 - point.x;
  if ((flips & flip::vertical) != 0) point.y = 1 - point.y;
  return {picture.corner.x + point.x * picture.size.x, picture.corner.y + point.y * picture.size.y};
}

}  // namespace kits::grid
