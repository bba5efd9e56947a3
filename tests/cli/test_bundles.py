"""`kithost bundle`, and playing what it makes: with the command, and on the player alone."""

import json
import os
import re
import shutil
import subprocess

import pytest

RECORDED_GAMES = ["starter", "keep", "valley", "brewery", "circuit"]
GAMES = [*RECORDED_GAMES, "ember"]
MAP = """<map orientation="orthogonal" width="{width}" height="1" tilewidth="16" tileheight="16">
<layer name="ground" width="{width}" height="1"><data encoding="csv">{cells}</data></layer></map>"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def tiled_map(width):
    return MAP.format(width=width, cells=",".join("0" * width))


@pytest.fixture
def player(build_dir):
    """Gives the hash, how many hashes a replay checked, and the codes of the diagnostics."""

    def play(*arguments, status=0, **environment):
        result = subprocess.run(
            [build_dir / "tests/embed/play-bundle", *map(str, arguments)],
            capture_output=True,
            text=True,
            timeout=120,
            env=os.environ | environment,
        )
        assert result.returncode == status, result.stderr
        state, checked = result.stdout.split() or (None, 0)
        return state, int(checked), re.findall(r"(?:error|warning)\[([a-z-]+)\]", result.stderr)

    return play


@pytest.fixture
def starter(kithost, tmp_path):
    kithost("new", tmp_path / "maze")
    return tmp_path / "maze"


@pytest.fixture
def bundle(kithost, starter, tmp_path):
    kithost("bundle", starter, tmp_path / "bundle")
    return tmp_path / "bundle"


def rich_plugin(folder, gems=2):
    return write(
        folder,
        {
            "kit.yaml": f"id: {folder.name}\nversion: 1.0.0\n",
            "content/world.yaml": f"vars: {{score: {{gems: {gems}}}}}\n",
        },
    )


@pytest.mark.parametrize("name", GAMES)
def test_a_game_and_its_bundle_share_hashes_replays_and_saves(
    kithost, player, source_dir, tmp_path, name
):
    folder, bundle = source_dir / "games" / name, tmp_path / "bundle"
    kithost("bundle", folder, bundle)
    assert not list(bundle.rglob("*.y*ml"))

    recording, save = tmp_path / "run.replay", tmp_path / "run.save"
    for one, other in ((folder, bundle), (bundle, folder)):
        ran = kithost.json("run", one, "--ticks", 200, "--record", recording, "--save", save)
        replayed = kithost.json("replay", other, recording)
        assert (replayed["diagnostics"], replayed["checkedTicks"]) == ([], 201)
        loaded = kithost.json("run", other, "--load", save, "--ticks", 0)
        assert (loaded["diagnostics"], loaded["hash"]) == ([], ran["hash"])

        assert player(bundle, "replay", recording) == (ran["hash"], 201, [])
        assert player(bundle, "load", save) == (ran["hash"], 0, [])


@pytest.mark.parametrize("name", RECORDED_GAMES)
def test_a_played_recording_ends_alike_in_a_bundle(kithost, source_dir, tmp_path, name):
    """These have commands, and so reach rules and scenes that an idle run does not."""
    folder, bundle = source_dir / "games" / name, tmp_path / "bundle"
    kithost("bundle", folder, bundle)
    recording = source_dir / f"tests/releases/1.0/games/{name}.replay"
    ends = [kithost.json("replay", game, recording, status=1) for game in (folder, bundle)]
    assert ends[0]["tick"] > 0
    assert ends[0]["hash"] == ends[1]["hash"]


def test_bundling_twice_gives_the_same_bytes(kithost, source_dir, tmp_path):
    trees = []
    for folder in (tmp_path / "one", tmp_path / "another place"):
        kithost("bundle", source_dir / "games/valley", folder)
        files = [path for path in folder.rglob("*") if path.is_file()]
        trees.append({path.relative_to(folder): path.read_bytes() for path in files})
    assert trees[0] == trees[1]


def test_a_diagnostic_still_has_its_file_and_line(kithost, bundle):
    game = json.loads((bundle / "game.json").read_text())
    del game["kits"]["presentation"]
    (bundle / "game.json").write_text(json.dumps(game))
    shown = kithost("check", bundle, status=1).stderr
    assert re.search(
        r"content/scripts/garden\.yaml:\d+:\d+: error.*\n.*- play_sound: chime", shown
    ), shown


def test_a_shipped_plugin_can_be_switched_off(kithost, player, starter, tmp_path):
    plain = kithost.json("run", starter, "--ticks", 5)["hash"]
    kithost("plugin", "add", starter, rich_plugin(tmp_path / "rich"))
    modded = kithost.json("run", starter, "--ticks", 5)["hash"]
    bundle = tmp_path / "bundle"
    kithost("bundle", starter, bundle)

    assert plain != modded
    assert player(bundle, "run", 5) == (modded, 0, [])
    assert player(bundle, "run", 5, "[]") == (plain, 0, [])
    kithost("plugin", "remove", bundle, "rich")
    assert kithost.json("run", bundle, "--ticks", 5)["hash"] == plain
    assert player(bundle, "run", 5) == (plain, 0, [])


def test_a_plugin_can_be_added_to_a_bundle(kithost, player, starter, bundle, tmp_path):
    plain = kithost.json("run", bundle, "--ticks", 5)["hash"]
    for game in (starter, bundle):
        kithost("plugin", "add", game, rich_plugin(tmp_path / "rich"))
    modded = kithost.json("run", starter, "--ticks", 5)["hash"]
    assert kithost.json("run", bundle, "--ticks", 5)["hash"] == modded != plain
    # The player has no YAML, so it goes on without that plugin, until it is given a bundled copy.
    assert player(bundle, "run", 5, WITH_LIST="1") == (plain, 0, ["not-bundled"])

    kithost("bundle", starter, tmp_path / "with it")
    shutil.rmtree(bundle / "plugins/rich")
    (tmp_path / "with it/bundled-plugins/rich").rename(bundle / "plugins/rich")
    assert player(bundle, "run", 5, WITH_LIST="1") == (modded, 0, [])
    assert player(bundle, "run", 5) == (plain, 0, ["missing-plugin"])


def test_the_player_runs_no_code_of_an_added_plugin(kithost, player, source_dir, tmp_path):
    bundle = tmp_path / "bundle"
    kithost("bundle", source_dir / "games/valley", bundle)
    (native,) = {path.parent for path in bundle.glob("bundled-plugins/*/*.so")}
    (bundle / "plugins").mkdir()
    shutil.copytree(native, bundle / "plugins" / native.name)
    assert "untrusted-plugin" in player(bundle, "run", 1, WITH_LIST="1")[2]


def test_maps_are_imported_for_the_game_and_for_each_plugin(kithost, player, make_game, tmp_path):
    game = write(make_game("{game.engine: {}, grid: {}}"), {"content/maps/main.tmx": tiled_map(2)})
    plugin = {
        "kit.yaml": "id: wider\nversion: 1.0.0\n",
        "content/wide.tmx": tiled_map(5),
        "patches/map.yaml": "{target: map/main, merge: {file: wide.tmx}}\n",
    }
    hashes = [kithost.json("run", game, "--ticks", 1)["hash"]]
    kithost("plugin", "add", game, write(tmp_path / "wider", plugin))
    hashes.append(
        kithost.json("run", game, "--ticks", 1, "--record", tmp_path / "a.replay")["hash"]
    )
    bundle = tmp_path / "bundle"
    kithost("bundle", game, bundle)
    (bundle / "kits/grid/grid_importer.so").unlink()

    assert player(bundle, "run", 1, "[]") == (hashes[0], 0, [])
    # A replay warns of any document that differs, so this compares the imported maps.
    assert player(bundle, "replay", tmp_path / "a.replay") == (hashes[1], 2, [])


def test_a_map_that_play_adds_needs_the_tools(kithost, player, make_game, make_commands, tmp_path):
    files = {"content/maps/main.tmx": tiled_map(2), "content/late.tmx": tiled_map(3)}
    bundle = tmp_path / "bundle"
    kithost("bundle", write(make_game("{game.engine: {}, grid: {}}"), files), bundle)
    args = {"target": "map/main", "merge": {"file": "late.tmx"}}
    commands = make_commands({"tick": 0, "verb": "patch_data", "args": args})
    save = tmp_path / "late.save"
    ran = kithost.json("run", bundle, "--ticks", 1, "--commands", commands, "--save", save)
    assert ran["diagnostics"] == []
    assert player(bundle, "load", save)[2] != []


def test_files_of_an_older_version_are_ignored(kithost, starter, bundle):
    """As when a player unpacks an update over a pack from 1.0."""
    before = kithost.json("run", bundle, "--ticks", 5)["hash"]
    shutil.copytree(starter, bundle, dirs_exist_ok=True)
    write(bundle, {"content/world.yaml": "vars: {old: 1}\n", "content/scripts/old.yaml": "oops: ["})
    after = kithost.json("run", bundle, "--ticks", 5)
    assert (after["diagnostics"], after["hash"]) == ([], before)


@pytest.mark.parametrize("index", ["bundle.index", "kits/grid/bundle.index"])
@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (lambda data: data[: len(data) // 2], "bad-bundle"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "bad-bundle"),
        (lambda data: data.replace(b"\r\n", b"\n"), "bad-bundle"),
        (lambda data: b"", "bad-bundle"),
        (lambda data: data[:16] + b"\x02" + data[17:], "newer-bundle"),
    ],
)
def test_a_damaged_index_is_named(kithost, player, bundle, index, damage, code):
    (bundle / index).write_bytes(damage((bundle / index).read_bytes()))
    fault = kithost.json("check", bundle, status=1)["diagnostics"][0]
    assert (fault["code"], fault["file"]) == (code, str(bundle / index))
    assert player(bundle, "run", 1, status=1)[2][0] == code


def test_what_cannot_be_bundled_makes_nothing(kithost, starter, bundle, tmp_path):
    assert kithost.faults("bundle", bundle, tmp_path / "out") == [("already-bundled", None)]
    assert kithost.faults("bundle", starter, bundle) == [("would-lose-files", None)]
    write(starter, {"content/world.yaml": "varz: {}\n"})
    assert kithost.faults("bundle", starter, tmp_path / "out")[0] == ("unknown-key", 1)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "command",
    [
        ["kit", "add", "bundle", "inventory"],
        ["scenes", "bundle", "link", "garden", "won"],
        ["scenes", "bundle", "create", "cellar"],
        ["new", "copy", "--from", "bundle"],
    ],
)
def test_a_bundles_content_cannot_be_edited(kithost, bundle, tmp_path, command):
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert kithost.faults(*command, cwd=tmp_path) == [("already-bundled", None)]
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def test_the_player_says_that_it_needs_a_bundle(player, starter):
    assert player(starter, "folder", status=1)[2] == ["not-bundled"]
    assert player(starter, "run", 1, status=1, WITH_LIST="1")[2] == ["not-bundled"]
