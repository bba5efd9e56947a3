"""`run --save`, `--load` and `--rewind`, and `save show` and `diff`."""

import json
import resource
import shutil
import subprocess

import pytest
from save_support import Farm, codes, under_gdb


@pytest.fixture
def farm(tmp_path, build_dir):
    return Farm(tmp_path / "farm", build_dir)


@pytest.fixture
def rich(make_game, make_commands, fixture_kits):
    """The arguments that run a game with every kind of state."""
    stirs = ({"tick": tick, "verb": "stir", "args": 5} for tick in range(0, 200, 10))
    game = make_game("{save_rich: {}, calendar: {}}")
    return ["run", game, "--kit-path", fixture_kits, "--commands", make_commands(*stirs)]


@pytest.mark.parametrize("pause", [0, 1, 70, 200])
def test_a_run_continued_in_a_new_process_equals_the_unbroken_one(kithost, rich, tmp_path, pause):
    whole, part, rest = (tmp_path / f"{name}.save" for name in ("whole", "part", "rest"))
    unbroken = kithost.json(*rich, "--seed", 5, "--ticks", 200, "--save", whole)
    kithost(*rich, "--seed", 5, "--ticks", pause, "--save", part)
    continued = kithost.json(*rich, "--load", part, "--ticks", 200 - pause, "--save", rest)
    assert (continued["tick"], continued["hash"], codes(continued)) == (200, unbroken["hash"], [])
    assert rest.read_bytes() == whole.read_bytes()


def test_a_plain_word_is_a_slot_which_verbs_share(kithost, farm, make_commands):
    kithost(*farm.run, "--ticks", 10, "--save", "day-1")
    commands = make_commands(
        {"tick": 3, "verb": "load_game", "args": "day-1"}, {"tick": 12, "verb": "save_game"}
    )
    kithost("run", farm.folder, "--commands", commands, "--ticks", 20)
    saved = sorted(each.name for each in (farm.folder / "saved").iterdir())
    assert saved == ["day-1.save", "quick.save"]
    loaded = kithost.json("run", farm.folder, "--load", "quick", "--ticks", 0)
    assert loaded["hash"] == kithost.json(*farm.run, "--ticks", 12)["hash"]


def test_a_missing_slot_is_told_from_those_that_exist(kithost, farm):
    kithost(*farm.run, "--save", "spring")
    (fault,) = kithost.json(*farm.run, "--load", "sprnig", status=1)["diagnostics"]
    assert fault["code"] == "empty-slot"
    assert fault["hint"] == 'did you mean "spring"?'


def test_a_file_whose_name_is_a_plain_word_gets_a_hint(kithost, farm, tmp_path):
    kithost(*farm.run, "--save", "./mine", cwd=tmp_path)
    (fault,) = kithost.json(*farm.run, "--load", "mine", cwd=tmp_path, status=1)["diagnostics"]
    assert "./mine" in fault["hint"]


def test_show_says_where_a_slot_lies(kithost, tmp_path):
    assert "GAME/saved/dawn.save" in kithost("save", "show", "dawn", cwd=tmp_path, status=1).stderr


def test_a_save_keeps_its_seed(kithost, farm):
    kithost(*farm.run, "--seed", 4, "--save", "one")
    assert codes(kithost.json(*farm.run, "--load", "one", "--seed", 4)) == []
    assert codes(kithost.json(*farm.run, "--load", "one", "--seed", 5)) == ["unused-seed"]


def test_show_needs_no_game(kithost, farm, tmp_path):
    save = tmp_path / "a.save"
    kithost(*farm.run, "--ticks", 15, "--save", save)
    shutil.rmtree(farm.folder)
    shown = kithost.json("save", "show", save)
    assert (shown["tick"], list(shown["kits"])) == (15, ["save_farm"])
    section = shown["kits"]["save_farm"]
    assert section["version"] == "1.0.0"
    assert section["data"]["components"]["plant"][0]["fields"] == {"crop": "kale", "height": 15}
    text = kithost("save", "show", save).stdout
    assert "at tick 15" in text
    assert "coins: 250" in text


def test_an_absent_kits_section_prints_unchanged(kithost, rich, make_game, tmp_path):
    before, after = tmp_path / "before.save", tmp_path / "after.save"
    kithost(*rich, "--save", before)
    game = make_game("{calendar: {}}")
    assert codes(kithost.json("run", game, "--load", before, "--save", after)) == ["absent-kit"]
    first, second = (kithost.json("save", "show", each)["kits"] for each in (before, after))
    assert first["save_rich"]["data"]["streams"]
    assert json.dumps(second["save_rich"]) == json.dumps(first["save_rich"])
    assert second["calendar"] != first["calendar"]


