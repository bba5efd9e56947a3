"""Gymnasium environments for any game. This module needs the `gymnasium` extra."""

import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space, concatenate, create_empty_array, iterate
from numpy.typing import NDArray

from kithost._native import Batch
from kithost.errors import fault, whole_number
from kithost.game import Game
from kithost.host import LOGS, Config, Patches, StrPath, report
from kithost.tasks import Action, Task

__all__ = ["Action", "GameEnv", "VectorGameEnv"]


def _open_game(
    path: StrPath,
    kit_paths: Iterable[StrPath],
    plugins: Iterable[str] | None,
    config: Config | None,
    patches: Patches,
) -> Game:
    """Opens a game that cannot touch the user's save slots or settings."""
    return Game(
        path, kit_paths=kit_paths, plugins=plugins, config=config, patches=patches, slots=False
    )


class _Stepping:
    """The options for stepping and rendering that both environments take."""

    metadata: dict[str, Any]
    render_mode: str | None

    def _configure(
        self, game: Game, ticks_per_step: int, mode: str | None, size: tuple[int, int]
    ) -> None:
        self._ticks_per_step = whole_number("ticks_per_step", ticks_per_step)
        if mode not in (None, "rgb_array"):
            raise fault("bad-value", f'render_mode must be "rgb_array" or None, not {mode!r}')
        steps_per_second = game.tick_rate / max(self._ticks_per_step, 1)
        self.metadata = {"render_modes": ["rgb_array"], "render_fps": steps_per_second}
        self.render_mode, self._render_size = mode, size


