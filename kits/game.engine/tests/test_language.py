"""Expressions, and the actions that belong to the language."""

import math
import random

import kithost
import pytest
from sketch import save_and_load

WORLD = """
vars:
  v: {price: 100, row: [5, 6, 7], points: [{x: 1}, {x: 2}], prices: {egg: 3}, held: 0, n: 0}
  out: {}
instances:
  - {id: player, at: [0, 0], set: {aim: 0}}
  - {id: near, at: [3, 4], tags: [creep], set: {hp: 9}}
  - {id: far, at: [6, 8], tags: [creep], set: {hp: 2}}
"""


@pytest.fixture
def play(sketch):
    """Runs these actions as the player, and gives the game."""

    def run(actions, rules="", kits=""):
        sketch.kits(f"game.engine: {{}}, {kits}").write("world", WORLD)
        sketch.write("scripts/it", f"on: player\nrules: [{{then: {actions}}}, {rules}]")
        game = sketch.open()
        game.call("call", "it")
        return game

    return run


def faults(caplog):
    return [each.getMessage() for each in caplog.records if each.levelname == "WARNING"]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("v.price * 1.15", 115),
        ("v.price * 1.1", 110),
        ("floor(0.29 * 100)", 29),
        ("0.1 + 0.2 == 0.3", True),
        ("100.1 - 100", 0.1),
        ("4.35 / 0.05", 87),
        ("0.3 % 0.1", 0),
        ("1 / 3", 1 / 3),
        ("1 / 3 * 3", 1),
        ("1e-9 * 2", 2e-9),
        ("[sqrt(2), hypot(3, 4), hypot(0.3, 0.4)]", [math.sqrt(2), 5, 0.5]),
        ("[sin(30), cos(90), sin(-450), atan2(1, 1), atan2(0, -1)]", [0.5, 0, -1, 45, 180]),
        ("[sign(-0.5), sign(0), sign(7), lerp(10, 20, 0.25)]", [-1, 0, 1, 12.5]),
        ("'slot' + 3 + '/' + near", "slot3/near"),
        ("[len(v.row), len('åäö'), len(v.prices), len([])]", [3, 3, 1, 0]),
        ("[v.row[1], v.row[len(v.row) - 1], v.points[1].x, v.prices['egg']]", [6, 7, 2, 3]),
        ("[range(3), range(2, 4), range(-1)]", [[0, 1, 2], [2, 3], []]),
        ("[1 < 2, 2 <= 1, 'a' != 'b', 6 in v.row, not 1 > 2]", [True, False, True, True, True]),
        ("1 > 2 and 1 / 0 or 3 > 2", True),
        ("5 in[5] and\\n1 < 2", True),
        ("if(v.price > 200, 1 / 0, 'cheap')", "cheap"),
        ("config.game.engine.tick.hz", 30),
        ("config.calendar.ticksPerDay", 77),
    ],
)
def test_an_expression(play, expression, value):
    kits = "calendar: {config: {ticksPerDay: 77}}"
    assert play(f'{{set_state: {{out.it: "={expression}"}}}}', kits=kits).get("out.it") == value


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ('{let: {a: "=v.row[3]"}}', "no item 3"),
        ('{let: {a: "=v.price[0]"}}', "not a list"),
        ("{let: {a: =sqrt(-1)}}", "square root"),
        ("{let: {a: =range(1e9)}}", "a range may have"),
        ("{delay: =1e300}", "a delay may be"),
        ("{for_each: =v.row, then: []}", "`as`"),
        (
            "{for_each: =range(9999), as: a, then: {for_each: =range(9999), as: b, then: []}}",
            "loops",
        ),
        ("{let: {a: ab}}, {for_each: =range(40), as: i, then: {let: {a: =a + a}}}", "joined text"),
        ('{let: {a: 1}}, {for_each: =range(40), as: i, then: {let: {a: "=[a, a]"}}}', "copy"),
        ('{let: {a: 1}}, {for_each: =range(200), as: i, then: {let: {a: "=[a]"}}}', "deep"),
        ("{for_each: =range(99), as: i, then: {let: {a: =range(60000)}}}", "copy"),
    ],
)
def test_what_cannot_be_done_stops_the_rule_and_is_logged(play, caplog, actions, message):
    assert play(f"[{actions}, {{set_state: {{v.n: 1}}}}]").get("v.n") == 0
    (fault,) = faults(caplog)
    assert message in fault


def test_a_price_is_paid_as_a_calculator_has_it(play):
    assert play("{add_money: =v.price * 1.15}", kits="inventory: {}").get("player.money") == 115


def test_a_tile_is_rounded_down(play, sketch):
    sketch.write("maps/main", "rows: ['..', '.#']")
    ask = "{get_tile: {tile: [=0.3 * 4, =1.9]}, as: it}, {set_state: {out.it: =it.walkable}}"
    assert play(f"[{ask}]", kits="grid: {}").get("out.it") is False


