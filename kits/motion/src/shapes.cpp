#include "shapes.hpp"

#include <limits>

namespace kits::motion {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

Gap reversed(const Gap& gap) { return {gap.distance, -gap.normal, gap.point}; }

/// As all that follow, it leaves out the radii. Its point is the box's.
Gap from_box(Vec point, const Shape& box) {
  const Vec along = box.heading;
  const Vec across = right_of(along);
  const Vec local{dot(point - box.middle, along), dot(point - box.middle, across)};
  const Vec beyond{std::abs(local.x) - box.half.x, std::abs(local.y) - box.half.y};
  const Vec end = local.x < 0 ? -along : along;
  const Vec side = local.y < 0 ? -across : across;
  Gap gap = beyond.x > beyond.y ? Gap{beyond.x, end, {}} : Gap{beyond.y, side, {}};
  if (const double distance = beyond.x > 0 && beyond.y > 0 ? length(beyond) : 0; distance > 0) {
    gap = {distance, (end * beyond.x + side * beyond.y) / distance, {}};
  }
  gap.point = point - gap.normal * gap.distance;
  return gap;
}

double reach_along(const Shape& box, Vec way) {
  return std::abs(dot(box.heading, way)) * box.half.x +
         std::abs(cross(box.heading, way)) * box.half.y;
}

Gap nearest_corner(const Shape& cornered, const Shape& box) {
  const Vec along = cornered.heading * cornered.half.x;
  const Vec across = right_of(cornered.heading) * cornered.half.y;
  Gap least{endless, {}, {}};
  for (const Vec corner : {along + across, along - across, across - along, -along - across}) {
    const Gap gap = from_box(cornered.middle + corner, box);
    if (gap.distance < least.distance) least = gap;
  }
  return least;
}

Gap between_boxes(const Shape& one, const Shape& other) {
  Gap widest{-endless, {}, {}};
  for (const Vec way :
       {right_of(other.heading), other.heading, right_of(one.heading), one.heading}) {
    const double apart = dot(one.middle - other.middle, way);
    const double distance = std::abs(apart) - reach_along(one, way) - reach_along(other, way);
    if (distance > widest.distance) widest = {distance, apart < 0 ? -way : way, {}};
  }
  if (widest.distance <= 0) {
    widest.point = from_box(one.middle, other).point;
    return widest;
  }
  const Gap ours = nearest_corner(one, other);
  const Gap theirs = nearest_corner(other, one);
  if (ours.distance <= theirs.distance) return ours;
  return {theirs.distance, -theirs.normal, theirs.point + theirs.normal * theirs.distance};
}

Gap between_cores(const Shape& one, const Shape& other) {
  if (one.is_round() && other.is_round()) {
    const Vec apart = one.middle - other.middle;
    return {length(apart), unit(apart), other.middle};
  }
  if (one.is_round()) return from_box(one.middle, other);
  if (!other.is_round()) return between_boxes(one, other);
  Gap gap = reversed(from_box(other.middle, one));
  gap.point = other.middle;
  return gap;
}

}  // namespace

Gap gap_between(const Shape& one, const Shape& other) {
  const Gap gap = between_cores(one, other);
  return {gap.distance - one.radius - other.radius, gap.normal,
          gap.point + gap.normal * other.radius};
}

// The gap is a convex function of the share, so Newton's method nears the first touch from before
// it, and cannot step past it however long the move is.
std::optional<Impact> sweep(const Shape& moving, Vec move, const Shape& still, double precision) {
  // A hit is judged at half the skin and stops at all of it. So what slides along one segment
  // does not catch on the end of the next.
  constexpr double touching = skin / 2;
  constexpr int most_steps = 32;
  double share = 0;
  for (int step = 1;; ++step) {
    const Gap gap = gap_between(moving.moved(move * share), still);
    const double closing = -dot(move, gap.normal);
    // What slides along a face closes on it by a rounding error, which must not count.
    const double room = std::max(gap.distance - touching, std::abs(gap.distance) * 1e-6);
    if (closing * (1 - share) <= room) return std::nullopt;
    if (gap.distance < touching * precision || step == most_steps) {
      const double early = std::max(skin - gap.distance, 0.0) / closing;
      return Impact{std::max(share - early, 0.0), share + room / closing, gap.normal, gap.point};
    }
    share += room / closing;
  }
}

}  // namespace kits::motion
