"""A correction, in the log that it corrects: a retraction, the GM's lines, and the later commands played again."""

from fightlog.events.base import Event, event

Place = tuple[int, int]
"""Of a roll: its entry, and its number from 0 among that entry's `rolled` and `called` events."""


@event("correction-began")
class CorrectionBegan(Event):
    """The game returns to entry `at`. Those that follow it are replaced, up to but without `replay_from`."""

    at: int
    replay_from: int
    reason: str


@event("replayed")
class Replayed(Event):
    """Its entry is part of the correction that began in entry `correction`.

    It is a copy of the entry `original`, a line that the GM `typed`, or else put in for a fighter who had none.
    """

    correction: int
    original: int | None = None
    first: int | None = None
    """The entry in which a copy's command was first given, which is earlier than its original if that is a copy too."""
    typed: bool = False
    taken: tuple[Place, ...] = ()
    """Where each of its carried rolls comes from."""


@event("correction-ended")
class CorrectionEnded(Event):
    """`left_out` has the entries that no longer fit, but for passes and dice that are no longer asked for."""

    correction: int
    left_out: tuple[int, ...]
