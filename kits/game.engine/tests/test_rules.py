"""Triggers, conditions, actions and values."""

import logging
import re

import kithost
import pytest
from sketch import refusal, save_and_load


def on_hatch(tower, rule, more=""):
    """Opens the game with one rule for interacting with the hatch."""
    tower.write("scripts/it", f"on: hatch\n{more}\nrules: [{{when: {{interact: self}}, {rule}}}]")
    return tower.open()


def knock(game, times=1, target="hatch"):
    for _ in range(times):
        game.call("interact", target)


def test_then_else_and_once(tower, tmp_path):
    game = on_hatch(
        tower,
        "if: [{var: story.key, eq: true}], then: [{add_state: {knocks: 10}}],"
        " else: [{add_state: {knocks: 1}}], once: true",
    )
    knock(game, 2)
    game.set("story.key", True)
    knock(game, 2)
    save_and_load(game, tmp_path)
    game.set("story.key", False)
    knock(game)
    assert game.get("hatch.knocks") == 12


def test_a_spent_rule_stays_spent_for_its_own_self_when_the_script_is_edited(tower):
    once = "{when: {interact: self}, once: true, then: {add_state: {knocks: %d}}}"
    tower.write("scripts/it", f"on: {{archetype: door}}\nrules: [{once % 1}]")
    game = tower.open()
    knock(game)
    other = "{when: {interact: self}, then: {add_state: {story.n: 1}}}"
    tower.write("scripts/it", f"on: {{archetype: door}}\nrules: [{other}, {once % 5}]")
    game.reload()
    knock(game)
    knock(game, 2, "door")
    assert [game.get(each) for each in ("hatch.knocks", "door.knocks", "story.n")] == [1, 5, 3]


def test_actions_stop_at_a_refusal_and_are_not_undone(tower):
    actions = "[{add_state: {knocks: 1}}, pop_scene, {add_state: {story.n: 1}}]"
    game = on_hatch(tower, f"then: {actions}, once: true")
    refused = game.watch("action-refused")
    knock(game, 2)
    assert (game.get("hatch.knocks"), game.get("story.n")) == (1, 0)
    assert [(each.data["verb"], each.data["code"]) for each in refused] == [
        ("pop_scene", "nothing-to-pop")
    ]


def test_a_once_rule_that_did_nothing_is_not_spent(tower):
    game = on_hatch(tower, "then: [pop_scene, {add_state: {knocks: 1}}], once: true")
    knock(game)
    game.call("push_scene", scene="cellar", below="run")
    knock(game)
    assert game.get("hatch.knocks") == 1


def test_a_rule_on_refusals_that_is_refused_comes_to_rest(tower):
    tower.write(
        "scripts/again",
        "rules: [{when: action-refused, then: [{add_state: {story.n: 1}}, pop_scene]}]",
    )
    game = on_hatch(tower, "then: pop_scene")
    knock(game)
    assert game.get("story.n") == 1


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3 - -4", 11),
        ("(1 + 2) * 3 / 2", 4.5),
        ("-7 % 3", 2),
        ("9223372036854775807 + 1", 2.0**63),
        ("min(3, player.stamina, 2) + max(1, 4) + clamp(9, 0, 5)", 11),
        ("floor(-1.5) + ceil(1.2) + round(2.5) + abs(-2)", 5),
        ("player.skills.fishing + 1", 1),
        ("cellar/door.knocks / 2 - door.knocks", 25),
        ("actor.stamina + self.transform.x + event.target.transform.y + knocks", 106),
        ("calendar.season", "spring"),
        ("'a + b'", "a + b"),
        ("= 1", "= 1"),
        ("story", {"key": False, "n": 0}),
    ],
)
def test_expressions(tower, expression, value):
    game = on_hatch(tower, f'then: {{set_state: {{log.value: "={expression}"}}}}')
    knock(game)
    assert game.get("log.value") == value


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("{var: player.stamina, gt: 99, lte: 100}", True),
        ("{var: player.stamina, gte: 100, lt: 100}", False),
        ("{var: player.stamina, ne: 100.0}", False),
        ("{var: player.stamina / 2, eq: =cellar/door.knocks}", True),
        ("{var: player.skills.mining, lt: 1}", True),
        ("{var: player.skills.mining}", False),
        ("{var: calendar.season, in: [fall, spring]}", True),
        ("{var: event.target, eq: hatch}", True),
        ("{var: event.actor, eq: self}", False),
        ("{var: solid}", True),
        ("{not: {is_season: spring}}", False),
        ("{any: [{var: story.key}, {all: [{has_tag: wooden}, {in_scene: hall}]}]}", True),
        ("{any: []}", False),
        ("{get_tick_rate: {}, eq: 30}", True),
        ("[{get_date: {}, as: today}, {var: today.day, eq: 1}]", True),
    ],
)
def test_conditions(tower, condition, holds):
    game = on_hatch(tower, f"if: {condition}, then: {{set_state: {{open: true}}}}")
    knock(game)
    assert game.get("hatch.open") is holds


