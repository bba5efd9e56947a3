"""Falling, standing, slopes, one-way ground and lifts."""

import json
import random

import pytest
from sketch import save_and_load

CIRCLE = {"radius": 0.4, "upright": True}
BOX = {"shape": "box", "width": 0.8, "height": 0.8, "upright": True}
FLAT = ["." * 12] * 6 + ["######====.."]
either_shape = pytest.mark.parametrize("collider", [CIRCLE, BOX], ids=["circle", "box"])


def thing(name, at, collider=BOX, **body):
    return {"id": name, "at": at, "components": {"body": body, "collider": collider}}


def lift(at, one_way=False, **body):
    shape = {"shape": "box", "width": 3, "height": 0.5, "oneWay": one_way}
    return thing("lift", at, shape, kinematic=True, **body)


def fence(*points):
    return {"components": {"fence": {"points": [{"x": x, "y": y} for x, y in points]}}}


def place(game, who="a"):
    return [game.get(f"{who}.transform.{axis}") for axis in "xy"]


def near(*numbers, within=0.004):
    return pytest.approx(list(numbers), abs=within)


def heights(game, ticks):
    found = []
    for _ in range(ticks):
        game.step()
        found.append(place(game)[1])
    return found


def test_gravity_has_a_scale_and_a_top_speed(level):
    scales = {"a": 1, "b": 0.25, "c": 0, "d": -0.25}
    things = [thing(who, [ord(who), 0], gravityScale=scale) for who, scale in scales.items()]
    bare = {"id": "e", "at": [0, 0], "components": {"body": {"gravityScale": 0.25}}}
    game = level(
        ["."], *things, bare, thing("f", [9, 0]) | {"visible": False}, gravity=40, maxFallSpeed=20
    )
    game.step(30)
    assert [game.get(f"{who}.body.vy") for who in "abcdef"] == near(20, 10, 0, -10, 10, 0)
    assert [place(game, who)[1] for who in "abcdef"] == near(15, 5, 0, -5, 5, 0)


def test_a_scene_has_its_own_gravity(sketch):
    sketch.kits("motion: {}, game.engine: {config: {sceneFlow: {order: [field, cliff]}}}")
    sketch.write("scenes/field", "{}")
    sketch.write("scenes/cliff", "world: {kit: motion, config: {gravity: 30}}")
    game = sketch.write("world", json.dumps({"instances": [thing("a", [0, 0])]})).open()
    game.step(5)
    assert game.get("a.body.vy") == 0
    game.call("next_scene")
    game.step(5)
    assert game.get("a.body.vy") > 3


@pytest.mark.parametrize("hz", [10, 30, 120])
def test_a_jump_is_as_high_at_any_rate_and_is_announced(level, hz, tmp_path):
    game = level(FLAT, thing("a", [6.1, 5.6]), hz=hz, gravity=40)
    game.step(2)
    save_and_load(game, tmp_path)
    assert [game.get(f"a.body.{key}") for key in ("grounded", "ground", "groundKind")] == [
        True,
        None,
        "ice",
    ]
    seen = game.watch("landed", "left-ground", "contact")
    game.step(5)
    game.call("set_velocity", y=-16, target="a")
    assert [min(heights(game, hz))] == near(5.6 - 3.2)
    assert [each.name for each in seen] == ["left-ground", "contact", "landed"]
    assert (seen[2].data["groundKind"], [seen[2].data["speed"]]) == (
        "ice",
        near(16, within=20.1 / hz),
    )


def test_grace_allows_a_late_jump_but_not_a_second_one(level):
    game = level(FLAT, thing("a", [9.5, 5.6], vx=6), gravity=40)
    game.step_until("left-ground", limit=30)
    jumper, late = game.fork(), []
    for _ in range(4):
        late.append([game.call("is_grounded", "a", grace=grace) for grace in (0, 0.1)])
        game.step()
    assert late == [[False, True]] * 3 + [[False, False]]
    jumper.call("set_velocity", y=-16, target="a")
    assert not jumper.call("is_grounded", "a", grace=0.1)


def test_a_body_falls_when_its_tile_goes(level):
    game = level(FLAT, thing("a", [2.5, 5.6]), gravity=40)
    game.step(3)
    game.call("set_tile", tile=[2, 6], kind="ground")
    game.step()
    assert (game.get("a.body.grounded"), place(game)[1] > 5.61) == (False, True)


