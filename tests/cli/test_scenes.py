"""`kithost scenes`: showing a game's flow, and editing it without disturbing its files."""

import json
import os
import re

import pytest

PNG = b"\x89PNG\r\n\x1a\n" + bytes(2040)
POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"

GAME = """\
# My game.
id: tale
kits:
  game.engine:
    config:
      sceneFlow:
        menu: title  # Home.
        order: [title, hall, credits]
"""


def write(game, files):
    for name, data in files.items():
        path = game / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)


def files_of(game):
    return {path: path.read_bytes() for path in game.parent.rglob("*") if path.is_file()}


@pytest.fixture
def tale(tmp_path):
    game = tmp_path / "tale"
    rule = "rules: [{when: {event: game-end}, then: [{push_scene: bag}]}]"
    write(
        game,
        {
            "game.yaml": GAME,
            "content/scenes/title.yaml": "title: A Tale\nrole: menu\nbackground: sky.png\n",
            "content/scenes/hall.yaml": "# The hall.\nrole: level  # First.\n",
            "content/scenes/credits/credits.json": '{"role": "credits"}',
            "content/scenes/other-name.yml": "id: bag\nkind: interface\n",
            "content/scenes/attic.yaml": "",
            "content/scripts/bag.yaml": rule,
            "content/assets/sky.png": PNG,
            "content/assets/music/wind.ogg": b"OggS1234",
        },
    )
    return game


@pytest.fixture
def blank(make_game):
    return make_game("{game.engine: {}}")


def errors(kithost, game, *arguments):
    """The codes of a refusal, which must have changed no file."""
    before = files_of(game)
    answer = kithost.json("scenes", game, *arguments, status=1)
    assert files_of(game) == before
    return [each["code"] for each in answer["diagnostics"] if each["severity"] == "error"]


def test_list_follows_the_order_of_play(kithost, tale):
    assert kithost("scenes", tale, "list").stdout == (
        "SCENE    KIND       ROLE     NEXT     MARKS\n"
        "title    interface  menu     hall     start, menu\n"
        "hall     world      level    credits\n"
        "credits  interface  credits  -\n"
        "attic    world      -        -        unreached\n"
        "bag      interface  -        -\n"
    )
    assert kithost.json("scenes", tale, "list")["scenes"][0] == {
        "id": "title",
        "title": "A Tale",
        "kind": "interface",
        "role": "menu",
        "native": None,
        "file": f"{tale}/content/scenes/title.yaml",
        "next": "hall",
        "marks": ["start", "menu"],
        "assets": ["sky.png"],
    }


@pytest.mark.parametrize("kits", ["{game.engine: {}}", "{calendar: {}}"])
def test_a_game_with_no_scenes_has_the_implicit_one(kithost, make_game, kits):
    (scene,) = kithost.json("scenes", make_game(kits), "list")["scenes"]
    assert (scene["id"], scene["marks"]) == ("main", ["start", "implicit"])


def test_plan_shows_every_way(kithost, tale):
    assert kithost("scenes", tale, "plan").stdout == (
        'title "A Tale" [start, menu]\n'
        "  -> hall  by order\n"
        "hall\n"
        "  -> credits  by order\n"
        "credits\n"
        "attic [unreached]\n"
        "bag\n"
        "from any scene\n"
        "  -> bag  by push_scene\n"
    )
    graph = kithost("scenes", tale, "plan", "--mermaid").stdout
    assert graph.startswith('flowchart TD\n  s0["title<br>A Tale<br>(start, menu)"]\n')
    assert '  s0 -->|"order"| s1\n' in graph
    assert '  anywhere -.->|"push_scene"| s4\n' in graph
    assert kithost.json("scenes", tale, "plan", "--mermaid")["mermaid"] == graph


def test_users_text_stays_text(kithost, blank):
    title = 'a"] --> <b>#1;\n`x` *y* _z_ é: %%'
    kithost("scenes", blank, "create", "end", "--title", title)
    assert kithost.json("scenes", blank, "list")["scenes"][0]["title"] == title
    _, node = kithost("scenes", blank, "plan", "--mermaid").stdout.splitlines()
    label = re.fullmatch(r'  s0\["end<br>((?:[^\W_]| |#\d+;)*)<br>\(start\)"\]', node)[1]
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) == title


@pytest.mark.parametrize("action", ["list", "plan", "assets"])
def test_a_faulty_game_shows_its_errors(kithost, tale, action):
    write(tale, {"content/scenes/hall.yaml": "next: celar"})
    assert errors(kithost, tale, action) == ["dangling-reference"]


def test_an_edit_can_mend_a_faulty_game(kithost, tale):
    write(tale, {"content/scenes/hall.yaml": "next: cellar", "content/scenes/attic.yaml": "x: 1"})
    assert kithost.json("scenes", tale, "create", "cellar")["changed"]
    assert [code for code, _ in kithost.faults("check", tale)].count("dangling-reference") == 0


