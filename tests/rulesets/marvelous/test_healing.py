import pytest

import fightlog
from tests.rulesets.helpers import conditions, of
from tests.rulesets.marvelous.cast import RANKS, next_round

START = "gm: start | initiative@A=10 initiative@B=1"


@pytest.fixture
def campaign():
    with fightlog.open(":memory:") as store:
        campaign = store.new_campaign("city", ruleset="marvelous")
        campaign.enlist({"name": "A", "side": "heroes", **RANKS}, {"name": "B", "side": "villains", **RANKS})
        yield campaign


def bout(campaign, name, *script):
    fight = campaign.new_fight(name, fighters=["A", "B"])
    fight.script(START, *script)
    if "gm: finish" in script:
        campaign.record(name)
    return fight


def test_wounds_impairment_and_spent_karma_carry_over(campaign):
    blow = "A: punch B karma=2 | attack=13 slam=12"
    bout(campaign, "one", "gm: set B endurance=3 reason=x", blow, "gm: finish")
    campaign.rest(days=2)
    fight = bout(campaign, "two")
    assert (of(fight, "B").health, of(fight, "B").endurance) == (22 - 10 + 2 * 3, 3)
    assert (conditions(fight, "B"), of(fight, "A").karma) == ({"impaired"}, 10)


def test_a_knock_out_that_no_rest_has_ended_runs_its_length_in_the_next_fight(campaign):
    bout(campaign, "one", "A: punch B | attack=20 stun=1 knockout=1", "gm: finish")
    fight = bout(campaign, "two")
    next_round(fight)
    assert conditions(fight, "B") == {"unconscious"}
    next_round(fight)
    assert conditions(fight, "B") == set()


def test_a_better_sheet_leaves_wounds_as_deep(campaign):
    campaign.do("gm: damage A amount=4")
    campaign.change("A", strength="Incredible", endurance=6, reason="training")
    a = of(campaign, "A")
    assert (a.health, a.max_health, a.endurance, a.max_endurance, a.conditions) == (21, 25, 6, 6, [])
    campaign.change("A", agility=7, health=10, reason="more training")
    assert (of(campaign, "A").health, of(campaign, "A").max_health) == (10, 26)
