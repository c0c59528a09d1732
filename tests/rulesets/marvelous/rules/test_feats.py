import pytest

from tests.rulesets.helpers import check, conditions, of
from tests.rulesets.marvelous.cast import ARSENAL, KARMA, duel, latest, lost, next_round, played, refused, rolls, shifts

UNTOUCHABLE = {"fighting": 16, "body_armor": 16}


@pytest.mark.parametrize(("die", "color"), [(5, "white"), (6, "green"), (11, "green"), (12, "yellow"), (18, "yellow")])
def test_green_is_ten_over_the_challenge_and_yellow_sixteen(die, color):
    fight = played(f"A: punch B | attack={die} slam=20", a={"fighting": 8}, b={"fighting": 8})
    assert (check(fight, "blunt").total, check(fight, "blunt").outcome) == (die + 8, color)


def test_the_worked_example_of_a_slam():
    fight = played("A: punch B | attack=14 slam=8", a={"fighting": 8}, b={"fighting": 8})
    attack, resistance = check(fight, "blunt"), check(fight, "slam")
    assert [(each.code, each.value) for each in attack.thresholds] == [("green", 14), ("yellow", 20), ("red-die", 19)]
    assert (attack.total, attack.outcome, lost(fight)) == (22, "yellow", 10)
    assert (resistance.total, resistance.needed, resistance.outcome) == (13, 13, "green")


@pytest.mark.parametrize(
    ("rank", "needed"), list(zip(range(5, 17), [20, 20, 19, 19, 18, 18, 17, 17, 16, 16, 15, 15], strict=True))
)
def test_red_goes_by_the_bare_die_and_the_rank(rank, needed):
    for die in (needed - 1, needed):
        fight = played(f"A: punch B | attack={die}", a={"fighting": rank}, b=UNTOUCHABLE)
        assert (latest(fight).outcome == "red", rolls(fight)) == (die == needed, ["attack"])


@pytest.mark.parametrize(("rank", "bar"), [(1, 16), (2, 12), (3, 8), (4, 4)])
def test_a_low_rank_confirms_a_red_with_a_higher_second_die(rank, bar):
    for dice, color in [(f"20 confirm={bar + 1}", "red"), (f"20 confirm={bar}", "yellow"), ("19 confirm=20", "yellow")]:
        fight = played(f"A: punch B | attack={dice}", a={"fighting": rank}, b={"body_armor": 16})
        assert (latest(fight).outcome, "confirm" in rolls(fight)) == (color, dice.startswith("20"))


def test_nil_never_scores_red():
    fight = played("A: punch B | attack=20", a={"fighting": 0}, b=UNTOUCHABLE)
    assert (latest(fight).outcome, rolls(fight)) == ("green", ["attack"])


def test_red_ignores_the_challenge_and_every_modifier():
    fight = played("A: punch B bonus=-15 reason=x | attack=20", b=UNTOUCHABLE)
    assert (latest(fight).total, latest(fight).needed, latest(fight).outcome) == (11, 18, "red")


def test_karma_raises_the_total_but_never_to_red():
    fight = played("A: punch B karma=12 | attack=19", b=UNTOUCHABLE)
    assert (latest(fight).total, latest(fight).outcome, of(fight, "A").karma) == (37, "yellow", 0)


@pytest.mark.parametrize("action", ["punch B", "block", "evade B", "catch speed=1", "grapple B", "charge B"])
def test_karma_must_be_there_to_spend(action):
    fight = played()
    assert refused(fight, f"A: {action} karma={KARMA + 1}") == "no-karma"
    fight.script(f"A: {action} karma=1 | attack=1 catch=20")
    assert (shifts(latest(fight)), of(fight, "A").karma) == ({"karma": 1}, KARMA - 1)


def test_karma_is_kept_if_the_attack_is_never_rolled():
    assert of(played("A: punch B karma=5", "B: evade | evade=20"), "A").karma == KARMA


@pytest.mark.parametrize(
    ("weapon", "die", "name", "karma"), [("Club", 13, "slam", 1), ("Sword", 13, "stun", 2), ("Sword", 20, "kill", 3)]
)
def test_standing_karma_goes_to_each_resistance_check(weapon, die, name, karma):
    declarations = ["B: karma resist=2 slam=1", "B: karma kill=3"]
    fight = played(*declarations, f"A: attack B with={weapon} | attack={die} {name}=20", a=ARSENAL)
    assert (shifts(check(fight, name)), of(fight, "B").karma) == ({"karma": karma}, KARMA - karma)


def test_standing_karma_lasts_and_spends_what_is_left():
    fight = played("gm: set B karma=2 reason=x", "B: karma slam=5")
    next_round(fight)
    fight.script("A: punch B | attack=13 slam=20")
    assert (shifts(check(fight, "slam")), of(fight, "B").karma) == ({"karma": 2}, 0)
    assert refused(fight, "B: karma") == "missing-option"


@pytest.mark.parametrize(
    "steps",
    [["A: attack B with=Sword spare=true | attack=20"], ["A: karma spare=true", "A: attack B with=Sword | attack=20"]],
)
def test_ten_karma_turn_a_kill_into_a_bullseye(steps):
    fight = played(*steps, a={**ARSENAL, "karma": 10})
    assert (lost(fight), rolls(fight), of(fight, "A").karma, conditions(fight, "B")) == (10, ["attack"], 0, set())


def test_sparing_costs_nothing_short_of_a_kill_and_needs_the_karma():
    assert of(played("A: attack B with=Sword spare=true | attack=19 stun=20", a=ARSENAL), "A").karma == KARMA
    fight = duel({**ARSENAL, "karma": 9})
    assert refused(fight, "A: attack B with=Sword spare=true") == "no-karma"
    fight.script("A: karma spare=true", "A: attack B with=Sword | attack=20 kill=20")
    assert (rolls(fight), of(fight, "A").karma) == (["attack", "kill"], 9)


@pytest.mark.parametrize(
    "line", ["punch B", "attack B", "charge B distance=1", "grapple B", "escape", "block", "evade B", "catch speed=1"]
)
def test_no_feat_takes_more_karma_than_there_is(line):
    fight = played("gm: set A +partial-hold reason=x")
    assert [refused(fight, f"A: {line} karma={karma}") for karma in (12, 13)] == [None, "no-karma"]


@pytest.mark.parametrize(
    ("roll", "sides"), [("knockout", 10), ("hours", 10), ("rest", 10), ("confirm", 20), ("slam", 20)]
)
def test_a_face_must_be_on_the_die(roll, sides):
    fight = played()
    assert [refused(fight, f"A: punch B | {roll}={face}") for face in (sides, sides + 1)] == [None, "bad-dice"]