def test_the_first_scene_is_the_start(kithost, blank):
    made = kithost.json("scenes", blank, "create", "menu", "--role", "menu", "--title", "1.0")
    assert made["files"] == [f"{blank}/content/scenes/menu.yaml", f"{blank}/game.yaml"]
    assert (made["scene"]["title"], made["scene"]["marks"]) == ("1.0", ["start"])
    second = kithost.json("scenes", blank, "create", "list", "--next", "menu")
    assert second["files"] == [f"{blank}/content/scenes/list.yaml"]
    # Scenes may be named as actions are.
    assert kithost.json("scenes", blank, "order", "menu", "list")["order"] == ["menu", "list"]
    assert kithost.json("scenes", blank, "menu", "menu")["menu"] == "menu"
    assert kithost.json("check", blank)["diagnostics"] == []


def test_an_edit_warns_once_of_all_unreached_scenes(kithost, tale):
    made = kithost.json("scenes", tale, "create", "shed")
    assert [each["message"] for each in made["diagnostics"]] == ['nothing leads to "attic", "shed"']
    assert made["scene"]["marks"] == ["unreached"]


def test_a_second_scene_does_not_take_the_start(kithost, blank):
    write(blank, {"content/scenes/zoo.yaml": ""})
    kithost("scenes", blank, "create", "attic")
    assert kithost.json("scenes", blank, "flow")["start"] == "zoo"


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        *((["create", id], "duplicate-id") for id in ("Hall", "credits", "bag", "other-name")),
        *((["create", id], "bad-name") for id in ("../x", "a/b", "a\\b", "..", "", "a\nb")),
        *((["create", id], "bad-name") for id in ("a.b", "self", "x" * 300)),
        (["create", "new", "--kind", "wrld"], "not-allowed"),
        (["create", "new", "--next", "nowhere"], "dangling-reference"),
        (["order", "title", "hal"], "dangling-reference"),
        (["order", "title", "title"], "bad-value"),
        (["link", "hal", "title"], "unknown-scene"),
        (["link", "hal"], "unknown-scene"),
        (["link", "hall", "titel"], "dangling-reference"),
        (["flow", "--start", "hall", "--end", "nowhere"], "dangling-reference"),
        (["menu", "nowhere"], "dangling-reference"),
        (["assets", "hal"], "unknown-scene"),
        (["assets", "hall", "--add", "sky", "absent.png"], "dangling-reference"),
        (["assets", "title", "--remove", "sky.png"], "cannot-edit"),
    ],
)
def test_a_refusal_changes_nothing(kithost, tale, arguments, code):
    assert errors(kithost, tale, *arguments) == [code]


def test_an_edit_needs_a_kit_for_scenes(kithost, make_game):
    result = kithost("scenes", make_game("{calendar: {}}"), "create", "hall", status=1)
    assert "error[missing-kit]" in result.stderr
    assert "kithost kit add GAME game.engine" in result.stderr


BLOCK = """\
        order:  # As played.
          # Shown first.
          - title  # Short.
          - "hall"
          # Two lines
          # of thanks.
          - credits # Long."""
MOVED = """\
        order:  # As played.
          # Two lines
          # of thanks.
          - credits # Long.
          - attic
          # Shown first.
          - title  # Short."""


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (BLOCK, MOVED),
        (
            "        order: [title, hall, 'credits']  # As played.\n",
            "        order: ['credits', attic, title]  # As played.\n",
        ),
        (
            "        order: [\n          title,  # A.\n          credits  # B.\n        ]\n",
            "        order: [\n          credits,  # B.\n          attic,\n"
            "          title  # A.\n        ]\n",
        ),
    ],
)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_order_moves_comments_with_their_items(kithost, tale, before, after, encoding, line_end):
    def saved(order):
        return (GAME[: GAME.index("        order")] + order).replace("\n", line_end)

    write(tale, {"game.yaml": saved(before).encode(encoding)})
    ids = ["credits", "attic", "title"]
    assert kithost.json("scenes", tale, "order", *ids)["order"] == ids
    assert (tale / "game.yaml").read_bytes().decode("utf-8-sig") == saved(after)
    assert not kithost.json("scenes", tale, "order", *ids)["changed"]


def test_order_edits_json(kithost, tale):
    (tale / "game.yaml").unlink()
    flow = {"order": ["title", "hall"]}
    game = {"id": "tale", "kits": {"game.engine": {"config": {"sceneFlow": flow}}}}
    write(tale, {"game.json": json.dumps(game, indent=2)})
    flow["order"] = ["attic", "hall", "title"]
    kithost("scenes", tale, "order", *flow["order"])
    assert (tale / "game.json").read_text() == json.dumps(game, indent=2)


def test_order_warns_of_what_overrides_it(kithost, tale):
    kithost("scenes", tale, "link", "title", "attic")
    kithost("scenes", tale, "flow", "--start", "title")
    faults = kithost.faults("scenes", tale, "order", "credits", "title", "hall", status=0)
    assert [code for code, _ in faults].count("order-overridden") == 2
    assert kithost.json("scenes", tale, "order", "--clear")["order"] == []


