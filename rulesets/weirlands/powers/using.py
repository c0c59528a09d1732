"""Using a power: its upgrades, its cost in Power Points, and the Point Limit."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Annotated, ClassVar, Self

from fightlog.engine import kit
from fightlog.engine.d20 import Slot
from fightlog.engine.kit import Alias, Between, Point, Refused, Steps, Term, evolve, frozen
from fightlog.rulesets.weirlands.conditions import BRACED, BRACED_HALF, BRACED_SHORTER
from fightlog.rulesets.weirlands.events import PowerUsed
from fightlog.rulesets.weirlands.fighter import SPACE, Character, Scene
from fightlog.rulesets.weirlands.powers.effects import Casting, unleash, within
from fightlog.rulesets.weirlands.rules.actions import SlotAction, require_standing
from fightlog.rulesets.weirlands.sheet import POWER_POINTS, Power, Rider, Rounds, Squares
from fightlog.rulesets.weirlands.status import ReadiedAction

FULL_ROUND_BONUS = 2
POINTS_PER_TARGET = 2
SQUARES_PER_POINT = 2


class Bracing(StrEnum):
    DEFENSE = "defense"
    HALF = "half"
    SHORTER = "shorter"


_BRACED = {Bracing.DEFENSE: BRACED, Bracing.HALF: BRACED_HALF, Bracing.SHORTER: BRACED_SHORTER}


def power_named(actor: Character, name: str | None) -> Power:
    """By default, the first on the sheet."""
    if not actor.sheet.powers:
        raise Refused("no-powers", f"{actor} has no powers.")
    return kit.pick(name, actor.sheet.powers, "power", lambda each: each.name) if name else actor.sheet.powers[0]


def points_to_reach(power: Power, distance: int) -> int:
    return max(0, -((power.range - distance) // SQUARES_PER_POINT))


def require_points(actor: Character, price: Sequence[Term], limit: Sequence[Term]) -> None:
    points, most = kit.tally(price), kit.tally(limit)
    if points > most:
        rule = "Hit Dice + 1, and 2 more for a standard power used as a full-round action"
        raise Refused("point-limit", f"That takes {points} Power Points, and the Point Limit is {most}: {rule}.")
    if points > max(0, actor[POWER_POINTS]):
        raise Refused("no-points", f"That takes {points} Power Points, and {actor} has {actor[POWER_POINTS]}.")


def pay(actor: Character, price: Sequence[Term], limit: Sequence[Term]) -> Iterator[kit.Event]:
    yield kit.checked("point-limit", actor, "within", price, bar=limit, rule="point-limit")
    yield kit.spent(actor, POWER_POINTS, price, rule="power")


def caught(actor: Character, power: Power, targets: Sequence[Character], at: Point | None = None) -> list[Character]:
    """With positions, an area takes in all around its center. Otherwise a power reaches those who are named."""
    center = at or (targets[0].at if targets else None)
    return within(center, power.area, actor) if center and power.area is not None else list(targets)


def require_aim(actor: Character, power: Power, targets: Sequence[Character], at: Point | None = None) -> None:
    if at and (power.area is None or actor.at is None or targets):
        raise Refused("bad-option", "at= centers an area power on a square, in place of a target. It needs positions.")
    if power.is_harmful and not targets and not at:
        raise Refused("missing-target", f"{power.name} needs a target: put a name after the action.")
    if power.area is not None and actor.at and len(targets) > 1:
        raise Refused("bad-target", "An area has one center: name one fighter, or give at=X,Y.")
    if power.rider is Rider.BRACE and any(target is not actor for target in targets):
        raise Refused("bad-target", "Bracing is for oneself.")
    for target in targets if power.is_harmful and power.area is None else ():
        require_standing(actor, target)


@frozen(kw_only=True)
class UsePower(SlotAction):
    """Use a power: power Anvil with=Fire points=4 full=true. More targets and range are charged as needed."""

    NAME: ClassVar[str] = "power"
    ALIASES: ClassVar[tuple[str, ...]] = ("cast", "use-power")

    targets: tuple[Character, ...] = ()
    with_: Annotated[str | None, Alias("power"), Alias("name"), "By default, the first on the sheet."] = None
    points: Annotated[int | None, Between(0, 1000), Alias("pp"), "The whole cost. What is left over buys dice."] = None
    dice: Annotated[int | None, Between(1, 1000), "How many damage dice, in all."] = None
    rounds: Annotated[Rounds | None, Alias("duration"), "How long its effects last, in all."] = None
    full: Annotated[bool, Alias("full_round"), "Take the whole round, for +2 to the Point Limit."] = False
    range: Annotated[Squares | None, "The distance in squares, in a fight without positions."] = None
    at: Annotated[Point | None, "The center of an area."] = None
    near: Annotated[tuple[Character, ...], "Who is beside the target, in a fight without positions."] = ()
    brace: Annotated[Bracing, Alias("choice")] = Bracing.DEFENSE

    @classmethod
    def candidates(cls, scene: Scene, actor: Character) -> Iterator[Self]:
        for power in actor.sheet.powers:
            if power.is_harmful:
                yield from (cls(actor=actor, with_=power.name, targets=(other,)) for other in actor.others)
            else:
                choices = Bracing if power.rider is Rider.BRACE else [Bracing.DEFENSE]
                yield from (cls(actor=actor, with_=power.name, brace=choice) for choice in choices)

    @property
    def _power(self) -> Power:
        return power_named(self.actor, self.with_)

    @property
    def cost(self) -> Slot:
        return Slot.FULL if self.full else self._power.action

    @property
    def counts_as(self) -> tuple[str, ...]:
        return (kit.ATTACK,) if self._power.is_harmful else ()

    @classmethod
    def usual_cost(cls, actor: Character, means: str | None) -> Slot:
        return power_named(actor, means).action

    @classmethod
    def means_named(cls, actor: Character, name: str) -> str:
        return power_named(actor, name).name

    def as_readied(self, readied: ReadiedAction) -> Self:
        power = power_named(self.actor, self.with_ or readied.means)
        whole_round = readied.slot is Slot.FULL and power.action is Slot.STANDARD
        return evolve(self, with_=power.name, full=self.full or whole_round)

    @property
    def _limit(self) -> tuple[Term, ...]:
        return (*self.actor.sheet.limit, Term("full-round", FULL_ROUND_BONUS)) if self.full else self.actor.sheet.limit

    @property
    def _distance(self) -> int:
        if self.at and self.actor.at:
            return SPACE.between(self.actor.at, self.at)
        return max([self.actor.distance_to(target, self.range) for target in self.targets], default=0)

    def _price_before_dice(self, power: Power) -> tuple[Term, ...]:
        extra_targets = max(0, len(self.targets) - power.targets) if power.area is None else 0
        upgrades = kit.nonzero(
            Term("more-targets", extra_targets * POINTS_PER_TARGET),
            Term("more-range", points_to_reach(power, self._distance)),
            Term("more-rounds", max(0, (self.rounds or 0) - power.rounds)),
        )
        return (Term("base-cost", power.cost), *upgrades)

    def _bought(self, power: Power) -> tuple[int, tuple[Term, ...]]:
        """How many dice are added, and the whole price."""
        price, damage = self._price_before_dice(power), power.damage
        base = damage.dice[0].count if damage and damage.dice else 0
        cost = kit.tally(price)
        left_over = 0 if self.points is None else self.points - cost
        extra = left_over if self.dice is None else self.dice - base
        if extra < 0 or (extra and not base) or self.points not in (None, cost + extra):
            more = f"with {base} of its dice, and each further die costs 1" if base else "and has no dice to add"
            raise Refused("bad-points", f"Used like that, {power.name} costs {cost} {more}.")
        if base + extra > kit.limits.DICE:
            raise Refused("bad-points", f"A roll may have at most {kit.limits.DICE:,} dice.")
        return extra, (*price, Term("more-dice", extra)) if extra else price

    def _upgraded(self, power: Power, extra_dice: int) -> Power:
        if extra_dice and power.damage:
            first, *rest = power.damage.dice
            dice = (evolve(first, count=first.count + extra_dice), *rest)
            power = evolve(power, damage=evolve(power.damage, dice=dice))
        return evolve(power, rounds=self.rounds) if self.rounds else power

    def check(self, scene: Scene) -> None:
        use = self.meant
        _, price = use._bought(power := use._power)
        if power.ritual:
            raise Refused("extended", f"{power.name} is an extended action; begin it with 'ritual'.")
        if use.full and power.action is not Slot.STANDARD:
            raise Refused("not-standard", "Only a power that takes a standard action can be given the whole round.")
        require_aim(use.actor, power, use.targets, use.at)
        require_points(use.actor, price, use._limit)
        self.actor.require(*use.counts_as, action=self.NAME)

    def run(self, scene: Scene) -> Steps[Sequence[Character]]:
        extra_dice, price = self._bought(power := self._power)
        actor, power = self.actor, self._upgraded(power, extra_dice)
        yield PowerUsed(actor.name, power.name, self.target_names, self.at, self.full)
        yield from pay(actor, price, self._limit)
        targets = caught(actor, power, self.targets, self.at)
        yield from unleash(Casting(actor, power, targets, self.near, _BRACED[self.brace]))
        return targets