def test_diff_names_entity_and_field(kithost, farm, tmp_path):
    first, second = tmp_path / "a.save", tmp_path / "b.save"
    kithost(*farm.run, "--ticks", 2, "--save", first)
    kithost(*farm.run, "--ticks", 3, "--save", second)
    assert kithost.json("save", "diff", first, first)["equal"]
    answer = kithost.json("save", "diff", first, second)
    assert not answer["equal"]
    height = {"kit": "save_farm", "entity": "row", "field": "plant.height", "before": 2, "after": 3}
    assert answer["differences"][0] == height
    assert "save_farm: row plant.height: 2 -> 3" in kithost("save", "diff", first, second).stdout


def write_shelves(game, fields, given, version="1.0.0"):
    """Gives a game three instances with the component `shelf`."""
    kit = {"id": "shelves", "version": version, "components": {"shelf": {"fields": fields}}}
    instances = [{"id": name, "archetype": "shelf"} for name in ("top", "middle", "bottom")]
    for path, document in {
        "kits/shelves/kit.yaml": kit,
        "content/archetypes/shelf.yaml": {"components": {"shelf": given}},
        "content/world.yaml": {"instances": instances},
    }.items():
        (game / path).parent.mkdir(parents=True, exist_ok=True)
        (game / path).write_text(json.dumps(document))


def test_diff_leaves_out_what_a_rename_only_shifted(kithost, make_game, tmp_path):
    game = make_game("{game.engine: {}, shelves: {}}")
    saves = tmp_path / "a.save", tmp_path / "b.save"
    others = {f"f{i}": 1 for i in range(9)}
    fields = dict.fromkeys(others, "i32")
    write_shelves(game, fields | {"wood": "name"}, others | {"wood": "oak"})
    kithost("run", game, "--ticks", 0, "--save", saves[0])
    renamed = {"timber": {"type": "name", "renamedFrom": "wood"}}
    write_shelves(game, fields | renamed, others | {"timber": "oak"}, "2.0.0")
    kithost("run", game, "--ticks", 0, "--load", saves[0], "--save", saves[1])

    changed = set()
    for save, field in zip(saves, ("wood", "timber"), strict=True):
        engine = kithost.json("save", "show", save)["kits"]["game.engine"]["data"]
        facts = engine["components"]["placed"][0]["fields"]["facts"]
        changed |= {i for i, fact in enumerate(facts) if fact["path"].endswith(field)}
    found = [each["field"] for each in kithost.json("save", "diff", *saves)["differences"]]
    assert {int(each.split(".")[2]) for each in found if "placed.facts" in each} == changed
    assert (found.count("shelf.wood"), found.count("shelf.timber")) == (3, 3)
    assert '"path":"shelves.shelf.timber"}' in kithost("save", "diff", *saves).stdout


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("abcd", "bcdz", [(0, "a", None), (3, None, "z")]),
        ("abcd", "dabc", [(0, None, "d"), (3, "d", None)]),
        ("abcxx", "bcxxx", [(0, "a", None), (4, None, "x")]),
        ("abcd", "bacd", [(0, "a", "b"), (1, "b", "a")]),
        ("xxxx", "xaxx", [(1, "x", "a")]),
        ([1, 2, 3], [2, 3, 4], [(0, 1, 2), (1, 2, 3), (2, 3, 4)]),
    ],
)
def test_diff_shows_every_change_to_a_list(kithost, make_game, tmp_path, before, after, expected):
    game = make_game("{game.engine: {}, shelves: {}}")
    saves = tmp_path / "a.save", tmp_path / "b.save"
    books = {"type": "list", "items": "name" if isinstance(before, str) else "i32"}
    for save, items in zip(saves, (before, after), strict=True):
        write_shelves(game, {"books": books}, {"books": list(items)})
        kithost("run", game, "--ticks", 0, "--save", save)
    assert [
        (int(each["field"].removeprefix("shelf.books.")), each["before"], each["after"])
        for each in kithost.json("save", "diff", *saves)["differences"]
        if each["entity"] == "top"
    ] == expected


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda path: path.unlink(), "unreadable-file"),
        (lambda path: path.write_bytes(b""), "bad-save"),
        (lambda path: path.write_text("id: farm\n"), "bad-save"),
        (lambda path: path.write_bytes(path.read_bytes()[:-9]), "bad-save"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"kale", b"kalf")), "bad-save"),
    ],
)
def test_a_bad_save_is_refused_by_every_command(kithost, farm, tmp_path, spoil, code):
    good, bad = tmp_path / "good.save", tmp_path / "bad.save"
    kithost(*farm.run, "--save", good)
    before = shutil.copy(good, bad).read_bytes()
    spoil(bad)
    for arguments in (
        [*farm.run, "--load", bad, "--save", good],
        ["save", "show", bad],
        ["save", "diff", good, bad],
    ):
        (fault,) = kithost.json(*arguments, status=1)["diagnostics"]
        assert (fault["code"], fault["file"]) == (code, str(bad))
    assert good.read_bytes() == before


