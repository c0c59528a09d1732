"""The page: recovery, announcing, exposing, resolving, final effects."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from fightlog.engine import kit
from fightlog.engine.kit import evolve, frozen
from fightlog.rulesets.murpg.conditions import BREATHER, PAGE_ENDS
from fightlog.rulesets.murpg.events import BeatResolved, Exposed, StepReached, Unveiled
from fightlog.rulesets.murpg.fighter import ENERGY, HEALTH, Character, Scene
from fightlog.rulesets.murpg.rules.actions import Breather, End, Guard
from fightlog.rulesets.murpg.rules.changing import Change, offer_change
from fightlog.rulesets.murpg.rules.damage import fit_cap, recover
from fightlog.rulesets.murpg.rules.grappling import Escape, Grapple, Release, grab, release, struggle
from fightlog.rulesets.murpg.rules.movement import Move, move
from fightlog.rulesets.murpg.rules.objects import Break, Throw, break_thing, throw
from fightlog.rulesets.murpg.rules.order import queue_up, reorder
from fightlog.rulesets.murpg.rules.strikes import Retrieve, Shoot, Strike, attack, retrieve
from fightlog.rulesets.murpg.rules.tasks import Task, attempt
from fightlog.rulesets.murpg.rulings import Modifier
from fightlog.rulesets.murpg.sheet import Changes
from fightlog.rulesets.murpg.status import Beat, Kind, Plan, Secrecy, Step

PANEL = (Strike, Shoot, Guard, Grapple, Escape, Release, Throw, Break, Task, Move, Retrieve, Breather, End)

RESOLVERS: dict[Kind, Callable[[Scene, Character, int], kit.Steps[None]]] = {
    Kind.STRIKE: attack,
    Kind.SHOOT: attack,
    Kind.THROW: throw,
    Kind.GRAB: grab,
    Kind.HOLD: struggle,
    Kind.ESCAPE: struggle,
    Kind.GUARD: struggle,
    Kind.RELEASE: release,
    Kind.BREAK: break_thing,
    Kind.TASK: attempt,
    Kind.MOVE: move,
    Kind.RETRIEVE: retrieve,
}
"""Each takes the scene as it is now, the fighter as the beat found them, and the index of the action."""


@frozen(kw_only=True)
class Resolve(kit.GmAction):
    """Add no more modifiers, and let the actions resolve."""

    RULING: ClassVar[bool] = False
    WHEN: ClassVar[str] = "Actions resolve after everyone has announced."

    def run(self, scene: Scene) -> kit.Steps[None]:
        yield from queue_up(scene)


MODIFIERS = kit.Turn(None, (Modifier, Resolve), Resolve, kind=kit.PromptKind.CHOICE, name="modifiers")


def _announcing(scene: Scene) -> tuple[list[Character], list[Character]]:
    """The slowest of those who have yet to announce; and those whose tie is over but whose intent is still veiled."""
    waiting: dict[int, list[Character]] = {}
    veiled = []
    for actor in scene.actors:
        status = actor.status
        if not status.announced and actor.standing:
            waiting.setdefault(actor.sheet.quickness, []).append(actor)
        elif any(plan.secrecy is Secrecy.VEILED for plan in status.plans) and actor.standing:
            veiled.append(actor)
    if not waiting:
        return [], []
    slowest = min(waiting)
    return waiting[slowest], [actor for actor in veiled if actor.sheet.quickness < slowest]


def turns(scene: Scene) -> Sequence[kit.Turn]:
    step = scene.clock.step
    if step is Step.ANNOUNCING:
        up, veiled = _announcing(scene)
        return () if veiled else [kit.Turn(actor, PANEL, End, bool(actor.status.plans)) for actor in up]
    if step is Step.EXPOSED and scene.options.modifiers and any(actor.standing for actor in scene.actors):
        return (MODIFIERS,)
    return ()


def out_of_turn(scene: Scene, actor: Character) -> Sequence[type[kit.Deed]]:
    may_change = scene.clock.step is Step.EXPOSED and scene.options.changes is not Changes.NEVER
    return (Change,) if may_change and actor.standing else ()


def advance(scene: Scene) -> kit.Steps[None]:
    clock = scene.clock
    if clock.step is Step.ANNOUNCING:
        _, veiled = _announcing(scene)
        for actor in veiled:
            yield Unveiled(actor.name, _with_secrecy(actor, Secrecy.SEALED), "tie")
        if not veiled:
            yield from _expose(scene)
    elif clock.step is Step.EXPOSED:
        yield from queue_up(scene)
    elif clock.queue:
        yield from _resolve(scene, clock.queue[0])
    else:
        yield from _turn_the_page(scene)


def _with_secrecy(actor: Character, secrecy: Secrecy) -> tuple[Plan, ...]:
    return tuple([evolve(plan, secrecy=secrecy) for plan in actor.status.plans])


def _expose(scene: Scene) -> kit.Steps[None]:
    yield StepReached(Step.EXPOSED)
    for actor in [scene[name] for name in scene.order]:
        plans = actor.status.plans
        if plans and actor.standing:
            yield Exposed(actor.name, _with_secrecy(actor, Secrecy.EXPOSED))
            if costs := [kit.Term(plan.kind.value, plan.cost) for plan in plans if plan.cost]:
                yield kit.spent(actor, ENERGY, costs, rule="expose")
            if plans[0].kind is Kind.BREATHER:
                yield kit.gains(actor, BREATHER, rule="breather")


def _resolve(scene: Scene, beat: Beat) -> kit.Steps[None]:
    for slot in beat:
        yield from offer_change(scene, scene[slot.fighter], slot.action)
    start = scene.frozen()
    for name in dict.fromkeys(slot.fighter for slot in beat):
        if not start[name].standing and start[name].present:
            yield kit.happened("too-late", start[name], rule="wasted")
    for slot in beat:
        actor = start[slot.fighter]
        if actor.standing:
            yield from RESOLVERS[actor.exposed[slot.action].kind](scene, actor, slot.action)
    yield BeatResolved()


def _turn_the_page(scene: Scene) -> kit.Steps[None]:
    first = not scene.round
    yield from kit.expire(scene, kit.Edge.END)
    for actor in scene.actors if scene.round else ():
        yield from kit.ended_by(actor, PAGE_ENDS)
    yield from reorder(scene)
    yield kit.RoundStarted(scene.round + 1)
    yield StepReached(Step.ANNOUNCING)
    for actor in scene.actors:
        if first and actor[HEALTH] < actor.maximum(HEALTH):
            yield from fit_cap(actor)  # wounds from an earlier fight
        yield from recover(actor)
