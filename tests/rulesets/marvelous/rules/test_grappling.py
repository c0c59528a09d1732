import pytest

from tests.rulesets.helpers import conditions, waiting
from tests.rulesets.marvelous.cast import challenge, duel, latest, lost, next_round, played, refused, rolls, shifts

PARTIAL, FULL = "A: grapple B | attack=16", "A: grapple B | attack=20"
PINNED = {"partial-hold", "restrained"}


@pytest.mark.parametrize(("die", "held"), [(9, set()), (15, set()), (16, PINNED), (20, {"full-hold"})])
def test_the_grapple_column(die, held):
    fight = played(f"A: grapple B | attack={die}")
    assert (conditions(fight, "B"), lost(fight), latest(fight).total) == (held, 0, die + 5)


@pytest.mark.parametrize(("steps", "strength", "needed"), [([], 3, 4), ([], 5, 5), (["B: dodge"], 5, 9)])
def test_a_grapple_meets_the_higher_of_fighting_and_strength(steps, strength, needed):
    assert challenge(latest(played(*steps, PARTIAL, b={"fighting": 9, "strength": strength}))) == needed


def test_a_partial_hold_weighs_on_actions_and_stops_one_who_is_no_stronger():
    fight = played(PARTIAL, "B: punch A | attack=1")
    assert (shifts(latest(fight)), refused(fight, "B: move distance=1")) == ({"in-partial-hold": -2}, "held")


def test_a_stronger_captive_walks_out_of_a_partial_hold():
    fight = played("A: grapple B | attack=17", b={"strength": 6})
    assert conditions(fight, "B") == {"partial-hold"}
    fight.script("B: move distance=1")
    assert conditions(fight, "B") == set()


def test_a_partial_hold_follows_rulings():
    fight = played(PARTIAL, "gm: set A strength=4 reason=x")
    assert conditions(fight, "B") == {"partial-hold"}
    fight.do("gm: set B strength=4 reason=x")
    assert conditions(fight, "B") == PINNED
    fight.do("gm: set B -partial-hold reason=x")
    assert conditions(fight, "B") == set()


def test_a_full_hold_allows_only_an_escape():
    fight = played(FULL, "A: end")
    for action in ("punch A", "block", "evade A", "move distance=1", "aim A", "charge A", "intercept A"):
        assert refused(fight, f"B: {action}") == "held"
    assert refused(fight, "B: escape") is None
    next_round(fight)
    assert fight.refusal("B: dodge").code == "cannot-dodge"
    assert refused(fight, "A: grapple B") == "already-held"
    fight.do("A: punch B | attack=1")
    assert waiting(fight) == [("A", "turn")]


def test_a_full_hold_replaces_a_partial_one_and_ends_a_dodge():
    fight = played(
        "B: dodge", "gm: set A actions=3 reason=x", "A: grapple B | attack=17", FULL, "A: punch B | attack=1"
    )
    assert (conditions(fight, "B"), challenge(latest(fight))) == ({"dodging", "full-hold"}, 3)


@pytest.mark.parametrize(
    ("option", "armor", "damage"), [("", 0, 5), ("", 2, 3), ("damage=3", 2, 1), ("damage=9", 0, 5)]
)
def test_a_full_hold_deals_up_to_strength_less_armor(option, armor, damage):
    fight = played(FULL, b={"body_armor": armor})
    assert refused(fight, "A: squeeze B") == "no-action"
    next_round(fight)
    fight.script(f"A: squeeze B {option}")
    assert (lost(fight), rolls(fight)) == (damage, ["attack"])


def test_a_squeeze_can_knock_out_and_a_block_softens_it():
    fight = played("gm: set A actions=3 reason=x", FULL, "B: block | block=14", "A: squeeze B")
    assert lost(fight) == 2
    fight.script("gm: set B health=2 reason=x", "A: squeeze B | kill=8")
    assert conditions(fight, "B") == {"full-hold", "unconscious"}


def test_a_partial_hold_does_no_damage():
    assert refused(played("gm: set A actions=2 reason=x", PARTIAL), "A: squeeze B") == "no-hold"


@pytest.mark.parametrize(("die", "left"), [(9, {"full-hold"}), (16, {"full-hold"}), (17, set()), (20, {"countering"})])
def test_the_escape_column(die, left):
    fight = played(FULL, f"B: escape | escape={die}", a={"strength": 6})
    assert (conditions(fight, "B"), challenge(latest(fight))) == (left, 6)


def test_an_escape_leaves_half_a_move_and_no_attack():
    fight = played(PARTIAL, "B: escape | escape=18")
    assert [refused(fight, f"B: move distance={areas}") for areas in (1, 1.1)] == [None, "too-far"]
    assert (refused(fight, "B: punch A"), refused(fight, "B: escape")) == ("no-action", "no-hold")


def test_a_reverse_allows_one_counter_attack_on_the_holder():
    fight = duel({}, {}, {})
    fight.script(FULL, "B: escape | escape=20")
    assert refused(fight, "B: punch C") == refused(fight, "B: punch A, C") == refused(fight, "B: block") == "no-action"
    fight.script("B: punch A | attack=7")
    assert (lost(fight, "A"), refused(fight, "B: punch A")) == (5, "no-action")


def test_one_escape_at_minus_four_meets_each_holder():
    fight = duel({}, {"strength": 6}, {"strength": 8})
    fight.script("A: grapple C | attack=20", "B: grapple C | attack=20", "B: end")
    assert refused(fight, "C: escape C") == "no-hold"
    fight.script("C: escape | escape=17")
    assert (shifts(latest(fight)), latest(fight).outcome) == ({"several-foes": -4}, "green")
    assert conditions(fight, "C") == {"full-hold"}
    next_round(fight)
    fight.script("A: end", "B: end", "C: escape | escape=14")
    assert conditions(fight, "C") == set()


def test_a_hold_that_the_gm_sets_is_a_typical_challenge():
    fight = played("gm: set A +full-hold reason=net", "A: escape | escape=14")
    assert (challenge(latest(fight)), conditions(fight, "A")) == (3, set())


@pytest.mark.parametrize(
    "steps",
    [
        ["A: release B"],
        ["A: move to=0.5,0"],
        ["gm: leave A"],
        ["gm: set A at=5,5 reason=x"],
        ["gm: set A +stunned reason=x"],
        ["gm: damage A amount=99 | kill=20"],
        ["B: end", "C: punch A | attack=13 slam=14"],
        ["B: end", "C: punch B | attack=13 slam=14"],
        ["B: end", "C: grapple A | attack=20"],
        ["B: end", "C: punch A | attack=20 stun=8", "C: end"],
    ],
)
def test_a_hold_ends_when_the_two_part_or_the_holder_cannot_act(steps):
    fight = duel(*[{"at": [0, 0]}] * 3)
    assert refused(fight, "A: release B") == "no-hold"
    fight.script(PARTIAL, *steps)
    assert conditions(fight, "B") == set()


@pytest.mark.parametrize("roll", ["escape", "attack"])
def test_the_die_for_an_escape_may_be_called_an_attack(roll):
    fight = played("A: grapple B | attack=20", f"B: escape | {roll}=16")
    assert (latest(fight).total, conditions(fight, "B")) == (21, set())
