"""`kit add`, `remove` and `configure`."""

import json
import resource

import pytest

GAME = """\
# My game.
id: mine
kits:
    # Time passes.
    calendar:   # short days
        config:
            ticksPerDay: 10  # for testing

version: 1.0.0  # last
"""

KITS = {
    "base": "",
    "middle": "requires: {base: '^1.0'}",
    "top": "requires: {middle: '^1.0'}",
    "friend": "optional: {base: '^1.0'}",
    "rival": "conflicts: {base: '*'}",
    "modern": "requires: {base: '^2.0'}",
    "orphan": "requires: {nowhere: '*'}",
    "unbuilt": "library: unbuilt\nabi: '1.0'",
    "faulty": "sumary: misspelt",
    "leaning": "requires: {faulty: '*'}",
    "notes": "content: {note: {folder: notes, schema: {additionalProperties: false}}}",
    "colours": "requires: {notes: '*'}\nextends: {note: {colour: {type: string}}}",
    "demanding": "config: {required: [a, b]}",
    "options": """
config:
  definitions: {words: {type: string}}
  additionalProperties: false
  properties:
    title: {$ref: "#/definitions/words"}
    level: {enum: ["1", "2"]}
    either: {type: [string, integer]}
    names: {type: array, items: {type: string}}
    any: {}
""",
}


@pytest.fixture
def game_with(make_game):
    """Makes a game that has all of KITS at hand, and lists some."""

    def make(*listed):
        game = make_game("".join(f"\n  {kit}: {{}}" for kit in listed))
        for kit, text in KITS.items():
            (game / "kits" / kit).mkdir(parents=True)
            (game / "kits" / kit / "kit.yaml").write_text(f"id: {kit}\nversion: 1.0.0\n{text}\n")
        return game

    return make


def refused(kithost, action, game, *arguments, **options):
    """The answer to an edit that must fail and leave game.yaml as it was."""
    before = (game / "game.yaml").read_bytes()
    answer = kithost.json("kit", action, game, *arguments, status=1, **options)
    assert answer["changed"] is False
    assert (game / "game.yaml").read_bytes() == before
    assert "kithost-edit" not in json.dumps(answer)
    return answer


def codes(answer, severity="error"):
    return [each["code"] for each in answer["diagnostics"] if each["severity"] == severity]


def loaded(kithost, game):
    return [kit["id"] for kit in kithost.json("kit", "list", game)["kits"]]


@pytest.mark.parametrize(
    ("encoding", "line_end", "last"),
    [("utf-8", "\n", None), ("utf-8-sig", "\r\n", -1), ("utf-16", "\r\n", None)],
)
def test_edits_keep_the_rest_of_the_file(kithost, tmp_path, encoding, line_end, last):
    def saved(text, encoding="utf-8" if encoding == "utf-8" else "utf-8-sig"):
        return text[:last].replace("\n", line_end).encode(encoding)

    file = tmp_path / "game.yaml"
    file.write_bytes(saved(GAME, encoding))
    kithost("kit", "add", tmp_path, "game.engine")
    kithost("kit", "configure", tmp_path, "game.engine", "tick.hz=60")
    kithost("kit", "configure", file, "calendar", "ticksPerDay=20")
    added = "    game.engine:\n        config:\n            tick:\n                hz: 60\n"
    assert file.read_bytes() == saved(
        GAME.replace("10  # for testing\n", f"20  # for testing\n{added}")
    )
    kithost("kit", "remove", tmp_path, "game.engine")
    assert file.read_bytes() == saved(GAME.replace("10", "20"))


def test_a_json_game_stays_json(kithost, tmp_path):
    file = tmp_path / "game.json"
    file.write_text(json.dumps({"id": "mine"}, indent=4))
    kithost("kit", "add", tmp_path, "calendar")
    kithost("kit", "configure", tmp_path, "calendar", "seasons=[wet, dry]")
    kits = {"calendar": {"config": {"seasons": ["wet", "dry"]}}}
    assert file.read_text() == json.dumps({"id": "mine", "kits": kits}, indent=4)


def test_add_names_what_comes_along_and_what_is_still_needed(kithost, make_game):
    game = make_game("{}")
    result = kithost("kit", "add", game, "weather")
    assert result.stdout == "added calendar 1.0.0, which weather needs\nadded weather 1.0.0\n"
    assert f"{game}/game.yaml:4:3: warning[missing-table]" in result.stderr
    assert "hint: " in result.stderr
    assert (game / "game.yaml").read_text().endswith("kits:\n  weather: {}\n")


def test_add_is_idempotent_and_lists_a_kit_that_was_only_brought_in(kithost, game_with):
    game = game_with()
    first = kithost.json("kit", "add", game, "middle")
    assert first["added"] == ["base", "middle"]
    before = (game / "game.yaml").stat()
    assert kithost("kit", "add", game, "middle").stdout == "middle is already in the game\n"
    assert (game / "game.yaml").stat().st_ino == before.st_ino

    listed = kithost.json("kit", "add", game, "base")
    assert (listed["changed"], listed["added"]) == (True, [])
    assert kithost.json("kit", "remove", game, "middle")["removed"] == ["middle"]


