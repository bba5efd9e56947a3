import random

import kithost
import pytest
from sketch import refusal, save_and_load

ROWS = ["......", "......", "...#..", "....~.", "......"]


@pytest.fixture
def yard(sketch):
    sketch.kits("movement: {}, game.engine: {config: {sceneFlow: {order: [yard, hut, menu]}}}")
    sketch.write("maps/yard", f"rows: {ROWS}").write("maps/hut", "size: [3, 3]")
    sketch.write("world", "instances: [{id: player, at: [1, 1]}]")
    sketch.write("archetypes/villager", "kind: npc")
    sketch.write("archetypes/crate", "components: {solid: true}")
    sketch.write("scenes/menu", "role: menu")
    sketch.write(
        "scenes/hut",
        "{entries: {door: [1, 1]}, instances: [{id: bob, archetype: villager, at: [1, 1]}]}",
    )
    return sketch.write(
        "scenes/yard",
        """
        instances:
          - {id: ann, archetype: villager, at: [2, 1]}
          - {id: box, archetype: crate, at: [1, 2]}
          - {id: daisy, at: [0, 1]}
        """,
    )


def tile(game, who="player"):
    return [game.get(f"{who}.transform.x"), game.get(f"{who}.transform.y")]


def players_refusal(game, verb, **args):
    before = game.hash()
    with pytest.raises(kithost.Refused) as refused:
        game.command(verb, args, player=True)
    assert game.hash() == before
    return refused.value.code


def test_a_step_moves_turns_and_is_reported(yard):
    game = yard.open()
    moves = game.watch("npc-move")
    for to, yaw in ([0, 1], 180), ([0, 0], 270), ([1, 0], 0), ([1, 1], 90):
        game.command("move_to", {"tile": to}, player=True)
        assert (tile(game), game.get("player.transform.yaw")) == (to, yaw)
    game.call("move_to", tile=[1, 1])
    assert len(moves) == 4
    assert moves[0].data == {"entity": "player", "from": [1, 1], "to": [0, 1], "scene": "yard"}
    assert game.call("at_tile", [1, 1])
    assert not game.call("at_tile", [1, 0])


@pytest.mark.parametrize(
    ("to", "code"),
    [
        ([3, 2], "not-walkable"),
        ([4, 3], "not-walkable"),
        ([1, 2], "blocked"),
        ([2, 1], "occupied"),
        ([6, 0], "out-of-bounds"),
        ([2**31 - 1, -(2**31)], "out-of-bounds"),
        ([1], "bad-tile"),
    ],
)
def test_each_obstacle_has_its_code(yard, to, code):
    game = yard.open()
    assert refusal(game, "move_to", tile=to) == code
    assert not game.call("can_move", to)


def test_the_player_blocks_others_and_hidden_things_block_no_one(yard):
    game = yard.open()
    assert refusal(game, "move_to", tile=[1, 1], target="ann") == "occupied"
    game.call("hide", "box")
    game.call("move_to", tile=[1, 2])
    game.call("show", "box")
    assert tile(game) == [1, 3]


def test_a_tool_may_jump_but_a_player_may_not(yard):
    game = yard.open()
    assert players_refusal(game, "move_to", tile=[5, 4]) == "out-of-reach"
    assert players_refusal(game, "move_to", tile=[0, 0]) == "out-of-reach"
    assert players_refusal(game, "move_to", tile=[2, 0], target="ann") == "not-yours"
    game.call("move_to", tile=[5, 4])
    assert tile(game) == [5, 4]
    game.call("push_scene", "menu")
    game.step(2)
    assert players_refusal(game, "move_to", tile=[5, 3]) == "paused"


def test_a_diagonal_step_cuts_no_corner(yard):
    game = yard.open(config={"movement": {"diagonal": True}})
    assert players_refusal(game, "move_to", tile=[0, 2]) == "blocked"
    game.command("move_to", {"tile": [2, 0]}, player=True)
    assert game.get("player.transform.yaw") == 315


def test_a_large_walker_needs_room_for_all_of_it(yard):
    yard.write("archetypes/ox", "{kind: npc, components: {size: [2, 1]}}")
    game = yard.open()
    game.call("spawn", "ox", id="ox", at=[0, 4])
    assert refusal(game, "move_to", tile=[2, 2], target="ox") == "not-walkable"
    assert refusal(game, "move_to", tile=[5, 0], target="ox") == "out-of-bounds"
    assert refusal(game, "move_to", tile=[1, 4]) == "occupied"
    game.call("move_to", tile=[1, 4], target="ox")


