import pytest

from fightlog import FightlogError
from fightlog.engine import kit
from fightlog.rulesets.weirlands import BOOKS
from fightlog.rulesets.weirlands.sheet import Sheet
from tests.rulesets.helpers import conditions, of, refusal
from tests.rulesets.weirlands.cast import at, do, duel, left, lives, released, turns

MAUL, AXE = {"name": "maul", "damage": "2d6"}, {"name": "Reaper", "damage": "2d6", "type": "slashing"}


def adept(technique, *powers, **values):
    return {"techniques": [technique], "powers": list(powers), "hit_dice": 3, **values}


@pytest.mark.parametrize(("burn", "halved"), [(0, 1), (2, 1), (3, 2)])
def test_lingering_flames_take_two_saves(burn, halved):
    fight = duel(adept("Lingering Flames", "Fire"), {})
    do(fight, f"Ash: power Bru burn={burn} | attack=20 damage=1", "Ash: end", "Bru: end | save=20", "Ash: end")
    assert of(fight, "Bru").life == 29 - (1 + burn) - halved
    fight.do("Bru: end | save=20")
    assert conditions(fight, "Bru") == set()


def test_an_uncontrolled_burn_spreads_at_half_and_no_further():
    fight = duel(at(0, **adept("Uncontrolled Burn", "Fire")), at(3), at(4), at(5))
    do(fight, "Ash: power Bru burn=3 | attack=20 damage=6", "Ash: end", "Bru: end | save=1")
    assert of(fight, "Cyr").burns == [{"by": "Ash", "damage": 2, "dc": 11}]
    do(fight, "Cyr: end | save=1", "Dax: end")
    assert (lives(fight), conditions(fight, "Dax")) == ([30, 20, 28, 30], set())


def test_without_positions_it_spreads_to_those_named_near():
    fight = duel(adept("Uncontrolled Burn", "Fire"), {}, {}, {})
    fight.do("Ash: power Bru near=Dax | attack=20 damage=6")
    assert (conditions(fight, "Cyr"), conditions(fight, "Dax")) == (set(), {"burning"})


@pytest.mark.parametrize(("dice", "blocker", "end"), [(3, 9, 2), (4, 9, 3), (4, 3, 2)])
def test_tidal_forces_push_1_square_and_1_more_for_3_added_dice(dice, blocker, end):
    fight = duel(at(0, **adept("Tidal Forces", "Water")), at(1), at(blocker))
    fight.do(f"Ash: power Bru dice={dice} push=true | attack=20 damage={','.join('1' * dice)}")
    assert (of(fight, "Bru").at[0], of(fight, "Ash").power_points) == (end, 25 - dice)
    assert [prompt.name for prompt in fight.state().waiting] == ["turn"]


@pytest.mark.parametrize("line", ["power Bru push=true", "power Bru type=slashing", "focused-strike Bru"])
def test_a_technique_must_be_on_the_sheet(line):
    assert refusal(duel({"powers": ["Water"]}, {}), f"Ash: {line}") == "no-technique"


def test_malleability_makes_waters_dice_d10s_of_any_type():
    fight = duel({"powers": ["Water"], "techniques": ["Malleability", "Slashing Focus"]}, {})
    fight.do("Ash: power Bru dice=2 type=slashing | attack=20 damage=10,9")
    assert (of(fight, "Bru").life, conditions(fight, "Bru")) == (11, {"slowed", "bleeding"})


@pytest.mark.parametrize(
    ("dice", "daze", "speeds"), [(3, None, [5, 6, 6]), (4, None, [5, 5, 6]), (1, "dazed", [5, 6, 6])]
)
def test_clinging_sod_slows_for_turns_that_follow_any_daze(dice, daze, speeds):
    fight = duel(adept("Clinging Sod", {"name": "Earth", "condition": daze}), {})
    do(fight, f"Ash: power Bru dice={dice} | attack=20 damage={','.join('1' * dice)}", *["Ash: end"] * (1 + bool(daze)))
    for speed in speeds:
        assert (fight.state().turn, of(fight, "Bru").current_speed) == ("Bru", speed)
        turns(fight, 2)


@pytest.mark.parametrize(("save", "damage"), [(4, [0, 0, 1]), (5, [1, 1, 1])])
def test_bludgeoning_focus_fatigues_for_a_round_a_die(save, damage):
    fight = duel(adept("Bludgeoning Focus", weapons=[MAUL]), {"pdur": 2})
    fight.do(f"Ash: attack Bru | attack=20 damage=3,4 save={save}")
    for round in (1, 2, 3):
        do(fight, "Ash: end", "Bru: attack Ash | attack=10 damage=1", "Bru: end")
        assert of(fight, "Ash").life == 30 - sum(damage[:round])


