"""The witness itself: one SQLite file, no rules and no secrets of any fight. It stores a request before it answers."""

import hmac
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from hashlib import sha256

import apsw
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from fightlog.events import limits, signing
from fightlog.events.errors import NameTaken, NotFound, Refused, StoreError
from fightlog.events.witness import Witnessed, WitnessJoined, statement
from fightlog.replay.witness.client import Memory

_SCHEMA = """
CREATE TABLE IF NOT EXISTS witness (one INTEGER PRIMARY KEY, signing_key BLOB, secret BLOB);
CREATE TABLE IF NOT EXISTS logs (id TEXT PRIMARY KEY, host_key BLOB, parent TEXT, parent_hash BLOB);
CREATE INDEX IF NOT EXISTS branches ON logs (parent);
CREATE TABLE IF NOT EXISTS keys (id TEXT, hash BLOB, number INTEGER, PRIMARY KEY (id, hash), UNIQUE (id, number));
CREATE TABLE IF NOT EXISTS heads (id TEXT, hash BLOB, PRIMARY KEY (id, hash));
"""


@lru_cache(64)
def _chain(secret: bytes, id: str) -> list[bytes]:
    """Link 0 is the commitment. Each later one is a key, and hashes to the one before."""
    links = [hmac.digest(secret, id.encode(), "sha256")]
    for _ in range(limits.WITNESS_KEYS):
        links.append(sha256(links[-1]).digest())
    return links[::-1]


class Desk:
    def __init__(self, path: str) -> None:
        try:
            self._db = apsw.Connection(path)
            self._db.set_busy_timeout(1000 * limits.WITNESS_SECONDS)
            if self._db.execute("SELECT 1 FROM sqlite_master WHERE name = 'fightlog_logs'").fetchone():
                raise StoreError(f"{path} is a store of fights; a witness needs a file of its own")
            self._db.execute(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; {_SCHEMA}").fetchall()
            self._db.transaction_mode = "IMMEDIATE"
        except apsw.Error as error:
            raise StoreError(f"{path} cannot be the witness's file: {error}") from error
        self._lock = threading.Lock()
        with self._transaction() as db:
            db.execute("INSERT OR IGNORE INTO witness VALUES (1, ?, ?)", (os.urandom(32), os.urandom(32)))
            private, self._secret = db.execute("SELECT signing_key, secret FROM witness").get
        self._signer = Ed25519PrivateKey.from_private_bytes(private)
        self.key = self._signer.public_key().public_bytes_raw()

    @contextmanager
    def _transaction(self) -> Iterator[apsw.Connection]:
        with self._lock, self._db:
            yield self._db

    def open(self, id: str, host_key: bytes, parent: str, parent_hash: bytes, signature: bytes) -> WitnessJoined:
        _vouched(host_key, statement("open", id, parent, parent_hash), signature)
        row = (id, host_key, parent, parent_hash)
        with self._transaction() as db:
            known = db.execute("SELECT * FROM logs WHERE id = ?", (id,)).fetchone()
            if known and known != row:
                raise NameTaken("that id is open already")
            if not known:
                if parent and self._host_key(parent) != host_key:
                    raise Refused("not-yours", "Only a fight's own host can branch it here.")
                _within(db.execute("SELECT count(*) FROM logs").get, limits.WITNESS_LOGS, "fights")
                db.execute("INSERT INTO logs VALUES (?, ?, ?, ?)", row)
        joined = WitnessJoined(id, self.key, _chain(self._secret, id)[0], parent, parent_hash, b"")
        return joined.but(signature=self._signer.sign(joined.statement()))

    def next_key(self, id: str, hash: bytes, signature: bytes) -> Witnessed:
        """The same request gets the same answer."""
        with self._transaction() as db:
            _vouched(self._host_key(id), statement("keys", id, hash), signature)
            known = db.execute("SELECT number FROM keys WHERE id = ? AND hash = ?", (id, hash)).fetchone()
            number = known[0] if known else _within(self._latest(id)[0], limits.WITNESS_KEYS, "keys") + 1
            db.execute("INSERT OR IGNORE INTO keys VALUES (?, ?, ?)", (id, hash, number))
        answer = Witnessed(number, _chain(self._secret, id)[number], b"")
        return answer.but(signature=self._signer.sign(answer.statement(id, hash)))

    def note_head(self, id: str, hash: bytes, signature: bytes) -> None:
        with self._transaction() as db:
            _vouched(self._host_key(id), statement("heads", id, hash), signature)
            _within(db.execute("SELECT count(*) FROM heads WHERE id = ?", (id,)).get, limits.ITEMS, "heads")
            db.execute("INSERT OR IGNORE INTO heads VALUES (?, ?)", (id, hash))

    def memory(self, id: str, nonce: bytes) -> tuple[Memory, bytes]:
        with self._transaction() as db:
            self._host_key(id)
            count, latest = self._latest(id)
            heads = [hash for (hash,) in db.execute("SELECT hash FROM heads WHERE id = ?", (id,))]
            branches = tuple(branch for (branch,) in db.execute("SELECT id FROM logs WHERE parent = ?", (id,)))
        memory = Memory(self.key, count, (*heads, latest) if latest else tuple(heads), branches)
        return memory, self._signer.sign(memory.statement(id, nonce))

    def _host_key(self, id: str) -> bytes:
        row = self._db.execute("SELECT host_key FROM logs WHERE id = ?", (id,)).fetchone()
        if row is None:
            raise NotFound("it knows no fight with that id")
        return bytes(row[0])

    def _latest(self, id: str) -> tuple[int, bytes]:
        number, hash = self._db.execute("SELECT max(number), hash FROM keys WHERE id = ?", (id,)).get
        return number or 0, hash or b""


def _vouched(host_key: bytes, text: bytes, signature: bytes) -> None:
    if not signing.holds(host_key, text, signature):
        raise Refused("not-yours", "The request is not signed by this fight's host.")


def _within(count: int, limit: int, what: str) -> int:
    if count >= limit:
        raise Refused("witness-full", f"It has reached its limit of {limit:,} {what}.")
    return count
