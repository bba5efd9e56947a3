"""A player's mods: a pack's mods folder, the menu's messages, and the commands that do the same."""

import contextlib
import json
import os
import shutil
import zipfile

import pytest
from conftest import Command
from play_support import Play
from plugin_support import write

GAME = {
    "game.yaml": "id: den\n"
    "kits: {game.engine: {config: {tick: {hz: 120}}}}\n"
    "plugins:\n"
    "  - tally  # Counts.\n"
    "  - {id: spare, enabled: false}\n",
    "content/world.yaml": "vars: {den: {sign: plain, sum: 0}}\ninstances: [{id: player}]\n",
    "content/text/en.yaml": "hello: Hello\n",
    "plugins/tally/kit.yaml": """id: tally
version: 1.0.0
summary: Counts the ticks.
config:
  type: object
  additionalProperties: false
  definitions: {pace: {enum: [slow, fast], default: slow}}
  properties:
    step: {title: Step, type: integer, minimum: 0, maximum: 9, default: 1}
    bonus: {type: integer, default: 3}
    pace: {$ref: "#/definitions/pace"}
    look:
      type: object
      default: {}
      properties:
        bold: {type: boolean, default: false, description: Heavy type.}
        size: {type: number, minimum: 0, maximum: 1, default: 0.5}
    name: {type: string, default: Tally}
    seed: {type: integer, default: 1, readOnly: true}
""",
    "plugins/tally/content/scripts/tally.yaml": "rules:\n"
    "  - {when: {every: 1}, then: [{add_state: {den.sum: =config.tally.step}}]}\n",
    "plugins/spare/kit.yaml": "id: spare\nversion: 1.0.0\n",
    "plugins/spare/content/archetypes/chest.yaml": "title: Chest\n",
    "plugins/spare/content/world.yaml": "instances: [{id: chest, archetype: chest}]\n",
}
NEEDS_SPARE = {"content/scenes/hall.yaml": "instances: [{archetype: chest}]\n"}


def mod(name, version="1.0.0", manifest="", sign=None):
    """The files of a mod that writes on the game's sign."""
    patch = f"- {{target: world/world, merge: {{vars: {{den: {{sign: {sign or name}}}}}}}}}\n"
    return {"kit.yaml": f"id: {name}\nversion: {version}\n{manifest}", "patches/sign.yaml": patch}


def write_zip(file, files, around=""):
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in files.items():
            archive.writestr(around + name, text)


class Pack:
    def __init__(self, folder, data):
        self.folder = folder
        self.game = folder / "game"
        self.kithost = Command(folder / "bin/kithost")
        self.mods = data / "kithost/mods/den"
        self.choices = data / "kithost/saves/den/mods.choices.json"
        self.mods.mkdir(parents=True)

    def plugins(self):
        listed = self.kithost.json("plugin", "list", self.game)["plugins"]
        return {each["id"]: each for each in listed}

    def loaded(self):
        return [name for name, each in self.plugins().items() if each["loaded"]]

    def sign(self):
        why = self.kithost.json("plugin", "why", self.game, "world/world")
        return why["document"]["vars"]["den"]["sign"]


class Menu:
    """A page that holds time, as the Mods menu does."""

    def __init__(self, play):
        self.page = play.join()
        self.page.value("hold", held=True)
        self.mods = self.page.hello["mods"]

    def change(self, name, **request):
        self.page.send("mod", id="change", mod=name, **request)
        while (message := self.page.read()).get("id") != "change":
            if message["type"] == "snapshot":
                self.mods = message["mods"]
        return message

    def __getitem__(self, name):
        (found,) = (each for each in self.mods["list"] if each["id"] == name)
        return found

    def get(self, name):
        return self.page.value("inspect", what="globals")["variables"]["den"][name]

    def names(self):
        found = self.page.value("inspect", what="entities", scene="")["entities"]
        return {each["name"]: each["handle"] for each in found}

    def run(self, ticks):
        """Gives what the sum gained."""
        before = self.get("sum")
        for _ in range(ticks):
            self.page.value("control", action="step")
        return self.get("sum") - before


