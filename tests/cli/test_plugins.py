"""Data plugins: their order, patches and rights, what a faulty one costs, and who changed what."""

import json

import pytest
from plugin_support import Modded, write

PATCHES = "plugins/mod/patches/main.yaml"


@pytest.fixture
def game(kithost, tmp_path):
    return Modded(kithost, tmp_path / "modded")


def rain(weight):
    return f"- {{target: weather/weather, merge: {{seasons: {{spring: {{rain: {weight}}}}}}}}}\n"


def rule(action):
    text = f"rules:\n  - when: {{event: day-start}}\n    then:\n      - {action}\n"
    return {"content/scripts/mod.yaml": text}


def test_they_apply_as_declared_with_dependencies_first(game):
    game.add("zebra", manifest="requires: {base: '^1.0', chance: '*'}\noptional: {last: '*'}")
    game.add("apple")
    game.add("last")
    game.add("base", listed=False)
    game.add("idle", listed=False)
    assert list(game.loaded().items()) == [
        ("last", True),
        ("base", True),
        ("zebra", True),
        ("apple", True),
        ("idle", False),
    ]
    assert game.check() == []


def test_why_names_each_writer_and_what_they_replaced(game, kithost):
    game.add("wet", rain(5))
    game.add("wetter", "# More.\n" + rain(9))
    game.add("shy", rain(0).replace("merge", "with: absent, merge"))
    game.add("broken", rain(2) + "- {target: weather/weather}\n")
    answer = game.why("weather/weather")
    assert answer["document"] == {"seasons": {"spring": {"sunny": 3, "rain": 9}}}
    sunny, last = answer["values"]
    assert (sunny["path"], sunny["line"], sunny["plugin"]) == ("/seasons/spring/sunny", 3, None)
    assert [
        (each["value"], each["plugin"], each["line"]) for each in (last, *last["replaced"])
    ] == [
        (9, "wetter", 2),
        (5, "wet", 1),
        (1, None, 4),
    ]
    shy, broken, malformed = answer["unapplied"]
    assert (shy["plugin"], shy["reason"]) == ("shy", "it is for a game that has absent")
    assert (broken["plugin"], broken["line"], malformed["line"]) == ("broken", 1, 2)
    assert "one of `merge`" in broken["reason"]
    text = kithost("plugin", "why", game.folder, "weather/weather").stdout
    assert "wetter/patches/main.yaml:2 (wetter)" in text
    assert "content/weather.yaml:4" in text


def test_why_follows_an_item_along_its_list(game):
    operations = [
        {"op": "replace", "path": "/tags/1", "value": "short"},
        {"op": "add", "path": "/tags/0", "value": "new"},
        {"op": "remove", "path": "/tags/1"},
        {"op": "add", "path": "/tags/0", "value": "newer"},
    ]
    game.add("mod", json.dumps({"target": "archetypes/person", "patch": operations}))
    answer = game.why("archetype/person")
    values = {each["path"]: each for each in answer["values"]}
    assert answer["document"]["tags"] == ["newer", "new", "short"]
    assert [each["value"] for each in values["/tags/2"]["replaced"]] == ["tall"]
    assert [each["value"] for each in answer["removed"]] == ["alive"]
    assert values["/kind"]["default"]


def test_why_tells_of_a_removed_document_and_suggests_for_a_slip(game, kithost):
    game.add("mod", "- {target: archetype/spare, remove: true}\n")
    game.add("late", "- {target: archetype/spare, merge: {title: Mine}}\n")
    answer = game.why("archetype/spare")
    assert answer["document"] is None
    assert answer["removed"][0]["by"]["plugin"] == "mod"
    assert "mod removed it" in answer["unapplied"][0]["reason"]
    assert game.faults(status=0) == [("patch-conflict", "plugins/late/patches/main.yaml", 1)]
    assert '"person"' in kithost("plugin", "why", game.folder, "archetype/persn", status=1).stderr


@pytest.mark.parametrize(
    ("first", "second", "conflicts"),
    [
        ("merge: {title: A}", "merge: {title: B}", True),
        ("merge: {title: A}", "merge: {title: null}", True),
        ("merge: {tags: null}", "merge: {tags: [b]}", True),
        ("patch: [{op: add, path: /tags/-, value: a}]", "merge: {tags: [b]}", True),
        ("merge: {title: A}", "merge: {layer: null, talk: null}", False),
        ("merge: {tags: [a]}", "patch: [{op: add, path: /tags/0, value: b}]", False),
    ],
)
def test_two_writers_of_a_field_are_both_named(game, first, second, conflicts):
    game.add("one", f"- {{target: archetype/person, {first}}}")
    game.add("two", f"- {{target: archetype/person, {second}}}")
    warnings = [(each["code"], each["message"][:16]) for each in game.check()]
    assert warnings == [("patch-conflict", "one and two both")] * conflicts


