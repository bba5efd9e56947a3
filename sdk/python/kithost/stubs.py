"""Writes a module whose `Game` is typed with one game's verbs and events."""

import argparse
import json
import keyword
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from kithost.errors import Error, fault
from kithost.game import Game
from kithost.host import StrPath
from kithost.records import Declaration

_SCALARS = {"null": "None", "boolean": "bool", "integer": "int", "number": "float", "string": "str"}

_SIGNATURE = b"Written by `python -m kithost.stubs`"

_MODULE = '''\
"""A game's verbs and events. Written by `python -m kithost.stubs`; do not edit."""

# mypy: disable-error-code="override, overload-overlap, no-overload-impl"
# ruff: noqa
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypedDict, overload

import kithost

{types}


class Game(kithost.Game):
    if TYPE_CHECKING:
{methods}
'''


def _literal(*values: object) -> str:
    spelt = (json.dumps(each) if isinstance(each, str) else repr(each) for each in values)
    return f"Literal[{', '.join(dict.fromkeys(spelt))}]"


def _spellings(declaration: Declaration) -> str:
    return _literal(declaration.name, declaration.qualified_name)


def _method(name: str, parameters: list[str], result: str, summary: str = "") -> str:
    body = json.dumps(summary) if summary else "..."
    return f"def {name}({', '.join(parameters)}) -> {result}:\n    {body}"


class _Writer:
    def __init__(self) -> None:
        self.typed_dicts: dict[str, str] = {}

    def type_of(self, schema: Any, name: str | None = None) -> str:
        """Returns the Python type for a schema.

        With a `name`, this is the type of a value that the game returns, and `name` names its
        TypedDict. With no name, it is the type of a value that the game accepts.
        """
        if not isinstance(schema, Mapping):
            return "Any"
        if schema.get("format") == "entity":
            return "str | int | None" if name else "str | SupportsIndex | None"
        choices = schema.get("enum")
        if choices and all(isinstance(choice, str | int | None) for choice in choices):
            return _literal(*choices)
        kind = schema.get("type")
        if isinstance(kind, list):
            return " | ".join(self.type_of({**schema, "type": each}, name) for each in kind)
        if kind == "array":
            item = self.type_of(schema.get("items"), name and f"{name}Item")
            return f"list[{item}]" if name else f"Sequence[{item}]"
        if kind == "object" and name and "properties" in schema:
            return self._typed_dict(schema["properties"], name)
        if kind == "object":
            return "dict[str, Any]" if name else "Mapping[str, Any]"
        return _SCALARS.get(str(kind), "Any")

    def _typed_dict(self, properties: Mapping[str, Any], wanted: str) -> str:
        words = "".join(c if c.isalnum() else " " for c in wanted).split()
        name = "".join(word[0].upper() + word[1:] for word in words)
        members = ", ".join(
            f"{json.dumps(key)}: {self.type_of(schema, f'{name} {key} field')}"
            for key, schema in properties.items()
        )
        while name in self.typed_dicts:
            name += "_"
        # Use the call syntax, because a field's name may be a Python keyword.
        self.typed_dicts[name] = f'{name} = TypedDict("{name}", {{{members}}})'
        return name

    def calls(self, verb: Declaration) -> Iterator[str]:
        result = "None" if verb.result is None else self.type_of(verb.result, f"{verb.name} result")
        schemas = verb.schema["properties"]
        required = verb.schema.get("required", ())
        # Leave out the `rest` argument. If it were a parameter, `**values` would have to fit it.
        plain = [name for name in schemas if name != verb.rest]
        head = ["_self", f"_verb: {_spellings(verb)}"]

        def by_name(names: list[str]) -> list[str]:
            named = [
                f"{name}: {self.type_of(schemas[name])}{'' if name in required else ' = ...'}"
                for name in names
                if not keyword.iskeyword(name)
            ]
            others = ["**_others: Any"] if verb.rest or len(named) < len(names) else []
            return ["/", *(["*"] if named else []), *named, *others]

        yield _method("call", [*head, *by_name(plain)], result, verb.summary)
        if unnamed := verb.primary or verb.rest:
            first = f"_{unnamed}_value: {self.type_of(schemas[unnamed])}"
            later = [name for name in plain if name != unnamed]
            yield _method("call", [*head, first, *by_name(later)], result, verb.summary)

    def watches(self, events: list[Declaration]) -> Iterator[str]:
        last = "last: int | None = ..."
        for event in events:
            data = self.type_of(event.schema, f"{event.name} data")
            parameters = ["self", f"name: {_spellings(event)}", "/", "*", last]
            yield _method("watch", parameters, f"list[kithost.Event[{data}]]", event.summary)
        if events:
            names = _literal(
                *(name for each in events for name in (each.name, each.qualified_name))
            )
            yield _method("watch", ["self", f"*names: {names}", last], "list[kithost.Event[Any]]")


def generate(game: Game) -> str:
    """Returns the module's source. At run time, its `Game` behaves exactly like `kithost.Game`."""
    writer = _Writer()
    methods = [method for verb in game.verbs.values() for method in writer.calls(verb)]
    methods += writer.watches(list(game.events.values()))
    lines = (line for method in methods for line in f"\n@overload\n{method}".split("\n"))
    return _MODULE.format(
        types="\n".join(writer.typed_dicts.values()),
        methods="\n".join(f"        {line}".rstrip() for line in lines),
    )


def write(game: Game, path: StrPath) -> None:
    """Writes the module to `path`. Raises `Error` rather than overwrite an unrelated file."""
    file = Path(path)
    if file.is_file() and file.stat().st_size and _SIGNATURE not in file.read_bytes():
        raise fault(
            "would-lose-files",
            f"{file} was not written by kithost.stubs, so it is not replaced",
            "choose another name, or delete the file first",
        )
    file.write_text(generate(game), encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m kithost.stubs", description=__doc__)
    parser.add_argument("game", help="the game's folder")
    parser.add_argument("module", help="the .py file to write")
    parser.add_argument("--kit-path", action="append", default=[], metavar="DIR")
    options = parser.parse_args()
    try:
        with Game(options.game, kit_paths=options.kit_path, slots=False) as game:
            write(game, options.module)
    except (Error, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
