"""A file is found whether its name's accents are composed, as typed, or apart, as on a Mac."""

import json
import unicodedata
from functools import partial

import kithost
import pytest
from sketch import Sketch, png

composed, apart = (partial(unicodedata.normalize, form) for form in ("NFC", "NFD"))
both_ways = pytest.mark.parametrize(
    ("on_disk", "written"), [(apart, composed), (composed, apart), (apart, apart)]
)

SHEET = {"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}], "meta": {"image": "héros.png"}}
MAP = """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="../assets/forêt.tsx"/>
<layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>"""
TILES = """<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">
<image source="été/héros.png" width="8" height="8"/></tileset>"""
FILES = {
    "../game.yaml": "{id: a, kits: {grid: {}, presentation: {}}}",
    "scenes/château/château.yaml": "instances: [{id: a, at: [0, 0], spriteRef: ガイド}]",
    "maps/château.tmx": MAP,
    "assets/été/héros.json": json.dumps(SHEET, ensure_ascii=False),
    "sprites/ガイド.yaml": "file: ../assets/été/héros.json",
    "assets/forêt.tsx": TILES,
}


@pytest.fixture
def game(tmp_path, open_game):
    return Sketch(tmp_path / "game", open_game)


def assets_of(game, folder):
    """Each of them can be read, or `scenes assets` would report it."""
    report = game.run("scenes", folder, "assets")
    assert report["diagnostics"] == []
    (scene,) = report["scenes"]
    return scene["id"], [(composed(each["file"]), each["bytes"]) for each in scene["assets"]]


@both_ways
def test_a_game_and_its_bundle_survive_respelling(game, tmp_path, on_disk, written):
    for path, text in FILES.items():
        game.write(on_disk(path), written(text))
    game.write(on_disk("assets/été/héros.png"), png(8, 8))
    expected = ("château", [("été/héros.png", len(png(8, 8)))])
    assert game.faults() == []
    assert assets_of(game, game.folder) == expected

    bundle = tmp_path / "bundle"
    assert game.run("bundle", game.folder, bundle)["diagnostics"] == []
    other = composed if on_disk is apart else apart
    for path in sorted(bundle.rglob("*"), reverse=True):
        path.rename(path.with_name(other(path.name)))
    assert assets_of(game, bundle) == expected
    assert kithost.Game(bundle).hash() == kithost.Game(game.folder).hash()


def test_every_letter_that_unicode_composes_gives_its_typed_id(game):
    letters = [each for each in map(chr, range(0xD800)) if composed(each) == each != apart(each)]
    korean = [each for each in letters if "가" <= each <= "힣"]
    letters = sorted(set(letters) - set(korean)) + korean[::97] + korean[-1:]
    ids = {"".join(letters[start : start + 20]) for start in range(0, len(letters), 20)}
    game.kits("presentation: {}")
    for each in ids:
        game.write(f"sounds/{apart(each)}.yaml", "{}")
    assert set(game.open().call("get_sounds")) == ids
