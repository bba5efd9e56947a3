#include <map>

#include "support/puppet.hpp"

namespace kithost::test {
namespace {

using namespace std::chrono_literals;
using Ticks = std::vector<std::uint64_t>;

std::string engine(const std::string& tick) {
  return "game.engine: {config: {tick: " + tick + "}}";
}

/// The ticks, of the first six, on which each of the puppet's systems runs.
std::map<std::string, Ticks> runs_under(const std::string& tick) {
  PuppetGame game(engine(tick));
  std::map<std::string, Ticks> runs;
  game.script.system = [&](WorldRef, std::string_view system, const kh::Tick& now) {
    runs[std::string(system)].push_back(now.number);
  };
  game->step(6);
  return runs;
}

TEST(EngineKit, SetsTheRateAndTheCatchUp) {
  EXPECT_EQ(Sandbox("{game.engine: {}}").start().rate(), 30);
  PuppetGame game(engine("{hz: 50, maxCatchUp: 2}"));
  const Accumulator::Frame frame = game->pace(110ms);
  EXPECT_EQ(frame.ticks, 2);
  EXPECT_EQ(frame.dropped, 60ms);
}

TEST(EngineKit, SetsPeriodsInTicksOrHertz) {
  auto runs = runs_under(
      "{hz: 20, systems: {early: 2, puppet.late: {every: 4, offset: 5}, after: {hz: 7}, rare: 1}}");
  EXPECT_EQ(runs["early"], (Ticks{0, 2, 4}));
  EXPECT_EQ(runs["late"], (Ticks{1, 5}));
  EXPECT_EQ(runs["after"], (Ticks{0, 3}));
  EXPECT_EQ(runs["rare"].size(), 6);
}

TEST(EngineKit, ASystemsPeriodOverridesItsKitsHoweverTheNamesSort) {
  auto runs = runs_under("{systems: {puppet: 5, early: 2, second: 3}}");
  EXPECT_EQ(runs["late"], (Ticks{0, 5}));
  EXPECT_EQ(runs["early"], (Ticks{0, 2, 4}));
  EXPECT_EQ(runs["second"], (Ticks{0, 3}));
}

TEST(EngineKit, CheckFindsBadConfig) {
  const std::map<std::string, std::string> faults = {
      {"{hz: 4}", "out-of-range"},
      {"{hz: 121}", "out-of-range"},
      {"{systems: {advance: 0}}", "out-of-range"},
      {"{systems: {advanse: 2}}", "unknown-system"},
      {"{systems: {advance: {every: 2, hz: 5}}}", "bad-value"}};
  for (const auto& [tick, code] : faults) {
    const Diagnostics found = Sandbox("{calendar: {}, " + engine(tick) + "}").check();
    ASSERT_EQ(codes_of(found), Lines{code}) << tick;
    EXPECT_EQ(found.all()[0].location.line, 3) << tick;
  }
}

TEST(EngineKit, TheRateChangesLiveInOneWorld) {
  const Sandbox sandbox("{game.engine: {}}");
  Session session = sandbox.start();
  const Session other(session.game());
  const StateHash before = session.hash();
  Value changes = Value::list();
  session.watch({{"tick-rate-change"}, [&](const Event& event) { changes.push_back(event.data); }});
  session.call("set_tick_rate", 60);
  session.call("set_tick_rate", 60);
  EXPECT_EQ(session.call("get_tick_rate").value, 60);
  EXPECT_EQ(session.pace(50ms).ticks, 3);
  EXPECT_EQ(other.rate(), 30);
  session.call("set_tick_rate", 30);
  EXPECT_EQ(session.hash(), before);
  EXPECT_EQ(changes, yaml("[{from: 30, to: 60}, {from: 60, to: 30}]"));
}

TEST(EngineKit, APluginCannotChangeTheRate) {
  PuppetGame game("game.engine: {}");
  game.act([](WorldRef world) {
    const kh::Api& api = world.api();
    const kh_id verb = id_of(world, KH_KIND_VERB, "set_tick_rate").value();
    int hz = 60;
    const kh_call call{
        .size = sizeof call, .args = &hz, .args_size = sizeof hz, .origin = KH_ORIGIN_PLUGIN};
    kh_outcome outcome{.size = sizeof outcome};
    EXPECT_EQ(api.calls->call(api.context, verb, &call, &outcome), KH_REFUSED);
    EXPECT_TRUE(kh::Name::from_hash(outcome.code).is("not-moddable"));
  });
  EXPECT_EQ(game->rate(), 30);
}

TEST(EngineKit, TwoChangesInOneTickAreBothTold) {
  PuppetGame game("game.engine: {}");
  game.script.system = [](WorldRef world, std::string_view name, const kh::Tick& /*tick*/) {
    if (name != "early") return;
    const kh::Api& api = world.api();
    for (int hz : {60, 30}) {
      const kh_call call{.size = sizeof call, .args = &hz, .args_size = sizeof hz};
      kh_outcome outcome{.size = sizeof outcome};
      api.check(api.calls->call(api.context, id_of(world, KH_KIND_VERB, "set_tick_rate").value(),
                                &call, &outcome));
    }
  };
  Value changes = Value::list();
  game->watch({{"tick-rate-change"}, [&](const Event& event) { changes.push_back(event.data); }});
  game->step();
  EXPECT_EQ(changes, yaml("[{from: 30, to: 60}, {from: 60, to: 30}]"));
}

}  // namespace
}  // namespace kithost::test
