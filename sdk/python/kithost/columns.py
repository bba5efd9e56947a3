"""Components as NumPy arrays.

NumPy is imported on first use, because the import takes longer than a short run in a sweep.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from kithost import _native
from kithost.errors import fault

if TYPE_CHECKING:
    from numpy.typing import NDArray

_DTYPES = {
    "bool": "bool",
    "u8": "uint8",
    "u16": "uint16",
    "i32": "int32",
    "u32": "uint32",
    "i64": "int64",
    "f32": "float32",
    "f64": "float64",
    "entity": "int64",
}

# The host limits a command to 16 MiB. It counts each value as _VALUE_BYTES plus the value's text.
_COMMAND_BYTES = 15 * 2**20
_VALUE_BYTES = 26
_LONGEST_ESCAPE = 6


def _array(type_name: str, cells: _native.Cells | list[Any]) -> NDArray[Any]:
    import numpy as np

    if isinstance(cells, list):
        array = np.fromiter(cells, dtype=object, count=len(cells))
    else:
        array = np.array(np.asarray(memoryview(cells)).view(_DTYPES[type_name]))
    # The array is a copy, so a write to it would be silently lost.
    array.flags.writeable = False
    return array


class Columns(Mapping[str, "NDArray[Any]"]):
    """A read-only copy of one component, as a mapping from each field to a NumPy array.

    Row N of each array belongs to the entity whose handle is `entities[N]`.
    """

    def __init__(
        self, handles: _native.Cells, fields: list[tuple[str, str, _native.Cells | list[Any]]]
    ) -> None:
        self.entities = _array("entity", handles)
        self._arrays = {name: _array(type_name, cells) for name, type_name, cells in fields}

    def __getitem__(self, field: str) -> NDArray[Any]:
        return self._arrays[field]

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return len(self._arrays)

    def __repr__(self) -> str:
        return f"<Columns {', '.join(self)} of {len(self.entities)} entities>"


def _as_list(values: Any) -> Any:
    if hasattr(values, "tolist"):
        return values.tolist()
    return list(values) if isinstance(values, tuple | range) else values


def _most_bytes(value: Any) -> int:
    value = _as_list(value)
    if isinstance(value, str):
        return _VALUE_BYTES + _LONGEST_ESCAPE * len(value)
    if isinstance(value, Mapping):
        value = [*value.keys(), *value.values()]
    return _VALUE_BYTES + (sum(map(_most_bytes, value)) if isinstance(value, list) else 0)


def _cuts(entities: list[Any], values: list[Any]) -> list[int]:
    if {*map(type, entities), *map(type, values)} <= {bool, int, float}:
        return list(range(0, len(values), _COMMAND_BYTES // (2 * _VALUE_BYTES))) or [0]
    cuts, used = [0], 0
    for row, pair in enumerate(zip(entities, values, strict=True)):
        size = _most_bytes(pair)
        if used and used + size > _COMMAND_BYTES:
            cuts.append(row)
            used = 0
        used += size
    return cuts


def split_write(entities: Any, values: Any) -> list[dict[str, list[Any]]]:
    """Splits a column's `entities` and `values` into parts that each fit in one command."""
    entities, values = _as_list(entities), _as_list(values)
    if not isinstance(entities, list):
        raise fault("wrong-type", f"entities must be a list or an array, not {entities!r}")
    if not isinstance(values, list):
        values = [values] * len(entities)
    if len(values) != len(entities):
        raise fault("bad-value", f"there are {len(values)} values for {len(entities)} entities")
    cuts = _cuts(entities, values)
    return [
        {"entities": entities[start:end], "values": values[start:end]}
        for start, end in zip(cuts, [*cuts[1:], len(values)], strict=True)
    ]
