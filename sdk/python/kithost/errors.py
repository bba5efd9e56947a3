"""The two exceptions: `Refused` when a verb declines, and `Error` for every other failure."""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, SupportsIndex


@dataclass(frozen=True)
class Diagnostic:
    """One error or warning. It has the same fields as a diagnostic in the command's JSON."""

    severity: Literal["error", "warning"]
    code: str
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    hint: str | None = None
    text: str = field(default="", repr=False, compare=False)
    """The diagnostic as the host formatted it, with the source line and a caret."""

    def __str__(self) -> str:
        hint = f"\n  hint: {self.hint}" if self.hint else ""
        return self.text.removesuffix("\n") or f"{self.severity}[{self.code}]: {self.message}{hint}"


class Error(Exception):
    """Any failure other than a refusal.

    `diagnostics` lists the details. `str(error)` is the text that the command would print.
    """

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    @property
    def code(self) -> str:
        """The code of the first error in `diagnostics`."""
        return next((each.code for each in self.diagnostics if each.severity == "error"), "")

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Refused(Exception):
    """A verb declined to act, and the world is unchanged.

    `verb` is the verb's name. `code` and `message` say why it declined.
    """

    def __init__(self, code: str, message: str, verb: str) -> None:
        super().__init__(code, message, verb)
        self.code = code
        self.message = message
        self.verb = verb

    def __str__(self) -> str:
        return f"{self.verb} refused[{self.code}]: {self.message}"


def from_host(diagnostics: Iterable[Mapping[str, Any]]) -> Error:
    """Builds the `Error` that the native module raises."""
    return Error(Diagnostic(**each) for each in diagnostics)


def fault(code: str, message: str, hint: str | None = None) -> Error:
    return Error([Diagnostic("error", code, message, hint=hint)])


def whole_number(name: str, value: SupportsIndex, *, least: int = 0, bits: int = 63) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise fault("wrong-type", f"{name} must be an integer, not {value!r}") from None
    if not least <= number < 2**bits:
        raise fault("out-of-range", f"{name} must be from {least} to 2**{bits} - 1, not {number}")
    return number
