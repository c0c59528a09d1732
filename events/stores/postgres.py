"""The store for more than one machine.

Writers take one lock for the length of their transaction. A sequence alone would let a later position commit before
an earlier one, and a reader who had passed it would never see that entry. NOTIFY only wakes readers.
"""

import os
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import attrs
import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool

from fightlog.events.errors import BadInput, StoreError
from fightlog.events.stores.protocol import FORMAT
from fightlog.events.stores.sql import SCHEMA, Query, Rows, SqlBackend
from fightlog.events.stores.writers import PATIENCE, Locked, WriterQueue

_LOCK = int.from_bytes(b"FLOG")
_CHANNEL = "fightlog"
_CONNECT_SECONDS = 5
_PAUSE_SECONDS = 0.25
_BEGIN = f"""SET LOCAL lock_timeout = {{}}; SET LOCAL idle_in_transaction_session_timeout = '15s';
    SELECT pg_advisory_xact_lock({_LOCK}); NOTIFY {_CHANNEL}"""

Connection = psycopg.Connection[Any]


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

    pool: ConnectionPool
    writers: WriterQueue
    changed: threading.Condition = attrs.Factory(threading.Condition)
    notices: int = 0
    listener: threading.Thread | None = None


class PostgresBackend(SqlBackend):
    """`patience` is how many seconds to wait for another writer."""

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
        with self._explained(), psycopg.connect(url, **self._settings) as connection:
            self._prepare(connection)

    @property
    def _session(self) -> _Session:
        if self._closed.is_set():
            raise StoreError(f"the store {self._name} is closed")
        if os.getpid() not in self._sessions:
            pool = ConnectionPool(
                self._url,
                kwargs=self._settings,
                min_size=1,
                max_size=self._connections,
                open=True,
                configure=_configure,
                timeout=_CONNECT_SECONDS,
                reconnect_timeout=_CONNECT_SECONDS,
            )
            if self._sessions.setdefault(os.getpid(), _Session(pool, WriterQueue(self._patience))).pool is not pool:
                pool.close()  # another thread came first
        return self._sessions[os.getpid()]

    def _prepare(self, connection: Connection) -> None:
        _configure(connection)
        query = _querying(connection)
        absent = "SELECT 1 WHERE to_regclass('fightlog_settings') IS NULL"
        if query(absent, ()):
            with connection.transaction():
                _take_the_lock(connection, self._patience)
                for statement in SCHEMA if query(absent, ()) else ():
                    query(statement.format(serial="BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY", blob="BYTEA"), ())
                query("INSERT INTO fightlog_settings VALUES ('format', ?) ON CONFLICT DO NOTHING", (b"%d" % FORMAT,))
        if query("SELECT value FROM fightlog_settings WHERE key = 'format'", ()) != [(b"%d" % FORMAT,)]:
            raise StoreError(f"the store {self._name} does not have format {FORMAT}; upgrade fightlog")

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
            except psycopg.OperationalError:
                pool.check()  # after a restart of the server, the idle connections are dead too
                raise

    def _query(self, sql: str, values: Sequence[Any]) -> Rows:
        """Every statement that comes here can be run twice, so one that meets a dead connection is."""
        try:
            with self._connection() as connection:
                return _querying(connection)(sql, values)
        except StoreError as error:
            if isinstance(error, Locked) or not isinstance(error.__cause__, psycopg.OperationalError):
                raise
        with self._connection() as connection:
            return _querying(connection)(sql, values)

    def _exclusively(self, work: Callable[[Query], object]) -> None:
        with self._session.writers.turn() as patience, self._connection() as connection, connection.transaction():
            _take_the_lock(connection, patience)
            work(_querying(connection))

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
                with psycopg.connect(self._url, **self._settings) as connection:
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


def _configure(connection: Connection) -> None:
    # A writer must see what was committed while it waited for the lock, whatever the server's default is.
    connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
    # A pooler may hand over a session on which the listener spoke, and unread notices would pile up.
    connection.add_notify_handler(lambda _: None)


def _take_the_lock(connection: Connection, patience: float) -> None:
    connection.execute(_BEGIN.format(max(1, round(1000 * patience))))


def _querying(connection: Connection) -> Query:
    def query(sql: str, values: Sequence[Any]) -> Rows:
        cursor = connection.execute(sql.replace("?", "%s"), values)
        return cursor.fetchall() if cursor.description else []

    return query
