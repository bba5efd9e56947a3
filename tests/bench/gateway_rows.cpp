#include <poll.h>
#include <kithost/gateway/gateway.hpp>

#include <algorithm>
#include <deque>
#include <thread>

#include "authoring/host.hpp"
#include "row.hpp"
#include "viewport.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;

/// Moored boats that are rigged share a table with those that move.
World fleet(int moving, int moored, bool are_rigged = false) {
  kithost::Diagnostics faults;
  const kithost::Host host({.bundled_kits = KITHOST_BUNDLED_KITS_DIR});
  kithost::GamePtr game =
      host.open(KITHOST_BENCH_GAMES "/fleet", {{KITHOST_TEST_KITS_DIR "/play_fleet"}}, faults);
  if (!game) throw kithost::Error(faults);
  auto world = std::make_shared<kithost::Session>(std::move(game));
  world->call("launch", Value::map({{"count", moving}, {"speed", 0.25}}));
  world->call("launch", Value::map({{"count", moored}, {"rigged", are_rigged}}));
  return world;
}

/// A world, its gateway on loopback, and the clients of that.
struct Stage {
  explicit Stage(World its_world)
      : world(std::move(its_world)), gateway(*world, {"127.0.0.1", 0}, {}) {}

  /// Serves, with no ticks, until something holds.
  void serve_until(const std::function<bool()>& holds) {
    for (const auto end = std::chrono::steady_clock::now() + 60s; !holds();) {
      if (std::chrono::steady_clock::now() > end)
        throw std::runtime_error("a viewport was not sent what it was owed");
      gateway.step(0);
      std::this_thread::sleep_for(1ms);
    }
  }

  Viewport& connect() {
    Viewport& viewport = viewports.emplace_back(gateway.port());
    serve_until([&] {
      viewport.read();
      return viewport.snapshots > 0;
    });
    return viewport;
  }

  void catch_up(Viewport& viewport) {
    serve_until([&] {
      viewport.read();
      return viewport.tick == world->tick();
    });
  }

  void read_on_another_thread() {
    reader = std::jthread([this](const std::stop_token& stop) {
      std::vector<pollfd> sockets;
      sockets.reserve(viewports.size());
      for (const Viewport& each : viewports) sockets.push_back({each.descriptor(), POLLIN, 0});
      while (!stop.stop_requested()) {
        ::poll(sockets.data(), sockets.size(), 10);
        for (std::size_t i = 0; i < sockets.size(); ++i) {
          if (sockets[i].revents != 0) viewports[i].read();
        }
      }
    });
  }

  /// Connects a client that reads nothing, and sends it more than may wait for it.
  void stall() {
    stalled.emplace(gateway.port());
    serve_until([&] { return gateway.viewports() == 1; });
    for (int i = 0; i < 16; ++i) {
      world->call("hail", 1 << 19);
      gateway.step(0);
    }
  }

  /// Whether it had been passed over, and so gets a second snapshot when it reads again.
  bool revive_stalled() {
    if (!stalled) return true;
    Viewport& viewport = *stalled;
    catch_up(viewport);
    return viewport.snapshots == 2;
  }

  World world;
  kithost::gateway::Gateway gateway;
  std::deque<Viewport> viewports;
  std::optional<Viewport> stalled;
  std::jthread reader;
};

Side audience_side(int viewports, bool has_stalled, int ticks) {
  const auto stage = std::make_shared<Stage>(fleet(200, 1800));
  if (has_stalled) stage->stall();
  for (int i = 0; i < viewports; ++i) stage->connect();
  stage->read_on_another_thread();
  const auto dropped = std::make_shared<std::chrono::duration<double>>();

  const auto play = [=] {
    const kithost::Session& world = *stage->world;
    const auto before = world.dropped_time();
    for (const std::uint64_t end = world.tick() + ticks; world.tick() < end;)
      stage->gateway.run_frame(1s);
    *dropped += world.dropped_time() - before;
  };
  const auto result = [=] {
    stage->reader = {};
    for (Viewport& each : stage->viewports) stage->catch_up(each);
    const bool kept_up =
        std::ranges::all_of(stage->viewports, [](const auto& each) { return each.snapshots == 1; });
    return Value::map({{"keptUp", kept_up}, {"revived", stage->revive_stalled()}});
  };
  // The time between passes is given up beforehand, so that it does not count as dropped.
  return {.prepare = [=] { stage->gateway.run_frame(0s); },
          .work = play,
          .result = result,
          .extra = [=] { return ticks + dropped->count() * stage->world->rate(); }};
}

