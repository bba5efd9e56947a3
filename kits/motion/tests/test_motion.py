import json
import math
import re
from pathlib import Path

import pytest
from sketch import refusal, save_and_load

SKIN = 0.001
WALL = {
    "id": "wall",
    "at": [5, 0],
    "yaw": 90,
    "components": {"collider": {"shape": "segment", "width": 200}},
}


def body(name, at, velocity=(0, 0), mass=1, yaw=0, **collider):
    moving = {"vx": velocity[0], "vy": velocity[1], "mass": mass}
    parts = {
        "body": moving,
        "collider": collider if "shape" in collider else {"radius": 0.5} | collider,
    }
    return {"id": name, "at": at, "yaw": yaw, "components": parts}


def still(name, at, **collider):
    return {"id": name, "at": at, "components": {"collider": collider}}


@pytest.fixture
def world(sketch):
    """Opens a game of these instances, at 10 ticks a second."""
    sketch.kits("motion: {}, game.engine: {config: {tick: {hz: 10}}}")
    return lambda *instances: sketch.write("world", json.dumps({"instances": instances})).open()


def place(game, who="a"):
    return [game.get(f"{who}.transform.{axis}") for axis in "xy"]


def velocity(game, who="a"):
    return [game.get(f"{who}.body.v{axis}") for axis in "xy"]


def near(*numbers):
    return pytest.approx(list(numbers), abs=5 * SKIN)


def test_a_body_moves_turns_and_keeps_its_previous_pose(world):
    game = world(
        {"id": "a", "at": [1, 2], "yaw": 170, "components": {"body": {"vx": 10, "spin": 200}}}
    )
    assert game.call("get_pose", "a", alpha=0) == {"x": 1, "y": 2, "yaw": 170}
    game.step()
    assert game.call("get_pose", "a") == {"x": 2, "y": 2, "yaw": -170}
    assert game.call("get_pose", "a", alpha=0.25) == {"x": 1.25, "y": 2, "yaw": -185}
    game.call("teleport", target="a", at=[9, 9])
    assert game.call("get_pose", "a", alpha=0) == {"x": 9, "y": 9, "yaw": -170}


def test_verbs_and_drag_change_velocity(world):
    game = world(body("a", [0, 0], (1, 2), mass=4), WALL)
    game.call("set_velocity", y=0, target="a")
    game.call("apply_impulse", x=8, y=-4, target="a")
    assert velocity(game) == [3, -1]
    game.set("a.body.drag", 10)
    game.step()
    assert velocity(game) == [1.5, -0.5]
    for verb in "set_velocity", "apply_impulse", "get_pose":
        assert refusal(game, verb, target="wall") == "no-body"
    assert refusal(game, "cast_ray", "world") == "nowhere"


@pytest.mark.parametrize(
    ("collider", "ends_at", "ends_with"),
    [
        ({}, (4.5, 4), (0, 40)),
        ({"bounce": 0.5}, (1.75, 4), (-50, 40)),
        ({"friction": 0.2}, (4.5, 2.9), (0, 20)),
        ({"shape": "box", "width": 2, "height": 1}, (4, 4), (0, 40)),
        ({"shape": "box", "width": 2, "height": 2, "yaw": 45}, (5 - math.sqrt(2), 4), (0, 40)),
        ({"shape": "segment", "width": 6, "radius": 0.25}, (1.75, 4), (0, 40)),
    ],
)
def test_it_slides_and_bounces_within_one_tick(world, collider, ends_at, ends_with):
    game = world(body("a", [0, 0], (100, 40), **collider), WALL)
    contacts = game.watch("contact")
    game.step()
    assert (place(game), velocity(game)) == (near(*ends_at), near(*ends_with))
    (contact,) = [each.data for each in contacts]
    assert (contact["entity"], contact["other"]) == ("a", "wall")
    assert [contact[key] for key in ("x", "normalX", "normalY", "speed")] == near(5, -1, 0, 100)


@pytest.mark.parametrize("collider", [{}, {"shape": "box", "width": 1, "height": 1}])
def test_leaning_on_a_fence_is_quiet_and_catches_on_no_joint(world, collider):
    fence = {"fence": {"points": [{"x": x / 3, "y": 0} for x in range(-5, 200)]}}
    game = world(body("a", [0, -0.6], (7, 0), **collider), {"components": fence})
    contacts = game.watch("contact")
    for _ in range(50):
        game.call("set_velocity", y=0.4, target="a")
        game.step()
    assert (place(game), contacts) == (near(35, -0.5), [])


def test_fast_bodies_meet_and_keep_their_momentum(world):
    game = world(body("a", [0, 0], (1000, 0), mass=3, bounce=1), body("b", [101, 0], (-1000, 0)))
    game.step()
    assert (velocity(game), velocity(game, "b")) == (near(0, 0), near(2000, 0))
    assert (place(game), place(game, "b")) == (near(50, 0), near(151, 0))


def test_bodies_on_one_spot_part_without_gaining_speed(world):
    game = world(body("a", [0, 0]), body("b", [0, 0]))
    game.step(20)
    assert [math.dist(place(game), place(game, "b"))] == near(1)
    assert velocity(game) == velocity(game, "b") == [0, 0]


def test_a_plank_does_not_turn_where_there_is_no_room(world):
    plank = body("a", [4.5, 0], yaw=90, shape="box", width=4, height=0.5)
    game = world(plank, WALL, WALL | {"id": "other", "at": [4, 0]})
    game.call("set_velocity", spin=30, target="a")
    game.step(30)
    assert (game.get("a.transform.yaw"), game.get("a.body.spin")) == (96, 0)


