"""One stretch of movement: where it ends, and what it costs of the round's allowance."""

from fractions import Fraction
from typing import Annotated

from fightlog.engine import kit
from fightlog.engine.kit import Alias, Between, Point
from fightlog.rulesets.marvelous import conditions as c
from fightlog.rulesets.marvelous.acting import movement_share
from fightlog.rulesets.marvelous.books import Traveled
from fightlog.rulesets.marvelous.character import Character
from fightlog.rulesets.marvelous.gear import Areas
from fightlog.rulesets.marvelous.holds import break_apart
from fightlog.rulesets.marvelous.kinds import Kind
from fightlog.rulesets.marvelous.speeds import BOUNDLESS, FLOOR, Gait

DOOR = Fraction(1, 2)
FLOORS_PER_EXTRA_AREA = 3
FREE_TURN = 90

Means = Annotated[str | None, Alias("power"), Alias("by"), "A movement power, or walking; by default, the fastest."]
Distance = Annotated[Areas | None, Alias("areas"), Alias("range"), "In areas."]
Doors = Annotated[int, Between(0, kit.limits.ITEMS), Alias("door"), "Closed doors on the way, at half an area each."]
Degrees = Annotated[int, Between(0, 360), "The sharpest turn on the way, in degrees; over 90 halves speed."]
Floors = Annotated[int, Between(0, kit.limits.ITEMS), Alias("floors"), "Floors that a flier drops."]


@kit.frozen
class Route:
    """`end` is None in a fight without positions."""

    actor: Character
    gait: Gait
    areas: Fraction
    end: Point | None = None
    doors: int = 0
    turn: int = 0
    dive: int = 0

    @property
    def veers(self) -> bool:
        """Whether the round has a turn of more than 90 degrees in it, once this stretch is added."""
        status, here, end = self.actor.status, self.actor.at, self.end
        if status.veered or self.turn > FREE_TURN:
            return True
        if not (status.moved and status.came_from and here and end):
            return False
        (*before, b), (*now, n), (*then, t) = status.came_from.whole, here.whole, end.whole
        return sum([(y * b - x * n) * (z * n - y * t) for x, y, z in zip(before, now, then, strict=True)]) < 0

    @property
    def dive_bonus(self) -> int:
        if self.gait.how != Kind.FLIGHT:
            return 0
        here, end = self.actor.at, self.end
        dropped = (here.z - end.z) // FLOOR if here and end and here.z != end.z else 0
        return max(self.dive, dropped) // FLOORS_PER_EXTRA_AREA

    @property
    def allowance(self) -> Fraction:
        """The areas that this stretch may cover."""
        status = self.actor.status
        share = movement_share(busy=status.busy, veered=self.veers)
        return (share - status.travel if status.travel else share) * self.gait.speed + self._gain

    @property
    def _gain(self) -> Fraction | int:
        """The areas that a dive adds, less those that doors cost."""
        return self.dive_bonus - self.doors * DOOR if self.doors else self.dive_bonus

    def as_far_as_allowed(self) -> "Route":
        """The same stretch, cut short if need be."""
        here, allowance = self.actor.at, self.allowance
        if self.areas <= allowance or not (here and self.end):
            return self
        areas = _round_down(max(Fraction(0), allowance - self.dive_bonus), 100)
        return kit.evolve(self, areas=areas, end=kit.toward(here, self.end, areas))

    def check(self) -> None:
        actor = self.actor
        if actor.has(c.FULL_HOLD, c.RESTRAINED):
            raise kit.Refused("held", f"{actor} is held fast, and must escape before moving.")
        if actor.has(c.RESTING):
            raise kit.Refused("resting", f"{actor} is worn out by fatigue, and must rest before moving again.")
        if (aim := actor.condition(c.AIMING)) and aim.until and aim.until.round > actor.scene.round:
            raise kit.Refused("aiming", f"{actor} is spending this whole round aiming.")
        if self.dive and self.gait.how != Kind.FLIGHT:
            raise kit.Refused("not-flying", "Only a flier gains speed by diving.")
        if not self.areas or self.areas > self.allowance:
            raise kit.Refused("too-far", self._too_far())

    def _too_far(self) -> str:
        causes = {"an action": self.actor.status.busy, "a sharp turn": self.veers}
        halved = kit.listing([cause for cause, applies in causes.items() if applies], "and")
        speed = f"{self.gait.how} covers {kit.figure(self.gait.speed)} a round{f', halved for {halved}' * bool(halved)}"
        left = kit.figure(max(Fraction(0), self.allowance)) if self.areas else 0
        return (
            f"{self.actor} has {left} areas of movement left for that ({speed}{'; a door is 0.5' * bool(self.doors)})."
        )

    def travel(self) -> kit.Steps[None]:
        actor, speed = self.actor, self.gait.speed
        areas = _round_down(self.areas, 10_000)  # keeps the sums in the log small, whatever fractions are typed
        cost = 0 if speed == BOUNDLESS else (areas - self._gain) / speed
        yield Traveled(actor.name, areas, actor.status.travel + cost, self.veers, actor.at)
        how = f"{self.gait.how}-one" if self.areas == 1 else self.gait.how
        yield kit.Moved(actor.name, how, self.areas, self.end, "leap" if self.gait.how == Kind.LEAPING else "movement")
        yield from break_apart(actor)


def _round_down(areas: Fraction, parts: int) -> Fraction:
    return Fraction(areas.numerator * parts // areas.denominator, parts)
