import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import kithost
import pytest
from support import fails_with, output_of, run_script


@contextmanager
def on_log(action):
    class Handler(logging.Handler):
        def emit(self, record):
            action()

    logger, handler = logging.getLogger("kithost.py_herd"), Handler()
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


def test_a_second_thread_is_turned_away(herd):
    inside, may_leave = threading.Event(), threading.Event()
    with on_log(lambda: (inside.set(), may_leave.wait(60))), ThreadPoolExecutor(1) as pool:
        call = pool.submit(herd.call, "say", "hello")
        assert inside.wait(60)
        try:
            for use in herd.step, herd.hash, herd.close, herd.fork:
                with fails_with("game-busy"):
                    use()
            assert "busy" in repr(herd)
        finally:
            may_leave.set()
        call.result()
    herd.step()
    assert herd.tick == 1


def test_re_entry_is_turned_away(herd):
    with on_log(herd.close), fails_with("game-busy"):
        herd.call("say", "hello")
    assert not herd.closed


def test_python_runs_during_a_tick(herd):
    # A step of one tick runs no Python, so this thread sees it busy only if the GIL is free.
    herd.set("py_herd.pause", 500)
    with ThreadPoolExecutor(1) as pool:
        step = pool.submit(herd.step)
        while "busy" not in repr(herd) and not step.done():
            threading.Event().wait(0.001)
        looks = 0
        while "busy" in repr(herd):
            looks += threading.Event().wait(0.01) is False
        step.result()
    assert looks > 2


def test_games_move_between_threads_and_run_side_by_side(herd):
    forks = [herd.fork() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        for _ in range(5):
            list(pool.map(lambda fork: fork.step(2000), forks))
    herd.step(10_000)
    assert {fork.hash() for fork in forks} == {herd.hash()}


def test_use_after_close_is_an_error(herd_folder):
    with kithost.Game(herd_folder) as game:
        snapshot, fork = game.snapshot(), game.fork()
    game.close()
    for use in game.step, game.state, game.watch, game.fresh, lambda: game.tick:
        with fails_with("game-closed"):
            use()
    fork.step()
    fork.restore(snapshot)
    assert fork.tick == 0


@pytest.mark.parametrize("pause", [0, 100])
def test_ctrl_c_stops_between_ticks(herd_folder, tmp_path, pause):
    script = """
        import os, signal, sys, threading
        import kithost

        signal.signal(signal.SIGINT, signal.default_int_handler)
        game = kithost.Game(sys.argv[1])
        twin = game.fork()
        game.set("py_herd.pause", int(sys.argv[2]))
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            game.step(2**62)
        except KeyboardInterrupt:
            game.set("py_herd.pause", 0)
            twin.step(game.tick)
            print(game.tick > 0, game.hash() == twin.hash())
    """
    assert output_of(run_script(tmp_path, script, herd_folder, str(pause))) == "True True\n"


def test_ctrl_c_stops_a_replay(herd_folder, tmp_path):
    script = """
        import os, signal, sys, threading
        import kithost

        signal.signal(signal.SIGINT, signal.default_int_handler)
        game = kithost.Game(sys.argv[1])
        game.record("endless.replay", hashes=False)
        game.call("grow", 1)
        game.close()
        lines = open("endless.replay").read().splitlines()
        opening = lines[: 1 + next(i for i, line in enumerate(lines) if '"verb"' in line)]
        ending = '{"tick": 1000000000000000, "end": "finished"}'
        open("endless.replay", "w").write("\\n".join([*opening, ending, ""]))
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            kithost.replay(sys.argv[1], "endless.replay")
        except KeyboardInterrupt:
            print("interrupted")
    """
    assert output_of(run_script(tmp_path, script, herd_folder)) == "interrupted\n"


def test_exit_is_clean_while_daemon_threads_step_and_log(herd_folder, tmp_path):
    script = """
        import sys, threading, time
        import kithost

        class Lingers:
            def __del__(self, sleep=time.sleep):
                sleep(0.3)  # So that the threads ask for the GIL while the interpreter exits.

        lingers = Lingers()
        idle = kithost.Game(sys.argv[1], record="idle.replay")
        idle.step(3)
        for chatty in False, True:
            game = idle.fork()
            game.set("py_herd.chatty", chatty)
            threading.Thread(target=game.step, args=[2**62], daemon=True).start()
        time.sleep(0.1)
    """
    process = run_script(tmp_path, script, herd_folder)
    assert (process.returncode, process.stderr) == (0, "")
    assert kithost.replay(herd_folder, tmp_path / "idle.replay").game.tick == 3
