import pytest

from tests.rulesets.helpers import conditions, events, of
from tests.rulesets.marvelous.cast import challenge, duel, latest, next_round, played, refused, rolls, shifts

FLIGHT = [2, 4, 6, 8, 10, 15, 20, 25, 30, 40, 50, 100, 200, 2000]
LEAP_METERS = [0.5, 1, 2, 3, 6, 9, 12, 15, 25, 30, 40, 2 * 40, 4 * 40, 8 * 40, 23 * 40, 38 * 40]
FLIER = {"powers": {"Flight": "Excellent"}}


def covers(fight, areas, options=""):
    """Whether that is exactly as far as A can still move."""
    codes = [refused(fight, f"A: move distance={distance:.2f} {options}") for distance in (areas, areas + 0.01)]
    return codes == [None, "too-far"]


@pytest.mark.parametrize(("endurance", "areas"), [(1, 1), (2, 1), (3, 2), (5, 2), (6, 3), (16, 3)])
def test_endurance_sets_the_walking_speed(endurance, areas):
    assert covers(duel({"endurance": endurance}), areas)


@pytest.mark.parametrize("power", ["Running", "Swimming", "Climbing"])
def test_a_restricted_power_covers_its_rank(power):
    assert covers(duel({"powers": {power: 7}}), 7, f"with={power}")


@pytest.mark.parametrize(("rank", "areas"), list(enumerate(FLIGHT, start=1)))
def test_an_unrestricted_power_reads_the_flight_column(rank, areas):
    fight = duel({"powers": {"Flight": rank, "Teleportation": rank}})
    assert covers(fight, areas, "with=Flight")
    assert covers(fight, areas, "with=Teleportation")


@pytest.mark.parametrize("rank", ["DV", "OM"])
def test_lightspeed_has_no_limit(rank):
    fight = played("A: move distance=400000000", "A: move distance=400000000", a={"powers": {"Flight": rank}})
    assert refused(fight, "A: punch B") is None


def test_a_move_takes_the_fastest_means_that_the_surroundings_allow():
    a = {"powers": {"Running": 5, "Swimming": 7, "Teleportation": 9}}
    assert covers(duel(a), 5)
    assert covers(duel(a), 2, "with=walking")
    assert covers(duel(a, options={"underwater": True}), 7)
    assert refused(duel(a), "A: move distance=1 with=Flight") == "unknown-name"


def test_stretches_add_up_across_means():
    assert covers(played("A: move distance=1 with=walking", a=FLIER), 5)


@pytest.mark.parametrize(("rank", "meters"), list(enumerate(LEAP_METERS, start=1)))
def test_a_leap_reads_the_leap_column(rank, meters):
    for a in ({"strength": rank}, {"strength": 1, "powers": {"Leaping": rank}}):
        fight = duel(a)
        assert [refused(fight, f"A: leap meters={length}") for length in (meters, meters + 0.1)] == [None, "too-far"]


def test_a_leap_counts_as_movement():
    assert covers(played("A: leap", a={"strength": "UN"}), 1.25)
    fight = played("A: leap B", a={"strength": "BO", "at": [0, 0]}, b={"at": [0, 0, 5]})
    assert (of(fight, "A").at, refused(fight, "A: leap B distance=1 meters=1")) == ([0, 0, 1], "bad-option")


def test_a_closed_door_costs_half_an_area():
    assert covers(duel(), 1, "doors=2")
    assert covers(played("A: move distance=1 doors=1"), 0.5)


def test_a_turn_of_more_than_ninety_degrees_halves_speed():
    assert covers(duel(), 2, "turn=90")
    assert covers(duel(), 1, "turn=91")
    assert covers(played("A: move distance=0.5 turn=180"), 0.5)


def test_positions_show_a_sharp_turn():
    fight = played("A: move to=0.5,0", a={"at": [0, 0]}, b={"at": [9, 9]})
    assert [refused(fight, f"A: move to={to}") for to in ("0.5,1.5", "0.49,1", "0,0")] == [None, "too-far", None]
    next_round(fight)
    assert refused(fight, "A: move to=-1.5,0") is None


def test_an_action_takes_half_the_movement_before_or_after():
    assert covers(played("A: punch B | attack=1", a=FLIER), 5)
    assert refused(played("A: move distance=5", a=FLIER), "A: punch B") is None
    assert refused(played("A: move distance=5.01", a=FLIER), "A: punch B") == "moved-too-far"


def test_an_action_and_a_sharp_turn_halve_twice():
    assert covers(played("A: block", a=FLIER), 2.5, "turn=120")
    assert refused(played("A: move distance=2.51 turn=120", a=FLIER), "A: block") == "moved-too-far"


