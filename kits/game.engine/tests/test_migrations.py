"""content/migrations.yaml, and `check --against`."""

import shutil

import kithost
import pytest
from sketch import Sketch, save_and_load

KITS = "{game.engine: {config: {sceneFlow: {start: town}}}, inventory: {}}"


def write_version(sketch, version, *, item, scene, boss, coins, quest, extra=""):
    shutil.rmtree(sketch.folder, ignore_errors=True)
    sketch.write("../game.yaml", f"{{id: sketch, version: {version}, kits: {KITS}}}")
    sketch.write(f"items/{item}", "{}").write("items/cake", "{}")
    sketch.write("archetypes/hero", f"components: {{bag: {{slots: [{{item: {item}}}]}}}}")
    sketch.write("archetypes/ogre", "components: {state: {anger: 1}}")
    sketch.write(
        "world",
        f"{{vars: {{run: {{{coins}: 0, rank: 1}}}}, instances: [{{id: player, archetype: hero}}]}}",
    )
    sketch.write(
        "scenes/town",
        f"""
        next: {scene}
        instances: [{{id: {boss}, archetype: ogre}}, {{id: guard, archetype: hero}}, {extra}]
        """,
    )
    sketch.write(f"scenes/{scene}", "instances: [{id: bat, archetype: ogre}]")
    sketch.write(f"quests/{quest}", "objectives: [{id: a, count: 3}]")
    sketch.write(
        "scripts/bribe",
        f"""
        rules:
          - {{when: {{interact: {boss}}}, once: true, then: [{{add_state: {{run.{coins}: 50}}}}]}}
        """,
    )
    return sketch


def first(sketch):
    names = {"item": "sword", "scene": "cave", "boss": "boss", "coins": "coins", "quest": "hunt"}
    return write_version(sketch, "1.0.0", **names, extra="{id: boulder, set: {cracks: 2}}")


RENAMES = """
    - version: 2.0.0
      rename:
        item/sword: blade
        scene/cave: cavern
        instance/town/boss: king
        var/run.coins: run.gold
        quest/hunt: chase
      remove: [instance/town/boulder]
    """


def second(sketch, more=""):
    names = {"item": "blade", "scene": "cavern", "boss": "king", "coins": "gold", "quest": "chase"}
    return write_version(sketch, "2.0.0", **names).write("migrations", RENAMES + more)


@pytest.fixture
def game(sketch):
    game = first(sketch).open()
    game.call("give_item", "sword", count=2)
    game.call("interact", "boss")
    game.set("boss.anger", 9)
    game.call("start_quest", "hunt")
    game.call("advance_objective", quest="hunt", objective="a")
    game.call("load_scene", "cave")
    game.set("bat.anger", 4)
    return game


def test_renames_carry_each_kind_of_thing_over(sketch, game, tmp_path, caplog):
    second(sketch)
    game.reload()
    assert caplog.text == ""
    assert [each.id for each in game.scenes] == ["cavern"]
    assert (game.call("count_item", "blade"), game.call("has_visited", "cavern")) == (3, True)
    assert (game.get("king.anger"), game.get("cavern/bat.anger")) == (9, 4)
    assert game.get("run") == {"gold": 50, "rank": 1}
    assert game.get("quests") == {"chase": {"status": "active", "objectives": {"a": 1}}}
    assert [game.call("exists", each) for each in ("boss", "boulder")] == [False, False]
    game.call("load_scene", "town")
    game.call("interact", "king")
    assert game.get("run.gold") == 50, "the rule is still spent"
    save_and_load(game, tmp_path)
    assert "parked" not in sketch.run("save", "show", tmp_path / "between.save")


def test_a_rename_carries_the_baseline_with_it(sketch):
    game = first(sketch).open()
    second(sketch)
    game.reload()
    game.call("give_item", "cake")
    sketch.write("archetypes/hero", "components: {bag: {slots: [{item: blade, count: 7}]}}")
    sketch.write("archetypes/ogre", "components: {state: {anger: 2}}")
    sketch.write("world", "{vars: {run: {gold: 5}}, instances: [{id: player, archetype: hero}]}")
    game.reload()
    assert [game.call("count_item", "blade", owner=each) for each in ("player", "guard")] == [1, 7]
    assert (game.get("king.anger"), game.get("run.gold")) == (2, 5)


