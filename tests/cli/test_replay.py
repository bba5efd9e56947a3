"""`run --record` and `replay`."""

import json
import resource

import pytest
from save_support import Farm, codes


@pytest.fixture
def farm(tmp_path, build_dir):
    return Farm(tmp_path / "farm", build_dir)


@pytest.fixture
def recording(tmp_path):
    return tmp_path / "new folder/run.replay"


def test_a_replay_gives_the_same_hash_and_events(kithost, meadow, make_commands, recording):
    commands = make_commands({"tick": 3, "verb": "sleep"}, {"tick": 9, "verb": "roll_weather"})
    options = ["--seed", 2**64 - 1, "--ticks", 1300, "--commands", commands, "--events"]
    run = kithost.json("run", meadow, *options, "--record", recording)
    replay = kithost.json("replay", meadow, recording, "--events")
    assert (replay["checkedTicks"], codes(replay)) == (1301, [])
    for key in ("tick", "hash", "events"):
        assert replay[key] == run[key]
    assert "the replay holds" in kithost("replay", meadow, recording).stdout


def test_recording_changes_nothing(kithost, farm, recording):
    assert kithost.json(*farm.run, "--record", recording) == kithost.json(*farm.run)


def test_a_replay_needs_no_save_that_its_run_used(kithost, farm, make_commands, recording):
    kithost(*farm.run, "--ticks", 15, "--save", "start")
    commands = make_commands(
        {"tick": 20, "verb": "save_game"}, {"tick": 30, "verb": "load_game", "args": "start"}
    )
    options = ["--load", "start", "--commands", commands, "--ticks", 40, "--rewind", 33]
    run = kithost.json("run", farm.folder, *options, "--record", recording)
    saved = farm.folder / "saved"
    saved.rename(farm.folder / "elsewhere")
    replay = kithost.json("replay", farm.folder, recording)
    assert (replay["tick"], replay["hash"], codes(replay)) == (33, run["hash"], [])
    assert not saved.exists()


def test_a_divergence_names_tick_kit_entity_and_field(kithost, farm, make_commands, recording):
    commands = make_commands({"tick": 40, "verb": "sow", "args": "late"})
    options = ["--commands", commands, "--ticks", 45, "--keyframes", 1]
    kithost("run", farm.folder, *options, "--record", recording)
    farm.install("rebuilt")
    answer = kithost.json("replay", farm.folder, recording, status=1)
    assert codes(answer) == ["replay-diverged"]
    line = recording.read_text().splitlines()[answer["diagnostics"][0]["line"] - 1]
    assert json.loads(line)["tick"] == 41
    found = answer["divergence"]
    assert (found["tick"], found["kit"], found["keyframeTick"]) == (41, "save_farm", 41)
    assert found["differences"] == [
        {"kit": "save_farm", "entity": "late", "field": "plant.height", "before": 1, "after": 100}
    ]
    assert (
        "late plant.height: 1 -> 100" in kithost("replay", farm.folder, recording, status=1).stderr
    )


@pytest.mark.parametrize(("ticks", "status"), [(5, 0), (15, 1)])
def test_other_content_is_named_and_fails_only_if_it_matters(
    kithost, farm, recording, ticks, status
):
    kithost(*farm.run, "--ticks", ticks, "--record", recording)
    farm.kale.write_text("price: 1")
    answer = kithost.json("replay", farm.folder, recording, status=status)
    assert codes(answer) == ["replay-differs"] + ["replay-diverged"] * status
    assert "crop/kale has changed" in answer["diagnostics"][0]["message"]
    assert answer["tick"] == ticks


def test_a_cut_recording_plays_as_far_as_it_goes(kithost, farm, recording):
    kithost(*farm.run, "--record", recording)
    text = recording.read_text()
    recording.write_text(text[: text.index('{"tick":500,') + 20])
    answer = kithost.json("replay", farm.folder, recording, status=1)
    assert (codes(answer), answer["tick"]) == (["incomplete-replay"], 499)


def test_the_wrong_kind_of_file_is_named(kithost, farm, meadow, recording, tmp_path):
    save = tmp_path / "a.save"
    kithost(*farm.run, "--record", recording, "--save", save)
    assert "it is a save" in kithost("replay", farm.folder, save, status=1).stderr
    assert "it is a replay" in kithost(*farm.run, "--load", recording, status=1).stderr
    assert kithost.faults("replay", meadow, recording) == [("wrong-game", 1)]
    assert kithost.faults("replay", meadow, tmp_path / "none") == [("unreadable-file", None)]


