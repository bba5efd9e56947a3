"""The kit's own map document, its verbs and its service."""

import os
from pathlib import Path

import kithost
import pytest
from sketch import refusal, save_and_load

SURVEYOR = Path(os.environ["KITHOST_BUILD_DIR"]) / "lib/kithost/kits/grid/tests/game/kits"
FLAGS = ("walkable", "buildable", "water", "tillable")
OPEN = {"walkable", "buildable", "tillable"}
POND = """
    tiles:
      path: {buildable: false, color: tan}
      water: {properties: {fish: pond}}
    legend:
      "=": path
      b: {kind: water, walkable: true}
      f: {tillable: false}
    rows: |
      #.~
      =bf
"""


def flags(game, x, y, **where):
    tile = game.call("get_tile", tile=[x, y], **where)
    return {flag for flag in FLAGS if tile[flag]}


def kinds(game, **where):
    shown = game.call("get_map", **where)
    return [shown["tiles"][cell - 1]["kind"] for cell in shown["layers"][0]["cells"]]


@pytest.fixture
def pond(sketch):
    return sketch.kits("grid: {}").write("maps/main", POND)


@pytest.fixture
def two_scenes(sketch):
    sketch.kits("grid: {}, game.engine: {config: {sceneFlow: {order: [field, village]}}}")
    sketch.write("archetypes/walker", "{}")
    sketch.write("world", "instances: [{id: player, archetype: walker, at: [1, 0]}]")
    sketch.write("scenes/field", "{}").write("maps/field", "rows: ['...']")
    return sketch.write("scenes/village", "map: lake").write("maps/lake", "rows: ['~~']")


def test_flags_follow_from_what_a_tile_says(pond):
    game = pond.open()
    assert [[flags(game, x, y) for x in range(3)] for y in range(2)] == [
        [set(), OPEN, {"water"}],
        [{"walkable"}, {"walkable", "water"}, {"walkable", "buildable"}],
    ]
    assert game.call("get_map")["flags"] == [0, 11, 4, 1, 5, 3]
    assert [game.call(verb, [1, 1]) for verb in ("is_walkable", "is_buildable", "is_water")] == [
        True,
        False,
        True,
    ]
    bridge = game.call("get_tile", [1, 1])
    assert (bridge["kind"], bridge["properties"]) == ("water", {"fish": "pond"})
    assert pond.faults() == []


@pytest.mark.parametrize("tile", [[-1, 0], [3, 0], [0, 2], [2**31 - 1, -(2**31)]])
def test_nothing_is_outside_the_map(pond, tile):
    game = pond.open()
    assert not game.call("get_tile", tile)["inside"]
    assert flags(game, *tile) == set()
    assert refusal(game, "set_tile", tile=tile, water=True) == "out-of-bounds"


@pytest.mark.parametrize(
    ("document", "size", "first", "last"),
    [
        ("{size: [400, 300], fill: water}", (400, 300), "water", "water"),
        ("{width: 3, height: 2}", (3, 2), "ground", "ground"),
        ("{size: [3, 3], fill: wall, rows: ['~']}", (3, 3), "water", "wall"),
        ("{fill: water, rows: [' ..', '#']}", (3, 2), "water", "water"),
        ("rows: |\n  #.  \n  .~\n\n", (2, 2), "wall", "water"),
        ("{legend: {🌲: wall, ☀: water}, rows: [🌲.☀️]}", (3, 1), "wall", "water"),
        ("{tiles: {sea: water}, legend: {1: sea}, rows: ['1.']}", (2, 1), "sea", "ground"),
    ],
)
def test_ways_to_write_a_map(sketch, document, size, first, last):
    game = sketch.kits("grid: {}").write("maps/main", document).open()
    shown = game.call("get_map")
    assert (shown["width"], shown["height"]) == size
    corners = [0, 0], [size[0] - 1, size[1] - 1]
    assert [game.call("get_tile", corner)["kind"] for corner in corners] == [first, last]


