"""Opens games through the process's single host, and forwards the host's log to `logging`."""

import copy
import dataclasses
import logging
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self, TypeAlias

from kithost import _native
from kithost.errors import Diagnostic, Error, fault

StrPath: TypeAlias = str | os.PathLike[str]
Config: TypeAlias = Mapping[str, Any]
Patches: TypeAlias = Iterable[Mapping[str, Any]]

_PACKAGE = Path(__file__).absolute().parent
WHEEL_PREFIX = _PACKAGE / "prefix"
"""A wheel has a complete installation here. Other copies of the package have a `kits` link."""

_HOST = _native.Host((WHEEL_PREFIX / "lib/kithost" if WHEEL_PREFIX.is_dir() else _PACKAGE) / "kits")
LOGS = _HOST.logs
_LEVELS = (logging.DEBUG, logging.INFO, logging.WARNING, logging.ERROR)


def report(notices: Iterable[Mapping[str, Any]] = ()) -> None:
    """Logs the messages that kits have written on this thread, and then the host's notices."""
    for level, kit, tick, message in LOGS.take():
        logger = logging.getLogger(f"kithost.{kit}")
        logger.log(_LEVELS[level], "%s", message, extra={"kit": kit, "tick": tick})
    for notice in notices:
        diagnostic = Diagnostic(**notice)
        level = logging.ERROR if diagnostic.severity == "error" else logging.WARNING
        extra = {"kit": "host", "tick": None, "diagnostic": diagnostic}
        logging.getLogger("kithost.host").log(level, "%s", diagnostic, extra=extra)


def _plain(config: Any) -> Any:
    if isinstance(config, Mapping):
        return {key: _plain(value) for key, value in config.items()}
    if isinstance(config, list | tuple):
        return [_plain(item) for item in config]
    return copy.deepcopy(config)


def in_order(items: Iterable[Any]) -> list[Any]:
    """Lists the items. A set is sorted, because its own order differs from process to process."""
    return sorted(items, key=_sort_key) if isinstance(items, set | frozenset) else list(items)


def _sort_key(item: Any) -> str:
    return str(in_order(item) if isinstance(item, frozenset) else item)


def list_patches(patches: Patches) -> tuple[Mapping[str, Any], ...]:
    is_list = isinstance(patches, Iterable) and not isinstance(patches, Mapping | str)
    listed = tuple(patches) if is_list else ()
    if not is_list or not all(isinstance(each, Mapping) for each in listed):
        hint = 'pass a list, as in [{"target": "KIND/ID", "merge": {...}}]'
        raise fault("wrong-type", f"{patches!r} is not a list of patches", hint)
    return tuple(map(_plain, listed))


def list_plugins(plugins: Iterable[str] | None) -> tuple[str, ...] | None:
    listed = None if plugins is None else tuple(in_order(plugins))
    if isinstance(plugins, str) or not all(isinstance(each, str) for each in listed or ()):
        raise fault("wrong-type", f"plugins cannot be {plugins!r}", "pass a list of ids")
    return listed


@dataclasses.dataclass(frozen=True)
class Source:
    """Everything needed to open a game. Paths are absolute, so they stay valid after a `chdir`."""

    path: Path
    kit_paths: tuple[Path, ...]
    plugins: tuple[str, ...] | None
    config: Config
    relative_to: str
    """The prefix that was added to make `path` absolute. It is empty if `path` already was."""
    patches: tuple[Mapping[str, Any], ...] = ()

    @classmethod
    def of(
        cls,
        path: StrPath,
        kit_paths: Iterable[StrPath] = (),
        plugins: Iterable[str] | None = None,
        config: Config | None = None,
        patches: Patches = (),
    ) -> Self:
        if isinstance(kit_paths, str | os.PathLike):
            raise fault("wrong-type", "kit_paths must be a list of folders, not one folder")
        if config is not None and not isinstance(config, Mapping):
            raise fault("wrong-type", f"config must be a dict keyed by kit id, not {config!r}")
        return cls(
            Path(path).absolute(),
            tuple(Path(folder).absolute() for folder in in_order(kit_paths)),
            list_plugins(plugins),
            _plain(config or {}),
            "" if os.path.isabs(path) else os.path.join(os.getcwd(), ""),
            list_patches(patches),
        )

    def open(self) -> _native.OpenGame:
        notices: list[dict[str, Any]] = []
        try:
            game, notices = _HOST.open(
                self.path, self.kit_paths, self.config, self.plugins, self.patches
            )
        except Error as error:
            raise Error(map(self._as_typed, error.diagnostics)) from None
        finally:
            report(notices)
        return game

    def _as_typed(self, diagnostic: Diagnostic) -> Diagnostic:
        """Rewrites file names to start with the path that the user gave, as the command does."""
        if not diagnostic.file or not diagnostic.file.startswith(str(self.path)):
            return diagnostic
        return dataclasses.replace(
            diagnostic,
            file=diagnostic.file.removeprefix(self.relative_to),
            text=diagnostic.text.removeprefix(self.relative_to),
        )
