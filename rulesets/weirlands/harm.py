"""How harm lands: attack rolls against a Defense, saves, damage, and going out of the fight."""

from collections.abc import Iterator, Sequence

from fightlog.engine import d20, kit
from fightlog.engine.kit import Notation, Op, Steps, Term, frozen
from fightlog.rulesets.weirlands.acts import abandon_ritual, drop_readied
from fightlog.rulesets.weirlands.combatant import Combatant
from fightlog.rulesets.weirlands.vocabulary import LIFE, Attribute, Defense, Is, Save

BRACE_BONUS = 5
BRACES = (Is.BRACED, Is.BRACED_HALF, Is.BRACED_SHORTER)


@frozen
class Damage:
    """Damage as rolled, before anything that one victim does about it."""

    terms: tuple[Term, ...] = ()
    faces: tuple[int, ...] = ()


@frozen
class Hit:
    """Someone whom an attack has hit, and what bracing does for them."""

    target: Combatant
    halved: bool = False
    shorter: bool = False


def aptitude(actor: Combatant, *, magical: bool) -> Term:
    return actor.sheet.score(Attribute.MAPT if magical else Attribute.PAPT)


def potential(actor: Combatant, *, magical: bool) -> Term:
    return actor.sheet.score(Attribute.MPOT if magical else Attribute.PPOT)


def aim(actor: Combatant, targets: Sequence[Combatant], which: Defense, *, magical: bool) -> Steps[list[Hit]]:
    """One attack roll, measured against each target. It uses up their bracing, hit or miss."""
    thrown = yield from d20.throw("attack", actor, [aptitude(actor, magical=magical)])
    hits = []
    for target in targets:
        bar = target.sheet.defense(which, actor.scene.options)
        if target.has(Is.BRACED):
            bar = (*bar, Term("brace", BRACE_BONUS))
        hit = thrown.total >= kit.tally(bar)
        yield kit.checked("attack", actor, "hit" if hit else "miss", thrown.terms, bar=bar, against=target, rule=which)
        if hit:
            hits.append(Hit(target, target.has(Is.BRACED_HALF), target.has(Is.BRACED_SHORTER)))
        yield from kit.loses(target, *BRACES)
    return hits


def roll_damage(roller: Combatant, dice: Notation, *bonuses: Term) -> Steps[Damage]:
    terms: list[Term] = []
    faces: list[int] = []
    for handful in dice.dice:
        result = yield from kit.roll("damage", roller, handful.count, handful.sides)
        terms += (Term("roll", handful.total(result.faces)), *result.bonus)
        faces += result.faces
    return Damage((*terms, *kit.nonzero(Term("flat-damage", dice.plus), *bonuses)), tuple(faces))


def saves(target: Combatant, save: Save, dc: Sequence[Term], by: Combatant | None = None) -> Steps[bool]:
    margin = yield from d20.check("save", target, [target.sheet.score(save)], dc, against=by, rule="save")
    return margin >= 0


def hurt(
    target: Combatant, terms: Sequence[Term], *, rule: str, by: Combatant | None = None, halved_by: str | None = None
) -> Iterator[kit.Event]:
    half = [Term(halved_by, 2, Op.DIVIDE_DOWN)] if halved_by else []
    yield kit.damaged(target, LIFE, [*terms, *half], rule=rule, by=by)
    if target[LIFE] <= 0:
        yield from go_out(target)


def go_out(actor: Combatant) -> Iterator[kit.Event]:
    if not actor.has(Is.OUT):
        yield kit.gains(actor, Is.OUT, rule="out")
    yield from kit.loses(actor, Is.BURNING, *BRACES)
    yield from drop_readied(actor)
    yield from abandon_ritual(actor)
