"""Tags, pages and deletion, on every kind of store."""

import sqlite3
from contextlib import closing
from random import Random

import psycopg
import pytest

import fightlog
from fightlog.api.replies import Answer
from fightlog.events.stores.memory import MemoryBackend
from fightlog.events.stores.protocol import Backend
from tests import cast
from tests.cast import MARA, OX


@pytest.fixture(params=["memory", "sqlite", "postgresql"])
def store(request, tmp_path):
    address = {"memory": ":memory:", "sqlite": tmp_path / "s"}.get(request.param)
    with cast.opened(address or request.getfixturevalue("cluster").database()) as opened:
        yield opened


def names(listings):
    return [each.name for each in listings]


def check_pages(store):
    for name, tags in [("b-1", ["x"]), ("a-1", ["x", "y"]), ("b-2", []), ("a-2", ["y"])]:
        cast.started(store, name, tags=tags)
    store.new_campaign("a-saga", ruleset="brawl")
    store.fight("b-1").branch(name="a-3")
    assert names(store.fights()) == ["b-1", "a-3", "a-1", "b-2", "a-2"]
    assert names(store.fights(limit=2)) + names(store.fights(limit=9, after="a-1")) == store.names()
    assert names(store.fights(tag="x")) == ["b-1", "a-1", "a-3"]
    assert names(store.fights(tag=["y", "x"])) == ["a-1"]
    assert names(store.fights(prefix="a-", after="a-1")) == ["a-2", "a-3"]
    assert [(each.parent, each.tags) for each in store.fights(prefix="a-", tag="x", after="a-1")] == [("b-1", ("x",))]
    with pytest.raises(fightlog.NotFound, match="first page"):
        store.fights(after="nobody")


def test_pages_by_tag_and_prefix(store):
    check_pages(store)


def test_a_backend_with_only_the_released_methods_has_pages_too():
    inner = MemoryBackend()
    released = {name: staticmethod(getattr(inner, name)) for name in vars(Backend) if not name.startswith("_")}
    store = fightlog.Store(type("Released", (), released)(), rulesets=[cast.RULESET])
    check_pages(store)
    with pytest.raises(fightlog.StoreError, match="cannot delete"):
        store.delete("a-1")


def test_a_bad_tag_stores_no_fight(store):
    with pytest.raises(fightlog.BadInput):
        cast.started(store, tags=["fine", " "])
    assert store.names() == []


def test_a_deleted_fight_leaves_nothing_and_its_name_is_free(store):
    fight = cast.started(store, tags=["x"])
    fight.branch(name="b").branch(name="bb")
    fight.script(*["gm: note x"] * 20)
    token, kept = store.tokens.issue(fight.seat("alice")), store.tokens.issue(store.fight("b"))
    store.replies.once("key", b"", lambda _: Answer(fight.state().to_json(), fight.identity))
    position, backend = store.position(), store._catalog.backend
    assert store.delete("pub").branches == ("b", "bb")
    assert (store.tokens.grant(token), store.tokens.grant(kept).fight, backend.settings("answer")) == (None, "b", {})
    assert (store.names(), store.fight("bb").audit().ok) == (["b", "bb"], True)
    again = cast.started(store, fighters=[OX], players={})
    assert (again.tags(), backend.snapshot("pub", 99), list(again.state().fighters)) == ([], None, ["Ox"])
    assert [(each.fight, each.entry.number) for each in store.subscribe(position).poll()] == [("pub", 0), ("pub", 1)]
    stale = [lambda: fight.state(0), lambda: fight.signed_receipt(0), fight.tags, lambda: store.tokens.issue(fight)]
    for use in (
        *stale,
        fight.state,
        lambda: fight.do("gm: note x"),
        lambda: list(fight.log()),
        fight.export_bytes,
        fight.audit,
    ):
        with pytest.raises(fightlog.NotFound, match="deleted"):
            use()


def test_a_deleted_secret_is_in_no_file(tmp_path):
    with cast.opened(tmp_path / "s") as store:
        cast.started(store, "other")
        cast.started(store).do("gm: note the-butler-did-it secret=true")
        assert any(b"the-butler" in path.read_bytes() for path in tmp_path.iterdir())
        store.delete("pub")
        assert not any(b"the-butler" in path.read_bytes() for path in tmp_path.iterdir())


