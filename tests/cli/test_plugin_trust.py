"""No byte of a native plugin runs until its hash is trusted."""

import hashlib
import os
import shutil
import subprocess

import pytest
from confinement_support import compile_library
from play_support import Play
from plugin_support import Modded

RAN = "printer: loaded"


@pytest.fixture
def game(kithost, fixture_kits, tmp_path):
    game = Modded(kithost, tmp_path / "a game")
    shutil.copytree(fixture_kits / "load_printer", game.folder / "plugins/load_printer")
    game.list("load_printer")
    return game


@pytest.fixture
def library(game):
    return game.folder / "plugins/load_printer/load_printer.so"


def runs(game, *options):
    return RAN in game.kithost("run", game.folder, "--ticks", 1, *options).stderr


def trust(game, *options):
    return game.kithost.json("plugin", "trust", game.folder, "load_printer", *options)


def test_no_command_runs_it_untrusted(game, kithost, library, tmp_path):
    folder, plugin = game.folder, library.parent
    as_a_kit = tmp_path / "other"
    as_a_kit.mkdir()
    (as_a_kit / "game.yaml").write_text("id: other\nkits: {load_printer: {}}\n")
    for status, *command in [
        (0, "run", folder, "--ticks", 1, "--record", tmp_path / "a.replay"),
        (0, "replay", folder, tmp_path / "a.replay"),
        (1, "check", folder),
        (0, "plugin", "list", folder),
        (0, "plugin", "why", folder, "weather/weather"),
        (0, "kit", "show", plugin),
        (0, "kit", "add", folder, "chance"),
        (0, "scenes", folder, "list"),
        (1, "kit", "verify", plugin),
        (1, "run", as_a_kit, "--kit-path", plugin.parent),
    ]:
        result = kithost(*command, status=status)
        assert RAN not in result.stdout + result.stderr, command
    (fault,) = game.check(status=1)
    assert fault["code"] == "untrusted-plugin"
    assert f"kithost plugin trust '{folder}' load_printer" in fault["hint"]


def test_trust_is_for_these_bytes_and_this_user(game, kithost, library, monkeypatch, tmp_path):
    files = set(game.folder.rglob("*"))
    said = kithost("plugin", "trust", game.folder, "load_printer")
    assert "runs confined" in said.stdout
    assert RAN not in said.stderr
    assert hashlib.sha256(library.read_bytes()).hexdigest() in said.stdout
    assert set(game.folder.rglob("*")) == files
    assert runs(game)

    trusted = library.read_bytes()
    library.write_bytes(trusted + b"\0")
    assert not runs(game)
    library.write_bytes(trusted)
    assert runs(game)
    assert not trust(game, "--revoke")["trusted"]
    assert not runs(game)
    trust(game)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "another user"))
    assert not runs(game)


def test_trust_comes_before_any_look_at_the_file(game, library):
    library.write_text("not a library")
    assert [each["code"] for each in game.check(status=1)] == ["untrusted-plugin"]
    trust(game)
    assert [each["code"] for each in game.check(status=1)] == ["bad-library"]
    assert not runs(game)


def test_native_plugins_can_be_left_out_with_those_that_need_them(game):
    trust(game)
    game.add("needy", manifest="requires: {load_printer: '*'}")
    game.add("plain")
    assert not runs(game, "--no-native-plugins")
    assert game.loaded("--no-native-plugins") == {
        "load_printer": False,
        "needy": False,
        "plain": True,
    }
    assert {each["severity"] for each in game.check("--no-native-plugins")} == {"warning"}


def test_trust_covers_every_library_and_each_is_loaded_from_its_copy(game, kithost, library):
    helper = library.parent / "lib/libhelper.so.1"
    tells_its_place = """
        #define _GNU_SOURCE
        #include <dlfcn.h>
        #include <stdio.h>
        __attribute__((constructor)) void helper(void) {
          Dl_info info;
          dladdr((void*)helper, &info);
          printf("helper at %s\\n", info.dli_fname);
        }"""
    compile_library(helper, tells_its_place, "-Wl,-soname,libhelper.so.1")
    entry = "void helper(void); void* kithost_kit(void) { helper(); return 0; }"
    compile_library(library, entry, helper, "-Wl,-rpath,$ORIGIN/lib")
    listing = subprocess.run(
        ["sha256sum", "--zero", "lib/libhelper.so.1", library.name],
        cwd=library.parent,
        capture_output=True,
        check=True,
    ).stdout
    assert trust(game)["sha256"] == hashlib.sha256(listing).hexdigest()
    said = kithost("check", game.folder, status=1).stderr
    (place, *_) = (line for line in said.splitlines() if line.startswith("helper at "))
    assert str(game.folder) not in place
    assert not os.path.lexists(place.removeprefix("helper at "))

    for change in (helper, library.parent / "data.bin"):
        trust(game)
        change.write_bytes(helper.read_bytes() + b"\0")
        assert [each["code"] for each in game.check(status=1)] == ["untrusted-plugin"]


