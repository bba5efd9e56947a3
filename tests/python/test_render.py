"""`Game.render`. Each picture has 16 pixels to a tile, unless it says otherwise."""

import io

import kithost
import numpy as np
import pytest
from PIL import Image
from support import ROOT, fails_with

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
LAWN = (0x33, 0x66, 0x33)
KITS = "game.engine: {}, grid: {}, effects: {}, presentation: {config: {tilesAcross: 8}}"


def quarters():
    """Red and green over blue and nothing, with a palette, as art often has."""
    pixels = np.array([[(*RED, 255), (*GREEN, 255)], [(*BLUE, 255), (0, 0, 0, 0)]], np.uint8)
    file = io.BytesIO()
    Image.fromarray(pixels.repeat(8, 0).repeat(8, 1)).quantize(4).save(file, "PNG")
    return file.getvalue()


@pytest.fixture
def yard(sketch):
    sketch.kits(KITS).write("assets/quarters.png", quarters())
    sketch.write("sprites/quarters", "image: quarters")
    sketch.write("sprites/blink", "frames: [{layers: [{color: red}]}, {layers: [{color: blue}]}]")

    def open_with(instances, size="[8, 4]", scene="", **options):
        sketch.write(
            "maps/main",
            f"""
            size: {size}
            fill: lawn
            tiles: {{lawn: {{color: "#336633"}}, art: {{image: quarters}}}}
            legend: {{q: art}}
            rows: [q]
            """,
        )
        sketch.write("scenes/main", f"instances: [{instances}]\n{scene}")
        return sketch.open(**options)

    return open_with


def corners(picture, column, row):
    """The colours of a tile's four quarters, in reading order."""
    return [tuple(picture[16 * row + y, 16 * column + x]) for y in (4, 12) for x in (4, 12)]


def test_tiles_sprites_and_their_looks(yard):
    game = yard("""
        {at: [1, 0], spriteRef: quarters},
        {at: [2, 0], spriteRef: quarters, components: {appearance: {flipX: true}}},
        {at: [3, 0], spriteRef: quarters, components: {appearance: {rotation: 90}}},
        {at: [4, 0], spriteRef: quarters, components: {appearance: {tint: yellow, opacity: 0.5}}},
        {at: [5, 0], spriteRef: quarters, set: {visible: false}}
    """)
    before = game.hash()
    picture = game.render(128, 64)
    assert (picture.shape, picture.dtype, game.hash()) == ((64, 128, 3), np.uint8, before)
    assert corners(picture, 0, 0)[:3] == [RED, GREEN, BLUE]
    assert corners(picture, 1, 0) == [RED, GREEN, BLUE, LAWN]
    assert corners(picture, 2, 0) == [GREEN, RED, LAWN, BLUE]
    assert corners(picture, 3, 0) == [BLUE, RED, LAWN, GREEN]
    assert corners(picture, 4, 0) == [(153, 51, 25), (25, 179, 25), (25, 51, 25), LAWN]
    assert corners(picture, 5, 0) == [LAWN] * 4


def test_what_is_lower_is_drawn_later_and_frames_follow_ticks(yard):
    game = yard("{at: [2, 1.5], spriteRef: quarters}, {at: [2, 1], spriteRef: blink}")
    start, seen = game.snapshot(), set()
    first = game.render(128, 64)
    assert corners(first, 2, 1) == [RED, RED, RED, GREEN]
    for _ in range(20):
        game.step()
        seen.add(corners(game.render(128, 64), 2, 1)[0])
    assert seen == {RED, BLUE}
    game.restore(start)
    assert np.array_equal(game.render(128, 64), first)


def test_a_patched_rectangle_is_drawn(yard, sketch):
    sketch.write("assets/piece.png", quarters())
    piece = {"file": "content/assets/piece.png", "crop": [0, 0, 8, 8], "at": [8, 8]}
    game = yard("", patches=[{"target": "asset/quarters", "overlay": piece}])
    assert corners(game.render(128, 64), 0, 0) == [RED, GREEN, BLUE, RED]


def test_the_camera_follows_the_player_within_the_map(yard):
    game = yard("{id: player, at: [20.5, 10.5], spriteRef: quarters}", size="[32, 16]")
    assert corners(game.render(128, 64)[8:, 8:], 3, 1) == [RED, GREEN, BLUE, LAWN]
    game.set("player.transform.x", 31)
    game.set("player.transform.y", 15)
    assert corners(game.render(128, 64), 7, 3) == [RED, GREEN, BLUE, LAWN]
    whole = game.render(64, 32, whole_map=True)  # 2 pixels to a tile.
    assert [tuple(whole[at]) for at in ((0, 0), (16, 32), (30, 63))] == [RED, LAWN, GREEN]


def test_fog_hides_what_a_player_cannot_see(yard):
    game = yard(
        """
        {id: player, at: [1, 2], spriteRef: quarters, components: {sight: {radius: 1.5}}},
        {at: [6, 1], spriteRef: blink, components: {fog-hidden: true}}
        """,
        scene="fog: {enabled: true, color: white, exploredOpacity: 0}",
    )
    game.step()
    assert corners(game.render(128, 64), 1, 2) == [RED, GREEN, BLUE, LAWN]
    assert corners(game.render(128, 64), 6, 1) == [WHITE] * 4
    game.call("reveal", radius=20, target="player")
    game.step()
    assert corners(game.render(128, 64), 6, 1) == [LAWN] * 4


@pytest.mark.parametrize(
    ("text", "color"),
    [
        ("#f80", (255, 136, 0)),
        ("Teal", (0, 128, 128)),
        ("rgb(0 50% 255)", (0, 128, 255)),
        ("hsl(120, 100%, 25%)", (0, 128, 0)),
        ("#ffffff00", LAWN),
    ],
)
def test_colours_are_read_as_css(yard, sketch, text, color):
    sketch.write("sprites/plain", f'layers: [{{color: "{text}"}}]')
    assert corners(yard("{at: [1, 1], spriteRef: plain}").render(128, 64), 1, 1) == [color] * 4


def test_an_image_that_cannot_be_drawn_is_named_once(yard, sketch, caplog):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><path fill="blue"/></svg>'
    sketch.write("assets/vector.svg", svg).write("assets/cut.png", quarters()[:60])
    sketch.write("sprites/vector", "image: vector").write("sprites/cut", "image: cut")
    game = yard("{at: [1, 1], spriteRef: vector}, {at: [2, 1], spriteRef: cut}")
    for _ in range(2):
        picture = game.render(128, 64)
    assert corners(picture, 1, 1) + corners(picture, 2, 1) == [BLUE] * 4 + [LAWN] * 4
    assert [record.diagnostic.code for record in caplog.records] == ["image-not-drawn"] * 2
    for size in (0, 10), (10, 4097):
        with fails_with("out-of-range"):
            game.render(*size)


@pytest.mark.parametrize(("name", "scene"), [("valley", "farm"), ("keep", "courtyard")])
def test_an_example_game_is_drawn_with_all_its_art(name, scene, caplog):
    config = {"game.engine": {"sceneFlow": {"start": scene}}}
    picture = kithost.Game(ROOT / "games" / name, config=config, slots=False).render(320, 180)
    assert len(np.unique(picture.reshape(-1, 3), axis=0)) > 30
    assert caplog.records == []
