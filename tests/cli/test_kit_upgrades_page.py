"""Builds the examples of docs/kit-upgrades.md into one kit, and loads older saves with it.

One library serves every version from 2.0.0 on. Version 1.0.0 is a manifest alone.
"""

import json
import shutil

import pytest
from guide_support import build_kit, cmake_project, fragments
from plugin_support import write
from save_support import codes

FIRST = """\
id: cargo
version: 1.0.0
components:
  load:
    fields:
      kilos: f32
"""

SECOND = """\
id: cargo
version: 2.0.0
library: cargo
abi: "1.1"
content:
  berth: {folder: berths, schema: {keys: {}}}
components:
  load: {fields: {grams: i32, fragile: bool}}
  boat: {fields: {berth: name}}
"""

# The page shows `migrate` and `reconcile` as methods alone, and leaves `is_on_water` to the reader.
KIT = """\
#include <cmath>

#include "kit.hpp"

namespace kits::cargo {

class Cargo final : public Kit<> {
 public:
METHODS
  bool is_on_water(kh::Entity boat) {
    for (const auto& berth : world.documents<BerthContent>()) {
      if (berth.key == world.get<Boat>(boat).berth) return true;
    }
    return false;
  }
};

}  // namespace kits::cargo

KITHOST_KIT(kits::cargo::Cargo)
"""


KILOS = """\
instances:
  - {id: crate, components: {load: {kilos: 2.5}}}
  - {id: sack, components: {load: {kilos: 1}}}
"""

# Neither weight is the converted one, so a test sees it if content overwrites the save.
GRAMS = """\
instances:
  - {id: crate, components: {load: {grams: 5, fragile: true}}}
  - {id: sack, components: {load: {grams: 5}}}
"""

WORLD = "content/world.yaml"


class Harbour:
    """A game that has the kit, and plays from one save to the next."""

    def __init__(self, kithost, make_commands, folder):
        self.kithost = kithost
        self.make_commands = make_commands
        self.folder = folder

    def install(self, manifest, files=None):
        write(self.folder, {"kits/cargo/kit.yaml": manifest} | (files or {}))

    def path(self, save):
        return self.folder / f"{save}.save"

    def play(self, *calls, load=None, save="last", status=0):
        """Calls each (verb, args) on a tick of its own, and gives the command's answer."""
        start = self.show(load)["tick"] if load else 0
        lines = ({"tick": n, "verb": v, "args": args} for n, (v, args) in enumerate(calls, start))
        options = ["--commands", self.make_commands(*lines), "--ticks", len(calls)]
        options += ["--save", self.path(save), *(["--load", self.path(load)] if load else [])]
        ran = self.kithost.json("run", self.folder, *options, status=status)
        assert not any("refusal" in each for each in ran.get("results", [])), ran
        return ran

    def show(self, save):
        return self.kithost.json("save", "show", self.path(save))

    def field(self, component, field, save="last"):
        """The saved value of each entity in play, by the entity's name."""
        shown = self.show(save)
        names = {each["entity"]: each.get("name") for each in shown["host"]["entities"]}
        rows = shown["kits"]["cargo"]["data"]["components"][component]
        parked = shown.get("parked", {}).get("entities", [])
        return {names[x["entity"]]: x["fields"][field] for x in rows if x["entity"] not in parked}


@pytest.fixture(scope="module")
def page(source_dir):
    return source_dir / "docs/kit-upgrades.md"


@pytest.fixture(scope="module")
def library(page, build_dir, tmp_path_factory):
    kit = tmp_path_factory.mktemp("upgrades") / "cargo"
    code = KIT.replace("METHODS", "".join(fragments(page, "cpp")))
    cmake = cmake_project("cargo", "kithost_add_kit(cargo SOURCES kit.cpp)")
    write(kit, {"kit.yaml": SECOND, "kit.cpp": code, "CMakeLists.txt": cmake})
    build_kit(kit, build_dir)
    return kit / "build/cargo.so"


@pytest.fixture
def game(kithost, make_game, make_commands, library):
    kits = "{game.engine: {config: {sceneFlow: {start: quay}}}, cargo: {}}"
    game = Harbour(kithost, make_commands, make_game(kits))
    game.install(FIRST, {WORLD: KILOS, "content/scenes/quay.yaml": "{}"})
    shutil.copy(library, game.folder / "kits/cargo")
    return game


@pytest.fixture
def upgraded(game):
    """Has version 2.0.0, and the save `old` from 1.0.0, in which play has changed the sack."""
    game.play(("set_state", {"sack.load.kilos": 0.75}), save="old")
    game.install(SECOND, {WORLD: GRAMS})
    return game


def test_an_old_save_opens_in_grams_whatever_the_content_says(upgraded):
    assert codes(upgraded.play(load="old")) == []
    assert upgraded.field("load", "grams") == {"crate": 2500, "sack": 750}


