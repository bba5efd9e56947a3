#include "changes.hpp"

#include <map>

namespace kits::grid {
namespace {

bool changes_anything(const Change& change) {
  return change.kind || change.on != 0 || change.off != 0;
}

}  // namespace

Changes::Changes(const kh::World& world, kh::Entity scene) : world_(&world) {
  const auto changed = world.find<ChangedTiles>(scene);
  if (!changed) return;
  few_ = changed->tiles;
  if (few_.empty()) squares_ = world.find<ChangedSquares>(scene).value_or(ChangedSquares{}).squares;
}

template <class Item>
const Item* Changes::find_in(kh::List<Item> list, std::int32_t x, std::int32_t y) {
  const std::size_t at = place_in(list, x, y);
  return at < list.size() && list[at].x == x && list[at].y == y ? &list[at] : nullptr;
}

template <class Item>
std::vector<Item> Changes::with_item(kh::List<Item> list, const Item& item, bool is_kept) {
  std::vector<Item> all;
  all.reserve(list.size() + 1);
  all.assign(list.begin(), list.end());
  auto place = all.begin() + static_cast<std::ptrdiff_t>(place_in(list, item.x, item.y));
  if (place != all.end() && place->x == item.x && place->y == item.y) place = all.erase(place);
  if (is_kept) all.insert(place, item);
  return all;
}

kh::List<Change> Changes::in_square(std::int32_t x, std::int32_t y) const {
  const Square* square = find_in(squares_, x, y);
  if (square == nullptr) return {};
  return world_->find<ChangedTiles>(square->entity).value_or(ChangedTiles{}).tiles;
}

Change Changes::at(std::int32_t x, std::int32_t y) const {
  const Change* found = find_in(squares_.empty() ? few_ : in_square(x / side, y / side), x, y);
  return found != nullptr ? *found : Change{.x = x, .y = y};
}

void Changes::store(kh::Entity scene, const Change& change) const {
  constexpr std::size_t most_on_a_scene = 256;
  if (!squares_.empty()) return store_in_square(scene, change);
  const std::vector<Change> all = with_item(few_, change, changes_anything(change));
  if (all.empty()) {
    world_->remove<ChangedTiles>(scene);
  } else if (all.size() <= most_on_a_scene || !spread_over_squares(scene, all)) {
    world_->add(scene, ChangedTiles{.tiles = all});
  }
}

bool Changes::spread_over_squares(kh::Entity scene, const std::vector<Change>& all) const {
  world_->add(scene, ChangedSquares{});
  if (!world_->has<ChangedSquares>(scene)) return false;  // A query is holding it back.
  std::map<std::pair<std::int32_t, std::int32_t>, std::vector<Change>> by_square;
  for (const Change& change : all) by_square[{change.y / side, change.x / side}].push_back(change);
  std::vector<Square> squares;
  squares.reserve(by_square.size());
  for (const auto& [place, tiles] : by_square) {
    squares.push_back(
        {.x = place.second,
         .y = place.first,
         .entity = world_->spawn(kh::SpawnOptions{.scene = scene}, ChangedTiles{.tiles = tiles})});
  }
  world_->assign<ChangedSquares::Field::squares>(scene, squares);
  world_->assign<ChangedTiles::Field::tiles>(scene, {});
  return true;
}

void Changes::store_in_square(kh::Entity scene, const Change& change) const {
  Square square{.x = change.x / side, .y = change.y / side};
  const std::vector<Change> tiles =
      with_item(in_square(square.x, square.y), change, changes_anything(change));
  const Square* known = find_in(squares_, square.x, square.y);
  const bool exists = known != nullptr && world_->has<ChangedTiles>(known->entity);
  if (exists && !tiles.empty())
    return world_->assign<ChangedTiles::Field::tiles>(known->entity, tiles);
  if (exists) {
    world_->despawn(known->entity);
  } else if (tiles.empty()) {
    return;
  } else {
    square.entity = world_->spawn(kh::SpawnOptions{.scene = scene}, ChangedTiles{.tiles = tiles});
  }
  const std::vector<Square> squares = with_item(squares_, square, !tiles.empty());
  world_->assign<ChangedSquares::Field::squares>(scene, squares);
  if (!squares.empty()) return;
  world_->remove<ChangedSquares>(scene);
  world_->remove<ChangedTiles>(scene);
}

}  // namespace kits::grid
