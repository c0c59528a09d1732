import pytest

from tests.rulesets.helpers import of
from tests.rulesets.murpg.cast import actors, checks, duel, happenings, harm, hero, page, refusal_in_turn, villain

CAR = "object=a car weight=4 hardness=5 size=4"
GUN = {"name": "Gun", "bonus": 3, "material": "steel"}


@pytest.mark.parametrize(
    ("stones", "effect"),
    [(5, "intact"), (6, "intact"), (7, "damaged"), (8, "broken"), (9, "broken"), (10, "obliterated")],
)
def test_the_gun_is_damaged_by_seven_and_obliterated_by_ten(stones, effect):
    events = page(duel(hero(), villain()), f"A: break object=gun hardness=6 resistance=2 stones={stones}")
    assert checks(events) == [(effect, stones, 6)]


@pytest.mark.parametrize(("times", "effect"), [(1, "intact"), (2, "broken"), (3, "obliterated")])
def test_against_an_object_the_multiplier_comes_before_hardness(times, effect):
    fight = duel(hero(agility=1, powers=[{"name": "Blast", "rank": 5, "multiplier": times, "ranged": True}]), villain())
    events = page(
        fight, "A: break object=wall hardness=5 resistance=3 with=Blast stones=4", "B: task using=agility stones=1"
    )
    assert (checks(events)[0], actors(events)) == ((effect, 4 * times, 5), ["A", "B"])


@pytest.mark.parametrize(
    ("weapon", "hardness"),
    [({}, 2), ({"material": "adamantium"}, 10), ({"material": "steel"}, 6), ({"material": "steel", "hardness": 5}, 5)],
)
def test_a_sai_with_no_material_is_as_hard_as_its_modifier(weapon, hardness):
    fight = duel(hero(), villain(weapons=[{"name": "Sai", "bonus": 2, **weapon}]))
    assert checks(page(fight, "A: break B object=sai stones=1"))[1] == ("intact", 1, hardness)


@pytest.mark.parametrize(
    ("weapon", "stones", "wrecked"),
    [
        ({}, 6, []),
        ({}, 7, ["Gun"]),
        ({"mechanism": False}, 7, []),
        ({"ranged": False}, 7, []),
        ({"thrown": True}, 7, []),
        ({"ranged": False, "mechanism": True}, 7, ["Gun"]),
        ({"ranged": False}, 8, ["Gun"]),
        ({"ranged": False}, 10, ["Gun"]),
        ({"ranged": False, "resistance": 3}, 8, []),
    ],
)
def test_a_broken_weapon_or_a_damaged_mechanism_stops_working(weapon, stones, wrecked):
    fight = duel(hero(), villain(weapons=[{**GUN, **weapon}]))
    events = page(fight, f"A: break B object=Gun stones={stones}", "B: strike A with=Gun stones=1")
    assert (of(fight, "B").wrecked, harm(events)) == (wrecked, [] if wrecked else [2])


def test_the_gm_restores_a_wrecked_weapon():
    fight = duel(hero(), villain(weapons=[GUN]))
    page(fight, "A: break B object=Gun stones=10")
    assert refusal_in_turn(fight, "B: shoot A stones=1") == "disarmed"
    fight.do("gm: restore B")
    assert refusal_in_turn(fight, "B: shoot A stones=1") is None


def test_a_carried_weapon_is_behind_its_carriers_defense_but_not_toughness():
    fight = duel(hero(), villain(weapons=[GUN], toughness=5, reflexive_dodge=2))
    assert checks(page(fight, "A: break B object=Gun stones=8", "B: guard stones=6")) == [("miss", 8, 8)]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("object=door hardness=2", "missing-option"),
        ("B", "bad-option"),
        ("B object=Gun hardness=1", "bad-option"),
        ("B object=Axe", "no-such-weapon"),
    ],
)
def test_a_break_must_say_what_it_breaks(line, code):
    assert refusal_in_turn(duel(hero(), villain(weapons=[GUN])), f"A: break {line} stones=1") == code


def test_whether_a_hidden_fighter_has_a_weapon_shows_only_on_trying():
    assert happenings(page(duel(hero(), villain(hidden=True)), "A: break B object=Axe stones=1")) == ["no-such-weapon"]


@pytest.mark.parametrize(
    ("strength", "line", "code"),
    [
        (3, "", "too-heavy"),
        (4, "range=0", None),
        (4, "range=1", "over-cap"),
        (10, "range=6", None),
        (10, "range=7", "over-cap"),
        (10, "range=6 defense=1", "over-cap"),
        (10, "range=3 stones=6", "out-of-reach"),
        (10, "stones=3", "too-few-stones"),
    ],
)
def test_a_throw_reaches_as_far_as_strength_exceeds_weight(strength, line, code):
    assert refusal_in_turn(duel(hero(strength=strength), villain()), f"A: throw B {CAR} {line}") == code


