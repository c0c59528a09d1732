"""The page for someone with only a phone. conftest.py also holds it against the audit on every forgery."""

import pytest

from tests import cast, forgery
from tests.verifier import failure, verified

pytestmark = pytest.mark.usefixtures("node")


def export(seat):
    return b"".join(seat.export_bytes())


@pytest.fixture
def played(fight):
    fight.seat("alice").do("alice: entropy née")
    fight.script("Mara: swing Ox", "gm: roll 9d10000", "gm: roll 1d20 secret=true")
    return fight


def test_it_shows_each_roll_as_the_log_has_it(played):
    for seat in (played, played.seat("bob")):
        logged = [roll["faces"] for entry in seat.log() for roll in cast.events(entry, "rolled")]
        assert [(roll["faces"], roll["proved"]) for roll in verified(export(seat))["rolls"]] == [
            (f, True) for f in logged
        ]


@pytest.mark.parametrize("path", sorted((cast.ROOT / "tests/format1").rglob("*.flog")), ids=lambda path: path.name)
def test_exports_of_the_first_release_hold(path):
    assert failure(path.read_bytes()) is None


def test_a_changed_byte_or_a_lost_end_fails(played):
    data = export(played)
    for spoiled in (
        data[:-40],
        data + b"x",
        b"hello",
        *(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :] for at in (30, 900)),
    ):
        assert failure(spoiled)


def test_receipts_expose_a_log_rewritten_or_cut_short(played):
    plain, signed = played.state().receipt, played.signed_receipt()
    assert failure(export(played), f"receipt {plain},\n{signed}") is None
    assert "cut short" in failure(export(forgery.rewritten(played, lambda log: log[:-1])), plain)
    assert "two histories" in failure(export(forgery.with_events(played, 1, list, time=5)), signed)
    framed = signed.replace(plain, played.entry(1).receipt)
    assert "not signed by this fight's host" in failure(export(played), framed)


def test_a_branchs_export_proves_its_carried_rolls(played):
    rolls = verified(export(played.branch(at=2, name="again", replay_from=3)))["rolls"]
    assert {(roll["source"], roll["proved"]) for roll in rolls} == {("carried", True)}
