"""What one use of a power is given for further Power Points, and what that comes to."""

from typing import Annotated

from fightlog.engine import kit
from fightlog.engine.kit import Between, Term, evolve, frozen
from fightlog.rulesets.weirlands.conditions import Affliction
from fightlog.rulesets.weirlands.powers.power import DamageType, Power, Rider

POINTS_PER_TARGET = 2
POINTS_PER_ALLY_BRACED = 1
SQUARES_PER_POINT = 2

# fmt: off
UPGRADES = {
    #          of           cost
    "burn":   (Rider.FIRE,  1),
    "slow":   (Rider.WATER, 1),
    "splash": (Rider.EARTH, 2),
    "widen":  (Rider.EARTH, 2),
}
# fmt: on
SECONDARY_COST = 1

Times = Annotated[int, Between(0, 1000)]


@frozen(kw_only=True)
class Readings:
    """The numbers that no source confirms, for a table that plays them otherwise."""

    secondary_earth_cost: Times = 1
    secondary_earth_damage: Annotated[Times, "For each die."] = 1
    secondary_fire_damage: Annotated[int, Between(1, 1000), "For each stack."] = 1
    splash_upgrade_damage: Times = 1
    least_burn: Annotated[int, Between(1, 1000), "Of a fire that is halved or has spread."] = 1
    fatigue_penalty: Annotated[int, Between(1, 1000)] = 1


@frozen(kw_only=True)
class Upgrades:
    """`secondary` holds those of the sheet too. `push` and `type` are what techniques allow, and cost nothing."""

    dice: int = 0
    burn: int = 0
    slow: int = 0
    splash: int = 0
    widen: int = 0
    secondary: tuple[Rider, ...] = ()
    push: bool = False
    type: DamageType | None = None

    def price(self, readings: Readings) -> tuple[Term, ...]:
        terms = [
            Term(f"more-{name}", times * cost) for name, (_, cost) in UPGRADES.items() if (times := getattr(self, name))
        ]
        for rider in Rider if self.secondary else ():
            terms.append(Term(f"secondary-{rider}", self.secondary.count(rider) * secondary_cost(rider, readings)))
        return kit.nonzero(*terms, Term("more-dice", self.dice))

    def counts_as(self, power: Power, rider: Rider) -> bool:
        return rider is power.rider or rider in self.secondary

    def burn_of(self, power: Power, readings: Readings) -> int:
        """The damage in each round."""
        stacks = self.secondary.count(Rider.FIRE)
        return (power.rider is Rider.FIRE) + self.burn + stacks * readings.secondary_fire_damage

    def slow_of(self, power: Power) -> int:
        """The squares of speed that it takes."""
        slows = power.rider is Rider.WATER or power.condition is Affliction.SLOWED
        return slows + self.slow + self.secondary.count(Rider.WATER)

    def splash_of(self, power: Power, dice: int, readings: Readings) -> tuple[Term, ...]:
        each = 1 if power.rider is Rider.EARTH else readings.secondary_earth_damage
        more = Term("more-splash", self.splash * readings.splash_upgrade_damage)
        return (Term("shrapnel", dice * each), *kit.nonzero(more))


def secondary_cost(rider: Rider, readings: Readings) -> int:
    return readings.secondary_earth_cost if rider is Rider.EARTH else SECONDARY_COST


def least_points(power: Power, distance: int, readings: Readings) -> int:
    """What it costs at that distance, with nothing added."""
    points = power.cost + points_to_reach(power, distance)
    for rider in power.secondary:
        points += secondary_cost(rider, readings)
    return points


def with_dice(power: Power, more: int) -> Power:
    if not (more and power.damage):
        return power
    first, *rest = power.damage.dice
    return evolve(power, damage=evolve(power.damage, dice=(evolve(first, count=first.count + more), *rest)))


def points_to_reach(power: Power, distance: int) -> int:
    return max(0, -((power.range - distance) // SQUARES_PER_POINT))
