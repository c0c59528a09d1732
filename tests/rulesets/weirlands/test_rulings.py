"""What the GM can overrule, and what follows from it."""

import pytest

from fightlog import Command
from fightlog.testing import skirmish
from tests.rulesets.helpers import of, refusal, waiting
from tests.rulesets.weirlands.cast import DAZE, do, duel, sheet, turns


@pytest.mark.parametrize("ruling", ["set Cyr initiative=21 reason=x", "initiative Cyr count=21"])
def test_the_gm_can_change_the_order(ruling):
    fight = duel({}, {}, {})
    assert [each.initiative for each in fight.state().fighters.values()] == [20, 14, 8]
    fight.do(f"gm: {ruling}")
    assert (of(fight, "Cyr").initiative, turns(fight, 4)) == (21, "1Cyr 1Ash 1Bru 2Cyr")


def test_another_ruling_leaves_the_order_alone():
    fight = duel({}, {}, {})
    do(fight, "gm: initiative Ash after=Bru", "gm: set Ash papt=9 reason=x")
    assert turns(fight, 4) == "1Bru 1Ash 1Cyr 2Bru"


def test_the_order_can_change_in_the_middle_of_an_action():
    fight = duel({}, {}, {})
    do(fight, "Ash: move from=Bru", "gm: set Cyr initiative=15 reason=x", "gm: set Ash initiative=-1 reason=x")
    assert waiting(fight)[0] == ("Bru", "opportunity")
    fight.do("Bru: pass")
    assert turns(fight, 6) == "1Ash 1Cyr 1Bru 2Cyr 2Bru 2Ash"


def test_a_count_that_is_set_before_the_start_is_not_rolled():
    fight = skirmish("weirlands", sheet("Ash", papt=5), sheet("Bru"))
    fight.do("gm: set Ash initiative=3 reason=x")
    assert (of(fight, "Ash").initiative, of(fight, "Bru").initiative) == (3, None)
    fight.do("gm: start | initiative@Bru=4")
    assert (of(fight, "Ash").initiative, fight.state().order) == (3, ["Bru", "Ash"])


@pytest.mark.parametrize(("face", "hits"), [(16, False), (17, True)])
@pytest.mark.parametrize("which", ["physical", "mental"])
def test_a_defense_can_be_overruled(which, face, hits):
    ash = {"powers": [{**DAZE, "defense": which}]}
    fight = duel(ash, {"armor": "medium"}, options={"mental_armor": True})
    do(fight, f"gm: set Bru {which}_defense=17 reason=x", f"Ash: power Bru | attack={face}")
    assert (of(fight, "Bru")[f"{which}_defense"], "dazed" in of(fight, "Bru").conditions) == (17, hits)
    fight.do(Command("gm", "set", ["Bru"], {f"{which}_defense": None, "reason": "x"}))
    assert of(fight, "Bru")[f"{which}_defense"] == 14


@pytest.mark.parametrize("limit", [0, 5])
def test_the_point_limit_can_be_overruled(limit):
    fight = duel({"powers": ["Fire"]}, {})
    fight.do(f"gm: set Ash point_limit={limit} reason=x")
    assert of(fight, "Ash").point_limit == limit
    assert [refusal(fight, f"Ash: power Bru full=true points={limit + more}") for more in (2, 3)] == [
        None,
        "point-limit",
    ]


def test_pools_take_a_maximum_and_may_go_below_zero():
    fight = duel({"powers": ["Fire", {"name": "Spark", "cost": 0}]}, {})
    do(fight, "gm: set Ash power_points=-2 max_power_points=9 reason=x", "gm: set Bru life=-3 max_life=40 reason=x")
    assert (of(fight, "Bru").life, of(fight, "Bru").conditions) == (-3, ["out"])
    do(fight, "gm: heal Bru amount=99")
    assert (of(fight, "Bru").life, of(fight, "Bru").conditions, of(fight, "Ash").max_power_points) == (40, [], 9)
    assert [refusal(fight, line) for line in ("Ash: power Bru", "Ash: power with=Spark")] == ["no-points", None]


@pytest.mark.parametrize(("life", "conditions"), [(1, []), (0, ["out"])])
def test_a_ruling_puts_a_fighter_out_at_0_life_and_brings_one_back_at_1(life, conditions):
    fight = duel({}, {}, {})
    do(fight, "gm: set Cyr life=0 reason=x", f"gm: set Bru, Cyr life={life} reason=x")
    assert of(fight, "Bru").conditions == of(fight, "Cyr").conditions == conditions


def test_only_a_hidden_fighters_initiative_is_secret():
    fight = duel({}, {"hidden": True}, {})
    for seat, counts in {"Ash": [20, None, 8], "Bru": [20, 14, 8]}.items():
        assert [each.get("initiative") for each in fight.seat(seat).state().fighters.values()] == counts
