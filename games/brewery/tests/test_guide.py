"""A newcomer who does what the guide says, and nothing else, wins."""

import itertools
import re

import pytest
from bot import GAME, do

WIDTH, HEIGHT = 26, 15


def leaves(item):
    return [each for part in item.get("items", []) for each in leaves(part)] or [item]


class Newcomer:
    """Reads panels, presses their buttons and clicks on the map, with a player's rights."""

    def __init__(self, game, seconds_to_think, way):
        self.game = game
        self.ticks_to_think = seconds_to_think * game.tick_rate
        self.way = way  # Which side it prefers, of sites that are equally near.

    def items(self, panel):
        panels = do(self.game, "get_panels")
        return [item for each in panels if each["id"] == panel for item in leaves(each)]

    def press(self, panel, words):
        """False if the button is disabled."""
        buttons = [each for each in self.items(panel) if each["type"] == "button"]
        (button,) = [each for each in buttons if words.lower() in each["text"].lower()]
        if button.get("enabled", True):
            do(self.game, button["command"]["verb"], **button["command"]["args"])
        return button.get("enabled", True)

    def click(self, x, y):
        do(self.game, "send_input", pressed=["point"], released=["point"], at=[x + 0.5, y + 0.5])
        self.game.step()

    def guide(self):
        (label,) = self.items("guide")
        return label["text"]

    def site(self, building, neighbour):
        """The middle of the nearest open grass that leaves a lane round the building."""
        plans = {each["title"].lower(): each for each in do(self.game, "get_buildings")}
        width, height = plans[building]["width"], plans[building]["height"]
        seen = {
            tile: do(self.game, "what_is_here", tile=tile)["building"]
            for tile in itertools.product(range(WIDTH), range(HEIGHT))
        }
        goals = [tile for tile, each in seen.items() if each == plans[neighbour]["id"]]

        def has_room(x, y):
            around = itertools.product(range(x - 1, x + width + 1), range(y - 1, y + height + 1))
            return all(seen.get(tile) in (None, "", "road") for tile in around) and do(
                self.game, "can_place", building=plans[building]["id"], tile=[x, y]
            )

        def distance(tile):
            x, y = tile[0] + (width - 1) / 2, tile[1] + (height - 1) / 2
            return min(abs(x - a) + abs(y - b) for a, b in goals), self.way * y, self.way * x

        x, y = next(tile for tile in sorted(seen, key=distance) if has_room(*tile))
        return x + (width - 1) // 2, y + (height - 1) // 2

    def obey(self, advice):
        if order := re.search(
            r"Build a (?:second )?([a-z ]+?)(?: near the ([a-z ]+))?[.,]", advice
        ):
            self.press("tools", "Build")
            if not self.press("build", order[1]):
                self.press("build", "Close")
                return
            assert self.guide().startswith("Click a place, then click the outline")
            site = self.site(order[1], order[2] or "town gate")
            # A first click that falls on the outline would build where the outline is.
            for tile in (0, 0), site, site:
                self.click(*tile)
            assert not self.guide().startswith("Click")
        elif "Hire a porter" in advice:
            self.press("tools", "Porter")
        else:
            assert "Wait for the barges" in advice

    def play(self):
        self.press("title", "Play")
        self.game.step()
        while not self.items("ending"):
            assert self.game.tick < 900 * self.game.tick_rate
            self.obey(self.guide())
            self.game.step(self.ticks_to_think)
        return self.items("ending")[0]["text"]


@pytest.mark.parametrize(("seconds_to_think", "way"), [(2, 1), (5, -1), (8, 1)])
def test_following_the_guide_wins(open_game, seconds_to_think, way):
    game = open_game(GAME, record=False)
    assert Newcomer(game, seconds_to_think, way).play() == "The fair is saved!"
