import pytest

from tests.rulesets.helpers import of
from tests.rulesets.murpg.cast import (
    actors,
    checks,
    duel,
    happenings,
    harm,
    hero,
    holding,
    page,
    refusal_in_turn,
    villain,
)

JUJITSU = {"specialties": ["Jujitsu"]}


def holds(fight):
    return {name: fighter.holding for name, fighter in fight.state().fighters.items() if fighter.holding}


@pytest.mark.parametrize(("stones", "outcome", "held"), [(3, "miss", {}), (4, "hit", {"A": ["B"]})])
def test_the_grab_is_a_harmless_touch_with_no_free_stone(stones, outcome, held):
    fight = duel(hero(**JUJITSU), villain(toughness=5, armor=3, reflexive_dodge=1, powers=["Non-breathing"]))
    events = page(fight, f"A: grapple B stones={stones}", "B: guard stones=2")
    assert (checks(events), harm(events), holds(fight)) == ([(outcome, stones, 3)], [], held)


@pytest.mark.parametrize(("sheet", "cap"), [({"close_combat": 4}, 4), ({"close_combat": 1, "strength": 6}, 6)])
def test_the_grab_takes_close_combat_or_the_cap_of_a_hold(sheet, cap):
    fight = duel(hero(**sheet), villain())
    assert [refusal_in_turn(fight, f"A: grapple B stones={stones}") for stones in (cap, cap + 1)] == [None, "over-cap"]


@pytest.mark.parametrize("line", ["A: grapple B", "B: escape"])
@pytest.mark.parametrize(
    ("sheet", "cap"),
    [
        ({}, 3),
        (JUJITSU, 5),
        ({"specialties": ["boxing"]}, 3),
        ({"specialties": ["Greco-Roman wrestling"]}, 5),
        ({"specialties": ["Brazilian jiu-jitsu"]}, 5),
        ({**JUJITSU, "strength": 6}, 6),
        ({**JUJITSU, "powers": ["Stretching 7"]}, 7),
        ({"powers": ["Stretching 2"]}, 3),
    ],
)
def test_a_hold_is_capped_by_strength_the_bonus_ability_or_stretching(line, sheet, cap):
    both = {"strength": 3, "agility": 5, "close_combat_bonus": "agility", **sheet}
    fight = holding(hero(**both), villain(**both))
    assert [refusal_in_turn(fight, f"{line} stones={stones}") for stones in (cap, cap + 1)] == [None, "over-cap"]


def test_the_jujitsu_grappler_has_five_paid_stones_and_one_free():
    fight = holding(hero(strength=3, close_combat_bonus="agility", **JUJITSU), villain())
    assert checks(page(fight, "A: grapple B stones=5")) == [("crush", 0, 6)]


@pytest.mark.parametrize(
    ("holder", "held", "totals"),
    [
        (JUJITSU, JUJITSU, (2, 2)),
        ({}, JUJITSU, (3, 2)),
        ({}, {"powers": ["Adamantium Skeleton"]}, (3, 2)),
        ({}, {"powers": ["non breathing"]}, (3, 2)),
        ({}, {"powers": ["Self-contained lifeform"]}, (3, 2)),
        ({}, {"powers": ["Adamantium Skeleton", "Non-breathing"], **JUJITSU}, (5, 2)),
        ({"powers": ["Adamantium Skeleton", "Non-breathing"]}, {"reflexive_dodge": 4}, (2, 2)),
    ],
)
def test_the_free_stones_of_a_struggle(holder, held, totals):
    fight = holding(hero(**holder), villain(**held))
    assert [check[1:] for check in checks(page(fight, "A: grapple B stones=2", "B: escape stones=2"))] == [totals]


@pytest.mark.parametrize(
    ("close_combat", "stones", "outcome", "held"),
    [
        (3, 3, "crush", {"A": ["B"]}),
        (3, 4, "tie", {"A": ["B"]}),
        (3, 5, "break", {}),
        (3, 6, "break", {}),
        (3, 7, "reversal", {"B": ["A"]}),
        (0, 4, "tie", {"A": ["B"]}),
        (0, 5, "reversal", {"B": ["A"]}),
    ],
)
def test_a_struggle_ends_in_a_crush_a_tie_a_break_or_a_reversal(close_combat, stones, outcome, held):
    fight = holding(hero(strength=4, close_combat=close_combat, close_combat_bonus="strength"), villain(strength=7))
    events = page(fight, "A: grapple B stones=4", f"B: grapple A stones={stones}")
    assert (checks(events), holds(fight)) == ([(outcome, stones, 4)], held)
    assert harm(events) == ([1] if outcome == "crush" else [])


@pytest.mark.parametrize(
    ("sheet", "defense", "damage"),
    [
        ({}, 0, 8),
        ({"toughness": 2, "armor": 1}, 0, 5),
        ({"reflexive_dodge": 3}, 0, 8),
        ({}, 1, 7),
        ({"toughness": 9}, 0, 0),
    ],
)
def test_defenses_lessen_crushing_but_dodge_does_not(sheet, defense, damage):
    fight = holding(hero(strength=9), villain(**sheet), stones_per_white=1)
    assert harm(page(fight, "A: grapple B stones=9", f"B: escape stones=1 defense={defense}")) == [damage]


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("A: strike B", 4),
        ("B: strike A", 3),
        ("A: strike B with=Stick", 4),
        ("B: strike A with=Stick", 4),
        ("A: shoot B with=Stick", 4),
        ("A: task using=agility item=radio", 3),
        ("A: task using=agility", 5),
    ],
)
def test_a_hold_hinders_both(line, total):
    fight = holding(hero(weapons=["Stick +1"], reflexive_dodge=1), villain(weapons=["Stick +1"], reflexive_dodge=2))
    ((_, attack, defense),) = checks(page(fight, f"{line} stones=5"))
    assert (attack, holds(fight)) == (total, {"A": ["B"]})
    assert defense == (0 if " B" in line else 1)