HILLS = [
    "#......................................#",
    "#......................................#",
    "#........./L........ab---L.............#",
    "#......../##L.....ab##...#L......../L..#",
    "#......./####L/Lab###....##L.ab=L./##L.#",
    "########################################",
]


@either_shape
@pytest.mark.parametrize("hz", [30, 60])
def test_a_walker_keeps_its_speed_and_its_footing_over_hills(level, collider, hz):
    dice, count = random.Random(hz), 12
    speeds = [dice.uniform(5, 14) for _ in range(count)]
    collider = collider | {"layer": "us", "ignores": ["us"]}
    walkers = [thing(f"w{index}", [2 + dice.random(), 4.6], collider) for index in range(count)]
    game = level(HILLS, *walkers, hz=hz, gravity=40)
    game.step(2)
    seen = game.watch("left-ground", "contact")
    for way in 1, -1:
        for _ in range(7 * hz + 5):
            x = game.columns("transform", "body")["x"].copy()
            is_going = x < 37 if way > 0 else x > 3
            game.set_column("body", "vx", is_going * speeds * way)
            game.step()
            moved = game.columns("transform", "body")["x"] - x
            assert moved == pytest.approx(is_going * speeds * way / hz, abs=0.003)
        assert not is_going.any()
    assert seen == []


@either_shape
def test_a_slope_holds_what_lands_on_it(level, collider):
    game = level(HILLS, thing("a", [9.2, 0], collider), gravity=40)
    game.step(30)
    rest = place(game)
    game.step(200)
    assert (place(game), [rest[0]], game.get("a.body.groundKind")) == (rest, near(9.2), "rise")


@either_shape
def test_a_steep_slope_cannot_be_climbed_or_stood_on(level, collider):
    game = level(["."], fence((-9, 0), (2, 0), (7, -8)), thing("a", [5, -8], collider), gravity=40)
    game.call("steer", x=8, target="a")
    fall = heights(game, 60)
    assert (fall == sorted(fall), [fall[-1]], game.get("a.body.grounded")) == (
        True,
        near(-0.4),
        True,
    )
    game.call("set_velocity", y=-16, target="a")
    assert min(heights(game, 60)) > -0.41 - 3.2


@either_shape
def test_a_body_that_is_wedged_can_jump(level, collider):
    game = level(
        ["."], fence((-2, -8), (0, 0), (2, -8)), thing("a", [0.7, -9], collider), gravity=40
    )
    game.step(60)
    rest = place(game)
    game.step(30)
    assert (game.call("is_grounded", "a"), place(game)) == (True, rest)


def test_a_body_falls_down_a_shaft_of_its_own_width(level):
    game = level(["#.#"] * 30 + ["###"], thing("a", [1.5, 0], {"radius": 0.5}), gravity=40)
    game.step_until("landed", limit=60)
    assert place(game) == near(1.5, 29.5)


@pytest.mark.parametrize("bounce", [0.5, 0.9])
def test_a_ball_bounces_lower_each_time_and_stops(level, bounce):
    game = level(FLAT, thing("a", [2.5, 0.6], CIRCLE | {"bounce": bounce}), gravity=40)
    game.step_until("contact", limit=60)
    assert [5.6 - min(heights(game, 300))] == near(5 * bounce**2, within=0.05)
    assert game.get("a.body.grounded")


def test_friction_stops_a_crate(level):
    game = level(FLAT, thing("a", [1, 5.6], BOX | {"friction": 0.5}, vx=10), hz=120, gravity=40)
    game.step(120)
    assert (place(game), game.get("a.body.vx")) == (near(3.5, 5.6, within=0.1), 0)


@either_shape
@pytest.mark.parametrize("is_tile", [True, False])
def test_one_way_ground_is_jumped_through_stood_on_and_dropped_through(level, collider, is_tile):
    shelf = {"shape": "box", "width": 6, "height": 1, "oneWay": True}
    rows = [*FLAT[:4], "..------...." if is_tile else FLAT[0], *FLAT[5:]]
    shelves = (
        [] if is_tile else [{"id": "shelf", "at": [5, 4.5], "components": {"collider": shelf}}]
    )
    game = level(rows, thing("a", [4, 5.6], collider), *shelves, gravity=40)
    game.step(2)
    game.call("drop_through", "a")
    game.step(2)
    assert game.call("cast_ray", "a", turn=-90)["distance"] == 100
    # This jump falls just short, and must not catch on a seam.
    game.call("set_velocity", x=3, y=-11.2, target="a")
    game.step(20)
    assert place(game) == near(6, 5.6)
    game.call("set_velocity", x=0, y=-16, target="a")
    game.step(30)
    assert place(game) == near(6, 3.6)
    assert game.get("a.body.ground") == (None if is_tile else "shelf")
    assert [game.call("cast_ray", "a", turn=90)["y"]] == near(4)
    game.call("drop_through", "a")
    game.step(30)
    assert place(game) == near(6, 5.6)


