import pytest

from tests.rulesets.helpers import check, conditions, of
from tests.rulesets.marvelous.cast import (
    ARSENAL,
    duel,
    latest,
    lineup,
    lost,
    next_round,
    played,
    refused,
    rolls,
    shifts,
)

WORN = "gm: set B health=5 reason=x"
MORTAL = "A: attack B with=Sword | attack=20 kill=1"
DYING = {"dying", "unconscious"}


def test_no_health_brings_a_knock_out_and_a_kill_check():
    fight = played("gm: set B health=6 reason=x", "A: punch B | attack=7")
    assert (conditions(fight, "B"), rolls(fight)) == (set(), ["attack"])
    fight = played(WORN, "A: punch B | attack=7 kill=8")
    assert (conditions(fight, "B"), rolls(fight)) == ({"unconscious"}, ["attack", "kill", "knockout"])


@pytest.mark.parametrize(
    ("weapon", "die", "left"), [("Club", 7, DYING), ("Sword", 8, DYING), ("Sword", 14, {"unconscious"})]
)
def test_the_check_at_no_health_can_be_mortal(weapon, die, left):
    assert conditions(played(WORN, f"A: attack B with={weapon} | attack=7 kill={die}", a=ARSENAL), "B") == left


@pytest.mark.parametrize(
    ("attack", "die", "first"), [("attack B with=Sword", 20, []), ("punch B", 20, []), ("punch B", 13, ["slam"])]
)
def test_there_is_one_kill_check_and_health_stops_at_zero(attack, die, first):
    fight = played(WORN, f"A: {attack} | attack={die} slam=8 kill=20", a=ARSENAL)
    assert (of(fight, "B").health, rolls(fight)) == (0, ["attack", *first, "kill", "knockout"])
    assert conditions(fight, "B") == {"unconscious"}


def test_the_check_at_no_health_ignores_protection():
    fight = played("gm: set B health=1 reason=x", "A: punch B | attack=13 kill=20", b={"body_armor": 9})
    assert rolls(fight) == ["attack", "kill", "knockout"]


@pytest.mark.parametrize(("armor", "left"), [(4, {"unconscious"}), (5, set())])
def test_a_fighter_wakes_at_no_health_and_any_damage_drops_them_again(armor, left):
    fight = played("gm: damage B amount=30 | kill=20 knockout=1", b={"body_armor": armor})
    next_round(fight, 3)
    assert (of(fight, "B").health, conditions(fight, "B")) == (0, set())
    fight.script("A: punch B | attack=7 kill=20")
    assert conditions(fight, "B") == left


def test_the_dying_lose_endurance_each_later_round_and_die_at_none():
    fight = played(MORTAL, a=ARSENAL, b={"endurance": 2})
    for endurance, left in [(2, DYING), (1, {*DYING, "impaired"}), (0, {"dead", "unconscious", "impaired"})]:
        next_round(fight)
        assert (of(fight, "B").endurance, conditions(fight, "B")) == (endurance, left)
    assert of(fight, "B").max_health == 19


def test_aid_takes_an_action_and_stops_the_loss():
    fight = duel(ARSENAL)
    assert refused(fight, "A: aid B") == "not-dying"
    fight.script(MORTAL)
    assert refused(fight, "A: aid B") == "no-action"
    next_round(fight, 2)
    fight.script("A: aid B | hours=2")
    assert refused(fight, "A: block") == "no-action"
    next_round(fight, 2)
    assert (of(fight, "B").endurance, conditions(fight, "B")) == (4, {"stable", "unconscious", "impaired"})


def test_aid_needs_an_adjacent_helper():
    fight = played("gm: set B +dying reason=x", a={"at": [0, 0]}, b={"at": [1, 0]})
    assert (conditions(fight, "B"), refused(fight, "A: aid B")) == (DYING, "out-of-reach")


def test_the_patient_wakes_after_a_d10_of_hours():
    fight = played("gm: set B +dying reason=x", "A: aid B | hours=2", "gm: rest B minutes=119")
    next_round(fight, 10)
    assert conditions(fight, "B") == {"stable", "unconscious"}
    next_round(fight)
    assert conditions(fight, "B") == set()


def test_a_new_mortal_wound_undoes_the_aid():
    fight = played("gm: set B +dying reason=x", "gm: set A actions=2 reason=x", "A: aid B", MORTAL, a=ARSENAL)
    assert conditions(fight, "B") == DYING


