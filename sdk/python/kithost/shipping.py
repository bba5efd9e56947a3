"""Pickles for another process, which does not have the user's script or notebook."""

import builtins
import importlib
import io
import marshal
import pickle
import sys
from collections.abc import Iterator
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any


def dumps(value: object) -> bytes:
    """Sends by value the functions that cannot be imported, and with cloudpickle classes too."""
    try:
        cloudpickle = importlib.import_module("cloudpickle")
    except ImportError:
        buffer = io.BytesIO()
        _FunctionPickler(buffer).dump(value)
        return buffer.getvalue()
    return bytes(cloudpickle.dumps(value))


class _FunctionPickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        # Functions that share their globals here share them there.
        self._namespaces: dict[int, dict[str, Any]] = {}

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            return importlib.import_module, (value.__name__,)
        if isinstance(value, CodeType):
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, CellType):
            return _new_cell, (), [value.cell_contents], None, None, _fill_cell
        if isinstance(value, FunctionType) and not _is_importable(value):
            return self._reduce_function(value)
        if isinstance(value, type) and value.__module__ == "__main__":
            raise pickle.PicklingError(f"the class {value.__name__} is in the main script")
        return NotImplemented

    def _reduce_function(self, function: FunctionType) -> tuple[Any, ...]:
        names = set(_names_in(function.__code__))
        used = {name: value for name, value in function.__globals__.items() if name in names}
        # `import a.b` binds only `a`, so the other side must be told to import `a.b`.
        submodules = [each for value in used.values() for each in _submodules(value, names)]
        namespace = self._namespaces.setdefault(
            id(function.__globals__),
            {name: function.__globals__.get(name) for name in ("__name__", "__package__")},
        )
        # The state comes after the function itself, since it may refer back to it.
        state = (used, function.__defaults__, function.__kwdefaults__, vars(function), submodules)
        parts = (function.__code__, namespace, function.__closure__)
        return _new_function, parts, state, None, None, _fill_function


def _is_importable(function: FunctionType) -> bool:
    found: object = sys.modules.get(function.__module__)
    for name in function.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is function and function.__module__ != "__main__"


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _submodules(value: object, names: set[str]) -> Iterator[ModuleType]:
    if isinstance(value, ModuleType):
        for name in names:
            if found := sys.modules.get(f"{value.__name__}.{name}"):
                yield found
                yield from _submodules(found, names - {name})


def _new_cell() -> CellType:
    return CellType()


def _fill_cell(cell: CellType, contents: list[Any]) -> None:
    [cell.cell_contents] = contents


def _new_function(
    code: CodeType, namespace: dict[str, Any], closure: tuple[CellType, ...] | None
) -> FunctionType:
    namespace["__builtins__"] = builtins
    return FunctionType(code, namespace, closure=closure)


def _fill_function(function: FunctionType, state: tuple[Any, ...]) -> None:
    used, function.__defaults__, function.__kwdefaults__, attributes, _ = state
    function.__globals__.update(used)
    vars(function).update(attributes)
