"""A player that sends only two axes, two actions and the menus' buttons. It may look at anything.

To run it, and record its game if you name a file:
PYTHONPATH=build/python /usr/bin/python3 games/ember/tests/bot.py [REPLAY]
"""

import json
import math
import sys
from pathlib import Path

import kithost

EMBER = Path(__file__).resolve().parents[1]
TICKS_FOR_A_GAME = 60 * 300
TICKS_FOR_A_MOVE = 3

# The way to each brazier and then out of the wood, in tiles.
TO_SOUTH_FIRE = [(16, 40.5), (22, 40.5), (28, 38.7)]
TO_EAST_FIRE = [(29.5, 37), (30, 24), (40, 24), (47.3, 23.5)]
TO_WEST_FIRE = [(40, 24), (24, 24), (20, 22.5), (15, 18), (11.6, 16)]
TO_TRAIL = [(15, 18), (20, 22.5), (24, 24), (30, 22), (30, 5)]


class Bot:
    def __init__(self, game):
        self.game = game
        self.axes = {}

    def send(self, **args):
        self.game.command("send_input", args, player=True)

    def press(self, button):
        """Presses the button with this id in the topmost panel."""

        def find(items):
            for item in items:
                if item["type"] == "button" and button in item["command"]["args"]["key"]:
                    yield item["command"]
                yield from find(item.get("items", []))

        command = next(find(self.game.call("get_panels")[-1]["items"]))
        assert self.game.command(command["verb"], command["args"], player=True)["finished"]

    def tap(self, action):
        self.send(pressed=[action], released=[action])

    def move(self, across=0, along=0, ticks=TICKS_FOR_A_MOVE):
        axes = {"across": round(across, 2), "along": round(along, 2)}
        if axes != self.axes:
            self.send(axes=axes)
        self.axes = axes
        self.game.step(ticks)
        assert self.game.tick < TICKS_FOR_A_GAME, f"stuck in {self.scene} at {self.at()}"

    @property
    def scene(self):
        return self.game.scenes[-1].id

    def at(self, name="player"):
        transform = self.game.get(f"{name}.transform")
        return transform["x"], transform["y"]

    def offset_of_nearest(self, archetypes, within):
        """From the hero to the nearest of these in its level, or None."""
        x, y = self.at()
        places = self.game.columns("transform", "health", running_only=True)
        kinds = self.game.columns("instance", "health", running_only=True)["archetype"]
        offsets = [
            (float(there_x - x), float(there_y - y))
            for kind, there_x, there_y in zip(kinds, places["x"], places["y"], strict=True)
            if kind in archetypes
        ]
        near = [each for each in offsets if math.hypot(*each) < within]
        return min(near, key=lambda each: math.hypot(*each), default=None)

    def begin(self):
        self.press("play")
        while self.scene != "wood":
            self.move()

    def head(self, x, y):
        length = math.hypot(x, y) or 1
        self.move(x / length, y / length)

    def fight(self, reach):
        """Makes one move against whatever is near, and gives whether anything was."""
        foe = self.offset_of_nearest(["lump"], reach) or self.offset_of_nearest(
            ["owl", "crystal", "icicle"], 2
        )
        if foe:
            self.head(*foe)
            if math.hypot(*foe) < 2.2:
                self.tap("strike")
                self.move(ticks=6)
        return foe is not None

    def walk(self, route):
        for x, y in route:
            while self.scene == "wood" and math.dist(self.at(), (x, y)) > 0.4:
                if not self.fight(reach=2.5):
                    self.head(x - self.at()[0], y - self.at()[1])

    def light(self, brazier, route):
        self.walk(route)
        while not self.game.get(f"{brazier}.lit"):
            assert self.scene == "wood", "the hero has gone out"
            if guard := self.offset_of_nearest(["lump", "owl"], 7.5):
                if not self.fight(reach=2.5):
                    self.head(*guard)
            else:
                self.walk(route[-1:])
                self.move()

    def cross_the_wood(self):
        self.light("south-fire", TO_SOUTH_FIRE)
        self.light("east-fire", TO_EAST_FIRE)
        self.light("west-fire", TO_WEST_FIRE)
        self.walk(TO_TRAIL)

    def guard(self):
        """Turns and strikes at whatever is in reach, from the side."""
        foe = self.offset_of_nearest(["lump", "owl", "icicle", "crystal"], 2.1)
        if foe and abs(foe[1]) < 1.4:
            self.move(math.copysign(0.3, foe[0]), ticks=2)
            self.tap("strike")
            self.move(ticks=4)

    def run(self, x):
        while abs(x - self.at()[0]) > 0.2:
            self.guard()
            self.move(max(-1, min(1, 2 * (x - self.at()[0]))))

    def jump(self, x):
        self.wait_until(lambda: self.game.get("player.body.grounded"))
        self.send(pressed=["leap"])
        while True:
            self.move(max(-1, min(1, 2 * (x - self.at()[0]))))
            if self.game.get("player.body.grounded"):
                break
        self.send(released=["leap"])

    def wait_until(self, is_so):
        while not is_so():
            self.guard()
            self.move()

    def hop(self, *jumps):
        for start, end in jumps:
            self.run(start)
            self.jump(end)

    def ride(self, lift, edge, middle):
        self.run(edge)
        self.wait_until(lambda: self.game.get(f"{lift}.states.floe") == "back")
        self.wait_until(lambda: self.game.get(f"{lift}.states.floe") == "home")
        self.run(middle)
        self.wait_until(lambda: self.game.get(f"{lift}.states.floe") == "away")

    def climb_the_peak(self):
        self.hop((13, 15), (17.5, 22), (44, 44.5), (43.5, 41.5), (42, 44.5))
        self.ride("ferry", edge=55.3, middle=57.6)
        self.jump(71)
        self.hop((84.6, 89), (89.6, 94), (94.6, 99))
        self.ride("hoist", edge=104.4, middle=106.5)
        self.run(119.5)

    def wake_the_sun(self):
        while self.scene == "peak":
            self.move(1)
            self.tap("strike")

    def win(self):
        self.begin()
        self.cross_the_wood()
        self.climb_the_peak()
        self.wake_the_sun()


if __name__ == "__main__":
    recording = sys.argv[1] if len(sys.argv) > 1 else None
    with kithost.Game(EMBER, seed=1, slots=False, record=recording) as game:
        Bot(game).win()
        print(json.dumps({"tick": game.tick, "hash": game.hash(), **game.get("run")}))
