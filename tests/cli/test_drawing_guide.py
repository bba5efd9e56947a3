"""Follows docs/drawing.md, and checks what a viewport is sent for its lamp."""

import pytest
from guide_support import author_environment, follow
from play_support import Play


@pytest.fixture
def play_guide(kithost, source_dir, build_dir, tmp_path):
    def play(*until):
        environment = author_environment(build_dir)
        follow(source_dir / "docs/drawing.md", tmp_path, environment, *until)
        return Play([kithost.path, "play", tmp_path / "maze", "--port", "0", "--no-open"])

    return play


def step_onto_the_lamp(view):
    """Returns the lamp's handle."""
    view.call("send_input", {"pressed": ["right"], "released": ["right"]})
    view.until(lambda _: view.thing("porch")["color"] == "gold")
    (handle,) = (key for key, each in view.state["things"].items() if each.get("name") == "porch")
    return int(handle)


def test_a_kit_of_data_alone_draws_a_lamp_that_chimes_and_flashes(play_guide):
    with play_guide("## Draw an overlay") as play:
        view = play.join()
        unlit = {"x": 3, "y": 2, "shape": "circle", "color": "gray", "scene": "garden"}
        assert unlit.items() <= view.thing("porch").items()
        assert view.events == []

        lamp = step_onto_the_lamp(view)
        assert [(each["role"], each["data"]) for each in view.events] == [
            ("sound", {"sound": "chime"}),
            ("flash", {"thing": lamp, "color": "white", "duration": 0.3}),
        ]
        assert "chime" in view.state["sounds"]


def test_its_overlay_has_a_halo_for_a_lit_lamp(play_guide):
    with play_guide() as play:
        view = play.join()
        assert view.state["overlay-lamps"] == {"garden": {"shapes": []}}

        lamp = step_onto_the_lamp(view)
        halo = {"type": "circle", "thing": lamp, "radius": 2, "color": "gold", "fill": 0.2}
        assert view.state["overlay-lamps"] == {"garden": {"shapes": [halo]}}
