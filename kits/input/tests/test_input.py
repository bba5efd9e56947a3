"""Actions, axes and bindings."""

import re
from pathlib import Path

import kithost
import pytest
from sketch import refusal, save_and_load

README = (Path(__file__).parents[1] / "README.md").read_text()


@pytest.fixture
def field(sketch):
    """The README's example, on an open map."""
    flow = "game.engine: {config: {sceneFlow: {start: field}}}"
    sketch.kits(f"{flow}, input: {{}}, intent: {{}}, routing: {{}}, presentation: {{}}")
    sketch.write("input", re.search(r"```yaml\n(.*?)```", README, re.S)[1])
    sketch.write("maps/field", "size: [20, 20]")
    sketch.write("scenes/field", "instances: [{id: bell, at: [9, 5], components: {solid: true}}]")
    sketch.write("scenes/pause", "{kind: interface, stopsTime: true, onLeave: discard}")
    sketch.write(
        "world",
        """
        vars: {rings: 0, asking: false}
        instances: [{id: player, at: [5, 5]}, {id: bo, at: [1, 1]}]
        """,
    )
    sketch.write(
        "scripts/bell", "rules: [{when: {interact: bell}, then: [{add_state: {rings: 1}}]}]"
    )
    sketch.write("panels/ask", "{hud: true, modal: true, if: {var: asking}}")
    return sketch


def send(game, sender="one", **args):
    game.command("send_input", args, player=True, sender=sender)


def tap(game, action, **args):
    send(game, pressed=[action], released=[action], **args)


def place(game, name="player"):
    return game.get(f"{name}.transform.x"), game.get(f"{name}.transform.y")


def test_the_example_checks_clean(field):
    assert field.diagnostics() == []


def test_a_held_action_repeats_until_it_is_released(field, tmp_path):
    game = field.open()
    events = game.watch("input-press", "input-release")
    send(game, pressed=["down"])
    send(game, pressed=["down"])
    game.step(5)
    assert place(game) == (5, 6)
    save_and_load(game, tmp_path)
    game.step(6)
    assert place(game) == (5, 8)
    send(game, released=["down"])
    assert not game.call("is_held", "down")
    game.step(20)
    assert place(game) == (5, 8)
    assert [each.data.get("repeated") for each in events] == [False, True, True, None]


def test_only_the_latest_of_a_group_repeats(field):
    game = field.open()
    send(game, pressed=["down"])
    send(game, pressed=["left"])
    game.step(11)
    assert place(game) == (2, 6)
    send(game, released=["left"])
    game.step(5)
    assert place(game) == (2, 7)


def test_a_tap_is_held_for_one_tick_and_leaves_no_state(field):
    game = field.open()
    idle = game.fork()
    tap(game, "back")
    assert game.call("is_held", "back")
    game.step(1)
    idle.step(1)
    assert not game.call("is_held", "back")
    assert game.hash() == idle.hash()


def test_a_click_walks_to_something_and_uses_it(field):
    game = field.open()
    pressed = game.watch("input-press")
    tap(game, "point", at=[9.5, 5.25])
    assert pressed[0].data["tile"] == [9, 5]
    game.step(60)
    assert (place(game), game.get("rings")) == ((8, 5), 1)
    tap(game, "interact")
    tap(game, "point", at=[9, 5])
    assert game.get("rings") == 3
    tap(game, "point", at=[7, 5])
    assert place(game) == (7, 5)


def test_walking_elsewhere_calls_off_the_errand(field):
    game = field.open()
    tap(game, "point", at=[9, 5])
    tap(game, "point", at=[8, 5])
    game.step(60)
    assert (place(game), game.get("rings")) == ((8, 5), 0)


def test_axes_are_clamped_and_a_delta_lasts_one_tick(field):
    game = field.open()
    send(game, axes={"steer": 7, "zoom": 2})
    send(game, axes={"zoom": 3})
    assert (game.call("get_axis", "steer"), game.call("get_axis", "zoom")) == (1, 5)
    game.step(1)
    assert (game.call("get_axis", "steer"), game.call("get_axis", "zoom")) == (1, 0)
    send(game, axes={"zoom": -1e308})
    send(game, axes={"zoom": -1e308})
    assert game.call("get_axis", "zoom") == -1e6


