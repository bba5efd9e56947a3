"""Sliders, toggles, confirmations and the options, as the README's examples have them."""

import re
from pathlib import Path

import pytest
from sketch import refusal

README = (Path(__file__).parents[1] / "README.md").read_text()


@pytest.fixture
def stall(sketch):
    examples = dict(re.findall(r"```yaml\n# content/(\S+)\n(.*?)```", README, re.S))
    sketch.kits("game.engine: {}, presentation: {}")
    sketch.write(
        "world", "{vars: {stall: {owned: true, price: 3, open: false}}, instances: [{id: player}]}"
    )
    sketch.write("panels/stall", examples["panels/stall.yaml"])
    more = (
        "best: {type: string, default: ''}\nseen: {type: boolean, default: false, readOnly: true}"
    )
    return sketch.write("settings", examples["settings.yaml"] + more)


def items(game):
    return {item["text"]: item for item in game.call("get_panels")[0]["items"]}


def test_a_slider_takes_only_its_own_steps(stall):
    game = stall.open()
    assert [items(game)["Price"][key] for key in ("value", "min", "max", "step")] == [3, 1, 9, 1]
    for sent, taken in [(4.4, 4), (1e300, 9), (-1e300, 1)]:
        game.call("press_button", panel="stall", key="Price", value=sent)
        assert game.get("stall.price") == taken
    for bad in (None, "5", True):
        assert refusal(game, "press_button", panel="stall", key="Price", value=bad) == "bad-value"


def test_a_toggles_command_holds_its_next_value(stall):
    game = stall.open()
    for expected in (True, False):
        game.call("press_button", **items(game)["Open"]["command"]["args"])
        assert (game.get("stall.open"), items(game)["Open"]["selected"]) == (expected, expected)
    assert refusal(game, "press_button", panel="stall", key="Open", value=1) == "bad-value"
    assert items(game)["Start again"]["confirm"] == "Your stall will be lost."


def test_a_setting_is_shown_and_changed(stall):
    stall.write("panels/a", "{hud: true, order: 1, items: [{toggle: Words, setting: subtitles}]}")
    game = stall.open()
    game.call("press_button", panel="stall", key="Music", value=0.31)
    assert (game.call("get_settings")["musicVolume"], items(game)["Music"]["value"]) == (0.3, 0.3)
    game.call("press_button", **game.call("get_panels")[1]["items"][0]["command"]["args"])
    assert game.call("get_settings")["subtitles"] is False


def test_the_options_are_the_settings_that_a_menu_can_change(stall):
    options = stall.write("text/en", "settings.units.metric: Metres").open().call("get_options")
    assert {each.pop("setting"): each for each in options["items"]} == {
        "subtitles": {"label": "Subtitles", "type": "toggle"},
        "textSpeed": {"label": "Text speed", "type": "slider", "min": 1, "max": 5, "step": 1},
        "units": {
            "label": "Units",
            "type": "choice",
            "choices": [{"value": "metric", "label": "Metres"}, {"value": "imperial"}],
        },
    }
    assert options["values"]["volume"] == 0.8


def test_check_finds_bad_sliders_and_toggles(stall):
    stall.write(
        "panels/stall",
        """
        hud: true
        items:
          - {slider: a}
          - {slider: b, setting: volum}
          - {slider: c, value: 1, min: 5, max: 5}
          - {toggle: d, setting: subtitles, selected: true}
          - {toggle: e, selected: true, confirm: Sure?}
        """,
    )
    assert [fault.split(":")[1] for fault in stall.faults()] == [
        "3 missing-key",
        "4 unknown-setting",
        "5 conflicting-keys",
        "6 conflicting-keys",
        "7 unknown-key",
    ]
