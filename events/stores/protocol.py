"""What every store of bytes does. `fightlog.testing.StoreContract` holds an implementation to it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple, Protocol, final

from attrs import field, frozen

from fightlog.events.chain import Part, Record
from fightlog.events.codec import UNREADABLE, pack, unpack
from fightlog.events.errors import Conflict, Corrupt, FightlogError, NameTaken, NotFound

FORMAT = 1
PAGE = 512
"""How many records a store fetches at a time, so that reading a log takes the same memory at any length."""


@final
@frozen
class LogInfo:
    name: str
    kind: str
    id: str
    parent: str | None = None
    """The id of the log that this one branched from."""
    serial: int = field(default=0, eq=False)
    """Given by a store that can delete logs, and never given twice. It is 0 until the log is stored."""

    @cached_property
    def identity(self) -> str:
        """What tokens, replies and buttons bind to. A name can be used again, and every import shares an id."""
        return sha256(pack((self.serial, self.id, self.name))).hexdigest()[:16]

    def stands_for(self, stored: "LogInfo") -> bool:
        """Whether the log that now has this name is the one that was meant."""
        return self.id == stored.id and self.serial in (0, stored.serial)


class Snapshot(NamedTuple):
    number: int
    data: bytes


@frozen
class Write:
    """Records for one log. The first one's number must be the log's size; at 0, the log is created."""

    log: LogInfo
    records: Sequence[Record]
    keys: Sequence[tuple[int, str]] = ()
    """Entry numbers with the key that `find` takes."""
    snapshots: Sequence[Snapshot] = ()
    secret: bytes | None = None
    """Replaces the secret that is kept beside the log."""
    tags: Sequence[str] = ()
    """For a new log, in a backend that is its own `Directory`."""


class Positioned(NamedTuple):
    position: int
    log: LogInfo
    record: Record


class Backend(Protocol):
    """Safe to call from several threads. Failures of the medium are raised as StoreError."""

    def append(self, writes: Sequence[Write]) -> None:
        """Make all of the writes durable, or none. Raises NameTaken or Conflict."""

    def logs(self) -> list[LogInfo]:
        """Every log, oldest first."""

    def log(self, name: str) -> LogInfo | None: ...

    def size(self, name: str) -> int: ...

    def read(self, name: str, start: int, stop: int) -> Iterator[Record]:
        """The records numbered from `start` up to but without `stop`, as far as they exist."""

    def find(self, name: str, key: str) -> int | None:
        """The latest entry with this key."""

    def secret(self, name: str) -> bytes | None: ...

    def snapshot(self, name: str, at_most: int) -> Snapshot | None:
        """The latest snapshot up to that entry."""

    def feed(self, after: int, limit: int) -> list[Positioned]:
        """Records of all logs past a store-wide position. No record ever appears behind one that was returned."""

    def position(self) -> int:
        """The position of the latest record; 0 in an empty store."""

    def wait(self, after: int, timeout: float) -> None:
        """Return once there may be a record past that position, or after `timeout` seconds."""

    def setting(self, key: str) -> bytes | None: ...

    def settings(self, prefix: str) -> dict[str, bytes]: ...

    def claim(self, key: str, value: bytes) -> bytes:
        """Store a setting unless it exists, and return the one that stands."""

    def forget(self, key: str) -> None: ...

    def close(self) -> None: ...


def misfit(write: Write, stored: LogInfo | None, size: int) -> FightlogError | None:
    """Why a write cannot follow the log that has its name and this size, if there is one."""
    first = write.records[0].number
    if stored is None or (first and not write.log.stands_for(stored)):
        return NotFound(f"there is no log named {write.log.name!r}") if first else None
    if first == 0:
        return NameTaken(f"the name {write.log.name!r} is taken in this store; choose another")
    return None if first == size else Conflict(f"{write.log.name} has moved on from entry {first - 1}")


def pack_parts(parts: tuple[Part, ...]) -> bytes | None:
    return pack(parts) if parts else None


def to_record(number: int, hash: bytes, public: bytes, sealed: bytes | None) -> Record:
    """A row of a database as a record."""
    if sealed is None and type(hash) is bytes and type(public) is bytes:
        return tuple.__new__(Record, (number, hash, public, ()))  # a third of the time that Record(...) takes
    try:
        parts = () if sealed is None else tuple(Part(*part) for part in unpack(sealed))
    except UNREADABLE as error:
        raise Corrupt("its sealed parts cannot be decoded", number) from error
    if type(hash) is not bytes or type(public) is not bytes or (parts and not all(map(is_part, parts))):
        raise Corrupt("its row does not hold bytes", number)
    return Record(number, hash, public, parts)


def is_part(part: Part) -> bool:
    return type(part.digest) is bytes and len(part.digest) == 32 and (part.data is None or type(part.data) is bytes)
