import copy
import json
import logging
import pickle
from pathlib import Path
from types import MappingProxyType

import kithost
import numpy as np
import pytest
from support import MEADOW, SHORT_DAYS, TEST_KITS, VALLEY, command, command_json, fails_with


@pytest.mark.parametrize("seed", [0, 7, 2**64 - 1])
def test_gives_the_commands_hash_and_events(tmp_path, seed):
    commands = [
        {"tick": 3, "verb": "set_weather", "args": {"weather": "storm"}},
        {"tick": 700, "verb": "sleep", "args": {}},
        {"tick": 700, "verb": "set_path", "args": {"path": "story.keys", "value": [1, 0.1, "é"]}},
        {"tick": 900, "verb": "roll_weather", "args": {}},
    ]
    file = tmp_path / "commands.jsonl"
    file.write_text("\n".join(map(json.dumps, commands)))
    run = command_json(
        "run", MEADOW, "--seed", seed, "--ticks", 5000, "--commands", file, "--events"
    )

    game = kithost.Game(MEADOW, seed=seed, kit_paths=[], plugins=None)
    events = game.watch()
    for each in commands:
        game.step(each["tick"] - game.tick)
        game.call(each["verb"], **each["args"])
    game.step(5000 - game.tick)
    assert (game.tick, game.seed, game.hash()) == (5000, seed, run["hash"])
    assert [event._asdict() for event in events] == run["events"]


def test_pace_turns_real_time_into_ticks_that_the_caller_steps(sketch):
    game = sketch.kits("").open()
    assert [game.pace(0.025) for _ in range(3)] == [(0, 0.75), (1, 0.5), (1, 0.25)]
    assert (game.pace(60)[0], game.tick) == (4, 0)
    for seconds, code in (-1, "out-of-range"), (float("nan"), "out-of-range"), ("1", "wrong-type"):
        with pytest.raises(kithost.Error) as error:
            game.pace(seconds)
        assert error.value.code == code


def test_errors_read_as_the_commands_do(meadow_copy, monkeypatch):
    monkeypatch.chdir(meadow_copy.parent)
    (meadow_copy / "content/weather.yaml").write_text("# Weights.\nseasns: {}\n")
    with pytest.raises(kithost.Error) as caught:
        kithost.Game("meadow")
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert str(error) in command("check", "meadow").stderr
        expected = command_json("check", "meadow")["diagnostics"]
        assert error.diagnostics == [kithost.Diagnostic(**each) for each in expected]
        [typo] = [each for each in error.diagnostics if each.code == "unknown-key"]
        assert (typo.file, typo.line, typo.column) == ("meadow/content/weather.yaml", 2, 1)
        assert str(typo).startswith("meadow/content/weather.yaml:2:1: error[unknown-key]")


def test_a_refusal_is_no_error_and_changes_nothing(game):
    before = game.hash()
    with pytest.raises(kithost.Refused) as caught:
        game.call("set_weather", "rian")
    refusal = pickle.loads(pickle.dumps(caught.value))
    assert not isinstance(refusal, kithost.Error)
    assert (refusal.code, refusal.verb) == ("no-such-weather", "set_weather")
    assert '"rain"' in str(refusal)
    assert game.hash() == before


