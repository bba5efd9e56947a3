"""A Gymnasium environment over any game. It needs the `gymnasium` extra."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces

from kithost.errors import Refused, fault, whole_number
from kithost.game import Game
from kithost.host import Config, StrPath

Action: TypeAlias = str | tuple[str, Mapping[str, Any]] | Callable[[Game], object] | None
"""A verb, a verb and its arguments, a function of the game, or None to wait."""


class GameEnv(gymnasium.Env[Any, Any]):
    """Each step does one action as a command, and then runs `ticks_per_step` ticks.

    `actions` is a list, for a discrete space; or a function of the game and an action from
    `action_space`. Without an `observation_space`, `observe` gives numbers, which become float32.
    A refused action is no failure: its code is `info["refused"]`. `setup` runs on each new world.
    """

    def __init__(
        self,
        path: StrPath,
        *,
        actions: Sequence[Action] | Callable[[Game, Any], object],
        observe: Callable[[Game], Any],
        reward: Callable[[Game], float],
        terminated: Callable[[Game], bool] | None = None,
        setup: Callable[[Game], object] | None = None,
        action_space: spaces.Space[Any] | None = None,
        observation_space: spaces.Space[Any] | None = None,
        ticks_per_step: int = 1,
        max_steps: int | None = None,
        kit_paths: Iterable[StrPath] = (),
        plugins: Iterable[str] | None = None,
        config: Config | None = None,
    ) -> None:
        if callable(actions) and action_space is not None:
            self.action_space = action_space
        elif not callable(actions) and action_space is None and actions:
            self.action_space = spaces.Discrete(len(actions))
        else:
            message = "give a list of actions, or else a function and its action_space"
            raise fault("bad-value", message)
        self._actions, self._observe, self._reward = actions, observe, reward
        self._terminated, self._setup = terminated, setup
        self._ticks_per_step = whole_number("ticks_per_step", ticks_per_step)
        self._max_steps, self._steps = max_steps, 0

        self.game = Game(path, kit_paths=kit_paths, plugins=plugins, config=config, slots=False)
        """This episode's world."""
        if setup is not None:
            setup(self.game)
        if observation_space is None:
            most = float(np.finfo(np.float32).max)
            shape = np.shape(observe(self.game)) or (1,)
            observation_space = spaces.Box(-most, most, shape, np.float32)
        self.observation_space = observation_space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Begins the world of this seed, or of the next that follows from the last one given."""
        super().reset(seed=seed)
        world_seed = int(self.np_random.integers(2**63)) if seed is None else seed
        ended, self.game = self.game, self.game.fresh(world_seed)
        ended.close()
        self._steps = 0
        if self._setup is not None:
            self._setup(self.game)
        return self._observation(), {"tick": self.game.tick, "seed": world_seed}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        refused = None
        try:
            self._act(action)
        except Refused as refusal:
            refused = refusal.code
        self.game.step(self._ticks_per_step)
        self._steps += 1
        return (
            self._observation(),
            float(self._reward(self.game)),
            self._terminated is not None and bool(self._terminated(self.game)),
            self._max_steps is not None and self._steps >= self._max_steps,
            {"tick": self.game.tick, "refused": refused},
        )

    def close(self) -> None:
        self.game.close()

    def _act(self, action: Any) -> None:
        if callable(self._actions):
            self._actions(self.game, action)
            return
        if not self.action_space.contains(action):
            raise fault("out-of-range", f"the action {action!r} is not in {self.action_space}")
        chosen = self._actions[int(action)]
        if isinstance(chosen, str):
            self.game.command(chosen)
        elif callable(chosen):
            chosen(self.game)
        elif chosen is not None:
            self.game.command(*chosen)

    def _observation(self) -> Any:
        seen, space = self._observe(self.game), self.observation_space
        if isinstance(space, spaces.Box):
            return np.array(seen, space.dtype).reshape(space.shape)
        return seen
