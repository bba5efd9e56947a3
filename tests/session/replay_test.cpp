#include <algorithm>

#include "saves/support.hpp"

namespace kithost::test {
namespace {

class Replays : public testing::Test {
 protected:
  [[nodiscard]] std::string finish() {
    world.stop_recording();
    return game.read("run.replay");
  }

  Replay play_back(const std::string& recording) {
    diagnostics = {};
    return replay(game.open(), {recording, "run.replay"}, diagnostics);
  }

  static std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
  }

  FarmGame game{"{calendar: {}, save_farm: {}}"};
  Session world = game.grown({.seed = ~std::uint64_t{0},
                              .record = RecordOptions{game.folder() / "run.replay", true, 10},
                              .rewind_budget = 1 << 20});
  Diagnostics diagnostics;
};

TEST_F(Replays, HoldAtEveryTickAndAfterTheLastCommand) {
  EXPECT_TRUE(world.call("uproot", "nobody").refused());
  world.call("sow", "last");
  Replay result = play_back(finish());
  EXPECT_EQ(text_of(diagnostics), "");
  EXPECT_EQ(result.checked_ticks, 16);
  expect_same(*result.session, world);
}

TEST_F(Replays, CanBeginAndBeCopiedMidRun) {
  world.record({});
  world.step(5);
  world.save_recording(game.folder() / "early.replay");
  world.step(5);
  world.save_recording(game.folder() / "late.replay");
  for (const auto& [file, tick] : {std::pair{"run", 15}, {"early", 20}, {"late", 25}}) {
    EXPECT_EQ(play_back(game.read(file + std::string(".replay"))).session->tick(), tick);
    EXPECT_EQ(text_of(diagnostics), "");
  }
}

TEST_F(Replays, NameTheFirstTickKitEntityAndFieldThatDiverge) {
  game.install_farm("rebuilt");
  const Replay result = play_back(finish());
  EXPECT_THAT(codes_of(diagnostics), ElementsAre("replay-diverged"));
  EXPECT_TRUE(diagnostics.has_errors());
  ASSERT_TRUE(result.divergence);
  EXPECT_EQ(result.divergence->tick, 1);
  EXPECT_THAT(result.divergence->kits, ElementsAre("save_farm"));
  EXPECT_EQ(result.divergence->keyframe_tick, 10);
  EXPECT_THAT(text_of(diagnostics), HasSubstr("save_farm: row plant.height: 10 -> 1000"));
}

TEST_F(Replays, WithNoKeyframesStillNameTheTickAndKit) {
  world.record({game.folder() / "run.replay", true, 0});
  world.step(5);
  game.install_farm("rebuilt");
  const Replay result = play_back(finish());
  ASSERT_TRUE(result.divergence);
  EXPECT_EQ(result.divergence->tick, 16);
  EXPECT_THAT(result.divergence->kits, ElementsAre("save_farm"));
  EXPECT_TRUE(result.divergence->differences.empty());
}

TEST_F(Replays, SayWhichKitsConfigAndContentDiffer) {
  game.install_farm("extended");
  game.set_kits("{save_farm: {config: {wage: 1}}, save_farmhand: {}}");
  game.write("content/crops/kale.yaml", "price: 1");
  game.write("content/crops/okra.yaml", "price: 1");
  std::filesystem::remove(game.folder() / "content/crops/leek.yaml");
  EXPECT_EQ(play_back(finish()).session->tick(), 15);
  for (const char* change :
       {"kit calendar is gone", "kit save_farmhand is new", "save_farm was 1.0.0 and is now 1.1.0",
        "config of save_farm has changed", "crop/kale has changed", "crop/okra is new",
        "crop/leek is gone", "[replay-differs]", "[replay-diverged]"}) {
    EXPECT_THAT(text_of(diagnostics), HasSubstr(change));
  }
}

TEST_F(Replays, IgnoreHowADocumentIsSpelt) {
  game.set_kits("{save_farm: {config: {wage: 0}}, calendar: {}}");
  game.write("content/crops/kale.yaml", "# Dear.\n{\"price\": 250}");
  play_back(finish());
  EXPECT_EQ(text_of(diagnostics), "");
}

TEST_F(Replays, OfAnotherHashVersionRunUnchecked) {
  const Replay result = play_back(replaced(finish(), R"("hashVersion":)", R"("hashVersion":9)"));
  EXPECT_THAT(codes_of(diagnostics), ElementsAre("replay-differs"));
  EXPECT_EQ(result.checked_ticks, 0);
  EXPECT_EQ(result.session->tick(), 15);
}

TEST_F(Replays, GoOnThroughALoadRestoreRewindAndReload) {
  const Snapshot snapshot = world.snapshot();
  world.call("save_game");
  for (const auto& jump : std::vector<std::function<void()>>{
           [&] { world.call("load_game"); }, [&] { world.restore(snapshot); },
           [&] { world.rewind(20); }, [&] { reload_files(world); }}) {
    world.call("sow", "");
    world.step(12);
    jump();
  }
  world.step(3);
  std::filesystem::remove_all(game.folder() / "saved");
  Replay result = play_back(finish());
  EXPECT_EQ(text_of(diagnostics), "");
  EXPECT_EQ(result.checked_ticks, 16 + 4 * 12 + 3);
  expect_same(*result.session, world);
}

TEST_F(Replays, ExcuseWhatConfigThatWasLaterReloadedMade) {
  world.rewind(12);
  world.step(3);
  game.set_kits("{calendar: {}, save_farm: {config: {wage: 1}}}");
  reload_files(world);
  world.step(5);
  Replay result = play_back(finish());
  EXPECT_FALSE(diagnostics.has_errors()) << text_of(diagnostics);
  EXPECT_THAT(codes_of(diagnostics), testing::Contains("replay-differs"));
  EXPECT_FALSE(result.divergence);
  expect_same(*result.session, world);
}

TEST_F(Replays, ExcuseWhatCodeThatWasLaterRebuiltMade) {
  game.install_farm("rebuilt");
  reload_files(world);
  world.step(5);
  const std::string recording = finish();
  Replay result = play_back(recording);
  EXPECT_THAT(codes_of(diagnostics), ElementsAre("replay-diverged"));
  EXPECT_FALSE(diagnostics.has_errors());
  expect_same(*result.session, world);

  game.install_farm("first");
  EXPECT_EQ(play_back(recording).divergence.value().tick, 16);
  EXPECT_TRUE(diagnostics.has_errors());
}

TEST_F(Replays, AreNotExcusedByAReloadThatChangedNothing) {
  world.call("uproot", "row");
  reload_files(world);
  world.step(5);
  game.install_farm("rebuilt");
  EXPECT_EQ(play_back(finish()).divergence.value().tick, 1);
}

TEST_F(Replays, ReproduceAFailure) {
  const Diagnostics failure = faults_of([&] { world.call("spoil"); });
  play_back(finish());
  EXPECT_THAT(codes_of(diagnostics), ElementsAre("kit-failed"));
  EXPECT_EQ(text_of(diagnostics), text_of(failure));
}

TEST_F(Replays, SayWhenAFailureDidNotComeAgain) {
  play_back(replaced(finish(), "finished", "failed"));
  EXPECT_THAT(codes_of(diagnostics), ElementsAre("not-reproduced"));
}

TEST_F(Replays, GoOnPastAFailureThatTheRunRecoveredFrom) {
  faults_of([&] { world.call("spoil"); });
  world.rewind(10);
  world.step(20);
  Replay result = play_back(finish());
  EXPECT_THAT(codes_of(diagnostics), ElementsAre("kit-failed"));
  ASSERT_FALSE(diagnostics.has_errors());
  expect_same(*result.session, world);
}

TEST_F(Replays, ReportACommandThatNoLongerFits) {
  play_back(replaced(finish(), "save_farm.sow", "save_farm.plough"));
  EXPECT_THAT(codes_of(diagnostics), ElementsAre("skipped-command", "replay-diverged"));
}

TEST_F(Replays, ThatAreCutAnywhereSaySo) {
  const std::string whole = finish();
  const std::size_t header = whole.find('\n');
  const GamePtr opened = game.open();
  for (std::size_t size = 0; size < whole.size() - 1; size += 5) {
    Diagnostics faults;
    replay(opened, {whole.substr(0, size)}, faults);
    ASSERT_THAT(codes_of(faults), ElementsAre(size < header ? "bad-replay" : "incomplete-replay"))
        << size << " bytes";
  }
  const std::string cut = whole.substr(0, whole.find(R"({"tick":8,)"));
  EXPECT_EQ(play_back(cut).checked_ticks, 8);
}

TEST_F(Replays, ThatAreDamagedAreRefusedAtTheLine) {
  const std::string whole = finish();
  struct Case {
    std::string from, to, code;
  };
  for (const Case& each : std::vector<Case>{{R"("format":1)", R"("format":2)", "newer-replay"},
                                            {R"("sandbox")", R"("other")", "wrong-game"},
                                            {R"("seed":")", R"("seed":"-)", "bad-replay"},
                                            {R"({"tick":7,)", R"({"tick":7,,)", "bad-replay"},
                                            {R"({"tick":7,)", R"({"tick":2,)", "bad-replay"},
                                            {R"({"tick":7,)", R"({"tock":7,)", "bad-replay"},
                                            {R"("hashes")", R"("hushes")", "bad-replay"},
                                            {R"("part":")", R"("part":"?)", "bad-replay"}}) {
    play_back(replaced(whole, each.from, each.to));
    ASSERT_THAT(codes_of(diagnostics), ElementsAre(each.code)) << each.to;
    const std::string before = whole.substr(0, whole.find(each.from));
    EXPECT_EQ(diagnostics.all()[0].location.line, std::ranges::count(before, '\n') + 1) << each.to;
  }
  for (const std::string& other : {whole + whole, world.save().bytes}) {
    play_back(other);
    EXPECT_THAT(codes_of(diagnostics), ElementsAre("bad-replay"));
  }
}

}  // namespace
}  // namespace kithost::test
