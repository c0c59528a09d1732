import pytest

from tests.rulesets.helpers import check, of, story
from tests.rulesets.marvelous.cast import ARSENAL, challenge, duel, latest, lost, played, refused, rolls, shifts

SHRUGS = "slam=20 stun=20 kill=20"
FLIER = {"powers": {"Flight": "Amazing"}}


@pytest.mark.parametrize(
    ("attack", "rank", "yellow", "red"),
    [
        ("punch B", 5, ["slam"], ["stun"]),
        ("kick B", 5, ["slam"], ["stun"]),
        ("attack B with=Club", 6, ["slam"], ["stun"]),
        ("attack B with=Sword", 5, ["stun"], ["kill"]),
        ("attack B with=Pistol", 4, [], ["kill"]),
        ("attack B with=Bow", 4, [], ["kill"]),
        ("attack B with=Dart", 5, [], ["kill"]),
        ("attack B with=Laser", 4, [], ["kill"]),
        ("throw B with=Sword", 5, [], ["kill"]),
        ("attack B with=Brick", 5, [], ["stun"]),
        ("attack B with=Wave", 4, [], ["stun"]),
        ("throw B with=Club", 5, [], ["stun"]),
    ],
)
def test_the_four_attack_columns(attack, rank, yellow, red):
    for die, damage, checks in [(6, 0, []), (7, rank, []), (13, 2 * rank, yellow), (20, 2 * rank, red)]:
        fight = played(f"A: {attack} | attack={die} {SHRUGS}", a=ARSENAL)
        assert (lost(fight), rolls(fight)) == (damage, ["attack", *checks])


@pytest.mark.parametrize(("weapon", "total"), [("Club", 9), ("Sword", 9), ("Dart", 3), ("Wave", 3)])
def test_close_combat_is_fighting_and_ranged_combat_agility(weapon, total):
    fight = played(f"A: attack B with={weapon} | attack=1", a={**ARSENAL, "fighting": 8, "agility": 2})
    assert latest(fight).total == total


@pytest.mark.parametrize(("durability", "damage"), [(7, 6), (6, 6), (5, 5), (2, 5)])
def test_a_blunt_weapon_adds_one_up_to_its_durability(durability, damage):
    fight = played("A: attack B | attack=7", a={"weapons": [{"name": "Club", "durability": durability}]})
    assert lost(fight) == damage


def test_a_power_deals_its_rank_unless_it_names_another():
    powers = [{"name": "Claws", "rank": 7}, {"name": "Fire", "rank": 7, "damage": 2}]
    assert lost(played("A: attack B with=claws | attack=7", a={"powers": powers})) == 7
    assert lost(played("A: attack B with=fire | attack=7", a={"powers": powers})) == 2


def test_an_attack_names_its_weapon_if_there_is_a_choice():
    fight = duel(ARSENAL)
    assert refused(fight, "A: attack B") == "missing-option"
    assert refused(fight, "A: attack B with=Spoon") == "unknown-name"
    assert refused(fight, "A: throw B with=Pistol") == "cannot-throw"
    assert refused(fight, "A: attack A with=Club") == "bad-target"
    assert lost(played("A: attack B | attack=7")) == 5


@pytest.mark.parametrize(
    ("protection", "hit", "slam"),
    [
        ({"body_armor": 2}, 3, 8),
        ({"force_field": 3}, 2, 7),
        ({"powers": {"Body Armour": 4}}, 1, 6),
        ({"powers": {"Force Field": 7}}, 0, 3),
        ({"body_armor": 2, "force_field": 3}, 2, 7),
        ({"body_armor": 11}, 0, 0),
    ],
)
def test_the_best_protection_comes_off_after_doubling(protection, hit, slam):
    assert lost(played("A: punch B | attack=7", b=protection)) == hit
    assert lost(played("A: punch B | attack=13 slam=20", b=protection)) == slam


def test_a_blindside_attack_meets_no_challenge_and_no_defense():
    fight = played("B: dodge")
    fight.do("A: punch B blindside=true | attack=4")
    assert (challenge(latest(fight)), lost(fight)) == (0, 5)


@pytest.mark.parametrize(("strength", "limit"), [(0, 0.5), (2, 0.5), (3, 1), (7, 5)])
def test_a_throw_carries_strength_less_two_areas(strength, limit):
    fight = duel({**ARSENAL, "strength": strength})
    for line in ("attack B with=Dart", "throw B with=Brick", "throw B with=Club"):
        assert refused(fight, f"A: {line} range={limit}") is None
        assert refused(fight, f"A: {line} range={limit + 0.01}") == "out-of-range"
    assert refused(fight, "A: attack B with=Pistol range=50") is None
    assert "use throw" in str(fight.refusal("A: attack B with=Club range=1"))


def test_a_weapon_may_have_a_range_of_its_own():
    gun = {"weapons": [{"name": "Gun", "damage": 3, "range": 4}], "at": [0, 0]}
    fight = duel(gun, {"at": [0, 4]}, {"at": [1, 4]})
    assert [refused(fight, f"A: attack {name}") for name in "BC"] == [None, "out-of-range"]
    assert refused(fight, "A: attack B range=1") == "bad-option"


@pytest.mark.parametrize("action", ["punch", "attack", "grapple", "evade", "intercept"])
def test_close_combat_needs_an_adjacent_foe(action):
    fight = duel({"at": [0, 0], "weapons": ["Sword"]}, {"at": [0.1, 0]}, {"at": [0, 0.11]})
    assert [refused(fight, f"A: {action} {name}") for name in "BC"] == [None, "out-of-reach"]


