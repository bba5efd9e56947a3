import shutil

import pytest
from sketch import refusal, save_and_load

DAILY_STAMINA = """
    on: player
    initial: rested
    states:
      rested: {transitions: [{if: [{var: player.stamina, lte: 30}], to: tired, then: [{notify: tired}]}]}
      tired: {transitions: [{when: {event: day-start}, to: rested, then: [{set_state: {player.stamina: 100}}]}]}
"""  # noqa: E501

DOOR = """
    on: {archetype: door}
    initial: shut
    states:
      shut:
        onEnter: [{notify: enter-shut}]
        onExit: [{notify: exit-shut}]
        transitions: [{when: {interact: self}, to: open, then: [{notify: creak}]}]
      open:
        onEnter: [{notify: enter-open}]
        transitions: [{when: {interact: self}, to: shut}]
"""


@pytest.fixture
def house(sketch):
    sketch.kits("behavior: {}")
    sketch.write("archetypes/door", "{}")
    sketch.write("events", "{bell: {fields: {times: i32}}}")
    return sketch.write(
        "world",
        """
        vars: {count: 0, scared: false, hungry: false}
        instances:
          - {id: player, set: {stamina: 100}}
          - {id: front, archetype: door}
          - {id: back, archetype: door, tags: [wooden]}
        """,
    )


def machine(sketch, text):
    return sketch.write("statemachines/m", text)


def state(game, entity="world"):
    return game.get(f"{entity}.states.m")


def moves(events):
    return [(each.data["from"], each.data["to"]) for each in events]


def keys(notices):
    return [each.data["key"] for each in notices]


def test_daily_stamina(house):
    house.kits("behavior: {}, calendar: {config: {ticksPerDay: 10}}")
    assert house.write("statemachines/daily-stamina", DAILY_STAMINA).faults() == []
    game = house.open()
    changes, notices = game.watch("state-change"), game.watch("notice")
    game.step(2)
    game.set("player.stamina", 30)
    game.step(7)
    assert (game.get("player.states.daily-stamina"), keys(notices)) == ("tired", ["tired"])
    game.step()
    assert game.get("player.stamina") == 100
    assert moves(changes) == [("rested", "tired"), ("tired", "rested")]
    assert changes[0].data["machine"] == "daily-stamina"


def test_no_content_adds_nothing_to_the_hash(house):
    with_kit = house.open()
    without = house.kits("game.engine: {}").open()
    with_kit.step(5)
    without.step(5)
    assert with_kit.hash() == without.hash()


def test_one_transition_for_an_event_runs_exit_then_and_entry(house):
    game = machine(house, DOOR).open()
    notices = game.watch("notice")
    game.step(2)
    assert keys(notices) == ["enter-shut"] * 2
    game.call("interact", "front")
    assert keys(notices)[2:] == ["exit-shut", "creak", "enter-open"]
    assert (state(game, "front"), state(game, "back")) == ("open", "shut")


def test_entry_actions_come_before_a_trigger_that_beats_the_first_tick(house):
    game = machine(house, DOOR).open()
    notices = game.watch("notice")
    game.call("interact", "front")
    assert keys(notices) == ["enter-shut", "exit-shut", "creak", "enter-open"]


def test_the_first_that_holds_wins_and_reads_the_event(house):
    game = machine(
        house,
        """
        initial: quiet
        states:
          quiet:
            transitions:
              - {when: {event: bell}, if: [{var: event.times, gt: 5}], to: deaf}
              - {when: {event: bell, match: {times: 2}}, to: two}
              - {when: {event: bell}, to: other, then: [{set_state: {world.heard: =event.times}}]}
          deaf: {}
          two: {}
          other: {}
        """,
    ).open()
    start = game.snapshot()
    for times, expected in [(9, "deaf"), (2, "two"), (3, "other")]:
        game.restore(start)
        game.call("emit", "bell", times=times)
        assert state(game) == expected
    assert game.get("world.heard") == 3


