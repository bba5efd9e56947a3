#pragma once

#include <memory>

#include "image/png.hpp"
#include "view/view.hpp"

namespace kithost {

namespace drawing {
class Pictures;
}

struct RenderOptions {
  std::int64_t width = 640;
  std::int64_t height = 360;
  /// Shows all of the map, in place of what the player's camera sees.
  bool shows_whole_map = false;
};

/// Draws what a viewport is sent, with no browser. docs/python-reference.md says what it omits.
/// The picture depends only on the world's state, which it never changes.
class Renderer {
 public:
  static constexpr std::int64_t longest_side = 4096;

  /// The session must outlive it.
  explicit Renderer(Session& session);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// An opaque picture of the visible scenes. It warns once of each image that it cannot draw.
  /// Throws Error for a bad size, or when the world has stopped.
  Image draw(const RenderOptions& options, Diagnostics& notices);

 private:
  Session& session_;
  View view_;
  std::unique_ptr<drawing::Pictures> pictures_;
};

}  // namespace kithost
