"""How far back an undo goes, and who may take it there."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from fightlog.events.builtin import OUTSIDE_THE_GAME
from fightlog.events.corrections import CorrectionEnded
from fightlog.events.entries import Entry, declaration, is_automatic
from fightlog.events.errors import Refused
from fightlog.events.prompts import GM, Seat
from fightlog.events.table import Called, Retracted, Rolled

EntryAt = Callable[[int], Entry]


def standing(entry_at: EntryAt, last: int) -> Iterator[Entry]:
    """The entries after the opening that have not been taken back, latest first."""
    while last > 0:
        entry = entry_at(last)
        if type(final := entry.events[-1]) is Retracted:
            last = min(final.to, last - 1)
        else:
            yield entry
            last -= 1


def standing_after(entry_at: EntryAt, at: int, last: int) -> list[Entry]:
    """Those that follow entry `at`, oldest first."""
    return list(takewhile(lambda entry: entry.number > at, standing(entry_at, last)))[::-1]


def standing_numbers(entry_at: EntryAt, last: int) -> set[int]:
    """The entries that have not been taken back, the opening among them."""
    return {0, *(entry.number for entry in standing(entry_at, last))}


def _before_last_action(entry_at: EntryAt, last: int) -> int | None:
    for entry in standing(entry_at, last):
        declared = declaration(entry)
        if type(final := entry.events[-1]) is CorrectionEnded:
            return final.correction - 1
        if not declared.follows and not is_automatic(entry) and declared.action not in OUTSIDE_THE_GAME:
            return entry.number - 1
    return None


def _tells(entry: Entry) -> bool:
    return any(event.REVEALS or isinstance(event, Rolled | Called) for event in entry.events)


def plan(entry_at: EntryAt, last: int, seat: Seat, to: int | None, reason: str) -> int:
    """The entry that this seat's undo returns to, or Refused."""
    if to is None or not seat.is_gm:
        default = _before_last_action(entry_at, last)
        if default is None:
            raise Refused("nothing-to-undo", "There is no action to take back.")
        if to not in (None, default):
            raise Refused("gm-only", "A player can take back only their own last action; ask the GM to go further.")
        to = default
    if not 0 <= to < last:
        raise Refused("nothing-to-undo", f"Undo returns to an entry before the latest, which is {last}.")
    if seat.is_gm and reason:
        return to
    for entry in reversed(list(_unvetted(entry_at, to, last, seat))):
        if declaration(entry).action not in OUTSIDE_THE_GAME:
            _vet(entry, seat)
    return to


def _unvetted(entry_at: EntryAt, to: int, last: int, seat: Seat) -> Iterator[Entry]:
    """The entries after `to`, latest first, without those that an earlier undo has had to pass the same test for."""
    while last > to:
        entry = entry_at(last)
        yield entry
        last -= 1
        if type(final := entry.events[-1]) is Retracted:
            as_strict = (entry.seat != GM or not final.reason) if seat.is_gm else entry.seat == seat.name
            last = min(final.to, last) if as_strict else last


def _vet(entry: Entry, seat: Seat) -> None:
    if seat.is_gm:
        if _tells(entry):
            raise Refused(
                "needs-reason", f"Entry {entry.number} rolled or revealed something; give a reason to undo it."
            )
    elif entry.seat != seat.name:
        raise Refused("gm-only", f"Entry {entry.number} is not yours, so only the GM can undo it, with a reason.")
    elif _tells(entry):
        cause = f"Entry {entry.number} rolled or revealed something"
        raise Refused("gm-only", f"{cause}, so only the GM can undo it, with a reason.")
