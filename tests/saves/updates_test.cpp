// A game that changes under a save, or under a running world.

#include <malloc.h>

#include <algorithm>
#include <fstream>

#include "authoring/file_watch.hpp"
#include "authoring/host.hpp"
#include "platform/shared_library.hpp"
#include "saves/support.hpp"

// Null unless a sanitizer has taken malloc's place.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" [[gnu::weak, gnu::visibility("default")]] std::size_t
__sanitizer_get_current_allocated_bytes();
// NOLINTEND(bugprone-reserved-identifier)

namespace kithost::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* farm_and_hand = "{save_farm: {}, save_farmhand: {}}";

/// Both ways of meeting a changed game must do the same.
class Update : public testing::TestWithParam<std::string> {
 protected:
  /// Gives the errors if it was refused, and otherwise the warnings.
  Diagnostics update() {
    const SaveData before = world.save();
    Diagnostics faults = faults_of([&] {
      if (GetParam() == "Reload") return reload_files(world);
      world = game.start({.save = before});
    });
    if (faults.empty()) return world.take_notices();
    EXPECT_THAT(diff(before, world.save()), IsEmpty());
    return faults;
  }

  Diagnostics update_to(const std::string& build) {
    game.install_farm(build);
    return update();
  }

  Diagnostics update_kits(std::string_view kits) {
    game.set_kits(kits);
    return update();
  }

  FarmGame game;
  Session world = game.grown();
};

INSTANTIATE_TEST_SUITE_P(By, Update, testing::Values("Load", "Reload"),
                         [](const auto& each) { return each.param; });

TEST_P(Update, RunsRebuiltCodeOnTheSameState) {
  const StateHash before = world.hash();
  EXPECT_EQ(text_of(update_to("rebuilt")), "");
  EXPECT_EQ(world.hash(), before);
  world.step();
  EXPECT_EQ(world.get("row.plant.height"), Value(115));
}

TEST_P(Update, TakesNewConfigAndContent) {
  game.write("content/crops/kale.yaml", "price: 1000");
  EXPECT_EQ(text_of(update_kits("{save_farm: {config: {wage: 1}}}")), "");
  world.step(5);
  EXPECT_EQ(world.get("save_farm.coins"), Value(250 + 5 + 1000));
}

TEST_P(Update, GivesNewFieldsTheirDefaults) {
  EXPECT_EQ(text_of(update_to("extended")), "");
  EXPECT_EQ(world.get("row.plant"), yaml("{crop: kale, height: 15, water: 0.5}"));
  EXPECT_EQ(describe_world(world.world())["kits"]["save_farm"],
            yaml("{starts: 1, coins: 250, harvests: 1, poisoned: false, luck: 7}"));
  world.step(5);
  EXPECT_EQ(world.get("save_farm.coins"), Value(1500)) << "the timer's event gains its bonus";
}

TEST_P(Update, LeavesDependentsWorkingUnrebuilt) {
  EXPECT_EQ(text_of(update_kits(farm_and_hand)), "");
  world.call("sow", "second");
  game.log.clear();
  EXPECT_EQ(text_of(update_to("extended")), "");
  EXPECT_THAT(game.log, ElementsAre("save_farmhand@15: restored"));
  world.step(10);
  EXPECT_EQ(describe_world(world.world())["kits"]["save_farmhand"],
            yaml("{heard: 2, tallest: 25}"));
}

TEST_P(Update, IsRefusedWhenItWouldBreakADependent) {
  update_kits(farm_and_hand);
  EXPECT_THAT(text_of(update_to("migrating")), AllOf(HasSubstr("error["), HasSubstr("farmhand")));
  world.step();
  EXPECT_EQ(world.get("save_farmhand.tallest"), Value(16));
}

TEST_P(Update, StartsANewKitOnceWithItsVariables) {
  EXPECT_EQ(text_of(update_kits("{save_farm: {}, save_rich: {}}")), "");
  EXPECT_EQ(world.get("story.chapter"), Value("first"));
  world.set("story.chapter", "second");
  EXPECT_EQ(text_of(update()), "");
  EXPECT_EQ(world.get("story.chapter"), Value("second"));
  EXPECT_EQ(world.get("save_farm.starts"), Value(1));
  EXPECT_EQ(world.get("row.plant.height"), Value(15));
}

