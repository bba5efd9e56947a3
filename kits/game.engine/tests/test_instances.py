"""Archetypes, instances, places and zones, and how edits reach a saved world."""

import pytest
from sketch import png, refusal, save_and_load


def test_an_instance_has_its_archetypes_parts_and_its_own(sketch):
    sketch.kits("game.engine: {config: {assets: {slab: stone}}}")
    sketch.write("assets/stone.png", png(1, 1))
    sketch.write(
        "archetypes/altar",
        """
        asset: slab
        tags: [holy]
        components:
          state: {lit: false, gems: {red: 1, blue: 2}}
          solid: true
          size: [2, 1]
          model: {offset: [0, 0.5], scale: 2}
          entry: true
        """,
    )
    sketch.write(
        "scenes/crypt",
        """
        zones: [{id: pool, at: [10, 10], size: [3, 3]}]
        instances:
          - {id: one, archetype: altar, at: [1, 2, 3], yaw: 45, tags: [old], set: {gems.red: 5}}
          - {id: two, archetype: altar, place: pool, set: {solid: false}, components: {size: false}}
        """,
    )
    sketch.write("world", "instances: [{id: player, place: crypt/one}]")
    assert sketch.faults() == []
    game = sketch.open()
    assert game.get("one.transform") == game.get("player.transform")
    assert game.get("one.transform") == {"x": 1, "y": 2, "z": 3, "yaw": 45}
    assert game.get("one.model") == {
        "asset": "stone",
        "x": 0,
        "y": 0.5,
        "z": 0,
        "yaw": 0,
        "scale": 2,
    }
    assert game.get("one.size") == {"width": 2, "height": 1}
    assert (game.get("one.gems"), game.get("one.tags")) == ({"red": 5, "blue": 2}, ["holy", "old"])
    assert (game.get("one.solid"), game.get("two.solid")) == (True, False)
    assert (game.get("two.transform.x"), game.get("two.size", None)) == (11, None)
    game.call("load_scene", scene="crypt", entry="two")
    assert game.get("player.transform.y") == 11


def test_an_instance_may_set_fields_under_state_as_its_archetype_does(tower):
    tower.write(
        "scenes/cellar", "instances: [{id: lid, archetype: door, set: {state: {open: true}}}]"
    )
    assert tower.open().get("lid.open") is True


def test_spawn_and_despawn(tower, tmp_path):
    game = tower.open()
    events = game.watch("spawned", "despawned")
    made = game.call("spawn", archetype="door", id="gate", place="hearth", set={"knocks": 2})
    assert (made, game.get("hall/gate.knocks"), game.get("gate.transform.x")) == ("gate", 2, 7)
    game.call("spawn", archetype="door", id="vat", scene="cellar", at=[1, 2])
    assert game.get("cellar/vat.solid") is True
    assert refusal(game, "spawn", archetype="door", id="gate") == "name-taken"
    for word in ("a.b", "self", "world", "actor", "event"):
        assert refusal(game, "spawn", archetype="door", id=word) == "bad-value"
    assert refusal(game, "spawn", archetype="door", place="hart") == "no-such-place"
    assert refusal(game, "spawn", archetype="door", set={"solid": 3}) == "bad-value"
    assert refusal(game, "spawn", archetype="door", at=[1]) == "bad-value"
    assert refusal(game, "despawn", "world") == "not-allowed"
    game.call("despawn", "hatch")
    save_and_load(game, tmp_path)
    assert game.call("exists", "hatch") is False
    assert [each.name for each in events] == ["spawned", "spawned", "despawned"]


def test_teleport_moves_a_scenes_entity_anywhere_and_the_player_within_the_level(tower):
    game = tower.open()
    game.call("teleport", target="hatch", place="cellar/stairs")
    assert game.get("cellar/hatch.transform.x") == 1
    assert refusal(game, "teleport", target="hall/door", scene="cellar") == "name-taken"
    assert refusal(game, "teleport", "cellar/stairs") == "not-allowed"
    game.call("teleport", at=[8, 9], yaw=30)
    assert game.get("player.transform") == {"x": 8, "y": 9, "z": 0, "yaw": 30}
    tower.write("hooks/pull", "{hook: before-teleport, set: {x: '=min(event.x, 3)'}}")
    game.reload()
    game.call("teleport", "hearth")
    assert game.get("player.transform.x") == 3


def test_verbs_that_change_an_instance(tower):
    game = tower.open()
    events = game.watch("instance-change", "clip-play")
    game.step(3)
    game.call("set_solid", solid=False, target="hatch")
    game.call("set_solid", solid=False, target="hatch")
    game.call("play_clip", clip="swing", target="hatch")
    game.call("hide", "hatch")
    assert [game.get(f"hatch.{each}") for each in ("solid", "clip", "visible")] == [
        False,
        "swing",
        False,
    ]
    assert (len(events), game.get("hatch.instance.clipSince")) == (3, 3)
    assert refusal(game, "interact", "hatch") == "out-of-reach"
    game.call("show", "hatch")
    game.command("interact", "hatch", player=True)
    assert refusal(game, "play_clip", clip="swung", target="hatch") == "no-such-clip"
    assert refusal(game, "hide", "world") == "not-an-instance"
    assert refusal(game, "set_talk", dialogue="hi", target="hatch") == "no-such-dialogue"


