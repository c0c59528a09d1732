import pytest

import fightlog
from fightlog.testing import skirmish
from tests.rulesets.helpers import conditions, of, rule
from tests.rulesets.mm2e.cast import duel, sheets


def read(**sheet):
    return of(skirmish("mm2e", *sheets(sheet)), "A")


@pytest.mark.parametrize(
    "feats",
    [
        "Power Attack, Dodge Focus 2",
        ["power_attack", "dodge-focus: 2"],
        ["POWER ATTACK", {"Dodge Focus": "2"}],
        {"power_attack": True, "dodge_focus": 2},
        {"power attack": None, "dodge focus": "+2"},
        "[Power Attack, Dodge Focus 2]",
    ],
)
def test_feats_are_a_list_or_a_mapping(feats):
    assert read(feats=feats).feats == {"power_attack": 1, "dodge_focus": 2}


def test_feats_and_skills_that_no_rule_uses_are_kept():
    fighter = read(feats="Benefit 2 (rich, famous), Evasion", skills="Craft (electronic) +9, Notice -1")
    assert fighter.feats == {"benefit (rich, famous)": 2, "evasion": 1}
    assert fighter.skills == {"craft (electronic)": 9, "notice": -1}


@pytest.mark.parametrize(
    "powers",
    [
        "Blast 8",
        {"Blast": 8},
        {"Blast": {"rank": 8}},
        [{"name": "Blast", "damage": 8}],
        [{"Blast": 8}],
        {"name": "Blast", "rank": 8},
        [{"Name": "Blast", "effect": "damage", "rank": "8"}],
        [{"effect": "Blast", "rank": 8}],
    ],
)
def test_a_powers_name_may_imply_its_effect_and_range(powers):
    (power,) = read(powers=powers).powers
    assert (power["name"], power["effect"], power["range"], power["rank"]) == ("Blast", "damage", "ranged", 8)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"feats": "Power Atack"}, "did you mean power_attack"),
        ({"feats": "Power Attack, power_attack"}, "listed twice"),
        ({"feats": "Dodge Focus (2)"}, "number alone"),
        ({"feats": "Improved Critical (Blats)", "powers": "Blast 1"}, "did you mean blast"),
        ({"skills": "Acrobatics"}, "whole bonus"),
        ({"powers": "Fireball 8"}, "known effect"),
        ({"powers": "Blast 8 (lethal)"}, "as keys"),
        ({"powers": "Blast 8, blast 2"}, "same name"),
        ({"powers": {"Blast": {"rank": 8, "letal": True}}}, "did you mean lethal"),
        ({"powers": {"name": "Blast", "rank": 1, "Rank": 2}}, "twice"),
        ({"powers": {"name": None}}, "needs a name"),
        ({"powers": {"Blast": {"rank": 8, "damage": 4}}}, "damage"),
        ({"defense": 4, "flat_footed": 12}, "flat_footed is a bonus"),
    ],
)
def test_a_mistake_on_a_sheet_is_named(sheet, message):
    with pytest.raises(fightlog.FightlogError, match=message):
        read(**sheet)


def test_derived_values_follow_a_ruling():
    fight = duel({"powers": {"Strike": {"rank": 1, "weapon": True}}})
    rule(fight, 'A strength=20 defense=4 feats="Dodge Focus 2" +stunned')
    a = of(fight, "A")
    assert (a.grapple, a.dodge_bonus, a.current_defense, a.hero_points) == (5, 3, 9, 0)
    assert conditions(fight, "A") == {"stunned", "disarmed"}
