"""The names that manifests define and mention, and the hints for a name of the wrong kind."""

import re

import kithost
import pytest

KITS = "calendar: {}, weather: {}, input: {}, health: {}, behavior: {}, routing: {}"
DOT = "layers: [{type: circle, x: 8, y: 8, radius: 4, color: red}]"


@pytest.fixture
def town(tower):
    tower.kits(f"game.engine: {{config: {{sceneFlow: {{start: hall}}}}}}, {KITS}")
    tower.write("input", "actions: {attack: {keys: [KeyJ]}}\naxes: {walk: {stick: left-x}}")
    tables = ", ".join(
        f"{each}: {{sunny: 1, rain: 1}}" for each in ("spring", "summer", "fall", "winter")
    )
    tower.write("weather", f"seasons: {{{tables}}}")
    tower.write("maps/hall", "size: [12, 12]").write("maps/cellar", "size: [12, 12]")
    tower.write("settings", "hard: {type: boolean, default: false}")
    tower.write("statemachines/guard", "{on: hatch, initial: patrol, states: {patrol: {}}}")
    tower.write("archetypes/slime", "components: {health: {}, state: {speed: 1}}")
    tower.write("scripts/burn", "rules: [{then: [{damage: {amount: 1, kind: poison}}]}]")
    return tower


def write_rule(game, rule):
    when = "" if rule.startswith("when") else "when: {interact: self}\n    "
    return game.write("scripts/it", f"on: hatch\nrules:\n  - id: it\n    {when}{rule}")


@pytest.mark.parametrize(
    ("rule", "slip", "right"),
    [
        ("then: {get_axis: NAME}", "wlak", "walk"),
        ("if: {is_held: NAME}", "atack", "attack"),
        ("if: {is_held: NAME}", "jump", "attack"),
        ("when: {event: input-press, match: {action: [attack, NAME]}}", "atack", "attack"),
        ("when: {event: state-change, match: {to: NAME}}", "patorl", "patrol"),
        ("if: {in_state: NAME}", "patorl", "patrol"),
        ("when: {event: damaged, match: {kind: NAME}}", "posion", "poison"),
        ("when: {event: scene-entered, match: {scene: NAME}}", "celar", "cellar"),
        ("when: {event: spawned, match: {archetype: NAME}}", "slim", "slime"),
        ("when: {event: clip-play, match: {clip: NAME}}", "swign", "swing"),
        ("then: {walk_to: {place: NAME}}", "harth", "hearth"),
        ("then: {walk_to: {place: NAME}}", "cellar/stair", "cellar/stairs"),
        ("then: {set_weather: NAME}", "rian", "rain"),
        ("if: {var: calendar.season, eq: NAME}", "sumer", "summer"),
        ("if: =world.weather != 'NAME'", "rian", "rain"),
        ("if: =self.archetype == 'NAME'", "dor", "door"),
        ("then: {spawn: {archetype: slime, set: {NAME: 2}}}", "sped", "speed"),
        ("then: {spawn: {archetype: slime, set: {NAME: 2}}}", "max", "health.max"),
    ],
)
def test_a_misspelt_name_gets_a_warning_and_the_right_one_none(town, rule, slip, right):
    (fault,) = write_rule(town, rule.replace("NAME", slip)).diagnostics()
    assert (fault["severity"], fault["line"]) == ("warning", 4 if rule.startswith("when") else 5)
    assert f'"{slip}"' in fault["message"]
    assert f'"{right}"' in fault["hint"]
    assert write_rule(town, rule.replace("NAME", right)).diagnostics() == []


@pytest.mark.parametrize(
    ("document", "slip", "right"),
    [
        ("background: {color: NAME}", "gren", "Green"),
        ("background: {color: 'NAME'}", "#12345", "#123456"),
        ("background: {color: 'NAME'}", "rbg(1, 2, 3)", "rgb(1, 2, 3)"),
        ("instances: [{archetype: slime, layer: NAME}]", "thigns", "things"),
        ("instances: [{archetype: slime, set: {NAME: 3}}]", "sped", "speed"),
        ("instances: [{archetype: slime, set: {NAME: 3}}]", "helth.max", "health.max"),
        ("instances: [{archetype: door, set: {NAME: false}}]", "soild", "solid"),
        ("zones: {a: {at: [1, 1], for: NAME}}", "palyer", "player"),
        ("zones: {a: {at: [1, 1], for: {tag: NAME}}}", "woden", "wooden"),
    ],
)
def test_a_misspelt_name_in_a_scene(town, document, slip, right):
    (fault,) = town.write("scenes/cellar", document.replace("NAME", slip)).diagnostics()
    assert (fault["severity"], fault["line"]) == ("warning", 1)
    assert f'"{slip}"' in fault["message"]
    assert town.write("scenes/cellar", document.replace("NAME", right)).diagnostics() == []


