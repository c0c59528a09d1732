"""What the sensible player does with a turn."""

from random import Random

import pytest

import fightlog
from fightlog.rulesets.weirlands import RULESET
from tests.cast import ROOT
from tests.rulesets.weirlands.cast import BOW, DAZE, MIRE, SWORD, duel

BLAST = {"name": "Blast", "damage": "4d6", "area": 1}
HERE = {"at": [0, 0]}


def choices(fight):
    """What Ash does in the rest of this round, while the others pass."""
    done = []

    def watched(scene, prompt, random):
        for wish in RULESET.policy(scene, prompt, Random(0)) if prompt.fighter == "Ash" else ():
            done.append(wish.command.line.removeprefix("Ash: "))
            yield wish
            done.pop()

    policies = {"heroes": watched, "villains": lambda *_: ()}
    fightlog.simulate(fight, runs=1, seed="x", workers=1, policies=policies, rounds=1)
    return done


@pytest.mark.parametrize(
    ("sheets", "done"),
    [
        ([{}, {}, {}, {"life": 20}], ["attack Dax with=sword"]),
        ([{}, {"life": 20, "armor": 11}, {}, {}], ["attack Dax with=sword"]),
        ([{}, {"life": 20, "hidden": True}, {}, {}], ["attack Dax with=sword"]),
        ([{"weapons": [BOW, SWORD]}, {}], ["attack Bru with=sword"]),
        ([{"powers": ["Fire"]}, {"life": 99}], ["power Bru with=Fire points=4 full=true"]),
        ([{"powers": ["Fire"], "power_points": 2}, {}], ["power Bru with=Fire points=2"]),
        ([{"powers": ["Fire"], "power_points": 0}, {}], ["attack Bru with=sword"]),
        ([{"powers": [DAZE]}, {}], ["power Bru with=Daze points=2 secondary=fire"]),
        ([{"weapons": [], "techniques": ["Unarmed Focus"]}, {}], ["focused-strike Bru"]),
        (
            [{**HERE, "powers": ["Water"], "techniques": ["Tidal Forces"]}, {"at": [6, 0]}],
            ["power Bru with=Water points=4 full=true slow=1 push=true"],
        ),
        (
            [{**HERE, "powers": ["Fire"], "hit_dice": 3}, {"at": [4, 0]}, {"at": [0, 1]}, {"at": [5, 0]}],
            ["power Bru with=Fire points=6 full=true"],
        ),
        (
            [{**HERE, "powers": ["Fire"], "hit_dice": 4}, {"at": [4, 0]}, {"at": [0, 1]}, {"at": [5, 0]}],
            ["power Bru with=Fire points=7 full=true secondary=earth"],
        ),
        (
            [{**HERE, "powers": ["Brace"]}, {"at": [10, 0]}, {"at": [6, 1]}],
            ["move Bru distance=6", "power Cyr with=Brace"],
        ),
        ([{**HERE, "speed": {"fly": 6}}, {"at": [3, 0, 4]}], ["move Bru medium=air", "attack Bru with=sword"]),
        ([HERE, {"at": [7, 0]}], ["move Bru distance=6", "attack Bru with=sword"]),
        ([HERE, {"at": [20, 0]}], ["run Bru distance=19"]),
        ([{**HERE, "weapons": [BOW]}, {"at": [12, 0]}], ["move Bru distance=2", "attack Bru with=bow"]),
        ([{**HERE, "powers": ["Brace"]}, {"at": [10, 0]}], ["move Bru distance=6", "power with=Brace"]),
        ([{**HERE, "mount": {"speed": 9}}, {"at": [40, 0]}], ["mount", "move Bru distance=9"]),
        ([{**HERE, "powers": [BLAST]}, {"at": [1, 0]}], ["attack Bru with=sword"]),
        ([{**HERE, "powers": [BLAST]}, {"at": [2, 0], "life": 99}], ["power Bru with=Blast points=4 full=true"]),
    ],
)
def test_it_picks_the_best_attack_or_closes_in(sheets, done):
    assert choices(duel(*sheets)) == done


@pytest.mark.parametrize(
    ("lines", "done"),
    [
        (["Ash: power Bru | attack=20", "Bru: end", "Ash: prone"], ["maintain", "attack Bru with=sword", "stand"]),
        (["Ash: ritual rounds=3", "Bru: end"], ["ritual"]),
        (["Ash: end", "Bru: move from=Ash"], ["attack Bru"]),
        (["Ash: ready trigger=move", "Bru: move"], ["attack Bru with=sword"]),
        (["Ash: delay", "Bru: end"], ["resume", "attack Bru with=sword"]),
    ],
)
def test_it_keeps_up_what_it_began_and_takes_its_chances(lines, done):
    fight = duel({"powers": [MIRE]}, {})
    fight.script(*lines, defaults=False)
    assert choices(fight) == done


@pytest.mark.parametrize("path", ["examples/fights/weirlands.yaml", "rulesets/weirlands/starter.yaml"])
def test_it_finishes_near_the_start_and_either_side_can_win(path):
    def watched(scene, prompt, random):
        assert all(max(abs(each.at.x), abs(each.at.y)) < 20 for each in scene.actors)
        return RULESET.policy(scene, prompt, random)

    sides = fightlog.simulate(ROOT / path, runs=1, workers=1).wins
    result = fightlog.simulate(ROOT / path, runs=20, seed="x", workers=1, policies=dict.fromkeys(sides, watched))
    assert result.draws == 0
    assert min(result.wins.values()) >= 3
