#include <fmt/core.h>
#include <kithost/gateway/gateway.hpp>

#include <algorithm>
#include <map>
#include <thread>

#include "row.hpp"
#include "viewport.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;

World field_of(int side) {
  const Files files = {
      {"game.yaml",
       "id: field\nkits: {grid: {}, game.engine: {config: {sceneFlow: {start: field}}}}\n"},
      {"content/maps/field.yaml", fmt::format("size: [{0}, {0}]\n", side)},
      {"content/scenes/field.yaml", "{}\n"},
      {"content/scenes/menu.yaml", "kind: interface\n"}};
  return std::make_shared<kithost::Session>(
      open_game(write_game(fmt::format("field{}", side), files)));
}

void lay_tile(kithost::Session& world, int x, int y, const char* kind) {
  world.call("set_tile", Value::map({{"tile", Value::list({x, y})}, {"kind", kind}}));
}

std::int64_t count_water(kithost::Session& world) {
  constexpr int water = 4;
  const Value map = world.call("get_map", "field").value;
  return std::ranges::count(map["flags"].items(), Value(water));
}

/// A field with one viewport on loopback, which takes the map whole as any client may.
struct WatchedField {
  explicit WatchedField(int side)
      : world(field_of(side)), gateway(*world, {"127.0.0.1", 0}, {}), viewport(gateway.port()) {
    catch_up();
  }

  void catch_up() {
    for (const auto end = std::chrono::steady_clock::now() + 60s;
         viewport.snapshots == 0 || viewport.tick != world->tick(); viewport.read()) {
      if (std::chrono::steady_clock::now() > end)
        throw std::runtime_error("a viewport was not sent what it was owed");
      gateway.step(0);
      std::this_thread::sleep_for(1ms);
    }
  }

  World world;
  kithost::gateway::Gateway gateway;
  Viewport viewport;
};

/// Each item is one change, and the tick and the frame that show it.
Side watched_side(const Row& row, int side,
                  const std::function<void(kithost::Session&, int)>& change) {
  const auto field = std::make_shared<WatchedField>(side);
  const auto done = std::make_shared<int>();
  return {.prepare = [=] { field->catch_up(); },
          .work =
              [=, items = row.items] {
                for (int each = 0; each < items; ++each) {
                  change(*field->world, (*done)++);
                  field->gateway.step(1);
                }
              },
          .result =
              [=] {
                field->catch_up();
                return Value::map({{"tick", static_cast<std::int64_t>(field->viewport.tick)},
                                   {"water", count_water(*field->world)},
                                   {"snapshots", field->viewport.snapshots.load()}});
              },
          .extra = [=] { return static_cast<double>(field->viewport.frame_bytes) / *done; }};
}

Trial one_tile(const Row& row) {
  const auto flood = [](kithost::Session& world, int number) {
    lay_tile(world, number % 100, number / 100, "water");
  };
  return {watched_side(row, 1000, flood), watched_side(row, 100, flood),
          Value::map({{"tick", row.all_items()}, {"water", row.all_items()}, {"snapshots", 1}})};
}

Trial menu_over_map(const Row& row) {
  const auto toggle = [](kithost::Session& world, int number) {
    const auto result =
        number % 2 == 0 ? world.call("push_scene", "menu") : world.call("pop_scene");
    if (result.refused()) throw std::runtime_error(result.message);
  };
  return {watched_side(row, 1000, toggle), watched_side(row, 100, toggle),
          Value::map({{"tick", row.all_items()}, {"snapshots", 1}})};
}

// A prime step scatters the tiles over the whole map, and comes to none twice.
Trial many_tiles(const Row& row) {
  constexpr int side = 1000;
  const auto side_of = [items = row.items](const std::function<void(int, int)>& lay,
                                           const std::function<std::int64_t()>& count) {
    const auto cell = std::make_shared<int>();
    return Side{.work =
                    [=] {
                      for (int each = 0; each < items; ++each) {
                        *cell = (*cell + 7919) % (side * side);
                        lay(*cell % side, *cell / side);
                      }
                    },
                .result = [=] { return Value::map({{"water", count()}}); }};
  };
  const World world = field_of(side);
  const auto plain = std::make_shared<std::map<std::pair<int, int>, std::string>>();
  return {side_of([=](int x, int y) { lay_tile(*world, x, y, "water"); },
                  [=] { return count_water(*world); }),
          side_of([=](int x, int y) { (*plain)[{y, x}] = "water"; },
                  [=] { return std::ssize(*plain); }),
          Value::map({{"water", row.all_items()}})};
}

}  // namespace

std::vector<Row> tile_rows() {
  return {
      {.name = "set-tile",
       .ceiling = 2,
       .items = 50,
       .passes = 4,
       .extra = "bytes",
       .extra_ceiling = 1.1,
       .make = one_tile},
      {.name = "map-menu",
       .ceiling = 2,
       .items = 20,
       .passes = 4,
       .extra = "bytes",
       .extra_ceiling = 1.1,
       .make = menu_over_map},
      {.name = "set-many-tiles", .items = 5000, .can_grow = true, .passes = 3, .make = many_tiles}};
}

}  // namespace bench
