"""What would make a fight fair, and what the chances were."""

import json

import pytest
from click.testing import CliRunner

import fightlog
from fightlog.cli import main
from tests import cast
from tests.cast import MARA, OX, RULESET

GOON = {"name": "Dr. Goon", "side": "sailors", "grit": 3, "count": 2}
FILE = {"ruleset": RULESET, "fighters": [{**MARA, "grit": 20}, GOON], "players": {"bob": ["Dr. Goon 2"]}}
HOW = {"runs": 30, "seed": "s", "workers": 1}


def test_a_change_is_the_same_as_editing_the_file():
    edited = {"ruleset": RULESET, "fighters": [{**MARA, "grit": 7}, {**GOON, "count": 1, "might": 4}]}
    changes = {"mara.Grit": "7", "Dr. Goon.count": 1, "Dr. Goon.might": 4}
    assert fightlog.simulate(FILE, changes=changes, **HOW) == fightlog.simulate(edited, **HOW)


def test_a_path_reaches_into_a_list_by_name():
    def duel(damage, **how):
        sheet = {"ppot": 1, "weapons": [{"name": "knife", "damage": "1d4"}, {"name": "axe", "damage": damage}]}
        fighters = [{"name": name, "side": name, **sheet} for name in ("Goon 1", "Goon 2")]
        return fightlog.simulate({"ruleset": "weirlands", "fighters": fighters}, **how, **HOW)

    assert duel("1d6", changes={"Goon.weapons.axe.damage": "3d6"}) == duel("3d6") != duel("1d6")


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("Nobody.grit", 1, "Mara"),
        ("Mara.grt", 1, "grit"),
        ("Mara.grit", 500, "1 to 99"),
        ("Mara", 1, "Ogre.life"),
        ("Mara.count", -1, "0 to"),
        ("Mara.grit.x", 1, "whole value"),
    ],
)
def test_a_bad_change_names_its_path_and_cause(path, value, cause):
    with pytest.raises(fightlog.BadInput, match=f"^{path}: .*{cause}"):
        fightlog.simulate(FILE, changes={path: value}, **HOW)


def test_a_sweep_gives_every_variant_the_same_dice_and_names_the_nearest():
    swept = fightlog.sweep(FILE, "Dr. Goon.count", [1, 12], wanted=0.1, **HOW)
    assert [each.results for each in swept.variants] == [
        fightlog.simulate(FILE, changes={"Dr. Goon.count": n}, **HOW) for n in (1, 12)
    ]
    assert (swept.side, swept.nearest.value) == ("regulars", 12)
    assert fightlog.sweep(FILE, "Dr. Goon.count", [1, 12], wanted=0, side="sail", **HOW).nearest.value == 1


def test_a_stored_fight_takes_changes_and_its_run_can_be_saved(store):
    fight = cast.started(store, fighters=[MARA, GOON], players={})
    results = fightlog.simulate(fight, changes={"Mara.might": 5, "Dr. Goon.count": 3}, runs=1, seed="s")
    saved = results.save_run(0, store, "run")
    assert (len(results.fighters), results.start, fight.state().entry) == (4, 1, 1)
    assert {card.name for card in saved.state().turn_cards if not card.standing} == {
        n for n, f in results.fighters.items() if f.fell.count
    }
    assert (saved.state().entry, saved.audit().ok) == (1 + 3 + results.commands + 1, True)
    assert "mid-fight, after entry 1." in results.html()


def test_the_command_line(tmp_path):
    def simulate(*more):
        return CliRunner().invoke(
            main, ["simulate", str(cast.ROOT / "examples/fights/weirlands.yaml"), "--runs", "2", *more]
        )

    name = fightlog.open(":memory:").play(cast.ROOT / "examples/fights/weirlands.yaml").state().cards[0].name
    variants = json.loads(simulate("--vary", f"{name}.ppot=1..5:2", "--json").stdout)["variants"]
    assert [(each["value"], sum(each["wins"].values()) + each["draws"]) for each in variants] == [
        (1, 2),
        (3, 2),
        (5, 2),
    ]
    assert (
        "Nearest to 70%"
        in simulate("--vary", f"{name}.ppot=1,2", "--want", "0.7", "--html", str(tmp_path / "x")).stdout
    )
    for bad in (
        ["--vary", f"{name}.ppot=1..x"],
        ["--want", "50"],
        ["--set", "x"],
        ["--vary", f"{name}.ppot=1..999999"],
    ):
        assert simulate(*bad).exit_code == 2


def test_the_odds_turn_where_the_gm_fells_a_side(store):
    fight = cast.started(store, fighters=[{**MARA, "grit": 1, "might": 0}, {**OX, "grit": 99}], players={})
    fight.script("gm: damage Ox 1", "gm: damage Mara 1", "gm: undo", "gm: damage Ox 98")
    odds = fightlog.odds(fight, **HOW)["pub"]
    assert [(each.entry, each.wins["regulars"].rate) for each in odds.chances] == [(1, 0), (2, 0), (5, 1)]
    assert [(each.start, each.entry, each.side) for each in odds.turning_points] == [(2, 5, "regulars")]


def test_the_odds_honor_secrets(store):
    fight = cast.started(store, fighters=[MARA, {**OX, "hidden": True}], players={})
    with pytest.raises(fightlog.Refused, match="only the GM"):
        fightlog.odds(fight.seat("Mara"), **HOW)
