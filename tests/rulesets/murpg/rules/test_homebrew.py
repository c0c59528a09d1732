"""Effects, abilities, checks and the engine's options."""

import pytest

import fightlog
from tests.rulesets.helpers import check, conditions, of, refusal, waiting
from tests.rulesets.murpg.cast import (
    announce,
    checks,
    duel,
    happenings,
    harm,
    hero,
    holding,
    page,
    refusal_in_turn,
    resolve,
    villain,
)

HEX = {"name": "Hex", "cost": {"energy": 2}, "uses": 1, "damage": 1}


def test_an_ability_is_announced_paid_at_the_exposing_and_resolved_in_order():
    fight = duel(hero(abilities=[HEX], regeneration=0), villain())
    announce(fight, until="A")
    fight.do("A: use B with=Hex")
    assert (of(fight, "A").energy, of(fight, "B").health) == (30, 10)
    fight.do("A: end")
    assert (of(fight, "A").energy, of(fight, "B").health) == (28, 10)
    fight.do("gm: pass")
    assert of(fight, "B").health == 9
    assert refusal_in_turn(fight, "A: use B") == "no-uses"


@pytest.mark.parametrize(
    ("given", "stones", "total"), [({}, "", 2), ({"attack": 1}, "stones=3", 6), ({"cost": {}}, "", 10)]
)
def test_an_ability_hits_with_its_cost_its_bonus_and_stones_and_harm_meets_toughness(given, stones, total):
    ability = {"name": "Dart", "cost": {"energy": 2}, "attack": True, "harm": 7, **given}
    events = page(duel(hero(abilities=[ability]), villain(toughness=3, reflexive_dodge=1)), f"A: use B {stones}")
    assert (checks(events), harm(events)) == ([("hit", total, 1)], [2])


def test_an_ability_takes_one_action_both_or_none():
    abilities = [{**HEX, "name": name, "action": name} for name in ("action", "full", "free")]
    fight = duel(hero(agility=1, abilities=abilities), villain())
    fight.do("A: use B with=free")
    assert refusal(fight, "A: use B with=full") is None
    fight.do("A: use B with=action")
    assert [refusal(fight, f"A: {line}") for line in ("use B with=full", "guard stones=1")] == ["two-actions", None]


def test_an_effect_counts_pages():
    fight = duel(hero(), villain())
    fight.do("gm: apply B effect=burning damage=1 turns=2")
    for _ in range(3):
        page(fight)
    assert (of(fight, "B").health, conditions(fight, "B")) == (8, set())


def test_a_bonus_reaches_every_total():
    fight = holding(hero(), villain())
    fight.do("gm: apply A effect=keen bonus.attack=3 bonus.defense=4 bonus.struggle=2 bonus.task=1 bonus.check=5")
    assert checks(page(fight, "A: grapple B stones=1", "A: task using=agility stones=1")) == [
        ("crush", 0, 3),
        ("done", 2, 1),
    ]
    assert checks(page(fight, "A: strike B stones=1", "B: strike A stones=3")) == [
        ("hit", 1 + 3 - 1, 0),
        ("miss", 1, 4),
    ]
    fight.do("gm: check A with=agility against=10")
    assert check(fight, "check").outcome == "made"


@pytest.mark.parametrize(
    ("name", "outcome"), [("strength", "failed"), ("acrobatics", "made"), ("mental_defense", "made")]
)
def test_a_check_sets_a_rank_against_the_difficulty(name, outcome):
    fight = duel(hero(actions={"acrobatics": 3}, mental_defense=1), villain())
    fight.do(f"gm: check A with={name} against=3")
    assert check(fight, "check").outcome == outcome


def test_an_effect_stops_an_action_that_is_already_announced():
    daze = {"name": "Daze", "effects": [{"name": "dazed", "cannot": ["attack"], "turns": 1}]}
    fight = duel(hero(abilities=[daze]), villain())
    assert "prevented" in happenings(page(fight, "B: strike A stones=9", "A: use B"))
    assert refusal_in_turn(fight, "B: throw A weight=1") == "forbidden-by-effect"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("strike A stones=1", "out-of-reach"),
        *((each, "forbidden-by-effect") for each in ("move A stones=1", "fly", "teleport")),
    ],
)
def test_one_who_cannot_move_neither_rushes_flies_nor_teleports(line, code):
    fight = duel(hero(at=[0, 0]), villain(at=[3, 0], powers=["Flight 2", "Teleportation 2"]))
    fight.do("gm: apply B effect=rooted cannot=move")
    assert refusal(fight, f"B: {line}") == code


def test_an_effect_reaches_derived_values():
    fight = duel(hero(), villain(powers=["Toughness 3"]))
    fight.do("gm: apply B effect=stony add.toughness=2 add.agility=9")
    assert checks(resolve(fight, "A: strike B stones=5", "A: end", "B: end")) == [("miss", 5, 5)]


def test_auto_end_closes_a_full_panel():
    fight = duel(hero(), villain(), auto_end=True)
    fight.do("B: strike A stones=1")
    assert waiting(fight) == [("B", "turn")]
    fight.do("B: guard stones=1")
    assert waiting(fight) == [("A", "turn")]


def test_a_group_that_shares_initiative_goes_with_its_slowest():
    fight = duel(hero(), villain("Thug 1"), villain("Thug 2", agility=9), group_initiative=True)
    assert waiting(fight) == [("Thug 1", "turn"), ("Thug 2", "turn")]


def test_the_policy_uses_abilities():
    harmless = hero(close_combat=0, ranged_combat=0, strength=0, abilities=[{"name": "Doom", "damage": 10}])
    source = {"ruleset": "murpg", "fighters": [harmless, villain(close_combat=0, ranged_combat=0, strength=0)]}
    assert fightlog.simulate(source, runs=3, seed="x", workers=1).wins["heroes"] == 3
