"""What a power does once it is paid for: its attack or area, its primary effect and its secondary ones."""

from collections.abc import Iterator, Sequence

from fightlog.engine import d20, kit
from fightlog.engine.kit import Edge, Steps, Term, Until, frozen
from fightlog.rulesets.weirlands import errata
from fightlog.rulesets.weirlands.conditions import (
    BRACED,
    BRACED_AGAINST,
    BRACES,
    SOAKED,
    STEADFAST,
    Affliction,
)
from fightlog.rulesets.weirlands.events import EffectKept
from fightlog.rulesets.weirlands.fighter import SPACE, Character
from fightlog.rulesets.weirlands.powers.power import Power, Rider
from fightlog.rulesets.weirlands.powers.techniques import Technique, steps, with_larger_dice
from fightlog.rulesets.weirlands.powers.upgrades import Upgrades
from fightlog.rulesets.weirlands.rules.damage import (
    Damage,
    Hit,
    afflict,
    aim,
    aptitude,
    hurt,
    lasting,
    potential,
    roll_damage,
    saves,
    worsen,
)
from fightlog.rulesets.weirlands.rules.fire import catch_fire, kindle
from fightlog.rulesets.weirlands.rules.techniques import cling, follow_focus, push
from fightlog.rulesets.weirlands.status import FIRE_DC, SECONDARY_FIRE_DC, Effect, Fire

BASE_DC = 10


@frozen
class Casting:
    """One use of a power. `power` has its added dice and rounds in it, and `targets` are all whom an area catches."""

    actor: Character
    power: Power
    targets: Sequence[Character]
    upgrades: Upgrades
    near: Sequence[Character] = ()
    """In a fight without positions, those beside the target."""
    brace: str = BRACED

    @property
    def dc(self) -> tuple[Term, ...]:
        if self.power.dc is not None:
            return (Term("dc", self.power.dc),)
        return kit.nonzero(Term("dc-base", BASE_DC), aptitude(self.actor, magical=self.power.magical))

    def counts_as(self, rider: Rider) -> bool:
        return self.upgrades.counts_as(self.power, rider)

    @property
    def afflictions(self) -> list[Affliction]:
        water = Affliction.SLOWED if self.counts_as(Rider.WATER) else None
        return list(dict.fromkeys(each for each in (self.power.condition, water) if each))

    @property
    def soak(self) -> int:
        """The squares of speed that it takes beyond the first."""
        return max(0, self.upgrades.slow_of(self.power) - 1)


def shaped(actor: Character, power: Power) -> Power:
    """As this fighter uses it."""
    malleable = power.rider is Rider.WATER and actor.sheet.knows(Technique.MALLEABILITY)
    return with_larger_dice(power) if malleable else power


def within(center: kit.Point, radius: int, actor: Character) -> list[Character]:
    return [one for one in SPACE.within(actor.scene.actors, center, radius) if one.standing]


def unleash(casting: Casting) -> Steps[None]:
    actor, power = casting.actor, casting.power
    affected = casting.targets
    if power.rider is Rider.BRACE:
        yield from _brace_all(casting)
    elif power.is_harmful and casting.targets:
        affected = yield from (_aimed(casting) if power.area is None else _area(casting))
    if power.maintained and (affected or not power.is_harmful):
        names, due = tuple(each.name for each in affected), d20.next_turn(actor).round
        conditions = (*casting.afflictions, *([SOAKED] if casting.soak else []))
        yield EffectKept(actor.name, Effect(power.name, names, tuple(map(str, conditions)), due), None)


def _brace_all(casting: Casting) -> Iterator[kit.Event]:
    actor, rounds = casting.actor, casting.power.rounds
    if not actor.scene.follows(errata.BRACE_FOR_ALLIES):
        yield from _brace(actor, casting.brace)
        return
    for ally in dict.fromkeys([actor, *(each for each in casting.targets if each.side == actor.side)]):
        yield from kit.loses(ally, STEADFAST)
        yield from _brace(ally, casting.brace)
        if rounds > 1:
            which, until = BRACES.index(casting.brace), lasting(actor, rounds)
            yield kit.gains(ally, STEADFAST, rule="brace", by=actor, value=which, until=until)


def _brace(actor: Character, brace: str) -> Iterator[kit.Event]:
    yield from kit.loses(actor, *BRACES)
    yield kit.gains(actor, brace, rule="brace")


def renew_braces(actor: Character) -> Iterator[kit.Event]:
    """Those that this fighter has bought further rounds for."""
    for ally in actor.victims(STEADFAST):
        if (held := ally.condition(STEADFAST, actor)) and not ally.has(*BRACES):
            yield from _brace(ally, BRACES[held.value])


def _damage(casting: Casting) -> Steps[Damage]:
    actor, power = casting.actor, shaped(casting.actor, casting.power)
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
    actor, power, upgrades, target = casting.actor, casting.power, casting.upgrades, hit.target
    if damage.terms:
        yield from hurt(target, [*damage.terms, *hit.softening], rule="damage", by=actor)
    rounds = power.rounds + kit.tally(hit.shortening)
    if until := d20.next_turn(actor, Edge.END) if power.maintained else lasting(actor, rounds):
        yield from _leave_effects(casting, target, damage, until)
    if casting.counts_as(Rider.EARTH):
        yield from _shrapnel(casting, target, len(damage.faces))
        if actor.sheet.knows(Technique.CLINGING_SOD):
            yield from cling(actor, target, steps(upgrades.dice) + kit.tally(hit.shortening))
    if Rider.BRACE in upgrades.secondary and target.standing and actor.standing and target is not actor:
        yield kit.gains(actor, BRACED_AGAINST, rule="secondary-brace", by=target, until=d20.next_turn(actor))
    yield from follow_focus(actor, hit, damage, upgrades.type)
    if upgrades.push and target.standing:
        yield from push(actor, target, steps(upgrades.dice))


def _leave_effects(casting: Casting, target: Character, damage: Damage, until: Until) -> Iterator[kit.Event]:
    actor, power = casting.actor, casting.power
    for affliction in casting.afflictions:
        yield from afflict(target, affliction, until, by=actor)
    if casting.soak:
        yield from worsen(target, SOAKED, casting.soak, until, actor)
    if burn := casting.upgrades.burn_of(power, actor.sheet.readings):
        base_dc = FIRE_DC if power.rider is Rider.FIRE else SECONDARY_FIRE_DC
        yield from kindle(target, Fire(actor.name, max(damage.faces, default=0), burn, base_dc))
        for other in () if target.at else casting.near:
            yield from catch_fire(other, [target])


def _shrapnel(casting: Casting, target: Character, dice: int) -> Steps[None]:
    actor, upgrades = casting.actor, casting.upgrades
    terms = upgrades.splash_of(casting.power, dice, actor.sheet.readings)
    for other in within(target.at, SPACE.reach + upgrades.widen, target) if target.at else casting.near:
        if other is not target and other.standing:
            yield kit.happened("shrapnel", other, target, rule="shrapnel")
            saved = yield from saves(other, casting.power.save, casting.dc, actor)
            yield from hurt(other, terms, rule="shrapnel", by=actor, saved=saved)
