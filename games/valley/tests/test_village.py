"""The village: its map, its people and the feast."""

import re
from pathlib import Path

import pytest
from player import tile_of
from sketch import refusal, save_and_load

pytestmark = pytest.mark.kithost(Path(__file__).resolve().parents[1])

TICKS_PER_HOUR = 25
SHOWN = r"\b(?:text|notify|reason|title|description|speaker): ([\w.]+)"


def wait_until(game, hour):
    game.step((hour - 6) * TICKS_PER_HOUR - game.get("calendar.tickInDay"))


def whereabouts(game, name):
    [entity] = [each for each in game.entities("instance") if each.name == name]
    return entity.scene, tile_of(entity)


@pytest.fixture
def visitor(player):
    player.travel("village")
    return player


def test_the_road_leads_there_and_back(player):
    player.travel("village")
    assert player.tile == (1, 7)
    player.travel("farm")
    assert player.tile == (22, 7)


def test_the_tiled_map_has_a_river_a_bridge_and_no_field(game, visitor):
    assert game.call("is_water", [15, 6])
    assert (game.call("is_walkable", [15, 6]), game.call("is_walkable", [15, 7])) == (False, True)
    assert refusal(game, "till", [2, 8]) == "not-tillable"
    assert {tile["image"] for tile in visitor.ask("get_map")["tiles"]} == {"terrain.png"}


def test_villagers_keep_their_days_while_the_player_is_on_the_farm(game):
    homes = {name: whereabouts(game, name) for name in ("mira", "tomas", "edda")}
    wait_until(game, 12)
    assert whereabouts(game, "mira") == ("village", (6, 5))
    assert whereabouts(game, "tomas") == ("village", (9, 12))
    assert whereabouts(game, "edda") == ("village", (11, 5))
    wait_until(game, 21)
    assert whereabouts(game, "tomas") == ("farm", (16, 10))
    assert whereabouts(game, "edda") == ("village", (14, 9))
    wait_until(game, 29)
    assert {name: whereabouts(game, name) for name in homes} == homes
    assert not game.call("has_visited", "village")


def test_edda_stays_home_in_the_rain(game):
    home = whereabouts(game, "edda")
    game.call("set_weather", "rain")
    for hour in 12, 19:
        wait_until(game, hour)
        assert whereabouts(game, "edda") == home


def test_the_stall_shuts_at_night(game, visitor):
    notices = game.watch("notice")
    wait_until(game, 22)
    visitor.use("stall")
    assert [each.data["key"] for each in notices] == ["shop.shut"]
    assert refusal(game, "buy", "hay") == "not-open"


@pytest.mark.parametrize(
    ("name", "loved", "liked"),
    [("mira", "melon", "egg"), ("tomas", "corn", "potato"), ("edda", "pumpkin", "parsnip")],
)
def test_a_talk_and_a_gift_each_count_once_a_day(game, visitor, name, loved, liked):
    game.call("exchange", give={loved: 1, liked: 1})
    for _ in range(2):
        visitor.use(name)
        assert visitor.answer("bye")
    assert game.get(f"{name}.affection") == 1
    visitor.use(name)
    assert visitor.answer(f"give_{loved}")
    assert not visitor.answer(f"give_{liked}")
    assert (game.get(f"{name}.affection"), visitor.count(loved)) == (6, 0)

    visitor.answer("bye")
    game.call("sleep")
    visitor.use(name)
    assert visitor.answer(f"give_{liked}")
    assert game.get(f"{name}.affection") == 9


def test_friends_do_favours(game):
    for name in "mira", "tomas", "edda":
        game.call("add_state", **{f"{name}.affection": 20})
    assert game.call("buy", "parsnip_seed", shop="store") == 18
    assert (game.call("count_item", "hay"), game.call("count_item", "bread")) == (37, 5)


@pytest.mark.parametrize(
    ("species", "house", "room", "price"), [("hen", "coop", 3, 200), ("cow", "barn", 2, 900)]
)
def test_tomas_sells_as_many_animals_as_there_is_room_for(
    game, visitor, species, house, room, price
):
    game.set("player.money", 5000)
    before = len(game.call("get_animals", species))
    visitor.use("tomas")
    visitor.answer("animals")
    assert visitor.listen() == ["back"]
    game.call("place_building", house, tile=[7, 1], scene="farm")
    while visitor.answer(f"buy_{species}"):
        visitor.answer("animals")
    assert len(game.call("get_animals", species)) == before + room
    assert visitor.money == 5000 - room * price
    assert {animal.scene for animal in game.entities("animal")} == {"farm"}


def test_the_feast_goes_by_stages_to_its_reward(game, visitor, tmp_path):
    def stage():
        return game.get("player.questProgress.feast")

    visitor.go_onto((19, 7))
    assert stage() == 0
    visitor.use("edda")
    visitor.answer("feast")
    visitor.answer("accept")
    dishes = [{"parsnip": 5}, {"tomato": 6, "egg": 6}, {"pumpkin": 3, "milk": 2}]
    for number, dish in enumerate(dishes, start=1):
        assert (stage(), visitor.listen()) == (number, ["back"])
        game.call("exchange", give=dish)
        save_and_load(game, tmp_path)
        assert visitor.answer("deliver")
        assert [visitor.count(item) for item in dish] == [0] * len(dish)
    assert (stage(), game.get("quests.feast.status")) == (4, "active")

    visitor.answer("bye")
    for tile in (19, 7), (17, 7), (19, 7):
        visitor.go_onto(tile)
    assert (stage(), game.get("quests.feast.status")) == (5, "completed")
    assert visitor.money == 200 + 300 + 600 + 1200 + 2500

    game.call("till", tile=[4, 8], scene="farm")
    game.set("player.stamina", 0)
    game.call("water", tile=[4, 8], scene="farm")
    assert visitor.stamina == 0


@pytest.mark.parametrize(
    ("small", "large", "left"), [(0, 6, [0, 0]), (4, 3, [0, 1]), (7, 2, [1, 2]), (3, 2, None)]
)
def test_large_eggs_count_for_the_tart_and_go_last(game, visitor, small, large, left):
    game.set("player.questProgress.feast", 2)
    for item, count in ("tomato", 6), ("egg", small), ("large_egg", large):
        if count:
            game.call("give_item", item, count=count)
    visitor.use("edda")
    visitor.answer("feast")
    assert visitor.answer("deliver") == (left is not None)
    assert [visitor.count("egg"), visitor.count("large_egg")] == (left or [small, large])


def test_all_that_is_shown_has_its_text(game, valley):
    keys = [building["title"] for building in game.call("get_buildings")]
    for file in (valley / "content").rglob("*.yaml"):
        if file.parent.name != "text":
            keys += re.findall(SHOWN, file.read_text())
    assert len(keys) > 100
    assert [key for key in keys if game.call("get_text", key) == key] == []