@pytest.mark.parametrize("option", ["--commands", "--load", "--save"])
def test_a_recording_never_replaces_another_of_the_runs_files(kithost, farm, tmp_path, option):
    save = tmp_path / "a.save"
    kithost(*farm.run, "--save", save)
    file = farm.commands if option == "--commands" else save
    before = file.read_bytes()
    faults = kithost.faults("run", farm.folder, option, file, "--record", file)
    assert faults == [("unwritable-file", None)]
    assert file.read_bytes() == before


def test_a_recording_that_cannot_be_written_fails_the_run(kithost, farm, recording):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    expected = [("unwritable-file", None)]
    assert kithost.faults(*farm.run, "--record", farm.folder) == expected
    faults = kithost.faults(*farm.run, "--record", recording, preexec_fn=fill_the_disk)
    assert faults == [("delayed-recording", None), *expected]
    assert codes(kithost.json("replay", farm.folder, recording, status=1)) == ["incomplete-replay"]


@pytest.mark.parametrize("tick", [0, 3, 4, 20])
def test_until_gives_the_save_of_a_run_of_that_length(
    kithost, meadow, make_commands, recording, tmp_path, tick
):
    commands = make_commands({"tick": 3, "verb": "sleep"})
    run = ["run", meadow, "--seed", 7, "--commands", commands]
    kithost(*run, "--ticks", 20, "--record", recording)
    short = kithost.json(*run, "--ticks", tick, "--save", tmp_path / "run.save")
    alone = kithost.json("replay", meadow, recording, "--until", tick)
    assert (alone["tick"], alone["hash"], alone["checkedTicks"]) == (tick, short["hash"], tick + 1)
    kithost("replay", meadow, recording, "--until", tick, "--save", tmp_path / "replay.save")
    assert (tmp_path / "replay.save").read_bytes() == (tmp_path / "run.save").read_bytes()


def test_save_alone_fills_a_slot_with_the_end(kithost, meadow, recording):
    run = kithost.json("run", meadow, "--ticks", 20, "--record", recording)
    saved = kithost.json("replay", meadow, recording, "--save", "end")["save"]
    assert kithost.json("save", "show", saved)["tick"] == 20
    assert kithost.json("run", meadow, "--load", "end", "--ticks", 0)["hash"] == run["hash"]


def test_until_takes_the_last_time_that_a_tick_was_passed(
    kithost, meadow, make_commands, recording
):
    other = ["run", meadow, "--seed", 9]
    kithost(*other, "--ticks", 10, "--save", "other")
    commands = make_commands({"tick": 30, "verb": "load_game", "args": "other"})
    kithost("run", meadow, "--ticks", 35, "--commands", commands, "--record", recording)
    for tick, run in [(10, other), (15, other), (9, other[:2]), (16, other[:2]), (30, other[:2])]:
        expected = kithost.json(*run, "--ticks", tick)["hash"]
        assert kithost.json("replay", meadow, recording, "--until", tick)["hash"] == expected
    (fault,) = kithost.json("replay", meadow, recording, "--until", 31, status=1)["diagnostics"]
    assert (fault["code"], fault["hint"]) == (
        "unrecorded-tick",
        "it has ticks 0 to 30, then 10 to 15",
    )


def test_a_recording_that_was_cut_short_is_saved_as_far_as_it_goes(kithost, meadow, recording):
    kithost("run", meadow, "--ticks", 20, "--keyframes", 0, "--record", recording)
    text = recording.read_text()
    recording.write_text(text[: text.index('{"tick":13,') + 5])
    answer = kithost.json("replay", meadow, recording, "--save", "cut")
    assert (codes(answer), answer["tick"]) == (["incomplete-replay"], 12)
    loaded = kithost.json("run", meadow, "--load", "cut", "--ticks", 8)
    assert loaded["hash"] == kithost.json("run", meadow, "--ticks", 20)["hash"]
    assert codes(kithost.json("replay", meadow, recording, "--until", 12)) == []


def test_a_replay_saves_nothing_after_any_error_but_a_divergence(
    kithost, meadow, recording, tmp_path
):
    kithost("run", meadow, "--ticks", 20, "--record", recording)
    text = recording.read_text()
    replay = ["replay", meadow, recording, "--save"]
    assert kithost.faults(*replay, recording) == [("would-lose-files", None)]
    assert recording.read_text() == text
    assert kithost.faults(*replay, tmp_path / "a.save", "--until", 21) == [
        ("unrecorded-tick", None)
    ]
    assert not (tmp_path / "a.save").exists()
    recording.write_text(text.replace('"seed":"0"', '"seed":"1"'))
    assert codes(kithost.json(*replay, tmp_path / "a.save", status=1)) == ["replay-diverged"]
    assert kithost.json("save", "show", tmp_path / "a.save")["host"]["seed"] == "1"
