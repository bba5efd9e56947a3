"""A game with the plugin `intruder`, which tries whatever a test tells it to."""

import ctypes
import os
import re
import shutil
import subprocess

import pytest
from plugin_support import Modded, write

LANDLOCK_CREATE_RULESET = 444

needs_landlock = pytest.mark.skipif(
    ctypes.CDLL(None).syscall(LANDLOCK_CREATE_RULESET, None, 0, 1) < 1,
    reason="this kernel has no Landlock",
)


def outcomes(stderr):
    """By attempt, all that came of it: "done", or the name of an errno."""
    found = {}
    for attempt, outcome in re.findall(r"^intruder: (.*): (\w+)$", stderr, re.MULTILINE):
        found.setdefault(attempt, set()).add(outcome)
    return found


def done(stderr, attempts):
    """The attempts that ever worked. Each must have been made."""
    found = outcomes(stderr)
    assert set(found) == set(attempts), stderr
    return [each for each in attempts if "done" in found[each]]


def trying(attempts):
    return {"INTRUDER": "\n".join(attempts)}


def compile_library(target, source, *options):
    target.parent.mkdir(exist_ok=True)
    command = [os.environ.get("CC", "cc"), "-shared", "-fPIC", "-o", target, "-xc", "-", "-xnone"]
    subprocess.run([*command, *options], input=source, text=True, check=True)


def preloading(library):
    options = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return {"LD_PRELOAD": str(library), "ASAN_OPTIONS": options}


class Intruded(Modded):
    def __init__(self, kithost, fixture_kits, folder):
        super().__init__(kithost, folder / "game")
        self.fixture_kits = fixture_kits
        self.secret = folder / "home/secret"
        write(folder, {"home/secret": "private"})
        self.install("intruder")
        self.trust("intruder")

    def install(self, name):
        shutil.copytree(self.fixture_kits / name, self.folder / "plugins" / name)
        self.list(*self.listed, name)

    def trust(self, name, *options):
        return self.kithost.json("plugin", "trust", self.folder, name, *options)

    def manages(self, attempts, *command, env=None, **options):
        command = command or ("run", self.folder, "--ticks", 1)
        result = self.kithost(*command, env=trying(attempts) | (env or {}), **options)
        return done(result.stderr, attempts)
