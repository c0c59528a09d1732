"""Simulation: is this encounter fair, and what were my chances?"""

import os
import pickle
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager

import attrs
from attrs import evolve, frozen

from fightlog.api.catalog import log_name
from fightlog.api.fight import Fight
from fightlog.api.seat import At, Seat
from fightlog.api.store import Store
from fightlog.api.workers import processes
from fightlog.engine.authoring.ruleset import Policy, Ruleset
from fightlog.engine.parsing.names import pick
from fightlog.events import limits, signing
from fightlog.events.base import shared_field
from fightlog.events.commands import Command
from fightlog.events.entries import Origin
from fightlog.events.errors import BadInput, Refused
from fightlog.events.prompts import GM
from fightlog.events.stores.protocol import Backend, LogInfo
from fightlog.files.fightfile import Source, load
from fightlog.projections.state import Stage, State
from fightlog.registry import Registry, load_ruleset
from fightlog.replay.branches import branching
from fightlog.replay.log.draft import Draft
from fightlog.replay.log.history import FIGHT
from fightlog.replay.log.lineup import Lineup
from fightlog.replay.log.policies import SENSIBLE, resolve
from fightlog.replay.report.chart import chart
from fightlog.replay.simulation.batches import batches
from fightlog.replay.simulation.run import CHAIN_LENGTH, Plan, Run
from fightlog.replay.simulation.statistics import Statistics, Totals, summarize

Policies = str | Policy | Mapping[str, str | Policy]
_WORTH_A_PROCESS = 100


@frozen(kw_only=True)
class Simulation(Statistics):
    _plan: Plan = attrs.field(repr=False, eq=False)
    _origin: Lineup | Seat = attrs.field(repr=False, eq=False)

    def to_json(self) -> dict[str, object]:
        return Statistics(**{name: getattr(self, name) for name in attrs.fields_dict(Statistics)}).to_json()

    def html(self) -> str:
        """A page with the results as charts, which works offline."""

        return chart(self, self._plan.start.game.setup.title)

    def save_run(self, run: int, store: Store, name: str) -> Fight:
        """Play one of the runs, numbered from 0, again, and store it as a finished fight that audits."""
        if not 0 <= run < self.runs:
            raise BadInput(f"the runs are numbered 0 to {self.runs - 1}, so there is no run {run}")
        backend, name = store._catalog.backend, log_name(name)
        if isinstance(self._origin, Lineup):
            self._save_new(self._origin, run, backend, name)
            store._catalog.registry.require(self._origin.ruleset)
        else:
            seed, journal, number = self._plan.seed_of(run), self._origin._journal, self._plan.start.entry
            draft = branching.start(
                journal, number, self._origin.seat_name, signing.new_origin(backend), seed, CHAIN_LENGTH
            )
            self._play_out(draft, run)
            branching.store(journal, draft, name, backend)
        return store.fight(name)

    def _save_new(self, lineup: Lineup, run: int, backend: Backend, name: str) -> None:
        origin = signing.new_origin(backend)
        draft = Draft.open(lineup, origin, None)
        draft.keyring, draft.seed, draft.chain_length = None, self._plan.seed_of(run), CHAIN_LENGTH
        self._play_out(draft, run)
        backend.append([draft.write(LogInfo(name, FIGHT, origin.id)).write])

    def _play_out(self, draft: Draft, run: int) -> None:
        Run(draft, self._plan, run).play(keep_log=True)
        draft.do(GM, Command(GM, "finish"))
        draft.keyring = None  # whoever plays on gets dice that no seed foretells


def simulate(
    source: Source | Seat,
    *,
    runs: int,
    at: At = None,
    seed: str | None = None,
    policies: Policies = SENSIBLE,
    rounds: int = 50,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play many fights from a fight file's opening (its script is not used), or from a stored fight's entry `at`.

    `policies` gives "sensible", "random" or a function, for all or by side. A fight still undecided after `rounds`
    is a draw. Runs go to `executor`, or else to `workers` processes (by default, one for each core); the result
    depends on neither. `progress` is called with the number of runs in each batch that ends.
    """
    for name, value, most in (
        ("runs", runs, limits.RUNS),
        ("rounds", rounds, limits.ROUNDS),
        ("workers", workers, 1024),
    ):
        if value is not None and not (type(value) is int and 1 <= value <= most):
            raise BadInput(f"{name} must be a whole number from 1 to {most:,}")
    ruleset, start, origin = _starting_point(source, at)
    plan = Plan(start, os.urandom(8).hex() if seed is None else seed, _by_side(ruleset, start, policies), rounds)
    totals = Totals()
    with _executor(ruleset, plan, runs, workers, executor) as (chosen, width):
        loader = load_ruleset if chosen and _installed(ruleset) else lambda _: ruleset
        for size, batch in batches(loader, plan, runs, chosen, width):
            totals.update(batch)
            if progress:
                progress(size)
    statistics = attrs.asdict(summarize(plan, totals, runs, ruleset.books), recurse=False)
    return Simulation(**statistics, plan=plan, origin=origin)


def _starting_point(source: Source | Seat, at: At) -> tuple[Ruleset, State, Lineup | Seat]:
    if isinstance(source, Seat):
        state = branching.playable(source._journal, source._number(at), source.seat_name)
        if state.game.setup.stage is Stage.FINISHED:
            raise Refused("finished", f"The fight is over at entry {state.entry}; simulate from an earlier entry.")
        return source._journal.ruleset, state, source
    if at is not None:
        raise BadInput("only a stored fight has entries to start from; play the file first")
    lineup = load(source, Registry()).lineup
    on_stage = [evolve(sheet, unseen=False) if shared_field(sheet, "unseen") else sheet for sheet in lineup.sheets]
    lineup = evolve(lineup, sheets=on_stage)
    return lineup.ruleset, Draft.open(lineup, Origin("", b""), None, 1).state, lineup


def _by_side(ruleset: Ruleset, start: State, policies: Policies) -> dict[str, str | Policy]:
    sides = list(dict.fromkeys(each.role.side for each in start.game.fighters.values() if each.role.present))
    if len(sides) < 2:
        raise BadInput("a simulation needs fighters on two sides or more")
    given = (
        {pick(side, sides, "side"): each for side, each in policies.items()} if isinstance(policies, Mapping) else {}
    )
    chosen = {side: given.get(side, SENSIBLE) if isinstance(policies, Mapping) else policies for side in sides}
    for policy in chosen.values():
        resolve(ruleset, policy)
    return chosen


def _installed(ruleset: Ruleset) -> bool:
    return Registry().find(ruleset.name) is ruleset


def _travels(ruleset: Ruleset, plan: Plan) -> bool:
    import cloudpickle

    try:
        cloudpickle.dumps(plan)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return _installed(ruleset)


@contextmanager
def _executor(
    ruleset: Ruleset, plan: Plan, runs: int, workers: int | None, given: Executor | None
) -> Iterator[tuple[Executor | None, int]]:
    """The executor, or None for this process, and how many workers to keep busy."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if given:
        yield given, workers or 4 * cores
    elif workers == 1 or (workers is None and (cores == 1 or runs < _WORTH_A_PROCESS or not _travels(ruleset, plan))):
        yield None, 1
    elif not _travels(ruleset, plan):
        raise BadInput("other processes need an installed ruleset and policies that can be pickled; or use one worker")
    else:
        with processes(min(workers or cores, runs)) as pool:
            yield pool, workers or cores
