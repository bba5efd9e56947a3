"""The built-in messages: their list, that it is whole, and the checks of their keys."""

import json
import re

import pytest
import yaml

STRING = r'"(?:[^"\\\n]|\\.)*"'


@pytest.fixture
def game(make_game):
    folder = make_game("{game.engine: {}, inventory: {}, input: {}}")
    (folder / "content/text").mkdir(parents=True)
    return folder


def write_text(game, language, text):
    (game / f"content/text/{language}.yaml").write_text(text, encoding="utf-8")


def test_the_list_is_a_text_file_that_checks_clean(kithost, game):
    printed = kithost("messages", game).stdout
    listed = kithost.json("messages", game)["messages"]
    assert yaml.safe_load(printed) == listed
    assert listed["kithost.saves.continue"] == "Continue"
    assert {"kithost.host.saved", "kithost.input.Space", "kithost.inventory.no-room"} < set(listed)
    write_text(game, "en", printed)
    assert kithost.faults("check", game, status=0) == []


def test_what_a_language_lacks(kithost, game):
    write_text(game, "en", "a: A\nb: {c: C}\n'no': N\nkithost.saves.ok: Fine")
    write_text(game, "pt", "a: A\nkithost: {saves: {continue: Continuar}}")
    write_text(game, "pt_br", "b.c: C")
    missing = yaml.safe_load(kithost("messages", game, "--missing", "pt-BR").stdout)
    assert [key for key in missing if not key.startswith("kithost.")] == ["no"]
    assert (missing["kithost.saves.ok"], "kithost.saves.continue" in missing) == ("Fine", False)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("kithost.saves.contnue: x", '"kithost.saves.continue"'),
        ("kithost.shop.not-wanted: x", "kithost messages"),
        ("kithost.web.progress: '{pourcent}'", "{percent}"),
        ("kithost.page.more-faults: '{count, plural, one {x y} other {x y}}'", "{count}"),
        ("kithost.inventory.no-room: '{itme|items.*}'", "{item}"),
        ("kithost.inventory.no-room: '{count, plural, one {a} other {#}} {player.x}'", None),
        ("kithost.inventory.give_item.no-room: '{item}'", None),
        ("kithost.refusals.no-room: '{{x}}'", None),
    ],
)
def test_check_warns_of_a_wrong_key_or_placeholder(kithost, game, line, hint):
    write_text(game, "en", f"first: x\n{line}")
    found = kithost.json("check", game)["diagnostics"]
    code = "unknown-key" if line.endswith(": x") else "unknown-name"
    assert {(each["code"], each["line"]) for each in found} == ({(code, 2)} if hint else set())
    assert all(hint in each["hint"] for each in found)


def sentences(code):
    """The C++ strings that begin with a capital and end with a full stop."""
    joined = re.findall(rf"{STRING}(?:\s*{STRING})*", re.sub(r"(?m)^\s*//.*", "", code))
    texts = ("".join(part[1:-1] for part in re.findall(STRING, each)) for each in joined)
    return {text for text in texts if re.fullmatch(r"[A-Z].*\.", text)}


def told_to_players(folder):
    code = "".join(file.read_text() for file in sorted(folder.rglob("*.[ch]pp")))
    return sentences(" ; ".join(re.findall(r"tell_player\((.*?)\);\n", code, re.DOTALL)))


def test_each_manifest_lists_the_sentences_that_its_code_tells_a_player(source_dir):
    for manifest in source_dir.glob("kits/*/kit.yaml"):
        listed = yaml.safe_load(manifest.read_text()).get("messages", {}).values()
        told = told_to_players(manifest.parent / "src")
        assert told == {text for text in listed if text.endswith(".") and text != "Num ."}, manifest
    host = json.loads((source_dir / "host/manifest/builtin/host.json").read_text())["messages"]
    keeper = sentences((source_dir / "host/session/save_keeper.cpp").read_text())
    plugins = sentences((source_dir / "host/runtime/plugin_warnings.cpp").read_text())
    listed = {re.sub(r"\{\w+\}", "{}", text) for text in host.values()}
    assert told_to_players(source_dir / "host") | keeper | plugins == listed


def test_the_pages_have_no_words_outside_the_list(source_dir):
    files = [
        file
        for folder in ("host/viewport/src", "host/web/src/page")
        for file in (source_dir / folder).rglob("*.ts")
        if file.parent.name != "inspector"  # A tool for authors.
    ]
    code = "".join(file.read_text() for file in files)
    # An error or a line in the console is for a developer.
    shown = re.sub(r"(?s)/\*.*?\*/|// .*?\n|(new Error|console\.\w+)\(.*?\);\n", "", code)
    phrases = re.findall(r"""["'`]([A-Z][a-z]+[ …,.][^"'`\n]*)""", shown)
    assert phrases == []

    words = json.loads((source_dir / "host/viewport/src/words.json").read_text())
    code += (source_dir / "host/web/src/index.html").read_text()
    computed = tuple(re.findall(r"say\(`([\w.-]+)\$", code))
    assert [key for key in words if f'"{key}"' not in code and not key.startswith(computed)] == []
