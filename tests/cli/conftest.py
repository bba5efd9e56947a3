"""Fixtures for using the built command from outside.

ctest says where the build is. Run by hand, pytest takes the one in build/.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


class Command:
    """`kithost(...)` gives a CompletedProcess, and `kithost.json(...)` the object on stdout.

    Both assert the exit status, which is 0 unless `status` says otherwise.
    """

    def __init__(self, path):
        self.path = path

    def __call__(self, *arguments, status=0, env=None, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 120} | options
        result = subprocess.run(
            [self.path, *map(str, arguments)],
            env=os.environ | {name: str(value) for name, value in (env or {}).items()},
            encoding="utf-8",
            **options,
        )
        assert result.returncode == status, f"{result.stdout}\n{result.stderr}"
        return result

    def json(self, *arguments, status=0, **options):
        answer = json.loads(self(*arguments, "--json", status=status, **options).stdout)
        assert answer["ok"] is (status == 0)
        return answer

    def faults(self, *arguments, status=1, **options):
        """Each diagnostic as (code, line); the line is None when it has none."""
        diagnostics = self.json(*arguments, status=status, **options)["diagnostics"]
        return [(each["code"], each.get("line")) for each in diagnostics]


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path):
    """Keeps the developer's settings out of a test, and its files out of the developer's."""
    for name in ("KITHOST_KIT_PATH", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("TERM", "xterm")
    # By default a sanitizer's report ends in status 1, as a fault in the user's files does.
    for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
        monkeypatch.setenv(name, "exitcode=99", prepend=":")


@pytest.fixture(scope="session")
def source_dir():
    return Path(os.environ.get("KITHOST_SOURCE_DIR", Path(__file__).parents[2])).resolve()


@pytest.fixture(scope="session")
def build_dir(source_dir):
    return Path(os.environ.get("KITHOST_BUILD_DIR", source_dir / "build")).resolve()


@pytest.fixture(scope="session")
def kithost(build_dir):
    return Command(build_dir / "bin/kithost")


@pytest.fixture(scope="session")
def bundled_kits(build_dir):
    return build_dir / "lib/kithost/kits"


@pytest.fixture(scope="session")
def fixture_kits(build_dir):
    """The built kits of tests/fixtures/, for --kit-path."""
    return build_dir / "test-kits"


@pytest.fixture
def meadow(source_dir, tmp_path):
    """A scratch copy of a game that has only a calendar and its weather."""
    return shutil.copytree(source_dir / "tests/fixtures/games/meadow", tmp_path / "meadow")


@pytest.fixture
def make_game(tmp_path):
    """Makes a game with no content from the YAML of its `kits`, such as "{calendar: {}}"."""

    def make(kits, name="game"):
        folder = tmp_path / name
        folder.mkdir(exist_ok=True)
        (folder / "game.yaml").write_text(f"id: scratch\nversion: 1.0.0\nkits: {kits}\n")
        return folder

    return make


@pytest.fixture
def make_commands(tmp_path):
    """Writes a commands file. Each line is a dict, or text to be written as it is."""

    def make(*lines, name="commands.jsonl"):
        path = tmp_path / name
        texts = (line if isinstance(line, str) else json.dumps(line) for line in lines)
        path.write_text("".join(f"{text}\n" for text in texts))
        return path

    return make


@pytest.fixture(scope="module")
def packages(tmp_path_factory, build_dir):
    folder = tmp_path_factory.mktemp("packages")
    cpack = Path(shutil.which(os.environ.get("KITHOST_CMAKE", "cmake"))).with_name("cpack")
    subprocess.check_output(
        [cpack, "--config", build_dir / "CPackConfig.cmake", "-B", folder], cwd=folder
    )
    return folder


@pytest.fixture(scope="module")
def prefix(packages):
    """The unpacked tarball."""
    (tarball,) = packages.glob("*.tar.gz")
    subprocess.check_output(["tar", "xf", tarball], cwd=packages)
    return (packages / tarball.name.removesuffix(".tar.gz")).rename(packages / "moved here")


@pytest.fixture
def user(prefix, tmp_path_factory):
    """The environment of someone who has unpacked it."""
    tools = tmp_path_factory.mktemp("tools")
    (tools / "python3").symlink_to(sys.executable)
    return {name: value for name, value in os.environ.items() if "KITHOST" not in name} | {
        "PATH": f"{prefix}/bin:{tools}:{os.environ['PATH']}",
        "PYTHONPATH": f"{prefix}/lib/python3/dist-packages",
    }
