"""Small fights for the tests. Ash and Cyr are heroes; Bru and Dax are villains."""

import fightlog
from fightlog.testing import skirmish
from tests.older import under_rules

SIDES = {"Ash": "heroes", "Bru": "villains", "Cyr": "heroes", "Dax": "villains"}
SWORD = {"name": "sword", "damage": "1d8"}
BOW = {"name": "bow", "damage": "1d6", "range": 10}
DAZE = {"name": "Daze", "condition": "dazed"}
MIRE = {"name": "Mire", "condition": "slowed", "maintained": True}


def sheet(name, **values):
    return {"name": name, "side": SIDES[name], "life": 30, "weapons": [SWORD], **values}


BLAST = {"name": "Blast", "damage": "2d6", "area": 1, "condition": "prone"}
FIGHTERS = [
    sheet("Ash", papt=4, ppot=2, life=14, weapons=[SWORD, BOW], powers=["Brace"], items=["rope"], mount={"speed": 9}),
    sheet("Bru", mapt=4, mpot=2, life=12, hit_dice=2, powers=["Fire", MIRE, {**BLAST, "name": "Doom", "ritual": 2}]),
    sheet("Cyr", mapt=3, life=12, armor="light", speed={"land": 4, "fly": 6}, powers=["Water", DAZE, BLAST]),
    sheet("Dax", papt=2, pdur=3, life=16, shield="heavy", powers=["Earth", {"name": "Ward", "ritual": 3}]),
]
PLACED = [{**each, "at": at} for each, at in zip(FIGHTERS, [[0, 0], [1, 0], [0, 3], [1, 1]], strict=True)]


def at(x, y=0, z=0, **values):
    return {"at": [x, y, z], **values}


def lives(fight):
    return [each.life for each in fight.state().fighters.values()]


def released(*sheets):
    """A duel under rules version 1."""
    fighters = [sheet(name, **own) for name, own in zip(SIDES, sheets, strict=False)]
    with under_rules(1):
        fight = fightlog.open(":memory:").new_fight("old", ruleset="weirlands", fighters=fighters)
    fight.do("gm: start | initiative@Ash=20 initiative@Bru=14" + " initiative@Cyr=8" * (len(sheets) > 2))
    return fight


def duel(*sheets, options=None):
    """A started fight in the order given: Ash, Bru, Cyr, Dax. With no attributes, all Defenses are 10."""
    names = list(SIDES)[: len(sheets)]
    fight = skirmish(
        "weirlands", *(sheet(name, **own) for name, own in zip(names, sheets, strict=True)), options=options
    )
    faces = [f"initiative@{name}={20 - 6 * at}" for at, name in enumerate(names)]
    fight.do(f"gm: start | {' '.join(faces)}")
    assert fight.state().order == names
    return fight


def left(fight):
    return " ".join(fight.state().actions_left)


def do(fight, *lines):
    """The lines as they stand, with no implied steps. Returns the last entry."""
    return [fight.do(line) for line in lines][-1]


def turns(fight, count):
    """Who is up for the next turns, as "1Ash 1Bru", with each ended unused."""
    seen = []
    for _ in range(count):
        state = fight.state()
        seen.append(f"{state.round}{state.turn}")
        fight.script(f"{state.turn}: end")
    return " ".join(seen)


def offered(fight, action):
    """The ways to take that action which are listed for Ash."""
    lines = [line for offer in fight.seat("Ash").actions() if offer.action == action for line in offer.lines]
    return [line.removeprefix("Ash: ") for line in lines]