def test_no_gram_is_lost_to_rounding(game):
    grams = {f"parcel{n}": n for n in (1, 700, 1001, 1003, 2002, 8190, 1234567)}
    parcels = [{"id": id, "components": {"load": {"kilos": n / 1000}}} for id, n in grams.items()]
    game.install(FIRST, {WORLD: json.dumps({"instances": parcels})})
    game.play(save="old")
    game.install(SECOND, {WORLD: json.dumps({"instances": [{"id": id} for id in grams]})})
    game.play(load="old")
    assert game.field("load", "grams") == grams


@pytest.mark.parametrize("version", ["2.0.0", "2.0.1", "3.0.0"])
def test_a_converted_save_is_not_converted_again(upgraded, version):
    upgraded.play(("add_state", {"sack.load.grams": 1}), load="old", save="converted")
    upgraded.install(SECOND.replace("2.0.0", version))
    # The host only warns that the library was built as 2.0.0, which saves a compile.
    assert set(codes(upgraded.play(load="converted"))) <= {"stale-library"}
    assert upgraded.field("load", "grams") == {"crate": 2500, "sack": 751}


def test_a_new_field_of_a_converted_entity_counts_as_changed_by_play(upgraded):
    upgraded.play()
    assert upgraded.field("load", "fragile")["crate"] is True
    upgraded.play(load="old")
    assert upgraded.field("load", "fragile")["crate"] is False


def test_an_entity_that_is_parked_during_the_upgrade_returns_in_grams(upgraded):
    upgraded.install(FIRST, {WORLD: KILOS.partition("  - {id: sack")[0]})
    upgraded.play(load="old", save="parked")
    upgraded.install(SECOND, {WORLD: GRAMS.partition("  - {id: sack")[0]})
    upgraded.play(load="parked", save="converted")
    assert upgraded.field("load", "grams", "converted") == {"crate": 2500}
    upgraded.install(SECOND, {WORLD: GRAMS})
    upgraded.play(load="converted")
    assert upgraded.field("load", "grams") == {"crate": 2500, "sack": 750}


def test_a_field_that_migrate_does_not_read_is_parked(game):
    game.install(FIRST + "      owner: name\n")
    game.play(("set_state", {"sack.load.owner": "ann"}), save="old")
    game.install(SECOND, {WORLD: GRAMS})
    (warning,) = game.play(load="old", save="converted")["diagnostics"]
    assert warning["code"] == "dropped-data"
    assert "owner" in warning["message"]
    assert "kilos" not in warning["message"]


def test_the_old_version_refuses_a_converted_save(upgraded):
    upgraded.play(load="old", save="converted")
    upgraded.install(FIRST, {WORLD: KILOS})
    assert codes(upgraded.play(load="converted", status=1)) == ["newer-save"]


def test_renamed_from_needs_no_code(game, page):
    game.play(("set_state", {"sack.load.kilos": 0.75}), save="old")
    (renamed,) = fragments(page, "yaml")
    game.install(f"id: cargo\nversion: 2.0.0\n{renamed}", {WORLD: KILOS.replace("kilos", "weight")})
    assert codes(game.play(load="old")) == []
    assert game.field("load", "weight") == {"crate": 2.5, "sack": 0.75}


NORTH = "content/berths/north.yaml"
BOATS = """\
next: inn
instances:
  - {id: ferry, components: {boat: {berth: north}, load: {grams: 5}}}
  - {id: tug, components: {boat: {berth: south}}}
"""


@pytest.fixture
def moored(game):
    """Has a boat at each of two berths, in the starting scene."""
    berths = {NORTH: "{}", "content/berths/south.yaml": "{}"}
    scenes = {"content/scenes/quay.yaml": BOATS, "content/scenes/inn.yaml": "{}"}
    game.install(SECOND, {WORLD: "{}"} | berths | scenes)
    return game


@pytest.mark.parametrize(
    "leave",
    [[], [("push_scene", {"scene": "inn"})], [("load_scene", {"scene": "inn", "unload": False})]],
    ids=["running", "paused", "dormant"],
)
def test_a_stranded_boat_is_parked_until_the_update_is_undone(moored, leave):
    before = moored.play(("set_state", {"ferry.load.grams": 9}), *leave, save="afloat")
    (moored.folder / NORTH).unlink()
    (warning,) = moored.play(load="afloat", save="stranded")["diagnostics"]
    assert warning["code"] == "parked"
    assert "its tile is no longer water" in warning["message"]
    assert moored.field("boat", "berth", "stranded") == {"tug": "south"}

    assert codes(moored.play(load="stranded", save="still-stranded")) == []
    assert moored.field("boat", "berth", "still-stranded") == {"tug": "south"}

    write(moored.folder, {NORTH: "{}"})
    assert moored.play(load="still-stranded")["hash"] == before["hash"]
    assert moored.field("load", "grams") == {"ferry": 9}


def test_reconcile_follows_a_content_edit(moored):
    remove = "remove_data", {"target": "berth/north"}
    add = "add_data", {"target": "berth/north", "data": {}}
    ferry = "exists", {"name": "ferry"}
    results = moored.play(ferry, remove, ferry, add, ferry)["results"]
    assert [each["result"] for each in results[::2]] == [True, False, True]
