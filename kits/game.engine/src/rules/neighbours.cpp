#include "neighbours.hpp"

#include <cmath>

#include "selection.hpp"

namespace kits::game_engine {
namespace {

/// Sorting costs about as much as this many passes over the columns.
constexpr std::uint32_t searches_before_indexing = 8;

/// Visits each chosen entity at a place for which `is_wanted` holds. That is asked first, since it
/// is far cheaper. Gives how many it looked at.
template <class IsWanted, class Visit>
std::size_t each_placed(const kh::World& world, const Selectors& who, IsWanted is_wanted,
                        Visit visit) {
  std::size_t scanned = 0;
  world.each<Entity, const Transform::Field::x, const Transform::Field::y,
             const Instance::Field::archetype, const Instance::Field::tags>(
      [&](Entity entity, double x, double y, Name archetype, kh::List<Name> tags) {
        ++scanned;
        if (!is_wanted(x, y)) return;
        const auto chooses = [&](const Selector& each) {
          return each.is_by_mark() ? each.marks(archetype, tags)
                                   : is_selected_by(world, each, entity);
        };
        if (std::ranges::any_of(who, chooses)) visit(entity, x, y);
      });
  return scanned;
}

}  // namespace

void Neighbours::build(const kh::World& world, const Selectors& who, double height, Index& index) {
  index.height = height;
  index.points.clear();
  each_placed(
      world, who, [](double x, double y) { return std::isfinite(x) && std::isfinite(y); },
      [&](Entity entity, double x, double y) {
        index.points.push_back({std::floor(y / height), x, y, entity});
      });
  std::ranges::sort(index.points, {},
                    [](const Point& each) { return std::pair(each.row, each.x); });
}

std::vector<Neighbours::Found>& Neighbours::find(const kh::World& world, const Selectors& who,
                                                 Entity centre, const Transform& at,
                                                 double radius) {
  const auto squared_distance = [&](double x, double y) {
    return (x - at.x) * (x - at.x) + (y - at.y) * (y - at.y);
  };
  const auto is_near = [&](double x, double y) {
    const double squared = squared_distance(x, y);
    return squared <= radius * radius && std::isfinite(squared);
  };
  const auto add = [&](Entity entity, double x, double y) {
    if (entity != centre) found_.push_back({squared_distance(x, y), entity});
  };
  found_.clear();
  scanned_ = 0;

  Index& index = indexes_[&who];
  if (std::exchange(index.epoch, epoch_) != epoch_) index.searches = 0;
  const bool is_bounded = std::isfinite(radius + at.x + at.y);
  if (!may_index_ || !is_bounded || ++index.searches <= searches_before_indexing) {
    scanned_ = each_placed(world, who, is_near, add);
    return found_;
  }
  if (index.searches == searches_before_indexing + 1)
    build(world, who, std::max(radius, 1.0), index);

  // A little wider, so that no rounding leaves out a point that `is_near` would take.
  const double reach = radius + (radius + std::abs(at.x) + std::abs(at.y)) * 0x1p-40 + 0x1p-500;
  const auto first_from = [&](auto begin, double row, double x) {
    return std::ranges::lower_bound(begin, index.points.end(), std::pair(row, x), {},
                                    [](const Point& each) { return std::pair(each.row, each.x); });
  };
  const double last_row = std::floor((at.y + reach) / index.height);
  auto point =
      first_from(index.points.begin(), std::floor((at.y - reach) / index.height), -HUGE_VAL);
  while (point != index.points.end() && point->row <= last_row) {
    const double row = point->row;
    point = first_from(point, row, at.x - reach);
    for (; point != index.points.end() && point->row == row && point->x <= at.x + reach; ++point) {
      if (is_near(point->x, point->y)) add(point->entity, point->x, point->y);
    }
    point = first_from(point, row, HUGE_VAL);
  }
  return found_;
}

}  // namespace kits::game_engine
