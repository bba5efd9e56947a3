"""The map document with `layers`: written by hand, and imported from Tiled and then patched."""

import base64
import re
import struct
import zlib
from pathlib import Path

import pytest
from sketch import refusal, save_and_load

MANUAL = (Path(__file__).parents[1] / "README.md").read_text()
MANUAL = MANUAL.split("## Write or patch a map with layers")[1].split("\n## ")[0]
EXAMPLE, PATCH = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)


def tmx(width, height, data, objects=""):
    return f"""<map orientation="orthogonal" tilewidth="16" tileheight="16" width="{width}"
height="{height}"><tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="2" columns="2">
<image source="../assets/terrain.png"/><tile id="1" type="river"><properties>
<property name="water" type="bool" value="true"/></properties></tile></tileset>
<layer>{data}</layer><objectgroup>{objects}</objectgroup></map>"""


def grass(side, objects=""):
    return tmx(side, side, f'<data encoding="csv">{",".join("1" * side * side)}</data>', objects)


@pytest.fixture
def game_files(sketch):
    return sketch.kits("grid: {}").write("assets/terrain.png", b"png")


def add_plugin(sketch, patch):
    sketch.write("../game.yaml", "id: sketch\nkits: {grid: {}}\nplugins: [mod]")
    sketch.write("../plugins/mod/kit.yaml", "id: mod\nversion: 1.0.0")
    return sketch.write("../plugins/mod/patches/main.yaml", patch)


def test_the_manuals_example(game_files):
    whole = game_files.write("maps/main", EXAMPLE).open().call("get_map")
    ground, things = whole["layers"]
    assert ground["cells"] == [1, 1, 1, 1, 2, 1, 2, 1, 1, 1, 2, 0]
    assert ground["flips"] == [0, 0, 0, 0, 0, 1] + [0] * 6
    assert whole["flags"] == [11, 11, 11, 11, 4, 11, 4, 11, 11, 11, 4, 11]
    assert [(each["name"], each["role"], each["x"]) for each in things["objects"]] == [
        ("gate", "entry", 1)
    ]


def test_the_manuals_plugin_patches_a_tiled_map(game_files):
    game_files.write("maps/village.tmx", grass(5)).write("scenes/village", "{}")
    game = add_plugin(game_files.write("archetypes/well", "{}"), PATCH).open()
    assert (game.call("is_water", [3, 4]), game.call("is_water", [2, 4])) == (True, False)
    assert (game.get("well.transform.x"), game.get("well.transform.y")) == (4, 2)


def test_a_class_means_an_archetype_as_plugins_have_left_it(game_files):
    objects = '<object id="4" name="oak" type="tree" width="32" height="32"/>'
    game_files.write("maps/main.tmx", grass(2, objects)).write("archetypes/tree", "{}")
    assert game_files.open().get("oak.size.width") == 2
    add_plugin(game_files, "target: archetype/tree\nmerge: {components: {size: [5, 5]}}")
    assert game_files.open().get("oak.size.width") == 5


def test_a_fault_in_a_patch_points_at_the_patch(game_files):
    patch = "target: map/main\npatch:\n  - {op: replace, path: /layers/0/rows/0, value: '9'}"
    assert add_plugin(game_files.write("maps/main.tmx", grass(2)), patch).faults() == [
        "main.yaml:3 unknown-tile"
    ]


def test_play_can_patch_a_tiled_map_or_choose_another_file(game_files, tmp_path):
    game_files.write("maps/main.tmx", grass(2)).write("assets/large.tmx", grass(3))
    game = game_files.open()

    def width_after(merge):
        game.call("patch_data", target="map/main", merge=merge)
        save_and_load(game, tmp_path)
        return game.call("get_map")["width"]

    assert width_after({"size": [4, 2]}) == 4
    assert width_after({"file": "assets/large.tmx"}) == 3
    assert width_after({"size": [5, 3]}) == 5
    assert width_after({"file": "maps/main.tmx"}) == 2
    refusal(game, "patch_data", target="map/main", merge={"file": "lost.tmx"})
    assert width_after({"file": None, "rows": ["~"]}) == 1


def test_play_can_add_a_tiled_map(game_files):
    game_files.write("assets/large.tmx", grass(3))
    game = game_files.open()
    game.call("add_data", target="map/main", data={"file": "assets/large.tmx"})
    assert game.call("get_map")["width"] == 3


def test_the_largest_map_is_a_text_for_each_row(game_files):
    row = struct.pack("<4096I", *[1] * 4095, 2)
    data = base64.b64encode(zlib.compress(row * 4096, 1)).decode()
    text = tmx(4096, 4096, f'<data encoding="base64" compression="zlib">{data}</data>')
    game_files.write("maps/main.tmx", text)
    document = game_files.run("plugin", "why", game_files.folder, "map/main")["document"]
    assert document["layers"][0]["rows"] == ["2*4095 1"] * 4096


@pytest.mark.parametrize(
    ("layer", "code"),
    [
        ("{rows: ['1 x']}", "bad-layer-data"),
        ("{rows: ['1*0']}", "bad-layer-data"),
        ("{rows: ['1*99999999999']}", "bad-layer-data"),
        ("{rows: ['1 1*4294967295']}", "wrong-size"),
        ("{rows: ['1', '1']}", "wrong-size"),
        ("{rows: ['2']}", "unknown-tile"),
        ("{rows: [1]}", "wrong-type"),
        ("{cells: [{at: [2, 0], tile: 1}]}", "wrong-size"),
        ("{cells: [{at: [0, 0], tile: -1}]}", "unknown-tile"),
        ("{cells: [{at: [0, 0], tile: lava}]}", "unknown-tile"),
        ("{objects: []}", "not-allowed"),
        ("{type: image, image: lost.png}", "dangling-reference"),
        ("{type: objects, objects: [{tile: 2}]}", "unknown-tile"),
        ("{type: objects, objects: [{points: '1,2 3'}]}", "bad-value"),
        ("{type: objects, objects: [3]}", "wrong-type"),
        ("3", "wrong-type"),
    ],
)
def test_a_fault_in_a_layer_is_one_error(game_files, layer, code):
    game_files.write("maps/main", f"size: [2, 1]\ntileset: [{{}}]\nlayers: [{layer}]")
    assert game_files.faults() == [f"main.yaml:3 {code}"]


@pytest.mark.parametrize(
    ("document", "code"),
    [
        ("layers: []", "missing-key"),
        ("{size: [1, 1], layers: [], rows: ['.']}", "not-allowed"),
        ("{size: [1, 1], tileset: []}", "not-allowed"),
        ("{size: [4096, 4096], layers: [{}, {}, {}]}", "limit-exceeded"),
        (
            "{size: [1, 1], layers: [], tileset: [{frames: [{tile: 2, milliseconds: 1}]}]}",
            "unknown-tile",
        ),
    ],
)
def test_a_fault_in_the_map_is_one_error(game_files, document, code):
    assert game_files.write("maps/main", document).faults() == [f"main.yaml:1 {code}"]
