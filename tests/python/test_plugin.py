import json
import re
import shlex

import kithost
import pytest
from support import MEADOW, TEST_KITS, VALLEY, command

PLUGIN = ("-p", "kithost.pytest_plugin")


def said(result, label):
    return re.findall(rf"^{label}: (.*)$", result.stdout.str(), re.MULTILINE)


def test_a_failure_gives_its_seed_events_and_replay(pytester):
    pytester.makeini(f"[pytest]\nkithost_game = {MEADOW}")
    pytester.makepyfile("""
        def test_passes(game, kithost_seed):
            assert game.seed == kithost_seed

        def test_fails(game):
            game.step(5)
            game.call("set_weather", "storm")
            game.step(100)
            print("hash:", game.hash())
            assert game.get("world.weather") == "sunny"
    """)
    result = pytester.runpytest(*PLUGIN, "--kithost-seed=42", "--kithost-replays=kept")
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(
        ["seed: 42", "* 5  weather-change *storm*", "* 104  time-tick * (after 99 more)"]
    )
    assert said(result, "replay") == [str(file) for file in (pytester.path / "kept").iterdir()]
    [how] = said(result, "reproduce")
    replayed = json.loads(command(*shlex.split(how)[1:], "--json").stdout)
    assert (replayed["ok"], [replayed["hash"]]) == (True, said(result, "hash"))


@pytest.mark.parametrize(
    ("folder", "options"),
    [(MEADOW, {"config": {"calendar": {"ticksPerDay": 3}}}), (VALLEY, {"plugins": []})],
)
def test_a_closed_game_with_options_is_reproduced_too(pytester, folder, options):
    pytester.makepyfile(f"""
        def test_fails(open_game):
            with open_game({str(folder)!r}, **{options}) as game:
                game.step(50)
                print("hash:", game.hash())
                assert False
    """)
    result = pytester.runpytest(*PLUGIN, "--kithost-seed=random")
    [how] = said(result, "reproduce")
    game = eval(how, {"kithost": kithost}).game
    assert ([game.hash()], [str(game.seed)]) == (said(result, "hash"), said(result, "seed"))


def test_a_kits_failure_is_in_the_replay(pytester, herd_folder):
    pytester.makepyfile(f"""
        import pytest

        pytestmark = pytest.mark.kithost({str(herd_folder)!r}, seed=1)

        @pytest.mark.kithost(seed=2)
        def test_fails(game):
            game.set("py_herd.doomed", True)
            game.step()
    """)
    result = pytester.runpytest(*PLUGIN)
    assert said(result, "seed") == ["2"]
    with pytest.raises(kithost.Error, match="the herd has bolted"):
        kithost.replay(herd_folder, *said(result, "replay"))


def test_says_what_is_missing_or_wrong(pytester):
    pytester.makepyfile("def test_it(game): pass")
    pytester.runpytest(*PLUGIN).stdout.fnmatch_lines(["*set kithost_game in pytest.ini*"])
    assert pytester.runpytest(*PLUGIN, "--kithost-seed=x").ret == pytest.ExitCode.USAGE_ERROR


def test_xdists_workers_share_a_random_seed(pytester):
    pytest.importorskip("xdist")
    pytester.makepyfile("""
        def test_it(kithost_seed, worker_id):
            with open(f"{worker_id}.seed", "w") as file:
                file.write(str(kithost_seed))
    """)
    options = ("--kithost-seed=random", "-n2", "--dist=each")
    result = pytester.runpytest_subprocess(*PLUGIN, *options)
    seeds = [file.read_text() for file in pytester.path.glob("*.seed")]
    assert seeds == 2 * said(result, "kithost seed") != []


def test_a_crash_in_a_test_names_the_kit(pytester):
    pytester.makefile(".yaml", game="id: brittle\nkits: {bad_crash: {}}")
    pytester.makepyfile(f"""
        def test_it(open_game):
            open_game(".", kit_paths=[{str(TEST_KITS)!r}]).call("pick", slot=100_000)
    """)
    result = pytester.runpytest_subprocess(*PLUGIN)
    result.stderr.fnmatch_lines(["* in test_it", "error[[]kit-crashed]: kit bad_crash crashed *"])


def test_open_game_follows_the_mark(pytester):
    pytester.makepyfile(f"""
        import pytest

        @pytest.mark.kithost({str(MEADOW)!r}, seed=7)
        def test_marked(open_game):
            assert (open_game().seed, open_game(seed=8).seed) == (7, 8)
    """)
    pytester.runpytest(*PLUGIN).assert_outcomes(passed=1)
