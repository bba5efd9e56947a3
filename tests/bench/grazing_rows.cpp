#include <algorithm>
#include <array>
#include <chrono>

#include "row.hpp"

namespace bench {
namespace {

constexpr int ticks_per_day = 600;
constexpr int ticks_between_walks = 120;
constexpr int hens_per_paddock = 5;
constexpr int paddocks_per_line = 20;
constexpr int trial_days = 3;

/// Each paddock is the valley's six tiles by three, and the map is the same for any number.
World put_out(const kithost::GamePtr& game, int hens) {
  const auto world = std::make_shared<kithost::Session>(game);
  for (int hen = 0; hen < hens; ++hen) {
    const int paddock = hen / hens_per_paddock;
    const int x = paddock % paddocks_per_line * 7;
    const int y = paddock / paddocks_per_line * 5;
    const Value corner = Value::map({{"x", x}, {"y", y}});
    world->call("spawn", Value::map({{"archetype", "hen"},
                                     {"at", Value::list({x + hen % hens_per_paddock, y})},
                                     {"set", Value::map({{"paddock", corner}})}}));
  }
  return world;
}

/// How many ticks of a day come before its slowest. Each tick counts at its best over a few days,
/// so that an interruption is not mistaken for work.
std::uint64_t ticks_before_slowest(kithost::Session& world) {
  using std::chrono::steady_clock;
  std::array<steady_clock::duration, ticks_per_day> best;
  best.fill(steady_clock::duration::max());
  for (int day = 0; day < trial_days; ++day) {
    for (steady_clock::duration& each : best) {
      const auto start = steady_clock::now();
      world.step(1);
      each = std::min(each, steady_clock::now() - start);
    }
  }
  return static_cast<std::uint64_t>(std::ranges::max_element(best) - best.begin());
}

Side slowest_tick(const kithost::GamePtr& game, int hens, std::int64_t days) {
  const World world = put_out(game, hens);
  const std::uint64_t before = ticks_before_slowest(*world);
  const auto result = [=] {
    world->step(static_cast<std::uint64_t>(days) * ticks_per_day - world->tick());
    double walks = 0;
    for (const kithost::CallbackCount& each : world->stepper().callback_counts()) {
      if (each.name == "walk_to") walks += static_cast<double>(each.calls - each.refusals);
    }
    const auto eggs = static_cast<double>(world->call("count_item", "egg").value.as_integer());
    return Value::map({{"walks each", walks / hens}, {"eggs each", eggs / hens}});
  };
  return {
      .prepare =
          [=] {
            world->step((before + ticks_per_day - world->tick() % ticks_per_day) % ticks_per_day);
          },
      .work = [=] { world->step(1); },
      .result = result};
}

// The peer is the same game with a tenth of the hens.
Trial worst_tick(const Row& row) {
  const kithost::GamePtr game = open_game(KITHOST_BENCH_GAMES "/paddocks");
  const std::int64_t days = trial_days + row.all_passes();
  const std::int64_t walks = days * ticks_per_day / ticks_between_walks;
  // A hen begins a day short of laying age.
  return {slowest_tick(game, 1000, days), slowest_tick(game, 100, days),
          Value::map({{"walks each", static_cast<double>(walks)},
                      {"eggs each", static_cast<double>(days - 1)}})};
}

}  // namespace

std::vector<Row> grazing_rows() {
  return {{.name = "worst-tick", .ceiling = 12, .items = 1, .passes = 3, .make = worst_tick}};
}

}  // namespace bench
