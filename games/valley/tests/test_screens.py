"""No key or placeholder shows in place of its words, on any panel or in any dialogue."""

import re
from pathlib import Path

import pytest
from player import items_of

CONTENT = Path(__file__).resolve().parents[1] / "content"
pytestmark = pytest.mark.kithost(CONTENT.parent)

# The page fills in the hints for controls.
RAW = re.compile(r"[a-z]\.[a-zA-Z]|[a-z]_[a-z]|\{(?!input:)")
DISHES = ["parsnip", "tomato", "egg", "pumpkin", "milk"]


def names_in(folder):
    return sorted(file.stem for file in (CONTENT / folder).iterdir())


class Reader:
    """Gathers all the words that a game shows."""

    def __init__(self):
        self.panels, self.texts, self.nodes = set(), set(), set()

    def look(self, game):
        for panel in game.command("get_panels", player=True):
            self.panels.add(panel["id"])
            for item in panel, *items_of(panel):
                self.texts |= {item.get(field) or "" for field in ("title", "text", "detail")}

    def talk(self, game, seen):
        """Tries every choice of the conversation that is under way."""
        self.look(game)
        talk = game.call("get_dialogue")
        if not talk["active"] or talk["node"] in seen:
            return
        seen.add(talk["node"])
        self.nodes.add((talk["id"], talk["node"]))
        for choice in talk["choices"] or [None]:
            branch = game.fork() if len(talk["choices"]) > 1 else game
            if choice:
                branch.call("choose", choice["id"])
            else:
                branch.call("continue_dialogue")
            self.talk(branch, seen)


@pytest.fixture(params=names_in("text"))
def rich_game(request, game):
    """In each language, with some of everything."""
    game.call("set_setting", language=request.param)
    game.set("player.money", 9000)
    game.call("exchange", give=dict.fromkeys(names_in("items"), 6))
    for building, tile in ("coop", [12, 1]), ("barn", [7, 1]), ("sprinkler", [5, 10]):
        game.call("place_building", building, tile=tile)
    game.step()
    return game


def test_every_panel_shows_words(rich_game):
    game, reader = rich_game, Reader()

    def look_after(verb, *primary, **args):
        game.call(verb, *primary, **args)
        game.step()
        reader.look(game)

    for lesson in "till", "sow", "water", "feed", "sleep", "harvest", "sell":
        reader.look(game)
        game.set(f"learnt.{lesson}", 1)
    game.call("start_quest", "feast")
    for scene in "bag", "build", "journal", "pause", "slots":
        look_after("push_scene", scene)
        look_after("pop_scene")
    for verb, money in ("take_item", 0), ("give_item", 9000):
        game.set("player.money", money)
        for item in *DISHES, "large_egg":
            game.call(verb, item, count=6)
        for stage in range(6):
            look_after("set_state", **{"player.questProgress.feast": stage})
    look_after("show", "site")
    for building in game.entities("building"):
        look_after("interact", building.handle)
    game.set("chosen.inMenu", False)
    for shop in names_in("shops"):
        look_after("open_shop", shop)
    look_after("buy", "bread", count=3)
    look_after("close_shop")
    look_after("interact", "signpost")

    assert reader.panels >= set(names_in("panels"))
    assert [text for text in reader.texts if RAW.search(text)] == []


def test_every_dialogue_shows_words(rich_game):
    game, reader = rich_game, Reader()
    for stage in range(6):
        game.set("player.questProgress.feast", stage)
        game.call("set_weather", "rain" if stage == 1 else "sunny")
        game.step(50)
        for speaker in names_in("dialogues"):
            branch = game.fork()
            if stage == 2 and speaker != "signpost":
                branch.set(f"{speaker}.affection", 20)
            branch.call("start_dialogue", speaker, target=speaker)
            reader.talk(branch, set())
        for _ in range(28 if stage < 3 else 0):
            game.call("sleep")

    written = {
        (speaker, node)
        for speaker in names_in("dialogues")
        for node in re.findall(
            r"^  (\w+):", (CONTENT / f"dialogues/{speaker}.yaml").read_text(), re.MULTILINE
        )
    }
    assert reader.nodes == written
    assert [text for text in reader.texts if RAW.search(text)] == []
