"""Normal and killing damage, and the defenses against them."""

from collections.abc import Sequence
from functools import lru_cache

from fightlog.engine.kit import (
    Op,
    Roll,
    Steps,
    Term,
    damaged,
    evolve,
    frozen,
    happened,
    nonzero,
    roll,
    roll_all,
    tally,
)
from fightlog.rulesets.champions.events import DamageCounted
from fightlog.rulesets.champions.fighter import Character
from fightlog.rulesets.champions.powers.dice import POINTS_PER_DIE, Dice, stun_multiplier
from fightlog.rulesets.champions.powers.listing import Defense
from fightlog.rulesets.champions.powers.maneuvers import CHART, MARTIAL_STRIKES, Maneuver
from fightlog.rulesets.champions.rules.wounds import check_body, check_stun, check_stunned, let_go, spoil_recovery
from fightlog.rulesets.champions.sheet import BODY, STUN, Sheet

_NORMAL_TOTALS = "stun:N,body:N"
_KILLING_TOTALS = "body:N, or stun:N,body:N where the STUN is 1 to 5 times the BODY"


@frozen
class Force:
    """The dice of an attack. `terms` say where its whole dice come from."""

    dice: Dice
    terms: tuple[Term, ...] = ()
    killing: bool = False
    defense: Defense = Defense.PD

    def plus(self, code: str, dice: int) -> "Force":
        more = Dice.of_halves(self.dice.halves + 2 * dice, self.dice.pips)
        return evolve(self, dice=more, terms=(*self.terms, Term(code, dice))) if dice else self


@frozen
class Harm:
    """STUN and BODY before any defense, as breakdowns."""

    stun: tuple[Term, ...]
    body: tuple[Term, ...]
    killing: bool = False
    defense: Defense = Defense.PD

    def share(self, parts: int) -> "Harm":
        cut = Term("recoil-share", parts, Op.DIVIDE_DOWN)
        return Harm((*self.stun, cut), (*self.body, cut))


def muscle(sheet: Sheet, maneuver: Maneuver, strength: int) -> Force:
    """The dice that STR gives with a maneuver."""
    return _muscle(maneuver, strength, sheet.martial_extra if maneuver in MARTIAL_STRIKES else 0)


@lru_cache(maxsize=256)
def _muscle(maneuver: Maneuver, strength: int, extra_halves: int) -> Force:
    halves = CHART[maneuver].halves + extra_halves
    if halves % 2:
        multiplier = [Term(maneuver, halves, Op.TIMES), Term("in-halves", 2, Op.DIVIDE_DOWN)]
    else:
        multiplier = [Term(maneuver, halves // 2, Op.TIMES)] if halves > 2 else []
    terms = (Term("str", strength), *multiplier, Term("points-per-die", POINTS_PER_DIE, Op.DIVIDE_DOWN))
    return Force(Dice.of_halves(strength * halves // POINTS_PER_DIE), terms)


def roll_damage(actor: Character, force: Force, name: str = "damage") -> Steps[Harm]:
    dice = force.dice
    if force.terms:
        yield happened("whole-dice", actor, rule="dice", terms=force.terms, discreet=True)
    fit, totals = (dice.fit_killing, _KILLING_TOTALS) if force.killing else (dice.fit_normal, _NORMAL_TOTALS)
    (result,) = yield from roll_all([Roll(name, actor, dice.count, 6, fit=fit, totals=totals)])
    stun: tuple[Term, ...]
    if force.killing:
        faces, called = result.faces[: dice.count], result.faces[dice.count :]
        (die,) = called or (yield from roll("stun_multiplier", actor, 1, 6)).faces
        body, multiplier = (Term("body-rolled", dice.total(faces)), *result.bonus), stun_multiplier(die)
        stun = (*body, Term("stun_multiplier", multiplier, Op.TIMES))
    else:
        body, multiplier = (Term("body-rolled", dice.body(result.faces)),), None
        stun = (Term("stun-rolled", dice.total(result.faces)), *result.bonus)
    rule = "killing-damage" if force.killing else "normal-damage"
    yield DamageCounted(actor.name, dice, tally(stun), tally(body), multiplier, rule)
    return Harm(stun, body, force.killing, force.defense)


def defenses(sheet: Sheet, defense: Defense, *, killing: bool) -> tuple[Sequence[Term], Sequence[Term]]:
    """What comes off the STUN, and what comes off the BODY."""
    whole = _whole_defense(defense, sheet.natural(defense), sheet.armor(defense))
    if not killing:
        return whole, whole
    resistant = nonzero(Term("resistant", -sheet.resistant(defense)))
    return whole if resistant else (), resistant


@lru_cache(maxsize=256)
def _whole_defense(defense: Defense, natural: int, armor: int) -> tuple[Term, ...]:
    return nonzero(Term(defense, -natural), Term("armor", -armor))


def suffer(actor: Character, harm: Harm, by: Character | None, rule: str | None = None) -> Steps[None]:
    off_stun, off_body = defenses(actor.sheet, harm.defense, killing=harm.killing)
    stun, body = (*harm.stun, *off_stun), (*harm.body, *off_body)
    rule = rule or ("resistant" if harm.killing else "defense")
    stun_through, wounded = max(tally(stun), 0), tally(body) > 0
    if stun_through or wounded:
        yield from spoil_recovery(actor)
    yield damaged(actor, STUN, stun, rule=rule, by=by)
    yield damaged(actor, BODY, body, rule=rule, by=by)
    yield from check_stunned(actor, stun_through)
    yield from check_stun(actor)
    if wounded:
        yield from check_body(actor)
    yield from let_go(actor)
