import kithost
import pytest
from sketch import refusal, save_and_load

GREET = """
    start: hello
    nodes:
      hello: {text: Morning!, choices: [{id: gift, text: For you., if: [], then: [], next: thanks}, {id: bye, text: Bye.}]}
      thanks: {text: How kind.}
"""  # noqa: E501

EVENTS = ("dialogue-start", "dialogue-node", "dialogue-choice", "dialogue-end", "talked")


@pytest.fixture
def lane(sketch):
    sketch.kits("dialogue: {}, game.engine: {config: {sceneFlow: {start: lane}}}")
    sketch.write("world", "{instances: [{id: player, set: {gifts: 1}}, {id: guest}]}")
    sketch.write(
        "scenes/lane",
        """
        next: inn
        instances:
          - {id: mira, talk: greet, set: {affection: 0}}
          - {id: tom, talk: greet, set: {affection: 5}}
          - {id: stone}
        """,
    )
    return sketch.write("scenes/inn", "{}").write("dialogues/greet", GREET)


def with_choice(lane, actions):
    """Opens the game, at a choice `do` that has these actions."""
    lane.write("dialogues/other", "{start: hello, nodes: {hello: {text: Hm., next: hello}}}")
    game = lane.write(
        "dialogues/greet",
        f"""
        start: hello
        nodes:
          hello: {{text: Well?, choices: [{{id: do, text: Do., then: {actions}, next: done}}]}}
          done: {{text: Done.}}
        """,
    ).open()
    game.call("interact", "mira")
    return game


def where(game):
    return game.get("dialogue.id") or None, game.get("dialogue.node") or None


def story(events):
    """Each event's name, and the word that matters most in it."""
    lines = []
    for each in events:
        key = next(key for key in ("reason", "choice", "node", "dialogue") if key in each.data)
        lines.append(f"{each.name.removeprefix('dialogue-')} {each.data[key]}")
    return lines


def as_player(game, verb, actor=None, **args):
    return game.command(verb, args, player=True, actor=actor)


def test_a_last_node_shows_until_the_player_goes_on(lane):
    assert lane.faults() == []
    game = lane.open()
    events = game.watch(*EVENTS)
    game.call("start_dialogue", "greet")
    assert where(game) == ("greet", "hello")
    as_player(game, "choose", choice="gift")
    game.step(3)
    assert where(game) == ("greet", "thanks")
    assert game.call("in_dialogue")
    assert game.call("in_dialogue", "greet")
    as_player(game, "continue_dialogue")
    assert where(game) == (None, None)
    assert not game.call("in_dialogue")
    assert story(events) == [
        "start greet",
        "node hello",
        "choice gift",
        "node thanks",
        "end finished",
    ]


def test_interacting_talks_and_the_end_is_heard_by_scripts(lane):
    lane.write(
        "scripts/chat",
        "{on: mira, rules: [{when: {talked: self}, then: [{add_state: {affection: 1}}]}]}",
    )
    game = lane.open()
    events = game.watch(*EVENTS)
    as_player(game, "interact", target="stone")
    as_player(game, "interact", target="mira")
    as_player(game, "interact", target="mira")
    assert game.get("mira.affection") == 0
    as_player(game, "choose", choice="bye")
    assert story(events) == [
        "start greet",
        "node hello",
        "choice bye",
        "end finished",
        "talked greet",
    ]
    assert (where(game), game.get("mira.affection")) == ((None, None), 1)


def test_the_reasons_for_an_end(lane):
    game = lane.open()
    ends = game.watch("dialogue-end")
    game.call("interact", "mira")
    game.call("interact", "tom")
    game.call("choose", "gift")
    game.call("interact", "tom")
    assert where(game) == ("greet", "hello")
    as_player(game, "end_dialogue")
    game.call("interact", "tom")
    game.call("despawn", "tom")
    assert story(ends) == ["end replaced", "end finished", "end left", "end interrupted"]


