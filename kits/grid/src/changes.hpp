#pragma once

#include "kit.hpp"

namespace kits::grid {

using Change = ChangedTilesTilesItem;

/// Tiles from `left` and `top`, up to but not including `right` and `bottom`.
struct TileBox {
  std::int32_t left = 0;
  std::int32_t top = 0;
  std::int32_t right = 0;
  std::int32_t bottom = 0;
};

/// What play has changed in one scene. It lasts until the next write to the world.
///
/// A stored list can only be replaced whole. So once a scene has many changes, each square of its
/// map keeps its own, on an entity.
class Changes {
 public:
  Changes() = default;
  Changes(const kh::World& world, kh::Entity scene);

  /// One that changes nothing, where play has made none.
  [[nodiscard]] Change at(std::int32_t x, std::int32_t y) const;

  /// The box must not reach left of the map or above it.
  template <class Visitor>
  void each_in(const TileBox& box, Visitor visit) const {
    const auto visit_all = [&](kh::List<Change> list) {
      for (std::size_t at = place_in(list, box.left, box.top); at < list.size(); ++at) {
        const Change& change = list[at];
        if (change.y >= box.bottom) break;
        if (change.x >= box.left && change.x < box.right) visit(change);
      }
    };
    if (squares_.empty()) return visit_all(few_);
    for (std::int32_t y = box.top / side; y * side < box.bottom; ++y) {
      for (std::int32_t x = box.left / side; x * side < box.right; ++x) visit_all(in_square(x, y));
    }
  }

  /// Stores it in place of its tile's. That is a write to the world.
  void store(kh::Entity scene, const Change& change) const;

 private:
  using Square = ChangedSquaresSquaresItem;
  static constexpr std::int32_t side = 32;

  /// Where the item at x and y is or would be, in a list in reading order.
  template <class Item>
  static std::size_t place_in(kh::List<Item> list, std::int32_t x, std::int32_t y) {
    std::size_t low = 0;
    for (std::size_t high = list.size(); low < high;) {
      const std::size_t middle = low + (high - low) / 2;
      if (std::pair(list[middle].y, list[middle].x) < std::pair(y, x)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  template <class Item>
  static const Item* find_in(kh::List<Item> list, std::int32_t x, std::int32_t y);
  template <class Item>
  static std::vector<Item> with_item(kh::List<Item> list, const Item& item, bool is_kept);

  [[nodiscard]] kh::List<Change> in_square(std::int32_t x, std::int32_t y) const;
  void store_in_square(kh::Entity scene, const Change& change) const;
  [[nodiscard]] bool spread_over_squares(kh::Entity scene, const std::vector<Change>& all) const;

  const kh::World* world_ = nullptr;
  kh::List<Change> few_;
  kh::List<Square> squares_;
};

}  // namespace kits::grid
