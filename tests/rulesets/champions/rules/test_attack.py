import pytest

from tests.rulesets.champions.cast import HIT, MISS, dice_of, duel, faces, needed, skip_to, three_dice
from tests.rulesets.helpers import events, of, refusal, rule, waiting

BLAST = {"powers": {"Blast": "4d6"}}
CAT = {"name": "Cat", "side": "b", "dex": 6}


@pytest.mark.parametrize(("total", "stun"), [(13, 88), (14, 100)])
def test_an_attack_hits_at_or_below_11_plus_ocv_less_dcv(total, stun):
    fight = duel()
    fight.script(f"Ace: punch Bull | attack={three_dice(total)} damage={faces(4)}")
    assert of(fight, "Bull").stun == stun


@pytest.mark.parametrize(("dcv", "total", "stun"), [(30, 3, 88), (30, 4, 100), (-30, 17, 88), (-30, 18, 100)])
def test_a_3_always_hits_and_an_18_always_misses_with_no_extras_by_default(dcv, total, stun):
    fight = duel(None, {"dcv": dcv})
    entries = fight.script(f"Ace: punch Bull | attack={three_dice(total)} damage={faces(4)}")
    assert (of(fight, "Bull").stun, of(fight, "Ace").conditions) == (stun, [])
    assert ("whatever the odds" in entries[-1].narration) == (total in (3, 18))


def test_the_options_give_dice_for_a_3_and_take_dcv_for_an_18():
    fight = duel(critical_dice=2, fumble_dcv=2)
    assert dice_of(fight.script("Ace: punch Bull | attack=1,1,1")) == "6d6"
    fight.script("Bull: punch Ace | attack=6,6,6")
    skip_to(fight, 2, 6, "Ace")
    assert needed(fight.script(f"Ace: punch Bull | {MISS}")) == 11 + 5 - (3 - 2)
    assert (of(fight, "Bull").conditions, of(fight, "Ace").conditions) == ([], [])


def test_the_gm_can_be_asked_for_the_extras():
    fight = duel(ask_extras=True)
    fight.script("Ace: punch Bull | attack=1,1,1", "Bull: pass", defaults=False)
    assert (waiting(fight), refusal(fight, "gm: extra dcv=1")) == ([(None, "extras")], "wrong-extra")
    assert dice_of([fight.do("gm: extra dice=3")]) == "7d6"
    fight.do("Bull: punch Ace | attack=6,6,6")
    assert refusal(fight, "gm: extra dice=1") == "wrong-extra"
    fight.do("gm: extra dcv=2")
    assert of(fight, "Bull").current_dcv == 1


def test_off_balance_set_by_the_gm_costs_1_dcv():
    fight = duel()
    rule(fight, "Bull +off-balance")
    assert of(fight, "Bull").current_dcv == 2


@pytest.mark.parametrize(
    ("split", "ocv", "dcv"),
    [("", 3, 0), ("dcv_levels=2", 1, 2), ("ocv_levels=1", 1, 2), ("levels=2", 2, 1), ("ocv=1 dcv=1", 1, 1)],
)
def test_skill_levels_are_split_between_ocv_and_dcv(split, ocv, dcv):
    fight = duel({"levels": 3})
    assert refusal(fight, "Ace: punch Bull ocv_levels=2 dcv_levels=2") == "too-many-levels"
    assert needed(fight.script(f"Ace: punch Bull {split} | attack=6,6,6")) == 13 + ocv
    assert needed(fight.script(f"Bull: punch Ace | {MISS}")) == 9 - dcv


def test_levels_go_on_dcv_with_a_dodge_and_stay_where_a_half_move_put_them():
    fight = duel({"levels": 2}, {"levels": 2})
    fight.script("Ace: move dcv_levels=1")
    assert needed(fight.script(f"Ace: punch Bull | {MISS}")) == 14
    fight.script("Bull: dodge")
    assert (of(fight, "Ace").current_dcv, of(fight, "Bull").current_dcv) == (6, 3 + 3 + 2)


@pytest.mark.parametrize(("inches", "penalty"), [(2, 0), (3, 1), (5, 1), (6, 2), (15, 5)])
def test_range_costs_1_ocv_per_3_inches(inches, penalty):
    assert needed(duel(BLAST).script(f"Ace: attack Bull range={inches} | {MISS}")) == 13 - penalty
    placed = duel(BLAST | {"at": [0, 0]}, {"at": [0, inches]})
    assert refusal(placed, "Ace: attack Bull range=1") == "bad-option"
    assert needed(placed.script(f"Ace: attack Bull | {MISS}")) == 13 - penalty


@pytest.mark.parametrize(("percent", "penalty"), [(50, 2), (75, 4)])
def test_concealment(percent, penalty):
    fight = duel(BLAST)
    assert refusal(fight, "Ace: attack Bull concealment=60") == "bad-option"
    assert needed(fight.script(f"Ace: attack Bull concealment={percent} | {MISS}")) == 13 - penalty


