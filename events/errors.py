"""Every error that a caller can cause."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")
_MOST_ERRORS = 100


class FightlogError(Exception):
    """The base of all errors that fightlog raises. `code` is stable; the message is for people."""

    code = "error"


def with_notes(error: Exception) -> str:
    """An error's notes are for whoever runs the store, such as the user of the command line."""
    return "".join([str(error), *getattr(error, "__notes__", ())])


class Refused(FightlogError):
    """A command that the rules, the seat or the grammar do not allow. Nothing was stored."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class AlreadyDone(Refused):
    """Work that is no single command was asked for again under the same command id."""

    def __init__(self, entry: int) -> None:
        super().__init__("already-done", f"That was carried out already, from entry {entry} on.")
        self.args = (entry,)
        self.entry = entry


Path = tuple[str | int, ...]


class BadInput(FightlogError):
    """A value that cannot be read. `path` leads to it through the enclosing mappings and lists."""

    code = "bad-input"

    def __init__(self, cause: str, path: Path = (), others: tuple["BadInput", ...] = ()) -> None:
        super().__init__(cause, path)
        self.cause = cause
        self.path = path
        self.others = others
        """What else is wrong with the same input."""

    @property
    def all(self) -> tuple["BadInput", ...]:
        return (BadInput(self.cause, self.path), *self.others)

    def within(self, *steps: str | int) -> "BadInput":
        return BadInput(self.cause, (*steps, *self.path), tuple(other.within(*steps) for other in self.others))

    def __str__(self) -> str:
        place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path).lstrip(".")
        return "\n".join([f"{place}: {self.cause}" if place else self.cause, *map(str, self.others)])


def together(errors: Sequence[BadInput]) -> BadInput:
    first, *others = [each for error in errors for each in error.all][:_MOST_ERRORS]
    return errors[0] if not others else BadInput(first.cause, first.path, tuple(others))


def gathered(readers: Iterable[Callable[[], T]]) -> list[T]:
    """What each reader returns. If any fail, the error has what is wrong with them all."""
    values, errors = [], []
    for read in readers:
        try:
            values.append(read())
        except BadInput as error:
            errors.append(error)
            if len(errors) >= _MOST_ERRORS:
                break
    if errors:
        raise together(errors)
    return values


class BadSyntax(BadInput):
    """Text that cannot be read, with the line where it goes wrong."""

    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause)
        self.args = (cause, line)
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


class NotFound(FightlogError):
    """No such fight, campaign, entry, seat or ruleset."""

    code = "not-found"


class NameTaken(FightlogError):
    """The store already has a log of that name."""

    code = "name-taken"


class CheckFailed(FightlogError):
    """An `expect` or `refuse` step of a script did not hold."""

    code = "check-failed"


class StoreError(FightlogError):
    """The store or a file cannot be opened, read or written."""

    code = "store"


class Conflict(StoreError):
    """Someone else appended first."""

    code = "conflict"


class Corrupt(FightlogError):
    """Stored bytes that are not what was written. `entry` is where the damage starts, if it is in an entry."""

    code = "corrupt"

    def __init__(self, cause: str, entry: int | None = None, expected: str = "", recorded: str = "") -> None:
        super().__init__(cause, entry, expected, recorded)
        self.cause = cause
        self.entry = entry
        self.expected = expected
        self.recorded = recorded

    def __str__(self) -> str:
        return self.cause if self.entry is None else f"the log is damaged from entry {self.entry} on: {self.cause}"


class RulesetFault(FightlogError):
    """A ruleset broke its contract with the engine. Nothing was stored."""

    code = "ruleset-fault"