def test_conditions_pick_nodes_and_choices_with_the_target_as_self(lane):
    lane.write("text/en", "{mira: Mira, fond: 'I like you {self.affection} much.'}")
    game = lane.write(
        "dialogues/greet",
        """
        start: [{if: [{var: self.affection, gte: 5}], node: fond}, hello]
        nodes:
          fond: {text: fond, speaker: A friend}
          hello:
            text: Morning!
            choices:
              - id: gift
                text: One of {actor.gifts}.
                if: [{var: actor.gifts, gt: 0}]
                then: [{add_state: {actor.gifts: -1, affection: 2}}]
                next: [glad, hello]
              - {id: bye, text: Bye.}
          glad:
            if: [{var: self.affection, gte: 2}]
            then: [{add_state: {affection: 1}}]
            next: hello
        """,
    ).open()
    assert as_player(game, "get_dialogue")["active"] is False
    game.call("interact", "tom")
    shown = as_player(game, "get_dialogue")
    assert (shown["speaker"], shown["text"], shown["choices"]) == (
        "A friend",
        "I like you 5 much.",
        [],
    )

    game.call("interact", "mira")
    shown = as_player(game, "get_dialogue")
    assert (shown["active"], shown["id"], shown["node"]) == (True, "greet", "hello")
    assert (shown["speaker"], shown["text"]) == ("Mira", "Morning!")
    assert shown["choices"] == [{"id": "gift", "text": "One of 1."}, {"id": "bye", "text": "Bye."}]
    game.call("choose", "gift")
    assert (where(game), game.get("mira.affection")) == (("greet", "hello"), 3)
    assert [each["id"] for each in game.call("get_dialogue")["choices"]] == ["bye"]
    assert refusal(game, "choose", "gift") == "choice-unavailable"


def test_a_node_whose_choices_are_all_hidden_goes_on(lane):
    game = lane.write(
        "dialogues/greet",
        """
        start: a
        nodes:
          a: {text: A, next: b, choices: [{id: x, text: X, if: [{var: player.gifts, gt: 9}]}]}
          b: {text: B}
        """,
    ).open()
    game.call("interact", "mira")
    game.call("continue_dialogue")
    assert where(game) == ("greet", "b")


def test_refusals(lane):
    lane.write(
        "dialogues/shy", "{start: a, nodes: {a: {text: A, if: [{var: player.gifts, gt: 9}]}}}"
    )
    game = lane.open()
    assert refusal(game, "choose", "gift") == "not-talking"
    assert refusal(game, "continue_dialogue") == "not-talking"
    assert refusal(game, "end_dialogue") == "not-talking"
    with pytest.raises(kithost.Refused) as refused:
        as_player(game, "start_dialogue", dialogue="greet")
    assert refused.value.code == "not-for-players"
    game.call("start_dialogue", "greet")
    assert refusal(game, "choose", "gfit") == "no-such-choice"
    assert refusal(game, "continue_dialogue") == "must-choose"
    assert refusal(game, "start_dialogue", "shy") == "nothing-to-say"


def test_each_actor_has_a_conversation_of_their_own(lane, tmp_path):
    game = lane.open()
    as_player(game, "interact", target="mira")
    with pytest.raises(kithost.Refused, match="no conversation"):
        as_player(game, "choose", actor="guest", choice="bye")
    as_player(game, "interact", actor="guest", target="tom")
    as_player(game, "choose", actor="guest", choice="gift")
    save_and_load(game, tmp_path)
    assert as_player(game, "get_dialogue")["node"] == "hello"
    assert where(game) == ("greet", "thanks")
    as_player(game, "continue_dialogue", actor="guest")
    assert where(game) == ("greet", "hello")


@pytest.mark.parametrize(
    ("hook", "verb", "args"),
    [
        ("before-dialogue-start", "start_dialogue", ["greet"]),
        ("before-dialogue-choice", "choose", ["gift"]),
        ("before-dialogue-end", "choose", ["bye"]),
        ("before-dialogue-end", "end_dialogue", []),
        ("before-dialogue-end", "start_dialogue", ["greet"]),
    ],
)
def test_a_hook_cancels(lane, hook, verb, args):
    lane.write("hooks/no", f"{{hook: {hook}, if: [{{var: player.gifts, eq: 0}}], cancel: true}}")
    game = lane.open()
    game.call("interact", "mira")
    game.set("player.gifts", 0)
    assert refusal(game, verb, *args) == "cancelled"


