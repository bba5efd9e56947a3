"""Events between two entities, which a rule matches from either side."""

import pytest


@pytest.fixture
def bump(sketch):
    """Gives the log after `left` has bumped into `right`."""

    def run(rules, on="", left="hero", right="slime"):
        sketch.kits("game.engine: {}").write(
            "events",
            """
            bump:
              fields: {entity: entity, other: entity, normal: f64}
              mirror: {swap: [entity, other], negate: [normal]}
            """,
        )
        sketch.write(
            "world",
            """
            vars: {log: ""}
            instances:
              - {id: hero, set: {mark: h}}
              - {id: slime, tags: [foe], set: {mark: s}}
              - {id: bat, tags: [foe], set: {mark: b}}
            """,
        )
        note = "[{set_state: {log: \"=log + 'N' + event.entity.mark + event.normal + ' '\"}}]"
        listed = ", ".join(
            f"{{when: {when}, then: {note.replace('N', str(number))}}}"
            for number, when in enumerate(rules, 1)
        )
        sketch.write("scripts/it", f"{on}\nrules: [{listed}]")
        game = sketch.open()
        game.call("emit", event="bump", entity=left, other=right, normal=1)
        return game.get("log").split()

    return run


def matching(fields):
    return f"{{event: bump, match: {{{fields}}}}}"


def test_a_match_turns_the_event_round(bump):
    rules = [
        matching("entity: {tag: foe}, other: hero"),
        matching("entity: hero"),
        matching("other: bat"),
    ]
    assert bump(rules) == ["1s-1", "2h1"]


def test_the_normal_is_matched_as_that_side_sees_it(bump):
    assert bump(
        [matching("entity: slime, normal: {gt: 0}"), matching("entity: slime, normal: {lt: 0}")]
    ) == ["2s-1"]


def test_a_rule_that_fits_both_sides_runs_once(bump):
    both = f"[{matching('entity: bat')}, {matching('entity: slime')}]"
    rules = ["{event: bump}", matching("entity: {tag: foe}"), both, matching("normal: {lt: 0}")]
    assert bump(rules, left="slime", right="bat") == ["1s1", "2s1", "3s1"]


def test_each_side_is_self_in_turn(bump):
    rules = [matching("entity: self")]
    assert bump(rules, "on: {tag: foe}", left="slime", right="bat") == ["1s1", "1b-1"]
    assert bump(rules, "on: {tag: foe}") == ["1s-1"]
