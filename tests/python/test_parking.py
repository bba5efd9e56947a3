"""Saved data that a kit, or a game's content, has no place for. All of it waits, and returns."""

import json

import kithost
import pytest
from sketch import save_and_load


def write_kit(sketch, version="1.0.0", **parts):
    sketch.write("../kits/k/kit.yaml", json.dumps({"id": "k", "version": version, **parts}))


@pytest.fixture
def shed(sketch):
    return sketch.kits("game.engine: {}, k: {}").write("world", "instances: [{id: a}, {id: b}]")


def purse(**fields):
    return {"purse": {"fields": fields}}


def test_a_field_returns_only_to_entities_that_kept_their_component(shed, tmp_path, caplog):
    write_kit(shed, components=purse(gold="i32", note="text"))
    game = shed.open()
    for owner in "ab":
        game.call("set_component", component="purse", target=owner, gold=1, note=f"of {owner}")
    write_kit(shed, components=purse(gold="i32"))
    game.reload()
    assert "purse.note" in caplog.text
    game.set("a.purse.gold", 2)
    game.call("set_component", component="purse", target="b", remove=True)
    save_and_load(game, tmp_path)
    shown = shed.run("save", "show", tmp_path / "between.save")
    assert (shown["format"], len(shown["parked"]["sections"])) == (2, 1)

    write_kit(shed, components=purse(gold="i32", note="text"))
    game.reload()
    assert (game.get("a.purse"), game.get("b.purse", None)) == ({"gold": 2, "note": "of a"}, None)
    save_and_load(game, tmp_path)
    assert "parked" not in shed.run("save", "show", tmp_path / "between.save")


def test_a_component_returns_with_the_fields_that_went_before_it(shed):
    write_kit(shed, components=purse(gold="i32", gem="name"))
    game = shed.open()
    game.call("set_component", component="purse", target="a", gold=4, gem="opal")
    for components in (purse(gold="i32"), {}, purse(gold="i32"), purse(gold="i32", gem="name")):
        write_kit(shed, components=components)
        game.reload()
    assert game.get("a.purse") == {"gold": 4, "gem": "opal"}


def test_a_component_that_another_now_excludes_waits(shed):
    components = {"hat": {}, "purse": {"fields": {"gold": "i32"}}}
    write_kit(shed, components=components)
    game = shed.open()
    game.call("set_component", component="hat", target="a")
    for owner in "ab":
        game.call("set_component", component="purse", target=owner, gold=4)
    write_kit(shed, components=components | {"hat": {"excludes": ["purse"]}})
    game.reload()
    assert game.get("a.purse", None) is None
    game.set("b.purse.gold", 9)
    write_kit(shed, components=components)
    game.reload()
    assert (game.get("a.purse.gold"), game.get("b.purse.gold")) == (4, 9)


def test_a_field_of_a_lists_items_returns_to_the_items_that_are_still_there(shed):
    def write(**fields):
        write_kit(shed, state={"rows": {"type": "list", "fields": fields}})

    write(id="name", stars="i32")
    game = shed.open()
    game.set("k.rows", [{"id": "x", "stars": 1}, {"id": "y", "stars": 2}])
    write(id="name")
    game.reload()
    game.set("k.rows", [{"id": "z"}, {"id": "y"}])
    write(id="name", stars="i32")
    game.reload()
    assert game.get("k.rows") == [{"id": "z", "stars": 0}, {"id": "y", "stars": 2}]


@pytest.mark.parametrize(
    ("old", "new", "value", "fits"),
    [
        ("u8", "i64", 200, True),
        ("i32", "f64", -7, True),
        ("f32", "f64", 0.5, True),
        ("i64", "i32", 5, True),
        ("f64", "i32", 3, True),
        ("i64", "i32", 2**40, False),
        ("i32", "u32", -1, False),
        ("f64", "i32", 2.5, False),
        ("f64", "f32", 0.1, False),
        ("i64", "f64", 2**53 + 1, False),
        ("i32", "text", 1, False),
    ],
)
def test_a_number_changes_its_type_when_it_fits_exactly(shed, old, new, value, fits):
    write_kit(shed, state={"n": old})
    game = shed.open()
    game.set("k.n", value)
    write_kit(shed, state={"n": new})
    if fits:
        game.reload()
    else:
        with pytest.raises(kithost.Error, match=f"state.n was {old} and is now {new}"):
            game.reload()
    assert game.get("k.n") == value


@pytest.mark.parametrize(
    ("newer", "parts", "loads"),
    [
        ("1.0.1", {}, True),
        ("2.0.0", {}, True),
        ("1.1.0", {"state": {"n": "i32"}}, True),
        ("2.0.0", {"state": {"n": "i32"}}, False),
        ("1.1.0", {"state": {"n": {"type": "i32", "renamedFrom": "m"}}}, False),
    ],
)
def test_a_kit_may_go_back_unless_it_might_misread_its_data(shed, newer, parts, loads):
    write_kit(shed, newer, **parts)
    game = shed.open()
    write_kit(shed, "1.0.0", **parts)
    if loads:
        game.reload()
    else:
        with pytest.raises(kithost.Error, match="newer than this game's 1"):
            game.reload()


