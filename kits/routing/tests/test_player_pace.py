"""No flood or mix of a player's commands is faster than the game's pace."""

import itertools
import random

import pytest
from sketch import save_and_load

TICKS_A_STEP = 5
INPUT = """
actions:
  right: {keys: [KeyD], repeat: 5, then: [{player_intent: {action: move, direction: right}}]}
  run: {keys: [KeyL], repeat: 1, then: [{player_intent: {action: move, direction: right}}]}
"""


def field(sketch, speed=6):
    sketch.kits(
        f"movement: {{config: {{playerSpeed: {speed}, diagonal: true}}}}, "
        f"routing: {{config: {{speed: {speed}}}}}, intent: {{}}, input: {{}}, "
        "game.engine: {config: {sceneFlow: {start: field}}}"
    )
    sketch.write("input", INPUT).write("maps/field", "size: [200, 200]")
    sketch.write("scenes/field", "role: level").write("scenes/menu", "kind: interface")
    return sketch.write("world", "instances: [{id: player, at: [0, 0]}]").open()


@pytest.fixture
def game(sketch):
    return field(sketch)


def tile(game, across=0, down=0):
    at = game.get("player.transform")
    return [int(at["x"]) + across, int(at["y"]) + down]


def send(game, verb, **args):
    return game.command(verb, args, player=True)


WAYS = {
    "step": lambda game: send(game, "move_to", tile=tile(game, 1)),
    "intent": lambda game: send(game, "player_intent", action="move", direction="right"),
    "tap": lambda game: send(game, "player_intent", action="tap", tile=tile(game, 1)),
    "press": lambda game: send(game, "send_input", pressed=["right"], released=["right"]),
    "hold two": lambda game: send(game, "send_input", pressed=["right", "run"]),
    "walk": lambda game: send(game, "walk_to", tile=tile(game, 9)),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_flood_goes_at_the_pace(game, way):
    for _ in range(10 * TICKS_A_STEP):
        for _ in range(3):
            WAYS[way](game)
        game.step()
    assert tile(game) == [10, 0]


@pytest.mark.parametrize("speed", [7, 45])
def test_a_pace_need_not_divide_the_tick_rate(sketch, speed):
    game = field(sketch, speed)
    for _ in range(90):
        for _ in range(3):
            WAYS["step"](game)
        game.step()
    assert tile(game)[0] == pytest.approx(3 * speed, abs=1)


def test_no_mix_of_steps_and_walks_shortens_a_step(game):
    moves = game.watch("npc-move")
    chance = random.Random(1)
    commands = [
        WAYS["step"],
        WAYS["walk"],
        lambda game: send(game, "move_to", tile=tile(game, 1, 1)),
        lambda game: send(game, "walk_to", tile=tile(game, 1, 1)),
        lambda game: send(game, "stop_walking"),
    ]
    for _ in range(700):
        for command in chance.choices(commands, [1, 3, 1, 3, 1], k=chance.choice([0, 0, 1, 2])):
            command(game)
        game.step()
    assert len(moves) > 80
    for one, following in itertools.pairwise(moves):
        is_diagonal = all(a != b for a, b in zip(one.data["from"], one.data["to"], strict=True))
        assert following.tick - one.tick >= TICKS_A_STEP * (1.4 if is_diagonal else 1) - 1


def test_a_held_key_keeps_its_rhythm(game):
    moves = game.watch("npc-move")
    send(game, "send_input", pressed=["right"])
    game.step(21)
    assert [each.tick for each in moves] == [0, 5, 10, 15, 20]


def test_the_latest_early_step_waits_even_through_a_save(game, tmp_path):
    for way in ("right", "right", "down"):
        send(game, "player_intent", action="move", direction=way)
    game.step(TICKS_A_STEP)
    assert tile(game) == [1, 0]
    save_and_load(game, tmp_path)
    game.step()
    assert tile(game) == [1, 1]
    game.step(30)
    assert tile(game) == [1, 1]


@pytest.mark.parametrize(
    ("meanwhile", "end"),
    [
        (lambda game: game.call("teleport", target="player", at=[2, 1]), [2, 1]),
        (lambda game: game.call("set_tile", tile=[2, 0], kind="wall"), [1, 0]),
        (lambda game: send(game, "walk_to", tile=[1, 3]), [1, 3]),
    ],
)
def test_a_waiting_step_gives_way(game, meanwhile, end):
    WAYS["step"](game)
    WAYS["step"](game)
    meanwhile(game)
    game.step(30)
    assert tile(game) == end


def test_a_pause_is_no_rest(game):
    WAYS["step"](game)
    game.call("push_scene", "menu")
    game.step(30)
    game.call("pop_scene")
    WAYS["step"](game)
    assert tile(game) == [1, 0]


def test_tools_are_not_held_back(game):
    WAYS["step"](game)
    for _ in range(3):
        game.call("move_to", tile=tile(game, 1), target="player")
    assert tile(game) == [4, 0]
