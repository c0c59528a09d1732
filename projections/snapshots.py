"""Snapshots: disposable caches of a state, tied to an entry's hash and to the reducers' version."""

import zlib
from collections.abc import Callable
from hashlib import sha256

from fightlog.events.codec import UNREADABLE, pack, unpack
from fightlog.events.entries import Entry
from fightlog.events.stores.protocol import Snapshot
from fightlog.events.table import Retracted
from fightlog.projections.books import Books
from fightlog.projections.state import Game, Ledger, State, Unfinished

SHARED_VERSION = 4
"""Raise it when a shared reducer or state class changes."""

EVERY = 16
_CHECK_BYTES = 8


def _check(books: Books, hash: bytes, data: bytes) -> bytes:
    return sha256(pack((SHARED_VERSION, books.version, hash, data))).digest()[:_CHECK_BYTES]


def due(entry: Entry) -> bool:
    """At even steps, and after each undo, so that no later fold has to follow one back."""
    return (entry.number > 0 and not entry.number % EVERY) or type(entry.events[-1]) is Retracted


def take(books: Books, entry: Entry, state: State) -> Snapshot | None:
    """A snapshot if one is due, unless the state was folded from an incomplete log."""
    if not due(entry) or state.ledger.partial or books.sheet is None:
        return None
    unfinished = [(each.before, each.entry.number) for each in state.unfinished]
    data = zlib.compress(pack((state.game, state.ledger, *unfinished)), 1)
    return Snapshot(state.entry, _check(books, state.hash, data) + data)


def restore(books: Books, snapshot: Snapshot, hash: bytes, entry_at: Callable[[int], Entry]) -> State | None:
    """The state, if the snapshot is whole and was taken by these reducers after the entry with this hash."""
    read_game, read_ledger = books.codec.reader(Game), books.codec.reader(Ledger)
    try:
        check, data = snapshot.data[:_CHECK_BYTES], snapshot.data[_CHECK_BYTES:]
        if read_game is None or read_ledger is None or check != _check(books, hash, data):
            return None
        game, ledger, *waiting = unpack(zlib.decompress(data))
        unfinished = tuple(Unfinished(read_game(before), entry_at(number)) for before, number in waiting)
        return State(snapshot.number, hash, read_game(game), read_ledger(ledger), unfinished)
    except (*UNREADABLE, zlib.error):
        return None
