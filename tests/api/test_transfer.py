import threading

import pytest

import fightlog
from tests import cast
from tests.cast import events, statuses


def keys(fight):
    return [key["key"] for entry in fight.log() for key in events(entry, "key-revealed")]


def test_a_fight_moves_between_stores_in_mid_action_and_is_played_on_with_new_dice(fight, address, tmp_path):
    fight.do("Mara: swing Tobin", command_id="m1")
    fight.export(tmp_path / "x")
    with cast.opened(address) as other:
        assert other.import_file(tmp_path / "x", name="moved") == ["moved"]
        moved = other.fight("moved")
        with pytest.raises(fightlog.Refused, match="cannot sign"):
            moved.signed_receipt()
        assert moved.do("Mara: swing Tobin", command_id="m1").number == 2
        cast.refused(moved, "Ox: end", "not-your-turn")
        for each in (fight, moved):
            each.do("Tobin: pass")
        audit = moved.audit([fight.signed_receipt(2), moved.signed_receipt()])
        assert (set(statuses(audit).values()), len(audit.chains), len(audit.host_keys)) == ({"ok"}, 2, 2)
        assert keys(moved) != keys(fight)
        with pytest.raises(fightlog.NameTaken):
            other.import_file(tmp_path / "x", name="moved")


def test_a_players_export_can_be_imported_but_not_played(store, fight, tmp_path):
    fight.do("Mara: swing Tobin | attack=1,1")
    fight.seat("bob").export(tmp_path / "x")
    store.import_file(tmp_path / "x", name="copy")
    cast.refused(store.fight("copy"), "Tobin: pass", "incomplete-log")


def test_a_backup_has_no_dice_secret_and_a_restored_fight_reuses_no_key(address, tmp_path):
    with cast.opened(address) as store:
        fight = cast.started(store)
        cast.play_on(fight, 4)
        token = store.tokens.issue(None)
        store.backup(tmp_path / "backup")
        before = set(keys(fight))
        cast.play_on(fight, 4)
        revealed_since, secret = set(keys(fight)) - before, store._catalog.backend.secret("pub")
    assert secret[1:] not in (tmp_path / "backup").read_bytes()
    assert (tmp_path / "backup").stat().st_mode & 0o777 == 0o600
    with cast.opened(tmp_path / "backup") as restored:
        cast.play_on(restored.fight("pub"), 4)
        new = set(keys(restored.fight("pub"))) - before
        assert new
        assert revealed_since
        assert not new & revealed_since
        assert (restored.fight("pub").audit().ok, restored.tokens.grant(token)) == (True, None)


def test_a_backup_of_a_live_store_is_one_moment_of_it(tmp_path):
    with cast.opened(tmp_path / "s") as store:
        fight, done = cast.started(store), threading.Event()

        def write():
            for number in range(40):
                fight.branch(at=1, name=f"b{number}").adopt()
            done.set()

        threading.Thread(target=write).start()
        number = 0
        while not done.is_set() or not number:
            number += 1
            store.backup(tmp_path / f"{number}.db")
            with cast.opened(tmp_path / f"{number}.db") as copy:
                adopted = [name for name in copy.names()[1:] if events(copy.fight(name).entry(), "adopted")]
                assert len(adopted) == copy.fight("pub").state().entry - 1


def test_nothing_overwrites_a_store(tmp_path):
    with cast.opened(tmp_path / "s") as store:
        fight = cast.started(store)
        for write in (store.backup, fight.export, fight.report):
            with pytest.raises(fightlog.StoreError, match="will not be overwritten"):
                write(tmp_path / "s")
    with pytest.raises(fightlog.StoreError, match="will not be overwritten"):
        cast.started(cast.opened(":memory:")).export(tmp_path / "s")


def test_a_damaged_export_is_salvaged_up_to_the_damage_and_played_on(fight, tmp_path):
    fight.script("Mara: end", "gm: note damaged here", "Tobin: end")
    (tmp_path / "x").write_bytes(b"".join(fight.export_bytes()).replace(b"damaged here", b"DAMAGED HERE"))
    with cast.opened(tmp_path / "x") as export:
        (saved,) = export.salvage(tmp_path / "saved")
    assert (saved.entries, "from entry 3 on" in saved.damage) == (3, True)
    with cast.opened(tmp_path / "saved") as store:
        store.fight("pub").script("Tobin: swing Mara")
        assert (store.fight("pub").audit().ok, len(store.fight("pub").audit().chains)) == (True, 2)


def test_a_store_with_a_ruined_page_is_salvaged_up_to_there(tmp_path):
    with cast.opened(tmp_path / "s") as store:
        cast.started(store, "whole")
        cast.started(store).script(*[f"gm: note number {number}." for number in range(2, 400)])
    data = bytearray((tmp_path / "s").read_bytes())
    size = int.from_bytes(data[16:18])
    page = data.index(b"number 300.") // size * size
    data[page : page + size] = bytes(size)
    (tmp_path / "s").write_bytes(data)
    with cast.opened(tmp_path / "s") as store:
        chain = store.fight("pub").audit().verdicts["chain"]
        whole, saved = store.salvage(tmp_path / "saved")
        with pytest.raises(fightlog.FightlogError):
            store.backup(tmp_path / "backup")
    assert (chain.status, whole.damage, saved.entries) == ("failed", None, chain.entry)
    assert 270 < saved.entries <= 300
    assert sorted(path.name for path in tmp_path.iterdir()) == ["s", "saved"]
    with cast.opened(tmp_path / "saved") as store:
        assert store.fight("pub").audit().ok
