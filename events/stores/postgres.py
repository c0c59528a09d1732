"""The store for more than one machine.

Writers to different logs commit side by side, so a later position may be committed before an earlier one, and a
reader who had passed it would never see that entry. So before it draws a position, each writer posts the latest one
that it can see, as an advisory lock that it holds until it has committed. Readers go no further than the lowest post.

NOTIFY only wakes readers. It comes after the commit, since PostgreSQL lets one notifying transaction commit at a time.
"""

import os
import re
import threading
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, TypeVar

import attrs
import psycopg
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolTimeout

from fightlog.events.errors import BadInput, StoreError
from fightlog.events.stores.protocol import FORMAT
from fightlog.events.stores.sql import SCHEMA, Query, Rows, SqlBackend
from fightlog.events.stores.writers import PATIENCE, Locked, WriterQueue

T = TypeVar("T")
_LOCK = int.from_bytes(b"FLOG")
_CHANNEL = "fightlog"
_CONNECT_SECONDS = 5
_PAUSE_SECONDS = 0.25
_IDLE = "idle_in_transaction_session_timeout"
_MOST_LOCKS = 32
"""A write to more logs than this locks the whole store instead."""
_STORE = "(16384 + mod('fightlog_entries'::regclass::oid::bigint, 16384))"
"""A post's key has this in its top 16 bits, to tell it from those of a store in another schema."""
_POSTS = f"({_STORE} << 48)"
_LATEST = "SELECT coalesce(max(position), 0) FROM fightlog_entries"
_POST = f"SELECT pg_advisory_xact_lock_shared({_POSTS} + ({_LATEST}))"
_HORIZON = f"""SELECT least(({_LATEST}), (
    SELECT min(((classid::bigint << 32) + objid::bigint) - {_POSTS}) FROM pg_locks
    WHERE locktype = 'advisory' AND objsubid = 1 AND classid::bigint >> 16 = {_STORE}
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())))"""
"""The statement's snapshot is taken before it reads the locks, so every earlier position is committed or posted."""


class _Silent(psycopg.OperationalError):
    """The server neither answers nor hangs up."""


class Connection(psycopg.Connection[Any]):
    """It gives up on silence. TCP's own timeouts would miss a stuck server or proxy, whose kernel still answers."""

    silence = PATIENCE + _CONNECT_SECONDS

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._watched(gen), *args, **kwargs)

    def _watched(self, steps: PQGen[T]) -> PQGen[T]:
        """psycopg resumes it several times a second, and says whether the socket is ready."""
        try:
            awaited, heard = next(steps), monotonic()
            while monotonic() - heard < self.silence:
                ready = yield awaited
                awaited, heard = steps.send(ready), monotonic() if ready else heard
        except StopIteration as end:
            result: T = end.value
            return result
        self.pgconn.finish()
        raise _Silent(f"it has not answered for {self.silence:.0f} seconds; send the request again")


def _read_url(url: str) -> dict[str, Any]:
    """libpq would take a part of a password with a bare @ or / for the host or the database, and quote it."""
    if "@" in re.sub(r"^\w+://([^@/]*@)?", "", url).partition("?")[0]:
        raise StoreError("the postgresql:// URL is ambiguous; in a password or a name, write @ as %40 and / as %2F")
    try:
        return conninfo_to_dict(url)
    except psycopg.Error:
        raise StoreError("the postgresql:// URL is malformed") from None  # psycopg's message may quote a password


@attrs.define
class _Session:
    """What belongs to one process. A forked child leaves its parent's alone, and makes its own."""

    pool: ConnectionPool[Connection]
    writers: WriterQueue
    changed: threading.Condition = attrs.Factory(threading.Condition)
    notices: int = 0
    listener: threading.Thread | None = None


