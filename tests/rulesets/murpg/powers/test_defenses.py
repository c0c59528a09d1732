"""Fields, flight, snares, minds and healing."""

import pytest

from tests.rulesets.helpers import conditions, of, refusal, rule, waiting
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
    resolve,
    villain,
)


def test_a_force_field_gives_two_a_stone_until_a_stronger_attack_drops_it():
    fight = duel(hero(close_combat=11), hero("C", agility=4), villain(toughness=1, powers=["Force Field 6"]))
    events = page(fight, "B: guard with=Force Field stones=4", "A: strike B stones=11", "C: strike B stones=4")
    assert (checks(events), harm(events)) == ([("hit", 11, 9), ("hit", 4, 1)], [1, 1])
    assert checks(page(fight, "B: guard with=Force Field stones=4", "A: strike B stones=8")) == [("miss", 8, 9)]


def test_a_fighters_second_attack_finds_the_field_that_the_first_dropped_gone():
    fight = duel(hero(), villain(powers=["Force Field 6"]))
    events = page(fight, "B: guard with=Force Field stones=2", "A: strike B stones=5", "A: strike B stones=2")
    assert checks(events) == [("hit", 5, 4), ("hit", 2, 0)]


@pytest.mark.parametrize(("attack", "needed"), [(power("Drill", ap=True), 9), (power("Telepathy"), 2)])
def test_a_field_meets_armor_penetration_but_no_mental_attack(attack, needed):
    fight = duel(hero(powers=[attack]), villain(powers=[power("Aegis", kind="force field", per_stone=3)]))
    assert (
        checks(page(fight, "B: guard with=Aegis stones=3", f"A: shoot B with={attack['name']} stones=5"))[0][2]
        == needed
    )


def test_a_shared_field_covers_each_in_full_and_drops_for_all():
    assert (
        refusal_in_turn(duel(hero(), villain(powers=["Force Field 6"])), "B: guard A with=Force stones=1")
        == "not-shared"
    )
    fight = duel(hero(), villain(powers=[power("Force Field", "shared")]), villain("C"))
    events = page(fight, "B: guard C with=Force stones=2", "A: shoot C stones=5", "A: strike B stones=1")
    assert checks(events) == [("hit", 5, 4), ("hit", 1, 0)]


def test_a_mastery_makes_a_wall_or_a_snare_and_blasts_only_if_bought_so():
    fight = duel(hero(), villain(powers=[power("Mastery of Ice", "Create/Manipulate")]))
    assert refusal_in_turn(fight, "B: shoot A with=Mastery stones=1") == "unknown-name"
    events = page(fight, "B: guard with=Mastery stones=4", "B: snare A stones=2", "A: shoot B stones=4")
    assert (checks(events)[0], conditions(fight, "A")) == (("miss", 4, 4), {"snared"})


@pytest.mark.parametrize("ram", ["Blasting 6", power("Mastery of Fire", "blast", "free force field")])
def test_a_free_field_equals_the_stones_in_use(ram):
    fight = duel(hero(), villain(powers=[ram]))
    name = "Blasting" if isinstance(ram, str) else "Mastery"
    assert checks(page(fight, f"B: strike A with={name} stones=3", "A: shoot B stones=3"))[0] == ("miss", 3, 3)


@pytest.mark.parametrize(("options", "pools"), [((), (10, 28)), (("wounds",), (9, 27))])
def test_a_bolt_meets_only_mental_defense(options, pools):
    ox = villain(intelligence=3, toughness=4, powers=["Mental Defense +2"], regeneration=0)
    fight = duel(hero(powers=[power("Telepathy", *options, rank=7)]), ox)
    assert checks(page(fight, "A: shoot B with=Telepathy stones=7")) == [("hit", 7, 5)]
    assert (of(fight, "B").health, of(fight, "B").energy) == pools


def test_only_stones_out_of_telepathy_defend_the_mind():
    fight = duel(hero(powers=["Telepathy 7"]), villain(powers=["Telepathy 3"]))
    lines = ("B: guard with=Telepathy stones=3", "B: guard stones=5", "A: shoot B with=Telepathy stones=7")
    assert checks(page(fight, *lines)) == [("hit", 7, 2 + 3)]


def controlled(**sheet):
    fight = duel(hero(powers=["Telepathy 7"]), villain(**sheet), villain("C", agility=1))
    assert "prevented" in happenings(page(fight, "A: control B stones=3", "B: strike A stones=9"))
    fight.do("C: end")
    return fight


