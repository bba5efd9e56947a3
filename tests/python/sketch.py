"""Small games written inside a test. A pytest plugin for the bundled kits' own tests."""

import json
import os
import struct
import subprocess
import textwrap
import zlib
from pathlib import Path

import kithost
import pytest

COMMAND = Path(os.environ["KITHOST_BUILD_DIR"]) / "bin/kithost"


class Sketch:
    """A game in a temporary folder."""

    def __init__(self, folder, open_game):
        self.folder = folder
        self._open_game = open_game

    def kits(self, kits):
        """Writes game.yaml, from the YAML of its `kits` in flow style without the braces."""
        self.write("../game.yaml", f"id: sketch\nkits: {{{kits}}}\n")
        return self

    def write(self, path, text):
        """`path` is under content/, and by default ends in .yaml. Line 1 is the first with text."""
        file = Path(os.path.normpath(self.folder / "content" / path))
        file = file if file.suffix else file.with_suffix(".yaml")
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(text, str):
            text = textwrap.dedent(text).lstrip("\n").encode()
        file.write_bytes(text)
        return self

    def open(self, **options):
        return self._open_game(self.folder, **options)

    def run(self, *arguments):
        """Gives what `kithost ARGUMENTS --json` prints."""
        done = subprocess.run([COMMAND, *arguments, "--json"], capture_output=True, timeout=120)
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)

    def diagnostics(self):
        return self.run("check", self.folder)["diagnostics"]

    def faults(self):
        """All that `check` finds, each as "FILE:LINE CODE", sorted."""
        return sorted(
            f"{Path(each.get('file', '')).name}:{each.get('line', 0)} {each['code']}"
            for each in self.diagnostics()
        )


@pytest.fixture
def sketch(tmp_path, open_game):
    return Sketch(tmp_path / "sketch", open_game)


def png(width, height):
    """A black image."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">II5B", width, height, 8, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress(bytes((width + 1) * height)))
    return b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b"")


def refusal(game, verb, /, *primary, **args):
    """The code with which the verb is refused. It must have changed nothing."""
    before = game.hash()
    with pytest.raises(kithost.Refused) as refused:
        game.call(verb, *primary, **args)
    assert game.hash() == before
    return refused.value.code


def save_and_load(game, folder):
    """Goes through a save file, which must change nothing."""
    before = game.hash()
    game.save(folder / "between.save")
    game.load(folder / "between.save")
    assert game.hash() == before
