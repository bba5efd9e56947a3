#include "ground.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>

namespace kits::logistics {
namespace {

constexpr std::size_t most_routes = 65'536;

/// Whole numbers, so that equal ways tie exactly.
std::int64_t cost_at(double speed) { return static_cast<std::int64_t>(10'000 / speed); }

std::int64_t gap(std::int64_t start, std::int64_t length, std::int64_t other,
                 std::int64_t other_length) {
  return std::max(
      {std::int64_t{0}, other - (start + length - 1), start - (other + other_length - 1)});
}

}  // namespace

Tile nearest_tile(double x, double y) {
  const auto nearest = [](double value) {
    constexpr double farthest = 1e6;
    return value > -farthest
               ? static_cast<std::int32_t>(std::floor(std::min(value, farthest) + 0.5))
               : static_cast<std::int32_t>(-farthest);
  };
  return {nearest(x), nearest(y)};
}

std::int64_t Box::distance(const Box& other) const {
  return gap(x, width, other.x, other.width) + gap(y, height, other.y, other.height);
}

Ground::Ground(std::int32_t width, std::int32_t height, double top_speed)
    : width_(width),
      height_(height),
      least_cost_(cost_at(static_cast<float>(top_speed))),
      cells_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height)) {}

void Ground::set_walkable(Tile tile, bool is_walkable) {
  if (!has(tile) || at(tile).is_walkable == is_walkable) return;
  cells_[index(tile)].is_walkable = is_walkable;
  routes_.clear();
}

void Ground::cover(const Box& box, int change) {
  const auto right = std::min<std::int64_t>(std::int64_t{box.x} + box.width, width_);
  const auto bottom = std::min<std::int64_t>(std::int64_t{box.y} + box.height, height_);
  for (std::int32_t y = std::max(box.y, 0); y < bottom; ++y) {
    for (std::int32_t x = std::max(box.x, 0); x < right; ++x) {
      Cell& cell = cells_[index({x, y})];
      cell.covers = static_cast<std::int16_t>(cell.covers + change);
    }
  }
  routes_.clear();
}

void Ground::pave(Tile tile, double speed) {
  if (has(tile)) cells_[index(tile)].road = static_cast<float>(speed);
  routes_.clear();
}

// The front first, from its middle, since that is where a picture has its door.
std::vector<Tile> Ground::sides(const Box& box) const {
  std::vector<Tile> tiles;
  if (!has({box.x, box.y}) || box.width < 1 || box.height < 1) return tiles;
  const std::int32_t width = std::min(box.width, width_);
  const std::int32_t height = std::min(box.height, height_);
  for (std::int32_t step = 0; step < width; ++step) {
    tiles.push_back({box.x + (width / 2 + step) % width, box.y + height});
  }
  for (std::int32_t y = box.y + height - 1; y >= box.y; --y) {
    tiles.push_back({box.x - 1, y});
    tiles.push_back({box.x + width, y});
  }
  for (std::int32_t step = 0; step < width; ++step) tiles.push_back({box.x + step, box.y - 1});
  return tiles;
}

Tile Ground::doorstep(const Box& building) const {
  const std::vector<Tile> tiles = sides(building);
  for (const bool on_road : {true, false}) {
    for (const Tile tile : tiles) {
      if (speed(tile, on_road) > 0) return tile;
    }
  }
  return {building.x, building.y};
}

const Route* Ground::route(Tile from, const Box& to, bool keeps_to_roads) {
  return remembered({from.x, from.y}, false, to, keeps_to_roads);
}

const Route* Ground::route_through(const Box& from, const Box& to, bool keeps_to_roads) {
  return remembered(from, true, to, keeps_to_roads);
}

void Ground::tidy() {
  if (routes_.size() > most_routes) routes_.clear();
}

const Route* Ground::remembered(const Box& from, bool is_through, const Box& to,
                                bool keeps_to_roads) {
  const auto [entry, is_new] = routes_.try_emplace({from, to, is_through, keeps_to_roads});
  std::optional<Route>& found = entry->second;
  if (is_new) {
    std::vector<Tile> starts = is_through ? sides(from) : std::vector<Tile>{{from.x, from.y}};
    std::erase_if(starts, [&](Tile tile) {
      return is_through ? speed(tile, keeps_to_roads) == 0 : !has(tile);
    });
    found = search(starts, to, keeps_to_roads);
  }
  return found ? &*found : nullptr;
}

// A*. Of equal guesses the nearer goes first, and then the lesser tile, so no tie is left to
// chance.
std::optional<Route> Ground::search(const std::vector<Tile>& starts, const Box& to,
                                    bool keeps_to_roads) {
  using Entry = std::tuple<std::int64_t, std::int64_t, Tile>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  visits_.resize(cells_.size());
  ++stamp_;
  const auto reach = [&](Tile tile, Tile previous, std::int64_t cost) {
    Visit& visit = visits_[index(tile)];
    if (visit.stamp == stamp_ && visit.cost <= cost) return;
    visit = {stamp_, cost, previous};
    const std::int64_t left = std::max<std::int64_t>(to.distance({tile.x, tile.y}) - 1, 0);
    open.emplace(cost + left * least_cost_, left, tile);
  };
  for (const Tile start : starts) reach(start, start, 0);

  while (!open.empty()) {
    const auto [guess, left, tile] = open.top();
    open.pop();
    const std::int64_t cost = visits_[index(tile)].cost;
    if (guess > cost + left * least_cost_) continue;
    if (left == 0) return trace(tile);
    for (const Tile next : {Tile{tile.x + 1, tile.y}, Tile{tile.x - 1, tile.y},
                            Tile{tile.x, tile.y + 1}, Tile{tile.x, tile.y - 1}}) {
      if (const double pace = speed(next, keeps_to_roads); pace > 0) {
        reach(next, tile, cost + cost_at(pace));
      } else if (is_covered(tile) && is_covered(next)) {
        // One that has been built over finds the shortest way out.
        reach(next, tile, cost + cost_at(0.01));
      }
    }
  }
  return std::nullopt;
}

Route Ground::trace(Tile end) const {
  Route route;
  for (Tile tile = end;; tile = visits_[index(tile)].previous) {
    route.push_back(tile.y);
    route.push_back(tile.x);
    if (visits_[index(tile)].previous == tile) break;
  }
  std::ranges::reverse(route);
  return route;
}

}  // namespace kits::logistics
