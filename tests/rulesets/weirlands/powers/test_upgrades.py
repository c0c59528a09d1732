"""Upgrades and secondary effects. With 3 Hit Dice, the Point Limit is 4."""

import pytest

from fightlog import FightlogError
from tests.rulesets.helpers import conditions, of, refusal
from tests.rulesets.weirlands.cast import DAZE, MIRE, at, do, duel, lives, released, turns


def mage(*powers, **values):
    return {"powers": list(powers), "hit_dice": 3, **values}


def spent(fight):
    return 25 - of(fight, "Ash").power_points


def test_each_upgrade_of_fire_burns_for_1_more():
    fight = duel(mage("Fire", mpot=2), {})
    assert refusal(fight, "Ash: power Bru dice=2 burn=3") == "point-limit"
    fight.do("Ash: power Bru dice=2 burn=2 | attack=20 damage=3,7")
    assert (spent(fight), of(fight, "Bru").life) == (4, 30 - 12)
    assert of(fight, "Bru").burns == [{"by": "Ash", "damage": 3, "dc": 17}]
    do(fight, "Ash: end", "Bru: end | save=17", "Ash: end", "Bru: end | save=18")
    assert (of(fight, "Bru").life, conditions(fight, "Bru")) == (18 - 3 - 3, set())


def test_the_fiercer_of_two_fires_stands_and_one_that_is_out_is_forgotten():
    fight = duel(mage("Fire"), {})
    do(fight, "Ash: power Bru burn=2 | attack=20 damage=4", "Ash: end", "Bru: end | save=1")
    fight.do("Ash: power Bru | attack=20 damage=8")
    assert of(fight, "Bru").burns == [{"by": "Ash", "damage": 3, "dc": 14}]
    do(fight, "Ash: end", "Bru: end | save=20", "Ash: power Bru | attack=20 damage=4")
    assert of(fight, "Bru").burns == [{"by": "Ash", "damage": 1, "dc": 14}]


def test_upgraded_water_with_a_secondary_fire():
    fight = duel(mage("Water"), {})
    do(fight, "Ash: power Bru slow=1 secondary=fire | attack=20 damage=6", "Ash: end")
    assert (spent(fight), of(fight, "Bru").life) == (3, 30 - 6 - 1)
    assert of(fight, "Bru").burns == [{"by": "Ash", "damage": 1, "dc": 11}]
    assert [refusal(fight, f"Bru: move distance={n}") for n in (4, 5)] == [None, "too-far"]
    fight.do("Bru: end | save=12")
    assert (conditions(fight, "Bru"), of(fight, "Bru").current_speed) == (set(), 6)


@pytest.mark.parametrize(
    ("power", "line", "speed"),
    [("Water", "slow=3", 0), ("Fire", "secondary=water", 2), ("Fire", "secondary=water,water", 1)],
)
def test_water_stacks_and_speed_stops_at_0(power, line, speed):
    fight = duel(mage(power), {"speed": 3})
    fight.do(f"Ash: power Bru {line} | attack=20 damage=1")
    assert of(fight, "Bru").current_speed == speed


def test_a_secondary_water_is_maintained_with_its_power():
    fight = duel(mage(MIRE), {})
    fight.script("Ash: power Bru secondary=water | attack=20", "Bru: end", "Ash: maintain", "Ash: end")
    assert of(fight, "Bru").current_speed == 4
    turns(fight, 2)
    assert of(fight, "Bru").current_speed == 6


@pytest.mark.parametrize(("upgrade", "near", "far"), [("widen", 2, 2), ("splash", 3, 0)])
def test_an_upgrade_of_earth_adds_a_square_or_1_damage(upgrade, near, far):
    fight = duel(at(0, **mage("Earth")), at(4), at(5), at(6))
    fight.do(f"Ash: power Bru dice=2 {upgrade}=1 | attack=20 damage=1,1 save@Cyr=1 save@Dax=1")
    assert (spent(fight), lives(fight)) == (4, [30, 28, 30 - near, 30 - far])


@pytest.mark.parametrize(
    ("readings", "cost", "splash"), [({}, 3, 2), ({"secondary_earth_cost": 2, "secondary_earth_damage": 3}, 4, 6)]
)
def test_a_secondary_earth_splashes_1_a_die_unless_the_sheet_says_otherwise(readings, cost, splash):
    fight = duel(at(0, **mage("Water", readings=readings)), at(4), at(5), at(6))
    fight.do("Ash: power Bru dice=2 secondary=earth | attack=20 damage=1,1 save=1")
    assert (spent(fight), lives(fight)) == (cost, [30, 28, 30 - splash, 30])