def test_a_campaigns_audit_reports_a_deletion_even_in_a_backup(store, tmp_path):
    campaign = store.new_campaign("saga", ruleset="brawl")
    campaign.enlist(MARA)
    campaign.new_fight("one", fighters=["Mara"])
    cast.started(store, tags=["x"])
    store.delete("one")
    store.backup(tmp_path / "copy")
    with cast.opened(tmp_path / "copy") as copy:
        audits = [each.campaign("saga").audit() for each in (store, copy)]
        assert copy.fight("pub").tags() == ["x"]
    assert [(each.ok, each.fights["one"].detail) for each in audits] == [(False, "it was deleted from this store")] * 2
    assert "saga" in campaign.report_html()
    assert list(campaign.new_fight("two", fighters=["Mara"]).state().fighters) == ["Mara"]


def test_a_store_of_the_first_release_gains_its_tags_and_indexes(address):
    with cast.opened(address) as store:
        receipt = cast.started(store).state().receipt
    connect = (
        (lambda: psycopg.connect(address, autocommit=True)) if "://" in address else lambda: sqlite3.connect(address)
    )
    with closing(connect()) as database:
        for addition in (
            "TABLE fightlog_tags",
            *(f"INDEX IF EXISTS fightlog_{each}" for each in ("ids", "parents", "names", "keys")),
        ):
            database.execute(f"DROP {addition}")
    with cast.opened(address) as store:
        store.fight("pub").set_tags(["old"])
        assert (names(store.fights(tag="old")), store.fight("pub").audit([receipt]).ok) == (["pub"], True)
    with closing(connect()) as database:
        database.execute("DROP INDEX fightlog_ids")


def test_deleting_a_copy_frees_no_character_and_a_link_between_fights_stays(store, tmp_path):
    campaign = store.new_campaign("saga", ruleset="brawl")
    campaign.enlist(MARA)
    first = campaign.new_fight("one", fighters=["Mara"])
    first.export(tmp_path / "x")
    store.import_file(tmp_path / "x", name="copy")
    store.delete("copy")
    with pytest.raises(fightlog.Refused, match="Finish and record one"):
        campaign.new_fight("two", fighters=["Mara"])
    first.branch(name="b").adopt()
    store.fight("b").branch(name="c").adopt()
    with pytest.raises(fightlog.Refused, match="delete one first"):
        store.delete("b")
    store.delete("c")
    assert [each.replaced_by for each in store.fights()] == ["b", None]


def fill(path):
    """Forty fights, with their rows mixed on the pages."""
    random = Random(1)
    with cast.opened(path) as store:
        fights = [cast.started(store, f"f{number}") for number in range(40)]
        for _ in range(2000):
            fight = random.choice(fights)
            line = f"gm: note <{fight.name}> {'y' * random.randrange(200)} secret=true"
            fight.do(line, command_id=f"<{fight.name}>{random.getrandbits(120)}")
    return [fight.name for fight in random.sample(fights, 40)]


def test_no_command_id_or_secret_outlives_its_fight_when_rows_move_between_pages(tmp_path):
    for name in fill(tmp_path / "s"):
        with cast.opened(tmp_path / "s") as store:
            store.delete(name)
        assert f"<{name}>".encode() not in (tmp_path / "s").read_bytes()


def test_nor_does_a_copy_that_an_earlier_release_left_in_the_file(tmp_path):
    with cast.opened(tmp_path / "s") as store:
        cast.started(store)
    with closing(sqlite3.connect(tmp_path / "s")) as database, database:
        database.execute("PRAGMA secure_delete = OFF")
        database.execute("INSERT INTO fightlog_settings VALUES ('x', ?)", [b"left behind " * 900])
        database.execute("DELETE FROM fightlog_settings WHERE key IN ('x', 'scrubbed')")
    assert b"left behind" in (tmp_path / "s").read_bytes()
    with cast.opened(tmp_path / "s") as store:
        store.delete("pub")
    assert b"left behind" not in (tmp_path / "s").read_bytes()