def test_a_large_walker_is_not_spawned_where_only_its_corner_fits(yard):
    yard.write("archetypes/ox", "{kind: npc, components: {size: [2, 1]}}")
    game = yard.open()
    assert refusal(game, "spawn", "ox", at=[2, 2]) == "not-walkable"
    assert refusal(game, "spawn", "ox", at=[5, 0]) == "out-of-bounds"
    tall = {"size.height": 2}
    assert refusal(game, "spawn", "ox", at=[0, 4], set=tall) == "out-of-bounds"
    assert refusal(game, "spawn", "ox", scene="hut", at=[0, 0], set=tall) == "occupied"


def test_a_hook_can_bar_a_step(yard):
    yard.write("hooks/stay", "{hook: before-move, match: {entity: ann}, cancel: true}")
    game = yard.open()
    assert refusal(game, "move_to", tile=[2, 0], target="ann") == "cancelled"
    assert game.call("can_move", [1, 0])


def test_the_engines_verbs_put_no_one_in_a_wall_or_another(yard):
    game = yard.open()
    refusal(game, "teleport", at=[3, 2])
    refusal(game, "teleport", at=[9, 9], target="ann")
    refusal(game, "spawn", "villager", at=[4, 3])
    game.call("teleport", at=[2, 1])
    assert (tile(game), tile(game, "ann")) == ([2, 2], [2, 1])
    game.call("spawn", "villager", id="cy", at=[2, 1])
    assert (tile(game, "cy"), tile(game, "ann")) == ([3, 1], [2, 1])
    game.call("spawn", "crate", at=[3, 1])
    assert tile(game, "cy") == [4, 1]
    game.call("set_tile", tile=[4, 1], kind="wall")
    assert tile(game, "cy") == [4, 2]


def test_arrival_at_a_taken_entry_lands_beside_it(yard):
    game = yard.open()
    game.call("load_scene", "hut", entry="door")
    game.step(2)
    assert (tile(game), tile(game, "bob")) == ([1, 2], [1, 1])


def test_landing_stays_on_its_side_of_a_wall(yard):
    yard.write("maps/hut", "rows: ['...', '###', '..#']")
    yard.write("scenes/hut", "instances: [{id: bob, archetype: villager, at: [0, 2]}]")
    game = yard.open()
    game.call("teleport", target="ann", scene="hut", at=[0, 2])
    assert tile(game, "ann") == [1, 2]
    refusal(game, "spawn", "villager", scene="hut", at=[0, 2])


def test_a_wall_that_is_added_after_a_save_pushes_out_whoever_stood_there(yard, tmp_path, caplog):
    game = yard.open()
    game.call("move_to", tile=[5, 0])
    game.set("ann.transform.x", 3)
    game.set("ann.transform.y", 2)
    save_and_load(game, tmp_path)
    yard.write("maps/yard", f"rows: {['.....#', *ROWS[1:]]}")
    later = yard.open()
    later.load(tmp_path / "between.save")
    assert tile(later) == [5, 1]
    assert "player stood where the map now blocks the way" in caplog.text


def test_a_load_moves_no_one_whom_play_left_in_a_wall(yard, tmp_path):
    game = yard.open()
    game.call("hide", "ann")
    game.call("set_tile", tile=[2, 1], kind="wall")
    game.call("set_component", "size", target="player", width=3, height=3)
    save_and_load(game, tmp_path)
    game.call("show", "ann")
    assert tile(game, "ann") != [2, 1]


def test_a_game_with_no_scenes_walks_on_its_main_map(sketch):
    sketch.kits("movement: {}").write("maps/main", "rows: ['..#']")
    game = sketch.write("world", "instances: [{id: player, at: [0, 0]}]").open()
    game.command("move_to", {"tile": [1, 0]}, player=True)
    assert refusal(game, "move_to", tile=[2, 0]) == "not-walkable"


def test_no_run_of_verbs_leaves_a_walker_in_anything(yard):
    game = yard.open()
    dice = random.Random(6)
    walkers = ["player", "ann"]
    done = 0
    for turn in range(400):
        to = [dice.randrange(-1, 7), dice.randrange(-1, 6)]
        verb, args = dice.choice(
            [
                ("move_to", {"tile": to, "target": dice.choice(walkers)}),
                ("teleport", {"at": to, "target": dice.choice([*walkers, "box"])}),
                ("spawn", {"archetype": "villager", "at": to, "id": f"v{turn}"}),
            ][: 3 if len(walkers) < 12 else 2]
        )
        try:
            game.call(verb, **args)
        except kithost.Refused:
            continue
        done += 1
        walkers += [args["id"]] if verb == "spawn" else []
        tiles = [tuple(tile(game, who)) for who in walkers]
        assert len({*tiles, tuple(tile(game, "box"))}) == len(tiles) + 1
        assert all(min(x, y) >= 0 and ROWS[int(y)][int(x)] == "." for x, y in tiles)
    assert done > 100


