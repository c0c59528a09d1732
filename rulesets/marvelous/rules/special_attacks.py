"""Attacks that do something besides damage, or instead of it."""

from collections.abc import Callable, Mapping

from fightlog.engine import kit
from fightlog.engine.kit import Term
from fightlog.rulesets.marvelous import conditions as c
from fightlog.rulesets.marvelous.fighter import Character
from fightlog.rulesets.marvelous.powers.gear import Power, Weapon, rank_of
from fightlog.rulesets.marvelous.powers.kinds import Kind
from fightlog.rulesets.marvelous.powers.ranks import Ability, Color
from fightlog.rulesets.marvelous.rules import feats, health, mind, snares
from fightlog.rulesets.marvelous.rules.damage import Blow, collapse, hurt
from fightlog.rulesets.marvelous.rules.protection import MOST_REFLECTED, guard, hardiness, immunity, reflects

KARMA_TO_CONTROL = 2
CORROSION = {1: -2, 2: -4}
"""By the rounds since the hit."""
NULLIFIED = "nullified"


def karma_cost(gear: Weapon | Power | None) -> int:
    if gear is None:
        return 0
    return KARMA_TO_CONTROL * (gear.kind is Kind.MIND_CONTROL) if gear.cost is None else gear.cost


def _rank(blow: Blow) -> int:
    return rank_of(blow.gear) if blow.gear else 0


def _for_a_while(effect: kit.Effect, target: Character, by: Character) -> kit.Steps[None]:
    rounds = yield from kit.roll("duration", target, 1, 10)
    if target.present:
        yield from kit.lay(target, kit.evolve(effect, rounds=rounds.total), by)


def _ensnare(blow: Blow, target: Character, color: Color) -> kit.Steps[None]:
    assert blow.gear is not None
    yield from snares.ensnare(blow.by, blow.gear, target, c.PARTIAL_HOLD if color is Color.GREEN else c.FULL_HOLD)


def _drain(blow: Blow, target: Character, color: Color) -> kit.Steps[None]:
    before = target["health"]
    felled = yield from hurt(target, blow.damage, blow.nature, blow.by)
    yield from health.regain(blow.by, (Term("drained", max(0, before - target["health"])),), "health-drain", target)
    yield from collapse(target, blow) if felled else ()


def _blind(blow: Blow, target: Character, color: Color) -> kit.Steps[None]:
    if color >= Color.YELLOW and not immunity(target, blow.nature, _rank(blow)):
        yield from _for_a_while(kit.Effect(name=str(c.BLIND)), target, blow.by)


def _endures(blow: Blow, target: Character) -> kit.Steps[bool]:
    ability = hardiness(target, blow.nature)
    return mind.resists(target, ability if isinstance(ability, Term) else target.term(ability), _rank(blow), blow.by)


def _paralyze(blow: Blow, target: Character, color: Color) -> kit.Steps[None]:
    if not immunity(target, blow.nature, _rank(blow)) and not (yield from _endures(blow, target)):
        yield from health.knock_out(target)


ON_A_HIT: Mapping[Kind, Callable[[Blow, Character, Color], kit.Steps[None]]] = {
    Kind.ENSNARING: _ensnare,
    Kind.HEALTH_DRAIN: _drain,
    Kind.BLINDING: _blind,
    Kind.PARALYZING: _paralyze,
}
"""For the kinds that read no column."""


def _stun_mind(blow: Blow, target: Character) -> kit.Steps[None]:
    if not (yield from mind.resists(target, mind.willpower(target, psionic=True), _rank(blow), blow.by)):
        yield from health.knock_out(target)


def _control(blow: Blow, target: Character) -> kit.Steps[None]:
    if not (yield from mind.resists(target, mind.willpower(target), _rank(blow), blow.by)) and blow.by.able:
        yield from kit.loses(target, c.CONTROLLED)
        yield kit.gains(target, c.CONTROLLED, by=blow.by, rule="mind-control")


def _nullify(blow: Blow, target: Character) -> kit.Steps[None]:
    if not (yield from _endures(blow, target)):
        yield from _for_a_while(kit.Effect(name=NULLIFIED, set={"powers": ()}), target, blow.by)


UNROLLED: Mapping[Kind, Callable[[Blow, Character], kit.Steps[None]]] = {
    Kind.PSIONIC: _stun_mind,
    Kind.MIND_CONTROL: _control,
    Kind.NULLIFYING: _nullify,
}


def afflict(blow: Blow, target: Character) -> kit.Steps[None]:
    """An attack with no roll. It is not physical, so only an element of its own can meet an Invulnerability."""
    if blow.gear and guard(target, blow.gear.elements, Kind.INVULNERABILITY) is not None:
        yield kit.happened("unaffected", target, blow.by, rule="invulnerability")
    else:
        yield from UNROLLED[blow.kind](blow, target)


def after_a_hit(blow: Blow, target: Character) -> kit.Steps[None]:
    if blow.kind is Kind.CORROSIVE and not immunity(target, blow.nature, kit.tally(blow.damage)):
        yield kit.gains(target, c.CORRODING, by=blow.by, value=target.scene.round, rule="corrosive")
    if target.able and blow.by.present and reflects(target, blow.nature):
        yield from _reflect(blow, target)


def _reflect(blow: Blow, mirror: Character) -> kit.Steps[None]:
    """What is sent back is not reflected again."""
    source = blow.by
    attempt = yield from feats.attempt("reflect", mirror, Ability.AGILITY)
    color = yield from attempt.against("reflect", feats.opposition(source, Ability.AGILITY), foe=source)
    if color >= Color.GREEN:
        returned = [Term("reflection", min(MOST_REFLECTED, kit.tally(blow.damage)))]
        yield from collapse(source, None) if (yield from hurt(source, returned, blow.nature, mirror)) else ()


def corrode(actor: Character) -> kit.Steps[None]:
    """As a round ends."""
    for held in [each for each in actor.conditions if each.name == c.CORRODING]:
        source, age = actor.scene[held.by] if held.by else None, actor.scene.round - held.value
        acids = [each for each in source.bare_sheet.arsenal if each.kind is Kind.CORROSIVE] if source else []
        if source and acids and age in CORROSION and not actor.has(c.DEAD):
            blow = Blow(source, Kind.CORROSIVE, max(acids, key=rank_of))
            if (yield from hurt(actor, (*blow.damage, Term("wearing-off", CORROSION[age])), blow.nature, source)):
                yield from collapse(actor, blow)
        if age >= max(CORROSION):
            yield kit.ConditionLost(actor.name, held.name, held.by)
