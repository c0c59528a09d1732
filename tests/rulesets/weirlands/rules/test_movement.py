import pytest

from tests.rulesets.helpers import of, refusal, waiting
from tests.rulesets.weirlands.cast import BOW, SWORD, do, duel, left, offered

OPPORTUNITY = [("Bru", "opportunity")]


def at(x, y, **values):
    return {"at": [x, y], **values}


@pytest.mark.parametrize(("action", "most"), [("move", 5), ("run", 20), ("withdraw", 5)])
def test_each_way_of_moving_has_its_limit(action, most):
    fight = duel(at(0, 0, speed=5), at(-1, 0))
    assert refusal(fight, f"Ash: {action} to={most + 1},0") == "too-far"
    fight.script(f"Ash: {action} to={most},{most}")
    assert of(fight, "Ash").at == [most, most]
    fight = duel({"speed": 5}, {})
    assert [refusal(fight, f"Ash: {action} distance={n}") for n in (most, most + 1)] == [None, "too-far"]


@pytest.mark.parametrize(
    ("medium", "speed", "conditions"),
    [("land", 2, []), ("air", 3, ["flying"]), ("water", 4, ["swimming"]), ("underground", 5, ["burrowing"])],
)
def test_each_medium_has_its_speed(medium, speed, conditions):
    fight = duel({"speed": {"land": 2, "fly": 3, "swim": 4, "burrow": 5}})
    do(fight, "gm: set Ash +swimming reason=x", f"Ash: move medium={medium} distance={speed}")
    assert of(fight, "Ash").conditions == conditions
    assert [refusal(fight, f"Ash: move distance={n}") for n in (speed, speed + 1)] == [None, "too-far"]


def test_one_speed_is_no_use_in_another_medium():
    fight = duel({"speed": {"land": 6, "fly": 9}})
    assert [refusal(fight, f"Ash: move medium={m}") for m in ("water", "underground", "fly")] == [
        "no-speed",
        "no-speed",
        None,
    ]


@pytest.mark.parametrize(
    ("line", "end"),
    [("move Bru", [6, 0]), ("run Bru", [9, 0]), ("move Bru distance=2", [2, 0]), ("move from=Bru", [-6, 6])],
)
def test_a_move_may_head_for_a_fighter_or_away(line, end):
    fight = duel(at(0, 0), at(10, 0))
    fight.do(f"Ash: {line}")
    assert of(fight, "Ash").at == end


def test_a_move_ends_on_a_free_square():
    fight = duel(at(0, 0), at(4, 0), at(3, 0))
    assert [refusal(fight, f"Ash: move {where}") for where in ("to=3,0", "to=0,0", "")] == [
        "occupied",
        *["no-destination"] * 2,
    ]
    assert refusal(duel({}), "Ash: move to=1,1") == "no-positions"
    do(fight, "Ash: move Bru distance=2", "Ash: move Bru")
    assert of(fight, "Ash").at in ([3, 1], [3, -1])


def test_withdrawing_goes_from_a_threatened_square_to_a_safe_one_without_provoking():
    fight = duel(at(0, 0), at(1, 0), at(-2, 0), at(0, 4))
    assert [refusal(fight, f"Ash: withdraw to={to}") for to in ("0,1", "0,3")] == ["still-threatened"] * 2
    fight.do("Ash: withdraw to=-1,0")
    assert (waiting(fight), of(fight, "Ash").at, left(fight)) == ([("Ash", "turn")], [-1, 0], "move minor")
    do(fight, "Ash: end", "Bru: end")
    assert refusal(fight, "Cyr: withdraw to=-5,0") == "not-threatened"


def test_withdrawing_finds_its_own_way_and_ignores_foes_who_cannot_act():
    fight = duel(at(0, 0), at(1, 1))
    fight.do("gm: set Bru +dazed reason=x")
    assert refusal(fight, "Ash: withdraw") == "not-threatened"
    do(fight, "gm: set Bru -dazed reason=x", "Ash: withdraw")
    assert of(fight, "Ash").at == [-6, -6]


@pytest.mark.parametrize("line", ["move to=-3,0", "run to=-3,0", "move to=0,1"])
def test_leaving_an_adjacent_square_provokes_a_free_attack(line):
    fight = duel(at(0, 0), at(1, 0), at(-1, 1))
    fight.do(f"Ash: {line}")
    assert (waiting(fight), of(fight, "Ash").at) == (OPPORTUNITY, [0, 0])
    fight.do("Bru: attack Ash | attack=10 damage=4")
    assert (of(fight, "Ash").life, of(fight, "Ash").at != [0, 0]) == (26, True)
    fight.do("Ash: end")
    assert (fight.state().order, left(fight)) == (["Ash", "Bru", "Cyr"], "standard move minor")


