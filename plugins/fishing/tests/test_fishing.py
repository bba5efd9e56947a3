"""Fishing in the valley, and under a save that gains it, loses it and gains it again."""

import shutil
from collections import Counter
from pathlib import Path

import kithost
import pytest

VALLEY = Path(__file__).resolve().parents[3] / "games/valley"
JETTY, POND = [16, 10], [17, 10]
MACHINE = "player.states.fish-treat"

pytestmark = pytest.mark.kithost(VALLEY, plugins=["fishing"], record=False)


@pytest.fixture
def angler(game):
    game.call("teleport", at=JETTY)
    game.step()
    return game


def cast(game, tile=POND):
    return game.command("player_intent", {"action": "interact", "tile": tile}, player=True)


def refusal(game, tile=POND):
    with pytest.raises(kithost.Refused) as refused:
        cast(game, tile)
    return refused.value.code


def bag(game):
    return {slot["item"]: slot["count"] for slot in game.call("get_inventory")["slots"]}


def haul(game, casts):
    caught = game.watch("mod:fish-caught")
    for _ in range(casts):
        game.set("player.stamina", 100)
        cast(game)
    game.unwatch(caught)
    return [each.data["fish"] for each in caught]


def test_a_cast_costs_stamina_and_gives_a_fish_and_skill(angler):
    before = bag(angler)
    caught, sounds = angler.watch("mod:fish-caught"), angler.watch("sound-play")
    notices = angler.watch("notice")
    assert angler.get("player.skills.fishing") == 0
    assert cast(angler) == "fishing"

    (catch,) = (each.data for each in caught)
    assert (catch["tile"], catch["skill"]) == (POND, 1)
    assert bag(angler) == before | {catch["item"]: 1}
    assert (angler.get("player.stamina"), angler.get("player.skills.fishing")) == (92, 1)
    assert [each.data["sound"] for each in sounds] == ["fishing-splash", "fishing-catch"]
    assert notices[0].data["text"].startswith(angler.call("get_item", catch["item"])["title"])


def test_land_and_distant_water_are_not_fished(angler):
    assert cast(angler, [15, 10]) == "till"
    assert refusal(angler, [20, 10]) == "out-of-reach"
    assert angler.get("player.skills.fishing") == 0


def test_the_river_is_fished_and_its_bridge_is_not(game):
    game.call("load_scene", "village")
    game.call("teleport", at=[14, 7])
    assert refusal(game, [15, 7]) == "nothing-to-do"
    assert cast(game, [15, 8]) == "fishing"


def test_a_tired_angler_is_refused_and_loses_nothing(angler):
    tired = angler.watch("mod:fish-too-tired")
    angler.set("player.stamina", 7)
    before = angler.hash()
    assert refusal(angler) == "too-tired"
    assert [(each.data["stamina"], each.data["needs"]) for each in tired] == [(7, 8)]
    assert angler.hash() == before
    angler.set("player.stamina", 8)
    cast(angler)
    assert angler.get("player.stamina") == 0


def test_a_full_bag_is_refused_and_loses_nothing(angler):
    angler.set("player.bag.capacity", len(bag(angler)))
    before = angler.hash()
    assert refusal(angler) == "no-room"
    assert angler.hash() == before


@pytest.mark.parametrize(
    ("season", "weather", "skill", "others"),
    [
        ("spring", "wind", 0, {"trout"}),
        ("spring", "rain", 0, {"trout", "catfish"}),
        ("summer", "sunny", 25, {"carp", "golden_koi"}),
        ("fall", "fog", 10, {"trout", "salmon"}),
        ("winter", "rain", 0, {"pike"}),
    ],
)
def test_the_catch_follows_season_and_weather(angler, season, weather, skill, others):
    angler.set("calendar.season", season)
    angler.call("set_weather", weather)
    angler.set("player.skills.fishing", skill)
    expected = {"minnow", "perch", *others}
    assert {each["item"] for each in angler.call("get_fishing")["biting"]} == expected
    assert set(haul(angler, 300)) == expected


