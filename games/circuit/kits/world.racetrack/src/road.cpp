#include "road.hpp"

#include <algorithm>

namespace kits::world_racetrack {
namespace {

/// The loop in short chords. The last point is the first again.
std::vector<Vec> trace(const std::vector<Vec>& points) {
  constexpr int chords = 32;
  const std::size_t count = points.size();
  std::vector<Vec> line;
  for (std::size_t index = 0; index < count; ++index) {
    const auto point = [&](std::size_t ahead) {
      return points[(index + count - 1 + ahead) % count];
    };
    for (int chord = 0; chord < chords; ++chord) {
      const double t = static_cast<double>(chord) / chords;
      const double s = 1 - t;
      line.push_back((point(0) * (s * s * s) + point(1) * (4 - 3 * t * t * (1 + s)) +
                      point(2) * (4 - 3 * s * s * (1 + t)) + point(3) * (t * t * t)) /
                     6);
    }
  }
  line.push_back(line.front());
  return line;
}

double squared(Vec apart) { return dot(apart, apart); }

/// Another kit may have written anything.
double tame(double distance) { return std::abs(distance) < 1e12 ? distance : 0; }

}  // namespace

Road::Road(const std::vector<Vec>& points) {
  const std::vector<Vec> line = trace(points);
  std::vector<double> distances{0};
  for (std::size_t index = 1; index < line.size(); ++index) {
    distances.push_back(length_ += kh::length(line[index] - line[index - 1]));
  }
  length_ = std::max(length_, 1.0);
  posts_.resize(std::max<std::size_t>(static_cast<std::size_t>(length_), 8));
  const auto count = static_cast<std::int64_t>(posts_.size());

  std::size_t chord = 0;
  for (std::int64_t index = 0; index < count; ++index) {
    const double distance = static_cast<double>(index) * step();
    while (chord + 2 < line.size() && distances[chord + 1] <= distance) ++chord;
    posts_[kh::to_size(index)].at =
        line[chord] + unit(line[chord + 1] - line[chord]) * (distance - distances[chord]);
  }
  for (std::int64_t index = 0; index < count; ++index) {
    posts_[kh::to_size(index)].way = unit(post(index + 1).at - post(index - 1).at);
  }
  for (std::int64_t index = 0; index < count; ++index) {
    posts_[kh::to_size(index)].bend =
        cross(post(index - 1).way, post(index + 1).way) / (2 * step());
  }
}

const Post& Road::post(std::int64_t index) const {
  const auto count = static_cast<std::int64_t>(posts_.size());
  return posts_[kh::to_size((index % count + count) % count)];
}

Post Road::at(double distance) const {
  const double steps = tame(distance) / step();
  const auto index = static_cast<std::int64_t>(std::floor(steps));
  const double share = steps - std::floor(steps);
  const Post& from = post(index);
  const Post& to = post(index + 1);
  return {from.at + (to.at - from.at) * share, unit(from.way + (to.way - from.way) * share),
          from.bend + (to.bend - from.bend) * share};
}

std::int64_t Road::nearest_post(Vec place, std::int64_t around) const {
  const auto count = static_cast<std::int64_t>(posts_.size());
  std::int64_t best = around;
  for (std::int64_t index = around - count / 2; index < around - count / 2 + count; ++index) {
    if (squared(place - post(index).at) < squared(place - post(best).at)) best = index;
  }
  return best;
}

double Road::distance_to(Vec place) const {
  return kh::length(place - post(nearest_post(place, 0)).at);
}

Bearing Road::locate(Vec place, double last, double reach) const {
  auto index = static_cast<std::int64_t>(std::round(tame(last) / step()));
  const auto apart = [&](std::int64_t each) { return squared(place - post(each).at); };
  while (apart(index + 1) < apart(index)) ++index;
  while (apart(index - 1) < apart(index)) --index;
  if (apart(index) > reach * reach) index = nearest_post(place, index);
  const Post& near = post(index);
  const double along = std::clamp(tame(dot(place - near.at, near.way)), -step(), step());
  return {static_cast<double>(index) * step() + along, cross(near.way, place - near.at)};
}

}  // namespace kits::world_racetrack
