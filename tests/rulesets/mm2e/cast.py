"""Fights between blank sheets: every score 10 and every bonus +0, so Defense is 10 and a punch is DC 15."""

from fightlog.testing import skirmish
from tests.rulesets.helpers import check, events, rule

NAMES = "ABCDEF"


def sheets(*given):
    """A is on one side, and the others on the second unless they say otherwise."""
    given = [*given, {}, {}][: max(2, len(given))]
    return [{"name": n, "side": "a" if n == "A" else "b", **each} for n, each in zip(NAMES, given, strict=False)]


def begin(*given, players=None, **options):
    """Started, in the order A, B, C..., with all but A still flat-footed."""
    cast = sheets(*given)
    fight = skirmish("mm2e", *cast, options=options, players=players)
    fight.do("gm: start | " + " ".join(f"initiative@{NAMES[at]}={20 - 4 * at}" for at in range(len(cast))))
    return fight


def duel(*given, **options):
    """The same, with nobody flat-footed. Initiative is by the dice alone."""
    fight = begin(*({"initiative": 0, **each} for each in [*given, {}, {}][: max(2, len(given))]), **options)
    rule(fight, f"{', '.join(fight.state().fighters)} -flat-footed")
    return fight


def checks(fight, name):
    return events(fight, "checked", name=name)


def scores(fight, name):
    """The total of the last such check, and what it was measured against."""
    return check(fight, name).total, check(fight, name).needed


def now(fight):
    return fight.state().round, fight.state().turn


def next_round(fight):
    """End turns until the next round begins."""
    start = fight.state().round
    while fight.state().round == start:
        fight.script(f"{fight.state().turn}: end")


PIN = "A: grapple B | attack=19 grapple@A=11 grapple@B=10"
BIND = "A: grapple B | attack=19 grapple@A=20 grapple@B=1"
