"""Counting the entries that a piece of work decides, for a host who must share its time among many."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from attrs import define

from fightlog.events.errors import FightlogError


class TooMuchWork(FightlogError):
    """No Refused, which a script or a policy would take for an answer of the rules, and go on."""

    code = "too-much-work"


@define
class Meter:
    """`most` is how many entries that nobody typed the work may add. `cost` is in entries of a small fight."""

    most: int
    unasked: int = 0
    cost: int = 0


_running: ContextVar[Meter | None] = ContextVar("meter", default=None)


@contextmanager
def metering(meter: Meter) -> Iterator[None]:
    """Every draft counts toward it, in this thread, whether or not it is stored in the end."""
    token = _running.set(meter)
    try:
        yield
    finally:
        _running.reset(token)


def weight(entries: int, fighters: int) -> int:
    return entries * (1 + fighters // 20)


def count_unasked(fighters: int) -> None:
    """One more entry is about to be decided: a default that a script takes, a group's share or automatic play."""
    if meter := _running.get():
        meter.unasked += 1
        meter.cost += weight(5, fighters)  # choosing a command costs several times what deciding it does
        if meter.unasked > meter.most:
            raise TooMuchWork(
                f"One request may set off {meter.most:,} entries that nobody typed; send fewer lines at once."
            )
