"""The sdist, and the wheel that is made from it. Both take this build's binaries."""

import os
import subprocess
import sys
import tarfile
import textwrap

import pytest
from support import BUILD, ROOT, VALLEY, command_json, output_of, run_script

ENV = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONPATH", "KITHOST_KIT_PATH")
} | {"KITHOST_BUILD_DIR": str(BUILD)}


def run_in(folder, *arguments):
    return output_of(subprocess.run(arguments, cwd=folder, env=ENV, capture_output=True, text=True))


@pytest.fixture(scope="module")
def sdist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sdist")
    script = f"from setuptools import build_meta; build_meta.build_sdist({str(folder)!r})"
    run_in(ROOT, sys.executable, "-c", script)
    [archive] = folder.glob("kithost-*.tar.gz")
    return archive


def test_the_sdist_has_all_that_a_build_reads(sdist, tmp_path):
    with tarfile.open(sdist) as archive:
        archive.extractall(tmp_path)
    [source] = tmp_path.iterdir()
    assert [*source.rglob("*.so")] == []
    code = [
        path.relative_to(ROOT)
        for folder in ("abi", "host", "kits", "plugins", "sdk", "games")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".h", ".hpp", ".inc", ".ts", ".css", ".json", ".yaml")
        and not {"build", "build-web", "target", "saved"} & {*path.relative_to(ROOT).parts}
    ]
    assert len(code) > 500
    assert [path for path in code if not (source / path).exists()] == []

    # Compiling takes minutes. Ninja's dry run finds any other input that is missing.
    options = ("-GNinja", "-DKITHOST_TESTS=OFF", f"-DPython3_EXECUTABLE={sys.executable}")
    run_in(source, "cmake", "-B", "build", "-DCMAKE_SUPPRESS_REGENERATION=ON", *options)
    planned = run_in(source, "ninja", "-C", "build", "-n", "products")
    assert "bin/kithost\n" in planned
    assert "python/kithost/_native" in planned


def test_the_wheel_runs_a_game_outside_the_checkout(sdist, tmp_path, meadow_copy, monkeypatch):
    # Compressing would take a good part of this test's time.
    (tmp_path / "quick.cfg").write_text("[bdist_wheel]\ncompression = stored\n")
    monkeypatch.setitem(ENV, "DIST_EXTRA_CONFIG", str(tmp_path / "quick.cfg"))

    def run(*arguments):
        return run_in(tmp_path, *arguments)

    pip = (sys.executable, "-m", "pip", "--disable-pip-version-check")
    run(*pip, "wheel", "--no-index", "--no-build-isolation", "--no-deps", "--no-cache-dir", sdist)
    [wheel] = tmp_path.glob("kithost-*.whl")
    # The system's packages stand in for an index, from which NumPy would come.
    run(sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", "venv")
    python = tmp_path / "venv/bin/python"
    run(python, *pip[1:], "install", "--no-index", "--no-compile", wheel)

    (tmp_path / "valley").symlink_to(VALLEY)
    script = """
        import importlib.metadata, pathlib, sys
        import kithost

        package = pathlib.Path(kithost.__file__).parent
        assert all(each.resolve().is_relative_to(sys.prefix) for each in package.rglob("*"))
        assert (package / "py.typed").exists() and (package / "_native.pyi").exists()
        assert importlib.metadata.version("kithost") == kithost.__version__
        needs = [each for each in importlib.metadata.requires("kithost") if "extra" not in each]
        assert sorted(need[:5] for need in needs) == ["cloud", "numpy"]
        files = importlib.metadata.files("kithost")
        assert any(file.name == "LICENSE" and "dist-info" in str(file) for file in files)

        assert "cast_line" in kithost.Game("valley").verbs  # Of a bundled plugin.

        [row] = kithost.sweep("meadow", lambda game: game.step(1000) or game.hash(), seeds=[7])
        print(row["result"])
    """
    printed = output_of(run_script(tmp_path, script, python=python, env=ENV))
    assert printed.strip() == command_json("run", meadow_copy, "--seed", 7)["hash"]

    command = tmp_path / "venv/bin/kithost"
    assert printed.strip() in run(command, "run", "meadow", "--seed", "7", "--json")
    run(command, "new", "trial")
    run(command, "check", "trial")

    test = """
        def test_the_plugin_is_found(open_game):
            assert open_game("meadow").seed == 3
    """
    (tmp_path / "test_it.py").write_text(textwrap.dedent(test))
    assert "1 passed" in run(python, "-m", "pytest", "--kithost-seed=3", "test_it.py")
