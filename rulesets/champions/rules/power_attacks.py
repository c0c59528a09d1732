"""Attacks with a power or a weapon."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self

from fightlog.engine.kit import Alias, Refused, Steps, Term, frozen, listing, nonzero, pick
from fightlog.rulesets.champions.conditions import DEAD
from fightlog.rulesets.champions.events import Acted
from fightlog.rulesets.champions.fighter import SPACE, Character, Scene
from fightlog.rulesets.champions.powers.dice import POINTS_PER_DIE, Dice, nearest
from fightlog.rulesets.champions.powers.listing import Power
from fightlog.rulesets.champions.powers.maneuvers import Maneuver
from fightlog.rulesets.champions.rules.actions import AttackAction
from fightlog.rulesets.champions.rules.attack import Blow, land, roll_to_hit
from fightlog.rulesets.champions.rules.damage import Force, roll_damage, suffer
from fightlog.rulesets.champions.rules.defense import contest
from fightlog.rulesets.champions.rules.endurance import end_for, pay
from fightlog.rulesets.champions.rules.knockback import knock_back
from fightlog.rulesets.champions.sheet import Reserve
from fightlog.rulesets.champions.status import Aim

INCHES_PER_RANGE_STEP = 3
AREA_OCV = 1


@lru_cache(maxsize=256)
def unleash(power: Power, dice: Dice, strength: int) -> tuple[Force, tuple[Term, ...]]:
    """The force of a power used with so many of its dice and so much STR, and the END it costs."""
    points, full = dice.points(killing=power.killing), power.dice.points(killing=power.killing)
    added = 0 if not power.add_str else min(strength, points) if power.killing else strength
    if added < POINTS_PER_DIE and power.killing:
        total = dice
    elif power.killing:
        total = Dice.of_points(points + added, killing=True)
    else:
        total = Dice.of_halves(dice.halves + Dice.of_points(added).halves, dice.pips)
    terms = (Term("power", dice.whole), *nonzero(Term("added-str", total.whole - dice.whole)))
    if power.end is None:
        cost = end_for("end-for-power", points)
    else:
        cost = Term("own-end-cost", nearest(power.end * points, full) if full else power.end)
    return Force(total, terms, power.killing, power.defense), (cost, end_for("end-for-str", added))


@frozen(kw_only=True)
class Attack(AttackAction):
    """Attack with a power or a weapon. Only an area attack takes several targets."""

    MANEUVER: ClassVar[Maneuver] = Maneuver.POWER
    ALIASES: ClassVar[tuple[str, ...]] = ("blast", "shoot")

    targets: tuple[Character, ...]
    with_: Annotated[str | None, Alias("power"), Alias("weapon"), "The power, if there are several."] = None
    dice: Annotated[Dice | None, "Use only this many dice, and pay END for no more."] = None
    range: Annotated[Reserve | None, "Inches to the target, in a fight without positions."] = None

    @classmethod
    def candidates(cls, scene: Scene, actor: Any) -> Iterable[Self]:
        powers = actor.sheet.powers.each
        return (cls(actor=actor, targets=(other,), with_=power.name) for power in powers for other in scene.actors)

    def _power(self) -> Power:
        powers = self.actor.sheet.powers.each
        if not powers:
            raise Refused("no-power", f"{self.actor} has no powers; use a maneuver, such as punch.")
        if self.with_ is None and len(powers) > 1:
            raise Refused("missing-option", f"Say which power: with={listing(map(str, powers))}.")
        return powers[0] if self.with_ is None else pick(self.with_, powers, "power")

    def check(self, scene: Scene) -> None:
        power, first = self._power(), self.targets[0]
        for target in self.targets:
            self.check_attack(scene, target, melee=target is first and not power.ranged)
            if target is not first and not (power.area and (SPACE.gap(first, target) or 0) <= power.radius):
                raise Refused("bad-target", f"{power} cannot catch both {first} and {target}: it has no such area.")
        if self.range is not None and (self.actor.at is not None or not power.ranged):
            raise Refused("bad-option", "range= is for a ranged power, in a fight without positions.")
        if self.dice and self.dice.points(killing=power.killing) > power.dice.points(killing=power.killing):
            raise Refused("too-strong", f"{power} can be used at less than {power.dice}, but not at more.")
        if self.dice and self.dice.pips > max(power.dice.pips, int(power.killing)):
            raise Refused("too-strong", f"{power} cannot add that much to its dice.")
        if self.str_ is not None and not power.add_str:
            raise Refused("bad-option", f"{power} does not use STR; hold back with dice=.")

    def run(self, scene: Scene) -> Steps[None]:
        actor, target, power = self.actor, self.targets[0], self._power()
        force, costs = unleash(power, self.dice or power.dice, actor.strength(self.str_))
        distance = SPACE.gap(actor, target) or self.range or 0
        modifiers = (Term("range", -(distance // INCHES_PER_RANGE_STEP)), Term("area", AREA_OCV * power.area))
        blow = Blow(actor, target, self.MANEUVER, force, self.aim, modifiers, melee=not power.ranged)
        yield Acted(actor.name, self.stance)
        if power.area:
            yield from self._engulf(scene, blow, power.radius)
        elif hit := (yield from contest(blow)):
            yield from land(blow, hit)
        yield from pay(actor, costs)

    def _engulf(self, scene: Scene, blow: Blow, radius: int) -> Steps[None]:
        """One roll against the first target's hex, and one roll of damage for everyone in the area."""
        actor, first = self.actor, blow.target
        force = yield from roll_to_hit(blow, [Term("hex", 0)])
        if force is None:
            return
        caught = list(self.targets)
        if first.at is not None:
            near = SPACE.within(scene.actors, first.stood or first.at, radius)
            caught = [other for other in near if other is not actor and not other.was(DEAD)]
        harm = yield from roll_damage(actor, force)
        for victim in caught:
            yield from suffer(victim, harm, actor)
            yield from knock_back(actor, victim, harm, blow.aim if victim is first else Aim(), actor.stood, False)
