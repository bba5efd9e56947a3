"""Appearances, tweens, floating text, particles, the camera and fades."""

import pytest
from sketch import refusal, save_and_load


@pytest.fixture
def stage(sketch):
    sketch.kits("game.engine: {config: {sceneFlow: {start: hall}}}, effects: {}, health: {}")
    sketch.write("world", "instances: [{id: player, at: [1, 1]}]")
    sketch.write("particles/puff", "count: 5")
    sketch.write("archetypes/slime", "components: {health: {max: 5}, size: [2, 1]}")
    sketch.write(
        "scenes/hall", "{next: yard, instances: [{id: slime, archetype: slime, at: [4, 2]}]}"
    )
    return sketch.write("scenes/yard", "{}")


def changes(event):
    return [(each["property"], each["from"], each["to"]) for each in event.data["changes"]]


def test_momentary_effects_leave_the_hash_alone(stage):
    game = stage.open()
    before = game.hash()
    events = game.watch(
        "flash-start", "text-float", "particles-burst", "camera-shake", "tween-start"
    )
    game.call("flash", target="slime")
    game.call("float_text", "Hi", target="slime")
    game.call("burst", "puff", at=[1, 2])
    game.call("shake")
    game.call("tween", target="slime", scale=2, yoyo=True)
    game.call("tween", target="slime", **{"from": {"scale": 0}})
    assert len(events) == 6
    assert game.hash() == before


def test_a_tween_sets_its_end_values_at_once_and_they_are_saved(stage, tmp_path):
    game = stage.open()
    tweens = game.watch("tween-start")
    game.call("set_appearance", target="slime", scale=3, flipX=True)
    game.call("tween", target="slime", opacity=0, tint="red", **{"from": {"scale": 0}})
    assert changes(tweens[0]) == [("opacity", 1, 0), ("tint", "", "red"), ("scale", 0, None)]
    save_and_load(game, tmp_path)
    fields = ("opacity", "tint", "scale", "flipX")
    assert [game.get(f"slime.appearance.{each}") for each in fields] == [0, "red", 3, True]
    assert refusal(game, "tween", target="slime", duration=1) == "nothing-to-tween"
    assert refusal(game, "tween", opacity=0) == "no-position"


def test_an_endless_tween_is_state_until_it_is_stopped(stage, tmp_path):
    game = stage.open()
    game.call("tween", target="slime", tint="a colour with a long name", scale=3, repeat=-1)
    game.call("tween", target="slime", scale=2, repeat=-1, yoyo=True)
    save_and_load(game, tmp_path)
    loops = [(each["property"], each["to"]) for each in game.get("slime.tweens.loops")]
    assert loops == [("tint", "a colour with a long name"), ("scale", 2)]
    game.call("stop_tweens", "slime")
    assert game.get("slime.tweens.loops", None) is None


def test_effects_before_and_after_a_despawn_name_the_thing(stage):
    stage.write(
        "scripts/slime",
        """
        rules:
          - when: {interact: slime}
            then: [{burst: puff}, despawn, {float_text: Gone}, {tween: {opacity: 0}}]
          - when: {event: despawned}
            then: [{flash: {target: event.entity}}]
        """,
    )
    game = stage.open()
    events = game.watch("particles-burst", "text-float", "tween-start", "flash-start")
    game.call("interact", "slime")
    burst, text, tween, _ = events
    assert [burst.data[key] for key in ("scene", "x", "y", "width", "height")] == [
        "hall",
        4,
        2,
        2,
        1,
    ]
    assert not text.data["scene"]
    assert changes(tween) == [("opacity", None, 0)]
    assert len({each.data["thing"] for each in events}) == 1


def test_floating_text_is_in_the_users_language(stage):
    stage.write("text/en", 'hurt: "{event.amount} lost, {self.health.current} left"')
    stage.write("text/de", 'hurt: "{event.amount} verloren"')
    stage.write(
        "scripts/slime",
        """
        on: slime
        rules:
          - when: {event: damaged, match: {target: self}}
            then: [{float_text: hurt}]
        """,
    )
    game = stage.open()
    texts = game.watch("text-float")
    game.call("damage", 2, target="slime")
    game.call("set_setting", language="de")
    game.call("damage", 1, target="slime")
    assert [each.data["text"] for each in texts] == ["2 lost, 3 left", "1 verloren"]
    assert refusal(game, "float_text", "Hi") == "no-position"


def test_the_camera_is_the_configs_then_the_scenes_then_plays(stage, tmp_path):
    stage.kits(
        "game.engine: {config: {sceneFlow: {start: hall}}}, health: {}, "
        "effects: {config: {camera: {zoom: 2, smoothing: 0.5, at: [1, 1]}, fade: {color: red}}}"
    )
    stage.write("scenes/yard", "{camera: {zoom: 3, target: player}, fade: {duration: 0}}")
    stage.write("scenes/menu", "role: menu")
    game = stage.open()

    def framing(scene, *keys):
        return [game.call("get_framing", scene)[key] for key in keys]

    assert framing("yard", "zoom", "smoothing", "at", "fadeDuration") == [3, 0.5, [], 0]
    assert framing("yard", "target") != [0]
    assert framing("menu", "zoom", "fadeColor") == [1, "red"]

    game.call("set_camera", at=[7, 8], bounds=[0, 0, 9, 9])
    game.call("set_camera", zoom=4, smoothing=0)
    save_and_load(game, tmp_path)
    assert framing("hall", "zoom", "smoothing", "at", "bounds") == [4, 0, [7, 8], [0, 0, 9, 9]]
    game.call("set_camera", "slime")
    assert framing("hall", "at") == [[]]
    game.call("despawn", "slime")
    assert framing("hall", "target", "at") == [0, [1, 1]]
    game.call("reset_camera")
    assert framing("hall", "zoom", "bounds") == [2, []]
    assert refusal(game, "set_camera", "player", at=[1, 1]) == "bad-value"
    assert refusal(game, "set_camera", bounds=[5, 5, 0, 1]) == "bad-value"


def test_a_fade_lasts_until_its_scene_is_left(stage, tmp_path):
    game = stage.open()
    game.call("fade_out", color="white", opacity=0.5)
    game.call("push_scene", "yard")
    game.call("pop_scene")
    game.call("set_setting", screenShake=0.25)
    save_and_load(game, tmp_path)
    assert game.call("get_screen") == {"color": "white", "opacity": 0.5, "shake": 0.25}
    game.call("load_scene", "yard")
    assert game.call("get_screen")["opacity"] == 0


def test_check_finds_slips(stage):
    stage.write("particles/puff", "speed: [3, 1]\ncolor: [red, glod]")
    stage.write("scenes/yard", "camera:\n  target: palyer\n  at: [1, 1]\n  bounds: [5, 5, 0, 2]")
    stage.write(
        "scripts/slime",
        """
        on: slime
        rules:
          - when: {interact: self}
            then:
              - {burst: puf}
              - {tween: {scale: 2, easing: bouncy}}
              - {tween: {from: {opactiy: 0}}}
              - {float_text: {text: Hi, at: [1]}}
              - {float_text: "{self.helth.current}"}
              - {flash: rde}
        """,
    )
    lines = [each.split()[0] for each in stage.faults()]
    assert lines == [
        "puff.yaml:1",
        "puff.yaml:2",
        *(f"slime.yaml:{line}" for line in (10, 5, 6, 7, 8, 9)),
        *(f"yard.yaml:{line}" for line in (2, 3, 4)),
    ]
