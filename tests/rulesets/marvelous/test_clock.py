import pytest

from tests.rulesets.helpers import check, conditions, of, waiting
from tests.rulesets.marvelous.cast import (
    ARSENAL,
    challenge,
    duel,
    latest,
    lineup,
    lost,
    next_round,
    played,
    refused,
    rolls,
    shifts,
)

NEWCOMER = "gm: join E side=heroes fighting=4 agility=4 strength=4 endurance=4"


def test_initiative_is_a_d10_and_intuition_rolled_each_round():
    fight = lineup({"intuition": 2}, {"intuition": 6})
    fight.script("gm: start | initiative@A=9 initiative@B=4", {"expect": {"order": ["A", "B"], "turn": "A"}})
    fight.script("A: end", "B: end | initiative@A=9 initiative@B=6")
    assert (fight.state().round, fight.state().order, fight.state().turn) == (2, ["B", "A"], "B")


def test_a_tie_goes_to_intuition_then_to_the_roster():
    fight = lineup({}, {"intuition": 5}, {})
    fight.do("gm: start | initiative@A=5 initiative@B=4 initiative@C=5")
    assert fight.state().order == ["B", "A", "C"]


def test_a_team_shares_one_die_and_each_adds_their_own_intuition():
    fight = lineup({"team": "x"}, {"team": "x", "intuition": 2}, {"team": "X", "intuition": 6}, {})
    entry = fight.do("gm: start | initiative@A=5 initiative@C=5 initiative@D=1")
    assert fight.state().order == ["C", "A", "B", "D"]
    assert (entry.narration.count("for initiative"), entry.narration.count("shares")) == (3, 1)
    assert "C shares B's die." in entry.narration


def test_an_option_makes_each_side_a_team():
    fight = lineup({}, {"intuition": 2}, {"intuition": 6}, options={"team_initiative": True})
    entry = fight.do("gm: start | initiative@A=5 initiative@B=5")
    assert (fight.state().order, entry.narration.count("for initiative")) == (["C", "A", "B"], 2)


def test_everyone_declares_in_any_order_before_the_first_turn():
    fight = duel()
    assert (waiting(fight), fight.state().turn) == ([("A", "declare"), ("B", "declare")], None)
    assert fight.refusal("A: punch B").code == "not-now"
    fight.do("B: dodge")
    assert fight.refusal("B: dodge").code == "already-dodging"
    fight.do("B: pass")
    fight.do("A: pass")
    assert (waiting(fight), conditions(fight, "A"), conditions(fight, "B")) == ([("A", "turn")], set(), {"dodging"})
    assert refused(fight, "A: dodge") == "not-now"


@pytest.mark.parametrize(("weapon", "dodging", "still"), [("Club", 7, 3), ("Pistol", 9, 4)])
def test_only_a_dodger_opposes_with_full_fighting_or_agility(weapon, dodging, still):
    attack, b = f"A: attack B with={weapon} | attack=1", {"fighting": 7, "agility": 9}
    assert challenge(latest(played("B: dodge", attack, a=ARSENAL, b=b))) == dodging
    assert challenge(latest(played(attack, a=ARSENAL, b=b))) == still


def test_dodging_weighs_on_every_feat_for_that_round():
    fight = played("A: dodge", "B: dodge", "A: punch B | attack=18 slam=20")
    assert shifts(check(fight, "blunt")) == shifts(check(fight, "slam")) == {"dodging": -2}
    next_round(fight)
    assert conditions(fight, "A") == conditions(fight, "B") == set()


def test_a_dodge_that_the_gm_sets_ends_with_the_round():
    fight = played("gm: set B +dodging reason=x")
    next_round(fight)
    assert conditions(fight, "B") == set()


