import kithost
import pytest
from sketch import refusal, save_and_load

KITS = """
  game.engine: {config: {sceneFlow: {start: farm}}}, farming: {}, inventory: {}, grid: {},
  growth: {}, calendar: {config: {daysPerSeason: 10, seasons: [spring, summer]}}"""
HERE = [1, 2]


@pytest.fixture
def farm(sketch):
    sketch.kits(KITS)
    for item in ("parsnip", "parsnip_seed", "melon", "melon_seed", "stone"):
        sketch.write(f"items/{item}", "{}")
    sketch.write("crops/parsnip", "{stages: [{id: seed, days: 1}, 2], seasons: [spring]}")
    sketch.write("crops/melon", "{stages: 1, seasons: summer}")
    sketch.write(
        "maps/farm",
        '{rows: ["....~", ".....", ".....", "....."], legend: {".": {}, "~": {water: true}}}',
    )
    sketch.write("maps/town", "size: [3, 3]")
    sketch.write("archetypes/rock", "components: {solid: true}")
    sketch.write("scenes/farm", "{next: town, instances: [{archetype: rock, at: [3, 0]}]}")
    sketch.write("scenes/town", "{next: farm}")
    return sketch.write("world", "instances: [{id: player, at: [1, 1]}]")


def plant(game, tile=HERE, crop="parsnip", **where):
    plot = game.call("till", tile, **where)
    game.call("sow", tile, crop=crop, free=True, **where)
    return plot


def ripe(game, **where):
    game.call("grow", days=99, target=plant(game, **where))
    return game


def plot(game, *keys, tile=HERE, **where):
    state = game.call("get_plot", tile, **where)
    return tuple(state[key] for key in keys)


def sleep(game, days):
    for _ in range(days):
        game.call("sleep")


def travel(game):
    game.call("next_scene")
    game.step(3)


def players_refusal(game, verb, **args):
    before = game.hash()
    with pytest.raises(kithost.Refused) as refused:
        game.command(verb, args, player=True)
    assert game.hash() == before
    return refused.value.code


def click(game, tile=HERE, **more):
    return game.command("player_intent", dict(action="interact", tile=tile, **more), player=True)


def test_from_seed_to_harvest(farm, tmp_path):
    game = farm.open()
    game.call("give_item", "parsnip_seed", count=2)
    events = game.watch("plot-tilled", "crop-sown", "plot-watered", "crop-grow", "crop-harvested")
    game.call("till", HERE)
    assert game.call("sow", HERE, seed="parsnip_seed") == "parsnip"
    sleep(game, 1)
    assert plot(game, "stage", "daysLeft") == ("seed", 3)
    for _ in range(3):
        assert refusal(game, "harvest", HERE) == "not-ripe"
        game.call("water", HERE)
        save_and_load(game, tmp_path)
        sleep(game, 1)
    assert game.call("harvest", HERE) == [{"item": "parsnip", "count": 1}]

    assert [game.call("count_item", item) for item in ("parsnip", "parsnip_seed")] == [1, 1]
    assert plot(game, "tilled", "ripe") == (True, False)
    assert [event.name.split("-")[1] for event in events] == (
        ["tilled", "sown", "watered", "grow", "watered", "watered", "grow", "harvested"]
    )
    assert all((e.data["tile"], e.data["scene"]) == (HERE, "farm") for e in events)
    assert (events[-2].data["stage"], events[-2].data["ripe"]) == ("ripe", True)


def test_a_plot_has_a_transform_and_is_no_instance(farm):
    game = farm.open()
    game.call("till", HERE)
    [entity] = game.entities("plot")
    assert (entity.scene, sorted(entity.components)) == ("farm", ["growing", "plot", "transform"])
    assert [entity.components["transform"][axis] for axis in "xy"] == HERE
    assert refusal(game, "teleport", target=entity, at=[0, 0]) == "cancelled"


