"""Powers that are no attack: those that are switched on and off, Healing, and raising a field."""

from typing import ClassVar

from fightlog.engine import kit
from fightlog.engine.kit import Term
from fightlog.rulesets.marvelous import conditions as c
from fightlog.rulesets.marvelous.events import FieldLoaded, PhaseSwitched
from fightlog.rulesets.marvelous.fighter import Character, Scene
from fightlog.rulesets.marvelous.powers.gear import Power
from fightlog.rulesets.marvelous.powers.kinds import Kind
from fightlog.rulesets.marvelous.powers.ranks import Ability, Color
from fightlog.rulesets.marvelous.rules import feats, snares
from fightlog.rulesets.marvelous.rules.actions import FeatAction, RoundAction

SWITCHES = {Kind.INVISIBILITY: c.INVISIBLE, Kind.PHASING: c.PHASED, Kind.GROWTH: c.GROWN}


@kit.frozen(kw_only=True)
class Switch(kit.TurnAction[Character]):
    """Turn a power on, or off if it is on. It takes no action."""

    power: Power

    def check(self, scene: Scene) -> None:
        if self.power.kind is Kind.PHASING and self.actor.status.phase_switched:
            raise kit.Refused("already-switched", f"{self.actor} can go in or out of phase only once a round.")

    def run(self, scene: Scene) -> kit.Steps[None]:
        actor, state = self.actor, SWITCHES[self.power.kind]
        if state == c.PHASED:
            yield PhaseSwitched(actor.name)
        if actor.has(state):
            yield from kit.loses(actor, state)
        else:
            yield kit.gains(actor, state, rule=str(self.power.kind))
            yield from snares.slip_everything(actor) if state == c.PHASED else ()


@kit.frozen(kw_only=True)
class Heal(FeatAction):
    """Give an adjacent fighter the power's rank in Health, on an Endurance FEAT."""

    NEEDS: ClassVar[tuple[str, ...]] = (c.HANDS, c.TOUCH)

    power: Power
    target: Character

    def check(self, scene: Scene) -> None:
        self.need_reach()
        if self.target.condition(c.MENDED, self.actor):
            raise kit.Refused("already-mended", f"{self.actor} can do no more for {self.target} today.")

    def run(self, scene: Scene) -> kit.Steps[None]:
        actor, patient = self.actor, self.target
        attempt = yield from feats.attempt("healing", actor, Ability.ENDURANCE, self.karma)
        if (yield from attempt.against("healing-power", feats.TYPICAL, feats.action_shifts(actor))) >= Color.GREEN:
            yield kit.healed(
                patient, "health", [Term("power-rank", int(self.power.rank))], rule="healing-power", by=actor
            )
            yield kit.gains(patient, c.MENDED, by=actor, rule="healing-power")


@kit.frozen(kw_only=True)
class RaiseField(RoundAction):
    """Bring back a force field that has overloaded."""

    NEEDS: ClassVar[tuple[str, ...]] = ()

    def check_line(self, scene: Scene) -> None:
        if not self.actor.has(c.FIELD_DOWN):
            raise kit.Refused("field-up", f"{self.actor} has no force field that is down.")

    def run(self, scene: Scene) -> kit.Steps[None]:
        yield from kit.loses(self.actor, c.FIELD_DOWN)
        yield FieldLoaded(self.actor.name, None, 0)
