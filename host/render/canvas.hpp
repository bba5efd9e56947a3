#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <span>

#include "render/colors.hpp"

/// The parts of the software renderer. They follow the page's own, in viewport/src/draw.
namespace kithost::drawing {

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  [[nodiscard]] Point middle() const { return {x + width / 2, y + height / 2}; }
  [[nodiscard]] double bottom() const { return y + height; }
};

/// Halves go up, as they do on the page.
inline double rounded(double value) { return std::floor(value + 0.5); }
/// Rounds each edge, so that boxes which touch leave no seam.
Box snapped(const Box& box);
Point rotated(Point point, double degrees);
/// Rounds down into a range. A kit may show any number, even one that is not finite.
inline int floor_within(double value, int least, int most) {
  return value >= most ? most : value > least ? static_cast<int>(std::floor(value)) : least;
}

enum class Blend : std::uint8_t { normal, add, multiply, screen };

/// How something is put on the canvas.
struct Brush {
  /// Where the origin and a step along each axis land.
  Point origin;
  Point across{1, 0};
  Point down{0, 1};
  double opacity = 1;
  Rgba tint = white;
  Blend blend = Blend::normal;

  [[nodiscard]] Point place(Point point) const {
    return {origin.x + point.x * across.x + point.y * down.x,
            origin.y + point.x * across.y + point.y * down.y};
  }
  /// A brush that first scales and rotates about `pivot`, and puts that point at `to`.
  [[nodiscard]] Brush transformed(Point pivot, Point to, double degrees, Point scale) const;
};

/// An opaque image to draw on. A pixel is drawn if its centre is covered, so edges are not smooth.
class Canvas {
 public:
  Canvas(int width, int height, Rgba background);

  [[nodiscard]] Box bounds() const;
  Image take_image() { return std::move(image_); }

  /// Gives each pixel in the box the colour that `shade` gives for that point of the box.
  template <class Shade>
  void paint(const Brush& brush, const Box& box, Shade shade) {
    const double area = brush.across.x * brush.down.y - brush.across.y * brush.down.x;
    const int opacity = to_channel(255 * brush.opacity);
    if (area == 0 || opacity == 0) return;
    const Point by_x{brush.down.y / area, -brush.across.y / area};
    const Point by_y{-brush.down.x / area, brush.across.x / area};
    const bool is_tinted = brush.tint != white;
    const Pixels pixels = pixels_under(brush, box);
    for (int y = pixels.top; y < pixels.bottom; ++y) {
      for (int x = pixels.left; x < pixels.right; ++x) {
        const Point way{x + 0.5 - brush.origin.x, y + 0.5 - brush.origin.y};
        const Point at{way.x * by_x.x + way.y * by_y.x, way.x * by_x.y + way.y * by_y.y};
        if (!(at.x >= box.x && at.y >= box.y && at.x < box.x + box.width && at.y < box.bottom()))
          continue;
        const Rgba color = is_tinted ? multiply(shade(at), brush.tint) : shade(at);
        const int alpha = color.alpha * opacity / 255;
        if (alpha == 255 && brush.blend == Blend::normal) {
          image_.at(x, y) = color;
        } else if (alpha != 0) {
          mix(image_.at(x, y), color, alpha, brush.blend);
        }
      }
    }
  }

  void fill(const Brush& brush, const Box& box, Rgba color);
  /// `radii` are those of its corners, so half its size gives an ellipse.
  void fill_rounded(const Brush& brush, const Box& box, Point radii, Rgba color);
  void fill_polygon(const Brush& brush, std::span<const Point> points, Rgba color);
  /// Draws a line through points of the canvas. `dashes` are lengths that are drawn and left out
  /// in turn. Only the brush's colours count.
  void stroke(const Brush& brush, std::span<const Point> points, double width,
              std::span<const double> dashes, const std::function<Rgba(Point)>& shade);

 private:
  struct Pixels {
    int left;
    int top;
    int right;
    int bottom;
  };

  [[nodiscard]] Pixels pixels_under(const Brush& brush, const Box& box) const;
  static void mix(Rgba& below, Rgba color, int alpha, Blend blend);

  Image image_;
};

}  // namespace kithost::drawing
