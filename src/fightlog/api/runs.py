"""Playing the runs of some plans, here or on workers."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from multiprocessing import current_process

from fightlog.api.workers import processes
from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.events.errors import BadInput
from fightlog.registry import Registry, load_ruleset
from fightlog.replay.simulation.batches import batches
from fightlog.replay.simulation.run import Plan
from fightlog.replay.simulation.statistics import Statistics, Totals, summarize

_WORTH_A_PROCESS = 100


def play_all(
    ruleset: Ruleset,
    plans: Sequence[Plan],
    runs: int,
    workers: int | None,
    executor: Executor | None,
    progress: Callable[[int], object] | None,
) -> list[Statistics]:
    """`runs` of each plan, all on the same workers."""
    results = []
    with _executor(ruleset, plans[0], runs * len(plans), workers, executor) as (chosen, width):
        loader = load_ruleset if chosen and _installed(ruleset) else lambda _: ruleset
        for plan in plans:
            totals = Totals()
            for size, batch in batches(loader, plan, runs, chosen, width):
                totals.update(batch)
                if progress:
                    progress(size)
            results.append(summarize(plan, totals, runs, ruleset.books))
    return results


def _installed(ruleset: Ruleset) -> bool:
    return Registry().find(ruleset.name) is ruleset


def _travels(ruleset: Ruleset, plan: Plan) -> bool:
    import cloudpickle

    try:
        cloudpickle.dumps(plan)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return _installed(ruleset)


def _cores() -> int:
    from loky import cpu_count  # slow to import

    return int(cpu_count())


@contextmanager
def _executor(
    ruleset: Ruleset, plan: Plan, runs: int, workers: int | None, given: Executor | None
) -> Iterator[tuple[Executor | None, int]]:
    """The executor, or None for this process, and how many workers to keep busy."""
    alone = workers == 1 or current_process().daemon  # a worker of a pool or a task queue may start no processes
    if given:
        yield given, workers or 4 * _cores()
    elif alone or (workers is None and (runs < _WORTH_A_PROCESS or _cores() == 1 or not _travels(ruleset, plan))):
        yield None, 1
    elif not _travels(ruleset, plan):
        raise BadInput("other processes need an installed ruleset and policies that can be pickled; or use one worker")
    else:
        with processes(min(workers or _cores(), runs)) as pool:
            yield pool, workers or _cores()
