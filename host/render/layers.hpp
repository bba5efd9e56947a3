#pragma once

#include "render/stage.hpp"

namespace kithost::drawing {

/// Draws one layer of a scene's map.
class LayerPainter {
 public:
  LayerPainter(const Stage& stage, const Value& layer);

  [[nodiscard]] const Value& layer() const { return layer_; }
  /// With the layer's opacity, tint and blend mode, and the object's opacity.
  [[nodiscard]] Brush brush_for(const Value& object) const;

  /// Draws all but its objects, which are sorted together with the things among them.
  void draw();
  /// Draws an object that is only a tile. An instance is drawn as a thing instead.
  void draw_scenery(const Value& object);
  /// Draws an object's tile, with its corner at this point of the canvas.
  void draw_object(const Brush& brush, const Value& object, Point at);
  /// In the canvas's pixels. An object with no size has its picture's.
  Point size_of(const Value& object);

 private:
  /// How a tile is drawn just now.
  struct Look {
    const Value* tile = nullptr;  ///< Null when nothing is drawn.
    const Picture* picture = nullptr;
    Box from;
    Box size;  ///< The tile's own, which its frames are scaled to.
    Point offset;
    bool fits_cell = false;
    bool keeps_aspect = false;
    std::optional<Rgba> clear;
    Rgba color;
  };

  const Look& look_of(std::int64_t number);
  [[nodiscard]] Look find_look(std::int64_t number) const;
  void draw_look(const Brush& brush, const Look& look, const Box& box, int flip) const;
  void draw_image() const;
  void draw_cells();
  [[nodiscard]] double overhang() const;

  const Stage& stage_;
  const Value& layer_;
  Brush brush_;
  double scale_;  ///< The canvas's pixels to one of the map's.
  Point corner_;  ///< Before the layer's offset, which an object's position includes.
  Point start_;   ///< After it.
  std::map<std::int64_t, Look> looks_;
};

}  // namespace kithost::drawing