@pytest.mark.parametrize(
    "action",
    [
        "{set_state: {knocks: =1 / story.n}}",
        "{add_state: {open: 1}}",
        "{set_state: {knocks: 5, player.stamina.max: 1}}",
        "{set_tick_rate: =story.n}",
        "{set_state: {idol.open: true}}",
        "{hide: idol}",
        "{call: loop}",
    ],
)
def test_a_fault_in_play_stops_the_rule_and_is_logged_once_with_its_line(tower, caplog, action):
    tower.write("scenes/dream", "onLeave: discard\ninstances: [{id: idol, archetype: door}]")
    tower.write("scripts/loop", "rules: [{then: {call: loop}}]")
    game = on_hatch(tower, f"then: [{action}, {{set_state: {{story.key: true}}}}]")
    before = game.hash()
    caplog.clear()
    with caplog.at_level(logging.WARNING):
        knock(game, 2)
    assert game.hash() == before
    assert [".yaml:" in each.getMessage() for each in caplog.records] == [True]


def test_results_and_branches(tower):
    game = on_hatch(
        tower,
        "then: [{spawn: {archetype: door, at: [=1 + 1, 0],"
        " set: {knocks: =actor.stamina}}, as: made},"
        " {add_state: {made.knocks: 1}}, {hide: made}, get_tick_rate,"
        " {if: {var: result, gt: 99}, then: {set_state: {log.x: 1}},"
        "  else: {set_state: {log.x: =result + made.knocks + made.transform.x,"
        " log.shown: =made.visible}}}]",
    )
    knock(game)
    assert game.get("log") == {"x": 133, "shown": False}


def test_every_value_of_a_map_is_worked_out_before_any_is_set(tower):
    game = on_hatch(tower, "then: {set_state: {log.a: =log.b, log.b: =log.a}}")
    game.set("log", {"a": "first" * 9, "b": ["second"]})
    knock(game)
    assert game.get("log") == {"b": "first" * 9, "a": ["second"]}


def test_for_each_runs_over_running_scenes_or_everywhere(tower):
    actions = (
        "then: [{for_each: {tag: wooden}, then: {add_state: {knocks: 1}}},"
        " {for_each: {archetype: door}, as: other, if: {var: other, ne: self},"
        "  then: {add_state: {story.n: =other.knocks}}}]"
    )
    for more, expected in (("", [1, 50, 1]), ("everywhere: true", [1, 51, 52])):
        game = on_hatch(tower, actions, more)
        knock(game)
        assert [
            game.get(each) for each in ("hatch.knocks", "cellar/door.knocks", "story.n")
        ] == expected


