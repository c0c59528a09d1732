"""Normal and killing damage, and the defenses against them."""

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
from fightlog.rulesets.champions import errata
from fightlog.rulesets.champions.events import DamageCounted
from fightlog.rulesets.champions.fighter import Character
from fightlog.rulesets.champions.powers.dice import POINTS_PER_DIE, Dice, stun_multiplier
from fightlog.rulesets.champions.powers.kinds import Kind
from fightlog.rulesets.champions.powers.maneuvers import CHART, MARTIAL_STRIKES, Maneuver
from fightlog.rulesets.champions.powers.power import Defense, Power
from fightlog.rulesets.champions.rules import protection
from fightlog.rulesets.champions.rules.protection import Terms
from fightlog.rulesets.champions.rules.wounds import (
    call_off,
    check_body,
    check_stun,
    check_stunned,
    let_go,
    spoil_recovery,
)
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
    power: Power | None = None
    margin: int = 0
    """What its attack roll was made by."""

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
    power: Power | None = None
    dice: Dice = Dice(0)
    faces: tuple[int, ...] = ()
    joint: bool = False
    """It is coordinated with others, by Teamwork."""

    def spread(self, inches: int) -> "Harm":
        """An Explosion loses its highest die for each inch from the center."""
        whole = self.dice.whole
        lost = sorted(self.faces[:whole], reverse=True)[:inches]
        stun, body = Term("explosion", -sum(lost)), Term("explosion", -Dice(len(lost)).body(lost))
        if self.killing:
            less = (*self.body, *nonzero(stun))
            return evolve(self, body=less, stun=(*less, self.stun[-1]))
        return evolve(self, stun=(*self.stun, *nonzero(stun)), body=(*self.body, *nonzero(body)))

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
    body: tuple[Term, ...]
    if force.killing:
        faces, called = result.faces[: dice.count], result.faces[dice.count :]
        (die,) = called or (yield from roll("stun_multiplier", actor, 1, 6)).faces
        half = (faces[-1] + 1) // 2 if dice.half and actor.scene.follows(errata.FULLER_LOG) else 0
        body = (Term("body-rolled", dice.total(faces) - half), *nonzero(Term("half-die", half)), *result.bonus)
        multiplier = stun_multiplier(die)
        stun = (*body, Term("stun_multiplier", multiplier, Op.TIMES))
    else:
        body, multiplier = (Term("body-rolled", dice.body(result.faces)),), None
        stun = (Term("stun-rolled", dice.total(result.faces)), *result.bonus)
    rule = "killing-damage" if force.killing else "normal-damage"
    yield DamageCounted(actor.name, dice, tally(stun), tally(body), multiplier, rule)
    return Harm(stun, body, force.killing, force.defense, force.power, dice, result.faces[: dice.count])


def roll_effect(actor: Character, force: Force, counts_body: bool = False, name: str = "damage") -> Steps[Harm]:
    """Dice of which only the total matters, or only the BODY."""
    dice = force.dice
    fit, totals = (dice.fit_body, "body:N") if counts_body else (dice.fit_total, "total:N")
    (result,) = yield from roll_all([Roll(name, actor, dice.count, 6, fit=fit, totals=totals)])
    stun = (Term("points-rolled", dice.total(result.faces)), *result.bonus)
    body = (Term("body-rolled", dice.body(result.faces)), *(result.bonus if counts_body else ()))
    what = "body-counted" if counts_body else "total-counted"
    yield happened(what, actor, rule="normal-damage", terms=body if counts_body else stun)
    return Harm(stun, body, False, force.defense, force.power, dice, result.faces)


def _through(actor: Character, harm: Harm, by: Character | None, rule: str | None) -> Steps[tuple[Terms, Terms | None]]:
    """The STUN and the BODY that get past every defense. A mental attack and an NND have no BODY."""
    power, stun = harm.power, protection.vulnerable(actor, harm.power, harm.stun)
    percent = yield from protection.reductions(actor, harm.defense, harm.killing)
    if power and power.nnd:
        immune = yield from protection.is_immune(actor, power, by)
        return (*stun, Term("immune", 0, Op.AT_MOST)) if immune else protection.reduced(stun, percent), None
    if harm.defense is Defense.MENTAL:
        off = yield from protection.special(actor, Kind.MENTAL_DEFENSE, power)
        return protection.reduced((*stun, *off), percent), None
    first = (yield from protection.barriers(actor, harm.defense, tally(harm.body))) if rule is None else ()
    off_stun, off_body = yield from protection.against_damage(actor, harm.defense, harm.killing, power, by, rule)
    stun, body = (*stun, *first, *off_stun), (*harm.body, *first, *off_body)
    if power and power.penetrating and not first and not protection.is_hardened(actor):
        least = Term("penetrating", harm.dice.body(harm.faces), Op.AT_LEAST)
        stun, body = (stun, (*body, least)) if harm.killing else ((*stun, least), body)
    return protection.reduced(stun, percent), protection.reduced(body, percent)


def suffer(actor: Character, harm: Harm, by: Character | None, rule: str | None = None) -> Steps[None]:
    if (yield from protection.passes_through(actor, harm.power)):
        return
    stun, body = yield from _through(actor, harm, by, rule)
    rule = rule or ("stun-only" if body is None else "resistant" if harm.killing else "defense")
    stun_through, wounded = max(tally(stun), 0), tally(body or ()) > 0
    if stun_through or wounded:
        yield from spoil_recovery(actor)
        if any(power.concentration for power in actor.wielded):
            yield from call_off(actor)
    yield damaged(actor, STUN, stun, rule=rule, by=by)
    if body is not None:
        yield damaged(actor, BODY, body, rule=rule, by=by)
    if harm.joint:
        (tick, earlier), now = actor.gear.joint, actor.scene.clock.tick
        stun_through += earlier if tick == now else 0
        yield from actor.change_gear(joint=(now, stun_through))
    yield from check_stunned(actor, stun_through)
    yield from check_stun(actor)
    if wounded:
        yield from check_body(actor)
    yield from let_go(actor)
