"""Announcements: what every action has in common, and those that only defend or rest."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from fightlog.engine import kit
from fightlog.engine.kit import Alias, Between, Mark, Refused, evolve, frozen
from fightlog.rulesets.murpg.conditions import TURN_ENDS
from fightlog.rulesets.murpg.events import Announced, Ended
from fightlog.rulesets.murpg.fighter import Character, Scene
from fightlog.rulesets.murpg.powers.gear import Cap, close_combat_cap
from fightlog.rulesets.murpg.rules.holds import HOLDS
from fightlog.rulesets.murpg.status import Kind, Plan, Secrecy

ACTIONS_PER_PANEL = 2

Stones = Annotated[int, Between(0, 100), Mark.SECRET, "The stones that go into the action."]
Defense = Annotated[int, Between(0, 100), Mark.SECRET, Alias("defend"), "More stones, moved from it to defense."]
Level = Annotated[int, Between(0, 100)]


def tied(actor: Character) -> bool:
    others = (other for other in actor.scene.actors if other is not actor and other.known)
    quickness = actor.sheet.quickness
    return any(other.sheet.quickness == quickness and other.standing for other in others)


@frozen(kw_only=True)
class Announcement(kit.TurnAction[Character]):
    """One of the two actions of a panel. It is only noted now: the clock takes its stones, and resolves it."""

    WHEN: ClassVar[str] = "Actions are announced from the slowest fighter to the quickest, before stones are exposed."

    def plan(self) -> Plan:
        raise NotImplementedError

    def cap(self, plan: Plan) -> Cap:
        return Cap(0, self.NAME)

    def check_cost(self, scene: Scene) -> None:
        actor, earlier = self.actor, self.actor.status.plans
        actor.require(kit.ACT, action=self.NAME)
        if len(earlier) >= ACTIONS_PER_PANEL:
            raise Refused("two-actions", f"{actor} has announced two actions, the most that a panel holds; now 'end'.")
        if earlier and Kind.BREATHER in (self.plan().kind, earlier[0].kind):
            raise Refused("breather", "A breather takes the whole panel, with no other action and no stones spent.")

    def check(self, scene: Scene) -> None:
        self.check_stones(self.plan())

    def check_stones(self, plan: Plan) -> None:
        """The last part of `check` for whatever takes stones, since the cap is known only of a sound plan."""
        actor, cap = self.actor, self.cap(plan)
        if plan.stones + plan.defense > cap.stones:
            limit = f"at most {cap.stones} for {actor} ({cap.source})"
            raise Refused("over-cap", f"An action's stones and those moved from it to defense come to {limit}.")
        left = max(0, actor.unspent)
        if plan.cost > left:
            raise Refused("no-energy", f"Stones are paid from energy: that takes {plan.cost}, and {actor} has {left}.")

    def disguise(self) -> str | None:
        return "announce" if tied(self.actor) else None

    def run(self, scene: Scene) -> kit.Steps[None]:
        plan = self.plan()
        yield Announced(self.actor.name, evolve(plan, secrecy=Secrecy.VEILED) if tied(self.actor) else plan)


def splits(actor: Character, cap: int) -> list[tuple[int, int]]:
    """Stones and defense that are worth listing: all in, and about half each."""
    most = min(cap, actor.unspent)
    return [(most - defense, defense) for defense in sorted({0, most // 2}) if most > 0]


@frozen(kw_only=True)
class Guard(Announcement):
    """Put stones from Close Combat into defense. If you are held, they also resist the hold."""

    ALIASES: ClassVar[tuple[str, ...]] = ("defend", "block", "dodge")

    stones: Stones

    def plan(self) -> Plan:
        return Plan(Kind.GUARD, tuple([holder.name for holder in HOLDS.holders(self.actor)[:1]]), defense=self.stones)

    def cap(self, plan: Plan) -> Cap:
        return close_combat_cap(self.actor.sheet)

    @classmethod
    def candidates(cls, scene: Scene, actor: Character) -> Iterator[Self]:
        for stones, _ in splits(actor, close_combat_cap(actor.sheet).stones):
            yield cls(actor=actor, stones=stones)


@frozen(kw_only=True)
class Breather(Announcement):
    """Spend nothing on this page; if nobody attacks you, the next recovery is doubled."""

    ALIASES: ClassVar[tuple[str, ...]] = ("take-a-breather",)

    def plan(self) -> Plan:
        return Plan(Kind.BREATHER)


@frozen(kw_only=True)
class End(kit.Action[Character]):
    """Finish announcing."""

    def run(self, scene: Scene) -> kit.Steps[None]:
        yield Ended(self.actor.name)
        yield from kit.ended_by(self.actor, TURN_ENDS)
