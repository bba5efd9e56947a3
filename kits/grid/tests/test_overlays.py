"""Pieces that plugins lay over a map."""

import json
import re
import shutil
from pathlib import Path

import pytest
from sketch import save_and_load

HERE = Path(__file__).parent
MANUAL = (HERE.parent / "README.md").read_text().split("## Paint over a map from a plugin")[1]
OVERLAYS, AMENDMENT = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
LETTERS = {"ground": ".", "wall": "#", "water": "~", "path": "=", None: " "}
WELL = '<object id="2" name="{}" type="well" x="16" y="0" width="16" height="16"/>'


def tmx(layers, objects="", tileset="content/maps/terrain.tsx"):
    """Two by one. The tiles 1 to 3 are ground, wall and water."""
    data = "".join(
        f'<layer name="{name}"><data encoding="csv">{cells}</data></layer>'
        for name, cells in layers.items()
    )
    return f"""<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="{tileset}"/>{data}
<objectgroup name="Things">{objects}</objectgroup></map>"""


@pytest.fixture
def village(sketch):
    """Its map is the Tiled one of the kit's sample game."""
    for folder in ("assets", "archetypes", "maps"):
        shutil.copytree(HERE / "game/content" / folder, sketch.folder / "content" / folder)
    (sketch.folder / "content/maps/field.yaml").unlink()
    (sketch.folder / "content/maps/square.tmx").rename(sketch.folder / "content/maps/village.tmx")
    return sketch.write("scenes/village", "{}")


def add(sketch, name, patches, **files):
    sketch.write(f"../plugins/{name}/kit.yaml", f"id: {name}\nversion: 1.0.0")
    sketch.write(f"../plugins/{name}/patches/main.yaml", patches)
    for file, text in files.items():
        sketch.write(f"../plugins/{name}/{file.replace('_', '.')}", text)
    listed = sorted(each.name for each in (sketch.folder / "plugins").iterdir())
    return sketch.write("../game.yaml", f"id: sketch\nkits: {{grid: {{}}}}\nplugins: {listed}")


def over(overlay):
    return f"{{target: map/village, overlay: {{{overlay}}}}}"


def rows(game, layer=0):
    whole = game.call("get_map", "village")
    kinds = [None, *(tile["kind"] for tile in whole["tiles"])]
    text = "".join(LETTERS[kinds[cell]] for cell in whole["layers"][layer]["cells"])
    return [text[at : at + whole["width"]] for at in range(0, len(text), whole["width"])]


def objects(game):
    layers = game.call("get_map", "village")["layers"]
    return {each["name"]: (each["x"], each["y"]) for layer in layers for each in layer["objects"]}


@pytest.mark.parametrize("tileset", ["content/maps/terrain.tsx", "../../content/maps/terrain.tsx"])
def test_the_manuals_overlays_on_a_tiled_map(village, tileset):
    gate = tmx({"ground": "0,1"}, WELL.format("new_well"), tileset)
    add(village, "mod", OVERLAYS + AMENDMENT, gate_tmx=gate)
    assert village.faults() == []
    game = village.open()
    assert rows(game) == ["###.#", "....#", "~~.~#", "#~###"]
    assert game.call("is_walkable", tile=[3, 0], scene="village")
    assert objects(game) == {"gate": (1, 1), "old_well": (2, 1), "new_well": (3, 0)}
    assert game.get("new_well.transform.x") == 3


def test_pieces_of_both_forms_on_a_map_of_characters(village):
    (village.folder / "content/maps/village.tmx").unlink()
    village.write("maps/village", "{tiles: {path: {}}, legend: {p: path}, size: [4, 2]}")
    add(village, "a", over("file: road.yaml, at: [1, 0]"), road_yaml="rows: [p p]")
    add(village, "b", over("file: b.tmx, at: [0, 1]"), b_tmx=tmx({"Ground": "3,0", "Roof": "0,2"}))
    add(village, "c", over("piece: {layers: [{cells: [{at: [3, 1], tile: path}]}]}"))
    assert village.faults() == []
    game = village.open()
    assert (rows(game), rows(game, 1)) == ([".=.=", "~..="], ["    ", " #  "])
    assert not game.call("is_walkable", tile=[1, 1], scene="village")


def test_a_new_layer_keeps_its_place_and_replace_clears_all_layers(village):
    add(village, "a", over("file: a.tmx"), a_tmx=tmx({"Ground": "0,0", "Moss": "3,3"}))
    add(village, "b", over("at: [1, 0], replace: true, layer: moss, piece: {rows: [' .']}"))
    game = village.open()
    names = [each["name"] for each in game.call("get_map", "village")["layers"]]
    assert names == ["Ground", "Moss", "Things"]
    assert (rows(game)[0], rows(game, 1)[0]) == ("#  ##", "~ .  ")


def test_the_flags_of_a_pieces_layer_go_with_its_tiles(village):
    add(village, "a", over("piece: {layers: [{flags: {walkable: false}, rows: ['', '0 1']}]}"))
    game = village.open()
    assert [game.call("is_walkable", tile=[x, 1], scene="village") for x in (0, 1)] == [True, False]


