import pytest

from tests.rulesets.helpers import check, conditions, story, waiting
from tests.rulesets.marvelous.cast import (
    ARSENAL,
    challenge,
    duel,
    latest,
    lost,
    next_round,
    played,
    refused,
    rolls,
    shifts,
)

HEAVY = {"strength": 9}


@pytest.mark.parametrize(
    ("weapon", "answers"),
    [
        ("Club", ("block", "evade", "pass")),
        ("Sword", ("evade", "pass")),
        ("Brick", ("block", "catch", "pass")),
        ("Wave", ("block", "pass")),
        *[(weapon, ("catch", "pass")) for weapon in ("Pistol", "Bow", "Dart")],
    ],
)
def test_a_target_who_has_not_acted_is_offered_what_could_help(weapon, answers):
    fight = played(a=ARSENAL)
    fight.do(f"A: attack B with={weapon}")
    (prompt,) = fight.state().waiting
    assert (prompt.fighter, prompt.name, prompt.answers) == ("B", "defense", answers)


def test_an_action_left_unspent_can_still_answer_an_attack():
    fight = played("A: end", "B: attack A with=Bow", "A: catch | catch=20 attack=20", b=ARSENAL)
    assert (lost(fight, "A"), rolls(fight)) == (0, ["catch"])


@pytest.mark.parametrize(("areas", "asked"), [(1, ("A", "defense")), (1.1, ("B", "turn"))])
def test_an_answer_after_ones_turn_needs_half_the_move(areas, asked):
    fight = played(f"A: move distance={areas}", "A: end")
    fight.do("B: punch A | attack=1")
    assert waiting(fight) == [asked]


def test_nobody_is_asked_who_has_acted_or_has_no_defense():
    fight = played("A: extra-actions | extra-actions=10", "A: punch B | attack=1", "A: end")
    fight.do("B: punch A | attack=1")
    assert waiting(fight) == [("B", "turn")]
    fight = played(a=ARSENAL)
    fight.do("A: attack B with=Laser | attack=1")
    assert waiting(fight) == [("A", "turn")]


def test_a_defense_costs_the_action_and_half_the_move():
    fight = played("A: extra-actions | extra-actions=10", "A: punch B | attack=1", "B: block")
    fight.do("A: punch B | attack=1")
    fight.do("A: end")
    assert refused(fight, "B: punch A") == "no-action"
    assert [refused(fight, f"B: move distance={areas}") for areas in (1, 1.1)] == [None, "too-far"]


def test_an_answer_may_name_only_the_attacker():
    fight = duel({}, {}, {})
    fight.script("A: punch B", defaults=False)
    assert (fight.refusal("B: evade A"), fight.refusal("B: evade C").code) == (None, "bad-target")


@pytest.mark.parametrize(("die", "armor"), [(5, 1), (6, 3), (11, 3), (12, 5), (19, 8)])
def test_the_block_column_turns_strength_into_armor(die, armor):
    fight = played("A: punch B | attack=7", f"B: block | block={die}", a=HEAVY, b={"strength": "Incredible"})
    assert (lost(fight), challenge(check(fight, "block"))) == (9 - armor, 3)


def test_a_block_is_never_negative_and_does_not_add_to_armor():
    fight = played("A: punch B | attack=7", "B: block | block=1")
    assert (lost(fight), "Body Armor 0." in story(fight)) == (5, True)
    for armor, damage in [(2, 3), (8, 1)]:
        assert lost(played("A: punch B | attack=7", "B: block | block=20", a=HEAVY, b={"body_armor": armor})) == damage


@pytest.mark.parametrize(
    ("attack", "damage"),
    [
        *[("punch A", 2), ("charge A", 2), ("attack A with=Wave", 1), ("attack A with=Brick", 2)],
        *[("attack A with=Sword", 5), ("attack A with=Pistol", 4), ("attack A with=Laser", 4)],
    ],
)
def test_a_block_stops_only_blunt_and_force(attack, damage):
    assert lost(played("A: block | block=14", f"B: {attack} | attack=8", b=ARSENAL), "A") == damage


def test_a_block_lasts_until_the_next_action():
    fight = played("A: block")
    next_round(fight)
    fight.script("A: move distance=1")
    assert conditions(fight, "A") == {"blocking"}
    fight.script("A: punch B | attack=1")
    assert conditions(fight, "A") == set()


@pytest.mark.parametrize(("die", "bonus"), [(9, 0), (10, 1), (15, 1), (16, 2), (20, 3)])
def test_an_evade_cancels_the_attack_and_earns_a_bonus(die, bonus):
    fight = played("A: punch B | attack=7", f"B: evade | evade={die}")
    assert (challenge(check(fight, "evade")), lost(fight)) == (6, 0 if bonus else 5)
    next_round(fight)
    fight.script("A: end", "B: punch A | attack=1")
    assert latest(fight).total == 1 + 6 + bonus


@pytest.mark.parametrize(("rounds", "target"), [(0, "A"), (1, "C"), (2, "A")])
def test_the_bonus_is_for_that_foe_and_the_next_round_only(rounds, target):
    fight = duel({}, {}, {})
    fight.script("B: extra-actions | extra-actions=10", "A: punch B", "B: evade | evade=20")
    next_round(fight, rounds)
    fight.script("A: end", f"B: punch {target} | attack=1")
    assert "opening" not in shifts(latest(fight))