def test_json_patch_has_every_operation_and_a_failed_test_undoes_it(game):
    game.add(
        "mod",
        """
- target: weather/weather
  patch:
    - {op: test, path: /seasons/spring/rain, value: 1.0}
    - {op: copy, from: /seasons/spring/sunny, path: /seasons/spring/a~1b~0}
    - {op: move, from: /seasons/spring/rain, path: /seasons/spring/fog}
- target: weather/weather
  patch:
    - {op: remove, path: /seasons/spring/sunny}
    - {op: test, path: /seasons/spring/rain, value: 1}
""",
    )
    answer = game.why("weather/weather")
    assert answer["document"] == {"seasons": {"spring": {"sunny": 3, "a/b~": 3, "fog": 1}}}
    assert [each["path"] for each in answer["removed"]] == ["/seasons/spring/rain"]
    assert game.faults(status=0) == [("idle-patch", PATCHES, 10)]


def test_a_patch_may_wait_for_a_plugin_that_comes_later(game):
    game.add("mod", "- {target: archetype/cat, with: [pets], merge: {title: Tom}}")
    assert game.check() == []
    game.add("pets", files={"content/archetypes/cat.yaml": "title: Cat"})
    assert game.document("archetype/cat")["title"] == "Tom"
    assert game.check() == []


def test_single_and_joined_documents_are_added_to(game, kithost, tmp_path):
    files = {
        "content/world.yaml": "vars: {mod: {n: 0}}\ninstances: [{id: cat}]\n",
        "content/text/en.yaml": "bye: Bye\n",
    }
    game.add("mod", files=files | rule("add_state: {mod.n: 7}"))
    world = game.document("world/world")
    assert [each["id"] for each in world["instances"]] == ["player", "cat"]
    assert world["vars"] == {"story": {"days": 0}, "mod": {"n": 0}}
    assert game.document("text/en") == {"hello": "Hello", "bye": "Bye"}
    game.run("--save", tmp_path / "a.save")
    assert '"n": 21' in json.dumps(kithost.json("save", "show", tmp_path / "a.save"))


@pytest.mark.parametrize(
    ("patch", "code"),
    [
        ("{target: weather/weather, merge: {seasons: {spring: {rain: lots}}}}", "wrong-type"),
        ("{target: weather/weather, merge: {season: {}}}", "unknown-key"),
        ("{target: weather/weather, merge: {seasons: null}}", "missing-key"),
        ("{target: archetype/person, remove: true}", "dangling-reference"),
        ("{target: world/world, merge: {vars: null}}", "unknown-path"),
        ("{target: weather/wether, merge: {}}", "dangling-reference"),
        ("{target: wether/weather, merge: {}}", "unknown-content"),
        ("{target: weather, merge: {}}", "bad-value"),
        ("{target: weather/weather, with: 'weather, calendar', merge: {}}", "bad-name"),
        ("{target: weather/weather, merge: {}, remove: true}", "bad-patch"),
        ("{target: weather/weather, patch: [{op: remove, path: /sesons}]}", "bad-patch"),
        ("{target: weather/weather, patch: [{op: remove, path: seasons}]}", "bad-patch"),
        ("{target: weather/weather, patch: [{op: add, path: /x}]}", "missing-key"),
        ("{target: archetype/person, patch: [{op: add, path: /tags/3, value: a}]}", "bad-patch"),
        ("{target: config/weather, remove: true}", "bad-patch"),
        ("{target: config/game.engine, merge: {tick: {hz: 60}}}", "not-moddable"),
        ("{target: config/game.engine, patch: [{op: add, path: '', value: {}}]}", "not-moddable"),
        (
            "{target: script/days, patch: "
            "[{op: replace, path: /rules/0/then/1/set_tick_rate, value: 60}]}",
            "not-moddable",
        ),
    ],
)
def test_a_faulty_patch_is_found_at_its_line_and_costs_only_its_plugin(game, patch, code):
    game.add("before", rain(4))
    game.add("after", "- {target: archetype/spare, merge: {title: Kept}}")
    clean = game.run()["hash"]
    harmless = "- {target: text/en, merge: {hello: Hi}}\n"
    game.add("mod", f"{harmless}- {patch}\n{harmless}")
    game.add("needy", manifest="requires: {mod: '*'}")
    game.list("before", "mod", "needy", "after")
    assert set(game.faults()) == {
        (code, PATCHES, 2),
        ("missing-plugin", "plugins/needy/kit.yaml", 3),
    }
    played = game.run()
    assert played["hash"] == clean
    assert {each["severity"] for each in played["diagnostics"]} == {"warning"}
    assert "the plugin mod is skipped" in played["diagnostics"][0]["message"]