def test_one_roll_at_minus_four_meets_each_of_several_foes():
    fight = duel({}, {"fighting": 2}, {"fighting": 4}, {"fighting": 16})
    fight.script("A: punch B, C, D | attack=15 slam@B=20")
    assert [lost(fight, name) for name in "BCD"] == [10, 5, 0]
    assert (rolls(fight), shifts(check(fight, "blunt"))) == (["attack", "slam"], {"several-foes": -4})


def test_only_blunt_energy_and_force_attacks_take_several_adjacent_foes():
    fight = duel(ARSENAL, {}, {})
    for weapon in ("Club", "Laser", "Wave", "Brick"):
        assert refused(fight, f"A: attack B, C with={weapon}") is None
    for weapon in ("Sword", "Pistol", "Bow", "Dart"):
        assert refused(fight, f"A: attack B, C with={weapon}") == "one-target"
    for line in ("B, C with=Laser", "B with=Club", "B with=Pistol point_blank=true"):
        assert refused(fight, f"A: attack {line} range=1") == "out-of-reach"
    apart = duel({**ARSENAL, "at": [0, 0]}, {"at": [0, 0]}, {"at": [1, 0]})
    assert refused(apart, "A: attack B, C with=Laser") == "out-of-reach"


def test_each_of_several_foes_defends_alone():
    fight = duel({}, {}, {})
    fight.script("A: punch B, C | attack=11", "C: evade | evade=20")
    assert (lost(fight, "B"), lost(fight, "C")) == (5, 0)


@pytest.mark.parametrize(("fighting", "agility"), [(9, 4), (4, 9)])
def test_a_charge_is_endurance_against_the_higher_of_fighting_and_agility(fighting, agility):
    ranks = {"a": {"endurance": 7}, "b": {"fighting": fighting, "agility": agility}}
    still, dodging = (played(*steps, "A: charge B | attack=1", **ranks) for steps in ([], ["B: dodge"]))
    assert (latest(still).name, latest(still).total) == ("blunt", 8)
    assert (challenge(latest(still)), challenge(latest(dodging))) == (4, 9)


@pytest.mark.parametrize(
    ("options", "bonus"),
    [("0.9", 0), ("1", 1), ("2.9", 2), ("3", 3), ("9", 3), ("2 down=true", 2), ("4 down=true", 4), ("9 down=true", 4)],
)
def test_each_full_area_of_run_up_adds_one(options, bonus):
    fight = played(f"A: charge B distance={options} | attack=1", a=FLIER)
    assert latest(fight).total == 1 + 5 + bonus


@pytest.mark.parametrize(("speed", "bonus"), [(2.9, 0), (3, 1), (7, 1), (8, 2), (12, 2), (13, 3)])
def test_speed_adds_to_the_damage_of_a_charge(speed, bonus):
    for options in (f"distance={speed}", f"distance=1 speed={speed}", f"velocity={speed}"):
        assert lost(played(f"A: charge B {options} | attack=9", a=FLIER)) == 5 + bonus


def test_a_charge_may_use_the_whole_move_and_no_more():
    fight = duel({"at": [0, 0], "endurance": 6}, {"at": [3, 0]}, {"at": [0, 3.11]}, {"at": [0, 3.1]})
    assert [refused(fight, f"A: charge {name}") for name in "BCD"] == [None, "too-far", None]
    assert refused(fight, "A: charge B speed=3.5") == "too-fast"
    assert refused(fight, "A: charge B distance=3") == "bad-option"
    fight.script("A: move to=2,0", "A: charge B | attack=10 slam=8")
    assert (shifts(check(fight, "blunt")), lost(fight)) == ({"run-up": 3}, 12)
    assert (of(fight, "A").at, of(fight, "B").at) == ([3, 0], [4, 0])


def test_a_charge_does_not_halve_movement():
    fight = played("A: charge B distance=1 | attack=1")
    assert [refused(fight, f"A: move distance={areas}") for areas in (1, 1.1)] == [None, "too-far"]


def test_positions_say_whether_a_charge_is_straight_down():
    for at, bonus in [([0, 0, 5], 4), ([1, 0, 5], 3)]:
        fight = played("A: charge B | attack=1", a={**FLIER, "at": at}, b={"at": [0, 0]})
        assert shifts(latest(fight)) == {"run-up": bonus}


def test_a_charge_needs_a_way_there_and_room_to_gain_speed():
    fight = duel({"at": [0, 0]}, {"at": [1, 0, 0.5]}, {"at": [0, 0]})
    assert (refused(fight, "A: charge B"), refused(fight, "A: charge C speed=2")) == ("out-of-reach", "too-fast")


def test_the_dead_are_no_target():
    fight = played("gm: set B +dead reason=x")
    assert (refused(fight, "A: punch B"), "B is dead." in story(fight)) == ("bad-target", True)


def test_an_attack_must_name_its_weapon_once_there_are_two():
    assert refused(played(a={"weapons": ["Club"]}), "A: attack B") is None
    assert refused(played(a={"weapons": ["Club", "Sword"]}), "A: attack B") == "missing-option"


@pytest.mark.parametrize(("there", "up"), [([2, 0, 0], 0), ([2, 0, 0.1], 0.1)])
def test_a_flier_charges_up_to_the_foe_but_a_runner_stays_on_the_ground(there, up):
    for powers, height in [({"Flight": 3}, up), ({}, 0)]:
        fight = played("A: charge B | attack=1", a={"at": [0, 0], "powers": powers}, b={"at": there})
        assert [*of(fight, "A").at, 0][:3] == [2, 0, height]
