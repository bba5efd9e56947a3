#include "tiled_collision.hpp"

#include "document.hpp"

namespace kits::grid {
namespace {

/// A box whose corners are quarters of an ellipse with these radii.
std::vector<Point> rounded_box(Point size, Point radii) {
  constexpr int steps = 4;  // To each corner.
  std::vector<Point> points;
  for (int corner = 0; corner < 4; ++corner) {
    const Point middle{corner == 0 || corner == 3 ? size.x - radii.x : radii.x,
                       corner < 2 ? size.y - radii.y : radii.y};
    for (int step = 0; step <= steps; ++step) {
      const Point way = rotated({1, 0}, 90.0 * corner + 90.0 * step / steps);
      points.push_back({middle.x + way.x * radii.x, middle.y + way.y * radii.y});
    }
  }
  return points;
}

/// In pixels from the object's position, before it is rotated. Empty when it cannot be a wall.
std::vector<Point> outline_of(const TiledObject& object) {
  const std::string_view shape = object.outline.shape;
  std::vector<Point> points;
  for (std::size_t at = 0; at + 1 < object.outline.points.size(); at += 2)
    points.push_back({object.outline.points[at], object.outline.points[at + 1]});
  const Point size{object.width, object.height};
  if (!points.empty() || (size.x <= 0 && size.y <= 0) || object.tile.tileset != nullptr)
    return points;
  if (shape.empty()) return {{0, 0}, {size.x, 0}, size, {0, size.y}};
  if (shape == "ellipse") return rounded_box(size, {size.x / 2, size.y / 2});
  const double radius = std::min(size.x, size.y) / 2;
  return shape == "capsule" ? rounded_box(size, {radius, radius}) : points;
}

}  // namespace

kh::Node import_collision(TiledLibrary& library, const Element& group, Point size) {
  const kh::Game& game = library.game;
  group.warn_of_unread_keys("group of collision shapes");
  std::vector<kh::Value> shapes;
  for (const Element& element : group.children("object", "objects")) {
    const kh::Node place = element.place();
    const TiledObject object = library.object(element, {});
    const std::vector<Point> outline = outline_of(object);
    if (outline.size() < 2 || outline.size() > most_points) {
      game.warning(place, "bad-shape", "this collision shape is left out",
                   "draw a rectangle, ellipse or capsule with a size, or a polygon or polyline of "
                   "2 to 1,024 points");
      continue;
    }
    library.allowance.spend_bytes(outline.size() * bytes_of_point, place);
    const Point corner{element.real("x", 0), element.real("y", 0)};
    std::vector<kh::Value> points;
    for (const Point each : outline) {
      const Point point = rotated(each, object.rotation);
      const std::array pair{kh::Value((corner.x + point.x) / size.x).from(place),
                            kh::Value((corner.y + point.y) / size.y).from(place)};
      points.push_back(game.make_list(pair));
    }
    MapBuilder shape(game, place);
    shape.add("points", game.make_list(points));
    if (object.outline.shape == "polyline") shape.add("closed", false);
    if (const auto one_way = one_way_in(game, object.properties)) shape.add("oneWay", *one_way);
    shapes.push_back(shape.build());
  }
  return game.make_list(shapes);
}

}  // namespace kits::grid