def test_a_delay_keeps_its_values_through_a_save_and_outlives_self(tower, tmp_path):
    game = on_hatch(
        tower,
        "then: [{get_date: {}, as: date}, {delay: 1, then: {add_state: {story.n: 1}}},"
        " {despawn: self},"
        " {delay: {seconds: 0.1}}, {add_state: {event.actor.stamina: =date.day}}, {delay: =1 + 1},"
        " {notify: '{event.actor} in {date.season}'}]",
    )
    notices = game.watch("notice")
    knock(game)
    seen = []
    for _ in range(5):
        save_and_load(game, tmp_path)
        game.step()
        seen.append((game.get("story.n"), game.get("player.stamina"), len(notices)))
    assert seen == [(1, 100, 0), (1, 100, 0), (1, 101, 0), (1, 101, 0), (1, 101, 1)]
    assert notices[0].data["text"] == "player in spring"


def test_call_passes_parameters_and_a_refusal_stops_the_caller(tower):
    tower.write(
        "scripts/bang",
        """
        params: [times]
        rules:
          - then: {add_state: {knocks: =times}}
          - {if: {var: times, gt: 5}, then: pop_scene}
        """,
    )
    game = on_hatch(
        tower,
        "then: [{call: {script: bang, times: 2}}, {call: {script: bang, target: door, times: 9}},"
        " {set_state: {open: true}}]",
    )
    knock(game)
    assert [game.get(each) for each in ("hatch.knocks", "door.knocks", "hatch.open")] == [
        2,
        9,
        False,
    ]
    assert game.call("call", script="bang", target="hatch", times=1) is True
    assert game.call("call", script="bang", target="hatch", times=6) is False
    assert refusal(game, "call", script="bang", time=1) == "bad-value"
    assert refusal(game, "call", "it") == "not-callable"


def test_scripts_are_switched_and_stay_so(tower, tmp_path):
    game = on_hatch(tower, "then: [disable_script, {add_state: {knocks: 1}}]", "enabled: false")
    knock(game)
    game.call("enable_script", "it")
    save_and_load(game, tmp_path)
    knock(game, 3)
    assert game.get("hatch.knocks") == 1


def counting(tower, triggers, on=""):
    """Gives a game in which each trigger counts in log.N."""
    rules = "".join(
        f"  - {{when: {when}, then: {{add_state: {{log.n{index}: 1}}}}}}\n"
        for index, when in enumerate(triggers)
    )
    tower.write("scripts/count", f"{on}\nrules:\n{rules}")
    game = tower.open()
    return game, lambda: [game.get(f"log.n{index}", 0) for index in range(len(triggers))]


def test_interact_triggers_choose_by_name_scene_archetype_and_tag(tower):
    whom = [
        "hatch",
        "door",
        "cellar/door",
        "{archetype: door}",
        "{tag: grand}",
        "[hatch, door]",
        "self",
    ]
    triggers = [f"{{interact: {each}}}" for each in whom]
    game, counts = counting(tower, [*triggers, "[{interact: hatch}, {interact: {tag: wooden}}]"])
    knock(game)
    knock(game, 10, "door")
    knock(game, 100, "player")
    assert counts() == [1, 10, 0, 11, 10, 11, 111, 11]


def test_scene_and_zone_triggers(tower):
    triggers = [
        "{scene: entered}",
        "{scene: left}",
        "{scene: {entered: cellar}}",
        "{enter: trap}",
        "{leave: trap}",
    ]
    for on, expected in (
        ("", [3, 2, 1, 1, 1]),
        ("on: hatch", [2, 1, 0, 1, 1]),
        ("on: {scene: cellar}", [1, 1, 1, 0, 0]),
    ):
        game, counts = counting(tower, triggers, on)
        game.call("teleport", "trap")
        game.call("load_scene", "cellar")
        game.call("load_scene", scene="hall", entry="gate")
        assert counts() == expected, on


def test_state_triggers_fire_on_a_change_by_anyone_but_not_on_first_values(tower):
    game, counts = counting(
        tower,
        [
            "{state: story.n}",
            "{state: {story.n: {gte: 2}}}",
            "{state: story}",
            "{state: {open: true}}",
            "{state: cellar/door.open}",
            "{state: player.skills.fishing}",
            "{state: {solid: false}}",
        ],
        "on: hatch",
    )
    game.call("spawn", "door")
    assert counts() == [0] * 7
    for value in (1, 1, 2):
        game.set("story.n", value)
    game.set("story", {"n": 2, "key": True})
    game.call("set_state", {"hatch.open": True, "door.open": True, "player.skills": {"fishing": 1}})
    game.call("set_solid", solid=False, target="hatch")
    assert counts() == [2, 1, 3, 1, 0, 1, 1]


