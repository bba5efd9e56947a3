import os
import re
import subprocess
import sys

import pytest
from support import BUILD, ROOT, TEST_KITS, output_of, run_script

MYPY = ROOT / ".deps/conda/bin/mypy"

USE = """\
from typing import Any, assert_type

from api import Game

game = Game(".", kit_paths=[{kits!r}])
game.call("set_weather", "rain")
game.call("weather.set_weather", weather="wind")
game.call("note", [1], verb="v", self="s", **{{"from": 2}})
assert_type(game.call("get_date")["day"], int)
assert_type(game.fork().call("is_weather", "rain"), bool)
changes = game.watch("weather-change")
game.call("set_weather", "fog")
print(assert_type(changes[0].data["from"], str))
assert_type(game.watch("grown", "day-start")[:0], list[kithost.Event[Any]])
game.call("set_state", **{{"story.key": True}})
game.call("set_state", {{"story.key": False}})
assert game.get("story.key") is False
game.call("emit", "bell-rung", times=2)
rung = game.watch("bell-rung")
assert_type([each.data["times"] for each in rung], list[int])


def mistakes() -> None:
    game.call("set_wether", "rain")  # wrong
    game.call("set_weather", weather=3)  # wrong
    game.call("set_weather")  # wrong
    game.call("grow", cuont=1)  # wrong
    game.watch("day-strat")  # wrong
    game.watch("scene-step")  # wrong
    changes[0].data["form"]  # wrong
""".replace("from api", "import kithost\nfrom api").format(kits=str(TEST_KITS))


def write_stubs(folder):
    arguments = ["-m", "kithost.stubs", ".", "api.py", "--kit-path", TEST_KITS]
    return subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)


@pytest.fixture
def project(tmp_path):
    (tmp_path / "game.yaml").write_text(
        "id: mixed\nkits: {weather: {}, py_herd: {}, game.engine: {}}\n"
    )
    (tmp_path / "content").mkdir()
    (tmp_path / "content/events.yaml").write_text("bell-rung: {fields: {times: i32}}")
    (tmp_path / "content/weather.yaml").write_text(
        (ROOT / "tests/fixtures/games/meadow/content/weather.yaml").read_text()
    )
    output_of(write_stubs(tmp_path))
    return tmp_path


def test_it_replaces_only_a_module_that_it_wrote(project):
    output_of(write_stubs(project))
    (project / "api.py").write_text("mine = 1\n")
    refused = write_stubs(project)
    assert (refused.returncode, "would-lose-files" in refused.stderr) == (1, True)
    assert (project / "api.py").read_text() == "mine = 1\n"


def test_the_typed_game_runs(project):
    assert output_of(run_script(project, USE)) == "wind\n"


@pytest.mark.skipif(not MYPY.exists(), reason="./dev install fetches mypy from conda-forge")
def test_mypy_finds_the_mistakes_and_nothing_else(project):
    (project / "use.py").write_text(USE)
    checked = subprocess.run(
        [MYPY, "--strict", "--cache-dir", BUILD / "tests/python/mypy", "use.py", "api.py"],
        cwd=project,
        env={**os.environ, "PYTHONPATH": str(BUILD / "python")},
        capture_output=True,
        text=True,
    )
    wrong = [f"use.py:{n}" for n, line in enumerate(USE.splitlines(), 1) if "# wrong" in line]
    assert re.findall(r"^(\S+): error", checked.stdout, re.MULTILINE) == wrong, checked.stdout


def test_a_faulty_game_gives_its_diagnostics(tmp_path):
    process = write_stubs(tmp_path)
    assert (process.returncode, "error[missing-game]" in process.stderr) == (1, True)
