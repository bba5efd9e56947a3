"""Fog of war and shapes, as a page is told of them."""

import json
import random
import re

import pytest
from sketch import refusal, save_and_load


@pytest.fixture
def game(sketch):
    sketch.kits("game.engine: {config: {sceneFlow: {start: cave}}}, effects: {}")
    sketch.write(
        "world",
        """
        instances:
          - {id: player, at: [0, 0], components: {sight: {radius: 2, viewer: player}}}
          - {id: rival, at: [100, 100], components: {sight: {radius: 1, viewer: rival}}}
        """,
    )
    sketch.write(
        "scenes/cave", "{next: field, fog: {enabled: true}, instances: [{id: tower, at: [9, 9]}]}"
    )
    return sketch.write("scenes/field", "{}").open()


def overlay(game, actor="player", scene="cave"):
    return game.command("get_overlay", {"scene": scene}, actor=actor)


def tiles(game, actor="player"):
    """The letter of each tile that is not covered."""
    found = {}
    for patch in overlay(game, actor)["cells"]["patches"].values():
        runs = re.findall(r"(\d*)(\D)", patch["runs"])
        for index, letter in enumerate("".join(each * int(count or 1) for count, each in runs)):
            row, column = divmod(index, patch["width"])
            if letter != "a":
                found[patch["x"] + column, patch["y"] + row] = letter
    return found


def circle(x, y, radius):
    near = range(-int(radius) - 1, int(radius) + 2)
    return {(x + a, y + b) for a in near for b in near if a * a + b * b < (radius + 0.5) ** 2}


def test_each_player_sees_and_remembers_their_own(game, tmp_path):
    game.step(1)
    game.call("teleport", target="player", at=[3, 0])
    game.step(1)
    save_and_load(game, tmp_path)
    assert tiles(game) == dict.fromkeys(circle(0, 0, 2), "b") | dict.fromkeys(circle(3, 0, 2), "c")
    assert tiles(game, "rival") == dict.fromkeys(circle(100, 100, 1), "c")

    def knows(at, viewer):
        return [game.call(verb, at=at, viewer=viewer) for verb in ("is_explored", "in_sight")]

    assert knows([-2, 0], "player") == [True, False]
    assert knows([5.9, 1], "player") == [True, True]
    assert knows([5, 2], "player") == knows([0, 0], "rival") == [False, False]

    game.call("set_fog", False)
    assert overlay(game).get("cells") is None
    game.call("load_scene", "field")
    assert overlay(game, scene="field").get("cells") is None


def test_revealing_and_concealing_match_plain_sets(game):
    game.call("set_component", "sight", target="player", remove=True)
    chance = random.Random(1)
    expected = set()
    for _ in range(40):
        x, y, size = chance.randint(-90, 90), chance.randint(-90, 90), chance.randint(0, 140)
        if chance.random() < 0.5:
            region, args = circle(x, y, size / 4), {"at": [x + 0.3, y + 0.9], "radius": size / 4}
        else:
            region = {(x + a, y + b) for a in range(size) for b in range(3)}
            args = {"at": [x + size / 2, y + 1.5], "size": [size, 3]}
        verb = chance.choice(["reveal", "reveal", "conceal"])
        game.call(verb, **args)
        expected = expected | region if verb == "reveal" else expected - region
    assert set(tiles(game)) == expected
    game.call("reveal", at=[1e9, -1e9], radius=512)
    game.call("conceal")
    assert tiles(game) == {}
    assert refusal(game, "reveal", at=[0, 0]) == "bad-value"


def test_a_million_explored_tiles_are_little_to_send(game):
    game.call("reveal", at=[512, 512], size=[1024, 1024])
    assert len(json.dumps(overlay(game))) < 20_000


def test_shapes_follow_their_entity_and_viewer(game, tmp_path):
    def shapes(actor):
        seen = overlay(game, actor)["shapes"]
        return [(each["type"], bool(each["thing"]), each["x"], each["radius"]) for each in seen]

    game.call("show_shape", 2, target="tower", viewer="player")
    game.call("show_shape", 3, target="tower", viewer="player")
    game.call("show_shape", at=[5, 6], size=[2, 1], id="site")
    save_and_load(game, tmp_path)
    assert shapes("player") == [("box", False, 5, 0), ("circle", True, 0, 3)]
    assert shapes("rival") == [("box", False, 5, 0)]
    game.call("hide_shape", "site")
    game.call("despawn", "tower")
    assert shapes("player") == []
    assert refusal(game, "show_shape", 1, size=[1, 1], target="player") == "bad-value"