TEST_P(Update, CarriesRenamedFieldsComponentsAndEvents) {
  update_to("migrating");
  EXPECT_EQ(world.get("row.shoot"), yaml("{crop: kale, stature: 15, roots: 0}"));
  world.step(4);
  EXPECT_EQ(world.get("save_farm.reaped"), Value(1));
  world.step();
  EXPECT_EQ(world.get("save_farm.reaped"), Value(2));
}

TEST_P(Update, MigratesOnceByCallback) {
  update_to("migrating");
  update();
  EXPECT_EQ(world.get("save_farm.coins"), Value(2.5));
  EXPECT_THAT(game.log,
              ElementsAre("save_farm@15: from 1.0.0: 1 plants, the first 15 high; 1 timers"));
}

TEST_P(Update, WarnsOfEachOldFieldThatAMigrateNeverRead) {
  const Diagnostics warnings = update_to("migrating");
  EXPECT_THAT(codes_of(warnings), ElementsAre("dropped-data"));
  EXPECT_THAT(text_of(warnings), HasSubstr("saved data: state.poisoned\n"));
}

TEST_P(Update, WidensANumberWithNoMigration) {
  update_to("retyped");
  EXPECT_EQ(world.get("save_farm.coins"), Value(250.0));
}

TEST_P(Update, RefusesAnOlderKitThatMightMisreadItsData) {
  update_to("extended");
  const Diagnostics faults = update_to("first");
  EXPECT_THAT(codes_of(faults), ElementsAre("newer-save"));
  EXPECT_THAT(text_of(faults), AllOf(HasSubstr("error["), HasSubstr("save_farm 1.1.0")));
}

TEST_P(Update, ParksDataThatHasNoPlaceUntilItHasOne) {
  const auto extend = [&] {
    game.install_farm("extended");
    std::string manifest = game.read("kits/save_farm/kit.yaml");
    game.write("kits/save_farm/kit.yaml", manifest.replace(manifest.find("1.1.0"), 5, "1.0.0"));
    update();
  };
  extend();
  world.set("row.plant.water", 0.25);
  world.set("save_farm.luck", 1);
  const StateHash before = world.hash();
  const Diagnostics warnings = update_to("first");
  EXPECT_THAT(codes_of(warnings), ElementsAre("dropped-data"));
  EXPECT_THAT(text_of(warnings), HasSubstr("plant.water; ripened.bonus; state.luck"));
  EXPECT_EQ(text_of(update()), "") << "it is news only once";
  extend();
  EXPECT_EQ(world.hash(), before);
}

TEST_P(Update, ParksATimerWhoseEventHasGone) {
  // The old name of the event is known only to this kit's `renamedFrom`.
  game.install_farm("retyped");
  const std::string manifest = game.read("kits/save_farm/kit.yaml");
  const std::string_view link = "renamedFrom: ripened, ";
  game.write("kits/save_farm/kit.yaml",
             std::string(manifest).erase(manifest.find(link), link.size()));
  EXPECT_THAT(text_of(update()), HasSubstr("timers for save_farm.ripened"));
  world.step(50);
  EXPECT_EQ(world.get("save_farm.reaped"), Value(1));

  game.write("kits/save_farm/kit.yaml", manifest);
  update();
  world.step(4);
  EXPECT_EQ(world.get("save_farm.reaped"), Value(1));
  world.step();
  EXPECT_EQ(world.get("save_farm.reaped"), Value(2)) << "it had five ticks to go";
}

TEST_P(Update, LeavesWhatAMigrateWroteWhenContentSetsItForTheFirstTime) {
  update_kits("{save_farm: {}, game.engine: {}}");
  game.write("content/world.yaml", "instances: [{id: pot, components: {plant: {}}}]");
  update();
  game.write("content/world.yaml", "instances: [{id: pot, components: {shoot: {roots: 5}}}]");
  game.install_farm("migrating");
  update_kits("{save_farm: {config: {readsPoison: true}}, game.engine: {}}");
  EXPECT_EQ(world.get("pot.shoot.roots"), Value(0));
}

TEST_P(Update, KeepsTheNameOfContentThatHasGone) {
  fs::remove(game.folder() / "content/crops/kale.yaml");
  const Diagnostics warnings = update();
  EXPECT_THAT(codes_of(warnings), ElementsAre("missing-content"));
  EXPECT_THAT(text_of(warnings), AllOf(HasSubstr("warning["), HasSubstr("crop \"kale\"")));
  world.step(10);
  EXPECT_EQ(world.get("row.plant.crop"), Value("kale"));

  game.write("content/crops/kale.yaml", "price: 1");
  EXPECT_EQ(text_of(update()), "");
  world.step(10);
  EXPECT_EQ(world.get("save_farm.coins"), Value(251));
}

