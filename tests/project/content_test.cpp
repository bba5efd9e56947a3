#include "authoring/host.hpp"
#include "manifest/manifest_cache.hpp"
#include "support/kits.hpp"

namespace kithost::test::loading {
namespace {

using ::testing::UnorderedElementsAre;

constexpr std::string_view atlas = R"(config:
  type: object
  additionalProperties: false
  properties:
    home: {type: string, refersTo: room}
    grid:
      type: object
      properties: {width: {type: integer, minimum: 1, default: 8}, height: {type: integer, default: 6}}
content:
  legend: {file: legend}
  room:
    folder: rooms
    schema:
      type: object
      additionalProperties: false
      properties:
        size: {type: integer, default: 1}
        next: {type: string, refersTo: room}
        icon: {type: string, refersTo: asset})";

class GameFiles : public ::testing::Test {
 protected:
  GameFiles() { add_kit(box, "atlas", atlas); }

  Project read(const Value& overrides = {}) {
    faults = {};
    return read_project(disk_files(), box.folder(), {}, overrides, faults);
  }

  /// The documents of one of atlas's kinds, which must have no fault.
  Value documents(std::string_view kind = "room") {
    const Project project = read();
    EXPECT_EQ(located(faults), Lines{});
    return project.documents.at(
        project.catalog.index_of(*project.catalog.find(KH_KIND_CONTENT, "atlas", kind)));
  }

  Lines check() {
    faults = box.check();
    return located(faults);
  }

