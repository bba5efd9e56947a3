"""`run --watch`. Each test waits on what the command prints."""

import contextlib
import json
import os
import re
import shutil
import signal
from pathlib import Path

import pytest
from save_support import Farm, Running, codes

RELOADED = r"^reloaded at tick (\d+)"
REFUSED = r"^not reloaded at tick (\d+)"


class Watching(Running):
    def __init__(self, kithost, farm, *options):
        super().__init__(
            [kithost.path, *farm.run, "--watch", "--events", "--save", "end", *options]
        )
        self.kithost = kithost
        self.save = farm.folder / "saved/end.save"
        self.wait_for("watching for changes")
        self.play_past(0)

    def play_past(self, tick):
        """Waits for the crop to ripen after this tick."""
        while int(self.wait_for("ripened", "stdout").splitlines()[-1].split()[0]) <= tick:
            pass

    def reload(self):
        """Gives the tick of the next reload, once the world has gone on from it."""
        tick = int(re.search(RELOADED, self.wait_for(RELOADED), re.MULTILINE)[1])
        self.play_past(tick)
        return tick

    def end(self, how=signal.SIGINT):
        """Gives the last tick, and the farm's state and plant as they were saved."""
        status, _ = self.finish(how)
        assert status == 0
        shown = self.kithost.json("save", "show", self.save)
        data = shown["kits"]["save_farm"]["data"]
        return shown["tick"], data["state"], data["components"]["plant"][0]["fields"]


@pytest.fixture
def farm(tmp_path, build_dir):
    return Farm(tmp_path / "farm", build_dir)


@pytest.fixture
def watching(kithost, farm):
    with Watching(kithost, farm) as process:
        yield process


def replace(source, target):
    os.replace(shutil.copy(source, target.with_suffix(".new")), target)


def overwrite(source, target):
    target.write_bytes(source.read_bytes())


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_being_told_to_stop_still_saves(kithost, farm, watching, how):
    tick, _, _ = watching.end(how)
    kithost(*farm.run, "--ticks", tick, "--save", "stepped")
    assert watching.save.read_bytes() == (farm.folder / "saved/stepped.save").read_bytes()


@pytest.mark.parametrize("install", [replace, overwrite])
def test_a_rebuilt_library_takes_over(farm, watching, install):
    install(farm.library_of("rebuilt"), farm.library)
    faster = watching.reload()
    install(farm.library_of("first"), farm.library)
    slower = watching.reload()
    tick, state, plant = watching.end()
    assert plant["height"] == tick + 99 * (slower - faster)
    assert state["starts"] == 1


def test_a_new_version_gets_its_new_fields(farm, watching):
    farm.install("extended")
    watching.reload()
    tick, state, plant = watching.end()
    assert (plant, state["luck"]) == ({"crop": "kale", "height": tick, "water": 0.5}, 7)


def test_config_and_content_take_over(farm, watching):
    farm.kale.write_text("price: 0")
    worthless = watching.reload()
    farm.configure("{wage: 3}")
    paid = watching.reload()
    tick, state, _ = watching.end()
    assert state["coins"] == 250 * (worthless // 10) + 3 * (tick - paid)


def test_bad_edits_say_why_and_leave_the_old_version_running(farm, watching):
    def refused(expected):
        while expected not in watching.wait_for(REFUSED):
            pass

    library = farm.library.read_bytes()
    farm.library.write_bytes(library[: len(library) // 2])
    refused("error[bad-library]")
    farm.kale.write_text("price: dear")
    farm.library.write_bytes(library)
    refused("kale.yaml:1:8: error[wrong-type]")
    farm.configure("{wage: 9, failIn: restored}")
    farm.kale.write_text("price: 250")
    refused("error[kit-failed]")
    farm.configure("{}")
    watching.reload()
    tick, state, plant = watching.end()
    assert (plant["height"], state["coins"]) == (tick, 250 * (tick // 10))


def test_reloads_leave_no_old_code_and_no_growing_recording(farm, watching):
    def held():
        for each in Path(f"/proc/{watching.process.pid}/fd").iterdir():
            with contextlib.suppress(FileNotFoundError):  # A folder that a poll had open.
                yield os.readlink(each), each.stat().st_size

    sizes = []
    for build in ("rebuilt", "first", "rebuilt"):
        replace(farm.library_of(build), farm.library)
        watching.reload()
        assert sum("memfd:save_farm" in name for name, _ in held()) == 1
        sizes += [size for name, size in held() if "memfd:recording" in name]
    assert len(sizes) == 3
    assert sizes[2] < 1.5 * sizes[0]


def test_its_recording_replays_under_the_last_files(kithost, farm, tmp_path):
    recording = tmp_path / "run.replay"
    with Watching(kithost, farm, "--record", recording) as watching:
        replace(farm.library_of("rebuilt"), farm.library)
        watching.reload()
        watching.end()
    saved = kithost.json("run", farm.folder, "--load", "end", "--ticks", 0)
    replay = kithost.json("replay", farm.folder, recording)
    assert (replay["hash"], codes(replay)) == (saved["hash"], ["replay-diverged"])


def test_json_stays_one_object_and_a_refused_edit_is_no_fault(kithost, farm):
    with Running([kithost.path, *farm.run, "--watch", "--json"]) as running:
        running.wait_for("watching for changes")
        farm.kale.write_text("price: dear")
        running.wait_for(REFUSED)
        status, output = running.finish(signal.SIGINT)
    assert (status, codes(json.loads(output))) == (0, [])
