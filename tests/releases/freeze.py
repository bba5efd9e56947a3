"""Writes the folder of a new release, from a built checkout. docs/compatibility.md explains it.

usage: PYTHONPATH=build/python /usr/bin/python3 tests/releases/freeze.py VERSION
"""

import json
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import kithost

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
# Each kit's folder, its one source file, and where the build puts it.
KITS = {
    "save_rich": ("tests/fixtures/save_rich", "save_rich.cpp", "test-kits"),
    "save_golden": ("tests/fixtures/save_golden", "save_golden.cpp", "test-kits"),
    "my-kit": ("sdk/templates/common", "../c/src/kit.c", "tests/sdk/c"),
}


def module(game: str, file: str) -> dict[str, Any]:
    folder = ROOT / "games" / game / "tests"
    sys.path[:0] = [str(folder), str(ROOT / "tests/python")]
    return runpy.run_path(str(folder / file))


# Each of these plays a game, and yields where its replay ends. The save is made at its end.
def starter(game: kithost.Game) -> Iterator[None]:
    walk = module("starter", "test_starter.py")["walk"]
    walk(game, [5, 2])
    yield
    walk(game, [2, 6])


def keep(game: kithost.Game) -> Iterator[None]:
    steps = module("keep", "test_keep.py")
    player = steps["Player"](game)
    steps["begin"](player)
    steps["talk_to_maud"](player)
    yield
    steps["get_the_key"](player)
    steps["unlock_the_cellar"](player)


def valley(game: kithost.Game) -> Iterator[None]:
    farmer = module("valley", "bot.py")["Farmer"](game)
    farmer.play_day()
    yield
    for _ in range(40):
        farmer.play_day()


def brewery(game: kithost.Game) -> Iterator[None]:
    bot = module("brewery", "bot.py")
    bot["begin"](game)
    bot["play"](game, bot["PLAN"][:8], seconds=15)
    yield
    bot["play"](game, bot["PLAN"][8:], seconds=120)


def circuit(game: kithost.Game) -> Iterator[None]:
    bot = module("circuit", "bot.py")["Bot"](game)
    bot.enter("Sunday Oval")
    while game.tick < 1200:
        bot.drive()
        if game.tick == 300:
            yield


def ember(game: kithost.Game) -> Iterator[None]:
    steps = module("ember", "bot.py")
    bot = steps["Bot"](game)
    bot.begin()
    bot.light("south-fire", steps["TO_SOUTH_FIRE"])
    yield
    bot.light("east-fire", steps["TO_EAST_FIRE"])


def freeze_game(play: Callable[[kithost.Game], Iterator[None]], folder: Path) -> None:
    name = play.__name__
    replay = folder / f"{name}.replay"
    with kithost.Game(ROOT / "games" / name, seed=7, slots=False, record=replay) as game:
        for _ in play(game):
            game.stop_recording()
        game.save(folder / f"{name}.save")


def generate_header(kit: Path, library: str, suffix: str) -> None:
    subprocess.run([BUILD / "bin/kithost-generate", kit, library, kit / "frozen"], check=True)
    for file in (kit / "frozen").iterdir():
        if file.suffix != suffix:
            file.unlink()


def freeze_kit(kit: str, folder: Path) -> None:
    model, source, built = KITS[kit]
    library = kit.replace("-", "_")
    folder.mkdir(parents=True)
    for file in ("kit.yaml", source):
        shutil.copy(ROOT / model / file, folder)
    generate_header(folder, library, ".h" if source.endswith(".c") else ".hpp")

    with tempfile.TemporaryDirectory() as game:
        Path(game, "game.yaml").write_text(f"id: released\nkits: {{{kit}: {{}}}}\n")
        options = ["--kit-path", BUILD / built / kit, "--seed", "7", "--json"]
        ran = json.loads(subprocess.check_output([BUILD / "bin/kithost", "run", game, *options]))
    pinned = {"library": library, "hash": ran["hash"]}
    (folder / "pinned.json").write_text(json.dumps(pinned) + "\n")


def archive_games(archive: Path) -> None:
    """Each game without its tests, and for its own kits the headers that were generated."""
    unwanted = shutil.ignore_patterns("CMakeLists.txt", "build", "saved", "tests")
    with tempfile.TemporaryDirectory() as scratch:
        games = shutil.copytree(ROOT / "games", Path(scratch, "games"), ignore=unwanted)
        for kit in games.glob("*/kits/*"):
            generate_header(kit, kit.name.replace(".", "_"), ".hpp")
        shutil.make_archive(str(archive), "xztar", games)


def freeze(release: Path) -> None:
    (release / "games").mkdir(parents=True)
    for headers in ("abi", "sdk/cpp"):
        shutil.copytree(ROOT / headers, release / "include", dirs_exist_ok=True)
    for kit in KITS:
        freeze_kit(kit, release / "kits" / kit)
    for play in (starter, keep, valley, brewery, circuit, ember):
        freeze_game(play, release / "games")
    archive_games(release / "games")


if __name__ == "__main__":
    os.environ["KITHOST_BUILD_DIR"] = str(BUILD)
    freeze(ROOT / "tests/releases" / sys.argv[1])