def test_going_back_undoes_the_renames_and_going_forward_runs_no_action_twice(sketch, game, caplog):
    gift = "  then: [{give_item: {item: blade, to: player}}]"
    second(sketch, gift)
    game.reload()
    first(sketch)
    game.reload()
    assert "made with version 2.0.0 of the game" in caplog.text
    assert (game.call("count_item", "sword"), game.get("boss.anger")) == (4, 9)
    assert (game.get("run.coins"), game.scenes[0].id) == (50, "cave")
    second(sketch, gift)
    game.reload()
    assert (game.call("count_item", "blade"), game.get("run.gold")) == (4, 50)


def test_a_new_game_has_no_migration_even_after_a_visit_to_an_older_version(sketch):
    gift = "  then: [{add_money: 5}]"
    game = second(sketch, gift).open()
    game.set("run.gold", 8)
    for version in (first, lambda sketch: second(sketch, gift)):
        version(sketch)
        game.reload()
    assert (game.get("player.money"), game.get("run.gold")) == (0, 8)


def test_actions_read_the_old_names_before_anything_is_removed(sketch, game):
    game.call("give_item", "cake", count=3)
    game.set("run.rank", 6)
    second(
        sketch,
        """  then:
        - add_money: "=run.coins + boss.anger + town/boulder.cracks"
        - {count_item: sword, as: swords}
        - add_money: "=swords * 1000"
    - version: 2.0.0
      remove: [item/cake, var/run.rank]
      then:
        - {count_item: cake, as: cakes}
        - add_money: "=cakes * 10000 + run.rank * 100000"
    """,
    )
    (sketch.folder / "content/items/cake.yaml").unlink()
    sketch.write("world", "{vars: {run: {gold: 0}}, instances: [{id: player, archetype: hero}]}")
    assert sketch.faults() == []
    game.reload()
    assert game.get("player.money") == 633_061
    assert game.get("run") == {"gold": 50}
    sketch.write("items/cake", "{}")
    game.reload()
    assert game.call("count_item", "cake") == 0, "what was removed does not return"


def test_an_old_save_goes_through_every_later_entry(sketch, game):
    names = {"item": "sabre", "scene": "pit", "boss": "king", "coins": "gold", "quest": "chase"}
    write_version(sketch, "3.0.0", **names)
    sketch.write("scenes/town", "{next: pit, instances: [{id: guard}]}")
    sketch.write(
        "scenes/pit",
        "instances: [{id: bat, archetype: ogre}, {id: king, archetype: ogre, at: [7, 7]}]",
    )
    sketch.write(
        "migrations",
        """
    - version: 3.0.0
      rename: {item/blade: sabre, scene/cavern: pit, instance/town/king: pit/king}"""
        + RENAMES
        + "  then: [{give_item: blade}]",
    )
    assert sketch.faults() == []
    game.reload()
    assert (game.call("count_item", "sabre"), game.scenes[0].id) == (4, "pit")
    assert (game.get("pit/king.anger"), game.get("king.transform.x")) == (9, 7)


def test_a_removed_scene_and_archetype_are_deleted_and_play_goes_on(sketch, game, tmp_path):
    game.call("spawn", archetype="ogre", id="stray", scene="town")
    first(sketch).write("../game.yaml", f"{{id: sketch, version: 1.1.0, kits: {KITS}}}")
    for name in ("scenes/cave", "archetypes/ogre", "scripts/bribe"):
        (sketch.folder / f"content/{name}.yaml").unlink()
    sketch.write("scenes/town", "instances: [{id: guard, archetype: hero}, {id: boulder}]")
    sketch.write("migrations", "[{version: 1.1.0, remove: [scene/cave, archetype/ogre]}]")
    game.reload()
    assert [each.id for each in game.scenes] == ["town"]
    save_and_load(game, tmp_path)
    shown = sketch.run("save", "show", tmp_path / "between.save")
    assert ("parked" in shown, list(shown["host"]["scenes"])) == (False, ["town"])
    assert "stray" not in [each.get("name") for each in shown["host"]["entities"]]


