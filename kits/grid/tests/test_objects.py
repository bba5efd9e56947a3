"""Objects' names, typed properties, what is not read, and what lies off the map."""

import json
from collections import Counter

import pytest
from sketch import png
from test_tiled import SHEET_JSON, layer, properties, tmj, tmx


@pytest.fixture
def yard(sketch):
    sketch.kits("grid: {}").write("assets/sheet.png", png(54, 36)).write("scenes/main", "{}")
    return sketch.write("archetypes/crate", "tags: [wooden]")


def place(yard, *objects):
    """Each object is on a line of its own, from line 4."""
    lines = "\n".join(objects)
    return yard.write("maps/main.tmx", tmx(f"<objectgroup>{lines}</objectgroup>"))


def crate(number, name="", x=0, inner=""):
    return f'<object id="{number}" name="{name}" type="crate" x="{x}" y="0">{inner}</object>'


def refers(**numbers):
    each = (f'<property name="{key}" type="object" value="{to}"/>' for key, to in numbers.items())
    return f"<properties>{''.join(each)}</properties>"


def instances(game):
    """By number, the handle of each object's instance."""
    return {each["id"]: each["handle"] for each in game.call("get_map")["layers"][0]["objects"]}


def test_a_shared_name_is_a_tag_and_no_id(yard):
    place(
        yard,
        crate(1, "coin"),
        crate(2, "coin", 16, properties(tags="gold")),
        crate(3, "gate"),
        '<object id="4" name="gate" type="entry"/><object id="5" name="gate"/>',
        '<object id="6" name="pit" type="zone"/><object id="7" name="pit" type="zone"/>',
    )
    assert yard.faults() == []
    game = yard.open()
    names = {each.handle: each.name for each in game.entities("transform")}
    assert names[instances(game)[3]] == "gate"
    found = Counter(
        (each.name, *sorted(each.components["instance"]["tags"]))
        for each in game.entities("transform")
    )
    assert found == Counter(
        [
            (None, "coin", "wooden"),
            (None, "coin", "gold", "wooden"),
            ("gate", "wooden"),
            ("zone_6", "pit"),
            ("zone_7", "pit"),
        ]
    )


def test_an_instance_keeps_its_state_when_its_name_becomes_shared(yard, tmp_path):
    game = place(yard, crate(1, "coin", inner=properties(worth=1))).open()
    game.set("coin.worth", 9)
    game.save(tmp_path / "a.save")
    worth = properties(worth=1)
    game = place(yard, crate(2, "coin", 0, worth), crate(1, "coin", 32, worth)).open()
    game.load(tmp_path / "a.save")
    worths = {each.handle: each.fields["worth"] for each in game.entities("transform")}
    assert {number: worths[handle] for number, handle in instances(game).items()} == {1: 9, 2: 1}


def test_an_object_property_names_its_object(yard):
    place(
        yard,
        crate(1, "lever", inner=refers(opens=2, drops=3, road=5, door=6, unset=0)),
        crate(2, "gate", 32, properties(open=False)),
        crate(3, "coin", 16),
        crate(4, "coin"),
        '<object id="5"><polyline points="0,0 9,9"/></object>',
        '<object id="6" name="west" type="entry"/>',
    )
    yard.write(
        "scripts/a",
        """
        rules:
          - when: {scene: entered}
            then:
              - despawn: =lever.drops
              - let: {gate: =lever.opens}
              - set_state: {gate.open: true}
        """,
    )
    game = yard.open()
    game.step(2)
    assert game.get("gate.open")
    keys = "opens", "drops", "road", "door"
    assert [game.get(f"lever.{key}") for key in keys] == ["gate", "object_3", 5, "west"]
    assert [number for number, handle in instances(game).items() if handle] == [1, 2, 4]
    assert game.call("get_map")["layers"][0]["objects"][0]["properties"]["unset"] is None


def test_typed_properties_are_the_same_from_tmx_and_tmj(yard):
    in_xml = """<properties>
      <property name="glow" type="color" value="#80102030"/>
      <property name="tune" type="file" value="../assets/sheet.png"/>
      <property name="next" type="file" value="./cave.tmx"/>
      <property name="all" type="list"><item type="object" value="1"/>
        <item type="list"><item type="color" value="#ff0000ff"/></item></property>
      <property name="chest" type="class"><properties><property name="gold" type="int" value="3"/>
        <property name="keys" type="list"><item type="object" value="1"/></property>
      </properties></property></properties>"""
    gate, blue = {"type": "object", "value": 1}, {"type": "color", "value": "#ff0000ff"}
    in_json = [
        {"name": "glow", "type": "color", "value": "#80102030"},
        {"name": "tune", "type": "file", "value": "../assets/sheet.png"},
        {"name": "next", "type": "file", "value": "./cave.tmx"},
        {"name": "all", "type": "list", "value": [gate, {"type": "list", "value": [blue]}]},
        {"name": "chest", "type": "class", "value": {"gold": 3, "keys": [gate]}},
    ]
    expected = {
        **{"glow": "#10203080", "tune": "sheet.png", "next": "maps/cave.tmx"},
        **{"all": ["gate", ["#0000ff"]], "chest": {"gold": 3, "keys": ["gate"]}},
    }
    yard.write("maps/main.tmx", tmx(f"{in_xml}<objectgroup>{crate(1, 'gate')}</objectgroup>"))
    assert yard.open().call("get_map")["properties"] == expected
    (yard.folder / "content/maps/main.tmx").unlink()
    group = {"type": "objectgroup", "objects": [{"id": 1, "name": "gate", "type": "crate"}]}
    yard.write("maps/main.tmj", tmj(group, properties=in_json))
    assert yard.open().call("get_map")["properties"] == expected


