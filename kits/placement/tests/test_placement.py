import random

import kithost
import pytest
from sketch import refusal, save_and_load

ROWS = ["........", "........", "........", "......~.", "........", "........"]


@pytest.fixture
def farm(sketch):
    engine = "game.engine: {config: {sceneFlow: {order: [farm, town]}}}"
    sketch.kits(f"placement: {{config: {{reach: 2}}}}, movement: {{}}, {engine}")
    sketch.write("maps/farm", f"rows: {ROWS}").write("maps/town", "size: [4, 4]")
    sketch.write("world", "instances: [{id: player, at: [0, 0], set: {coins: 50}}]")
    sketch.write("buildings/barn", "{title: Barn, footprint: [2, 2], tags: [roofed]}")
    sketch.write("buildings/path", "{blocksMovement: false, data: {cost: 3}}")
    sketch.write("buildings/hall", "{footprint: {width: 3, height: 1}, buildable: false}")
    sketch.write("archetypes/hall", "{kind: building, components: {state: {open: true}}}")
    sketch.write("archetypes/red-barn", "{kind: building, building: barn, tags: [red]}")
    sketch.write("archetypes/villager", "kind: npc")
    sketch.write("archetypes/rock", "components: {solid: true}")
    sketch.write("scenes/town", "{}")
    return sketch.write(
        "scenes/farm",
        """
        instances:
          - {id: hall, archetype: hall, at: [0, 5]}
          - {id: ann, archetype: villager, at: [7, 0]}
          - {id: rock, archetype: rock, at: [4, 0]}
          - {id: daisy, at: [2, 2]}
        """,
    )


def as_player(game, verb, **args):
    """The refusal's code, or None."""
    before = game.hash()
    try:
        game.command(verb, args, player=True)
    except kithost.Refused as refused:
        assert game.hash() == before
        return refused.code
    return None


def test_a_building_is_placed_moved_and_removed(farm, tmp_path):
    game = farm.open()
    changes = game.watch("placement-change")
    game.call("place_building", "barn", tile=[1, 1], id="old")
    assert game.get("old.tags") == ["red", "roofed"]
    here = game.call("what_is_here", [2, 2])
    assert sorted(here.pop("occupants")) == ["daisy", "old"]
    assert here == {"building": "barn", "entity": "old", "tile": [1, 1], "width": 2, "height": 2}
    assert refusal(game, "move_to", tile=[2, 2]) == "blocked"
    game.call("move_building", target="old", tile=[2, 1])
    assert not game.call("what_is_here", [1, 1])["building"]
    save_and_load(game, tmp_path)
    game.call("remove_building", tile=[3, 2])
    game.call("move_to", tile=[2, 2])
    assert [(e.data["change"], e.data["from"], e.data["tile"]) for e in changes] == [
        ("placed", [], [1, 1]),
        ("moved", [1, 1], [2, 1]),
        ("removed", [], [2, 1]),
    ]


@pytest.mark.parametrize(
    ("tile", "code"),
    [
        ([7, 4], "out-of-bounds"),
        ([-1, 2], "out-of-bounds"),
        ([2**31 - 1, 2**31 - 1], "out-of-bounds"),
        ([5, 2], "bad-terrain"),
        ([2, 4], "overlap"),
        ([0, 0], "occupied"),
        ([6, 0], "occupied"),
        ([3, 0], "occupied"),
        ([1, 1, 1], "bad-tile"),
    ],
)
def test_each_check_has_its_code(farm, tile, code):
    game = farm.open()
    assert refusal(game, "place_building", "barn", tile=tile) == code
    assert not game.call("can_place", "barn", tile=tile)
    assert game.call("why_not_place", "barn", tile=tile)["code"] == code
    game.call("place_building", "barn", tile=[2, 2], scene="town", id="far")
    if len(tile) == 2:
        refusal(game, "spawn", "red-barn", at=tile)
        refusal(game, "teleport", target="far", scene="farm", at=tile)


def test_one_that_does_not_block_is_walked_on_but_not_built_on(farm):
    game = farm.open()
    path = game.call("place_building", "path", tile=[1, 0], id="walk")
    assert refusal(game, "place_building", "path", tile=[2, 0], id="walk") == "name-taken"
    assert refusal(game, "place_building", "path", tile=[2, 0], id="a.b") == "not-allowed"
    assert refusal(game, "move_to", tile=[2, 0], target=path) == "immovable"
    assert game.call("can_move", [1, 0])
    game.call("hide", path)
    assert refusal(game, "place_building", "path", tile=[1, 0]) == "overlap"
    assert (game.call("count_buildings"), game.call("count_buildings", "path")) == (2, 1)
    assert game.call("count_buildings", scene="town") == 0


