#include "render/canvas.hpp"

#include <array>
#include <numbers>
#include <numeric>

namespace kithost::drawing {
namespace {

Box box_around(std::span<const Point> points, double margin) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  return {left.x - margin, top.y - margin, right.x - left.x + 2 * margin,
          bottom.y - top.y + 2 * margin};
}

/// An odd number of lengths is gone through twice, as in a browser.
bool is_on_dash(std::span<const double> dashes, double period, double distance) {
  distance = std::fmod(distance, 2 * period);
  for (std::size_t index = 0; index < 2 * dashes.size(); ++index) {
    distance -= dashes[index % dashes.size()];
    if (distance < 0) return index % 2 == 0;
  }
  return false;
}

}  // namespace

Box snapped(const Box& box) {
  const Point corner{rounded(box.x), rounded(box.y)};
  return {corner.x, corner.y, rounded(box.x + box.width) - corner.x,
          rounded(box.bottom()) - corner.y};
}

Point rotated(Point point, double degrees) {
  if (degrees == 0) return point;
  const double sine = std::sin(degrees * std::numbers::pi / 180);
  const double cosine = std::cos(degrees * std::numbers::pi / 180);
  return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

Brush Brush::transformed(Point pivot, Point to, double degrees, Point scale) const {
  const auto moved = [&](Point point) {
    const Point way =
        rotated({(point.x - pivot.x) * scale.x, (point.y - pivot.y) * scale.y}, degrees);
    return place({to.x + way.x, to.y + way.y});
  };
  Brush result = *this;
  result.origin = moved({0, 0});
  const Point right = moved({1, 0});
  const Point below = moved({0, 1});
  result.across = {right.x - result.origin.x, right.y - result.origin.y};
  result.down = {below.x - result.origin.x, below.y - result.origin.y};
  return result;
}

Canvas::Canvas(int width, int height, Rgba background)
    : image_{width, height,
             std::vector<Rgba>(static_cast<std::size_t>(width) * height, background)} {}

Box Canvas::bounds() const {
  return {0, 0, static_cast<double>(image_.width), static_cast<double>(image_.height)};
}

Canvas::Pixels Canvas::pixels_under(const Brush& brush, const Box& box) const {
  const double right = box.x + box.width;
  const std::array corners = {brush.place({box.x, box.y}), brush.place({right, box.y}),
                              brush.place({box.x, box.bottom()}),
                              brush.place({right, box.bottom()})};
  const Box around = box_around(corners, 0);
  return {floor_within(around.x, 0, image_.width), floor_within(around.y, 0, image_.height),
          floor_within(std::ceil(around.x + around.width), 0, image_.width),
          floor_within(std::ceil(around.bottom()), 0, image_.height)};
}

void Canvas::mix(Rgba& below, Rgba color, int alpha, Blend blend) {
  const auto mixed = [&](int under, int over) {
    if (blend == Blend::add) over += under;
    if (blend == Blend::multiply) over = under * over / 255;
    if (blend == Blend::screen) over += under - under * over / 255;
    const int sum = (under * (255 - alpha) + over * alpha + 127) / 255;
    return static_cast<std::uint8_t>(std::min(sum, 255));
  };
  below = {mixed(below.red, color.red), mixed(below.green, color.green),
           mixed(below.blue, color.blue), 255};
}

void Canvas::fill(const Brush& brush, const Box& box, Rgba color) {
  if (color.alpha != 0) paint(brush, box, [color](Point) { return color; });
}

void Canvas::fill_rounded(const Brush& brush, const Box& box, Point radii, Rgba color) {
  radii = {std::min(radii.x, box.width / 2), std::min(radii.y, box.height / 2)};
  if (radii.x <= 0 || radii.y <= 0) return fill(brush, box, color);
  const Point middle = box.middle();
  paint(brush, box, [&](Point at) {
    const double x = std::max(std::abs(at.x - middle.x) - box.width / 2 + radii.x, 0.0) / radii.x;
    const double y = std::max(std::abs(at.y - middle.y) - box.height / 2 + radii.y, 0.0) / radii.y;
    return x * x + y * y <= 1 ? color : Rgba{};
  });
}

void Canvas::fill_polygon(const Brush& brush, std::span<const Point> points, Rgba color) {
  if (points.empty()) return;
  paint(brush, box_around(points, 0), [&](Point at) {
    int winding = 0;
    Point from = points.back();
    for (const Point to : points) {
      const bool crosses = (from.y <= at.y) != (to.y <= at.y);
      if (crosses && at.x < from.x + (at.y - from.y) / (to.y - from.y) * (to.x - from.x))
        winding += to.y > from.y ? 1 : -1;
      from = to;
    }
    return winding != 0 ? color : Rgba{};
  });
}

void Canvas::stroke(const Brush& brush, std::span<const Point> points, double width,
                    std::span<const double> dashes, const std::function<Rgba(Point)>& shade) {
  const double period = std::accumulate(dashes.begin(), dashes.end(), 0.0);
  const int opacity = to_channel(255 * brush.opacity);
  // Segments overlap where they join, and a translucent line must not be darker there.
  std::vector<bool> is_drawn(image_.pixels.size());
  double distance = 0;
  for (std::size_t index = 1; index < points.size(); ++index) {
    const Point from = points[index - 1];
    const Point way{points[index].x - from.x, points[index].y - from.y};
    const double length = std::hypot(way.x, way.y);
    if (!(length > 0)) continue;
    const Pixels pixels = pixels_under({}, box_around(points.subspan(index - 1, 2), width / 2));
    for (int y = pixels.top; y < pixels.bottom; ++y) {
      for (int x = pixels.left; x < pixels.right; ++x) {
        const std::size_t cell = static_cast<std::size_t>(y) * image_.width + x;
        if (is_drawn[cell]) continue;
        const Point at{x + 0.5 - from.x, y + 0.5 - from.y};
        const double along = (at.x * way.x + at.y * way.y) / length;
        const double aside = (at.x * way.y - at.y * way.x) / length;
        const double past = along - std::clamp(along, 0.0, length);
        const bool is_past_an_end = past < 0 ? index == 1 : past > 0 && index + 1 == points.size();
        if (is_past_an_end || 4 * (aside * aside + past * past) > width * width) continue;
        if (period > 0 && (past != 0 || !is_on_dash(dashes, period, distance + along))) continue;
        is_drawn[cell] = true;
        const Rgba color = multiply(shade({x + 0.5, y + 0.5}), brush.tint);
        mix(image_.at(x, y), color, color.alpha * opacity / 255, brush.blend);
      }
    }
    distance += length;
  }
}

}  // namespace kithost::drawing