@pytest.mark.parametrize(
    ("kit", "code"),
    [
        ("midle", "missing-kit"),
        ("", "missing-kit"),
        ("orphan", "missing-kit"),
        ("rival", "kit-conflict"),
        ("modern", "version-mismatch"),
        ("unbuilt", "missing-library"),
        ("faulty", "unknown-key"),
        ("leaning", "unknown-key"),
    ],
)
def test_add_refuses_a_kit_that_cannot_be_loaded(kithost, game_with, kit, code):
    assert codes(refused(kithost, "add", game_with("base"), kit)) == [code]


def test_add_takes_several_kits(kithost, game_with):
    game = game_with("friend")
    assert kithost("kit", "add", game, "notes", "top", "friend", "top").stdout.splitlines() == [
        "friend is already in the game",
        "added base 1.0.0, which top needs",
        "added middle 1.0.0, which top needs",
        "added notes 1.0.0",
        "added top 1.0.0",
    ]
    assert (game / "game.yaml").read_text().endswith("  friend: {}\n  notes: {}\n  top: {}\n")
    assert kithost("kit", "add", game, "base", "options").stdout == (
        "listed base, which another kit had brought in\nadded options 1.0.0\n"
    )
    answer = kithost.json("kit", "add", game, "colours", "calendar")
    assert (answer["changed"], answer["added"]) == (True, ["calendar", "colours"])


@pytest.mark.parametrize(
    ("kits", "faults"),
    [
        ("midle notes tpo", ["missing-kit", "missing-kit"]),
        ("notes unbuilt", ["missing-library"]),
        ("base rival", ["kit-conflict"]),
    ],
)
def test_add_adds_all_or_none(kithost, game_with, kits, faults):
    assert codes(refused(kithost, "add", game_with(), *kits.split())) == faults


def test_config_that_an_added_kit_needs_can_be_given_step_by_step(kithost, game_with):
    game = game_with()
    assert codes(kithost.json("kit", "add", game, "demanding"), "warning") == ["missing-key"] * 2
    answer = kithost.json("kit", "configure", game, "demanding", "a=1")
    assert codes(answer, "warning") == ["missing-key"]
    assert "before this edit" in answer["diagnostics"][0]["message"]
    kithost("kit", "configure", game, "demanding", "b=1")
    kithost("check", game)


def test_mending_one_fault_is_not_blocked_by_the_one_that_it_hid(kithost, make_game):
    game = make_game("{weather: {config: {intial: rain}}}")
    assert kithost.faults("check", game) == [("unknown-key", 3)]
    answer = kithost.json("kit", "configure", game, "weather", "intial=null")
    assert codes(answer, "warning") == ["missing-table"]


@pytest.mark.parametrize("listed", [["base", "top", "friend"], ["top", "friend"]])
def test_removing_a_needed_kit_takes_both_flags(kithost, game_with, listed):
    game = game_with(*listed)
    for flags in ([], ["--confirm"]):
        (fault,) = refused(kithost, "remove", game, "base", *flags)["diagnostics"]
        assert fault["code"] == "kit-needed"
        assert fault["message"].endswith("needed by middle, top")
        assert ("not listed" in fault["message"]) is ("base" not in listed)
        assert "--with-dependents --confirm" in fault["hint"]

    answer = refused(kithost, "remove", game, "base", "--with-dependents")
    assert (codes(answer), answer["wouldRemove"]) == (["unconfirmed"], ["base", "middle", "top"])
    answer = kithost.json("kit", "remove", game, "base", "--with-dependents", "--confirm")
    assert answer["removed"] == ["base", "middle", "top"]
    assert loaded(kithost, game) == ["friend"]


def test_remove_names_the_kits_that_were_there_only_for_it(kithost, game_with):
    game = game_with("top")
    assert kithost("kit", "remove", game, "top").stdout == (
        "removed top\nremoved base\nremoved middle\n"
    )
    assert loaded(kithost, game) == []


def test_a_listed_kit_that_is_nowhere_can_be_removed(kithost, game_with):
    game = game_with("base", "gone")
    assert kithost.json("kit", "remove", game, "gone")["diagnostics"] == []
    assert loaded(kithost, game) == ["base"]


@pytest.mark.parametrize("arguments", [["remove", "bsae"], ["configure", "bsae", "a=1"]])
def test_a_kit_that_is_not_in_the_game_is_refused(kithost, game_with, arguments):
    (fault,) = refused(kithost, arguments[0], game_with("base"), *arguments[1:])["diagnostics"]
    assert (fault["code"], fault["hint"]) == ("missing-kit", 'did you mean "base"?')