def test_any_event_with_a_match(tower):
    matches = [
        "{}",
        "{tickInDay: 3}",
        "{tickInDay: [1, 2]}",
        "{tickInDay: {gt: 6}}",
        "{season: spring, tickInDay: =story.n}",
        "{season: fall}",
    ]
    game, counts = counting(tower, [f"{{event: time_tick, match: {each}}}" for each in matches])
    game.step(10)
    assert counts() == [10, 1, 2, 3, 1, 0]


def test_rules_run_by_script_and_then_as_written_whatever_their_index(tower):
    for name, number in (("b", 3), ("a", 1)):
        tower.write(
            f"scripts/{name}",
            f"""
            rules:
              - {{when: {{interact: hatch}},
                then: {{set_state: {{story.n: =story.n * 10 + {number}}}}}}}
              - {{when: interact, then: {{set_state: {{story.n: =story.n * 10 + {number + 1}}}}}}}
            """,
        )
    game = tower.open()
    knock(game)
    assert game.get("story.n") == 1234


def test_a_name_that_two_scenes_have_means_the_scripts_own(tower):
    tower.write(
        "scripts/it",
        "on: {scene: cellar}\neverywhere: true\n"
        "rules: [{when: day-start, then: {add_state: {door.knocks: 1}}}]",
    )
    game = tower.open()
    game.step()
    assert (game.get("hall/door.knocks"), game.get("cellar/door.knocks")) == (0, 51)


def test_content_declares_events_by_listing_or_emitting_them(tower):
    tower.write("events", "bell: {fields: {times: {type: i32, default: 1}, by: entity}}")
    tower.write(
        "scripts/hear",
        """
        rules:
          - {when: {event: bell, match: {by: self}}, then: {add_state: {knocks: =event.times}}}
          - {when: {event: echo, match: {word: ho}}, then: {add_state: {event.from.knocks: 100}}}
        """,
    )
    game = on_hatch(
        tower,
        "then: [{emit: {event: bell, by: self, times: =5 / 2}},"
        " {emit: {event: echo, word: ho, from: self}}]",
    )
    events = game.watch("bell", "echo")
    knock(game)
    game.call("emit", event="bell", by="hatch")
    assert game.get("hatch.knocks") == 103
    assert [each.data for each in events[:2]] == [
        {"times": 2, "by": "hatch"},
        {"word": "ho", "from": "hatch"},
    ]
    assert refusal(game, "emit", event="bell", times="x") == "bad-value"
    assert refusal(game, "emit", "entity-spawned") == "no-such-event"


def test_rules_that_set_each_other_off_for_ever_stop_the_world(tower):
    tower.write("scripts/it", "rules: [{when: {state: story.n}, then: {add_state: {story.n: 1}}}]")
    with pytest.raises(kithost.Error) as failure:
        tower.open().set("story.n", 1)
    assert failure.value.diagnostics[0].code == "event-loop"


@pytest.mark.parametrize("pings", ["{emit: ping}", "{emit: ping}, {emit: ping}"])
def test_an_event_loop_names_its_rules_and_no_bystander(tower, pings):
    tower.write(
        "scripts/it",
        f"""
        rules:
          - {{when: ping, then: [{{emit: pong}}]}}
          - {{when: ping, then: [{{add_state: {{story.n: 1}}}}]}}
          - {{when: ping, if: =story.key, then: [{{emit: pong}}]}}
          - {{when: pong, then: [{pings}]}}
        """,
    )
    with pytest.raises(kithost.Error) as failure:
        tower.open(record=False).call("emit", "ping")
    (fault,) = failure.value.diagnostics
    assert fault.line in (2, 5)
    assert sorted(re.findall(r"it\.yaml:(\d)", fault.message)) == ["2", "5"]


