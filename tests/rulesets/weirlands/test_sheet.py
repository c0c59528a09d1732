from itertools import product

import pytest

from fightlog import FightlogError
from fightlog.testing import skirmish
from tests.rulesets.helpers import of
from tests.rulesets.weirlands.cast import duel


def alone(options=None, **values):
    return of(skirmish("weirlands", {"name": "Ash", "side": "a", **values}, options=options), "Ash")


@pytest.mark.parametrize(("papt", "pdur"), [(4, 1), (1, 4), (4, 4)])
def test_physical_defense_takes_the_better_attribute_armor_and_shield(papt, pdur):
    assert alone(papt=papt, pdur=pdur, ppot=9, mapt=9, armor=3, shield=2).physical_defense == 19


@pytest.mark.parametrize(("mapt", "mdur"), [(4, 1), (1, 4), (4, 4)])
def test_mental_defense_takes_the_better_attribute_and_no_armor(mapt, mdur):
    assert alone(mapt=mapt, mdur=mdur, mpot=9, papt=9, armor="light", shield="light").mental_defense == 14


def test_the_armor_table():
    table = {
        "head": {"light": (0, 2), "medium": (1, 1), "heavy": (2, 0)},
        "body": {"light": (-1, 3), "medium": (2, 2), "heavy": (3, -1)},
        "extremities": {"light": (0, 2), "medium": (1, 1), "heavy": (2, 0)},
        "shield": {"light": (1, 2), "medium": (2, 2), "heavy": (2, 1)},
        "suit": {"light": (-1, 7), "medium": (4, 4), "heavy": (7, -1)},
    }
    for piece, weight in product(table, ["light", "medium", "heavy"]):
        worn = {"shield": {"shield": weight}, "suit": {"armor": weight}}.get(piece, {"armor": {piece: weight}})
        ash = alone({"mental_armor": True}, **worn)
        assert (ash.physical_defense - 10, ash.mental_defense - 10) == table[piece][weight], worn


def test_a_plain_armor_bonus_is_physical_only():
    ash = alone({"mental_armor": True}, armor=-1, shield=3)
    assert (ash.armor, ash.shield, ash.physical_defense, ash.mental_defense) == (-1, 3, 12, 10)


def test_gear_and_speed_are_shown_as_written():
    ash = alone(armor={"head": "heavy", "plus": 1}, shield="Light", speed={"land": 5, "fly": 8})
    assert (ash.armor, ash.shield, ash.physical_defense) == ({"head": "heavy", "plus": 1}, "light", 14)
    assert ash.speed == {"land": 5, "fly": 8, "swim": 0, "burrow": 0}


def test_defaults():
    ash = alone()
    assert (ash.life, ash.speed, ash.power_points, ash.point_limit) == (10, 6, 25, 2)


@pytest.mark.parametrize(("level", "life", "points"), [(1, 12, 27), (2, 18, 31), (3, 25, 38), (4, 31, 48), (5, 38, 61)])
def test_the_fighters_table(level, life, points):
    ash = alone(**{"class": "fighter"}, hit_dice=level)
    assert (ash.life, ash.power_points, ash.point_limit) == (life, points, level + 1)
    assert (ash.physical_defense, ash.mental_defense) == (10, 10)


def test_given_numbers_beat_the_table():
    ash = alone(**{"class": "fighter"}, hit_dice=6, life=40, power_points=0)
    assert (ash.life, ash.power_points) == (40, 0)


def test_attributes_run_from_0_to_20():
    assert alone(papt=20, mdur=0).physical_defense == 30
    for value in (-1, 21):
        with pytest.raises(FightlogError, match="0 to 20"):
            alone(ppot=value)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"class": "fighter", "hit_dice": 6, "life": 9}, "table ends at 5"),
        ({"powers": ["Fire", "fire"]}, "a name of their own"),
        ({"weapons": [{"name": "axe", "damage": "1d6"}], "items": ["Axe"]}, "a name of their own"),
        ({"armor": "plate"}, "not known here"),
    ],
)
def test_a_bad_sheet_is_refused(values, message):
    with pytest.raises(FightlogError, match=message):
        alone(**values)


def test_defenses_follow_a_ruling():
    fight = duel({}, {})
    fight.do("gm: set Bru armour=heavy pdur=2 mapt=3 hit_dice=4 reason=x")
    bru = of(fight, "Bru")
    assert (bru.physical_defense, bru.mental_defense, bru.point_limit) == (19, 13, 5)