  Sandbox box{"{atlas: {}}"};
  Diagnostics faults;
};

using GameContent = GameFiles;
using GameConfig = GameFiles;

TEST_F(GameFiles, AreFoundByTheFolderOrByGameYaml) {
  EXPECT_EQ(find_game(*disk_files(), box.folder(), faults), box.folder());
  EXPECT_EQ(find_game(*disk_files(), box.folder() / "game.yaml", faults), box.folder());
  for (const auto& [path, words] : {std::pair{"absent", "no such folder"},
                                    {"kits", "no game.yaml"},
                                    {"kits/atlas/kit.yaml", "a file, not a folder"}}) {
    faults = {};
    read_project(disk_files(), box.folder() / path, {}, {}, faults);
    EXPECT_EQ(codes_of(faults), Lines{"missing-game"});
    EXPECT_THAT(wording(faults), HasSubstr(words));
  }
}

TEST_F(GameFiles, ShareAManifestUntilItsTextChanges) {
  ManifestCache cache;
  const auto atlas_now = [&] {
    return read_project(disk_files(), box.folder(), {}, {}, faults, nullptr, &cache)
        .catalog.manifests()
        .back();
  };
  const ManifestPtr first = atlas_now();
  EXPECT_EQ(atlas_now(), first);

  // Neither the size nor the time gives this edit away.
  const auto file = box.folder() / "kits/atlas/kit.yaml";
  const auto written = std::filesystem::last_write_time(file);
  replace_in(box, "kits/atlas/kit.yaml", "1.0.0", "1.0.1");
  std::filesystem::last_write_time(file, written);
  EXPECT_EQ(atlas_now()->version.to_string(), "1.0.1");
  EXPECT_EQ(cache.find(*disk_files(), file), nullptr) << "no game holds it any more";
}

TEST_F(GameFiles, HaveTheirFaultsInOrderHoweverManyThreadsReadThem) {
  Lines expected;
  for (int room = 100; room < 200; ++room) {
    box.write(fmt::format("content/rooms/{}.yaml", room), "size: 1\nsize: 2\n");
    expected.push_back(fmt::format("duplicate-key {}.yaml:2", room));
  }
  read();
  EXPECT_EQ(located(faults), expected);
}

TEST_F(GameFiles, MayNotDescribeAKitTwice) {
  box.write("kits/atlas/kit.json", R"({"id": "atlas", "version": "2.0.0"})");
  EXPECT_EQ(check(), Lines{"duplicate-id kit.yaml"});
}

TEST_F(GameFiles, GetAWarningForAMisspeltFolderInADocumentsOwn) {
  for (const char* file : {"hall.yaml", "cellar.yaml", "room/attic.yaml", "data.json", "art/a.png"})
    box.write(fmt::format("content/rooms/hall/{}", file), "{}");
  EXPECT_EQ(check(), Lines{"warning unread-content room"});
}

TEST_F(GameFiles, MatchAKindsExtensionsInAnyCase) {
  add_kit(box, "atlas", "content: {room: {folder: rooms, extensions: [PLAN]}}");
  box.write("content/rooms/a.plan", "");
  box.write("content/rooms/b.PLAN", "");
  EXPECT_EQ(documents().members().size(), 2U);
}

TEST_F(GameFiles, MayNotDescribeTheGameTwice) {
  box.write("game.yml", "id: other");
  EXPECT_EQ(check(), Lines{"duplicate-id game.yml"});
}

TEST_F(GameFiles, ShowHowToListKitsAndReportNothingThatFollowsFromTheSlip) {
  box.write("content/legend.yaml", "{}");
  for (const auto& [kits, code, words] : std::initializer_list<std::array<const char*, 3>>{
           {"[atlas]", "wrong-type", "kits: {ID: {}"},
           {"{atlas: '^1.0'}", "wrong-type", "atlas: {version: \"^1.0\"}"},
           {"{atlas: true}", "wrong-type", "atlas: {}"},
           {"{atlas: {version: [1]}}", "wrong-type", "text"},
           {"{atlas: {home: hall}}", "unknown-key", "atlas: {config: {home: ...}}"},
           {"{atlas: {confg: {}}}", "unknown-key", "did you mean \"config\"?"},
           {"{atlsa: {}}", "missing-kit", "did you mean \"atlas\"?"}}) {
    box.set_kits(kits);
    EXPECT_EQ(check(), Lines{fmt::format("{} game.yaml:3", code)}) << kits;
    EXPECT_THAT(wording(faults), HasSubstr(words));
  }
}

TEST_F(GameContent, IsFoundByConventionAndGainsDefaults) {
  box.write("content/rooms/a.yaml", "size: 2");
  box.write("content/rooms/b.yml", "");
  box.write("content/rooms/c.json", R"({"size": 3})");
  box.write("content/rooms/d/d.yaml", "size: 4");
  box.write("content/rooms/d/its-own.yaml", "not: a room");
  box.write("content/rooms/E.YAML", "size: 5");
  box.write("content/legend.json", "[1, 2]");
  EXPECT_EQ(documents(),
            yaml("{a: {size: 2}, b: {size: 1}, c: {size: 3}, d: {size: 4}, E: {size: 5}}"));
  EXPECT_EQ(documents("legend"), yaml("{legend: [1, 2]}"));
}

TEST_F(GameContent, TakesAnIdKeyOverTheFilesName) {
  box.write("content/rooms/first draft.yaml", "id: hall");
  EXPECT_EQ(documents(), yaml("{hall: {size: 1}}"));
  box.write("content/rooms/number.yaml", "size: 1\nid: 101");
  EXPECT_EQ(check(), Lines{"wrong-type number.yaml:2"});
}

TEST_F(GameContent, RefusesAnIdTwice) {
  box.write("content/rooms/hall.json", "{}");
  box.write("content/rooms/hall.yaml", "");
  box.write("content/rooms/other.yaml", "size: 1\nid: hall");
  box.write("content/legend.yaml", "");
  box.write("content/legend.yml", "");
  EXPECT_THAT(check(), UnorderedElementsAre("duplicate-id hall.yaml", "duplicate-id other.yaml:2",
                                            "duplicate-id legend.yml"));
  EXPECT_THAT(wording(faults), HasSubstr("hall.json"));
}

TEST_F(GameContent, IgnoresLitterAndNotes) {
  box.write("content/rooms/hall.yaml", "");
  for (const char* name :
       {"rooms/.hall.yaml.swp", "rooms/._hall.yaml", "rooms/hall.yaml~", "rooms/#hall.yaml#",
        "rooms/hall.yaml.orig", "rooms/hall.png", "rooms/__MACOSX/hall.yaml", ".DS_Store",
        "legend.yaml.bak", "README.md"}) {
    box.write(std::string("content/") + name, "\xff: [");
  }
  EXPECT_EQ(documents(), yaml("{hall: {size: 1}}"));
}

TEST_F(GameContent, SaysNothingOfOtherFilesBesideDocuments) {
  for (const char* file : {"README", "notes.txt", "plan.xml", "tool.toml", "tool.js", "odd."})
    box.write(std::string("content/rooms/") + file, "");
  EXPECT_THAT(check(), ::testing::IsEmpty());
}

TEST_F(GameContent, WarnsOfWhatLooksLikeADocumentButIsNotRead) {
  for (const auto& [file, words] : std::initializer_list<std::array<const char*, 2>>{
           {"room/hall.yaml", "did you mean content/rooms/ID.yaml?"},
           {"rooms.yaml", "did you mean content/rooms/ID.yaml?"},
           {"Legend.yaml", "did you mean content/legend.yaml?"},
           {"legend.yaml.txt", "did you mean content/legend.yaml?"},
           {"rooms/hall.yaml.txt", "rename it to hall.yaml"},
           {"rooms/hall.ymal", "rename it to hall.yaml"},
           {"rooms/hall.yam", "rename it to hall.yaml"},
           {"rooms/hall.jsn", "rename it to hall.json"},
           {"rooms/hall", "rename it to hall.yaml"},
           {"rooms/hall/room.yaml", "name its document hall.yaml"},
           {"spells/fire.yaml", "add the kit that reads it"}}) {
    std::filesystem::remove_all(box.folder() / "content");
    box.write(std::string("content/") + file, "{}");
    EXPECT_THAT(check(), ::testing::ElementsAre(HasSubstr("warning unread-content"))) << file;
    EXPECT_THAT(wording(faults), HasSubstr(words));
  }
}

TEST_F(GameContent, ChecksReferencesToDocumentsAndAssets) {
  box.write("content/assets/icons/door.png", "");
  box.write("content/rooms/cellar.yaml", "next: hall\nicon: icons/door.png");
  box.write("content/rooms/hall.yaml", "next: cellar\nicon: icons/door");
  EXPECT_EQ(check(), Lines{});
  box.write("content/rooms/hall.yaml", "next: celar\nicon: icons/dor.png");
  EXPECT_THAT(check(), UnorderedElementsAre("dangling-reference hall.yaml:1",
                                            "dangling-reference hall.yaml:2"));
  EXPECT_THAT(wording(faults), HasSubstr("did you mean \"cellar\"?"));
  EXPECT_THAT(wording(faults), HasSubstr("did you mean \"icons/door.png\"?"));
}

TEST_F(GameContent, DoesNotCallAReferenceToAFaultyDocumentDangling) {
  box.write("content/rooms/cellar.yaml", "size: 1\nsize: 2");
  box.write("content/rooms/hall.yaml", "next: cellar");
  EXPECT_EQ(check(), Lines{"duplicate-key cellar.yaml:2"});
}

TEST_F(GameContent, LetsAKitReferOnlyToKindsThatItSees) {
  const std::string tours = "content: {tour: {folder: tours, schema: {refersTo: room}}}\n";
  box.set_kits("{atlas: {}, guide: {}}");
  add_kit(box, "guide", tours);
  EXPECT_EQ(check(), Lines{"unknown-content kit.yaml:3"});
  add_kit(box, "guide", tours + "requires: {atlas: '*'}");
  EXPECT_EQ(check(), Lines{});
}

TEST_F(GameContent, GivesAFolderToOneKind) {
  box.set_kits("{atlas: {}, rival: {}}");
  add_kit(box, "rival", "content:\n  chamber: {folder: rooms}\n  picture: {folder: assets}");
  EXPECT_EQ(check(), (Lines{"duplicate-name kit.yaml:4", "duplicate-name kit.yaml:5"}));
}

TEST_F(GameContent, TakesTheKeysThatAnotherKitAdds) {
  add_kit(box, "lamps",
          "requires: {atlas: '*'}\nextends: {room: {light: {type: integer, default: 5}}}");
  box.write("content/rooms/cellar.yaml", "light: 0");
  box.write("content/rooms/hall.yaml", "");
  EXPECT_EQ(check(), Lines{"unknown-key cellar.yaml:1"});
  box.set_kits("{lamps: {}}");
  EXPECT_EQ(documents(), yaml("{cellar: {size: 1, light: 0}, hall: {size: 1, light: 5}}"));
  box.write("content/rooms/cellar.yaml", "size: 1\nlight: dim");
  EXPECT_EQ(check(), Lines{"wrong-type cellar.yaml:2"});
}

TEST_F(GameContent, AddsNoKeyToADocumentThatIsNotAMap) {
  add_kit(box, "lamps", "extends: {atlas.legend: {light: {default: 5}}}");
  box.set_kits("{atlas: {}, lamps: {}}");
  box.write("content/legend.yaml", "[1, 2]");
  EXPECT_EQ(documents("legend"), yaml("{legend: [1, 2]}"));
}

TEST_F(GameContent, IsExtendedByQualifiedNameOnlyWhenItsKitIsThere) {
  add_kit(box, "lamps", "extends: {atlas.room: {light: {default: 5}}, absent.thing: {light: {}}}");
  box.set_kits("{atlas: {}, lamps: {}}");
  box.write("content/rooms/hall.yaml", "");
  EXPECT_EQ(documents(), yaml("{hall: {size: 1, light: 5}}"));
  add_kit(box, "lamps", "extends: {room: {light: {}}}");
  EXPECT_EQ(check(), Lines{"unknown-content kit.yaml:3"});
  add_kit(box, "lamps", "extends: {room: {light: {}}}\nrequires: {absent: '*'}");
  EXPECT_EQ(check(), Lines{"missing-kit kit.yaml:4"});
}

TEST_F(GameContent, RefusesAnAddedKeyThatIsTaken) {
  add_kit(box, "lamps", "extends: {atlas.room: {light: {}}}");
  add_kit(box, "torches", "extends:\n  atlas.room:\n    light: {}\n    size: {}");
  box.set_kits("{atlas: {}, lamps: {}, torches: {}}");
  EXPECT_EQ(check(), (Lines{"duplicate-name kit.yaml:5", "duplicate-name kit.yaml:6"}));
  EXPECT_THAT(wording(faults), HasSubstr("\"light\", from lamps"));
}

TEST_F(GameFiles, HaveAllTheirFaultsReportedInOneRun) {
  add_kit(box, "unbuilt", "library: unbuilt\nabi: '1.0'");
  box.set_kits("\n  atlas: {config: {grid: {width: 0}}}\n  nowhere: {}\n  unbuilt: {}");
  box.write("content/rooms/a.yaml", "sise: 1\nnext: z");
  box.write("content/rooms/b.json", "{,}");
  box.write("content/rooms/c.yaml", "size: big");
  EXPECT_THAT(check(), UnorderedElementsAre("out-of-range game.yaml:4", "missing-kit game.yaml:5",
                                            "missing-library kit.yaml:3", "unknown-key a.yaml:1",
                                            "dangling-reference a.yaml:2", "syntax b.json:1",
                                            "wrong-type c.yaml:1"));
}

TEST_F(GameConfig, GainsDefaultsAlsoForAKitThatIsOnlyRequired) {
  add_kit(box, "guide", "requires: {atlas: '*'}");
  box.set_kits("{guide: {}}");
  EXPECT_EQ(read().configs.at("atlas"), yaml("{grid: {width: 8, height: 6}}"));
  box.set_kits("{atlas: {config: {grid: {width: 2}}}}");
  EXPECT_EQ(read().configs.at("atlas"), yaml("{grid: {width: 2, height: 6}}"));
}

TEST_F(GameConfig, IsCheckedAsContentIs) {
  add_kit(box, "plain");
  box.write("content/rooms/hall.yaml", "");
  box.set_kits(
      "\n  atlas:\n    config:\n      gird: {}\n      home: hal\n  plain: {config: {x: 1}}");
  EXPECT_THAT(check(),
              UnorderedElementsAre("unknown-key game.yaml:6", "dangling-reference game.yaml:7",
                                   "unknown-key game.yaml:8"));
  EXPECT_THAT(wording(faults), HasSubstr("did you mean \"grid\"?"));
  EXPECT_THAT(wording(faults), HasSubstr("did you mean \"hall\"?"));
}

TEST_F(GameConfig, TakesOverridesAsAMergePatch) {
  box.set_kits("{atlas: {config: {grid: {width: 2, height: 3}}}}");
  EXPECT_EQ(read(yaml("{atlas: {grid: {width: 4}}}")).configs.at("atlas"),
            yaml("{grid: {width: 4, height: 3}}"));
  EXPECT_EQ(read(yaml("{atlas: {grid: {width: null}}}")).configs.at("atlas"),
            yaml("{grid: {width: 8, height: 3}}"));
  EXPECT_EQ(located(faults), Lines{});
}

TEST_F(GameConfig, ChecksOverrides) {
  read(yaml("atlas: {grid: {width: 0}}\natlsa: {}"));
  EXPECT_EQ(located(faults), (Lines{"out-of-range test.yaml:1", "missing-kit test.yaml:2"}));
  EXPECT_THAT(wording(faults), HasSubstr("did you mean \"atlas\"?"));
}

}  // namespace
}  // namespace kithost::test::loading
