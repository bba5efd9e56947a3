"""A search that is too long for one tick is spread over several."""

import random

import pytest
from sketch import refusal, save_and_load


def maze(side, seed=1):
    """Corridors one tile wide, with one way between any two tiles. `side` is odd."""
    dice = random.Random(seed)
    rows = [["#"] * side for _ in range(side)]
    rows[0][0] = "."
    trail = [(0, 0)]
    while trail:
        x, y = trail[-1]
        ways = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
        ways = [(a, b) for a, b in ways if 0 <= a < side and 0 <= b < side and rows[b][a] == "#"]
        if not ways:
            trail.pop()
            continue
        a, b = dice.choice(ways)
        rows[b][a] = rows[(y + b) // 2][(x + a) // 2] = "."
        trail.append((a, b))
    return ["".join(row) for row in rows]


def distances(rows):
    """From the top left corner, nearest first."""
    steps = {(0, 0): 0}
    queue = [(0, 0)]
    for x, y in queue:
        for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if (
                0 <= min(a, b) <= max(a, b) < len(rows)
                and rows[b][a] == "."
                and (a, b) not in steps
            ):
                steps[a, b] = steps[x, y] + 1
                queue.append((a, b))
    return steps


def farthest(rows):
    goal, steps = distances(rows).popitem()
    return list(goal), steps


def open_maze(sketch, rows, **config):
    sketch.kits("routing: {}").write("maps/main", f"rows: {rows}")
    sketch.write("archetypes/villager", "kind: npc")
    sketch.write("world", "instances: [{id: player, at: [0, 0]}]")
    return sketch.open(config={"routing": {"speed": 900, **config}})


def tile(game, who="player"):
    return [game.get(f"{who}.transform.x"), game.get(f"{who}.transform.y")]


SMALL = maze(41)
GOAL, STEPS = farthest(SMALL)


def test_the_far_end_of_a_large_maze_is_reached_with_no_config(sketch):
    rows = maze(511)
    goal, steps = farthest(rows)
    game = open_maze(sketch, rows)
    assert len(game.call("find_path", goal)) == steps
    game.call("walk_to", tile=goal)
    game.step(1)
    assert game.get("player.route-search.visited") == 100_000
    game.step_until("walk-arrive", limit=steps // 30 + 5)
    assert tile(game) == goal


def test_it_waits_and_then_takes_the_shortest_way(sketch):
    game = open_maze(sketch, SMALL, searchPerTick=50)
    path = game.call("find_path", GOAL)
    events = game.watch("walk-start", "npc-move", "walk-arrive")
    game.call("walk_to", tile=GOAL)
    game.step(STEPS // 50)
    assert (tile(game), game.call("is_walking")) == ([0, 0], True)
    game.step_until("walk-arrive", limit=100)
    assert [each.data["to"] for each in events] == [GOAL, *path, GOAL]


@pytest.mark.parametrize("way", ["load", "restore", "fork"])
def test_it_goes_on_alike_from_any_tick_though_the_map_has_changed(sketch, tmp_path, way):
    def hashes(interrupt):
        game = open_maze(sketch, SMALL, searchPerTick=100)
        barred = game.call("find_path", GOAL)[STEPS // 2]
        game.call("walk_to", tile=GOAL)
        seen = []
        for tick in range(60):
            if tick in (1, 30):
                game.call("set_tile", tile=barred, walkable=tick == 30)
            game = interrupt(game)
            game.step(1)
            seen.append(game.hash())
        assert tile(game) != [0, 0]
        return seen

    def load(game):
        save_and_load(game, tmp_path)
        return game

    def restore(game):
        snapshot = game.snapshot()
        game.step(3)
        game.restore(snapshot)
        return game

    ways = {"load": load, "restore": restore, "fork": lambda game: game.fork()}
    assert hashes(ways[way]) == hashes(lambda game: game)


def test_a_goal_that_is_cut_off_fails_the_walk_or_is_approached(sketch):
    game = open_maze(sketch, SMALL, searchPerTick=50)
    game.call("set_tile", tile=game.call("find_path", GOAL)[-2], kind="wall")
    assert refusal(game, "find_path", GOAL) == "no-path"
    game.call("walk_to", tile=GOAL)
    assert game.step_until("walk-fail", limit=30).data["code"] == "no-path"
    assert (tile(game), game.call("is_walking")) == ([0, 0], False)
    game.call("walk_to", tile=GOAL, near=True)
    game.step_until("walk-arrive", limit=100)
    assert abs(tile(game)[0] - GOAL[0]) + abs(tile(game)[1] - GOAL[1]) == 2


def test_the_search_limit_ends_a_long_search(sketch):
    game = open_maze(sketch, SMALL, searchPerTick=50, searchLimit=120)
    assert refusal(game, "find_path", GOAL) == "search-limit"
    game.call("walk_to", tile=GOAL)
    assert game.step_until("walk-fail", limit=3).data["code"] == "no-path"


def test_asking_again_in_every_tick_does_not_begin_it_again(sketch):
    game = open_maze(sketch, SMALL, searchPerTick=50)
    for _ in range(60):
        game.call("walk_to", tile=GOAL)
        game.step(1)
    assert tile(game) == GOAL


def test_searches_take_turns_and_one_that_is_called_off_leaves_nothing(sketch):
    game = open_maze(sketch, SMALL, searchPerTick=50, patience=100)
    game.call("spawn", "villager", id="ann", at=GOAL)
    game.call("walk_to", tile=[0, 0], target="ann", near=True)
    game.step(1)
    game.call("walk_to", tile=GOAL)
    game.step(1)
    visited = [game.get(f"{who}.route-search.visited") for who in ("ann", "player")]
    assert visited == [100, 0]
    game.call("stop_walking", "ann")
    assert "route-search" not in game.get("ann")
    game.step_until("npc-move", limit=40)
    assert tile(game, "ann") == GOAL


def test_a_search_that_was_written_over_begins_again(sketch):
    game = open_maze(sketch, SMALL, searchPerTick=50)
    game.call("walk_to", tile=GOAL)
    for field, value in ("fromX", -5), ("mapWidth", 4000), ("slack", 2**31 - 1), ("visited", -9):
        game.step(1)
        game.set(f"player.route-search.{field}", value)
    game.step_until("walk-arrive", limit=100)
    assert tile(game) == GOAL
