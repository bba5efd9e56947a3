#include <random>
#include <thread>

#include "saves/support.hpp"

namespace kithost::test {
namespace {

constexpr std::size_t ample = std::size_t{64} << 20;

TEST(Snapshots, RestoreAnyNumberOfTimes) {
  const RichGame game;
  Session world = game.start();
  play(world, 30);
  const Snapshot snapshot = world.snapshot();
  Session twin = game.start();
  play(twin, 90);
  for (int i = 0; i < 3; ++i) {
    world.call("cull", 9);
    world.call("write", "to be forgotten");
    world.restore(snapshot);
    play(world, 60);
    expect_same(world, twin);
  }
}

TEST(Snapshots, OutliveTheirWorldAndBringTheirNames) {
  const RichGame game;
  Session world = game.start({.seed = 1});
  Snapshot snapshot;
  SaveData saved;
  {
    Session source(world.game(), {.seed = 2});
    source.snapshot();
    source.set("hero.sample.tag", "made-at-run-time");
    snapshot = source.snapshot();
    saved = source.save();
  }
  world.restore(snapshot);
  EXPECT_EQ(world.get("hero.sample.tag"), Value("made-at-run-time"));
  EXPECT_THAT(diff(saved, world.save()), IsEmpty());
}

TEST(Snapshots, FromBeforeAReloadAreCarriedOver) {
  const FarmGame game;
  Session world = game.grown();
  const Snapshot snapshot = world.snapshot();
  world.step(20);
  game.install_farm("migrating");
  reload_files(world);
  world.restore(snapshot);
  EXPECT_EQ(world.get("row.shoot.stature"), Value(15));
  EXPECT_EQ(world.get("save_farm.coins"), Value(2.5));
}

TEST(Forks, AreEqualAndThenApart) {
  const RichGame game;
  std::size_t heard = 0;
  Session world = game.start({.watches = {{{}, [&](const Event&) { ++heard; }}}});
  play(world, 30);
  Session forked = world.fork();
  expect_same(forked, world);

  const SaveData before = world.save();
  heard = 0;
  play(forked, 60);
  EXPECT_EQ(heard, 0);
  EXPECT_THAT(diff(before, world.save()), IsEmpty());
  play(world, 60);
  expect_same(forked, world);
}

TEST(Forks, RunOnThreadsWhileTheirParentReloads) {
  const RichGame game;
  Session world = game.start();
  play(world, 20);
  const Snapshot shared = world.snapshot();
  std::vector<Session> forks;
  forks.reserve(4);
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int i = 0; i < 4; ++i) {
    threads.emplace_back([&fork = forks.emplace_back(world.fork()), &shared] {
      play(fork, 50);
      fork.restore(shared);
      play(fork, 200);
    });
  }
  reload_files(world);
  play(world, 200);
  threads.clear();
  for (Session& fork : forks) expect_same(fork, world);
}

TEST(Rewind, ReachesEveryKeptTick) {
  const RichGame game;
  Session world = game.start({.rewind_budget = ample});
  std::vector<SaveData> saves;
  for (; world.tick() <= 140; play(world, 1)) saves.push_back(world.save());
  for (std::size_t tick = saves.size(); tick-- > 0;) {
    world.rewind(tick);
    ASSERT_TRUE(world.save().bytes == saves[tick].bytes) << "tick " << tick;
  }
}

TEST(Rewind, ForgetsTheFutureAndRepeatsNoEvent) {
  const FarmGame game;
  std::vector<std::uint64_t> ripenings;
  const Watch watch{{"ripened"}, [&](const Event& event) { ripenings.push_back(event.tick); }};
  Session world = game.grown({.watches = {watch}, .rewind_budget = ample});
  world.call("uproot", "row");
  world.step(100);
  world.rewind(15);
  world.step(10);
  world.rewind(24);
  EXPECT_EQ(world.get("row.plant.height"), Value(24));
  EXPECT_THAT(ripenings, ElementsAre(9, 19));
  EXPECT_THAT(codes_thrown([&] { world.rewind(25); }), ElementsAre("cannot-rewind"));
}

TEST(Rewind, KeepsTheProfileOfWhatWasFirstTimedInIt) {
  const Sandbox game("{save_golden: {}}");
  Session world = game.start({.rewind_budget = ample});
  world.step(30);
  world.stepper().user().profiler.turn(true);
  world.rewind(20);
  world.step(5);
  const auto& entries = world.stepper().user().profiler.profile().entries;
  const auto rotate = std::ranges::find(entries, "rotate", &Profile::Entry::name);
  ASSERT_NE(rotate, entries.end());
  EXPECT_EQ(rotate->calls, 25);
}

TEST(Rewind, KeepsWhatItsBudgetHoldsAndNoMore) {
  constexpr std::size_t budget = 200'000;
  constexpr std::size_t ticks_between_copies = 64;
  const Sandbox game("{save_golden: {}}");
  Session world = game.start({.rewind_budget = budget});
  world.step(1000);
  const std::uint64_t earliest = world.earliest_tick().value();
  const std::size_t copies = (1000 - earliest) / ticks_between_copies + 1;
  EXPECT_GE(copies, 2);
  EXPECT_LE(copies * world.save().bytes.size(), budget);

  EXPECT_THAT(codes_thrown([&] { world.rewind(earliest - 1); }), ElementsAre("cannot-rewind"));
  EXPECT_EQ(world.tick(), 1000);
  world.rewind(earliest);
  Session twin = game.start();
  twin.step(earliest);
  expect_same(world, twin);
}

TEST(Rewind, CountsCommandsAgainstItsBudget) {
  const Sandbox game;
  Session world = game.start({.rewind_budget = 100'000});
  for (int i = 0; i < 11; ++i) world.set("note", std::string(10'000, 'x'));
  EXPECT_EQ(world.earliest_tick(), std::nullopt);
  world.step(70);
  EXPECT_EQ(world.earliest_tick(), 64);
}

TEST(Rewind, IsRefusedWithNoRoomForOneCopy) {
  const FarmGame game;
  for (const std::size_t budget : {0, 100}) {
    Session world = game.grown({.rewind_budget = budget});
    EXPECT_THAT(codes_thrown([&] { world.rewind(15); }), ElementsAre("cannot-rewind"));
  }
}

TEST(Rewind, BeginsAnewAfterAReload) {
  const FarmGame game;
  Session world = game.grown({.rewind_budget = ample});
  game.install_farm("rebuilt");
  reload_files(world);
  world.step(5);
  EXPECT_EQ(world.earliest_tick(), 15);
  world.rewind(16);
  EXPECT_EQ(world.get("row.plant.height"), Value(115));
}

/// A world that is disturbed in every way that should change nothing, and a twin that only plays.
class Disturbed : public testing::TestWithParam<std::uint64_t> {
 protected:
  std::uint64_t below(std::uint64_t bound) { return dice() % bound; }

  Command any_command() {
    const auto count = static_cast<int>(below(6));
    const std::vector<Command> commands = {
        {"stir", count},
        {"breed", count},
        {"cull", count},
        {"shift"},
        {"sleep"},
        {"roll_weather"},
        {"ledger"},
        {"set_weather", "sleet"},
        {"write", "line\n" + std::to_string(count)},
        {"alarm", Value::map({{"delay", count + 1}, {"period", count % 2 * 11}})},
        {"set_path", Value::map({{"path", "hero.purse"}, {"value", count / 3.0}})},
        {"set_path", Value::map({{"path", "hero.sample.precise"}, {"value", -0.0}})},
        {"set_path",
         Value::map({{"path", "story.list"}, {"value", yaml("[1, 1.0, {a: 1e300}]")}})}};
    return commands[below(commands.size())];
  }

  void play_both() {
    for (std::uint64_t count = below(3); count > 0; --count) {
      const Command command = any_command();
      const CommandResult result = world.call(command);
      const CommandResult expected = twin.call(command);
      EXPECT_EQ(result.value, expected.value);
      EXPECT_EQ(result.refusal, expected.refusal);
    }
    const std::uint64_t ticks = 1 + below(8);
    world.step(ticks);
    twin.step(ticks);
  }

  void go_astray() {
    world.call(any_command());
    world.step(below(70));
    world.call("stir", 5);
  }

  void disturb() {
    const std::uint64_t tick = world.tick();
    const SaveData save = world.save();
    const Snapshot snapshot = below(2) == 0 ? world.snapshot() : world.fork().snapshot();
    if (below(4) == 0) reload_files(world);
    switch (below(6)) {
      case 0: go_astray(); return world.load(save);
      case 1: go_astray(); return world.restore(snapshot);
      case 2: go_astray(); return world.rewind(tick);
      case 3:
        world.call("save_game");
        go_astray();
        world.call("load_game");
        return;
      default: return;
    }
  }

  std::mt19937_64 dice{GetParam()};
  RichGame game;
  Session twin = game.start({.seed = GetParam()});
  Session world = game.start({.seed = GetParam(),
                              .record = RecordOptions{game.folder() / "run.replay"},
                              .rewind_budget = ample});
};

INSTANTIATE_TEST_SUITE_P(Seed, Disturbed, testing::Range<std::uint64_t>(0, 8));

TEST_P(Disturbed, WorldKeepsInStepWithItsTwinAndReplays) {
  for (int round = 0; round < 50; ++round) {
    play_both();
    disturb();
    expect_same(world, twin);
    ASSERT_FALSE(HasFailure()) << "round " << round;
  }
  EXPECT_EQ(text_of(world.take_notices()), "");
  world.stop_recording();

  Diagnostics diagnostics;
  Replay replayed = replay(game.open(), SaveData::read(game.folder() / "run.replay"), diagnostics);
  ASSERT_EQ(text_of(diagnostics), "");
  EXPECT_GE(replayed.checked_ticks, twin.tick());
  expect_same(*replayed.session, twin);
}

// tests/cli/test_golden.py gets the same hash from other compilers and flags.
TEST(GoldenHash, IsAsPinned) {
  const Value pinned =
      yaml(SaveData::read(source_dir() / "tests/fixtures/save_golden/golden.json").bytes);
  const Sandbox game("{save_golden: {}}");
  Session world = game.start({.seed = static_cast<std::uint64_t>(pinned["seed"].as_integer())});
  world.step(pinned["ticks"].as_integer());
  EXPECT_EQ(world.hash().to_string(), pinned["hash"].as_text());
}

}  // namespace
}  // namespace kithost::test