@pytest.mark.parametrize(("extra", "die"), [(1, 10), (2, 12), (3, 14)])
def test_a_green_feat_wins_extra_actions_each_at_minus_one(extra, die):
    fight = played(f"A: extra-actions count={extra} | extra-actions={die}")
    for _ in range(extra + 1):
        fight.script("A: punch B | attack=1")
        assert shifts(latest(fight)) == {"extra-actions-won": -1}
    assert refused(fight, "A: punch B") == "no-action"


@pytest.mark.parametrize(("option", "die"), [("", 9), ("total=3", 11), ("count=3", 13)])
def test_a_failed_try_leaves_one_action_at_minus_three(option, die):
    fight = played(f"A: extra-actions {option} | extra-actions={die}", "A: punch B | attack=1")
    assert (shifts(latest(fight)), refused(fight, "A: punch B")) == ({"extra-actions-failed": -3}, "no-action")
    assert check(fight, "extra-actions").needed == die + 7


def test_extra_actions_do_not_weigh_on_resistance_or_on_the_next_round():
    fight = played("B: extra-actions | extra-actions=1", "A: punch B | attack=13 slam=20")
    assert shifts(check(fight, "slam")) == {}
    next_round(fight)
    fight.script("A: end", "B: punch A | attack=1")
    assert shifts(latest(fight)) == {}


@pytest.mark.parametrize("dodge_first", [True, False])
def test_a_dodge_weighs_on_the_try_for_extra_actions_in_either_order(dodge_first):
    fight, lines = duel(), ["A: dodge", "A: extra-actions karma=1 | extra-actions=10"]
    for line in lines if dodge_first else reversed(lines):
        fight.do(line)
    assert (latest(fight).total, of(fight, "A").actions, waiting(fight)) == (15, 1, [("B", "declare")])


def test_there_is_one_try_a_round_for_at_most_three_more():
    fight = duel()
    assert fight.refusal("A: extra-actions count=4").code == "bad-option"
    assert fight.refusal("A: extra-actions count=1 total=2").code == "bad-option"
    assert fight.refusal("A: extra-actions karma=13").code == "no-karma"
    fight.do("A: extra-actions")
    assert fight.refusal("A: extra-actions").code == "already-trying"


def test_a_try_is_called_off_with_its_dice_if_the_fighter_drops():
    fight = duel()
    fight.do("A: extra-actions | extra-actions=1")
    fight.do("gm: set A +unconscious reason=x")
    fight.script("B: pass", "gm: set A -unconscious reason=x")
    next_round(fight)
    fight.script("A: extra-actions | extra-actions=20")
    assert (rolls(fight), of(fight, "A").actions) == (["extra-actions"], 2)


def test_a_turn_has_one_action_and_ends_with_end():
    fight = played("A: punch B | attack=1")
    assert (fight.state().turn, refused(fight, "A: block")) == ("A", "no-action")
    fight.do("A: end")
    assert fight.state().turn == "B"


def test_standing_answers_dodge_and_block():
    fight = duel()
    fight.script("B: always dodge on=declare", "B: always block on=defense")
    next_round(fight)
    fight.script("A: punch B | attack=1 block=20")
    assert conditions(fight, "B") == {"dodging", "blocking"}


def test_a_newcomer_acts_last_in_that_round():
    fight = played("A: punch B | attack=1", NEWCOMER)
    assert (fight.state().turn, fight.state().order) == ("A", ["A", "B", "E"])
    fight.script("A: end", "B: end", {"expect": {"round": 1, "turn": "E"}})


def test_an_attack_on_someone_who_leaves_comes_to_nothing():
    fight = duel({}, {}, {})
    fight.script("A: punch B | attack=20", defaults=False)
    fight.do("gm: leave B")
    assert (rolls(fight), waiting(fight)) == ([], [("A", "turn")])


def test_an_attacker_who_drops_in_mid_attack_loses_it_and_the_turn():
    fight = played()
    fight.do("A: punch B | attack=20")
    fight.do("gm: set A +unconscious reason=x")
    fight.do("B: block")
    assert (lost(fight), rolls(fight), waiting(fight)) == (0, [], [("B", "turn")])
