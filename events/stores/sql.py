"""What the SQLite and PostgreSQL stores share: the same tables, read and written by the same statements."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import starmap
from typing import Any

from fightlog.events.chain import Record
from fightlog.events.errors import StoreError
from fightlog.events.stores.protocol import PAGE, LogInfo, Positioned, Snapshot, Write, misfit, pack_parts, to_record

Rows = list[Any]
Query = Callable[[str, Sequence[Any]], Rows]

SCHEMA = (
    """CREATE TABLE fightlog_logs (
        key {serial}, name TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, id TEXT NOT NULL, parent TEXT, secret {blob})""",
    """CREATE TABLE fightlog_entries (
        position {serial}, log BIGINT NOT NULL, number BIGINT NOT NULL,
        hash {blob} NOT NULL, public {blob} NOT NULL, sealed {blob}, command TEXT, UNIQUE (log, number))""",
    "CREATE INDEX fightlog_commands ON fightlog_entries (log, command) WHERE command IS NOT NULL",
    """CREATE TABLE fightlog_snapshots (
        log BIGINT NOT NULL, number BIGINT NOT NULL, data {blob} NOT NULL, PRIMARY KEY (log, number))""",
    "CREATE TABLE fightlog_settings (key TEXT PRIMARY KEY, value {blob} NOT NULL)",
)

_LOG = "(SELECT key FROM fightlog_logs WHERE name = ?)"
_HEAD = "SELECT key, (SELECT max(number) + 1 FROM fightlog_entries WHERE log = key) FROM fightlog_logs WHERE name = ?"
_READ = f"""SELECT number, hash, public, sealed FROM fightlog_entries
    WHERE log = {_LOG} AND number >= ? AND number < ? ORDER BY number LIMIT ?"""
_INSERT = "INSERT INTO fightlog_entries (log, number, hash, public, sealed, command) VALUES (?, ?, ?, ?, ?, ?)"
_SNAPSHOT = (
    f"SELECT number, data FROM fightlog_snapshots WHERE log = {_LOG} AND number <= ? ORDER BY number DESC LIMIT 1"
)
_FEED = """SELECT position, name, kind, id, parent, number, hash, public, sealed
    FROM fightlog_entries JOIN fightlog_logs ON key = log WHERE position > ? ORDER BY position LIMIT ?"""


class SqlBackend(ABC):
    @abstractmethod
    def _query(self, sql: str, values: Sequence[Any]) -> Rows:
        """Run one statement that only reads, with `?` for each value, in a transaction of its own."""

    @abstractmethod
    def _exclusively(self, work: Callable[[Query], object]) -> None:
        """Run `work` in a transaction that no other writer overlaps, so that positions become visible in order."""

    def _value(self, sql: str, *values: Any) -> Any:
        rows = self._query(sql, values)
        return rows[0][0] if rows else None

    def append(self, writes: Sequence[Write]) -> None:
        def work(query: Query) -> None:
            for write in writes:
                _write(query, write)

        self._exclusively(work)

    def logs(self) -> list[LogInfo]:
        return list(starmap(LogInfo, self._query("SELECT name, kind, id, parent FROM fightlog_logs ORDER BY key", ())))

    def log(self, name: str) -> LogInfo | None:
        rows = self._query("SELECT name, kind, id, parent FROM fightlog_logs WHERE name = ?", (name,))
        return LogInfo(*rows[0]) if rows else None

    def size(self, name: str) -> int:
        rows = self._query(_HEAD, (name,))
        return (rows[0][1] or 0) if rows else 0

    def read(self, name: str, start: int, stop: int) -> Iterator[Record]:
        page = PAGE
        while start < stop:
            try:
                rows = self._query(_READ, (name, start, stop, page))
            except StoreError:
                if page == 1:
                    raise
                page = 1  # a damaged page of the database: give every record that lies before it
                continue
            yield from starmap(to_record, rows)
            if len(rows) < page:
                return
            start = rows[-1][0] + 1

    def find(self, name: str, key: str) -> int | None:
        """The `+ 0` keeps the planner on the index of commands; it would otherwise walk the whole log backwards."""
        sql = f"SELECT max(number + 0) FROM fightlog_entries WHERE log = {_LOG} AND command = ?"
        number: int | None = self._value(sql, name, key)
        return number

    def secret(self, name: str) -> bytes | None:
        secret: bytes | None = self._value("SELECT secret FROM fightlog_logs WHERE name = ?", name)
        return secret

    def snapshot(self, name: str, at_most: int) -> Snapshot | None:
        rows = self._query(_SNAPSHOT, (name, at_most))
        return Snapshot(*rows[0]) if rows else None

    def feed(self, after: int, limit: int) -> list[Positioned]:
        rows = self._query(_FEED, (after, limit))
        return [Positioned(row[0], LogInfo(*row[1:5]), to_record(*row[5:])) for row in rows]

    def position(self) -> int:
        return self._value("SELECT max(position) FROM fightlog_entries") or 0

    def setting(self, key: str) -> bytes | None:
        value: bytes | None = self._value("SELECT value FROM fightlog_settings WHERE key = ?", key)
        return value

    def settings(self, prefix: str) -> dict[str, bytes]:
        sql = "SELECT key, value FROM fightlog_settings WHERE substr(key, 1, ?) = ?"
        return dict(self._query(sql, (len(prefix), prefix)))

    def claim(self, key: str, value: bytes) -> bytes:
        sql = "INSERT INTO fightlog_settings VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._exclusively(lambda query: query(sql, (key, value)))
        return self.setting(key) or value

    def forget(self, key: str) -> None:
        self._exclusively(lambda query: query("DELETE FROM fightlog_settings WHERE key = ?", (key,)))


def _write(query: Query, write: Write) -> None:
    info = write.log
    found = query(_HEAD, (info.name,))
    if error := misfit(write, (found[0][1] or 0) if found else None):
        raise error
    if not found:
        sql = "INSERT INTO fightlog_logs (name, kind, id, parent) VALUES (?, ?, ?, ?)"
        query(sql, (info.name, info.kind, info.id, info.parent))
        found = query(_HEAD, (info.name,))
    log, keys = found[0][0], dict(write.keys)
    for number, hash, public, sealed in write.records:
        query(_INSERT, (log, number, hash, public, pack_parts(sealed), keys.get(number)))
    for snapshot in write.snapshots:
        query("INSERT INTO fightlog_snapshots VALUES (?, ?, ?) ON CONFLICT DO NOTHING", (log, *snapshot))
    if write.secret:
        query("UPDATE fightlog_logs SET secret = ? WHERE key = ?", (write.secret, log))
