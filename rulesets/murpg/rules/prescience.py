"""Prescience: moving stones to defense after seeing everyone else's."""

from typing import Annotated, ClassVar

from fightlog.engine import kit
from fightlog.engine.kit import Between, Mark, Refused, Title, evolve, frozen
from fightlog.rulesets.murpg.events import Foreseen
from fightlog.rulesets.murpg.fighter import Character, Scene
from fightlog.rulesets.murpg.powers.kinds import PowerKind
from fightlog.rulesets.murpg.rules.allowance import gives_no_defense
from fightlog.rulesets.murpg.rules.control import controller
from fightlog.rulesets.murpg.status import Kind


def _movable(actor: Character) -> list[int]:
    """The actions that have stones to give. An ability's are its cost, and a barrier's already defend."""
    plans = enumerate(actor.exposed)
    fitting = [(at, plan) for at, plan in plans if plan.stones and plan.kind not in (Kind.USE, Kind.FIELD)]
    return [at for at, plan in fitting if not gives_no_defense(actor, plan)]


def prescient(actor: Character) -> bool:
    return actor.sheet.power(PowerKind.PRESCIENCE) is not None and actor.standing and not controller(actor)


@frozen(kw_only=True)
class Foresee(kit.Action[Character]):
    """Move stones from an exposed action to defense, at no loss."""

    WHEN: ClassVar[str] = "It takes Prescience, and comes after the stones are exposed and before actions resolve."

    stones: Annotated[int | None, Between(1, 100), Mark.MAIN, "By default, all that the action has."] = None
    action: Annotated[
        int | None, Between(1, 10), Title("Action number"), "Which of your actions; by default, the first with stones."
    ] = None

    def event(self) -> Foreseen:
        actor = self.actor
        index = next((at for at in _movable(actor) if self.action in (None, at + 1)), None)
        if index is None or (self.stones or 0) > actor.exposed[index].stones:
            raise Refused("too-few-stones", f"{actor} has no such stones to move to defense.")
        plan = actor.exposed[index]
        stones = self.stones or plan.stones
        if 0 < plan.stones - stones < len(plan.targets) and plan.split:
            raise Refused(
                "bad-split", "A split attack keeps at least 1 paid stone against each target, or none at all."
            )
        moved = evolve(plan, stones=plan.stones - stones, defense=plan.defense + stones)
        return Foreseen(actor.name, index, moved, stones, "prescience")

    def check(self, scene: Scene) -> None:
        self.event()

    def run(self, scene: Scene) -> kit.Steps[None]:
        yield self.event()

    @classmethod
    def form_rules(cls, scene: Scene, actor: Character) -> kit.FormRules:
        stones = {at + 1: actor.exposed[at].stones for at in _movable(actor)}
        return kit.FormRules(choices={"action": list(stones)}, bounds={"stones": (1, max(stones.values(), default=1))})


def offer_foresight(scene: Scene) -> kit.Steps[None]:
    """To those who are attacked. A question would give a hidden fighter's power away, so such a one speaks unasked."""
    for actor in [each for each in scene.actors if prescient(each) and not each.fighter.role.hidden]:
        plans = [plan for foe in actor.standing_foes for plan in foe.exposed]
        if any(actor.name in plan.targets or plan.kind is Kind.AREA for plan in plans):
            answer = yield from kit.ask(kit.Ask(actor, "foresee", [Foresee]))
            if isinstance(answer, Foresee):
                yield answer.event()
