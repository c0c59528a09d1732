"""Whole fights: simulation, campaigns, and the words of the log."""

import pytest

import fightlog
from fightlog.rulesets.murpg import RULESET
from fightlog.rulesets.murpg.policy import sensible
from tests.cast import ROOT
from tests.rulesets.murpg.cast import BRAWLER, announce, duel, hero, villain


@pytest.mark.parametrize("places", [({}, {}), ({"at": [0, 0]}, {"at": [15, 0]})])
@pytest.mark.parametrize("sheet", [BRAWLER, {"durability": 4, "close_combat": 5, "toughness": 1, "hidden": True}])
def test_the_sensible_policy_beats_random_play(sheet, places):
    fighters = [{"name": side.upper(), "side": side, **sheet, **at} for side, at in zip("ab", places, strict=True)]
    policies = {"a": "sensible", "b": "random"}
    result = fightlog.simulate(
        {"ruleset": "murpg", "fighters": fighters}, runs=30, seed="x", workers=1, policies=policies
    )
    assert result.wins["a"] >= 24


def test_a_simulated_attack_does_exactly_what_the_rule_says():
    def once(scene, prompt, random):
        if not scene[prompt.fighter].status.plans:
            yield "A: strike B stones=9"

    source = {"ruleset": "murpg", "fighters": [hero(), villain(toughness=2)]}
    result = fightlog.simulate(source, runs=3, seed="x", workers=1, policies=once, rounds=1)
    assert result.fighters["B"].damage_taken.mean == 3


def test_the_starter_plays_as_it_stands(tmp_path):
    (tmp_path / "starter.yaml").write_text(RULESET.starter(), encoding="utf-8")
    with fightlog.open(":memory:") as store:
        assert store.play(tmp_path / "starter.yaml").state().round == 2


def test_the_explanation_shows_every_stone_and_names_the_rule():
    fight = duel(hero(weapons=[{"name": "Axe", "bonus": 2, "multiplier": 2}]), villain(toughness=1))
    announce(fight, "A: strike B with=Axe stones=1", "B: guard stones=1")
    fight.do("gm: modifier A for=vengeance")
    lines = [" ".join(line.text.split()) for line in fight.do("gm: pass").workings]
    start = lines.index("A hits B, 4 against 2.")
    assert lines[start + 1 : start + 9] == [
        "1 stones in the action",
        "+2 a lifelong vengeance",
        "-1 situational stones beyond those paid",
        "+2 weapon modifier",
        "= 4 total",
        "1 stones in defense",
        "+1 Toughness",
        "= 2 to measure against",
    ]
    assert lines[start + 9].startswith("rule: Attack:")
    assert "× 2 damage multiplier" in lines


def test_the_sensible_policy_spares_a_foe_whom_its_side_is_about_to_fell():
    foes = [villain(name, durability=1, close_combat=0, ranged_combat=0, strength=0) for name in "BC"]
    source = {"ruleset": "murpg", "options": {"changes": "never"}, "fighters": [hero(), *foes]}
    assert fightlog.simulate(source, runs=5, seed="x", workers=1, rounds=1).wins["heroes"] == 5


def test_a_mirror_match_is_not_one_fight_over_and_over():
    fighters = [{"name": side, "side": side, "durability": 4, "close_combat": 6} for side in "ab"]
    wins = fightlog.simulate({"ruleset": "murpg", "fighters": fighters}, runs=40, seed="x", workers=1).wins
    assert min(wins.values()) > 0


@pytest.mark.parametrize("path", ["examples/fights/murpg.yaml", "rulesets/murpg/starter.yaml"])
def test_the_sensible_policy_closes_in_and_finishes(path):
    places = set()

    def watched(scene, prompt, random):
        places.update(actor.at for actor in scene.actors if actor.at)
        return sensible(scene, prompt, random)

    assert fightlog.simulate(ROOT / path, runs=15, seed="x", workers=1, policies=watched).draws == 0
    assert all(0 <= place.x <= 5 and 0 <= place.y <= 1 for place in places)


def test_either_side_can_win_the_starter():
    wins = fightlog.simulate(ROOT / "rulesets/murpg/starter.yaml", runs=30, seed="x", workers=1).wins
    assert min(wins.values()) >= 5
