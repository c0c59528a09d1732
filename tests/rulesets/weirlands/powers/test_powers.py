import pytest

from tests.rulesets.helpers import of, refusal
from tests.rulesets.weirlands.cast import DAZE, MIRE, do, duel, left, offered, turns

BOLT = {"name": "Bolt", "damage": "1d8"}
BLAST = {"name": "Blast", "damage": "2d6", "area": 1}
HIT = "attack=20"


def caster(*powers, **values):
    return {"powers": list(powers), **values}


@pytest.mark.parametrize(("hit_dice", "full", "limit"), [(1, False, 2), (1, True, 4), (4, False, 5), (4, True, 7)])
def test_the_point_limit_is_hit_dice_plus_1_and_2_more_for_a_full_round(hit_dice, full, limit):
    fight = duel(caster("Fire", hit_dice=hit_dice), {})
    assert refusal(fight, f"Ash: power Bru points={limit + 1} full={full}") == "point-limit"
    fight.do(f"Ash: power Bru points={limit} full={full} | {HIT} damage={','.join('2' * limit)}")
    assert (of(fight, "Bru").life, of(fight, "Ash").power_points) == (30 - 2 * limit, 25 - limit)


def test_the_full_round_grants_no_points():
    fight = duel(caster("Fire", power_points=3), {})
    assert [refusal(fight, f"Ash: power Bru full=true points={n}") for n in (3, 4)] == [None, "no-points"]
    fight.do("Ash: power Bru full=true | attack=1")
    assert of(fight, "Ash").power_points == 2


@pytest.mark.parametrize(("action", "remains"), [("minor", "standard move"), ("move", "standard minor"), ("full", "")])
def test_only_a_standard_power_can_take_the_full_round(action, remains):
    fight = duel(caster({**BOLT, "action": action}), {})
    assert refusal(fight, "Ash: power Bru full=true") == "not-standard"
    assert refusal(fight, "Ash: power Bru points=3") == "point-limit"
    fight.do("Ash: power Bru")
    assert left(fight) == remains


@pytest.mark.parametrize(("face", "life"), [(9, 30), (10, 22)])
def test_an_aimed_power_attacks_a_defense(face, life):
    fight = duel(caster(BOLT, mapt=4, mpot=3), {"armor": 4, "mdur": 9})
    fight.do(f"Ash: power Bru | attack={face} damage=5")
    assert (of(fight, "Bru").life, of(fight, "Ash").power_points) == (life, 24)


def test_a_power_may_be_mundane_or_aim_at_the_mind():
    fight = duel(caster({**BOLT, "magical": False, "defense": "mental"}, papt=2, ppot=1), {"armor": 9, "mdur": 2})
    fight.do("Ash: power Bru | attack=10 damage=5")
    assert of(fight, "Bru").life == 24


@pytest.mark.parametrize(
    ("line", "cost"),
    [
        ("Bru", 1),
        ("Bru dice=3", 3),
        ("Bru, Cyr", 3),
        ("Bru, Cyr, Dax", 5),
        ("Bru range=6", 1),
        ("Bru range=7", 2),
        ("Bru range=8", 2),
        ("Bru range=9", 3),
        ("Bru rounds=3", 3),
        ("Bru, Cyr dice=2 range=8 rounds=2 points=6", 6),
    ],
)
def test_upgrades_have_their_prices(line, cost):
    fight = duel(caster("Water", hit_dice=9), {}, {}, {})
    fight.do(f"Ash: power {line}")
    assert of(fight, "Ash").power_points == 25 - cost


def test_range_is_measured_where_there_are_positions():
    fight = duel(caster(BOLT, at=[0, 0]), {"at": [8, 3]}, {"at": [9, 0]})
    assert refusal(fight, "Ash: power Cyr") == "point-limit"
    fight.do(f"Ash: power Bru points=2 | {HIT} damage=5")
    assert (of(fight, "Bru").life, of(fight, "Ash").power_points) == (25, 23)


