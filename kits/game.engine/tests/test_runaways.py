"""A mistake in a data plugin's rules costs only that plugin."""

import kithost
import pytest

# Each is the plugin's script, with its mistake on line 2, and then any script of the game's.
ACCIDENTS = {
    "event-loop": ("{when: [spark, ping], then: {emit: ping}}", ""),
    "doubling-events": ("{when: [spark, ping], then: [{emit: ping}, {emit: ping}]}", ""),
    "state-loop": ("{when: [spark, {state: story.n}], then: {add_state: {story.n: 1}}}", ""),
    "through-a-kit": (
        "{when: [spark, money-change], then: {add_money: {amount: 1, to: player}}}",
        "",
    ),
    "through-the-games-rule": (
        "{when: [spark, pong], then: {emit: ping}}",
        "rules: [{when: ping, then: {emit: pong}}]",
    ),
    "multiplied-by-the-games-rule": (
        "{when: [spark, pong], then: {emit: ping}}",
        "rules: [{when: ping, then: {for_each: =range(1000), as: i, then: {emit: pong}}}]",
    ),
    "starts-the-games-own-loop": (
        "{when: spark, then: {emit: ping}}",
        "rules: [{when: ping, then: {emit: ping}}]",
    ),
    "scene-loop": ("{when: [spark, scene-entered], then: {load_scene: cellar}}", ""),
    "scene-loop-with-the-game": (
        "{when: [spark, {scene: {entered: hall}}], if: =story.lit, then: {load_scene: cellar}}",
        "rules: [{when: {scene: {entered: cellar}}, then: {load_scene: hall}}]",
    ),
    "many-scene-changes": (
        "{when: spark, then: {for_each: =range(500), as: i, then: {load_scene: cellar}}}",
        "",
    ),
    "edit-loop": (
        "{when: [spark, data-change], then: [{add_state: {story.n: 1}},"
        " {patch_data: {target: scene/cellar, merge: {title: \"='t' + story.n\"}}}]}",
        "",
    ),
    "doubling-delays": (
        "{when: [spark, ping], then: [{delay: 1, then: {emit: ping}}, {delay: 1}, {emit: ping}]}",
        "",
    ),
    "delays-that-never-end": (
        "{when: tick, if: =story.lit, then: {for_each: =range(9000), as: i, then: {delay: 99999}}}",
        "",
    ),
    "doubling-spawns": (
        "{when: tick, if: =story.lit, then: {for_each: {archetype: door}, then: {spawn: door}}}",
        "",
    ),
    "spawn-loop": (
        "{when: [spark, spawned], if: =story.lit, then: [{spawn: door}, {spawn: door}]}",
        "",
    ),
    "nested-for-each": (
        "{when: spark, then: "
        + "{for_each: {archetype: door}, then: " * 40
        + "{let: {x: 1}}"
        + "}" * 41,
        "",
    ),
    "nested-lists": (
        "{when: spark, then: {for_each: =range(9999), as: i, then:"
        " {for_each: =range(9999), as: j, then: []}}}",
        "",
    ),
    "recursion": (
        "{then: [{try: {call: oops}}, {call: oops}]}\n- {when: spark, then: {call: oops}}",
        "",
    ),
    "growing-text": (
        "{when: tick, if: =story.lit, then: {set_state: {log.a: \"=log.a + log.a + 'x'\"}}}",
        "",
    ),
    "growing-list": (
        '{when: tick, if: =story.lit, then: {set_state: {log.a: "=[log.a, log.a]"}}}',
        "",
    ),
    "deepening-list": (
        "{when: spark, then: {for_each: =range(200), as: i,"
        ' then: {set_state: {log.a: "=[log.a]"}}}}',
        "",
    ),
}


@pytest.fixture
def modded(sketch):
    sketch.write(
        "../game.yaml",
        """
        id: sketch
        kits: {game.engine: {config: {sceneFlow: {start: hall}}}, inventory: {}}
        plugins: [bystander, oops]
        """,
    )
    sketch.write(
        "world",
        """
        vars: {story: {lit: false, n: 0, ticks: 0, own: 0, seen: 0, fine: 0}, log: {}}
        instances: [{id: player, at: [2, 3]}]
        """,
    )
    sketch.write("events", "{spark: {}, ping: {}, pong: {}, seen: {}}")
    sketch.write("archetypes/door", "components: {state: {knocks: 0}}")
    sketch.write("scenes/hall", "{next: cellar, instances: [{archetype: door}, {archetype: door}]}")
    sketch.write("scenes/cellar", "{}")
    sketch.write(
        "scripts/clock",
        """
        rules:
          - {when: tick, then: [{add_state: {story.ticks: 1}}]}
          - {when: spark, then: [{set_state: {story.lit: true}}]}
        """,
    )
    write_plugin(
        sketch,
        "oops",
        {"content/scripts/other": "rules: [{when: tick, then: {add_state: {story.fine: 1}}}]"},
    )
    watch = """
        rules:
          - {when: [ping, money-change, scene-entered, {state: story.n}], then: {emit: seen}}
          - {when: [seen, tick], then: {add_state: {story.seen: 1}}}
        """
    write_plugin(sketch, "bystander", {"content/scripts/watch": watch})
    return sketch


