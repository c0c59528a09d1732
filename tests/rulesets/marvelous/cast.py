"""Tiny fights. Unless a test says otherwise, A, B, C and D act in that order, and A fights the rest.

With these ranks, and nobody dodging, an attack is green from a die of 7, yellow from 13 and red on 20.
A resistance check, a block and a check for fatigue are green from 8, yellow from 14 and red on 20.
"""

from fightlog.testing import skirmish
from tests.rulesets.helpers import events, of, refusal

RANKS = {"fighting": 6, "agility": 6, "strength": 5, "endurance": 5, "reason": 4, "intuition": 4, "psyche": 4}
HEALTH = 22
KARMA = 12
INITIATIVE = {"A": 10, "B": 7, "C": 4, "D": 1}

ARSENAL = {
    "weapons": [
        {"name": "Club", "kind": "blunt"},
        {"name": "Sword", "kind": "edged"},
        {"name": "Pistol", "kind": "firearm", "damage": 4},
        {"name": "Bow", "kind": "arrow", "damage": 4},
        {"name": "Dart", "kind": "thrown-edged"},
        {"name": "Brick", "kind": "thrown-blunt"},
    ],
    "powers": [{"name": "Laser", "kind": "energy", "rank": 4}, {"name": "Wave", "kind": "force", "rank": 4}],
}


def lineup(*changes, options=None, players=None):
    """A fight that has not started, with two fighters or more."""
    changes = (*changes, {}, {})[: max(2, len(changes))]
    sheets = [
        {"name": name, "side": "heroes" if name == "A" else "villains", **RANKS, **change}
        for name, change in zip(INITIATIVE, changes, strict=False)
    ]
    return skirmish("marvelous", *sheets, options=options, players=players)


def initiative(fight):
    return " ".join(f"initiative@{name}={INITIATIVE[name]}" for name in fight.state().fighters if name in INITIATIVE)


def duel(*changes, **settings):
    """A fight in which everyone has yet to declare."""
    fight = lineup(*changes, **settings)
    fight.do(f"gm: start | {initiative(fight)}")
    return fight


def played(*steps, a=None, b=None, **settings):
    fight = duel(a or {}, b or {}, **settings)
    fight.script(*steps)
    return fight


def next_round(fight, rounds=1):
    """Pass until that many more rounds have begun. Declarations are then open."""
    goal, dice = fight.state().round + rounds, initiative(fight)
    while (state := fight.state()).round < goal:
        fight.do(f"{state.waiting[0].fighter or 'gm'}: pass | {dice}")


def lost(fight, name="B"):
    return of(fight, name).max_health - of(fight, name).health


def rolls(fight):
    return [event.name for event in events(fight, "rolled") if event.name != "initiative"]


def latest(fight):
    """The latest check, of whatever name."""
    return events(fight, "checked")[-1]


def shifts(checked):
    """What a check adds to its die and its ability."""
    return {term.code: term.value for term in checked.terms[2:]}


def challenge(checked):
    return checked.needed - 10


def refused(fight, line):
    """The code with which the line is refused, once open reactions and declarations are passed."""
    fight.script()
    return refusal(fight, line)
