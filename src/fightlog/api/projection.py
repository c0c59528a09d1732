"""A host's own reducer, folded over every fight of a store."""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from typing import Any, Generic, TypeVar

from fightlog.api.catalog import Catalog
from fightlog.api.feed import Feed, Update
from fightlog.engine.commands import undo
from fightlog.events.errors import NotFound
from fightlog.events.prompts import GM
from fightlog.events.stores.directory import Search
from fightlog.events.stores.protocol import LogInfo
from fightlog.events.table import Retracted
from fightlog.replay.log.history import FIGHT
from fightlog.replay.log.succession import of_record, own_adoption
from fightlog.replay.log.viewing import Entry

T = TypeVar("T")
_POSITION = "/position"
"""No fight's name has a slash."""


class Projection(Generic[T]):
    """One value for each fight, folded from the entries that stand: the reducer never meets an undo or its victims.

    All that it knows is in `saved`, which may be a `shelve` or any mapping that you store. Stopped at any point, it
    goes on from there without counting an entry twice, if the reducer returns a new value and changes no old one.
    """

    def __init__(
        self, catalog: Catalog, reducer: Callable[[T, Entry], T], initial: T, saved: MutableMapping[str, Any]
    ) -> None:
        self._catalog = catalog
        self._feed = Feed(catalog)
        self._reducer = reducer
        self._initial = initial
        self._saved = saved

    @property
    def position(self) -> int:
        return int(self._saved.get(_POSITION, [0])[0])

    def catch_up(self) -> dict[str, T]:
        """Fold what is new, and give the value of each fight of record, by name.

        A branch counts once it is adopted, and then in its parent's place. A second import of a fight does not count.
        """
        if self.position and list(self._saved[_POSITION]) != self._bookmark(self.position):
            self._saved.clear()  # it is another store, such as a restored backup, or that entry was deleted
        while True:
            batch, position = self._feed.after(self.position)
            for update in batch:
                with suppress(NotFound):  # the fight has been deleted since
                    self._fold(update)
            self._saved[_POSITION] = self._bookmark(position)
            if not batch:
                return self._of_record()

    def _bookmark(self, position: int) -> list[object]:
        found = self._catalog.backend.feed(max(position - 1, 0), 1)
        return [position, *(each.record.hash.hex() for each in found if each.position == position)]

    def __getitem__(self, fight: str) -> T:
        """The value of any fight, branches included, as of the last `catch_up`."""
        value: T = self._saved[fight][1]
        return value

    def _fold(self, update: Update) -> None:
        number = update.entry.number
        seen, value = self._saved.get(update.fight) or (0, self._initial)
        if update.position <= seen:
            return
        if type(update.entry.events[-1]) is Retracted:
            history = self._catalog.journal(update.fight).history
            standing = reversed([*undo.standing(history.entry, number), history.entry(0)])
            value = reduce(
                self._reducer, (Entry(history.books, each, GM) for each in standing), deepcopy(self._initial)
            )
        else:
            value = self._reducer(value if number else deepcopy(self._initial), update.entry)
        self._saved[update.fight] = (update.position, value)

    def _of_record(self) -> dict[str, T]:
        fights = self._catalog.directory.search(Search(kind=FIGHT))
        for deleted in self._saved.keys() - {_POSITION, *(info.name for info in fights)}:
            del self._saved[deleted]
        latest = [of_record(self._catalog.history(info)).info.name for info in fights if self._is_first(info)]
        return {name: self[name] for name in latest if name in self._saved}

    def _is_first(self, info: LogInfo) -> bool:
        """Whether a line of fights that replace one another begins with it."""
        history = self._catalog.history(info)
        if history.is_second_copy():
            return False
        return info.parent is None or (history.parent() is None and own_adoption(history) is not None)
