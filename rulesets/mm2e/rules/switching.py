"""Turning powers on and off, and keeping a mind under control."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from fightlog.engine import kit
from fightlog.engine.d20 import Slot
from fightlog.engine.kit import frozen
from fightlog.rulesets.mm2e import conditions as cond
from fightlog.rulesets.mm2e.events import Fogged, Switched, Tallied
from fightlog.rulesets.mm2e.fighter import SPACE, Character, Scene
from fightlog.rulesets.mm2e.powers.items import blinds
from fightlog.rulesets.mm2e.powers.power import Duration, Effect, Power, step
from fightlog.rulesets.mm2e.rules.actions import (
    LaterAct,
    PowerName,
    longest_range,
    own_power,
    power_names,
    require_calm,
    require_positions,
)
from fightlog.rulesets.mm2e.rules.checks import concentrates
from fightlog.rulesets.mm2e.rules.control import CONCENTRATED, can_be_switched, let_go, must_concentrate, struggle
from fightlog.rulesets.mm2e.rules.holds import HOLDS
from fightlog.rulesets.mm2e.rules.lasting import affliction
from fightlog.rulesets.mm2e.rules.snares import set_free
from fightlog.rulesets.mm2e.rules.upkeep import bring_up, goes_off, require_within_reach
from fightlog.rulesets.mm2e.status import Fog


@frozen(kw_only=True)
class _Switch(LaterAct):
    COST: ClassVar[Slot] = Slot.FREE

    with_: Annotated[PowerName, "The power."]

    @classmethod
    def changes(cls, actor: Character, power: Power) -> bool:
        """Whether there is anything to switch."""
        raise NotImplementedError

    @classmethod
    def candidates(cls, scene: Scene, actor: Character) -> Iterable[Self]:
        return [cls(actor=actor, with_=power.name) for power in actor.sheet.powers.each]

    @classmethod
    def form_rules(cls, scene: Scene, actor: Character) -> kit.FormRules:
        return kit.FormRules(
            choices={"with": [each.name for each in actor.sheet.powers.each if cls.changes(actor, each)]}
        )

    @property
    def power(self) -> Power:
        return self.actor.power(self.with_)

    def check(self, scene: Scene) -> None:
        if self.actor.did(f"switched {self.power}"):
            raise kit.Refused("once-a-round", f"{self.power} is turned on or off once a round.")

    def flip(self, *, on: bool) -> Iterator[kit.Event]:
        yield Switched(self.actor.name, self.power.name, on)
        yield Tallied(self.actor.name, f"switched {self.power}", self.actor.scene.round)


@frozen(kw_only=True)
class Activate(_Switch):
    """Turn a power on, or set its array to it.

    As in: activate with="Force Field".
    """

    ALIASES: ClassVar[tuple[str, ...]] = ("switch",)

    @classmethod
    def changes(cls, actor: Character, power: Power) -> bool:
        ready = actor.is_on(power) if can_be_switched(power) else actor.is_live(power)
        return not ready and power.effect is not Effect.OBSCURE

    def check(self, scene: Scene) -> None:
        actor, power = self.actor, self.power
        super().check(scene)
        require_within_reach(actor, power)
        if not self.changes(actor, power):
            raise kit.Refused("already-on", f"There is nothing to turn on in {power}.")
        if power.needs_upkeep:
            require_calm(actor)
        if power.effect is Effect.INSUBSTANTIAL and actor.has(*cond.HELD):
            raise kit.Refused("held", f"To leave a hold by {power} takes a check: escape with={power}.")

    def run(self, scene: Scene) -> kit.Steps[None]:
        actor, power = self.actor, self.power
        yield from bring_up(actor, power)
        if not actor.is_on(power):
            yield from self.flip(on=True)
        if power.effect is Effect.INSUBSTANTIAL:
            yield from set_free(actor)
            yield from HOLDS.break_apart(actor) if actor.insubstantial >= 2 else ()


@frozen(kw_only=True)
class Deactivate(_Switch):
    """Turn a power off."""

    @classmethod
    def changes(cls, actor: Character, power: Power) -> bool:
        return can_be_switched(power) and actor.is_on(power) and power.duration is not Duration.PERMANENT

    def check(self, scene: Scene) -> None:
        super().check(scene)
        power = self.power
        if not self.changes(self.actor, power):
            raise kit.Refused("not-on", f"There is nothing to turn off in {power}.")

    def run(self, scene: Scene) -> kit.Steps[None]:
        yield from self.flip(on=False)


@frozen(kw_only=True)
class Obscure(LaterAct):
    """Fill an area with total concealment: around a fighter or a point; without positions, on those named."""

    targets: tuple[Character, ...] = ()
    with_: PowerName | None = None
    at: Annotated[kit.Point, kit.Title("Center"), kit.Mark.MAIN] | None = None

    @classmethod
    def candidates(cls, scene: Scene, actor: Character) -> Iterable[Self]:
        names = [None, *power_names(actor, Effect.OBSCURE)[1:]]
        groups = [(), *((each,) for each in (*actor.foes, *actor.allies, actor))]
        return [cls(actor=actor, targets=group, with_=name) for group in groups for name in names]

    @classmethod
    def form_rules(cls, scene: Scene, actor: Character) -> kit.FormRules:
        powers = [power for power in actor.sheet.powers.by_effect.get(Effect.OBSCURE, ()) if blinds(power)]
        limits = [longest_range(actor, power) for power in powers]
        return kit.FormRules(
            choices={"with": [power.name for power in powers]},
            most_targets=1 if actor.at else None,
            reach=None if None in limits else max(filter(None, limits), default=0),
        )

    def check(self, scene: Scene) -> None:
        actor, power = self.actor, own_power(self.actor, self.with_, Effect.OBSCURE)
        require_calm(actor)
        require_positions(actor, self.at)
        if not blinds(power):
            raise kit.Refused("wrong-power", f"{power} leaves sight alone, so the GM rules on it.")
        limit, center = longest_range(actor, power), self._center
        if center and limit is not None and not SPACE.fits(SPACE.gap(actor, center), limit):
            raise kit.Refused("out-of-range", f"{center} is beyond the {limit} feet that {power} reaches.")

    @property
    def _center(self) -> kit.Point | None:
        return self.at or (*self.targets, self.actor)[0].at

    def run(self, scene: Scene) -> kit.Steps[None]:
        actor, power = self.actor, own_power(self.actor, self.with_, Effect.OBSCURE)
        if (yield from goes_off(actor, power)):
            radius = step(kit.tally(actor.rank(power)) + 1) if power.feet is None else power.feet
            yield Switched(actor.name, power.name, on=True)
            yield Fogged(actor.name, Fog(power.name, self._center, radius, self.target_names or (actor.name,)))


@frozen(kw_only=True)
class Concentrate(LaterAct):
    """Keep up Mind Control for this turn: a standard action, or a move action and a check."""

    quick: Annotated[bool, kit.Alias("move"), kit.Mark.MAIN, "A move action and a Concentration check."] = False

    @property
    def cost(self) -> Slot:
        return Slot.MOVE if self.quick else Slot.STANDARD

    def check(self, scene: Scene) -> None:
        if not must_concentrate(self.actor) or self.actor.did(CONCENTRATED):
            raise kit.Refused("nothing-to-keep", f"{self.actor} has nothing more to concentrate on in this turn.")

    def run(self, scene: Scene) -> kit.Steps[None]:
        if self.quick and not (yield from concentrates(self.actor, 10 + self.actor.ranks(Effect.MIND_CONTROL))):
            yield from let_go(self.actor)
        else:
            yield Tallied(self.actor.name, CONCENTRATED, scene.round)


@frozen(kw_only=True)
class Command(LaterAct):
    """Give a controlled fighter an order for the next turn; one against its nature allows a new contest."""

    COST: ClassVar[Slot] = Slot.MOVE

    target: Character
    against_nature: Annotated[
        int, kit.Between(0, 4), kit.Title("Against its nature"), "The bonus that the GM allows, 1 to 4."
    ] = 0

    def check(self, scene: Scene) -> None:
        if not self.target.condition(cond.CONTROLLED, self.actor):
            raise kit.Refused("not-controlled", f"{self.target} is not under {self.actor}'s control.")

    def run(self, scene: Scene) -> kit.Steps[None]:
        thrall = self.target
        if self.against_nature and (control := affliction(thrall, Effect.MIND_CONTROL)):
            yield from struggle(thrall, control, self.against_nature)
        if thrall.has(cond.CONTROLLED):
            yield kit.gains(thrall, cond.COMMANDED, by=self.actor, rule="mind-control")