def test_refusals(farm):
    game = farm.open()
    plant(game)
    game.call("water", HERE)
    bare = [0, 0]
    game.call("till", bare)
    for code, verb, tile, args in [
        ("bad-tile", "till", [1], {}),
        ("no-such-scene", "till", [2, 2], {"scene": "moon"}),
        ("out-of-bounds", "till", [-1, 2**31 - 1], {}),
        ("not-tillable", "till", [4, 0], {}),
        ("blocked", "till", [3, 0], {}),
        ("already-tilled", "till", bare, {}),
        ("not-tilled", "sow", [2, 2], {}),
        ("already-sown", "sow", HERE, {}),
        ("no-seed", "sow", bare, {}),
        ("no-seed", "sow", bare, {"crop": "parsnip"}),
        ("not-a-seed", "sow", bare, {"seed": "stone"}),
        ("not-a-seed", "sow", bare, {"seed": "melon_seed", "crop": "parsnip"}),
        ("out-of-season", "sow", bare, {"crop": "melon"}),
        ("not-tilled", "water", [2, 2], {}),
        ("already-watered", "water", HERE, {}),
        ("no-crop", "harvest", bare, {}),
        ("no-crop", "clear_plot", bare, {"keepSoil": True}),
        ("bad-tile", "till_area", bare, {"size": [2, -1]}),
    ]:
        assert refusal(game, verb, tile=tile, **args) == code


def test_a_player_works_only_nearby_and_pays_for_seed(farm):
    game = ripe(farm.open())
    game.command("till", {"tile": [0, 0]}, player=True)
    assert players_refusal(game, "till", tile=[3, 1]) == "out-of-reach"
    assert players_refusal(game, "till", tile=[1, 1], scene="town") == "out-of-reach"
    assert players_refusal(game, "sow", tile=[0, 0], crop="parsnip", free=True) == "not-allowed"
    assert players_refusal(game, "harvest", tile=HERE, to="world") == "not-allowed"
    game.call("set_scene", "farm", paused=True)
    assert players_refusal(game, "harvest", tile=HERE) == "out-of-reach"


def test_a_harvest_into_a_full_bag_is_refused_whole(farm):
    farm.write("crops/parsnip", "{stages: 1, drops: [{item: parsnip, count: [1, 9]}, melon]}")
    game = ripe(farm.open(config={"inventory": {"capacity": 2}}))
    game.call("give_item", "stone")
    assert refusal(game, "harvest", HERE) == "no-room"
    game.call("take_item", "stone")
    assert [drop["item"] for drop in game.call("harvest", HERE)] == ["parsnip", "melon"]


def test_regrowth_and_chances(farm):
    drops = "[{item: parsnip, count: {min: 2, max: 3}}, {item: stone, chance: 0.25}]"
    farm.write("crops/parsnip", f"{{stages: 3, waterRequired: false, regrowth: 2, drops: {drops}}}")
    game = ripe(farm.open())
    counts = set()
    for _ in range(200):
        counts.add(game.call("harvest", HERE)[0]["count"])
        assert plot(game, "daysLeft") == (2,)
        sleep(game, 2)
    assert counts == {2, 3}
    assert 25 < game.call("count_item", "stone") < 75


def test_rain_waters_a_farm_that_the_player_has_left(farm):
    farm.write("scripts/rain", "rules: [{when: {event: day-start}, then: [{water_all: farm}]}]")
    game = farm.open()
    plant(game)
    plant(game, scene="town")
    travel(game)
    rain = game.watch("all-watered")
    sleep(game, 3)
    assert plot(game, "ripe", "watered", scene="farm") == (True, True)
    assert plot(game, "age", "watered") == (0, False)
    assert [event.data for event in rain] == [{"scene": "farm", "count": 1}] * 3


def test_a_roof_keeps_the_rain_off(farm):
    farm.write("hooks/roof", "{hook: before-water-all, match: {scene: town}, cancel: true}")
    game = farm.open()
    for scene in ("farm", "town"):
        game.call("till_area", tile=[0, 0], size=[2, 2], scene=scene)
    assert [game.call("water_all") for _ in range(2)] == [4, 0]
    assert not any(each["watered"] for each in game.call("get_plots", "town"))


def test_crops_wither_out_of_season_except_in_a_greenhouse(farm):
    farm.write("hooks/glass", "{hook: crop-season, match: {scene: town}, set: {inSeason: true}}")
    game = ripe(farm.open())
    plant(game, scene="town")
    plant(game, [0, 0], "melon", scene="town")
    events = game.watch("crop-withered")
    sleep(game, 9)
    assert events == []
    sleep(game, 1)
    assert [(event.data["scene"], event.data["crop"]) for event in events] == [("farm", "parsnip")]
    assert plot(game, "withered", "ripe") == (True, False)
    assert refusal(game, "harvest", HERE) == "withered"
    game.call("till", HERE)
    assert plot(game, "tilled", "withered") == (True, False)