@pytest.mark.parametrize("scene", ["hall", "credits", "bag"])
def test_a_link_comes_and_goes_without_a_trace(kithost, tale, scene):
    before = files_of(tale)
    assert kithost.json("scenes", tale, "link", scene, "attic")["next"] == "attic"
    assert kithost("scenes", tale, "link", scene).stdout == f"attic follows {scene}\n"
    assert errors(kithost, tale, "link", scene, "title", "--clear") == ["cannot-edit"]
    kithost("scenes", tale, "link", scene, "--clear")
    assert files_of(tale) == before


def test_flow_sets_and_clears(kithost, tale):
    kithost("scenes", tale, "flow", "--loading", "attic", "--end", "credits")
    shown = kithost("scenes", tale, "flow").stdout
    assert shown == "start    title\nmenu     title\nloading  attic\nend      credits\n"
    kithost("scenes", tale, "flow", "--clear", "loading", "--clear", "end")
    kithost("scenes", tale, "menu", "bag")
    assert (tale / "game.yaml").read_text() == GAME.replace("menu: title", "menu: bag")
    assert kithost.json("scenes", tale, "menu", "--clear")["menu"] is None


def test_assets_are_listed_added_and_removed(kithost, tale):
    shown = kithost("scenes", tale, "assets").stdout
    assert shown.startswith("title: 1 asset, 2.0 KiB\n  sky.png     2.0 KiB\nhall: no assets\n")
    assert shown.endswith("in no scene:\n  music/wind.ogg         8 B\n")
    wind = tale / "content/assets/music/wind.ogg"
    (hall,) = kithost.json("scenes", tale, "assets", "hall", "--add", wind, "sky")["scenes"]
    assert hall["bytes"] == 2056
    assert kithost.json("scenes", tale, "assets")["unused"] == []
    assert not kithost.json("scenes", tale, "assets", "hall", "--add", "sky.png")["changed"]
    (hall,) = kithost.json("scenes", tale, "assets", "hall", "--remove", "sky.png")["scenes"]
    assert hall["assets"] == [{"file": "music/wind.ogg", "bytes": 8, "fault": None}]
    text = (tale / "content/scenes/hall.yaml").read_text()
    assert text.startswith("# The hall.\nrole: level  # First.\n")


def test_every_faulty_asset_is_found_in_one_run(kithost, tale):
    good = {
        "a.JPG": b"\xff\xd8\xff\xe0",
        "b.wav": b"RIFF\0\1\2\3WAVEfmt ",
        "c.webm": b"\x1a\x45\xdf\xa3\1",
        "d.txt": b"anything",
    }
    bad = {
        "empty.txt": (b"", "is empty"),
        "pointer.glb": (POINTER, "is only a Git LFS pointer"),
        "renamed.jpeg": (PNG, "is PNG, not JPEG"),
        "short.png": (PNG[:3], "does not begin as PNG files do"),
        "page.ogg": (b"<html>", "does not begin as Ogg files do"),
        "film.wav": (b"RIFF\0\0\0\0AVI ", "does not begin as WAV files do"),
        "film.webm": (b"\0\0\0\x18ftyp", "does not begin as WebM files do"),
    }
    assets = tale / "content/assets"
    write(assets, good | {name: data for name, (data, _) in bad.items()})
    os.mkfifo(assets / "pipe.png")
    (assets / "gone.png").symlink_to("absent")
    expected = dict.fromkeys(good) | {name: fault for name, (_, fault) in bad.items()}
    expected["pipe.png"] = "cannot be read: it is not an ordinary file"
    expected["gone.png"] = "cannot be read: No such file or directory"
    unused = kithost.faults("scenes", tale, "assets", status=0)
    assert unused.count(("bad-asset", None)) == 9

    kithost("scenes", tale, "assets", "hall", "--add", *expected)
    assert errors(kithost, tale, "assets") == ["bad-asset"] * 9
    (hall,) = kithost.json("scenes", tale, "assets", "hall", status=1)["scenes"]
    assert {each["file"]: each["fault"] for each in hall["assets"]} == expected
    kithost("scenes", tale, "assets", "title")


def test_a_run_tells_of_an_asset_that_fails(kithost, tale, make_commands):
    (tale / "content/assets/gone.png").symlink_to("absent")
    write(tale, {"content/scenes/hall.yaml": "assets: [gone.png]"})
    commands = make_commands({"tick": 0, "verb": "next_scene"})
    for pace in ([], ["--real-time"]):
        result = kithost("run", tale, "--ticks", 4, "--commands", commands, *pace)
        assert "gone.png: warning[asset-failed]" in result.stderr


def test_real_time_spreads_a_load_over_ticks(kithost, tale, make_commands, tmp_path):
    write(tale, {"content/assets/big.bin": bytes(9 << 20)})
    write(tale, {"content/scenes/hall.yaml": "assets: [big.bin]"})
    run = ["run", tale, "--ticks", 8, "--events"]
    run += ["--commands", make_commands({"tick": 0, "verb": "next_scene"})]

    def arrival(*options):
        events = kithost.json(*run, *options)["events"]
        return max(each["tick"] for each in events if each["name"] == "scene-entered")

    assert arrival("--real-time", "--record", tmp_path / "replay") >= arrival() + 2
    assert "the replay holds" in kithost("replay", tale, tmp_path / "replay").stdout
