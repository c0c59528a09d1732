"""One store behind several names, processes and threads."""

import os
import socket
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlsplit

import apsw
import psycopg
import pytest

import fightlog
from fightlog.events.stores import writers
from fightlog.events.stores.postgres import PostgresBackend
from fightlog.events.stores.sqlite import SqliteBackend
from tests import cast
from tests.processes import in_a_process


def note(address, text):
    with cast.opened(address) as store:
        print(store.fight("pub").do(f"gm: note {text}").receipt)


@pytest.mark.parametrize(
    "touch",
    [
        lambda store, path: cast.opened(path).close(),
        lambda store, path: store.import_file(path),
        lambda store, path: store.play(path),
        lambda store, path: store.fight("pub").export(path),
        lambda store, path: fightlog.read_sheet(path, "champions"),
    ],
    ids=["open", "import", "play", "export", "sheet"],
)
def test_naming_a_live_store_again_drops_no_lock(tmp_path, touch):
    """With the lock gone, the other process would take itself for the last user, and delete the write-ahead log."""
    (tmp_path / "link").symlink_to(tmp_path / "s")
    with cast.opened(tmp_path / "s") as store:
        fight = cast.started(store)
        with suppress(fightlog.FightlogError):
            touch(store, tmp_path / "link")
        receipts = in_a_process(note, tmp_path / "s", "one")
        receipts += [fight.do("gm: note two").receipt, *in_a_process(note, tmp_path / "s", "three")]
    with cast.opened(tmp_path / "link") as store:
        audit = store.fight("pub").audit(receipts)
    assert (audit.entries, set(cast.statuses(audit).values())) == (5, {"ok"})


def fork_writers(address):
    """The parent closes the store, as one that starts a daemon does, and only then do the children write."""
    store, (closed, closing_) = cast.opened(address), os.pipe()
    fights, children = [cast.started(store, f"f{number}") for number in range(3)], []
    for fight in fights:
        if child := os.fork():
            children.append(child)
            continue
        os.close(closing_)
        os.read(closed, 1)
        for _ in range(20):
            os.write(1, f"{fight.name} {fight.do(f'gm: note {fight.name}').receipt}\n".encode())
        os._exit(0)
    store.close()
    os.close(closing_)
    assert [os.waitpid(child, 0)[1] for child in children] == [0, 0, 0]


def test_a_store_opened_before_a_fork_works_in_the_children(address):
    acknowledged = in_a_process(fork_writers, address)
    with cast.opened(address) as store:
        stored = [f"{name} {entry.receipt}" for name in store.names() for entry in store.fight(name).log(2)]
    assert (len(stored), sorted(stored)) == (60, sorted(acknowledged))


def test_a_reader_in_a_read_only_folder_sees_what_others_write(tmp_path, monkeypatch):
    with cast.opened(tmp_path / "s") as store:
        cast.started(store)
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anywhere
    with cast.opened(tmp_path / "s") as reader:
        monkeypatch.undo()
        assert reader.fight("pub").state().entry == 1
        in_a_process(note, tmp_path / "s", "and gone again")
        assert reader.fight("pub").state().entry == 2
        with cast.opened(tmp_path / "s") as writer:
            writer.fight("pub").do("gm: note still here")
            assert reader.fight("pub").state().entry == 3


def test_a_commit_asks_macos_for_a_full_sync(tmp_path):
    with closing(SqliteBackend(tmp_path / "s")) as backend:
        assert backend._value("PRAGMA fullfsync") == 1


