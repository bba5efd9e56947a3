"""A kit that crashes, fails or hangs is named, and leaves a replay that does the same."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from mcp_support import Client
from save_support import Farm, Running, codes, under_gdb

needs_gdb = pytest.mark.skipif(not shutil.which("gdb"), reason="needs gdb")

DOOMS = {
    "segfault": ("kit-crashed", "SIGSEGV"),
    "overflow": ("kit-crashed", "SIGSEGV"),
    "abort": ("kit-crashed", "SIGABRT"),
    "exit": ("kit-crashed", "called exit"),
    "fail": ("kit-failed", "as asked"),
    "hang": ("kit-hung", "hung for 1 s"),
}


@pytest.fixture
def game(make_game, fixture_kits):
    folder = make_game("{calendar: {}, save_crash: {}}", name='a "game\'s" folder')
    shutil.copytree(fixture_kits / "save_crash", folder / "kits/save_crash")
    return folder


@pytest.fixture
def doomed(game, make_commands):
    """Gives the arguments of a run whose system meets this doom in tick 17."""

    def arguments(doom):
        args = {"path": "save_crash.doom", "value": doom}
        commands = make_commands({"tick": 17, "verb": "set_path", "args": args})
        return ["run", game, "--commands", commands, *patience(doom)]

    return arguments


def patience(doom):
    return ["--hang-timeout", 1 if doom in ("hang", "dawdle") else 60]


@pytest.mark.parametrize("doom", DOOMS)
def test_a_system_is_named_and_its_replay_does_the_same(kithost, game, doomed, doom):
    code, what = DOOMS[doom]
    result = kithost(*doomed(doom), status=1)
    for part in (f"error[{code}]: kit save_crash ", what, "in system work at tick 17"):
        assert part in result.stderr
    (left,) = (game / "saved").iterdir()

    answer = kithost.json(*doomed(doom), status=1)
    assert (codes(answer), answer["tick"]) == ([code], 17)
    assert Path(answer["replay"]).read_bytes() == left.read_bytes()

    advice = shlex.split(result.stderr.split("to see it again, run: ")[1].splitlines()[0])
    assert advice == ["kithost", "replay", str(game), str(left)]
    (again,) = kithost.json(*advice[1:], *patience(doom), status=1)["diagnostics"]
    assert (again["code"], again["message"]) == (code, answer["diagnostics"][0]["message"])


@pytest.mark.parametrize("doom", ["segfault", "fail"])
@pytest.mark.parametrize("until", [[], ["--until", 17]])
def test_a_crash_s_replay_gives_a_save_from_before_it(kithost, game, doomed, doom, until):
    left = kithost.json(*doomed(doom), status=1)["replay"]
    answer = kithost.json("replay", game, left, *until, "--save", "rescued")
    assert (codes(answer), answer["tick"]) == ([], 17)
    continued = kithost.json("run", game, "--load", "rescued", "--ticks", 3)
    assert continued["hash"] == kithost.json("run", game, "--ticks", 20)["hash"]


@pytest.mark.parametrize("doom", ["segfault", "fail"])
@pytest.mark.parametrize("is_read_only", [False, True])
def test_mcp_leaves_a_replay_unless_it_is_read_only(kithost, game, tmp_path, doom, is_read_only):
    options = ["--read-only"] if is_read_only else []
    with Client([kithost.path, "mcp", game, *options], tmp_path / "log") as client:
        client("step", ticks=5)
        # The replay must bind under the files as they are after an edit.
        (game / "game.yaml").write_text(
            "id: scratch\nkits: {calendar: {config: {ticksPerDay: 7}}, save_crash: {}}\n"
        )
        client("step", ticks=12)
        client("set_path", path="save_crash.doom", value=doom)
        if doom == "fail":
            expected = ["kit-failed"] if is_read_only else ["kit-failed", "failure-recorded"]
            assert codes(client.attempt("step")) == expected
            assert client("restore_world", tick=17)["diagnostics"] == []
        else:
            client.send(client.request("tools/call", name="step", arguments={}))
            client.process.communicate()
            client.deadline.cancel()
            assert client.process.returncode == 1
    if is_read_only:
        assert not (game / "saved").exists()
        return
    advice = shlex.split(client.log.read_text().split("to see it again, run: ")[1].splitlines()[0])
    (again,) = kithost.json(*advice[1:], status=1)["diagnostics"]
    assert again["code"] == DOOMS[doom][0]
    assert "in system work at tick 17" in again["message"]


@pytest.mark.parametrize("doom", ["segfault", "fail"])
@pytest.mark.parametrize("verb", ["strike", "peek"])
def test_an_action_or_a_query_is_named_and_replayed(kithost, game, make_commands, verb, doom):
    commands = make_commands({"tick": 5, "verb": verb, "args": doom})
    answer = kithost.json("run", game, "--commands", commands, status=1)
    for each in (answer, kithost.json("replay", game, answer["replay"], status=1)):
        assert f"in verb {verb} at tick 5" in each["diagnostics"][0]["message"]


@pytest.mark.parametrize("doom", ["abort", "fail"])
def test_a_loaded_run_leaves_its_own_recording_and_no_save(kithost, game, doomed, tmp_path, doom):
    recording = tmp_path / "run.replay"
    kithost("run", game, "--ticks", 10, "--save", "slot")
    before = (game / "saved/slot.save").read_bytes()
    options = ["--load", "slot", "--save", "slot", "--record", recording]
    assert kithost.json(*doomed(doom), *options, status=1)["replay"] == str(recording)
    assert (game / "saved/slot.save").read_bytes() == before
    (game / "saved/slot.save").unlink()
    (game / "saved").rmdir()
    assert "in system work at tick 17" in kithost("replay", game, recording, status=1).stderr


def test_events_before_a_crash_are_not_lost(kithost, doomed):
    assert '"tickInDay":16' in kithost(*doomed("segfault"), "--events", status=1).stdout


def test_a_run_that_ends_well_leaves_nothing(kithost, game):
    kithost("run", game)
    assert not (game / "saved").exists()


@needs_gdb
def test_under_a_debugger_the_watchdog_stands_down(kithost, doomed):
    arguments = [*doomed("dawdle"), "--ticks", 18]
    assert kithost.faults(*arguments) == [("kit-hung", None)]
    # The leak check cannot work on a process that is being traced.
    environment = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}
    gdb = under_gdb(kithost, arguments, "run")
    output = subprocess.check_output(gdb, env=environment, text=True, timeout=120)
    assert "tick 18  hash" in output
    assert "exited normally" in output


@needs_gdb
def test_a_breakpoint_is_hit_in_each_reloaded_build(kithost, tmp_path, build_dir):
    farm = Farm(tmp_path / "farm", build_dir)
    stop = ["continue", "backtrace 1", "print sizeof(kits::save_farm::State)"]
    commands = ["break kits::save_farm::Farm::restored", "run", *stop[1:], *stop, *stop, "kill"]
    with Running(under_gdb(kithost, [*farm.run, "--watch"], *commands)) as gdb:
        gdb.wait_for("watching for changes")
        # The third build gets the path that the first had, and must not be taken for it.
        for build, state_size in (("rebuilt", 16), ("extended", 20), ("migrating", 24)):
            farm.install(build)
            stopped = gdb.wait_for(r"^\$\d = ", "stdout")
            assert "farm.cpp:" in stopped
            assert stopped.endswith(f" = {state_size}\n")
        assert gdb.finish()[0] == 0
