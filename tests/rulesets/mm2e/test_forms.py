"""The forms that the examples never reach."""

from random import Random

import pytest
from jsonschema import Draft202012Validator

from fightlog.engine.parsing.schema import form_schema
from fightlog.engine.parsing.values import fields_of
from fightlog.rulesets.mm2e.sheet import Sheet
from fightlog.testing import skirmish
from tests import forms
from tests.forms import offer, options
from tests.rulesets.mm2e import test_conformance as suites
from tests.rulesets.mm2e.cast import BIND, duel

SUITES = [suites.TestWithoutPositions, suites.TestWithPositions, suites.TestPowers, suites.TestPowersWithPositions]


@pytest.mark.parametrize("suite", SUITES)
def test_no_form_of_any_power_is_refused_for_its_shape(suite):
    fight, random = skirmish("mm2e", *suite.fighters, options=suite.options), Random(0)
    for _ in range(20):
        offers = fight.actions()
        for each in random.sample(offers, min(len(offers), 8)):
            Draft202012Validator(each.schema).validate(random.choice(each.to_json()["commands"]))
            refusal = (command := forms.filled(each.schema, random)) and fight.refusal(command)
            assert not (refusal and refusal.code in forms.SHAPE), (command, refusal)
        fight.do(random.choice(random.choice(offers).commands))


def test_the_sheet_schema_takes_each_way_to_write_powers_and_feats():
    validator = Draft202012Validator(form_schema(fields_of(Sheet).values()))
    for suite in SUITES:
        for sheet in suite.fighters:
            validator.validate({**sheet, "abilities": []})


def test_an_attack_form_has_only_what_the_fighter_can_use():
    fight = duel({"at": [0, 0], "feats": "Power Attack", "powers": "Blast 8, Flight 1"}, {"at": [5, 0]})
    attack = options(fight, "attack")
    assert attack["with"]["enum"] == ["Blast", "unarmed", "improvised"]
    assert (attack["power_attack"]["maximum"], attack["all_out_attack"]["maximum"]) == (5, 2)
    assert attack.keys().isdisjoint(["range", "stunning", "evade", "take_10"])
    assert options(fight, "trip").keys().isdisjoint(["with", "power_attack"])


def test_a_fighter_next_to_everybody_is_offered_a_move():
    move = offer(duel({"at": [0, 0]}, {"at": [5, 0]}), "move")
    assert (move.lines, move.reach) == (("A: move to=-5,0",), 30)


def test_an_area_is_offered_at_each_foe_or_else_at_a_point():
    blaster = {"at": [0, 0], "powers": "Strike 4 (Cone Area)"}
    assert offer(duel(blaster, {"at": [10, 0]}, {"at": [0, 10]}), "area").targets == ("B", "C")
    area = offer(duel(blaster, {"at": [100, 0]}), "area")
    assert (area.targets, area.reach) == ((), 40)


def test_a_throw_tells_its_reach_only_for_a_foe_whose_weight_is_known():
    fights = [duel({"at": [0, 0], "strength": 30}, {"at": [5, 0], "hidden": hidden}) for hidden in (False, True)]
    for fight in fights:
        fight.do(BIND)
    assert [offer(fight, "throw").reach is None for fight in fights] == [False, True]


def test_extra_effort_on_a_power_needs_no_benefit_named():
    fight = duel({"powers": "Blast 8"})
    assert fight.refusal("A: extra-effort").code == "missing-option"
    fight.do("A: extra-effort with=Blast effect=stun")
    assert "stunt" in options(fight, "attack")["with"]["enum"]
