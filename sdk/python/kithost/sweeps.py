"""Runs one function over many seeds, configs, patches and plugins."""

import contextlib
import dataclasses
import itertools
import os
import sys
import time
import uuid
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future, ThreadPoolExecutor, as_completed
from typing import Any, SupportsIndex

import cloudpickle  # type: ignore[import-not-found, import-untyped, unused-ignore]

from kithost.errors import fault, whole_number
from kithost.game import Game
from kithost.host import Config, Patches, Source, StrPath, in_order, list_patches, list_plugins
from kithost.workers import Job, Outcome, run_batch, run_here, run_in_children, unpack


def sweep(
    game: StrPath | Game,
    function: Callable[[Game], Any],
    *,
    seeds: int | Iterable[SupportsIndex] = (0,),
    configs: Iterable[Config] | Mapping[str, Config] | None = None,
    patches: Iterable[Patches] | Mapping[str, Patches] | None = None,
    plugins: Iterable[str] | Iterable[Iterable[str]] | Mapping[str, Iterable[str]] | None = None,
    kit_paths: Iterable[StrPath] = (),
    workers: int | None = None,
    executor: Executor | None = None,
    batch: int = 1,
    timeout: float | None = None,
    progress: bool = True,
) -> list[dict[str, Any]]:
    """Calls `function` on a new world for each combination of config, patches, plugins and seed.

    A run that fails does not raise an exception. Check the `error` key of its row.

    Args:
        game: A game's folder, or a `Game`. The sweep uses a `Game`'s folder, kit paths, config,
            patches and plugins, but not its state.
        seeds: The seeds to try. An integer N means `range(N)`.
        configs: The configs to try, as a list, or as a dict from label to config.
        patches: The lists of patches to try, as a list, or as a dict from label to list.
        plugins: One list of ids for every run. To compare sets of plugins, give a list of such
            lists, or a dict from label to list.
        kit_paths: More folders to search for kits.
        workers: The number of local processes. The default is one for each core.
        executor: A `concurrent.futures` executor to use instead of local processes.
        batch: The number of runs in each of the executor's tasks.
        timeout: The number of seconds after which a run is stopped.
        progress: Whether to show progress on stderr.

    Returns:
        One dict for each run, ordered by config, then patches, then plugins, then seed. All rows
        have the same keys, with None for a value that a run did not produce. The keys are:

        - `seed`
        - `config`, `patches` and `plugins`, if you vary them: the alternative's index or label
        - the dotted name of each value in the config, and in a patch's `merge`
        - the keys of the dict that `function` returned, or `result` for any other return value
        - `error` and `traceback`, which are None if the run succeeded
    """
    source = _source_of(game, kit_paths)
    seed_list = _list_seeds(seeds)
    jobs: list[Job] = []
    rows: list[dict[str, Any]] = []
    for choices in itertools.product(
        _vary_config(source, configs), _vary_patches(source, patches), _vary_plugins(plugins)
    ):
        options = {name: value for choice in choices for name, value in choice.options.items()}
        cells = {name: value for choice in choices for name, value in choice.cells.items()}
        varied = dataclasses.replace(source, **options)
        for seed in seed_list:
            jobs.append(Job(len(jobs), varied, seed))
            rows.append({"seed": seed, **cells})

    if executor is None:
        count = len(os.sched_getaffinity(0)) if workers is None else workers
        outcomes = _run_locally(function, jobs, whole_number("workers", count, least=1), timeout)
    elif workers is not None:
        raise fault("bad-value", "an executor has its own workers", "leave out `workers`")
    else:
        outcomes = _run_on(executor, function, jobs, whole_number("batch", batch, least=1), timeout)

    with contextlib.closing(outcomes), contextlib.closing(_Progress(len(jobs), progress)) as meter:
        for outcome in outcomes:
            _fill(rows[outcome.row], outcome)
            meter.add(outcome)
    columns = dict.fromkeys(key for row in rows for key in row)
    ordered = sorted(columns, key=lambda key: key in ("error", "traceback"))
    return [{key: row.get(key) for key in ordered} for row in rows]


def _source_of(game: StrPath | Game, kit_paths: Iterable[StrPath]) -> Source:
    if isinstance(game, Game):
        extra = Source.of(game.path, kit_paths).kit_paths
        return dataclasses.replace(game._source, kit_paths=(*extra, *game._source.kit_paths))
    source = Source.of(game, kit_paths)
    if not source.path.exists():
        source.open()  # Raises the host's own error for a missing game.
    return source


def _list_seeds(seeds: int | Iterable[SupportsIndex]) -> list[int]:
    if not isinstance(seeds, Iterable):
        seeds = range(whole_number("seeds", seeds))
    return [whole_number("a seed", seed, bits=64) for seed in seeds]


@dataclasses.dataclass(frozen=True)
class _Choice:
    """One alternative: the `Source` fields that it changes, and the cells that it adds to rows."""

    options: dict[str, Any] = dataclasses.field(default_factory=dict)
    cells: dict[str, Any] = dataclasses.field(default_factory=dict)


def _label(alternatives: Iterable[Any]) -> list[tuple[Any, Any]]:
    if isinstance(alternatives, Mapping):
        return list(alternatives.items())
    return list(enumerate(alternatives))


def _vary_config(source: Source, configs: Iterable[Any] | None) -> Iterator[_Choice]:
    if configs is None:
        yield _Choice()
        return
    for label, config in _label(configs):
        if not isinstance(config, Mapping) or not all(
            isinstance(patch, Mapping | None) for patch in config.values()
        ):
            hint = "pass a list of configs, or a dict of them by label"
            raise fault("wrong-type", f"{config!r} is not a config, by kit id", hint)
        cells = {"config": label, **dict(_flatten(config))}
        yield _Choice({"config": _merge(source.config, config)}, cells)


