#include "row.hpp"

namespace bench {
namespace {

constexpr int agents_per_pair = 50;
constexpr int pairs_per_line = 20;
constexpr int load = 2;
/// The tiles between two depots, which is also the ticks that the abstract agents take.
constexpr int ticks_per_trip = 10;

/// Pairs of depots, whose rules send each agent straight back with a load. Half the agents walk.
World busy_town(const kithost::GamePtr& game, int agents) {
  const auto world = std::make_shared<kithost::Session>(game);
  std::vector<std::pair<Value, Value>> pairs;
  for (int pair = 0; pair < agents / agents_per_pair; ++pair) {
    const auto depot_at = [&](int offset) {
      const Value tile =
          Value::list({pair % pairs_per_line * 16 + offset, pair / pairs_per_line * 4});
      return world->call("place_building", Value::map({{"building", "depot"}, {"tile", tile}}))
          .value;
    };
    const Value west = depot_at(0);
    pairs.emplace_back(west, depot_at(ticks_per_trip + 1));
  }
  // They set out on different ticks, so that some land on each.
  for (int turn = 0; turn < agents_per_pair; ++turn) {
    for (const auto& [west, east] : pairs) {
      const Value agent =
          world
              ->call("spawn_agent",
                     Value::map({{"type", turn % 2 == 0 ? "porter" : "post"}, {"home", west}}))
              .value;
      world->call(
          "dispatch",
          Value::map({{"resource", "ore"}, {"from", west}, {"to", east}, {"agent", agent}}));
    }
    world->step(1);
  }
  world->step(std::uint64_t{4} * ticks_per_trip);
  world->call("set_path", Value::map({{"path", "delivered"}, {"value", 0}}));
  return world;
}

Side town_side(const kithost::GamePtr& game, int agents, int trips) {
  const World town = busy_town(game, agents);
  const World deserted = busy_town(game, 0);
  const auto ticks = static_cast<std::uint64_t>(trips) * ticks_per_trip;
  return {.work = [=] { town->step(ticks); },
          .empty = [=] { deserted->step(ticks); },
          .result = [=] { return Value::map({{"delivered", town->get("delivered")}}); }};
}

// An item is one agent's trip. The peer is a town a tenth the size, for ten times as long. So a
// ratio of 1.5 is a tick that costs 15 times as much.
Trial agent_trips(const Row& row) {
  const kithost::GamePtr game = open_game(KITHOST_BENCH_GAMES "/depots");
  return {town_side(game, row.items, 1), town_side(game, row.items / 10, 10),
          Value::map({{"delivered", row.all_items() * load}})};
}

}  // namespace

std::vector<Row> logistics_rows() {
  return {{.name = "agent-trips", .ceiling = 1.5, .items = 10'000, .make = agent_trips}};
}

}  // namespace bench