@pytest.fixture(scope="module")
def packed(kithost, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mods")
    write(folder / "den", GAME)
    kithost("pack", folder / "den", folder / "the pack")
    return folder / "the pack"


@pytest.fixture
def pack(packed, tmp_path):
    return Pack(packed, tmp_path / "data")


@pytest.fixture
def den(tmp_path):
    write(tmp_path / "den", GAME)
    return tmp_path / "den"


@pytest.fixture
def launch():
    with contextlib.ExitStack() as stack:
        yield lambda *command: stack.enter_context(Play([*command, "--inspect", "--port", 0]))


def test_zips_and_folders_load_and_a_bad_one_costs_only_itself(pack, tmp_path):
    write_zip(pack.mods / "Red Mod (1).ZIP", mod("red"), around="download/red/")
    write(pack.mods / "wrapped/blue", mod("blue", manifest="requires: {chance: '*'}\n"))
    write_zip(pack.mods / "escape.zip", mod("escape") | {"../../outside.txt": "x"})
    write_zip(pack.mods / "slip.zip", mod("slip") | {"patches/z.yaml": "- {target: no/such}\n"})
    (pack.mods / "cut.zip").write_bytes((pack.mods / "slip.zip").read_bytes()[:60])
    (pack.mods / "empty").mkdir()
    os.mkfifo(pack.mods / "pipe")
    write(pack.mods, {"other.rar": "Rar!", "notes.txt": "mine", ".DS_Store": ""})

    plugins = pack.plugins()
    assert pack.loaded() == ["tally", "red", "blue"]
    codes = {
        name: each["diagnostics"][0]["code"] for name, each in plugins.items() if each["reason"]
    }
    assert codes.pop("slip")
    assert codes == {
        "spare": "plugin-off",
        "cut.zip": "bad-archive",
        "empty/": "missing-plugin",
        "escape.zip": "unsafe-path",
        "other.rar": "bad-archive",
        "pipe": "bad-archive",
    }
    assert not list(tmp_path.rglob("outside.txt"))
    assert pack.kithost.json("run", pack.game, "--ticks", 2)["tick"] == 2


def test_a_zip_is_read_anew_when_it_changes_and_the_newest_copy_is_used(pack):
    write_zip(pack.mods / "red.zip", mod("red", sign="first"))
    assert pack.sign() == "first"
    write_zip(pack.mods / "red.zip", mod("red", sign="later"))
    assert pack.sign() == "later"
    write(pack.mods / "red", mod("red", sign="edited"))
    assert pack.sign() == "edited"
    write_zip(pack.mods / "a.zip", mod("red", "1.1.0", sign="newest"))
    assert pack.sign() == "newest"
    assert "a.zip" in pack.plugins()["red/"]["reason"]
    pack.kithost("check", pack.game)

    for name in ("a.zip", "red.zip"):
        (pack.mods / name).unlink()
    assert pack.sign() == "edited"
    assert list((pack.mods / ".unpacked").iterdir()) == []


def test_a_pack_has_every_bundled_kit(packed, bundled_kits):
    places = [packed / "game/kits", packed / "lib/kithost/kits"]
    shipped = [kit.name for place in places for kit in place.iterdir()]
    assert sorted(shipped) == sorted(kit.name for kit in bundled_kits.iterdir())


def test_a_mod_that_is_switched_off_gets_its_data_back(pack, launch):
    play = launch(pack.folder / "play")
    menu = Menu(play)
    assert menu.mods["folder"] == str(pack.mods)
    assert (menu["spare"]["enabled"], "chest" in menu.names()) == (False, False)
    assert menu.change("spare", enabled=True)["value"] == {"stored": True}
    menu.page.call("set_path", {"path": "chest.coins", "value": 7}, tool=True)

    menu.change("spare", enabled=False)
    assert "chest" not in menu.names()
    assert menu.run(2) == 2
    play.end()

    menu = Menu(launch(pack.folder / "play"))
    assert menu["spare"]["enabled"] is False
    menu.page.value("load", slot=menu.page.saves["saves"][0]["slot"])
    menu.change("spare", enabled=True)
    chest = menu.page.value("inspect", what="entity", handle=menu.names()["chest"])
    assert chest["fields"] == {"coins": 7}


def test_mods_are_ordered_and_a_change_that_fails_changes_nothing(pack, launch):
    write_zip(pack.mods / "1.zip", mod("red"))
    write_zip(pack.mods / "2.zip", mod("blue"))
    write(pack.mods / "3", {"kit.yaml": "id: trim\nversion: 1.0.0\nrequires: {red: '*'}\n"})
    menu = Menu(launch(pack.folder / "play"))
    assert menu.get("sign") == "blue"
    assert menu.change("blue", move="earlier")["ok"]
    assert (menu.get("sign"), pack.sign()) == ("red", "red")

    menu.change("red", enabled=False)
    assert "red, which is switched off" in menu["trim"]["skipped"]["message"]
    menu.change("trim", enabled=False)
    assert "red, which is switched off" in menu.change("trim", enabled=True)["message"]
    for name in ("red", "trim"):
        assert menu.change(name, enabled=True)["ok"]

    before = (pack.choices.read_text(), menu.page.snapshots)
    for name, request, code in [
        ("trim", {"move": "earlier"}, "not-allowed"),
        ("trim", {"move": "later"}, "not-allowed"),
        ("tally", {"option": "step", "value": 10}, "out-of-range"),
        ("tally", {"option": "step", "value": "two"}, "wrong-type"),
        ("tally", {"option": "seed", "value": 2}, "unknown-key"),
        ("tally", {"option": "step", "value": {}}, "bad-message"),
        ("tally", {}, "bad-message"),
        ("../tally", {"enabled": False}, "missing-plugin"),
    ]:
        assert menu.change(name, **request)["code"] == code
    assert (pack.choices.read_text(), menu.page.snapshots) == before


def test_options_come_from_the_schema_and_a_recording_knows_them(pack, launch, tmp_path):
    write_zip(pack.mods / "red.zip", mod("red"))
    recording = tmp_path / "run.replay"
    play = launch(pack.folder / "play", "--record", recording)
    menu = Menu(play)
    choices = [{"value": "slow"}, {"value": "fast"}]
    assert menu["tally"]["options"] == [
        {
            "key": "step",
            "type": "slider",
            "label": "Step",
            "min": 0,
            "max": 9,
            "step": 1,
            "value": 1,
        },
        {"key": "bonus", "type": "number", "step": 1, "value": 3},
        {"key": "pace", "type": "choice", "choices": choices, "value": "slow"},
        {"key": "look.bold", "type": "toggle", "description": "Heavy type.", "value": False},
        {"key": "look.size", "type": "slider", "min": 0, "max": 1, "step": 0.05, "value": 0.5},
    ]
    assert menu.run(2) == 2
    menu.change("tally", option="step", value=5)
    assert menu.run(2) == 10
    menu.change("red", enabled=False)
    menu.change("tally", reset=True)
    assert menu.run(2) == 2
    ended = play.end()

    pack.kithost("plugin", "disable", pack.game, "tally")
    write_zip(pack.mods / "blue.zip", mod("blue"))
    replayed = pack.kithost.json("replay", pack.game, recording)
    assert (replayed["diagnostics"], replayed["hash"]) == ([], ended["hash"])
    assert replayed["checkedTicks"] >= 6


@pytest.mark.parametrize("damage", ['{"enabled": {"tal', '{"enabled": ["tally"]}'])
def test_damaged_choices_are_set_aside(pack, launch, damage):
    write(pack.choices.parent, {pack.choices.name: damage, "mods.choices.damaged-1.json": "older"})
    page = launch(pack.folder / "play").join()
    assert page.next("notice")["key"] == "host.damaged-mod-choices"
    assert page.value("mod", mod="tally", enabled=False) == {"stored": True}
    kept = [file.read_text() for file in sorted(pack.choices.parent.glob("*.damaged-*"))]
    assert (kept, pack.loaded()) == (["older", damage], [])


def test_a_choice_that_no_longer_fits_costs_only_itself(pack):
    choices = {"config": {"tally": {"step": 99, "bonus": 4}}, "order": ["gone"]}
    write(pack.choices.parent, {pack.choices.name: json.dumps(choices)})
    config = pack.kithost.json("plugin", "why", pack.game, "config/tally")["document"]
    assert (config["step"], config["bonus"]) == (1, 4)
    assert pack.kithost.faults("check", pack.game, status=0) == [("unfit-choice", 1)]


def test_the_commands_keep_a_players_choices_outside_the_pack(pack, kithost):
    listing = (pack.game / "game.json").read_text()
    write_zip(pack.mods / "red.zip", mod("red"))
    assert kithost.json("plugin", "disable", pack.game, "red")["changed"]
    assert not kithost.json("plugin", "disable", pack.game, "red")["changed"]
    kithost("plugin", "enable", pack.game, "spare")
    kithost("kit", "configure", pack.game, "tally", "step=2", "look.bold=true")
    assert kithost.faults("kit", "configure", pack.game, "tally", "step=10")[0][0] == "out-of-range"
    assert kithost.faults("plugin", "enable", pack.game, "rde") == [("missing-plugin", None)]
    assert pack.loaded() == ["tally", "spare"]
    assert json.loads(pack.choices.read_text()) == {
        "enabled": {"red": False, "spare": True},
        "config": {"tally": {"step": 2, "look": {"bold": True}}},
    }
    assert (pack.game / "game.json").read_text() == listing


def test_the_commands_edit_an_authors_game(kithost, den):
    kithost("plugin", "disable", den, "tally")
    kithost("kit", "configure", den, "tally", "step=8")
    assert kithost.faults("kit", "configure", den, "tally", "stpe=1")[0][0] == "unknown-key"
    assert "{id: tally, enabled: false, config: {step: 8}}" in (den / "game.yaml").read_text()
    assert kithost.faults("check", den, status=0) == []
    kithost("plugin", "enable", den, "tally")
    assert kithost.json("plugin", "why", den, "config/tally")["document"]["step"] == 8
    kithost("kit", "configure", den, "tally", "step=null")
    assert (den / "game.yaml").read_text() == GAME["game.yaml"]

    kithost("plugin", "enable", den, "spare")
    write(den, NEEDS_SPARE)
    assert kithost.faults("plugin", "disable", den, "spare") == [("dangling-reference", 1)]


def test_only_play_follows_the_menu_in_an_authors_game(kithost, den, launch):
    before = kithost.json("run", den, "--ticks", 5)["hash"]
    play = launch(kithost.path, "play", den)
    menu = Menu(play)
    assert menu.mods["folder"] is None
    menu.change("tally", enabled=False)
    play.end()
    assert kithost.json("run", den, "--ticks", 5)["hash"] == before
    assert not Menu(launch(kithost.path, "play", den))["tally"]["loaded"]
    kithost("plugin", "enable", den, "tally")
    assert Menu(launch(kithost.path, "play", den))["tally"]["loaded"]


def test_the_game_starts_even_when_a_mod_takes_the_place_of_what_it_needs(
    kithost, den, launch, tmp_path
):
    kithost("plugin", "enable", den, "spare")
    write(den, NEEDS_SPARE)
    kithost("pack", den, tmp_path / "pack")
    pack = Pack(tmp_path / "pack", tmp_path / "data")
    write(pack.mods / "spare", {"kit.yaml": "id: spare\nversion: 2.0.0\n"})
    write(pack.choices.parent, {pack.choices.name: '{"enabled": {"spare": false}}'})
    menu = Menu(launch(pack.folder / "play"))
    assert (menu["spare"]["version"], menu["spare"]["loaded"]) == ("1.0.0", True)
    assert menu["spare/"]["skipped"]["code"] == "dangling-reference"
    assert menu.change("spare", enabled=False)["code"] == "dangling-reference"


def test_a_world_that_a_mod_has_stopped_goes_on_from_the_last_save(kithost, den, launch):
    rule = "{when: [tick, {event: ping}], if: [{var: den.sum, gte: 100}], then: [{emit: ping}]}"
    write(den, {"content/scripts/loop.yaml": f"rules: [{rule}]\n"})
    menu = Menu(launch(kithost.path, "play", den))
    menu.page.call("save_game", tool=True)
    menu.page.call("set_path", {"path": "den.sum", "value": 100}, tool=True)
    assert not menu.page.ask("control", action="step")["ok"]
    assert menu.page.saves["stopped"]
    assert menu.change("tally", enabled=False)["ok"]
    assert (menu.page.saves["stopped"], menu.run(2)) == (False, 0)
    assert menu.get("sum") < 100


def test_a_choice_that_cannot_be_stored_lasts_for_the_run(pack, launch):
    pack.choices.mkdir(parents=True)
    menu = Menu(launch(pack.folder / "play"))
    assert menu.change("tally", option="step", value=4)["value"] == {"stored": False}
    menu.change("spare", enabled=True)
    assert menu.run(1) == 4


def test_a_native_mod_is_trusted_only_at_the_command_line(pack, launch, build_dir):
    shutil.make_archive(pack.mods / "native", "zip", build_dir / "tests/sdk/c/my-kit")
    play = launch(pack.folder / "play")
    menu = Menu(play)
    skipped = menu["my-kit"]["skipped"]
    assert f"'{pack.kithost.path}' plugin trust '{pack.game}' my-kit" in skipped["hint"]
    menu.change("my-kit", enabled=False)
    assert menu.change("my-kit", enabled=True)["code"] == "untrusted-plugin"

    pack.kithost("plugin", "trust", pack.game, "my-kit")
    assert menu.change("my-kit", enabled=True)["value"] == {"stored": True}
    assert menu["my-kit"]["loaded"]
    assert menu.change("tally", option="step", value=2)["value"] == {"stored": True}
    assert menu.run(1) == 2
    play.end()
    assert "my-kit" in pack.loaded()


def test_a_mod_that_lacks_another_says_where_to_put_it(pack):
    write(pack.mods / "red", mod("red", manifest="requires: {varnish: '*'}"))
    assert "same mods folder" in pack.kithost("run", pack.game, "--ticks", 0).stderr


def test_a_mods_folder_is_watched(pack):
    write(pack.mods / "red", mod("red"))
    with Play([pack.folder / "play", "--watch", "--inspect", "--port", 0]) as play:
        write(
            pack.mods / "red", {"patches/sign.yaml": mod("red", sign="pink")["patches/sign.yaml"]}
        )
        play.wait_for("reloaded at tick")
        assert Menu(play).get("sign") == "pink"
