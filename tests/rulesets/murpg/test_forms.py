"""What the forms let through, and what they keep out."""

from random import Random

import pytest
from jsonschema import Draft202012Validator

from fightlog.testing import skirmish
from tests import forms
from tests.forms import offer, options, takes
from tests.rulesets.murpg import test_conformance as suites
from tests.rulesets.murpg.cast import announce, duel, hero, page, power, villain


def at_turn(*fighters):
    fight = duel(*fighters)
    announce(fight, until="A")
    return fight


def misfits(fighters, settings, seed, commands):
    """The forms that are refused for their shape in random play. Every listed command must fit its own form."""
    fight, random = skirmish("murpg", *fighters, options=settings), Random(seed)
    for _ in range(commands):
        offers = fight.actions()
        for each in random.sample(offers, min(len(offers), 5)):
            Draft202012Validator(each.schema).validate(random.choice(each.to_json()["commands"]))
            command = forms.filled(each.schema, random)
            if command and (refusal := fight.refusal(command)) and refusal.code in forms.SHAPE:
                yield command, str(refusal)
        fight.do(random.choice(random.choice(offers).commands))


@pytest.mark.parametrize("suite", [suites.TestWithoutPositions, suites.TestWithPowers])
def test_no_form_of_the_conformance_cast_is_refused_for_its_shape(suite):
    assert list(misfits(suite.fighters, suite.options, 0, 30)) == []


def test_a_plain_fighter_has_a_short_form():
    fight = at_turn(hero(at=[0, 0], close_combat=7), villain(at=[1, 0]))
    assert list(options(fight, "strike")) == ["stones", "defense", "lethal", "using", "reason"]
    assert list(options(fight, "shoot")) == ["stones", "defense", "lethal", "reason"]


def test_the_stones_stop_at_what_the_panel_has_left():
    fight = at_turn(hero(ranged_combat=5), villain())
    fight.do("A: shoot B stones=2")
    assert options(fight, "shoot")["stones"]["maximum"] == 3


def test_each_action_lists_only_what_fits_it():
    weapons = [{"name": "Bow", "ranged": True}, {"name": "Club", "ranged": False}]
    fight = at_turn(hero(weapons=weapons, powers=["Telepathy 3", "Danger Sense"]), villain())
    assert options(fight, "strike")["with"]["enum"] == ["Club"]
    assert options(fight, "shoot")["with"]["enum"] == ["Bow", "Telepathy"]
    assert options(fight, "break")["with"]["enum"] == ["Club", "Bow"]
    assert "Danger Sense" not in options(fight, "guard")["with"]["enum"]


def test_only_a_shared_field_covers_a_friend():
    fight = at_turn(hero(powers=[power("Force Field", "shared")]), hero("C", agility=6), villain())
    assert takes(fight, "guard", "C", stones=1, **{"with": "Force Field"})
    assert not takes(fight, "guard", "C", stones=1)


def test_a_move_takes_a_fighter_or_a_place_and_says_how_far_it_gets():
    fight = at_turn(hero(at=[0, 0], speed=2, powers=["Flight 4"]), villain(at=[1, 0]))
    assert takes(fight, "move", stones=1, to=[3, 3])
    assert not takes(fight, "move", "B", stones=1, to=[3, 3])
    assert takes(fight, "fly", "B")
    assert (offer(fight, "move").reach, offer(fight, "fly").reach) == (6, 12)


def test_a_move_toward_the_only_foe_can_be_changed_to_a_place():
    fight = duel(hero(at=[0, 0], speed=3), villain(at=[20, 0]))
    announce(fight, "A: move B stones=3")
    assert takes(fight, "change", to=[0, 3])
    assert offer(fight, "change").reach == 3


@pytest.mark.parametrize(("hidden", "choices"), [(False, ["Club"]), (True, None)])
def test_a_telepath_sees_the_weapons_only_of_one_who_is_not_hidden(hidden, choices):
    fight = duel(hero(powers=["Telepathy 7"]), villain(weapons=["Club +1"], hidden=hidden), villain("C", agility=3))
    page(fight, "A: control B stones=5")
    assert options(fight, "compel")["with"].get("enum") == choices