def write_plugin(sketch, name, files, version="1.0.0"):
    manifest = f"{{id: {name}, version: {version}, requires: {{game.engine: '*', inventory: '*'}}}}"
    for path, text in ({"kit": manifest} | files).items():
        sketch.write(f"../plugins/{name}/{path}", text)


def write_accident(sketch, name, version="1.0.0"):
    rule, games_own = ACCIDENTS[name]
    write_plugin(sketch, "oops", {"content/scripts/oops": f"rules:\n- {rule}"}, version)
    if games_own:
        sketch.write("scripts/own", games_own)


def stops(caplog):
    """Each warning that a script was switched off, as "FILE:LINE"."""
    found = [getattr(record, "diagnostic", None) for record in caplog.records]
    caplog.clear()
    return [
        f"{str(each.file).split('/plugins/')[-1]}:{each.line}"
        for each in found
        if each and each.code == "script-stopped"
    ]


def stopped(game):
    return [each["script"] for each in game.get("world.stopped-scripts.scripts")]


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_only_the_script_at_fault_is_switched_off(modded, accident, caplog):
    write_accident(modded, accident)
    if accident == "scene-loop":
        modded.write("scenes/cellar", "world: {kit: game.engine, config: {tick: {maxCatchUp: 9}}}")
    game = kithost.Game(modded.folder)
    game.call("emit", event="spark")
    game.step(40)
    assert stops(caplog) == ["oops/content/scripts/oops.yaml:2"]
    assert stopped(game) == ["script/oops"]

    seen = game.get("story.seen")
    game.call("emit", event="spark")
    game.step(5)
    assert stops(caplog) == []
    assert game.get("story.ticks") == game.get("story.fine") == 45
    assert game.get("story.seen") == seen + 5
    # What it had pending is gone, so the save is small.
    assert len(game.columns("instance")["archetype"]) <= 1001
    if "growing" not in accident:
        game.save(modded.folder / "after.save")
        assert (modded.folder / "after.save").stat().st_size < 500_000


def test_the_games_own_loop_still_stops_the_world(modded):
    modded.write("scripts/own", "rules: [{when: ping, then: {emit: ping}}]")
    with pytest.raises(kithost.Error) as failure:
        modded.open().call("emit", event="ping")
    assert failure.value.diagnostics[0].code == "event-loop"


def test_an_action_that_a_patch_added_is_switched_off_alone(modded, caplog):
    modded.write(
        "scripts/own",
        "rules: [{when: ping, then: [{add_state: {story.n: 1}}, {add_state: {story.own: 1}}]}]",
    )
    patch = (
        "\n- {target: script/own, patch: [{op: add, path: /rules/0/then/1, value: {emit: ping}}]}"
    )
    write_plugin(modded, "oops", {"patches/own": "# A comment." + patch})
    game = modded.open()
    game.call("emit", event="ping")
    assert stops(caplog) == ["oops/patches/own.yaml:2"]
    rounds = game.get("story.own")
    assert rounds == game.get("story.n") > 10
    game.call("emit", event="ping")
    assert game.get("story.own") == rounds + 1


def test_a_trigger_that_a_patch_added_is_switched_off_alone(modded, caplog):
    modded.write(
        "scripts/own", "rules: [{when: [spark], then: [{emit: ping}, {add_state: {story.own: 1}}]}]"
    )
    patch = "- {target: script/own, patch: [{op: add, path: /rules/0/when/-, value: ping}]}"
    write_plugin(modded, "oops", {"patches/own": patch})
    game = modded.open()
    game.call("emit", event="spark")
    assert stops(caplog) == ["oops/patches/own.yaml:1"]
    rounds = game.get("story.own")
    game.call("emit", event="spark")
    assert game.get("story.own") == rounds + 1


def test_a_hook_that_sends_scenes_round_is_switched_off(modded, caplog):
    modded.write(
        "scripts/own", "rules: [{when: {scene: {entered: cellar}}, then: {load_scene: hall}}]"
    )
    hook = "{hook: engine.scene.change, match: {from: cellar}, set: {to: cellar}}"
    write_plugin(modded, "oops", {"content/hooks/trap": hook})
    game = modded.open()
    game.call("load_scene", "cellar")
    assert stops(caplog) == ["oops/content/hooks/trap.yaml:1"]
    assert game.get("world.scene") == "hall"