TEST_P(Update, ThatFailsInAnyCallbackChangesNothing) {
  game.install_farm("migrating");
  for (const std::string callback : {"setup", "load", "migrate", "restored", "save"}) {
    const Diagnostics faults = update_kits("{save_farm: {config: {failIn: " + callback + "}}}");
    EXPECT_THAT(codes_of(faults), ElementsAre("kit-failed"));
    EXPECT_THAT(text_of(faults), HasSubstr("failed in " + callback));
  }
  world.step();
  EXPECT_EQ(world.get("row.plant.height"), Value(16));
}

TEST_P(Update, CarriesAnAbsentKitUntilItReturns) {
  const auto section = [&] { return to_json(describe_save(world.save())["kits"]["save_rich"]); };
  update_kits("{save_farm: {}, save_rich: {}}");
  const std::string carried = section();
  const Value hero = world.get("hero.sample");
  const Value ledger = world.call("ledger").value;

  const Diagnostics warnings = update_kits("{save_farm: {}}");
  EXPECT_THAT(codes_of(warnings), ElementsAre("absent-kit"));
  EXPECT_THAT(text_of(warnings), AllOf(HasSubstr("warning["), HasSubstr("\"save_rich\" 1.0.0")));
  EXPECT_FALSE(world.hash().sections.contains("save_rich"));
  // The newborn takes the slot of the dead, and must not inherit its components.
  world.call("uproot", "pet");
  world.call("uproot", "meadow/door");
  world.call("sow", "pet");
  world.call("sow", "sprout");
  world.step(50);
  world = world.fork();
  EXPECT_THAT(codes_of(update()), ElementsAre("absent-kit"));
  EXPECT_EQ(section(), carried);

  EXPECT_EQ(text_of(update_kits("{save_farm: {}, save_rich: {}}")), "");
  EXPECT_EQ(to_json(world.get("hero.sample")), to_json(hero));
  EXPECT_EQ(world.call("ledger").value, ledger);
  EXPECT_FALSE(world.find("pet.creature.size"));
  EXPECT_FALSE(world.find("pet.position.x"));
  EXPECT_FALSE(world.find("sprout.position.x"));
  EXPECT_EQ(world.get("pet.plant.height"), Value(50));
  // The dead door's timer was due first. The alarm has waited, with five ticks to go.
  world.step(4);
  EXPECT_EQ(world.get("save_rich.rings"), Value(0));
  world.step();
  EXPECT_EQ(world.get("save_rich.rings"), Value(1));
}

TEST(AbsentKit, ThatReturnsAtOnceLeavesNoTrace) {
  const RichGame game;
  Session world = game.start();
  play(world, 100);
  const Sandbox bare;
  Session returned = game.start({.save = bare.start({.save = world.save()}).save()});
  play(world, 50);
  play(returned, 50);
  expect_same(returned, world);
}

TEST(Reload, OfABadEditLeavesTheOldVersionRunning) {
  const FarmGame game;
  Session world = game.grown();
  Session twin = game.grown();
  const std::string library = game.read("kits/save_farm/save_farm.so");
  const std::string manifest = game.read("kits/save_farm/kit.yaml");
  struct Edit {
    std::string file, bytes, code;
  };
  for (const Edit& edit : std::vector<Edit>{
           {"kits/save_farm/save_farm.so", "", "bad-library"},
           {"kits/save_farm/save_farm.so", library.substr(0, 4096), "bad-library"},
           {"kits/save_farm/save_farm.so", library.substr(0, library.size() - 1), "bad-library"},
           {"kits/save_farm/kit.yaml", manifest + "  wilt: {}\n", "stale-library"},
           {"content/crops/kale.yaml", "price: dear", "wrong-type"},
           {"game.yaml", "{id: sandbox, kits: {save_farm: {config: {wage: []}}}}", "wrong-type"},
           {"game.yaml", "{id: other, kits: {save_farm: {}}}", "wrong-game"}}) {
    const std::string good = game.read(edit.file);
    game.write(edit.file, edit.bytes);
    EXPECT_THAT(codes_thrown([&] { reload_files(world); }), ElementsAre(edit.code)) << edit.file;
    world.step(5);
    twin.step(5);
    expect_same(world, twin);
    game.write(edit.file, good);
  }
  reload_files(world);
  expect_same(world, twin);
}

