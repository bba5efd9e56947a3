"""A pytest plugin. Its fixtures open games, and its reports say how to reproduce a failure."""

import argparse
import itertools
import json
import os
import re
import secrets
import shlex
import shutil
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from kithost import _native
from kithost.errors import Error
from kithost.game import Game
from kithost.host import StrPath
from kithost.records import Event

_EVENTS_KEPT = 5000
_EVENT_LINES = 20


@dataclass
class _Opened:
    game: Game
    seed: int
    events: list[Event[Any]]
    recording: Path | None
    has_failed: bool = False


_OPENED = pytest.StashKey[list[_Opened]]()


def _parse_seed(text: str) -> int:
    if text == "random":
        return secrets.randbits(32)
    if not text.isdecimal() or int(text) >= 2**64:
        raise argparse.ArgumentTypeError('a seed is "random" or a number from 0 to 2**64 - 1')
    return int(text)


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("kithost")
    group.addoption(
        "--kithost-seed",
        type=_parse_seed,
        default=0,
        metavar="N|random",
        help="the seed of each game that names none (default: 0)",
    )
    group.addoption(
        "--kithost-replays",
        metavar="DIR",
        help="where failed tests' replays go (default: pytest's temporary folder)",
    )
    parser.addini("kithost_game", "the folder that the `game` fixture opens", type="paths")
    parser.addini("kithost_kit_paths", "more folders in which to find kits", type="paths")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "kithost(path, **options): what the `game` fixture passes to kithost.Game"
    )
    # Each xdist worker has picked its own seed for "random". Use the controller's seed instead.
    if given := getattr(config, "workerinput", {}).get("kithost_seed"):
        config.option.kithost_seed = int(given)

    # During a test, pytest captures stderr in a file that a crash would lose. Use the real stderr.
    terminal = os.dup(2)
    before = _native.report_crashes_to(terminal)
    config.add_cleanup(lambda: os.close(_native.report_crashes_to(before)))


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    node.workerinput["kithost_seed"] = str(node.config.option.kithost_seed)


def pytest_report_header(config: pytest.Config) -> list[str]:
    seed = config.option.kithost_seed
    return [f"kithost seed: {seed}"] if seed else []


def _find(game: StrPath, request: pytest.FixtureRequest) -> Path:
    """Searches for the game in pytest's root, and then in each folder that contains the test.

    With no ini file, the root depends on where pytest was started, so it is not enough by itself.
    """
    for folder in (request.config.rootpath, *request.path.parents):
        if any((folder / game / f"game.{ending}").is_file() for ending in ("yaml", "yml", "json")):
            return folder / game
    return request.config.rootpath / game


def _marked(request: pytest.FixtureRequest) -> dict[str, Any]:
    """The arguments that the test's `kithost` marks give. The nearest mark wins."""
    options: dict[str, Any] = {}
    for mark in reversed(list(request.node.iter_markers("kithost"))):
        options |= dict(zip(("path", "seed"), mark.args, strict=False)) | dict(mark.kwargs)
    if "path" in options:
        options["path"] = _find(options["path"], request)
    return options


@pytest.fixture
def kithost_seed(request: pytest.FixtureRequest) -> int:
    """The value of --kithost-seed."""
    return int(request.config.getoption("kithost_seed"))


@pytest.fixture
def open_game(
    request: pytest.FixtureRequest, kithost_seed: int, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Callable[..., Game]]:
    """A function that opens a game. It takes the same arguments as `kithost.Game`.

    By default, the game uses --kithost-seed, is recorded, and has `slots=False`. The game is
    closed after the test. With no path, the test's `kithost` marks give the default arguments.
    """
    config = request.config
    all_opened = request.node.stash.setdefault(_OPENED, [])
    own_files: list[Path] = []

    def open_one(path: StrPath | None = None, seed: int | None = None, **options: Any) -> Game:
        if path is None:
            options = _marked(request) | options
            path, marked_seed = options.pop("path", None), options.pop("seed", None)
            seed = marked_seed if seed is None else seed
        if path is None and not config.getini("kithost_game"):
            pytest.fail(
                "name a game with @pytest.mark.kithost(PATH), or set kithost_game in pytest.ini",
                pytrace=False,
            )
        if options.get("record", True) is True:
            # Record to a file, so that the replay survives `close` and a crash of the process.
            name = re.sub(r"[^\w-]+", "_", request.node.name)[:80]
            own_files.append(tmp_path_factory.mktemp("replay") / f"{name}.replay")
            options["record"] = own_files[-1]
        options.setdefault("kit_paths", config.getini("kithost_kit_paths"))
        options.setdefault("slots", False)
        folder = config.getini("kithost_game")[0] if path is None else path
        game = Game(folder, kithost_seed if seed is None else seed, **options)
        recording = Path(options["record"]).absolute() if options["record"] else None
        all_opened.append(_Opened(game, game.seed, game.watch(last=_EVENTS_KEPT), recording))
        return game

    yield open_one
    for opened in all_opened:
        opened.game.close()
        if opened.recording in own_files and not opened.has_failed:
            opened.recording.unlink(missing_ok=True)
    all_opened.clear()


@pytest.fixture
def game(request: pytest.FixtureRequest, open_game: Callable[..., Game]) -> Game:
    """The game that the test's `kithost` marks name, or else the ini file's `kithost_game`."""
    return open_game()


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    report = (yield).get_result()
    if not report.failed:
        return
    for opened in item.stash.get(_OPENED, []):
        opened.has_failed = True
        title = f"kithost: {opened.game.path.name}"
        lines = [f"seed: {opened.seed}", *_last_events(opened), *_replay(opened, item.config)]
        if hasattr(report.longrepr, "addsection"):
            report.longrepr.addsection(title, "\n".join(lines))
        else:
            report.sections.append((title, "\n".join(lines)))


def _last_events(opened: _Opened) -> list[str]:
    lines = []
    # Collapse repeats, or an event that happens on every tick would hide all the others.
    for _, run in itertools.groupby(opened.events, lambda event: (event.kit, event.name)):
        *earlier, last = run
        more = f" (after {len(earlier)} more)" if earlier else ""
        lines.append(f"{last.tick:>7}  {last.name} {json.dumps(last.data)}{more}")
    return ["last events:", *lines[-_EVENT_LINES:]] if lines else ["no events"]


def _replay(opened: _Opened, config: pytest.Config) -> list[str]:
    file, source = opened.recording, opened.game._source
    if file is None:
        return []
    try:
        if not opened.game.closed:
            opened.game.stop_recording()
        if folder := config.getoption("kithost_replays"):
            kept = config.invocation_params.dir / folder / f"{file.parent.name}-{file.name}"
            kept.parent.mkdir(parents=True, exist_ok=True)
            file = shutil.copyfile(file, kept)
    except (Error, OSError) as error:
        return [f"the replay {file} could not be completed: {error}"]
    kit_paths = [str(each) for each in source.kit_paths]
    # `kithost replay` has no options for these, so show a Python call instead.
    if source.config or source.patches or source.plugins is not None:
        arguments = f"{str(source.path)!r}, {str(file)!r}, {kit_paths=}, config={source.config}"
        if source.plugins is not None:
            arguments += f", plugins={list(source.plugins)}"
        if source.patches:
            arguments += f", patches={list(source.patches)}"
        how = f"kithost.replay({arguments})"
    else:
        options = (f"--kit-path={each}" for each in kit_paths)
        how = shlex.join(["kithost", "replay", str(source.path), str(file), *options])
    return [f"replay: {file}", f"reproduce: {how}"]