def test_layers_let_things_pass(world):
    net = still("net", [5, 0], shape="box", width=1, height=50, layer="net", ignores=["fly"])
    game = world(
        net,
        body("a", [0, 0], (100, 0), layer="ball"),
        body("b", [0, 3], (100, 0), layer="fly"),
        body("c", [0, 6], (100, 0), ignores=["net"]),
    )
    game.step()
    assert [place(game, who)[0] for who in "abc"] == near(4, 10, 10)
    assert [game.call("cast_ray", who, turn=180)["entity"] for who in "bc"] == [None, None]


def test_what_is_solid_is_a_wall_of_its_size_while_it_is_shown(world):
    crate = {"id": "crate", "at": [5, -1], "yaw": 45, "components": {"solid": True, "size": [2, 3]}}
    game = world(body("a", [10, 1.9]), crate)
    hit = game.call("cast_ray", "a", turn=180)
    assert (hit["entity"], [hit["distance"], hit["x"], hit["normalX"]]) == ("crate", near(3, 7, 1))
    for path, value, x in ("solid", True, 7.5), ("solid", False, 0), ("visible", False, 0):
        twin = game.fork()
        twin.set(f"crate.{path}", value)
        twin.call("set_velocity", x=-100, target="a")
        twin.step()
        assert place(twin) == near(x, 1.9)


def test_a_sensor_notices_the_slow_and_the_fast_once_each(world, tmp_path):
    gate = still("gate", [5, 0], shape="box", width=2, height=20, sensor=True)
    game = world(gate, body("a", [0.25, 0], (10, 0)), body("b", [0, 3], (1e6, 0)))
    seen = game.watch("sensor-enter", "sensor-leave")
    game.step(5)
    save_and_load(game, tmp_path)
    assert [game.call("in_sensor", "gate", target=who) for who in "ab"] == [True, False]
    game.step(5)
    assert [(each.tick, each.name[7:], each.data["actor"]) for each in seen] == [
        (0, "enter", "b"),
        (0, "leave", "b"),
        (3, "enter", "a"),
        (6, "leave", "a"),
    ]
    assert velocity(game) == [10, 0]


def test_a_moving_sensor_notices_a_body_at_rest(world):
    game = world(body("a", [50, 0]), body("probe", [0, 0], (1000, 0), sensor=True), WALL)
    seen = game.watch("sensor-enter")
    game.step()
    assert ([each.data["actor"] for each in seen], place(game, "probe")) == (["a"], [100, 0])


def test_the_worlds_own_bodies_meet_the_level_alone_and_pause_with_it(sketch, world):
    sketch.kits(
        "motion: {}, game.engine: {config: {tick: {hz: 10}, sceneFlow: {order: [rink, far, menu]}}}"
    )
    sketch.write("scenes/rink", json.dumps({"instances": [WALL]}))
    sketch.write("scenes/far", json.dumps({"instances": [WALL | {"at": [2, 0]}]}))
    sketch.write("scenes/menu", "kind: interface")
    game = world(body("a", [0, 0], (10, 0)))
    game.step()
    game.call("push_scene", "menu")
    game.step(5)
    assert place(game) == [1, 0]
    game.call("pop_scene")
    game.step(9)
    assert place(game) == near(4.5, 0)


def test_the_readme_is_a_game_that_plays(sketch):
    text = (Path(__file__).parents[1] / "README.md").read_text()
    for path, body_text in re.findall(r"```yaml\n# rink/content/(\S+)\n(.*?)```", text, re.DOTALL):
        sketch.write(path, body_text)
    assert sketch.kits("motion: {}").faults() == []
    game = sketch.open()
    game.step_until("sensor-enter", limit=3000)
    assert game.get("player.body.vx") < 0


def test_a_contact_is_matched_from_either_side(sketch, world):
    sketch.write(
        "scripts/blame",
        """
        on: [a, b]
        rules:
          - when: {event: contact, match: {entity: self}}
            then: [{set_state: {self.transform.z: =self.transform.z + event.normalX}}]
        """,
    )
    game = world(body("a", [0, 0], (10, 0)), body("b", [1.5, 0]))
    game.step()
    assert [game.get(f"{who}.transform.z") for who in "ab"] == [-1, 1]


def test_check_finds_colliders_with_no_size_and_misspelt_layers(sketch):
    sketch.kits("motion: {}").write(
        "world",
        """
        instances:
          - components: {collider: {}}
          - components: {collider: {width: 1, height: 1}}
          - components: {collider: {shape: box, width: 1}}
          - components: {collider: {shape: segment, height: 1}}
          - components: {collider: {radius: 1, layer: enemy, ignores: [enemey]}}
          - components: {collider: {radius: 0, ignores: [enemy, tiles, water]}}
          - components: {collider: {shape: box, width: 1, height: 1}}
          - components: {collider: {}, fence: {}}
          - {components: {collider: {}}, set: {collider.radius: 2}}
          - archetype: dot
          - archetype: dot
        """,
    )
    sketch.write("archetypes/dot", "components: {collider: {}}")
    assert sketch.faults() == [
        "dot.yaml:1 no-size",
        *(f"world.yaml:{line} no-size" for line in (2, 3, 4, 5)),
        "world.yaml:6 unknown-name",
    ]
