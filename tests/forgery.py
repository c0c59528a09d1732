"""What a dishonest host could do: change a log and compute every hash anew."""

import attrs

import fightlog
from fightlog.api.catalog import Catalog
from fightlog.events import entries
from fightlog.events.chain import GENESIS
from fightlog.events.stores.memory import MemoryBackend
from fightlog.events.stores.protocol import Write
from fightlog.registry import Registry


def rewritten(fight, change):
    """A fight whose list of entries is `change` of this one's, renumbered and chained."""
    history, records = fight._history, []
    for number, entry in enumerate(change(list(history.entries()))):
        records.append(entries.write(attrs.evolve(entry, number=number), records[-1].hash if records else GENESIS))
    backend = MemoryBackend()
    backend.append([Write(history.info, records)])
    catalog = Catalog(backend, Registry([history.ruleset]))
    return fightlog.Fight(catalog, catalog.journal(fight.name, history.info.kind), "gm")


def with_events(fight, number, change, **fields):
    """A fight in which entry `number` has `change` of its events."""

    def forge(log):
        log[number] = attrs.evolve(log[number], events=tuple(change(list(log[number].events))), **fields)
        return log

    return rewritten(fight, forge)


def with_event(fight, number, kind, /, **changes):
    """A fight in which the first event of this type in entry `number` has other fields."""

    def forge(events):
        at = next(at for at, event in enumerate(events) if kind == event.TYPE)
        events[at] = events[at].but(**changes)
        return events

    return with_events(fight, number, forge)
