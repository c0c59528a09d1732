import pytest

from fightlog.testing import skirmish
from tests.rulesets.helpers import conditions, of, rule
from tests.rulesets.mm2e.cast import checks, duel, sheets


def hurt(change, sheet=None):
    """Before the start."""
    fight = skirmish("mm2e", *sheets(sheet or {}))
    rule(fight, f"A {change}")
    return fight


def test_a_bruise_heals_each_minute():
    fight = hurt("bruises=5")
    fight.do("gm: rest minutes=3")
    assert of(fight, "A").bruises == 2


@pytest.mark.parametrize(("condition", "minutes"), [("unconscious", 1), ("staggered", 60), ("disabled", 24 * 60)])
def test_a_dc_10_constitution_check_each_minute_hour_or_day(condition, minutes):
    fight = hurt(f"+{condition}", {"constitution": 14})
    fight.do(f"gm: rest minutes={2 * minutes - 1} | constitution=7")
    assert (conditions(fight, "A"), len(checks(fight, "constitution"))) == ({condition}, 1)
    fight.do(f"gm: rest minutes={5 * minutes} | constitution=8")
    assert (conditions(fight, "A"), len(checks(fight, "constitution"))) == (set(), 2)


@pytest.mark.parametrize(("care", "left"), [("none", 3), ("bed", 2), ("medical", 1)])
def test_an_injury_heals_with_each_hourly_check_and_care_helps(care, left):
    fight = hurt("injuries=4")
    fight.do(f"gm: rest hours=5 care={care} | " + " ".join(f"constitution={face}" for face in (5, 6, 8, 10, 1)))
    assert of(fight, "A").injuries == left


def test_the_dying_save_each_hour_at_1_more():
    fight = duel({"strength": 20})
    fight.script(
        "A: attack B lethal=true | attack=15 toughness=5 fortitude=10", "gm: rest B minutes=119 | fortitude=11"
    )
    assert conditions(fight, "B") == {"unconscious", "dying"}
    fight.do("gm: rest B days=1 | fortitude=11")
    assert ([each.needed for each in checks(fight, "dying")], conditions(fight, "B")) == (
        [10, 11, 12],
        {"unconscious", "dead"},
    )


def test_medical_care_stabilizes_the_dying():
    fight = hurt("+dying")
    fight.do("gm: rest minutes=1 care=medical | constitution=1")
    assert conditions(fight, "A") == {"unconscious", "disabled"}


@pytest.mark.parametrize(("minutes", "left"), [(59, {"exhausted"}), (60, {"fatigued"}), (120, set())])
def test_an_hour_of_rest_removes_a_step_of_fatigue(minutes, left):
    fight = hurt("+exhausted")
    fight.do(f"gm: rest minutes={minutes}")
    assert conditions(fight, "A") == left


def test_rest_ends_lasting_effects_and_drain():
    fight = duel()
    fight.script(
        *(f"gm: hazard B rank=12 effect={each} | fortitude=1 reflex=1" for each in ("dazzle", "drain")),
        "gm: rest minutes=1",
    )
    assert (conditions(fight, "B"), of(fight, "B").strength) == ({"drained-strength"}, 8)


@pytest.mark.parametrize(("rest", "left"), [("days=1", 2), ("hours=23 care=bed", 2), ("days=1 care=bed", 0)])
def test_a_vehicle_is_repaired_by_a_day_of_care(rest, left):
    fight = hurt("bruises=2 +disabled", {"vehicle": True})
    fight.do(f"gm: rest {rest}")
    assert (of(fight, "A").bruises, bool(conditions(fight, "A"))) == (left, bool(left))


def test_years_of_rest_make_a_bounded_number_of_checks():
    fight = hurt("injuries=1000000")
    fight.do("gm: rest weeks=500")
    assert len(checks(fight, "constitution")) == 200
