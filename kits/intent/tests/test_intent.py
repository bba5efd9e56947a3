import os
import shutil
from pathlib import Path

import kithost
import pytest
from sketch import refusal

# Picks in column 1, finds column 2 unripe, and digs in row 1.
FORAGER = Path(os.environ["KITHOST_BUILD_DIR"]) / "lib/kithost/kits/intent/tests/game/kits/forager"


def with_kits(sketch, kits):
    return sketch.kits(f"{kits}, game.engine: {{config: {{sceneFlow: {{order: [yard, menu]}}}}}}")


@pytest.fixture
def yard(sketch):
    shutil.copytree(FORAGER, sketch.folder / "kits/forager")
    with_kits(sketch, "intent: {}, forager: {}")
    sketch.write("maps/yard", "rows: ['......', '......', '~.....', '#.....']")
    sketch.write("world", "instances: [{id: player, at: [1, 2], set: {stamina: 10}}]")
    sketch.write("archetypes/villager", "kind: npc").write("scenes/menu", "role: menu")
    sketch.write(
        "scripts/bell",
        "{on: {tag: bell}, rules: [{when: {interact: self}, then: [{set_state: {rung: true}}]}]}",
    )
    return sketch.write(
        "scenes/yard",
        """
        instances:
          - {id: ann, archetype: villager, at: [5, 0]}
          - {id: bell, at: [1, 3], tags: [bell]}
          - {id: daisy, at: [1, 1]}
          - {id: lever, at: [4, 1], components: {usable: {}}}
          - {id: mute, at: [5, 1], tags: [bell], components: {usable: {enabled: false}}}
        """,
    )


def intend(game, action, tile=None, **more):
    """As a player. Gives the handler, or the refusal's code."""
    before = game.hash()
    args = {"action": action, **more} | ({"tile": tile} if tile else {})
    try:
        return game.command("player_intent", args, player=True)
    except kithost.Refused as refused:
        assert game.hash() == before
        return refused.code


def tile(game):
    return [game.get("player.transform.x"), game.get("player.transform.y")]


def test_handlers_are_tried_by_rank_until_one_applies(yard):
    game = yard.open()
    reports = game.watch("player-intent")
    assert game.call("get_intent_order") == ["interact", "pick", "dig"]
    tiles = [1, 3], [1, 1], [0, 1], [2, 1], [0, 3]
    answers = ["interact", "pick", "dig", "unripe", "nothing-to-do"]
    assert [intend(game, "interact", each) for each in tiles] == answers
    assert (game.get("bell.rung"), game.get("forager.picked"), game.get("forager.dug")) == (
        True,
        1,
        1,
    )
    assert [(e.data["ok"], e.data["handler"], e.data["code"], e.data["tile"]) for e in reports] == [
        (True, "interact", "", [1, 3]),
        (True, "pick", "", [1, 1]),
        (True, "dig", "", [0, 1]),
        (False, "pick", "unripe", [2, 1]),
        (False, "", "nothing-to-do", [0, 3]),
    ]


def test_only_what_is_worth_it_is_interacted_with(yard):
    game = yard.open()
    used = game.watch("interact")
    handlers = [game.call("player_intent", "interact", tile=at) for at in ([5, 0], [4, 1], [5, 1])]
    assert handlers == ["interact", "interact", "dig"]
    assert [each.data["target"] for each in used] == ["ann", "lever"]


def test_a_player_reaches_only_so_far_by_either_verb(yard):
    game = yard.open()
    assert intend(game, "interact", [1, 0]) == "out-of-reach"
    assert intend(game, "interact", [-1, 2]) == "out-of-bounds"
    reports = game.watch("player-intent")
    assert intend(game, "interact", [1, 2, 3]) == "bad-tile"
    assert reports[0].data["tile"] == []
    with pytest.raises(kithost.Refused, match="too far"):
        game.command("interact", {"target": "ann"}, player=True)
    game.command("interact", {"target": "bell"}, player=True)
    game.call("interact", "ann")
    assert intend(yard.open(config={"intent": {"reach": 4}}), "interact", [5, 0]) == "interact"
    game.call("push_scene", "menu")
    game.step(2)
    assert intend(game, "interact", [1, 1]) == intend(game, "move", [1, 1]) == "paused"