@pytest.mark.parametrize(
    ("hook", "verb", "tile"),
    [
        ("before-till", "till", [2, 2]),
        ("before-sow", "sow", [0, 0]),
        ("before-water", "water", HERE),
        ("before-harvest", "harvest", HERE),
        ("before-clear-plot", "clear_plot", HERE),
    ],
)
def test_a_hook_cancels(farm, hook, verb, tile):
    farm.write("hooks/no", f"{{hook: {hook}, if: [{{has_item: stone}}], cancel: true}}")
    game = ripe(farm.open())
    game.call("till", [0, 0])
    game.call("give_item", "parsnip_seed")
    game.call("give_item", "stone")
    assert refusal(game, verb, tile) == "cancelled"
    game.call("take_item", "stone")
    game.call(verb, tile)


def test_a_hook_keeps_a_crop_alive(farm):
    game = ripe(farm.write("hooks/hardy", "{hook: before-wither, cancel: true}").open())
    sleep(game, 10)
    assert plot(game, "withered", "ripe") == (False, True)


@pytest.mark.parametrize(
    ("change", "item", "count"),
    [("bonus: 2", "parsnip", 3), ("drops: [{item: melon, count: 5}]", "melon", 5)],
)
def test_a_hook_changes_the_harvest(farm, change, item, count):
    game = ripe(farm.write("hooks/skill", f"{{hook: before-harvest, set: {{{change}}}}}").open())
    assert game.call("harvest", HERE) == [{"item": item, "count": count}]
    assert game.call("count_item", item) == count


def test_areas_pass_over_what_cannot_be_worked(farm):
    game = farm.open()
    plant(game, [2, 1])
    assert game.call("till_area", tile=[2, -5], size=[2**31 - 1, 7]) == 3
    tiles = [each["tile"] for each in game.call("get_plots")]
    assert tiles == [[2, 0], [2, 1], [3, 1], [4, 1]]
    assert game.call("sow_area", tile=[0, 0], size=[9, 9], crop="melon") == 0
    assert game.call("sow_area", tile=[0, 0], size=[9, 9], crop="parsnip") == 3
    assert game.call("water_area", tile=[3, 0], size=[2, 2]) == 2


def test_a_plot_may_be_cleared_despawned_flooded_or_rewound(farm):
    game = farm.open()
    before = game.snapshot()
    first = plant(game)
    planted = game.snapshot()
    game.call("clear_plot", HERE, keepSoil=True)
    assert plot(game, "tilled", "daysLeft") == (True, 0)
    for end in (
        lambda: game.call("clear_plot", HERE),
        lambda: game.call("despawn", first),
        lambda: game.call("set_tile", tile=HERE, water=True),
        lambda: game.restore(before),
    ):
        game.restore(planted)
        assert plot(game.fork(), "plot") == plot(game, "plot") == (first,)
        end()
        assert plot(game, "tilled") == (False,)
        assert game.call("get_plots") == []


def test_a_discarded_scene_takes_its_plots(farm):
    game = farm.write("scenes/farm", "{next: town, onLeave: discard}").open()
    plant(game)
    travel(game)
    assert refusal(game, "get_plots", "farm") == "no-such-scene"
    travel(game)
    assert plot(game, "tilled") == (False,)
    plant(game)
    assert len(game.call("get_plots", "farm")) == 1


def test_a_game_with_no_scenes(sketch, tmp_path):
    sketch.kits("farming: {}").write("maps/main", "size: [3, 3]")
    game = sketch.write("crops/weed", "{stages: 1, seed: false, drops: []}").open()
    plant(game, crop="weed")
    save_and_load(game, tmp_path)
    assert game.call("water_all", "main") == 1
    sleep(game, 1)
    assert plot(game, "ripe", scene="main") == (True,)


def test_clicks_till_sow_water_and_harvest(farm):
    game = farm.kits(KITS + ", intent: {}").open()
    order = game.call("get_intent_order")
    assert order[order.index("harvest") :] == ["harvest", "water", "sow", "till"]
    assert click(game) == "till"
    game.call("give_item", "melon_seed")
    with pytest.raises(kithost.Refused, match="does not grow in spring"):
        click(game, item="melon_seed")
    assert players_refusal(game, "player_intent", action="interact", tile=HERE) == "nothing-to-do"
    game.call("give_item", "parsnip_seed")
    assert click(game) == "sow"
    for _ in range(3):
        assert click(game) == "water"
        sleep(game, 1)
    assert click(game) == "harvest"
    assert [game.call("count_item", item) for item in ("parsnip", "melon_seed")] == [1, 1]


