"""The guide on the screen leads to the feast, whatever the player does first."""

from contextlib import suppress
from pathlib import Path

import pytest
from player import DayOver
from pupil import FIELD, Pupil

pytestmark = pytest.mark.kithost(Path(__file__).resolve().parents[1])


@pytest.fixture
def pupil(game):
    return Pupil(game)


def test_one_who_only_follows_the_guide_holds_the_feast(game, pupil):
    pupil.follow(until="The feast is held", days=2 * 112)
    assert game.get("quests.feast.status") == "completed"


def sleep_first(pupil):
    pupil.sleep()


def feed_first(pupil):
    pupil.feed()


def meet_edda_first(pupil):
    pupil.visit_edda()


def sow_and_sleep(pupil):
    pupil.use_tile(FIELD[0])
    pupil.use_tile(FIELD[0])
    pupil.sleep()


def sleep_through_spring(pupil):
    for _ in range(28):
        pupil.game.call("sleep")


def let_the_crop_wither(pupil):
    pupil.sow()
    sleep_through_spring(pupil)


@pytest.mark.parametrize(
    "stray",
    [
        sleep_first,
        feed_first,
        meet_edda_first,
        sow_and_sleep,
        sleep_through_spring,
        let_the_crop_wither,
    ],
)
def test_the_lessons_can_be_done_out_of_order(game, pupil, stray):
    with suppress(DayOver):
        stray(pupil)
    pupil.follow(until="Bring Edda 5 parsnips", days=16)
    assert game.get("quests.feast.status") == "active"


def test_the_guide_goes_on_when_the_hen_is_skipped(game, pupil):
    pupil.follow(until="Henrietta", days=0)
    game.call("sleep")
    assert "pick what sparkles" in pupil.read("guide")


def test_the_guide_does_not_ask_for_water_in_the_rain(game, pupil):
    game.step()
    game.call("set_weather", "rain")
    pupil.use_tile(FIELD[0])
    pupil.use_tile(FIELD[0])
    assert "Henrietta" in pupil.read("guide")
