"""The walls that the service gives to bodies: squares, collision shapes and one-way tiles."""

import math
from itertools import pairwise

import pytest
from sketch import png
from test_grid import SURVEYOR
from test_tiled import SHEET_JSON, D, H, V, layer, properties, tmj, tmx

SQUARE = {(0, 0), (1, 0), (1, 1), (0, 1)}
SLOPE = '<object x="0" y="16"><polygon points="0,0 16,0 16,-8"/></object>'


@pytest.fixture
def maps(sketch):
    return sketch.kits("surveyor: {}").write("assets/sheet.png", png(54, 36))


def opened(maps, text, name="main.tmx"):
    return maps.write(f"maps/{name}", text).open(kit_paths=[SURVEYOR])


def twice_area(points):
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(points + points[:1]))


def walls(game, x=-9, y=-9, width=99, height=99):
    """Each with its `points`, from its own tile's corner. Every polygon must be clockwise."""
    scene = game.call("survey_scene", "main")
    found = game.call("survey_walls", scene=scene, x=x, y=y, width=width, height=height)
    for wall in found["shapes"]:
        own = found["points"][wall["first"] :][: wall["count"]]
        wall["points"] = [(at["x"] - wall["tileX"], at["y"] - wall["tileY"]) for at in own]
        assert not wall["closed"] or twice_area(wall["points"]) > 0
    return found["shapes"]


def outlines(game, *box):
    return [(wall["tileX"], wall["tileY"], set(wall["points"])) for wall in walls(game, *box)]


def shaped(objects, inner=""):
    return f'<tile id="0">{inner}<objectgroup>{objects}</objectgroup></tile>'


def test_a_map_by_hand_has_squares_slopes_and_ledges(maps):
    text = """
        tiles:
          ramp: {walkable: false, collision: [[[0, 1], [1, 1], [1, 0]]]}
          ledge: {oneWay: true}
        legend: {/: ramp, "-": ledge}
        rows: ["#~/-..#"]
    """
    game = opened(maps, text, "main")
    assert [(w["kind"], w["layer"], w["oneWay"], set(w["points"])) for w in walls(game)] == [
        ("wall", "tiles", False, SQUARE),
        ("water", "water", False, SQUARE),
        ("ramp", "tiles", False, {(0, 1), (1, 1), (1, 0)}),
        ("ledge", "tiles", True, SQUARE),
        ("wall", "tiles", False, SQUARE),
    ]
    assert [wall["tileX"] for wall in walls(game, 4, 0, 1, 1)] == [3]
    assert walls(game, 0, 0, 0, 0) == walls(game, 2**31 - 1, 0, 2**31 - 1, 1) == []

    game.call("set_tile", tile=[0, 0], walkable=True)
    game.call("set_tile", tile=[1, 0], kind="ramp")
    game.call("set_tile", tile=[2, 0], walkable=False)
    game.call("set_tile", tile=[3, 0], kind="ground")
    game.call("set_tile", tile=[4, 0], walkable=False)
    assert [(x, len(points)) for x, _, points in outlines(game)] == [(1, 3), (2, 3), (4, 4), (6, 4)]


def test_shapes_follow_a_tiles_flips(maps):
    cells = ",".join(str(1 | flip) for flip in (0, H, V, D, D | H, H | V))
    assert [each[2] for each in outlines(opened(maps, tmx(layer(cells), shaped(SLOPE))))] == [
        {(0, 1), (1, 1), (1, 0.5)},
        {(1, 1), (0, 1), (0, 0.5)},
        {(0, 0), (1, 0), (1, 0.5)},
        {(1, 0), (1, 1), (0.5, 1)},
        {(0, 0), (0, 1), (0.5, 1)},
        {(1, 0), (0, 0), (0, 0.5)},
    ]


