"""A rule that uses a crowd's cells in place does just what it would do by path."""

import json
import random

import kithost
import pytest

KIT = """
id: stats
version: 1.0.0
components:
  body:
    fields:
      small: u8
      whole: {type: i32, minimum: -50, maximum: 50}
      huge: i64
      single: f32
      double: f64
      awake: bool
      mood: name
  mind: {fields: {wit: u16}}
"""
WHOLE = "{body: {}, mind: {}, state: {loose: 0, flag: false, bag: {coins: 2}}}"
NUMBERS = [f"self.body.{each}" for each in ("small", "whole", "huge", "single", "double")]
NUMBERS += ["self.mind.wit", "self.loose", "self.bag.coins"]
FORMS = ["{} + {}", "{} - {}", "{} * {}", "{} / {}", "min({}, {})", "max({}, {})", "-({})"]
FORMS += ["abs({})", "floor({})", "ceil({})", "round({})", "clamp({}, {}, 9)"]


def expression(dice, depth=2):
    if depth == 0 or dice.random() < 0.3:
        return dice.choice([*NUMBERS, "0", "1", "2", "0.5", "event.by", "story.n"])
    return dice.choice(FORMS).format(*(f"({expression(dice, depth - 1)})" for _ in range(2)))


def condition(dice, depth=2):
    if depth > 0 and dice.random() < 0.4:
        return {dice.choice(["all", "any", "not"]): [condition(dice, depth - 1) for _ in range(2)]}
    comparison = dice.choice(["eq", "ne", "lt", "lte", "gt", "gte"])
    return dice.choice(
        [
            {"var": "self.body.awake"},
            {"var": "self.body.awake", "ne": True},
            {"var": "self.body.mood", dice.choice(["eq", "ne"]): "calm"},
            {"var": "self.flag"},
            *[{"var": dice.choice(NUMBERS), comparison: dice.choice([0, 3, 0.1, -7])}] * 3,
            *[{"var": dice.choice(NUMBERS), comparison: "=" + expression(dice, 1)}] * 3,
        ]
    )


def rule(dice):
    values = {path: "=" + expression(dice) for path in dice.sample(NUMBERS, dice.randint(1, 2))}
    verb = dice.choice(["set_state", "add_state"])
    if verb == "set_state" and dice.random() < 0.3:
        values[dice.choice(["self.body.awake", "self.flag"])] = dice.random() < 0.5
    elif dice.random() < 0.4:
        path, by = dice.choice(NUMBERS), dice.choice([1, -3, 40])
        values = {path: by if verb == "add_state" else f"={path} {dice.choice('+-')} {abs(by)}"}
    return {"when": "pulse", "if": condition(dice), "then": {verb: values}}


def widen(test):
    """The same condition, with no constant number that could be compiled to a range."""
    if isinstance(test, list):
        return [widen(each) for each in test]
    if isinstance(test, dict):
        return {key: widen(each) for key, each in test.items()}
    return f"={test} + 0" if type(test) in (int, float) else test


def open_game(folder, rules, on):
    files = {
        "game.yaml": "id: crowds\nkits: {game.engine: {}, stats: {}}",
        "kits/stats/kit.yaml": KIT,
        "content/events.yaml": "pulse: {fields: {by: i32}}",
        "content/world.yaml": "vars: {story: {n: 3, heard: 0}}",
        "content/archetypes/a.yaml": f"{{tags: [live], components: {WHOLE}}}",
        "content/archetypes/b.yaml": f"components: {WHOLE}",
        "content/archetypes/c.yaml": "{tags: [live], components: {body: {}}}",
        "content/scripts/it.json": json.dumps({"on": on, "rules": rules}),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    game = kithost.Game(folder)
    dice = random.Random(0)
    for _ in range(300):
        body = {
            "small": dice.choice([0, 3, 255]),
            "whole": dice.randint(-50, 50),
            "huge": dice.choice([0, -7, 12, 2**53 + 1, -(2**62)]),
            "single": dice.choice([0.0, 0.1, -2.5, 1e30]),
            "double": dice.choice([0.0, 0.1, 4.0, -1e300]),
            "awake": dice.random() < 0.5,
            "mood": dice.choice(["calm", "wild"]),
        }
        fields = {f"body.{name}": value for name, value in body.items()}
        fields["loose"] = dice.choice([0, 3, 0.5, 2**63 - 1])
        if dice.random() < 0.3:
            fields["extra"] = 1  # So that `loose` is not in the same place in each.
        game.call("spawn", archetype=dice.choice("aaabc"), set=fields)
    return game


@pytest.mark.parametrize("seed", range(8))
def test_cells_agree_with_paths(tmp_path, seed):
    dice = random.Random(seed)
    rules = [rule(dice) for _ in range(12)]
    on = dice.choice([{"archetype": "a"}, {"tag": "live"}, [{"archetype": "b"}, {"tag": "live"}]])
    # After a write to a variable the rest go by path.
    write = {"add_state": {"story.heard": 0}}
    slowed = [
        {"when": "pulse", "then": [write, {"if": widen(each["if"]), "then": each["then"]}]}
        for each in rules
    ]
    games = [open_game(tmp_path / "cells", rules, on), open_game(tmp_path / "paths", slowed, on)]
    refusals = [game.watch("action-refused") for game in games]
    hashes = [{game.hash()} for game in games]
    for by in (2, 0, -3):
        for game, seen in zip(games, hashes, strict=True):
            game.call("emit", event="pulse", by=by)
            seen.add(game.hash())
    assert hashes[0] == hashes[1]
    assert len(hashes[0]) > 1
    assert [each.data for each in refusals[0]] == [each.data for each in refusals[1]]


def test_a_field_that_is_watched_is_still_heard(tmp_path):
    rules = [
        {"when": "pulse", "then": {"add_state": {"self.mind.wit": 1}}},
        {"when": {"state": "self.mind.wit"}, "then": {"add_state": {"story.heard": 1}}},
    ]
    game = open_game(tmp_path, rules, {"archetype": "b"})
    game.call("emit", event="pulse")
    assert game.get("story.heard") == sum(game.columns("mind")["wit"]) > 0


def test_a_crowds_rule_sees_what_its_earlier_turns_did(tmp_path):
    turn = [
        {"add_state": {"self.loose": 1}},
        {"for_each": {"archetype": "b"}, "if": "=self.loose != 1", "then": "despawn"},
        {"add_state": {"story.heard": 1}},
    ]
    first = {"when": "pulse", "then": {"set_state": {"self.loose": 0}}}
    game = open_game(tmp_path, [first, {"when": "pulse", "then": turn}], {"archetype": "b"})
    game.call("emit", event="pulse")
    assert game.get("story.heard") == 1


def test_a_script_that_is_switched_off_misses_the_rest_of_a_batch(sketch):
    sketch.kits("game.engine: {}").write("world", "vars: {story: {n: 0}}")
    sketch.write("scripts/go", "rules: [{when: go, then: [{emit: ping}, {emit: ping}]}]")
    sketch.write("events", "{go: {}, ping: {}}")
    rule = "{when: ping, then: [{add_state: {story.n: 1}}, {disable_script: it}]}"
    game = sketch.write("scripts/it", f"rules: [{rule}]").open()
    game.call("emit", event="go")
    assert game.get("story.n") == 1
