from random import Random

import pytest
from jsonschema import Draft202012Validator

from fightlog.engine.parsing.schema import form_schema
from fightlog.engine.parsing.values import fields_of
from fightlog.rulesets.champions.sheet import Sheet
from tests import forms
from tests.forms import offer, options, takes
from tests.rulesets.champions.cast import duel

ARMED = {
    "levels": 2,
    "flight": 8,
    "teleportation": 10,
    "force_field": 3,
    "skills": ["Teamwork", "Acrobatics"],
    "powers": {
        "Gun": {"dice": "2d6", "killing": True, "autofire": 3, "charges": 9, "focus": "oaf"},
        "Knife": {"dice": "1d6", "killing": True, "add_str": True, "throwable": True},
        "Gas": {"dice": 3, "nnd": True, "extra_time": "segment"},
        "Burst": {"dice": 5, "radius": 2},
        "Entangle": "3d6",
        "Healing": "2d6",
        "Darkness": 1,
        "Invisibility": None,
    },
    "maneuvers": {
        "Sweep": {"dc": 1, "falls": True},
        "Twist": {"effect": "disarm"},
        "Parry": {"effect": "block", "ocv": 2},
        "Roll": {"effect": "dodge", "dcv": 4, "full_move": True},
    },
}


@pytest.mark.parametrize("places", [({}, {}), ({"at": [0, 0]}, {"at": [1, 0]})])
@pytest.mark.parametrize("lines", [[], ["gm: set Ace +entangled reason=x"], ["Ace: punch Bull"]])
def test_no_form_of_a_well_armed_fighter_is_refused_for_its_shape(places, lines):
    fight, random = duel(ARMED | places[0], ARMED | places[1]), Random(0)
    fight.script(*lines, defaults=False)
    for each in fight.actions():
        schema = each.schema
        for command in filter(None, (forms.filled(schema, random) for _ in range(15))):
            refusal = fight.refusal(command)
            assert not (refusal and refusal.code in forms.SHAPE), (command, refusal)


def test_a_move_goes_to_a_place_or_toward_someone_as_far_as_the_phase_allows():
    fight = duel({"at": [0, 0]}, {"at": [1, 0]})
    assert takes(fight, "move", to=[0, 3])
    assert not takes(fight, "move", "Bull", to=[0, 3])
    assert not takes(fight, "move")
    assert offer(fight, "move").reach == 6
    fight.do("Ace: move to=0,3")
    assert offer(fight, "move").reach == 3


def test_a_form_leaves_out_what_the_fighter_lacks():
    assert list(options(duel(), "move")) == ["distance", "away", "with", "bonus", "reason"]
    assert {"ocv_levels", "fly", "dodging"} <= set(options(duel(ARMED), "move"))


def test_an_option_goes_only_with_the_powers_that_take_it():
    fight = duel(ARMED)
    assert takes(fight, "attack", "Bull", shots=2, dice="1d6+1", **{"with": "Gun"})
    assert not takes(fight, "attack", "Bull", shots=2, **{"with": "Burst"})
    assert not takes(fight, "attack", "Bull", **{"with": "Healing"})


def test_a_disarm_does_not_list_what_a_hidden_fighter_holds():
    assert options(duel(None, ARMED), "disarm")["item"]["enum"] == ["Gun"]
    assert "Gun" not in str(offer(duel(None, ARMED | {"hidden": True}), "disarm").schema)


def test_the_sheet_schema_describes_a_power_and_takes_every_way_to_list_them():
    schema = form_schema(fields_of(Sheet).values())
    validator, named = Draft202012Validator(schema), {"name": "Ace", "side": "a"}
    assert validator.is_valid(named | ARMED)
    assert validator.is_valid(named | {"powers": [{"name": "Storm", "reserve": 50, "slots": [{"name": "Bolt"}]}]})
    assert not validator.is_valid(named | {"powers": [{"name": "Bolt", "color": "red"}]})


def test_a_movement_power_takes_an_unchecked_fly():
    assert duel(ARMED).refusal("Ace: move with=Teleportation fly=no") is None
