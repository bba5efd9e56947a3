"""Writes the folder of a new release, from a built checkout. docs/compatibility.md explains it.

Run `./dev web` first, since one kit is also frozen as a web build.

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
    "stranger": ("tests/fixtures/stranger", "stranger.cpp", "test-kits"),
}
# Frozen as they are: the layout for every processor, a web kit's imports, and a user of embed.h.
FILES = ("tests/abi/layout.c", "host/web/kit_imports.txt", "tests/embed/play_bundle.c")
# A game with each thing that a bundle can hold: documents, an import, an asset and a plugin.
BUNDLED_GAME = {
    "game.yaml": "id: released\nversion: 1.0.0\nplugins: [tide]\n"
    "kits: {my-kit: {config: {step: 2}}, stranger: {config: {sceneFlow: {start: bay}}}}\n",
    "content/scenes/bay.yaml": "{title: Bay, depths: [1, 2.5, null], calm: true}\n",
    "content/charts/bay.txt": "~~~~\n~##~\n",
    "content/assets/note.txt": "A plain file.\n",
    "plugins/tide/kit.yaml": "{id: tide, version: 1.0.0, requires: {stranger: ^1.0}}\n",
    "plugins/tide/patches/main.yaml": "- target: chart/bay\n"
    "  patch: [{op: add, path: /lines/-, value: '....'}]\n",
}
WEB_PROJECT = """cmake_minimum_required(VERSION 3.25)
project(my_kit LANGUAGES C)
find_package(Kithost REQUIRED)
kithost_add_kit(my_kit SOURCES kit.c)
"""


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


def freeze_web_build(kit: Path) -> None:
    tools = {"PATH": f"{ROOT}/.deps/emscripten/bin:{os.environ['PATH']}"}
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(kit, Path(scratch, kit.name))
        (copy / "CMakeLists.txt").write_text(WEB_PROJECT)
        configure = ["emcmake", "cmake", "-B", "web", f"-DKithost_DIR={BUILD}/lib/cmake/Kithost"]
        for command in (configure, ["cmake", "--build", "web"]):
            subprocess.run(command, cwd=copy, env=os.environ | tools, check=True)
        shutil.copy(copy / "web/my_kit.wasm", kit)


def freeze_bundle(release: Path) -> None:
    """Without its libraries, which the tests build from the frozen kits, for their processor."""
    command, bundle = BUILD / "bin/kithost", release / "bundle"
    with tempfile.TemporaryDirectory() as game:
        for name, text in BUNDLED_GAME.items():
            Path(game, name).parent.mkdir(parents=True, exist_ok=True)
            Path(game, name).write_text(text)
        for kit in ("my-kit", "stranger"):
            shutil.copytree(BUILD / KITS[kit][2] / kit, Path(game, "kits", kit))
        subprocess.run([command, "bundle", game, bundle], check=True)
    options = ["--seed", "7", "--ticks", "100", "--record", release / "bundle.replay"]
    subprocess.run([command, "run", bundle, *options], check=True)
    for library in bundle.glob("kits/*/*.so"):
        library.unlink()


def freeze_parked_save(release: Path) -> None:
    """A save of my-kit that has been through a version with no place for its state."""
    with tempfile.TemporaryDirectory() as scratch:
        game, save = Path(scratch), Path(scratch, "first.save")
        (game / "game.yaml").write_text("id: released\nkits: {my-kit: {}}\n")
        with kithost.Game(game, kit_paths=[BUILD / KITS["my-kit"][2]], slots=False) as played:
            played.step(100)
            played.save(save)
        (game / "kits/my-kit").mkdir(parents=True)
        (game / "kits/my-kit/kit.yaml").write_text("{id: my-kit, version: 0.1.0}")
        options = ["--load", save, "--ticks", "0", "--save", release / "parked.save"]
        subprocess.run([BUILD / "bin/kithost", "run", game, *options], check=True)


def freeze_settings(release: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        game = shutil.copytree(ROOT / "games/starter", Path(scratch, "starter"))
        commands = Path(scratch, "commands.jsonl")
        choices = {"volume": 0.25, "bindings": {"up": {"keys": ["KeyI"]}}}
        commands.write_text(json.dumps({"tick": 0, "verb": "set_setting", "args": choices}))
        command = [BUILD / "bin/kithost", "run", game, "--commands", commands, "--ticks", "1"]
        subprocess.run(command, env=os.environ | {"XDG_CONFIG_HOME": scratch}, check=True)
        shutil.copy(Path(scratch, "kithost/settings/starter.json"), release / "settings.json")


def archive_games(archive: Path) -> None:
    """Each game without its tests, and for its own kits the headers that were generated."""
    unwanted = shutil.ignore_patterns("CMakeLists.txt", "build", "build-web", "saved", "tests")
    with tempfile.TemporaryDirectory() as scratch:
        games = shutil.copytree(ROOT / "games", Path(scratch, "games"), ignore=unwanted)
        for kit in games.glob("*/kits/*"):
            generate_header(kit, kit.name.replace(".", "_"), ".hpp")
        shutil.make_archive(str(archive), "xztar", games)


def freeze(release: Path) -> None:
    (release / "games").mkdir(parents=True)
    for headers in ("abi", "sdk/cpp", "host/embed/include"):
        shutil.copytree(ROOT / headers, release / "include", dirs_exist_ok=True)
    for file in FILES:
        shutil.copy(ROOT / file, release)
    for kit in KITS:
        freeze_kit(kit, release / "kits" / kit)
    freeze_web_build(release / "kits/my-kit")
    freeze_bundle(release)
    freeze_parked_save(release)
    freeze_settings(release)
    for play in (starter, keep, valley, brewery, circuit, ember):
        freeze_game(play, release / "games")
    archive_games(release / "games")


if __name__ == "__main__":
    os.environ["KITHOST_BUILD_DIR"] = str(BUILD)
    freeze(ROOT / "tests/releases" / sys.argv[1])