@pytest.mark.parametrize(
    ("action", "hint"),
    [
        ("save_game: slot 1", "letters"),
        ("load_game: a@b", "letters"),
        ("walk_to: {tile: [1]}", "[x, y]"),
    ],
)
def test_a_literal_that_the_verb_would_refuse(town, action, hint):
    (fault,) = write_rule(town, f"then: {{{action}}}").diagnostics()
    assert (fault["severity"], fault["line"]) == ("warning", 5)
    assert hint in fault["hint"]


@pytest.mark.parametrize(
    "rule",
    [
        "when: {event: damaged, match: {kind: frost}}",
        "then: {spawn: {archetype: slime, set: {mood: 2}}}",
        "then: {load_game: quick@3}",
        "then: [{add_data: {target: scene/up, data: {}}}, {walk_to: {tile: [1, 1], scene: up}}]",
    ],
)
def test_a_name_that_play_may_make_is_let_pass(town, rule):
    assert write_rule(town, rule).diagnostics() == []


@pytest.mark.parametrize(
    ("rule", "hint"),
    [
        ("if: =settings.hard", "no rule can read"),
        ("if: =hard", "no rule can read"),
        ("if: =calendar.ticksPerDay > 1", "config.calendar.ticksPerDay"),
        ("if: =slime.speed > 1", "{archetype: slime}"),
        ("then: {hide: wooden}", "{tag: wooden}"),
        ("then: {let: {side: 2, area: =side * side}}", "second `let`"),
    ],
)
def test_the_hint_for_a_name_of_another_kind(town, rule, hint):
    (fault,) = write_rule(town, rule).diagnostics()
    assert hint in fault["hint"]


STRANGER = """
id: spells
version: 1.0.0
names: {school: {builtIn: [plain]}}
content:
  tome: {folder: tomes, schema: {properties: {school: {type: string, defines: school}}}}
components:
  ward:
    fields: {against: {type: name, mentions: school}}
    shows: {sprite: against}
"""


def test_a_strangers_kit_gets_the_same_checks(sketch):
    sketch.kits("game.engine: {}, spells: {}").write("../kits/spells/kit.yaml", STRANGER)
    sketch.write("tomes/a", "school: flame")
    for name, faults in (("flame", []), ("plain", []), ("frost", ["a.yaml:1 unknown-name"])):
        sketch.write("archetypes/a", f"components: {{ward: {{against: {name}}}}}")
        assert sketch.faults() == faults


@pytest.mark.parametrize(
    ("right", "slip", "fault"),
    [
        ("{sprite:", "{sprit:", "kit.yaml:9 unknown-name"),
        ("mentions: school", "mentions: scool", "kit.yaml:8 unknown-name"),
        ("builtIn: [plain]", "pattern: '('", "kit.yaml:3 bad-schema"),
        ("content:", "mistakes: [oops]\ncontent:", "kit.yaml:4 unknown-name"),
        (
            "content:",
            "events: {e: {mirror: {swap: [a, b]}, fields: {a: entity, b: i32}}}\ncontent:",
            "kit.yaml:4 unknown-field",
        ),
    ],
)
def test_a_slip_in_the_manifest(sketch, right, slip, fault):
    sketch.kits("game.engine: {}, spells: {}")
    assert sketch.write("../kits/spells/kit.yaml", STRANGER.replace(right, slip)).faults() == [
        fault
    ]