def test_a_path_goes_through_a_stored_entity(play):
    read = '"=[player.aim.transform.x, self.aim.hp, v.held.transform.y]"'
    game = play(f"[{{set_state: {{aim: =near, v.held: =far}}}}, {{set_state: {{out.it: {read}}}}}]")
    assert game.get("out.it") == [3, 9, 8]
    assert game.get("player.aim.hp") == 9
    game.call("despawn", "near")
    game.step(1)
    assert game.get("player.aim.hp", None) is None


def test_naming_a_list_again_copies_nothing(play):
    game = play(
        "[{let: {big: =range(5000)}}, {for_each: =big, as: i, then: {let: {again: =big}}},"
        " {set_state: {v.n: =len(again)}}]"
    )
    assert game.get("v.n") == 5000


def test_a_rule_on_many_sees_its_own_writes_through_a_stored_entity(sketch):
    sketch.kits("game.engine: {}").write("world", WORLD).write(
        "scripts/it",
        "on: {tag: creep}\n"
        "rules: [{when: pulse, then: {add_state: {self.transform.x: =v.held.transform.x}}}]",
    ).write("scripts/hold", "rules: [{then: [{set_state: {v.held: =near}}, {emit: pulse}]}]")
    sketch.write(
        "scripts/hold-far", "rules: [{then: [{set_state: {v.held: =far}}, {emit: pulse}]}]"
    )
    outcomes = set()
    for script in ("hold", "hold-far"):
        game = sketch.open()
        game.call("call", script)
        outcomes.add((game.get("near.transform.x"), game.get("far.transform.x")))
    # Whichever creep goes first, the other reads what it wrote.
    assert outcomes in ({(6, 12), (9, 12)}, {(6, 9), (15, 12)})


def test_what_within_finds_stays_an_entity(play):
    game = play(
        "[{within: {who: {tag: creep}, radius: 99}, as: all},"
        " {for_each: =all, as: it, then: {set_state: {out.last: \"='hit ' + it\"}}},"
        " {set_state: {out.it: \"=[all[0] == 'near', 'far' in all, '' + all[0]]\"}}]"
    )
    assert game.get("out") == {"last": "hit far", "it": [True, True, "near"]}


def test_try_forgives_a_stored_entity_that_is_gone(play, caplog):
    game = play(
        "[{set_state: {aim: =near, rival: =far}}, {despawn: near}]",
        "{when: tick, then: [{try: {hide: =aim}, else: {set_state: {v.n: 1}}},"
        " {set_state: {out.it:"
        ' "=[if(self.aim.transform, 1, 0), len(self.rival.transform) > 0]"}}]}',
    )
    game.step(2)
    assert (game.get("v.n"), game.get("out.it"), faults(caplog)) == (1, [0, True], [])


def test_a_search_that_finds_nothing_does_not_spend_a_rule(play):
    game = play(
        "{let: {}}",
        "{when: tick, once: true, then: [{nearest: {who: {tag: creep}, within: 1}, as: it},"
        " {hide: =it}, {add_state: {v.n: 1}}]}",
    )
    game.step(2)
    game.call("set_state", values={"near.transform.x": 0, "near.transform.y": 0})
    game.step(3)
    assert game.get("v.n") == 1


def test_a_try_cannot_hold_a_delay(play):
    with pytest.raises(kithost.Error, match="cannot guard actions that wait"):
        play("{try: [{delay: 1}, pop_scene]}")


def test_adding_to_a_name_of_let_is_pointed_out(play, caplog):
    play("[{let: {total: 0, hp: 3}}, {add_state: {total: 1}}, {set_state: {hp: =hp}}]")
    (warning,) = faults(caplog)
    assert '"total" of `let`' in warning


def test_let_keeps_a_copy_and_outlasts_a_delay(play, tmp_path):
    game = play(
        "[{let: {a: =v.row, b: 2}}, {let: {b: =b + 1, c: =b}}, {set_state: {v.row: []}},"
        ' {delay: 2}, {set_state: {out.it: "=[a, b, c]"}}]'
    )
    save_and_load(game, tmp_path)
    game.step(2)
    assert game.get("out.it") == [[5, 6, 7], 3, 2]


def test_for_each_goes_through_lists_and_ranges(play):
    game = play(
        "[{for_each: =v.points, as: p, then: {add_state: {v.n: =p.x}}},"
        " {for_each: =range(5), as: i, if: =i % 2 == 0, then: {add_state: {v.n: =10 * i}}},"
        ' {for_each: "=[near, far]", then: {add_state: {hp: 1}}}]'
    )
    assert [game.get(each) for each in ("v.n", "near.hp", "far.hp")] == [63, 10, 3]


