"""A kit that crashes or hangs takes the process with it, so each of these runs a script."""

import signal

import pytest
from support import TEST_KITS, run_script

OPENING = """
        import os, signal, sys, threading
        import kithost

        signal.signal(signal.SIGINT, signal.default_int_handler)
        other = kithost.Game(".", kit_paths=sys.argv[1:])
        game = other.fork()
        game.step(7)
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "game.yaml").write_text(
        "id: bad\nkits: {bad_crash: {}, bad_hang: {}, py_herd: {}}\n"
    )
    return lambda script: run_script(tmp_path, OPENING + script, TEST_KITS)


def test_a_crash_on_any_thread_names_the_kit(run):
    ended = run("""
        other.set("py_herd.pause", 50)
        threading.Thread(target=game.call, args=["pick"], kwargs={"slot": 100_000}).start()
        other.step(2**62)
    """)
    assert ended.returncode == -signal.SIGABRT
    assert ended.stderr.strip() == (
        "error[kit-crashed]: kit bad_crash crashed with SIGABRT in verb pick at tick 7"
    )


def test_no_kit_is_blamed_for_another_crash(run):
    ended = run("""
        import ctypes
        ctypes.string_at(0)
    """)
    assert (ended.returncode, ended.stderr) == (-signal.SIGSEGV, "")


def test_ctrl_c_ends_a_hang_and_blames_no_game_that_is_only_busy(run):
    ended = run("""
        other.set("py_herd.pause", 5)
        threading.Thread(target=other.step, args=[2**62], daemon=True).start()
        killer = "sleep 1; kill -INT $PPID"  # A hung verb holds the GIL, so no thread could do it.
        import subprocess
        subprocess.Popen(["sh", "-c", killer])
        game.call("bad_hang.say", words="")
    """)
    assert ended.returncode == 128 + signal.SIGINT
    assert ended.stderr.strip() == "error[kit-hung]: kit bad_hang hung in verb say at tick 7"
