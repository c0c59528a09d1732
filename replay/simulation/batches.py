"""Runs in batches, through any executor. A run's dice depend only on the seed and its number."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future

from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.replay.simulation.run import Plan, Run, run_draft
from fightlog.replay.simulation.statistics import Totals, count

Loader = Callable[[str], Ruleset]
"""How a worker gets the ruleset of a name. For another process it must be a function that can be pickled."""

_LARGEST_BATCH = 50


def run_batch(load: Loader, plan: Plan, runs: range) -> Totals:
    ruleset, totals = load(plan.start.game.setup.ruleset), Totals()
    for run in runs:
        count(totals, Run(run_draft(ruleset, plan, run), plan, run).play())
    return totals


def batches(
    load: Loader, plan: Plan, runs: int, executor: Executor | None, workers: int
) -> Iterator[tuple[int, Totals]]:
    """Each batch's size and totals. Only a few are under way at a time, so memory does not grow with the runs."""
    size = max(1, min(_LARGEST_BATCH, runs // (16 * workers)))
    pending: deque[tuple[int, Future[Totals]]] = deque()
    try:
        for start in range(0, runs, size):
            batch = range(start, min(start + size, runs))
            if executor is None:
                yield len(batch), run_batch(load, plan, batch)
                continue
            pending.append((len(batch), executor.submit(run_batch, load, plan, batch)))
            if len(pending) > 4 * workers:
                yield pending[0][0], pending.popleft()[1].result()
        while pending:
            yield pending[0][0], pending.popleft()[1].result()
    finally:
        for _, future in pending:
            future.cancel()
