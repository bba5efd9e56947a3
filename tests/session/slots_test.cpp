#include <future>
#include <map>

#include "saves/support.hpp"
#include "session/save_keeper.hpp"
#include "session/save_slots.hpp"

namespace kithost::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

/// Its clock stands still, so the order of saves cannot depend on it.
class MemoryStorage final : public Storage {
 public:
  [[nodiscard]] std::vector<Entry> list() const override {
    std::vector<Entry> entries;
    entries.reserve(files.size());
    for (const auto& [name, file] : files)
      entries.push_back({name, file.first.size(), file.second});
    return entries;
  }
  [[nodiscard]] std::string read(const std::string& name) const override {
    ++reads;
    return files.at(name).first;
  }
  void write(const std::string& name, std::string_view bytes, Time modified) override {
    if (name == full_at) throw Error("unwritable-file", {}, "it cannot be written: No room");
    files[name] = {std::string(bytes), modified};
  }
  void remove(const std::string& name) override { files.erase(name); }
  [[nodiscard]] Time now() const override { return {}; }
  [[nodiscard]] std::string locate(const std::string& name) const override { return name; }

  std::map<std::string, std::pair<std::string, Time>> files;
  std::string full_at;
  mutable std::size_t reads = 0;
};

class SlotRules : public ::testing::Test {
 protected:
  Session start(std::uint64_t seed, AutosaveOptions autosave = {}) {
    return game.start({.seed = seed, .storage = storage, .autosave = std::move(autosave)});
  }

  /// Newest first, each as NAME=TICK.
  static std::vector<std::string> listed(Session& world) {
    std::vector<std::string> saves;
    const CommandResult answer = world.call("get_saves");
    for (const Value& save : answer.value.items()) {
      saves.push_back(std::string(save["slot"].as_text()) + "=" +
                      std::to_string(save["tick"].as_integer()));
    }
    return saves;
  }

  static void play_and_save(Session& world, int times) {
    for (; times > 0; --times) {
      world.step();
      world.call("save_game");
    }
  }

  static void play_and_autosave(Session& world, int times) {
    for (; times > 0; --times) {
      world.step();
      world.autosave();
    }
  }

  FarmGame game;
  std::shared_ptr<MemoryStorage> storage = std::make_shared<MemoryStorage>();
};

TEST_F(SlotRules, ASlotKeepsItsTenNewestEarlierSaves) {
  Session world = start(1);
  play_and_save(world, 14);
  const std::vector<std::string> saves = listed(world);
  ASSERT_THAT(saves, SizeIs(11));
  EXPECT_EQ(saves.front(), "quick=14");
  EXPECT_EQ(saves.back(), "quick@4=4");
  world.call("load_game", "quick@7");
  EXPECT_EQ(world.tick(), 7);
}

TEST_F(SlotRules, TheFurthestSaveOfEachPlaythroughOutlivesAnyNumberOfOthers) {
  Session saved = start(1);
  saved.step(100);
  play_and_save(saved, 2);
  Session autosaved = start(2);
  autosaved.step(200);
  play_and_autosave(autosaved, 3);
  for (const std::uint64_t seed : {3, 1, 2}) {
    Session fresh = start(seed);
    play_and_save(fresh, 15);
    play_and_autosave(fresh, 40);
  }
  const std::vector<std::string> saves = listed(saved);
  EXPECT_THAT(saves, Contains("quick@2=102"));
  EXPECT_THAT(saves, Contains("autosave-3@1=203"));
  EXPECT_THAT(saves, Not(Contains("quick@1=101")));
}

TEST_F(SlotRules, AutosavesRotateAndOnlyFollowAChange) {
  Session world = start(1);
  world.call("connect_sender", "someone");
  world.autosave();
  EXPECT_THAT(listed(world), IsEmpty());
  play_and_autosave(world, 5);
  world.autosave();
  EXPECT_THAT(listed(world), ElementsAre("autosave-2=5", "autosave-1=4", "autosave-3=3"));
  world.set("save_farm.coins", 9);
  world.autosave();
  EXPECT_EQ(listed(world).front(), "autosave-3=5");
}

