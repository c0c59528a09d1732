"""What rules version 2 corrects, beside what version 1 does."""

import pytest

from tests.rulesets.helpers import events, of, refusal, waiting
from tests.rulesets.weirlands.cast import BOW, at, do, duel, released

ANY_MEDIUM = {"land": 6, "fly": 6, "swim": 6, "burrow": 6}
ASKED = [("Ash", "readied")]


@pytest.mark.parametrize(
    ("height", "line", "allowed"),
    [
        (0, "to=0,0,-3", False),
        (0, "to=0,0,5", False),
        (0, "to=0,0,5 medium=air", True),
        (0, "to=0,0,-3 medium=air", False),
        (0, "to=0,0,-3 medium=water", True),
        (0, "to=0,0,3 medium=water", False),
        (0, "to=0,0,3 medium=underground", False),
        (6, "to=2,0,6 medium=land", False),
        (6, "to=2,0,0", True),
        (-2, "to=0,0,2 medium=air", False),
    ],
)
def test_a_speed_serves_only_at_the_heights_of_its_medium(height, line, allowed):
    ash = at(0, 0, height, speed=ANY_MEDIUM)
    assert refusal(duel(ash, at(9)), f"Ash: move {line}") == (None if allowed else "wrong-medium")
    assert refusal(released(ash, at(9)), f"Ash: move {line}") is None


@pytest.mark.parametrize(("own", "foes"), [(0, 4), (3, 0)])
def test_a_walker_stays_level_on_heading_for_a_foe(own, foes):
    fight = duel(at(0, 0, own), at(5, 0, foes))
    fight.do("Ash: move Bru")
    assert events(fight, "moved")[-1].to.z == own


@pytest.mark.parametrize("trigger", ["power", "attack against=Ash"])
@pytest.mark.parametrize(("start", "asked"), [(duel, True), (released, False)])
def test_a_ritual_is_a_power_used_when_it_is_completed(trigger, start, asked):
    fight = start({}, {"powers": [{"name": "Doom", "damage": "1d4", "ritual": 2}]})
    ready = f"Ash: ready trigger={trigger}"
    do(fight, ready, "Ash: end", "Bru: ritual Ash", "Bru: end", ready, "Ash: end", "Bru: ritual | attack=1")
    assert (ASKED[0] in waiting(fight)) == asked


@pytest.mark.parametrize(("ash", "row", "first"), [({}, 1, -1), ({"weapons": [BOW]}, 5, -10)])
def test_a_readied_attack_catches_a_foe_who_moves_past(ash, row, first):
    fight = duel(at(0, **ash), at(-11, row))
    do(fight, "Ash: ready trigger=move", "Ash: end", f"Bru: run to=12,{row}")
    assert (of(fight, "Bru").at[0], ASKED[0] in waiting(fight)) == (first, True)
    fight.script("Ash: attack Bru | attack=20 damage=5", "Bru: talk")
    assert (of(fight, "Bru").life, of(fight, "Bru").at[0], of(fight, "Ash").readied) == (25, 12, [])


def test_whoever_is_felled_in_passing_stops_there():
    fight = duel(at(0), at(-3, 1, life=5))
    do(fight, "Ash: ready trigger=move", "Ash: end", "Bru: move to=3,1", "Ash: attack Bru | attack=20 damage=5")
    assert of(fight, "Bru").at[0] == -1


def test_under_version_1_the_foe_gets_past():
    fight = released(at(0), at(-3, 1))
    do(fight, "Ash: ready trigger=move", "Ash: end", "Bru: move to=3,1", "Ash: pass")
    assert (of(fight, "Bru").at[0], waiting(fight)) == (3, [("Bru", "turn")])


def test_under_version_1_a_newer_actions_name_is_free_text():
    fight = released({}, {})
    fight.do("Ash: ready trigger=use")
    assert not events(fight, "weirlands.readied")[0].readied.structured


def test_a_ruling_on_weapons_or_powers_quotes_no_field_that_stored_fights_lack():
    fight = released({"powers": ["Fire"]}, {})
    fight.do('gm: set Ash powers=Water weapons="[{name: axe, damage: 1d6}]" reason=x')
    quoted = str(events(fight, "overruled")[0].changes)
    assert ("'rider'" in quoted, "'secondary'" in quoted, "'type'" in quoted) == (True, False, False)
