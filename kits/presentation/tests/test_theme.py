"""content/theme.yaml, as a view gets it."""

import pytest
from sketch import png


@pytest.fixture
def styled(sketch):
    sketch.kits("game.engine: {config: {sceneFlow: {order: [one, two]}}}, presentation: {}")
    sketch.write("scenes/one", "{}").write("scenes/two", "{}")
    return sketch.write("assets/ui.png", png(32, 16)).write("assets/pixel.woff2", b"wOF2")


THEME = """
font: pixel
colors: {text: red, muted: gray}
frames:
  button: {image: ui, crop: [0, 0, 16, 16], slice: [3, 4], pressed: {crop: [16, 0, 16, 16]}}
"""


def test_states_are_written_out_and_a_plugin_can_change_the_theme(styled):
    styled.write("theme", THEME).write("../plugins/dusk/kit.yaml", "{id: dusk, version: 1.0.0}")
    styled.write("../plugins/dusk/content/theme.yaml", "colors: {text: blue}")
    with (styled.folder / "game.yaml").open("a") as game:
        game.write("plugins: [dusk]\n")
    normal = {"src": "ui", "crop": [0, 0, 16, 16], "slice": [3, 4, 3, 4], "padding": [3, 4, 3, 4]}
    assert styled.open().call("get_theme") == {
        "font": "pixel",
        "colors": {"text": "blue", "muted": "gray"},
        "frames": {"button": {"normal": normal, "pressed": normal | {"crop": [16, 0, 16, 16]}}},
    }


def test_every_scene_loads_the_theme_and_the_hash_is_the_same(styled):
    def play():
        game = styled.open()
        game.call("load_scene", "two")
        game.step(5)
        return game.hash()

    plain = play()
    styled.write("theme", THEME)
    assert play() == plain
    scenes = styled.run("scenes", styled.folder, "assets")["scenes"]
    files = [[each["file"] for each in scene["assets"]] for scene in scenes]
    assert files == [["pixel.woff2", "ui.png"]] * 2


def test_slips_are_located(styled):
    styled.write(
        "theme",
        """
        font: ui
        colors: {txet: red}
        frames:
          panel: {image: ui, crop: [0, 0, 16, 16], slice: 8}
          notice: {image: ui, slice: [1, 2, 3]}
          button: {image: iu, slice: 1}
        """,
    )
    assert styled.faults() == [
        "theme.yaml:1 wrong-type",
        "theme.yaml:2 unknown-key",
        "theme.yaml:4 out-of-range",
        "theme.yaml:5 bad-value",
        "theme.yaml:6 dangling-reference",
    ]


def test_a_misspelt_colour_is_found_wherever_it_is(styled):
    styled.write("theme", "colors: {text: gold, track: gren}")
    styled.write("sprites/a", "layers: [{color: gren}]\nstrokes: [{color: gren}]")
    styled.write("panels/b", "{hud: true, items: [{bar: Life, value: 1, max: 2, color: gren}]}")
    places = ["a.yaml:1", "a.yaml:2", "b.yaml:1", "theme.yaml:1"]
    assert [each.split()[0] for each in styled.faults()] == places