def test_each_sender_has_its_own_and_leaving_releases_it(field):
    game = field.open()
    for sender in ("one", "two", "bo"):
        send(game, sender, pressed=["down"], axes={"steer": 0.25})
    assert place(game, "bo") == (1, 2)
    assert game.call("get_axis", "steer") == 0.5
    released = game.watch("input-release")
    game.call("disconnect_sender", "one")
    assert not game.call("is_held", "down", sender="one")
    assert game.call("is_held", "down")
    game.call("disconnect_sender")
    assert [each.data["sender"] for each in released] == ["one", "two", "bo"]
    assert (game.call("is_held", "down"), game.call("get_axis", "steer")) == (False, 0)


@pytest.mark.parametrize(
    ("stop", "resume"),
    [
        (lambda game: tap(game, "pause"), lambda game: tap(game, "pause")),
        (
            lambda game: game.call("push_scene", "pause", below="run"),
            lambda game: tap(game, "pause"),
        ),
        (lambda game: game.set("asking", True), lambda game: game.set("asking", False)),
    ],
)
def test_outside_play_only_intents_count(field, stop, resume):
    game = field.open()
    send(game, pressed=["down"], axes={"steer": 1})
    stop(game)
    pressed = game.watch("input-press")
    tap(game, "left")
    tap(game, "back")
    game.step(20)
    assert [each.data["action"] for each in pressed] == ["back"]
    assert (game.call("is_held", "down"), game.call("get_axis", "steer")) == (False, 0)
    assert place(game) == (5, 6)
    resume(game)
    assert (game.call("is_held", "down"), game.call("get_axis", "steer")) == (True, 1)


def test_pause_works_with_no_tick(field):
    game = field.open()
    for expected in (["field", "pause"], ["field"], ["field", "pause"]):
        tap(game, "pause")
        assert [each.id for each in game.scenes] == expected


def test_conditions_hooks_and_a_players_limits(field):
    field.write(
        "input",
        """
        actions:
          open: {keys: KeyQ, if: {not: {var: rings}}, then: [{set_state: {rings: 1}}]}
          shut: {keys: KeyQ, if: {var: rings}, then: [{set_state: {rings: 0}}]}
          leap: {then: [{move_to: [15, 15]}], release: [{add_state: {rings: 10}}]}
          echo: {then: [{send_input: {pressed: [echo]}}]}
          barred: {then: [{push_scene: pause}]}
        """,
    )
    field.write("hooks/bar", "{hook: before-input-press, match: {action: barred}, cancel: true}")
    game = field.open()
    stopped = game.watch("action-refused")
    send(game, pressed=["open", "shut", "leap", "echo", "barred"])
    assert (game.get("rings"), len(game.scenes)) == (1, 1)
    assert [each.data["code"] for each in stopped] == ["out-of-reach", "too-deep"]
    send(game, released=["leap", "leap", "shut"])
    assert game.get("rings") == 11


def test_bad_input_is_refused_whole(field):
    game = field.open()
    assert refusal(game, "send_input", pressed=["down", "jump"]) == "no-such-action"
    assert refusal(game, "send_input", pressed=["down"], released=["jump"]) == "no-such-action"
    assert refusal(game, "send_input", pressed=["down"], axes={"roll": 1}) == "no-such-axis"
    assert refusal(game, "send_input", pressed=["down"], at=[1]) == "bad-value"
    assert refusal(game, "is_held", "jump") == "no-such-action"
    assert refusal(game, "get_axis", "roll") == "no-such-axis"
    with pytest.raises(kithost.Error):
        send(game, axes={"steer": float("nan")})
    assert game.call("get_axis", "steer") == 0


def test_what_was_held_may_go_from_the_game(field, tmp_path):
    game = field.open()
    send(game, pressed=["down"], axes={"steer": 1})
    game.save(tmp_path / "held.save")
    game = field.write("input", "{}").open()
    game.load(tmp_path / "held.save")
    game.step(20)
    assert place(game) == (5, 6)


