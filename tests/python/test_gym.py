import gc
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor, wait

import kithost
import numpy as np
import pytest
from support import MEADOW, ROOT, SHORT_DAYS, VALLEY, fails_with

gymnasium = pytest.importorskip("gymnasium", reason="./dev install fetches it from conda-forge")

from gymnasium.utils.env_checker import check_env  # noqa: E402
from kithost.gym import GameEnv, VectorGameEnv  # noqa: E402

STARTER = ROOT / "games/starter"
WALKS = [("player_intent", {"action": "move", "direction": way}) for way in ("right", "down", "up")]
PLACE = ["player.transform.x", "player.transform.y"]
WALKING = {"actions": [None, *WALKS], "observe": PLACE, "reward": PLACE[0], "ticks_per_step": 8}


def meadow_env():
    return GameEnv(
        MEADOW,
        config=SHORT_DAYS,
        player=False,
        actions=[None, "sleep", ("set_weather", {"weather": "hail"}), lambda game: game.step(2)],
        observe=lambda game: [game.get("calendar.day"), game.call("is_weather", "rain")],
        reward=lambda game: game.call("is_weather", "sunny"),
        terminated=lambda game: game.get("calendar.day") > 3,
        ticks_per_step=3,
        max_steps=4,
    )


def herd_env(folder):
    return GameEnv(
        folder,
        player=False,
        setup=lambda game: game.call("grow", 1),
        actions=lambda game, action: game.set_column("place", "x", action),
        action_space=gymnasium.spaces.Box(-1, 1, (4,)),
        observe=lambda game: game.columns("place")["x"],
        observation_space=gymnasium.spaces.Box(-10, 10, (4,)),
        reward=lambda game: game.columns("place")["x"].sum(),
    )


def test_passes_gymnasiums_own_check_without_a_warning(herd_folder):
    for env in meadow_env(), herd_env(herd_folder):
        with env, warnings.catch_warnings():
            warnings.simplefilter("error")
            check_env(env, skip_render_check=True)


def test_an_episode_is_the_game_of_its_seed():
    env, game = meadow_env(), kithost.Game(MEADOW, 11, config=SHORT_DAYS)
    observation, _ = env.reset(seed=11)
    assert (observation.tolist(), observation.dtype) == ([1, 0], np.float32)
    steps = [env.step(action) for action in (0, 2, 3, 1)]
    assert [info["refused"] for *_, info in steps] == [None, "no-such-weather", None, None]
    assert [step[2:4] for step in steps] == [(False, False)] * 3 + [(False, True)]
    game.step(11)
    game.call("sleep")
    game.step(3)
    assert env.game.hash() == game.hash()
    assert env.step(1)[2] is True
    with fails_with("out-of-range"):
        env.step(-1)


def test_unseeded_resets_follow_from_the_last_seed():
    env = meadow_env()
    runs = [[env.reset(seed=seed)[1]["seed"] for seed in (3, None, None)] for _ in range(2)]
    assert runs[0] == runs[1]
    assert len(set(runs[0])) == 3


FAR_AWAY = {"tile": [12, 10]}


@pytest.mark.parametrize(
    "action",
    [("till", FAR_AWAY), lambda game: game.call("till", **FAR_AWAY)],
    ids=["verb", "function"],
)
def test_a_players_limits_bind_every_kind_of_action(action):
    options = {"actions": [action], "observe": PLACE, "reward": PLACE[0]}
    for player, refusal in (True, "out-of-reach"), (False, None):
        assert GameEnv(VALLEY, player=player, **options).step(0)[-1]["refused"] == refusal
    envs = VectorGameEnv(VALLEY, 2, **options)
    envs.reset(seed=0)
    assert envs.step([0, 0])[-1]["refused"].tolist() == ["out-of-reach"] * 2


def test_what_no_player_can_ever_do_is_an_error():
    options = {"observe": ["calendar.day"], "reward": "calendar.day"}
    with fails_with("not-for-players"):
        GameEnv(MEADOW, player=True, actions=[("set_weather", {"weather": "rain"})], **options)
    env = GameEnv(MEADOW, player=True, actions=[lambda game: game.set("score", 9)], **options)
    with fails_with("not-for-players"):
        env.step(0)
    env.game.set("score", 9)
    with pytest.warns(UserWarning, match="a tool's rights"):
        assert GameEnv(MEADOW, actions=["sleep"], **options).step(0)[1] == 1


def as_functions():
    return {
        "actions": lambda game, action: action and game.command(*WALKS[action - 1]),
        "action_space": gymnasium.spaces.Discrete(4),
        "observe": lambda game: [game.get(path) for path in PLACE],
    }


@pytest.mark.parametrize(("threads", "changes"), [(1, {}), (3, {}), (2, as_functions())])
def test_a_vector_plays_as_its_environments_would_alone(threads, changes):
    envs = VectorGameEnv(STARTER, 5, threads=threads, **WALKING | changes)
    alone = gymnasium.vector.SyncVectorEnv([lambda: GameEnv(STARTER, player=True, **WALKING)] * 5)
    assert (envs.action_space, envs.observation_space) == (
        alone.action_space,
        alone.observation_space,
    )
    assert np.array_equal(envs.reset(seed=3)[0], alone.reset(seed=3)[0])
    paid = 0
    for actions in np.random.default_rng(0).integers(4, size=(30, 5)):
        *ours, infos = envs.step(actions)
        *theirs, their_infos = alone.step(actions)
        for one, other in zip(ours, theirs, strict=True):
            assert np.array_equal(one, other)
            assert one.dtype == other.dtype
        assert infos["refused"].tolist() == their_infos["refused"].tolist()
        paid += ours[1].sum()
    assert paid > 5
    assert [game.hash() for game in envs.games] == [env.game.hash() for env in alone.envs]