def test_one_roll_serves_all_targets():
    fight = duel(caster(BOLT, hit_dice=4), {}, {"armor": 1}, {})
    fight.do("Ash: power Bru, Cyr, Dax | attack=10 damage=5")
    assert [of(fight, name).life for name in ("Bru", "Cyr", "Dax")] == [25, 30, 25]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Bru with=Bolt points=0", "bad-points"),
        ("Bru with=Bolt points=2 dice=1", "bad-points"),
        ("Bru with=Daze points=2", "bad-points"),
        ("with=Bolt", "missing-target"),
        ("Ash with=Bolt", "bad-target"),
        ("Bru with=Brace", "bad-target"),
        ("with=Bolt at=1,1", "bad-option"),
        ("Bru with=Frost", "unknown-name"),
        ("with=Ward", "extended"),
    ],
)
def test_a_power_that_makes_no_sense_is_refused(line, code):
    fight = duel(caster(BOLT, DAZE, "Brace", {"name": "Ward", "ritual": 3}), {})
    assert refusal(fight, f"Ash: power {line}") == code


def test_upgrades_stop_at_the_engines_limit_on_dice():
    fight = duel(caster({**BOLT, "damage": "999d6"}, hit_dice=5), {})
    assert [refusal(fight, f"Ash: power Bru points={n}") for n in (2, 3)] == [None, "bad-points"]


def test_a_fighter_without_powers_is_told_so():
    assert refusal(duel({}, {}), "Ash: power Bru") == "no-powers"


@pytest.mark.parametrize(("face", "life"), [(15, 21), (14, 20)])
def test_fire_burns_until_a_check_beats_10_plus_the_highest_die(face, life):
    fight = duel(caster("Fire"), {"papt": 2})
    do(fight, f"Ash: power Bru dice=2 | {HIT} damage=2,6", "Ash: end")
    assert of(fight, "Bru").life == 21
    do(fight, f"Bru: end | save={face}", "Ash: end")
    assert (of(fight, "Bru").life, "burning" in of(fight, "Bru").conditions) == (life, life == 20)


def test_fire_can_put_a_fighter_out():
    fight = duel(caster("Fire"), {"life": 3}, {})
    do(fight, f"Ash: power Bru | {HIT} damage=2", "Ash: end")
    assert (of(fight, "Bru").conditions, fight.state().turn) == (["out"], "Cyr")


def test_a_power_with_its_own_damage_is_not_the_sample():
    fight = duel(caster({"name": "Fire", "damage": "1d10"}), {})
    fight.do(f"Ash: power Bru | {HIT} damage=10")
    assert (of(fight, "Bru").life, of(fight, "Bru").conditions) == (20, [])


@pytest.mark.parametrize("rounds", [1, 2])
def test_water_takes_1_square_of_speed_for_its_duration(rounds):
    fight = duel(caster("Water"), {})
    do(fight, f"Ash: power Bru rounds={rounds} | {HIT} damage=1", "Ash: end")
    for _ in range(rounds):
        assert [refusal(fight, f"Bru: run distance={n}") for n in (20, 21)] == [None, "too-far"]
        turns(fight, 2)
    assert refusal(fight, "Bru: run distance=24") is None


def test_earth_deals_1_damage_a_die_to_all_within_a_square():
    fight = duel(caster("Earth", at=[0, 0], hit_dice=2), {"at": [2, 0]}, {"at": [3, 1]}, {"at": [1, 0]})
    fight.do(f"Ash: power Bru dice=3 | {HIT} damage=2,2,2 save@Cyr=9 save@Dax=10")
    assert [each.life for each in fight.state().fighters.values()] == [30, 24, 27, 29]
    fight = duel(caster("Earth"), {}, {}, {})
    fight.do(f"Ash: power Bru near=Dax | {HIT} damage=5 save=1")
    assert [each.life for each in fight.state().fighters.values()] == [30, 25, 30, 29]


def test_an_area_calls_for_saves_and_no_attack():
    ash = caster({**BLAST, "condition": "slowed"}, at=[0, 0], mapt=3, mpot=2)
    fight = duel(ash, {"at": [4, 0], "papt": 2, "armor": 20}, {"at": [5, 1]}, {"at": [6, 0]})
    assert refusal(fight, "Ash: power Bru, Cyr") == "bad-target"
    fight.do("Ash: power Bru | damage=3,4 save@Bru=11 save@Cyr=12")
    assert [(each.life, each.conditions) for each in fight.state().fighters.values()] == [
        (30, []),
        (26, []),
        (21, ["slowed"]),
        (30, []),
    ]


def test_an_area_may_center_on_a_square_and_catch_its_maker():
    fight = duel(caster(BLAST, at=[0, 0]), {"at": [2, 0]})
    assert refusal(fight, "Ash: power at=9,0") == "point-limit"
    fight.do("Ash: power at=1,0 | damage=1,1 save@Ash=1 save@Bru=1")
    assert (of(fight, "Ash").life, of(fight, "Bru").life) == (28, 28)