def test_rules_hear_an_event_after_every_kit(tower):
    tower.kits("game.engine: {config: {sceneFlow: {start: hall}}}, weather: {}")
    seasons = ", ".join(f"{each}: {{rain: 1}}" for each in ("spring", "summer", "fall", "winter"))
    tower.write("weather", f"seasons: {{{seasons}}}")
    tower.write(
        "scripts/it", "rules: [{when: day-start, then: {set_state: {log.sky: =world.weather}}}]"
    )
    game = tower.open()
    game.step()
    game.call("sleep")
    assert game.get("log.sky") == "rain"


def test_hooks_go_by_priority_and_may_act_afterwards(tower):
    tower.write("hooks/a", "{hook: before-teleport, set: {x: =event.x * 2}}")
    tower.write("hooks/b", "{hook: before-teleport, priority: 1, set: {x: =event.x + 1}}")
    tower.write(
        "hooks/c",
        "{hook: before-sleep, match: {actor: self}, if: {var: stamina, gt: 50}, cancel: true,"
        " reason: '{self} has {self.stamina} left', then: {add_state: {stamina: -60}}}",
    )
    game = tower.open()
    game.call("teleport", at=[1, 0])
    assert game.get("player.transform.x") == 4
    with pytest.raises(kithost.Refused, match="player has 100 left"):
        game.call("sleep")
    game.call("sleep")
    assert (game.get("player.stamina"), game.get("calendar.day")) == (40, 2)


def test_set_state_as_a_command(tower):
    game = tower.open()
    game.command(
        "set_state", {"open": True, "actor.stamina": 3, "story.key": True}, subject="hatch"
    )
    game.call("add_state", {"story.n": 2, "log.new": 0.5})
    assert [game.get(each) for each in ("hatch.open", "player.stamina", "story.n", "log.new")] == [
        True,
        3,
        2,
        0.5,
    ]
    assert refusal(game, "set_state", {"story.n": 9, "hatch.solid": "very"}) == "bad-value"
    assert refusal(game, "set_state", {"log.a": 1, "log.a.b": 2}) == "bad-value"
    assert refusal(game, "set_state", {"story.n": 9, "attic/hatch.open": 1}) == "no-such-path"
    assert refusal(game, "add_state", {"story.key": 1}) == "bad-value"


def test_a_quest_moves_by_its_objectives(tower, tmp_path):
    tower.write(
        "quests/rats",
        "title: Rats\nobjectives: [{id: catch, count: 3}, {id: report}, {id: cat, optional: true}]",
    )
    game, counts = counting(
        tower,
        ["{quest: rats}", "{quest: {rats: completed}}", "{quest: {id: rats, objective: catch}}"],
    )
    catch = {"quest": "rats", "objective": "catch"}
    assert (game.get("quests.rats.status"), game.call("get_quests")) == ("inactive", [])
    assert refusal(game, "advance_objective", **catch) == "not-active"
    game.call("start_quest", "rats")
    assert refusal(game, "start_quest", "rats") == "already-started"
    assert (
        refusal(game, "complete_objective", quest="rats", objective="cach") == "no-such-objective"
    )
    game.call("advance_objective", **catch, by=2)
    save_and_load(game, tmp_path)
    (quest,) = game.call("get_quests")
    assert quest["objectives"][0] == {
        "id": "catch",
        "text": "catch",
        "progress": 2,
        "count": 3,
        "done": False,
    }
    game.call("advance_objective", **catch, by=2)
    assert (game.call("quest_is", "rats"), counts()) == (True, [1, 0, 1])
    game.call("complete_objective", quest="rats", objective="report")
    assert (game.get("quests.rats.status"), counts()) == ("completed", [2, 1, 1])
    assert refusal(game, "fail_quest", "rats") == "not-active"
    game.call("set_quest", quest="rats", status="inactive")
    assert game.get("quests.rats.objectives") == {"catch": 0, "report": 0, "cat": 0}


