"""Nothing acknowledged is lost, and nothing is half written."""

import multiprocessing
import os
import resource
import signal
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import apsw
import pytest

import fightlog
from fightlog.events.stores.sqlite import SqliteBackend
from tests import cast
from tests.processes import in_a_process
from tests.serving import until


def write_for_ever(path, pipe):
    """Three threads on three fights, so that commits are shared or overlap."""

    def write(fight):
        while True:
            for receipt in (fight.do("gm: roll 3d6").receipt, fight.script("gm: note one", "gm: note two")[-1].receipt):
                with speaking:
                    pipe.send(f"{fight.name} {receipt}")

    speaking = threading.Lock()
    with cast.opened(path) as store, ThreadPoolExecutor(3) as pool:
        list(pool.map(write, map(store.fight, "abc")))


def kill_writers(path):
    random, context = Random(1), multiprocessing.get_context("fork")
    for number in range(200):
        ours, theirs = context.Pipe(duplex=False)
        writer = context.Process(target=write_for_ever, args=(path, theirs))
        writer.start()
        theirs.close()
        if number % 5:  # the others die while they open the store, or recover it
            print(ours.recv(), flush=True)
        time.sleep(random.random() * 0.004)
        writer.kill()
        writer.join()
        assert writer.exitcode == -signal.SIGKILL
        try:
            while True:
                print(ours.recv(), flush=True)
        except EOFError:
            ours.close()


def test_200_kills_of_a_writer_at_random_moments(address):
    with cast.opened(address) as store:
        for name in "abc":
            cast.started(store, name)
    acknowledged = [line.split() for line in in_a_process(kill_writers, address)]
    assert len(acknowledged) >= 160  # four writers in five are let live until their first receipt
    with cast.opened(address) as store:
        until(lambda: len(store._catalog.backend.feed(0, 10**6)) == sum(each.entries for each in store.fights()))
        for fight in map(store.fight, "abc"):
            lines, receipts = (
                [entry.line for entry in fight.log()],
                [r for name, r in acknowledged if name == fight.name],
            )
            assert set(cast.statuses(fight.audit([fight.entry(0).receipt, *receipts])).values()) == {"ok"}
            assert lines.count("gm: note one") == lines.count("gm: note two")


def write_some(path, writer):
    with cast.opened(path) as store:
        try:
            fight = cast.started(store)
        except fightlog.NameTaken:
            fight = store.fight("pub")
        return [fight.do("gm: roll 1d6", command_id=f"{writer}-{number}").receipt for number in range(25)]


def eight_writers(path):
    with multiprocessing.get_context("fork").Pool(8) as pool:
        for receipts in pool.starmap(write_some, [(path, writer) for writer in range(8)], chunksize=1):
            print(*receipts, sep="\n")


def test_eight_writers_on_one_store_that_does_not_exist_yet(address):
    acknowledged = in_a_process(eight_writers, address)
    with cast.opened(address) as store:
        audit = store.fight("pub").audit(acknowledged)
    assert (len(set(acknowledged)), audit.entries, set(cast.statuses(audit).values())) == (200, 202, {"ok"})


def fill_the_disk(path):
    """A cap on the size of files makes writes fail part of the way through, as a full disk does."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    with cast.opened(path) as store:
        fight = store.fight("pub")
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))
        with pytest.raises(fightlog.StoreError, match="disk"):  # noqa: PT012
            while True:
                print(fight.do(f"gm: note {'x' * 1500}").receipt)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, resource.RLIM_INFINITY))
        for write in (fight.export, fight.report):
            with pytest.raises(fightlog.StoreError, match="cannot be written"):
                write(f"{path}.old")
        with pytest.raises(fightlog.StoreError):
            store.backup(f"{path}.backup")
        resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        print(fight.do("gm: note room again").receipt)


def test_a_full_disk_loses_nothing_and_leaves_no_half_file(tmp_path):
    with cast.opened(tmp_path / "s") as store:
        cast.started(store)
    (tmp_path / "s.old").write_text("the earlier file")
    acknowledged = in_a_process(fill_the_disk, tmp_path / "s")
    with cast.opened(tmp_path / "s") as store:
        audit = store.fight("pub").audit(acknowledged)
    assert (audit.entries, set(cast.statuses(audit).values())) == (len(acknowledged) + 2, {"ok"})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["s", "s.old"]
    assert (tmp_path / "s.old").read_text() == "the earlier file"


def use_without_write_access(folder):
    with cast.opened(f"{folder}/s") as store:  # load every module first: the other user may not be able to
        store.fight("pub").accepts("Mara: end")
        store.fight("pub").audit()
    os.chdir(folder)
    os.chmod("s", 0o444)
    os.chmod(".", 0o555)
    if os.geteuid() == 0:
        os.chroot(".")
        os.setuid(65534)
    with cast.opened("s") as store:
        print(store.fight("pub").state().turn)
        with pytest.raises(fightlog.StoreError, match="read-only"):
            store.fight("pub").do("Mara: end")


def test_a_read_only_store_can_be_read(tmp_path):
    with cast.opened(tmp_path / "s") as store:
        cast.started(store)
    assert in_a_process(use_without_write_access, tmp_path) == ["Mara"]


def test_a_locked_store_says_so_and_works_once_it_is_free(tmp_path):
    with fightlog.Store(SqliteBackend(tmp_path / "s", patience=0.05)) as store:
        fight = cast.started(store)
        with closing(apsw.Connection(str(tmp_path / "s"))) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(fightlog.StoreError, match="locked by another program"):
                fight.do("Mara: end")
            assert fight.state().turn == "Mara"
        assert fight.do("Mara: end").number == 2


def foreign(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE recipes (name)")


def newer(path):
    cast.opened(path).close()
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (foreign, "another program's database"),
        (newer, "upgrade fightlog"),
        (lambda path: path.write_text("a shopping list\n" * 20), "not a fightlog store"),
        (lambda path: path.write_text("x"), "not a fightlog store"),
        (lambda path: path.write_bytes(b"fightlog export 2\n"), "upgrade fightlog"),
    ],
)
def test_what_is_no_store_of_this_format_is_left_alone(tmp_path, make, message):
    make(tmp_path / "s")
    before = (tmp_path / "s").read_bytes()
    with pytest.raises(fightlog.StoreError, match=message):
        fightlog.open(tmp_path / "s")
    assert ((tmp_path / "s").read_bytes(), os.listdir(tmp_path)) == (before, ["s"])


@pytest.mark.parametrize("name", ["no/such/folder.db", ".", "nul\0", "mysql://host/db"])
def test_an_address_that_cannot_be_a_store(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(fightlog.StoreError):
        fightlog.open(name)
