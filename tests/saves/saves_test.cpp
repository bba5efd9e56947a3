#include "authoring/slot_files.hpp"
#include "saves/envelope.hpp"
#include "saves/support.hpp"

namespace kithost::test {
namespace {

namespace fs = std::filesystem;

TEST(Saves, ContinueAsTheUnbrokenRunFromAnyTick) {
  const RichGame game;
  Session unbroken = game.start({.seed = 11});
  Session relayed = game.start({.seed = 11});
  for (int leg = 0; leg < 40 && !HasFailure(); ++leg) {
    relayed = game.start({.save = relayed.save()});
    EXPECT_THAT(codes_of(relayed.take_notices()), IsEmpty());
    expect_same(relayed, unbroken);
    play(unbroken, 7);
    play(relayed, 7);
  }
  EXPECT_EQ(relayed.seed(), 11);
  EXPECT_EQ(to_json(describe_world(relayed.world())), to_json(describe_world(unbroken.world())));
  EXPECT_EQ(relayed.call("ledger").value, unbroken.call("ledger").value);
}

TEST(Saves, ShowEveryKindOfState) {
  const RichGame game;
  const Value shown = describe_save(game.start({.seed = 3}).save());
  const Value& host = shown["host"];
  EXPECT_EQ(shown["game"], yaml("{id: sandbox, version: 1.0.0}"));
  EXPECT_EQ(host["seed"], Value("3"));
  EXPECT_EQ(host["variables"], yaml("{story: {chapter: first}}"));
  EXPECT_EQ(host["stack"], yaml("[meadow, menu]"));
  EXPECT_EQ(host["scenes"]["menu"]["state"], Value("paused"));
  EXPECT_EQ(host["scenes"]["cellar"]["state"], Value("dormant"));

  const Value& rich = shown["kits"]["save_rich"]["data"];
  EXPECT_EQ(rich["state"]["diary"].items()[0]["line"], Value("día uno"));
  EXPECT_THAT(to_json(rich["components"]["sample"]), HasSubstr(R"("precise":"NaN")"));
  EXPECT_THAT(to_json(rich["components"]["bag"]), HasSubstr(R"("item":"word)"));
  EXPECT_EQ(rich["timers"].items().size(), 4);
  EXPECT_NE(rich["streams"].find("words"), nullptr);
  EXPECT_EQ(rich["payload"], Value("ODs="));  // "8;"
}

TEST(Saves, HaveNoSectionForAKitWithNoState) {
  const Sandbox game("{game.engine: {}, calendar: {}}");
  const Value kits = describe_save(game.start().save())["kits"];
  EXPECT_NE(kits.find("calendar"), nullptr);
  EXPECT_EQ(kits.find("game.engine"), nullptr);
}

TEST(Saves, AreEqualBytesForEqualStatesHoweverReached) {
  const RichGame game;
  Session direct = game.start();
  direct.set("story.a", 1);
  direct.set("story.b", yaml("{x: 1, y: 2}"));
  direct.set("hero.sample.tag", "last");

  const RichGame elsewhere;
  elsewhere.set_kits(
      "{weather: {}, calendar: {config: {seasons: [spring], ticksPerDay: 5}}, save_rich: {}}");
  Session roundabout = elsewhere.start();
  roundabout.set("hero.sample.tag", "forgotten");
  roundabout.set("hero.sample.tag", "last");
  roundabout.set("story.b", yaml("{y: 2, x: 1}"));
  roundabout.set("story.a", 1);
  expect_same(roundabout, direct);
}

TEST(Saves, KeepLargeColumnsInMemoryAndOnDisk) {
  const Sandbox game("{save_rich: {config: {population: 20000}}}");
  Session world = game.start();
  world.step(3);
  save_to_file(world, game.folder() / "new/folder/large.save");
  EXPECT_TRUE(game.read("new/folder/large.save") == world.save().bytes);
  Session loaded = game.start({.save = SaveData::read(game.folder() / "new/folder/large.save")});
  expect_same(loaded, world);
}

class Damage : public testing::Test {
 protected:
  void SetUp() override { play(world, 3); }

  /// Gives the one code with which both loading and showing refuse it.
  std::string refusal_of(const SaveData& damaged) {
    const auto codes = codes_thrown([&] { world.load(damaged); });
    EXPECT_EQ(codes_thrown([&] { describe_save(damaged); }), codes);
    return codes.size() == 1 ? codes[0] : "none";
  }

  static constexpr std::size_t format_offset = 16;
  RichGame game;
  Session world = game.start();
  SaveData whole = world.save();
};

TEST_F(Damage, ToAnyByteIsNoticedAndChangesNothing) {
  const SaveData before = world.save();
  for (std::size_t at = 0; at < whole.bytes.size(); ++at) {
    SaveData damaged = whole;
    damaged.bytes[at] = static_cast<char>(damaged.bytes[at] ^ (1 << (at % 7 + 1)));
    const bool is_in_format = at / 4 == format_offset / 4;
    ASSERT_EQ(refusal_of(damaged), is_in_format ? "newer-save" : "bad-save") << "byte " << at;
  }
  EXPECT_THAT(diff(before, world.save()), IsEmpty());
}

TEST_F(Damage, ByAnyTruncationOrAdditionIsNoticed) {
  for (std::size_t size = 0; size < whole.bytes.size(); ++size)
    ASSERT_EQ(refusal_of({whole.bytes.substr(0, size)}), "bad-save") << size << " bytes";
  EXPECT_EQ(refusal_of({whole.bytes + '\0'}), "bad-save");
}

// The checksums are made right again, so that the count is what must be noticed.
TEST_F(Damage, ByAHugeCountAnywhereIsNeverTakenOnTrust) {
  const std::vector<std::string_view> blocks = unseal(whole);
  int refused = 0;
  for (std::size_t which = 1; which < blocks.size(); ++which) {
    for (std::size_t at = 0; at + 4 <= blocks[which].size(); ++at) {
      std::vector<ByteWriter> writers(blocks.size());
      for (std::size_t each = 0; each < blocks.size(); ++each) {
        std::string bytes(blocks[each]);
        if (each == which) bytes.replace(at, 4, "\xff\xff\xff\x7f");
        writers[each].put_copy(bytes.data(), bytes.size());
      }
      std::string framing;
      SaveData damaged;
      for (const std::string_view piece : seal(1, writers, framing)) damaged.bytes += piece;
      for (const std::string& code : codes_thrown([&] { describe_save(damaged); })) {
        ASSERT_EQ(code, "bad-save") << "block " << which << ", byte " << at;
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 100);
}

TEST_F(Damage, CannotPassForAnOlderFormat) {
  whole.bytes[format_offset] = 0;
  EXPECT_EQ(refusal_of(whole), "bad-save");
}

TEST_F(Damage, IsToldFromANewerFormat) {
  whole.bytes[format_offset] = 3;
  EXPECT_THAT(text_of(faults_of([&] { world.load(whole); })),
              AllOf(HasSubstr("[newer-save]"), HasSubstr("format 3")));
}

TEST(FailedLoad, OfAnotherGamesSaveNamesBothGames) {
  const Sandbox other;
  other.write("game.yaml", "id: other");
  const Sandbox game;
  const Diagnostics faults = faults_of([&] { game.start().load(other.start().save()); });
  EXPECT_THAT(codes_of(faults), ElementsAre("wrong-game"));
  EXPECT_THAT(text_of(faults), AllOf(HasSubstr("\"other\""), HasSubstr("\"sandbox\"")));
}

TEST(FailedLoad, WhoseRestoredThrowsChangesNothing) {
  const FarmGame game;
  Session poisoned = game.start();
  poisoned.set("save_farm.poisoned", true);

  std::vector<std::uint64_t> ripenings;
  const Watch watch{{"ripened"}, [&](const Event& event) { ripenings.push_back(event.tick); }};
  Session world = game.grown({.watches = {watch}, .rewind_budget = 1 << 20});
  const Diagnostics faults = faults_of([&] { world.load(poisoned.save()); });
  EXPECT_THAT(codes_of(faults), ElementsAre("kit-failed"));
  EXPECT_THAT(text_of(faults), HasSubstr("save_farm failed in restored"));
  EXPECT_EQ(world.earliest_tick(), 0);

  Session twin = game.grown();
  world.step(10);
  twin.step(10);
  expect_same(world, twin);
  EXPECT_THAT(ripenings, ElementsAre(9, 19));
}

TEST(StoppedWorld, CanBeRestoredLoadedOrRewoundButNotSaved) {
  const FarmGame game;
  Session twin = game.grown();
  const std::vector<std::function<void(Session&)>> cures = {
      [&](Session& world) { world.load(twin.save()); }, [&](Session& world) { world.rewind(15); },
      [&](Session& world) { world.restore(twin.snapshot()); }};
  for (const auto& cure : cures) {
    Session world(twin.game(), {.rewind_budget = 1 << 20});
    world.call("sow", yaml("{name: row, crop: kale}"));
    world.step(15);
    EXPECT_THAT(codes_thrown([&] { world.call("spoil"); }), ElementsAre("kit-failed"));

    const auto stopped = ElementsAre("world-stopped");
    EXPECT_THAT(codes_thrown([&] { save_to_file(world, game.folder() / "stopped.save"); }),
                stopped);
    EXPECT_THAT(codes_thrown([&] { world.snapshot(); }), stopped);
    EXPECT_THAT(codes_thrown([&] { world.fork(); }), stopped);
    EXPECT_THAT(codes_thrown([&] { world.step(); }), stopped);
    EXPECT_FALSE(fs::exists(game.folder() / "stopped.save"));

    cure(world);
    expect_same(world, twin);
    world.step(5);
    EXPECT_EQ(world.get("save_farm.coins"), Value(500));
  }
}

TEST(Slots, AreSavedAndLoadedByVerb) {
  const RichGame game;
  Session world = game.start();
  play(world, 10);
  Session twin = world.fork();
  world.call("save_game", "day-1");
  play(world, 10);
  world.call("save_game");
  world.call("load_game", "day-1");
  expect_same(world, twin);
  world.call("load_game");
  EXPECT_EQ(world.tick(), 20);
  EXPECT_TRUE(game.read("saved/quick.save") == world.save().bytes);
  EXPECT_THAT(codes_of(world.take_notices()), IsEmpty());
}

TEST(Slots, AskedForDuringATickAreServedAfterIt) {
  const FarmGame game("{save_farm: {config: {wage: 1, autosaveAt: 4}}}");
  Session world = game.start();
  world.step(9);
  Session saved = game.start({.save = SaveData::read(slot_file(game.folder(), "auto"))});
  EXPECT_EQ(saved.tick(), 5);
  EXPECT_EQ(saved.get("save_farm.coins"), Value(5));
}

TEST(Slots, RefuseNamesThatAreNotPlainWords) {
  const Sandbox game;
  Session world = game.start();
  for (const std::string& slot :
       std::vector<std::string>{"", "../up", "a/b", "a.b", "-x", "é", std::string(65, 'a')}) {
    EXPECT_EQ(world.call("save_game", slot).refusal, "bad-slot") << slot;
    EXPECT_EQ(world.call("load_game", slot).refusal, "bad-slot") << slot;
  }
  EXPECT_FALSE(fs::exists(game.folder() / "saved"));
}

TEST(Slots, ThatFailAreNoticedWhilePlayGoesOn) {
  const FarmGame game;
  Session world = game.grown();
  game.write("saved/junk.save", "junk");
  fs::create_directory(game.folder() / "saved/folder.save");
  world.call("load_game", "missing");
  world.call("load_game", "junk");
  world.call("save_game", "folder");
  EXPECT_THAT(codes_of(world.take_notices()),
              ElementsAre("empty-slot", "bad-save", "unwritable-file"));
  Session twin = game.grown();
  expect_same(world, twin);
}

TEST(Slots, AreNotWrittenByAReplayRewindOrFork) {
  const FarmGame game("{save_farm: {config: {autosaveAt: 20}}}");
  const fs::path saved = game.folder() / "saved";
  Session world = game.grown({.record = RecordOptions{}, .rewind_budget = 1 << 20});
  Session forked = world.fork();
  world.call("save_game");
  world.step(10);
  ASSERT_EQ(fs::remove_all(saved), 3);

  world.rewind(23);
  world.step();
  forked.call("save_game");
  forked.step(10);
  world.save_recording(game.folder() / "run.replay");
  Diagnostics diagnostics;
  replay(world.game(), SaveData::read(game.folder() / "run.replay"), diagnostics);
  EXPECT_EQ(text_of(diagnostics), "");
  EXPECT_FALSE(fs::exists(saved));
}

TEST(Diff, GoesDownToEntityAndField) {
  const RichGame game;
  Session world = game.start();
  world.set("hero.sample.scores", yaml("[1, 2]"));
  const SaveData before = world.save();
  EXPECT_THAT(diff(before, before), IsEmpty());

  world.set("hero.sample.scores", yaml("[1, 3]"));
  world.set("pet.position.x", 1.5);
  world.set("cellar/door.position.y", 2.5);
  world.set("save_rich.motto", "back");
  world.set("hero.stamina", {});
  world.set("story.chapter", "second");
  EXPECT_THAT(diff(before, world.save()),
              ElementsAre("save_rich: pet position.x: 0.0 -> 1.5",
                          "save_rich: cellar/door position.y: 0.0 -> 2.5",
                          "save_rich: hero sample.scores.1: 2 -> 3",
                          R"(save_rich: state.motto: "onward" -> "back")",
                          "host: hero stamina: 100 -> none",
                          R"(host: variables.story.chapter: "first" -> "second")"));
}

TEST(Diff, ShowsDeathsTimersAndVersions) {
  const FarmGame game;
  Session world = game.grown();
  const SaveData before = world.save();
  world.call("uproot", "row");
  game.install_farm("extended");
  reload_files(world);
  EXPECT_THAT(diff(before, world.save()),
              ElementsAre(R"(save_farm: version: "1.0.0" -> "1.1.0")", HasSubstr("row plant: {"),
                          "save_farm: state.luck: none -> 7", HasSubstr("timers.1: "),
                          "host: row alive: true -> false"));
}

TEST(Diff, FindsSomethingWheneverTheBytesDiffer) {
  const RichGame game;
  Session world = game.start();
  for (int i = 0; i < 40; ++i) {
    const SaveData before = world.save();
    world.call(i % 2 == 0 ? "stir" : "shift");
    const SaveData after = world.save();
    ASSERT_NE(before.bytes, after.bytes);
    EXPECT_THAT(diff(before, after), testing::Not(IsEmpty()));
  }
}

}  // namespace
}  // namespace kithost::test