def test_lost_endurance_impairs_every_feat():
    fight = played("gm: set B endurance=4 reason=x", "A: punch B | attack=13 slam=17", "B: punch A | attack=1")
    assert (check(fight, "slam").total, shifts(latest(fight))) == (17 + 4 - 2, {"impaired": -2})
    fight.do("gm: heal B endurance=1")
    assert conditions(fight, "B") == set()


@pytest.mark.parametrize(
    ("rulings", "left", "rolled"),
    [
        (["damage B amount=21"], set(), []),
        (["damage B amount=22 | kill=8"], {"unconscious"}, ["kill", "knockout"]),
        (["damage B amount=22 | kill=7"], DYING, ["kill"]),
        (["set B health=0 reason=x"], {"unconscious"}, ["knockout"]),
        (["set B health=0 reason=x", "set B -unconscious reason=x", "damage B karma=1"], set(), ["knockout"]),
        (["set B health=0 reason=x", "damage B amount=1 | kill=1"], DYING, ["knockout", "kill"]),
        (["set B endurance=0 reason=x"], {"dead", "unconscious"}, []),
        (["set B +dying reason=x", "set B +dead reason=x", "damage B amount=99"], {"dead", "unconscious"}, []),
        (["set B +dying reason=x", "set B -dying -unconscious reason=x"], set(), []),
        (["set B +stable +unconscious reason=x", "set B -unconscious reason=x"], set(), []),
    ],
)
def test_what_follows_from_a_ruling(rulings, left, rolled):
    fight = played(*(f"gm: {ruling}" for ruling in rulings))
    assert (conditions(fight, "B"), rolls(fight)) == (left, rolled)


@pytest.mark.parametrize(("care", "healed"), [("none", 5), ("bed", 10), ("medical", 15)])
def test_each_day_restores_endurance_in_health_by_the_care_given(care, healed):
    fight = lineup()
    fight.script("gm: set B health=1 reason=x", f"gm: rest hours=47 care={care}")
    assert of(fight, "B").health == 1 + healed
    fight.do(f"gm: rest days=9 care={care}")
    assert lost(fight) == 0


@pytest.mark.parametrize(("care", "hours"), [("none", 168), ("bed", 168), ("medical", 24)])
def test_endurance_returns_by_the_week_or_in_medical_care_by_the_day(care, hours):
    fight = lineup()
    fight.do("gm: set B endurance=3 reason=x")
    for time, endurance in [(hours - 1, 3), (1, 4), (hours - 1, 4), (1, 5)]:
        assert conditions(fight, "B") == {"impaired"}
        fight.do(f"gm: rest hours={time} care={care}")
        assert of(fight, "B").endurance == endurance
    assert conditions(fight, "B") == set()


def test_each_day_heals_by_that_days_endurance():
    fight = lineup()
    fight.script("gm: set B endurance=3 health=1 max_health=99 reason=x", "gm: rest days=4 care=medical")
    assert of(fight, "B").health == 1 + 3 * (3 + 4 + 5 + 5)


def test_the_dying_live_through_a_rest_only_if_someone_tends_them():
    fight = lineup()
    fight.script("gm: set A, B +dying health=1 reason=x", "gm: rest A days=1", "gm: rest B minutes=599 care=bed")
    assert ("dead" in conditions(fight, "A"), of(fight, "A").health) == (True, 1)
    assert conditions(fight, "B") == {"stable", "unconscious"}
    fight.do("gm: rest minutes=1")
    assert conditions(fight, "B") == set()


def test_a_rest_outlasts_a_knock_out_and_a_stun():
    fight = played("A: punch B | attack=20 stun=1 knockout=9", "gm: set B +stunned +reeling +resting reason=x")
    fight.do("gm: rest minutes=1")
    assert conditions(fight, "B") == set()


def test_rounds_of_play_and_of_rest_add_up_toward_waking():
    """An hour's sleep is 600 rounds. Ten rounds and 59 minutes make it up."""
    fight = played("gm: set B +dying reason=x", "A: aid B | hours=1")
    next_round(fight, 10)
    fight.do("gm: rest B minutes=58")
    assert conditions(fight, "B") == {"stable", "unconscious"}
    fight.do("gm: rest B minutes=1")
    assert conditions(fight, "B") == set()