def test_a_file_property_is_read_from_its_own_files_folder(yard):
    sound = {"name": "art", "type": "file", "value": "../sheet.png"}
    sheet = SHEET_JSON | {"image": "../sheet.png", "properties": [sound]}
    yard.write("assets/sets/a.tsj", json.dumps(sheet))
    body = '<tileset firstgid="7" source="../assets/sets/a.tsj"/>' + layer("7,0,0,0,0,0")
    game = yard.write("maps/main.tmx", tmx(body)).open()
    assert game.call("get_tile", [0, 0])["properties"] == {"art": "sheet.png"}


MEMBER = '<properties><property name="a" type="class">{}</property></properties>'
WARNINGS = {
    "attribute": ('<objectgroup glow="1"/><objectgroup glow="2"/>', "unread"),
    "element": ("<weather/>", "unread"),
    "word": ('<objectgroup draworder="spiral"/>', "unread"),
    "class": ('<objectgroup class="Roof"/>', "unread"),
    "blended group": ('<group mode="add"/>', "unread"),
    "member": (MEMBER.format(refers(door=1)), "unread"),
    "lost object": (refers(door=9), "unknown-object"),
    "lost file": (
        '<properties><property name="a" type="file" value="../assets/a.ogg"/></properties>',
        "not-an-asset",
    ),
    "two entries": (
        "<objectgroup>" + '<object name="a" type="entry"/>' * 2 + "</objectgroup>",
        "shared-entry",
    ),
}


@pytest.mark.parametrize("name", WARNINGS)
def test_what_is_not_used_gets_one_warning(yard, name):
    body, code = WARNINGS[name]
    found = yard.write("maps/main.tmx", tmx(body)).diagnostics()
    assert [(each["severity"], each["code"], each["line"]) for each in found] == [
        ("warning", code, 4)
    ]


def test_an_unknown_key_of_tmj_gets_a_warning(yard):
    assert yard.write("maps/main.tmj", tmj(weather="rain")).faults() == ["main.tmj:1 unread"]


def test_what_lies_off_the_map_is_reported_with_its_line(yard):
    place(
        yard,
        crate(1, "edge", 47),
        crate(2, "lost", 48),
        '<object name="in" type="entry" x="-1" y="0"/>',
        '<object id="3" type="zone" x="0" y="32" width="48" height="16"/>',
        '<object id="4" type="zone" x="0" y="33" width="48" height="16"/>',
    )
    yard.write(
        "scenes/main",
        """
        instances:
          - {id: adrift, at: [30, 1]}
          - {id: wide, at: [-2, 0], components: {size: [3, 1]}}
          - {at: [0, -1]}
        entries: {start: [2, 1], beyond: [2, 2]}
        zones:
          near: {at: [-1, 0], radius: 2}
          far: {at: [-3, 0], radius: 2}
        """,
    )
    lines = "tmx:5", "tmx:6", "tmx:8", "yaml:2", "yaml:4", "yaml:5", "yaml:8"
    assert yard.faults() == [f"main.{line} off-map" for line in lines]
    assert any('"adrift"' in each["message"] for each in yard.diagnostics())


def test_the_world_of_a_game_with_no_scenes_is_checked_against_its_map(sketch):
    sketch.kits("grid: {}").write("maps/main", "size: [2, 2]")
    assert sketch.write("world", "instances: [{at: [2, 0]}]").faults() == ["world.yaml:1 off-map"]


def test_check_knows_the_maps_kinds_layers_and_colours(yard):
    yard.write("maps/main.tmx", tmx('<objectgroup name="Roof"/>', '<tile id="0" type="hedge"/>'))
    yard.write("scenes/main", "{next: field, instances: [{layer: Roof}]}")
    yard.write("archetypes/bird", "layer: Rooof")
    yard.write("scenes/field", "{}")
    yard.write("maps/field", "{size: [1, 1], tiles: {path: {color: gren}}}")
    yard.write(
        "scripts/a",
        """
        rules:
          - when: {scene: entered}
            then:
              - set_tile: {tile: [0, 0], kind: hedge}
              - set_tile: {tile: [0, 0], kind: path}
              - set_tile: {tile: [0, 0], kind: hegde}
        """,
    )
    places = [each.split()[0] for each in yard.faults()]
    assert places == ["a.yaml:6", "bird.yaml:1", "field.yaml:1"]


@pytest.mark.parametrize("sizes", [True, False], ids=["stated", "omitted"])
def test_a_tile_outside_its_sheet_is_reported(yard, sizes):
    text = tmx(layer("1,2,3,4,5,6"))
    if not sizes:
        text = text.replace('tilecount="6"', "").replace('columns="3"', "")
        text = text.replace('width="54" height="36"', "")
    assert yard.write("maps/main.tmx", text).faults() == []
    assert yard.write("assets/sheet.png", png(54, 18)).faults() == ["main.tmx:3 outside-image"]
