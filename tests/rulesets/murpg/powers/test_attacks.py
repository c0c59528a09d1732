"""Splitting, areas, combining, elements and the options of an attack."""

import pytest

from tests.rulesets.helpers import conditions, of, rule
from tests.rulesets.murpg.cast import (
    announce,
    checks,
    duel,
    happenings,
    harm,
    hero,
    page,
    power,
    refusal_in_turn,
    villain,
)


def test_split_stones_each_meet_a_whole_defense():
    ox = hero(close_combat=4, close_combat_bonus="strength", strength=3)
    events = page(duel(ox, villain(toughness=2), villain("C", toughness=3)), "A: strike B, C stones=7 split=4,3")
    assert (checks(events), harm(events)) == ([("hit", 4, 2), ("miss", 3, 3)], [1])


def test_free_stones_are_shared_out_and_not_repeated():
    fight = duel(hero(weapons=["Gun +3"]), villain(), villain("C"))
    assert checks(page(fight, "A: shoot B, C stones=6 split=1,5")) == [("hit", 1 + 2, 0), ("hit", 5 + 1, 0)]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("strike B, C stones=1", "bad-split"),
        ("strike B, C stones=4 split=4,0", "bad-split"),
        ("strike B, C stones=4 split=1,1", "bad-split"),
        ("strike B, C stones=4 with=Lance", "bad-target"),
        ("strike B stones=4 area=true", "no-area"),
        ("strike B stones=4 stun=true", "bad-option"),
        ("strike B stones=1 defense=1 with=Lance", "no-defense"),
        ("combine with=Acrobatics stones=1", "nothing-to-combine"),
    ],
)
def test_what_an_attack_was_not_bought_for_is_refused(line, code):
    powers = [power("Lance", "one target only", "no stones to defense"), "Acrobatics 3"]
    assert refusal_in_turn(duel(hero(powers=powers), villain(), villain("C")), f"A: {line}") == code


def test_the_shares_of_a_split_are_secret_until_the_exposing():
    seen = []
    for shares in ("1,5", "4,2"):
        fight = duel(hero(agility=1), villain(), villain("C"))
        fight.do(f"A: strike B, C stones=6 split={shares}")
        seat = fight.seat("B")
        seen.append(([entry.events for entry in seat.log()][-1], seat.state().announcements))
    assert seen[0] == seen[1]


def test_a_split_strike_shares_one_rush():
    fight = duel(hero(at=[0, 0], speed=1), villain(at=[4, 0]), villain("C", at=[-4, 0]))
    events = page(fight, "A: strike B, C stones=2")
    assert (len(checks(events)), happenings(events)) == (1, ["falls-short"])


def test_an_area_meets_each_defense_and_is_paid_once():
    foes = [villain(name, toughness=defense) for name, defense in zip("BCD", (1, 4, 6), strict=True)]
    fight = duel(hero(powers=[power("Cinders", area=True)], regeneration=0), *foes)
    assert harm(page(fight, "A: shoot B, C, D with=Cinders stones=6")) == [2, 1]
    assert of(fight, "A").energy == 30 - 6


def test_an_area_catches_friends_within_two_steps_but_not_its_user():
    others = [villain(at=[1, 0]), hero("C", at=[3, 0]), villain("D", at=[4, 0])]
    fight = duel(hero(at=[0, 0], powers=[power("Cinders", "area effect")]), *others)
    page(fight, "A: shoot B with=Cinders stones=3")
    assert [of(fight, name).health for name in "ABCD"] == [10, 9, 9, 10]


@pytest.mark.parametrize(("choice", "white"), [("", 4), ("area=true", 2)])
def test_area_or_double_damage_but_never_both(choice, white):
    fight = duel(hero(powers=[power("Nova", "area-or-double", multiplier=2)]), villain())
    assert harm(page(fight, f"A: shoot B with=Nova stones=6 {choice}")) == [white]


@pytest.mark.parametrize("pooled", ["Acrobatics 6", power("Mastery of Fire", "Combine with Close Combat")])
def test_combined_stones_are_one_attack(pooled):
    fight = duel(hero(close_combat=4, powers=[pooled]), villain())
    assert checks(page(fight, "A: strike B stones=4", "A: combine stones=6")) == [("hit", 10, 0)]


@pytest.mark.parametrize(
    ("line", "total"), [("shoot B with=Gun", 3 + 2 + 4), ("shoot B with=Ray", 3 + 4), ("strike B", 3)]
)
def test_targeting_with_a_number_adds_it_at_range(line, total):
    fight = duel(hero(weapons=["Gun +2"], powers=["Targeting +4", "Ray 5"]), villain())
    assert checks(page(fight, f"A: {line} stones=3")) == [("hit", total, 0)]


@pytest.mark.parametrize(
    ("attack", "needed"),
    [
        (power("Mastery of Ice"), 3),
        (power("Force Blast"), 3),
        (power("Zap", energy=True, ap=True), 3),
        (power("Bolt"), 0),
    ],
)
def test_energy_defense_meets_only_energy_and_elements(attack, needed):
    fight = duel(hero(powers=[attack]), villain(modifiers=["Energy Defense (+3)"]))
    assert checks(page(fight, f"A: shoot B with={attack['name']} stones=5")) == [("hit", 5, needed)]


