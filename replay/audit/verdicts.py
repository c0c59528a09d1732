"""What an audit says."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from attrs import frozen

from fightlog.events.errors import Corrupt
from fightlog.events.plain import jsonable

NONE_GIVEN = "none was given, so a log rewritten whole or cut short would not show"


class Status(StrEnum):
    OK = "ok"
    FAILED = "failed"
    UNCHECKED = "unchecked"


@frozen
class Verdict:
    """`entry` is the first bad one, where the verdict is `failed`."""

    status: Status
    detail: str
    entry: int | None = None
    expected: str | None = None
    recorded: str | None = None

    @classmethod
    def failure(cls, fault: Corrupt) -> "Verdict":
        return cls(Status.FAILED, fault.cause, fault.entry, fault.expected or None, fault.recorded or None)


def gaps(verdicts: Mapping[str, Verdict]) -> list[Verdict]:
    """What was not checked, or does not hold. That nobody gave a receipt is no gap."""
    return [each for each in verdicts.values() if each.status is not Status.OK and each.detail != NONE_GIVEN]


class Judged:
    """What some verdicts come to."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def verdicts(self) -> Mapping[str, Verdict]: ...

    @property
    def ok(self) -> bool:
        """Everything in the log was checked, and held."""
        return self.complete and not self.failed

    @property
    def failed(self) -> bool:
        """Something was found wrong. An audit that is neither this nor `ok` is incomplete."""
        return any(verdict.status is Status.FAILED for verdict in self.verdicts.values())

    @property
    def complete(self) -> bool:
        return not gaps(self.verdicts)

    def _summary(self) -> dict[str, bool]:
        return {"ok": self.ok, "failed": self.failed, "complete": self.complete}


@frozen
class Remark:
    """Something in an entry that a reader of the audit should know of."""

    entry: int
    seat: str
    text: str


@frozen
class Luck:
    """One roller's dice of one kind against chance. `chance` is already widened for the number of comparisons."""

    roller: str
    source: str
    sides: int
    dice: int
    mean: float
    expected: float
    chance: float | None
    """How often fair dice would stray this far somewhere in a table of this size; None for too few dice."""
    unusual: bool
    finding: str


@frozen(kw_only=True)
class Audit(Judged):
    fight: str
    entries: int
    verdicts: Mapping[str, Verdict]
    seeded: bool
    host_keys: tuple[str, ...]
    rulings: tuple[Remark, ...]
    bonuses: tuple[Remark, ...]
    retractions: tuple[Remark, ...]
    table_rolls: tuple[Remark, ...]
    carried_rolls: tuple[Remark, ...]
    chains: tuple[Remark, ...]
    entropy: tuple[Remark, ...]
    luck: tuple[Luck, ...]
    errata: tuple[str, ...] = ()
    """What the rules have changed since the fight was opened."""
    today: tuple[Remark, ...] | None
    """The entries that today's rules would decide differently, if that was asked and could be checked."""
    times: tuple[Remark, ...] = ()
    """Entries that are dated before the one that they follow."""
    passed_over: tuple[Remark, ...] = ()
    """Branches with dice of their own that were not the one adopted."""
    spoken_for: tuple[Remark, ...] = ()
    """The lines that the GM gave for a player or a player's fighter."""
    corrections: tuple[Remark, ...] = ()
    """Where each begins and why, the lines that it puts in or leaves out, and its fresh rolls."""

    def to_json(self) -> dict[str, Any]:
        return {**self._summary(), **jsonable(self)}