class GameEnv(_Stepping, gymnasium.Env[Any, Any]):
    """One world of a game, as a Gymnasium environment.

    Each step performs one action, and then runs `ticks_per_step` ticks. If the game refuses the
    action, the step continues, and `info["refused"]` is the refusal's code.

    Args:
        actions: A list of actions, which gives a discrete action space. Alternatively, one
            `function(game, action)`, together with an `action_space`.
        observe: A list of paths, or a function of the game. Without an `observation_space`, the
            observed numbers become a float32 box.
        reward: A path: the reward is how much its value rose during the step. Alternatively, a
            function of the game that returns the reward.
        terminated: A path or a function of the game. A true value ends the episode.
        player: True limits the agent to what a player can do. False lets it call any verb,
            without a player's limits. Leaving it out means False, with a warning.
        setup: A function of the game that runs on each new world, without a player's limits.
        max_steps: The number of steps after which an episode is truncated.

    `kithost docs python-gymnasium` has examples and the other options.
    """

    metadata = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(
        self,
        path: StrPath,
        *,
        actions: Sequence[Action] | Callable[[Game, Any], object],
        observe: Sequence[str] | Callable[[Game], Any],
        reward: str | Callable[[Game], float],
        terminated: str | Callable[[Game], bool] | None = None,
        player: bool | None = None,
        setup: Callable[[Game], object] | None = None,
        action_space: spaces.Space[Any] | None = None,
        observation_space: spaces.Space[Any] | None = None,
        ticks_per_step: int = 1,
        max_steps: int | None = None,
        render_mode: str | None = None,
        render_size: tuple[int, int] = (640, 360),
        kit_paths: Iterable[StrPath] = (),
        plugins: Iterable[str] | None = None,
        config: Config | None = None,
        patches: Patches = (),
    ) -> None:
        if player is None:
            warnings.warn(
                "these actions have a tool's rights, so an agent may learn moves that no player "
                "can make. Pass player=True for a player's limits, or player=False to keep them",
                stacklevel=2,
            )
        self.game = _open_game(path, kit_paths, plugins, config, patches)
        """The world of the current episode."""
        self._task = Task(actions, observe, reward, terminated, bool(player), setup)
        self.action_space, self.observation_space = self._task.find_spaces(
            self.game, action_space, observation_space
        )
        self._configure(self.game, ticks_per_step, render_mode, render_size)
        self._max_steps, self._steps = max_steps, 0
        self._score = self._task.score(self.game)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Starts a new world. With no `seed`, its seed is derived from the last seed given."""
        super().reset(seed=seed)
        world_seed = int(self.np_random.integers(2**63)) if seed is None else seed
        ended, self.game = self.game, self._task.begin(self.game, world_seed)
        ended.close()
        self._steps, self._score = 0, self._task.score(self.game)
        observation = self._task.observation(self.game, self.observation_space)
        return observation, {"tick": self.game.tick, "seed": world_seed}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        task, game = self._task, self.game
        if not callable(task.actions) and not self.action_space.contains(action):
            raise fault("out-of-range", f"the action {action!r} is not in {self.action_space}")
        refused = task.act(game, action)
        game.step(self._ticks_per_step)
        self._steps += 1
        before, self._score = self._score, task.score(game)
        return (
            task.observation(game, self.observation_space),
            float(task.reward(game)) if callable(task.reward) else self._score - before,
            task.has_ended(game),
            self._max_steps is not None and self._steps >= self._max_steps,
            {"tick": game.tick, "refused": refused},
        )

    def render(self) -> Any:
        return self.game.render(*self._render_size) if self.render_mode else None

    def close(self) -> None:
        self.game.close()


class VectorGameEnv(_Stepping, VectorEnv[Any, Any, Any]):
    """`num_envs` worlds of one game, as a Gymnasium vector environment.

    It takes the same options as `GameEnv`, but `player` is True by default.

    The worlds step in parallel on `threads` threads, without the GIL. Verbs and paths are handled
    on those threads. Functions run in Python, for one world at a time, so they are slower.

    When a world's episode ends, the next step restarts that world. The world restores a snapshot
    of its starting state, and gets a new seed.
    """

    def __init__(
        self,
        path: StrPath,
        num_envs: int,
        *,
        actions: Sequence[Action] | Callable[[Game, Any], object],
        observe: Sequence[str] | Callable[[Game], Any],
        reward: str | Callable[[Game], float],
        terminated: str | Callable[[Game], bool] | None = None,
        player: bool = True,
        setup: Callable[[Game], object] | None = None,
        action_space: spaces.Space[Any] | None = None,
        observation_space: spaces.Space[Any] | None = None,
        ticks_per_step: int = 1,
        max_steps: int | None = None,
        threads: int | None = None,
        render_mode: str | None = None,
        render_size: tuple[int, int] = (640, 360),
        kit_paths: Iterable[StrPath] = (),
        plugins: Iterable[str] | None = None,
        config: Config | None = None,
        patches: Patches = (),
    ) -> None:
        self.games: list[Game] = []
        """The worlds. The list is empty until the first `reset`."""
        self._batch: Batch | None = None
        self.closed = True  # Gymnasium closes even an environment whose constructor has raised.
        self.num_envs = count = whole_number("num_envs", num_envs, least=1, bits=20)
        threads = len(os.sched_getaffinity(0)) if threads is None else threads
        self._threads = min(whole_number("threads", threads, least=1), count)
        self._max_steps = np.inf if max_steps is None else max_steps
        self._model = _open_game(path, kit_paths, plugins, config, patches)
        self.closed = False
        self._task = task = Task(actions, observe, reward, terminated, player, setup)
        self.single_action_space, self.single_observation_space = task.find_spaces(
            self._model, action_space, observation_space
        )
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)
        self._configure(self._model, ticks_per_step, render_mode, render_size)
        self.metadata["autoreset_mode"] = AutoresetMode.NEXT_STEP

        listed = [] if callable(actions) else actions
        commands = {index: task.command(action) for index, action in enumerate(listed)}
        self._commands = [command for command in commands.values() if command]
        places = iter(range(len(self._commands)))
        self._order_of = np.array(
            [next(places) if command else Batch.ONLY_TICK for command in commands.values()],
            np.int64,
        )
        self._acts_in_python = callable(actions) or any(map(callable, listed))

        # The native `Batch` reads and writes these four arrays in place.
        self._orders = np.zeros(count, np.int64)
        self._seeds = np.zeros(count, np.uint64)
        self._ticks = np.zeros(count, np.int64)
        self._numbers = np.zeros((count, len(task.paths)))

        self._steps = np.zeros(count, np.int64)
        self._scores = np.zeros(count)
        self._ended: NDArray[Any] = np.zeros(0, np.intp)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Restarts every world.

        `seed=N` starts new worlds with the seeds N, N + 1 and so on. With no seed, each world
        restores its starting state and gets a new seed. The first call always starts new worlds.
        """
        if options:
            raise fault("bad-value", f"reset takes no options, and was given {options!r}")
        everyone = np.arange(self.num_envs)
        if seed is None and self._batch is not None:
            self._order_restart(everyone)
        else:
            self._begin_worlds(seed)
            self._orders[:] = Batch.ONLY_READ
        self._run_batch()
        self._steps[:], self._ended = 0, everyone[:0]
        self._take_gains()
        return self._observations(), self._infos(everyone)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        if self._batch is None:
            raise fault("game-closed", "there are no worlds to step", "call reset first")
        task, restarted = self._task, self._ended
        refusals = self._give_orders(actions)
        if restarted.size:
            self._order_restart(restarted)
        refusals += self._run_batch()

        self._steps += 1
        rewards, terminated = self._take_gains(), np.zeros(self.num_envs, bool)
        if isinstance(task.terminated, str):
            terminated = self._numbers[:, -1] != 0
        if callable(task.reward) or callable(task.terminated):
            for index in np.flatnonzero(self._orders != Batch.BEGIN_AGAIN).tolist():
                if callable(task.reward):
                    rewards[index] = task.reward(self.games[index])
                if callable(task.terminated):
                    terminated[index] = task.terminated(self.games[index])
        if restarted.size:
            self._steps[restarted], rewards[restarted], terminated[restarted] = 0, 0, False
        truncated = self._steps >= self._max_steps
        [self._ended] = (terminated | truncated).nonzero()

        infos = self._infos(restarted)
        infos["refused"] = codes = np.empty(self.num_envs, object)
        infos["_refused"] = are_refused = np.zeros(self.num_envs, bool)
        for index, code in refusals:
            codes[index], are_refused[index] = code, True
        return self._observations(), rewards, terminated, truncated, infos

    def render(self) -> Any:
        if not self.render_mode:
            return None
        return tuple(game.render(*self._render_size) for game in self.games)

    def close_extras(self, **options: Any) -> None:
        self._end_worlds()
        self._model.close()

    def _end_worlds(self) -> None:
        self._batch = None
        for game in self.games:
            game.close()
        self.games = []

    def _begin_worlds(self, seed: int | Sequence[int] | None) -> None:
        if seed is None:
            seeds = self.np_random.integers(2**63, size=self.num_envs).tolist()
        else:
            if not isinstance(seed, Iterable):
                first = whole_number("the seed", seed, bits=64)
                seed = range(first, first + self.num_envs)
            seeds = [whole_number("a seed", each, bits=64) for each in seed]
            if len(seeds) != self.num_envs:
                raise fault("bad-value", f"there are {len(seeds)} seeds for {self.num_envs} worlds")
            super().reset(seed=seeds[0])
        self._end_worlds()
        self._seeds[:] = np.array(seeds, np.uint64)
        self.games = [self._task.begin(self._model, each) for each in seeds]
        self._batch = Batch(
            LOGS,
            tuple(game._world for game in self.games),
            self._threads,
            self._ticks_per_step,
            self._commands,
            self._task.is_player,
            self._task.paths,
            self._orders,
            self._seeds,
            self._ticks,
            self._numbers,
        )

    def _order_restart(self, which: NDArray[Any]) -> None:
        self._orders[which] = Batch.BEGIN_AGAIN
        self._seeds[which] = self.np_random.integers(2**63, size=len(which))

    def _give_orders(self, actions: Any) -> list[tuple[int, str]]:
        """Queues each world's action, runs the actions that are functions, and returns refusals."""
        listed = self._task.actions
        if callable(listed):
            chosen = list(iterate(self.action_space, actions))
            if len(chosen) != self.num_envs:
                raise fault("out-of-range", f"{len(chosen)} actions for {self.num_envs} worlds")
            self._orders[:] = Batch.ONLY_TICK
        else:
            given = np.asarray(actions)
            fits = given.shape == self._orders.shape and given.dtype.kind in "iu"
            if not fits or given.astype(np.uint64).max() >= len(listed):
                raise fault("out-of-range", f"{actions!r} is not in {self.action_space}")
            self._orders[:] = self._order_of[given]
            chosen = given.tolist() if self._acts_in_python else []
        refusals = []
        ended = set(self._ended.tolist()) if chosen else set()
        for index, action in enumerate(chosen):
            is_function = callable(listed) or callable(listed[action])
            if not is_function or index in ended:
                continue
            if code := self._task.act(self.games[index], action):
                refusals.append((index, code))
        return refusals

    def _run_batch(self) -> list[tuple[int, str]]:
        assert self._batch is not None
        try:
            return self._batch.step()
        finally:
            report(self._batch.take_notices())

    def _take_gains(self) -> NDArray[Any]:
        """Returns how much the value at the reward's path has risen since the last call."""
        if callable(self._task.reward):
            return np.zeros(self.num_envs)
        before, self._scores = self._scores, self._numbers[:, self._task.observed_count].copy()
        gains: NDArray[Any] = self._scores - before
        return gains

    def _observations(self) -> Any:
        space, task = self.single_observation_space, self._task
        if isinstance(space, spaces.Box) and not callable(task.observe):
            numbers = self._numbers[:, : task.observed_count]
            return numbers.astype(space.dtype).reshape(self.num_envs, *space.shape)
        each = [task.observation(game, space) for game in self.games]
        return concatenate(space, each, create_empty_array(space, self.num_envs))

    def _infos(self, restarted: NDArray[Any]) -> dict[str, Any]:
        infos = {"tick": self._ticks.copy(), "_tick": np.ones(self.num_envs, bool)}
        if restarted.size:
            infos["seed"], infos["_seed"] = self._seeds.copy(), self._steps == 0
        return infos
