import os
import subprocess
import sys
import textwrap

from support import BUILD, ROOT, VALLEY, command_json, output_of, run_script


def test_the_wheel_runs_a_game_outside_the_checkout(tmp_path, meadow_copy):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env.pop("KITHOST_KIT_PATH", None)
    env["KITHOST_BUILD_DIR"] = str(BUILD)

    def run(*arguments):
        return output_of(
            subprocess.run(arguments, cwd=tmp_path, env=env, capture_output=True, text=True)
        )

    pip = (sys.executable, "-m", "pip", "--disable-pip-version-check")
    run(*pip, "wheel", "--no-index", "--no-build-isolation", "--no-deps", ROOT)
    [wheel] = tmp_path.glob("kithost-*.whl")
    # The system's packages stand in for an index, from which NumPy would come.
    run(sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", "venv")
    python = tmp_path / "venv/bin/python"
    run(python, *pip[1:], "install", "--no-index", wheel)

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

        assert "cast_line" in kithost.Game("valley").verbs  # Of a bundled plugin.

        [row] = kithost.sweep("meadow", lambda game: game.step(1000) or game.hash(), seeds=[7])
        print(row["result"])
    """
    printed = output_of(run_script(tmp_path, script, python=python, env=env))
    assert printed.strip() == command_json("run", meadow_copy, "--seed", 7)["hash"]

    test = """
        def test_the_plugin_is_found(open_game):
            assert open_game("meadow").seed == 3
    """
    (tmp_path / "test_it.py").write_text(textwrap.dedent(test))
    assert "1 passed" in run(python, "-m", "pytest", "--kithost-seed=3", "test_it.py")
