"""Each side's chances through a fight: where to measure them, and where they turned."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from attrs import frozen

from fightlog.engine.commands import undo
from fightlog.events.effects import ConditionGained, Damaged, Joined, Left
from fightlog.events.table import Ruled, Started
from fightlog.projections.state import Stage
from fightlog.replay.log.history import History
from fightlog.replay.log.viewing import fallen
from fightlog.replay.simulation.statistics import Share

_MOMENTS = 20
_TURNS = 3
_TELLING = (Started, Damaged, ConditionGained, Ruled, Joined, Left)


@frozen
class Chances:
    """After one entry, by side."""

    entry: int
    wins: Mapping[str, Share]


@frozen
class TurningPoint:
    """Between two entries, this side's chance rose by `swing`, to beyond the interval that it had."""

    start: int
    entry: int
    side: str
    swing: float


@frozen
class Odds:
    runs: int
    seed: str
    chances: Sequence[Chances]
    turning_points: Sequence[TurningPoint]


def moments(history: History, parting: int | None = None) -> list[int]:
    """A score or so of the entries that end an action which told on someone.

    A fall keeps its before and after, and so does the `parting` from another fight.
    """
    standing = undo.standing_numbers(history.entry, history.last)
    ends: list[int] = []
    telling, kept, told, were_down = [], set[int](), True, 0
    for entry, state in history.states():
        told = told or (entry.number in standing and any(isinstance(e, _TELLING) for e in entry.events))
        if entry.number in standing and state.game.setup.stage is Stage.FIGHTING and not state.game.questions:
            ends.append(entry.number)
            if told:
                down = len(fallen(history.ruleset, state))
                kept.update(ends[-2:] if down != were_down else ())
                telling.append(entry.number)
                told, were_down = False, down
    around = [] if parting is None else [end for end in ends if end < parting][-1:]
    around += [] if parting is None else [end for end in telling if end >= parting][:3]
    return sorted({*ends[:1], *ends[-1:], *around, *_thinned(sorted(kept)), *_thinned(telling)})


def _thinned(numbers: list[int]) -> list[int]:
    return numbers[:: -(-len(numbers) // _MOMENTS) or 1]


def turning_points(chances: Sequence[Chances]) -> list[TurningPoint]:
    """The largest few rises, in the order of the fight."""
    rises = [
        TurningPoint(before.entry, after.entry, side, round(share.rate - before.wins[side].rate, 6))
        for before, after in pairwise(chances)
        for side, share in after.wins.items()
        if side in before.wins and share.rate > before.wins[side].high
    ]
    return sorted(sorted(rises, key=lambda each: -each.swing)[:_TURNS], key=lambda each: each.entry)