def test_a_field_that_has_park_if_missing_takes_its_entity_out_of_play(shed, tmp_path):
    field = {"type": "name", "refersTo": "breed", "parkIfMissing": True}
    write_kit(
        shed,
        content={"breed": {"folder": "breeds"}},
        components={"pet": {"fields": {"breed": field}}},
    )
    game = shed.write("breeds/pug", "{}").open()
    game.call("set_component", component="pet", target="a", breed="pug")
    game.set("a.tricks", 3)
    (shed.folder / "content/breeds/pug.yaml").unlink()
    game.reload()
    assert [game.call("exists", each) for each in "ab"] == [False, True]
    save_and_load(game, tmp_path)
    game.call("add_data", target="breed/pug", data={})
    assert game.get("a.tricks") == 3


FARM = """
    game.engine: {config: {sceneFlow: {start: yard}}}, farming: {}, placement: {}, behavior: {},
    inventory: {config: {capacity: 3}}"""


@pytest.fixture
def yard(sketch):
    sketch.kits(FARM).write("world", "instances: [{id: player, at: [0, 0]}]")
    sketch.write("scenes/yard", "{}").write("maps/yard", "rows: ['......', '......', '......']")
    sketch.write("buildings/shed", "footprint: [2, 1]")
    for item in ("axe", "bean", "bean_seed", "coal"):
        sketch.write(f"items/{item}", "{}")
    return sketch.write("crops/bean", "stages: 2")


def test_items_that_have_gone_return_to_their_slots(yard, tmp_path):
    game = yard.open()
    for count, item in enumerate(("axe", "bean", "coal"), 1):
        game.call("give_item", item, count=count)
    slots = game.get("player.bag.slots")
    for item in ("coal", "axe"):
        (yard.folder / f"content/items/{item}.yaml").unlink()
        game.reload()
    assert game.get("player.bag.slots") == [{"item": "bean", "count": 2}]
    save_and_load(game, tmp_path)
    for item in ("coal", "axe"):
        yard.write(f"items/{item}", "{}")
        game.reload()
    assert game.get("player.bag.slots") == slots


def test_a_new_wall_moves_a_building_and_parks_a_crop_until_it_goes(yard, tmp_path):
    game = yard.open()
    game.call("place_building", building="shed", tile=[1, 1], id="store")
    for x in (4, 5):
        game.call("till", tile=[x, 1])
        game.call("sow", tile=[x, 1], crop="bean", free=True)
    before = game.entities("plot")
    yard.write("maps/yard", "rows: ['......', '.####.', '......']")
    game.reload()
    assert (game.get("store.transform.x"), game.get("store.transform.y")) == (1, 0)
    assert game.entities("plot") == before[1:]
    save_and_load(game, tmp_path)
    yard.write("maps/yard", "rows: ['......', '......', '......']")
    game.reload()
    assert (game.get("store.transform.y"), set(game.entities("plot"))) == (1, set(before))


def test_a_building_with_no_room_anywhere_is_parked(yard):
    game = yard.open()
    game.call("place_building", building="shed", tile=[1, 1], id="store")
    for rows, is_there in (("['.#', '##']", False), ("['...', '...']", True)):
        yard.write("maps/yard", f"rows: {rows}")
        game.reload()
        assert game.call("exists", "store") is is_there


def test_a_wall_that_play_has_made_displaces_nothing(yard, tmp_path):
    game = yard.open()
    game.call("place_building", building="shed", tile=[1, 1])
    game.call("till", tile=[4, 1])
    for x in (1, 4):
        game.call("set_tile", tile=[x, 1], kind="wall")
    save_and_load(game, tmp_path)


def test_a_new_authored_building_destroys_nothing_that_was_on_its_site(yard):
    game = yard.write("archetypes/shed", "kind: building").open()
    game.call("place_building", building="shed", tile=[0, 1], id="store")
    game.call("till", tile=[2, 1])
    yard.write("scenes/yard", "instances: [{id: mill, archetype: shed, at: [1, 1]}]")
    game.reload()
    assert (game.get("store.transform.y"), game.entities("plot")) == (2, [])
    yard.write("scenes/yard", "{}")
    game.reload()
    assert (game.get("store.transform.y"), len(game.entities("plot"))) == (1, 1)


def test_a_machines_missing_state_returns_unless_it_has_moved_on(yard):
    def write(*states):
        machine = {"on": "player", "initial": "calm", "states": {each: {} for each in states}}
        yard.write("statemachines/mood", json.dumps(machine))
        return yard

    game = write("calm", "glad", "wild").open()
    for moves_on, wanted in ((False, "wild"), (True, "glad")):
        game.call("set_machine_state", state="wild", target="player")
        write("calm", "glad")
        game.reload()
        assert game.get("player.states.mood") == "calm"
        if moves_on:
            game.call("set_machine_state", state="glad", target="player")
        write("calm", "glad", "wild")
        game.reload()
        assert game.get("player.states.mood") == wanted
