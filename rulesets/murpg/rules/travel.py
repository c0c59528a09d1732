"""Flying, teleporting, and going intangible or invisible. All but a teleport hold from the exposing, for the page."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from fightlog.engine import kit
from fightlog.engine.kit import Between, Mark, frozen
from fightlog.rulesets.murpg.conditions import SNARED
from fightlog.rulesets.murpg.fighter import Character, Scene
from fightlog.rulesets.murpg.powers.kinds import PowerKind
from fightlog.rulesets.murpg.rules.actions import Destination
from fightlog.rulesets.murpg.rules.allowance import room
from fightlog.rulesets.murpg.rules.gear import power_cap
from fightlog.rulesets.murpg.rules.holds import HOLDS
from fightlog.rulesets.murpg.rules.movement import ANYWHERE, check_route, pace, walk
from fightlog.rulesets.murpg.rules.powered import Powered
from fightlog.rulesets.murpg.status import Kind, Plan


@frozen(kw_only=True)
class _Switched(Powered):
    """One stone is enough for it."""

    stones: Annotated[int, Between(1, 100), Mark.SECRET, Mark.MAIN, "The stones that go into the action."] = 1

    @classmethod
    def candidates(cls, scene: Scene, actor: Character) -> Iterator[Self]:
        return (cls(actor=actor, with_=power.name) for power in cls.powers(actor))

    @classmethod
    def form_rules(cls, scene: Scene, actor: Character) -> kit.FormRules:
        return super().form_rules(scene, actor).plus(bounds={"stones": (1, cls.most_stones(actor))})


@frozen(kw_only=True)
class _Journey(_Switched):
    ACTIVITIES: ClassVar[tuple[str, ...]] = (kit.MOVE,)

    target: Character | None = None
    to: Destination = None

    def check(self, scene: Scene) -> None:
        plan = self.plan()
        if self.target or self.to:
            check_route(self.actor, plan)
        self.check_stones(plan)

    @classmethod
    def candidates(cls, scene: Scene, actor: Character) -> Iterator[Self]:
        for power in cls.powers(actor):
            for target in (None, *(actor.standing_foes if actor.at else ())):
                yield cls(actor=actor, target=target, with_=power.name)

    @classmethod
    def form_rules(cls, scene: Scene, actor: Character) -> kit.FormRules:
        return super().form_rules(scene, actor).plus(apart=[("target", "to")])


@frozen(kw_only=True)
class Fly(_Journey):
    """Stay in the air for this page, and go 3 steps for each stone toward a fighter or a place, if you name one."""

    KINDS: ClassVar[tuple[PowerKind, ...]] = (PowerKind.FLIGHT, PowerKind.BLASTING)

    def plan(self) -> Plan:
        return self.draft(Kind.FLY, to=self.to)

    @classmethod
    def form_rules(cls, scene: Scene, actor: Character) -> kit.FormRules:
        steps = [pace(power) * room(actor, power_cap(actor.sheet, power)) for power in cls.powers(actor)]
        return super().form_rules(scene, actor).plus(reach=max(steps, default=0))


@frozen(kw_only=True)
class Teleport(_Journey):
    """Leave any hold or snare, and appear at a place or next to a fighter, if you name one."""

    KINDS: ClassVar[tuple[PowerKind, ...]] = (PowerKind.TELEPORTATION,)

    @property
    def activities(self) -> tuple[str, ...]:
        """A snare does not stop it, but an effect that forbids moving does."""
        return self.ACTIVITIES if self.actor.may(kit.MOVE) or rooted(self.actor) else ()

    def plan(self) -> Plan:
        return self.draft(Kind.TELEPORT, to=self.to)


@frozen(kw_only=True)
class Phase(_Switched):
    """Be intangible for this page: only mental and magical attacks pass, either way."""

    ALIASES: ClassVar[tuple[str, ...]] = ("phase-shift",)
    KINDS: ClassVar[tuple[PowerKind, ...]] = (PowerKind.PHASE_SHIFT,)

    def plan(self) -> Plan:
        return self.draft(Kind.PHASE)


@frozen(kw_only=True)
class Vanish(_Switched):
    """Be invisible for this page."""

    KINDS: ClassVar[tuple[PowerKind, ...]] = (PowerKind.INVISIBILITY,)

    def plan(self) -> Plan:
        return self.draft(Kind.VANISH)


def rooted(actor: Character) -> bool:
    return any(kit.MOVE in each.effect.cannot for each in actor.active_effects)


def slip_free(actor: Character) -> Iterator[kit.Event]:
    yield from HOLDS.break_apart(actor)
    yield from kit.loses(actor, SNARED)


def teleport(scene: Scene, traveler: Character, action: int) -> kit.Steps[None]:
    plan, actor = traveler.exposed[action], scene[traveler.name]
    if not plan.stones:
        return
    yield from slip_free(actor)
    if goal := plan.to or (scene[plan.targets[0]].at if plan.targets else None):
        if plan.to:
            yield kit.Moved(actor.name, "teleports", None, goal, "teleport")
        else:
            yield from walk(actor, goal, ANYWHERE, "teleports", short=1)