def test_rewind_ends_at_an_earlier_tick(kithost, rich, tmp_path):
    direct, rewound = tmp_path / "direct.save", tmp_path / "rewound.save"
    kithost(*rich, "--ticks", 130, "--save", direct)
    assert kithost.json(*rich, "--ticks", 200, "--rewind", 130, "--save", rewound)["tick"] == 130
    assert rewound.read_bytes() == direct.read_bytes()


@pytest.mark.parametrize("options", [[201], [0, "--rewind-budget", 0]])
def test_rewind_refuses_a_tick_that_was_not_kept(kithost, rich, options):
    assert kithost.faults(*rich, "--ticks", 200, "--rewind", *options) == [("cannot-rewind", None)]


@pytest.fixture
def overwrite(kithost, make_game, fixture_kits):
    """The arguments that write over a save. Only that save, or a copy, may be left."""
    game = make_game("{save_rich: {config: {population: 5000}}}")
    arguments = ["run", game, "--kit-path", fixture_kits, "--save", "slot", "--ticks"]
    kithost(*arguments, 1)
    before = (game / "saved/slot.save").read_bytes()
    yield [*arguments, 2]
    assert {each.read_bytes() for each in (game / "saved").iterdir()} == {before}
    assert (game / "saved/slot.save").read_bytes() == before


def test_a_write_that_fails_leaves_the_previous_save(kithost, overwrite):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    assert kithost.faults(*overwrite, preexec_fn=fill_the_disk) == [("unwritable-file", None)]


@pytest.mark.skipif(not shutil.which("gdb"), reason="needs gdb")
@pytest.mark.parametrize(
    "stop",
    [["break fchmod", "run", "break write", "continue"], ["break fsync", "run"]],
    ids=["while-writing", "when-written"],
)
def test_a_kill_during_a_write_leaves_the_previous_save(kithost, overwrite, stop):
    gdb = under_gdb(kithost, overwrite, *stop, "backtrace", "kill")
    output = subprocess.run(gdb, capture_output=True, text=True, timeout=120).stdout
    assert "write_atomically" in output
    assert "killed]" in output


def test_saving_keeps_a_link_and_the_files_permissions(kithost, farm, tmp_path):
    target, link = tmp_path / "target.save", tmp_path / "link.save"
    target.touch(mode=0o600)
    link.symlink_to(target)
    kithost(*farm.run, "--save", link)
    assert link.is_symlink()
    assert target.stat().st_mode & 0o777 == 0o600
    assert kithost.json("save", "show", target)["tick"] == 1000


@pytest.mark.parametrize("name", ["content", "game.yaml/below", "new/"])
def test_a_place_that_cannot_hold_a_save_is_refused(kithost, farm, name):
    faults = kithost.faults(*farm.run, "--save", f"{farm.folder}/{name}")
    assert faults == [("unwritable-file", None)]
    assert not (farm.folder / "new").exists()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("--trace", "--save"),
        ("--trace", "--record"),
        ("--trace", "--load"),
        ("--commands", "--save"),
    ],
)
def test_two_options_may_not_spoil_one_file(kithost, farm, tmp_path, first, second):
    (tmp_path / "a.x").write_text("\n")
    faults = kithost.faults(*farm.run, first, "a.x", second, "./a.x", cwd=tmp_path)
    assert faults == [("unwritable-file", None)]
    assert (tmp_path / "a.x").read_text() == "\n"


def test_a_save_goes_where_a_link_leads_even_if_nothing_is_there(kithost, farm, tmp_path):
    (tmp_path / "link.save").symlink_to("real.save")
    kithost(*farm.run, "--save", tmp_path / "link.save")
    assert (tmp_path / "link.save").is_symlink()
    kithost("save", "show", tmp_path / "real.save")

    (tmp_path / "loop.save").symlink_to("loop.save")
    assert kithost.faults(*farm.run, "--save", tmp_path / "loop.save") == [
        ("unwritable-file", None)
    ]


def test_what_a_new_game_asks_for_as_it_begins_is_done_at_once(kithost, tmp_path):
    game = tmp_path / "maze"
    kithost("new", game)
    rule = "rules: [{when: {scene: entered}, then: [{save_game: auto}]}]"
    (game / "content/scripts/auto.yaml").write_text(rule)
    commands = tmp_path / "commands.jsonl"
    commands.write_text(
        '{"tick": 5, "verb": "save_game", "args": {"slot": "auto"}}\n'
        '{"tick": 9, "verb": "new_game"}\n'
    )
    kithost("run", game, "--commands", commands, "--ticks", 20)
    assert kithost.json("save", "show", game / "saved/auto.save")["tick"] == 0