def test_a_refusal_that_is_the_authors_mistake_is_logged_once(town, caplog):
    town.write(
        "scripts/it",
        """
        rules:
          - {when: tick, then: [{get_axis: "='wl' + 'ak'"}]}
          - {when: tick, if: {is_held: "='at' + 'ack'"}}
          - {when: tick, then: [{try: [{get_axis: "='no' + 'ne'"}]}, pop_scene]}
        """,
    )
    town.open().step(5)
    logged = [each.getMessage() for each in caplog.records if each.levelname == "WARNING"]
    assert [re.search(r"it.yaml:(\d).*\((no-\S+)\)", each).groups() for each in logged] == [
        ("2", "no-such-axis"),
        ("3", "no-such-action"),
    ]


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("world.weather", "rainn", '"rain"'),
        ("calendar.season", "sumer", '"summer"'),
        ("world.scene", "cellar", "alone"),
        ("world.scene-flow.step", "load", "alone"),
    ],
)
def test_a_write_by_path_refuses_what_would_break_a_kit(town, path, value, words):
    game = town.open()
    before = game.hash()
    with pytest.raises(kithost.Error, match=words):
        game.set(path, value)
    assert game.hash() == before


def test_a_write_by_path_takes_a_name_that_play_has_added(town):
    game = town.open()
    game.call("patch_data", target="weather/weather", merge={"seasons": {"fall": {"fog": 1}}})
    for name in ("rain", "fog"):
        game.set("world.weather", name)
        assert game.get("world.weather") == name


def test_each_slip_among_many_names_gets_its_hint(sketch):
    many = range(400)
    sketch.kits("game.engine: {}")
    sketch.write("events", "".join(f"ringing{n}: {{}}\n" for n in many))
    counters = ", ".join(f"counter{n}: 0" for n in many)
    instances = ", ".join(f"{{id: villager{n}, tags: [wooden{n}]}}" for n in many)
    sketch.write("world", f"vars: {{story: {{{counters}}}}}\ninstances: [{instances}]")
    sketch.write(
        "scripts/it",
        """
        rules:
          - when: rniging399
            then:
              - add_state: {story.xounter250: 1}
              - hide: illager7
              - {for_each: {tag: woodden123}, then: []}
        """,
    )
    meant = ["ringing399", "story.counter250", "villager7", "wooden123"]
    hints = [each["hint"] for each in sketch.diagnostics()]
    assert sorted(hints) == [f'did you mean "{name}"?' for name in meant]


def hints(game):
    return [(each["severity"], each["code"], each["hint"]) for each in game.diagnostics()]


def near_miss(meant, more=""):
    return [("warning", "unknown-name", f'did you mean "{meant}"?{more}')] if meant else []


@pytest.mark.parametrize(
    ("clips", "meant"),
    [
        ("walk-dwon: [0]", "walk-down"),
        ("Face_Left: [0]", "face-left"),
        ("wlak-up: [0], walk-down: [0], walk-left: [0], walk-right: [0]", "walk-up"),
        ("talk-up: [0], walk-left: [0], walk2-up: [0]", None),
        ("walk_up: [0], walk-up: [0]", None),
        ("walk_up: [0], face-up: {sameAs: walk_up}", None),
    ],
)
def test_a_misspelt_direction_clip_is_found(sketch, clips, meant):
    sketch.kits("presentation: {}")
    sketch.write("sprites/hero", f"{{{DOT}, clips: {{{clips}}}}}")
    assert hints(sketch) == near_miss(meant)


def test_a_clip_that_a_rule_plays_must_be_a_sprites(sketch):
    sketch.kits("presentation: {}").write("world", "instances: [{id: ann, archetype: hero}]")
    sketch.write("sprites/hero", f"{{{DOT}, clips: {{walk_up: [0], swing: [0]}}}}")
    sketch.write("scripts/it", "{on: ann, rules: [{then: [{play_clip: walk_up}]}]}")
    assert hints(sketch.write("archetypes/hero", "{spriteRef: hero, clips: [swing, nod]}")) == []
    sketch.write("archetypes/hero", "{spriteRef: hero, clips: [swnig]}")
    assert hints(sketch) == near_miss("swing")


@pytest.mark.parametrize(("role", "meant"), [("suond", "sound"), ("sound", None), ("rumble", None)])
def test_a_misspelt_role_of_an_event_is_found(tower, role, meant):
    tower.write("events", f"ring: {{fields: {{sound: name}}, shows: {role}}}")
    assert hints(tower) == near_miss(meant)


@pytest.mark.parametrize(
    ("scene", "meant"),
    [("role: mneu", "menu"), ("role: landing", None), ("{role: credit, kind: world}", None)],
)
def test_a_misspelt_role_of_a_scene_is_found(tower, scene, meant):
    tower.write("scenes/cellar", scene)
    assert hints(tower) == near_miss(meant, " If not, add `kind: world`")
