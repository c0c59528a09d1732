"""What Ash's forms hold."""

import pytest
from jsonschema import Draft202012Validator

from tests.forms import offer, options
from tests.rulesets.weirlands.cast import BLAST, BOW, SWORD, at, duel, offered


def test_a_power_has_only_the_options_that_the_sheet_can_use():
    shown = options(duel(at(0, powers=["Fire"]), at(3)), "power")
    assert list(shown) == ["with", "points", "dice", "rounds", "full", "burn", "secondary", "bonus", "reason"]
    assert (shown["points"]["maximum"], shown["burn"]["maximum"]) == (4, 3)


def test_an_opportunity_attack_has_only_the_melee_weapons_in_hand():
    fight = duel({"weapons": [BOW, SWORD]}, {})
    assert options(fight, "attack")["with"]["enum"] == ["bow", "sword", "unarmed"]
    fight.script("Ash: end", "Bru: move from=Ash", defaults=False)
    assert options(fight, "attack")["with"]["enum"] == ["unarmed"]


@pytest.mark.parametrize(("action", "reach"), [("move", 6), ("run", 24), ("withdraw", 6), ("power", 12)])
def test_reach(action, reach):
    assert offer(duel(at(0, powers=[BLAST]), at(1)), action).reach == reach


@pytest.mark.parametrize(
    ("action", "targets", "given", "legal"),
    [
        ("power", ["Bru"], {"with": "Fire", "full": True}, True),
        ("power", ["Cyr"], {"with": "Brace"}, True),
        ("power", [], {"with": "Blast", "at": [4, 0]}, True),
        ("power", [], {"with": "Fire", "at": [4, 0]}, False),
        ("power", ["Cyr"], {"with": "Blast", "burn": 1}, False),
        ("check", ["Bru"], {}, True),
        ("check", ["Bru"], {"dc": 10}, False),
        ("move", [], {"to": [2, 2]}, True),
        ("move", [], {"distance": 2}, False),
        ("ritual", [], {"minutes": 1}, True),
        ("ritual", [], {}, False),
        ("interact", [], {"text": "the lever"}, True),
        ("ready", [], {"action": "attack", "trigger": "the door opens", "with": "sword"}, True),
        ("ready", [], {"action": "move", "trigger": "move", "with": "sword"}, False),
    ],
)
def test_the_form_and_the_rules_agree(action, targets, given, legal):
    fight = duel(at(0, powers=["Brace", "Fire", BLAST]), at(11), at(0, 1))
    command = {"who": "Ash", "action": action, "targets": targets, "options": given}
    assert Draft202012Validator(offer(fight, action).schema).is_valid(command) == legal
    assert (fight.refusal(command) is None) == legal


def test_a_move_is_offered_to_one_who_can_only_fly():
    assert "move Bru medium=air" in offered(duel(at(0, speed={"land": 0, "fly": 5}), at(4)), "move")


def test_a_withdrawal_is_offered_to_the_nearest_safe_square():
    fight = duel(at(0, speed=2), at(1), at(9), at(-2, -1))
    assert "withdraw to=-1,1" in offered(fight, "withdraw")


def test_the_words_of_a_told_action_are_narrated():
    entry = duel({}, {}).do('Ash: interact text="the lever"')
    assert entry.narration.startswith("Ash spends a minor action: the lever.")
