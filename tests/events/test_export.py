import subprocess
import sys

import check_export
import msgpack
import pytest

import fightlog
from tests import cast, forgery
from tests.cast import MARA, OX, TOBIN, statuses


@pytest.fixture
def played(store):
    fight = cast.started(store, fighters=[MARA, {**TOBIN, "hidden": True}])
    fight.seat("alice").do("Mara: entropy salt")
    fight.script("Mara: swing Tobin", "gm: roll 2d6")
    return fight


def audit(path, *receipts):
    with cast.opened(path) as store:
        return store.fight(store.names()[0]).audit(receipts)


def frames(data):
    """Where each value after the first line ends."""
    start = data.index(b"\n") + 1
    unpacker = msgpack.Unpacker()
    unpacker.feed(data[start:])
    return [start + unpacker.tell() for _ in unpacker]


def test_an_export_audits_by_itself(played, tmp_path):
    played.export(tmp_path / "x")
    assert set(statuses(audit(tmp_path / "x", played.state().receipt)).values()) == {"ok"}


def test_a_players_export_has_no_secret_and_still_verifies(store, tmp_path):
    fight = cast.started(store, fighters=[MARA, TOBIN, {**OX, "hidden": True, "might": 5, "grit": 97}])
    fight.script("Mara: swing Ox | attack=6,6 damage=2")
    fight.export(tmp_path / "gm")
    fight.seat("alice").export(tmp_path / "alice")
    secret = msgpack.packb("grit") + msgpack.packb(97)
    assert secret in (tmp_path / "gm").read_bytes()
    assert secret not in (tmp_path / "alice").read_bytes()
    found = statuses(audit(tmp_path / "alice", fight.state().receipt))
    assert found == {"chain": "ok", "dice": "ok", "rules": "unchecked", "receipts": "ok"}


def test_no_export_holds_the_dice_secret(played):
    assert played._catalog.backend.secret("pub")[1:] not in b"".join(played.export_bytes())


def test_every_changed_byte_is_noticed_and_its_entry_named(played, tmp_path):
    data, path = b"".join(played.export_bytes()), tmp_path / "x"
    header, *ends, _ = frames(data)
    for at in range(len(data)):
        path.write_bytes(data[:at] + bytes([data[at] ^ (1 << at % 8)]) + data[at + 1 :])
        try:
            with cast.opened(path) as store:
                fights = [store.fight(name) for name in store.names()]
                chain = fights[0].audit().verdicts["chain"] if fights else None
        except fightlog.StoreError:
            assert at <= data.index(b"\n")
            continue
        assert chain.status == "failed" if chain else at < header, at
        if header <= at < ends[-1]:
            looks_withheld = path.read_bytes()[at] == 0xC0  # a sealed part turned to nil; the rest is then garbled
            assert chain.entry - sum(end <= at for end in ends) in (0, looks_withheld), at


@pytest.mark.parametrize(
    ("order", "bad"), [([0, 1, 3, 4, 5], 2), ([0, 1, 3, 2, 4, 5], 2), ([1, 2, 3, 4, 5], 0), ([0, 1, 1, 2], 2)]
)
def test_a_dropped_or_moved_entry_is_named(played, tmp_path, order, bad):
    data = b"".join(played.export_bytes())
    cuts = frames(data)
    (tmp_path / "x").write_bytes(data[: cuts[0]] + b"".join(data[cuts[n] : cuts[n + 1]] for n in order) + data[-34:])
    chain = audit(tmp_path / "x").verdicts["chain"]
    assert (chain.status, chain.entry) == ("failed", bad)


@pytest.mark.parametrize("spoil", [lambda data: data + b"\0", lambda data: data[:-34], lambda data: data[:-200]])
def test_a_longer_or_shorter_file_is_refused_everywhere(played, store, tmp_path, spoil):
    (tmp_path / "x").write_bytes(spoil(b"".join(played.export_bytes())))
    assert audit(tmp_path / "x").failed
    with pytest.raises(fightlog.Corrupt), cast.opened(tmp_path / "x") as export:
        export.fight("pub").state()
    with pytest.raises(fightlog.Corrupt):
        store.import_file(tmp_path / "x", name="copy")
    assert store.names() == ["pub"]


def test_an_export_can_only_be_read(played, tmp_path):
    played.export(tmp_path / "x")
    with cast.opened(tmp_path / "x") as export, pytest.raises(fightlog.StoreError, match="fightlog import"):
        export.fight("pub").do("gm: note hello")


def test_a_long_export_is_read_from_any_entry(fight, tmp_path):
    fight.script(*[f"gm: note {number}" for number in range(2, 1100)])
    fight.export(tmp_path / "x")
    with cast.opened(tmp_path / "x") as export:
        assert [entry.line for entry in export.fight("pub").log(510, 514)] == [f"gm: note {n}" for n in range(510, 514)]
        assert [update.entry.number for update in export.subscribe(1097).poll()] == [1097, 1098, 1099]


class TestTheIndependentChecker:
    def test_it_needs_nothing_of_fightlog(self, played, tmp_path):
        played.branch(name="other", do=["Tobin: swing Mara", "Mara: pass"]).seat("alice").export(tmp_path / "x")
        blocked = "import sys; sys.modules['fightlog'] = None; exec(open(sys.argv.pop(1)).read())"
        command = [sys.executable, "-c", blocked, check_export.__file__, tmp_path / "x"]
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        assert audit(tmp_path / "x", output.split()[-1]).verdicts["receipts"].detail.endswith("the last")

    def test_it_notices_a_forged_die(self, played):
        faces = cast.events(played.entry(4), "rolled")[0]["faces"]
        forged = forgery.with_event(played, 4, "rolled", faces=(faces[0] % 6 + 1, faces[1]))
        with pytest.raises(ValueError, match="entry 4: attack should be"):
            check_export.check(b"".join(forged.export_bytes()))

    def test_it_notices_a_changed_byte(self, played):
        with pytest.raises(ValueError, match="entry 2: its hash is wrong"):
            check_export.check(b"".join(played.export_bytes()).replace(b"salt", b"malt"))
