#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <set>

#include "authoring/host.hpp"
#include "bench/valley.hpp"
#include "counter.hpp"
#include "support/sandbox.hpp"

namespace kithost::test {
namespace {

std::uint64_t allocations_in(const std::function<void()>& work) {
  const std::uint64_t before = allocations();
  work();
  return allocations() - before;
}

std::uint64_t refusals_in(const Session& world) {
  std::uint64_t refusals = 0;
  for (const CallbackCount& each : world.stepper().callback_counts()) refusals += each.refusals;
  return refusals;
}

struct Tally {
  int steady_ticks = 0;
  int steps = 0;                                      ///< That walkers took in those.
  std::map<std::uint64_t, std::uint64_t> allocating;  ///< By steady tick, how often.
};

/// A tick is steady when nothing is refused and nothing is announced but time and movement.
/// Watching allocates, so a twin of the world tells which those are.
Tally tally(const std::filesystem::path& game, const std::function<void(Session&)>& warm_up,
            int ticks) {
  Diagnostics faults;
  const GamePtr opened =
      Host({.bundled_kits = bundled_kits()}).open(source_dir() / game, {}, faults);
  if (!opened) throw Error(faults);
  Session world(opened, {.uses_slots = false});
  warm_up(world);
  Session twin = world.fork();

  const std::set<std::string> steady_events{"time-tick", "npc-move", "npc-turn"};
  bool is_steady = true;
  int steps = 0;
  twin.watch({.on_event = [&](const Event& event) {
    is_steady = is_steady && steady_events.contains(event.name);
    steps += event.name == "npc-move" ? 1 : 0;
  }});
  Tally found;
  for (std::uint64_t refusals = refusals_in(twin); ticks > 0; --ticks) {
    is_steady = true;
    steps = 0;
    twin.step();
    const std::uint64_t count = allocations_in([&] { world.step(); });
    const std::uint64_t refusals_before = std::exchange(refusals, refusals_in(twin));
    if (!is_steady || refusals != refusals_before) continue;
    ++found.steady_ticks;
    found.steps += steps;
    if (count != 0) found.allocating[world.tick() - 1] = count;
  }
  EXPECT_EQ(world.hash(), twin.hash());
  testing::Test::RecordProperty("steady", found.steady_ticks);
  testing::Test::RecordProperty("steps", found.steps);
  return found;
}

const std::map<std::uint64_t, std::uint64_t> none;

void call(Session& world, const char* verb, std::string_view args) {
  const CommandResult result = world.call(verb, yaml(args));
  ASSERT_FALSE(result.refused()) << result.message;
}

void play_scene(Session& world, const char* scene) {
  world.step(10);
  call(world, "load_scene", scene);
  world.step(300);
  ASSERT_EQ(world.get("world.scene"), Value(scene));
}

TEST(SteadyTick, TheCounterSeesAKitAndTheHostAllocate) {
  Sandbox sandbox("{hoarder: {}}");
  Session world = sandbox.start();
  world.step();
  EXPECT_EQ(allocations_in([&] { world.step(10); }), 30U);
  EXPECT_GT(allocations_in([&] { world.save(); }), 0U);
}

TEST(SteadyTick, AllocatesNothingWhileAHundredVillagersWalk) {
  const auto warm_up = [](Session& world) {
    bench::valley::populate(world);
    world.step(bench::valley::ticks_per_day);
  };
  const Tally found = tally("tests/bench/games/valley", warm_up, bench::valley::ticks_per_day);
  EXPECT_EQ(found.allocating, none);
  EXPECT_GT(found.steady_ticks, 400);
  EXPECT_GT(found.steps, 200);
}

TEST(SteadyTick, AllocatesNothingInTheValley) {
  const Tally found = tally("games/valley", [](Session& world) { world.step(1200); }, 2400);
  EXPECT_EQ(found.allocating, none);
  EXPECT_GT(found.steady_ticks, 2200);
  EXPECT_GT(found.steps, 100);
}

TEST(SteadyTick, AllocatesNothingInTheKeep) {
  int steps = 0;
  for (const char* scene : {"title", "courtyard", "cellar", "keep"}) {
    SCOPED_TRACE(scene);
    const Tally found = tally("games/keep", [&](Session& world) { play_scene(world, scene); }, 300);
    EXPECT_EQ(found.allocating, none);
    EXPECT_GT(found.steady_ticks, 200);
    steps += found.steps;
  }
  EXPECT_GT(steps, 20);
}

TEST(SteadyTick, AllocatesNothingWhileAKeyIsHeld) {
  const auto warm_up = [](Session& world) {
    play_scene(world, "courtyard");
    call(world, "send_input", "{pressed: [right]}");
    world.step(10);
  };
  const Tally found = tally("games/keep", warm_up, 100);
  EXPECT_EQ(found.allocating, none);
  EXPECT_GT(found.steady_ticks, 50);
}

TEST(SteadyTick, AllocatesNothingWhileBodiesWalkAndRide) {
  const Tally found =
      tally("kits/motion/tests/hills", [](Session& world) { world.step(400); }, 240);
  EXPECT_EQ(found.allocating, none);
  EXPECT_EQ(found.steady_ticks, 240);
}

TEST(SteadyTick, AllocatesNothingDuringAConversation) {
  const auto warm_up = [](Session& world) {
    play_scene(world, "courtyard");
    call(world, "interact", "guard");
    world.step(100);
    ASSERT_TRUE(world.call("in_dialogue").value.as_bool());
  };
  const Tally found = tally("games/keep", warm_up, 100);
  EXPECT_EQ(found.allocating, none);
  EXPECT_GT(found.steady_ticks, 50);
}

}  // namespace
}  // namespace kithost::test
