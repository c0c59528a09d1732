"""What were my chances? The fight is simulated from a number of its moments."""

from collections.abc import Callable
from concurrent.futures import Executor

from fightlog.api.runs import play_all
from fightlog.api.seat import Seat
from fightlog.api.simulation import seed_or_new, vet_sizes
from fightlog.projections.state import State
from fightlog.replay.branches.branching import playable
from fightlog.replay.log.policies import SENSIBLE
from fightlog.replay.simulation.odds import Chances, Odds, moments, turning_points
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
    seed, found = seed_or_new(seed), {}
    parting = seats[0].diff(seats[1]).parted_at if len(seats) == 2 else None
    known: dict[bytes, Statistics] = {}
    for seat in seats:
        playable(seat._journal, seat._history.last, seat.seat_name)
        states = [playable(seat._journal, number, seat.seat_name) for number in moments(seat._history, parting)]
        if new := [state for state in states if state.hash not in known]:  # a branch shares its parent's start
            plans = [Plan(state, seed, _sides(state), rounds) for state in new]
            results = play_all(seat._journal.ruleset, plans, runs, workers, executor, progress)
            known |= zip((state.hash for state in new), results, strict=True)
        chances = [Chances(state.entry, known[state.hash].win_rates) for state in states]
        found[seat.name] = Odds(runs, seed, chances, turning_points(chances))
    return found


def _sides(state: State) -> dict[str, str]:
    return dict.fromkeys((each.role.side for each in state.game.fighters.values()), SENSIBLE)
