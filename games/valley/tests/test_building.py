"""Planning, moving and taking down buildings, by the controls and panels that a person has."""

from pathlib import Path

import pytest
from player import tile_of

pytestmark = pytest.mark.kithost(Path(__file__).resolve().parents[1])


@pytest.fixture
def builder(game, player):
    game.set("player.money", 5000)
    return player


def plan(builder, title):
    builder.key("build")
    assert builder.press("build", title)["finished"]


def build(builder, title, tile):
    plan(builder, title)
    builder.click(tile)
    if builder.game.get("site.visible"):
        builder.click(tile)


def outline(game):
    return game.get("site.transform.x"), game.get("site.transform.y")


def choose(builder, tile):
    builder.click(tile)
    builder.wait(90)


def standing(game):
    return [tile_of(each) for each in game.entities("building")]


def test_a_click_brings_the_outline_and_a_click_on_it_builds_there(game, builder):
    plan(builder, "Coop")
    builder.click((13, 12))
    assert (outline(game), standing(game), builder.money) == ((12, 12), [], 5000)
    builder.click((14, 13))
    assert (standing(game), builder.money, game.get("site.visible")) == ([(12, 12)], 4200, False)


def test_the_outline_stays_on_the_farm_and_can_be_put_away(game, builder):
    plan(builder, "Barn")
    builder.click((23, 15))
    builder.key("right")
    builder.key("down")
    assert outline(game) == (19, 12)
    builder.press("guide", "Cancel")
    assert (game.get("site.visible"), standing(game)) == (False, [])


def test_a_building_moves_for_nothing_and_comes_down_for_its_price(game, builder):
    build(builder, "Coop", (8, 9))
    choose(builder, (8, 9))
    builder.press("building", "Move")
    builder.click((12, 12))
    builder.key("interact")
    assert (standing(game), builder.money) == ([(11, 12)], 4200)
    build(builder, "Sprinkler", (5, 10))
    choose(builder, (12, 12))
    builder.press("building", "Take down")
    assert (standing(game), builder.money, builder.panel("building")) == ([(5, 10)], 4600, [])


@pytest.mark.parametrize(("title", "herd"), [("Coop", "herd.hens"), ("Barn", "herd.cows")])
def test_the_animals_keep_their_only_house(game, builder, title, herd):
    build(builder, title, (8, 10))
    build(builder, title, (8, 2))
    game.set(herd, 1)
    choose(builder, (8, 2))
    assert builder.press("building", "Take down")["finished"]
    choose(builder, (8, 10))
    assert "Your animals live there" in builder.press("building", "Take down")["message"]
    assert len(standing(game)) == 1


def test_the_farmer_cannot_be_walled_in(game, builder):
    notices = game.watch("notice")
    builder.go_onto((8, 10))
    for tile in (7, 10), (9, 10), (8, 9), (8, 11):
        build(builder, "Sprinkler", tile)
    assert (len(standing(game)), builder.money) == (3, 3800)
    assert [each.data["key"] for each in notices] == ["refusal.way"]