def test_a_view_gets_images_and_crops(sketch):
    sketch.kits("grid: {}").write("assets/sheet.png", b"png")
    sketch.write(
        "maps/main", "{size: [1, 1], tileSize: 8, fill: {image: sheet, crop: [8, 0, 8, 8]}}"
    )
    shown = sketch.open().call("get_map")
    tile = shown["tiles"][shown["layers"][0]["cells"][0] - 1]
    assert (shown["tileHeight"], tile["image"], tile["crop"]) == (8, "sheet", [8, 0, 8, 8])


def test_the_manuals_map_works_as_written(sketch):
    manual = (
        (Path(__file__).parents[1] / "README.md").read_text().split("## Write a map by hand")[1]
    )
    sketch.kits("grid: {}").write("assets/terrain.png", b"png")
    game = sketch.write("maps/main", manual.split("```yaml")[1].split("```")[0]).open()
    assert game.call("get_tile", [1, 1])["properties"] == {"sound": "soft"}
    assert flags(game, 3, 2) == {"walkable", "water"}


def test_check_finds_every_fault_at_once(sketch):
    sketch.kits("grid: {}").write(
        "maps/main",
        """
        tiles: {grass: {walkabel: true}}
        legend:
          g: gras
          ab: wall
          c: {crop: [0, 0, 1, 1]}
          d: {image: lost.png}
        rows:
          - "g.."
          - "g."
          - "g?."
        """,
    )
    sketch.write("maps/spare", "size: [1, 1]")
    assert sketch.faults() == [
        "main.yaml:1 unknown-key",
        "main.yaml:10 unknown-tile",
        "main.yaml:3 unknown-tile",
        "main.yaml:4 bad-key",
        "main.yaml:5 missing-key",
        "main.yaml:6 dangling-reference",
        "main.yaml:9 wrong-size",
        "spare.yaml:0 unused-map",
    ]


@pytest.mark.parametrize(
    ("rows", "places"),
    [
        ("|\n  ...\n  ...\n  ..\n", [("wrong-size", 5, 3)]),
        ("|\n  ..\n  ...\n  ...\n", [("wrong-size", 3, 3)]),
        ("|\n  ...\n\n  ...\n", [("wrong-size", 4, 1)]),
        ("|- # note\n    ...\n    é.?\n", [("unknown-tile", 4, 7)]),
        ("|\r\n  ...\r\n  .?.\r\n", [("unknown-tile", 4, 4)]),
        ("|\n  .\n  " + "." * 4097 + "\n", [("limit-exceeded", 4, 3)]),
        ('"...\\n.?."\n', [("unknown-tile", 2, 7)]),
        ("\n  - ...\n  - .?.\n  - .?.\n", [("unknown-tile", 4, 5)]),
    ],
    ids=range(8),
)
def test_a_fault_in_a_row_points_at_that_row(sketch, rows, places):
    sketch.kits("grid: {}").write("maps/main", f"legend: {{é: wall}}\nrows: {rows}".encode())
    found = [(each["code"], each["line"], each["column"]) for each in sketch.diagnostics()]
    assert found == places


@pytest.mark.parametrize(
    ("document", "code"),
    [
        ("{}", "missing-key"),
        ("width: 3", "missing-key"),
        ("[1]", "wrong-type"),
        ("rows: [1]", "wrong-type"),
        ("file: 3", "wrong-type"),
        ("size: [5000, 1]", "out-of-range"),
        ("{size: [1, 1], width: 1}", "bad-value"),
        ("{size: [1, 1], rows: ['.', '.']}", "wrong-size"),
        ("{size: [1, 2], rows: ['.']}", "wrong-size"),
        ("{size: [1, 1], tiles: {a: b, b: wall}}", "bad-value"),
        ("rows: ['" + "." * 4097 + "']", "limit-exceeded"),
        ("file: lost.tmx", "unreadable-file"),
    ],
    ids=lambda value: value[:40],
)
def test_one_fault_gives_one_error(sketch, document, code):
    assert sketch.kits("grid: {}").write("maps/main", document).faults() == [f"main.yaml:1 {code}"]


