import pytest

from fightlog.testing import skirmish
from tests.rulesets.helpers import of, refusal
from tests.rulesets.weirlands.cast import BOW, SWORD, do, duel, left, sheet, turns


def test_initiative_is_d20_plus_papt_once_and_ties_go_to_papt():
    fight = skirmish("weirlands", sheet("Ash", mapt=9), sheet("Bru", papt=3), sheet("Cyr", papt=1))
    fight.do("gm: start | initiative@Ash=12 initiative@Bru=9 initiative@Cyr=12")
    assert turns(fight, 5) == "1Cyr 1Bru 1Ash 2Cyr 2Bru"


@pytest.mark.parametrize(("face", "life"), [(11, 30), (12, 23)])
def test_an_attack_hits_when_it_meets_the_defense(face, life):
    fight = duel({"papt": 3, "ppot": 2, "mapt": 9, "mpot": 9}, {"pdur": 2, "armor": 2, "shield": 1})
    fight.do(f"Ash: attack Bru | attack={face} damage=5")
    assert (of(fight, "Bru").life, left(fight)) == (life, "move minor")


@pytest.mark.parametrize(("face", "life"), [(10, 30), (11, 21)])
def test_a_magical_attack_uses_the_mental_attributes(face, life):
    wand = {**SWORD, "magical": True, "defense": "mental"}
    fight = duel({"mapt": 2, "mpot": 4, "papt": 9, "ppot": 9, "weapons": [wand]}, {"mdur": 3, "armor": 9})
    fight.do(f"Ash: attack Bru | attack={face} damage=5")
    assert of(fight, "Bru").life == life


def test_there_are_no_criticals_and_no_automatic_results():
    fight = duel({"papt": 9}, {"armor": 20}, {})
    fight.script("Ash: attack Cyr | attack=1 damage=3", "Bru: attack Cyr | attack=20 damage=4")
    fight.script("Cyr: attack Bru | attack=20 damage=4")
    assert (of(fight, "Cyr").life, of(fight, "Bru").life) == (23, 30)


def test_damage_may_mix_dice_and_is_never_negative():
    fight = duel({"weapons": [{**SWORD, "damage": "1d8+2d4+1"}]}, {"weapons": [{**SWORD, "damage": "1d4-3"}]})
    fight.script("Ash: attack Bru | attack=10 damage=7 damage=1,2", "Bru: attack Ash | attack=10 damage=1")
    assert (of(fight, "Bru").life, of(fight, "Ash").life) == (19, 30)


def test_a_bonus_goes_to_the_attack_roll():
    fight = duel({}, {})
    fight.do("Ash: attack Bru bonus=2 reason=flank | attack=8 damage=1")
    assert of(fight, "Bru").life == 29


def test_the_first_weapon_is_the_default_and_bare_hands_do_1d4():
    fight = duel({"weapons": [SWORD, BOW]}, {"weapons": [], "ppot": 1})
    fight.script("Ash: attack Bru | attack=10 damage=8", {"refuse": "Bru: attack Ash | attack=10 damage=5"})
    fight.script("Bru: attack Ash | attack=10 damage=4")
    assert (of(fight, "Bru").life, of(fight, "Ash").life) == (22, 25)


def test_a_sheet_may_give_its_own_bare_hands():
    fight = duel({"weapons": [BOW, {"name": "Unarmed", "damage": "1d10"}]}, {})
    do(fight, "Ash: end", "Bru: move from=Ash", "Ash: attack Bru | attack=10 damage=10")
    assert (of(fight, "Bru").life, of(fight, "Ash").in_hand, left(fight)) == (20, ["bow"], "standard minor")


def test_attacking_with_a_sheathed_weapon_draws_it():
    fight = duel({"weapons": [SWORD, BOW]}, {"weapons": [SWORD, BOW]})
    fight.do("Ash: attack Bru with=bow | attack=1")
    assert (left(fight), of(fight, "Ash").in_hand) == ("move", ["sword", "bow"])
    do(fight, "Ash: end", "Bru: move", "Bru: interact")
    assert (refusal(fight, "Bru: attack Ash with=bow"), refusal(fight, "Bru: attack Ash")) == ("not-in-hand", None)


