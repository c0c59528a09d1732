"""What a fighter is offered, and what a refusal tells them."""

import pytest

from tests.rulesets.murpg.cast import announce, duel, hero, villain


def offered(fight, action):
    return [line.partition(": ")[2] for offer in fight.actions() if offer.action == action for line in offer.lines]


def at_turn(*foes, **sheet):
    fight = duel(hero(**sheet), *(foes or [villain()]))
    announce(fight, until="A")
    return fight


def test_an_attack_is_offered_all_in_and_with_half_in_defense():
    fight = at_turn(close_combat=5, ranged_combat=1)
    assert offered(fight, "strike") == ["strike B stones=5", "strike B stones=3 defense=2"]
    assert offered(fight, "shoot") == ["shoot B stones=1"]
    assert offered(fight, "guard") == ["guard stones=5", "guard stones=3"]


def test_one_without_close_combat_is_offered_bare_strength():
    fight = at_turn(close_combat=0, strength=1, powers=[{"name": "Claw", "rank": 1}])
    assert offered(fight, "strike") == ["strike B stones=1 using=strength", "strike B stones=1 with=Claw"]


def test_each_weapon_is_offered_for_its_own_use():
    weapons = [{"name": "Bow", "ranged": True}, {"name": "Club", "ranged": False}]
    fight = at_turn(close_combat=1, ranged_combat=1, weapons=weapons)
    assert offered(fight, "strike") == ["strike B stones=1", "strike B stones=1 with=Club"]
    assert offered(fight, "shoot") == ["shoot B stones=1 with=Bow"]


def test_a_bounce_is_offered_where_it_is_allowed():
    fight = at_turn(villain(), villain("C"), powers=["Beam 1"])
    assert offered(fight, "shoot") == [f"shoot {aim} stones=1 with=Beam" for aim in ("B", "C", "B, C")]


def test_a_change_names_its_action_unless_it_was_asked_for():
    fight = duel(hero(), villain(), villain("C"), changes="always")
    announce(fight, "A: guard stones=1", "A: strike B stones=3")
    assert offered(fight, "change") == ["change C action=2"]
    fight.do("gm: pass")
    assert offered(fight, "change") == ["change C"]


@pytest.mark.parametrize(
    ("sheet", "line", "limit"),
    [
        ({"close_combat": 3}, "strike B", "3 for A (Close Combat)"),
        ({"close_combat": 3, "close_combat_bonus": "agility"}, "strike B", "8 for A (Close Combat plus Agility)"),
        ({}, "strike B using=strength", "2 for A (Strength)"),
        ({"ranged_combat": 4}, "shoot B", "4 for A (Ranged Combat)"),
        ({"powers": ["Beam 6"]}, "shoot B with=Beam", "6 for A (Beam)"),
    ],
)
def test_a_refusal_names_the_cap(sheet, line, limit):
    assert limit in str(at_turn(**sheet).refusal(f"A: {line} stones=9"))


def test_a_refusal_gives_the_reach_with_an_earlier_move():
    fight = at_turn(villain(at=[30, 0]), at=[0, 0], speed=2)
    fight.do("A: move B stones=1")
    assert "reaches to range 9." in str(fight.refusal("A: strike B stones=1"))
