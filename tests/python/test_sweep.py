import multiprocessing
import os
import random
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import kithost
import pytest
from support import MEADOW, SHORT_DAYS, TEST_KITS, VALLEY, fails_with, output_of, run_script

CONFIGS = [SHORT_DAYS, {"calendar": {"ticksPerDay": 20}}]


def count_changes(game):
    changes = game.watch("weather-change")
    game.step(500)
    return {"changes": len(changes), "hash": game.hash()}


def misbehave(game):
    if game.seed == 1:
        game.call("crash")
    if game.seed == 2:
        raise ValueError("no good")
    if game.seed == 3:
        sys.exit(4)
    if game.seed == 4:
        os._exit(5)
    return threading.Lock() if game.seed == 5 else game.seed


def check_misbehaviour(rows):
    assert [row["result"] for row in rows] == [0, None, None, None, None, None, 6]
    errors = [row["error"] for row in rows]
    assert errors[0] is errors[6] is None
    assert errors[1] == "Crashed: the run's process ended (Killed)"
    assert errors[2:4] == ["ValueError: no good", "SystemExit: 4"]
    assert errors[4] == "Crashed: the run's process ended (exit status 5)"
    assert "pickle" in errors[5]
    assert "in misbehave" in rows[2]["traceback"]


@pytest.fixture(scope="module")
def expected():
    return [
        {
            "seed": seed,
            "config": index,
            "calendar.ticksPerDay": config["calendar"]["ticksPerDay"],
            **count_changes(kithost.Game(MEADOW, seed, config=config)),
            "error": None,
            "traceback": None,
        }
        for index, config in enumerate(CONFIGS)
        for seed in range(3)
    ]


@pytest.mark.parametrize("workers", [1, 3])
def test_rows_do_not_depend_on_the_workers(expected, workers):
    assert (
        kithost.sweep(MEADOW, count_changes, seeds=3, configs=CONFIGS, workers=workers) == expected
    )


def test_nothing_leaks_from_one_run_to_the_next():
    calls = []

    def stateful(game):
        calls.append(game.seed)
        return len(calls), random.random()

    rows = kithost.sweep(MEADOW, stateful, seeds=[4, 5], workers=1)
    assert [row["result"] for row in rows] == [(1, random.Random(n).random()) for n in (4, 5)]


def test_a_workers_first_run_is_like_any_other():
    def draw(game):
        import numpy as np

        return np.random.random(), [*{"one", "two", "three", "four", "five", "six", "seven"}]

    # With two workers each run is a first one, and with one worker the second run is not.
    apart, together = (kithost.sweep(MEADOW, draw, seeds=2, workers=count) for count in (2, 1))
    assert apart == together
    assert apart[0]["result"][0] != apart[1]["result"][0]


def test_a_row_names_the_kit_that_crashed(tmp_path):
    (tmp_path / "game.yaml").write_text("id: brittle\nkits: {bad_crash: {}}\n")
    [row] = kithost.sweep(
        tmp_path, lambda game: game.call("pick", slot=100_000), kit_paths=[TEST_KITS]
    )
    assert row["error"] == "Crashed: kit bad_crash crashed with SIGABRT in verb pick at tick 0"


def test_each_failure_has_its_own_row(herd_folder, capsys):
    check_misbehaviour(kithost.sweep(herd_folder, misbehave, seeds=7, workers=2))
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "7/7 runs, 5 failed" in printed.err


def test_a_run_that_hangs_is_ended():
    [row] = kithost.sweep(MEADOW, lambda game: time.sleep(600), timeout=0.2)
    assert row["error"].startswith("TimedOut")


def test_threads_need_no_pickling(expected, capsys):
    lock = threading.Lock()

    def locked(game):
        with lock:
            return count_changes(game)

    with fails_with("unpicklable") as caught:
        kithost.sweep(MEADOW, locked, progress=False)
    assert "ThreadPoolExecutor" in str(caught.value)
    with ThreadPoolExecutor(2) as pool:
        rows = kithost.sweep(
            MEADOW, locked, seeds=3, configs=CONFIGS, executor=pool, progress=False
        )
    assert rows == expected
    assert capsys.readouterr().err == ""


def test_a_crash_does_not_break_a_process_pool(herd_folder):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        check_misbehaviour(kithost.sweep(herd_folder, misbehave, seeds=7, executor=pool, batch=3))


def test_on_a_dask_cluster(expected, herd_folder, tmp_path):
    distributed = pytest.importorskip("distributed")
    psutil = pytest.importorskip("psutil")
    # Spelt out, since LocalCluster's workers serve HTTP on every interface even with no dashboard.
    loopback = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    worker = {**loopback, "nthreads": 1, "local_directory": str(tmp_path)}
    cluster = distributed.SpecCluster(
        scheduler={"cls": distributed.Scheduler, "options": {**loopback, "port": 0}},
        workers={number: {"cls": distributed.Nanny, "options": worker} for number in range(2)},
    )
    with cluster, distributed.Client(cluster) as client:
        processes = [psutil.Process(), *map(psutil.Process, client.run(os.getpid).values())]
        sockets = [each for process in processes for each in process.connections()]
        assert len(processes) == 3
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
        pool = client.get_executor()
        rows = kithost.sweep(MEADOW, count_changes, seeds=3, configs=CONFIGS, executor=pool)
        assert rows == expected
        check_misbehaviour(kithost.sweep(herd_folder, misbehave, seeds=7, executor=pool))

        # Dask answers an equal task from an earlier one for as long as that one's future lives.
        futures, submit = [], client.submit
        client.submit = lambda *args, **options: (
            futures.append(submit(*args, **options)) or futures[-1]
        )
        for size in 1, 5:
            game = f"id: herd\nkits: {{py_herd: {{config: {{size: {size}}}}}}}\n"
            (herd_folder / "game.yaml").write_text(game)
            [row] = kithost.sweep(
                herd_folder, lambda game: len(game.entities("place")), executor=pool
            )
            assert row["result"] == size


