"""The entries of every fight in a store, in one order."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any

from attrs import frozen

from fightlog.api.catalog import Catalog
from fightlog.events.errors import NotFound
from fightlog.events.prompts import GM
from fightlog.events.stores.protocol import PAGE, Backend, LogInfo, Positioned
from fightlog.replay.log.history import FIGHT
from fightlog.replay.log.viewing import Entry


@frozen
class Update:
    """An entry of some fight. To go on later without a gap or a repeat, subscribe `after` its position."""

    position: int
    fight: str
    entry: Entry
    log_id: str = ""
    """The fight's id. An imported copy has that of its original."""
    copied: bool = False
    """An older fight in the store has the same entry: this one is its branch, or a second import."""

    def to_json(self) -> dict[str, Any]:
        about = {"position": self.position, "fight": self.fight, "log_id": self.log_id, "copied": self.copied}
        return {**about, "entry": self.entry.to_json()}


def updates(catalog: Catalog, after: int, prefix: str) -> tuple[list[Update], int]:
    """The next few past a position, and the position that the search has reached."""
    found: list[Update] = []
    while not found and (records := catalog.backend.feed(after, PAGE)):
        wanted = [each for each in records if each.log.kind == FIGHT and each.log.name.startswith(prefix)]
        found, after = list(_decoded(catalog, wanted)), records[-1].position
    return found, after


def _decoded(catalog: Catalog, records: list[Positioned]) -> Iterator[Update]:
    copied = {info: _copied(catalog, info) for info in {each.log for each in records}}
    for position, info, record in records:
        history = catalog.journal_of(info).history
        with suppress(NotFound):  # it has been deleted since
            entry = Entry(history.books, history.decode(record), GM)
            yield Update(position, info.name, entry, info.id, record.number < copied[info])


def elders(catalog: Catalog, info: LogInfo) -> list[LogInfo]:
    """The older fights that may share entries with this one."""
    kin = catalog.directory.kin([info.id, *filter(None, [info.parent])])
    return [each for each in takewhile(lambda each: each != info, kin) if each.kind == FIGHT]


def _copied(catalog: Catalog, info: LogInfo) -> int:
    """How many entries, from the first, an older fight has too."""
    return max((_shared(catalog.backend, info.name, elder.name) for elder in elders(catalog, info)), default=0)


def _shared(backend: Backend, one: str, other: str) -> int:
    """Each hash covers all before it, so two logs that have parted never agree again."""

    def differs(number: int) -> bool:
        hashes = [[record.hash for record in backend.read(name, number, number + 1)] for name in (one, other)]
        return hashes[0] != hashes[1]

    return bisect_left(range(min(backend.size(one), backend.size(other))), True, key=differs)
