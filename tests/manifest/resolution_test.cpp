#include <algorithm>

#include "authoring/host.hpp"
#include "manifest/discovery.hpp"
#include "support/kits.hpp"

namespace kithost::test::loading {
namespace {

namespace fs = std::filesystem;

struct Resolved {
  Lines kits;  ///< In load order.
  Lines versions;
  Diagnostics faults;
};

Resolved resolve(const Sandbox& box, const Lines& folders = {}) {
  std::vector<fs::path> paths;
  paths.reserve(folders.size());
  for (const std::string& folder : folders) paths.push_back(box.folder() / folder);
  Resolved result;
  for (const ManifestPtr& kit : read_game_kits(disk_files(), box.folder(), paths, result.faults)) {
    result.kits.push_back(kit->id);
    result.versions.push_back(kit->version.to_string());
  }
  return result;
}

TEST(Discovery, PrefersTheGamesOwnKitAndThenEachPathInTurn) {
  const Sandbox box("{a: {}}");
  add_kit(box, "a", "", "2.0.0", "first");
  add_kit(box, "a", "", "3.0.0", "second");
  EXPECT_EQ(resolve(box, {"first", "second"}).versions, Lines{"2.0.0"});
  EXPECT_EQ(resolve(box, {"absent", "second", "first"}).versions, Lines{"3.0.0"});
  add_kit(box, "a", "", "1.0.0");
  EXPECT_EQ(resolve(box, {"first", "second"}).versions, Lines{"1.0.0"});
}

TEST(Discovery, TakesTheFirstKitEvenWhenALaterOneWouldFit) {
  const Sandbox box("{a: {version: '^2'}}");
  add_kit(box, "a");
  add_kit(box, "a", "", "2.0.0", "later");
  EXPECT_EQ(located(resolve(box, {"later"}).faults), Lines{"version-mismatch game.yaml:3"});
}

TEST(Discovery, KnowsAKitByItsIdAndTakesAPathThatIsOne) {
  const Sandbox box("{a: {}, b: {}}");
  box.write("kits/a-main/kit.yml", "id: a\nversion: 1.0.0\n");
  box.write("elsewhere/kit.json", R"({"id": "b", "version": "1.0.0"})");
  const Resolved found = resolve(box, {"elsewhere"});
  EXPECT_EQ(found.kits, (Lines{"a", "b"}));
  EXPECT_EQ(located(found.faults), Lines{});
}

TEST(Discovery, RefusesOneIdTwiceInOneFolderButIgnoresABackup) {
  const Sandbox box("{a: {}}");
  add_kit(box, "a");
  box.write("kits/a.bak/kit.yaml", "id: a\nversion: 0.9.0\n");
  EXPECT_EQ(located(resolve(box).faults), Lines{});
  box.write("kits/a copy/kit.yaml", "id: a\nversion: 0.9.0\n");
  EXPECT_EQ(located(resolve(box).faults), Lines{"duplicate-kit kit.yaml:1"});
}

TEST(Discovery, ReportsABrokenKitOnlyToAGameThatWantsIt) {
  const Sandbox box("{a: {}}");
  add_kit(box, "a");
  box.write("kits/b/kit.yaml", "id: b\nid: b\n");
  add_kit(box, "b", "", "1.0.0", "later");
  EXPECT_EQ(located(resolve(box, {"later"}).faults), Lines{});
  box.set_kits("{b: {}}");
  EXPECT_EQ(located(resolve(box, {"later"}).faults), Lines{"duplicate-key kit.yaml:2"});
}

TEST(Discovery, HelpsToFindAMissingKit) {
  const Sandbox box("{lanturn: {}}");
  add_kit(box, "lantern", "requires: {oil: '^1'}");
  EXPECT_EQ(located(resolve(box).faults), Lines{"missing-kit game.yaml:3"});
  EXPECT_THAT(wording(resolve(box).faults), HasSubstr("did you mean \"lantern\"?"));

  box.set_kits("{lantern: {}}");
  box.write("kits/fuel/kit.yaml", "id: oil\nid: oil\n");
  const Diagnostics faults = resolve(box).faults;
  EXPECT_EQ(located(faults), (Lines{"missing-kit kit.yaml:3", "warning duplicate-key kit.yaml:2"}));
  EXPECT_THAT(wording(faults), HasSubstr("lantern requires the kit \"oil\""));
  EXPECT_THAT(wording(faults), HasSubstr((box.folder() / "kits").string()));
}

TEST(Resolution, ChecksRangesAsNpmDoes) {
  struct Case {
    const char* range;
    const char* version;
    bool fits;
  };
  const Sandbox box("{a: {}}");
  for (const auto& [range, version, fits] :
       std::initializer_list<Case>{{"^1.2", "1.9.0", true},
                                   {"^1.2", "1.1.0", false},
                                   {"^1.2", "2.0.0", false},
                                   {"^0.2", "0.3.0", false},
                                   {"~1.2.3", "1.2.9", true},
                                   {"1.x || >=3", "3.1.0", true},
                                   {"^1.0", "1.1.0-beta.1", false},
                                   {"*", "1.1.0-beta.1", false},
                                   {"^1.1.0-beta.1", "1.1.0-beta.2", true},
                                   {"^1.1.0-beta.1", "1.2.0-beta.1", false}}) {
    add_kit(box, "a", fmt::format("requires: {{b: '{}'}}", range));
    add_kit(box, "b", "", version);
    EXPECT_EQ(located(resolve(box).faults), fits ? Lines{} : Lines{"version-mismatch kit.yaml:3"})
        << range << " and " << version;
  }
}

TEST(Resolution, GivesAGameAPreReleaseUnlessItsRangeExcludesOne) {
  const Sandbox box("{a: {}}");
  add_kit(box, "a", "", "1.1.0-rc.1");
  EXPECT_EQ(located(resolve(box).faults), Lines{});
  box.set_kits("{a: {version: '^1'}}");
  EXPECT_THAT(wording(resolve(box).faults), HasSubstr("such as \"^1.1.0-rc.1\""));
}

TEST(Resolution, NeverLoadsAnOptionalKitButOrdersAndChecksOneThatIsThere) {
  const Sandbox box("{a: {}}");
  add_kit(box, "a", "optional: {z: '^1', nowhere: '^1'}");
  add_kit(box, "z");
  EXPECT_EQ(resolve(box).kits, Lines{"a"});
  box.set_kits("{a: {}, z: {}}");
  EXPECT_EQ(resolve(box).kits, (Lines{"z", "a"}));
  EXPECT_EQ(located(resolve(box).faults), Lines{});
  add_kit(box, "z", "", "2.0.0");
  EXPECT_EQ(located(resolve(box).faults), Lines{"version-mismatch kit.yaml:3"});
}

TEST(Resolution, FindsAConflictOnlyWithALoadedKitInRange) {
  const Sandbox box("{a: {}}");
  add_kit(box, "a", "conflicts: {c: '<2'}");
  add_kit(box, "b", "requires: {c: '>=1.0.0-0'}");
  add_kit(box, "c");
  EXPECT_EQ(located(resolve(box).faults), Lines{});
  box.set_kits("{a: {}, b: {}}");
  for (const char* version : {"1.0.0", "1.0.0-beta"}) {
    add_kit(box, "c", "", version);
    EXPECT_EQ(located(resolve(box).faults), Lines{"kit-conflict kit.yaml:3"}) << version;
  }
  add_kit(box, "c", "", "2.0.0");
  EXPECT_EQ(located(resolve(box).faults), Lines{});
}

TEST(Resolution, ShowsEachCycleAsAPath) {
  const Sandbox box("{a: {}, x: {}}");
  add_kit(box, "a", "requires: {b: '*'}");
  add_kit(box, "b", "requires: {c: '*'}");
  add_kit(box, "c", "requires: {d: '*'}");
  add_kit(box, "d", "optional: {b: '*'}");
  add_kit(box, "x", "requires: {x: '*'}");
  const Diagnostics faults = box.check();
  EXPECT_EQ(located(faults), Lines(2, "dependency-cycle kit.yaml:3"));
  EXPECT_THAT(wording(faults), HasSubstr(": b -> c -> d -> b\n"));
  EXPECT_THAT(wording(faults), HasSubstr(": x -> x\n"));
}

TEST(Resolution, GivesOneOrderWhateverTheOrderInTheGame) {
  const Sandbox box;
  add_kit(box, "a", "requires: {y: '*', d: '*'}");
  add_kit(box, "b", "optional: {a: '*'}");
  add_kit(box, "d", "requires: {y: '*'}");
  for (const char* id : {"c", "y", "z"}) add_kit(box, id);
  Lines listed = {"a", "b", "c", "z"};
  do {
    box.set_kits(fmt::format("{{{}: {{}}}}", fmt::join(listed, ": {}, ")));
    EXPECT_EQ(resolve(box).kits, (Lines{"c", "y", "d", "a", "b", "z"}));
  } while (std::ranges::next_permutation(listed).found);
}

TEST(Resolution, AllowsAThousandKitsAndNoMore) {
  const Sandbox box("{k1: {}}");
  for (int i = 0; i < 1000; ++i) {
    add_kit(box, fmt::format("k{}", i), fmt::format("requires: {{k{}: '*'}}", i + 1));
  }
  add_kit(box, "k1000");
  const GamePtr game = box.open();
  EXPECT_EQ(project_of(*game).configs.size(), 1000U);
  EXPECT_EQ(project_of(*game).catalog.manifests().back()->id, "k1");
  box.set_kits("{k0: {}}");
  const Diagnostics faults = box.check();
  EXPECT_EQ(located(faults), Lines{"limit-exceeded kit.yaml:3"});
  EXPECT_THAT(wording(faults), HasSubstr("1000 kits"));
}

TEST(Resolution, NeedsNoLibrary) {
  const Sandbox box("{a: {}}");
  add_kit(box, "a", "library: a\nabi: '1.0'\nrequires: {b: '*'}");
  add_kit(box, "b", "library: b\nabi: '1.0'");
  box.write("kits/b/b.so", "not a library");
  EXPECT_EQ(resolve(box).kits, (Lines{"b", "a"}));
  EXPECT_EQ(located(resolve(box).faults), Lines{});
  EXPECT_EQ(codes_of(box.check()), (Lines{"bad-library", "missing-library"}));
}

}  // namespace
}  // namespace kithost::test::loading
