"""The default store: one SQLite file in WAL mode, synced on every commit.

It uses APSW, which ships a current SQLite. The system's may be older than 3.51.3, in which a checkpoint that races
with another process's commit can lose that commit or damage the file. Before 3.55, moving a row to another page also
left a copy behind, which outlived its deletion.
"""

import os
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import apsw

from fightlog.events.errors import FightlogError, StoreError
from fightlog.events.stores.protocol import FORMAT, LogInfo, Write, pack_parts
from fightlog.events.stores.sql import SCHEMA, Query, Rows, SqlBackend, store_write
from fightlog.events.stores.sqlite_connections import Connections, Work
from fightlog.events.stores.writers import PATIENCE, GroupCommit, Job, Locked, WriterQueue

T = TypeVar("T")
_creating = threading.Lock()
"""No other thread may take locks on a new file before the descriptor that made it is closed."""
APPLICATION_ID = int.from_bytes(b"FLOG")
_SCRUBBED = "scrubbed"
"""The setting that says that the file holds no copies which an older SQLite left behind."""
_POLL_SECONDS = 0.05
_PAGE_BYTES = 2048
"""A commit writes whole pages, so small ones sync faster."""
_APPEND = """INSERT INTO fightlog_entries (log, number, hash, public, sealed, command)
    SELECT key, ?, ?, ?, ?, ? FROM fightlog_logs
    WHERE key = ? AND id = ? AND (SELECT max(number) FROM fightlog_entries WHERE log = key) = ?"""
_CAUSES = {
    apsw.SQLITE_BUSY: "is locked by another program; close it and try again",
    apsw.SQLITE_CANTOPEN: "cannot be opened; check the path and its permissions",
    apsw.SQLITE_CORRUPT: "is damaged; `fightlog salvage` saves what can still be read",
    apsw.SQLITE_FULL: "cannot grow because the disk is full; nothing was stored",
    apsw.SQLITE_IOERR: "cannot be read or written (is the disk full?); nothing was stored",
    apsw.SQLITE_NOTADB: "is not a fightlog store",
    apsw.SQLITE_READONLY: "is read-only; nothing was stored",
}


class SqliteBackend(SqlBackend):
    """`patience` is how many seconds to wait for another writer."""

    BYTEWISE = "BINARY"
    _HAS_TABLE = "SELECT 1 FROM sqlite_master WHERE name = ?"

    def __init__(self, path: Path, *, patience: float = PATIENCE) -> None:
        self._path = path
        self._patience = patience
        self._groups: dict[int, GroupCommit[Work[None]]] = {}
        try:
            self._connections = Connections(_private_file(path), patience)
        except (OSError, ValueError, RuntimeError) as error:
            raise StoreError(f"the store {path} cannot be opened: {getattr(error, 'strerror', error)}") from error
        try:
            self._prepare()
        except StoreError:
            self.close()
            raise

    def _prepare(self) -> None:
        if not self._value("SELECT count(*) FROM sqlite_master"):
            self._query(f"PRAGMA page_size = {_PAGE_BYTES}", ())
            with suppress(OSError):  # an empty file that someone else made
                self._path.chmod(0o600)
            self._enter_wal(time.monotonic() + self._patience)
            self._transact(_create, None)
        if self._value("PRAGMA application_id") != APPLICATION_ID:
            raise StoreError(f"{self._path} is another program's database, not a fightlog store; it was left alone")
        if (found := self._value("PRAGMA user_version")) != FORMAT:
            raise StoreError(f"{self._path} has format {found}, and this fightlog reads {FORMAT}; upgrade fightlog")
        with suppress(StoreError):  # it is read-only, busy or damaged, and what needs the additions will try again
            if not self._is_migrated():
                self._run(_impatiently(_add, self._patience))

    def _enter_wal(self, deadline: float) -> None:
        """SQLite does not wait for other connections when it changes the journal mode, so this does."""
        while True:
            try:
                self._query("PRAGMA journal_mode = WAL", ())
                return
            except Locked:
                if time.monotonic() > deadline:
                    raise
                time.sleep(_POLL_SECONDS)

    def _run(self, work: Work[T]) -> T:
        try:
            return self._connections.run(work)
        except (apsw.Error, OSError) as error:
            kind = Locked if _code(error) == apsw.SQLITE_BUSY else StoreError
            raise kind(f"the store {self._path} {_CAUSES.get(_code(error), f'failed: {error}')}") from error

    def _query(self, sql: str, values: Sequence[Any]) -> Rows:
        return self._run(lambda connection: connection.execute(sql, values).fetchall())

    def append(self, writes: Sequence[Write]) -> None:
        """The usual write, one more entry for one log, takes a single statement."""
        match writes:
            case [Write(log, [(number, hash, public, sealed)], keys, [], None, []) as write]:
                row = (number, hash, public, pack_parts(sealed), dict(keys).get(number), log.serial, log.id, number - 1)

                def work(connection: apsw.Connection) -> None:
                    connection.execute(_APPEND, row)
                    if not connection.changes():
                        _atomically(partial(store_write, write=write), connection)

                self._group.run(work)
            case _:
                super().append(writes)

    def _transact(self, work: Callable[[Query], object], names: Collection[str] | None) -> None:
        self._group.run(partial(_atomically, work))

    @property
    def _group(self) -> GroupCommit[Work[None]]:
        """One for each process: a forked child must not wait for its parent's threads."""
        if os.getpid() not in self._groups:
            self._groups.setdefault(os.getpid(), GroupCommit(partial(self._commit, WriterQueue(self._patience))))
        return self._groups[os.getpid()]

    def _commit(self, writers: WriterQueue, jobs: list[Job[Work[None]]]) -> None:
        """Each job is whole or not at all by itself, so one that is refused takes no other with it."""

        def together(connection: apsw.Connection) -> None:
            with _transaction(connection) if len(jobs) > 1 else nullcontext():
                for job in jobs:
                    try:
                        job.work(connection)
                    except FightlogError as refusal:
                        job.error = refusal

        with writers.turn() as patience:
            self._run(together if patience else _impatiently(together, self._patience))

    def delete(self, log: LogInfo, settings: Iterable[str]) -> None:
        """The freed pages are zeroed, and the journal is emptied unless a reader is in the middle of it."""
        if not self.setting(_SCRUBBED):
            self._query("VACUUM", ())
            self.claim(_SCRUBBED, b"1")
        super().delete(log, settings)
        with suppress(StoreError):
            self._run(_impatiently(_empty_the_journal, self._patience))

    def wait(self, after: int, timeout: float) -> None:
        deadline = time.monotonic() + timeout
        while self.position() <= after and (left := deadline - time.monotonic()) > 0:
            time.sleep(min(left, _POLL_SECONDS))

    def close(self) -> None:
        self._connections.close()


