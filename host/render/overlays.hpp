#pragma once

#include "render/stage.hpp"

namespace kithost::drawing {

/// Every kit's overlay of one scene.
class Overlays {
 public:
  explicit Overlays(const Stage& stage);

  /// Whether the thing is in the scene, and is neither invisible nor concealed.
  [[nodiscard]] bool shows(const Value& thing) const;
  void draw() const;

 private:
  struct Overlay {
    const Value* source;
    /// The letter of each cell in view, row by row. Empty when it has no cells.
    std::string letters;
  };

  void lay(const Value& patch, std::string& letters) const;
  [[nodiscard]] char letter_at(const Overlay& overlay, Point tile) const;
  void draw_shape(const Value& shape) const;

  const Stage& stage_;
  std::string_view level_;
  Point first_;  ///< The top left cell that `letters` has.
  int columns_;
  int rows_;
  std::vector<Overlay> all_;
};

}  // namespace kithost::drawing
