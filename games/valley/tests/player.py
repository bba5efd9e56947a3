"""A player's hands and eyes: commands that go in as a player's, and what a screen would show."""

from collections.abc import Callable, Iterator
from typing import Any

import kithost

Tile = tuple[int, int]

GATES = {"farm": (23, 7), "village": (0, 7)}
TICKS_PER_STEP = 3


class DayOver(Exception):
    """The day ran out before the player went to bed."""


class OutOfTicks(Exception):
    """The game has reached the tick at which play was to stop."""


def tile_of(entity: kithost.Entity) -> Tile:
    transform = entity.components["transform"]
    return int(transform["x"]), int(transform["y"])


def items_of(holder: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """All that a panel holds, at any depth."""
    for item in holder.get("items", []):
        yield item
        yield from items_of(item)


class Player:
    """Each action takes a tick and each walk its time, as they would for a person."""

    def __init__(self, game: kithost.Game, last_tick: int | None = None) -> None:
        self.game = game
        self.last_tick = last_tick
        self.commands: list[dict[str, Any]] = []  # As the lines of a commands file.
        self.on_speech: Callable[[str, str], None] = lambda speaker, text: None

    def ask(self, query: str, **args: Any) -> Any:
        return self.game.command(query, args, player=True)

    def do(self, verb: str, **args: Any) -> Any:
        self._check_ticks()
        result = self.game.command(verb, args, player=True)
        self.commands.append(
            {"tick": self.game.tick, "verb": verb, "args": args, "origin": "player"}
        )
        self.wait(1)
        return result

    def wait(self, ticks: int) -> None:
        self._check_ticks()
        if self.last_tick is not None:
            ticks = min(ticks, self.last_tick - self.game.tick)
        today = self.game.get("calendar.daysPassed")
        self.game.step(ticks)
        if self.game.get("calendar.daysPassed") != today:
            raise DayOver

    def _check_ticks(self) -> None:
        if self.last_tick is not None and self.game.tick >= self.last_tick:
            raise OutOfTicks

    @property
    def tile(self) -> Tile:
        transform = self.game.get("player.transform")
        return int(transform["x"]), int(transform["y"])

    @property
    def scene(self) -> str:
        return str(self.game.get("world.scene"))

    @property
    def money(self) -> int:
        return int(self.game.get("player.money"))

    @property
    def stamina(self) -> int:
        return int(self.game.get("player.stamina"))

    def panel(self, name: str) -> list[dict[str, Any]]:
        """Its items that have a text, if it is shown."""
        shown = (each for each in self.ask("get_panels") if each["id"] == name)
        return [item for panel in shown for item in items_of(panel) if item.get("text")]

    def read(self, panel: str) -> str:
        return "\n".join(item["text"] for item in self.panel(panel))

    def press(self, panel: str, words: str) -> dict[str, Any] | None:
        """Presses the first enabled button that has these words, and gives the outcome."""
        for item in self.panel(panel):
            if item.get("enabled") and words in item["text"]:
                return dict(self.do(item["command"]["verb"], **item["command"]["args"]))
        return None

    def key(self, action: str) -> None:
        self.do("send_input", pressed=[action], released=[action])

    def click(self, tile: Tile) -> None:
        self.do("send_input", pressed=["point"], released=["point"], at=[n + 0.5 for n in tile])

    def count(self, item: str) -> int:
        slots = self.ask("get_inventory")["slots"]
        return sum(slot["count"] for slot in slots if slot["item"] == item)

    def see(self, who: str | int) -> Tile | None:
        """Where an instance stands, by its name or handle, if it is in this scene."""
        here = self.game.entities("instance", scene=self.scene)
        return next((tile_of(each) for each in here if who in (each.name, each.handle)), None)

    def _walk(self, goal: Callable[[], Tile | None], reach: int) -> Tile | None:
        """Follows a goal that may move. Gives None if it is lost, or the scene changes."""
        scene, heading, stood = self.scene, None, None
        while self.scene == scene and (tile := goal()):
            here = self.tile
            if max(abs(here[0] - tile[0]), abs(here[1] - tile[1])) <= reach:
                return tile
            if tile != heading or here == stood:
                self.do("walk_to", tile=tile, near=True)
            heading, stood = tile, here
            self.wait(TICKS_PER_STEP)
        return None

    def go_beside(self, tile: Tile) -> None:
        self._walk(lambda: tile, reach=1)

    def go_onto(self, tile: Tile) -> None:
        self._walk(lambda: tile, reach=0)

    def travel(self, scene: str) -> None:
        while self.scene != scene:
            gate = GATES[self.scene]
            self.go_beside(gate)
            if self.scene != scene:
                self.go_onto(gate)

    def work(self, tile: Tile, **args: Any) -> str:
        """Clicks a tile from beside it, and gives what that did."""
        self.go_beside(tile)
        return str(self.do("player_intent", action="interact", tile=tile, **args))

    def use(self, who: str | int) -> bool:
        """Clicks an instance from beside it, if it is in this scene."""
        tile = self._walk(lambda: self.see(who), reach=1)
        if tile:
            self.do("player_intent", action="interact", tile=tile)
        return tile is not None

    def listen(self) -> list[str]:
        """Reads on to the next choices, and gives their ids."""
        while (talk := self.ask("get_dialogue"))["active"]:
            self.on_speech(talk["speaker"], talk["text"])
            if talk["choices"]:
                return [choice["id"] for choice in talk["choices"]]
            self.do("continue_dialogue")
        return []

    def answer(self, choice: str) -> bool:
        """Makes a choice, if it is on offer."""
        return choice in self.listen() and bool(self.do("choose", choice=choice))
