"""A witness in the log, and the texts that it and the host sign. docs/witness.md has the protocol."""

from hashlib import sha256

from fightlog.events.base import Event, event
from fightlog.events.prompts import GM
from fightlog.events.running import GroupOrder
from fightlog.events.table import Declared, Rolled


def statement(*words: str | int | bytes) -> bytes:
    """What is signed: the words apart by spaces, with bytes in hex."""
    return " ".join(["fightlog", *(w.hex() if isinstance(w, bytes) else str(w) for w in words)]).encode()


@event("witness-joined")
class WitnessJoined(Event):
    """A witness commits to a chain of keys for the log `id`, which may be a branch of the log `parent`."""

    id: str
    key: bytes
    commitment: bytes
    parent: str
    parent_hash: bytes
    signature: bytes

    def statement(self) -> bytes:
        return statement("commitment", self.id, self.commitment, self.parent, self.parent_hash)


@event("requested")
class Requested(Event):
    """A command that will roll in the next entry, and the parent's rolls that it may carry. Its hash fixes it."""

    order: GroupOrder | None
    prompt: str | None = None
    follows: bool = False
    carried: tuple[Rolled, ...] = ()
    command_id: str | None = None
    automatic: str | None = None
    sealed: bool = False

    @property
    def declared(self) -> Declared | None:
        if (order := self.order) is None:
            return None
        return Declared(order.who, order.action, order.targets, order.options, order.faces, self.prompt, self.follows)

    def keeper(self) -> str | None:
        return GM if self.sealed else None

    def cover(self, hidden: object) -> Event:
        return Requested(None, sealed=True)


@event("witnessed")
class Witnessed(Event):
    """The witness's key of this number, handed out for the entry before this one."""

    number: int
    key: bytes
    signature: bytes

    def statement(self, id: str, previous: bytes) -> bytes:
        return statement("key", id, self.number, previous, self.key)

    def stirred(self, entropy: bytes) -> bytes:
        return sha256(entropy + self.key).digest()


@event("witness-dropped")
class WitnessDropped(Event):
    reason: str
