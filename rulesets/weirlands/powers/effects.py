"""What a power does once it is paid for: its attack or area, its rider, and the effects that last.

A maintained effect costs a minor action in every turn of its owner, or ends with that turn.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, Self

from fightlog.engine import d20, kit
from fightlog.engine.d20 import Slot
from fightlog.engine.kit import Alias, Edge, Refused, Steps, Term, Until, evolve, frozen
from fightlog.rulesets.weirlands.conditions import BRACED, BRACES, BURNING, SAVE, Affliction
from fightlog.rulesets.weirlands.events import EffectEnded, EffectKept
from fightlog.rulesets.weirlands.fighter import SPACE, Character, Scene
from fightlog.rulesets.weirlands.rules.actions import SlotAction
from fightlog.rulesets.weirlands.rules.damage import (
    Damage,
    Hit,
    afflict,
    aim,
    aptitude,
    hurt,
    outlasts,
    potential,
    roll_damage,
    saves,
)
from fightlog.rulesets.weirlands.sheet import Attribute, Power, Rider
from fightlog.rulesets.weirlands.status import Effect

BASE_DC = 10


@frozen
class Casting:
    """One use of a power. `power` has its upgrades in it, and `targets` are all whom an area catches."""

    actor: Character
    power: Power
    targets: Sequence[Character]
    near: Sequence[Character] = ()
    """In a fight without positions, those beside the target."""
    brace: str = BRACED

    @property
    def dc(self) -> tuple[Term, ...]:
        if self.power.dc is not None:
            return (Term("dc", self.power.dc),)
        return kit.nonzero(Term("dc-base", BASE_DC), aptitude(self.actor, magical=self.power.magical))

    @property
    def afflictions(self) -> list[Affliction]:
        water = Affliction.SLOWED if self.power.rider is Rider.WATER else None
        return list(dict.fromkeys(each for each in (self.power.condition, water) if each))


def within(center: kit.Point, radius: int, actor: Character) -> list[Character]:
    return [one for one in SPACE.within(actor.scene.actors, center, radius) if one.standing]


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


def _aimed(casting: Casting) -> Steps[list[Character]]:
    hits = yield from aim(casting.actor, casting.targets, casting.power.defense, magical=casting.power.magical)
    if hits:
        damage = yield from _damage(casting)
        for hit in hits:
            yield from _land(casting, hit, damage)
    return [hit.target for hit in hits]


def _area(casting: Casting) -> Steps[list[Character]]:
    damage = yield from _damage(casting)
    failed = []
    for target in casting.targets:
        if not (yield from saves(target, casting.power.save, casting.dc, casting.actor)):
            failed.append(target)
            yield from _land(casting, Hit(target), damage)
        elif damage.terms:
            yield from hurt(target, damage.terms, rule="damage", by=casting.actor, saved=True)
    return failed


def _land(casting: Casting, hit: Hit, damage: Damage) -> Steps[None]:
    actor, target, rider = casting.actor, hit.target, casting.power.rider
    if damage.terms:
        yield from hurt(target, [*damage.terms, *hit.softening], rule="damage", by=actor)
    if until := _end_of(casting, hit):
        for affliction in casting.afflictions:
            yield from afflict(target, affliction, until, by=actor)
        if rider is Rider.FIRE and target.standing:
            yield kit.gains(target, BURNING, rule="burning", by=actor, value=max(damage.faces, default=0))
    if rider is Rider.EARTH:
        yield from _shrapnel(casting, target, len(damage.faces))


def _end_of(casting: Casting, hit: Hit) -> Until | None:
    """None if bracing has shortened the effects to nothing."""
    actor, scene, rounds = casting.actor, casting.actor.scene, casting.power.rounds + kit.tally(hit.shortening)
    if casting.power.maintained:
        return d20.next_turn(actor, Edge.END)
    if rounds <= 0:
        return None
    return d20.for_rounds(scene, rounds, reacting=None if scene.clock.turn == actor.name else actor)


def _shrapnel(casting: Casting, target: Character, dice: int) -> Steps[None]:
    for other in within(target.at, SPACE.reach, target) if target.at else casting.near:
        if other is not target and other.standing:
            yield kit.happened("shrapnel", other, target, rule="shrapnel")
            saved = yield from saves(other, casting.power.save, casting.dc, casting.actor)
            terms = [Term("shrapnel", dice)]
            yield from hurt(other, terms, rule="shrapnel", by=casting.actor, saved=saved)


def _fires(actor: Character) -> Iterator[kit.Condition]:
    return (held for held in actor.conditions if held.name == BURNING and actor.standing)


def burn(actor: Character) -> Iterator[kit.Event]:
    for fire in _fires(actor):
        yield kit.happened("burns", actor, rule="burning")
        yield from hurt(actor, [Term("flames", 1)], rule="burning", by=actor.scene[fire.by] if fire.by else None)


def beat_flames(actor: Character) -> Steps[None]:
    """A fire goes out when a check beats its DC; meeting it is not enough."""
    for fire in _fires(actor):
        bar = kit.nonzero(Term("dc-base", BASE_DC), Term("highest-die", fire.value), Term("to-beat", 1))
        skill = [actor.sheet.score(Attribute.PAPT), *kit.modifiers(actor, SAVE)]
        if (yield from d20.check("save", actor, skill, bar, rule="burning", outcomes=("doused", "burns"))) >= 0:
            yield kit.ConditionLost(actor.name, fire.name, fire.by)


def due(actor: Character, round: int | None = None) -> list[Effect]:
    """The effects that will not outlast the turn of a round: by default, this one."""
    return [effect for effect in actor.status.effects if effect.due <= (round or actor.scene.round)]


@frozen(kw_only=True)
class Maintain(SlotAction):
    """Keep an ongoing effect for another turn, as a minor action."""

    ALIASES: ClassVar[tuple[str, ...]] = ("sustain",)
    COST: ClassVar[Slot] = Slot.MINOR
    CAN_BE_READIED: ClassVar[bool] = False

    target: Annotated[str | None, "The power, or a fighter whom it affects. By default, the oldest effect."] = None
    with_: Annotated[str | None, Alias("power"), Alias("effect"), "The same, as an option."] = None

    @classmethod
    def candidates(cls, scene: Scene, actor: Character) -> Iterator[Self]:
        return (cls(actor=actor, with_=power) for power in dict.fromkeys(effect.power for effect in due(actor)))

    def _effect(self) -> Effect:
        effects = due(self.actor)
        if not effects:
            raise Refused("nothing-to-maintain", f"{self.actor} has no ongoing effect that would end with this turn.")
        for typed in filter(None, (self.target, self.with_)):
            names = dict.fromkeys(name for effect in effects for name in (effect.power, *effect.targets))
            name = kit.pick(typed, names, "effect to maintain")
            effects = [effect for effect in effects if name in (effect.power, *effect.targets)]
        return effects[0]

    def check(self, scene: Scene) -> None:
        self._effect()

    def run(self, scene: Scene) -> Steps[Sequence[Character]]:
        effect, until = self._effect(), d20.next_turn(self.actor, Edge.END)
        yield EffectKept(self.actor.name, evolve(effect, due=until.round), effect)
        targets = [scene[name] for name in effect.targets]
        for target in targets:
            for held in target.conditions:
                if held.name in effect.conditions and held.by == self.actor.name and not outlasts(held, until):
                    yield d20.retime(target, held, until)
        return targets


def let_lapse(actor: Character, round: int) -> Iterator[EffectEnded]:
    """The conditions that they caused are timed to end with this turn too."""
    for effect in due(actor, round):
        yield EffectEnded(actor.name, effect)
