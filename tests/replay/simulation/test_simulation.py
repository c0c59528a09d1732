from concurrent.futures import ThreadPoolExecutor
from itertools import product
from math import sqrt

import pytest
from distributed import LocalCluster
from fightlog_brawl import RULESET

import fightlog
from fightlog.api.workers import cluster
from fightlog.replay.simulation.statistics import Mean, Share
from tests import cast
from tests.cast import MARA, TOBIN

BRAWL = {"ruleset": RULESET, "fighters": [MARA, {**TOBIN, "grit": 3}]}
REAL = cast.ROOT / "examples" / "fights" / "marvelous.yaml"


def swinging(scene, prompt, random):
    if prompt.name == "turn":
        yield f"{prompt.fighter}: swing {scene[prompt.fighter].foes[0]}"


def idle(scene, prompt, random):
    return ()


def test_one_attack_matches_its_exact_probability():
    """Mara fells Tobin if 2d6 + 2 meets 8, and then 1d6 is 3 or more."""
    exact = sum(a + b + 2 >= 8 and harm >= 3 for a, b, harm in product(range(1, 7), repeat=3)) / 216
    results = fightlog.simulate(BRAWL, runs=1500, seed="s", rounds=1, policies={"regulars": swinging, "sailors": idle})
    assert abs(results.win_rates["regulars"].rate - exact) < 3.5 * sqrt(exact * (1 - exact) / 1500)
    assert results.wins == {"regulars": results.fighters["Tobin"].fell.count, "sailors": 0}
    assert (results.wins["regulars"] + results.draws, results.rounds_histogram) == (1500, {1: 1500})
    assert results.fighters["Mara"].damage_dealt == results.fighters["Tobin"].damage_taken


def test_intervals_against_worked_figures():
    assert Share.of(50, 100) == Share(50, 0.5, 0.403832, 0.596168)
    assert Share.of(0, 10) == Share(0, 0, 0, 0.277533)
    assert Mean.of(1 + 2 + 3, 1 + 4 + 9, 3) == Mean(2, 0.8684, 3.1316)  # 2 ± 1.96 / √3


def test_a_stalemate_is_a_draw_at_the_round_limit():
    results = fightlog.simulate(BRAWL, runs=3, rounds=7, policies=idle)
    assert (results.draws, results.rounds_histogram) == (3, {7: 3})


def test_a_policy_cannot_see_a_hidden_sheet_cheat_or_stall():
    seen = set()

    def cheating(scene, prompt, random):
        seen.add((scene["Mara"].known, scene["Tobin"].known))
        yield from ("gm: damage Tobin 99", "Mara: swing Tobin | attack=6,6", 'Mara: swing Tobin bonus=9 reason="x"')
        yield "Mara: note stalling"

    file = {"ruleset": RULESET, "fighters": [MARA, {**TOBIN, "hidden": True}]}
    results = fightlog.simulate(file, runs=2, rounds=2, policies={"regulars": cheating, "sailors": idle})
    assert (seen, results.draws, results.fighters["Tobin"].damage_taken.mean) == ({(True, False)}, 2, 0)


def test_a_policy_cannot_stall_by_switching_between_fighters_who_act_at_once():
    def stalling(scene, prompt, random):
        yield f"{prompt.fighter}: note stalling"

    twins = [{"name": name, "side": name, "speed": 3} for name in ("Castor", "Pollux")]
    results = fightlog.simulate({"ruleset": "murpg", "fighters": twins}, runs=1, rounds=3, policies=stalling)
    assert (results.rounds.mean, results.commands < 500) == (3, True)


def test_a_seed_gives_the_same_result_through_any_executor():
    def run(**how):
        return fightlog.simulate(REAL, runs=12, **{"seed": "s", **how}).to_json()

    alone, done = run(workers=1), []
    assert run(workers=3, progress=done.append) == alone != run(workers=1, seed="t")
    assert sum(done) == 12
    with ThreadPoolExecutor(2) as threads:
        assert run(executor=threads) == alone
    local = LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None)
    with local, cluster(local.scheduler_address) as dask:
        assert run(executor=dask) == alone


def test_any_run_is_saved_as_a_fight_that_audits_and_agrees(store):
    file = {**BRAWL, "options": {"dice": "table"}}
    results = fightlog.simulate(file, runs=6, policies="random")
    fights = [results.save_run(run, store, f"run {run}") for run in range(6)]
    assert all(cast.statuses(fight.audit())["rules"] == "ok" and fight.audit().seeded for fight in fights)
    assert sum("down" in fight.state().fighters["Tobin"].conditions for fight in fights) == results.wins["regulars"]
    assert sum(fight.state().entry - 1 for fight in fights) == results.commands


def test_what_were_my_chances_starts_in_mid_action_and_foretells_nothing(store):
    fight = cast.started(store, fighters=BRAWL["fighters"])
    fight.script("Mara: swing Tobin | attack=6,6 damage=3", "gm: finish")
    results = fightlog.simulate(fight, at=2, runs=20, seed="test")
    saved = results.save_run(0, store, "again")
    assert (results.wins, saved.parent().name, saved.audit().ok) == ({"regulars": 20, "sailors": 0}, "pub", True)
    assert len({remark.text for remark in saved.audit().chains}) == 2
    with pytest.raises(fightlog.Refused, match="earlier entry"):
        fightlog.simulate(fight, runs=1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"runs": 0}, "runs must be"),
        ({"rounds": 0}, "rounds must be"),
        ({"policies": "sensibel"}, "did you mean sensible"),
        ({"policies": {"pirates": "random"}}, "no side called"),
        ({"workers": 2}, "installed ruleset"),
        ({"at": 3}, "only a stored fight"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(fightlog.FightlogError, match=message):
        fightlog.simulate(BRAWL, **{"runs": 1, **arguments})