@pytest.mark.parametrize(("specialties", "attack"), [([], 8), (["Thrown Objects"], 10)])
def test_the_hulk_pays_ten_and_his_car_does_eight(specialties, attack):
    fight = duel(hero(strength=10, specialties=specialties, regeneration=0), villain(), stones_per_white=1)
    events = page(fight, f"A: throw B {CAR} range=6")
    assert (checks(events), harm(events), of(fight, "A").energy) == ([("hit", attack, 0)], [8], 20)


@pytest.mark.parametrize(("size", "times"), [(0, 1), (1, 1), (2, 1), (3, 2), (4, 2), (5, 2), (6, 3), (10, 3)])
def test_size_multiplies_the_lower_of_weight_and_hardness_before_toughness(size, times):
    fight = duel(hero(strength=5), villain(toughness=1, armor=1), stones_per_white=1)
    assert harm(page(fight, f"A: throw B weight=5 hardness=3 size={size}")) == [3 * times - 2]


@pytest.mark.parametrize(("guard", "outcome", "damage"), [(2, "hit", [0]), (3, "miss", [])])
def test_a_throw_must_beat_the_defense_without_toughness(guard, outcome, damage):
    fight = duel(hero(strength=6), villain(toughness=9, reflexive_dodge=1))
    events = page(fight, f"A: throw B {CAR} range=2", f"B: guard stones={guard}")
    assert (checks(events), harm(events)) == ([(outcome, 4, guard + 1)], damage)


@pytest.mark.parametrize(
    ("reach", "order"), [("", "AB"), ("range=0 stones=5", "AB"), ("range=1", "BA"), ("stones=5", "BA")]
)
def test_a_throw_at_range_zero_is_not_a_ranged_attack(reach, order):
    fight = duel(hero(), villain(strength=5))
    assert actors(page(fight, "A: task using=agility stones=1", f"B: throw A {CAR} {reach}")) == list(order)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("using=agility difficulty=5 stones=5", None),
        ("using=agility difficulty=6 stones=5", "too-difficult"),
        ("using=agility stones=6", "over-cap"),
        ("using=Lock Picking difficulty=3 stones=3", None),
        ("using=lock difficulty=4 stones=3", "too-difficult"),
        ("using=Flight difficulty=4 stones=9", None),
        ("using=Flight difficulty=5 stones=1", "too-difficult"),
        ("using=close combat difficulty=10 stones=10", None),
        ("using=ranged combat stones=11", "over-cap"),
        ("using=charm stones=1", "unknown-name"),
    ],
)
def test_difficulty_is_the_least_rank_that_may_try(line, code):
    sheet = hero(actions={"Lock Picking": 3}, powers=[{"name": "Flight", "rank": 4, "ability": "agility"}])
    assert refusal_in_turn(duel(sheet, villain()), f"A: task {line}") == code


@pytest.mark.parametrize(
    ("levels", "check"),
    [("resistance=4", ("done", 4, 4)), ("resistance=5", ("failed", 4, 5)), ("difficulty=5", ("failed", 4, 5))],
)
def test_resistance_is_the_stones_that_a_task_takes(levels, check):
    assert checks(page(duel(hero(), villain()), f"A: task using=agility {levels} stones=4")) == [check]


def test_stones_in_a_named_task_add_up_over_pages_and_fighters():
    fight, task = duel(hero(), villain()), "task The Vault using=agility resistance=9"
    assert checks(page(fight, f"A: {task} stones=4", f"B: {task} stones=2")) == [
        ("under-way", 4, 9),
        ("under-way", 6, 9),
    ]
    assert fight.state().tasks == {"the vault": 6}
    assert (checks(page(fight, f"A: {task} stones=3")), fight.state().tasks) == ([("done", 9, 9)], {})


def test_a_loose_object_may_be_named_after_the_action():
    fight = duel(hero(), villain())
    assert checks(page(fight, "A: break the gun hardness=6 resistance=2 stones=10")) == [("obliterated", 10, 6)]
    assert refusal_in_turn(fight, "A: break the gun stones=10") == "unknown-name"


def test_a_task_may_be_named_by_what_it_takes():
    fight = duel(hero(actions={"acrobatics": 4}), villain())
    assert checks(page(fight, "A: task acrobatics resistance=5 stones=4")) == [("failed", 4, 5)]
    lines = "A: task acrobatics stones=5", "A: task stones=1"
    assert [refusal_in_turn(fight, line) for line in lines] == ["over-cap", "missing-option"]


@pytest.mark.parametrize("line", ["break the wall hardness=0 resistance=1", "break B object=Gun"])
def test_a_break_with_no_stones_is_a_feint(line):
    events = page(duel(hero(weapons=["Axe +5"]), villain(weapons=[GUN])), f"A: {line} with=Axe stones=0")
    assert (checks(events), happenings(events)) == ([], ["feint"])