def test_the_users_bindings_lie_over_the_games(field):
    game = field.open()
    controls = game.call("get_controls")
    assert (controls["verb"], controls["deadZone"]) == ("input.send_input", 0.25)
    assert controls["actions"]["back"] == {
        "label": "back",
        "keys": ["Backspace"],
        "buttons": ["east"],
    }
    assert controls["axes"]["steer"]["stick"] == "right-x"
    assert [controls["hints"][code] for code in ("KeyE", "Escape", "south")] == ["E", "Esc", "Ⓐ"]
    before = game.hash()
    game.call("set_setting", bindings={"interact": {"keys": ["KeyF"]}, "steer": {"stick": "none"}})
    controls = game.call("get_controls")
    assert controls["actions"]["interact"] == {
        "label": "Use",
        "keys": ["KeyF"],
        "buttons": ["south"],
    }
    assert "stick" not in controls["axes"]["steer"]
    assert (controls["hints"]["KeyF"], game.hash()) == ("F", before)
    assert refusal(game, "set_setting", bindings={"interact": {"keys": ["f"]}}) == "bad-value"
    assert refusal(game, "set_setting", bindings={"jump": {}}) == "bad-value"


def test_each_choice_of_bindings_adds_to_those_before(field):
    game = field.open()

    def choose(bindings):
        game.call("set_setting", bindings=bindings)
        return game.call("get_settings")["bindings"]

    choose({"interact": {"keys": ["KeyF"]}, "steer": {"negative": {"keys": ["KeyN"]}}})
    interact = {"keys": ["KeyF"], "buttons": []}
    assert choose({"interact": {"buttons": []}, "steer": {"positive": {"keys": ["KeyM"]}}}) == {
        "interact": interact,
        "steer": {"negative": {"keys": ["KeyN"]}, "positive": {"keys": ["KeyM"]}},
    }
    assert refusal(game, "set_setting", bindings={"up": {"keys": ["f"]}}) == "bad-value"
    assert choose({"steer": None}) == {"interact": interact}
    for nothing in ({}, None):
        choose({"up": {"keys": []}})
        assert choose(nothing) == {}


def test_a_view_is_told_what_has_a_touch_control_and_what_opens_a_scene(field):
    field.write(
        "input",
        """
        actions:
          map: {touch: false, then: [{if: true, then: [{push_scene: pause}]}]}
          mute: {always: true}
        axes: {run: {touch: true}}
        """,
    )
    controls = field.open().call("get_controls")
    opener, mute = controls["actions"]["map"], controls["actions"]["mute"]
    assert (opener["touch"], opener["opens"], mute["always"]) == (False, ["pause"], True)
    assert ("touch" in mute, controls["axes"]["run"]["touch"]) == (False, True)


def test_check_finds_bad_bindings(sketch):
    sketch.kits("input: {}").write(
        "input",
        """
        actions:
          a: {keys: [w]}
          b: {keys: [KeyQ], buttons: [A]}
          c: {keys: [KeyQ], if: true}
          d: {keys: [KeyZ], if: {is_held: a}}
          e: {keys: [KeyZ], if: {is_held: a}}
          f: {keys: 7, repeat: often, then: [fly]}
        axes:
          a: {negative: {keys: [Left]}}
        hints: {Esc: Away}
        """,
    )
    assert sketch.faults() == [
        "input.yaml:10 unknown-key-code",
        "input.yaml:2 unknown-key-code",
        "input.yaml:3 unknown-button",
        "input.yaml:4 binding-conflict",
        "input.yaml:6 binding-conflict",
        "input.yaml:7 unknown-verb",
        "input.yaml:7 wrong-type",
        "input.yaml:7 wrong-type",
        "input.yaml:9 duplicate-name",
        "input.yaml:9 unknown-key-code",
    ]
    hints = " ".join(each.get("hint", "") for each in sketch.diagnostics())
    assert all(f'"{code}"' in hints for code in ("KeyW", "south", "ArrowLeft", "Escape"))
