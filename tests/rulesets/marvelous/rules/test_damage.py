import pytest

from tests.rulesets.helpers import check, conditions, of, story, waiting
from tests.rulesets.marvelous.cast import ARSENAL, challenge, duel, latest, lost, next_round, played, rolls, shifts

DYING = {"dying", "unconscious"}


@pytest.mark.parametrize(
    ("die", "x", "left"),
    [(7, 3, {"reeling"}), (8, 1, {"reeling"}), (13, 1, {"reeling"}), (14, 0.2, set()), (20, 0, set())],
)
def test_the_slam_column(die, x, left):
    fight = played(f"A: punch B | attack=13 slam={die}", a={"at": [-0.05, 0]}, b={"at": [0, 0]})
    assert (of(fight, "B").at, conditions(fight, "B"), lost(fight)) == ([x, 0], left, 10)
    assert challenge(check(fight, "slam")) == 3


@pytest.mark.parametrize(("strength", "areas"), [(1, 1), (3, 1), (4, 2), (9, 7)])
def test_a_grand_slam_throws_the_damage_rank_less_two_and_at_least_one(strength, areas):
    a, b = {"at": [0, 0.05, 1.05], "strength": strength}, {"at": [0, 0, 1], "endurance": 1}
    assert of(played("A: punch B | attack=13 slam=1", a=a, b=b), "B").at == [0, -areas, 1]


def test_knock_back_follows_the_way_the_attacker_came():
    fight = played("A: move B", "A: punch B | attack=13 slam=8", a={"at": [0, 1]}, b={"at": [0, 0]})
    assert of(fight, "B").at == [0, -1]


def test_knock_back_bites_in_the_next_round_only():
    fight = played("A: punch B | attack=13 slam=8")
    for penalty, dodge in [({}, False), ({"reeling": -2}, True), ({}, True)]:
        fight.script("A: end", "B: punch A | attack=1")
        assert shifts(latest(fight)) == penalty
        next_round(fight)
        assert fight.accepts("B: dodge") is dodge


def test_a_second_knock_back_extends_the_first():
    fight = played("A: punch B | attack=13 slam=8")
    next_round(fight)
    fight.script("A: punch B | attack=13 slam=10", "B: punch A | attack=1")
    assert shifts(latest(fight)) == {"reeling": -2}
    next_round(fight)
    assert fight.refusal("B: dodge").code == "cannot-dodge"


@pytest.mark.parametrize(
    ("die", "left"), [(7, {"unconscious"}), (8, {"stunned"}), (13, {"stunned"}), (14, set()), (20, set())]
)
def test_the_stun_column(die, left):
    assert conditions(played(f"A: punch B | attack=20 stun={die}"), "B") == left


def test_a_stunned_fighter_acts_this_round_and_loses_the_next():
    fight = played("A: punch B | attack=20 stun=8", "B: punch A | attack=7")
    assert lost(fight, "A") == 5
    next_round(fight)
    assert waiting(fight) == [("A", "declare")]
    fight.do("A: pass")
    fight.do("A: punch B | attack=1")
    assert "B is too stunned to act." in fight.do("A: end").narration
    assert (fight.state().round, conditions(fight, "B")) == (3, set())


def test_a_stun_that_the_gm_sets_bites_at_once_and_stays():
    fight = played("gm: set B +stunned reason=x", "A: punch B | attack=20 stun=8")
    next_round(fight, 2)
    assert waiting(fight) == [("A", "declare")]


@pytest.mark.parametrize("die", [1, 10])
def test_a_knock_out_begins_at_once_and_lasts_a_d10_and_one_more_rounds(die):
    fight = played(f"A: punch B | attack=20 stun=1 knockout={die}", "A: end")
    assert (fight.state().round, fight.state().order) == (2, ["A", "B"])
    next_round(fight, die)
    assert conditions(fight, "B") == {"unconscious"}
    next_round(fight)
    assert (fight.state().round, conditions(fight, "B")) == (die + 3, set())


@pytest.mark.parametrize(("second", "wakes"), [(1, 7), (5, 8)])
def test_a_second_knock_out_never_shortens_the_first(second, wakes):
    blow = "A: punch B | attack=20 stun=1 knockout="
    fight = played("gm: set A actions=2 reason=x", f"{blow}4", f"{blow}{second}")
    while conditions(fight, "B"):
        next_round(fight)
    assert fight.state().round == wakes


