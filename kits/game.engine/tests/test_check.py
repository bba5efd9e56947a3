"""What `kithost check` finds, where it points, and what it says to do."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[3] / "docs"


def only_fault(sketch):
    (fault,) = sketch.diagnostics()
    return fault


@pytest.mark.parametrize(
    ("rule", "code", "words"),
    [
        ("then: {set_stat: {open: true}}", "unknown-verb", '"set_state"'),
        ("then: {for_eech: {tag: wooden}}", "unknown-verb", '"for_each"'),
        ("then: {load_scene: celar}", "dangling-reference", '"cellar"'),
        ("then: {load_scene: {scene: hall, entry: gat}}", "unknown-place", '"gate"'),
        ("then: {load_scene: {scen: hall}}", "unknown-key", '"scene"'),
        ("then: {load_scene: hall, entry: gate}", "unknown-key", "{load_scene: {entry: ...}}"),
        ("then: {load_scene: {unload: false}}", "missing-key", '"scene"'),
        ("then: {push_scene: {scene: hall, below: paws}}", "not-allowed", "pause"),
        ("then: {spawn: dor}", "dangling-reference", '"door"'),
        ("then: {spawn: {archetype: door, at: [1]}}", "wrong-type", "[3, 2]"),
        ("then: {spawn: {archetype: door, set: {solid: 3}}}", "wrong-type", "solid"),
        ("then: {set_tick_rate: fast}", "wrong-type", "hz"),
        ("then: {set_tick_rate: 500}", "out-of-range", "120"),
        ("then: {pop_scene: hall}", "wrong-type", "no arguments"),
        ("then: {show: self, hide: self}", "bad-value", "an item of its own"),
        ("then: {hide: hach}", "unknown-entity", '"hatch"'),
        ("then: {teleport: harth}", "unknown-place", '"hearth"'),
        ("then: {play_clip: swung}", "unknown-clip", '"swing"'),
        ("then: {set_talk: greet}", "dangling-reference", "add the kit"),
        ("then: {set_component: {component: size, wdth: 1}}", "unknown-field", '"width"'),
        ("then: {set_setting: {volume: 1}}", "unknown-setting", "volume"),
        ("then: {set_config: {kit: calender, x: 1}}", "missing-kit", '"calendar"'),
        ("then: {remove_data: scene/celar}", "dangling-reference", '"cellar"'),
        ("then: {call: it}", "not-allowed", "`when`"),
        ("then: {is_season: fall}", "not-allowed", "under `if`"),
        ("then: {get_settings: {}, as: all}", "not-allowed", "every user"),
        ("then: {delay: soon}", "wrong-type", "seconds"),
        ("then: {emit: {event: day-start, dai: 1}}", "unknown-field", '"day"'),
        ("then: {emit: scene-step}", "not-allowed", "its own kit"),
        ("then: {set_state: {story.kee: true}}", "unknown-path", '"story.key"'),
        ("then: {set_state: {playr.stamina: 1}}", "unknown-path", '"player.stamina"'),
        ("then: {set_state: {solid: maybe}}", "wrong-type", "solid"),
        ("then: {set_state: {a..b: 1}}", "bad-path", "NAME.FIELD"),
        ("then: {add_state: {knocks: story.n}}", "wrong-type", "=story.n"),
        ("then: {set_state: {knocks: =1 +}}", "bad-expression", "ends too soon"),
        ("then: {set_state: {knocks: =flor(1)}}", "bad-expression", '"floor"'),
        ("then: {set_state: {knocks: =story.n-1}}", "unknown-path", "spaces"),
        ("then: {set_state: {knocks: =event.targt}}", "unknown-field", '"target"'),
        ("then: {notify: 'You have {player.stamna}'}", "unknown-path", '"stamina"'),
        ("if: {var: player.stamna, lt: 1}", "unknown-path", '"stamina"'),
        ("if: {var: opn}", "unknown-path", '"open"'),
        ("if: {var: self.transform.w}", "unknown-path", "transform."),
        ("if: {var: calendar.dai}", "unknown-path", '"calendar.day"'),
        ("if: {var: story.n = 1}", "bad-expression", "=="),
        ("if: =story.key && open", "bad-expression", "`and`"),
        ("if: =1 < story.n < 3", "bad-expression", "chained"),
        ("if: =hypot(3)", "bad-expression", "2 arguments"),
        ("if: =config.calendar.ticksPerDai", "unknown-path", '"ticksPerDay"'),
        ("if: =config.nobody.key", "unknown-path", "config.KIT.KEY"),
        ("if: =story.n.colour", "unknown-path", "story.n"),
        ("then: {let: 3}", "wrong-type", "NAME: VALUE"),
        ("then: {let: {self: 3}}", "bad-name", "one word"),
        ("then: {try: [], els: []}", "unknown-key", '"else"'),
        ("then: {nearest: {who: {tag: wooden}}}", "missing-key", "as: NAME"),
        ("then: {within: {who: hatch, radius: far}, as: all}", "wrong-type", "tiles"),
        ("then: {delay: 1e300}", "limit-exceeded", "2^53"),
        ("if: {var: story.n, gt: many}", "wrong-type", "=many"),
        ("if: {var: story.n, equals: 1}", "unknown-key", "equals"),
        ("if: {hide: self}", "not-allowed", "under `then`"),
        ("if: {get_text: a}", "not-allowed", "every user"),
        ("then: {set_tick_rate: player.stamina * 2}", "wrong-type", "=player.stamina * 2"),
        ("then: {set_solid: self.open}", "wrong-type", "=self.open"),
        ("then: [{if: {var: open}}, hide]", "missing-key", "then: [...]"),
        ("if: {var: player.transform, lt: 2}", "wrong-type", "x, y, z, yaw"),
        ("thn: []", "unknown-key", '"then"'),
        ("then: {set_state: {path: story.n, value: 3}}", "wrong-type", "{story.n: VALUE}"),
        ("then: {set_state: {hatch.state.open: true}}", "unknown-path", '"hatch.open"'),
        ("then: {set_state: {story.n: player.stamina + 1}}", "wrong-type", "=player.stamina + 1"),
        ("then: {set_state: {knocks: $player.stamina}}", "wrong-type", "=player.stamina"),
        ("then: {set_state: {open: yes}}", "wrong-type", "true or false"),
        ("then: {set_state: {knocks: =player.stamina-1}}", "unknown-path", "spaces"),
        ("if: {var: player.stamina, eq: '100'}", "wrong-type", "no quotes"),
    ],
)
def test_a_slip_in_a_rule(tower, rule, code, words):
    tower.write("scripts/it", f"on: hatch\nrules:\n  - when: {{interact: self}}\n    {rule}")
    fault = only_fault(tower)
    assert (fault["severity"], fault["code"], fault["line"]) == ("error", code, 4)
    assert words in f"{fault['message']} {fault.get('hint')}"


@pytest.mark.parametrize(
    ("when", "code", "words"),
    [
        ("{event: day-strat}", "unknown-event", '"day-start"'),
        ("{event: day-start, match: {dai: 1}}", "unknown-field", '"day"'),
        ("{event: day-start, match: {day: first}}", "wrong-type", "day"),
        ("{event: notice, match: {text: a}}", "not-allowed", "language"),
        ("{event: assets-progress}", "not-allowed", "run to run"),
        ("{event: resume}", "unknown-event", "own use"),
        ("{interakt: self}", "unknown-key", '"interact"'),
        ("{interact: hach}", "unknown-entity", '"hatch"'),
        ("{interact: {archetype: dor}}", "dangling-reference", '"door"'),
        ("{interact: self, enter: trap}", "bad-value", "a list"),
        ("{enter: hatch}", "bad-value", "not a zone"),
        ("{scene: enterd}", "bad-value", '"entered"'),
        ("{scene: {left: celar}}", "dangling-reference", '"cellar"'),
        ("{quest: rats}", "dangling-reference", "rats"),
        ("{state: story.m}", "unknown-path", "story."),
    ],
)
def test_a_slip_in_a_trigger(tower, when, code, words):
    tower.write("scripts/it", f"rules:\n  - when: {when}")
    fault = only_fault(tower)
    assert (fault["severity"], fault["code"], fault["line"]) == ("error", code, 2)
    assert words in f"{fault['message']} {fault.get('hint')}"


@pytest.mark.parametrize(
    ("file", "text", "code", "words"),
    [
        ("scenes/cellar", "instances: [{archetype: dor}]", "dangling-reference", '"door"'),
        ("scenes/cellar", "instances: [{id: a}, {id: a}]", "duplicate-id", "another id"),
        ("scenes/cellar", "instances: [{id: a.b}]", "bad-name", "dots"),
        ("scenes/cellar", "instances: [{place: stares}]", "unknown-place", "stares"),
        ("scenes/cellar", "instances: [{at: [1]}]", "out-of-range", "2"),
        ("scenes/cellar", "instances: [{gives: key}]", "dangling-reference", "add the kit"),
        ("scenes/cellar", "{layers: [back], instances: [{layer: bak}]}", "unknown-name", '"back"'),
        ("scenes/cellar", "entries: {a: {yaw: 1}}", "missing-key", "at"),
        ("scenes/cellar", "zones: [{at: [1, 1]}]", "missing-key", "id"),
        ("scenes/cellar", "zones: {a: {at: [1, 1], size: 2}}", "wrong-type", "two numbers"),
        ("scenes/cellar", "background: '#12345'", "bad-value", "colour"),
        ("scenes/cellar", "background: sky.png", "dangling-reference", "content/assets/"),
        ("scenes/cellar", "audio: [drip]", "dangling-reference", "content/assets/"),
        ("scenes/cellar", "world: {kit: racing}", "missing-kit", "game.yaml"),
        ("scenes/cellar", "world: {kit: calendar, doc: oval}", "dangling-reference", "oval"),
        ("scenes/cellar", "world: {kit: calendar, config: {ticksPerDay: 0}}", "out-of-range", "1"),
        ("archetypes/x", "kind: npc", "unknown-kind", "game.yaml"),
        ("archetypes/x", "components: {soild: true}", "unknown-component", '"solid"'),
        ("archetypes/x", "components: {size: {wdth: 1}}", "unknown-field", '"width"'),
        ("archetypes/x", "components: {transform: 3}", "wrong-type", "{x: ...}"),
        ("hooks/x", "{hook: engine.scene.chang, cancel: true}", "unknown-hook", "scene.change"),
        ("hooks/x", "{hook: before-teleport, set: {target: self}}", "unknown-field", "changed"),
        ("hooks/x", "{hook: before-teleport}", "missing-key", "cancel: true"),
        ("hooks/x", "{hook: before-teleport, then: pop_scene}", "not-allowed", "cancels"),
        ("events", "day-start: {}", "duplicate-name", "calendar"),
        ("events", "bell: {fields: {n: int}}", "unknown-type", "i32"),
        ("settings", "volume: {type: number}", "missing-key", "default"),
        ("text/en", "{a.b: one, a: {b: two}}", "duplicate-key", "a.b"),
        ("world", "vars: {hatch: {open: true}}", "duplicate-name", "another name"),
    ],
)
def test_a_slip_in_a_document(tower, file, text, code, words):
    fault = only_fault(tower.write(file, text))
    assert (fault["severity"], fault["code"], fault["line"]) == ("error", code, 1)
    assert fault["file"].endswith(f"{file}.yaml")
    assert words in f"{fault['message']} {fault.get('hint')}"


@pytest.mark.parametrize(
    ("file", "text", "code"),
    [
        ("scenes/attic", "next: hall", "unreached-scene"),
        ("archetypes/x", "asset: plinth", "unfilled-slot"),
        ("scripts/x", "{on: {tag: woden}, rules: []}", "unknown-tag"),
        ("scripts/x", "{on: hatch, rules: [{then: {set_state: {opne: true}}}]}", "unknown-path"),
        ("scripts/x", "rules: [{then: {set_state: {log.a: player.stamina}}}]", "literal-path"),
        ("scripts/x", "rules: [{then: {emit: day-strat}}]", "unknown-event"),
        ("scripts/x", "rules: [{when: {state: calendar.day}}]", "unwatched-path"),
    ],
)
def test_a_warning_stops_nothing(tower, file, text, code):
    fault = only_fault(tower.write(file, text))
    assert (fault["severity"], fault["code"]) == ("warning", code)
    assert tower.open().scenes[0].id == "hall"


@pytest.mark.parametrize(
    ("file", "text", "meant"),
    [
        ("scripts/x", "rules: [{if: {var: world.scene, in: [hall, celar]}}]", "cellar"),
        ("scripts/x", "rules: [{if: {var: quests.dig.status, eq: complete}}]", "completed"),
        ("quests/dig", "title: dig.titel", "dig.title"),
        ("quests/dig", "objectives: [{id: down, text: dig.titel}]", "dig.title"),
        ("scenes/cellar", "title: dig.titel", "dig.title"),
    ],
)
def test_a_warning_says_what_was_meant(tower, file, text, meant):
    tower.write("quests/dig", "{}").write("text/en", "dig: {title: Dig}")
    fault = only_fault(tower.write(file, text))
    assert (fault["severity"], fault["hint"]) == ("warning", f'did you mean "{meant}"?')


def test_an_unfilled_slot_names_the_file_that_was_meant(tower):
    tower.write("assets/sprites/goose.png", "").write("archetypes/x", "asset: sprites/gose")
    fault = only_fault(tower)
    assert (fault["severity"], fault["code"]) == ("warning", "unfilled-slot")
    assert fault["hint"].endswith('; did you mean "sprites/goose"?')


def test_a_scene_is_reached_only_from_one_that_is(tower):
    tower.write("scenes/attic", "instances: [{id: ladder}]").write("scenes/roof", "{}")
    tower.write(
        "scripts/up", "on: ladder\nrules: [{when: {interact: self}, then: {load_scene: roof}}]"
    )
    assert tower.faults() == ["attic.yaml:0 unreached-scene", "roof.yaml:0 unreached-scene"]
    tower.write(
        "scripts/in", "on: hatch\nrules: [{when: {interact: self}, then: {push_scene: attic}}]"
    )
    assert tower.faults() == []


def test_all_faults_come_in_one_run(tower):
    tower.write("scenes/cellar", "next: nowhere\ninstances: [{archetype: ghost, att: [1, 1]}]")
    tower.write(
        "scripts/it",
        """
        rules:
          - when: {event: never}
            if: [{var: no.thing}]
            then: [{dance: 1}, {set_tick_rate: fast}]
            once: maybe
        """,
    )
    assert tower.faults() == [
        *("cellar.yaml:1 dangling-reference", "cellar.yaml:2 dangling-reference"),
        *("cellar.yaml:2 unknown-key", "it.yaml:2 unknown-event", "it.yaml:3 unknown-path"),
        *("it.yaml:4 unknown-verb", "it.yaml:4 wrong-type", "it.yaml:5 wrong-type"),
    ]


@pytest.mark.parametrize(
    "junk", ["3", "[]", "[[1]]", "{a: {b: [c]}}", "''", "'='", "null", "[null, {}]", "true"]
)
def test_no_shape_in_any_place_breaks_the_engine(tower, junk):
    def filled(keys):
        return "{" + ", ".join(f"{key}: {junk}" for key in keys.split()) + "}"

    thing = filled("id archetype at yaw place set gives tags components layer talk visible")
    parts = filled("state solid model size entry transform")
    tower.write(
        "scenes/a",
        filled("kind role next background entries instances zones layers audio assets world"),
    )
    tower.write(
        "scenes/b",
        f"{{instances: [{thing}], entries: [{filled('id at yaw')}],"
        f" zones: {{z: {filled('at size radius for set')}}}}}",
    )
    tower.write("archetypes/a", filled("kind asset tags components gives clips"))
    tower.write("archetypes/b", f"components: {parts}")
    verbs = "set_state add_state emit call spawn delay for_each notify load_scene teleport"
    verbs += " set_setting add_data if then"
    actions = ", ".join(filled(each) for each in verbs.split())
    triggers = ", ".join(
        filled(each) for each in ("interact", "enter", "scene", "quest", "state", "event match")
    )
    tests = ", ".join(filled(each) for each in ("var eq in lt", "all", "not", "has_tag as"))
    tower.write("scripts/a", filled("on enabled params rules"))
    tower.write(
        "scripts/b",
        f"rules: [{filled('id when if then else')}, {{when: [{triggers}],"
        f" if: [{tests}], then: [{actions}]}}]",
    )
    tower.write(
        "hooks/a", "{hook: before-teleport, " + filled("match if set reason then priority")[1:]
    )
    tower.write("quests/a", f"objectives: [{filled('id count')}]")
    for name in ("events", "settings", "text/en"):
        tower.write(name, filled("a"))
    tower.write("world", filled("vars instances expects"))
    faults = tower.diagnostics()
    assert faults
    assert [each for each in faults if each["code"] in ("kit-failed", "kit-crashed")] == []


def test_the_manuals_examples_make_a_game(sketch):
    for page in ("scenes.md", "rules.md"):
        for name, text in re.findall(
            r"```yaml\n# (\S+\.yaml).*?\n(.*?)```", (DOCS / page).read_text(), re.S
        ):
            sketch.write(f"../{name}", text)
    assert sketch.faults() == []
    game = sketch.open()
    notices = game.watch("notice")
    game.call("interact", "hatch")
    assert notices[0].data["text"] == "It will not move. You have 100 stamina."
    game.set("story.key", True)
    game.call("interact", "hatch")
    assert (game.scenes[0].id, game.get("player.stamina")) == ("cellar", 90)


@pytest.mark.parametrize("file", ["world", "scenes/hall", "archetypes/door"])
def test_a_syntax_slip_gives_one_error(tower, file):
    rule = "{when: {interact: hatch}, if: =story.key and player.stamina and open}"
    assert tower.write("scripts/it", f"rules: [{rule}]").faults() == []
    assert only_fault(tower.write(file, "a: [b: {"))["code"] == "syntax"


def test_an_order_that_the_start_does_not_lead_into(tower):
    tower.write("scenes/title", "{}")
    tower.kits("game.engine: {config: {sceneFlow: {start: title, order: [hall, cellar]}}}")
    faults = tower.diagnostics()
    assert {fault["code"] for fault in faults} == {"unreached-scene"}
    assert all('put "title" first' in fault["hint"] for fault in faults)


@pytest.mark.parametrize("choice", ["{archetype: door}", "{tag: wooden}"])
def test_entering_what_is_never_a_zone(tower, choice):
    tower.write("scripts/in", "rules: [{when: {enter: " + choice + "}, then: {hide: hatch}}]")
    fault = only_fault(tower)
    assert (fault["severity"], fault["code"]) == ("warning", "bad-value")
    assert "`zone`" in fault["hint"]
    tower.write("scripts/make", "on: hatch\nrules: [{when: tick, then: {set_component: zone}}]")
    assert tower.faults() == []


def test_an_unknown_language_lists_the_games_own(tower):
    tower.write("text/en", "hi: Hello").write("text/es", "hi: Hola")
    tower.write("scripts/x", "rules: [{when: tick, then: {set_setting: {language: sp}}}]")
    fault = only_fault(tower)
    assert (fault["code"], fault["hint"]) == ("bad-value", "its languages are en, es")


def test_a_comma_in_an_unquoted_text(tower):
    tower.write("text/es", "keeper: {thanks: Toma, mi llave.}")
    fault = only_fault(tower)
    assert fault["code"] == "wrong-type"
    assert "comma" in fault["hint"]