@pytest.mark.parametrize(
    ("manifest", "files", "code"),
    [
        ("versoin: 2", {}, "unknown-key"),
        ("requires: {weather: '^9'}", {}, "version-mismatch"),
        ("requires: {nothing: '*'}", {}, "missing-plugin"),
        ("conflicts: {weather: '*'}", {}, "kit-conflict"),
        ("content: {thing: {folder: scripts}}", {}, "duplicate-name"),
        ("", {"content/archetypes/person.yaml": "title: Mine"}, "duplicate-id"),
        ("", {"content/assets/logo.wav": ""}, "duplicate-id"),
        ("", {"content/archetypes/odd.yaml": "a: [b"}, "syntax"),
        ("", rule("no_such_verb"), "unknown-verb"),
    ],
)
def test_any_other_fault_skips_it_too(game, manifest, files, code):
    write(game.folder, {"content/assets/logo.png": ""})
    game.add("mod", manifest=manifest, files=files)
    game.add("sound")
    ((found, file, _),) = game.faults()
    assert code in found
    assert file.startswith("plugins/mod/")
    assert game.loaded() == {"mod": False, "sound": True}


@pytest.mark.parametrize(
    ("files", "hint"),
    [
        ({"patches.yaml": rain(2)}, "move it to patches/patches.yaml"),
        ({"patch/a.yaml": rain(2)}, "move it to patches/"),
        ({"Content/scripts/a.yaml": ""}, "move it to content/"),
        ({"scripts/a.yaml": ""}, "move it to content/scripts/"),
        ({"world.yaml": ""}, "move it to content/world.yaml"),
        ({"patches/a.yaml": rain(2).replace("merge", "with: Calendar, merge")}, '"calendar"?'),
        ({"patches/a.yaml": rain(2).replace("merge", "with: calender, merge")}, '"calendar"?'),
        ({"patches/a.yaml": "{target: scripts/days.yaml, remove: true}"}, '"days"?'),
        (
            {"patches/a.yaml": "{target: content/scripts/days.yaml, merge: {}}"},
            "write scripts/days",
        ),
    ],
)
def test_a_newcomers_slip_gets_a_hint(game, files, hint):
    game.add("mod", files=files | {"scripts/pack.sh": "", "tests/a.yaml": "", "package.json": ""})
    (fault,) = game.run()["diagnostics"]
    assert fault["hint"].endswith(hint)


def test_data_is_read_through_no_link_that_leaves_the_plugin(game, tmp_path):
    write(tmp_path, {"private.yaml": "title: Private"})
    folder = game.add("mod", files={"shared/cat.yaml": "title: Cat", "content/text/en.yaml": "{}"})
    (folder / "content/archetypes").symlink_to("../shared")
    assert game.document("archetype/cat")["title"] == "Cat"
    (folder / "shared/mine.yaml").symlink_to(tmp_path / "private.yaml")
    assert game.faults() == [("unsafe-path", "plugins/mod/content/archetypes/mine.yaml", None)]


def test_the_kit_commands_know_a_plugin_when_they_see_one(game, kithost):
    game.add("mod")
    assert "plugin remove" in kithost("kit", "remove", game.folder, "mod", status=1).stderr
    refused = kithost("kit", "configure", game.folder, "mod", "a=1", status=1)
    assert 'the config of mod has no key "a"' in refused.stderr


def test_the_games_own_fault_is_laid_at_no_plugins_door(game, kithost):
    game.add("mod", rain(4))
    write(game.folder, {"content/archetypes/spare.yaml": "titel: Spare"})
    assert game.faults() == [("unknown-key", "content/archetypes/spare.yaml", 1)]
    assert kithost.json("plugin", "list", game.folder, status=1)["plugins"][0]["loaded"]