def test_a_scene_loop_that_waits_for_assets_is_ended(modded, caplog):
    write_accident(modded, "scene-loop-with-the-game")
    for scene in ("hall", "cellar"):
        modded.write(f"assets/{scene}.txt", scene)
        modded.write(f"scenes/{scene}", f"assets: [{scene}]")
    game = modded.open()
    game.call("emit", event="spark")
    game.step(3)
    assert stops(caplog) == ["oops/content/scripts/oops.yaml:2"]
    assert game.get("world.scene") == "hall"


@pytest.mark.parametrize(
    "state",
    [
        "{transitions: [{when: ping, to: NEXT, then: {emit: ping}}]}",
        "{transitions: [{when: [ping, state-change], to: NEXT}]}",
    ],
)
def test_a_state_machines_loop_is_ended(modded, caplog, state):
    modded.write(
        "../game.yaml",
        "{id: sketch, kits: {game.engine: {}, inventory: {}, behavior: {}}, plugins: [oops]}",
    )
    states = f"{{a: {state.replace('NEXT', 'b')}, b: {state.replace('NEXT', 'a')}}}"
    machine = f"{{on: player, initial: a, states: {states}}}"
    write_plugin(modded, "oops", {"content/statemachines/flip": machine})
    game = modded.open()
    game.step()
    game.call("emit", event="ping")
    game.step()
    assert set(stops(caplog)) == {"oops/content/statemachines/flip.yaml:1"}


def test_an_honest_plugin_in_a_large_world_is_left_alone(modded, caplog):
    script = """
        on: {archetype: door}
        rules:
          - {when: tick, then: [{add_state: {knocks: 1}}, {emit: {event: knock, door: self}}]}
          - when: {event: knock, match: {door: self}}
            then: [{delay: 2}, {add_state: {story.n: 1}}]
        """
    fill = """
        rules:
          - {when: spark, then: {for_each: =range(9998), as: i, then: {spawn: door}}}
          - {when: {state: story.own}, if: =story.own < 40, then: {add_state: {story.own: 1}}}
        """
    modded.write("events", "{spark: {}, ping: {}, seen: {}, knock: {fields: {door: entity}}}")
    write_plugin(modded, "oops", {"content/scripts/oops": script, "content/scripts/fill": fill})
    game = kithost.Game(modded.folder)
    game.call("emit", event="spark")
    game.set("story.own", 1)
    game.step(4)
    assert stops(caplog) == []
    assert (game.get("story.n"), game.get("story.own")) == (20_000, 40)


def test_it_stays_off_in_a_save_until_the_plugin_changes(modded, caplog, tmp_path):
    write_accident(modded, "state-loop")
    game = modded.open()
    game.call("emit", event="spark")
    game.save(tmp_path / "off.save")
    assert len(stops(caplog)) == 1

    def is_tried():
        loaded = modded.open()
        loaded.load(tmp_path / "off.save")
        loaded.call("emit", event="spark")
        return loaded.get("story.n") != game.get("story.n")

    assert not is_tried()
    write_accident(modded, "state-loop", version="1.0.1")
    assert is_tried()
    mended = "rules: [{when: spark, then: {add_state: {story.n: 1}}}]"
    write_plugin(modded, "oops", {"content/scripts/oops": mended}, version="1.0.0")
    assert is_tried()


def test_a_replay_and_a_restored_world_do_the_same_at_the_same_tick(modded, tmp_path):
    write_accident(modded, "growing-text")
    game = modded.open(record=tmp_path / "it.replay")
    game.call("emit", event="spark")
    game.step(5)
    before = game.snapshot()
    game.step(20)
    after = game.hash()
    assert stopped(game) == ["script/oops"]
    game.stop_recording()
    assert kithost.replay(modded.folder, tmp_path / "it.replay").game.hash() == after
    game.restore(before)
    game.step(20)
    assert game.hash() == after


def test_run_names_the_plugin_its_file_and_its_line(modded):
    write_accident(modded, "event-loop")
    modded.write("scripts/own", "rules: [{when: {every: 3}, then: {emit: spark}}]")
    result = modded.run("run", modded.folder, "--ticks", "9")
    (warning,) = [each for each in result["diagnostics"] if each["code"] == "script-stopped"]
    assert result["tick"] == 9
    assert warning["file"].endswith("oops/content/scripts/oops.yaml")
    assert warning["line"] == 2
    assert warning["message"].startswith('in the plugin oops: its part of "script/oops"')
