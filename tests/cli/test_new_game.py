"""`kithost new`, `schemas` and `pack`."""

import json
import os
import signal
import subprocess
import urllib.request

import jsonschema
import pytest


def tree(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def game(kithost, tmp_path):
    kithost("new", tmp_path / "maze")
    return tmp_path / "maze"


def validator(game, name):
    file = game / ".schemas" / name
    schema = json.loads(file.read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(
        schema, resolver=jsonschema.RefResolver(file.as_uri(), schema)
    )


def test_a_new_game_is_clean_and_has_the_engine_first(kithost, game):
    assert kithost.faults("check", game, status=0) == []
    assert kithost.json("kit", "list", game)["kits"][0]["id"] == "game.engine"
    text = (game / "game.yaml").read_text()
    assert "\nid: maze\n" in text
    assert text.split("kits:")[1].splitlines()[1] == "  game.engine:"


@pytest.mark.parametrize("name", ["true", "1.10", "a: b #c", "l'été $HOME"])
def test_any_folders_name_is_the_id(kithost, tmp_path, name):
    kithost("new", tmp_path / name)
    kithost("run", tmp_path / name, "--ticks", 1, "--save", tmp_path / "a.save")
    assert name in json.dumps(
        kithost.json("save", "show", tmp_path / "a.save")["game"], ensure_ascii=False
    )


def test_it_fills_a_fresh_repository_and_keeps_its_files(kithost, tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / ".gitignore").write_text("mine\n")
    assert kithost.json("new", ".", cwd=tmp_path)["id"] == tmp_path.name
    assert (tmp_path / ".gitignore").read_text() == "mine\n"
    assert not list(tmp_path.glob(".kithost*"))


@pytest.mark.parametrize("command", [["new"], ["kit", "new"], ["pack", "maze"]])
@pytest.mark.parametrize("target", ["maze", "maze/game.yaml"])
def test_nothing_is_overwritten(kithost, game, command, target):
    before = tree(game)
    assert kithost.faults(*command, target, cwd=game.parent) == [("would-lose-files", None)]
    assert tree(game) == before


@pytest.mark.parametrize("command", [["pack", "."], ["export", "."], ["new", "--from", "."]])
def test_nothing_is_written_into_content(kithost, game, command):
    assert kithost.faults(*command, "content/assets/out", cwd=game) == [("unsafe-path", None)]


def test_a_copy_has_no_saves_or_litter_and_its_own_id(kithost, game, tmp_path):
    kithost("run", game, "--ticks", 1, "--save", "quick")
    (game / "content/world.yaml~").write_text("old")
    (game / "content/scenes/.loop").symlink_to("..")
    kithost("new", tmp_path / "twin", "--from", game)
    names = {path.relative_to(tmp_path / "twin").as_posix() for path in tree(tmp_path / "twin")}
    assert not [name for name in names if "saved" in name or "~" in name or "loop" in name]
    assert (tmp_path / "twin/game.yaml").read_text() == (game / "game.yaml").read_text().replace(
        "id: maze", "id: twin"
    )


@pytest.mark.parametrize("command", [["pack"], ["export"], ["new", "--from"]])
def test_no_link_carries_a_private_file_out(kithost, game, tmp_path, command):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/diary.png").write_text("mine")
    (game / "content/assets").mkdir(exist_ok=True)
    (game / "content/assets/more").symlink_to(tmp_path / "private")
    assert kithost.faults(*command, game, tmp_path / "out") == [("unsafe-path", None)]
    assert not (tmp_path / "out").exists()

    (game / "content/assets/more").unlink()
    (game / "content/assets/more").symlink_to((tmp_path / "private").rename(game / "art"))
    kithost(*command, game, tmp_path / "out")
    assert [file.read_text() for file in tmp_path.glob("out/**/more/diary.png")] == ["mine"]


def test_a_copy_has_licences_and_its_kits_tests_but_no_build(kithost, game, tmp_path):
    (game / "COPYING").write_text("terms")
    for place in ("kits", "plugins"):
        kithost("kit", "new", game / place / f"my-{place}")
        (game / place / f"my-{place}/build").mkdir()
        (game / place / f"my-{place}/build/CMakeCache.txt").touch()
    kithost("new", tmp_path / "twin", "--from", game)
    assert len(list(tmp_path.glob("twin/*/*/tests/kit_test.cpp"))) == 2
    assert not list(tmp_path.glob("twin/**/CMakeCache.txt"))
    kithost("pack", tmp_path / "twin", tmp_path / "pack")
    assert (tmp_path / "pack/game/COPYING").read_text() == "terms"


def test_a_pack_never_lacks_a_plugin(kithost, source_dir, tmp_path):
    arguments = ["pack", source_dir / "games/valley", tmp_path / "pack", "--no-native-plugins"]
    assert "missing-plugin" in dict(kithost.faults(*arguments))
    assert not (tmp_path / "pack").exists()


def test_a_misspelt_or_faulty_model_makes_nothing(kithost, game, tmp_path):
    (fault,) = kithost.json("new", tmp_path / "a/b", "--from", "kepe", status=1)["diagnostics"]
    assert fault["hint"] == 'did you mean "keep"?'
    (game / "content/world.yaml").write_text("varz: {}\n")
    assert kithost.faults("new", tmp_path / "a/b", "--from", game) == [("unknown-key", 1)]
    assert not (tmp_path / "a").exists()


@pytest.mark.parametrize("model", ["starter", "keep", "valley", "brewery", "circuit", "ember"])
def test_the_schemas_accept_all_of_a_games_content(kithost, tmp_path, model):
    game = tmp_path / "game"
    kithost("new", game, "--from", model)
    kithost("export", game, tmp_path / "out")
    exported = json.loads((tmp_path / "out/export.json").read_text())
    for kind, documents in exported["content"].items():
        check = validator(game, f"content.{kind}.json")
        for document in documents.values():
            check.validate(document)
    kits = {kit["id"]: {"config": kit["config"]} for kit in exported["kits"]}
    validator(game, "game.json").validate({"id": "game", "kits": kits})

    for file in game.glob("content/**/*.yaml"):
        schema = file.read_text().splitlines()[0].split("$schema=")[1]
        assert (file.parent / schema).is_file()


def test_the_schemas_refuse_a_slip_and_know_other_kits_keys(game):
    scene = validator(game, "content.game.engine.scene.json")
    assert scene.is_valid({"id": "hall", "map": "garden"})
    assert not scene.is_valid({"instances": [{"archtype": "gem"}]})
    kits = {"game.engine": {"config": {"tick": {"hz": 1}}}}
    assert not validator(game, "game.json").is_valid({"id": "maze", "kits": kits})


def test_schemas_follow_the_kits_and_spare_the_users_settings(kithost, game):
    settings = game / ".vscode/settings.json"
    mine = json.loads(settings.read_text()) | {"editor.tabSize": 2}
    mine["yaml.schemas"]["mine.json"] = "*.mine"
    settings.write_text(json.dumps(mine, indent=2))
    kithost("kit", "add", game, "dialogue")
    kithost("kit", "remove", game, "routing")
    (game / "content/world.yaml").write_text("varz: {}\n")
    settings.chmod(0o600)
    kithost("schemas", game)
    assert settings.stat().st_mode & 0o777 == 0o600
    now = json.loads(settings.read_text())
    assert (now["editor.tabSize"], now["yaml.schemas"]["mine.json"]) == (2, "*.mine")
    assert (
        "content/dialogues/*.yaml" in now["yaml.schemas"][".schemas/content.dialogue.dialogue.json"]
    )
    assert not (game / ".schemas/config.routing.json").exists()

    settings.write_text("{ // mine\n oops")
    assert kithost.faults("schemas", game, status=0) == [("cannot-edit", None)]
    assert settings.read_text() == "{ // mine\n oops"

    settings.rename(game / "shared.json").write_text("{}")
    settings.symlink_to("../shared.json")
    assert kithost.faults("schemas", game, status=0) == [("cannot-edit", None)]
    assert (settings.is_symlink(), settings.read_text()) == (True, "{}")


def test_a_pack_plays_from_anywhere_with_only_what_it_needs(kithost, game, tmp_path):
    kithost("run", game, "--ticks", 1, "--save", "mine")
    kithost("pack", game, game / "out")
    pack = (game / "out").rename(tmp_path / "it's packed")
    assert sorted(path.name for path in (pack / "game").iterdir()) == [
        "bundle.index",
        "content",
        "game.json",
        "kits",
    ]
    kits = {kit["id"] for kit in kithost.json("kit", "list", game)["kits"]}
    assert {path.name for path in (pack / "game/kits").iterdir()} == kits

    (tmp_path / "link").symlink_to(pack / "play")
    command = [tmp_path / "link", "--port", "0", "--no-open", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd="/") as player:
        try:
            url = json.loads(player.stdout.readline())["url"]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<canvas" in direct.open(url, timeout=30).read()
        finally:
            player.send_signal(signal.SIGINT)
        assert json.loads(player.stdout.readline())["ok"]


def test_a_native_plugin_is_packed_only_once_trusted(kithost, game, build_dir, tmp_path):
    kithost("plugin", "add", game, build_dir / "tests/sdk/c/my-kit")
    assert ("untrusted-plugin", 5) in kithost.faults("pack", game, tmp_path / "pack")
    assert not (tmp_path / "pack").exists()
    kithost("plugin", "trust", game, "my-kit")
    kithost("pack", game, tmp_path / "pack")

    stranger = os.environ | {"XDG_CONFIG_HOME": str(tmp_path / "stranger")}
    command = [tmp_path / "pack/bin/kithost", "run", tmp_path / "pack/game", "--json"]
    packed = json.loads(subprocess.check_output(command, env=stranger))
    assert (packed["diagnostics"], packed["hash"]) == ([], kithost.json("run", game)["hash"])
