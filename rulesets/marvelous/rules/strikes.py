"""Punches, weapons and powers, aiming, and the charge."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Self

from fightlog.engine import kit
from fightlog.engine.kit import Alias, Point, Term
from fightlog.rulesets.marvelous import conditions as c
from fightlog.rulesets.marvelous.events import Acted
from fightlog.rulesets.marvelous.fighter import REACH, SPACE, Character, Scene
from fightlog.rulesets.marvelous.powers.gear import Areas, Power, Weapon
from fightlog.rulesets.marvelous.powers.kinds import COLUMNS, MUSCLE_POWERED, SWEEPING, WHEN_THROWN, Result
from fightlog.rulesets.marvelous.powers.ranks import Ability, Color
from fightlog.rulesets.marvelous.rules import actions, routes
from fightlog.rulesets.marvelous.rules.attack import Strike, Weather, marks, nearness_shift, prevails, range_shift
from fightlog.rulesets.marvelous.rules.damage import Blow, land
from fightlog.rulesets.marvelous.rules.defense import charge_opposition
from fightlog.rulesets.marvelous.rules.routes import Degrees, Distance, Doors, Floors, Means, Route

KARMA_TO_SPARE = 10
BEST_RUN_UP = 3
BEST_RUN_UP_DOWNWARD = 4


@kit.frozen(kw_only=True)
class Punch(Strike):
    """Strike unarmed: one adjacent foe, or several at -4."""

    targets: tuple[Character, ...]

    @classmethod
    def candidates(cls, scene: Scene, actor: Any) -> Iterable[Self]:
        return [cls(actor=actor, targets=targets) for targets in marks(scene, actor)]


@kit.frozen(kw_only=True)
class Kick(Punch):
    """Strike unarmed, just as with a punch."""


@kit.frozen(kw_only=True)
class Attack(Strike):
    """Attack with a weapon or a power."""

    ALIASES: ClassVar[tuple[str, ...]] = ("shoot", "strike")

    targets: tuple[Character, ...]
    with_: Annotated[str | None, Alias("weapon"), Alias("power"), "Needed if the fighter has several."] = None
    range: Annotated[Areas | None, Alias("distance"), "In areas, in a fight without positions."] = None
    point_blank: Annotated[bool | None, "The target is adjacent; by default, only positions say so."] = None
    in_melee: Annotated[bool | None, Alias("close_combat"), "By default, the latest blows and holds say so."] = None
    spare: Annotated[bool | None, Alias("pull"), "Pay 10 Karma to turn a Kill into a Bullseye."] = None
    rain: Weather = None
    fog: Weather = None
    night: Weather = None

    @property
    def blow(self) -> Blow:
        gear = self._gear
        return Blow(self.actor, gear.kind, gear) if gear else Blow(self.actor)

    @property
    def _gear(self) -> Weapon | Power | None:
        arsenal = self.actor.sheet.arsenal
        if self.with_ is not None:
            return kit.pick(self.with_, arsenal, f"weapon or attack power of {self.actor}", lambda each: each.name)
        if len(arsenal) > 1:
            raise kit.Refused("missing-option", f"Say with= what: {kit.listing(each.name for each in arsenal)}.")
        return arsenal[0] if arsenal else None

    def _distance(self, target: Character) -> Fraction:
        return SPACE.gap(self.actor, target) or self.range or Fraction(0)

    def check_line(self, scene: Scene) -> None:
        _ = self.blow  # refuses a line that names no fit weapon
        super().check_line(scene)

    def check(self, scene: Scene) -> None:
        actor, blow, several = self.actor, self.blow, len(self.targets) > 1
        actions.need_karma(actor, self.karma + (KARMA_TO_SPARE if self.spare else 0))
        if self.range is not None and actor.at is not None:
            raise kit.Refused("bad-option", "This fight has positions, which give the range; leave out range=.")
        if several and blow.kind not in SWEEPING:
            raise kit.Refused("one-target", "Only a blunt, energy or force attack can take on several foes at once.")
        if self.range and (several or blow.close or self.point_blank):
            advice = "leave out range=" + (", or use throw" if blow.close and isinstance(blow.gear, Weapon) else "")
            raise kit.Refused("out-of-reach", f"That attack is for adjacent foes; {advice}.")
        if several or blow.close or self.point_blank:
            self.need_reach()
        elif (farthest := blow.arm.farthest) is not None and self._distance(target := self.targets[0]) > farthest:
            far, limit = kit.figure(self._distance(target)), kit.figure(farthest)
            raise kit.Refused("out-of-range", f"The range to {target} is {far}, and that attack carries {limit}.")

    @classmethod
    def candidates(cls, scene: Scene, actor: Any) -> Iterable[Self]:
        arsenal = actor.sheet.arsenal
        return [cls(actor=actor, targets=each, with_=gear.name) for gear in arsenal for each in marks(scene, actor)]

    def run(self, scene: Scene) -> kit.Steps[None]:
        yield from self.exchange(self.blow)
        yield from kit.ended_by(self.actor, c.USES_WEAPON)

    def own_shifts(self, blow: Blow, target: Character) -> Iterator[Term]:
        if blow.close:
            return
        actor, options = self.actor, self.actor.scene.options
        adjacent = prevails(self.point_blank, actor.at is not None and SPACE.reaches(actor, target))
        areas = self._distance(target)
        yield range_shift(blow.gear, int(areas))
        yield Term("rain", -prevails(self.rain, options.rain))
        yield Term("fog", -prevails(self.fog, options.fog))
        yield Term("night", -prevails(self.night, options.night))
        yield nearness_shift(actor, target, areas, adjacent=adjacent, in_melee=self.in_melee)

    def outcome(self, blow: Blow, target: Character, color: Color) -> kit.Steps[None]:
        actor, result = self.actor, COLUMNS[blow.kind].value[color]
        merciful = prevails(self.spare, actor.status.pledge.spare)
        if result is Result.KILL and merciful and actor["karma"] >= KARMA_TO_SPARE:
            result = Result.BULLSEYE
            yield kit.spent(actor, "karma", [Term("sparing", KARMA_TO_SPARE)], rule="spare")
            yield kit.happened("spares", actor, target, rule="spare")
        yield from land(blow, target, result)


@kit.frozen(kw_only=True)
class Throw(Attack):
    """Throw a weapon, as far as Strength carries it."""

    ALIASES: ClassVar[tuple[str, ...]] = ("hurl",)

    @property
    def blow(self) -> Blow:
        gear = self._gear
        if not (isinstance(gear, Weapon) and gear.kind in MUSCLE_POWERED):
            raise kit.Refused("cannot-throw", "Only a blunt or edged weapon can be thrown.")
        return Blow(self.actor, WHEN_THROWN.get(gear.kind, gear.kind), gear)


@kit.frozen(kw_only=True)
class Aim(actions.RoundAction):
    """Spend the whole round aiming, for +1 to a ranged attack on that target in the next."""

    target: Character

    def check(self, scene: Scene) -> None:
        actor = self.actor
        if actor.status.actions_used or actor.status.moved:
            raise kit.Refused("round-begun", f"Aiming takes a full round, and {actor} has used part of this one.")

    @classmethod
    def candidates(cls, scene: Scene, actor: Any) -> Iterable[Self]:
        return [cls(actor=actor, target=foe) for foe in actor.foes if any(not arm.close for arm in actor.sheet.arms)]

    def pay(self) -> kit.Steps[None]:
        yield from kit.loses(self.actor, *c.ending(c.ACTS), c.AIMING)
        yield Acted(self.actor.name, self.actor.actions_left, True, ())

    def run(self, scene: Scene) -> kit.Steps[None]:
        yield kit.gains(self.actor, c.AIMING, by=self.target, rule="aim", until=actions.end_of_round(self.actor, 1))


@kit.frozen(kw_only=True)
class Charge(Strike):
    """Run at a foe and hit with Endurance, the harder for every area of the run-up."""

    ACTIVITIES: ClassVar[tuple[str, ...]] = (kit.MOVE, kit.ATTACK)
    HALVES_MOVEMENT: ClassVar[bool] = False

    target: Character
    distance: Distance = None
    speed: Annotated[Areas | None, Alias("velocity"), "In areas a round; by default, the run-up."] = None
    down: Annotated[bool, Alias("downward"), "Straight down, in a fight without positions."] = False
    with_: Means = None
    doors: Doors = 0
    turn: Degrees = 0
    dive: Floors = 0

    @property
    def route(self) -> Route:
        actor, here, there = self.actor, self.actor.at, self.target.at
        gait = routes.gait(actor, self.with_)
        if here is None or there is None:
            rest_of_the_way = max(Fraction(0), (self.speed or 0) - actor.status.speed)
            areas = rest_of_the_way if self.distance is None else self.distance
            return Route(actor, gait, areas, None, self.doors, self.turn, self.dive)
        end = Point(there.x, there.y, here.z) if gait.grounded and there.z > here.z else there
        areas = Fraction(0) if SPACE.reaches(actor, self.target) else SPACE.between(here, end)
        whole = Route(actor, gait, areas, end if areas else here, self.doors, self.turn, self.dive)
        short = whole.as_far_as_allowed()
        return short if short.end and SPACE.between(short.end, there) <= REACH else whole

    @property
    def _downward(self) -> bool:
        here, there = self.actor.at, self.target.at
        if here is None or there is None:
            return self.down
        return here.z > there.z and SPACE.between(Point(here.x, here.y), Point(there.x, there.y)) <= REACH

    def check_line(self, scene: Scene) -> None:
        routes.gait(self.actor, self.with_)  # refuses a means of moving that the fighter lacks
        super().check_line(scene)

    def check(self, scene: Scene) -> None:
        actor, route, there = self.actor, self.route, self.target.at
        if there and (self.distance is not None or self.down):
            raise kit.Refused("bad-option", "This fight has positions, which give a charge's distance and direction.")
        if route.areas:
            route.check()
        if there and route.end and SPACE.between(route.end, there) > REACH:
            raise kit.Refused("out-of-reach", f"{self.target} is too high up for a charge on foot.")
        if self.speed is None:
            return
        top = Fraction(route.gait.speed, 2 if route.veers else 1) + route.dive_bonus
        if self.speed > top:
            raise kit.Refused("too-fast", f"{actor}'s top speed is {kit.figure(top)} areas a round, {route.gait.how}.")
        if self.speed and not (route.areas or actor.status.speed):
            raise kit.Refused("too-fast", f"{actor} has no run-up, and so no speed.")

    @classmethod
    def candidates(cls, scene: Scene, actor: Any) -> Iterable[Self]:
        if actor.at is None:
            return [cls(actor=actor, target=foe, distance=Fraction(1)) for foe in actor.foes]
        return [cls(actor=actor, target=foe) for foe in actor.foes if not SPACE.reaches(actor, foe)]

    def ability(self, blow: Blow) -> Ability:
        return Ability.ENDURANCE

    def challenge(self, blow: Blow, target: Character) -> Sequence[Term]:
        return charge_opposition(target)

    def take(self, scene: Scene) -> kit.Steps[None]:
        """The run-up comes before the action is paid, since coming to blows stops the charger."""
        actor, route = self.actor, self.route
        best = BEST_RUN_UP_DOWNWARD if self._downward else BEST_RUN_UP
        if route.areas:
            yield from route.travel()
        run_up = max(Fraction(0), actor.status.speed)
        yield from self.pay()
        blow = Blow(actor, speed=run_up if self.speed is None else self.speed)
        yield from self.exchange(blow, [Term("run-up", min(int(run_up), best))])
