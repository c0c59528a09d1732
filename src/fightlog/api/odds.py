"""What were my chances? The fight is simulated from a number of its moments."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor

from fightlog.api.runs import play_all
from fightlog.api.seat import Seat
from fightlog.api.simulation import seed_or_new, vet_sizes
from fightlog.projections.state import State
from fightlog.replay.branches.branching import playable
from fightlog.replay.log.policies import SENSIBLE
from fightlog.replay.simulation.odds import Chances, Contrast, Odds, course, like_with_like, moments, turning_points
from fightlog.replay.simulation.run import Plan
from fightlog.replay.simulation.statistics import Statistics


def odds(
    *seats: Seat,
    runs: int = 100,
    seed: str | None = None,
    rounds: int = 50,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> dict[str, Odds]:
    """Each side's chances through a fight, or through two, by the fight's name. It is what `report` takes.

    Every moment gets the same dice. While anything is sealed, only the GM may ask, as for `simulate`.
    """
    vet_sizes(runs, rounds, workers)
    dice, known = seed_or_new(seed), dict[bytes, Statistics]()

    def chances(seat: Seat, numbers: Iterable[int]) -> list[Chances]:
        states = [playable(seat._journal, number, seat.seat_name) for number in numbers]
        if new := [state for state in states if state.hash not in known]:  # a branch shares its parent's start
            plans = [Plan(state, dice, _sides(state), rounds) for state in new]
            results = play_all(seat._journal.ruleset, plans, runs, workers, executor, progress)
            known.update(zip((state.hash for state in new), results, strict=True))
        return [Chances(state.entry, known[state.hash].win_rates) for state in states]

    found = {}
    for seat in seats:
        playable(seat._journal, seat._history.last, seat.seat_name)
        through = chances(seat, moments(seat._history))
        beside = seats[1] if len(seats) == 2 and seat is seats[0] else None
        contrasts = [
            Contrast(correction, chances(other, [was])[0], chances(seat, [now])[0])
            for correction, other, (was, now) in _pairs(seat, beside)
        ]
        found[seat.name] = Odds(runs, dice, through, turning_points(through), contrasts)
    return found


def _pairs(seat: Seat, other: Seat | None) -> Iterator[tuple[int | None, Seat, tuple[int, int]]]:
    """What to compare: for each correction and for the other fight, where the old entry is, and the two entries."""
    log = seat._history
    for made in seat.corrections():
        if pair := like_with_like(course(log, made.at, made.first - 1), course(log, made.at, made.last)):
            yield made.first, seat, pair
    if other and (parted := seat.diff(other).parted_at):
        old = course(other._history, parted - 1, other._history.last)
        if pair := like_with_like(old, course(log, parted - 1, log.last)):
            yield None, other, pair


def _sides(state: State) -> dict[str, str]:
    return dict.fromkeys((each.role.side for each in state.game.fighters.values()), SENSIBLE)