def test_an_old_removal_spares_an_id_that_a_later_version_uses_again(sketch, game, tmp_path):
    first(sketch).write("../game.yaml", f"{{id: sketch, version: 3.0.0, kits: {KITS}}}")
    sketch.write(
        "scenes/cave", "instances: [{id: bat, archetype: ogre}, {id: elf, archetype: hero}]"
    )
    sketch.write("migrations", "[{version: 2.0.0, remove: [scene/cave, item/sword]}]")
    game.reload()
    assert (game.get("world.scene"), game.call("has_visited", "cave")) == ("cave", True)
    assert game.call("count_item", "sword", owner="elf") == 1, "new content is whole"
    assert game.call("count_item", "sword") == 3
    save_and_load(game, tmp_path)


def test_a_scene_whose_rename_is_blocked_is_still_known_by_its_id(sketch, game, tmp_path, caplog):
    first(sketch).write("../game.yaml", f"{{id: sketch, version: 3.0.0, kits: {KITS}}}")
    sketch.write("migrations", "[{version: 2.0.0, rename: {scene/cave: town}}]")
    game.reload()
    assert "rename-blocked" in caplog.text
    assert ([each.id for each in game.scenes], game.get("world.scene")) == (["cave"], "cave")
    save_and_load(game, tmp_path)


def test_a_rename_never_overwrites_what_play_made_under_the_new_name(sketch, game, caplog):
    game.set("run.gold", 7)
    second(sketch)
    game.reload()
    assert game.get("run") == {"coins": 50, "gold": 7, "rank": 1}
    assert "rename-blocked" in caplog.text


def test_a_plugin_has_its_own_migrations_and_follows_those_that_it_missed(sketch, game):
    def list_plugin(version):
        plugins = "[charms]" if version else "[]"
        text = (sketch.folder / "game.yaml").read_text()
        sketch.write("../game.yaml", text[:-1].split(", plugins")[0] + f", plugins: {plugins}}}")
        sketch.write(
            "../plugins/charms/kit.yaml",
            f"""
            id: charms
            version: {version or "1.0.0"}
            requires: {{inventory: "^1.0"}}
            state: {{wish: {{type: name, refersTo: item}}}}
            """,
        )

    list_plugin("1.0.0")
    sketch.write("../plugins/charms/content/items/clover.yaml", "{}")
    game.reload()
    game.call("give_item", "clover")
    game.set("charms.wish", "sword")
    second(sketch)
    game.reload()
    list_plugin("1.1.0")
    sketch.write("../plugins/charms/content/items/shamrock.yaml", "{}")
    sketch.write(
        "../plugins/charms/content/migrations.yaml",
        "[{version: 1.1.0, rename: {item/clover: shamrock}, then: [{add_money: 3}]}]",
    )
    game.reload()
    assert (game.get("charms.wish"), game.get("player.money")) == ("blade", 3)
    assert game.call("count_item", "shamrock") == 1


def without_cake(sketch, more):
    second(sketch, "- version: 2.0.0\n      remove: [item/cake]\n    " + more)
    (sketch.folder / "content/items/cake.yaml").unlink()
    return sketch


def test_nothing_is_removed_after_an_action_has_failed(sketch, game):
    game.call("give_item", "cake", count=5)
    without_cake(sketch, "  then: [{add_money: -5}]")
    game.reload()
    sketch.write("items/cake", "{}")
    game.reload()
    assert game.call("count_item", "cake") == 5


def test_what_a_migration_gives_fits_in_a_full_bag(sketch, game, caplog):
    while refusal_of_cake(game) is None:
        pass
    cakes = game.call("count_item", "cake")
    without_cake(sketch, "  then: [{count_item: cake, as: n}, {give_item: {item: pie, count: =n}}]")
    sketch.write("items/pie", "{}")
    game.reload()
    assert (game.call("count_item", "pie"), caplog.text) == (cakes, "")


def refusal_of_cake(game):
    try:
        game.call("give_item", "cake", count=50)
    except kithost.Refused as refused:
        return refused.code
    return None


def test_going_back_leaves_a_merged_item_alone(sketch, game):
    game.call("give_item", "cake", count=7)
    second(sketch, "- {version: 2.0.0, rename: {item/blade: cake}}")
    sketch.write("archetypes/hero", "components: {bag: {}}")
    (sketch.folder / "content/items/blade.yaml").unlink()
    game.reload()
    assert game.call("count_item", "cake") == 10
    first(sketch)
    game.reload()
    assert [game.call("count_item", each) for each in ("cake", "sword")] == [10, 0]


def test_the_player_is_never_removed(sketch, game):
    second(sketch, "- {version: 2.0.0, remove: [instance/player]}")
    assert sketch.faults() == ["migrations.yaml:9 bad-migration"]
    game.reload()
    assert game.call("count_item", "blade") == 3


