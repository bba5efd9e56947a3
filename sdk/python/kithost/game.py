"""One running world of a game."""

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
    """Opens the game in a folder, and starts a world of it.

    `config` holds merge patches over game.yaml's, by kit id. `patches` change the content, as a
    plugin's do. `load` begins from a save, with that save's seed.
    `record` is a replay's file, or True to record in memory. `rewind_budget` is how many bytes
    `rewind` may keep. `slots` is whether the game may touch its saved/ folder.

    Any thread may use a game, but only one at a time.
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
        """Runs `action(world, *args)` as the world's only user."""
        world = self._world
        # The claim is native code, so Ctrl-C cannot come between taking it and guarding it.
        with world:
            try:
                return action(world, *args)
            finally:
                report(world.take_notices())

    # What it is.

    @property
    def path(self) -> Path:
        return self._source.path

    @property
    def id(self) -> str:
        return self._use(World.game).id()

    @property
    def verbs(self) -> dict[str, Declaration]:
        return _declarations(self._use(World.verbs))

    @property
    def events(self) -> dict[str, Declaration]:
        return _declarations(self._use(World.events))

    @property
    def components(self) -> dict[str, Declaration]:
        return _declarations(self._use(World.components))

    @property
    def flow(self) -> dict[str, Any]:
        """The scenes and the ways between them, as the game's files have them."""
        return self._use(World.game).flow()

    # Time.

    @property
    def tick(self) -> int:
        """How many ticks have ended."""
        return self._use(World.tick)

    @property
    def seed(self) -> int:
        return self._use(World.seed)

    @property
    def tick_rate(self) -> int:
        """Ticks in a second of play."""
        return self._use(World.rate)

    @property
    def stopped(self) -> bool:
        """Whether a kit has failed. `load` or `restore` lets the world go on."""
        return self._use(World.is_stopped)

    def step(self, ticks: SupportsIndex = 1) -> None:
        """Runs ticks without the GIL. Ctrl-C stops it between two of them."""
        self._use(_step, whole_number("ticks", ticks))

    def pace(self, seconds: float) -> tuple[int, float]:
        """Counts real time as `kithost play` does, for a loop of your own.

        Gives how many ticks are now due, for you to step, and how far time is into the next.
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
        """Steps until an event of this name, or until `goal(game)` is true, and returns that.

        A condition that already holds takes no tick. After `limit` ticks comes `tick-limit`.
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
        """Gives the verb's result, or raises `Refused`. One unnamed value is its primary."""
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
        """As `call`, with all that a commands file can say. `subject` is the file's `self`."""
        _check_names(verb, sender)
        if subject is not None or actor is not None:
            self._forbid_player("choose a command's subject or actor")
        player = player or self._is_player
        outcome = self._use(World.call, verb, (), args, player, sender, subject, actor)
        return self._result(verb, outcome)

    @contextlib.contextmanager
    def as_player(self) -> Iterator[Self]:
        """In this block every command is a player's, with a player's limits, such as reach."""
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
        self._forbid_player("set a value")
        self._use(_write, "host.set_path", {"path": path, "value": value})

    def set_column(self, component: str, field: str, values: Any, entities: Any = None) -> None:
        """Writes one field of many entities, or of none if any value is refused.

        `values` has one for each entity, or is one for all. By default the entities are those of
        `columns(component)`.
        """
        self._forbid_player("set a column")
        if entities is None:
            entities = self.columns(component).entities
        target = {"component": component, "field": field}
        self._use(_write_column, [target | part for part in split_write(entities, values)])

    # Looking.

    def get(self, path: str, default: Any = _REQUIRED) -> Any:
        _check_names(path)
        if default is _REQUIRED:
            return self._use(World.get, path)
        return self._use(World.find, path, default)

    def hash(self) -> str:
        return self._use(World.hash)

    def state(self) -> dict[str, Any]:
        """The whole world: its tick, scenes, variables, kits and entities."""
        return self._use(World.state)

    @property
    def scenes(self) -> list[Scene]:
        """The loaded scenes, bottom first."""
        return [Scene(**each) for each in self._use(World.scenes)]

    @property
    def assets(self) -> dict[str, int]:
        """The sizes of the assets in memory, by file under content/assets/."""
        return self._use(World.assets)

    @property
    def settings(self) -> dict[str, Any]:
        """A copy of the user's settings, by name."""
        return self._use(World.settings)

    def entities(
        self, *components: str, scene: str | None = None, running_only: bool = False
    ) -> list[Entity]:
        """Those that have all these components, in query order."""
        which = _filter(components, scene, running_only)
        return [Entity(**each) for each in self._use(World.entities, which)]

    def columns(
        self, component: str, *also: str, scene: str | None = None, running_only: bool = False
    ) -> Columns:
        """A copy of one component, for the entities that `also` have the others."""
        which = _filter((component, *also), scene, running_only)
        return Columns(*self._use(World.columns, component, which))

    def render(
        self, width: int = 640, height: int = 360, *, whole_map: bool = False
    ) -> "NDArray[Any]":
        """The scene as the player's camera sees it: bytes of RGB, shaped (height, width, 3)."""
        import numpy as np

        width, height = whole_number("width", width), whole_number("height", height)
        pixels, notices = self._use(World.render, width, height, whole_map)
        report(notices)
        return np.asarray(memoryview(pixels)).reshape(height, width, 3)

    def watch(self, *names: str, last: int | None = None) -> list[Event[Any]]:
        """A list that fills with these events, or with all. It keeps only the `last`, if given."""
        _check_names(*names)
        events: list[Event[Any]] = []
        most_kept = None if last is None else whole_number("last", last)
        self._use(World.watch, names, events, Event, most_kept)
        return events

    def explain(self, *, last: int | None = None) -> list[Explanation]:
        """A list that fills with why rules did or did not run. It changes nothing in the world."""
        explanations: list[Explanation] = []
        most_kept = None if last is None else whole_number("last", last)
        self._use(World.explain, explanations, Explanation, most_kept)
        return explanations

    def unwatch(self, events: list[Event[Any]] | list[Explanation]) -> None:
        """Stops filling a list that `watch` or `explain` gave."""
        if not self._use(World.unwatch, events):
            raise fault("bad-value", "this game is not filling that list")

    # Other times and worlds.

    def save(self, path: StrPath) -> None:
        self._use(World.save_to, path)

    def load(self, save: StrPath | bytes) -> None:
        """Succeeds whole, or changes nothing."""
        self._use(World.load, _read_save(save))

    def snapshot(self) -> Snapshot:
        return self._use(World.snapshot)

    def restore(self, snapshot: Snapshot) -> None:
        if not isinstance(snapshot, Snapshot):
            raise fault("wrong-type", f"{snapshot!r} is not a snapshot", "a file needs `load`")
        self._use(World.restore, snapshot)

    def rewind(self, tick: SupportsIndex) -> None:
        """Returns to an earlier tick, if `rewind_budget` has kept it."""
        self._use(World.rewind, whole_number("the tick", tick))

    def fork(self) -> Self:
        """An equal world, with no watches, recording, history or save slots."""
        return self._around(self._use(World.fork), self._source)

    def fresh(self, seed: SupportsIndex = 0) -> Self:
        """A new world of this game at tick 0. It reads no file, so it is quicker than opening."""
        game = self._around(self._world, self._source)
        game._rewind_budget, game._slots = self._rewind_budget, self._slots
        game._start(self._use(World.game), seed)
        return game

    def reload(self) -> None:
        """Carries the world over to the game's files as they now are, or changes nothing."""
        self._use(World.reload)

    def record(self, path: StrPath | None = None, *, hashes: bool = True) -> None:
        """Records from now on, to a file or to memory. `hashes` cost one `hash` every tick."""
        self._use(World.record, _native.RecordOptions(path, hashes))

    def save_recording(self, path: StrPath) -> None:
        """Writes a replay of all that has been recorded, and goes on recording."""
        self._use(World.save_recording, path)

    def stop_recording(self) -> None:
        self._use(World.stop_recording)

    # Lifetime.

    @property
    def closed(self) -> bool:
        return self._world.is_closed()

    def close(self) -> None:
        """Completes the recording and frees the world. Closing twice is harmless."""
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
    # Each pass is one time slice, after which Python handles signals.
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
    game: Game
    """The world as the recording left it."""
    checked_ticks: int
    """At how many ticks the hashes were compared, and agreed."""


def replay(
    path: StrPath,
    recording: StrPath,
    *,
    kit_paths: Iterable[StrPath] = (),
    plugins: Iterable[str] | None = None,
    config: Config | None = None,
    patches: Patches = (),
) -> Replay:
    """Plays a recording to its end. A divergence, or a kit's failure, is an `Error`."""
    source = Source.of(path, kit_paths, plugins, config, patches)
    notices: list[dict[str, Any]] = []
    try:
        world, checked_ticks, notices = source.open().replay(recording)
    finally:
        report(notices)
    return Replay(Game._around(world, source), checked_ticks)