def test_each_entity_takes_one_step_for_each_event_and_tick(house):
    game = machine(
        house,
        """
        on: {archetype: door}
        initial: a
        states:
          a: {transitions: [{when: {event: bell}, to: b}]}
          b: {transitions: [{when: {event: bell}, to: c}]}
          c: {transitions: [{to: d}]}
          d: {transitions: [{to: a}]}
        """,
    ).open()
    for expected in "bc":
        game.call("emit", "bell")
        assert state(game, "front") == state(game, "back") == expected
    for expected in "daa":
        game.step()
        assert state(game, "front") == state(game, "back") == expected


@pytest.mark.parametrize("trigger", ["", "when: {event: bell}, "])
def test_transitions_from_any_state_come_first_and_do_not_take_turns(house, trigger):
    game = machine(
        house,
        f"""
        initial: idle
        transitions:
          - {{{trigger}if: [{{var: scared, eq: true}}], to: flee}}
          - {{{trigger}if: [{{var: hungry, eq: true}}], to: eat}}
          - {{{trigger}from: eat, if: [{{var: count, eq: 2}}], to: idle}}
        states:
          idle: {{transitions: [{{{trigger}if: [{{var: scared, eq: true}}], to: eat}}]}}
          flee: {{transitions: [{{{trigger}then: [{{add_state: {{world.steps: 1}}}}]}}]}}
          eat: {{}}
        """,
    ).open()
    changes = game.watch("state-change")

    def three_times(**values):
        for path, value in values.items():
            game.set(path, value)
        for _ in range(3):
            game.call("emit", "bell") if trigger else game.step()

    game.set("world.steps", 0)
    three_times(scared=True, hungry=True, count=2)
    assert game.get("world.steps") == (0 if trigger else 2)
    three_times(scared=False)
    three_times(hungry=False)
    onward = [(left, entered) for left, entered in moves(changes) if left != entered]
    assert onward == [("idle", "flee"), ("flee", "eat"), ("eat", "idle")]
    assert len(changes) - len(onward) == (4 if trigger else 0)


@pytest.mark.parametrize(
    ("cause", "is_entered"),
    [
        ("when: {event: bell}", True),
        ("at: {tickInDay: 2}", True),
        ("if: [{not: {var: count}}]", False),
    ],
)
def test_a_trigger_or_time_from_any_state_enters_the_present_one_again(house, cause, is_entered):
    house.kits("behavior: {}, calendar: {}")
    game = machine(
        house,
        f"""
        initial: idle
        transitions: [{{{cause}, to: idle, then: [{{notify: between}}]}}]
        states: {{idle: {{onEnter: [{{notify: enter}}], onExit: [{{notify: exit}}]}}}}
        """,
    ).open()
    game.step()
    notices = game.watch("notice")
    game.call("emit", "bell")
    game.step(5)
    assert keys(notices) == (["exit", "between", "enter"] if is_entered else [])


@pytest.mark.parametrize("wait", ["after: 3", "when: {after: 3}", "after: {ticks: 3}"])
def test_after_counts_ticks_in_the_state_across_a_save(house, tmp_path, wait):
    game = machine(
        house, f"{{initial: a, states: {{a: {{transitions: [{{{wait}, to: a}}]}}}}}}"
    ).open()
    changes = game.watch("state-change")
    for _ in range(9):
        game.step()
        save_and_load(game, tmp_path)
    assert [each.tick for each in changes] == [2, 5, 8]


def test_after_guards_a_trigger(house):
    game = machine(
        house,
        "{initial: a, states: {a: {transitions: [{when: {event: bell}, after: 2, to: b}]}, b: {}}}",
    ).open()
    game.step()
    game.call("emit", "bell")
    game.step(5)
    assert state(game) == "a"
    game.call("emit", "bell")
    assert state(game) == "b"


def test_an_entity_spawned_later_starts_at_once(house):
    game = machine(house, DOOR).open()
    game.step()
    notices, starts = game.watch("notice"), game.watch("machine-start")
    game.call("spawn", "door", id="side")
    assert (state(game, "side"), keys(notices), len(starts)) == ("shut", ["enter-shut"], 1)