def test_control_cancels_actions_and_the_telepath_announces_for_one_page():
    fight = controlled()
    assert (waiting(fight), of(fight, "A").health) == ([("A", "control")], 10)
    assert refusal(fight, "B: strike A stones=1")
    assert refusal(fight, "A: compel C stones=11") == "over-cap"
    resolve(fight, "A: compel C action=strike stones=6", "A: end", "A: end")
    assert (of(fight, "C").health, conditions(fight, "B")) == (8, set())


def test_control_that_is_won_again_leaves_the_telepaths_orders_standing():
    fight = controlled()
    resolve(fight, "A: compel C stones=6", "A: end", "A: control B stones=3", "A: end")
    assert (of(fight, "C").health, conditions(fight, "B")) == (8, {"controlled"})


def test_a_hidden_fighter_balks_at_an_order_that_a_refusal_would_explain():
    assert "balks" in controlled(hidden=True).do("A: compel C stones=11").narration.replace("cannot do as", "balks")


@pytest.mark.parametrize("line", ["snare B", "shoot B with=Webs"])
def test_a_snare_ignores_toughness_and_holds_until_strength_adds_up(line):
    fight = duel(hero(powers=["Webs 6"], at=[0, 0]), villain(toughness=9, reflexive_dodge=1, strength=3, at=[1, 0]))
    events = page(fight, f"A: {line} stones=5")
    assert (checks(events), harm(events)) == ([("hit", 5, 1)], [])
    assert refusal_in_turn(fight, "B: move to=5,5 stones=1") == "snared"
    events = page(fight, "A: strike B stones=1", "B: strike A stones=3", "B: escape stones=3")
    assert checks(events) == [("miss", 1, 9), ("hit", 3 - 2, 0), ("holds", 3, 5)]
    assert checks(page(fight, "B: tear stones=2", "B: strike A stones=3")) == [("torn", 2, 2), ("hit", 3, 0)]


@pytest.mark.parametrize(("second", "struck"), [("shoot A", False), ("strike A", True)])
def test_a_flier_can_be_struck_only_while_fighting_in_close_combat(second, struck):
    fight = duel(hero(), villain(powers=["Flight 3"]))
    page(fight, "B: fly", f"B: {second} stones=1", "A: strike B stones=3")
    assert (of(fight, "B").health < 10) == struck


def test_flight_covers_three_steps_a_stone_and_its_stones_may_defend():
    fight = duel(hero(at=[0, 5]), villain(powers=["Flight 3"], at=[0, 0]))
    assert checks(page(fight, "B: fly to=20,0 stones=2 defense=1", "A: shoot B stones=1")) == [("miss", 1, 1)]
    assert list(of(fight, "B").at)[:2] == [6, 0]


def test_prescience_moves_stones_to_defense_after_the_exposing():
    fight = duel(hero(), villain(powers=["Danger Sense"]), modifiers=False)
    announce(fight, "B: strike A stones=6", "A: strike B stones=4")
    assert waiting(fight) == [("B", "foresee")]
    assert checks(resolve(fight, "B: foresee stones=4")) == [("miss", 4, 4), ("hit", 2, 0)]


def test_a_hidden_fighter_foresees_unasked():
    fight = duel(hero(), villain(powers=["Prescience"], hidden=True))
    announce(fight, "B: strike A stones=6", "A: strike B stones=4")
    assert waiting(fight) == [(None, "modifiers")]
    assert checks(resolve(fight, "B: foresee")) == [("miss", 4, 6)]


def test_only_mental_attacks_pass_a_phase_shift():
    fight = duel(hero(powers=["Telepathy 5"]), villain(powers=["Phase Shift"]))
    lines = ("B: phase", "B: strike A stones=3", "A: strike B stones=9", "A: shoot B with=Telepathy stones=5")
    assert checks(page(fight, *lines)) == [("hit", 5, 2)]


@pytest.mark.parametrize(("senses", "bonus"), [([], 2), (["Radar Sense"], 0)])
def test_invisibility_is_worth_two_against_ordinary_senses(senses, bonus):
    fight = duel(hero(powers=senses), villain(powers=["Invisibility 2"]))
    events = page(fight, "B: vanish", "B: strike A stones=1", "A: strike B stones=3")
    assert checks(events) == [("hit", 3, bonus), ("hit", 1 + bonus, 0)]