def test_only_rules_build_what_is_not_buildable(farm):
    rule = "{when: {interact: self}, then: [{place_building: {building: hall, tile: [1, 1]}}]}"
    game = farm.write("scripts/grant", f"{{on: ann, rules: [{rule}]}}").open()
    assert refusal(game, "place_building", "hall", tile=[1, 1]) == "not-buildable"
    game.call("interact", "ann")
    assert game.call("count_buildings", "hall") == 2


def test_a_player_builds_nearby_and_changes_only_their_own(farm):
    game = farm.open()
    assert as_player(game, "place_building", building="barn", tile=[3, 1]) == "out-of-reach"
    assert (
        as_player(game, "place_building", building="path", tile=[1, 1], scene="town")
        == "out-of-reach"
    )
    assert as_player(game, "place_building", building="path", tile=[1, 1], id="x") == "not-allowed"
    assert as_player(game, "remove_building", target="hall") == "not-yours"
    assert as_player(game, "remove_building", target="rock") == "no-building"
    assert as_player(game, "place_building", building="barn", tile=[2, 1]) is None
    assert as_player(game, "move_building", tile=[3, 1], **{"from": [2, 1]}) == "out-of-reach"
    assert as_player(game, "move_building", tile=[1, 1], **{"from": [2, 1]}) is None
    assert as_player(game, "remove_building", tile=[1, 1]) is None


def test_content_sets_a_price(farm):
    farm.write(
        "hooks/poor",
        """
        hook: before-place
        match: {building: barn}
        if: [{var: player.coins, lt: 40}]
        cancel: true
        """,
    )
    farm.write(
        "scripts/pay",
        """
        rules:
          - when: {event: placement-change, match: {change: placed, building: barn, byPlayer: true}}
            then: [{add_state: {actor.coins: -40}}]
        """,
    )
    game = farm.open()
    assert as_player(game, "place_building", building="barn", tile=[1, 0]) is None
    assert game.get("player.coins") == 10
    assert as_player(game, "place_building", building="barn", tile=[0, 2]) == "cancelled"
    assert refusal(game, "spawn", "red-barn", at=[0, 2]) == "cancelled"


def test_hooks_keep_a_building_where_it_is(farm):
    farm.write("hooks/a", "{hook: before-move-building, cancel: true}")
    game = farm.write("hooks/b", "{hook: before-remove-building, cancel: true}").open()
    assert refusal(game, "move_building", target="hall", tile=[1, 5]) == "cancelled"
    assert refusal(game, "teleport", target="hall", at=[1, 5]) == "cancelled"
    assert refusal(game, "remove_building", "hall") == "cancelled"


def test_the_engines_verbs_are_reported_too(farm, tmp_path):
    game = farm.open()
    changes = game.watch("placement-change")
    refusal(game, "spawn", "red-barn")
    game.call("spawn", "red-barn", id="new", at=[1, 1])
    game.call("teleport", target="new", scene="town", at=[0.5, 2])
    save_and_load(game, tmp_path)
    game.call("despawn", "new")
    assert [(e.data["change"], e.data["scene"], e.data["tile"]) for e in changes] == [
        ("placed", "farm", [1, 1]),
        ("moved", "town", [0, 2]),
        ("removed", "town", [0, 2]),
    ]


def test_a_save_follows_edits_where_there_is_room(farm, tmp_path):
    game = farm.open()
    game.call("place_building", "path", tile=[1, 2], id="free")
    game.call("place_building", "path", tile=[3, 0], id="hemmed")
    game.call("place_building", "barn", tile=[4, 4], id="lost")
    game.save(tmp_path / "built.save")
    farm.write("buildings/path", "footprint: [2, 1]")
    (farm.folder / "content/buildings/barn.yaml").unlink()
    (farm.folder / "content/archetypes/red-barn.yaml").unlink()
    later = farm.open()
    later.load(tmp_path / "built.save")
    assert (later.get("free.size.width"), later.get("free.solid")) == (2, True)
    assert (later.get("hemmed.size.width"), later.get("hemmed.solid")) == (1, False)
    later.call("despawn", "rock")
    save_and_load(later, tmp_path)
    assert later.call("exists", "lost") is False
    later.call("place_building", "path", tile=[5, 5], id="squatter")
    later.save(tmp_path / "later.save")
    game.load(tmp_path / "later.save")
    assert game.call("what_is_here", [5, 5])["entity"] == "squatter"
    assert game.get("lost.transform.x") != 4 or game.get("lost.transform.y") != 4