@pytest.mark.parametrize(
    ("weapon", "reach"),
    [({}, 1), ({"range": 3}, 3), ({"bow": "small"}, 6), ({"bow": "medium"}, 12), ({"bow": "large"}, 24)],
)
def test_weapons_reach_so_many_squares(weapon, reach):
    armed = {"weapons": [{**SWORD, **weapon}]}
    fight = duel({**armed, "at": [0, 0]}, {"at": [reach, reach]}, {"at": [0, reach + 1]})
    assert (refusal(fight, "Ash: attack Bru"), refusal(fight, "Ash: attack Cyr")) == (None, "out-of-range")
    fight = duel(armed, {})
    assert [refusal(fight, f"Ash: attack Bru range={n}") for n in (reach, reach + 1)] == [None, "out-of-range"]


@pytest.mark.parametrize(
    ("damage", "conditions", "order"), [(4, [], "1Ash 1Bru"), (5, ["out"], "1Ash 1Cyr"), (8, ["out"], "1Ash 1Cyr")]
)
def test_a_fighter_is_out_at_0_life(damage, conditions, order):
    fight = duel({}, {"life": 5}, {})
    fight.do(f"Ash: attack Bru | attack=10 damage={damage}")
    assert (of(fight, "Bru").life, of(fight, "Bru").conditions) == (max(0, 5 - damage), conditions)
    assert turns(fight, 2) == order


def test_a_target_is_someone_else_who_is_standing():
    fight = duel({}, {})
    fight.do("gm: damage Bru amount=30")
    assert [refusal(fight, f"Ash: attack {name}") for name in ("Ash", "Bru")] == ["bad-target"] * 2


def test_being_out_follows_rulings():
    fight = duel({}, {})
    rulings = ["set Bru life=0", "set Bru papt=1", "heal Bru amount=1", "set Bru +out", "heal Bru amount=1"]
    rulings += ["set Bru -out", "damage Bru amount=2", "set Bru -out"]
    out = [bool(fight.do(f"gm: {line} reason=x")) and "out" in of(fight, "Bru").conditions for line in rulings]
    assert out == [True, True, False, True, True, False, True, False]


def test_a_hidden_foes_numbers_stay_hidden():
    fight = duel({}, {"hidden": True, "armor": 7})
    fight.do("Ash: attack Bru | attack=18 damage=5")
    assert "Ash hits Bru, 18 against 17." in fight.entry().narration
    seen = fight.seat("Ash").entry().explanation
    assert "Ash hits Bru." in seen
    assert "17" not in seen
    assert "25" not in seen


@pytest.mark.parametrize(("care", "life"), [("none", 11), ("bed", 21), ("medical", 30)])
def test_rest_heals_by_the_day(care, life):
    fight = skirmish("weirlands", sheet("Ash", hit_dice=2, pdur=3))
    do(fight, "gm: damage Ash amount=29", f"gm: rest hours=71 care={care}")
    assert of(fight, "Ash").life == life


def test_a_night_restores_power_points_and_a_day_revives():
    fight = skirmish("weirlands", sheet("Ash"))
    do(fight, "gm: damage Ash life=30 power_points=25", "gm: rest minutes=479")
    assert of(fight, "Ash").power_points == 0
    fight.do("gm: rest hours=8")
    assert (of(fight, "Ash").power_points, of(fight, "Ash").conditions) == (25, ["out"])
    fight.do("gm: rest days=1")
    assert (of(fight, "Ash").life, of(fight, "Ash").conditions) == (1, [])


@pytest.mark.parametrize("roll", ["initiative", "attack", "save", "check"])
def test_every_roll_but_damage_is_one_d20(roll):
    fight = duel({}, {})
    assert [fight.accepts(f"Ash: talk | {roll}={faces}") for faces in ("20", "21", "1,1")] == [True, False, False]
