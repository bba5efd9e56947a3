"""An agent's task in a game: its actions, its observations and its reward."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces

from kithost.errors import Refused, fault
from kithost.game import Game

Action: TypeAlias = str | tuple[str, Mapping[str, Any]] | Callable[[Game], object] | None
"""A verb, a verb and its arguments, a function of the game, or None to wait."""


def _read_number(game: Game, path: str) -> float:
    value = game.get(path)
    if not isinstance(value, int | float):
        message = f'"{path}" must hold a number or a bool, not {value!r}'
        raise fault("wrong-type", message, "use a function of the game in place of the path")
    return float(value)


@dataclass(frozen=True)
class Task:
    """The options that `GameEnv` and `VectorGameEnv` share."""

    actions: Sequence[Action] | Callable[[Game, Any], object]
    observe: Sequence[str] | Callable[[Game], Any]
    reward: str | Callable[[Game], float]
    terminated: str | Callable[[Game], bool] | None
    is_player: bool
    setup: Callable[[Game], object] | None

    @property
    def observed_count(self) -> int:
        return 0 if callable(self.observe) else len(self.observe)

    @property
    def paths(self) -> list[str]:
        """The paths to read: those in `observe`, then `reward`, then `terminated`."""
        observed = [] if callable(self.observe) else self.observe
        return [
            *observed,
            *(each for each in (self.reward, self.terminated) if isinstance(each, str)),
        ]

    @staticmethod
    def command(action: Action) -> tuple[str, Any] | None:
        """Returns the action's verb and arguments, or None if it is a function or a wait."""
        if action is None or callable(action):
            return None
        return (action, None) if isinstance(action, str) else (action[0], action[1])

    def find_spaces(
        self,
        game: Game,
        action_space: spaces.Space[Any] | None,
        observation_space: spaces.Space[Any] | None,
    ) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        """Checks the task, runs `setup` on `game`, and returns the action and observation space."""
        for name, given in ("actions", self.actions), ("observe", self.observe):
            if isinstance(given, set | frozenset):
                hint = "pass a list, because a set's order differs from process to process"
                raise fault("wrong-type", f"{name} cannot be a set", hint)
        if not callable(self.actions) and action_space is None and self.actions:
            action_space = spaces.Discrete(len(self.actions))
            self._check_verbs(game, self.actions)
        elif not callable(self.actions) or action_space is None:
            message = "give a list of actions, or else a function and its action_space"
            raise fault("bad-value", message)
        if isinstance(self.observe, str):
            raise fault("wrong-type", "observe must be a list of paths, or a function")
        if self.setup is not None:
            self.setup(game)
        if observation_space is None:
            most = float(np.finfo(np.float32).max)
            shape = np.shape(self._look(game)) or (1,)
            observation_space = spaces.Box(-most, most, shape, np.float32)
        return action_space, observation_space

    def _check_verbs(self, game: Game, actions: Sequence[Action]) -> None:
        """Rejects verbs that a player may not call. They would silently slow learning down."""
        named = {command[0] for command in map(self.command, actions) if command}
        for verb in game.verbs.values():
            if self.is_player and not verb.for_players and named & {verb.name, verb.qualified_name}:
                hint = "use a verb that is for players, or pass player=False for a tool's rights"
                raise fault("not-for-players", f"a player may not call {verb.name}", hint)

    def begin(self, model: Game, seed: int) -> Game:
        game = model.fresh(seed)
        if self.setup is not None:
            self.setup(game)
        return game

    def act(self, game: Game, action: Any) -> str | None:
        """Performs the action. Returns the refusal's code, or None if it was not refused."""
        try:
            with game.as_player() if self.is_player else contextlib.nullcontext():
                if callable(self.actions):
                    self.actions(game, action)
                elif callable(chosen := self.actions[int(action)]):
                    chosen(game)
                elif command := self.command(chosen):
                    game.command(*command)
        except Refused as refusal:
            return refusal.code
        return None

    def _look(self, game: Game) -> Any:
        if callable(self.observe):
            return self.observe(game)
        return [_read_number(game, path) for path in self.observe]

    def observation(self, game: Game, space: spaces.Space[Any]) -> Any:
        seen = self._look(game)
        if isinstance(space, spaces.Box) or not callable(self.observe):
            return np.array(seen, space.dtype).reshape(space.shape or ())
        return seen

    def score(self, game: Game) -> float:
        """Returns the value at the reward's path, or 0 if the reward is a function."""
        return 0.0 if callable(self.reward) else _read_number(game, self.reward)

    def has_ended(self, game: Game) -> bool:
        if isinstance(self.terminated, str):
            return _read_number(game, self.terminated) != 0
        return self.terminated is not None and bool(self.terminated(game))