def test_a_call_gives_what_its_script_returns(play, sketch):
    sketch.write(
        "scripts/first_over",
        """
        params: [least]
        rules:
          - then: [{for_each: =v.row, as: each, if: =each > least, then: [{return: =each}]}]
          - then: [{add_state: {v.n: 1}}]
        """,
    )
    game = play(
        "[{call: {script: first_over, least: 5}, as: a},"
        " {call: {script: first_over, least: 9}, as: b},"
        ' {set_state: {out.it: "=[a, b]"}}, return, {set_state: {out.it: late}}]'
    )
    assert (game.get("out.it"), game.get("v.n")) == ([6, None], 1)


def test_try_takes_a_refusal_and_goes_on(play, caplog):
    game = play(
        "[{nearest: {who: {tag: creep}, within: 1}, as: prey},"
        " {try: [{hide: =prey}, {add_state: {v.n: 100}}], else: {add_state: {v.n: 1}}},"
        " {try: pop_scene, as: why}, {set_state: {out.it: =why}},"
        " {try: {add_state: {v.n: 10}}, else: {add_state: {v.n: 100}}}]"
    )
    refused = game.watch("action-refused")
    game.call("call", "it")
    assert (game.get("v.n"), game.get("out.it")) == (22, "nothing-to-pop")
    assert (list(refused), faults(caplog)) == ([], [])


def test_rules_run_each_tick_or_every_few(play):
    rules = (
        "{when: tick, then: {add_state: {out.each: 1, out.time: =event.dt}}},"
        " {when: {every: 4}, then: {add_state: {out.fourth: 1}}},"
        " {when: {every: {seconds: 0.5}}, then: {set_state: {out.last: =event.tick}}}"
    )
    game = play("[]", rules)
    game.step(31)
    assert game.get("out") == {"each": 31, "time": pytest.approx(31 / 30), "fourth": 7, "last": 29}


def test_a_games_own_event_named_tick_keeps_its_meaning(play):
    game = play("{emit: tick}", "{when: tick, then: {add_state: {v.n: 1}}}")
    game.step(5)
    assert game.get("v.n") == 1


def test_nearest_and_within(play):
    game = play(
        "[{nearest: {who: {tag: creep}}, as: a}, {nearest: {who: {tag: creep}, of: near}, as: b},"
        " {within: {who: {tag: creep}, radius: 10}, as: c},"
        " {within: {who: [far, player], radius: 9.9}, as: d},"
        ' {set_state: {out.it: "=[a.hp, b.hp, c[0].hp, c[1].hp, len(d)]"}}]'
    )
    assert game.get("out.it") == [9, 2, 9, 2, 0]


@pytest.mark.parametrize("pushes", [False, True])
def test_many_searches_find_what_brute_force_does(sketch, pushes):
    """Enough for an index to be built, while the rules may move what they find."""
    chance = random.Random(1)
    spot = lambda: [chance.randrange(-80, 80) / 4, chance.randrange(-80, 80) / 4]  # noqa: E731
    towers, creeps = [spot() for _ in range(60)], [spot() for _ in range(200)]
    instances = [{"id": f"t{n}", "at": at, "tags": ["tower"]} for n, at in enumerate(towers)]
    instances += [{"at": at, "tags": ["creep"], "set": {"n": n}} for n, at in enumerate(creeps)]
    push = "{if: =len(all) == 5, then: {for_each: =all, then: {add_state: {self.transform.x: 3}}}}"
    sketch.kits("game.engine: {}").write("world", f"instances: {instances}").write(
        "scripts/aim",
        f"""
        on: {{tag: tower}}
        rules:
          - when: tick
            then:
              - {{within: {{who: {{tag: creep}}, radius: 3.5}}, as: all}}
              - set_state: {{seen: "=[len(all), if(all, all[0].n, -1)]"}}
              - {push if pushes else "{let: {}}"}
        """,
    )
    game = sketch.open()
    game.step(1)
    for number, tower in enumerate(towers):
        near = sorted((math.dist(tower, at), n) for n, at in enumerate(creeps))
        near = [n for distance, n in near if distance <= 3.5]
        assert game.get(f"t{number}.seen") == [len(near), near[0] if near else -1]
        for n in near if pushes and len(near) == 5 else []:
            creeps[n][0] += 3


@pytest.mark.parametrize(("at", "x"), [("", 5), (", at: [0, 0]", 0)])
def test_a_player_with_a_zone_starts_at_the_entry_unless_placed(sketch, at, x):
    sketch.kits("game.engine: {config: {sceneFlow: {start: one}}}")
    sketch.write("world", f"instances: [{{id: player, components: {{zone: {{}}}}{at}}}]")
    sketch.write("scenes/one", "entries: {start: [5, 5]}")
    assert sketch.open().get("player.transform.x") == x


def test_a_named_value_that_is_an_instances_id_stands_for_that_instance(play):
    game = play("[{let: {it: near}}, {set_state: {it.hp: =it.transform.x + 1}}]")
    assert game.get("near.hp") == 4