def _vary_patches(source: Source, alternatives: Iterable[Any] | None) -> Iterator[_Choice]:
    if alternatives is None:
        yield _Choice()
        return
    for label, given in _label(alternatives):
        if isinstance(given, Mapping | str):
            hint = "a sweep takes a list of patches for each alternative, as in [[PATCH], [PATCH]]"
            raise fault("wrong-type", f"{given!r} is not a list of patches", hint)
        patches = list_patches(given)
        cells = {"patches": label}
        for patch in patches:
            if isinstance(patch.get("merge"), Mapping):
                cells.update(_flatten(patch["merge"], f"{patch.get('target')}."))
        yield _Choice({"patches": source.patches + patches}, cells)


def _vary_plugins(plugins: Iterable[Any] | None) -> list[_Choice]:
    if plugins is None:
        return [_Choice()]
    if not isinstance(plugins, Mapping | str):
        plugins = in_order(plugins)
    if not isinstance(plugins, Mapping) and all(isinstance(each, str) for each in plugins):
        return [_Choice({"plugins": list_plugins(plugins)})]
    return [
        _Choice({"plugins": list_plugins(ids)}, {"plugins": label})
        for label, ids in _label(plugins)
    ]


def _merge(base: Any, patch: Any) -> Any:
    """Combines two merge patches. None is kept, because it must still remove a game.yaml key."""
    if not isinstance(base, Mapping) or not isinstance(patch, Mapping):
        return patch
    return {**base, **{key: _merge(base.get(key), value) for key, value in patch.items()}}


def _flatten(config: Config, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in config.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _fill(row: dict[str, Any], outcome: Outcome) -> None:
    ending = {"error": outcome.error, "traceback": outcome.traceback}
    if isinstance(outcome.value, Mapping):
        for key, value in outcome.value.items():
            row[f"result.{key}" if key in row or key in ending else key] = value
    elif outcome.error is None:
        row["result"] = outcome.value
    row.update(ending)


def _pack(function: Callable[[Game], Any]) -> bytes:
    try:
        return bytes(cloudpickle.dumps(function))
    except Exception as error:
        raise fault(
            "unpicklable",
            f"the function cannot be sent to another process: {error}",
            "make files, locks and the like inside it; or pass executor=ThreadPoolExecutor(), "
            "which sends nothing",
        ) from error


def _run_locally(
    function: Callable[[Game], Any], jobs: list[Job], workers: int, timeout: float | None
) -> Generator[Outcome, None, None]:
    with contextlib.closing(run_in_children(_pack(function), jobs, workers, timeout)) as answers:
        for row, packed in answers:
            yield unpack(row, packed)


def _run_on(
    executor: Executor,
    function: Callable[[Game], Any],
    jobs: list[Job],
    batch: int,
    timeout: float | None,
) -> Generator[Outcome, None, None]:
    # A thread cannot be stopped, so a timeout needs child processes.
    in_threads = isinstance(executor, ThreadPoolExecutor) and timeout is None
    tasks: dict[Future[Any], list[Job]] = {}
    try:
        if in_threads:
            for job in jobs:
                tasks[executor.submit(run_here, function, job)] = [job]
        else:
            packed, sweep_id = _pack(function), uuid.uuid4().hex
            for start in range(0, len(jobs), batch):
                some = jobs[start : start + batch]
                tasks[executor.submit(run_batch, packed, some, timeout, sweep_id)] = some
        for task in as_completed(tasks):
            try:
                result = task.result()
            except Exception as error:
                lost = f"Lost: the executor gave {type(error).__name__}: {error}"
                yield from (Outcome(job.row, error=lost) for job in tasks[task])
            else:
                yield from [result] if in_threads else (unpack(*each) for each in result)
    finally:
        for task in tasks:
            task.cancel()


class _Progress:
    """Shows progress. It redraws one line on a terminal, and otherwise prints occasional lines."""

    def __init__(self, total: int, is_shown: bool) -> None:
        self._total, self._done, self._failed = total, 0, 0
        self._first_error: str | None = None
        self._is_shown = is_shown
        self._redraws = is_shown and sys.stderr.isatty()
        self._began = self._shown_at = time.monotonic()
        if self._redraws:
            self._show("")

    def add(self, outcome: Outcome) -> None:
        self._done += 1
        self._failed += outcome.error is not None
        self._first_error = self._first_error or outcome.error
        now = time.monotonic()
        if self._done < self._total and now - self._shown_at > (0.1 if self._redraws else 5):
            self._shown_at = now
            left = (now - self._began) * (self._total - self._done) / self._done
            self._show(f", about {left:.0f} s left")

    def close(self) -> None:
        self._show(f" in {time.monotonic() - self._began:.1f} s", is_last=True)
        if self._is_shown and self._first_error:
            print(f"sweep: the first failure was {self._first_error}", file=sys.stderr)

    def _show(self, timing: str, is_last: bool = False) -> None:
        if not self._is_shown:
            return
        failed = f", {self._failed} failed" if self._failed else ""
        line = f"sweep: {self._done}/{self._total} runs{failed}{timing}"
        end = "" if self._redraws and not is_last else "\n"
        print(f"\r{line}\x1b[K" if self._redraws else line, end=end, file=sys.stderr, flush=True)