Trial many_viewports(const Row& row) {
  return {audience_side(50, true, row.items), audience_side(1, false, row.items),
          Value::map({{"keptUp", true}, {"revived", true}})};
}

Side changes_side(const Row& row, int moored, bool are_rigged) {
  const auto stage = std::make_shared<Stage>(fleet(100, moored, are_rigged));
  Viewport* viewport = &stage->connect();
  const auto play = [=, ticks = row.items] {
    for (int i = 0; i < ticks; ++i) stage->gateway.step(1);
  };
  const auto result = [=] {
    stage->catch_up(*viewport);
    return Value::map({{"tick", static_cast<std::int64_t>(viewport->tick)},
                       {"snapshots", viewport->snapshots.load()}});
  };
  return {.prepare = [=] { stage->catch_up(*viewport); },
          .work = play,
          .result = result,
          .extra =
              [=, ticks = static_cast<double>(row.all_items())] {
                return static_cast<double>(viewport->frame_bytes) / ticks;
              }};
}

template <bool AreRigged>
Trial changes(const Row& row) {
  return {changes_side(row, 19'900, AreRigged), changes_side(row, 100, AreRigged),
          Value::map({{"tick", row.all_items()}, {"snapshots", 1}})};
}

std::int64_t queries_in(const kithost::Session& world) {
  std::int64_t calls = 0;
  for (const kithost::CallbackCount& count : world.stepper().callback_counts()) {
    if (count.name.starts_with("get_")) calls += static_cast<std::int64_t>(count.calls);
  }
  return calls;
}

Side ticking_side(const World& world, int ticks, const std::function<void()>& tick) {
  const std::int64_t before = queries_in(*world);
  return {.work =
              [=] {
                for (int i = 0; i < ticks; ++i) tick();
              },
          .result =
              [=] {
                return Value::map({{"tick", static_cast<std::int64_t>(world->tick())},
                                   {"queries", queries_in(*world) - before}});
              }};
}

// A viewport comes and goes first, which shows that its queries are counted, and that they stop.
Trial unwatched(const Row& row) {
  const auto stage = std::make_shared<Stage>(fleet(10'000, 0));
  stage->connect();
  if (queries_in(*stage->world) == 0) throw std::runtime_error("no query was counted");
  stage->viewports.clear();
  stage->serve_until([&] { return stage->gateway.viewports() == 0; });
  const World bare = fleet(10'000, 0);
  return {ticking_side(stage->world, row.items, [=] { stage->gateway.step(1); }),
          ticking_side(bare, row.items, [=] { bare->step(); }),
          Value::map({{"tick", row.all_items()}, {"queries", 0}})};
}

}  // namespace

std::vector<Row> gateway_rows() {
  return {
      {.name = "play-viewports",
       .items = 20,
       .passes = 1,
       .extra = "ticks due",
       .extra_ceiling = 1.01,
       .make = many_viewports},
      {.name = "play-changes",
       .ceiling = 1.3,
       .items = 20,
       .passes = 4,
       .extra = "bytes",
       .extra_ceiling = 1.05,
       .make = changes<false>},
      {.name = "play-changes-all", .ceiling = 1.3, .items = 20, .passes = 4, .make = changes<true>},
      {.name = "play-unwatched", .ceiling = 1.1, .items = 500, .make = unwatched}};
}

}  // namespace bench