class PostgresBackend(SqlBackend):
    """`patience` is how many seconds to wait for another writer."""

    BYTEWISE = '"C"'
    _HAS_TABLE = "SELECT 1 FROM pg_class WHERE relname = ? AND pg_table_is_visible(oid)"
    """`to_regclass` would remember that it is absent, while another process makes it."""
    _OWN_ADDITIONS = (
        'CREATE INDEX IF NOT EXISTS fightlog_names ON fightlog_logs (name COLLATE "C")',
        'CREATE INDEX IF NOT EXISTS fightlog_keys ON fightlog_settings (key COLLATE "C")',
    )

    def __init__(self, url: str, *, connections: int = 8, patience: float = PATIENCE) -> None:
        given = _read_url(url)
        self._name = f"{given.get('dbname', 'PostgreSQL')} on {given.get('host', 'this machine')}"
        self._url = url
        self._connections = connections
        self._patience = patience
        self._settings: dict[str, Any] = {
            "autocommit": True,
            "connect_timeout": given.get("connect_timeout", _CONNECT_SECONDS),
            "client_encoding": "utf8",  # or a SQL_ASCII database answers in bytes
            "prepare_threshold": None,  # behind a pooler, the next transaction may get another session
        }
        self._sessions: dict[int, _Session] = {}
        self._closed = threading.Event()
        with self._explained(), Connection.connect(url, **self._settings) as connection:
            self._prepare(connection)

    @property
    def _session(self) -> _Session:
        if self._closed.is_set():
            raise StoreError(f"the store {self._name} is closed")
        if os.getpid() not in self._sessions:
            pool = ConnectionPool(
                self._url,
                connection_class=Connection,
                kwargs=self._settings,
                min_size=1,
                max_size=self._connections + 1,  # readers get one, however long the writers wait
                open=True,
                configure=self._configure,
                timeout=_CONNECT_SECONDS,
                reconnect_timeout=_CONNECT_SECONDS,
            )
            session = _Session(pool, WriterQueue(self._patience, self._connections))
            if self._sessions.setdefault(os.getpid(), session) is not session:
                pool.close()  # another thread came first
        return self._sessions[os.getpid()]

    def _configure(self, connection: Connection) -> None:
        connection.silence = self._patience + _CONNECT_SECONDS
        # A writer must see what was committed while it waited for the lock, whatever the server's default is.
        connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
        # A pooler may hand over a session on which the listener spoke, and unread notices would pile up.
        connection.add_notify_handler(lambda _: None)

    def _prepare(self, connection: Connection) -> None:
        self._configure(connection)
        query = _querying(connection)
        if not query(self._HAS_TABLE, ("fightlog_settings",)):
            with connection.transaction():
                connection.execute(_locking(None, self._patience))
                for statement in () if query(self._HAS_TABLE, ("fightlog_settings",)) else SCHEMA:
                    query(statement.format(serial="BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY", blob="BYTEA"), ())
                self.add_to_schema(query)
                query("INSERT INTO fightlog_settings VALUES ('format', ?) ON CONFLICT DO NOTHING", (b"%d" % FORMAT,))
        if query("SELECT value FROM fightlog_settings WHERE key = 'format'", ()) != [(b"%d" % FORMAT,)]:
            raise StoreError(f"the store {self._name} does not have format {FORMAT}; upgrade fightlog")
        if not query(self._HAS_TABLE, ("fightlog_tags",)):
            # If the store is read-only or busy, what needs the additions will try again.
            with suppress(psycopg.Error), connection.transaction():
                connection.execute(_locking(None, _PAUSE_SECONDS))
                self.add_to_schema(query)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except psycopg.errors.LockNotAvailable as error:
            raise Locked(f"the store {self._name} is locked by another program; try again") from error
        except psycopg.errors.UntranslatableCharacter as error:
            cause = "the store's database has an encoding that lacks a character of that name"
            raise BadInput(f"{cause}; choose another name, or use a UTF8 database") from error
        except psycopg.Error as error:
            cause = str(error).strip().partition("\n")[0]
            raise StoreError(f"the store {self._name} failed: {cause}") from error

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        pool = self._session.pool
        with self._explained():
            try:
                with pool.connection() as connection:
                    yield connection
            except psycopg.OperationalError as error:
                if error.sqlstate != psycopg.errors.LockNotAvailable.sqlstate and not isinstance(error, PoolTimeout):
                    pool.drain()  # after a restart or a failover, the idle connections are dead too
                raise

    def _query(self, sql: str, values: Sequence[Any]) -> Rows:
        """Every statement that comes here can be run twice, so one that meets a dead connection is."""
        try:
            with self._connection() as connection:
                return _querying(connection)(sql, values)
        except StoreError as error:
            waited = isinstance(error, Locked) or isinstance(error.__cause__, _Silent)
            if waited or not isinstance(error.__cause__, psycopg.OperationalError):
                raise
        with self._connection() as connection:
            return _querying(connection)(sql, values)

    def _transact(self, work: Callable[[Query], object], names: Collection[str] | None) -> None:
        with self._session.writers.turn() as patience, self._connection() as connection:
            with connection.transaction():
                connection.execute(f"{_locking(names, patience)}; {_POST}")
                work(_querying(connection))
            with suppress(psycopg.Error):  # the write stands, and readers also look by themselves
                connection.execute(f"NOTIFY {_CHANNEL}")

    def position(self) -> int:
        return int(self._value(_HORIZON))

    def wait(self, after: int, timeout: float) -> None:
        session = self._session
        with session.changed:
            if session.listener is None:
                session.listener = threading.Thread(target=self._listen, args=[session], daemon=True)
                session.listener.start()
            seen = session.notices
        if self.position() <= after:
            with session.changed:
                session.changed.wait_for(lambda: session.notices != seen, timeout)

    def _listen(self, session: _Session) -> None:
        while not self._closed.is_set():
            try:
                with Connection.connect(self._url, **self._settings) as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    _wake(session)  # for whatever came while nobody listened
                    while not self._closed.is_set():
                        for _ in connection.notifies(timeout=_PAUSE_SECONDS):
                            _wake(session)
            except psycopg.Error:
                self._closed.wait(_PAUSE_SECONDS)

    def close(self) -> None:
        self._closed.set()
        if session := self._sessions.get(os.getpid()):
            _wake(session)
            session.pool.close()


def _wake(session: _Session) -> None:
    with session.changed:
        session.notices += 1
        session.changed.notify_all()


def _locking(names: Collection[str] | None, patience: float) -> str:
    """Statements that lock these logs, always in the same order, or the whole store."""
    if names is None or len(names) > _MOST_LOCKS:
        locks = [f"pg_advisory_xact_lock({_LOCK})"]
    else:
        keys = sorted({zlib.crc32(name.encode()) >> 1 for name in names})
        locks = [f"pg_advisory_xact_lock_shared({_LOCK})", *(f"pg_advisory_xact_lock({_LOCK}, {key})" for key in keys)]
    timeouts = f"SET LOCAL lock_timeout = {max(1, round(1000 * patience))}; SET LOCAL {_IDLE} = '15s'"
    return f"{timeouts}; SELECT {', '.join(locks)}"


def _querying(connection: Connection) -> Query:
    def query(sql: str, values: Sequence[Any]) -> Rows:
        cursor = connection.execute(sql.replace("?", "%s"), values)
        return cursor.fetchall() if cursor.description else []

    return query
