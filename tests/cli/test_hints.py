"""Errors that newcomers meet, and the hints that lead out of them."""

import shutil

import pytest
from plugin_support import Modded, write


@pytest.fixture
def game(kithost, tmp_path):
    return Modded(kithost, tmp_path / "modded")


def hint(diagnostics, code):
    (found,) = (each for each in diagnostics if each["code"] == code)
    return found.get("hint", "")


@pytest.mark.parametrize(
    ("file", "text", "code", "kit"),
    [
        (
            "scripts/a",
            "rules: [{when: {every: 1}, if: [{has_item: a}], then: []}]",
            "unknown-verb",
            "inventory",
        ),
        ("archetypes/a", "components: {health: {}}", "unknown-component", ""),
        ("items/a", "name: A", "unread-content", "inventory"),
    ],
)
def test_an_unknown_name_leads_to_its_kit(kithost, game, file, text, code, kit):
    write(game.folder, {f"content/{file}.yaml": text})
    status = int(code != "unread-content")
    assert f"kithost kit add GAME {kit}" in hint(game.check(status=status), code)
    assert (
        f"kithost kit add GAME {kit}"
        in kithost("run", game.folder, "--ticks", 0, status=status).stderr
    )


def test_a_config_error_hides_no_kinds(kithost, source_dir, tmp_path):
    valley = shutil.copytree(source_dir / "games/valley", tmp_path / "valley")
    file = valley / "game.yaml"
    file.write_text(file.read_text().replace("ticksPerDay", "ticksPerday"))
    assert [code for code, _ in kithost.faults("check", valley)] == ["unknown-key"]


def test_a_plugin_migrates_its_own_documents(game, tmp_path):
    mod = game.add("mod", files={"content/archetypes/old.yaml": "title: Old"})
    old = shutil.copytree(game.folder, tmp_path / "old")
    (mod / "content/archetypes/old.yaml").unlink()
    said = hint(game.check("--against", old), "unmigrated")
    assert "plugin mod's content/migrations.yaml" in said
    assert said.endswith("1.0.0")


def test_a_search_with_no_match_says_so(kithost):
    assert "no line matches" in kithost("docs", "--search", "zzyzx").stderr
    assert kithost.json("docs", "--search", "zzyzx")["matches"] == []


def test_a_constant_colour_is_checked(game):
    lamp = "{fields: {lit: bool}, shows: {color: {value: oragnered}}}"
    game.add("mod", manifest=f"components: {{lamp: {lamp}}}")
    assert "orangered" in hint(game.check(), "unknown-name")


def test_a_folder_that_is_no_game_says_what_it_is(kithost, game, tmp_path):
    mod = game.add("mod")
    shutil.copytree(game.folder, tmp_path / "pack/game")
    for folder, words in [(mod, "plugin add"), (tmp_path / "pack", "pack/game")]:
        assert words in hint(kithost.json("check", folder, status=1)["diagnostics"], "missing-game")


def test_dependencies_are_called_requires(game):
    game.add("mod", manifest="dependencies: {calendar: '*'}")
    assert "under `requires`" in hint(game.check(status=1), "unknown-key")


def test_a_patch_value_is_literal(game):
    game.add("mod", "- {target: config/calendar, merge: {ticksPerDay: =config.mod.ticks}}")
    assert "literal" in hint(game.check(status=1), "wrong-type")


def test_a_misspelt_choice_in_a_patch_condition(game):
    game.add(
        "mod",
        "- {target: archetype/spare, if: [{var: config.mod.price, eq: hihg}], merge: {title: A}}",
        "config: {properties: {price: {enum: [low, high], default: low}}}",
    )
    assert '"high"' in hint(game.check(), "idle-patch")
