"""A store's snapshots, held against its log. They are only caches, but they are what every seat is shown."""

from collections.abc import Iterator

from fightlog.events.errors import Corrupt
from fightlog.events.stores.protocol import Snapshot
from fightlog.projections import snapshots
from fightlog.replay.log.history import END, History


def false_snapshot(history: History) -> Corrupt | None:
    """The first that would be used, and holds another state than the entries give."""
    history, state = History(history.backend, history.info, history.find), None  # the audit has checked every type
    for number in sorted(each.number for each in _stored(history)):
        state = history.advance(state, number + 1)
        snapshot = history.backend.snapshot(history.info.name, number)
        if snapshot and snapshots.restore(history.books, snapshot, state.hash, history.entry) not in (None, state):
            cause = "the store's snapshot of it shows another state than the log, so what was shown since is false"
            return Corrupt(f"{cause}. `fightlog backup` makes a store without it", number)
    return None


def _stored(history: History) -> Iterator[Snapshot]:
    below = END
    while (snapshot := history.backend.snapshot(history.info.name, below)) and 0 <= snapshot.number <= below:
        yield snapshot
        below = snapshot.number - 1