def test_a_machine_follows_its_tag(house, tmp_path):
    game = machine(house, "{on: {tag: wooden}, initial: dry, states: {dry: {}}}").open()
    stops = game.watch("machine-stop")
    game.set("front.tags", ["wooden"])
    game.set("back.tags", [])
    assert (state(game, "front"), len(stops)) == ("dry", 1)
    assert refusal(game, "get_machine_state", "m", target="back") == "not-running"
    save_and_load(game, tmp_path)


@pytest.mark.parametrize(("on", "goes_on"), [("cat", 1), ("{tag: pet/cat}", 1), ("hall/cat", 0)])
def test_an_entity_changes_scene(house, tmp_path, on, goes_on):
    house.kits("behavior: {}, game.engine: {config: {sceneFlow: {start: hall}}}")
    house.write("scenes/hall", "{next: yard, instances: [{id: cat, tags: [pet/cat]}]}")
    house.write("scenes/yard", "{entries: {gate: [1, 1]}}")
    game = machine(house, f"{{on: {on}, initial: a, states: {{a: {{}}}}}}").open()
    assert state(game, "cat") == "a"
    game.call("teleport", "yard/gate", target="cat")
    assert len(game.entities("machines")) == goes_on
    save_and_load(game, tmp_path)


def test_actions_may_edit_their_own_machine_and_wait(house, tmp_path):
    game = machine(
        house,
        """
        initial: a
        states:
          a:
            onEnter:
              - patch_data: {target: statemachine/m, merge: {transitions: [{after: 2, to: b}]}}
              - {delay: 5, then: [{add_state: {count: 1}}]}
          b: {forced: true}
        """,
    ).open()
    for _ in range(9):
        game.step()
        save_and_load(game, tmp_path)
    assert (state(game), game.get("count")) == ("b", 1)


def test_a_write_to_the_path_is_put_back(house, tmp_path):
    game = machine(house, DOOR).open()
    game.set("front.states.m", "open")
    assert state(game, "front") == "shut"
    game.call("set_component", "machines", target="front", remove=True)
    assert state(game, "front") == "shut"
    save_and_load(game, tmp_path)


@pytest.mark.parametrize("where", ["onExit", "then", "onEnter"])
def test_actions_may_end_the_entity(house, where):
    def at(key):
        return "[{despawn: self}]" if key == where else "[]"

    game = machine(
        house,
        f"""
        on: {{archetype: door}}
        initial: a
        states:
          a: {{onExit: {at("onExit")}, transitions: [{{to: b, then: {at("then")}}}]}}
          b: {{onEnter: {at("onEnter")}}}
        """,
    ).open()
    game.step(2)
    assert game.entities("machines") == []


def test_a_refused_action_does_not_stop_the_transition(house):
    game = machine(
        house,
        """
        initial: a
        states:
          a: {transitions: [{to: b, then: [{set_machine_state: a}, {notify: never}]}]}
          b: {onEnter: [{notify: entered}]}
        """,
    ).open()
    notices, refused = game.watch("notice"), game.watch("action-refused")
    game.step()
    assert (state(game), keys(notices), refused[0].data["code"]) == ("b", ["entered"], "busy")


def test_a_long_chain_of_forcing_is_refused_and_the_world_goes_on(house):
    for n in range(40):
        force = f"{{set_machine_state: {{machine: m{(n + 1) % 40}, state: down}}}}"
        house.write(
            f"statemachines/m{n}",
            f"{{initial: up, states: {{up: {{}}, down: {{forced: true, onEnter: [{force}]}}}}}}",
        )
    game = house.open()
    game.call("set_machine_state", "down", machine="m0")
    assert list(game.get("world.states").values()).count("down") == 8


