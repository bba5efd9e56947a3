"""The manual's recipes are taken from their pages, and played with a player's input alone."""

import math
import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[3] / "docs"
FILE = re.compile(r"```\w+\n(?:#|<!--) \w+/(\S+).*?\n(.*?)```", re.DOTALL)


class Recipe:
    def __init__(self, sketch, page):
        text = (DOCS / f"recipes-{page}.md").read_text()
        files = FILE.findall(text)
        assert len(files) == text.count("```") // 2
        for path, body in files:
            sketch.write(f"../{path}", body)
        assert sketch.diagnostics() == []
        self.game = sketch.open()
        self.ends = self.game.watch("game-end")
        self.refusals = self.game.watch("action-refused")

    def send(self, **args):
        self.game.call("send_input", **args)

    def place(self, who="player"):
        return [self.game.get(f"{who}.transform.{axis}") for axis in "xy"]

    def until(self, condition, each_tick=lambda: None):
        for _ in range(2000):
            if condition():
                return
            each_tick()
            self.game.step()
        pytest.fail("it never came about")

    def outcome(self, each_tick=lambda: None):
        self.until(lambda: self.ends, each_tick)
        assert [each.data for each in self.refusals] == []
        return [each.data["outcome"] for each in self.ends]


@pytest.fixture
def recipe(sketch, caplog):
    yield lambda page: Recipe(sketch, page)
    assert [each.message for each in caplog.get_records("call")] == []


def test_the_arena_is_won_by_fighting(recipe):
    arena = recipe("top-down")

    def fight():
        x, y = arena.place()
        bodies = arena.game.columns("transform", "body")
        ways = [(bx - x, by - y) for bx, by in zip(bodies["x"], bodies["y"], strict=True)]
        far, across, down = sorted((math.hypot(*way), *way) for way in ways)[1]
        pace = (1 if far > 2 else 0.1) / far
        arena.send(axes={"across": across * pace, "down": down * pace})
        if far < 1.5:
            arena.send(pressed=["strike"], released=["strike"])

    assert arena.outcome(fight) == ["won"]


def test_the_arena_is_lost_by_standing_still(recipe):
    assert recipe("top-down").outcome() == ["lost"]


def test_the_cliff_is_climbed(recipe):
    cliff = recipe("platformer")
    game = cliff.game

    def run_to(x):
        cliff.send(axes={"run": 1})
        cliff.until(lambda: cliff.place()[0] > x)
        cliff.send(axes={"run": 0})
        game.step(8)

    def jump(run=0):
        cliff.send(pressed=["jump"], axes={"run": run})
        game.step_until("landed", limit=100)
        cliff.send(released=["jump"], axes={"run": 0})
        return game.get("player.body.groundKind"), round(cliff.place()[1] + 0.45)

    # Without the lift the pit is too wide, and the hero begins again.
    cliff.until(lambda: cliff.place("lift")[0] > 15)
    cliff.send(axes={"run": 1})
    game.step_until("teleported", limit=300)
    run_to(11)
    cliff.until(lambda: cliff.place("lift")[0] < 13.6)
    run_to(13.3)
    assert game.get("player.body.ground") == "lift"
    cliff.until(lambda: cliff.place("lift")[0] > 18.4)
    run_to(23)
    assert jump() == ("plank", 6)
    cliff.send(pressed=["down"], released=["down"])
    game.step_until("landed", limit=100)
    assert jump() == ("plank", 6)
    assert jump(run=1) == ("rock", 4)
    cliff.send(axes={"run": 1})
    assert cliff.outcome() == ["won"]


def test_the_siege_is_won_by_building(recipe):
    siege = recipe("tower-defence")
    # The road and a tile that has a tower cost nothing.
    sites = [[5.5, 4.5], [7.5, 4.5], [7.2, 4.9], [8.5, 5.5], [4.5, 3.5], [9.5, 5.5], [6.5, 5.5]]
    built = siege.game.watch("tile-change")

    def build():
        if sites and siege.game.get("run.gold") >= 5:
            siege.send(pressed=["build"], released=["build"], at=sites.pop(0))

    assert siege.outcome(build) == ["won"]
    assert [each.data["tile"] for each in built] == [[7, 4], [8, 5], [4, 3], [9, 5], [6, 5]]


def test_the_siege_is_lost_without_towers(recipe):
    assert recipe("tower-defence").outcome() == ["lost"]