@pytest.mark.parametrize(
    ("action", "code"),
    [("{count_item: old_kye}", "dangling-reference"), ("{add_money: =run.gld}", "unknown-path")],
)
def test_a_name_that_an_action_may_have_misspelt_is_warned_of(sketch, action, code):
    assert second(sketch, f"  then: [{action}]").faults() == [f"migrations.yaml:9 {code}"]


def test_against_finds_an_entry_that_will_not_run_and_a_misspelt_removal(sketch, tmp_path):
    old = shutil.copytree(first(sketch).folder, tmp_path / "old")

    def found():
        diagnostics = sketch.run("check", sketch.folder, "--against", old)["diagnostics"]
        return [(each["code"], each.get("hint")) for each in diagnostics]

    sketch.write("migrations", "[{version: 1.0.0, then: [{add_money: 5}]}]")
    assert found() == [("unmigrated", "give it, and game.yaml, a version above 1.0.0")]
    first(sketch).write("../game.yaml", f"{{id: sketch, version: 2.0.0, kits: {KITS}}}")
    sketch.write("migrations", "[{version: 2.0.0, remove: [instance/town/bolder]}]")
    assert found() == [("bad-migration", 'did you mean "town/boulder"?')]


def test_a_refused_action_is_reported_with_its_line(sketch, game, caplog):
    second(sketch, "  then: [{add_money: -5}]")
    game.reload()
    assert "migrations.yaml:9" in caplog.text
    assert "migration-failed" in caplog.text


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ("{rename: {item/sword: blade}}", "missing-key"),
        ("{version: 3.0.0}", "bad-migration"),
        ("{version: two}", "bad-version"),
        ("{version: 2.0.0, renames: {}}", "unknown-key"),
        ("{version: 2.0.0, rename: {sword: blade}}", "bad-migration"),
        ("{version: 2.0.0, rename: {itme/sword: blade}}", "bad-migration"),
        ("{version: 2.0.0, rename: {item/sword: sword}}", "bad-migration"),
        ("{version: 2.0.0, rename: {item/sword: blad}}", "dangling-reference"),
        ("{version: 2.0.0, rename: {instance/town/boss: kong}}", "dangling-reference"),
        ("{version: 2.0.0, rename: {var/run.coins: run.gld}}", "dangling-reference"),
        ("{version: 2.0.0, rename: {item/sword: blade, item/blade: cake}}", "bad-migration"),
        ("{version: 2.0.0, then: [{give_item: sword}]}", "dangling-reference"),
        ("{version: 2.0.0, then: [{if: {has_item: blad}, then: []}]}", "dangling-reference"),
        ("{version: 2.0.0, then: [{set_state: {run.gld: 1}}]}", "unknown-path"),
    ],
)
def test_check_finds_a_slip_in_a_migration(sketch, entry, code):
    assert second(sketch).write("migrations", f"\n- {entry}").faults() == [
        f"migrations.yaml:1 {code}"
    ]


def test_check_against_lists_what_has_gone_with_no_migration(sketch, tmp_path):
    old = first(Sketch(tmp_path / "old", None))
    old.write("../kits/k/kit.yaml", "{id: k, version: 1.0.0, state: {a: i32, b: i32, c: i64}}")
    old.write("../game.yaml", f"{{id: sketch, version: 1.0.0, kits: {{k: {{}}, {KITS[1:]}}}")
    second(sketch).write("../kits/k/kit.yaml", "{id: k, version: 1.0.0, state: {a: i64, c: i32}}")
    sketch.write("../game.yaml", f"{{id: sketch, version: 2.0.0, kits: {{k: {{}}, {KITS[1:]}}}")

    def gone():
        found = sketch.run("check", sketch.folder, "--against", old.folder)["diagnostics"]
        assert {each["code"] for each in found} == {"unmigrated"}
        return [each["message"].split(" to ")[-1].split(", ")[0] for each in found]

    fields = "old saves may hold data of the kit k that has no place now: state.b; state.c"
    assert gone() == [fields]
    (sketch.folder / "content/migrations.yaml").unlink()
    assert set(gone()) == {
        *("item/sword", "scene/cave", "quest/hunt", "var/run.coins", fields),
        *("instance/town/boss", "instance/town/boulder", "instance/cave/bat"),
    }