@pytest.mark.parametrize("component", ["walker", "movement.walker"])
def test_an_archetype_with_the_component_is_not_spawned_in_a_wall(yard, component):
    yard.write("archetypes/cart", f"components: {{{component}: {{}}}}")
    game = yard.open()
    game.call("spawn", "crate", at=[3, 2])
    assert refusal(game, "spawn", "cart", at=[4, 3]) == "not-walkable"


def test_what_is_in_the_way_follows_writes_that_no_one_announces(sketch):
    sketch.kits("movement: {}").write("maps/main", "size: [40, 3]")
    sketch.write("archetypes/villager", "kind: npc")
    sketch.write("archetypes/crate", "components: {solid: true}")
    sketch.write("archetypes/cart", "components: {solid: true, size: {width: 2, height: 1}}")
    game = sketch.write("world", "instances: [{id: player, at: [0, 2]}]").open()
    things = {}
    for number in range(40):
        archetype = ("villager", "villager", "crate", "crate", "cart")[number % 5]
        game.call("spawn", archetype, id=f"t{number}", at=[number % 20 * 2, number // 20])
        things[f"t{number}"] = archetype

    def is_taken(x, y):
        return any(
            game.get(f"{name}.visible")
            and (archetype == "villager" or game.get(f"{name}.solid"))
            and tile(game, name)[1] // 1 == y
            and 0 <= x - tile(game, name)[0] // 1 < game.get(f"{name}.size.width", 1)
            for name, archetype in things.items()
        )

    # They begin in one heap, which is more than a tile's counts can hold.
    for name in things:
        game.set(f"{name}.transform.x", 31)
        game.set(f"{name}.transform.y", 0)
    dice = random.Random(5)
    verdicts = set()
    for name in dice.sample(sorted(things), len(things)):
        assert not game.call("can_move", [31, 0])
        ways = [("transform.x", dice.uniform(33, 41)), ("visible", False), ("transform.y", -0.5)]
        field, value = dice.choice(ways)
        game.set(f"{name}.{field}", value)
        other = dice.choice(sorted(things))
        if tile(game, other)[0] != 31 and things[other] == "cart":
            game.set(f"{other}.size.width", 3)
        elif tile(game, other)[0] != 31:
            game.set(f"{other}.solid", False)
        x = dice.randrange(32, 40)
        verdicts.add(is_taken(x, 0))
        assert game.call("can_move", [x, 0]) != is_taken(x, 0)
    assert game.call("can_move", [31, 0])
    assert verdicts == {True, False}


def test_a_step_into_a_zone_is_told_at_once(yard):
    game = yard.open()
    entered = game.watch("zone-enter")
    game.call("move_to", tile=[1, 0])
    game.call("set_component", "zone", target="daisy", width=1, height=1)
    assert entered == []
    game.call("move_to", tile=[0, 1])
    assert [each.data["zone"] for each in entered] == ["daisy"]


@pytest.mark.parametrize("walls", [1, 300])
def test_the_terrain_is_as_it_is_now_after_changes_and_a_restore(sketch, walls):
    sketch.kits("movement: {}").write("maps/main", "size: [40, 10]")
    game = sketch.write("world", "instances: [{id: player, at: [39, 9]}]").open()
    bare = game.snapshot()
    assert game.call("can_move", [0, 0])
    for number in range(walls):
        game.call("set_tile", tile=[number % 40, number // 40], walkable=False)
        assert not game.call("can_move", [number % 40, number // 40])
    game.restore(bare)
    assert game.call("can_move", [0, 0])
    game.call("patch_data", target="map/main", merge={"size": [50, 10]})
    game.step(1)
    assert game.call("can_move", [49, 0])


@pytest.mark.parametrize(
    ("scene", "is_warned"),
    [
        ("role: level", True),
        ("entries: {door: [1, 1]}", True),
        ("instances: [{archetype: villager}]", True),
        ("instances: [{archetype: crate}]", False),
        ("{role: level, map: hut}", False),
        ("{kind: cinematic, instances: [{archetype: villager}]}", False),
        ("{role: credits, instances: [{archetype: villager}]}", False),
    ],
)
def test_check_warns_of_a_level_with_no_map(yard, scene, is_warned):
    found = yard.write("scenes/menu", scene).diagnostics()
    assert [each["code"] for each in found] == ["missing-content"] * is_warned
    assert all("content/maps/menu.yaml" in each["hint"] for each in found)


def test_a_game_with_no_scenes_needs_a_map_unless_it_has_motion(sketch):
    sketch.write("world", "instances: [{id: player}]")
    assert sketch.kits("movement: {}").faults() == ["world.yaml:1 missing-content"]
    assert sketch.kits("movement: {}, motion: {}").faults() == []