def test_fish_bite_by_weight_and_some_need_skill(angler):
    angler.call("set_weather", "sunny")
    angler.set("player.skills.fishing", 24)
    assert {"item": "golden_koi"} not in angler.call("get_fishing")["biting"]
    cast(angler)
    counts = Counter(haul(angler, 1000))
    for fish, weight in {"minnow": 5, "perch": 6, "trout": 4, "golden_koi": 0.5}.items():
        assert counts[fish] / 1000 == pytest.approx(weight / 15.5, abs=0.05)


def test_the_first_catch_of_each_day_becomes_a_treat(angler):
    for day in (1, 2):
        assert angler.get(MACHINE) == "waiting"
        for _ in range(2):
            cast(angler)
            angler.step(100)
        assert (angler.get(MACHINE), bag(angler)["fish_cake"]) == ("served", day)
        angler.call("sleep")
    angler.set("player.stamina", 50)
    angler.call("use_item", "fish_cake")
    assert angler.get("player.stamina") == 70


def test_the_valley_s_shops_buy_fish(angler):
    angler.call("give_item", "pike")
    assert angler.call("sell", item="pike", shop="store") == 32


def test_only_someone_who_has_not_fished_gets_the_hint(angler):
    novice = angler.fork()
    cast(angler)
    for game, hints in ((novice, 1), (angler, 0)):
        notices = game.watch("notice")
        for _ in range(3):
            game.call("sleep")
        assert sum("fish are rising" in each.data["text"] for each in notices) == hints


def test_the_leap_and_the_splash_leave_nothing_behind(angler):
    before = len(angler.entities())
    cast(angler)
    assert len(angler.entities()) == before + 2
    angler.step(40)
    assert len(angler.entities()) == before


def test_a_game_adds_fish_and_a_misspelt_season_is_pointed_at(open_game, tmp_path, caplog):
    folder = shutil.copytree(VALLEY, tmp_path / "valley")
    (folder / "content/fish").mkdir()
    (folder / "content/fish/loaf.yaml").write_text("item: bread\nseasons: [spring, sumer]\n")
    game = open_game(folder, plugins=["fishing"])
    assert {"item": "bread"} in game.call("get_fishing")["biting"]
    (warning,) = (record.diagnostic for record in caplog.records)
    assert (warning.code, warning.line, warning.column) == ("unknown-season", 2, 19)


def test_a_save_gains_fishing_loses_it_and_gains_it_again(open_game, tmp_path, caplog):
    def reopen(game, *plugins):
        game.save(tmp_path / "valley.save")
        caplog.clear()
        return open_game(VALLEY, plugins=plugins, load=tmp_path / "valley.save")

    def progress(game):
        paths = ("player.skills", "player.money", "player.stamina", MACHINE)
        return bag(game), [game.get(path) for path in paths]

    plain = open_game(VALLEY, plugins=[])
    plain.call("teleport", at=JETTY)
    cast(plain, [15, 10])
    plain.step(50)
    assert refusal(plain) == "nothing-to-do"

    added = reopen(plain, "fishing")
    assert caplog.records == []
    assert (bag(added), added.get("player.stamina")) == (bag(plain), 97)
    assert added.call("get_plot", [15, 10])["tilled"]
    caught = haul(added, 5)
    added.step(10)  # The treat is in the pan, and the last fish in the air.
    assert added.get(MACHINE) == "frying"

    removed = reopen(added)
    assert {record.diagnostic.code for record in caplog.records} == {
        "absent-kit",
        "missing-content",
    }
    assert refusal(removed) == "nothing-to-do"
    removed.step(200)
    removed = reopen(removed)
    assert progress(removed)[1:] == progress(added)[1:]
    assert set(bag(added)) - set(bag(removed)) == set(caught)

    again = reopen(removed, "fishing")
    assert caplog.records == []
    assert progress(again) == progress(added)
    # From here it goes as the game that never lost the plugin does.
    for game in (again, added):
        game.step_until(lambda each: each.get(MACHINE) == "served", limit=100)
    assert again.tick - removed.tick == added.tick - (removed.tick - 200)
    assert haul(again, 30) == haul(added, 30)
    assert progress(again) == progress(added)
    again.step(40)
    assert again.entities("leap") == again.entities("splash") == []