@pytest.mark.parametrize(
    ("defender", "white"),
    [(power("Mastery of Fire", "immunity"), 0), ("Immunity to Fire", 0), (power("Mastery of Ice", "immunity"), 2)],
)
def test_immunity_stops_only_its_own_element(defender, white):
    fight = duel(hero(powers=["Fire Mastery 6"]), villain(powers=[defender]))
    assert harm(page(fight, "A: shoot B with=Fire stones=6")) == [white]


def test_a_mastery_absorbs_up_to_its_action_number():
    fight = duel(
        hero(powers=["Mastery of Fire 9"]), villain(powers=[power("Mastery of Fire", "absorb")], regeneration=0)
    )
    rule(fight, "B energy=1")
    page(fight, "A: shoot B with=Mastery stones=9")
    assert (of(fight, "B").health, of(fight, "B").energy) == (10, 1 + 6)


def test_energy_absorption_comes_before_the_multiplier_and_its_surplus_fades():
    fight = duel(hero(powers=[power("Force Blast", multiplier=2)]), villain(powers=["Energy Absorption 3"]))
    assert harm(page(fight, "A: shoot B with=Force stones=6")) == [0]
    assert of(fight, "B").energy == 30 + 6 - 1


def test_charge_objects_does_double_damage_to_range_two():
    fight = duel(hero(powers=["Charge Objects 5"]), villain())
    assert refusal_in_turn(fight, "A: shoot B with=Charge stones=3 range=3") == "out-of-reach"
    assert harm(page(fight, "A: shoot B with=Charge stones=3")) == [2]


def test_drain_energy_moves_the_excess():
    fight = duel(hero(powers=["Drain Energy 6"], regeneration=0), villain(toughness=2, regeneration=0))
    page(fight, "A: strike B with=Drain stones=6")
    assert (of(fight, "A").energy, of(fight, "B").energy) == (30 - 6 + 4, 30 - 4)


def test_a_disabling_attack_knocks_out_through_the_next_page():
    fight = duel(hero(powers=[power("Sting", "disabling")]), villain())
    page(fight, "A: strike B with=Sting stones=1")
    assert conditions(fight, "B") == {"unconscious"}
    page(fight)
    assert conditions(fight, "B") == set()


@pytest.mark.parametrize(("options", "needed"), [((), 2), (("and-defense",), 2 + 3)])
def test_an_attack_on_an_ability(options, needed):
    fight = duel(hero(powers=[power("Venom", *options, against="strength")]), villain(toughness=3))
    assert checks(page(fight, "A: strike B with=Venom stones=6")) == [("hit", 6, needed)]


def test_wound_or_stun_is_chosen_when_announcing():
    fight = duel(hero(powers=[power("Ray", "wound or stun")]), villain())
    assert harm(page(fight, "A: shoot B with=Ray stones=3 stun=true", "A: shoot B with=Ray stones=3")) == [3, 1]


@pytest.mark.parametrize(("paid", "total"), [(3, 4), (4, 6), (5, 6)])
def test_an_efficient_action_gains_a_stone_for_two_within_its_cap(paid, total):
    fight = duel(hero(powers=[power("Ray", "efficient")]), villain())
    assert checks(page(fight, f"A: shoot B with=Ray stones={paid}")) == [("hit", total, 0)]


def test_telekinesis_stands_in_for_strength():
    fight = duel(hero(actions={"telekinesis": 6}, close_combat=0), villain())
    assert checks(page(fight, "A: throw B weight=4 stones=6")) == [("hit", 4, 0)]
    announce(fight, "A: grapple B stones=4", "A: guard with=Telekinesis stones=2", "B: shoot A stones=2")
    assert checks(page(fight)) == [("miss", 2, 2), ("hit", 4, 0)]


def test_accumulated_stones_are_released_together_past_the_action_number():
    fight = duel(hero(powers=[power("Mastery of Fire", "blast", "accumulate energy")]), villain())
    page(fight, "A: accumulate stones=6")
    page(fight, "A: accumulate stones=2")
    events = page(fight, "A: shoot B with=Mastery stones=3", "A: shoot B with=Mastery stones=3")
    assert (checks(events), conditions(fight, "A")) == ([("hit", 6 + 2 + 3, 0), ("hit", 3, 0)], set())


def test_magnetism_throws_metal_with_its_action_number():
    fight = duel(hero(powers=[power("Mastery of Magnetism", "magnetism for strength")]), villain())
    assert refusal_in_turn(fight, "A: throw B weight=4 material=stone") == "too-heavy"
    assert checks(page(fight, "A: throw B weight=4 material=steel stones=6")) == [("hit", 6 - 2, 0)]


def test_an_attack_for_one_target_only_does_not_bounce_to_a_second():
    fight = duel(hero(powers=[power("Force Blast", "one target only")]), villain(), villain("C"))
    assert refusal_in_turn(fight, "A: shoot B, C with=Force stones=6") == "bad-target"
    assert refusal_in_turn(fight, "A: shoot B with=Force stones=6 bounces=1") is None
