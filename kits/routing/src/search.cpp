#include "search.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <functional>

namespace kits::routing {
namespace {

constexpr std::uint32_t straight_cost = 10;
constexpr std::uint32_t diagonal_cost = 14;
constexpr std::size_t straight_ways = 4;
constexpr std::array<Tile, 8> ways{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

/// A step that keeps the total as it was comes nearer the goal, and so ranks before every lead that
/// is waiting. When the ways are tried in this order, the bucket stays sorted with no more work.
constexpr std::array<std::uint32_t, 8> worst_way_first{3, 2, 1, 0, 7, 6, 5, 4};

// Ground, as `walkers.block` gives it. Each is the least value of its kind.
constexpr std::uint8_t taken = 1;
constexpr std::uint8_t shut = 16;

constexpr unsigned way_bits = 3;
constexpr std::uint32_t last_way = 7;
constexpr std::uint32_t unreached = ~std::uint32_t{0};

constexpr auto side = static_cast<std::size_t>(Search::page_side);
constexpr std::size_t tiles_in_word = 16;
constexpr std::size_t words_in_page = Search::page_tiles / tiles_in_word;
/// What one long search has needed beyond this is freed by the next.
constexpr std::size_t most_spare_pages = 512;

std::size_t pages_for(std::int32_t tiles) {
  return (static_cast<std::size_t>(tiles) + side - 1) / side;
}

std::size_t place_in_page(Tile tile) {
  return static_cast<std::size_t>(tile.y) % side * side + static_cast<std::size_t>(tile.x) % side;
}

bool is_at_page_edge(std::int32_t at) { return static_cast<std::size_t>(at + 1) % side <= 1; }

const std::uint8_t* ground_of_page(const kh::World& world, const Question& question,
                                   std::size_t slot) {
  const std::size_t across = pages_for(question.map_size.x);
  return &(*world.call(movement::WalkersBlock{.entity = question.walker,
                                              .scene = question.scene,
                                              .column = static_cast<std::int32_t>(slot % across),
                                              .row = static_cast<std::int32_t>(slot / across)},
                       {.actor = question.walker}))[0];
}

std::int32_t steps_between(Tile from, Tile to) {
  return std::abs(from.x - to.x) + std::abs(from.y - to.y);
}

}  // namespace

std::size_t survey_size(Tile map_size) {
  return pages_for(map_size.x) * pages_for(map_size.y) * words_in_page;
}

Survey survey_map(const kh::World& world, const Question& question) {
  Survey survey(survey_size(question.map_size));
  for (std::size_t slot = 0; slot < survey.size() / words_in_page; ++slot) {
    const std::uint8_t* ground = ground_of_page(world, question, slot);
    for (std::uint32_t& word : std::span(survey).subspan(slot * words_in_page, words_in_page)) {
      for (std::size_t at = 0; at < tiles_in_word; ++at, ++ground)
        word |= (*ground >= shut ? 2U : *ground >= taken ? 1U : 0U) << 2 * at;
    }
  }
  return survey;
}

void Search::begin(const kh::World& world, const Question& question, const Survey* survey) {
  world_ = &world;
  question_ = question;
  survey_ = survey;
  for (const auto& page : std::span(pages_).first(pages_used_)) slots_[page->slot] = nullptr;
  pages_used_ = 0;
  if (pages_.size() > most_spare_pages) pages_.resize(most_spare_pages);
  slots_across_ = pages_for(question.map_size.x);
  slots_.resize(std::max(slots_.size(), slots_across_ * pages_for(question.map_size.y)));
  set_out();
}

bool Search::begin_through_walkers() {
  const auto used = std::span(pages_).first(pages_used_);
  const auto has_walker = [](const auto& page) {
    return std::ranges::any_of(page->ground,
                               [](std::uint8_t each) { return each >= taken && each < shut; });
  };
  if (!question_.avoids_walkers || std::ranges::none_of(used, has_walker)) return false;
  question_.avoids_walkers = false;
  if (ring_ <= question_.slack) {
    for (const auto& page : used) page->marks.fill(unreached);
  }
  set_out();
  return true;
}

void Search::set_out() {
  bar_ = question_.avoids_walkers ? taken : shut;
  for (std::vector<Lead>& bucket : buckets_) bucket.clear();
  visited_ = 0;
  best_gap_ = question_.slack + 1;
  ring_ = nearest_ring();
  if (ring_ > question_.slack) return;
  const Aim aim{question_.goal, ring_, question_.diagonal};
  total_ = aim.estimate(question_.start);
  reach(page_of(question_.start).marks[place_in_page(question_.start)], aim, question_.start, 0, 0);
}

Answer Search::run_until(std::int64_t visits) {
  const bool has_ended = best_gap_ <= ring_ || (question_.diagonal ? visit_until<true>(visits)
                                                                   : visit_until<false>(visits));
  if (!has_ended) return Answer::unfinished;
  return settle() ? Answer::found : Answer::no_path;
}

/// True when it has come as near as a path can, or has no lead left.
template <bool Diagonal>
bool Search::visit_until(std::int64_t visits) {
  const Aim aim{question_.goal, ring_, Diagonal};
  const std::uint8_t bar = bar_;
  const bool is_small = question_.walker_size == Tile{1, 1};
  std::vector<Lead>* leads = &buckets_[total_ % buckets_.size()];
  while (!leads->empty() || (leads = next_bucket()) != nullptr) {
    const Tile tile{leads->back().x, leads->back().y};
    const std::uint32_t cost = leads->back().cost;
    Page& page = page_of(tile);
    std::uint32_t* marks = &page.marks[place_in_page(tile)];
    const bool is_outdated = *marks >> way_bits != cost;  // A better way to it has been found.
    if (!is_outdated && visited_ >= visits) return false;
    leads->pop_back();
    if (is_outdated) continue;
    const auto age = static_cast<std::uint32_t>(++visited_) << way_bits;
    if (const std::int32_t gap = steps_between(tile, aim.goal); gap < best_gap_) {
      best_ = tile;
      best_gap_ = gap;
      if (gap <= aim.ring) break;
    }

    // Most walkers cover one tile, and most tiles have all their neighbours on their own page.
    if (!is_small || is_at_page_edge(tile.x) || is_at_page_edge(tile.y)) {
      expand_anywhere(tile, cost, age);
      continue;
    }
    const std::uint8_t* ground = &page.ground[place_in_page(tile)];
#pragma GCC unroll 8
    for (std::size_t turn = 0; turn < (Diagonal ? ways.size() : straight_ways); ++turn) {
      const std::uint32_t way = worst_way_first[turn];
      const auto [x, y] = ways[way];
      const std::int32_t row = y * page_side;
      const bool is_straight = way < straight_ways;
      if (ground[row + x] >= bar) continue;
      if (!is_straight && (ground[x] >= shut || ground[row] >= shut)) continue;
      reach(marks[row + x], aim, {tile.x + x, tile.y + y},
            cost + (is_straight ? straight_cost : diagonal_cost), age + way);
    }
  }
  return true;
}

bool Search::settle() {
  if (best_gap_ > question_.slack) return false;
  path_.clear();
  path_.push_back(best_);
  for (Tile tile = best_; tile != question_.start; path_.push_back(tile)) {
    const Tile way = ways[page_of(tile).marks[place_in_page(tile)] & last_way];
    tile = {tile.x - way.x, tile.y - way.y};
  }
  return true;
}

inline Search::Page& Search::page_of(Tile tile) {
  const std::size_t slot = static_cast<std::size_t>(tile.y) / side * slots_across_ +
                           static_cast<std::size_t>(tile.x) / side;
  return slots_[slot] != nullptr ? *slots_[slot] : open_page(slot);
}

[[gnu::noinline]] Search::Page& Search::open_page(std::size_t slot) {
  if (pages_used_ == pages_.size()) pages_.push_back(std::make_unique<Page>());
  Page& page = *pages_[pages_used_++];
  page.slot = slot;
  slots_[slot] = &page;
  std::memset(page.marks.data(), 0xFF, sizeof page.marks);  // Each is `unreached`.
  if (survey_ == nullptr) {
    std::memcpy(page.ground.data(), ground_of_page(*world_, question_, slot), page_tiles);
    return page;
  }
  for (std::size_t at = 0; at < page_tiles; ++at) {
    const std::uint32_t word = (*survey_)[slot * words_in_page + at / tiles_in_word];
    const std::uint32_t bits = word >> 2 * (at % tiles_in_word) & 3U;
    page.ground[at] = bits == 0 ? 0 : bits == 1 ? taken : shut;
  }
  return page;
}

inline bool Search::fits(Tile tile, std::uint8_t bar) {
  if (question_.walker_size == Tile{1, 1} && tile.x >= 0 && tile.y >= 0 &&
      tile.x < question_.map_size.x && tile.y < question_.map_size.y) {
    return page_of(tile).ground[place_in_page(tile)] < bar;
  }
  const Tile end{tile.x + question_.walker_size.x, tile.y + question_.walker_size.y};
  if (tile.x < 0 || tile.y < 0 || end.x > question_.map_size.x || end.y > question_.map_size.y) {
    return false;
  }
  for (std::int32_t y = tile.y; y < end.y; ++y) {
    for (std::int32_t x = tile.x; x < end.x; ++x) {
      if (page_of({x, y}).ground[place_in_page({x, y})] >= bar) return false;
    }
  }
  return true;
}

// Knowing how near a path can possibly end lets the search stop there, with the map unexhausted.
std::int32_t Search::nearest_ring() {
  const Tile goal = question_.goal;
  for (std::int32_t ring = 0; ring <= question_.slack; ++ring) {
    for (std::int32_t across = -ring; across <= ring; ++across) {
      const std::int32_t down = ring - std::abs(across);
      if (fits({goal.x + across, goal.y + down}, bar_)) return ring;
      if (fits({goal.x + across, goal.y - down}, bar_)) return ring;
    }
  }
  return question_.slack + 1;
}

inline std::uint32_t Search::Aim::estimate(Tile tile) const {
  const std::int32_t across = std::abs(tile.x - goal.x);
  const std::int32_t down = std::abs(tile.y - goal.y);
  std::int32_t cost = (across + down - ring) * std::int32_t{straight_cost};
  if (diagonal) cost -= std::min(across, down) * std::int32_t{2 * straight_cost - diagonal_cost};
  return static_cast<std::uint32_t>(std::max(0, cost));
}

[[gnu::noinline]] void Search::expand_anywhere(Tile tile, std::uint32_t cost, std::uint32_t age) {
  const Aim aim{question_.goal, ring_, question_.diagonal};
  for (const std::uint32_t way :
       std::span(worst_way_first).first(aim.diagonal ? ways.size() : straight_ways)) {
    const Tile next{tile.x + ways[way].x, tile.y + ways[way].y};
    const bool is_straight = way < straight_ways;
    if (!fits(next, bar_)) continue;
    if (!is_straight && !(fits({next.x, tile.y}, shut) && fits({tile.x, next.y}, shut))) continue;
    reach(page_of(next).marks[place_in_page(next)], aim, next,
          cost + (is_straight ? straight_cost : diagonal_cost), age + way);
  }
}

/// `age` is the number of the visit that led here, and below it the way that was taken.
inline void Search::reach(std::uint32_t& mark, const Aim& aim, Tile tile, std::uint32_t cost,
                          std::uint32_t age) {
  if (mark >> way_bits <= cost) return;
  mark = cost << way_bits | (age & last_way);
  const std::uint32_t remaining = aim.estimate(tile);
  std::vector<Lead>& bucket = buckets_[(cost + remaining) % buckets_.size()];
  if (bucket.size() == bucket.capacity()) [[unlikely]]
    make_room(bucket);
  bucket.push_back({std::uint64_t{remaining} << 32 | age, cost, static_cast<std::uint16_t>(tile.x),
                    static_cast<std::uint16_t>(tile.y)});
}

// On open ground nearly every tile leaves an outdated lead, and sorting them all would stall a
// tick.
[[gnu::noinline]] void Search::make_room(std::vector<Lead>& bucket) {
  std::erase_if(bucket, [&](const Lead& lead) {
    const Tile tile{lead.x, lead.y};
    return page_of(tile).marks[place_in_page(tile)] >> way_bits != lead.cost;
  });
  constexpr std::size_t least_capacity = 256;
  if (bucket.size() >= bucket.capacity() / 2)
    bucket.reserve(std::max(least_capacity, 2 * bucket.capacity()));
}

/// Null when no lead is left.
[[gnu::noinline]] std::vector<Search::Lead>* Search::next_bucket() {
  // A step raises the total by a multiple of the stride, and by at most twice its cost.
  const std::uint32_t stride = question_.diagonal ? 2 : straight_cost;
  for (std::uint32_t rise = stride; rise <= 2 * diagonal_cost; rise += stride) {
    total_ += stride;
    std::vector<Lead>& bucket = buckets_[total_ % buckets_.size()];
    if (bucket.empty()) continue;
    std::ranges::sort(bucket, std::greater(), &Lead::rank);
    return &bucket;
  }
  return nullptr;
}

}  // namespace kits::routing