def test_remove_keeps_unread_content_and_will_not_break_other_content(kithost, game_with):
    game = game_with("notes", "colours")
    note = game / "content/notes/red.yaml"
    note.parent.mkdir(parents=True)
    note.write_text("colour: red\n")
    (fault,) = refused(kithost, "remove", game, "colours")["diagnostics"]
    assert (fault["code"], fault["file"], fault["line"]) == ("unknown-key", str(note), 1)

    answer = kithost.json("kit", "remove", game, "notes", "--with-dependents", "--confirm")
    assert codes(answer, "warning") == ["unread-content"]
    assert note.read_text() == "colour: red\n"


@pytest.mark.parametrize(
    ("assignments", "config"),
    [
        *(
            ([f"title={text}"], {"title": text})
            for text in ("1.10", "true", "no", "a: b", "#x", "a #b", "[a", "[a]", "", "~", "a=b")
        ),
        (["title='null'"], {"title": "null"}),
        (["title=é\n😀"], {"title": "é\n😀"}),
        (["level=2"], {"level": "2"}),
        (["either=2"], {"either": 2}),
        (["any={a: [1, true]}"], {"any": {"a": [1, True]}}),
        (["any.a\\.b.c=1.5"], {"any": {"a.b": {"c": 1.5}}}),
        (
            ["names=[a, b, c]", "names.0=007", "names.1=null", "names.-=d"],
            {"names": ["007", "c", "d"]},
        ),
        (["title=a", "level=1", "title=null"], {"level": "1"}),
    ],
)
def test_a_value_is_yaml_unless_text_is_wanted(kithost, game_with, assignments, config):
    game = game_with("options")
    assert kithost.json("kit", "configure", game, "options", *assignments)["config"] == config
    again = kithost.json("kit", "configure", game, "options", "any.absent=null")
    assert (again["changed"], again["config"]) == (False, config)


@pytest.mark.parametrize(
    ("assignments", "expected"),
    [
        (["titel=a"], ["unknown-key"]),
        (["level=3", "names=a"], ["not-allowed", "wrong-type"]),
        (["any=[a", "level=3"], ["syntax", "not-allowed"]),
        (["either.a=2"], ["cannot-edit"]),
        (["title=\udcff"], ["bad-encoding"]),
    ],
)
def test_configure_makes_every_assignment_or_none(kithost, game_with, assignments, expected):
    answer = refused(
        kithost, "configure", game_with("options"), "options", "either=1", *assignments
    )
    assert codes(answer) == expected


def test_configure_gives_an_entry_to_a_kit_that_was_only_brought_in(kithost, meadow):
    file = meadow / "game.yaml"
    file.write_text("id: meadow\nkits: {weather: {}}\n")
    kithost("kit", "configure", meadow, "calendar", "ticksPerDay=5")
    assert file.read_text().endswith("{weather: {}, calendar: {config: {ticksPerDay: 5}}}\n")
    # Only the weather kit's own code can tell that these seasons have no table.
    answer = refused(kithost, "configure", meadow, "calendar", "seasons=[wet]")
    assert codes(answer) == ["missing-table"]


def test_a_file_that_cannot_be_read_or_kept_is_left_alone(kithost, game_with):
    game = game_with()
    (game / "game.yaml").write_text("id: a\nkits:\n  options: &same {}\n  base: *same\n")
    assert codes(refused(kithost, "configure", game, "options", "title=a")) == ["cannot-edit"]
    (game / "game.yaml").write_text("id: a\nkits: {\n")
    assert codes(refused(kithost, "add", game, "base")) == ["syntax"]
    assert kithost.faults("kit", "add", game / "absent", "base") == [("missing-game", None)]


def test_a_link_and_a_mode_stay_and_nothing_is_left_behind(kithost, game_with, tmp_path):
    game = game_with()
    target = (game / "game.yaml").rename(tmp_path / "shared.yaml")
    target.chmod(0o750)
    (game / "game.yaml").symlink_to("../shared.yaml")
    (tmp_path / "scratch").mkdir()
    before = sorted(tmp_path.rglob("*"))
    kithost("kit", "add", ".", "base", cwd=game, env={"TMPDIR": tmp_path / "scratch"})
    assert (game / "game.yaml").is_symlink()
    assert target.read_text().endswith("  base: {}\n")
    assert target.stat().st_mode & 0o777 == 0o750
    assert sorted(tmp_path.rglob("*")) == before


def test_a_read_only_file_is_refused(kithost, game_with):
    game = game_with()
    (game / "game.yaml").chmod(0o444)
    assert codes(refused(kithost, "add", game, "base")) == ["unwritable-file"]


def test_an_edit_that_finds_no_room_changes_nothing(kithost, game_with):
    game = game_with()
    before = (game / "game.yaml").read_bytes()

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8))

    faults = kithost.faults("kit", "add", game, "base", preexec_fn=no_room)
    assert faults == [("unwritable-file", None)]
    assert (game / "game.yaml").read_bytes() == before