TEST(Reload, IsPerWorldAndUnloadsOldCodeWithItsLastUser) {
  const FarmGame game;
  Session world = game.grown();
  std::optional<Session> forked = world.fork();
  const std::string old_code = library_of(*world.game(), "save_farm")->loaded_path;
  game.install_farm("rebuilt");
  reload_files(world);
  world.step();
  forked->step();
  EXPECT_EQ(world.get("row.plant.height"), Value(115));
  EXPECT_EQ(forked->get("row.plant.height"), Value(16));
  EXPECT_TRUE(is_loaded(old_code));
  forked.reset();
  EXPECT_FALSE(is_loaded(old_code));
}

TEST(Reload, KeepsWatches) {
  const FarmGame game;
  std::vector<Value> heard;
  const Watch watch{{"ripened"}, [&](const Event& event) { heard.push_back(event.data); }};
  Session world = game.grown({.watches = {watch}});
  game.install_farm("extended");
  game.set_kits("{calendar: {}, save_farm: {}}");
  reload_files(world);
  world.step(5);
  EXPECT_THAT(heard, ElementsAre(yaml("{plant: row}"), yaml("{plant: row, bonus: 1000}")));
}

struct Footprint {
  bool is_sanitized = __sanitizer_get_current_allocated_bytes != nullptr;
  std::size_t heap = is_sanitized ? __sanitizer_get_current_allocated_bytes()
                                  : ::mallinfo2().uordblks + ::mallinfo2().hblkhd;
  std::ptrdiff_t descriptors = std::distance(fs::directory_iterator("/proc/self/fd"), {});
  std::size_t mappings = 0;
  std::size_t library_mappings = 0;

  Footprint() {
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) {
      // A sanitizer keeps freed blocks mapped, so under one only files count.
      mappings += !is_sanitized || line.find('/') != std::string::npos ? 1 : 0;
      library_mappings += line.find("save_farm") != std::string::npos ? 1 : 0;
    }
  }
};

TEST(Reload, AThousandTimesLeavesMemoryAndOpenFilesFlat) {
  const FarmGame game;
  // With no search path, or most of the time would go on reading every fixture's manifest.
  Diagnostics diagnostics;
  const SessionOptions options{.save = game.grown().save(), .rewind_budget = 1 << 20};
  Session world(Host().open(game.folder(), {}, diagnostics), options);
  const auto reload_twice = [&] {
    for (const char* build : {"rebuilt", "first"}) {
      game.install_farm(build);
      reload_files(world);
      world.step();
    }
  };
  for (int i = 0; i < 25; ++i) reload_twice();
  const Footprint before;
  for (int i = 0; i < 500; ++i) reload_twice();
  const Footprint after;

  EXPECT_EQ(world.get("row.plant.height"), Value(15 + 525 * 101));
  EXPECT_EQ(after.descriptors, before.descriptors);
  EXPECT_GT(before.library_mappings, 0);
  EXPECT_EQ(after.library_mappings, before.library_mappings);
  // An allocator maps and caches a little as it pleases: far less than one block for each reload.
  EXPECT_LT(after.mappings, before.mappings + 100);
  EXPECT_GT(before.heap, 0);
  EXPECT_LT(after.heap, before.heap + 24'000);
}

TEST(FileWatch, ReportsEachChangeOnceItHasSettled) {
  const FarmGame game;
  FileWatch watch(*game.open());
  const auto polls = [&] { return std::vector{watch.poll(), watch.poll(), watch.poll()}; };
  for (const char* file : {"game.yaml", "content/crops/kale.yaml", "content/crops/new/new.yaml",
                           "kits/save_farm/kit.yaml", "kits/save_farm/save_farm.so",
                           "kits/save_farm/build/libsave_farm.so"}) {
    game.write(file, "half");
    EXPECT_FALSE(watch.poll()) << file;
    game.write(file, "half and half");
    EXPECT_THAT(polls(), ElementsAre(false, true, false)) << file;
  }
  fs::remove(game.folder() / "content/crops/leek.yaml");
  EXPECT_THAT(polls(), ElementsAre(false, true, false));

  for (const char* file : {"saved/quick.save", "kits/save_farm/farm.cpp", "content/.kale.swp"})
    game.write(file, "no concern of a running game");
  EXPECT_THAT(polls(), ElementsAre(false, false, false));
}

}  // namespace
}  // namespace kithost::test