def test_slashing_focus_costs_1_a_die_for_each_move_or_standard_action():
    fight = duel(adept("Slashing Focus", weapons=[AXE]), {})
    do(fight, "Ash: attack Bru | attack=20 damage=1,1", "Ash: move from=Bru", "Bru: attack Ash | attack=1", "Ash: end")
    assert of(fight, "Bru").life == 28
    do(fight, "Bru: interact", "Bru: talk", "Bru: move", "Bru: attack Ash | attack=1")
    assert of(fight, "Bru").life == 24
    do(fight, "Bru: end", "Ash: end", "Bru: run")
    assert of(fight, "Bru").life == 24


def test_a_focus_needs_its_kind_of_weapon():
    fight = duel(adept("Slashing Focus", weapons=[MAUL]), {})
    fight.do("Ash: attack Bru | attack=20 damage=1,1")
    assert conditions(fight, "Bru") == set()


@pytest.mark.parametrize(("line", "faces", "life", "burns"), [("", "4,4,4", 16, 0), ("secondary=fire", "4,4", 20, 1)])
def test_unarmed_focus_buys_2_points_of_upgrades_with_a_move_action(line, faces, life, burns):
    fight = duel(adept("Unarmed Focus", ppot=2), {})
    assert refusal(fight, "Ash: focused-strike Bru dice=4") == "point-limit"
    fight.do(f"Ash: focused-strike Bru {line} | attack=10 damage={faces}")
    assert (of(fight, "Bru").life, len(of(fight, "Bru").burns)) == (life, burns)
    assert (left(fight), of(fight, "Ash").power_points) == ("minor", 25)


@pytest.mark.parametrize("name", ["unarmed", "Unarmed Strike", "Fists", "bare hands"])
def test_unarmed_focus_adds_to_the_sheets_own_bare_hands(name):
    fight = duel(adept("Unarmed Focus", weapons=[MAUL, {"name": name, "damage": "1d6"}]), {})
    fight.do("Ash: focused-strike Bru | attack=10 damage=6,6,6")
    assert of(fight, "Bru").life == 30 - 18


@pytest.mark.parametrize(("name", "condition"), [("Katana", "bleeding"), ("Morning Star", "fatigued")])
def test_a_focus_knows_a_weapon_by_its_name(name, condition):
    fight = duel({"techniques": ["Slashing Focus", "Bludgeoning Focus"], "weapons": [{**MAUL, "name": name}]}, {})
    fight.do("Ash: attack Bru | attack=20 damage=6,6" + " save=1" * (condition == "fatigued"))
    assert conditions(fight, "Bru") == {condition}


def test_unarmed_focus_needs_the_move_action_and_keeps_the_point_limit():
    fight = duel(adept("Unarmed Focus", point_limit=1), {})
    assert refusal(fight, "Ash: focused-strike Bru dice=3") == "point-limit"
    fight.do("Ash: move")
    assert refusal(fight, "Ash: focused-strike Bru") == "no-action-left"


def test_a_technique_may_be_listed_among_the_powers():
    ash = {"powers": ["Water", "Tidal Forces"]}
    fights = duel(ash, {}), released(ash, {})
    assert [refusal(fight, "Ash: power Bru push=true") for fight in fights] == [None, "no-technique"]


def test_every_item_has_a_status():
    given = {"name": "Ash", "side": "a", "weapons": [MAUL], "items": ["rope", "potion"], "powers": ["Fire", "Glamour"]}
    sheet = kit.read_form(Sheet, {**given, "techniques": ["Clinging Sod", "Slashing Focus", "Juggling"]})
    assert {item.name: item.status for item in BOOKS.items(sheet)} == {
        **dict.fromkeys(["maul", "Fire", "Clinging Sod"], "works"),
        **dict.fromkeys(["Glamour", "Slashing Focus", "Juggling", "potion"], "manual"),
        "rope": "noncombat",
    }
    with pytest.raises(FightlogError, match="unknown key"):
        duel({"readings": {"lest_burn": 2}})


def test_a_sheet_may_overrule_the_unconfirmed_numbers():
    readings = {"secondary_fire_damage": 4, "least_burn": 3, "splash_upgrade_damage": 5, "fatigue_penalty": 2}
    ash = {"powers": ["Earth"], "hit_dice": 3, "weapons": [MAUL], "readings": readings}
    fight = duel({**ash, "techniques": ["Lingering Flames", "Bludgeoning Focus"]}, {}, {})
    do(fight, "Ash: power Bru splash=1 secondary=fire near=Cyr | attack=20 damage=1 save=1", "Ash: end")
    assert lives(fight) == [30, 30 - 1 - 4, 30 - 1 - 5]
    do(fight, "Bru: end | save=20", "Cyr: end", "Ash: attack Cyr | attack=20 damage=1,1 save=1", "Ash: end")
    do(fight, "Bru: end", "Cyr: attack Ash | attack=11 damage=1")
    assert lives(fight) == [30, 25 - 3, 24 - 2]
