"""Whole fights: at random, by the sensible player, and against exact odds."""

from itertools import product
from math import sqrt
from random import Random

import pytest

import fightlog
from fightlog.rulesets.weirlands import RULESET
from fightlog.testing import skirmish
from fightlog.testing.random_play import Chooser
from tests.rulesets.weirlands.cast import FIGHTERS, PLACED, sheet


def test_every_rule_that_random_play_cites_is_explained():
    fight = skirmish("weirlands", *PLACED)
    chooser = Chooser(RULESET, PLACED, Random(1))
    entries = [fight.do(chooser.legal(fight)) for _ in range(200)]
    cited = {event.rule for entry in entries for event in entry.events if hasattr(event, "rule")}
    assert len(cited) > 10
    assert cited <= set(RULESET.books.phrasebook.rules)


def test_the_starter_plays(tmp_path):
    (tmp_path / "starter.yaml").write_text(RULESET.starter(), encoding="utf-8")
    assert fightlog.open(":memory:").play(tmp_path / "starter.yaml").state().turn == "Lookout"


@pytest.mark.parametrize("placed", [False, True])
def test_the_sensible_player_beats_random_play(placed):
    fighters = [
        {
            **each,
            "name": f"{each['name']} {side}",
            "side": side,
            "hidden": at == 1,
            **({"at": [x, 2 * at]} if placed else {}),
        }
        for side, x in [("a", 0), ("b", 16)]
        for at, each in enumerate(FIGHTERS[:2])
    ]
    policies = {"a": "sensible", "b": "random"}
    result = fightlog.simulate(
        {"ruleset": "weirlands", "fighters": fighters}, runs=30, seed="x", workers=1, policies=policies, rounds=50
    )
    assert result.wins["a"] >= 24


def test_the_simulator_agrees_with_the_exact_odds_of_one_attack():
    def one_attack(scene, prompt, random):
        yield "Ash: attack Bru"

    fighters = [sheet("Ash", papt=4, ppot=2), sheet("Bru", pdur=3, armor=2, life=7)]
    policies, runs = {"heroes": one_attack, "villains": lambda *_: ()}, 800
    result = fightlog.simulate(
        {"ruleset": "weirlands", "fighters": fighters}, runs=runs, seed="x", workers=1, policies=policies, rounds=1
    )
    fells = [d20 + 4 >= 10 + 3 + 2 and d8 + 2 >= 7 for d20, d8 in product(range(1, 21), range(1, 9))]
    exact = sum(fells) / len(fells)
    assert result.fighters["Bru"].fell.rate == pytest.approx(exact, abs=3.5 * sqrt(exact * (1 - exact) / runs))