def test_every_shape_reads_the_same_from_tmx_and_tmj(maps):
    in_xml = (
        '<object x="8" y="0" width="8" height="4" rotation="90"/>'
        f'<object x="0" y="4">{properties(oneWay=True)}<polyline points="0,0 16,0"/></object>'
        '<object x="0" y="0" width="16" height="8"><ellipse/></object>'
        '<object x="0" y="0" width="16" height="8"><capsule/></object>'
    )
    one_way = [{"name": "oneWay", "type": "bool", "value": True}]
    in_json = [
        {"x": 8, "width": 8, "height": 4, "rotation": 90},
        {"y": 4, "polyline": [{"x": 0, "y": 0}, {"x": 16, "y": 0}], "properties": one_way},
        {"width": 16, "height": 8, "ellipse": True},
        {"width": 16, "height": 8, "capsule": True},
    ]
    found = walls(opened(maps, tmx(layer("1,0,0,0,0,0"), shaped(in_xml))))
    box, line, ellipse, capsule = found
    assert set(box["points"]) == {(0.5, 0), (0.5, 0.5), (0.25, 0.5), (0.25, 0)}
    assert (line["points"], line["closed"]) == ([(0, 0.25), (1, 0.25)], False)
    assert [wall["oneWay"] for wall in found] == [False, True, False, False]
    for x, y in ellipse["points"]:
        assert math.hypot((x - 0.5) / 0.5, (y - 0.25) / 0.25) == pytest.approx(1)
    for x, y in capsule["points"]:
        assert math.hypot(x - min(max(x, 0.25), 0.75), y - 0.25) == pytest.approx(0.25)
    assert (len(ellipse["points"]), len(capsule["points"])) == (16, 18)

    (maps.folder / "content/maps/main.tmx").unlink()
    sheet = SHEET_JSON | {"tiles": [{"id": 0, "objectgroup": {"objects": in_json}}]}
    text = tmj({"type": "tilelayer", "data": [1, 0, 0, 0, 0, 0]}, tilesets=[sheet])
    assert walls(opened(maps, text, "main.tmj")) == found


def test_a_bridge_opens_water_and_a_layer_can_be_one_way(maps):
    tiles = f'<tile id="1">{properties(water=True)}</tile>'
    tiles += f'<tile id="2">{properties(walkable=True)}</tile>'
    tiles += f'<tile id="3">{properties(oneWay=False, solid=True)}</tile>'
    body = layer("2,2,4,0,0,0") + layer("0,3,4,0,0,0")
    body += layer("0,0,0,5,4,0", inner=properties(oneWay=True))
    found = walls(opened(maps, tmx(body, tiles)))
    assert [(w["tileX"], w["tileY"], w["layer"], w["oneWay"]) for w in found] == [
        (0, 0, "water", False),
        (2, 0, "tiles", False),
        (0, 1, "tiles", True),
        (1, 1, "tiles", False),
    ]


def test_a_layers_offset_moves_its_walls_and_flags(maps):
    body = layer("1,0,1,0,0,0", 'offsetx="20" offsety="-4"', properties(walkable=False))
    game = opened(maps, tmx(body, '<tile id="0" type="rock"/>'))
    moved = {(x + 0.25, y - 0.25) for x, y in SQUARE}
    assert outlines(game) == [(1, 0, moved), (3, 0, moved)]
    assert game.call("get_map")["flags"] == [11, 0, 11, 11, 11, 11]
    assert game.call("get_tile", [1, 0])["kind"] == "rock"


def test_a_tall_tiles_shape_is_found_far_from_its_cell(maps):
    trees = """<tileset firstgid="7"><tileoffset x="-8" y="0"/><tile id="0">
      <image source="../assets/sheet.png" width="32" height="96"/>
      <objectgroup><object x="8" y="0" width="16" height="16"/></objectgroup></tile></tileset>"""
    game = opened(maps, tmx(trees + layer("0,0,0,0,7,0")))
    assert outlines(game, 1, -4, 1, 1) == [(1, 1, {(x, y - 5) for x, y in SQUARE})]
    assert outlines(game, 1, 1, 1, 1) == []


@pytest.mark.parametrize(
    "shape",
    [
        '<object x="1" y="1"><point/></object>',
        '<object><polygon points="0,0 16,16 16,0 0,8"/></object>',
        f'<object><polyline points="{"0,0 1,1 " * 600}"/></object>',
        '<object x="900" y="0" width="16" height="16"/>',
    ],
    ids=["point", "crossed", "long", "far"],
)
def test_a_shape_that_cannot_be_a_wall_gets_a_warning(sketch, shape):
    sketch.kits("grid: {}").write("assets/sheet.png", png(54, 36))
    sketch.write("maps/main.tmx", tmx(layer("1,0,0,0,0,0"), shaped(shape)))
    assert sketch.faults() == ["main.tmx:3 bad-shape"]


def test_scenery_objects_have_their_tiles_shapes(maps):
    body = f"""<objectgroup offsetx="16">
      <object gid="{1 | H}" x="0" y="32" width="32" height="32"/>
      <object gid="1" x="64" y="0" width="16" height="16" rotation="90"/></objectgroup>"""
    game = opened(maps, tmx(body + layer("1,0,0,0,0,0", 'parallaxx="0.5"'), shaped(SLOPE)))
    found = [{(x + dx, y + dy) for dx, dy in points} for x, y, points in outlines(game)]
    assert found == [{(5, 0), (5, 1), (5.5, 1)}, {(3, 2), (1, 2), (1, 1)}]
    assert len(walls(game, 2, 2, 1, 1)) == 1
