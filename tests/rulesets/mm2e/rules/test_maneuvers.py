import pytest

from tests.rulesets.helpers import check, conditions, of, refusal, rule, waiting
from tests.rulesets.mm2e.cast import checks, duel, now, scores


@pytest.mark.parametrize(
    ("attacker", "defender", "totals"),
    [
        ({"strength": 16, "dexterity": 12}, {"strength": 12, "dexterity": 14}, (13, 12)),
        ({"strength": 12, "dexterity": 16}, {"strength": 14, "dexterity": 12}, (13, 12)),
        ({"powers": "Super-Strength 3"}, {"powers": "Super-Strength 2"}, (13, 12)),
        ({"skills": "Acrobatics 9"}, {"skills": "Acrobat 7"}, (10, 17)),
        ({"size": "large"}, {"size": "small"}, (14, 6)),
        ({"stable": True}, {"stable": True}, (10, 14)),
    ],
)
def test_a_trip_opposes_strength_or_dexterity(attacker, defender, totals):
    fight = duel(attacker, defender)
    fight.script("A: trip B | attack=15 trip@A=10 trip@B=10")
    assert (scores(fight, "trip"), conditions(fight, "B")) == (totals, {"prone"} if totals[0] > totals[1] else set())


def test_a_failed_trip_may_be_returned_once():
    fight = duel()
    fight.script("A: trip B | attack=9", "A: surge")
    assert checks(fight, "trip") == []
    fight.do("A: trip B | attack=10 trip@A=2 trip@B=3")
    assert waiting(fight) == [("B", "trip-back")]
    fight.do("B: trip A | trip@A=2 trip@B=3")
    assert (conditions(fight, "A"), waiting(fight)) == ({"prone"}, [("A", "turn")])
    fight.do("A: end")
    assert refusal(fight, "B: trip A") == "already-prone"


ARMED = {"strength": 14, "powers": ["Super-Strength 4", {"name": "Axe", "effect": "strike", "rank": 3, "weapon": True}]}


@pytest.mark.parametrize(
    ("power", "attack", "total"), [("unarmed", 15, 16), ("Claw", 15, 17), ("Axe", 15, 13), ("Blast", 11, 15)]
)
def test_disarm_is_damage_against_strength_with_super_strength(power, attack, total):
    more = ["Blast 5", {"name": "Claw", "effect": "strike", "rank": 1, "mighty": True}]
    fight = duel({**ARMED, "powers": [*ARMED["powers"], *more]}, ARMED)
    fight.script(f"A: disarm B with={power} | attack=15 disarm@A=10 disarm@B=2")
    assert (check(fight, "attack").total, scores(fight, "disarm")) == (attack, (total, 8))


def test_the_disarmed_must_pick_their_weapons_up():
    fight = duel({"feats": "Improved Disarm 2"}, ARMED)
    assert refusal(fight, "A: pick-up") == "not-disarmed"
    fight.script("A: disarm B | attack=15 disarm@A=13 disarm@B=10", "A: surge")
    assert (scores(fight, "disarm"), refusal(fight, "A: disarm B")) == ((17, 16), "already-disarmed")
    fight.do("A: end")
    assert (refusal(fight, "B: attack A with=Axe"), refusal(fight, "B: attack A")) == ("disarmed", None)
    fight.do("B: pick-up")
    assert refusal(fight, "B: attack A with=Axe") is None


def test_a_failed_disarm_may_be_returned_in_melee_only():
    fight = duel({"powers": "Blast 1"})
    fight.do("A: disarm B with=Blast | attack=15 disarm@A=2 disarm@B=10")
    assert waiting(fight) == [("A", "turn")]
    fight.script("A: surge", "A: disarm B | attack=15 disarm@A=2 disarm@B=10", "B: disarm | disarm@A=2 disarm@B=10")
    assert conditions(fight, "A") == {"disarmed"}


def test_a_block_opposes_melee_hits_at_minus_2_for_each_earlier_one():
    fight = duel({"attack": 3}, {}, {}, {"powers": "Blast 1"})
    fight.script("A: block", "B: attack A | attack=15 block=12")
    assert (scores(fight, "block"), checks(fight, "toughness")) == ((15, 15), [])
    fight.script("C: attack A | attack=15 block=13 toughness=20")
    assert (scores(fight, "block"), len(checks(fight, "toughness"))) == ((14, 15), 1)
    fight.script("D: attack A with=Blast | attack=15 toughness=20", "D: end")
    assert (len(checks(fight, "block")), conditions(fight, "A")) == (2, set())


def test_the_dazed_cannot_block():
    fight = duel()
    fight.script("A: block", "A: end", "gm: set A +dazed reason=test", "B: attack A | attack=15")
    assert checks(fight, "block") == []


