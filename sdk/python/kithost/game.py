"""`Game`, which is one running world of a game, and `replay`, which plays a recording."""

import contextlib
import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, TypeVar, overload

from kithost import _native
from kithost._native import Snapshot, World
from kithost.columns import Columns, split_write
from kithost.errors import Error, Refused, fault, whole_number
from kithost.host import Config, Patches, Source, StrPath, report
from kithost.records import Declaration, Entity, Event, Explanation, Scene

if TYPE_CHECKING:
    from numpy.typing import NDArray

T = TypeVar("T")

_REQUIRED: Any = object()


def _seed(seed: SupportsIndex) -> int:
    return whole_number("the seed", seed, bits=64)


def _check_names(*names: object) -> None:
    for name in names:
        if not isinstance(name, str):
            raise fault("wrong-type", f"a name or path must be a str, not {name!r}")


def _filter(components: tuple[str, ...], scene: str | None, running: bool) -> _native.EntityFilter:
    _check_names(*components, scene or "")
    return _native.EntityFilter(components, scene or "", running)


def _read_save(save: StrPath | bytes) -> _native.SaveData:
    if isinstance(save, Snapshot):
        raise fault("wrong-type", "a snapshot is not a save", "a snapshot needs `restore`")
    return _native.SaveData(save) if isinstance(save, bytes) else _native.SaveData.read(save)


def _declarations(entries: list[dict[str, Any]]) -> dict[str, Declaration]:
    return {entry["name"]: Declaration(**entry) for entry in entries}


def _write(world: World, verb: str, args: Mapping[str, Any]) -> None:
    _, code, message = world.call(verb, (), args, False, "", None, None)
    if code:
        raise fault(code, message)