TEST_F(SlotRules, TheAutosaveBeforeALoadSparesWhatIsLoaded) {
  Session world = start(1);
  play_and_autosave(world, 3);
  world.step(10);
  world.call("load_game", "autosave-1");
  EXPECT_EQ(world.tick(), 1);
  EXPECT_THAT(listed(world), ElementsAre("autosave-2=13", "autosave-3=3", "autosave-1=1"));
}

TEST_F(SlotRules, TheSaveThatALoadHadToChangeIsKeptForGood) {
  Session before = FarmGame("{save_farm: {}, save_farmhand: {}}").start({.storage = storage});
  play_and_save(before, 1);
  const std::string original = storage->read("quick.save");

  Session world = start(0);
  world.call("load_game");
  ASSERT_THAT(codes_of(world.take_notices()), Contains("absent-kit"));
  EXPECT_THAT(storage->files, SizeIs(1));
  play_and_save(world, 15);
  EXPECT_EQ(listed(world).back(), "quick@1=1");
  EXPECT_TRUE(storage->read("quick@1.backup.save") == original);
}

TEST_F(SlotRules, AFailedWriteChangesNothingAndIsTriedAgain) {
  Session world = start(1);
  play_and_save(world, 1);
  const auto before = storage->files;
  world.saves()->take_news();
  storage->full_at = "quick.save";
  play_and_save(world, 1);
  storage->full_at = "autosave-1.save";
  play_and_autosave(world, 2);
  EXPECT_TRUE(storage->files == before);
  EXPECT_FALSE(world.saves()->wait());
  const SaveNews news = world.saves()->take_news();
  ASSERT_THAT(news.for_player, SizeIs(2));
  EXPECT_EQ(news.for_player[0].text, "The game was not saved: No room.");

  storage->full_at.clear();
  world.autosave();
  EXPECT_TRUE(world.saves()->wait());
  EXPECT_EQ(listed(world).front(), "autosave-1=4");
}

TEST_F(SlotRules, TheWorldGoesOnUnchangedWhileAnAutosaveIsWritten) {
  std::packaged_task<void()> write;
  Session world = start(1, {.run_in_background = [&](std::function<void()> job) {
                          write = std::packaged_task<void()>(std::move(job));
                          return write.get_future();
                        }});
  EXPECT_THAT(listed(world), IsEmpty());
  Session twin = world.fork();
  play_and_autosave(world, 1);
  world.step(5);
  EXPECT_TRUE(world.saves()->poll());
  EXPECT_THAT(listed(world), IsEmpty());
  write();
  EXPECT_THAT(listed(world), ElementsAre("autosave-1=1"));
  twin.step(6);
  expect_same(world, twin);
}

TEST_F(SlotRules, NothingIsWrittenUntilTheOfferIsAnswered) {
  game.write("game.yaml", "id: sandbox\nkits: {save_farm: {config: {autosaveAt: 2}}}");
  Session first = start(1);
  first.call("save_game");
  Session world = start(2, {.offers_continue = true});
  play_and_autosave(world, 5);
  EXPECT_THAT(listed(world), ElementsAre("quick=0"));
  EXPECT_TRUE(world.saves()->status().offers_continue);

  world.call("sow", yaml("{name: row, crop: kale}"));
  world.autosave();
  EXPECT_THAT(listed(world), ElementsAre("autosave-1=5", "auto=3", "quick=0"));
  EXPECT_FALSE(world.saves()->status().offers_continue);
}

TEST_F(SlotRules, ListingReadsAFileOnceAndMarksDamage) {
  Session world = start(1);
  world.call("save_game", yaml("{slot: good, label: Before the storm}"));
  storage->files["bad.save"] = storage->files["good.save"];
  storage->files["bad.save"].first.back() ^= 1;
  EXPECT_EQ(world.call("get_save", "good").value["label"], Value("Before the storm"));
  const std::size_t reads = storage->reads;
  EXPECT_EQ(world.call("get_save", "bad").value["problem"], Value("bad-save"));
  EXPECT_EQ(world.call("get_save", "none").value["kind"], Value("empty"));
  EXPECT_EQ(storage->reads, reads);
}

}  // namespace
}  // namespace kithost::test