def test_an_evade_on_ones_own_turn_cancels_that_foes_next_close_attack():
    fight = duel({}, {}, {})
    fight.script("B: extra-actions | extra-actions=10")
    assert refused(fight, "A: evade") == "missing-target"
    fight.script("A: evade B | evade=10", "B: punch A | attack=8")
    assert lost(fight, "A") == 0
    fight.script("B: punch A | attack=8")
    assert lost(fight, "A") == 5


@pytest.mark.parametrize(
    ("evade", "steps"),
    [
        (10, ["B: attack A with=Dart | attack=7"]),
        (10, ["B: end", "C: punch A | attack=7"]),
        (10, ["B: punch A blindside=true | attack=7"]),
        (9, ["B: punch A | attack=7"]),
    ],
)
def test_an_evade_does_not_cancel_other_attacks(evade, steps):
    fight = duel({}, ARSENAL, {})
    fight.script(f"A: evade B | evade={evade}", *steps)
    assert lost(fight, "A") == 5


@pytest.mark.parametrize("stance", ["evade", "intercept"])
def test_a_stance_ends_when_the_next_turn_begins(stance):
    fight = played(f"A: {stance} B | evade=20")
    next_round(fight)
    assert len(conditions(fight, "A")) == 1
    fight.script()
    assert conditions(fight, "A") == set()


@pytest.mark.parametrize(("weapon", "needed"), [("Dart", 4), ("Brick", 4), ("Bow", 7), ("Pistol", 9)])
def test_the_challenge_of_a_catch_goes_by_the_projectile(weapon, needed):
    fight = played(f"A: attack B with={weapon}", "B: catch | catch=20", a={**ARSENAL, "strength": 4}, b={"agility": 7})
    assert (challenge(latest(fight)), latest(fight).total) == (needed, 20 + 7 - 3)


@pytest.mark.parametrize(
    ("die", "damage", "rolled"),
    [
        (11, 5, ["catch"]),
        (12, 10, ["catch", "attack"]),
        (17, 10, ["catch", "attack"]),
        (18, 0, ["catch"]),
        (20, 0, ["catch"]),
    ],
)
def test_the_catch_column(die, damage, rolled):
    """After a Miss, 12 is yellow only by the +1 for baiting."""
    fight = played("A: attack B with=Dart | attack=12", f"B: catch | catch={die}", a=ARSENAL)
    assert (lost(fight), rolls(fight)) == (damage, rolled)


def test_baiting_and_luring_do_not_add_up():
    fight = played("A: attack B with=Dart lured=true | attack=1", "B: catch | catch=12", a=ARSENAL)
    assert shifts(latest(fight)) == {"lured": 2}


@pytest.mark.parametrize(("die", "taken"), [(8, (0, 5)), (9, (5, 0)), (15, (0, 0))])
def test_a_friend_can_catch_a_projectile_without_the_penalty(die, taken):
    fight = duel({}, {"side": "heroes"}, ARSENAL)
    fight.script("A: intercept B", "B: end", f"C: attack B with=Dart | catch={die} attack=7")
    assert (lost(fight, "B"), lost(fight, "A")) == taken
    assert (shifts(check(fight, "catch")), conditions(fight, "A")) == ({}, set())


@pytest.mark.parametrize(("options", "die", "damage"), [("speed=8 rank=6", 6, 8), ("speed=2", 6, 3), ("speed=8", 7, 0)])
def test_a_falling_object_strikes_like_a_charge_on_an_autohit(options, die, damage):
    fight = played(f"A: catch {options} | catch={die}")
    assert (lost(fight, "A"), challenge(latest(fight))) == (damage, 3)


def test_a_falling_object_can_knock_out():
    assert conditions(played("A: catch speed=99 rank=9 | catch=1 kill=8"), "A") == {"unconscious"}


def test_a_risky_catch_puts_the_object_at_risk():
    assert "jolt of rank 6" in story(played("A: catch speed=3 | catch=13"))
    assert "jolt" not in story(played("A: catch speed=3 | catch=20"))


@pytest.mark.parametrize(
    ("dice", "taken"), [("6", (8, 0)), ("7", (0, 0)), ("13 attack=7", (0, 0)), ("13 attack=8", (0, 6)), ("20", (0, 0))]
)
def test_catching_a_falling_fighter(dice, taken):
    fight = played(f"A: catch B speed=3 | catch={dice}", b={"strength": 7})
    assert (lost(fight, "A"), lost(fight, "B")) == taken


def test_something_that_falls_can_be_caught_ahead_of_ones_turn():
    fight = played()
    assert (refused(fight, "B: catch"), refused(fight, "B: catch A speed=1 rank=2")) == (
        "nothing-to-catch",
        "bad-option",
    )
    fight.do("B: catch speed=1 | catch=20")
    assert (fight.state().turn, refused(fight, "B: catch speed=1")) == ("A", "not-now")


@pytest.mark.parametrize("option", ["speed=3", "rank=4"])
def test_a_projectile_is_not_caught_as_a_falling_thing(option):
    fight = played(a=ARSENAL)
    fight.do("A: attack B with=Bow")
    assert fight.refusal(f"B: catch {option}").code == "cannot-catch"
