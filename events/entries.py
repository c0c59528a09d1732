"""Entries: one accepted command and its events, split into a public part and sealed parts."""

import os
from collections.abc import Container, Hashable, Iterator
from hashlib import sha256

from attrs import field, frozen

from fightlog.events import limits
from fightlog.events.base import Event
from fightlog.events.chain import Part, Receipt, Record, link
from fightlog.events.codec import UNREADABLE, Codec, pack, unpack
from fightlog.events.corrections import CorrectionBegan, CorrectionEnded, Replayed
from fightlog.events.errors import BadInput, Corrupt, Refused
from fightlog.events.prompts import GM
from fightlog.events.running import Automatic
from fightlog.events.table import Declared, Retracted

_SALT_BYTES = 16
_LAST_TIME = 253_402_300_799_000  # the end of the year 9999


@frozen
class Seal:
    """The event at `index` is for the GM and the seats in `audience`. The others get its `cover`, or nothing."""

    index: int
    audience: tuple[str, ...]
    cover: Event | None
    part: Hashable = field(default="declaration", eq=False)
    """Seals that agree in this and their audience share a sealed part. Once stored, it is that part's place."""


@frozen
class Origin:
    """The id of the log from this entry on, and the public signing key of its host."""

    id: str
    host_key: bytes


@frozen
class Entry:
    number: int
    time: int
    """Milliseconds since 1970, UTC."""
    seat: str
    command_id: str | None
    events: tuple[Event, ...]
    seals: tuple[Seal, ...] = ()
    origin: Origin | None = None
    hash: bytes = b""
    withheld: bool = False
    """Some sealed parts are missing from this copy, so covers stand in their place."""

    @property
    def receipt(self) -> str:
        return str(Receipt.of(self.number, self.hash))

    def seen_by(self, seat: str | None) -> tuple[Event, ...]:
        """The events that this seat may see; for None, the public ones."""
        if not self.seals or seat == GM:
            return self.events
        covers = {seal.index: seal.cover for seal in self.seals if seat not in seal.audience}
        return tuple(seen for at, event in enumerate(self.events) if (seen := covers.get(at, event)) is not None)


def declaration(entry: Entry) -> Declared:
    first = entry.events[0]
    if type(first) is not Declared:
        raise Refused("undeclared", f"Entry {entry.number} does not start with a declaration.")
    return first


def decided(entry: Entry) -> tuple[Event, ...]:
    """An entry's events, without the marks that it is part of a correction, and that nobody typed its command."""
    events = entry.events[:-1] if is_automatic(entry) else entry.events
    return events[:-1] if events and type(events[-1]) is Replayed else events


def replayed(entry: Entry) -> Replayed | None:
    """The mark of an entry inside a correction."""
    mark = entry.events[-2 if len(entry.events) > 1 and is_automatic(entry) else -1]
    return mark if type(mark) is Replayed else None


def first_given(entry: Entry) -> int:
    """The entry in which its command was first given: itself, unless it is a correction's copy."""
    mark = replayed(entry)
    return entry.number if mark is None or mark.first is None else mark.first


def beginning(entry: Entry) -> CorrectionBegan | None:
    """If a correction begins with this entry."""
    return event if len(entry.events) > 1 and type(event := entry.events[1]) is CorrectionBegan else None


def correction_of(entry: Entry) -> int | None:
    """The first entry of the correction that this one is part of."""
    last = entry.events[-1]
    if type(last) is Automatic and len(entry.events) > 1:
        last = entry.events[-2]
    if type(last) is Replayed or type(last) is CorrectionEnded:
        return last.correction
    return entry.number if type(last) is Retracted and beginning(entry) else None


def is_automatic(entry: Entry) -> bool:
    return type(entry.events[-1]) is Automatic


def command_key(seat: str, command_id: str) -> str:
    """A command id is unique for each seat. No seat's name holds a line break."""
    return f"{seat}\n{command_id}"


def write(entry: Entry, previous: bytes) -> Record:
    public = pack((entry.time, entry.seat, entry.command_id, entry.origin, entry.seen_by(None)))
    sealed = tuple(Part(sha256(data).digest(), data) for data in _sealed_parts(entry)) if entry.seals else ()
    if len(public) + sum(len(part.data or b"") for part in sealed) > limits.ENTRY_BYTES // 2:
        raise BadInput(f"one entry may not take more than {limits.ENTRY_BYTES // 2:,} bytes")
    return Record(entry.number, link(previous, public, sealed), public, sealed)


def _sealed_parts(entry: Entry) -> Iterator[bytes]:
    """One part for each secret. A patch is the event's place among the public ones, its rank there, and itself.

    Rank 0 replaces the cover at that place. A higher rank goes in before it, so the public part shows no gap.
    """
    patches: dict[tuple[tuple[str, ...], Hashable], list[tuple[int, int, Event]]] = {}
    omitted = rank = last = 0
    for seal in entry.seals:
        place = seal.index - omitted
        rank = 0 if seal.cover is not None else rank + 1 if place == last else 1
        patches.setdefault((seal.audience, seal.part), []).append((place, rank, entry.events[seal.index]))
        omitted, last = omitted + (seal.cover is None), place
    for (audience, _), events in patches.items():
        yield pack((os.urandom(_SALT_BYTES), audience, events))


def read(codec: Codec, record: Record) -> Entry:
    number, hash, public, sealed = record
    try:
        time, seat, command_id, origin, rows = unpack(public)
        events = codec.events(rows)
        if not (events and type(seat) is str and type(time) is int and 0 <= time <= _LAST_TIME):
            raise ValueError("its envelope is malformed")
        if command_id is not None and type(command_id) is not str:
            raise ValueError("its command id is not text")
        if origin is not None:
            origin = Origin(bytes.fromhex(origin[0]).hex(), bytes.fromhex(origin[1].hex()))
        if not sealed:
            return Entry(number, time, seat, command_id, events, (), origin, hash)
        events, seals = _unseal(codec, events, sealed)
    except UNREADABLE as error:
        raise Corrupt(f"the entry cannot be decoded ({error!r:.200})", number) from error
    withheld = any(part.data is None for part in sealed)
    return Entry(number, time, seat, command_id, events, seals, origin, hash, withheld)


def _unseal(
    codec: Codec, public: tuple[Event, ...], sealed: tuple[Part, ...]
) -> tuple[tuple[Event, ...], tuple[Seal, ...]]:
    slots: dict[tuple[int, bool, int], tuple[Event, tuple[str, ...] | None, int]] = {
        (place, True, 0): (event, None, 0) for place, event in enumerate(public)
    }
    for part, (_, data) in enumerate(sealed):
        if data is not None:
            _, audience, patches = unpack(data)
            for place, rank, row in patches:
                slots[place, not rank, rank] = (codec.events([row])[0], tuple(audience), part)
    events: list[Event] = []
    seals = []
    for (place, replaces, _), (event, audience, part) in sorted(slots.items()):
        if audience is not None:
            seals.append(Seal(len(events), audience, public[place] if replaces else None, part))
        events.append(event)
    return tuple(events), tuple(seals)


def withhold(record: Record, seat: str, opened: Container[object] = ()) -> Record:
    """The record without the sealed parts that are neither for this seat nor `opened`. Its hash still holds."""
    if seat == GM or not record.sealed:
        return record
    try:
        kept = [
            part if part.data and (at in opened or seat in unpack(part.data)[1]) else Part(part.digest, None)
            for at, part in enumerate(record.sealed)
        ]
    except UNREADABLE as error:
        raise Corrupt("a sealed part cannot be decoded", record.number) from error
    return record._replace(sealed=tuple(kept))