def test_verbs_read_test_and_force(house):
    house.write("statemachines/mood", "{on: player, initial: calm, states: {calm: {}}}")
    game = machine(house, DOOR).open()
    game.step()
    notices = game.watch("notice")
    game.command("set_machine_state", {"state": "open"}, subject="back")
    assert keys(notices) == ["exit-shut", "enter-open"]
    assert game.call("get_machine_state", "m", target="back") == "open"
    assert game.call("get_machine_state", "mood") == "calm"
    assert game.call("in_state", "calm")
    assert not game.call("in_state", "open", target="front")
    assert refusal(game, "in_state", "open") == "ambiguous"
    assert refusal(game, "in_state", "ajar") == "no-such-state"
    assert refusal(game, "set_machine_state", "calm", machine="m") == "no-such-state"
    assert refusal(game, "set_machine_state", "open", target="player") == "not-running"


def test_a_hook_cancels_or_redirects(house):
    house.write("hooks/no", "{hook: before-state-change, match: {to: b}, cancel: true}")
    house.write("hooks/other", "{hook: before-state-change, match: {to: c}, set: {to: d}}")
    house.write("hooks/lost", "{hook: before-state-change, match: {to: a}, set: {to: nowhere}}")
    game = machine(
        house,
        """
        initial: a
        states: {a: {transitions: [{to: b}, {to: c}]}, b: {}, c: {}, d: {forced: true}}
        """,
    ).open()
    game.step()
    assert state(game) == "d"
    assert refusal(game, "set_machine_state", "b") == "cancelled"
    assert refusal(game, "set_machine_state", "a") == "no-such-state"


@pytest.mark.parametrize("leave", ["load_scene", "push_scene"])
@pytest.mark.parametrize("everywhere", [False, True])
def test_only_a_machine_that_runs_everywhere_goes_on_outside_running_scenes(
    house, leave, everywhere
):
    house.kits("behavior: {}, game.engine: {config: {sceneFlow: {start: hall}}}")
    house.write("scenes/hall", "{next: yard, instances: [{id: cat}]}").write("scenes/yard", "{}")
    game = machine(
        house,
        f"""
        on: cat
        everywhere: {everywhere}
        initial: a
        states:
          a: {{transitions: [{{after: 3, to: b}}]}}
          b: {{transitions: [{{when: {{event: bell}}, to: c}}]}}
          c: {{}}
        """,
    ).open()
    game.step(2)
    game.call(leave, "yard")
    game.step(5)
    assert state(game, "hall/cat") == ("b" if everywhere else "a")
    game.call("set_machine_state", "b")
    game.call("emit", "bell")
    assert state(game, "hall/cat") == ("c" if everywhere else "b")


@pytest.mark.parametrize("on", ["", "on: {scene: hall}"])
def test_a_machine_of_the_world_or_a_scene_hears_of_other_entities(house, on):
    house.kits("behavior: {}, game.engine: {config: {sceneFlow: {start: hall}}}")
    house.write("scenes/hall", "{instances: [{id: cat, set: {fed: false}}]}")
    game = machine(
        house,
        f"""
        {on}
        initial: a
        states:
          a:
            transitions: [{{when: {{interact: cat}}, to: b, then: {{set_state: {{fed: true}}}}}}]
          b: {{transitions: [{{when: {{interact: front}}, to: c}}]}}
          c: {{}}
        """,
    ).open()
    game.call("interact", "cat")
    assert (game.call("get_machine_state", "m"), game.get("cat.fed")) == ("b", True)
    game.call("interact", "front")
    assert game.call("get_machine_state", "m") == "c"


def test_entry_actions_wait_for_their_scene(house):
    house.kits("behavior: {}, game.engine: {config: {sceneFlow: {start: hall}}}")
    house.write("scenes/hall", "{next: yard}").write("scenes/yard", "{instances: [{id: cat}]}")
    game = machine(
        house, "{on: [cat, {scene: yard}], initial: a, states: {a: {onEnter: [{notify: hi}]}}}"
    ).open()
    notices = game.watch("notice")
    game.step(3)
    assert keys(notices) == []
    game.call("load_scene", "yard")
    game.step(3)
    assert keys(notices) == ["hi", "hi"]