def test_explain_gives_each_rule_tried_and_the_values_that_failed(tower):
    tower.write(
        "scripts/it",
        """
        on: hatch
        rules:
          - when: {interact: self}
            if:
              - {is_season: spring}
              - {var: player.stamina, lt: =story.n + 10}
          - when: {interact: self}
            then: [pop_scene]
            once: true
          - when: {interact: door}
        """,
    )
    tower.write("../commands.jsonl", '{"tick": 0, "verb": "interact", "args": "hatch"}')
    run = ("run", tower.folder, "--ticks", "1", "--commands", tower.folder / "commands.jsonl")
    result = tower.run(*run, "--explain")
    tried = "interact tried this rule of it on hatch: "
    assert [(each["line"], each["message"]) for each in result["explanations"]] == [
        (6, tried + "a condition failed: player.stamina is 100, wanted lt 10"),
        (7, tried + "`then` runs"),
        (
            8,
            "pop_scene was refused (nothing-to-pop), so the rest did not run:"
            " no scene has been pushed",
        ),
    ]
    assert result["hash"] == tower.run(*run)["hash"]


def test_inserting_or_removing_a_rule_spends_and_wakes_no_other(tower):
    def script(*rewards, when="{interact: self}"):
        rules = (
            f"{{when: {when}, once: true, then: {{add_state: {{knocks: {n}}}}}}}" for n in rewards
        )
        return tower.write("scripts/it", f"on: hatch\nrules: [{', '.join(rules)}]")

    game = script(1).open()
    knock(game)
    script(10, 1, when="[{interact: self}]")
    game.reload()
    knock(game, 2)
    assert game.get("hatch.knocks") == 11
    script(100, 10, 1)
    game.reload()
    knock(game, 2)
    assert game.get("hatch.knocks") == 111


def test_waiting_actions_keep_to_their_own_rule_and_outlast_its_absence(tower, tmp_path):
    own = "{when: {interact: self}, then: [{delay: 2}, {add_state: {knocks: 1}}]}"
    other = "{when: {interact: self}, if: false, then: [{delay: 2}, {add_state: {knocks: 50}}]}"
    game = tower.write("scripts/it", f"on: hatch\nrules: [{own}]").open()
    knock(game)
    (tower.folder / "content/scripts/it.yaml").unlink()
    game.reload()
    game.step(10)
    tower.write("scripts/it", f"on: hatch\nrules: [{other}, {own}]")
    game.reload()
    game.step(200)
    assert game.get("hatch.knocks") == 1


def test_a_rule_that_leaves_its_scene_goes_on_after_a_delay(tower):
    game = on_hatch(tower, "then: [{next_scene: true}, {delay: 2}, {set_state: {story.key: true}}]")
    knock(game)
    game.step(2)
    assert (game.scenes[0].id, game.get("story.key")) == ("cellar", True)


def test_a_target_stands_for_self_in_the_keys(tower):
    game = on_hatch(
        tower, "then: {set_state: {target: cellar/door, open: true, knocks: =knocks + 1}}"
    )
    knock(game)
    game.call("add_state", target="door", knocks=4)
    assert [game.get(f"{each}.knocks") for each in ("cellar/door", "door", "hatch")] == [1, 4, 0]
    assert (game.get("cellar/door.open"), game.get("hatch.open")) == (True, False)
    assert refusal(game, "set_state", path="story.n", value=3) == "bad-value"


def test_work_that_doubles_is_stopped(tower):
    tower.write("scripts/fan", "rules: [{then: [{call: fan, as: a}, {call: fan, as: b}]}]")
    tower.write("scripts/boom", "rules: [{when: boom, then: [{emit: boom}, {emit: boom}]}]")
    game = tower.open(record=False)
    game.call("call", "fan")
    with pytest.raises(kithost.Error) as failure:
        game.call("emit", "boom")
    assert failure.value.diagnostics[0].code == "event-loop"
