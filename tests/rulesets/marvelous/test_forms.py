from random import Random

import pytest
from jsonschema import Draft202012Validator

from fightlog.engine import kit
from fightlog.engine.parsing.schema import input_schema
from fightlog.events.plain import jsonable
from fightlog.rulesets.marvelous.sheet import Sheet
from fightlog.testing import skirmish
from tests import forms
from tests.forms import offer, options, takes
from tests.rulesets.marvelous import test_conformance as suites
from tests.rulesets.marvelous.cast import ARSENAL, RANKS, played

SUITES = [suites.TestWithoutPositions, suites.TestWithPositions, suites.TestPowers, suites.TestPowersWithPositions]


def ready(*steps, **sheets):
    """With every choice before the turns passed."""
    fight = played(*steps, **sheets)
    fight.script()
    return fight


@pytest.mark.parametrize("suite", SUITES)
def test_no_form_for_a_power_is_refused_for_its_shape(suite):
    fight, random = skirmish("marvelous", *suite.fighters, options=suite.options), Random(suite.__name__)
    for _ in range(30):
        fight.do(random.choice(random.choice(fight.actions()).commands))
        for each in fight.actions():
            command = forms.filled(each.schema, random)
            refusal = command and fight.refusal(command)
            assert not refusal or refusal.code not in forms.SHAPE, command


def test_the_sheet_schema_takes_each_way_to_write_gear_and_no_false_rank():
    validator = Draft202012Validator(input_schema(Sheet))
    for sheet in (*suites.FIGHTERS, *suites.TestPowers.fighters):
        validator.validate(sheet)
    stored = kit.read(Sheet, suites.FIGHTERS[0])
    validator.validate({**suites.FIGHTERS[0], "weapons": jsonable(stored.weapons), "powers": jsonable(stored.powers)})
    assert not validator.is_valid({**RANKS, "name": "A", "side": "a", "fighting": 17})


def test_with_lists_only_what_fits_the_action():
    fight = ready(a={"weapons": ["Club", {"Pistol": 4}], "powers": {"Flight": 3, "Growth": 5, "Telekinesis": 4}})
    listed = {
        action: options(fight, action)["with"]["enum"] for action in ("attack", "throw", "grapple", "move", "use")
    }
    assert listed == {
        "attack": ["Club", "Pistol", "Telekinesis"],
        "throw": ["Club"],
        "grapple": ["Telekinesis"],
        "move": ["walking", "Flight"],
        "use": ["Growth"],
    }


def test_karma_is_bounded_by_the_pool_and_needs_a_feat():
    fight = ready(a={"karma": 4, "weapons": ["Club"], "powers": {"Mind Blast": 5}})
    assert takes(fight, "attack", "B", karma=4, **{"with": "Club"})
    assert not takes(fight, "attack", "B", karma=5, **{"with": "Club"})
    assert not takes(fight, "attack", "B", karma=1, **{"with": "Mind Blast"})
    assert "karma" not in options(ready(a={"karma": 0}), "punch")


def test_a_map_gives_the_distances():
    fight = ready(a={**ARSENAL, "at": [0, 0]}, b={"at": [1, 0]})
    assert "range" not in options(fight, "attack")
    assert not {"distance", "down", "with", "dive"} & options(fight, "charge").keys()
    assert takes(fight, "move", to=[0, 1])
    assert takes(fight, "move", "B")
    assert not takes(fight, "move", "B", to=[0, 1])
    assert not takes(fight, "move")


@pytest.mark.parametrize(("action", "steps", "reach"), [("move", [], 2), ("move", ["A: block"], 1), ("leap", [], 0.15)])
def test_one_who_is_next_to_everybody_can_go_as_far_as_the_reach(action, steps, reach):
    fight = ready(*steps, a={"at": [0, 0]}, b={"at": [0, 0]})
    assert float(offer(fight, action).reach) == reach
    assert fight.refusal(f"A: {action} to={reach},0") is None
    assert fight.refusal(f"A: {action} to={reach + 0.01:.2f},0").code == "too-far"


def test_a_fall_can_be_caught_from_a_form():
    fight = ready()
    assert takes(fight, "catch", speed=3, rank="Good")
    assert takes(fight, "catch", "B", speed=3)
    assert not takes(fight, "catch", "B", speed=3, rank="Good")
    assert not takes(fight, "catch")


def test_an_area_is_centered_on_a_fighter_or_on_a_point_in_range():
    bomb = {"name": "Bomb", "range": 3, "area": 1, "damage": 2}
    fight = ready(a={"at": [0, 0], "abilities": [bomb]}, b={"at": [2, 0]})
    assert offer(fight, "use").reach == 3
    assert takes(fight, "use", at=[2, 0])
    assert not takes(fight, "use", "B", at=[2, 0])
    assert not takes(fight, "use")


def test_a_power_that_is_switched_takes_no_target():
    fight = ready(a={"powers": {"Healing": 4, "Growth": 5}}, b={"side": "heroes"})
    assert takes(fight, "use", "B", **{"with": "Healing"})
    assert takes(fight, "use", **{"with": "Growth"})
    assert not takes(fight, "use", "B", **{"with": "Growth"})
