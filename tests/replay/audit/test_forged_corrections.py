"""conftest.py holds the verifier against the audit on each of these."""

import check_export
import pytest

from fightlog.events.table import Source
from tests import cast, forgery
from tests.verifier import verified


@pytest.fixture
def corrected(fight):
    """Entries 6 to 12 are the correction. 8 is Mara's swing again, and 9 has its roll."""
    fight.seat("alice").do("Mara: swing Tobin")
    fight.script("Tobin: pass", "Tobin: swing Mara", "Mara: pass")
    fight.correct(at=1, do=["gm: set Ox guard=5 reason=shield"], reason="a slip")
    return fight


def export(fight):
    return b"".join(fight.export_bytes())


def assert_fails_at(forged, number):
    dice = forged.audit().verdicts["dice"]
    assert (dice.status, dice.entry) == ("failed", number)
    with pytest.raises(ValueError, match=f"entry {number}:"):
        check_export.check(export(forged))


def test_an_honest_one_holds_everywhere(corrected, node):
    found = verified(export(corrected.seat("alice")), corrected.entry(3).receipt)
    assert {(roll["source"], roll["proved"]) for roll in found["rolls"]} == {("engine", True), ("carried", True)}
    assert [each["status"] for each in found["findings"] if "a slip" in each["text"] or "matches" in each["text"]] == [
        "ok",
        "ok",
    ]
    assert check_export.check(export(corrected))[0].size == 13


def test_a_changed_carried_roll(corrected):
    one, other = cast.events(corrected.entry(9), "rolled")[0]["faces"]
    assert_fails_at(forgery.with_event(corrected, 9, "rolled", faces=(one % 6 + 1, other)), 9)


def test_a_roll_taken_from_another_place(corrected):
    assert_fails_at(forgery.with_event(corrected, 9, "replayed", taken=((5, 0), (5, 1))), 9)


def test_a_fresh_roll_where_an_old_one_fits(corrected):
    assert_fails_at(forgery.with_event(corrected, 9, "rolled", source=Source.ENGINE), 9)


def test_a_changed_line_under_a_players_name(corrected):
    assert_fails_at(forgery.with_event(corrected, 8, "declared", targets=("Ox",)), 8)


def test_a_line_put_in_under_a_players_seat(corrected):
    assert_fails_at(forgery.with_event(corrected, 8, "replayed", original=None), 8)


def test_a_correction_without_its_end(corrected):
    assert forgery.rewritten(corrected, lambda log: log[:-1]).audit().verdicts["dice"].status == "failed"


def test_a_line_left_out_that_was_not_refused(corrected):
    audit = forgery.rewritten(corrected, lambda log: [*log[:10], log[12]]).audit()
    assert (audit.verdicts["rules"].status, audit.verdicts["rules"].entry) == ("failed", 10)


def test_a_roll_passed_off_as_the_tables(corrected):
    audit = forgery.with_event(corrected, 9, "rolled", source=Source.TABLE, faces=(6, 6)).audit()
    assert audit.verdicts["rules"].status == "failed"
