"""Tiled's files, written here as Tiled saves them."""

import base64
import gzip
import json
import struct
import zlib

import pytest

H, V, D, HEX = 1 << 31, 1 << 30, 1 << 29, 1 << 28
GIDS = [1, 2 | H, 0, 3 | V | D, 6 | HEX, 1]
SHEET = """<tileset firstgid="1" tilewidth="16" tileheight="16" margin="1" spacing="2" tilecount="6"
 columns="3"><image source="../assets/sheet.png" width="54" height="36"/>{}</tileset>"""
SHEET_JSON = {
    "firstgid": 1,
    "image": "../assets/sheet.png",
    **{"tilewidth": 16, "tileheight": 16, "margin": 1, "spacing": 2, "tilecount": 6, "columns": 3},
}


def tmx(body, tiles="", head='width="3" height="2"', orientation="orthogonal"):
    """The body starts on line 4."""
    return (
        f'<map orientation="{orientation}" tilewidth="16" tileheight="16" {head}>\n'
        f"{SHEET.format(tiles)}\n{body}\n</map>\n"
    )


def tmj(*layers, **more):
    head = {"type": "map", "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16}
    body = {"width": 3, "height": 2, "tilesets": [SHEET_JSON], "layers": layers}
    return json.dumps(head | body | more)


def layer(cells, attributes="", inner=""):
    return f'<layer {attributes}>{inner}<data encoding="csv">{cells}</data></layer>'


def packed(data, compression=""):
    return f'<layer><data encoding="base64" compression="{compression}">{data}</data></layer>'


def properties(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    each = (
        f'<property name="{name}" type="{types[type(value)]}" value="{str(value).lower()}"/>'
        for name, value in values.items()
    )
    return f"<properties>{''.join(each)}</properties>"


def zstd(*blocks):
    """A frame as RFC 8878 has it. A block is bytes, or a count of zero bytes."""
    frame = b"\x28\xb5\x2f\xfd\x00\x38"
    for index, block in enumerate(blocks, 1):
        is_run = isinstance(block, int)
        header = (block if is_run else len(block)) << 3 | is_run << 1 | (index == len(blocks))
        frame += header.to_bytes(3, "little") + (b"\0" if is_run else block)
    return frame


def b64(data):
    return base64.b64encode(data).decode()


RAW = struct.pack("<6I", *GIDS)
PACKERS = {"": bytes, "gzip": gzip.compress, "zlib": zlib.compress, "zstd": zstd}
ENCODED = {
    "tiles.tmx": tmx(
        "<layer><data>"
        + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS)
        + "</data></layer>"
    ),
    "csv.tmx": tmx(layer("\n" + ",\n".join(map(str, GIDS)) + "\n")),
    "csv.tmj": tmj({"type": "tilelayer", "data": GIDS}),
    **{
        f"b{how}.tmx": tmx(packed(f"\n  {b64(pack(RAW))}\n ", how)) for how, pack in PACKERS.items()
    },
    **{
        f"b{how}.tmj": tmj(
            {"type": "tilelayer", "encoding": "base64", "compression": how, "data": b64(pack(RAW))}
        )
        for how, pack in PACKERS.items()
    },
}


@pytest.fixture
def tiled(sketch):
    return sketch.kits("grid: {}").write("assets/sheet.png", b"png")


def shown(tiled, text, name="main.tmx"):
    return (
        tiled.write(f"maps/{name}", text if isinstance(text, bytes) else text.encode())
        .open()
        .call("get_map")
    )


def drawn(whole, key, index=0):
    return [cell and whole["tiles"][cell - 1][key] for cell in whole["layers"][index]["cells"]]


@pytest.mark.parametrize("name", ENCODED)
def test_every_encoding_gives_the_same_tiles(tiled, name):
    whole = shown(tiled, ENCODED[name], "main" + name[-4:])
    corners = [crop and crop[:2] for crop in drawn(whole, "crop")]
    assert corners == [[1, 1], [19, 1], 0, [37, 1], [37, 19], [1, 1]]
    assert whole["layers"][0]["flips"] == [0, 1, 0, 6, 0, 0]
    assert {tile["image"] for tile in whole["tiles"]} == {"sheet.png"}


@pytest.mark.parametrize("name", ["csv.tmx", "csv.tmj"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tiled, name, encoding):
    text = ENCODED[name]
    clean = shown(tiled, text, "main" + name[-4:])
    if name.endswith("tmx"):
        text = f'<?xml version="1.0" encoding="{encoding[:6]}"?><!DOCTYPE map SYSTEM "a">{text}'
    saved = text.replace("\n", "\r\n").encode(encoding)
    assert shown(tiled, saved, "main" + name[-4:]) == clean


def test_layers_combine_from_the_bottom_up(tiled):
    tiles = (
        f'<tile id="0" type="grass">{properties(walkable=True, sound="soft")}</tile>'
        f'<tile id="1" class="river">{properties(Water=True, fish="trout")}</tile>'
        f'<tile id="2">{properties(walkable="true", sound="wood")}</tile>'
        f'<tile id="3" type="hedge">{properties(collides=True)}</tile>'
    )
    body = (
        layer("1,1,1,1,1,0")
        + layer("0,2,2,5,0,0")
        + layer("0,0,3,0,0,0")
        + f'<group visible="0">{properties(walkable=False)}{layer("0,0,0,0,5,0")}</group>'
    )
    game = tiled.write("maps/main.tmx", tmx(body, tiles)).open()
    assert game.call("get_map")["flags"] == [11, 4, 5, 11, 0, 11]
    bridge = game.call("get_tile", [2, 0])
    assert bridge["kind"] == "river"
    assert (bridge["properties"]["fish"], bridge["properties"]["sound"]) == ("trout", "wood")

    game.call("set_tile", tile=[2, 0], kind="hedge")
    whole = game.call("get_map")
    assert (whole["flags"][2], drawn(whole, "kind", 2)[2]) == (0, "hedge")


def test_the_map_says_what_bare_ground_is(tiled):
    body = properties(walkable=False) + layer("1,0,0,0,0,1", inner=properties(walkable=True))
    assert shown(tiled, tmx(body))["flags"] == [11, 0, 0, 0, 0, 11]


def test_groups_hand_down_offsets_visibility_opacity_and_tint(tiled):
    inner = layer("0,0,0,0,0,0", 'name="a" offsetx="1" opacity="0.5" tintcolor="#80ff0000"')
    whole = shown(
        tiled,
        tmx(
            '<group offsetx="16" offsety="-8" opacity="0.5" tintcolor="#808080">'
            f'<group offsetx="16" visible="0">{inner}</group>'
            '<objectgroup name="b"><object x="8" y="24"/></objectgroup>'
            '<imagelayer name="c" repeatx="1"><image source="../assets/sheet.png"/></imagelayer>'
            "</group>"
        ),
    )
    keys = "name", "offsetX", "offsetY", "visible", "opacity", "tint", "image"
    assert [tuple(each[key] for key in keys) for each in whole["layers"]] == [
        ("a", 33, -8, False, 0.25, "#80000080", ""),
        ("b", 16, -8, True, 0.5, "#808080", ""),
        ("c", 16, -8, True, 0.5, "#808080", "sheet.png"),
    ]
    assert [(each["x"], each["y"]) for each in whole["layers"][1]["objects"]] == [(1.5, 1)]


@pytest.mark.parametrize(
    ("in_tmj", "in_tmx"), [(134.551764, 134.552), (100.0625, 100.063), (-1024.125, -1024.13)]
)
def test_measures_have_the_six_digits_that_tmx_keeps(tiled, in_tmj, in_tmx):
    whole = shown(tiled, tmj({"type": "objectgroup", "objects": [{"x": in_tmj}]}), "main.tmj")
    assert whole["layers"][0]["objects"][0]["x"] == in_tmx / 16


def test_properties_of_every_type(tiled):
    body = """<properties>
<property name="text" value="007"/><property name="lines">a &amp; b
c</property><property name="count" type="int" value="-3"/>
<property name="rate" type="float" value="0.123456789"/>
<property name="on" type="bool" value="true"/>
<property name="tint" type="color" value="#ff102030"/>
<property name="file" type="file" value="a.ogg"/>
<property name="door" type="object" value="7"/>
<property name="loot" type="list"><item value="gem"/><item type="int" value="2"/></property>
<property name="stats" type="class"><properties><property name="hp" type="int" value="5"/>
</properties></property></properties>"""
    assert shown(tiled, tmx(body))["properties"] == {
        **{"text": "007", "lines": "a & b\nc", "count": -3, "rate": 0.123456789, "on": True},
        **{"tint": "#102030", "file": "maps/a.ogg", "door": 7},
        **{"loot": ["gem", 2], "stats": {"hp": 5}},
    }


def test_external_tilesets_and_collections_of_images(tiled):
    tiled.write("assets/art/oak.png", b"png").write("assets/art/elm.png", b"png")
    trees = {
        "tileoffset": {"x": 1, "y": -2},
        "tiles": [
            {"id": 0, "image": "oak.png", "imagewidth": 16, "imageheight": 32},
            {"id": 7, "image": "elm.png", "x": 4, "y": 0, "width": 8, "height": 8},
            {"id": 8, "image": "unused.png"},
        ],
    }
    trees["tiles"][0]["animation"] = [{"tileid": 7, "duration": 250}]
    tiled.write("assets/art/trees.json", json.dumps(trees))
    reference = r'<tileset firstgid="7" source="..\assets\art\trees.json"/>'
    whole = shown(tiled, tmx(reference + layer("7,6,0,0,0,0")))
    oak, _, elm = whole["tiles"]
    assert (oak["image"], oak["crop"], oak["offsetY"]) == ("art/oak.png", [0, 0, 16, 32], -2)
    assert (elm["image"], elm["crop"]) == ("art/elm.png", [4, 0, 8, 8])
    assert oak["frames"] == [{"tile": 3, "milliseconds": 250}]


def test_an_infinite_map_starts_at_its_first_tile(tiled):
    chunks = (
        '<chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>'
        '<chunk x="0" y="0" width="2" height="2">0,2,0,0</chunk>'
    )
    objects = '<objectgroup><object x="16" y="0"/></objectgroup>'
    whole = shown(tiled, tmx(layer(chunks) + objects, head='width="9" height="9" infinite="1"'))
    assert [whole[key] for key in ("originX", "originY", "width", "height")] == [-1, -1, 3, 2]
    assert whole["layers"][0]["cells"] == [1, 0, 0, 0, 0, 2]
    assert [(each["x"], each["y"]) for each in whole["layers"][1]["objects"]] == [(2, 1)]


@pytest.fixture
def village(tiled):
    tiled.kits("grid: {}, game.engine: {config: {sceneFlow: {order: [start, village]}}}")
    tiled.write("scenes/start", "{}").write("scenes/village", "{}")
    tiled.write("archetypes/crate", "{}")
    tiled.write("archetypes/tree", "components: {size: {width: 1, height: 1}}")
    return tiled.write("world", "instances: [{id: player, archetype: crate, at: [0, 0]}]")


def with_objects(village, objects, tiles=""):
    return village.write("maps/village.tmx", tmx(f"<objectgroup>{objects}</objectgroup>", tiles))


def position(game, name):
    return [game.get(f"{name}.transform.{axis}") for axis in "xy"]


def test_objects_become_instances(village):
    village.write(
        "maps/parts/crate.tx",
        f"""<template><tileset firstgid="5" source="things.tsx"/>
        <object name="crate" gid="5" width="16" height="16">
        {properties(coins=1, wood="oak")}</object>
        </template>""",
    ).write("maps/parts/parts.yaml", "size: [1, 1]")
    village.write(
        "maps/parts/things.tsx",
        f"""<tileset objectalignment="center"><tile id="0" type="crate">{properties(weight=9)}
        <image source="../../assets/sheet.png"/></tile></tileset>""",
    )
    game = with_objects(
        village,
        f"""<object name="box" type="crate" x="16" y="32" width="32" height="16" visible="0">
          {properties(tags="wooden, old", locked=True)}</object>
        <object name="pot" gid="1" x="32" y="48" width="16" height="32">
          {properties(archetype="crate")}</object>
        <object name="oak" class="tree" gid="1" x="32" y="48" width="16" height="32"/>
        <object name="log" type="crate" gid="1" x="32" y="48" width="32" height="16" rotation="90"/>
        <object name="rich" template="parts/crate.tx" x="24" y="8">{properties(coins=5)}</object>
        <object template="parts/crate.tx" x="8" y="8"/><object template="parts/crate.tx"/>
        <object name="note" x="1" y="1"/>""",
    ).open()
    game.call("load_scene", "village")
    game.step(3)
    names = "box", "pot", "oak", "log", "rich"
    assert [position(game, name) for name in names] == [[1, 2], [2, 1], [2, 2], [2, 3], [1, 0]]
    assert [game.get(f"box.{path}") for path in ("size.width", "tags", "locked", "visible")] == [
        *(2, ["wooden", "old"], True, False)
    ]
    assert (game.get("log.size.height"), game.get("log.transform.yaw")) == (2, 90)
    assert [game.get(f"rich.{path}") for path in ("coins", "wood", "weight")] == [5, "oak", 9]
    roles = [each["role"] for each in game.call("get_map")["layers"][0]["objects"]]
    assert roles == ["instance"] * 7 + ["none"]


def test_objects_become_entries_and_zones(village):
    game = with_objects(
        village,
        f"""<object name="gate" type="Entry" x="32" y="16"><point/></object>
        <object name="yard" type="zone" x="16" y="16" width="32" height="16">
          {properties(safe=True)}</object>
        <object id="7" type="zone" x="64" y="0" width="32" height="32"><ellipse/></object>""",
    ).open()
    entered = game.watch("zone-enter")
    game.call("load_scene", scene="village", entry="gate")
    game.step(3)
    assert (position(game, "player"), len(entered), game.get("yard.safe")) == ([2, 1], 1, True)
    assert (position(game, "zone_7"), game.get("zone_7.zone.radius")) == ([5, 1], 1)


def test_faults_in_objects_point_into_the_map(village):
    with_objects(
        village,
        f"""<object type="entry"/>
        <object type="crat"/>
        <object>{properties(archetype="barrel")}</object>
        <object gid="99"/>
        <object name="z" type="zone"><polygon points="0,0 16,0 0,16"/></object>
        <object template="lost.tx"/>
        <object x="left"/>""",
    )
    assert village.faults() == [
        "village.tmx:10 bad-value",
        "village.tmx:4 missing-key",
        "village.tmx:5 unknown-class",
        "village.tmx:6 dangling-reference",
        "village.tmx:7 unknown-tile",
        "village.tmx:8 approximate-zone",
        "village.tmx:9 unreadable-file",
    ]


def test_images_count_among_the_assets_of_the_scene(village):
    game = village.write("maps/village.tmx", ENCODED["csv.tmx"]).open()
    failures = game.watch("scene-failed")
    (village.folder / "content/assets/sheet.png").unlink()
    game.call("load_scene", "village")
    game.step(3)
    assert ["sheet.png" in each.data["error"] for each in failures] == [True]
    assert village.faults() == ["village.tmx:3 dangling-reference"]


@pytest.mark.parametrize("kind", ["isometric", "staggered", "hexagonal"])
def test_other_kinds_of_map_are_refused_by_name(tiled, kind):
    tiled.write("maps/main.tmx", tmx("", orientation=kind))
    tiled.write("maps/other.tmj", tmj(orientation=kind))
    assert [(each["code"], kind in each["message"]) for each in tiled.diagnostics()] == [
        ("unsupported-map", True)
    ] * 2


INFINITE = 'width="1" height="1" infinite="1"'
DAMAGED = {
    "short": (tmx(layer("1,1")), "4 bad-layer-data"),
    "long": (tmx(layer("1," * 6 + "1")), "4 bad-layer-data"),
    "not a number": (tmx(layer("1,1,x,1,1,1")), "4 bad-layer-data"),
    "past 32 bits": (tmx(layer("1,1,4294967296,1,1,1")), "4 bad-layer-data"),
    "no data": (tmx("<layer/>"), "4 bad-layer-data"),
    "gid": (tmx(layer("1,1,7,8,1,1")), "4 unknown-tile"),
    "base64": (tmx(packed("AAAA!AAA")), "4 bad-layer-data"),
    "part of a tile": (tmx(packed(b64(RAW + b"\0"))), "4 bad-layer-data"),
    "cut gzip": (tmx(packed(b64(gzip.compress(RAW)[:-4]), "gzip")), "4 bad-layer-data"),
    "cut zstd": (tmx(packed(b64(zstd(RAW)[:-4]), "zstd")), "4 bad-layer-data"),
    "zlib bomb": (tmx(packed(b64(zlib.compress(bytes(10**7))), "zlib")), "4 bad-layer-data"),
    "zstd bomb": (tmx(packed(b64(zstd(*[1 << 17] * 80_000)), "zstd")), "4 bad-layer-data"),
    "compression": (tmx(packed("", "lzma")), "4 unsupported-map"),
    "encoding": (tmx('<layer><data encoding="hex"/></layer>'), "4 unsupported-map"),
    "huge": (tmx("", head='width="2000000000" height="2000000000"'), "1 bad-value"),
    "no size": (tmx("", head='width="1"'), "1 missing-key"),
    "spread out": (
        tmx(layer('<chunk x="-999999999" y="9999" width="1" height="1">1</chunk>'), head=INFINITE),
        "1 limit-exceeded",
    ),
    "many layers": (
        tmx(layer('<chunk x="4095" y="4095" width="1" height="1">1</chunk>') * 99, head=INFINITE),
        "4 limit-exceeded",
    ),
    "deep groups": (tmx("<group>" * 40 + "</group>" * 40), "4 limit-exceeded"),
    "deep elements": (tmx("<a>" * 100_000), "4 limit-exceeded"),
    "handed down": (
        tmx(f"<group>{properties(long='x' * 2**21)}{'<group/>' * 999}</group>"),
        "4 limit-exceeded",
    ),
    "entities": ('<!DOCTYPE map [<!ENTITY a "b">]>' + tmx(""), "1 syntax"),
    "unclosed": (tmx("<layer>"), "5 syntax"),
    "empty": ("", "1 syntax"),
    "a tileset": ("<tileset/>", "0 bad-value"),
    "flag": (tmx(properties(water=2)), "4 wrong-type"),
    "colour": (tmx('<group tintcolor="red"/>'), "4 bad-value"),
    "lost tileset": (
        tmx('<tileset firstgid="7" source="lost.tsx"/>' + layer("7,7,7,7,7,7")),
        "4 unreadable-file",
    ),
    "outside": (tmx('<tileset firstgid="7" source="../../game.yaml"/>'), "4 bad-path"),
    "image beside": (tmx('<imagelayer><image source="sky.png"/></imagelayer>'), "4 not-an-asset"),
    "object flags": (
        tmx(f"<objectgroup>{properties(solid=True)}</objectgroup>"),
        "4 ignored-flags",
    ),
}


@pytest.mark.parametrize("name", DAMAGED)
def test_a_damaged_tmx_gives_one_located_diagnostic(tiled, name):
    text, expected = DAMAGED[name]
    assert tiled.write("maps/main.tmx", text.encode()).faults() == [f"main.tmx:{expected}"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (tmj({"type": "tilelayer", "data": [1, 1]}), "bad-layer-data"),
        (tmj({"type": "tilelayer", "data": [1, 1, -1, 1, 1, 1]}), "bad-layer-data"),
        (tmj({"type": "tilelayer", "data": "AAAA"}), "bad-layer-data"),
        (tmj({"type": "voxels"}), "bad-value"),
        (tmj(layers=3), "wrong-type"),
        (tmj(width="3"), "bad-value"),
        (tmj()[:-1], "syntax"),
    ],
    ids=range(7),
)
def test_a_damaged_tmj_gives_one_located_diagnostic(tiled, text, code):
    assert tiled.write("maps/main.tmj", text).faults() == [f"main.tmj:1 {code}"]


def test_tiled_json_under_a_documents_name_is_explained(tiled):
    tiled.write("maps/main.json", tmj(tiledversion="1.11.0"))
    assert "main.json:1 misnamed-file" in tiled.faults()
