"""What a fighter cannot do while held, or while holding another."""

import pytest

from tests.rulesets.helpers import refusal, rule
from tests.rulesets.mm2e.cast import PIN, duel, next_round

NEED_FEET = ["move", "charge B", "drop-prone", "stand", "pick-up", "costume-change"]
NEED_HANDS = ["attack C", "trip C", "disarm C", "block", "medicine C", "pick-up", "costume-change"]


@pytest.mark.parametrize("line", NEED_FEET)
def test_the_pinned_are_immobile(line):
    fight = duel()
    rule(fight, "A +disarmed" + " +prone" * (line == "stand"))
    assert refusal(fight, f"A: {line}") is None
    rule(fight, "A +pinned")
    assert refusal(fight, f"A: {line}") == "held"


@pytest.mark.parametrize("line", [*NEED_HANDS, "grapple C", "total-defense"])
def test_the_bound_cannot_use_their_bodies(line):
    fight = duel({}, {}, {})
    rule(fight, "A +bound")
    assert refusal(fight, f"A: {line}") == "bound"


@pytest.mark.parametrize("line", NEED_HANDS)
def test_a_hold_takes_both_hands(line):
    fight = duel({}, {}, {})
    fight.do(PIN)
    next_round(fight)
    assert refusal(fight, f"A: {line}") == "hands-full"


def test_a_refusal_names_who_is_not_held():
    fight = duel({}, {}, {})
    assert "no hold on anyone" in str(fight.refusal("A: release"))
    fight.do(PIN)
    assert "no hold on C" in str(fight.refusal("A: release C"))