def test_a_teleport_ends_a_hold_and_reaches_anywhere():
    fight = duel(hero(at=[0, 0]), villain(powers=["Teleportation 4"], at=[1, 0]))
    page(fight, "A: grapple B stones=1")
    page(fight, "B: teleport to=90,0")
    assert (list(of(fight, "B").at)[:2], conditions(fight, "B")) == ([90, 0], set())
    assert checks(page(fight, "B: teleport A", "B: strike A stones=1")) == [("hit", 1, 0)]


@pytest.mark.parametrize(("grade", "energy"), [("Healing Factor", [6, 9]), ("Accelerated Healing Factor", [8, 9])])
def test_a_healing_factor_raises_recovery_but_not_the_cap(grade, energy):
    fight = duel(hero(durability=3, powers=[grade]), villain())
    rule(fight, "A energy=2")
    assert [page(fight) and of(fight, "A").energy for _ in energy] == energy


@pytest.mark.parametrize(("grade", "healed"), [("Healing Factor", 2), ("Accelerated Healing Factor", 4)])
def test_a_healing_factor_heals_by_the_hour(grade, healed):
    fight = duel(hero(powers=[grade]), villain())
    resolve(fight, "gm: damage A amount=6", "gm: rest A hours=2")
    assert of(fight, "A").health == 4 + healed


def test_instant_healing_gives_a_white_stone_before_each_recovery():
    fight = duel(hero(powers=["Instant Healing Factor"]), villain())
    page(fight, "B: strike A stones=6")
    assert of(fight, "A").health == 10 - 2 + 1


def test_wounds_may_sap_intelligence_energy():
    fight = duel(hero(intelligence=6, energy_from="intelligence", wounds_sap_energy=True), villain())
    page(fight, "B: strike A stones=6")
    assert of(fight, "A").max_energy == 12 - 2 * 3


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(("both", "code"), [(False, "over-cap"), (True, None)])
def test_a_guard_adds_no_ability_bonus_to_an_armed_strike(step, both, code):
    sheet = {"close_combat": 4, "strength": 3, "close_combat_bonus": "strength", "bonus_with_weapons": both}
    fight = duel(hero(weapons=["Sai +2"], **sheet), villain())
    first, second = ["A: strike B with=Sai stones=4", "A: guard stones=3"][::step]
    announce(fight, until="A")
    fight.do(first)
    assert refusal(fight, second) == code


@pytest.mark.parametrize("name", ["Force Blast", "Close Combat"])
def test_a_guard_takes_no_stones_from_an_action_that_gives_none_to_defense(name):
    fight = duel(hero(powers=[power(name, "no-defense")]), villain())
    assert refusal_in_turn(fight, f"A: guard with={name} stones=3") == "no-defense"


@pytest.mark.parametrize(
    ("name", "code"), [("Targeting", "bad-option"), ("Danger Sense", "bad-option"), ("Stretching", None)]
)
def test_a_modifier_has_no_stones_to_guard_with(name, code):
    assert refusal_in_turn(duel(hero(powers=[f"{name} 3"]), villain()), f"A: guard with={name} stones=3") == code


@pytest.mark.parametrize("name", ["Mastery (Fire)", "Mastery of Elements (Fire)", "Mastery of Element: Fire"])
@pytest.mark.parametrize("immunity", ["Immunity to Fire", "Immunity (Fire)"])
def test_an_element_may_follow_the_name(name, immunity):
    fight = duel(hero(powers=[f"{name} 6"]), villain(powers=[immunity]))
    assert harm(page(fight, "A: shoot B with=Mastery stones=6")) == [0]


@pytest.mark.parametrize(
    ("name", "energy"),
    [("Healing Factor (Accelerated)", 8), ("Healing Factor (mutant)", 6), ("Healing Factor (slow)", 6)],
)
def test_a_grade_of_healing_may_follow_the_name(name, energy):
    fight = duel(hero(durability=3, powers=[name]), villain())
    page(fight, "A: strike B stones=7")
    assert of(fight, "A").energy == energy


def test_accumulated_stones_strengthen_a_snare():
    fight = duel(hero(powers=[power("Mastery of Ice", "create", "accumulate")]), villain())
    page(fight, "A: accumulate stones=6")
    page(fight, "A: snare B stones=1")
    assert checks(page(fight, "B: tear stones=2")) == [("holds", 2, 7)]
