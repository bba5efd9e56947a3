"""What an update does to the instances, values, scenes and quests of a saved game."""

import pytest
from sketch import save_and_load


@pytest.fixture
def vault(sketch):
    sketch.kits("game.engine: {config: {sceneFlow: {start: vault}}}, inventory: {}, health: {}")
    sketch.write("world", "instances: [{id: player, at: [0, 1]}]")
    sketch.write("archetypes/chest", "components: {state: {gold: 0}}")
    sketch.write("items/bread", "{}")
    return sketch


def place_chests(sketch, *lefts):
    chests = ", ".join(f"{{archetype: chest, at: [{x}, 0]}}" for x in lefts)
    sketch.write("scenes/vault", f"instances: [{chests}]")


def chests(game):
    found = [each for each in game.entities("transform") if "gold" in each.fields]
    return sorted(found, key=lambda each: each.components["transform"]["x"])


def gold(game):
    return [each.fields["gold"] for each in chests(game)]


def filled(sketch, *lefts):
    """A game whose chests hold 1, 2, 3 and so on, from left to right."""
    place_chests(sketch, *lefts)
    game = sketch.open()
    for number, chest in enumerate(chests(game), 1):
        game.call("set_state", gold=number, target=chest)
    return game


@pytest.mark.parametrize(
    ("lefts", "wanted"),
    [
        ((10, 20.0625, 30), [1, 2, 3]),
        ((15, 25, 35), [1, 2, 3]),
        ((30, 10, 20), [1, 2, 3]),
        ((10, 30), [1, 3]),
        ((5, 10, 20, 30), [0, 1, 2, 3]),
        # The first has gone and another has come at the end, which is no move.
        ((20, 30, 40), [2, 3, 0]),
        # Which of the first two has moved, and which has gone?
        ((15, 30), [0, 3]),
        # Moved and reordered at once, so their order says nothing.
        ((21, 11, 30), [0, 0, 3]),
    ],
)
def test_instances_with_no_id_are_matched_only_where_that_is_safe(vault, tmp_path, lefts, wanted):
    game = filled(vault, 10, 20, 30)
    place_chests(vault, *lefts)
    game.reload()
    assert gold(game) == wanted
    save_and_load(game, tmp_path)
    place_chests(vault, 10, 20, 30)
    game.reload()
    assert gold(game) == [1, 2, 3]


def test_a_parked_instance_is_not_handed_to_a_later_one(vault):
    game = filled(vault, 10)
    for lefts, wanted in (((), []), ((50,), [0]), ((10, 50), [1, 0])):
        place_chests(vault, *lefts)
        game.reload()
        assert gold(game) == wanted


def test_what_play_has_ended_stays_gone_through_a_move_and_an_absence(vault):
    game = filled(vault, 10, 20)
    game.call("despawn", chests(game)[0])
    for lefts in ((11, 20), (20,), (11, 20)):
        place_chests(vault, *lefts)
        game.reload()
        assert gold(game) == [2]


def test_an_instance_keeps_its_state_when_it_gains_an_id(vault):
    game = filled(vault, 10)
    vault.write("scenes/vault", "instances: [{id: hoard, archetype: chest, at: [10, 0]}]")
    game.reload()
    assert (game.get("hoard.gold"), gold(game)) == (1, [1])


def test_an_instance_that_leaves_its_document_is_parked_with_its_timers(vault, tmp_path, caplog):
    scene = "instances: [{id: bomb, archetype: chest}]"
    vault.write("scenes/vault", scene)
    vault.write(
        "scripts/fuse",
        """
        on: {archetype: chest}
        rules: [{when: {interact: self}, then: [{delay: 10}, {set_state: {gold: 5}}]}]
        """,
    )
    game = vault.open()
    game.call("interact", "bomb")
    game.step(4)
    vault.write("scenes/vault", "{}")
    game.reload()
    assert '"bomb" in the scene "vault" is parked' in caplog.text
    assert game.call("exists", "bomb") is False
    game.step(100)
    caplog.clear()
    save_and_load(game, tmp_path)
    assert caplog.text == "", "it is news only once"
    assert len(vault.run("save", "show", tmp_path / "between.save")["parked"]["entities"]) == 1

    vault.write("scenes/vault", scene)
    game.reload()
    game.step(5)
    assert game.get("bomb.gold") == 0
    game.step()
    assert game.get("bomb.gold") == 5


def test_a_renamed_archetype_does_not_double_its_instances(vault):
    game = filled(vault, 10, 20)
    game.call("spawn", archetype="chest", at=[30, 0], set={"gold": 3})
    (vault.folder / "content/archetypes/chest.yaml").unlink()
    vault.write("archetypes/box", "components: {state: {gold: 0}}")
    vault.write(
        "scenes/vault", "instances: [{archetype: box, at: [10, 0]}, {archetype: box, at: [20, 0]}]"
    )
    game.reload()
    assert gold(game) == [0, 0]
    (vault.folder / "content/archetypes/box.yaml").unlink()
    vault.write("archetypes/chest", "components: {state: {gold: 0}}")
    place_chests(vault, 10, 20)
    game.reload()
    assert gold(game) == [1, 2, 3]


def test_a_first_value_reaches_only_a_field_that_has_its_default(vault):
    vault.write("scenes/vault", "instances: [{id: a, archetype: chest}, {id: b, archetype: chest}]")
    game = vault.open()
    game.call("give_item", "bread", count=5, to="a")
    game.set("a.rust", 3)
    for version in (1, 2):
        vault.write(
            "archetypes/chest",
            f"""
            components:
              state: {{rust: {version}}}
              bag: {{money: {version}, slots: [{{item: bread, count: {version}}}]}}
            """,
        )
        game.reload()
        assert [game.call("count_item", "bread", owner=each) for each in "ab"] == [5, version]
        assert [game.get(f"{each}.rust") for each in "ab"] == [3, version]
        assert game.get("a.money") == version


