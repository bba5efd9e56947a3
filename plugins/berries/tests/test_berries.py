from pathlib import Path

import kithost
import pytest

VALLEY = Path(__file__).resolve().parents[3] / "games/valley"

pytestmark = pytest.mark.kithost(VALLEY, plugins=["berries"], record=False)


def ask_juniper(game):
    game.call("load_scene", "village")
    game.call("interact", "juniper")
    game.call("continue_dialogue")
    return [choice["id"] for choice in game.call("get_dialogue")["choices"]]


def test_strawberries_are_bought_grown_picked_twice_and_sold(game):
    game.call("buy", item="strawberry_seed", shop="store")
    game.call("till", [4, 6])
    game.call("sow", tile=[4, 6], seed="strawberry_seed")
    for days in (7, 3):
        for _ in range(days):
            assert not game.call("get_plot", [4, 6])["ripe"]
            game.call("water_all")
            game.call("sleep")
        game.call("harvest", [4, 6])
    assert game.call("sell", item="strawberry", count=2, shop="store") == 56


def test_the_shop_keeps_its_own_stock_and_has_five_packets(game):
    game.call("add_money", 1000)
    game.call("buy", item="parsnip_seed", shop="store")
    game.call("buy", item="strawberry_seed", count=5, shop="store")
    with pytest.raises(kithost.Refused) as refused:
        game.call("buy", item="strawberry_seed", shop="store")
    assert refused.value.code == "out-of-stock"


def test_spring_is_wetter(game):
    rolls = [game.call("roll_weather") for _ in range(2000)]
    assert set(rolls) == {"sunny", "rain", "wind"}
    assert rolls.count("rain") / 2000 == pytest.approx(5 / 12, abs=0.04)


def test_juniper_gives_seeds_once_and_takes_gifts_as_the_others_do(game):
    game.call("give_item", "strawberry")
    assert ask_juniper(game) == ["seeds", "give_strawberry", "bye"]
    for choice in ("seeds", "give_strawberry"):
        game.call("choose", choice)
        game.call("continue_dialogue")
    assert [choice["id"] for choice in game.call("get_dialogue")["choices"]] == ["bye"]
    assert game.call("count_item", "strawberry_seed") == 3
    assert game.get("juniper.affection") == 6


def test_juniper_crosses_the_river_and_comes_home(game):
    game.step(250)
    assert game.call("at_tile", tile=[19, 10], target="juniper")
    game.step(250)
    assert game.call("at_tile", tile=[13, 11], target="juniper")


def test_juniper_talks_of_fish_in_a_game_that_has_them(open_game):
    assert "fish" in ask_juniper(open_game(VALLEY, plugins=["berries", "fishing"]))


def test_the_options_change_the_gift_and_the_weather(open_game):
    config = {"berries": {"packets": 5, "wetSpring": False}}
    game = open_game(VALLEY, plugins=["berries"], config=config)
    ask_juniper(game)
    game.call("choose", "seeds")
    assert game.call("count_item", "strawberry_seed") == 5
    rolls = [game.call("roll_weather") for _ in range(2000)]
    assert rolls.count("rain") / 2000 == pytest.approx(3 / 10, abs=0.04)


def test_juniper_speaks_french(game):
    game.call("set_setting", {"language": "fr"})
    ask_juniper(game)
    assert game.call("get_dialogue")["text"] == "À quoi pensez-vous ?"


def test_a_thicket_grows_on_the_farm(game, open_game):
    assert open_game(VALLEY, plugins=[]).call("is_walkable", [2, 14])
    assert not game.call("is_walkable", [2, 14])
