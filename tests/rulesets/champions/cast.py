"""Three fighters with round numbers, and ways to look at what they did.

Ace has CV 5 and Bull CV 3, so Ace hits on 13 or less and Bull on 9. Both have STR 20, no defenses, and phases in
segments 6 and 12. Clock has a phase in every segment, after everyone else, so time stops wherever a test wants it.
"""

from fightlog.testing import skirmish
from tests.rulesets.helpers import events

BASE = {"str": 20, "con": 60, "body": 30, "pd": 0, "ed": 0, "spd": 2, "rec": 5, "end": 50, "stun": 100}
ACE = {**BASE, "name": "Ace", "side": "a", "dex": 15}
BULL = {**BASE, "name": "Bull", "side": "b", "dex": 9}
CLOCK = {**BASE, "name": "Clock", "side": "c", "dex": 1, "spd": 12}

HIT = "attack=1,1,2"
MISS = "attack=6,6,5"


def duel(ace=None, bull=None, *others, clock=None, **options):
    """A started fight, without knockback unless the options ask for it."""
    sheets = [ACE | (ace or {}), BULL | (bull or {}), *(BASE | other for other in others), CLOCK | (clock or {})]
    if "at" in sheets[0]:
        sheets[-1].setdefault("at", [0, 90])
    fight = skirmish("champions", *sheets, options={"knockback": False, **options})
    fight.do("gm: start")
    return fight


def faces(count, face=3):
    return ",".join([str(face)] * count)


def three_dice(total):
    return ",".join(str((total + at) // 3) for at in range(3))


def when(fight):
    state = fight.state()
    return state.round, state.segment, state.turn


def skip_to(fight, turn, segment, name):
    """Pass every prompt until this phase is up."""
    for _ in range(200):
        if when(fight) == (turn, segment, name):
            return
        fight.do(f"{fight.state().waiting[0].fighter}: pass")
    raise AssertionError(f"{name} had no phase in segment {segment} of Turn {turn}")


def needed(entries, name="attack"):
    """What the one roll of this kind had to come to, at most."""
    (check,) = events(entries, "checked", name=name)
    return check.needed


def dice_of(entries):
    """The dice of the first damage roll, as a player would write them."""
    return str(events(entries, "champions.damage-counted")[0].dice)