@pytest.mark.parametrize("line", ["B: strike A stones=3", "A: strike B stones=2", "A: release", "A: release B"])
def test_a_hold_ends_when_either_drops_or_the_holder_lets_go(line):
    fight = holding(hero(durability=1), villain(durability=1))
    page(fight, line)
    assert holds(fight) == {}


@pytest.mark.parametrize(
    "ruling", ["leave A", "damage A amount=10", "set A +unconscious reason=x", "set B -grappled reason=x"]
)
def test_a_ruling_can_end_a_hold(ruling):
    fight = holding(hero(), villain())
    fight.do(f"gm: {ruling}")
    assert of(fight, "B").conditions == []


def test_a_hold_that_the_gm_set_yields_to_any_escape():
    fight = duel(hero(), villain())
    fight.do("gm: set B +grappled reason=vines")
    page(fight, "B: escape stones=1")
    assert of(fight, "B").conditions == []


def test_a_struggle_is_settled_once_at_the_quicker_fighters_place():
    fight = holding(hero(agility=1), villain(agility=6), hero("C", agility=3))
    assert actors(page(fight, "A: grapple B stones=2", "B: escape stones=2", "C: strike B stones=1")) == ["B", "C"]


def test_stones_for_a_hold_that_is_over_are_wasted():
    fight = holding(hero(), villain())
    assert happenings(page(fight, "A: release", "B: escape stones=2")) == ["hold-gone"]


@pytest.mark.parametrize(("agility", "what", "held"), [(5, "grabbed-first", {"A": ["B"]}), (2, "clinch", {})])
def test_of_two_grabs_the_quicker_holds_and_a_tie_leaves_no_hold(agility, what, held):
    fight = duel(hero(agility=agility), villain())
    assert (happenings(page(fight, "A: grapple B stones=3", "B: grapple A stones=3")), holds(fight)) == ([what], held)


def test_each_holder_is_escaped_separately():
    fight = holding(hero(), villain(), hero("C", agility=4))
    page(fight, "C: grapple B stones=1")
    page(fight, "B: escape C stones=1")
    assert holds(fight) == {"A": ["B"]}


def test_struggling_takes_a_hold_and_is_announced_once():
    fight = holding(hero(), villain())
    fight.do("B: escape stones=1")
    lines = "B: grapple A stones=1", "B: release", "A: escape stones=1", "A: escape B stones=1"
    assert [refusal_in_turn(fight, line) for line in lines] == ["one-struggle", "not-holding", "not-held", "not-held"]


def test_a_hold_also_hinders_attacks_on_others():
    fight = holding(hero(), villain(), villain("C", agility=1))
    assert checks(page(fight, "A: strike C stones=5", "B: strike C stones=5")) == [("hit", 4, 0), ("hit", 3, 0)]


@pytest.mark.parametrize(
    ("lines", "check", "damage"),
    [
        (["B: guard stones=2"], ("crush", 2, 3), [1]),
        (["B: guard stones=3"], ("tie", 3, 3), []),
        (["B: guard stones=4"], ("break", 4, 3), []),
        (["B: guard stones=5"], ("reversal", 5, 3), []),
        (["B: escape stones=2 defense=2"], ("break", 4, 3), []),
        (["B: escape stones=2", "B: guard stones=1"], ("tie", 3, 3), []),
        (["B: guard stones=3", "gm: modifier B stones=1"], ("break", 4, 3), []),
    ],
)
def test_stones_in_defense_resist_a_hold(lines, check, damage):
    fight = holding(hero(strength=3, close_combat=2), villain(strength=5))
    events = page(fight, "A: grapple B stones=3", *lines)
    assert (checks(events), harm(events)) == ([check], damage)


@pytest.mark.parametrize("lines", [["B: guard stones=5"], ["B: escape stones=1", "B: guard stones=4"]])
def test_defense_beyond_the_cap_of_a_hold_only_lessens_the_crushing(lines):
    fight = holding(hero(strength=9), villain(strength=2), stones_per_white=1)
    events = page(fight, "A: grapple B stones=9", *lines)
    assert (checks(events), harm(events)) == ([("crush", 2, 9)], [4])


def test_a_guard_contests_a_hold_that_gets_no_stones_and_still_meets_attacks():
    fight = holding(hero(), villain())
    events = page(fight, "A: strike B stones=3", "B: guard stones=2")
    assert (checks(events), holds(fight)) == ([("miss", 2, 2), ("break", 2, 0)], {})


def test_a_guard_against_a_hold_that_is_over_is_only_a_guard():
    assert happenings(page(holding(hero(), villain()), "A: release", "B: guard stones=2")) == []


def test_a_grab_with_no_stones_is_a_feint():
    events = page(duel(hero(), villain()), "A: grapple B stones=0")
    assert (checks(events), happenings(events)) == ([], ["feint"])


def test_a_grab_falls_short_of_one_who_got_away():
    fight = duel(hero(at=[0, 0], agility=1, speed=0), villain(at=[1, 0]))
    events = page(fight, "A: grapple B stones=5", "B: move to=7,0 stones=2")
    assert (happenings(events), holds(fight)) == (["falls-short"], {})


@pytest.mark.parametrize(("line", "total"), [("strike B improvised=a chair", 5 + 1 - 2), ("throw B weight=1", 5 - 2)])
def test_an_everyday_object_is_an_item_in_a_hold(line, total):
    fight = holding(hero(strength=5, specialties=["improvised weapons", "thrown objects"]), villain())
    assert checks(page(fight, f"A: {line} stones=5")) == [("hit", total, 0)]
