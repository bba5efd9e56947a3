#pragma once

#include "render/layers.hpp"

namespace kithost::drawing {

/// A thing as it stands on the canvas.
class Figure {
 public:
  /// `object` is the one that the thing was made from, and `painter` draws its layer. Both are
  /// null for a thing that is not from the map.
  Figure(const Stage& stage, const Value& thing, bool is_you, const Value* object,
         LayerPainter* painter);

  /// On the canvas. What reaches lower is drawn later.
  [[nodiscard]] double depth() const { return depth_; }
  [[nodiscard]] bool is_you() const { return is_you_; }

  void draw_ground() const;
  void draw() const;
  void draw_badge() const;

 private:
  void follow_object();
  void place_tile();
  [[nodiscard]] Box art_on(const Box& box) const;
  void draw_line() const;
  void draw_shape(const Brush& brush) const;
  [[nodiscard]] Rgba plain_color() const;

  const Stage& stage_;
  const Value& thing_;
  const Value& sprite_;
  const Picture* picture_;
  const Value* object_;
  LayerPainter* painter_;
  bool is_you_;
  bool spins_;  ///< It is rotated by its yaw.
  Brush brush_;
  Point scale_;  ///< Negative where it is mirrored.
  double rotation_;
  Box box_;
  Box art_;  ///< The box of its picture, scaled and offset but not yet rotated.
  double depth_;
  /// Set for a thing that has no art of its own, and so looks like its object's tile.
  std::optional<Point> tile_corner_;
};

/// Where a map's object is in the drawing order, as `Figure::depth` is.
double depth_of(const Camera& camera, const Value& object);

}  // namespace kithost::drawing