@pytest.mark.parametrize(("line", "provokes"), [("to=2,0", False), ("to=3,0", True), ("to=6,-3", False)])
def test_passing_a_foe_provokes_and_arriving_does_not(line, provokes):
    fight = duel(at(0, 0), at(3, 1))
    fight.do(f"Ash: move {line}")
    assert (waiting(fight) == OPPORTUNITY) == provokes


def test_whoever_falls_on_the_way_stops_there():
    fight = duel(at(0, 0, life=3), at(3, 1))
    do(fight, "Ash: move to=6,0", "Bru: attack Ash | attack=10 damage=4")
    assert (of(fight, "Ash").at, fight.state().turn) == ([2, 0], "Bru")


def test_each_foe_has_one_opportunity_attack_a_round():
    fight = duel(at(0, 0), at(1, 0), {"at": [9, 9]}, at(1, 1))
    do(fight, "Ash: move to=0,1", "Bru: attack Ash | attack=1", "Dax: pass", "Ash: move to=0,0")
    assert waiting(fight) == [("Dax", "opportunity")]
    fight.script("Ash: end", "Bru: end", "Cyr: end", "Dax: end")
    fight.do("Ash: move to=-1,0")
    assert waiting(fight) == OPPORTUNITY


def test_an_opportunity_attack_is_a_melee_attack_on_the_mover():
    fight = duel(at(0, 0), at(1, 0, weapons=[BOW, SWORD], powers=["Fire"]), at(2, 0))
    fight.do("Ash: move to=-1,0")
    lines = [
        "attack Cyr",
        "attack Ash with=bow",
        "attack Ash with=sword",
        "power Ash",
        "attack Ash | attack=10 damage=5",
    ]
    codes = ["bad-opportunity", "bad-opportunity", "not-in-hand", "not-now", "bad-dice"]
    assert [refusal(fight, f"Bru: {line}") for line in lines] == codes
    fight.do("Bru: attack Ash | attack=10 damage=4")
    assert of(fight, "Ash").life == 26


def test_without_positions_the_line_says_whom_the_mover_leaves():
    fight = duel({}, {}, {}, {})
    fight.do("Ash: move")
    assert waiting(fight) == [("Ash", "turn")]
    fight.do("Ash: move from=Bru")
    assert waiting(fight) == OPPORTUNITY
    assert "Ash moves." in fight.do("Bru: pass").narration
    do(fight, "Ash: end", "Bru: withdraw from=Ash")
    assert waiting(fight) == [("Bru", "turn")]


def test_a_standing_answer_takes_the_opportunity():
    fight = duel(at(0, 0), at(1, 0))
    do(fight, "Bru: always attack on=opportunity", "Ash: move to=-3,0 | attack@Bru=10 damage@Bru=2")
    assert (of(fight, "Ash").life, of(fight, "Ash").at) == (28, [-3, 0])


def test_a_ruling_in_mid_move_stands():
    fight = duel(at(0, 0), at(1, 0))
    do(fight, "Ash: move to=-3,0", "gm: set Ash at=7,7 reason=x")
    assert (of(fight, "Ash").at, waiting(fight)) == ([7, 7], [("Ash", "turn")])


def test_a_weapon_with_a_range_of_1_is_a_melee_weapon():
    fight = duel({}, {"weapons": [{"name": "pike", "damage": "1d10", "range": 1}]})
    do(fight, "Ash: move from=Bru", "Bru: opportunity Ash | attack=10 damage=10")
    assert of(fight, "Ash").life == 20


@pytest.mark.parametrize(
    ("goal", "speed", "end"),
    [([4, 3], 3, [3, 2]), ([-4, -2], 3, [-3, -1]), ([4, 3], 2, [2, 1]), ([9, 0], 1, [1, 0]), ([0, 0], 1, [1, 0])],
)
def test_heading_for_a_fighter_keeps_to_the_straight_line(goal, speed, end):
    fight = duel(at(0, 0, speed=speed), {"at": goal})
    fight.script("Ash: move Bru")
    assert of(fight, "Ash").at == end


@pytest.mark.parametrize(("x", "provokes"), [(3, True), (4, False)])
def test_the_last_step_provokes_like_any_other(x, provokes):
    fight = duel(at(0, 0), at(x, 1))
    fight.do("Ash: move to=3,0")
    assert (waiting(fight)[:1] == OPPORTUNITY) == provokes


@pytest.mark.parametrize(("gap", "to", "code"), [(1, -2, None), (2, -2, "not-threatened"), (1, -3, "occupied")])
def test_withdrawing_starts_beside_a_foe_and_ends_on_a_free_square(gap, to, code):
    assert refusal(duel(at(0, 0), at(gap, 0), at(-3, 0)), f"Ash: withdraw to={to},0") == code


def test_the_moves_on_offer():
    assert offered(duel({}, {}), "move") == ["move", "move from=Bru"]
    assert offered(duel(at(0, 0), at(2, 0)), "move") == ["move Bru", "move to=1,0"]
