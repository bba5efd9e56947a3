import re
import shutil

import bot
import kithost
import pytest
from bot import GAME, do, press
from sketch import Sketch, save_and_load

ONE_CHAIN = bot.PLAN[:6]


@pytest.fixture
def game(open_game):
    game = open_game(GAME, record=False)
    bot.begin(game)
    return game


def shown(game, panel):
    """Every text of a panel, or nothing if it is not shown."""

    def texts(item):
        own = [item["text"]] if item.get("text") else []
        return own + [text for each in item.get("items", []) for text in texts(each)]

    return [t for each in do(game, "get_panels") if each["id"] == panel for t in texts(each)]


def tap(game, action, tile=None):
    where = {"at": [tile[0] + 0.5, tile[1] + 0.5]} if tile else {}
    do(game, "send_input", pressed=[action], released=[action], **where)
    game.step()


def test_check_has_nothing_to_say():
    assert Sketch(GAME, None).diagnostics() == []


def test_no_kit_knows_what_is_brewed():
    files = [each for each in (GAME.parents[1] / "kits").rglob("*") if each.is_file()]
    assert files
    assert [each for each in files if re.search(rb"(?i)beer", each.read_bytes())] == []


def test_the_bot_wins_and_the_books_balance(game, caplog):
    assert bot.play(game) == "completed"
    assert (game.tick_rate, game.get("goodwill"), caplog.messages) == (20, 3, [])
    assert shown(game, "ending")[0] == "The fair is saved!"
    for page in do(game, "get_books"):
        assert page["made"] == page["stored"] + page["inTransit"] + page["used"] > 0


def test_doing_nothing_loses_and_a_new_game_follows(game):
    assert bot.play(game, plan=[]) == "failed"
    assert (game.get("goodwill"), shown(game, "ending")[0]) == (0, "The taps run dry")
    press(game, "ending", "again")
    assert (game.scenes[-1].id, game.get("goodwill")) == ("title", 3)


def test_one_chain_fills_the_first_barges_but_cannot_win(game):
    assert bot.play(game, plan=ONE_CHAIN) == "failed"
    assert game.get("quests.fair.objectives.barges") == game.get("order.filled") >= 2


def test_a_game_goes_on_the_same_from_a_save(game, tmp_path):
    bot.play(game, seconds=110)
    twin = game.fork()
    save_and_load(twin, tmp_path)
    assert game.get("order.open")
    for each in (game, twin):
        each.step(600)
    assert game.hash() == twin.hash()


def test_a_building_without_a_crew_stands_still_until_there_are_beds(game):
    bot.play(game, plan=ONE_CHAIN[:5], seconds=6)

    def enabled():
        game.step(2)
        return [each.components["workplace"]["enabled"] for each in game.entities("workplace")][3:]

    assert enabled() == [True, True, False, False, False]
    assert shown(game, "guide") == ["A building has no crew. Build a cottage."]
    tap(game, "point", (12, 9))
    tap(game, "close")
    assert "Its crew is resting." in shown(game, "building")
    assert game.get("workers.wanted") == 3
    tap(game, "close")
    bot.buy(game, *ONE_CHAIN[5])
    assert all(enabled())


def test_building_by_pointer_and_by_keys_is_paid_for(game):
    tap(game, "build")
    press(game, "build", "plan/brewhouse")
    tap(game, "point", (20, 9))
    assert game.get("coins") == 220
    tap(game, "point", (20, 9))
    assert game.call("what_is_here", [19, 8])["building"] == "brewhouse"
    assert (game.get("coins"), shown(game, "building")[0]) == (160, "Brewhouse")

    for action in ("road", "up", "confirm", "left", "left", "confirm", "pause"):
        tap(game, action)
    assert (game.call("count_buildings", "road"), game.get("coins")) == (13, 157)
    tap(game, "point", (20, 9))
    tap(game, "demolish")
    assert game.get("coins") == 187

    game.set("coins", 3)
    with pytest.raises(kithost.Refused, match="too few coins"):
        do(game, "build_road", tile=[10, 3], to=[13, 3])
    assert not bot.buy(game, "well", 12, 3)
    assert not bot.buy(game, "porter")