@pytest.mark.parametrize(
    ("first", "conflicts"),
    [
        (over("piece: {rows: [' ~']}"), 1),
        (over("piece: {rows: ['~ ~']}"), 0),
        (over("piece: {rows: [' ~']}, layer: Other"), 0),
        (over("file: a.tmx"), 1),
        (
            "{target: map/village, patch: "
            "[{op: add, path: /layers/0/cells/-, value: {at: [1, 0], tile: water}}]}",
            1,
        ),
    ],
)
def test_plugins_conflict_only_over_one_cell_or_id(village, first, conflicts):
    add(village, "a", first, a_tmx=tmx({}, WELL.format("old_well")))
    second = tmx({"Ground": "0,1"}, WELL.format("old_well"))
    add(village, "b", over("file: b.tmx"), b_tmx=second)
    found = [(each["code"], each["message"][:12]) for each in village.diagnostics()]
    assert found == [("patch-conflict", "a and b both")] * conflicts
    assert objects(village.open())["old_well"] == (1, 0)


def test_replacing_a_maps_file_conflicts_with_what_was_laid_over_it(village):
    add(village, "a", over("piece: {rows: ['~']}"))
    add(village, "b", "{target: map/village, merge: {file: b.tmx}}", b_tmx=tmx({"Ground": "1,2"}))
    assert village.faults() == ["main.yaml:1 patch-conflict"]
    assert rows(village.open()) == [".#"]


def test_a_save_knows_a_pieces_objects_whatever_other_plugins_come(village, tmp_path):
    def wells(game):
        layers = game.call("get_map", "village")["layers"]
        return {each["y"]: each["handle"] for each in layers[1]["objects"] if not each["name"]}

    add(village, "b", over("file: w.tmx, at: [0, 2]"), w_tmx=tmx({}, WELL.format("")))
    game = village.open()
    game.save(tmp_path / "one.save")
    add(village, "a", over("file: w.tmx, at: [0, 3]"), w_tmx=tmx({}, WELL.format("")))
    later = village.open()
    later.load(tmp_path / "one.save")
    assert wells(later)[2] == wells(game)[2]
    assert wells(later)[3] not in (0, wells(game)[2])
    save_and_load(later, tmp_path)


def test_a_bundle_has_the_pieces_that_an_option_may_ask_for(village, tmp_path):
    patches = """
        - {target: map/village, overlay: {file: maps/a.tmx}, if: {var: config.a.wet}}
        - {target: map/village, overlay: {file: maps/b.yaml, at: [0, 1]}, if: {var: config.a.wet}}
    """
    piece = tmx({"Ground": "3,3"}, tileset="../content/maps/terrain.tsx")
    add(village, "a", patches, **{"maps/a_tmx": piece, "maps/b_yaml": "rows: ['#']"})
    options = "config: {properties: {wet: {type: boolean, default: false}}}"
    village.write("../plugins/a/kit.yaml", f"id: a\nversion: 1.0.0\n{options}")
    assert village.run("bundle", village.folder, tmp_path / "bundle")["diagnostics"] == []
    village.folder = tmp_path / "bundle"
    (village.folder / "kits/grid/grid_importer.so").unlink()
    assert rows(village.open())[:2] == ["#####", "....#"]
    listing = json.loads((village.folder / "game.json").read_text())
    listing["plugins"] = [{"id": "a", "config": {"wet": True}}]
    village.write("../game.json", json.dumps(listing))
    assert rows(village.open())[:2] == ["~~###", "#...#"]


@pytest.mark.parametrize(
    ("overlay", "fault"),
    [
        ("at: [4, 0], piece: {rows: ['~~']}", "wrong-size"),
        ("at: [2147483647, 0], piece: {rows: ['~~']}", "wrong-size"),
        ("piece: {rows: ['?']}", "unknown-tile"),
        ("piece: {layers: [{rows: ['9']}]}", "unknown-tile"),
        ("piece: {rows: ['~'], overlays: []}", "not-allowed"),
        ("piece: 3", "wrong-type"),
        ("piece: {rows: ['~']}, att: [0, 0]", "unknown-key"),
        ("file: nothing.tmx", "unreadable-file"),
    ],
)
def test_a_faulty_overlay_costs_only_its_plugin(village, overlay, fault):
    add(village, "a", over(overlay))
    assert village.faults() == [f"main.yaml:1 {fault}"]
    assert rows(village.open())[0] == "#####"


def test_a_folder_of_templates_or_of_named_maps_is_not_called_unread(village):
    village.kits("grid: {}").write("maps/templates/well.tx", "<template/>")
    village.write("maps/tiled/lake.tmx", tmx({"Ground": "3,3"}, tileset="../terrain.tsx"))
    village.write("maps/lake", "file: tiled/lake.tmx").write("scenes/lake", "{}")
    village.write("maps/lost/cave", "size: [2, 2]")
    unread = [each for each in village.faults() if "unread-content" in each]
    assert unread == ["lost:0 unread-content"]