def says(words):
    return f'''int puts(const char*); void helper(void) {{ puts("{words}"); }}'''


def add_helped(folder, words, *options):
    """A kit's library that does nothing but call lib/libhelper.so, which prints the words."""
    helper = folder / "lib/libhelper.so"
    compile_library(helper, says(words), "-Wl,-soname,libhelper.so")
    entry = "void helper(void); void* kithost_kit(void) { helper(); return 0; }"
    compile_library(folder / f"{folder.name}.so", entry, helper, *options)


def add_native(game, name):
    return game.add(name, manifest=f"library: {name}\nabi: '1.0'")


@pytest.mark.parametrize("tags", ["--enable-new-dtags", "--disable-new-dtags"])
def test_a_search_path_leads_to_no_bytes_that_were_not_trusted(game, kithost, tmp_path, tags):
    game.list()
    plugin = add_native(game, "first")
    outside = game.folder / "elsewhere"  # A confined process can read this.
    compile_library(outside / "libhelper.so", says("never hashed"), "-Wl,-soname,libhelper.so")
    add_helped(plugin, "hashed", f"-Wl,{tags},-rpath,{outside}")

    def said():
        kithost("plugin", "trust", game.folder, "first")
        return kithost("check", game.folder, status=1).stderr

    assert "hashed" in said().splitlines()
    shutil.rmtree(plugin / "lib")
    assert "libhelper.so: cannot open" in said()
    compile_library(outside / "unnamed.so", says("never hashed"))
    entry = "void helper(void); void* kithost_kit(void) { helper(); return 0; }"
    compile_library(plugin / "first.so", entry, outside / "unnamed.so")
    assert "which trust does not cover" in said()


def add_with_helper(fixture_kits, home, name):
    """A fixture kit, behind a library that first calls a helper, which prints the kit's name."""
    folder = shutil.copytree(fixture_kits / name, home / name, dirs_exist_ok=True)
    compile_library(
        folder / "lib/libhelper.so", says(f"helping {name}"), "-Wl,-soname,libhelper.so"
    )
    (folder / f"{name}.so").rename(folder / "lib/libinner.so")
    entry = """
        #define _GNU_SOURCE
        #include <dlfcn.h>
        void helper(void);
        void* kithost_kit(void) {
          helper();
          return ((void* (*)(void))dlsym(RTLD_NEXT, "kithost_kit"))();
        }"""
    needs = [f"-L{folder}/lib", "-Wl,--no-as-needed", "-lhelper", "-linner"]
    compile_library(folder / f"{name}.so", entry, *needs, "-Wl,-rpath,$ORIGIN/lib")
    return folder


def test_two_plugins_each_get_their_own_helper_of_one_name(game, kithost, fixture_kits):
    names = ["load_printer", "intruder"]
    game.list(*names)
    for name in names:
        add_with_helper(fixture_kits, game.folder / "plugins", name)
        kithost("plugin", "trust", game.folder, name)
    said = kithost("check", game.folder).stderr.splitlines()
    assert [line for line in said if "helping" in line] == [f"helping {name}" for name in names]


def test_overwriting_a_kits_libraries_does_not_crash_plain_play(kithost, fixture_kits, make_game):
    game = make_game("{intruder: {}}")
    kit = add_with_helper(fixture_kits, game / "kits", "intruder")
    with Play([kithost.path, "play", game, "--port", 0, "--unattended"]) as play:
        play.wait_for("open that in a browser")
        for library in kit.rglob("*.so"):
            library.write_bytes(b"")
        view = play.join()
        start = view.tick
        while view.tick < start + 2:
            view.read()
        assert play.end()["ok"]