def test_set_component_adds_changes_and_removes_whole_or_not_at_all(tower):
    game = tower.open()
    game.call("set_component", component="size", target="hatch", width=3)
    game.call("set_component", component="size", target="hatch", height=2)
    assert game.get("hatch.size") == {"width": 3, "height": 2}
    change = {"component": "size", "target": "hatch", "height": 9}
    assert refusal(game, "set_component", **change, width=-1) == "bad-value"
    assert refusal(game, "set_component", **change, depth=1) == "bad-value"
    assert (
        refusal(game, "set_component", component="transform", target="trap", remove=True)
        == "bad-value"
    )
    assert refusal(game, "set_component", component="sise", target="hatch") == "no-such-component"
    game.call("set_component", component="size", target="hatch", remove=True)
    assert game.get("hatch.size", None) is None


def crossings(events):
    return [f"{each.name[5:]} {each.data['zone']} {each.data['actor']}" for each in events]


def test_a_zone_notices_the_player_however_they_move(tower, tmp_path):
    game = tower.open()
    events = game.watch("zone-enter", "zone-leave")
    game.call("teleport", at=[6.9, 5])
    assert game.call("in_zone", "trap") is True
    save_and_load(game, tmp_path)
    game.step(2)
    game.set("player.transform.x", 7)
    game.step()
    game.call("teleport", "trap")
    game.call("hide", "trap")
    game.step()
    game.call("show", "trap")
    game.step()
    game.call("load_scene", "cellar")
    game.call("teleport", at=[5, 5])
    game.call("teleport", target="hatch", at=[5, 5])
    game.step()
    assert crossings(events) == ["enter trap player", "leave trap player"] * 3


def test_a_round_zone_for_a_tag(tower):
    tower.write("scenes/cellar", "zones: {ring: {at: [0, 0], radius: 2, for: {tag: grand}}}")
    game = tower.open()
    game.call("load_scene", "cellar")
    events = game.watch("zone-enter", "zone-leave")
    game.call("teleport", at=[0, 0])
    game.call("teleport", target="hatch", scene="cellar", at=[0, 0])
    game.call("teleport", target="door", scene="cellar", at=[1.5, 1.5])
    assert events == []
    game.set("door.transform.y", 1)
    game.step()
    game.call("teleport", target="door", scene="hall")
    assert crossings(events) == ["enter ring door", "leave ring door"]


@pytest.mark.parametrize(
    "gives", ["key", "[key]", "{key: 1}", "{item: key}", "[{item: key, count: 1}]"]
)
def test_gifts_are_granted_once(tower, tmp_path, gives):
    tower.kits("game.engine: {config: {sceneFlow: {start: hall}}}, inventory: {}")
    tower.write("items/key", "asset: key").write("assets/key.png", b"x")
    tower.write("archetypes/door", f"{{gives: {gives}, asset: item}}")
    game = tower.open()
    for _ in range(2):
        game.call("interact", "hatch")
        save_and_load(game, tmp_path)
    assert (game.call("count_item", "key"), game.get("hatch.model.asset")) == (1, "key")


def test_an_edit_reaches_what_play_has_not_changed(tower, tmp_path):
    game = tower.open()
    game.set("hatch.knocks", 3)
    game.set("story.n", 7)
    game.set("story.key", None)
    game.call("teleport", at=[8, 8])
    game.call("despawn", "cellar/door")
    game.save(tmp_path / "old.save")

    def edit(name, old, new):
        tower.write(name, (tower.folder / f"content/{name}.yaml").read_text().replace(old, new))

    edit("archetypes/door", "knocks: 0}, solid: true", "knocks: 1, rust: 2}, size: [2, 2]")
    edit("scenes/hall", "at: [4, 2]}", "at: [4, 4]}\n  - {id: stool, at: [0, 0]}")
    edit("world", "n: 0}", "n: 1, fresh: yes}")
    edit("world", "at: [2, 3]", "at: [8, 0]")
    tower.write("scenes/attic", "instances: [{id: trunk, archetype: door}]")
    game = tower.open(load=tmp_path / "old.save")
    assert (game.get("hatch.knocks"), game.get("hall/door.knocks")) == (3, 1)
    assert (game.get("hatch.rust"), game.get("hatch.size.width"), game.get("hatch.solid")) == (
        2,
        2,
        False,
    )
    assert (game.get("hatch.transform.y"), game.get("player.transform.y")) == (4, 8)
    assert game.get("story") == {"n": 7, "fresh": "yes"}
    assert [game.call("exists", each) for each in ("stool", "trunk", "cellar/door")] == [
        True,
        True,
        False,
    ]
    save_and_load(game, tmp_path)


def test_what_leaves_a_document_leaves_the_scene(tower):
    tower.write(
        "scenes/cellar", "instances: [{id: cask}, {at: [1, 1]}, {at: [1, 1]}, {at: [2, 2]}]"
    )
    game = tower.open()
    tower.write("scenes/cellar", "instances: [{at: [1, 1]}, {at: [3, 3]}]")
    game.reload()
    assert game.call("exists", "cask") is False
    assert sorted(game.columns("transform", scene="cellar")["x"]) == [1, 3]


def test_a_clip_may_be_of_its_own_sprite_or_for_each_direction_and_can_be_stopped(sketch):
    frame = "[{layers: []}]"
    sketch.kits("game.engine: {}, presentation: {}")
    sketch.write("sprites/plain", f"clips: {{swing-right: {frame}}}")
    sketch.write("sprites/winged", f"clips: {{flap: {frame}}}")
    sketch.write("archetypes/hero", "spriteRef: plain")
    sketch.write("world", "instances: [{id: player, archetype: hero}]")
    sketch.write(
        "scripts/it", "on: player\nrules: [{then: [{set_sprite: winged}, {play_clip: flap}]}]"
    )
    game = sketch.open()
    game.call("play_clip", "swing", target="player")
    assert refusal(game, "play_clip", "flap", target="player") == "no-such-clip"
    game.call("call", "it")
    assert game.get("player.clip") == "flap"
    game.call("stop_clip", "player")
    assert not game.get("player.clip")