@either_shape
@pytest.mark.parametrize("one_way", [False, True])
def test_a_lift_carries_a_stack_however_it_moves(level, collider, one_way):
    dice = random.Random(1)
    riders = thing("a", [0.5, -1.5], collider), thing("crate", [0.5, -0.65], mass=50)
    game = level(["."], *riders, lift([0, 0], one_way), gravity=40)
    game.step(10)
    seen = game.watch("left-ground", "contact")
    for _ in range(40):
        game.call("set_velocity", x=dice.uniform(-30, 30), y=dice.uniform(-60, 60), target="lift")
        game.step(dice.randint(1, 4))
        x, y = place(game, "lift")
        assert place(game) == near(x + 0.5, y - 1.45)
    assert [game.get(f"{who}.body.ground") for who in ("a", "crate")] == ["crate", "lift"]
    assert (seen, game.get("a.body.vx")) == ([], 0)


def test_a_jump_on_a_lift_comes_down_where_it_began(level):
    game = level(["."], thing("a", [0, -0.65]), lift([0, 0], vx=4, vy=-2), gravity=40)
    game.step(5)
    aside = place(game)[0] - place(game, "lift")[0]
    game.call("set_velocity", y=-10, target="a")
    game.step(60)
    assert [place(game)[0] - place(game, "lift")[0], game.get("a.body.vx")] == near(aside, 0)


@either_shape
def test_a_lift_picks_up_from_a_floor_and_sets_down_on_it(level, collider):
    game = level(FLAT, thing("a", [3, 5.6], collider), lift([3, 8], True, vy=-3), gravity=40)
    game.step(40)
    assert (place(game), game.get("a.body.ground")) == (near(3, 3.35), "lift")
    game.call("set_velocity", y=3, target="lift")
    game.step(40)
    assert (place(game), game.get("a.body.groundKind")) == (near(3, 5.6), "wall")


@either_shape
def test_a_walker_crosses_a_lift_that_is_flush_with_the_floor(level, collider):
    rows = ["." * 12, "####...#####"]
    game = level(rows, thing("a", [1, 0.6], collider, vx=5), lift([5.5, 1.25]), gravity=40)
    game.step(60)
    assert place(game) == near(11, 0.6)


def test_a_wall_scrapes_a_rider_off_and_leaves_it_no_speed(level):
    game = level(["...#"], thing("a", [1, 0.6]), lift([1, 1.25], vx=3), gravity=40)
    game.step(25)
    assert (place(game), game.get("a.body.vx")) == (near(2.6, 0.6), 0)


@pytest.mark.parametrize(("start", "speed"), [([3, 3], {"vy": 2}), ([5, 5.6], {"vx": -2})])
def test_a_lift_never_presses_a_body_into_a_wall(level, start, speed):
    rows = ["##.........."] * 6 + FLAT[6:]
    game = level(rows, thing("a", [2.6, 5.6]), lift(start, **speed), gravity=40)
    for _ in range(90):
        game.step()
        assert place(game)[0] > 2.399
        assert place(game)[1] < 5.601
    assert place(game, "lift") == near(
        start[0] + 3 * speed.get("vx", 0), start[1] + 3 * speed.get("vy", 0)
    )


def test_a_walker_pushes_a_crate_and_a_sensor_notices_a_lift(level):
    stop = {"id": "stop", "at": [9, 1], "components": {"collider": {"radius": 0.1, "sensor": True}}}
    crate = thing("crate", [3, 5.5], BOX | {"width": 1, "height": 1, "friction": 0.2})
    game = level(FLAT, thing("a", [1, 5.6], CIRCLE), crate, lift([1, 1], vx=5), stop, gravity=40)
    game.call("steer", x=3, target="a")
    seen = game.watch("sensor-enter", "left-ground")
    game.step(60)
    x = place(game)[0]
    assert (x > 5, place(game, "crate")) == (True, near(x + 0.9, 5.5, within=0.01))
    assert [each.data.get("actor") for each in seen] == ["lift"]