def test_a_move_is_a_step_or_with_routing_a_walk(yard):
    game = yard.open()
    assert intend(game, "move", [0, 2]) == "not-walkable"
    assert intend(game, "move", [4, 2]) == "out-of-reach"
    assert (intend(game, "move", [2, 2]), tile(game)) == ("step", [2, 2])
    game = with_kits(yard, "intent: {}, routing: {}").open()
    assert intend(game, "move", [4, 2]) == "walk"
    game.step_until("walk-arrive", limit=30)
    assert intend(game, "move", [0, 0]) == "walk"
    assert intend(game, "move", [4, 3]) == "step"
    assert not game.call("is_walking")


def test_a_keyboard_steps_turns_and_acts_ahead(yard):
    game = yard.open()
    assert intend(game, "move", direction="left") == "turn"
    assert intend(game, "move", direction="left") == "not-walkable"
    assert intend(game, "move", direction="down") == "step"
    assert intend(game, "move", direction="up") == "step"
    reports = game.watch("player-intent")
    assert intend(game, "interact") == "pick"
    assert reports[0].data["tile"] == [1, 1]


@pytest.mark.parametrize(
    ("order", "tried", "answer"),
    [
        (["dig", "pick", "refuse"], ["dig", "pick"], "dig"),
        (["dig", "others"], ["dig", "interact", "pick"], "dig"),
        (["others", "interact"], ["pick", "dig", "interact"], "pick"),
        ([], [], "nothing-to-do"),
    ],
)
def test_the_order_is_config(yard, order, tried, answer):
    game = yard.open(config={"intent": {"order": order}})
    assert game.call("get_intent_order") == tried
    assert intend(game, "interact", [1, 1]) == answer


def test_a_verb_in_the_order_applies_unless_it_refuses(yard):
    yard.write("hooks/no", "{hook: before-intent-action, match: {handler: face}, cancel: true}")
    game = yard.open(config={"intent": {"order": ["face", "move_to", "pick"]}})
    assert (intend(game, "interact", [2, 2]), tile(game)) == ("move_to", [2, 2])
    game.call("set_tile", tile=[1, 1], kind="wall")
    assert intend(game, "interact", [1, 1]) == "pick"
    assert refusal(game, "player_intent", "interact", tile=[0, 3]) == "cancelled"


def test_check_finds_a_bad_order(yard):
    yard.write(
        "../game.yaml",
        """
        id: sketch
        kits:
          forager: {}
          game.engine: {config: {sceneFlow: {order: [yard, menu]}}}
          intent:
            config:
              order:
                - pikc
                - refuse
                - can_move
                - despawn
        """,
    )
    assert yard.faults() == [
        "game.yaml:10 bad-handler",
        "game.yaml:11 bad-handler",
        "game.yaml:8 unknown-handler",
        "game.yaml:9 bad-handler",
    ]
    assert 'did you mean "pick"?' in [each.get("hint") for each in yard.diagnostics()]


def test_a_fault_in_a_rule_is_reported_once(yard):
    yard.write("scripts/bell", "{on: {archetype: gong}, rules: [{when: {interact: self}}]}")
    assert len(yard.faults()) == 1


def test_content_prices_each_handler(yard):
    yard.write("hooks/price", "{hook: before-intent-action, match: {handler: dig}, set: {cost: 6}}")
    yard.write(
        "hooks/tired",
        """
        hook: before-intent-action
        priority: -1
        if: [{var: actor.stamina, lt: =event.cost}]
        cancel: true
        """,
    )
    yard.write(
        "scripts/pay",
        """
        rules:
          - when: {event: player-intent, match: {ok: true}}
            then: [{add_state: {actor.stamina: =-event.cost}}]
        """,
    )
    game = yard.open()
    assert [intend(game, "interact", [0, 1]) for _ in range(2)] == ["dig", "cancelled"]
    assert intend(game, "interact", [1, 1]) == "pick"
    assert (game.get("player.stamina"), game.get("forager.dug")) == (4, 1)