@pytest.mark.parametrize(
    ("code", "hint", "misuse"),
    [
        ("unknown-verb", "set_weather", lambda game: game.call("set_wether", "rain")),
        ("unknown-key", "weather", lambda game: game.call("set_weather", wether="rain")),
        ("wrong-type", "", lambda game: game.call("set_weather", 3)),
        ("bad-value", "by name", lambda game: game.call("sleep", 1)),
        ("bad-value", "by name", lambda game: game.call("set_weather", "rain", "wind")),
        ("duplicate-key", "", lambda game: game.call("set_weather", "rain", weather="wind")),
        ("wrong-type", "", lambda game: game.command("sleep", actor=[1])),
        ("unknown-event", "day-start", lambda game: game.watch("day-strat")),
        ("unknown-event", "day-start", lambda game: game.step_until("day-strat")),
        ("unknown-component", "", lambda game: game.entities("place")),
        ("no-such-path", "world.weather", lambda game: game.get("world.wether")),
        ("bad-value", "", lambda game: game.set("calendar.day", "soon")),
        ("bad-value", "", lambda game: game.unwatch([])),
        ("out-of-range", "", lambda game: game.step(-1)),
        ("wrong-type", "", lambda game: game.step(1.5)),
        ("wrong-type", "load", lambda game: game.restore("a.save")),
        ("wrong-type", "restore", lambda game: game.load(game.snapshot())),
        ("wrong-type", "", lambda game: game.watch(["day-start"])),
        ("wrong-type", "", lambda game: game.get(3)),
        ("cannot-rewind", "budget", lambda game: game.rewind(0)),
        ("unreadable-file", "", lambda game: game.load(game.path / "absent.save")),
        ("missing-game", "", lambda game: kithost.Game(game.path / "absent")),
        ("out-of-range", "", lambda game: kithost.Game(game.path, seed=-1)),
        ("wrong-type", "list of ids", lambda game: kithost.Game(game.path, plugins="x")),
        ("wrong-type", "", lambda game: kithost.Game(game.path, kit_paths="kits")),
        ("wrong-type", "", lambda game: kithost.Game(game.path, config=[1])),
        ("missing-kit", "calendar", lambda game: kithost.Game(game.path, config={"calender": {}})),
    ],
)
def test_misuse_is_an_error_with_a_code(game, code, hint, misuse):
    before = game.hash()
    with pytest.raises(kithost.Error) as caught:
        misuse(game)
    assert any(each.code == code and hint in (each.hint or "") for each in caught.value.diagnostics)
    assert game.hash() == before


@pytest.mark.parametrize(
    ("given", "taken"),
    [
        (np.int16(-3), -3),
        (np.float32(0.5), 0.5),
        (np.bool_(True), True),
        (np.str_("é"), "é"),
        (np.arange(4).reshape(2, 2), [[0, 1], [2, 3]]),
        ((1, ("a", None)), [1, ["a", None]]),
        (Path("a/b"), "a/b"),
        (MappingProxyType({"what": range(2)}), {"what": [0, 1]}),
        (-(2**63), -(2**63)),
    ],
)
def test_values_convert(herd, given, taken):
    herd.call("note", given)
    assert herd.get("noted.what") == taken
    assert type(herd.get("noted.what")) is type(taken)


def test_values_that_no_document_holds_are_refused(herd):
    loop = []
    loop.append(loop)
    vast = [0]
    for _ in range(60):
        vast = [vast, vast]
    for value in (loop, vast, 2**63, float("nan"), {1: 2}, {1}, b"x", "\ud800", object()):
        with fails_with("bad-value"):
            herd.call("note", value)


def test_any_argument_name_works(herd):
    herd.call("note", what=1, verb="v", self="s", **{"from": 2})
    assert herd.get("noted") == {"what": 1}
    assert herd.get("noted.else", None) is None


def test_a_player_may_call_only_a_players_verbs(game):
    game.command("sleep", player=True, sender="one")
    assert game.get("calendar.day") == 2
    with pytest.raises(kithost.Refused, match="not-for-players"):
        game.command("set_weather", "rain", player=True)


def test_declarations_come_from_the_manifests(herd):
    assert herd.id == "herd"
    grow = herd.verbs["grow"]
    assert (grow.qualified_name, grow.kind, grow.primary) == ("py_herd.grow", "action", "count")
    assert [name for name, event in herd.events.items() if event.kit != "host"] == ["grown"]
    assert list(herd.components["place"].schema["properties"]) == ["x", "laps"]


def test_kit_paths_are_searched(tmp_path):
    (tmp_path / "game.yaml").write_text("id: herd\nkits: {py_herd: {}}\n")
    with fails_with("missing-kit"):
        kithost.Game(tmp_path)
    assert len(kithost.Game(tmp_path, kit_paths=[TEST_KITS]).entities("place")) == 3


