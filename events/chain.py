"""The hash chain over stored bytes, and receipts, which name one link of it."""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple, final

from attrs import frozen

from fightlog.events.errors import BadInput, Corrupt

GENESIS = bytes(32)
RECEIPT_BYTES = 16


class Part(NamedTuple):
    """A sealed part. Its `data` is None where it was withheld; the digest keeps the chain whole."""

    digest: bytes
    data: bytes | None


class Record(NamedTuple):
    """An entry as stored."""

    number: int
    hash: bytes
    public: bytes
    sealed: tuple[Part, ...]


def link(previous: bytes, public: bytes, sealed: tuple[Part, ...]) -> bytes:
    digests = len(sealed).to_bytes(4) + b"".join([part.digest for part in sealed]) if sealed else b"\0\0\0\0"
    return sha256(previous + digests + public).digest()


def verified(records: Iterable[Record], previous: bytes, start: int) -> Iterator[Record]:
    """The same records, as far as they run on from entry `start` and the hash before it. Raises Corrupt beyond."""
    for expected, record in enumerate(records, start):
        number, recorded, public, sealed = record
        if number != expected:
            raise Corrupt("the entry is missing", expected)
        previous = link(previous, public, sealed)
        if previous != recorded:
            cause = "its hash does not cover its bytes and the entry before it"
            raise Corrupt(cause, number, previous.hex(), recorded.hex())
        for digest, data in sealed:
            if data is not None and sha256(data).digest() != digest:
                raise Corrupt("a sealed part does not match its digest", number, sha256(data).hexdigest(), digest.hex())
        yield record


@final
@frozen
class Receipt:
    """An entry's number and the start of its hash. A signed one also has the fight's id and the host's signature."""

    entry: int
    digest: str
    fight: str = ""
    signature: str = ""

    @classmethod
    def of(cls, entry: int, hash: bytes) -> "Receipt":
        return cls(entry, hash[:RECEIPT_BYTES].hex())

    @classmethod
    def parse(cls, text: str) -> "Receipt":
        pattern = r"([0-9]{1,12})-([0-9a-fA-F]{32})(?:\.([0-9a-f]{32})\.([\w-]{86}))?"
        found = re.fullmatch(pattern, str(text).strip(), re.ASCII)
        if not found:
            raise BadInput(f"{text!r:.60} is not a receipt, which is an entry number, a dash and 32 hex digits")
        return cls(int(found[1]), found[2].lower(), found[3] or "", found[4] or "")

    def __str__(self) -> str:
        return ".".join(filter(None, [f"{self.entry}-{self.digest}", self.fight, self.signature]))