def test_the_scene_is_by_default_where_the_actor_stands(two_scenes):
    game = two_scenes.open()
    assert (flags(game, 0, 0), flags(game, 0, 0, scene="village")) == (OPEN, {"water"})
    game.call("load_scene", "village")
    game.step(3)
    assert (flags(game, 0, 0), flags(game, 0, 0, scene="field")) == ({"water"}, OPEN)
    assert refusal(game, "is_water", tile=[0, 0], scene="vilage") == "no-such-scene"
    assert refusal(game, "get_tile", tile=[0]) == "bad-tile"


def test_a_scene_may_name_its_map_as_its_world(two_scenes):
    two_scenes.write("scenes/village", "world: {kit: grid, doc: lake}")
    assert two_scenes.open().call("get_map", "village")["id"] == "lake"
    two_scenes.write("scenes/village", "map: field\nworld: {kit: grid, doc: lake}")
    assert two_scenes.faults() == ["village.yaml:1 bad-value"]
    two_scenes.write("scenes/village", "map: lake").write(
        "scenes/field", "world: {kit: grid, doc: x}"
    )
    assert "field.yaml:1 dangling-reference" in two_scenes.faults()


def test_a_scene_with_no_map_has_no_tiles(sketch):
    game = sketch.kits("grid: {}, surveyor: {}").open(kit_paths=[SURVEYOR])
    assert not game.call("is_walkable", [0, 0])
    assert refusal(game, "get_map", "main") == "no-map"
    assert refusal(game, "set_tile", tile=[0, 0], water=True) == "no-map"
    assert game.call("survey_flags", scene="world") == {"width": 0, "height": 0, "flags": []}
    assert not game.call("survey_at", scene="world", x=0, y=0)["inside"]


def test_set_tile_changes_kinds_and_flags(pond, tmp_path):
    game = pond.open()
    fresh = game.hash()
    changes = game.watch("tile-change")
    game.call("set_tile", tile=[2, 1], water=True)
    game.call("set_tile", tile=[0, 0], kind="path")
    game.call("set_tile", tile=[0, 0], tillable=True)
    game.call("set_tile", tile=[0, 0], tillable=True)
    save_and_load(game, tmp_path)
    assert (flags(game, 0, 0), flags(game, 2, 1)) == ({"walkable", "tillable"}, {"water"})
    assert game.call("get_map")["flags"] == [9, 11, 4, 1, 5, 4]
    assert kinds(game)[:3] == ["path", "ground", "water"]
    assert [
        (each.data["tile"][0], each.data["from"], each.data["kind"]) for each in changes[1:]
    ] == [
        (0, "wall", "path"),
        (0, "path", "path"),
    ]
    assert refusal(game, "set_tile", tile=[0, 0], kind="lava") == "no-such-kind"
    game.call("set_tile", tile=[0, 0], reset=True)
    game.call("set_tile", tile=[2, 1], reset=True)
    assert game.hash() == fresh


def test_a_hook_can_bar_or_bend_a_change(pond):
    pond.write(
        "hooks/rock",
        "{hook: before-tile-change, match: {scene: main, tile: [0, 0]}, cancel: true}",
    )
    pond.write(
        "hooks/ford",
        "{hook: before-tile-change, match: {scene: main, tile: [1, 0]}, set: {walkable: true}}",
    )
    game = pond.open()
    assert refusal(game, "set_tile", tile=[0, 0], kind="ground") == "cancelled"
    game.call("set_tile", tile=[1, 0], kind="water")
    assert flags(game, 1, 0) == {"walkable", "water"}


