"""Tiles as walls, and characters that are steered among them."""

import json
import math
import random

import numpy as np
import pytest
from sketch import refusal, save_and_load

CIRCLE = {"radius": 0.4}
BOX = {"shape": "box", "width": 0.8, "height": 0.8}
ROOM = ["########", "#...~..#", "########"]


def thing(name, at, collider=CIRCLE, **body):
    return {"id": name, "at": at, "components": {"body": body, "collider": collider}}


def read(game, *paths, who="a"):
    return pytest.approx([game.get(f"{who}.{path}") for path in paths], abs=0.003)


def test_each_collider_chooses_which_tiles_stop_it(level):
    ignored = {"a": ["us"], "b": ["us", "water"], "c": ["us", "water", "tiles"]}
    game = level(
        ROOM,
        *(
            thing(name, [1.5, 1.5], CIRCLE | {"layer": "us", "ignores": layers}, vx=300)
            for name, layers in ignored.items()
        ),
    )
    rays = [game.call("cast_ray", who) for who in "abc"]
    assert [(ray["isTile"], ray["tileX"], ray["entity"]) for ray in rays] == [
        (True, 4, None),
        (True, 7, None),
        (False, 0, None),
    ]
    assert (rays[0]["tileKind"], rays[0]["distance"]) == ("water", pytest.approx(2.5, abs=0.003))
    contacts = game.watch("contact")
    game.step()
    assert [game.get(f"{who}.transform.x") for who in "abc"] == pytest.approx(
        [3.6, 6.6, 11.5], abs=0.001
    )
    keys = "entity", "other", "isTile", "tileKind", "tileX", "tileY", "normalX"
    assert [[each.data[key] for key in keys] for each in contacts] == [
        ["a", None, True, "water", 4, 1, -1],
        ["b", None, True, "wall", 7, 1, -1],
    ]


def test_the_config_turns_tile_walls_off(level):
    game = level(ROOM, thing("a", [1.5, 1.5], vx=300), tileWalls=False)
    assert not game.call("cast_ray", "a")["isTile"]
    game.step()
    assert read(game, "transform.x") == [11.5]


@pytest.mark.parametrize(("x", "tile"), [(2.9, 2), (3.1, 3)])
def test_across_a_seam_the_tile_nearer_to_the_middle_is_hit(level, x, tile):
    game = level(ROOM, thing("a", [x, 1.5], BOX, vy=-30))
    contacts = game.watch("contact")
    game.step()
    assert [each.data["tileX"] for each in contacts] == [tile]


def test_a_changed_tile_counts_at_once_and_so_does_going_back(level, tmp_path):
    game = level(ROOM, thing("a", [1.5, 1.5]))

    def reach():
        game.call("teleport", target="a", at=[1.5, 1.5])
        game.call("set_velocity", x=300, target="a")
        game.step()
        return round(game.get("a.transform.x"), 2)

    assert reach() == 3.6
    before = game.snapshot()
    game.call("set_tile", tile=[4, 1], kind="ground")
    assert reach() == 6.6
    game.save(tmp_path / "open.save")
    game.restore(before)
    assert reach() == 3.6
    game.load(tmp_path / "open.save")
    assert reach() == 6.6


@pytest.mark.parametrize("collider", [CIRCLE, BOX])
@pytest.mark.parametrize(
    ("rows", "at", "ends_at"),
    [
        (ROOM, [1, 1], [1.4, 1.4]),
        (["###", "#.#", "###", "###"], [1.5, 2.6], [1.5, 1.6]),
        (["...", "./.", "###"], [1.5, 1.9], None),
        (["#" * 9] * 9, [4.5, 4.5], [4.5, 4.5]),
    ],
)
def test_a_body_inside_a_tile_comes_out_if_there_is_a_way(level, collider, rows, at, ends_at):
    game = level(rows, thing("a", at, collider))
    game.step(3)
    x, y = game.get("a.transform.x"), game.get("a.transform.y")
    assert read(game, "transform.x", "transform.y") == ends_at if ends_at else x + y < 2.5


