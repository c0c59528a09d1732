"""Fighters for the rule tests, and a page played in one call."""

from fightlog.events.effects import Checked, Damaged, Happened
from fightlog.testing import skirmish
from tests.rulesets.helpers import of, refusal

BRAWLER = {
    "strength": 5,
    "agility": 3,
    "durability": 4,
    "close_combat": 3,
    "close_combat_bonus": "strength",
    "ranged_combat": 4,
    "toughness": 1,
    "reflexive_dodge": 1,
    "specialties": ["judo", "Disc"],
    "weapons": [{"name": "Disc", "bonus": 2, "thrown": True}],
}


def hero(name="A", **sheet):
    """Quicker than a villain, with 10 health and 30 energy, and no free stones."""
    return {
        "name": name,
        "side": "heroes",
        "agility": 5,
        "durability": 10,
        "close_combat": 10,
        "ranged_combat": 10,
        **sheet,
    }


def villain(name="B", **sheet):
    return hero(name, **{"side": "villains", "agility": 2, **sheet})


def power(name, *options, **fields):
    return {"name": name, "rank": 6, "options": options, **fields}


def duel(*fighters, **options):
    fight = skirmish("murpg", *fighters, options=options)
    fight.do("gm: start")
    return fight


def announce(fight, *lines, until=None):
    """Give each fighter's lines in their turn, and end every turn: up to the exposing, or to the turn of `until`."""
    while (turn := fight.state().turn) not in (None, until):
        for line in lines:
            if line.startswith(f"{turn}:"):
                fight.do(line)
        fight.do(f"{turn}: end")


def resolve(fight, *lines):
    """Give these lines, pass whatever else is asked, and return the events."""
    return [event for entry in fight.script(*lines) for event in entry.events]


def page(fight, *lines):
    announce(fight, *lines)
    return resolve(fight, *(line for line in lines if line.startswith("gm:")))


def refusal_in_turn(fight, line):
    """The code with which the line is refused in its speaker's turn, or None."""
    announce(fight, until=line.partition(":")[0])
    return refusal(fight, line)


def checks(events):
    return [(event.outcome, event.total, event.needed) for event in events if type(event) is Checked]


def actors(events):
    return [event.by for event in events if type(event) is Checked]


def harm(events):
    return [event.amount for event in events if type(event) is Damaged]


def happenings(events):
    return [event.what for event in events if type(event) is Happened]


def holding(*fighters, **options):
    """A fight on its second page, in which A holds B and has full energy again."""
    fight = duel(*fighters, **options)
    page(fight, "A: grapple B stones=1", "gm: modifier B defense=-20")
    assert of(fight, "B").held_by == ["A"]
    return fight
