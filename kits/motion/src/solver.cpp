#include "solver.hpp"

#include <tuple>

namespace kits::motion {
namespace {

// These bound a tick's work. Past the first a mover waits for the next tick. Past the others it
// may overlap other movers, and is then parted from them.
constexpr std::uint16_t most_wall_hits = 16;
constexpr std::uint16_t most_bumps = 8;
constexpr std::uint32_t most_neighbours = 32;

}  // namespace

const std::vector<Blow>& Solver::step(Space& space, TileMap& tiles, double seconds) {
  space_ = &space;
  now_ = 0;
  end_ = seconds;
  blows_.clear();
  forecasts_.clear();
  struck_.clear();
  if (space.movers.empty()) return blows_;

  walls_.hold(space, tiles, seconds);
  courses_.assign(space.movers.size(), {});
  for (std::uint32_t index = 0; index < courses_.size(); ++index) {
    Mover& mover = space.movers[index];
    if (mover.is_lift) continue;
    if (walls_.dig_out(mover)) {
      turn(mover);
    } else {
      mover.velocity = {};
      mover.stance.gravity = {};
      courses_[index].wall_hits = most_wall_hits;
    }
  }
  footing_.begin(space, walls_, seconds);

  find_neighbours();
  for (const auto& [one, other] : pairs_) part(one, other);
  for (const auto& [one, other] : pairs_) foresee_bump(one, other);
  for (std::uint32_t index = 0; index < courses_.size(); ++index) foresee_wall(index);

  while (!forecasts_.empty()) {
    std::ranges::pop_heap(forecasts_, is_later);
    const Forecast next = forecasts_.back();
    forecasts_.pop_back();
    if (next.versions != versions_of(next)) continue;
    now_ = next.time;
    catch_up(next.mover);
    next.is_wall ? strike_wall(next) : strike_mover(next);
  }
  now_ = end_;
  for (std::uint32_t index = 0; index < courses_.size(); ++index) catch_up(index);
  footing_.finish();
  return blows_;
}

// A total order, so that it does not matter how the library keeps a heap.
bool Solver::is_later(const Forecast& one, const Forecast& other) {
  return std::tie(one.time, one.mover, one.is_wall, one.other, one.versions) >
         std::tie(other.time, other.mover, other.is_wall, other.other, other.versions);
}

void Solver::turn(Mover& mover) {
  const Shape before = mover.shape;
  mover.shape.heading = mover.next_heading;
  if (walls_.push_out(mover) || before.heading == mover.next_heading) return;
  mover.shape = before;
  walls_.push_out(mover);
}

void Solver::find_neighbours() {
  bounds_.clear();
  for (const Mover& mover : space_->movers) {
    const Vec move = mover.velocity * end_;
    // The margin is for where a blow may send it.
    const double size = mover.shape.radius + mover.shape.half.x + mover.shape.half.y;
    bounds_.push_back(mover.shape.bounds().swept(move).grown(std::min(length(move), size)));
  }
  mover_tree_.hold(bounds_);
  pairs_.clear();
  mover_tree_.each_pair([&](std::uint32_t one, std::uint32_t other) {
    const Mover& first = space_->movers[one];
    const Mover& second = space_->movers[other];
    if (std::min(courses_[one].neighbours, courses_[other].neighbours) >= most_neighbours ||
        first.is_lift || second.is_lift || !first.heeds(second)) {
      return;
    }
    pairs_.emplace_back(one, other);
    ++courses_[one].neighbours;
    ++courses_[other].neighbours;
  });

  std::uint32_t total = 0;
  for (Course& course : courses_) course.first_neighbour = total += course.neighbours;
  neighbours_.resize(total);
  for (const auto& [one, other] : pairs_) {
    neighbours_[--courses_[one].first_neighbour] = other;
    neighbours_[--courses_[other].first_neighbour] = one;
  }
}

void Solver::part(std::uint32_t one, std::uint32_t other) {
  const Mover& first = space_->movers[one];
  const Mover& second = space_->movers[other];
  const Gap gap = gap_between(first.shape, second.shape);
  if (gap.distance >= 0) return;
  // Only half the way in a tick, since in a crowd the shoves add up.
  const Vec shove =
      gap.normal * ((skin - gap.distance) / 2 / end_ / (first.lightness + second.lightness));
  courses_[one].shove += shove * first.lightness;
  courses_[other].shove -= shove * second.lightness;
}

void Solver::foresee_wall(std::uint32_t index) {
  const Mover& mover = space_->movers[index];
  if (mover.is_lift || courses_[index].wall_hits >= most_wall_hits) return;
  const double left = end_ - now_;
  const std::optional<Hit> hit = walls_.first_hit(mover, {pace_of(index) * left, now_, left});
  if (!hit) return;
  expect(hit->impact, index, static_cast<std::uint32_t>(struck_.size()), true);
  struck_.push_back(hit->wall);
}

void Solver::foresee_bump(std::uint32_t one, std::uint32_t other) {
  if (std::max(courses_[one].bumps, courses_[other].bumps) >= most_bumps) return;
  const auto shape_now = [&](std::uint32_t index) {
    return space_->movers[index].shape.moved(pace_of(index) * (now_ - courses_[index].since));
  };
  const double left = end_ - now_;
  std::optional<Impact> impact =
      sweep(shape_now(one), (pace_of(one) - pace_of(other)) * left, shape_now(other));
  if (!impact) return;
  impact->point += pace_of(other) * (left * impact->share);
  expect(*impact, one, other, false);
}

void Solver::foresee_all(std::uint32_t index) {
  foresee_wall(index);
  const Course& course = courses_[index];
  for (std::uint32_t each = 0; each < course.neighbours; ++each) {
    foresee_bump(index, neighbours_[course.first_neighbour + each]);
  }
}

void Solver::expect(const Impact& impact, std::uint32_t mover, std::uint32_t other, bool is_wall) {
  const double time = std::min(now_ + (end_ - now_) * impact.share, end_);
  Forecast forecast{time, mover, other, is_wall, 0, impact.normal, impact.point};
  forecast.versions = versions_of(forecast);
  forecasts_.push_back(forecast);
  std::ranges::push_heap(forecasts_, is_later);
}

void Solver::strike_wall(const Forecast& forecast) {
  Mover& mover = space_->movers[forecast.mover];
  Course& course = courses_[forecast.mover];
  const Wall& wall = struck_[forecast.other];
  const Vec normal = forecast.normal;
  const Vec relative = mover.velocity - wall.velocity;
  if (!footing_.walks_onto(mover, normal)) {
    blows_.push_back(
        {mover.entity, wall.entity, forecast.point, normal, -dot(relative, normal), wall.tile});
  }
  if (!footing_.meet_wall(mover, wall, normal, now_)) {
    mover.velocity += rebound(relative, normal, std::max(mover.bounce, wall.bounce),
                              std::max(mover.friction, wall.friction));
  }
  course.shove += rebound(course.shove, normal, 0, 0);
  ++course.wall_hits;
  foresee_all(forecast.mover);
}

void Solver::strike_mover(const Forecast& forecast) {
  catch_up(forecast.other);
  Mover& mover = space_->movers[forecast.mover];
  Mover& other = space_->movers[forecast.other];
  Course& course = courses_[forecast.mover];
  Course& others = courses_[forecast.other];
  const Vec normal = forecast.normal;
  const Vec relative = mover.velocity - other.velocity;
  blows_.push_back(
      {mover.entity, other.entity, forecast.point, normal, -dot(relative, normal), {}});
  const double share = mover.lightness / (mover.lightness + other.lightness);
  if (!footing_.meet_mover(mover, other, normal, now_)) {
    const Vec change = rebound(relative, normal, std::max(mover.bounce, other.bounce),
                               std::max(mover.friction, other.friction));
    mover.velocity += change * share;
    other.velocity -= change * (1 - share);
  }
  const Vec shove = rebound(course.shove - others.shove, normal, 0, 0);
  course.shove += shove * share;
  others.shove -= shove * (1 - share);
  ++course.bumps;
  ++others.bumps;
  foresee_all(forecast.mover);
  foresee_all(forecast.other);
}

void Solver::catch_up(std::uint32_t index) {
  Vec& middle = space_->movers[index].shape.middle;
  double& since = courses_[index].since;
  const Vec move = pace_of(index) * (now_ - since);
  if (!space_->sensors.empty()) space_->legs.push_back({index, middle, move, since, now_});
  middle += move;
  since = now_;
}

Vec Solver::pace_of(std::uint32_t index) const {
  const Course& course = courses_[index];
  return course.wall_hits < most_wall_hits ? space_->movers[index].velocity + course.shove : Vec{};
}

// Versions only grow, so their sum tells whether either has changed.
std::uint32_t Solver::versions_of(const Forecast& forecast) const {
  return courses_[forecast.mover].version() +
         (forecast.is_wall ? 0 : courses_[forecast.other].version());
}

}  // namespace kits::motion