def test_rules_can_test_and_set_tiles(pond):
    pond.write(
        "scripts/spring",
        """
        rules:
          - when: {event: tile-change, match: {scene: main, tile: [0, 0]}}
            if: [{is_water: [2, 0]}]
            then: [{set_tile: {tile: [1, 0], buildable: false}}]
        """,
    )
    game = pond.open()
    game.call("set_tile", tile=[0, 0], kind="ground")
    assert flags(game, 1, 0) == {"walkable"}


def test_a_player_can_look_but_not_change(pond):
    game = pond.open()
    assert game.command("get_tile", {"tile": [2, 0]}, player=True)["water"]
    with pytest.raises(kithost.Refused) as refused:
        game.command("set_tile", {"tile": [2, 0], "water": False}, player=True)
    assert refused.value.code == "not-for-players"


def test_changes_wait_while_their_content_is_gone(pond, tmp_path):
    game = pond.open()
    game.call("set_tile", tile=[0, 0], kind="path")
    game.call("set_tile", tile=[2, 1], water=True)
    game.save(tmp_path / "before.save")

    smaller = pond.write("maps/main", "rows: ['~']").open()
    smaller.load(tmp_path / "before.save")
    assert (kinds(smaller), smaller.call("get_map")["flags"]) == (["water"], [4])
    smaller.save(tmp_path / "after.save")

    again = pond.write("maps/main", POND).open()
    again.load(tmp_path / "after.save")
    assert (kinds(again)[0], flags(again, 2, 1)) == ("path", {"water"})


def test_changes_go_with_a_discarded_scene(two_scenes):
    game = two_scenes.write("scenes/village", "{map: lake, onLeave: discard}").open()
    assert flags(game, 0, 0, scene="village") == {"water"}
    assert refusal(game, "set_tile", tile=[0, 0], scene="village", water=False) == "not-loaded"
    game.call("set_tile", tile=[0, 0], kind="wall")
    game.call("load_scene", "village")
    game.step(3)
    game.call("set_tile", tile=[0, 0], kind="wall")
    game.call("load_scene", "field")
    game.step(3)
    assert (kinds(game)[0], kinds(game, scene="village")[0]) == ("wall", "water")


def test_patch_data_changes_one_world(pond):
    game = pond.open()
    twin = game.fork()
    game.call("patch_data", target="map/main", merge={"rows": ["~"]})
    assert (kinds(game), len(kinds(twin))) == (["water"], 6)


def test_the_service_answers_by_scene(two_scenes):
    two_scenes.kits("surveyor: {}, game.engine: {config: {sceneFlow: {order: [field, village]}}}")
    game = two_scenes.open(kit_paths=[SURVEYOR])
    village = game.call("survey_scene", "village")
    game.call("set_tile", tile=[1, 0], scene="village", kind="ground")
    assert game.call("survey_size", scene=village) == {"width": 2, "height": 1}
    assert game.call("survey_flags", scene=village)["flags"] == [4, 11]
    part = game.call("survey_flags", scene=village, x=1, y=-1, width=2**31 - 1, height=2)
    assert part == {"width": 1, "height": 1, "flags": [11]}
    assert game.call("survey_flags", scene=village, width=1)["flags"] == [4]
    assert game.call("survey_flags", scene=village, x=2) == {"width": 0, "height": 0, "flags": []}
    assert game.call("survey_at", scene=village, x=1, y=0)["tillable"]
    assert game.call("survey_size", scene="player") == {"width": 0, "height": 0}


