"""Burning: catching fire, its damage, beating it out, and the techniques that make it linger and spread."""

from collections.abc import Iterable, Iterator

from fightlog.engine import d20, kit
from fightlog.engine.kit import Steps, Term, evolve
from fightlog.rulesets.weirlands.conditions import BURNING, SAVE
from fightlog.rulesets.weirlands.events import FireChanged
from fightlog.rulesets.weirlands.fighter import Character
from fightlog.rulesets.weirlands.powers.techniques import Technique
from fightlog.rulesets.weirlands.rules import grid
from fightlog.rulesets.weirlands.rules.damage import hurt
from fightlog.rulesets.weirlands.sheet import Attribute
from fightlog.rulesets.weirlands.status import SECONDARY_FIRE_DC, Fire


def fires(actor: Character) -> Iterator[Fire]:
    """One for each cause."""
    for held in actor.conditions:
        if held.name == BURNING and actor.standing:
            kept = (fire for fire in actor.status.fires if (fire.by, fire.die) == (held.by, held.value))
            yield next(kept, Fire(held.by, held.value))


def kindle(target: Character, fire: Fire) -> Iterator[kit.Event]:
    """It takes the place of an earlier fire from the same cause, unless that one is fiercer."""
    fiercer = any(each.by == fire.by and each.damage > fire.damage for each in fires(target))
    if target.standing and not fiercer:
        yield kit.gains(target, BURNING, rule="burning", by=_cause(target, fire), value=fire.die)
        if fire not in fires(target):
            yield FireChanged(target.name, fire)


def _cause(actor: Character, fire: Fire) -> Character | None:
    return actor.scene[fire.by] if fire.by else None


def _made_with(actor: Character, fire: Fire, technique: Technique) -> bool:
    cause = _cause(actor, fire)
    return cause is not None and cause.sheet.knows(technique)


def _half(actor: Character, fire: Fire) -> int:
    least = (_cause(actor, fire) or actor).sheet.readings.least_burn
    return min(fire.damage, max(least, fire.damage // 2))


def burn(actor: Character) -> Iterator[kit.Event]:
    for fire in fires(actor):
        yield kit.happened("burns", actor, rule="burning")
        yield from hurt(actor, [Term("flames", fire.damage)], rule="burning", by=_cause(actor, fire))


def beat_flames(actor: Character) -> Steps[None]:
    """A fire goes out when a check beats its DC; meeting it is not enough."""
    for fire in fires(actor):
        lingers = not fire.halved and _made_with(actor, fire, Technique.LINGERING_FLAMES)
        bar = kit.nonzero(Term("dc-base", fire.base_dc), Term("highest-die", fire.die), Term("to-beat", 1))
        skill = [actor.sheet.score(Attribute.PAPT), *kit.modifiers(actor, SAVE)]
        outcomes = ("dampened" if lingers else "doused", "burns")
        if (yield from d20.check("save", actor, skill, bar, rule="burning", outcomes=outcomes)) < 0:
            continue
        if lingers:
            yield FireChanged(actor.name, evolve(fire, damage=_half(actor, fire), halved=True), "lingering-flames")
        else:
            yield kit.ConditionLost(actor.name, BURNING, fire.by)


def burning_beside(actor: Character) -> list[Character]:
    here = actor.at
    return [one for one in actor.scene.actors if one.has(BURNING) and grid.adjacent(here, one.at)] if here else []


def catch_fire(actor: Character, neighbors: Iterable[Character]) -> Iterator[kit.Event]:
    """Uncontrolled Burn."""
    for other in neighbors:
        for fire in fires(other):
            spreads = not fire.caught and _made_with(other, fire, Technique.UNCONTROLLED_BURN)
            if spreads and actor.standing and all(own.by != fire.by for own in fires(actor)):
                yield kit.happened("spreads", actor, other, rule="uncontrolled-burn")
                yield from kindle(actor, Fire(fire.by, fire.die, _half(other, fire), SECONDARY_FIRE_DC, caught=True))