@pytest.mark.parametrize(
    ("plan", "tile", "coins", "reason"),
    [
        ("well", (6, 5), 99, "Another building or a road is in the way."),
        ("well", (12, 12), 99, "You can build only on open grass."),
        ("well", (12, 9), 3, "You have too few coins."),
        ("road", (6, 5), 99, "Another building or a road is in the way."),
        ("road", (12, 9), 0, "You have too few coins."),
        (None, (6, 5), 99, "You can demolish only what you have built."),
        (None, (12, 9), 99, "There is nothing there to demolish."),
    ],
)
def test_a_refusal_gives_its_reason(game, plan, tile, coins, reason):
    tap(game, "point", tile)
    if plan == "well":
        tap(game, "build")
        press(game, "build", "plan/well")
    elif plan:
        tap(game, plan)
    game.set("coins", coins)
    notices = game.watch("notice")
    tap(game, "confirm" if plan else "demolish")
    assert ([each.data["text"] for each in notices], game.get("coins")) == ([reason], coins)


def test_the_build_menu_says_how_many_coins_are_lacking(game):
    game.set("coins", 45)
    tap(game, "build")
    assert [each for each in shown(game, "build") if "need" in each] == ["You need 15 more coins."]


def test_the_guide_stays_beside_a_new_buildings_panel(game):
    tap(game, "build")
    press(game, "build", "plan/barley-field")
    tap(game, "confirm")
    assert shown(game, "building")[0] == "Barley field"
    assert shown(game, "guide") == ["Build a well near the tavern."]


def test_a_porter_never_takes_a_crews_bed(game):
    bot.play(game, plan=ONE_CHAIN, seconds=7)
    game.set("coins", 500)
    notices = game.watch("notice")
    assert not bot.buy(game, "porter")
    assert [each.data["key"] for each in notices] == ["refusal.bed"]
    bot.buy(game, "cottage", 10, 2)
    game.step(2)
    assert [bot.buy(game, "porter") for _ in range(5)] == [True] * 4 + [False]
    game.step(2)
    assert game.get("workers") == {"beds": 12, "busy": 12, "porters": 6, "wanted": 0}


def test_every_bar_of_the_orders_has_its_numbers(game):
    bot.play(game, seconds=75)
    loaded = game.call("count_buffer", "beer", target="jetty")
    assert shown(game, "order")[1] == f"{loaded}/8"
    tap(game, "books")
    assert "Fill five barges: 0/5" in shown(game, "books")


def test_a_building_is_one_folder(open_game, tmp_path):
    copy = shutil.copytree(GAME, tmp_path / "brewery")
    buildings = copy / "content/buildings"
    shutil.move(buildings / "cellar", tmp_path / "cellar")
    assert Sketch(copy, None).diagnostics() == []
    assert "cellar" not in open_game(copy).call("get_sprites")

    shutil.move(tmp_path / "cellar", buildings / "cellar")
    game = open_game(copy)
    bot.begin(game)
    tap(game, "build")
    assert "Cellar" in shown(game, "build")
    assert "cellar.png" in game.assets


def test_the_readmes_new_building_works_with_no_other_change(open_game, tmp_path):
    copy = Sketch(shutil.copytree(GAME, tmp_path / "brewery"), open_game)
    for block in (GAME / "README.md").read_text().split("```yaml\n# content/")[1:]:
        copy.write(*block.split("```")[0].split("\n", 1))
    assert copy.diagnostics() == []
    game = copy.open()
    bot.begin(game)
    tap(game, "build")
    press(game, "build", "plan/pump")
    tap(game, "confirm")
    bot.buy(game, "malthouse", 10, 5)
    assert game.get("coins") == 220 - 45 - 40
    game.step(300)
    assert game.call("count_buffer", "water", target=game.call("what_is_here", [10, 5])["entity"])