@pytest.mark.parametrize(("face", "burns"), [(9, []), (10, [{"by": "Ash", "damage": 2, "dc": 8}])])
def test_a_secondary_needs_a_hit_adds_no_dice_and_may_be_on_the_sheet(face, burns):
    fight = duel(mage({"name": "Bolt", "damage": "1d8", "secondary": "fire"}), {})
    fight.do(f"Ash: power Bru secondary=fire | attack={face} damage=3")
    assert (spent(fight), of(fight, "Bru").burns, of(fight, "Bru").life) == (3, burns, 27 if burns else 30)


def test_a_ritual_pays_for_the_secondary_effects_on_its_sheet():
    fight = duel(mage({"name": "Doom", "damage": "1d8", "secondary": "water", "ritual": 1}), {})
    fight.do("Ash: ritual Bru | attack=20 damage=1")
    assert (spent(fight), of(fight, "Bru").current_speed) == (2, 5)


def test_a_secondary_brace_serves_against_the_targets_next_attack_only():
    fight = duel(mage("Water"), {}, {}, {})
    fight.script("Ash: power Dax secondary=brace | attack=20 damage=1", "Bru: attack Ash | attack=10 damage=1")
    fight.script("Cyr: end", "Dax: attack Ash | attack=14 damage=5")
    assert (spent(fight), of(fight, "Ash").life, conditions(fight, "Ash")) == (2, 29, set())


def test_a_secondary_brace_lapses_at_the_users_next_turn():
    fight = duel(mage("Water"), {})
    do(fight, "Ash: power Bru secondary=brace | attack=20 damage=1", "Ash: end")
    assert conditions(fight, "Ash") == {"braced-against"}
    fight.do("Bru: end")
    assert conditions(fight, "Ash") == set()


@pytest.mark.parametrize(
    "line",
    [
        "Bru with=Fire slow=1",
        "Bru with=Fire secondary=brace,brace",
        "Bru with=Earth secondary=earth",
        "Bru with=Daze secondary=earth",
        "with=Brace secondary=fire",
    ],
)
def test_an_upgrade_that_would_do_nothing_is_refused(line):
    assert refusal(duel(mage("Fire", "Earth", "Brace", DAZE), {}), f"Ash: power {line}") == "bad-upgrade"


def test_so_is_one_on_the_sheet():
    with pytest.raises(FightlogError, match="does not stack"):
        duel(mage({"name": "Earth", "secondary": "earth"}))


@pytest.mark.parametrize("named", ["Cyr", "Ash, Cyr"])
@pytest.mark.parametrize(("over", "life"), [(-1, 30), (0, 29)])
def test_brace_takes_an_adjacent_ally_for_1_point(named, over, life):
    fight = duel(mage("Brace", armor=4), {}, {"armor": 2}, {})
    fight.script(f"Ash: power {named}", f"Bru: attack Ash | attack={19 + over} damage=1", "Cyr: end")
    fight.script(f"Dax: attack Cyr | attack={17 + over} damage=1")
    assert (spent(fight), lives(fight), conditions(fight, "Cyr")) == (2, [life, 30, life, 30], set())


def test_brace_takes_no_foe_no_distant_ally_and_under_version_1_no_ally():
    fight = duel(at(0, **mage("Brace")), at(1), at(0, 2))
    assert [refusal(fight, f"Ash: power {name}") for name in ("Bru", "Cyr")] == ["bad-target"] * 2
    assert refusal(released(mage("Brace"), {}, {}), "Ash: power Cyr") == "bad-target"


def test_without_positions_a_braced_ally_must_still_be_adjacent():
    fight = duel(mage("Brace"), {}, {})
    assert [refusal(fight, f"Ash: power Cyr range={squares}") for squares in (1, 2)] == [None, "bad-target"]


@pytest.mark.parametrize(("choice", "code"), [("defense", None), ("half", "bad-upgrade"), ("shorter", "bad-upgrade")])
def test_a_secondary_brace_gives_only_defense(choice, code):
    assert refusal(duel(mage("Fire"), {}), f"Ash: power Bru secondary=brace brace={choice}") == code
    assert refusal(duel(mage("Fire"), {}), f"Ash: power Bru brace={choice}") == code


def test_a_further_round_renews_a_brace():
    fight = duel(mage("Brace"), {})
    fight.do("Ash: power rounds=2 brace=half")
    for _ in range(3):
        do(fight, "Ash: end", "Bru: attack Ash | attack=20 damage=8", "Bru: end")
    assert (spent(fight), of(fight, "Ash").life) == (2, 30 - 4 - 4 - 8)