@pytest.mark.parametrize(
    ("weapon", "threat"), [("Sword", DYING), ("Pistol", DYING), ("Bow", DYING), ("Dart", DYING), ("Laser", set())]
)
def test_the_kill_column(weapon, threat):
    for die, left in [(7, DYING), (8, threat), (13, threat), (14, set()), (20, set())]:
        assert conditions(played(f"A: attack B with={weapon} | attack=20 kill={die}", a=ARSENAL), "B") == left


@pytest.mark.parametrize(("attack", "die"), [("punch B", 13), ("punch B", 20), ("attack B with=Sword", 20)])
def test_a_check_needs_undoubled_damage_to_equal_the_protection(attack, die):
    for armor, checks in [(5, 1), (6, 0)]:
        fight = played(f"A: {attack} | attack={die} slam=20 stun=20 kill=20", a=ARSENAL, b={"force_field": armor})
        assert (len(rolls(fight)), lost(fight)) == (1 + checks, 10 - armor)


def test_a_block_counts_as_protection_against_a_check():
    fight = played("A: punch B | attack=13", "B: block | block=20")
    assert (rolls(fight), "too well protected" in story(fight)) == (["block", "attack"], True)


@pytest.mark.parametrize("attack", ["punch B", "charge B", "attack B with=Club", "attack B with=Brick"])
def test_fists_and_blunt_weapons_need_strength_to_match_endurance(attack):
    for endurance, talents, checks in [(5, [], 1), (6, ["Martial Arts B"], 0), (6, ["martial-arts a"], 1)]:
        a = {**ARSENAL, "talents": talents}
        fight = played(f"A: {attack} | attack=20 stun=20", a=a, b={"endurance": endurance})
        assert rolls(fight).count("stun") == checks


@pytest.mark.parametrize(
    ("weapon", "die", "name"), [("Sword", 13, "stun"), ("Sword", 20, "kill"), ("Wave", 20, "stun")]
)
def test_other_attacks_need_no_strength(weapon, die, name):
    fight = played(f"A: attack B with={weapon} | attack={die} {name}=20", a=ARSENAL, b={"endurance": 9})
    assert rolls(fight) == ["attack", name]


@pytest.mark.parametrize("name", ["slam", "stun", "kill"])
def test_a_power_can_force_a_check_against_its_rank(name):
    a = {"strength": 1, "powers": [{"name": "Jolt", "kind": "blunt", "rank": 7, "damage": 0, "forces": name}]}
    fight = played(f"A: attack B | attack=7 {name}=20", a=a, b={"body_armor": 7})
    assert (challenge(check(fight, name)), lost(fight)) == (7, 0)
    assert rolls(played("A: attack B | attack=7", a=a, b={"body_armor": 8})) == ["attack"]
    assert rolls(played("A: attack B | attack=6", a=a)) == ["attack"]


@pytest.mark.parametrize(("kind", "checks"), [("force", ["stun"]), ("energy", ["kill", "stun"])])
def test_a_forced_check_comes_once_beside_the_columns_own(kind, checks):
    gun = {"weapons": [{"name": "Stunner", "kind": kind, "damage": 4, "forces": "stun"}]}
    fight = played("A: attack B | attack=20 stun=20 kill=20", a=gun)
    assert (rolls(fight), challenge(check(fight, "stun"))) == (["attack", *checks], 4)


def test_players_see_a_hidden_foes_results_but_no_numbers():
    fight = duel({}, {"hidden": True, "body_armor": 6}, players={"pat": ["A"]})
    fight.script("B: karma slam=4", "A: punch B | attack=13", "B: block karma=2 | block=1")
    seen = "\n".join(entry.explanation for entry in fight.seat("pat").log())
    assert "a Slam!" in seen
    for secret in ("Body Armor", "protected", "slam 4", "spends", "the foe's Fighting"):
        assert secret not in seen
        assert secret in "\n".join(entry.explanation for entry in fight.log())
    assert fight.seat("pat").refusal("A: end") is None
