"""A newcomer who does what the guide on the screen says, and knows nothing else of the quest."""

import re
from collections.abc import Callable
from contextlib import suppress

from player import DayOver, Player, Tile

FIELD = [(x, y) for y in (9, 11) for x in range(4, 12)]
BARN_SITE = (8, 2)
JETTY, POND = (16, 10), (17, 10)
GREEN = (19, 7)
DAYS_PER_SEASON = 28


class Pupil(Player):
    def follow(self, until: str, days: int) -> None:
        """Obeys each line of the guide, and goes to bed when that changes nothing."""
        last_day = self.game.get("calendar.daysPassed") + days
        while True:
            with suppress(DayOver):
                self.close_menus()
                guide = self.read("guide")
                if until in guide:
                    return
                assert self.game.get("calendar.daysPassed") <= last_day, f"stuck at: {guide}"
                for line in guide.splitlines():
                    self.obey(line, guide)
                if self.read("guide") == guide:
                    self.sleep()

    def obey(self, line: str, guide: str) -> None:
        skills: dict[str, Callable[..., object]] = {
            r"^Walk with|^She is in|^Bring Edda": lambda: None,
            r"^Face the grass|^Sow the soil|^Water the seed": self.work_first_plot,
            r"^Sow the rest, then take Henrietta": lambda: (self.sow(), self.feed()),
            r"use the bed": self.sleep,
            r"^Water your crops": self.tend,
            r"Buy seed from Mira|^Mira sells more seed": self.restock,
            r"^Choose it in your bag, and sow": self.sow,
            r"^Sell at the bin": lambda: self.sell(keeping=guide),
            r"^Ask Edda|Edda is in the village": self.visit_edda,
            r"^Grow (\w+?)e?s in (\w+)": self.grow,
            r"^Give .* hay each day": self.feed,
            r"save ([\d,]+) coins, and (build|buy) a (\w+)": lambda *words: self.save_up(
                guide, *words
            ),
            r"Fish from the jetty, and sell": lambda: (self.fish(), self.sell(keeping=guide)),
            r"^Join the feast on the green": lambda: (self.travel("village"), self.go_onto(GREEN)),
        }
        for pattern, skill in skills.items():
            if found := re.search(pattern, line):
                skill(*found.groups())
                return
        raise AssertionError(f"the guide says something new: {line}")

    @property
    def date(self) -> tuple[str, int]:
        season, day, *_ = self.read("status").split()
        return season.lower(), int(day)

    def close_menus(self) -> None:
        while backs := [panel["back"] for panel in self.ask("get_panels") if panel.get("back")]:
            self.do(backs[-1]["verb"], **backs[-1]["args"])

    def sleep(self) -> None:
        self.travel("farm")
        self.use("bed")
        self.wait(30)

    def use_tile(self, tile: Tile) -> None:
        self.travel("farm")
        self.go_beside(tile)
        self.click(tile)

    def work_first_plot(self) -> None:
        self.use_tile(FIELD[0])

    def empty_plots(self) -> list[Tile]:
        plots = self.ask("get_plots")
        living = {tuple(plot["tile"]) for plot in plots if plot["stage"]}
        return [tile for tile in FIELD if tile not in living]

    def tend(self) -> None:
        self.travel("farm")
        for plot in self.ask("get_plots"):
            if plot["ripe"] or (plot["stage"] and not plot["watered"]):
                self.use_tile(tuple(plot["tile"]))

    def seeds(self) -> list[dict]:
        slots = self.ask("get_inventory")["slots"]
        return [slot for slot in slots if self.would_ripen(slot["description"])]

    def would_ripen(self, packet: str) -> bool:
        season, day = self.date
        days = re.search(r"Ripe in (\d+)", packet)
        return bool(days and season in packet.lower() and day + int(days[1]) < DAYS_PER_SEASON)

    def sow(self) -> None:
        self.travel("farm")
        for seed in self.seeds():
            self.key("bag")
            self.press("bag", seed["title"])
            self.close_menus()
            for tile in self.empty_plots()[: seed["count"]]:
                for _ in "till", "sow", "water":
                    if not self.ask("get_plot", tile=tile)["stage"]:
                        self.use_tile(tile)
        self.tend()

    def shop(self) -> None:
        self.travel("village")
        self.use("stall")

    def restock(self, crop: str = "") -> None:
        """Fills the field, with that crop or else with the dearest that would ripen."""
        self.travel("farm")
        room = len(self.empty_plots())
        if room >= 4 and not self.seeds():
            self.shop()
            stock = self.ask("get_shop")["stock"] if self.panel("shop") else []
            offers = [row for row in stock if self.would_ripen(row["description"])]
            offers = [row for row in offers if crop in row["title"].lower()]
            if offers:
                title = max(offers, key=lambda row: row["price"])["title"]
                while room and self.press("shop", f"Buy {title}"):
                    room -= 1
            self.close_menus()
        self.sow()

    def grow(self, crop: str, season: str) -> None:
        self.tend()
        growing = sum(
            plot["crop"] == crop and not plot["withered"] for plot in self.ask("get_plots")
        )
        if self.date[0] == season and growing < 6:
            self.restock(crop)

    def feed(self) -> None:
        if not self.count("hay"):
            self.shop()
            for _ in range(6):
                self.press("shop", "Buy Hay")
            self.close_menus()
        self.travel("farm")
        for animal in self.ask("get_animals"):
            if not animal["fed"]:
                self.use(animal["animal"])

    def fish(self) -> None:
        self.travel("farm")
        self.go_onto(JETTY)
        for _ in range(5):
            self.click(POND)

    def sell(self, keeping: str) -> None:
        """Sells all that the text does not name."""
        self.travel("farm")
        self.use("bin")
        for row in self.ask("get_shop")["buys"]:
            if row["owned"] and row["title"].lower() not in keeping:
                self.do("sell", item=row["item"], count=row["owned"])
        self.close_menus()

    def save_up(self, guide: str, price: str, way: str, thing: str) -> None:
        self.tend()
        self.sell(keeping=guide)
        if self.money < int(price.replace(",", "")):
            self.restock()
        elif way == "build":
            self.key("build")
            self.press("build", thing.title())
            assert "click where it should go" in self.read("guide")
            self.click(BARN_SITE)
            self.click(BARN_SITE)
        else:
            self.talk("tomas", "animals for sale", f"A {thing}")

    def visit_edda(self) -> None:
        self.talk("edda", "harvest feast", "I will grow", "I have it all")

    def talk(self, who: str, *replies: str) -> None:
        self.travel("village")
        self.use(who)
        for reply in replies:
            self.listen()
            self.press("dialogue", reply)
        self.close_menus()