def test_without_positions_an_area_catches_those_named():
    fight = duel(caster({**BLAST, "dc": 18, "save": "mdur"}), {"mdur": 3}, {}, {})
    fight.do("Ash: power Bru, Dax | damage=4,4 save@Bru=15 save@Dax=17")
    assert [each.life for each in fight.state().fighters.values()] == [30, 26, 30, 22]
    assert of(fight, "Ash").power_points == 24


@pytest.mark.parametrize(
    ("choice", "face", "life"), [("defense", 14, 30), ("defense", 15, 23), ("half", 10, 27), ("half", 9, 30)]
)
def test_brace_serves_against_the_next_attack(choice, face, life):
    fight = duel(caster("Brace"), {})
    fight.do(f"Ash: power brace={choice}")
    assert (left(fight), of(fight, "Ash").power_points) == ("move minor", 24)
    fight.script(f"Bru: attack Ash | attack={face} damage=7")
    assert (of(fight, "Ash").life, of(fight, "Ash").conditions) == (life, [])


def test_brace_halves_a_power_and_only_the_last_choice_holds():
    fight = duel(caster("Brace"), caster(BOLT))
    fight.script("Ash: power", "Bru: end", "Ash: power brace=half", "Bru: power Ash | attack=10 damage=7")
    assert of(fight, "Ash").life == 27


@pytest.mark.parametrize(("rounds", "order"), [(1, "1Bru 2Ash 2Bru"), (2, "1Bru 2Bru 3Ash")])
def test_brace_can_shorten_effects_by_a_round(rounds, order):
    fight = duel(caster("Brace"), caster(DAZE))
    fight.script("Ash: power brace=shorter", f"Bru: power Ash rounds={rounds} | {HIT}")
    assert turns(fight, 3) == order


def test_an_effect_is_maintained_with_a_minor_each_turn_or_ends_with_that_turn():
    fight = duel(caster(MIRE), {})
    fight.do(f"Ash: power Bru | {HIT}")
    assert refusal(fight, "Ash: maintain") == "nothing-to-maintain"
    turns(fight, 2)
    fight.do("Ash: maintain")
    assert (left(fight), refusal(fight, "Ash: maintain")) == ("standard move", "nothing-to-maintain")
    turns(fight, 2)
    assert (of(fight, "Bru").conditions, of(fight, "Ash").maintaining) == (["slowed"], ["Mire"])
    fight.do("Ash: end")
    assert (of(fight, "Bru").conditions, of(fight, "Ash").maintaining, of(fight, "Ash").power_points) == ([], [], 24)


@pytest.mark.parametrize(
    ("line", "kept", "slowed"), [("Light", "Light", []), ("Bru", "Mire", ["slowed"]), ("with=mi", "Mire", ["slowed"])]
)
def test_each_effect_needs_its_own_minor(line, kept, slowed):
    fight = duel(caster(MIRE, {"name": "Light", "action": "minor", "maintained": True}), {})
    fight.script("Ash: power with=Light", f"Ash: power Bru | {HIT}", "Bru: end", f"Ash: maintain {line}", "Ash: end")
    assert (of(fight, "Ash").maintaining, of(fight, "Bru").conditions) == ([kept], slowed)


def test_a_miss_leaves_nothing_to_maintain():
    fight = duel(caster(MIRE), {})
    fight.do("Ash: power Bru | attack=1")
    assert of(fight, "Ash").maintaining == []


def test_a_ritual_takes_every_rounds_full_action_and_lands_at_the_end():
    fight = duel(caster({**BOLT, "ritual": 3, "cost": 2}), {})
    fight.script("Ash: ritual Bru", "Ash: talk", "Bru: end", "Ash: ritual")
    ash = of(fight, "Ash")
    assert (ash.ritual, ash.power_points, left(fight)) == ({"name": "Bolt", "done": 2, "needs": 3}, 23, "")
    fight.script("Bru: end", f"Ash: continue | {HIT} damage=6")
    assert (of(fight, "Ash").ritual, of(fight, "Ash").power_points, of(fight, "Bru").life) == (None, 23, 24)