def test_occupants_are_the_visible_instances_in_a_box(two_scenes):
    two_scenes.kits("surveyor: {}, game.engine: {config: {sceneFlow: {order: [field, village]}}}")
    two_scenes.write("archetypes/barn", "components: {solid: true, size: {width: 2, height: 1.5}}")
    two_scenes.write(
        "scenes/village",
        """
        map: lake
        instances:
          - {id: barn, archetype: barn, at: [4, 4]}
          - {id: cat, archetype: walker, at: [-0.5, 0.9]}
          - {id: ghost, archetype: walker, at: [4, 4], visible: false}
        zones: {yard: {at: [0, 0], size: [9, 9]}}
        """,
    )
    game = two_scenes.open(kit_paths=[SURVEYOR])

    def found(scene, x, y, width=1, height=1):
        scene = game.call("survey_scene", scene)
        every = game.call("survey_occupants", scene=scene, x=x, y=y, width=width, height=height)
        return sorted((e["x"], e["y"], e["width"], e["height"], e["solid"]) for e in every)

    barn, cat, player = (4, 4, 2, 2, True), (-1, 0, 1, 1, False), (1, 0, 1, 1, False)
    assert found("village", -9, -9, 2**31 - 1, 2**31 - 1) == [cat, barn]
    assert [x for x in range(-2, 8) if found("village", x, 5)] == [4, 5]
    assert [y for y in range(-2, 8) if found("village", -1, y)] == [0]
    assert found("village", 5, 5, 0, 0) == []
    assert found("field", 0, 0, 3, 1) == [player]
    game.call("load_scene", "village")
    game.step(3)
    game.set("player.transform.x", 5)
    game.set("player.transform.y", 5)
    assert (found("field", 0, 0, 9, 9), found("village", 5, 5)) == ([], [barn, (5, 5, 1, 1, False)])
    assert game.call("survey_occupants", scene="player", x=5, y=5) == []


def test_a_sketch_has_a_character_for_each_set_of_flags(pond):
    game = pond.open()
    sketch = game.call("sketch_map")
    assert sketch["rows"] == "#.~\n:=,\n"
    assert "~ blocked water: water\n" in sketch["legend"]
    game.call("set_tile", tile=[1, 0], walkable=False)
    assert game.call("sketch_map")["rows"] == "##~\n:=,\n"
    assert refusal(game, "sketch_map", around=[1]) == "bad-tile"


@pytest.mark.parametrize(("around", "corner"), [([5, 5], (4, 4)), ([-(2**31), 99], (0, 7))])
def test_a_sketch_of_a_part_stays_within_the_map(sketch, around, corner):
    game = sketch.kits("grid: {}").write("maps/main", "size: [10, 10]").open()
    part = game.call("sketch_map", around=around, radius=1)
    assert (part["x"], part["y"], part["rows"]) == (*corner, "...\n" * 3)


def test_many_changes_read_save_and_reset_like_a_few(sketch, tmp_path):
    game = sketch.kits("grid: {}").write("maps/main", "size: [70, 70]").open()
    entities = len(game.entities())
    cells = [number * 31 % 4900 for number in range(400)]
    for cell in cells:
        game.call("set_tile", tile=[cell % 70, cell // 70], kind="water")
    save_and_load(game, tmp_path)
    assert kinds(game) == ["water" if cell in cells else "ground" for cell in range(4900)]
    assert game.call("get_map")["flags"] == [4 if cell in cells else 11 for cell in range(4900)]
    assert [game.call("is_water", [x, 0]) for x in (30, 31, 62)] == [False, True, True]
    for cell in cells:
        game.call("set_tile", tile=[cell % 70, cell // 70], reset=True)
    assert (set(kinds(game)), len(game.entities())) == ({"ground"}, entities)


def test_many_changes_return_with_their_scene(two_scenes, tmp_path):
    game = two_scenes.write("maps/lake", "size: [40, 40]").open()
    for cell in range(300):
        game.call("set_tile", tile=[cell % 40, cell // 40], kind="wall", scene="village")
    game.save(tmp_path / "a.save")
    (two_scenes.folder / "content/scenes/village.yaml").unlink()
    without = two_scenes.kits("grid: {}").open()
    without.load(tmp_path / "a.save")
    without.save(tmp_path / "a.save")
    two_scenes.kits("grid: {}, game.engine: {config: {sceneFlow: {order: [field, village]}}}")
    again = two_scenes.write("scenes/village", "map: lake").open()
    again.load(tmp_path / "a.save")
    assert kinds(again, scene="village") == ["wall"] * 300 + ["ground"] * 1300
