#include "walls.hpp"

namespace kits::motion {
namespace {

Shape middle_of(const Shape& shape) { return {.middle = shape.middle}; }

/// What overlaps a wall could slide across it without closing on it, so its middle is swept too.
std::optional<Impact> sweep_for_wall(const Shape& shape, Vec move, const Shape& wall,
                                     double precision) {
  const std::optional<Impact> whole = sweep(shape, move, wall, precision);
  if (shape.is_round() || gap_between(shape, wall).distance > skin / 2) return whole;
  const std::optional<Impact> middle = sweep(middle_of(shape), move, wall, precision);
  return !whole || (middle && middle->touch < whole->touch) ? middle : whole;
}

/// Of two tiles that are hit at once across their seam, the one nearer to the middle counts.
bool comes_before(const Impact& impact, const Wall& wall, const Hit& other, const Shape& shape,
                  Vec move) {
  if (!wall.tile.exists || !other.wall.tile.exists || impact.normal != other.impact.normal ||
      std::abs(impact.touch - other.impact.touch) * length(move) > 1e-9) {
    return impact.touch < other.impact.touch;
  }
  const Shape middle = middle_of(shape.moved(move * impact.share));
  return gap_between(middle, wall.shape).distance < gap_between(middle, other.wall.shape).distance;
}

}  // namespace

void Walls::hold(const Space& space, TileMap& tiles, double seconds) {
  space_ = &space;
  tiles_ = &tiles;
  bounds_.clear();
  for (const Wall& wall : space.walls) bounds_.push_back(wall.shape.bounds());
  still_tree_.hold(bounds_);
  bounds_.clear();
  for (const Wall& lift : space.lifts) {
    bounds_.push_back(lift.shape.bounds().swept(lift.velocity * seconds));
  }
  lift_tree_.hold(bounds_);
}

const std::vector<Wall>& Walls::around(const Mover& mover, double time) {
  const Bounds area = mover.shape.bounds();
  collect_entities(area, mover, time);
  if (tiles_->exists()) tiles_->collect(area, mover, nearby_);
  return nearby_;
}

bool Walls::dig_out(Mover& mover) {
  if (!tiles_->covers(mover.shape.middle, mover)) return true;
  for (const double far : {1.0 / 64, 0.125, 0.26, 0.51, 0.76, 1.01, 1.51, 2.01}) {
    for (const Vec way :
         {Vec{0, -1}, {-1, 0}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}) {
      const Vec place = mover.shape.middle + way * far;
      if (tiles_->covers(place, mover)) continue;
      mover.shape.middle = place;
      return true;
    }
  }
  return false;
}

bool Walls::push_out(Mover& mover) {
  constexpr int most_tries = 4;
  constexpr double clear = skin * 0.75;
  for (int tries = 0;; ++tries) {
    Gap from_wall{.distance = skin};
    Gap from_lift{.distance = skin};
    for (const Wall& wall : around(mover, 0)) {
      const Gap gap = gap_between(mover.shape, wall.shape);
      if (wall.is_one_way && !rests_on_top(gap.distance, gap.normal, space_->least_rise)) continue;
      Gap& least = wall.is_lift ? from_lift : from_wall;
      if (gap.distance < least.distance) least = gap;
    }
    const bool is_clear_of_walls = from_wall.distance > clear;
    const Gap least = is_clear_of_walls ? from_lift : from_wall;
    if (least.distance > clear || tries == most_tries) return least.distance >= 0;

    // Between two walls its middle must stay on its side of both. A lift may not press it into one
    // at all.
    const Vec move = least.normal * (skin - least.distance);
    const std::optional<Hit> hit =
        first_hit(mover, is_clear_of_walls ? mover.shape : middle_of(mover.shape),
                  {.move = move, .heeds_lifts = false});
    mover.shape.middle += move * (hit ? hit->impact.share : 1);
  }
}

std::optional<Hit> Walls::first_hit(const Mover& mover, const Shape& shape, const Way& way) {
  std::optional<Hit> first;
  if (way.move == Vec{} && space_->lifts.empty()) return first;
  const bool falls = mover.stance.gravity.acts();
  const Bounds start = shape.bounds();
  collect_entities(start.swept(way.move), mover, way.start);
  sweep_nearby(shape, way, falls, first);
  if (!tiles_->exists() || way.move == Vec{}) return first;
  tiles_->each_stretch(start, way.move, [&](const Bounds& area, double share) {
    nearby_.clear();
    tiles_->collect(area, mover, nearby_);
    sweep_nearby(shape, way, falls, first);
    return !first || first->impact.touch > share;
  });
  return first;
}

void Walls::collect_entities(const Bounds& area, const Mover& mover, double time) {
  nearby_.clear();
  still_tree_.each_in(area, [&](std::uint32_t index) {
    if (mover.heeds(space_->walls[index])) nearby_.push_back(space_->walls[index]);
  });
  lift_tree_.each_in(area, [&](std::uint32_t index) {
    if (!mover.heeds(space_->lifts[index])) return;
    Wall& lift = nearby_.emplace_back(space_->lifts[index]);
    lift.shape.middle += lift.velocity * time;
  });
}

void Walls::sweep_nearby(const Shape& shape, const Way& way, bool falls,
                         std::optional<Hit>& first) const {
  for (const Wall& wall : nearby_) {
    if ((wall.is_lift && !way.heeds_lifts) || (wall.is_one_way && !way.heeds_one_way)) continue;
    const Vec carried = wall.velocity * way.seconds;
    const Vec move = way.move - carried;
    std::optional<Impact> impact =
        sweep_for_wall(shape, move, wall.shape, falls || wall.tile.exists ? fine : rough);
    if (!impact || (first && !comes_before(*impact, wall, *first, shape, move))) continue;
    if (wall.is_lift || wall.is_one_way) {
      const double gap = gap_between(shape, wall.shape).distance;
      // What a lift has crushed can walk out of it.
      if (gap < -skin) continue;
      if (wall.is_one_way &&
          (!rests_on_top(gap, impact->normal, space_->least_rise) ||
           is_one_way_joint(shape.moved(move * impact->share), impact->point, wall.velocity))) {
        continue;
      }
      impact->point += carried * impact->share;
    }
    first = {*impact, wall};
  }
}

/// Whether a point lies on a one-way wall that the shape is passing through. The end of the next
/// such wall is no ledge.
bool Walls::is_one_way_joint(const Shape& shape, Vec point, Vec velocity) const {
  return std::ranges::any_of(nearby_, [&](const Wall& wall) {
    return wall.is_one_way && wall.velocity == velocity &&
           gap_between({.middle = point}, wall.shape).distance < skin &&
           gap_between(shape, wall.shape).distance < -skin;
  });
}

}  // namespace kits::motion
