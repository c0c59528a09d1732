"""The conditions, and all that each does. A new one goes last."""

from enum import StrEnum
from typing import Any

from fightlog.engine.kit import ACT, Actor, Condition, ConditionRule, Conditions, Op, Term

# A condition can forbid ACT (every action and reaction), MOVE, ATTACK, and any action by its name.

# What it can modify. ATTACK_ROLL also serves in `against`.
ATTACK_ROLL, DEFENSE, SAVE, SPEED = "attack-roll", "defense", "save", "speed"
DAMAGE_TAKEN, ROUNDS_SUFFERED = "damage-taken", "rounds-suffered"
"""The damage of an attack that hits the bearer, and how long its effects last."""

# When it can end. ATTACKED comes after the roll, hit or miss.
TURN_BEGINS, TURN_ENDS = "turn-begins", "turn-ends"
ATTACKED, KNOCKED_PRONE, GOING_OUT = "attacked", "knocked-prone", "going-out"

_HELPLESS = {ACT: "{fighter} is out or dazed, and can take no action."}
_ON_THE_GROUND = dict.fromkeys(("fall-prone", "mount"), "'{action}' is done from one's feet, and {fighter} is prone.")
_IN_THE_SADDLE = dict.fromkeys(("fall-prone", "mount"), "'{action}' is done from one's feet, and {fighter} is mounted.")

BRACE_BONUS = Term("brace", 5)


def _against_its_cause(bearer: Actor[Any, Any], _: Condition, attacker: Actor[Any, Any] | None) -> Term | int:
    causes = {held.by for held in bearer.conditions if held.name == BRACED_AGAINST}
    return BRACE_BONUS if causes & {None, attacker and attacker.name} else 0


def _amounts(bearer: Actor[Any, Any], like: Condition) -> list[int]:
    """One for each cause. What the GM sets has no value, and counts as 1."""
    return [held.value or 1 for held in bearer.conditions if held.name == like.name]


CONDITIONS = Conditions()
condition = CONDITIONS.declaring(ConditionRule)

OUT = condition("out", forbids=_HELPLESS, code="cannot-act", lasting=True)
DAZED = condition("dazed", forbids=_HELPLESS, code="cannot-act")
PRONE = condition("prone", forbids=_ON_THE_GROUND, code="wrong-posture")
BURNING = condition("burning", ends=[GOING_OUT])
"""Its value is the highest damage die, which adds to the DC of beating it out. See `rules/fire.py`."""
SLOWED = condition("slowed", own={SPEED: -1})
BRACED = condition("braced", own={DEFENSE: BRACE_BONUS}, ends=[ATTACKED, GOING_OUT])
BRACED_HALF = condition("braced-half", own={DAMAGE_TAKEN: Term("brace", 2, Op.DIVIDE_DOWN)}, ends=[ATTACKED, GOING_OUT])
BRACED_SHORTER = condition("braced-shorter", own={ROUNDS_SUFFERED: -1}, ends=[ATTACKED, GOING_OUT])
MOUNTED = condition("mounted", forbids=_IN_THE_SADDLE, code="wrong-posture", ends=[KNOCKED_PRONE])
"""A rider has the mount's speeds."""
FLYING, SWIMMING, BURROWING = condition("flying"), condition("swimming"), condition("burrowing")
"""Each says which speed a move goes by, until a move names another medium."""
SOAKED = condition("soaked", own={SPEED: lambda bearer, held, _: -max(_amounts(bearer, held))})
"""Its value is the squares that Water takes beyond the one for being slowed."""
BRACED_AGAINST = condition("braced-against", own={DEFENSE: _against_its_cause}, ends=[GOING_OUT])
"""It serves against the next attack of its cause, and does not add to another brace."""
STEADFAST = condition("steadfast", ends=[GOING_OUT])
"""The bearer is braced anew as each turn of its cause starts. Its value is the brace's place in `BRACES`."""
FATIGUED = condition("fatigued", own={ATTACK_ROLL: lambda bearer, held, _: -sum(_amounts(bearer, held))})
BLEEDING = condition("bleeding", ends=[GOING_OUT])
"""Its value is the damage that each move action and each standard action costs."""

BRACES = (BRACED, BRACED_HALF, BRACED_SHORTER)


class Affliction(StrEnum):
    """The conditions that a power or a hazard can inflict."""

    DAZED = "dazed"
    SLOWED = "slowed"
    PRONE = "prone"
