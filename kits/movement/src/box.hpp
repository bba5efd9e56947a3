#pragma once

#include <algorithm>
#include <cstdint>
#include <kithost/sdk/tile.hpp>

#include "kit.hpp"

namespace kits::movement {

using kh::Tile;

inline constexpr std::int32_t farthest = Tile::farthest;

struct Box {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 1;
  std::int32_t height = 1;

  /// The tiles that something of this `size` covers.
  static Box of(Tile corner, double width, double height) {
    const Tile negated = Tile::of(width > 1 ? -width : -1, height > 1 ? -height : -1);
    return {corner.x, corner.y, -negated.x, -negated.y};
  }

  [[nodiscard]] Tile corner() const { return {x, y}; }
  [[nodiscard]] Box at(Tile tile) const { return {tile.x, tile.y, width, height}; }
  [[nodiscard]] bool overlaps(const Box& other) const {
    return x < std::int64_t{other.x} + other.width && other.x < std::int64_t{x} + width &&
           y < std::int64_t{other.y} + other.height && other.y < std::int64_t{y} + height;
  }
  [[nodiscard]] bool contains(const Box& other) const {
    return other.x >= x && other.y >= y && other.x + other.width <= x + width &&
           other.y + other.height <= y + height;
  }
  [[nodiscard]] Box joined(const Box& other) const {
    const std::int32_t left = std::min(x, other.x);
    const std::int32_t top = std::min(y, other.y);
    return {left, top, std::max(x + width, other.x + other.width) - left,
            std::max(y + height, other.y + other.height) - top};
  }
  /// Calls `visit` for each tile that both boxes cover.
  template <class Visit>
  void each_tile_within(const Box& other, Visit visit) const {
    if (width == 1 && height == 1) {  // As nearly all are.
      if (other.contains(*this)) visit(corner());
      return;
    }
    const std::int32_t right = std::min(x + width, other.x + other.width);
    const std::int32_t bottom = std::min(y + height, other.y + other.height);
    for (std::int32_t row = std::max(y, other.y); row < bottom; ++row) {
      for (std::int32_t column = std::max(x, other.x); column < right; ++column)
        visit(Tile{column, row});
    }
  }
  bool operator==(const Box&) const = default;
};

using Obstacle = WalkersObstaclesResultItem;

inline Box box_of(const Obstacle& obstacle) {
  return {obstacle.x, obstacle.y, obstacle.width, obstacle.height};
}

}  // namespace kits::movement