def test_a_game_lends_its_config_and_labels_name_rows():
    game = kithost.Game(MEADOW, config=SHORT_DAYS)

    def look(game):
        game.step(40)
        return {"seed": "mine", "season": game.get("calendar.season")}

    configs = {"brief": {"calendar": {"daysPerSeason": 2}}, "bad": {"calendar": {"days": 2}}}
    brief, bad = kithost.sweep(game, look, configs=configs, workers=1)
    assert (brief["config"], brief["season"]) == ("brief", "fall")
    assert (brief["seed"], brief["result.seed"]) == (0, "mine")
    assert "error[unknown-key]" in bad["error"]


def test_what_would_fail_every_run_is_refused_at_once():
    with fails_with("missing-game"):
        kithost.sweep(MEADOW / "absent", count_changes)
    with fails_with("wrong-type"):
        kithost.sweep(MEADOW, count_changes, configs=SHORT_DAYS)
    with fails_with("out-of-range"):
        kithost.sweep(MEADOW, count_changes, workers=0)
    assert kithost.sweep(MEADOW, count_changes, seeds=[]) == []


def test_a_script_needs_no_main_guard(tmp_path):
    script = """
        import sys, xml.sax.saxutils
        import kithost

        print("once")
        TICKS = 3

        def factorial(n, *, base=1):
            return n * factorial(n - 1) if n else base

        def scaled(by):
            def run(game, extra=1):
                game.step(factorial(TICKS) * by + extra)
                return xml.sax.saxutils.escape(f"<{game.tick + game.seed}")
            return run

        print([row["result"] for row in kithost.sweep(sys.argv[1], scaled(2), seeds=2)])

        class Plan:
            ticks = 4

        print(kithost.sweep(sys.argv[1], lambda game: Plan.ticks)[0]["result"])
    """
    assert output_of(run_script(tmp_path, script, MEADOW)).splitlines() == [
        "once",
        "['&lt;13', '&lt;14']",
        "4",
    ]


def test_ctrl_c_leaves_no_child_behind(tmp_path):
    script = """
        import os, signal, sys
        import kithost

        signal.signal(signal.SIGINT, signal.default_int_handler)

        def endless(game):
            os.kill(os.getppid(), signal.SIGINT)
            game.step(2**62)

        try:
            kithost.sweep(sys.argv[1], endless, seeds=3, workers=1)
        except KeyboardInterrupt:
            try:
                os.waitpid(-1, os.WNOHANG)
            except ChildProcessError:
                print("no children")
    """
    assert output_of(run_script(tmp_path, script, MEADOW)) == "no children\n"


def test_a_child_does_not_outlive_a_killed_parent(tmp_path):
    script = """
        import os, signal, sys
        import kithost

        def orphaned(game):
            os.kill(os.getppid(), signal.SIGKILL)
            game.step(2**62)

        kithost.sweep(sys.argv[1], orphaned)
    """
    # This returns once the child too has let go of stdout.
    assert run_script(tmp_path, script, MEADOW).returncode == -9


def test_a_game_lends_its_plugins():
    with kithost.Game(VALLEY, plugins=[]) as plain, kithost.Game(VALLEY) as usual:
        (row,) = kithost.sweep(plain, kithost.Game.hash, workers=1, progress=False)
        assert row["result"] == plain.hash() != usual.hash()


def test_sets_of_plugins_and_kit_paths_are_sorted(tmp_path):
    ids = list("abcdefgh")
    (tmp_path / "game.yaml").write_text("id: plain\nkits: {game.engine: {}}\n")
    for id in ids:
        plugin = tmp_path / "plugins" / id
        (plugin / "content").mkdir(parents=True)
        (plugin / "kit.yaml").write_text(
            f"{{id: {id}, version: 1.0.0, requires: {{game.engine: '*'}}}}"
        )
        (plugin / "content/world.yaml").write_text(f"instances: [{{id: {id}}}]")

    def hashes(plugins):
        with ThreadPoolExecutor(1) as pool:
            rows = kithost.sweep(tmp_path, kithost.Game.hash, plugins=plugins, executor=pool)
        assert [row["error"] for row in rows] == [None] * len(rows)
        return [row["result"] for row in rows]

    assert hashes(set(ids)) == hashes(ids) != hashes(ids[::-1])
    assert hashes({frozenset(id) for id in ids}) == hashes([[id] for id in ids])
    folders = [tmp_path / "plugins" / id / "content" for id in ids]
    with kithost.Game(tmp_path, plugins=set(ids), kit_paths=set(folders)) as game:
        assert [game.hash()] == hashes(ids)
        assert list(game._source.kit_paths) == folders


def test_plugins_are_one_list_or_several():
    def can_fish(game):
        return "cast_line" in game.verbs

    with ThreadPoolExecutor(1) as pool:
        [row] = kithost.sweep(VALLEY, can_fish, plugins=[], executor=pool)
        assert (row["result"], "plugins" in row) == (False, False)
        choices = {"plain": [], "fishy": ["fishing"]}
        rows = kithost.sweep(VALLEY, can_fish, plugins=choices, executor=pool)
    assert [(row["plugins"], row["result"]) for row in rows] == [("plain", False), ("fishy", True)]
    with fails_with("wrong-type"):
        kithost.sweep(VALLEY, can_fish, plugins="fishing")