@pytest.mark.parametrize(("floors", "areas"), [(2, 10), (3, 11), (8, 12)])
def test_a_flier_gains_an_area_for_every_three_floors_dived(floors, areas):
    assert covers(duel(FLIER), areas, f"dive={floors}")
    assert covers(played(f"A: move distance=4 dive={floors}", a=FLIER), areas - 4)
    assert refused(duel(), f"A: move distance=1 dive={floors}") == "not-flying"


def test_positions_show_a_dive():
    """Three floors are 13.5 m, or 0.3375 areas."""
    fight = duel({**FLIER, "at": [0, 0, 1]}, {"at": [0, 0]})
    assert [refused(fight, f"A: move to=10.9,0,{height}") for height in ("0.6625", "0.67")] == [None, "too-far"]


@pytest.mark.parametrize(
    ("line", "b", "at"),
    [
        ("B", [1, 0], [1, 0]),
        ("B", [30, 40], [1.2, 1.6]),
        ("B", [1, 0, 4], [1, 0]),
        ("B distance=0.5", [9, 0], [0.5, 0]),
        ("B away=true", [1, 0], [-2, 0]),
        ("B away=true distance=1", [0, 3], [0, -1]),
        ("to=1,1", [9, 0], [1, 1]),
    ],
)
def test_moving_with_positions(line, b, at):
    assert of(played(f"A: move {line}", a={"at": [0, 0]}, b={"at": b}), "A").at == at


def test_a_move_must_say_where():
    placed, unplaced = duel({"at": [0, 0]}, {"at": [0, 0]}), duel()
    assert [refused(placed, f"A: move {line}") for line in ("", "distance=1", "B to=1,1")] == ["no-destination"] * 3
    assert [refused(placed, f"A: move {line}") for line in ("A", "B", "B distance=0")] == ["going-nowhere"] * 3
    assert [refused(unplaced, f"A: move {line}") for line in ("B", "to=1,1 distance=1")] == ["no-positions"] * 2
    assert "walking covers 2 a round" in str(placed.refusal("A: move to=3,0"))


def run(fight, rounds, dice=""):
    """A moves in each of these rounds. The dice serve the end of the last."""
    for left in reversed(range(rounds)):
        fight.script("A: move distance=1", f"A: end | {'' if left else dice}")
        next_round(fight)


def test_fatigue_sets_in_after_endurance_squared_rounds_on_the_move():
    fight = duel({"endurance": 3})
    run(fight, 8)
    assert rolls(fight) == []
    run(fight, 1, "fatigue=10")
    assert (rolls(fight), challenge(latest(fight)), conditions(fight, "A")) == (["fatigue"], 3, set())
    run(fight, 8)
    assert rolls(fight) == ["fatigue"]


@pytest.mark.parametrize(
    ("faces", "dice"),
    [(["11"], 1), (["12", "17"], 2), (["12", "18", "19"], 3), (["12", "18", "20 confirm=17", "20"], 3)],
)
def test_fatigue_asks_for_green_then_yellow_then_red_then_forces_a_rest(faces, dice):
    fight = duel({"endurance": 1})
    for face in faces:
        assert conditions(fight, "A") == set()
        run(fight, 1, f"fatigue={face}")
    (rest,) = (roll for roll in events(fight, "rolled") if roll.name == "rest")
    assert (len(rest.faces), rest.sides, conditions(fight, "A")) == (dice, 10, {"resting"})
    assert rolls(fight).count("fatigue") == min(len(faces), 3)


def test_resting_stops_movement_for_the_rounds_rolled():
    fight = duel({"endurance": 1})
    run(fight, 1, "fatigue=1 rest=2")
    for _ in range(2):
        assert (refused(fight, "A: move distance=1"), refused(fight, "A: punch B")) == ("resting", None)
        next_round(fight)
    assert refused(fight, "A: move distance=1") is None


def test_a_round_without_moving_starts_the_count_again():
    fight = played("A: karma fatigue=2", a={"endurance": 2})
    run(fight, 4, "fatigue=9")
    next_round(fight)
    run(fight, 4, "fatigue=9")
    assert (rolls(fight), shifts(latest(fight)), conditions(fight, "A")) == (["fatigue"] * 2, {"karma": 2}, set())


def test_a_leap_toward_a_foe_goes_as_far_as_it_can_but_one_to_a_spot_must_get_there():
    fight = played(a={"at": [0, 0], "strength": 11}, b={"at": [2, 0]})
    assert refused(fight, "A: leap to=1.5,0") == "too-far"
    fight.do("A: leap B")
    assert of(fight, "A").at == [1, 0]


def test_a_dive_toward_a_foe_may_use_all_that_it_gains():
    """Feeble flight is 2 areas, and three floors add one."""
    fight = played("A: move B dive=3", a={"at": [0, 0], "powers": {"Flight": 1}, "endurance": 1}, b={"at": [3, 0]})
    assert of(fight, "A").at == [3, 0]
