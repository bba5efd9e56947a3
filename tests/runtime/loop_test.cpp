// Phases, periods, real time, logs and failures.

#include <stdexcept>

#include "support/puppet.hpp"

namespace kithost::test {
namespace {

using namespace std::chrono_literals;

TEST(LoopPhases, RunInOrderThenByKitThenAsDeclaredWithEventsBetween) {
  PuppetGame game("echo: {}");
  game->step(4);
  game.heard();
  game.script.system = [](WorldRef world, std::string_view system, const kh::Tick&) {
    world.log(system);
    if (system == "during" || system == "second") world.emit(Bell{});
  };
  game->step();
  EXPECT_EQ(game.heard(), (Lines{"puppet@4: early", "puppet@4: during", "echo@4: physics",
                                 "puppet@4: bell", "puppet@4: after", "puppet@4: second",
                                 "puppet@4: rare", "puppet@4: bell", "puppet@4: late"}));
  EXPECT_EQ(game->tick(), 5);
}

TEST(LoopPeriods, ThrottleSystemsAndFollowTheRate) {
  PuppetGame game;
  using Runs = std::vector<std::pair<std::uint64_t, double>>;
  Runs rare;
  Runs slow;
  game.script.system = [&](WorldRef world, std::string_view system, const kh::Tick& tick) {
    if (system == "rare") rare.emplace_back(tick.number, tick.dt);
    if (system == "slow") slow.emplace_back(tick.number, tick.dt);
    if (system == "early" && tick.number == 6) world.set_tick_rate(10);
    EXPECT_EQ(tick.hz, tick.number <= 6 ? 30 : 10);
    EXPECT_EQ(world.tick().hz, tick.hz);
    EXPECT_EQ(world.tick().dt, 1.0 / static_cast<double>(tick.hz));
  };
  game->step(11);
  EXPECT_EQ(rare, (Runs{{1, 0.1}, {4, 0.1}, {7, 0.3}, {10, 0.3}}));
  EXPECT_EQ(slow, (Runs{{0, 0.2}, {6, 0.2}, {8, 0.2}, {10, 0.2}}));
  game.act([](WorldRef world) { world.set_tick_rate(0); });
  EXPECT_EQ(game->rate(), 30);
}

TEST(LoopStart, NoKitHearsAnEventBeforeAllHaveStarted) {
  PuppetGame game("echo: {}");
  game.script.compile = [](const kh::Game& compiling) { compiling.log("compile"); };
  game.script.setup = [](WorldRef world) { world.log("setup", kh::Level::debug); };
  game.script.start = [](WorldRef world) {
    world.emit(Ping{1});
    world.warning("odd", "start");
  };
  game->step(0);
  EXPECT_EQ(game.heard(), (Lines{"puppet: compile", "echo: enrolled as 1", "puppet@0: setup",
                                 "puppet@0: start", "puppet@0: ping 1", "echo@0: ping 1"}));
}

TEST(LoopAccumulator, NeverDrifts) {
  Accumulator accumulator;
  std::uint64_t ticks = 0;
  for (int frame = 0; frame < 100'000; ++frame) ticks += accumulator.advance(7ms, 30, 4).ticks;
  EXPECT_EQ(ticks, 21'000);
  EXPECT_EQ(accumulator.advance(0ms, 30, 4).alpha, 0);
  EXPECT_EQ(accumulator.total_dropped(), 0ms);
}

TEST(LoopAccumulator, ReportsAlphaAndDropsWhatItCannotCatchUp) {
  Accumulator accumulator;
  const Accumulator::Frame slow = accumulator.advance(1025ms, 10, 4);
  EXPECT_EQ(slow.ticks, 4);
  EXPECT_EQ(slow.alpha, 0.25);
  EXPECT_EQ(slow.dropped, 600ms);
  const Accumulator::Frame faster = accumulator.advance(50ms, 20, 4);
  EXPECT_EQ(faster.ticks, 1);
  EXPECT_EQ(faster.alpha, 0.25);
  EXPECT_EQ(accumulator.total_dropped(), 600ms);
}

TEST(LoopAccumulator, SurvivesAClockThatLeaps) {
  constexpr auto longest = std::chrono::nanoseconds::max();
  Accumulator accumulator;
  const Accumulator::Frame back = accumulator.advance(-5s, 120, 4);
  EXPECT_EQ(back.ticks, 0);
  EXPECT_EQ(back.dropped, 0s);
  for (int leap = 0; leap < 2; ++leap) {
    const Accumulator::Frame frame = accumulator.advance(longest, 100, 4);
    EXPECT_EQ(frame.ticks, 4);
    EXPECT_EQ(frame.dropped, longest - 40ms);
  }
  EXPECT_EQ(accumulator.total_dropped(), longest);
}

TEST(LoopFailures, AThrowStopsTheWorldAndNamesKitCallbackAndTick) {
  PuppetGame game;
  game.script.system = [](WorldRef world, std::string_view system, const kh::Tick& tick) {
    if (tick.number != 3) return;
    world.log(system);
    if (system == "during") throw std::runtime_error("snapped");
  };
  EXPECT_EQ(failure_of([&] { game->step(10); }),
            "kit-failed: kit puppet failed in system during at tick 3: snapped");
  EXPECT_TRUE(game->is_stopped());
  EXPECT_THAT(failure_of([&] { game->step(); }), HasSubstr("world-stopped: "));
  EXPECT_THAT(failure_of([&] { game->call("act"); }), HasSubstr("world-stopped: "));
  EXPECT_EQ(game.heard(), (Lines{"puppet@3: early", "puppet@3: during"}));
}

TEST(LoopFailures, EachKindOfCallbackIsNamed) {
  const auto snap = [](auto&&...) -> kh::Result<> { throw 1; };
  const auto expect_named = [&](auto Script::* part, const std::string& place) {
    PuppetGame game;
    game.script.*part = snap;
    const std::string failure = failure_of([&] {
      game.act([](WorldRef world) {
        BeforeTrade trade{};
        static_cast<void>(world.ask(trade));
        world.emit(Ping{});
        make_scene(world, "hall");
      });
    });
    EXPECT_THAT(failure, HasSubstr("kit-failed: kit puppet failed in " + place + ": it threw"));
  };
  expect_named(&Script::compile, "compile");
  expect_named(&Script::setup, "setup at tick 0");
  expect_named(&Script::start, "start at tick 0");
  expect_named(&Script::trade, "handler for before-trade at tick 0");
  expect_named(&Script::ping, "listener for ping at tick 0");
  expect_named(&Script::scene_enter, "scene_enter at tick 0");
}

TEST(LoopFailures, TheInnermostKitIsBlamed) {
  PuppetGame game("echo: {}");
  game.script.callee = [](WorldRef world, const kh::Call&) -> kh::Result<> {
    world.add<Health>({});
    return {};
  };
  EXPECT_EQ(failure_of([&] { game->call("double_up", 1); }),
            "kit-failed: kit puppet failed in service function sums.twice at tick 0: add: entity 0 "
            "is not alive");
}

TEST(LoopFailures, ARestoreForgetsAllThatWasHalfDone) {
  const Cue carry_on = [](WorldRef world) {
    world.spawn(Velocity{world.random().unit()});
    world.each<kh::Entity, kh::With<Velocity>>([&](kh::Entity entity) { world.add<Bag>(entity); });
  };
  PuppetGame unbroken;
  unbroken.act(carry_on);
  unbroken->step();

  PuppetGame game;
  const Snapshot snapshot = game->snapshot();
  game.script.trade = [](WorldRef, BeforeTrade&) -> kh::Result<> {
    throw std::runtime_error("snapped");
  };
  const Cue break_down = [](WorldRef world) {
    world.spawn(Velocity{world.random().unit()});
    world.each<kh::Entity, kh::With<Velocity>>([&](kh::Entity entity) {
      world.despawn(entity);
      world.emit(Bell{});
      make_scene(world, "hall");
      BeforeTrade trade{};
      static_cast<void>(world.ask(trade));
    });
  };
  EXPECT_THAT(failure_of([&] { game.act(break_down); }), HasSubstr("snapped"));
  game->restore(snapshot);
  game.act(carry_on);
  game->step();
  EXPECT_EQ(game->hash(), unbroken->hash());
  EXPECT_EQ(game.heard(), Lines{});
}

TEST(LoopFailures, AVisitorThatThrowsIntoTheHostStopsTheWorld) {
  PuppetGame game;
  const Cue query = [](WorldRef world) {
    const kh_query all{.size = sizeof(kh_query)};
    const kh_visitor visitor = [](void*, const kh_run*) -> kh_status { throw 1; };
    EXPECT_EQ(world.api().queries->each(world.api().context, &all, visitor, nullptr), KH_FAILED);
  };
  EXPECT_THAT(failure_of([&] { game.act(query); }), HasSubstr("kit-failed: "));
}

}  // namespace
}  // namespace kithost::test