@pytest.mark.kithost(config=SHORT_DAYS)
def test_watches_fill_until_unwatched(game):
    days, latest = game.watch("day_start"), game.watch("time-tick", last=2)
    game.step(25)
    game.unwatch(days)
    game.step(25)
    assert [(each.name, each.data["day"]) for each in days] == [("day-start", n) for n in (1, 2, 3)]
    assert [each.tick for each in latest] == [48, 49]


@pytest.mark.kithost(config=SHORT_DAYS)
def test_steps_until_an_event_or_a_condition(game):
    event = game.step_until("season-change")
    assert (event.data["to"], game.tick) == ("summer", event.tick + 1)

    def is_day_three(game):
        return game.get("calendar.day") == 3

    assert game.step_until(is_day_three) is True
    start = game.tick
    assert game.step_until(is_day_three, limit=0)
    for goal in "season-change", lambda game: False:
        with fails_with("tick-limit"):
            game.step_until(goal, limit=15)
    assert game.tick == start + 30


def test_every_way_back_leads_to_the_same_future(herd_folder, tmp_path):
    game = kithost.Game(herd_folder, 5, rewind_budget=2**20)
    game.step(10)
    game.save(tmp_path / "ten.save")
    snapshot = game.snapshot()
    twins = [
        game.fork(),
        copy.deepcopy(game),
        kithost.Game(herd_folder, load=tmp_path / "ten.save"),
    ]
    game.step(10)
    future = game.hash()
    for go_back in (
        lambda: game.rewind(10),
        lambda: game.restore(snapshot),
        lambda: game.load(tmp_path / "ten.save"),
    ):
        go_back()
        assert game.tick == snapshot.tick == 10
        game.step(10)
        assert game.hash() == future
    for twin in twins:
        twin.step(10)
        assert twin.hash() == future
    for seed in 5, 6:
        fresh = game.fresh(seed)
        fresh.step(20)
        assert (fresh.hash() == future) == (seed == 5)


def test_a_pickle_keeps_its_options_and_outlasts_a_chdir(monkeypatch, tmp_path):
    monkeypatch.chdir(MEADOW.parent)
    config = copy.deepcopy(SHORT_DAYS)
    game = kithost.Game("meadow", 3, config=config)
    config["calendar"]["ticksPerDay"] = 99
    game.step(15)
    monkeypatch.chdir(tmp_path)
    twin = pickle.loads(pickle.dumps(game))
    game.reload()
    for each in game, twin:
        each.step(100)
    assert (twin.hash(), twin.get("calendar.day")) == (game.hash(), 12)


def test_recordings_replay_here_and_in_the_command(herd_folder, tmp_path):
    whole, later = tmp_path / "whole.replay", tmp_path / "later.replay"
    with kithost.Game(herd_folder, 9, record=whole) as game:
        game.step(5)
        game.set_column("place", "x", [0.1, 0.2, 0.3])
        game.step(5)
        end = game.hash()
    played = kithost.replay(herd_folder, whole)
    assert (played.game.hash(), played.checked_ticks) == (end, 11)
    assert command_json("replay", herd_folder, whole)["hash"] == end

    game = played.game
    with fails_with("not-recording"):
        game.save_recording(later)
    game.record()
    game.call("grow", 2)
    game.step(5)
    game.save_recording(later)
    assert kithost.replay(herd_folder, later).game.hash() == game.hash()
    with fails_with("replay-diverged"):
        kithost.replay(herd_folder, whole, config={"py_herd": {"size": 4}})


def test_reload_takes_new_content_or_nothing(meadow_copy):
    game = kithost.Game(meadow_copy)
    table = meadow_copy / "content/weather.yaml"
    text = table.read_text()
    table.write_text("seasons: [")
    with pytest.raises(kithost.Error):
        game.reload()
    game.call("set_weather", "rain")
    table.write_text(text.replace("wind: 1", "hail: 1"))
    game.reload()
    assert game.get("world.weather") == "rain"
    game.call("set_weather", "hail")
    assert game.get("world.weather") == "hail"