def test_an_ended_episode_is_restored_with_a_new_seed(herd_folder):
    setups = []

    def play():
        envs = VectorGameEnv(
            herd_folder,
            3,
            setup=lambda game: setups.append(game.set("goal", False)),
            player=False,
            actions=[None, ("set_path", {"path": "goal", "value": True})],
            observe=lambda game: game.columns("place")["x"][0],
            reward=lambda game: 1,
            terminated="goal",
            ticks_per_step=50,
            max_steps=2,
        )
        envs.reset(seed=1)
        return [envs.step(actions) for actions in ([1, 0, 0], [1, 0, 0], [0, 1, 1], [0, 0, 0])]

    steps = play()
    assert len(setups) == 1 + 3
    seen, rewards, terminated, truncated = (np.array([step[i] for step in steps]) for i in range(4))
    assert rewards.tolist() == [[1, 1, 1], [0, 1, 1], [1, 0, 0], [1, 1, 1]]
    assert np.argwhere(terminated).tolist() == [[0, 0]]
    assert np.argwhere(truncated).tolist() == [[1, 1], [1, 2], [3, 0]]
    assert steps[2][4]["tick"].tolist() == [50, 0, 0]
    assert steps[2][4]["_seed"].tolist() == [False, True, True]
    assert seen[2, 1:].tolist() == [[0], [0]]
    assert seen[3, 1:].tolist() != seen[0, 1:].tolist()
    assert np.array_equal(seen, [step[0] for step in play()])


def test_a_vector_passes_on_logs_events_and_failures(herd_folder, caplog):
    actions = [("say", {"text": "moo"}), ("grow", {"count": 2}), None]
    options = {"observe": ["py_herd.pause"], "reward": "py_herd.pause", "player": False}
    envs = VectorGameEnv(herd_folder, 4, threads=4, actions=actions, **options)
    with fails_with("game-closed"):
        envs.step([0] * 4)
    envs.reset()
    for game in envs.games:
        game.set("py_herd.pause", 20)  # So that the other threads get a share.
    grown = envs.games[3].watch("grown")
    envs.step([0, 0, 0, 1])
    assert ([record.message for record in caplog.records], len(grown)) == (["moo"] * 3, 1)
    for bad in [0, 0, 0], [0, 0, 0, 3], [0, 0, 0, -1], [0.0] * 4:
        with fails_with("out-of-range"):
            envs.step(bad)
    envs.games[2].set("py_herd.doomed", True)
    with pytest.raises(kithost.Error, match="the herd has bolted"):
        envs.step([2] * 4)
    assert envs.reset()[1]["tick"].tolist() == [0] * 4
    assert envs.step([2] * 4)[4]["tick"].tolist() == [1] * 4
    envs.close()


def test_both_environments_render():
    options = WALKING | {"player": True, "render_mode": "rgb_array", "render_size": (80, 48)}
    env, envs = GameEnv(STARTER, **options), VectorGameEnv(STARTER, 2, **options)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", ".*not having a spec")
        check_env(env)
    env.reset(seed=0)
    envs.reset(seed=0)
    assert env.render().shape == (48, 80, 3)
    envs.step([0, 1])
    assert [np.array_equal(each, envs.games[0].render(80, 48)) for each in envs.render()] == [
        True,
        False,
    ]


def test_python_runs_while_a_vector_steps(herd_folder):
    envs = VectorGameEnv(
        herd_folder,
        2,
        setup=lambda game: game.set("py_herd.pause", 300),
        player=False,
        actions=[None],
        observe=["py_herd.pause"],
        reward="py_herd.pause",
    )
    envs.reset(seed=0)
    looks = 0
    with ThreadPoolExecutor(1) as pool:
        step = pool.submit(envs.step, [0, 0])
        # Each tick sleeps in the kit's own code. With the GIL held, this thread would sleep too.
        while not wait([step], timeout=0.01).done:
            looks += 1
        step.result()
    assert looks > 4


@pytest.mark.parametrize("option", [{"actions": {"sleep", None}}, {"observe": {"calendar.day"}}])
def test_a_set_is_refused_where_order_has_a_meaning(option):
    options = {"actions": [None], "observe": ["calendar.day"], "reward": "calendar.day"} | option
    with fails_with("wrong-type"):
        GameEnv(MEADOW, player=True, **options)
    with fails_with("wrong-type"):
        VectorGameEnv(MEADOW, 2, **options)


def test_a_vector_that_could_not_open_its_game_is_collected_quietly(tmp_path, monkeypatch):
    unraisable = []
    monkeypatch.setattr(sys, "unraisablehook", unraisable.append)
    with fails_with("missing-game"):
        VectorGameEnv(tmp_path / "nothing", 2, **WALKING)
    gc.collect()
    assert unraisable == []
