"""What a person at a page gets: longer days, a sky, and a word on what was refused."""

from pathlib import Path

import pytest
from player import Player

pytestmark = pytest.mark.kithost(Path(__file__).resolve().parents[1])


def use(game):
    game.command("send_input", {"pressed": ["interact"], "released": ["interact"]}, player=True)
    game.step()


def test_days_are_six_times_as_long_once_a_page_connects(game):
    game.call("connect_sender", sender="player-1")
    game.step(600)
    assert (game.get("calendar.day"), game.get("calendar.tickInDay")) == (1, 100)


def test_the_sky_shows_the_night_and_the_rain(game):
    game.call("set_weather", "sunny")
    game.step(10)
    assert not game.get("sky.visible")
    game.step(450)
    assert (game.get("sky.visible"), game.get("sky.spriteRef")) == (True, "sky-night")
    game.call("sleep")
    game.call("set_weather", "rain")
    game.step()
    assert (game.get("sky.visible"), game.get("sky.spriteRef")) == (True, "sky-rain")


def test_a_key_that_does_nothing_says_why(game):
    notices = game.watch("notice")
    game.call("give_item", "melon_seed")
    game.set("player.seed", "melon_seed")
    use(game)
    use(game)
    assert [each.data["key"] for each in notices] == ["refusal.season"]
    game.set("player.seed", "parsnip_seed")
    game.set("player.stamina", 0)
    use(game)
    assert "stamina.spent" in [each.data["key"] for each in notices]


def test_eggs_and_crops_are_announced(game, player):
    game.call("feed", "henrietta")
    notices = game.watch("notice")
    game.call("sleep")
    player.work((4, 8))
    player.work((4, 8))
    game.call("grow", days=4, target=player.ask("get_plot", tile=(4, 8))["plot"])
    player.work((4, 8))
    egg = "Egg" if player.count("egg") else "Large egg"
    assert [each.data["text"] for each in notices if each.data["text"].startswith("+")] == [
        f"+1 {egg} from the paddock. You have 1 in your bag.",
        "+1 Parsnip",
    ]


def test_a_click_on_the_hen_from_afar_always_feeds_her(game):
    for wait in range(12):
        game.step(17 + wait)
        trial = Player(game.fork())
        trial.click(trial.see("henrietta"))
        trial.wait(180)
        assert trial.count("hay") == 6


def test_a_hen_that_has_eaten_says_so(game, player):
    player.use("henrietta")
    notices = game.watch("notice")
    player.use("henrietta")
    assert ([each.data["key"] for each in notices], player.count("hay")) == (["animal.fed"], 6)


def test_a_sold_out_row_is_disabled(game, player):
    game.set("player.money", 5000)
    game.call("open_shop", "store")
    assert [bool(player.press("shop", "Buy Bread")) for _ in range(4)] == [True] * 3 + [False]
    [row] = [item for item in player.panel("shop") if item["text"] == "Buy Bread"]
    assert (row["enabled"], row["detail"]) == (False, "Sold out until tomorrow")


def test_a_withered_crop_is_cleared_with_its_seed_in_hand(game, player):
    use(game)
    use(game)
    for _ in range(28):
        game.call("sleep")
    assert player.ask("get_plot", tile=(4, 6))["withered"]
    use(game)
    assert not player.ask("get_plot", tile=(4, 6))["withered"]


def test_a_double_press_on_the_bed_ends_one_day(game, player):
    player.use("bed")
    player.wait(8)
    use(game)
    assert game.get("calendar.day") == 2
    player.wait(30)
    use(game)
    assert game.get("calendar.day") == 3


def test_sending_more_steps_is_no_faster(game, player):
    player.go_onto((3, 7))
    for _ in range(15):
        player.key("right")
    assert 3 < player.tile[0] <= 9