def test_a_machine_joins_an_older_save(house, tmp_path):
    house.open().save(tmp_path / "old.save")
    game = machine(house, DOOR).open(load=tmp_path / "old.save")
    notices = game.watch("notice")
    game.step()
    assert (state(game, "back"), keys(notices)) == ("shut", ["enter-shut"] * 2)


def test_a_save_goes_by_names(house, tmp_path, caplog):
    save = tmp_path / "old.save"
    game = machine(house, DOOR).open()
    game.call("interact", "front")
    game.save(save)
    machine(house, DOOR.replace("states:", "states:\n      ajar: {forced: true}"))
    assert state(house.open(load=save), "front") == "open"

    machine(house, DOOR.replace("open", "wide"))
    assert state(house.open(load=save), "front") == "shut"
    assert 'm of front was in the state "open", which has gone' in caplog.text


def test_a_machine_that_has_gone_waits_for_its_return(house, tmp_path):
    game = machine(house, DOOR).open()
    game.call("interact", "front")
    (house.folder / "content/statemachines/m.yaml").unlink()
    house.write("statemachines/other", "{on: front, initial: a, states: {a: {}}}")
    game.reload()
    game.call("interact", "front")
    game.step()
    machine(house, DOOR)
    game.reload()
    assert game.get("front.states") == {"m": "open", "other": "a"}


@pytest.mark.parametrize("new_id", ["m", "hinge"])
def test_a_migration_renames_a_state(house, tmp_path, caplog, new_id):
    def version(number):
        house.write("../game.yaml", f"{{id: sketch, version: {number}, kits: {{behavior: {{}}}}}}")

    version("1.0.0")
    game = machine(house, DOOR).open()
    game.call("interact", "front")
    old = shutil.copytree(house.folder, tmp_path / "old")

    version("2.0.0")
    (house.folder / "content/statemachines/m.yaml").unlink()
    house.write(f"statemachines/{new_id}", DOOR.replace("open", "ajar"))
    found = house.run("check", house.folder, "--against", old)["diagnostics"]
    assert any("state/m/open" in each["message"] for each in found)

    renames = "state/m/open: ajar" + (", statemachine/m: hinge" if new_id != "m" else "")
    house.write("migrations", f"[{{version: 2.0.0, rename: {{{renames}}}}}]")
    assert house.run("check", house.folder, "--against", old)["diagnostics"] == []
    game.reload()
    assert (game.get("front.states"), caplog.text) == ({new_id: "ajar"}, "")

    shutil.rmtree(house.folder)
    old.rename(house.folder)
    game.reload()
    assert game.get("front.states") == {"m": "open"}


def test_check_finds_every_fault(house):
    house.write("statemachines/odd", "{initial: [], states: {a: 3, b: {transitions: [7]}}}")
    machine(
        house,
        """
        on: front
        initial: shutt
        transitions: [{from: nowhere, to: shut}]
        states:
          shut:
            onEnter: [{no_such_verb: 1}]
            transitions:
              - {to: opne}
              - {when: {event: no-such-event}, to: open}
              - {after: soon, to: open}
              - {if: []}
              - {at: {tickInDay: 3}, to: open}
          open: {}
        """,
    )
    assert house.faults() == sorted(
        ["odd.yaml:1 wrong-type"] * 3
        + [f"m.yaml:{line} unknown-state" for line in (2, 3, 8)]
        + ["m.yaml:6 unknown-verb", "m.yaml:9 unknown-event", "m.yaml:10 bad-time"]
        + ["m.yaml:11 idle-transition", "m.yaml:12 needs-calendar"]
    )


def test_check_warns_of_states_that_nothing_reaches(house):
    machine(
        house,
        """
        initial: a
        transitions: [{when: {event: bell}, to: b}, {from: lost, to: behind}]
        states:
          a: {}
          b: {}
          lost: {}
          behind: {}
          called: {forced: true, transitions: [{to: later}]}
          later: {}
        """,
    )
    assert house.faults() == ["m.yaml:6 unreachable-state", "m.yaml:7 unreachable-state"]
