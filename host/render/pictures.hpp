#pragma once

#include <map>

#include "render/canvas.hpp"
#include "runtime/opening.hpp"

namespace kithost::drawing {

/// An image asset. One that cannot be decoded has its size, but only one pixel.
struct Picture {
  double width = 0;
  double height = 0;
  Image image;

  [[nodiscard]] Rgba at(double x, double y) const {
    if (!(x >= 0 && y >= 0 && x < width && y < height)) return {};
    return image.at(floor_within(x, 0, image.width - 1), floor_within(y, 0, image.height - 1));
  }
  /// The part that a list [x, y, width, height] gives, or all of it.
  [[nodiscard]] Box part(const Value& list) const;
};

/// As the protocol's `flip` has them.
namespace flips {
inline constexpr int horizontal = 1;
inline constexpr int vertical = 2;
inline constexpr int diagonal = 4;
}  // namespace flips

/// Fills `to` with the part `from`. Pixels of the colour `clear` are left out.
void draw_picture(Canvas& canvas, const Brush& brush, const Picture& picture, const Box& from,
                  const Box& to, int flip = 0, std::optional<Rgba> clear = {});

/// A game's images, each read on first use.
class Pictures {
 public:
  explicit Pictures(GamePtr game) : game_(std::move(game)) {}

  [[nodiscard]] const GamePtr& game() const { return game_; }
  /// Null when the id names no image, or a broken one.
  const Picture* find(std::string_view id);

  /// A warning for each image that is not drawn as it is, from when it was first used.
  Diagnostics notices;

 private:
  std::optional<Picture> read(const std::string& file);

  GamePtr game_;
  std::map<std::string, std::optional<Picture>, std::less<>> known_;
};

}  // namespace kithost::drawing
