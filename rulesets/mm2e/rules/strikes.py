"""Attack, charge and coup de grace; and attacks that wait for a trigger, or for a Combined Attack."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Self

from fightlog.engine import d20, kit
from fightlog.engine.d20 import Slot
from fightlog.engine.kit import evolve, frozen
from fightlog.rulesets.mm2e import conditions as cond
from fightlog.rulesets.mm2e.events import Readied, Tallied
from fightlog.rulesets.mm2e.fighter import Character, Scene
from fightlog.rulesets.mm2e.powers.feats import Feat
from fightlog.rulesets.mm2e.powers.power import ATTACKS, Effect, Feet, Power
from fightlog.rulesets.mm2e.rules import trade_offs
from fightlog.rulesets.mm2e.rules.actions import (
    Act,
    cost_of,
    require_adjacent,
    require_feat,
    require_no_positions,
    require_other,
    require_usable,
)
from fightlog.rulesets.mm2e.rules.areas import caught, sweep
from fightlog.rulesets.mm2e.rules.attack import (
    assault,
    attack_roll,
    goes_ahead,
    land,
    require_possible,
    waiting_for,
    waiting_swing,
)
from fightlog.rulesets.mm2e.rules.damage import Blow, start_dying
from fightlog.rulesets.mm2e.rules.movement import evade
from fightlog.rulesets.mm2e.rules.swing import Hit, Swing, blow_of
from fightlog.rulesets.mm2e.rules.upkeep import goes_off
from fightlog.rulesets.mm2e.status import Benefit, Trigger, Waiting

_RANKS_APART = 5


@frozen(kw_only=True)
class Aimed(Act):
    """The base of every action with an attack roll."""

    ACTIVITIES: ClassVar[tuple[str, ...]] = (kit.ATTACK,)
    STRENUOUS: ClassVar[bool] = True
    HAS_SAVE: ClassVar[bool] = False

    target: Character
    with_: Annotated[str, kit.Alias("power"), kit.Alias("weapon")] | None = None
    range: Annotated[Feet, "In feet, in a fight without positions."] | None = None
    power_attack: int = 0
    accurate_attack: int = 0
    all_out_attack: int = 0
    defensive_attack: int = 0
    take_10: Annotated[bool, kit.Alias("take10")] = False

    @classmethod
    def suits(cls, power: Power) -> bool:
        return power.unarmed

    @classmethod
    def candidates(cls, scene: Scene, actor: Character) -> Iterable[Self]:
        names = [
            None if power.unarmed else power.name for power in actor.powers if cls.suits(power) and not power.linked
        ]
        return [cls(actor=actor, target=foe, with_=name) for foe in actor.foes for name in names]

    @property
    def swing(self) -> Swing:
        return Swing(self.actor, self.target, self.actor.power(self.with_), self.range, take_10=self.take_10)

    @property
    def shifts(self) -> trade_offs.Shifts:
        amounts = (self.power_attack, self.accurate_attack, self.all_out_attack, self.defensive_attack)
        return {kind: amount for kind, amount in zip(trade_offs.FEATS, amounts, strict=True) if amount}

    def check(self, scene: Scene) -> None:
        swing = self.swing
        if not self.suits(swing.power):
            fitting = kit.listing(power.name for power in self.actor.powers if self.suits(power))
            raise kit.Refused("wrong-power", f"{self.actor} cannot {self.NAME} with {swing.power}; use {fitting}.")
        self.check_aim(swing)
        if shifts := self.shifts:
            if not swing.needs_roll:
                raise kit.Refused("trade-off-no-roll", "This attack has no attack roll, so it allows no trade-off.")
            trade_offs.require_allowed(self.actor, shifts, swing.power, has_save=self.HAS_SAVE)
        # Against a hidden foe who turns out to be no minion, the die is rolled after all.
        if self.take_10 and (self.actor.sheet.minion or (self.target.open_book and not self.target.sheet.minion)):
            raise kit.Refused("no-take-10", "Only a fighter who is no minion may take 10, and only against a minion.")

    def check_aim(self, swing: Swing) -> None:
        require_possible(swing)

    def run(self, scene: Scene) -> kit.Steps[None]:
        swing = self.swing
        yield from trade_offs.declare(self.actor, self.shifts)
        yield from self.strike(swing)

    def strike(self, swing: Swing) -> kit.Steps[None]:
        raise NotImplementedError


@frozen(kw_only=True)
class Harming(Aimed):
    """The base of those that the target saves against."""

    HAS_SAVE: ClassVar[bool] = True

    lethal: bool | None = None
    spare: Annotated[bool, "A minion takes the result that is rolled, not the worst."] = False
    into_melee: Annotated[bool, "Without positions: an ally is in melee with the target."] = False
    stunning: Annotated[bool, kit.Alias("stunning_attack"), "Stunning Attack, in place of damage."] = False

    @classmethod
    def suits(cls, power: Power) -> bool:
        return power.effect in ATTACKS

    @property
    def power(self) -> Power:
        return self.actor.power(self.with_)

    @property
    def swing(self) -> Swing:
        power = self.power
        lethal = power.lethal if self.lethal is None else self.lethal
        return Swing(
            self.actor,
            self.target,
            power,
            self.range,
            lethal,
            self.spare,
            self.take_10,
            (),
            self.into_melee,
            self.stunning,
        )

    @property
    def cost(self) -> Slot:
        """A power that takes less than a standard action is still used once a turn."""
        if not (self.actor.revised and self.with_):
            return self.COST
        cost = cost_of(self.power, self.COST)
        if cost is not Slot.FULL and not isinstance(self, Attack):
            return self.COST
        return self.COST if cost is not Slot.FULL and self.actor.did("quick attack") else cost

    def run(self, scene: Scene) -> kit.Steps[None]:
        if self.cost in (Slot.MOVE, Slot.FREE):
            yield Tallied(self.actor.name, "quick attack", scene.round)
        yield from super().run(scene)

    def check(self, scene: Scene) -> None:
        super().check(scene)
        power = self.swing.power
        if self.stunning:
            require_feat(self.actor, Feat.STUNNING_ATTACK)
            if not (power.melee and power.effect is Effect.DAMAGE):
                raise kit.Refused("wrong-power", "A Stunning Attack takes the place of melee damage.")
        if power.area and not isinstance(self, Attack):
            raise kit.Refused("wrong-power", f"{power} covers an area, so it is used by attack or area.")
        hold = self.actor.hold_on(self.target)
        if hold and not hold.power and hold.round == scene.round and not self.actor.pushes(Benefit.STANDARD):
            raise kit.Refused("just-grappled", "In the round of the grab, attacking the held foe takes a Surge.")


@frozen(kw_only=True)
class Attack(Harming):
    """Attack, unarmed or with a power or weapon: attack Anvil with=Blast power_attack=2."""

    ALIASES: ClassVar[tuple[str, ...]] = ("punch", "strike", "shoot", "squeeze")

    evade: Annotated[bool, kit.Alias("evasive"), "Simultaneous Task: evasive maneuvers as well."] = False

    def check_aim(self, swing: Swing) -> None:
        require_possible(swing)
        if swing.power.area and not swing.power.targeted and self.shifts:
            raise kit.Refused("trade-off-no-roll", "This attack has no attack roll, so it allows no trade-off.")
        if self.evade and not self.actor.has_mounted(swing.power):
            raise kit.Refused("not-mounted", "Simultaneous Task joins evasive maneuvers to a vehicle's own weapon.")

    def strike(self, swing: Swing) -> kit.Steps[None]:
        if self.evade:
            yield from evade(self.actor, while_firing=True)
        if swing.power.area:
            yield from sweep(swing, caught(self.actor, swing.power, [self.target]))
        else:
            yield from assault(swing)


@frozen(kw_only=True)
class CoupDeGrace(Harming):
    """Finish an adjacent, helpless foe, with a critical hit that needs no roll."""

    ALIASES: ClassVar[tuple[str, ...]] = ("coup", "coup-de-grâce")
    COST: ClassVar[Slot] = Slot.FULL

    def check_aim(self, swing: Swing) -> None:
        if self.target.may(cond.DEFEND) or self.actor.hold_on(self.target):
            raise kit.Refused(
                "not-helpless", "A coup de grace needs a helpless target, whom the attacker is not holding."
            )
        if self.shifts or self.take_10 or self.range is not None:
            raise kit.Refused("no-roll", "A coup de grace has no attack roll, so no trade-off, range or take 10.")
        require_adjacent(self.actor, self.target, "A coup de grace")
        require_possible(swing)

    def strike(self, swing: Swing) -> kit.Steps[None]:
        if (yield from goes_ahead(swing)):
            hit = Hit.CRITICAL if swing.may_be_critical else Hit.HIT
            yield from land(swing, hit, evolve(blow_of(swing), shifts=(), coup_de_grace=True))


@frozen(kw_only=True)
class Combine(Harming):
    """Hold an attack until an ally leads a Combined Attack on the same target."""

    STRENUOUS: ClassVar[bool] = False

    @property
    def trigger(self) -> Trigger:
        return Trigger.COMBINED

    def check_aim(self, swing: Swing) -> None:
        require_other(self.actor, self.target)
        require_usable(self.actor, swing.power, self.target)
        require_no_positions(self.actor, "range", self.range)
        if self.actor.status.waiting or self.take_10:
            raise kit.Refused("cannot-wait", "A fighter holds one attack at a time, and cannot take 10 on it.")

    def strike(self, swing: Swing) -> kit.Steps[None]:
        waiting = Waiting(self.trigger, self.target.name, swing.power.name, swing.range, swing.lethal, swing.spare)
        yield Readied(self.actor.name, waiting)


@frozen(kw_only=True)
class Ready(Combine):
    """Hold an attack until the target attacks, or has moved: ready Anvil when=moves."""

    when: Annotated[Trigger, kit.Alias("trigger")] = Trigger.ATTACKS

    @property
    def trigger(self) -> Trigger:
        return self.when


def _alike(swings: list[Swing]) -> bool:
    ranks = [kit.tally(each.actor.rank(each.power)) for each in swings]
    return len({each.power.resisted_by for each in swings}) == 1 and max(ranks) - min(ranks) <= _RANKS_APART


def _force(hit: Hit, blow: Blow) -> int:
    return kit.tally((*blow.rank, *blow.shifts)) + 5 * (hit is Hit.CRITICAL)


@frozen(kw_only=True)
class CombinedAttack(Harming):
    """Attack together with the allies who are waiting to `combine` on this target."""

    def _allies(self) -> list[Character]:
        waiting = waiting_for(self.target, Trigger.COMBINED)
        return [each for each in waiting if each.side == self.actor.side and each is not self.actor]

    def _partners(self) -> list[Swing]:
        return [swing for ally in self._allies() if (swing := waiting_swing(ally))]

    def check_aim(self, swing: Swing) -> None:
        require_possible(swing)
        all_known = all(ally.open_book for ally in self._allies())
        if all_known and not any(_alike([swing, partner]) for partner in self._partners()):
            raise kit.Refused(
                "nobody-to-combine",
                f"A Combined Attack needs an ally who waits to combine on {self.target}, in range, "
                "with the same saving throw and within 5 ranks.",
            )

    def strike(self, swing: Swing) -> kit.Steps[None]:
        if not (yield from goes_ahead(swing)):
            return
        swings = yield from self._gather(swing)
        overreaching = [each.actor for each in swings[1:] if each.actor.has(cond.DISABLED)]
        hits = []
        for each in swings:
            if each is not swing and not (yield from goes_off(each.actor, each.power)):
                continue
            if (hit := (yield from attack_roll(each))) is not Hit.MISS:
                hits.append((each, hit, blow_of(each)))
        if hits:
            best, hit, blow = max(hits, key=lambda each: _force(*each[1:]))
            yield from land(best, hit, evolve(blow, allies=len(hits) - 1))
        for ally in overreaching:
            yield from start_dying(ally, "strenuous")

    def _gather(self, lead: Swing) -> kit.Steps[list[Swing]]:
        """Those who join act on the leader's initiative from now on. The others go on waiting."""
        swings = [lead]
        for partner in self._partners():
            if _alike([*swings, partner]):
                swings.append(partner)
                yield kit.happened("combines", partner.actor, self.actor, rule="combined-attack")
                yield Readied(partner.actor.name, None)
                yield from d20.move_after(partner.actor, self.actor)
        return swings