def test_hooks_choose_another_dialogue_or_node(lane):
    lane.write(
        "dialogues/other",
        "{start: [{if: [{var: player.gifts, gt: 0}], node: a}, b], nodes: "
        "{a: {text: A, next: c}, b: {text: B}, c: {text: C}}}",
    )
    lane.write("hooks/swap", "{hook: before-dialogue-start, set: {dialogue: other}}")
    lane.write("hooks/skip", "{hook: before-dialogue-node, match: {node: a}, cancel: true}")
    lane.write("hooks/turn", "{hook: before-dialogue-node, match: {node: b}, set: {node: c}}")
    game = lane.open()
    game.call("interact", "mira")
    assert where(game) == ("other", "c")


def test_a_choice_may_start_another_dialogue_with_the_same_target(lane):
    game = with_choice(lane, "[{start_dialogue: other}]")
    assert game.call("choose", "do") is True
    shown = game.call("get_dialogue")
    assert (shown["id"], shown["node"], shown["speaker"]) == ("other", "hello", "mira")


def test_a_choice_may_start_its_own_dialogue_again(lane):
    game = with_choice(lane, "[{start_dialogue: greet}]")
    game.call("choose", "do")
    assert where(game) == ("greet", "hello")


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ("[{despawn: self}]", "interrupted"),
        ("[{despawn: actor}]", "interrupted"),
        ("[{load_scene: inn}]", "interrupted"),
        ("[end_dialogue]", "left"),
    ],
)
def test_a_choice_may_end_the_conversation_by_its_actions(lane, actions, reason):
    game = with_choice(lane, actions)
    events = game.watch("dialogue-end", "talked")
    assert game.call("choose", "do") is True
    game.step(3)
    assert (where(game), story(events)) == ((None, None), [f"end {reason}", "talked greet"])


def test_the_target_hears_the_end_before_its_scene_is_discarded(lane):
    lane.write("scenes/lane", "{next: inn, onLeave: discard, instances: [{id: mira, talk: greet}]}")
    lane.write("scripts/chat", "{on: mira, rules: [{when: {talked: self}, then: {notify: bye}}]}")
    game = with_choice(lane, "[{load_scene: inn}]")
    notices = game.watch("notice")
    game.call("choose", "do")
    game.step(3)
    assert (where(game), len(notices)) == ((None, None), 1)


def test_a_pushed_scene_leaves_the_conversation(lane):
    game = with_choice(lane, "[{push_scene: inn}]")
    game.call("choose", "do")
    game.step(3)
    assert where(game) == ("greet", "done")


def test_a_refused_action_keeps_the_node_and_is_no_refusal(lane):
    game = with_choice(lane, "[{add_state: {affection: 1}}, pop_scene]")
    choices = game.watch("dialogue-choice")
    assert game.call("choose", "do") is False
    assert (where(game), game.get("mira.affection"), choices) == (("greet", "hello"), 1, [])


def test_loops_end_and_the_world_goes_on(lane, caplog):
    lane.write(
        "dialogues/echo", "{start: a, nodes: {a: {text: A, then: [{start_dialogue: echo}]}}}"
    )
    lane.write("dialogues/mute", "{start: a, nodes: {a: {next: a}}}")
    game = with_choice(lane, "[{choose: do}]")
    refused = game.watch("action-refused")
    game.call("choose", "do")
    game.call("start_dialogue", "echo")
    assert [each.data["code"] for each in refused] == ["too-deep"] * 2
    game.call("start_dialogue", "mute")
    assert where(game) == (None, None)
    assert "keep leading to each other" in caplog.text