def test_a_menu_can_list_them(farm):
    barn, hall, path = farm.open().call("get_buildings")
    assert (barn["title"], barn["width"], hall["buildable"]) == ("Barn", 2, False)
    assert (path["title"], path["blocksMovement"], path["data"]) == ("path", False, {"cost": 3})
    game = farm.open()
    costs = [game.call("get_building_data", building=id, key="cost") for id in ("path", "barn")]
    assert costs == [3, None]


def test_check_finds_misplaced_and_misdeclared_buildings(farm):
    farm.write("archetypes/mill", "kind: building").write("archetypes/tent", "building: barn")
    farm.write(
        "scenes/town",
        """
        instances:
          - {archetype: hall, at: [0, 0]}
          - {archetype: red-barn, at: [2, 0]}
          - {archetype: red-barn, at: [0, 3]}
        """,
    )
    assert farm.faults() == [
        "mill.yaml:1 missing-building",
        "tent.yaml:1 not-a-building",
        "town.yaml:3 overlap",
        "town.yaml:4 out-of-bounds",
    ]


def test_it_works_alone_in_a_game_with_no_scenes(sketch):
    sketch.kits("placement: {}").write("maps/main", "size: [4, 1]").write("buildings/hut", "{}")
    sketch.write("buildings/inn", "{}").write("archetypes/inn", "kind: building")
    game = sketch.write("world", "instances: [{id: player, at: [0, 0]}]").open()
    assert refusal(game, "place_building", "hut", tile=[0, 0]) == "occupied"
    game.call("place_building", "hut", tile=[1, 0])
    game.call("place_building", "inn", tile=[2, 0])
    assert refusal(game, "place_building", "hut", tile=[2, 0]) == "overlap"


def test_no_run_of_verbs_makes_an_overlap(farm):
    game = farm.open()
    dice = random.Random(6)
    done = 0
    for _ in range(400):
        to, source = ([dice.randrange(-1, 9), dice.randrange(-1, 7)] for _ in range(2))
        verb, args = dice.choice(
            [
                ("place_building", {"building": dice.choice(["barn", "path"]), "tile": to}),
                ("spawn", {"archetype": "hall", "at": to}),
                ("move_building", {"from": source, "tile": to}),
                ("remove_building", {"tile": to}),
            ]
        )
        try:
            game.call(verb, **args)
        except kithost.Refused:
            continue
        done += 1
        covered = [(0, 0), (7, 0), (4, 0), (6, 3)]
        for each in game.entities("building"):
            at, size = each.components["transform"], each.components["size"]
            covered += [
                (at["x"] + x, at["y"] + y)
                for x in range(int(size["width"]))
                for y in range(int(size["height"]))
            ]
        assert len(set(covered)) == len(covered)
        assert all(0 <= x < 8 and 0 <= y < 6 for x, y in covered)
    assert done > 40


def test_check_measures_the_worlds_buildings_against_a_map_without_layers(sketch):
    sketch.kits("placement: {}").write("buildings/inn", "{}").write(
        "archetypes/inn", "kind: building"
    )
    sketch.write("world", "instances:\n  - {archetype: inn, at: [2, 0]}")
    off_map, out_of_bounds = "world.yaml:2 off-map", "world.yaml:2 out-of-bounds"
    assert sketch.write("maps/main", "rows: ['..']").faults() == [off_map, out_of_bounds]
    assert sketch.write("maps/main", "{size: [2, 1], layers: []}").faults() == [off_map]


@pytest.mark.parametrize("keeps", [True, False])
def test_keep_connected_stops_a_player_from_blocking_the_way(sketch, keeps):
    sketch.kits(f"placement: {{config: {{keepConnected: {str(keeps).lower()}}}}}, movement: {{}}")
    sketch.write("maps/main", "rows: ['...#.#.', '.....#.', '...#.#.']")
    sketch.write("world", "instances: [{id: player, at: [0, 0]}]")
    sketch.write("buildings/post", "{}").write("buildings/path", "blocksMovement: false")
    game, barred = sketch.open(), "blocks-way" if keeps else None

    def place(building, tile):
        return as_player(game.fork(), "place_building", building=building, tile=tile)

    assert place("post", [3, 1]) == barred
    assert [place("path", [3, 1]), place("post", [4, 0]), place("post", [6, 1])] == [None] * 3
    assert as_player(game, "place_building", building="post", tile=[1, 0]) is None
    assert place("post", [0, 1]) == barred
    assert as_player(game.fork(), "move_building", tile=[3, 1], **{"from": [1, 0]}) == barred
    # The tile that it leaves is a way out.
    assert as_player(game, "move_building", tile=[0, 1], **{"from": [1, 0]}) is None
    game.call("place_building", "post", tile=[3, 1])
    assert game.call("count_buildings") == 2
