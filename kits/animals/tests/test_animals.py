import collections

import kithost
import pytest
from sketch import refusal, save_and_load


@pytest.fixture
def barn(sketch):
    sketch.kits("game.engine: {config: {sceneFlow: {start: barn}}}, animals: {}, inventory: {}")
    for item in ("egg", "feather", "hay"):
        sketch.write(f"items/{item}", "{}")
    sketch.write("animals/hen", "{stages: [{id: chick, days: 2}, hen], produce: egg}")
    sketch.write("archetypes/hen", "kind: animal")
    sketch.write("world", "instances: [{id: player, at: [1, 1]}]")
    sketch.write(
        "scenes/barn", "{next: town, instances: [{id: hetty, archetype: hen, at: [2, 2]}]}"
    )
    return sketch.write("scenes/town", "{}")


def keep(game, days):
    for _ in range(days):
        game.call("feed", "hetty")
        game.call("sleep")


def produced(sketch, species, days):
    game = sketch.write("animals/hen", species).open()
    events = game.watch("animal-produce")
    keep(game, days)
    return [(event.data["item"], event.data["count"]) for event in events]


def test_only_fed_days_count_and_nothing_is_granted(barn):
    game = barn.open()
    events = game.watch("animal-fed", "animal-grow", "animal-produce")
    keep(game, 1)
    game.call("sleep")
    state = game.call("get_animal", "hetty")
    assert (state["species"], state["stage"], state["daysLeft"]) == ("hen", "chick", 1)
    keep(game, 2)
    game.call("sleep")
    assert [event.name[7:] for event in events] == ["fed", "fed", "grow", "fed", "produce"]
    hetty = state["animal"]
    assert events[2].data == {
        "animal": hetty,
        "species": "hen",
        "stage": "hen",
        "index": 1,
        "adult": True,
    }
    assert events[4].data == {"animal": hetty, "species": "hen", "item": "egg", "count": 1}
    assert game.call("count_item", "egg") == 0


def test_one_that_needs_no_feed_produces_by_its_period_while_the_player_is_away(barn):
    game = barn.write("animals/hen", "{feedRequired: false, produce: egg, produceEvery: 3}").open()
    game.call("next_scene")
    game.step(3)
    events = game.watch("animal-produce")
    counts = []
    for _ in range(7):
        game.call("sleep")
        counts.append(len(events))
    assert counts == [0, 0, 1, 1, 1, 2, 2]


def test_rules_take_the_feed_and_grant_the_produce(barn):
    barn.write(
        "hooks/hay",
        "{hook: before-feed, if: [{not: {has_item: hay}}], cancel: true, reason: You have no hay.}",
    )
    barn.write(
        "scripts/barn",
        """
        rules:
          - {when: {event: animal-fed}, then: [{take_item: hay}]}
          - when: {event: animal-produce}
            then: [{give_item: {item: =event.item, count: =event.count}}]
        """,
    )
    game = barn.open()
    game.call("give_item", "hay", count=4)
    keep(game, 4)
    assert refusal(game, "feed", "hetty") == "cancelled"
    assert [game.call("count_item", item) for item in ("hay", "egg")] == [0, 2]


def test_an_inline_table_picks_one_by_weight_and_rolls_each_chance(barn):
    entries = "{item: egg, weight: 3, count: [1, 2]}, {weight: 1}, {item: feather, chance: 0.5}"
    got = produced(barn, f"produce: [{entries}]", 400)
    assert set(got) == {("egg", 1), ("egg", 2), ("feather", 1)}
    times = collections.Counter(item for item, _ in got)
    assert 260 < times["egg"] < 340
    assert 160 < times["feather"] < 240


@pytest.mark.parametrize("produce", ["nest", "{table: nest}", "[nest]", "{item: egg, count: 2}"])
def test_shapes_of_produce(barn, produce):
    barn.write("tables/nest", "entries: [{item: egg, count: 2}]")
    assert produced(barn, f"produce: {produce}", 2) == [("egg", 2)] * 2


