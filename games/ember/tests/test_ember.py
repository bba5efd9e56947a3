"""The bot wins with a player's input alone. The other tests set a scene up, and then play it."""

import json
import math
import runpy
from pathlib import Path

import kithost
import pytest

EMBER = Path(__file__).resolve().parents[1]
Bot = runpy.run_path(str(EMBER / "tests/bot.py"))["Bot"]


@pytest.fixture(scope="module")
def new_game():
    return kithost.Game(EMBER, seed=1, slots=False)


@pytest.fixture
def bot(new_game, caplog):
    bot = Bot(new_game.fork())
    refusals = bot.game.watch("action-refused")
    yield bot
    assert list(refusals) == []
    assert caplog.get_records("call") == []


@pytest.fixture
def wood(bot):
    bot.begin()
    return bot


@pytest.fixture
def peak(wood):
    wood.game.call("load_scene", "peak")
    wood.move(ticks=20)
    return wood


def put(bot, x, y):
    bot.game.call("teleport", target="player", at=[x, y])
    bot.move(ticks=12)


def spawn_beside(bot, archetype, distance):
    x, y = bot.at()
    bot.game.call("spawn", archetype=archetype, id="foe", at=[x + distance, y])


def shown(bot):
    return json.dumps(bot.game.call("get_panels"), ensure_ascii=False)


def test_the_bot_wins(bot):
    bot.win()
    assert bot.scene == "morning"
    assert bot.game.get("run.fires") == 3
    assert f"You gave the sun {bot.game.get('run.sparks')} sparks." in shown(bot)


def test_the_sword_hits_once_and_knocks_back(wood):
    wood.move(1)
    wood.move(ticks=10)
    spawn_beside(wood, "lump", 1.5)
    before = wood.at("foe")[0]
    wood.tap("strike")
    wood.move(ticks=25)
    assert wood.game.get("foe.health.current") == 2
    assert wood.at("foe")[0] > before + 1


def test_a_touch_hurts_once_and_knocks_the_hero_back(wood):
    before = wood.at()[0]
    spawn_beside(wood, "lump", 0.5)
    wood.move(ticks=20)
    assert wood.at()[0] < before - 0.5
    put(wood, *wood.at("foe"))
    assert wood.game.get("player.health.current") == 4


def test_an_owls_icicle_hurts_from_afar(wood):
    hits = wood.game.watch("damaged")
    spawn_beside(wood, "owl", 5)
    wood.move(ticks=150)
    assert len(list(hits)) == 1
    assert math.dist(wood.at(), wood.at("foe")) > 2


def test_an_enemy_drops_sparks_to_gather(wood):
    def sparks():
        things = wood.game.entities("zone", running_only=True)
        return {e.handle: e for e in things if e.components["instance"]["archetype"] == "spark"}

    placed = sparks().keys()
    spawn_beside(wood, "owl", -2)
    wood.game.call("damage", amount=2, target="foe")
    wood.move(ticks=90)
    for handle in sparks().keys() - placed:
        if spark := sparks().get(handle):
            put(wood, *(spark.components["transform"][axis] for axis in "xy"))
    assert wood.game.get("run.sparks") == 2


def test_guards_keep_a_brazier_cold(wood):
    put(wood, 28, 38.7)
    assert not wood.game.get("south-fire.lit")
    assert "Defeat its guards" in shown(wood)


def test_the_gate_bars_the_trail(wood):
    put(wood, 30, 15)
    for across in 0, -0.5, 0.5:
        wood.move(across, -1, ticks=60)
        assert wood.at()[1] > 12


def test_spikes_hurt_and_send_the_hero_back(peak):
    start = peak.at()
    put(peak, 19.5, 33)
    peak.move(ticks=30)
    assert peak.game.get("player.health.current") == 4
    assert peak.at() == pytest.approx(start, abs=0.3)


def test_a_ledge_is_jumped_through_and_dropped_through(peak):
    peak.run(8.5)
    peak.jump(8.5)
    assert peak.game.get("player.body.groundKind") == "ledge"
    peak.move(along=1, ticks=40)
    assert peak.game.get("player.body.groundKind") == "rock"


def test_the_hero_is_rekindled_at_the_last_brazier(peak):
    put(peak, 38.5, 29.6)
    put(peak, 4.5, 35.6)
    peak.game.call("damage", amount=5, target="player")
    peak.move(1, ticks=70)
    assert peak.scene == "snuffed"
    peak.move()
    peak.press("retry")
    peak.move()
    assert peak.game.get("player.health.current") == 5
    assert peak.at() == pytest.approx((38.5, 29.6), abs=0.3)


def test_a_save_in_mid_swing_on_a_lift_plays_on_alike(peak, new_game, tmp_path):
    put(peak, 57.6, 20.6)
    peak.move(ticks=90)
    peak.tap("strike")
    peak.move()
    assert peak.at()[0] > 58
    peak.game.save(tmp_path / "lift.save")
    loaded = new_game.fork()
    loaded.load(tmp_path / "lift.save")
    for game in peak.game, loaded:
        game.step(120)
    assert loaded.hash() == peak.game.hash()


@pytest.mark.parametrize(
    ("language", "sparks", "words"),
    [
        ("en", 1, "1 spark."),
        ("en", 22, "22 sparks."),
        ("pl", 1, "1 iskrę."),
        ("pl", 22, "22 iskry."),
        ("pl", 12, "12 iskier."),
    ],
)
def test_the_ending_counts_in_each_language(bot, language, sparks, words):
    bot.game.call("set_setting", language=language)
    bot.game.call("set_state", {"run.sparks": sparks})
    bot.game.call("end_game")
    bot.move()
    assert words in shown(bot)