def test_a_listing_has_a_range_and_config(game):
    game.add("mod", manifest="config: {properties: {size: {type: integer, default: 1}}}")
    game.list("{id: mod, version: '^1.0', config: {size: 3}}", "mdo")
    assert game.document("config/mod") == {"size": 3}
    assert game.faults() == [("missing-plugin", "game.yaml", 3)]
    game.list("{id: mod, version: '^2.0'}")
    assert game.faults() == [("version-mismatch", "game.yaml", 3)]
    game.list("{id: mod, config: {size: big}}")
    assert game.faults() == [("wrong-type", "game.yaml", 3)]


@pytest.mark.parametrize(
    "action",
    [
        "set_tick_rate: 60",
        "set_config: {kit: game.engine, tick: {hz: 60}}",
        "patch_data: {target: config/game.engine, merge: {tick: {hz: 60}}}",
        "set_state: {calendar.day: 9}",
        "set_state: {world.weather: rain}",
        "set_state: {world.scene-flow.step: 1}",
        "set_path: {path: calendar.day, value: 9}",
        "set_component: {component: scene-flow, remove: true}",
        "set_component: {component: \"='scene-flow'\"}",
        "emit: day-start",
        "emit: {event: \"='day-start'\"}",
        "load_game",
    ],
)
def test_a_rule_can_change_only_what_is_moddable(game, action):
    game.add("mod", files=rule(action))
    assert ("not-moddable", "plugins/mod/content/scripts/mod.yaml", 4) in game.faults()


def test_what_is_moddable_is_open_to_rules(game):
    actions = (
        "set_weather: rain\n      - set_state: {player.luck: 1, player.transform.x: 4}\n"
        "      - emit: mod-woke\n      - set_config: {kit: weather, initial: rain}"
    )
    game.add("mod", "- {target: config/game.engine, merge: {language: en}}", files=rule(actions))
    assert game.check() == []
    names = {each["name"] for each in game.run("--events")["events"]}
    assert {"mod-woke", "data-change"} <= names


@pytest.mark.parametrize(
    "action",
    [
        "set_config: {kit: \"='game.engine'\", tick: {hz: 60}}",
        "add_data: {target: script/b, data: {rules: [{when: day-end, then: {set_tick_rate: 60}}]}}",
    ],
)
def test_an_edit_in_play_is_no_way_round(game, action):
    game.add("mod", files=rule(action))
    events = game.run("--events")["events"]
    refusals = [each["data"]["message"] for each in events if each["name"] == "action-refused"]
    assert refusals
    assert all("a plugin cannot" in each for each in refusals)
    assert "data-change" not in {each["name"] for each in events}


def test_a_scene_is_no_way_round(game):
    scene = "world:\n  kit: game.engine\n  config: {tick: {hz: 60}}\n"
    game.add("mod", files={"content/scenes/fast.yaml": scene})
    assert ("not-moddable", "plugins/mod/content/scenes/fast.yaml", 3) in game.faults()


def test_a_plugins_own_kinds_are_closed_to_others_unless_it_says(game):
    kinds = "content: {open: {folder: open}, shut: {folder: shut}}\nmoddable: [open]"
    game.add("base", manifest=kinds, files={"content/shut/a.yaml": "x: 1"})
    game.add("good", files={"content/open/b.yaml": "x: 1"})
    game.add("adds", files={"content/shut/b.yaml": "x: 1"})
    game.add("mod", "- {target: shut/a, merge: {x: 2}}")
    assert game.faults() == [
        ("not-moddable", "plugins/adds/content/shut/b.yaml", None),
        ("not-moddable", PATCHES, 1),
    ]


def test_a_plugin_takes_no_name_from_the_game(game):
    before = game.run()["hash"]
    game.add("mod", manifest="events: {day-start: {}}\ncontent: {weather: {file: sky}}")
    assert game.check() == []
    assert game.run()["hash"] == before
    assert "seasons" in game.document("weather/weather")


def test_a_hook_of_the_game_comes_before_a_plugins(game, make_commands):
    hook = "{{hook: before-weather-change, cancel: true, reason: {}}}"
    write(game.folder, {"content/hooks/z.yaml": hook.format("the game")})
    game.add("mod", files={"content/hooks/a.yaml": hook.format("the plugin")})
    commands = make_commands({"tick": 1, "verb": "set_weather", "args": {"weather": "rain"}})
    assert "the game" in json.dumps(game.run("--commands", commands)["diagnostics"])
