"""Runs Kithost games from Python.

Start with `Game`, which opens a game and runs one world of it. `sweep` runs a function on many
worlds, and `replay` plays a recording. `kithost.gym` has Gymnasium environments.

To read the guide, run `kithost docs python`.
"""

from kithost import _native
from kithost._native import Snapshot
from kithost.columns import Columns
from kithost.errors import Diagnostic, Error, Refused
from kithost.game import Game, Replay, replay
from kithost.records import Declaration, Entity, Event, Explanation, Scene
from kithost.sweeps import sweep

__version__ = _native.version

__all__ = [
    "Columns",
    "Declaration",
    "Diagnostic",
    "Entity",
    "Error",
    "Event",
    "Explanation",
    "Game",
    "Refused",
    "Replay",
    "Scene",
    "Snapshot",
    "replay",
    "sweep",
]
