"""Characteristic, skill and Activation rolls."""

from collections.abc import Sequence

from fightlog.engine import kit
from fightlog.engine.kit import Steps, Term, nonzero, verbatim
from fightlog.rulesets.champions.fighter import Character
from fightlog.rulesets.champions.powers.dice import nearest
from fightlog.rulesets.champions.powers.kinds import KINDS, Kind, Use
from fightlog.rulesets.champions.powers.power import Power

ALWAYS_HITS = 3
ALWAYS_MISSES = 18
_PLAIN_ROLL = 11
_UNTRAINED = 8

_CHARACTERISTICS = {name.rstrip("_"): name for name in ("str_", "dex", "con", "body", "int_", "ego", "pre", "com")}
_BASES = {**_CHARACTERISTICS, "perception": "int_"}
_SKILLS = {kit.key(kind): kind for kind, row in KINDS.items() if row.use is Use.SKILL}
CHECKS = (*_BASES, *_SKILLS)


def _roll_under(actor: Character, name: str, bar: Sequence[Term], against: Character | None = None) -> Steps[bool]:
    dice = yield from kit.roll(name if name == "activation" else "check", actor, 3, 6)
    bar = (*bar, *dice.bonus)
    success = dice.total == ALWAYS_HITS or (dice.total <= kit.tally(bar) and dice.total != ALWAYS_MISSES)
    yield kit.checked(
        name, actor, "made" if success else "failed", [Term("roll", dice.total)], bar=bar, against=against, rule=name
    )
    return success


def _base(actor: Character, name: str) -> tuple[Term, ...]:
    return Term("base", 9), Term(f"{name}-fifth", -nearest(-getattr(actor.sheet, _BASES[name]), 5))


def _trained(actor: Character, skill: Power) -> tuple[Term, ...]:
    if skill.roll is not None:
        return (Term(verbatim(skill.name), skill.roll),)
    base = _base(actor, skill.row.based_on) if skill.row.based_on else (Term("base", _PLAIN_ROLL),)
    return (*base, *nonzero(Term("levels", skill.amount)))


def check(actor: Character, name: str, penalty: int | None) -> Steps[bool]:
    """3d6 at or below 9 + a fifth of the characteristic, or at or below the skill's roll."""
    if name in _BASES:
        bar = _base(actor, name)
    else:
        skill = actor.skill(_SKILLS[name])
        bar = _trained(actor, skill) if skill else (Term("untrained", _UNTRAINED),)
    return _roll_under(actor, "check", (*bar, *nonzero(Term("difficulty", -(penalty or 0)))))


def skill_roll(actor: Character, kind: Kind, *modifiers: Term, against: Character | None = None) -> Steps[bool]:
    """False, with no roll, for a fighter who lacks the skill."""
    skill = actor.skill(kind)
    if skill is None:
        return False
    return (yield from _roll_under(actor, kind.value, (*_trained(actor, skill), *nonzero(*modifiers)), against))


def activates(actor: Character, power: Power) -> Steps[bool]:
    if power.activation is None:
        return True
    bar = [Term(verbatim(power.name), power.activation)]
    return (yield from _roll_under(actor, "activation", bar))