def test_an_area_attack_is_at_plus_1_against_dcv_0_and_catches_everyone_named():
    fight = duel({"powers": {"Bomb": {"dice": 4, "area": True}, "Ray": "4d6"}}, None, CAT | {"ed": 5})
    assert refusal(fight, "Ace: attack Bull, Cat with=Ray") == "bad-target"
    assert needed([fight.do(f"Ace: attack Bull, Cat with=Bomb | attack=6,6,5 damage={faces(4)}")]) == 17
    assert [of(fight, name).stun for name in ("Bull", "Cat", "Clock")] == [88, 93, 100]


@pytest.mark.parametrize(("attack", "stun"), [(HIT, [100, 88, 88, 100]), (MISS, [100] * 4)])
def test_an_area_catches_everyone_within_its_radius(attack, stun):
    ace = {"at": [0, 0], "powers": {"Bomb": {"dice": 4, "radius": 3}}}
    fight = duel(ace, {"at": [3, 0]}, CAT | {"at": [6, 0]}, clock={"at": [7, 0]})
    assert refusal(fight, "Ace: attack Bull, Clock") == "bad-target"
    fight.script(f"Ace: attack Bull | {attack} damage={faces(4)}")
    assert [each.stun for each in fight.state().fighters.values()] == stun


@pytest.mark.parametrize(("surprise", "dcv"), [("out-of-combat", 0), ("in-combat", 4)])
def test_surprise_leaves_no_dcv_out_of_combat_and_half_in_it(surprise, dcv):
    fight = duel(None, {"dcv": 7})
    assert needed([fight.do(f"Ace: punch Bull surprise={surprise} | attack=6,6,6")]) == 16 - dcv


def test_dcv_is_halved_once_after_its_modifiers_and_rounded_up():
    fight = duel({"dcv": 6})
    fight.script("Ace: dodge")
    rule(fight, "Ace +prone")
    assert of(fight, "Ace").current_dcv == 5
    assert needed(fight.script(f"Bull: punch Ace surprise=in-combat | {MISS}")) == 14 - 5


def test_a_negative_dcv_is_not_halved():
    fight = duel({"dcv": 1})
    fight.script("Ace: haymaker Bull")
    assert needed(fight.script("Bull: punch Ace surprise=in-combat | attack=6,6,6")) == 14 + 4


@pytest.mark.parametrize(("bonus", "flagged"), [(3, False), (4, True)])
def test_a_surprise_maneuver_takes_any_bonus_and_flags_one_above_3(bonus, flagged):
    fight = duel()
    assert refusal(fight.seat("Ace"), f"Ace: punch Bull surprise_maneuver={bonus}") == "gm-only"
    entries = fight.script(f"Ace: punch Bull surprise_maneuver={bonus} | attack=6,6,6")
    assert needed(entries) == 13 + bonus
    assert bool(events(entries, "happened", what="great-surprise")) == flagged


@pytest.mark.parametrize(("bonus", "flagged"), [(3, False), (4, True)])
def test_a_table_bonus_raises_the_number_needed(bonus, flagged):
    entries = duel().script(f"Ace: punch Bull bonus={bonus} reason=clever | attack=6,6,6")
    assert (needed(entries), bool(events(entries, "happened", what="great-surprise"))) == (13 + bonus, flagged)


@pytest.mark.parametrize(("at", "code"), [([1, 1], None), ([1.5, 0], None), ([1.6, 0], "out-of-reach")])
def test_reach_is_the_adjacent_hex(at, code):
    fight = duel({"at": [0, 0], "powers": {"Claw": "2d6 melee"}}, {"at": at})
    assert refusal(fight, "Ace: punch Bull") == refusal(fight, "Ace: attack Bull") == code


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Ace: punch Ace", "bad-target"),
        ("Ace: punch Bull str=21", "too-strong"),
        ("Ace: punch Bull str=20", None),
        ("Ace: punch Bull into=Bull", "bad-option"),
        ("Ace: attack Bull", "missing-option"),
        ("Ace: attack Bull with=Gun", "unknown-name"),
        ("Ace: attack Bull with=blast dice=4", None),
        ("Ace: attack Bull with=Blast dice=4.5", "too-strong"),
        ("Ace: attack Bull with=Blast dice=4d6+1", "too-strong"),
        ("Ace: attack Bull with=Blast str=5", "bad-option"),
        ("Ace: attack Bull with=Claw range=3", "bad-option"),
    ],
)
def test_what_an_attack_cannot_ask_for(line, code):
    assert refusal(duel({"powers": {"Blast": "4d6", "Claw": "1d6 killing melee"}}), line) == code


def test_attack_needs_a_power():
    assert refusal(duel(), "Ace: attack Bull") == "no-power"


@pytest.mark.parametrize("roll", ["attack=7,1,1", "block=7,1,1", "damage=7,1,1,1", "knockback=7,1", "attack=1,1,1,1"])
def test_impossible_faces_are_refused_before_the_target_is_asked(roll):
    assert refusal(duel(), f"Ace: punch Bull | {roll}") == "bad-dice"


@pytest.mark.parametrize(("condition", "shown"), [("-prone", []), ("+prone", [2]), ("+unconscious", [0])])
def test_a_dcv_is_broken_down_unless_it_is_the_plain_one(condition, shown):
    fight = duel()
    rule(fight, f"Bull {condition}")
    entries = fight.script(f"Ace: punch Bull | {MISS}")
    assert [event.total for event in events(entries, "happened", what="dcv")] == shown