def test_writers_behind_one_that_waited_in_vain_do_not_wait(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(writers, "monotonic", lambda: now[0])
    queue, allowed = writers.WriterQueue(15), []
    for pause in (0, 0.5, 0.5, 5):
        now[0] += pause
        with suppress(writers.Locked), queue.turn() as patience:
            allowed.append(patience)
            raise writers.Locked
    assert allowed == [15, 0, 0, 15]


def test_reads_go_on_while_a_writer_waits_for_the_lock(tmp_path, monkeypatch):
    backend, waiting = SqliteBackend(tmp_path / "s", patience=600), threading.Event()
    with fightlog.Store(backend) as store, ThreadPoolExecutor(2) as pool:
        fight, append = cast.started(store), backend.append
        monkeypatch.setattr(backend, "append", lambda writes: (waiting.set(), append(writes)))
        with closing(apsw.Connection(str(tmp_path / "s"))) as other:
            other.execute("BEGIN IMMEDIATE")
            writing = pool.submit(fight.do, "Mara: end")
            waiting.wait()
            assert pool.submit(lambda: (fight.state().turn, store.position())).result(120) == ("Mara", 2)
        assert writing.result().number == 2


def test_a_locked_postgresql_store_says_so(cluster):
    url = cluster.database()
    with fightlog.Store(PostgresBackend(url, patience=0.05)) as store:
        fight = cast.started(store)
        with psycopg.connect(url) as other:
            other.execute("SELECT pg_advisory_xact_lock(%s)", [int.from_bytes(b"FLOG")])
            with pytest.raises(fightlog.StoreError, match="locked by another program"):
                fight.do("Mara: end")
        assert fight.do("Mara: end").number == 2


@pytest.mark.parametrize("password", ["hun@ter2", "hun/ter2", "12/ter2", "hun@ter2/x", "hun%40ter2"])
def test_no_part_of_a_password_is_shown(cluster, password):
    with pytest.raises(fightlog.StoreError) as caught:
        fightlog.open(cluster.url("absent").replace("test@", f"test:{password}@"))
    assert not any(part in str(caught.value) for part in ("hun", "ter2"))


def test_a_database_with_no_encoding_holds_any_name(cluster):
    with cast.opened(cluster.database("SQL_ASCII")) as store:
        cast.started(store, "Łódź").do("Mara: end", command_id="ż")
        assert (store.names(), store.fights()[0].entries) == (["Łódź"], 3)


def test_a_latin_database_refuses_only_the_names_that_it_cannot_hold(cluster):
    with cast.opened(cluster.database("LATIN1")) as store:
        cast.started(store, "Málaga").do("gm: note Łódź")
        with pytest.raises(fightlog.BadInput, match="UTF8"):
            cast.started(store, "Łódź")
        assert store.names() == ["Málaga"]


def test_behind_pgbouncer_in_transaction_mode(cluster, lacking):
    with cluster.pooled(cluster.database(), lacking) as url, cast.opened(url) as one, cast.opened(url) as two:
        fights = [cast.started(one), two.fight("pub")]
        subscription = fights[0].subscribe(32)
        for number in range(30):
            fights[number % 2].do("gm: roll 1d6")
        threading.Timer(0.05, fights[1].do, ["Mara: end"]).start()
        assert (next(subscription).line, fights[0].audit().ok) == ("Mara: end", True)


def test_a_look_with_pythons_own_sqlite_loses_no_later_commit(tmp_path):
    """It cannot see the locks that this process holds through another SQLite, and would delete the journal."""
    with cast.opened(tmp_path / "s") as store:
        fight = cast.started(store)
        with closing(sqlite3.connect(tmp_path / "s")) as look:
            look.execute("SELECT count(*) FROM fightlog_entries").fetchall()
        receipts = [fight.do("gm: note one").receipt, *in_a_process(note, tmp_path / "s", "two")]
    with cast.opened(tmp_path / "s") as store:
        assert (store.fight("pub").audit(receipts).ok, store.fight("pub").state().entry) == (True, 3)


def test_its_sqlite_has_no_race_in_checkpoints(tmp_path):
    with closing(SqliteBackend(tmp_path / "s")) as backend:
        assert tuple(map(int, backend._value("SELECT sqlite_version()").split("."))) >= (3, 51, 3)


@contextmanager
def relay(url):
    """The same database through a relay. Those of its connections that are open when it is `cut` fall silent."""
    port, links, silent = urlsplit(url).port, [], set()

    def carry(source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if source not in silent:
                    sink.sendall(data)

    def accept(listener):
        with suppress(OSError):
            while ends := (listener.accept()[0], socket.create_connection(("127.0.0.1", port))):
                links.extend(ends)
                for way in (ends, ends[::-1]):
                    threading.Thread(target=carry, args=way, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, args=[listener], daemon=True).start()
        try:
            yield url.replace(f":{port}/", f":{listener.getsockname()[1]}/"), lambda: silent.update(links)
        finally:
            for link in links:
                with link, suppress(OSError):
                    link.shutdown(socket.SHUT_RDWR)


def test_a_postgresql_connection_that_goes_silent_is_given_up(cluster):
    with ThreadPoolExecutor(1) as pool, relay(cluster.database()) as (url, cut):
        store = fightlog.Store(PostgresBackend(url, patience=0.05))
        fight = cast.started(store)
        cut()
        with pytest.raises(fightlog.StoreError, match="has not answered"):
            pool.submit(fight.do, "Mara: end").result(60)
        assert fight.do("Mara: end").number == 2
        store.close()