class Game:
    """One running world of a game. Time passes only when you call `step` or `step_until`.

    Any thread can use a `Game`, but only one thread at a time.

    Args:
        path: The game's folder.
        seed: The world's random seed.
        kit_paths: More folders to search for kits.
        plugins: The ids of the plugins to load. None uses the list in game.yaml.
        config: Changes to the config in game.yaml, as a dict from kit id to a merge patch.
        patches: Changes to the content, in the same format as a plugin's patches.
        load: A save to start from. The save's seed overrides `seed`.
        record: A file to record a replay to, or True to record in memory.
        rewind_budget: How many bytes of history to keep for `rewind`.
        slots: Whether the game may use its save slots and the user's settings on disk.

    `kithost docs python-reference` has examples.
    """

    _is_player = False

    def __init__(
        self,
        path: StrPath,
        seed: SupportsIndex = 0,
        *,
        kit_paths: Iterable[StrPath] = (),
        plugins: Iterable[str] | None = None,
        config: Config | None = None,
        patches: Patches = (),
        load: StrPath | bytes | None = None,
        record: StrPath | bool = False,
        rewind_budget: int = 0,
        slots: bool = True,
    ) -> None:
        self._source = Source.of(path, kit_paths, plugins, config, patches)
        self._rewind_budget = whole_number("rewind_budget", rewind_budget)
        self._slots = slots
        self._start(self._source.open(), seed, load, record)

    def _start(
        self,
        opened: _native.OpenGame,
        seed: SupportsIndex,
        load: StrPath | bytes | None = None,
        record: StrPath | bool = False,
    ) -> None:
        save = None if load is None else _read_save(load)
        file = None if isinstance(record, bool) else record
        recording = _native.RecordOptions(file, True) if record else None
        try:
            world = opened.start(_seed(seed), save, recording, self._rewind_budget, self._slots)
        finally:
            report()
        self._world = world
        report(world.take_notices())

    @classmethod
    def _around(cls, world: World, source: Source) -> Self:
        game = cls.__new__(cls)
        game._world, game._source, game._rewind_budget, game._slots = world, source, 0, False
        return game

    def _use(self, action: Callable[..., T], *args: Any) -> T:
        """Runs `action(world, *args)` with exclusive use of the world."""
        world = self._world
        # `__enter__` is native code, so Ctrl-C cannot arrive between the lock and the `with` block.
        with world:
            try:
                return action(world, *args)
            finally:
                report(world.take_notices())

    # The game and its declarations.

    @property
    def path(self) -> Path:
        """The absolute path of the game's folder."""
        return self._source.path

    @property
    def id(self) -> str:
        """The game's id, from game.yaml."""
        return self._use(World.game).id()

    @property
    def verbs(self) -> dict[str, Declaration]:
        """The declaration of each verb, by name."""
        return _declarations(self._use(World.verbs))

    @property
    def events(self) -> dict[str, Declaration]:
        """The declaration of each event, by name. Internal events are left out."""
        return _declarations(self._use(World.events))

    @property
    def components(self) -> dict[str, Declaration]:
        """The declaration of each component, by name."""
        return _declarations(self._use(World.components))

    @property
    def flow(self) -> dict[str, Any]:
        """The scenes and the links between them, without any changes made during play."""
        return self._use(World.game).flow()

    # Time.

    @property
    def tick(self) -> int:
        """The number of ticks that have ended."""
        return self._use(World.tick)

    @property
    def seed(self) -> int:
        """The world's random seed."""
        return self._use(World.seed)

    @property
    def tick_rate(self) -> int:
        """The number of ticks in one second of play."""
        return self._use(World.rate)

    @property
    def stopped(self) -> bool:
        """Whether a kit's failure has stopped the world. To continue, use `load` or `restore`."""
        return self._use(World.is_stopped)

    def step(self, ticks: SupportsIndex = 1) -> None:
        """Runs this many ticks, without the GIL. Ctrl-C interrupts it between two ticks."""
        self._use(_step, whole_number("ticks", ticks))

    def pace(self, seconds: float) -> tuple[int, float]:
        """Converts elapsed real time into ticks, as `kithost play` does, for your own loop.

        Returns `(ticks, fraction)`. `ticks` is how many ticks you should now step. `fraction` is
        the progress into the next tick, from 0 to 1.
        """
        if not isinstance(seconds, Real):
            raise fault("wrong-type", f"seconds must be a number, not {seconds!r}")
        if not 0 <= seconds <= 1e9:
            raise fault("out-of-range", f"seconds must be from 0 to a billion, not {seconds!r}")
        return self._use(World.pace, round(seconds * 1e9))

    @overload
    def step_until(self, goal: str, /, *, limit: int = ...) -> Event[Any]: ...
    @overload
    def step_until(self, goal: Callable[[Self], T], /, *, limit: int = ...) -> T: ...
    def step_until(self, goal: str | Callable[[Self], Any], /, *, limit: int = 100_000) -> Any:
        """Runs ticks until an event happens or a condition is true.

        If `goal` is an event's name, returns the event. If `goal` is a function, returns the first
        true value of `goal(game)`. If the function is already true, no tick runs.

        Raises an `Error` with the code `tick-limit` if the goal is not reached in `limit` ticks.
        """
        limit = whole_number("limit", limit)
        if isinstance(goal, str):
            found = self._use(_step_to_event, goal, limit)
        else:
            found = goal(self)
            for _ in range(limit):
                if found:
                    break
                self._use(World.step, 1, None)
                found = goal(self)
        if not found:
            what = f"no {goal} came" if isinstance(goal, str) else "the condition did not hold"
            message = f"{what} within {limit} ticks, which ended at tick {self.tick}"
            raise fault("tick-limit", message, "if it is only slow, raise `limit`")
        return found

    # Commands.

    def call(self, verb: str, /, *primary: Any, **args: Any) -> Any:
        """Calls a verb and returns its result. Raises `Refused` if the verb declines.

        Pass the verb's arguments by keyword. You can also pass one positional value, which becomes
        the verb's primary argument, or its `rest` argument if it has no primary argument.
        """
        _check_names(verb)
        outcome = self._use(World.call, verb, primary, args, self._is_player, "", None, None)
        return self._result(verb, outcome)

    def command(
        self,
        verb: str,
        args: Any = None,
        *,
        player: bool = False,
        sender: str = "",
        subject: str | SupportsIndex | None = None,
        actor: str | SupportsIndex | None = None,
    ) -> Any:
        """Like `call`, but also says who sends the command, as a line of a commands file does.

        With `player=True`, the command has a player's limits, and `sender` says which player.
        `subject` is the entity that the command is about, which a commands file calls `self`.
        `actor` is the entity that acts.
        """
        _check_names(verb, sender)
        if subject is not None or actor is not None:
            self._forbid_player("choose a command's subject or actor")
        player = player or self._is_player
        outcome = self._use(World.call, verb, (), args, player, sender, subject, actor)
        return self._result(verb, outcome)

    @contextlib.contextmanager
    def as_player(self) -> Iterator[Self]:
        """A context manager in which every command has a player's limits, such as reach."""
        before, self._is_player = self._is_player, True
        try:
            yield self
        finally:
            self._is_player = before

    def _forbid_player(self, deed: str) -> None:
        if self._is_player:
            raise fault("not-for-players", f"a player may not {deed}")

    @staticmethod
    def _result(verb: str, outcome: tuple[Any, str, str]) -> Any:
        value, code, message = outcome
        if code:
            raise Refused(code, message, verb)
        return value

    def set(self, path: str, value: Any) -> None:
        """Sets a field or a variable by its path, such as `player.transform.x`."""
        self._forbid_player("set a value")
        self._use(_write, "host.set_path", {"path": path, "value": value})

    def set_column(self, component: str, field: str, values: Any, entities: Any = None) -> None:
        """Sets one field of many entities. If any value is refused, nothing changes.

        `values` has one value for each entity, or is a single value for all of them. `entities`
        defaults to `columns(component).entities`.
        """
        self._forbid_player("set a column")
        if entities is None:
            entities = self.columns(component).entities
        target = {"component": component, "field": field}
        self._use(_write_column, [target | part for part in split_write(entities, values)])

    # Reading the world.

    def get(self, path: str, default: Any = _REQUIRED) -> Any:
        """Returns the value at a path. With no `default`, a missing path raises `Error`."""
        _check_names(path)
        if default is _REQUIRED:
            return self._use(World.get, path)
        return self._use(World.find, path, default)

    def hash(self) -> str:
        """Returns the hash of the world's state, as the hexadecimal string the command prints."""
        return self._use(World.hash)

    def state(self) -> dict[str, Any]:
        """Returns the whole world as a dict: its tick, scenes, variables, kits and entities."""
        return self._use(World.state)

    @property
    def scenes(self) -> list[Scene]:
        """The loaded scenes, from the bottom of the stack to the top."""
        return [Scene(**each) for each in self._use(World.scenes)]

    @property
    def assets(self) -> dict[str, int]:
        """The size of each asset that is in memory, by its path under content/assets/."""
        return self._use(World.assets)

    @property
    def settings(self) -> dict[str, Any]:
        """A copy of the user's settings, by name."""
        return self._use(World.settings)

    def entities(
        self, *components: str, scene: str | None = None, running_only: bool = False
    ) -> list[Entity]:
        """Returns the entities that have all these components, in query order."""
        which = _filter(components, scene, running_only)
        return [Entity(**each) for each in self._use(World.entities, which)]

    def columns(
        self, component: str, *also: str, scene: str | None = None, running_only: bool = False
    ) -> Columns:
        """Returns a copy of one component, as a NumPy array for each field.

        `also` names other components that the entities must have.
        """
        which = _filter((component, *also), scene, running_only)
        return Columns(*self._use(World.columns, component, which))

    def render(
        self, width: int = 640, height: int = 360, *, whole_map: bool = False
    ) -> "NDArray[Any]":
        """Draws the scene, and returns RGB bytes in an array of shape (height, width, 3).

        The image shows what the player's camera sees, or the whole map with `whole_map=True`.
        Panels and text are not drawn.
        """
        import numpy as np

        width, height = whole_number("width", width), whole_number("height", height)
        pixels, notices = self._use(World.render, width, height, whole_map)
        report(notices)
        return np.asarray(memoryview(pixels)).reshape(height, width, 3)

    def watch(self, *names: str, last: int | None = None) -> list[Event[Any]]:
        """Returns a list to which later events with these names are appended.

        With no names, the list gets every event. With `last=N`, it keeps only the last N events.
        """
        _check_names(*names)
        events: list[Event[Any]] = []
        most_kept = None if last is None else whole_number("last", last)
        self._use(World.watch, names, events, Event, most_kept)
        return events

    def explain(self, *, last: int | None = None) -> list[Explanation]:
        """Returns a list to which explanations of why rules did or did not run are appended.

        With `last=N`, the list keeps only the last N explanations. The world is not affected.
        """
        explanations: list[Explanation] = []
        most_kept = None if last is None else whole_number("last", last)
        self._use(World.explain, explanations, Explanation, most_kept)
        return explanations

    def unwatch(self, events: list[Event[Any]] | list[Explanation]) -> None:
        """Stops appending to a list that `watch` or `explain` returned."""
        if not self._use(World.unwatch, events):
            raise fault("bad-value", "this game is not filling that list")

    # Saves, snapshots, copies and recordings.

    def save(self, path: StrPath) -> None:
        """Writes a save file. It never overwrites a file of another kind."""
        self._use(World.save_to, path)

    def load(self, save: StrPath | bytes) -> None:
        """Loads a save from a file or from bytes. If loading fails, the world is unchanged."""
        self._use(World.load, _read_save(save))

    def snapshot(self) -> Snapshot:
        """Returns a copy of the world's state in memory, for `restore`."""
        return self._use(World.snapshot)

    def restore(self, snapshot: Snapshot) -> None:
        """Puts the world back in the state that `snapshot` returned."""
        if not isinstance(snapshot, Snapshot):
            raise fault("wrong-type", f"{snapshot!r} is not a snapshot", "a file needs `load`")
        self._use(World.restore, snapshot)

    def rewind(self, tick: SupportsIndex) -> None:
        """Goes back to an earlier tick. The history kept by `rewind_budget` must include it."""
        self._use(World.rewind, whole_number("the tick", tick))

    def fork(self) -> Self:
        """Returns an identical world that has no watches, recording, history or save slots."""
        return self._around(self._use(World.fork), self._source)

    def fresh(self, seed: SupportsIndex = 0) -> Self:
        """Returns a new world of this game at tick 0. It is fast, because it reads no file."""
        game = self._around(self._world, self._source)
        game._rewind_budget, game._slots = self._rewind_budget, self._slots
        game._start(self._use(World.game), seed)
        return game

    def reload(self) -> None:
        """Reloads the game's files and keeps the world's state. On an error, nothing changes."""
        self._use(World.reload)

    def record(self, path: StrPath | None = None, *, hashes: bool = True) -> None:
        """Starts recording to a file, or to memory if there is no `path`.

        `hashes` lets a replay detect a divergence. It costs one call of `hash` on every tick.
        """
        self._use(World.record, _native.RecordOptions(path, hashes))

    def save_recording(self, path: StrPath) -> None:
        """Writes everything recorded so far to a replay file, and continues to record."""
        self._use(World.save_recording, path)

    def stop_recording(self) -> None:
        """Stops recording."""
        self._use(World.stop_recording)

    # Lifetime.

    @property
    def closed(self) -> bool:
        """Whether `close` has been called."""
        return self._world.is_closed()

    def close(self) -> None:
        """Finishes the recording and frees the world. A second call is a no-op."""
        if not self.closed:
            self._use(World.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_world": bytes(self._use(World.save)), "_is_player": False}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._start(self._source.open(), 0, state["_world"])

    def __repr__(self) -> str:
        try:
            status = f"seed {self.seed}, tick {self.tick}"
        except Error:
            status = "closed" if self.closed else "busy"
        return f"<{type(self).__name__} {self.path}: {status}>"


def _step(world: World, ticks: int) -> None:
    # Each iteration runs for one time slice. Python handles signals between the slices.
    while ticks := ticks - world.step(ticks, None):
        report(world.take_notices())


def _step_to_event(world: World, name: str, limit: int) -> Event[Any] | None:
    seen: list[Event[Any]] = []
    try:
        number = world.watch([name], seen, Event, None)
        while limit and not seen:
            limit -= world.step(limit, number)
            report(world.take_notices())
    finally:
        world.unwatch(seen)
    return seen[0] if seen else None


def _write_column(world: World, commands: list[dict[str, Any]]) -> None:
    before = world.snapshot() if len(commands) > 1 else None
    try:
        for args in commands:
            _write(world, "host.set_column", args)
    except BaseException:
        if before is not None:
            world.restore(before)
        raise


@dataclasses.dataclass(frozen=True)
class Replay:
    """The result of `replay`."""

    game: Game
    """The world at the end of the recording."""
    checked_ticks: int
    """The number of ticks whose hashes were compared and matched."""


def replay(
    path: StrPath,
    recording: StrPath,
    *,
    kit_paths: Iterable[StrPath] = (),
    plugins: Iterable[str] | None = None,
    config: Config | None = None,
    patches: Patches = (),
) -> Replay:
    """Plays a recording of the game in `path` to its end.

    Pass the same `plugins`, `config` and `patches` that the recorded `Game` had. Raises `Error` if
    the replay diverges or a kit fails.
    """
    source = Source.of(path, kit_paths, plugins, config, patches)
    notices: list[dict[str, Any]] = []
    try:
        world, checked_ticks, notices = source.open().replay(recording)
    finally:
        report(notices)
    return Replay(Game._around(world, source), checked_ticks)
