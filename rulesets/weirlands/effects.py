"""What a power does once it is paid for: its attack or area, its rider, and the effects that last."""

from collections.abc import Iterator, Sequence

from fightlog.engine import d20, kit
from fightlog.engine.kit import Edge, Steps, Term, Until, frozen
from fightlog.rulesets.weirlands.books import Effect, EffectKept
from fightlog.rulesets.weirlands.combatant import Combatant, steps
from fightlog.rulesets.weirlands.harm import BRACES, Damage, Hit, aim, aptitude, hurt, potential, roll_damage, saves
from fightlog.rulesets.weirlands.sheet import Power, Rider
from fightlog.rulesets.weirlands.vocabulary import Affliction, Attribute, Is

BASE_DC = 10


@frozen
class Casting:
    """One use of a power. `power` has its upgrades in it, and `targets` are all whom an area catches."""

    actor: Combatant
    power: Power
    targets: Sequence[Combatant]
    near: Sequence[Combatant] = ()
    """In a fight without positions, those beside the target."""
    brace: Is = Is.BRACED

    @property
    def dc(self) -> tuple[Term, ...]:
        if self.power.dc is not None:
            return (Term("dc", self.power.dc),)
        return kit.nonzero(Term("dc-base", BASE_DC), aptitude(self.actor, magical=self.power.magical))

    @property
    def afflictions(self) -> list[Affliction]:
        water = Affliction.SLOWED if self.power.rider is Rider.WATER else None
        return list(dict.fromkeys(each for each in (self.power.condition, water) if each))


def within(center: kit.Point, radius: int, actor: Combatant) -> list[Combatant]:
    return [one for one in actor.scene.actors if (at := one.at) and steps(center, at) <= radius and one.standing]


def unleash(casting: Casting) -> Steps[None]:
    actor, power = casting.actor, casting.power
    affected = casting.targets
    if power.rider is Rider.BRACE:
        yield from kit.loses(actor, *BRACES)
        yield kit.gains(actor, casting.brace, rule="brace")
    elif power.is_harmful and casting.targets:
        affected = yield from (_aimed(casting) if power.area is None else _area(casting))
    if power.maintained and (affected or not power.is_harmful):
        names, due = tuple(each.name for each in affected), d20.next_turn(actor).round
        yield EffectKept(actor.name, Effect(power.name, names, tuple(map(str, casting.afflictions)), due), None)


def _damage(casting: Casting) -> Steps[Damage]:
    actor, power = casting.actor, casting.power
    if power.damage is None:
        return Damage()
    return (yield from roll_damage(actor, power.damage, potential(actor, magical=power.magical)))


def _aimed(casting: Casting) -> Steps[list[Combatant]]:
    hits = yield from aim(casting.actor, casting.targets, casting.power.defense, magical=casting.power.magical)
    if hits:
        damage = yield from _damage(casting)
        for hit in hits:
            yield from _land(casting, hit, damage)
    return [hit.target for hit in hits]


def _area(casting: Casting) -> Steps[list[Combatant]]:
    damage = yield from _damage(casting)
    failed = []
    for target in casting.targets:
        if not (yield from saves(target, casting.power.save, casting.dc, casting.actor)):
            failed.append(target)
            yield from _land(casting, Hit(target), damage)
        elif damage.terms:
            yield from hurt(target, damage.terms, rule="damage", by=casting.actor, halved_by="saved")
    return failed


def _land(casting: Casting, hit: Hit, damage: Damage) -> Steps[None]:
    actor, target, rider = casting.actor, hit.target, casting.power.rider
    if damage.terms:
        yield from hurt(target, damage.terms, rule="damage", by=actor, halved_by="brace" if hit.halved else None)
    if until := _end_of(casting, hit):
        for affliction in casting.afflictions:
            yield from afflict(target, affliction, until, by=actor)
        if rider is Rider.FIRE and target.standing:
            yield kit.gains(target, Is.BURNING, rule="burning", by=actor, value=max(damage.faces, default=0))
    if rider is Rider.EARTH:
        yield from _shrapnel(casting, target, len(damage.faces))


def _end_of(casting: Casting, hit: Hit) -> Until | None:
    """None if bracing has shortened the effects to nothing."""
    actor, scene, rounds = casting.actor, casting.actor.scene, casting.power.rounds - hit.shorter
    if casting.power.maintained:
        return d20.next_turn(actor, Edge.END)
    if not rounds:
        return None
    return d20.for_rounds(scene, rounds, reacting=None if scene.clock.turn == actor.name else actor)


def afflict(target: Combatant, affliction: Affliction, until: Until, by: Combatant | None) -> Iterator[kit.Event]:
    """Being knocked prone throws a rider, and lasts until the fighter stands."""
    if not target.standing:
        return
    if affliction is Affliction.PRONE:
        yield from kit.loses(target, Is.MOUNTED)
        yield kit.gains(target, affliction, rule="prone")
        return
    cause = by.name if by else None
    if not any((held.name, held.by) == (affliction, cause) and outlasts(held, until) for held in target.conditions):
        yield kit.gains(target, affliction, rule=affliction, by=by, until=until)


def outlasts(held: kit.Condition, until: Until) -> bool:
    """A cause has one condition of a name on each fighter, so a shorter effect must not take a longer one's place."""
    return held.until is None or (held.until.round, held.until.edge is Edge.END) > (until.round, until.edge is Edge.END)


def _shrapnel(casting: Casting, target: Combatant, dice: int) -> Steps[None]:
    for other in within(target.at, 1, target) if target.at else casting.near:
        if other is not target and other.standing:
            yield kit.happened("shrapnel", other, target, rule="shrapnel")
            saved = yield from saves(other, casting.power.save, casting.dc, casting.actor)
            terms = [Term("shrapnel", dice)]
            yield from hurt(other, terms, rule="shrapnel", by=casting.actor, halved_by="saved" if saved else None)


def _fires(actor: Combatant) -> Iterator[kit.Condition]:
    for held in actor.conditions:
        if held.name == Is.BURNING and actor.standing:
            yield held


def burn(actor: Combatant) -> Iterator[kit.Event]:
    for fire in _fires(actor):
        yield kit.happened("burns", actor, rule="burning")
        yield from hurt(actor, [Term("flames", 1)], rule="burning", by=actor.scene[fire.by] if fire.by else None)


def beat_flames(actor: Combatant) -> Steps[None]:
    """A fire goes out when a check beats its DC; meeting it is not enough."""
    for fire in _fires(actor):
        bar = kit.nonzero(Term("dc-base", BASE_DC), Term("highest-die", fire.value), Term("to-beat", 1))
        skill = [actor.sheet.score(Attribute.PAPT)]
        if (yield from d20.check("save", actor, skill, bar, rule="burning", outcomes=("doused", "burns"))) >= 0:
            yield kit.ConditionLost(actor.name, fire.name, fire.by)
