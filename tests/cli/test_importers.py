"""Importers, through a kit that reads lines of text."""

import json
import shutil

import pytest
from plugin_support import Modded, write
from save_support import Running

LOADED = "importer: loaded"


@pytest.fixture
def game(kithost, fixture_kits, tmp_path):
    game = Modded(kithost, tmp_path / "game")
    shutil.rmtree(game.folder / "content")
    shutil.copytree(fixture_kits / "stranger", game.folder / "kits/stranger")
    game.list = lambda *plugins: write(
        game.folder,
        {"game.yaml": f"id: g\nkits: {{stranger: {{}}}}\nplugins: [{', '.join(plugins)}]"},
    )
    game.list()
    write(game.folder, {"content/charts/bay.txt": "one\ntwo\n", "content/other.txt": "three\n"})
    return game


def test_the_result_is_checked_and_points_into_the_foreign_file(game):
    assert game.document("chart/bay") == {"lines": ["one", "two"]}
    write(game.folder, {"content/charts/bay.txt": "one\nfar too long a line\n"})
    assert game.faults() == [("out-of-range", "content/charts/bay.txt", 2)]


def test_the_importer_is_loaded_only_when_there_is_something_to_import(game, kithost):
    assert LOADED in kithost("check", game.folder).stderr
    write(game.folder, {"content/charts/bay.yaml": "lines: [mine]"})
    (game.folder / "kits/stranger/stranger_importer.so").unlink()
    assert game.document("chart/bay") == {"lines": ["mine"]}
    write(game.folder, {"content/charts/bay.yaml": "file: bay.txt"})
    assert [code for code, *_ in game.faults()] == ["missing-library"]


@pytest.mark.parametrize(
    ("file", "code"),
    [
        ("3", "wrong-type"),
        ("''", "out-of-range"),
        ("lost.txt", "unreadable-file"),
        ("/a", "bad-path"),
    ],
)
def test_a_bad_file_name_is_one_error(game, file, code):
    write(game.folder, {"content/charts/bay.yaml": f"\nfile: {file}"})
    assert game.faults() == [(code, "content/charts/bay.yaml", 2)]


@pytest.mark.parametrize("misbehaviour", ["forgotten", "unchanged", "twice"])
def test_an_importer_that_misbehaves_is_blamed(game, misbehaviour):
    write(game.folder, {f"content/charts/{misbehaviour}.txt": "one\n"})
    assert [code for code, *_ in game.faults()] == ["kit-failed"]


def test_a_kits_own_library_is_no_importer(game):
    kit = game.folder / "kits/stranger"
    shutil.copy(kit / "stranger.so", kit / "stranger_importer.so")
    assert [code for code, *_ in game.faults()] == ["bad-library"]


@pytest.mark.parametrize(
    ("library", "code"), [("", "missing-key"), ('library: x\nabi: "1.1"', "duplicate-name")]
)
def test_an_importer_is_a_second_library(kithost, tmp_path, library, code):
    text = f"id: own\nversion: 1.0.0\ncontent: {{a: {{folder: a, importer: x}}}}\n{library}"
    write(tmp_path, {"own/kit.yaml": text})
    assert kithost.faults("kit", "show", tmp_path / "own") == [(code, 3)]


@pytest.mark.parametrize(
    ("patch", "lines"),
    [
        ("patch: [{op: add, path: /lines/-, value: mine}]", ["one", "two", "mine"]),
        ("merge: {file: other.txt}", ["three"]),
        ("patch: [{op: replace, path: /file, value: other.txt}]", ["three"]),
        ("merge: {file: null, lines: [mine]}", ["mine"]),
    ],
)
def test_plugins_patch_the_result_or_choose_another_file(game, patch, lines):
    game.add("first", f"target: chart/bay\n{patch}", listed=False)
    game.add(
        "second", "target: chart/bay\npatch: [{op: add, path: /lines/0, value: top}]", listed=False
    )
    game.list("first", "second")
    assert game.document("chart/bay") == {"lines": ["top", *lines]}


def test_an_export_has_the_source_until_a_plugin_patches_the_result(game, kithost, tmp_path):
    def export():
        kithost("export", game.folder, tmp_path / "out")
        whole = json.loads((tmp_path / "out/export.json").read_text())
        return whole["content"]["stranger.chart"]["bay"], whole["files"]

    assert export() == ({"file": "bay.txt"}, {"charts/bay.txt": "one\ntwo\n"})
    game.add("mod", "target: chart/bay\npatch: [{op: remove, path: /lines/0}]")
    assert export()[0] == {"lines": ["two"]}


def test_a_replay_notices_an_edit_to_the_foreign_file(game, kithost, tmp_path):
    game.run("--record", tmp_path / "a.replay")
    assert kithost.faults("replay", game.folder, tmp_path / "a.replay", status=0) == []
    write(game.folder, {"content/charts/bay.txt": "three\n"})
    (fault,) = kithost.json("replay", game.folder, tmp_path / "a.replay")["diagnostics"]
    assert (fault["code"], "charts/bay.txt" in fault["message"]) == ("replay-differs", True)


def test_watch_imports_an_edited_file_again(game, kithost):
    with Running([kithost.path, "run", game.folder, "--watch"]) as running:
        running.wait_for("watching for changes")
        write(game.folder, {"content/charts/bay.txt": "far too long a line\n"})
        assert "bay.txt:1" in running.wait_for("out-of-range")


def test_a_pack_has_the_importer(game, kithost, tmp_path):
    kithost("pack", game.folder, tmp_path / "pack")
    packed = type(kithost)(tmp_path / "pack/bin/kithost")
    assert packed.json("run", tmp_path / "pack/game", "--ticks", 12)["hash"] == game.run()["hash"]


def test_a_plugins_importer_runs_only_with_its_trust(game, kithost):
    plugin = game.folder / "plugins/stranger"
    plugin.parent.mkdir()
    shutil.move(game.folder / "kits/stranger", plugin)
    write(game.folder, {"game.yaml": "id: g\nplugins: [stranger]"})

    def runs(*arguments, status=0):
        return LOADED in kithost("run", *arguments, "--ticks", 1, status=status).stderr

    as_a_kit = game.folder.parent / "other"
    write(as_a_kit, {"game.yaml": "id: o\nkits: {stranger: {}}", "content/charts/a.txt": "a"})
    assert not runs(game.folder)
    assert not runs(as_a_kit, "--kit-path", plugin, status=1)
    kithost("plugin", "trust", game.folder, "stranger")
    assert runs(game.folder)
    assert not runs(game.folder, "--no-native-plugins")
    with (plugin / "stranger_importer.so").open("ab") as library:
        library.write(b"\0")
    assert not runs(game.folder)


def test_copying_a_game_runs_no_importer(game, kithost, tmp_path):
    game.add("mod", "target: chart/bay\npatch: [{op: remove, path: /lines/0}]")
    assert LOADED not in kithost("new", tmp_path / "copy", "--from", game.folder).stderr
    assert (tmp_path / "copy/content/charts/bay.txt").exists()
