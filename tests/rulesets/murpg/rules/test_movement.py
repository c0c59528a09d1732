import pytest

from tests.rulesets.helpers import of
from tests.rulesets.murpg.cast import (
    announce,
    checks,
    duel,
    happenings,
    hero,
    holding,
    page,
    refusal_in_turn,
    resolve,
    villain,
)


def apart(x, **sheet):
    return duel(hero(at=[0, 0], **sheet), villain(at=[x, 0]))


def test_a_close_attack_rushes_three_steps_for_each_rank_of_speed():
    assert refusal_in_turn(apart(7.5), "A: strike B stones=1") == "out-of-reach"
    fight = apart(7)
    assert (checks(page(fight, "A: strike B stones=1")), of(fight, "A").at) == ([("hit", 1, 0)], [6, 0])


def test_a_move_takes_three_steps_a_stone_and_adds_to_the_rush():
    fight = apart(13)
    assert refusal_in_turn(fight, "A: move B stones=3") == "over-cap"
    assert checks(page(fight, "A: move B stones=2", "A: strike B stones=1")) == [("hit", 1, 0)]
    assert of(fight, "A").at == [12, 0]


@pytest.mark.parametrize(("goal", "at"), [("to=0,9", [0, 6]), ("to=3,4", [3, 4]), ("B", [3, 0])])
def test_a_move_stops_at_its_goal_or_beside_a_fighter(goal, at):
    fight = apart(4)
    page(fight, f"A: move {goal} stones=2")
    assert of(fight, "A").at == at


def test_a_quicker_target_can_get_out_of_reach():
    fight = apart(7)
    assert happenings(page(fight, "B: strike A stones=5", "A: move to=-9,0 stones=1")) == ["falls-short"]
    assert of(fight, "B").at == [1, 0]


def test_a_tied_target_is_struck_where_the_beat_found_it():
    fight = apart(7, agility=2)
    assert checks(page(fight, "B: strike A stones=5", "A: move to=-9,0 stones=2")) == [("hit", 5, 0)]


def test_a_changed_move_loses_two_stones():
    fight = apart(4, speed=3)
    announce(fight, "A: move to=0,20 stones=3")
    fight.do("A: change to=0,-20")
    resolve(fight)
    assert of(fight, "A").at == [0, -3]


@pytest.mark.parametrize(("x", "cost"), [(1, 4), (2, 5), (6.5, 10)])
def test_positions_give_the_range_of_a_throw(x, cost):
    fight = apart(x, strength=10)
    announce(fight, "A: throw B weight=4")
    assert of(fight, "A").energy == 30 - cost


@pytest.mark.parametrize(
    ("x", "line", "code"),
    [
        (5, "shoot B", None),
        (5.5, "shoot B", "out-of-reach"),
        (5, "shoot B range=1", "bad-option"),
        (5, "move", "bad-target"),
        (5, "move A", "bad-target"),
        (5, "move B to=1,1", "bad-target"),
    ],
)
def test_positions_limit_a_shot_and_a_move_needs_one_goal(x, line, code):
    assert refusal_in_turn(apart(x, weapons=[{"name": "Sling", "range": 4}]), f"A: {line} stones=1") == code


def test_without_positions_everyone_is_in_reach_and_nobody_moves():
    fight = duel(hero(speed=1), villain())
    assert [refusal_in_turn(fight, f"A: {line} stones=1") for line in ("strike B range=50", "move B")] == [
        None,
        "no-positions",
    ]


@pytest.mark.parametrize(("stones", "at"), [(1, [1, 0]), (2, [4, 0])])
def test_nobody_in_a_hold_moves_until_it_is_broken(stones, at):
    fight = holding(hero(at=[0, 0]), villain(at=[1, 0]), hero("C", agility=4, at=[3, 0]))
    assert [refusal_in_turn(fight, f"B: {line} stones=1") for line in ("move C", "strike C")] == [
        "in-a-hold",
        "out-of-reach",
    ]
    page(fight, "A: grapple B stones=1", f"B: escape stones={stones}", "B: move to=9,0 stones=1")
    assert of(fight, "B").at == at


@pytest.mark.parametrize(("change", "code"), [("A", "bad-target"), ("B to=1,1", "bad-target"), ("B", None)])
def test_a_changed_move_still_needs_one_goal(change, code):
    fight = apart(9)
    announce(fight, "A: move to=0,5 stones=2")
    refused = fight.refusal(f"A: change {change}")
    assert (refused and refused.code) == code


def test_no_change_is_offered_for_a_move_toward_the_fallen():
    fight = duel(hero(at=[0, 0]), villain(at=[9, 0]), villain("C", at=[0, 9]))
    announce(fight, "A: move B stones=1")
    fight.do("gm: damage B amount=10")
    fight.do("gm: pass")
    assert (fight.state().round, of(fight, "A").at) == (2, [3, 0])


@pytest.mark.parametrize(("ruling", "hits"), [("set B at=9,0 reason=test", 0), ("damage B amount=10", 1)])
def test_a_bounce_goes_on_past_the_fallen_but_not_if_it_falls_short(ruling, hits):
    beam = {"name": "Beam", "rank": 5, "range": 3}
    fight = duel(hero(at=[0, 0], powers=[beam]), villain(at=[3, 0]), villain("C", at=[0, 3]), changes="never")
    announce(fight, "A: shoot B, C with=Beam stones=4")
    fight.do(f"gm: {ruling}")
    assert checks(resolve(fight)) == [("hit", 3, 0)] * hits
