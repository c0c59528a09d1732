"""What rules version 2 corrects, and that version 1 plays as it did."""

import pytest

import fightlog
from tests.older import under_rules
from tests.rulesets.helpers import of
from tests.rulesets.murpg.cast import actors, announce, checks, duel, hero, holding, page, refusal_in_turn, villain


def first_version(*fighters):
    with under_rules(1):
        fight = fightlog.open(":memory:").new_fight("old", ruleset="murpg", fighters=fighters)
    fight.do("gm: start")
    return fight


@pytest.mark.parametrize("second", ["strike B", "guard", "grapple B", "task using=close_combat", "strike B with=Sai"])
def test_an_action_number_caps_the_whole_panel(second):
    for start, refusals in ((duel, [None, "over-cap"]), (first_version, [None, None])):
        fight = start(hero(close_combat=4, strength=1, weapons=["Sai +2"]), villain())
        announce(fight, until="A")
        fight.do("A: strike B stones=2 defense=1")
        assert [refusal_in_turn(fight, f"A: {second} stones={stones}") for stones in (1, 2)] == refusals


def test_version_1_knows_no_power_by_name():
    fight = first_version(hero(powers=["Flight 7", "Toughness 3"]), villain())
    assert checks(page(fight, "A: shoot B with=Flight stones=7", "B: strike A stones=2")) == [
        ("hit", 7, 0),
        ("hit", 2, 0),
    ]
    assert refusal_in_turn(fight, "B: strike A stones=1") is None
    with pytest.raises(fightlog.BadInput, match="needs rules version 2"):
        first_version(hero(powers=[{"name": "Bomb", "rank": 3, "area": 2}]), villain())


@pytest.mark.parametrize(("start", "order"), [(duel, ["A", "B"]), (first_version, ["B", "A"])])
def test_a_point_blank_shot_does_not_go_first(start, order):
    fight = start(hero(), villain())
    assert actors(page(fight, "B: shoot A stones=1 range=0", "A: task using=agility stones=1")) == order


@pytest.mark.parametrize(("start", "refused"), [(duel, None), (first_version, "out-of-reach")])
def test_a_diagonal_neighbor_is_in_reach(start, refused):
    assert refusal_in_turn(start(hero(at=[0, 0], speed=0), villain(at=[1, 1])), "A: strike B stones=1") == refused


def test_one_who_breaks_a_hold_then_strikes_unhindered():
    fight = holding(hero(), villain())
    assert checks(page(fight, "B: escape stones=2", "B: strike A stones=3")) == [("break", 2, 0), ("hit", 3, 0)]


def test_a_breather_does_nothing_for_intelligence_energy():
    fight = duel(hero(intelligence=5, energy_from="intelligence", regeneration=2), villain())
    page(fight, "A: guard stones=10")
    page(fight, "A: breather")
    assert of(fight, "A").energy == 2 + 2


def test_a_squeeze_is_explained_with_both_sides_named():
    fight = holding(hero(strength=5), villain())
    announce(fight, "A: grapple B stones=5", "B: escape stones=2")
    text = " ".join(word for line in fight.do("gm: pass").workings for word in line.text.split())
    assert (
        "B gives way as A squeezes, 2 against 5. 2 B's stones to resist the hold 5 A's stones to keep"
        in text.replace(" = 2 total", "")
    )


def test_a_throw_can_be_aimed_at_an_object():
    """A car does 8, which is steel's hardness of 6 and a Resistance of 2."""
    line = "A: throw the gate weight=4 material=iron size=4 target_material=steel"
    assert checks(page(duel(hero(strength=4), villain()), line)) == [("broken", 8, 6)]


def test_ordinary_materials_have_a_hardness():
    fight = duel(hero(), villain(weapons=[{"name": "Bat", "bonus": 4, "material": "wood"}]))
    events = page(fight, "A: break the wall material=brick stones=4", "A: break B object=Bat stones=4")
    assert checks(events) == [("damaged", 4, 3), ("hit", 4, 0), ("broken", 4, 2)]