def test_a_game_with_no_scene_and_no_player(sketch):
    game = sketch.kits("dialogue: {}").write("dialogues/greet", GREET).open()
    game.call("start_dialogue", "greet")
    game.call("choose", "gift")
    assert game.call("get_dialogue")["text"] == "How kind."


def test_a_save_survives_an_edit(lane, tmp_path):
    game = lane.open()
    game.call("interact", "mira")
    game.save(tmp_path / "old.save")
    game = lane.write(
        "dialogues/greet",
        """
        start: ahem
        nodes:
          ahem: {text: Ahem., next: hello}
          hello:
            text: Evening!
            choices: [{id: bye, text: Bye.}, {id: gift, text: Here., next: ahem}]
        """,
    ).open(load=tmp_path / "old.save")
    assert game.call("get_dialogue")["text"] == "Evening!"
    game.call("choose", "gift")
    assert where(game) == ("greet", "ahem")


def test_a_conversation_whose_node_has_gone_ends(lane, tmp_path, caplog):
    game = lane.open()
    events = game.watch("dialogue-end", "talked")
    game.call("interact", "mira")
    game.call("choose", "gift")
    game.save(tmp_path / "old.save")
    lane.write("dialogues/greet", GREET.replace("thanks", "cheers"))
    assert where(lane.open(load=tmp_path / "old.save")) == (None, None)
    assert 'greet no longer has the node "thanks"' in caplog.text
    game.reload()
    assert story(events) == ["end interrupted", "talked greet"]


def test_a_path_refuses_a_made_up_node_and_anothers_ends_it_as_a_load_would(lane, tmp_path):
    game = lane.write("dialogues/other", "{start: aside, nodes: {aside: {text: Psst}}}").open()
    game.call("interact", "mira")
    with pytest.raises(kithost.Error, match="no dialogue node"):
        game.set("dialogue.node", "unwritten")
    game.set("dialogue.node", "aside")
    assert where(game) == (None, None)
    save_and_load(game, tmp_path)


def test_check_finds_every_fault(lane):
    lane.write("dialogues/odd", "{start: 3, nodes: {a: 3, b: {choices: [7]}}}")
    lane.write(
        "dialogues/greet",
        """
        start: [hello, shadowed]
        nodes:
          hello:
            text: Morning!
            choices:
              - {id: gift, text: A, next: thnaks}
              - {id: gift, text: B, then: [{no_such_verb: 1}]}
              - {id: bye, text: C, next: [{node: nowhere}]}
          thanks: {text: How kind.}
          shadowed: {text: Never.}
        """,
    )
    assert lane.faults() == sorted(
        ["odd.yaml:1 wrong-type"] * 3
        + ["greet.yaml:6 dangling-node", "greet.yaml:8 dangling-node"]
        + ["greet.yaml:7 duplicate-choice", "greet.yaml:7 unknown-verb"]
        + ["greet.yaml:9 unreachable-node", "greet.yaml:10 unreachable-node"]
    )
    assert 'did you mean "thanks"?' in [each.get("hint") for each in lane.diagnostics()]


def test_check_warns_if_no_panel_shows_the_dialogues(sketch):
    sketch.kits("dialogue: {}, presentation: {}").write("dialogues/greet", GREET)
    assert sketch.faults() == []
    [found] = sketch.write("panels/hud", "{hud: true, items: [Hello]}").diagnostics()
    assert (found["code"], found["severity"]) == ("missing-content", "warning")
    assert "get_dialogue" in found["message"]
    assert found["file"].endswith("greet.yaml")
    sketch.write("panels/talk", "{hud: true, with: {talk: get_dialogue}, items: ['{talk.text}']}")
    assert sketch.faults() == []


def test_a_dialogue_of_actions_alone_needs_no_panel(sketch):
    sketch.kits("dialogue: {}, presentation: {}").write("panels/hud", "{hud: true, items: [Hello]}")
    sketch.write("dialogues/wave", "{start: a, nodes: {a: {then: [{notify: Hello}]}}}")
    assert sketch.faults() == []