@pytest.mark.parametrize(
    ("decision", "expected"),
    [("set: {item: feather, count: 3}", [("feather", 3)]), ("cancel: true", [])],
)
def test_a_hook_decides_the_produce(barn, decision, expected):
    barn.write("hooks/odd", f"{{hook: before-produce, match: {{species: hen}}, {decision}}}")
    assert produced(barn, "produce: egg", 1) == expected


def test_an_archetype_may_name_its_species_and_age(barn):
    barn.write("archetypes/layer", "{kind: animal, species: hen, components: {growing: {age: 2}}}")
    game = barn.open()
    game.call("spawn", "layer", at=[4, 4])
    stages = sorted(each["stage"] for each in game.call("get_animals", "hen"))
    assert stages == ["chick", "hen"]


def test_refusals(barn):
    game = barn.open()
    assert refusal(game, "feed", "player") == "not-an-animal"
    assert refusal(game, "get_animal", "player") == "not-an-animal"
    assert not game.call("is_fed", "hetty")
    game.command("feed", "hetty", player=True)
    assert game.call("is_fed", "hetty")
    assert refusal(game, "feed", "hetty") == "already-fed"


@pytest.mark.parametrize(
    ("verb", "args"),
    [("teleport", {"at": [0, 1]}), ("hide", {"target": "hetty"}), ("next_scene", {})],
)
def test_a_player_cannot_feed_from_afar(barn, verb, args):
    game = barn.open()
    game.call(verb, **args)
    game.step(3)
    with pytest.raises(kithost.Refused) as refused:
        game.command("feed", "hetty", player=True)
    assert refused.value.code == "out-of-reach"
    game.call("feed", "hetty")


def test_saves_keep_the_feed_and_the_draws(barn, tmp_path):
    barn.write("animals/hen", "produce: [{item: egg, count: [1, 99]}]")
    plain, saved = barn.open(), barn.open()
    events = [game.watch("animal-produce") for game in (plain, saved)]
    for _ in range(3):
        keep(plain, 1)
        saved.call("feed", "hetty")
        save_and_load(saved, tmp_path)
        saved.call("sleep")
    assert len(events[0]) == 3
    assert events[0] == events[1]


def test_an_animal_outlives_its_species(barn, tmp_path, caplog):
    game = barn.open()
    keep(game, 1)
    game.save(tmp_path / "a.save")
    (barn.folder / "content/animals/hen.yaml").unlink()
    later = barn.write("archetypes/hen", "kind: prop").open()
    later.load(tmp_path / "a.save")
    assert 'parked: the game has no animal "hen"' in caplog.text
    assert later.call("get_animals") == []
    later.call("sleep")
    later.save(tmp_path / "b.save")
    game.load(tmp_path / "b.save")
    state = game.call("get_animal", "hetty")
    assert (state["species"], state["age"], state["adult"]) == ("hen", 1, False)


def test_check_reports_every_fault(barn):
    barn.write(
        "animals/hen",
        """
        feedRequird: true
        produce:
          - eg
          - {item: egg, count: [3, 1]}
          - {item: egg, chance: 0.5, weight: 2}
          - {count: 2}
          - {table: nest}
        """,
    )
    barn.write("animals/cow", "produce: {item: hay, weight: 0}")
    barn.write("archetypes/goat", "kind: animal").write("archetypes/statue", "species: hen")
    assert barn.faults() == [
        "cow.yaml:1 empty-table",
        "goat.yaml:1 missing-species",
        "hen.yaml:1 unknown-key",
        "hen.yaml:3 dangling-reference",
        "hen.yaml:4 bad-range",
        "hen.yaml:5 conflicting-keys",
        "hen.yaml:6 missing-key",
        "hen.yaml:7 dangling-reference",
        "statue.yaml:1 not-an-animal",
    ]
