import pytest

from tests.rulesets.marvelous.cast import ARSENAL, duel, latest, next_round, played, refused, shifts

SHOT, SWING = "A: attack B with=Pistol", "A: attack B with=Club"


def shift(line, *before, a=None, **settings):
    fight = played(*before, f"{line} | attack=1", a={**ARSENAL, **(a or {})}, **settings)
    return sum(shifts(latest(fight)).values())


@pytest.mark.parametrize(("areas", "penalty"), [(0, 0), (0.9, 0), (1, -1), (3.5, -3), (7, -7)])
def test_a_weapon_loses_one_for_each_whole_area(areas, penalty):
    assert shift(f"{SHOT} range={areas}") == shift(f"A: attack B with=Dart range={areas}", a={"strength": 9}) == penalty


@pytest.mark.parametrize(("areas", "penalty"), [(0, 0), (2, 0), (3, -1), (6, -4)])
def test_a_power_loses_two_plus_range_less_rank_and_never_gains(areas, penalty):
    assert shift(f"A: attack B with=Laser range={areas}") == penalty


def test_positions_give_the_range():
    assert shift(SHOT, a={"at": [0, 0]}, b={"at": [3, 4]}) == -5


@pytest.mark.parametrize(("speed", "penalty"), [(1, 0), (1.1, -1), (4, -1), (4.1, -2), (10, -2), (10.1, -4)])
def test_a_fast_target_is_harder_to_hit(speed, penalty):
    assert shift(f"{SHOT} target_speed={speed}") == shift(f"{SWING} target_speed={speed}") == penalty


def test_a_target_is_as_fast_as_its_latest_turn():
    fight = played("A: end", "B: move distance=5", a=ARSENAL, b={"powers": {"Running": 5}})
    for expected in ({"target-speed": -2}, {}):
        next_round(fight)
        fight.script(f"{SHOT} | attack=1")
        assert shifts(latest(fight)) == expected


def test_coming_to_blows_stops_a_target():
    assert shift("B: punch A", "A: charge B distance=2 | attack=1") == 0
    assert shift("B: punch A", "A: move distance=2") == -1


@pytest.mark.parametrize(
    ("meters", "modifier"),
    [
        *[(0.009, -3), (0.01, -2), (0.039, -2), (0.04, -1), (0.159, -1), (0.16, 0)],
        *[(2.25, 0), (2.26, 1), (4.5, 1), (4.51, 2), (6.75, 2), (6.76, 3)],
    ],
)
def test_size_counts_by_its_most_extreme_bracket(meters, modifier):
    assert shift(SWING, b={"size": meters}) == modifier


@pytest.mark.parametrize(
    ("name", "close"),
    [("rain", 0), ("fog", 0), ("night", 0), ("cluttered", -1), ("heat", -1), ("cold", -1), ("underwater", -1)],
)
def test_weather_and_ground_come_from_the_fight_or_the_line(name, close):
    assert (shift(SHOT, options={name: True}), shift(SWING, options={name: True})) == (-1, close)
    assert (shift(f"{SHOT} {name}=true"), shift(f"{SHOT} {name}=false", options={name: True})) == (-1, 0)


@pytest.mark.parametrize(
    ("power", "spared"), [("Heat Resistance", "heat"), ("Cold Resistance", "cold"), ("Water Breathing", "underwater")]
)
def test_the_right_power_lifts_heat_cold_or_water(power, spared):
    for name in ("heat", "cold", "underwater"):
        assert shift(SWING, a={"powers": {power: 1}}, options={name: True}) == (0 if name == spared else -1)


@pytest.mark.parametrize(
    ("option", "modifier"), [("obstacle", -2), ("ambush", 1), ("lured", 2), ("point_blank", 3), ("in_melee", -3)]
)
def test_what_a_line_says_of_an_attack(option, modifier):
    assert shift(f"{SHOT} {option}=true") == modifier


def test_point_blank_is_for_an_adjacent_target_that_is_not_engaging_the_shooter():
    a, b = {"at": [0, 0]}, {"at": [0.1, 0]}
    assert (shift(SHOT, a=a, b=b), shift(SHOT, a=a, b={"at": [0.2, 0]})) == (3, 0)
    fight = played("A: end", "B: punch A | attack=1", a={**ARSENAL, **a}, b=b)
    for expected in ({"target-in-melee": -3}, {"point-blank": 3}):
        next_round(fight)
        fight.script(f"{SHOT} | attack=1")
        assert shifts(latest(fight)) == expected


@pytest.mark.parametrize(
    ("before", "options", "expected"),
    [
        (["A: punch B | attack=1"], "", {"target-in-melee": -3}),
        (["A: punch B | attack=1"], "point_blank=true", {"point-blank": 3}),
        (["A: punch B | attack=1"], "in_melee=false", {}),
        (["A: punch B | attack=1", "A: move distance=1"], "", {}),
        (["A: punch B | attack=13 slam=14"], "", {}),
        (["A: punch B | attack=1", "gm: set A +unconscious reason=x"], "", {}),
        (["A: grapple B | attack=16"], "", {"target-in-melee": -3, "target-grappled": 1}),
    ],
)
def test_a_shot_into_close_combat_is_at_minus_three(before, options, expected):
    fight = duel({}, {}, ARSENAL)
    fight.script(*before, "B: end", f"C: attack B with=Pistol {options} | attack=1")
    assert shifts(latest(fight)) == expected


def test_only_another_fighters_hold_gives_plus_one():
    fight = duel({}, {}, {})
    fight.script("A: extra-actions | extra-actions=10", "A: grapple B | attack=17", "A: punch B | attack=1")
    assert "target-grappled" not in shifts(latest(fight))
    fight.script("B: end", "C: punch B | attack=1")
    assert shifts(latest(fight)) == {"target-grappled": 1}


@pytest.mark.parametrize(
    ("rounds", "line", "expected"),
    [(1, SHOT, {"aimed": 1}), (2, SHOT, {}), (1, SWING, {}), (1, "A: attack C with=Pistol", {})],
)
def test_a_round_of_aiming_helps_a_shot_at_that_target_in_the_next(rounds, line, expected):
    fight = duel(ARSENAL, {}, {})
    fight.script("A: aim B")
    next_round(fight, rounds)
    fight.script(f"{line} | attack=1")
    assert (shifts(latest(fight)), fight.state().fighters["A"].conditions) == (expected, [])


def test_aiming_takes_the_whole_round():
    fight = played("A: extra-actions | extra-actions=10", "A: aim B", a=ARSENAL)
    assert (refused(fight, SHOT), refused(fight, "A: move distance=0.5")) == ("no-action", "aiming")
    for first in ("A: move distance=0.5", "A: block"):
        assert refused(played("A: extra-actions | extra-actions=10", first), "A: aim B") == "round-begun"


@pytest.mark.parametrize(("areas", "shift"), [(0.1, {"target-in-melee": -3}), (0.2, {})])
def test_a_shooter_at_a_distance_is_out_of_the_close_combat(areas, shift):
    fight = played("A: punch B | attack=1", f"B: attack A with=Pistol range={areas} | attack=1", b=ARSENAL)
    assert shifts(latest(fight)) == shift
