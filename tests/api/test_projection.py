import shelve

from fightlog.events import Damaged
from tests import cast


def damage(total, entry):
    return total + sum(event.amount for event in entry.events if isinstance(event, Damaged))


def test_a_total_stays_right_under_undo_branch_adoption_import_and_deletion(store, fight, tmp_path):
    def totals():
        with shelve.open(str(tmp_path / "totals")) as saved:
            found = store.projection(damage, 0, saved).catch_up()
        assert found == store.projection(damage, 0).catch_up()
        return found

    first = fight.do("gm: damage Ox 3").number
    fight.do("gm: damage Ox 7")
    assert totals() == {"pub": 10}
    branch = fight.branch(at=first, name="fixed", do=["gm: damage Ox 1"])
    fight.export(tmp_path / "x")
    store.import_file(tmp_path / "x", name="again")
    assert totals() == {"pub": 10}
    undo = fight.undo()
    assert totals() == {"pub": 3}
    fight.undo(to=undo.number - 1)
    assert totals() == {"pub": 10}
    branch.adopt()
    assert totals() == {"fixed": 4}
    store.delete("again")
    store.delete("pub")
    assert totals() == {"fixed": 4}


def test_entries_that_are_fed_again_after_a_crash_count_once(store, fight):
    saved = {}
    fight.do("gm: damage Ox 3")
    store.projection(damage, 0, saved).catch_up()
    del saved["/position"]
    assert store.projection(damage, 0, saved).catch_up() == {"pub": 3}


def test_copies_are_marked(store, fight, tmp_path):
    branch = fight.branch(name="b")
    fight.export(tmp_path / "x")
    store.import_file(tmp_path / "x", name="again")
    store.fight("again").do("gm: note x")
    updates = store.subscribe().poll()
    copied = {name: [each.copied for each in updates if each.fight == name] for name in store.names()}
    assert copied == {"pub": [False] * 2, "b": [True, True, False], "again": [True, True, False, False]}
    assert {each.fight: each.log_id for each in updates} == {"pub": fight.id, "b": branch.id, "again": fight.id}


def test_it_starts_over_in_a_restored_backup(store, fight, tmp_path):
    saved = {}
    cast.started(store, "gone")
    fight.do("gm: damage Ox 3")
    store.delete("gone")
    store.projection(damage, 0, saved).catch_up()
    store.backup(tmp_path / "copy")
    with cast.opened(tmp_path / "copy") as copy:
        copy.fight("pub").do("gm: damage Ox 1")
        assert copy.projection(damage, 0, saved).catch_up() == {"pub": 4}