@pytest.mark.parametrize("collider", [{"radius": 0.5}, {"shape": "box", "width": 1, "height": 1}])
def test_a_body_as_wide_as_a_corridor_goes_down_it(level, collider):
    game = level(["#" * 40, "." * 40, "#" * 40], thing("a", [0.5, 1.5], collider))
    for tick in range(60):
        game.call("set_velocity", x=15, y=tick % 3 - 1, target="a")
        game.step()
    assert read(game, "transform.x") == [30.5]


@pytest.mark.parametrize("way", [(1, 0), (0, 1), (1, -1), (-1, 1)])
def test_nothing_catches_on_a_seam(level, way):
    """Many bodies are thrown along a floor, a wall or a slope, and keep their speed along it."""
    side, count, dice = 200, 150, random.Random(sum(way))
    along = np.array(way) / math.hypot(*way)
    if 0 in way:
        solid = lambda x, y: "#" if (y if way[0] else x) >= 100 else "."  # noqa: E731
        away = -np.abs(along[::-1])
    else:
        solid = lambda x, y: "./#"[1 + int(np.sign(x + y - 199))]  # noqa: E731
        away = -np.abs(along)
    shapes = [CIRCLE, BOX, {"radius": 0}, BOX | {"radius": 0.1}, BOX | {"width": 2.5}]
    colliders = [shapes[index % 5] | {"layer": "us", "ignores": ["us"]} for index in range(count)]
    game = level(
        ["".join(solid(x, y) for x in range(side)) for y in range(side)],
        *(thing(f"b{index}", [0, 0], each) for index, each in enumerate(colliders)),
    )
    bodies = game.columns("body").entities
    for _ in range(12):
        # Round numbers put many blows exactly on a seam.
        starts = [
            100 + np.array(way) * dice.choice([0, 0.1, 0.4, dice.random()]) + away * 2
            for _ in bodies
        ]
        speeds = np.array([dice.choice([0, 3, 10 ** dice.uniform(-1, 2.3)]) for _ in bodies])
        for axis, name in enumerate("xy"):
            game.set_column("transform", name, np.array(starts)[:, axis], entities=bodies)
        for tick in range(10):
            press = np.array([10 ** dice.uniform(-3, 3) if tick else 60 for _ in bodies])
            for axis, name in enumerate(["vx", "vy"]):
                game.set_column("body", name, speeds * along[axis] - press * away[axis])
            game.step()
            now = game.columns("body")
            assert now["vx"] * along[0] + now["vy"] * along[1] == pytest.approx(speeds, abs=1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_no_body_gets_into_or_through_a_tile(level, seed):
    dice, draws = random.Random(seed), np.random.default_rng(seed)
    inner = ["".join(dice.choices(".#/Lab-v", [30, 3, 1, 1, 1, 1, 2, 1], k=14)) for _ in range(10)]
    rows = ["#" * 16, *(f"#{row}#" for row in inner), "#" * 16]
    free = [
        (x + 0.5, y + 0.5) for y, row in enumerate(rows) for x, at in enumerate(row) if at == "."
    ]
    shapes = [
        CIRCLE,
        BOX,
        {"radius": 0},
        {"shape": "segment", "width": 0.9},
        BOX | {"upright": True},
    ]
    things = [
        thing(
            f"b{index}",
            at,
            dice.choice(shapes) | {"bounce": dice.choice([0, 0, 0.5, 1])},
            mass=10 ** dice.uniform(-2, 2),
            gravityScale=dice.choice([0, 1, 1, -1]),
        )
        for index, at in enumerate(dice.sample(free, 30))
    ]
    lifts = [
        thing(f"l{index}", dice.choice(free), BOX | {"width": 3}, kinematic=True)
        for index in range(3)
    ]
    game = level(rows, *things, *lifts, hz=dice.choice([5, 60]), gravity=40)
    is_lift = game.columns("body")["kinematic"].astype(bool)
    is_wall = np.array([[at == "#" for at in row] for row in rows])
    twin = game.fork()
    for tick in range(150):
        if tick % 10 == 0:
            top = dice.choice([1, 1, 2, 9])
            for field in "vx", "vy", "spin":
                speeds = 10 ** draws.uniform(-2, top, 33) * draws.choice([-1, 1], 33)
                for each in game, twin:
                    each.set_column("body", field, np.where(is_lift, speeds.clip(-3, 3), speeds))
        game.step()
        twin = twin.fork()
        twin.step()
        pose = game.columns("transform", "body")
        x, y = pose["x"][~is_lift], pose["y"][~is_lift]
        assert not is_wall[y.clip(0, 11).astype(int), x.clip(0, 15).astype(int)].any(), tick
        assert np.hypot(x, y).max() < 20
    assert twin.hash() == game.hash()


def test_the_fastest_body_crosses_the_largest_map(sketch):
    sketch.kits("motion: {}, grid: {}").write("maps/main", "size: [4096, 4096]")
    things = [
        thing("a", [0.5, 0.5], vx=1e9, vy=1e9),
        thing("b", [-1e6, 9.5], {"radius": 1e5}, vx=1e9),
    ]
    things[1]["components"]["collider"]["ignores"] = ["a"]
    things[0]["components"]["collider"] = CIRCLE | {"layer": "a"}
    game = sketch.write("world", json.dumps({"instances": things})).open()
    game.call("set_tile", tile=[4000, 4000], kind="wall")
    game.step()
    assert read(game, "transform.x") == [4000 - 0.4 / math.sqrt(2)]
    assert game.get("b.transform.x") > 1e7


def test_a_steered_body_recovers_from_knockback_and_keeps_facing(level, tmp_path):
    game = level(["."], thing("a", [0, 0], BOX | {"upright": True}))
    game.call("steer", x=1, y=-1, speed=5, target="a")
    game.step(5)
    assert read(game, "body.vx", "body.vy", "transform.yaw") == [3.536, -3.536, -45]
    game.call("steer", x=0.5, speed=4, target="a")
    game.step(5)
    game.call("apply_impulse", x=-14, target="a")
    game.step()
    save_and_load(game, tmp_path)
    assert read(game, "body.vx", "transform.yaw") == [-10, 0]
    game.step(6)
    assert read(game, "body.vx") == [2]
    game.call("steer", speed=0, target="a")
    game.call("apply_impulse", y=9, target="a")
    game.step(9)
    assert read(game, "body.vx", "body.vy", "transform.yaw") == [0, 0, 0]


def test_an_upright_body_faces_its_way_and_its_shape_does_not_turn(level):
    game = level(
        ["...", "...", "###"], thing("a", [1.5, 0], BOX | {"width": 2, "upright": True}, vy=9)
    )
    game.step(10)
    assert read(game, "transform.y", "transform.yaw") == [1.6, 90]
    game.set("a.body.holdFacing", True)
    game.call("set_velocity", x=-3, target="a")
    game.step()
    assert read(game, "transform.yaw") == [90]
    game.set("a.body.holdFacing", False)
    game.step()
    assert read(game, "transform.yaw") == [180]


def test_steering_toward_something_arrives_there(level):
    game = level(["."], thing("a", [0, 0]), {"id": "flag", "at": [3, 4]})
    for _ in range(60):
        game.call("steer", toward="flag", speed=4, target="a")
        game.step()
    assert read(game, "transform.x", "transform.y", "body.vx") == [3, 4, 0]
    assert refusal(game, "steer", toward="flag", target="a") == "no-speed"
    assert refusal(game, "steer", toward="world", speed=1, target="a") == "nowhere"
    for verb in "steer", "drop_through":
        assert refusal(game, verb, target="flag") == "no-body"


def test_check_finds_a_misspelt_kind_of_tile(sketch, level):
    level(ROOM)
    sketch.write(
        "scripts/feet",
        """
        rules:
          - {when: {event: contact, match: {tileKind: ice}}, then: []}
          - {when: {event: contact, match: {tileKind: wal}}, then: []}
          - {when: {event: landed, match: {groundKind: plnak}}, then: []}
        """,
    )
    assert sketch.faults() == ["feet.yaml:3 unknown-name", "feet.yaml:4 unknown-name"]
