#pragma once

#include <array>
#include <cstdint>
#include <kithost/sdk/tile.hpp>
#include <memory>
#include <span>
#include <vector>

#include "kit.hpp"

namespace kits::routing {

using kh::Tile;

struct Question {
  kh::Entity walker;
  kh::Entity scene;
  Tile map_size;
  Tile walker_size;
  Tile start;  ///< On the map, though perhaps in a wall.
  Tile goal;
  std::int32_t slack = 0;  ///< How many steps from the goal the path may end, if it must.
  bool diagonal = false;
  bool avoids_walkers = true;

  bool operator==(const Question&) const = default;
};

/// All that a walker would meet on a map, in two bits for each tile.
using Survey = std::vector<std::uint32_t>;
Survey survey_map(const kh::World& world, const Question& question);
std::size_t survey_size(Tile map_size);

enum class Answer : std::uint8_t { found, no_path, unfinished };

/// A* whose work and memory follow the tiles that it visits, and not the size of the map.
/// Nothing of one search reaches the next but its buffers.
class Search {
 public:
  /// With no survey, it looks at the world as it goes. A survey must outlast the search.
  void begin(const kh::World& world, const Question& question, const Survey* survey = nullptr);
  /// Begins the same search again, through other walkers. False if none was in its way.
  bool begin_through_walkers();

  /// Goes on until it has an answer, or has visited this many tiles since it began.
  Answer run_until(std::int64_t visits);
  [[nodiscard]] std::int64_t visited() const { return visited_; }
  /// Ends an unfinished search at the best tile so far. False if none is within the slack.
  bool settle();

  /// Once it is found: from the last tile back to the start, both included.
  [[nodiscard]] const std::vector<Tile>& path() const { return path_; }

  /// As in `movement`'s blocks.
  static constexpr std::int32_t page_side = 32;
  static constexpr std::size_t page_tiles = std::size_t{page_side} * page_side;

 private:
  struct Page {
    std::size_t slot = 0;
    std::array<std::uint8_t, page_tiles> ground;
    /// The least cost so far, and below it the way by which that came.
    std::array<std::uint32_t, page_tiles> marks;
  };
  struct Lead {
    std::uint64_t rank = 0;  ///< The cost that may remain, and below it its age, to settle ties.
    std::uint32_t cost = 0;
    std::uint16_t x = 0;  ///< A map has at most 4,096 tiles each way.
    std::uint16_t y = 0;
  };

  /// What a tile's estimate follows from. A copy can stay in registers while marks are written.
  struct Aim {
    Tile goal;
    std::int32_t ring = 0;  ///< The fewest steps from the goal at which a path could end.
    bool diagonal = false;

    [[nodiscard]] std::uint32_t estimate(Tile tile) const;
  };

  void set_out();
  Page& page_of(Tile tile);
  Page& open_page(std::size_t slot);
  bool fits(Tile tile, std::uint8_t bar);
  std::int32_t nearest_ring();
  template <bool Diagonal>
  bool visit_until(std::int64_t visits);
  void expand_anywhere(Tile tile, std::uint32_t cost, std::uint32_t age);
  void reach(std::uint32_t& mark, const Aim& aim, Tile tile, std::uint32_t cost, std::uint32_t age);
  void make_room(std::vector<Lead>& bucket);
  std::vector<Lead>* next_bucket();

  const kh::World* world_ = nullptr;
  const Survey* survey_ = nullptr;
  Question question_;
  std::uint8_t bar_ = 0;  ///< Ground from this value up cannot be entered.
  std::vector<Page*> slots_;
  std::size_t slots_across_ = 0;
  std::vector<std::unique_ptr<Page>> pages_;
  std::size_t pages_used_ = 0;

  /// Leads are taken by their estimated total cost, and then by rank. A step raises the total by
  /// less than 32, so the totals fit in a ring of buckets, each sorted when its turn comes.
  std::array<std::vector<Lead>, 32> buckets_;
  std::uint32_t total_ = 0;  ///< Its bucket is sorted, with the best last.

  std::int32_t ring_ = 0;
  Tile best_;
  std::int32_t best_gap_ = 0;
  std::int64_t visited_ = 0;
  std::vector<Tile> path_;
};

}  // namespace kits::routing