def _private_file(path: Path) -> Path:
    """The file behind any links. It holds dice secrets, so a new one is readable by its owner alone."""
    real = path.resolve()
    with _creating, suppress(FileExistsError):
        os.close(os.open(real, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    if real.stat().st_size == 1:  # SQLite would take it for an empty database, and overwrite it
        raise StoreError(f"the store {path} {_CAUSES[apsw.SQLITE_NOTADB]}")
    return real


def _code(error: BaseException | None) -> int:
    return int(getattr(error, "result", 0))


def _impatiently(work: Work[None], patience: float) -> Work[None]:
    def without_waiting(connection: apsw.Connection) -> None:
        connection.set_busy_timeout(0)
        try:
            work(connection)
        finally:
            connection.set_busy_timeout(round(1000 * patience))

    return without_waiting


@contextmanager
def _transaction(connection: apsw.Connection) -> Iterator[None]:
    """A transaction or, inside one, a part of it that can fail alone."""
    if not connection.in_transaction:
        connection.execute("BEGIN IMMEDIATE")
        try:
            yield
            connection.execute("COMMIT")
        finally:
            if connection.in_transaction:
                connection.execute("ROLLBACK")
        return
    connection.execute("SAVEPOINT part")
    try:
        yield
    except FightlogError:
        connection.execute("ROLLBACK TO part")
        raise
    connection.execute("RELEASE part")


def _atomically(work: Callable[[Query], object], connection: apsw.Connection) -> None:
    with _transaction(connection):
        work(lambda sql, values: connection.execute(sql, values).fetchall())


def _empty_the_journal(connection: apsw.Connection) -> None:
    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def _add(connection: apsw.Connection) -> None:
    _atomically(SqliteBackend.add_to_schema, connection)


def _create(query: Query) -> None:
    if query("SELECT count(*) FROM sqlite_master", ())[0][0]:
        return  # another process came first
    for statement in SCHEMA:
        query(statement.format(serial="INTEGER PRIMARY KEY", blob="BLOB"), ())
    SqliteBackend.add_to_schema(query)
    query("INSERT INTO fightlog_settings VALUES (?, ?)", (_SCRUBBED, b"1"))
    query(f"PRAGMA application_id = {APPLICATION_ID}", ())
    query(f"PRAGMA user_version = {FORMAT}", ())
