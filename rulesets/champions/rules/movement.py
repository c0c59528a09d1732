"""Half moves, full moves and getting up."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Self

from fightlog.engine import kit
from fightlog.engine.kit import Alias, Moved, Point, Refused, Steps, evolve, frozen, gains, loses
from fightlog.rulesets.champions.conditions import FLYING, PRONE
from fightlog.rulesets.champions.events import Acted
from fightlog.rulesets.champions.fighter import SPACE, Character, Scene
from fightlog.rulesets.champions.rules.actions import PhaseAction
from fightlog.rulesets.champions.rules.endurance import end_for, pay
from fightlog.rulesets.champions.rules.holds import HOLDS
from fightlog.rulesets.champions.sheet import Amount
from fightlog.rulesets.champions.status import FULL_PHASE

Fly = Annotated[bool | None, "Fly or run. By default, whichever is faster."]


def flies(actor: Character, fly: bool | None) -> bool:
    return actor.sheet.flight > actor.sheet.running if fly is None else fly


def full_move(actor: Character, fly: bool | None = None) -> int:
    return actor.sheet.flight if flies(actor, fly) else actor.sheet.running


def half_move(actor: Character, fly: bool | None = None) -> int:
    return (full_move(actor, fly) + 1) // 2


def check_going(action: PhaseAction, to: Point | None, fly: bool | None) -> None:
    actor = action.actor
    action.need_freedom()
    actor.require(kit.MOVE)
    if not full_move(actor, fly):
        raise Refused("cannot-move", f"{actor} has no {'flight' if flies(actor, fly) else 'running'}.")
    if to and actor.stood is None:
        raise Refused("no-positions", "This fight has no positions; say how many inches instead of to=.")
    if to and actor.stood and to.z > actor.stood.z and not flies(actor, fly):
        raise Refused("cannot-climb", f"{actor} would have to fly to get up there.")


def go(actor: Character, length: int, to: Point | None, fly: bool | None, rule: str) -> Steps[None]:
    """Move of one's own will. Knockback from a tied attack comes on top."""
    flying, stood, at = flies(actor, fly), actor.stood, actor.at
    end = to
    if to and stood and at:
        end = Point(to.x + at.x - stood.x, to.y + at.y - stood.y, to.z + at.z - stood.z)
    yield Moved(actor.name, "flies" if flying else "runs", Fraction(length), end, rule)
    if flying and not actor.has(FLYING, PRONE):
        yield gains(actor, FLYING, rule=rule)
    gained, lost = ([FLYING], []) if flying else ([], [FLYING])
    yield from loses(actor, *lost)
    yield from HOLDS.break_apart(actor)
    yield from actor.change_footing(at=to, gained=gained, lost=lost)


@frozen(kw_only=True)
class Move(PhaseAction):
    """Move toward someone, to a place, or so many inches. Up to half a move leaves half the phase."""

    ALIASES: ClassVar[tuple[str, ...]] = ("run",)
    ACTIVITIES: ClassVar[tuple[str, ...]] = (kit.MOVE,)

    target: Character | None = None
    to: Annotated[Point | None, "Where to, with positions."] = None
    distance: Annotated[Amount | None, Alias("inches"), "How far. Without positions, the default is a half move."] = (
        None
    )
    away: Annotated[bool, "Move away from the target instead."] = False
    fly: Fly = None

    @classmethod
    def candidates(cls, scene: Scene, actor: Any) -> Iterable[Self]:
        if actor.at is None:
            return [cls(actor=actor)]
        return [cls(actor=actor, target=other, away=away) for away in (False, True) for other in scene.actors]

    @property
    def _allowance(self) -> int:
        return (full_move if self.actor.status.half_phases >= FULL_PHASE else half_move)(self.actor, self.fly)

    def _route(self) -> tuple[int, Point | None]:
        start, goal = self.actor.stood, self.target and self.target.stood
        if start and self.to:
            return max(SPACE.between(start, self.to), int(start != self.to)), self.to
        if start is None or goal is None:
            return half_move(self.actor, self.fly) if self.distance is None else self.distance, None
        if not flies(self.actor, self.fly):
            goal = Point(goal.x, goal.y, start.z)
        length = self._allowance if self.distance is None else self.distance
        if self.away:
            return length, kit.away(start, goal, length)
        return SPACE.approach(start, goal, length)

    def check(self, scene: Scene) -> None:
        actor = self.actor
        check_going(self, self.to, self.fly)
        if self.to and (self.target or self.distance is not None or self.away):
            raise Refused("bad-option", "to= says it all; leave out the target, distance= and away=.")
        if self.target is actor or (actor.at and not (self.to or self.target)):
            raise Refused("missing-target", "Say where to move: toward someone else by name, or to=X,Y.")
        length, _ = self._route()
        if length < 1:
            raise Refused("no-move", f"That would not take {actor} anywhere.")
        if length > self._allowance:
            raise Refused("too-far", f'That is {length}", and {actor} can move {self._allowance}" with this phase.')

    def run(self, scene: Scene) -> Steps[None]:
        actor, (length, to) = self.actor, self._route()
        before, left = actor.status.moved, actor.status.half_phases - 1 if length <= half_move(actor, self.fly) else 0
        yield Acted(actor.name, self.stance, left, length)
        yield from go(actor, length, to, self.fly, "move")
        # Two half moves cost what one full move would.
        paid, due = end_for("end-paid", before), end_for("end-for-movement", before + length)
        yield from pay(actor, [due, evolve(paid, value=-paid.value)])


@frozen(kw_only=True)
class Stand(PhaseAction):
    """Get up, with half a phase."""

    ALIASES: ClassVar[tuple[str, ...]] = ("stand-up", "get-up")

    def check(self, scene: Scene) -> None:
        self.need_freedom()
        if not self.actor.was(PRONE):
            raise Refused("not-prone", f"{self.actor} is not prone.")

    def run(self, scene: Scene) -> Steps[None]:
        yield Acted(self.actor.name, self.stance, self.actor.status.half_phases - 1)
        yield from loses(self.actor, PRONE)
        yield from self.actor.change_footing(lost=[PRONE])