def test_the_first_hook_can_claim_or_cancel(yard):
    yard.write("hooks/fish", "{hook: before-intent, match: {water: true}, set: {handler: fishing}}")
    yard.write("hooks/stay", "{hook: before-intent, match: {action: move}, cancel: true}")
    yard.write(
        "scripts/fish",
        """
        rules:
          - when: {event: player-intent, match: {ok: true, handler: fishing}}
            then: [{set_state: {actor.fish: 1}}]
        """,
    )
    game = yard.open()
    assert intend(game, "move", [2, 2]) == "cancelled"
    assert intend(game, "interact", [0, 2]) == "fishing"
    assert (game.get("player.fish"), game.get("player.transform.yaw")) == (1, 180)


def test_a_game_with_no_player_refuses(sketch):
    game = sketch.kits("intent: {}").open()
    assert refusal(game, "player_intent", "interact", tile=[0, 0]) == "nowhere"


def test_talk_gifts_and_state_machines_make_a_thing_worth_it(yard):
    with_kits(yard, "intent: {}, behavior: {}, dialogue: {}, inventory: {}")
    yard.write("items/gem", "{}").write("dialogues/hi", "{start: a, nodes: {a: {text: Hi}}}")
    yard.write(
        "statemachines/lamp",
        """
        on: lamp
        initial: dark
        states: {dark: {transitions: [{when: {interact: self}, to: lit}]}, lit: {}}
        """,
    )
    yard.write(
        "scenes/yard",
        """
        instances:
          - {id: lamp, at: [0, 1]}
          - {id: chest, at: [1, 1], gives: gem}
          - {id: sign, at: [2, 1], talk: hi}
        """,
    )
    game = yard.write("scripts/bell", "rules: []").open()
    answers = [intend(game, "interact", [x, 1]) for x in (0, 1, 1, 2)]
    assert answers == ["interact", "interact", "nothing-to-do", "interact"]
    assert game.get("dialogue.node") == "a"


@pytest.fixture
def meadow(sketch):
    """Ann walks at a fifth of the player's pace. The pen in the corner has no gate."""
    with_kits(sketch, "intent: {}, routing: {}")
    rows = ["." * 12, "." * 12, "." * 10 + "##", "." * 10 + "#."]
    sketch.write("maps/yard", f"rows: {rows}").write("scenes/menu", "role: menu")
    sketch.write("world", "{vars: {met: 0}, instances: [{id: player, at: [0, 0]}]}")
    sketch.write("archetypes/villager", "{kind: npc, components: {pace: {speed: 1}}}")
    sketch.write("scenes/yard", "instances: [{id: ann, archetype: villager, at: [6, 1]}]")
    sketch.write("scripts/ann", "rules: [{when: {interact: ann}, then: [{add_state: {met: 1}}]}]")
    return sketch.open()


def test_a_tap_follows_one_who_walks_on(meadow):
    assert intend(meadow, "tap", [6, 1]) == "walk"
    meadow.call("walk_to", tile=[11, 1], target="ann", speed=4)
    meadow.step(600)
    assert meadow.get("met") == 1


def test_a_tap_just_behind_a_walker_means_the_walker(meadow):
    meadow.call("walk_to", tile=[11, 1], target="ann")
    while meadow.get("ann.transform.x") == 6:
        meadow.step()
    beside = meadow.fork()
    intend(meadow, "tap", [6, 1])
    intend(beside, "tap", [6, 0])
    for game in meadow, beside:
        game.step(600)
    assert (meadow.get("met"), beside.get("met"), tile(beside)) == (1, 0, [6, 0])


def test_a_tap_gives_up_on_one_who_is_cut_off(meadow):
    intend(meadow, "tap", [6, 1])
    meadow.call("teleport", target="ann", at=[11, 3])
    meadow.step(600)
    assert (meadow.get("met"), meadow.call("is_walking", "player")) == (0, False)