def test_total_defense_adds_4_dodge_until_the_next_turn():
    fight = duel()
    fight.script("A: total-defense", "A: end")
    assert of(fight, "A").current_defense == 14
    rule(fight, "A +flat-footed")
    assert of(fight, "A").current_defense == 10
    fight.script("B: end")
    assert of(fight, "A").current_defense == 10


TRUCK = {"side": "a", "vehicle": True, "size": "huge", "speed": 100, "toughness": 5, "powers": "Blast 6"}


def driving(operator=None, truck=None, foe=None):
    """A operates C."""
    return duel(
        {"operates": "c", "skills": "Drive 7, Pilot 3", **(operator or {})}, foe or {}, {**TRUCK, **(truck or {})}
    )


def test_a_vehicle_has_no_turn_and_defense_10_plus_size():
    fight = driving(truck={"defense": 5})
    fight.script("A: end", "B: attack C | attack=7", "B: end")
    assert (scores(fight, "attack"), now(fight)) == ((7, 8), (2, "A"))


def test_driving_is_a_move_action_that_takes_the_operator_along():
    fight = driving({"at": [0, 0]}, {"at": [2, 0]}, {"at": [0, 50]})
    assert refusal(fight, "A: drive to=[103, 0]") == "too-far"
    fight.script("A: drive to=[102, 0]")
    assert (of(fight, "C").at, of(fight, "A").at, refusal(fight, "A: evade")) == ([102, 0], [100, 0], None)
    rule(fight, "A at=[0, 0]")
    assert refusal(fight, "A: evade") == "not-adjacent"
    fight.script("A: end")
    assert refusal(fight, "B: drive A") == "no-vehicle"


@pytest.mark.parametrize(("weapon", "dc"), [("Blast", 21), ("Pistol", 18)])
def test_an_operator_attacks_with_mounted_or_personal_weapons(weapon, dc):
    fight = driving({"attack": 4, "powers": {"Pistol": {"effect": "blast", "rank": 3}}})
    assert refusal(fight, f"A: attack B with={weapon} evade=true") == (None if weapon == "Blast" else "not-mounted")
    fight.script("A: drive", f"A: attack B with={weapon} | attack=10")
    assert (scores(fight, "attack"), check(fight, "toughness").needed) == ((14, 10), dc)


@pytest.mark.parametrize(("skill", "face", "defense"), [("drive", 15, 20), ("drive", 1, 6), ("pilot", 15, 16)])
def test_evasive_maneuvers_replace_the_vehicles_defense_for_a_round(skill, face, defense):
    fight = driving(truck={"operated_with": skill})
    fight.script(f"A: evade | {skill}={face}")
    assert refusal(fight, "A: attack B with=Blast") == "no-action-left"
    fight.script("B: attack C | attack=2", "B: end")
    assert (check(fight, "attack").needed, of(fight, "C").current_defense) == (defense, 8)


@pytest.mark.parametrize(("ranks", "defense"), [(0, 10), (1, 15), (2, 20), (3, 20)])
def test_simultaneous_task_fires_and_evades_at_a_penalty(ranks, defense):
    fight = driving({"feats": {"Simultaneous Task": ranks}})
    fight.script("A: attack B with=Blast evade=true | vehicle=15 attack=5")
    assert (of(fight, "C").current_defense, scores(fight, "attack")) == (defense, (5, 10))


def test_a_vehicle_is_dented_disabled_and_destroyed():
    fight = driving()
    fight.script("gm: hazard C rank=0 | toughness=1", "gm: hazard C rank=20 effect=stun")
    assert (of(fight, "C").bruises, conditions(fight, "C")) == (1, set())
    fight.script("A: evade", "gm: hazard C rank=0 | toughness=1")
    assert (conditions(fight, "C"), refusal(fight, "A: drive")) == ({"disabled"}, "wrecked")
    fight.script("gm: hazard C rank=0 | toughness=1")
    assert "destroyed" in conditions(fight, "C")
    fight = driving()
    fight.script("gm: hazard C rank=6 | toughness=1")
    assert conditions(fight, "C") == {"destroyed"}


@pytest.mark.parametrize(
    ("line", "check", "totals"),
    [
        ("B: attack A | attack=15 attack@A=17", "block", (17, 15)),
        ("B: grapple A | attack=15 block=1 grapple@B=3 reflex@A=17", "grapple", (3, 17)),
        ("B: disarm A | attack=15 block=1 disarm@B=3 strength@A=17", "disarm", (3, 17)),
    ],
)
def test_a_defenders_die_may_go_by_what_is_rolled(line, check, totals):
    fight = duel()
    fight.script("A: block", line)
    assert scores(fight, check) == totals
