from fractions import Fraction
from itertools import product
from math import sqrt

import pytest

import fightlog
from fightlog.rulesets.mm2e import RULESET
from tests.cast import ROOT
from tests.rulesets.mm2e.cast import sheets

BLASTER = {"strength": 14, "attack": 8, "defense": 8, "toughness": 7, "hero_points": 1, "powers": "Blast 8, Stun 6"}
BRUISER = {"strength": 28, "attack": 7, "defense": 6, "toughness": 10, "fortitude": 6, "feats": "Power Attack"}


def simulate(*given, **how):
    return fightlog.simulate({"ruleset": "mm2e", "fighters": sheets(*given)}, seed="x", workers=1, **how)


@pytest.mark.parametrize("positions", [False, True])
def test_the_sensible_policy_beats_random_play(positions):
    cast = [{**sheet, "side": side} for side in "ab" for sheet in (BLASTER, BRUISER)]
    placed = [{**each, "at": [50 * (each["side"] == "b"), 10 * at]} for at, each in enumerate(cast)]
    result = simulate(*(placed if positions else cast), runs=15, rounds=50, policies={"a": "sensible", "b": "random"})
    assert result.wins["a"] >= 12


def test_the_policy_fights_a_hidden_foe():
    assert simulate(BRUISER, {"hidden": True}, runs=5, rounds=20).wins["a"] == 5


def wished(*given):
    """The actions that A's policy chose. The others do nothing."""
    chosen = []

    def recorded(scene, prompt, random):
        chosen.append(None)
        for wish in RULESET.policy(scene, prompt, random):
            chosen[-1] = wish.command.line
            yield wish

    simulate(*given, runs=1, rounds=1, policies={"a": recorded, "b": lambda scene, prompt, random: []})
    return chosen


def test_the_policy_grapples_what_it_cannot_hurt():
    assert wished({}, {"impervious": 20})[0] == "A: grapple B"


def test_the_policy_picks_the_power_that_hurts():
    assert wished({"powers": "Blast 9, Stun 4"}, {"impervious": 20})[0] == "A: attack B with=Stun"


def test_the_policy_closes_and_charges():
    assert wished({"at": [0, 0]}, {"at": [60, 0]})[:2] == ["A: move B", "A: charge B"]


def test_the_policy_uses_power_attack_on_an_easy_target_only():
    assert wished(BRUISER, {"defense": -5, "toughness": 12})[0] == "A: attack B power_attack=5"
    assert wished(BRUISER, {"defense": 14, "flat_footed": 14})[0] == "A: attack B"


def test_the_simulator_matches_the_exact_chance_of_a_knockout():
    """Attack +6 against Defense 14, and damage +10 against Toughness +2. A natural 20 on the save never knocks out."""
    knockouts = sum(
        attack + 6 >= 14 and save < 20 and 15 + 10 + 5 * (attack == 20) - (save + 2) >= 15
        for attack, save in product(range(1, 21), repeat=2)
    )
    exact, runs = Fraction(knockouts, 400), 500
    policies = {"a": lambda scene, prompt, random: ["A: attack B"], "b": lambda scene, prompt, random: []}
    target = {"defense": 4, "flat_footed": 4, "toughness": 2}
    result = simulate({"attack": 6, "strength": 30}, target, runs=runs, rounds=1, policies=policies)
    assert abs(result.fighters["B"].fell.rate - exact) < 3.5 * sqrt(exact * (1 - exact) / runs)


def test_the_policy_goes_for_the_nearest_foe_that_it_can_hurt():
    blaster, far = {"at": [0, 0], "powers": "Blast 5"}, {"at": [40, 0]}
    assert wished(blaster, far, {"at": [20, 0]})[0] == "A: attack C with=Blast"
    assert wished(blaster, far, {"at": [20, 0], "impervious": 20})[0] == "A: attack B with=Blast"


@pytest.mark.parametrize(
    "path", ["examples/fights/mm2e.yaml", "rulesets/mm2e/starter.yaml", "tests/fights/mm2e-foundry.yaml"]
)
def test_the_policy_finishes_near_where_it_began(path):
    places = set()

    def watched(scene, prompt, random):
        places.update(each.at for each in scene.actors)
        return RULESET.policy(scene, prompt, random)

    sides = fightlog.simulate(ROOT / path, runs=1, rounds=1, workers=1).wins
    result = fightlog.simulate(ROOT / path, runs=12, seed="x", workers=1, policies=dict.fromkeys(sides, watched))
    assert result.draws == 0
    assert max(abs(at.x) + abs(at.y) for at in places) < 1_000


def test_the_policy_gets_past_impervious_with_power_attack():
    assert wished({"attack": 8, "powers": "Blast 8"}, {"impervious": 9})[0] == "A: attack B with=Blast power_attack=2"


def test_the_policy_runs_all_out_at_a_distant_foe():
    assert wished({"at": [0, 0]}, {"at": [200, 0]})[0] == "A: move B all_out=true"


def test_a_minion_who_falls_has_failed_a_save():
    result = simulate(BRUISER, {"minion": True}, runs=5)
    assert (result.unit, result.fighters["B"].damage_taken.mean) == ("failed saves", 1)