def test_what_content_stops_giving_goes_unless_play_has_changed_it(vault):
    vault.write("scenes/vault", "instances: [{id: a, archetype: chest}, {id: b, archetype: chest}]")
    rich = "components: {bag: {money: 20}, size: [2, 2]}"
    vault.write("archetypes/chest", rich)
    game = vault.open()
    game.call("add_money", -20, to="a")
    game.set("a.size.width", 5)
    vault.write("archetypes/chest", "{}")
    game.reload()
    assert (game.get("a.size"), game.get("b.size", None)) == ({"width": 5, "height": 1}, None)
    vault.write("archetypes/chest", rich)
    game.reload()
    assert [game.call("get_money", owner=each) for each in "ab"] == [0, 20]


def test_an_entity_that_play_made_keeps_its_values_when_content_names_it(vault):
    vault.write("scenes/vault", "{}")
    game = vault.open()
    game.step()
    game.call("spawn", archetype="chest", id="hoard", at=[1, 1], set={"gold": 9})
    for scene in ("instances: [{id: hoard, archetype: chest, at: [5, 5]}]", "{}"):
        vault.write("scenes/vault", scene)
        game.reload()
        assert (game.get("hoard.gold"), game.get("hoard.transform.x")) == (9, 1)


def test_play_in_a_scene_that_has_gone_goes_on_in_the_level_before_it(vault, tmp_path, caplog):
    vault.kits("game.engine: {config: {sceneFlow: {start: title}}}")
    (vault.folder / "content/items/bread.yaml").unlink()
    vault.write("scenes/title", "{role: menu, next: vault}")
    vault.write(
        "scenes/vault", "{entries: {start: [4, 4]}, next: isle, instances: [{id: dog, at: [1, 1]}]}"
    )
    isle = "{entries: {start: [9, 9]}, instances: [{id: idol, archetype: chest}]}"
    vault.write("scenes/isle", isle).write("scenes/bag", "kind: interface")
    game = vault.open()
    game.call("next_scene")
    game.call("next_scene")
    game.call("teleport", target="dog", scene="isle", at=[8, 8])
    game.set("idol.gold", 7)
    game.call("push_scene", "bag")

    (vault.folder / "content/scenes/isle.yaml").unlink()
    vault.write("scenes/vault", "{entries: {start: [4, 4]}, instances: [{id: dog, at: [1, 1]}]}")
    game.reload()
    assert [(each.id, each.paused) for each in game.scenes] == [("vault", False)]
    assert (game.get("player.transform.x"), game.get("vault/dog.transform.x")) == (4, 1)
    assert 'play was in the scene "isle"' in caplog.text
    save_and_load(game, tmp_path)

    vault.write("scenes/isle", isle)
    game.reload()
    assert game.get("isle/idol.gold") == 7


def test_a_pushed_scene_that_has_gone_gives_back_what_it_covered(vault):
    vault.write("scenes/vault", "{}").write("scenes/cave", "entries: {start: [9, 9]}")
    game = vault.open()
    game.call("push_scene", scene="cave", below="hide")
    assert game.get("player.transform.x") == 9
    (vault.folder / "content/scenes/cave.yaml").unlink()
    game.reload()
    assert [(each.id, each.visible, each.paused) for each in game.scenes] == [
        ("vault", True, False)
    ]
    assert game.get("player.transform.x") == 0


def test_a_scene_that_goes_while_it_is_loading_leaves_the_old_one_running(vault):
    vault.kits("game.engine: {config: {sceneFlow: {start: vault, loading: wait}}}")
    (vault.folder / "content/items/bread.yaml").unlink()
    vault.write("assets/sea.png", b"x").write("scenes/wait", "role: loading")
    vault.write("scenes/vault", "{}").write("scenes/isle", "assets: [sea]")
    game = vault.open()
    game.call("load_scene", "isle")
    assert game.scenes[-1].id == "wait"
    (vault.folder / "content/scenes/isle.yaml").unlink()
    game.reload()
    game.step(3)
    assert [(each.id, each.visible) for each in game.scenes] == [("vault", True)]


@pytest.mark.parametrize(
    ("objectives", "status"),
    [
        ("[{id: a}]", "completed"),
        ("[{id: a}, {id: b, optional: true}]", "completed"),
        ("[{id: a}, {id: b, count: 1}]", "completed"),
        ("[]", "completed"),
        ("[{id: a}, {id: c}]", "active"),
    ],
)
def test_a_quest_that_an_edit_leaves_with_nothing_to_do_completes(vault, objectives, status):
    vault.write("scenes/vault", "{}").write("quests/errand", "{}")
    vault.write("quests/q", "objectives: [{id: a}, {id: b, count: 2}]")
    vault.write("scripts/pay", "rules: [{when: {quest: {q: completed}}, then: [{add_money: 5}]}]")
    game = vault.open()
    for quest in ("q", "errand"):
        game.call("start_quest", quest)
    for objective in "ab":
        game.call("advance_objective", quest="q", objective=objective)
    vault.write("quests/q", f"objectives: {objectives}")
    game.reload()
    assert (game.get("quests.q.status"), game.get("quests.errand.status")) == (status, "active")
    assert game.get("player.money") == (5 if status == "completed" else 0)


def test_a_quest_that_a_rule_has_reopened_is_left_open_by_a_load(vault, tmp_path):
    game = vault.write("scenes/vault", "{}").write("quests/q", "objectives: [{id: a}]").open()
    game.call("start_quest", "q")
    game.call("complete_objective", quest="q", objective="a")
    game.call("set_quest", quest="q", status="active")
    save_and_load(game, tmp_path)
