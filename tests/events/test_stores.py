import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import NoneType

import apsw
import psycopg
import pytest

import fightlog
from fightlog.events.chain import Record
from fightlog.events.errors import Conflict
from fightlog.events.stores.memory import MemoryBackend
from fightlog.events.stores.postgres import PostgresBackend
from fightlog.events.stores.protocol import LogInfo, Write
from fightlog.events.stores.sqlite import SqliteBackend
from fightlog.testing import StoreContract
from tests.serving import until


class TestMemory(StoreContract):
    @pytest.fixture
    def backend(self):
        return MemoryBackend()


class TestSqlite(StoreContract):
    @pytest.fixture
    def backend(self, tmp_path):
        with closing(SqliteBackend(tmp_path / "store.db")) as backend:
            yield backend

    def test_it_is_durable_and_private(self, backend, tmp_path):
        backend.append([Write(LogInfo("a", "fight", "1"), [Record(0, b"h", b"p", ())])])
        assert [backend._value(f"PRAGMA {name}") for name in ("journal_mode", "synchronous")] == ["wal", 2]
        assert {path.name: path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {
            "store.db": 0o600,
            "store.db-wal": 0o600,
            "store.db-shm": 0o600,
        }

    def test_waiting_writes_share_one_commit_and_a_conflict_fails_no_other(self, backend, tmp_path):
        logs, record = [LogInfo(f"log {n}", "fight", str(n)) for n in range(6)], Record(1, b"h", b"p", ())
        backend.append([Write(log, [record._replace(number=0)]) for log in logs])
        batches, commit = [], backend._group._commit
        backend._group._commit = lambda jobs: (batches.append(len(jobs)), commit(jobs))
        half_bad = [Write(logs[5], [record]), Write(logs[0], [record])]
        with (
            closing(apsw.Connection(str(tmp_path / "store.db"))) as other,
            ThreadPoolExecutor(7) as pool,
        ):
            other.execute("BEGIN IMMEDIATE")
            writes = [pool.submit(backend.append, [Write(logs[0], [record])])]
            until(lambda: batches)
            writes += [pool.submit(backend.append, [Write(log, [record])]) for log in logs[:5]]
            writes.append(pool.submit(backend.append, half_bad))
            until(lambda: len(backend._group._waiting) == 6)
            assert not any(each.done() for each in writes)
            other.execute("ROLLBACK")
        assert [type(each.exception()) for each in writes] == [NoneType, Conflict, *[NoneType] * 4, Conflict]
        assert (batches, [backend.size(log.name) for log in logs]) == ([1, 6], [2, 2, 2, 2, 2, 1])


class TestPostgres(StoreContract):
    @pytest.fixture
    def backend(self, cluster):
        with closing(PostgresBackend(cluster.database())) as backend:
            yield backend

    def test_a_slow_transaction_holds_up_no_writer_and_no_reader_passes_it(self, backend):
        """With a bare sequence the quick writer would show position 2 first, and a reader would skip position 1."""
        written, release = threading.Event(), threading.Event()

        class Stalling(list):
            def __iter__(self):
                yield from super().__iter__()
                written.set()
                release.wait(60)

        def write(name, kind):
            backend.append([Write(LogInfo(name, "fight", name), kind([Record(0, b"h", b"p", ())]))])

        slow = threading.Thread(target=write, args=("slow", Stalling))
        slow.start()
        written.wait(60)
        write("quick", list)
        early = (backend.size("quick"), backend.size("slow"), backend.feed(0, 9), backend.position())
        release.set()
        slow.join()
        assert (early, [found.log.name for found in backend.feed(0, 9)]) == ((1, 0, [], 0), ["slow", "quick"])

    def test_a_newer_format_is_refused(self, cluster):
        url = cluster.database()
        PostgresBackend(url).close()
        with psycopg.connect(url) as connection:
            connection.execute("UPDATE fightlog_settings SET value = '2' WHERE key = 'format'")
        with pytest.raises(fightlog.StoreError, match="upgrade fightlog"):
            PostgresBackend(url)

    def test_an_error_never_shows_the_password(self, cluster):
        for url in (cluster.url("absent"), cluster.url("absent?no_such_option=1")):
            with pytest.raises(fightlog.StoreError) as caught:
                fightlog.open(url.replace("test@", "test:hunter2@"))
            assert "hunter2" not in str(caught.value)
