"""The entries of every fight in a store, in one order."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import groupby, takewhile
from operator import attrgetter
from typing import Any

from attrs import frozen

from fightlog.api.catalog import Catalog
from fightlog.events.errors import NotFound
from fightlog.events.prompts import GM
from fightlog.events.stores.protocol import PAGE, Backend, LogInfo, Positioned
from fightlog.replay.log.history import FIGHT
from fightlog.replay.log.telling import Teller
from fightlog.replay.log.viewing import Entry

_REMEMBERED = 4096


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


class Feed:
    def __init__(self, catalog: Catalog, prefix: str = "") -> None:
        self._catalog = catalog
        self._prefix = prefix
        self._copied = lru_cache(_REMEMBERED)(partial(_copied, catalog))

    def after(self, position: int) -> tuple[list[Update], int]:
        """The next few updates past a position, and the position that the search has reached."""
        found: list[Update] = []
        while not found and (records := self._catalog.backend.feed(position, PAGE)):
            found, position = list(self._decoded(records)), records[-1].position
        return found, position

    def _decoded(self, records: list[Positioned]) -> Iterator[Update]:
        for info, run in groupby(records, attrgetter("log")):
            if info.kind == FIGHT and info.name.startswith(self._prefix):
                teller = Teller(self._catalog.journal_of(info).history, GM)
                with suppress(NotFound):  # it has been deleted since
                    copied = self._copied(info, info.serial)
                    for position, _, record in run:
                        entry = teller.entry(teller.log.decode(record))
                        yield Update(position, info.name, entry, info.id, record.number < copied)


def elders(catalog: Catalog, info: LogInfo) -> list[LogInfo]:
    """The older fights that may share entries with this one."""
    kin = catalog.directory.kin([info.id, *filter(None, [info.parent])])
    return [each for each in takewhile(lambda each: each != info, kin) if each.kind == FIGHT]


def _copied(catalog: Catalog, info: LogInfo, _serial: int) -> int:
    """How many entries, from the first, an older fight has too. Its parent has all that any sibling could."""
    older = elders(catalog, info)
    if any(elder.id == info.parent for elder in older):
        older = [elder for elder in older if elder.id == info.id or elder.parent != info.parent]
    return max((_shared(catalog.backend, info.name, elder.name) for elder in older), default=0)


def _shared(backend: Backend, one: str, other: str) -> int:
    """Each hash covers all before it, so two logs that have parted never agree again."""

    def differs(number: int) -> bool:
        hashes = [[record.hash for record in backend.read(name, number, number + 1)] for name in (one, other)]
        return hashes[0] != hashes[1]

    return bisect_left(range(min(backend.size(one), backend.size(other))), True, key=differs)