def test_any_extended_action_can_be_given_a_length():
    fight = duel({})
    assert refusal(fight, "Ash: ritual") == "no-ritual"
    told = fight.do('Ash: extended name="the warding" minutes=2').narration
    assert "Ash begins the warding: round 1 of 20." in told
    told = do(fight, "Ash: end", "Ash: ritual rounds=1").narration
    assert "Ash abandons the warding." in told
    assert "Ash completes a ritual." in told


@pytest.mark.parametrize(
    "lines",
    [
        ["Bru: end", "Ash: interact"],
        ["Bru: end", "Ash: end"],
        ["Bru: end", "Ash: ready trigger=attack"],
        ["Bru: move from=Ash", "Ash: attack Bru"],
        ["gm: set Ash +dazed reason=x", "Bru: end"],
        ["gm: damage Ash amount=30"],
    ],
)
def test_doing_anything_else_abandons_a_ritual(lines):
    fight = duel({}, {})
    do(fight, "Ash: ritual rounds=3", "Ash: end")
    assert of(fight, "Ash").ritual["done"] == 1
    do(fight, *lines)
    assert of(fight, "Ash").ritual is None


def test_a_ritual_from_the_sheet_is_used_as_written():
    fight = duel(
        caster({**BOLT, "ritual": 1}, {"name": "Doom", "ritual": 2, "cost": 3}, at=[0, 0]),
        {"at": [7, 0]},
        {"at": [1, 0]},
    )
    lines = ["Bru, Cyr", "", "with=Doom", "Bru with=Bolt rounds=2"]
    assert [refusal(fight, f"Ash: ritual {line}") for line in lines] == [
        "bad-target",
        "missing-target",
        "point-limit",
        "bad-option",
    ]
    fight.do(f"Ash: ritual Bru | {HIT} damage=6")
    assert of(fight, "Bru").life == 30


def test_a_hidden_rituals_length_is_secret():
    fight = duel(caster({"name": "Doom", "ritual": 7}, hidden=True), {})
    fight.do("Ash: ritual")
    assert fight.seat("Bru").entry().narration.startswith("Ash begins Doom.")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("power Bru", "Ash uses Fire on Bru."),
        ("power Bru, Cyr full=true", "Ash takes the whole round to use Fire on Bru and Cyr."),
    ],
)
def test_narration_names_the_power(line, told):
    assert duel({"powers": ["Fire"]}, {}, {}).do(f"Ash: {line}").narration.startswith(told)


@pytest.mark.parametrize(("line", "kept"), [("maintain", True), ("talk", False)])
def test_losing_the_turn_that_began_an_effect_does_not_end_it(line, kept):
    fight = duel(caster({**MIRE, "action": "free"}), {})
    do(fight, f"Ash: power Bru | {HIT}", "Ash: delay", "Bru: end", "Ash: pass", f"Ash: {line}", "Ash: end")
    assert (of(fight, "Ash").maintaining, of(fight, "Bru").conditions) == ((["Mire"], ["slowed"]) if kept else ([], []))


def test_a_power_that_fells_its_target_leaves_no_other_condition():
    fight = duel(caster({**DAZE, "damage": "1d6", "rider": "fire"}), {"life": 3})
    fight.do(f"Ash: power Bru | {HIT} damage=3")
    assert of(fight, "Bru").conditions == ["out"]


@pytest.mark.parametrize(("face", "maintaining", "conditions"), [(9, ["Mire"], ["slowed"]), (10, [], [])])
def test_an_area_is_maintained_on_those_who_failed_to_save(face, maintaining, conditions):
    fight = duel(caster({**MIRE, "area": 1}), {})
    fight.script(f"Ash: power Bru | save={face}", "Bru: end")
    assert of(fight, "Ash").maintaining == maintaining
    fight.script(*["Ash: maintain" for _ in maintaining], "Ash: end")
    assert of(fight, "Bru").conditions == conditions


def test_a_powers_cost_is_explained_against_the_point_limit():
    events = duel(caster("Fire", hit_dice=3), {}).do("Ash: power Bru points=5 full=true").events
    assert [(each.total, each.needed) for each in events if getattr(each, "outcome", "") == "within"] == [(5, 6)]


def test_the_rituals_on_offer():
    fight = duel(caster({**BOLT, "ritual": 3}, {"name": "Ward", "ritual": 2}, "Fire"), {})
    assert offered(fight, "ritual") == ["ritual Bru with=Bolt", "ritual with=Ward", "ritual rounds=2"]
    fight.script("Ash: ritual Bru", "Bru: end")
    assert offered(fight, "ritual") == ["ritual"]