def test_a_failed_kit_stops_the_world_until_it_is_restored(herd):
    snapshot = herd.snapshot()
    herd.set("py_herd.doomed", True)
    with pytest.raises(kithost.Error, match="the herd has bolted"):
        herd.step(5)
    assert herd.stopped
    with fails_with("world-stopped"):
        herd.step()
    herd.restore(snapshot)
    herd.step()
    assert (herd.stopped, herd.tick) == (False, 1)


def test_logs_and_notices_reach_logging(herd_folder, caplog):
    caplog.set_level(logging.DEBUG, "kithost")
    game = kithost.Game(herd_folder)
    game.call("say", "100%s")
    game.set("py_herd.chatty", True)
    game.step(2)
    game.call("load_game", "absent")
    assert [(each.name, each.levelname, each.tick) for each in caplog.records] == [
        ("kithost.py_herd", "WARNING", 0),
        ("kithost.py_herd", "DEBUG", 0),
        ("kithost.py_herd", "DEBUG", 1),
        ("kithost.host", "WARNING", None),
    ]
    assert caplog.messages[0] == "100%s"
    assert caplog.records[-1].diagnostic.code == "empty-slot"


@pytest.fixture
def tale(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    files = {
        "game.yaml": "id: tale\nkits: {game.engine: {config: {sceneFlow: {start: hall}}}}",
        "content/scenes/hall.yaml": "next: yard\nassets: [bell.txt]",
        "content/scenes/yard.yaml": "",
        "content/assets/bell.txt": "ding",
        "content/events.yaml": "bell-rung: {fields: {times: i32}}",
        "content/settings.yaml": "volume: {type: integer, default: 5}",
        "content/scripts/bell.yaml": "rules:\n- {when: {event: bell-rung}, then: [{notify: Hi}]}",
    }
    for name, text in files.items():
        path = tmp_path / "tale" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path / "tale"


def test_explains_without_changing_the_world(tale):
    with kithost.Game(tale) as game:
        twin = game.fork()
        every, latest = game.explain(), game.explain(last=1)
        for world in (game, twin):
            for times in (1, 2):
                world.step()
                world.call("emit", "bell-rung", times=times)
        assert game.hash() == twin.hash()
        file = str(tale / "content/scripts/bell.yaml")
        assert [each[:4] for each in every] == [(tick, "game.engine", file, 2) for tick in (1, 2)]
        assert latest == every[1:]
        assert str(latest[0]) == f"2  {file}:2: {latest[0].message}"

        game.unwatch(every)
        game.step()
        game.call("emit", "bell-rung")
        assert (len(every), latest[0].tick) == (2, 3)


def test_shows_settings_assets_and_flow(tale):
    game = kithost.Game(tale)
    assert (game.settings, game.assets) == ({"volume": 5}, {"bell.txt": 4})
    assert game.flow["links"] == [{"from": "hall", "to": "yard", "label": "next"}]
    assert [scene["id"] for scene in game.flow["scenes"]] == ["hall", "yard"]
    game.call("set_setting", volume=9)
    game.call("next_scene")
    game.step(2)
    assert (game.settings, game.assets) == ({"volume": 9}, {})
    assert kithost.Game(tale).settings == {"volume": 9}
    assert kithost.Game(MEADOW).flow["start"] == "main"


def test_declarations_include_the_contents_events(tale):
    game = kithost.Game(tale)
    assert list(game.events["bell-rung"].schema["properties"]) == ["times"]
    assert "scene-step" not in game.events
    assert (game.verbs["emit"].rest, game.verbs["emit"].personal) == ("data", False)
    assert (game.verbs["get_text"].rest, game.verbs["get_text"].personal) == (None, True)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("player.mony", "player.money"),
        ("player.x", "transform.x"),
        ("player.position.x", "transform.x"),
    ],
)
def test_a_wrong_path_leads_to_the_right_one(wrong, right):
    with kithost.Game(VALLEY, slots=False) as game, pytest.raises(kithost.Error, match=right):
        game.get(wrong)
