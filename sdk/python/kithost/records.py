"""The records that a `Game` returns. Each record is a copy, which later ticks do not change."""

from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

Data = TypeVar("Data", covariant=True)


class Event(NamedTuple, Generic[Data]):
    """An event that happened in the world. `data` has the event's fields."""

    # The native module fills these fields by position.
    name: str
    tick: int
    data: Data
    kit: str


class Explanation(NamedTuple):
    """A kit's explanation of a decision at one place in a document, such as why a rule ran."""

    # The native module fills these fields by position.
    tick: int
    kit: str
    file: str | None
    line: int | None
    column: int | None
    message: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file or self.kit
        return f"{self.tick}  {place}: {self.message}"


@dataclass(frozen=True)
class Scene:
    """A loaded scene."""

    id: str
    visible: bool
    paused: bool


@dataclass(frozen=True)
class Entity:
    """A copy of an entity. You can pass it to a `Game` in place of the entity's handle."""

    handle: int
    name: str | None
    scene: str | None
    parent: str | int | None
    components: dict[str, dict[str, Any]]
    fields: dict[str, Any]

    def __index__(self) -> int:
        return self.handle

    def __hash__(self) -> int:
        return hash(self.handle)


@dataclass(frozen=True)
class Declaration:
    """A verb, event or component, as declared in a kit's manifest or the game's content."""

    kit: str
    name: str
    """The name without the kit's id, unless that would be ambiguous in this game."""
    qualified_name: str
    kind: str
    """One of "action", "condition" and "query" for a verb. Otherwise "event" or "component"."""
    summary: str
    schema: dict[str, Any]
    """The arguments or fields, as JSON Schema."""
    result: dict[str, Any] | None
    primary: str | None
    rest: str | None
    """The argument that collects every key that is not the name of another argument."""
    personal: bool
    """Whether the result depends on the user's settings, and so may differ between equal worlds."""
    for_players: bool
    refusals: list[str]