def test_a_click_clears_a_withered_crop_with_last_seasons_seed_in_hand(farm):
    game = farm.kits(KITS + ", intent: {}").open()
    plant(game)
    game.call("give_item", "parsnip_seed")
    sleep(game, 10)
    assert plot(game, "withered") == (True,)
    assert click(game, item="parsnip_seed") == "till"
    assert plot(game, "withered", "tilled") == (False, True)
    with pytest.raises(kithost.Refused, match="does not grow in summer"):
        click(game, item="parsnip_seed")


def test_buildings_and_plots_keep_apart(farm):
    farm.write("buildings/pen", "{footprint: [2, 1], blocksMovement: false}")
    game = farm.kits(KITS + ", placement: {}").open()
    plant(game)
    game.call("till", [3, 3])
    assert refusal(game, "place_building", "pen", tile=[0, 2]) == "cancelled"
    pen = game.call("place_building", "pen", tile=[2, 3])
    assert [each["tile"] for each in game.call("get_plots")] == [HERE]
    assert refusal(game, "till", [3, 3]) == "blocked"
    assert refusal(game, "move_building", target=pen, tile=HERE) == "cancelled"
    game.call("remove_building", pen)
    game.call("till", [3, 3])


def test_a_crop_outlives_its_content(farm, tmp_path, caplog):
    ripe(farm.open()).save(tmp_path / "a.save")
    (farm.folder / "content/crops/parsnip.yaml").unlink()
    without = farm.open()
    without.load(tmp_path / "a.save")
    assert 'parked: the game has no crop "parsnip"' in caplog.text
    assert without.entities("plot") == []
    sleep(without, 11)
    without.save(tmp_path / "b.save")

    longer = farm.write("crops/parsnip", "stages: [2, 2]").open()
    longer.load(tmp_path / "b.save")
    assert plot(longer, "crop", "stage", "daysLeft") == ("parsnip", "stage1", 1)


def test_a_crop_that_returns_out_of_season_lives_until_the_next_season(farm, tmp_path):
    farm.kits(KITS.replace("summer]", "summer, autumn]"))
    game = farm.open()
    plant(game, tile=[2, 2])
    ripe(game).save(tmp_path / "a.save")
    document = farm.folder / "content/crops/parsnip.yaml"
    text = document.read_text()
    document.unlink()
    without = farm.open()
    without.load(tmp_path / "a.save")
    sleep(without, 10)
    without.save(tmp_path / "b.save")

    document.write_text(text)
    back = farm.open()
    back.load(tmp_path / "b.save")
    back.call("water", [2, 2])
    sleep(back, 1)
    back.call("harvest", HERE)
    assert back.call("count_item", "parsnip") == 1
    assert refusal(back, "sow", HERE, crop="parsnip", free=True) == "out-of-season"
    sleep(back, 8)
    assert plot(back, "age", "withered", tile=[2, 2]) == (1, False)
    sleep(back, 1)
    assert plot(back, "withered", tile=[2, 2]) == (True,)


def test_check_reports_every_fault(farm):
    farm.write(
        "crops/parsnip",
        """
        stages: [a, a]
        waterRequird: true
        seasons: [sprng]
        seed: parsnip_sed
        regrowth: 1
        title: Parsnip
        drops:
          - stnoe
          - {item: melon, count: [2, 1]}
          - {item: melon, chance: 50}
        """,
    )
    farm.write("crops/kale", "stages: 2").write("crops/junk", "[1]")
    faults = farm.faults()
    assert "junk.yaml:1 wrong-type" in faults
    assert [fault for fault in faults if not fault.startswith("junk")] == [
        "kale.yaml:1 missing-item",
        "kale.yaml:1 missing-item",
        "parsnip.yaml:1 duplicate-stage",
        "parsnip.yaml:10 out-of-range",
        "parsnip.yaml:2 unknown-key",
        "parsnip.yaml:3 unknown-season",
        "parsnip.yaml:4 dangling-reference",
        "parsnip.yaml:8 dangling-reference",
        "parsnip.yaml:9 bad-range",
    ]
