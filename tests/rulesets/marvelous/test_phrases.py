import pytest

from tests.rulesets.helpers import check, story
from tests.rulesets.marvelous.cast import ARSENAL, duel, played


def offered(fight, action):
    return [line for offer in fight.actions() if offer.action == action for line in offer.lines]


def test_every_count_of_extra_actions_is_offered():
    lines = offered(duel(), "extra-actions")
    assert lines[:3] == ["A: extra-actions", "A: extra-actions count=2", "A: extra-actions count=3"]


def test_standing_karma_is_offered_only_to_one_who_is_asked():
    assert offered(played(), "karma") == ["A: karma resist=2"]


def test_a_refusal_gives_the_distance():
    assert "B is 1.5 areas from A" in str(played(a={"at": [0, 0]}, b={"at": [1.5, 0]}).refusal("A: punch B"))


@pytest.mark.parametrize(("rank", "above"), [(1, 16), (2, 12), (3, 8), (4, 4)])
def test_a_check_lists_every_threshold(rank, above):
    fight = played("A: punch B | attack=20 confirm=1", a={"fighting": rank})
    thresholds = {each.code: each.value for each in check(fight, "blunt").thresholds}
    assert thresholds == {"green": 3 + 10, "yellow": 3 + 16, "red-die": 20, "confirm-above": above}


@pytest.mark.parametrize(("hours", "told"), [(1, "B will wake in an hour."), (2, "B will not wake for 2 hours.")])
def test_aid_tells_how_long_the_patient_sleeps(hours, told):
    assert told in story(played("gm: set B +dying reason=x", f"A: aid B | hours={hours}"))


@pytest.mark.parametrize(("weapon", "told"), [("Sword", "that is mortal"), ("Club", "B will live")])
def test_a_fall_and_what_comes_of_a_threat_are_told(weapon, told):
    fight = played("gm: set B health=1 reason=x", f"A: attack B with={weapon} | attack=7 kill=8", a=ARSENAL)
    assert "B goes down." in story(fight)
    assert told in story(fight)
