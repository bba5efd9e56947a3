"""Plays the game that a guide ends with. Run it with the guide's name, in the reader's folder."""

import contextlib
import sys

import kithost


def send(game, verb, **args):
    return game.command(verb, args, player=True)


def click(game, x, y):
    send(game, "send_input", pressed=["point"], released=["point"], at=[x + 0.5, y + 0.5])
    game.step(5 * game.tick_rate)


def reach_the_cave(game):
    for tile in (5, 2), (2, 6), (9, 6), (10, 1):
        click(game, *tile)
    assert [scene.id for scene in game.scenes] == ["cave"]


def creating():
    game = kithost.Game("maze", slots=False)
    reach_the_cave(game)
    notices = game.watch("notice")
    for health in (2, 1):
        click(game, 3, 1)
        assert game.call("get_health")["current"] == health
        click(game, 3, 2)
    assert [each.data["text"] for each in notices] == ["Ouch."] * 2
    assert game.get("score.gems") == 3
    click(game, 3, 1)
    assert (game.scenes[0].id, game.get("score.gems")) == ("garden", 0)

    reach_the_cave(game)
    click(game, 5, 1)
    assert [scene.id for scene in game.scenes] == ["won"]


def modding():
    game = kithost.Game("valley", slots=False)
    game.step_until(lambda game: game.call("count_item", "cocoa"), limit=6000)
    assert game.get("world.weather") == "rain"
    assert not game.call("is_walkable", [3, 11])
    game.set("player.stamina", 50)
    send(game, "use_item", item="cocoa")
    assert (game.get("player.stamina"), game.call("count_item", "cocoa")) == (75, 0)

    game.call("open_shop", "store")
    money = game.get("player.money")
    send(game, "buy", item="cocoa")
    assert (game.get("player.money"), game.call("count_item", "cocoa")) == (money - 30, 1)


def writing_a_kit():
    options = {"kit_paths": ["orchard"], "slots": False, "load": "orchard/tests/saves/1.0.save"}
    game = kithost.Game("orchard/tests/game", **options)
    (tree,) = game.entities("tree")
    assert game.get("orchard.grams") == 900

    def colours():
        return {bytes(pixel).hex() for pixel in game.render(160, 120).reshape(-1, 3)}

    assert colours() & {"008000", "ff0000"} == {"008000"}
    game.step_until("tree-ripened", limit=20)
    assert colours() & {"008000", "ff0000"} == {"ff0000"}
    assert game.call("pick", tree) == 6
    assert game.get("orchard.grams") == 1800

    game.set("calendar.season", "winter")
    with contextlib.suppress(kithost.Refused):
        game.call("plant", x=0, y=0)
    assert len(game.entities("tree")) == 1


def writing_rules():
    game = kithost.Game("yard", slots=False)
    notices = game.watch("notice")

    def heard():
        texts = [each.data["text"] for each in notices]
        notices.clear()
        return texts

    def press(action):
        send(game, "send_input", pressed=[action], released=[action])
        return heard()

    game.step()
    heard()
    assert press("whistle") == ["You whistle a tune."]
    assert press("search") == ["The nearest gem is 3 tiles away.", "Gems within five tiles: 2"]
    assert len(game.entities("transform")) > 1000

    click(game, 2, 4)
    assert (heard(), game.get("player.health.current")) == (["Squelch."], 6)
    assert game.get("post.hits") > 0
    assert (press("recall"), game.get("player.transform.y")) == ([], 2)
    assert press("recall") == ["The spell is recharging."]
    game.step(5 * game.tick_rate)
    assert press("recall") == []

    click(game, 5, 2)
    assert heard() == ["You have 1 of 3."]
    click(game, 2, 4)
    assert game.get("player.health.current") == 3
    for tile in (2, 6), (9, 6):
        click(game, *tile)
    assert {"Quest complete!", "The door is open."} <= set(heard())

    game.set("player.health.current", 2)
    click(game, 10, 1)
    assert (heard(), game.scenes[0].id) == (["You are too hurt to leave."], "garden")


PLAYERS = {
    "writing-rules": writing_rules,
    "creating": creating,
    "modding": modding,
    "writing-a-kit": writing_a_kit,
}

if __name__ == "__main__":
    PLAYERS[sys.argv[1]]()
