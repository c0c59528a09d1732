"""Delaying: a fighter puts off a whole turn, and takes it between two later ones."""

from collections.abc import Callable
from typing import Any, ClassVar

from attrs import frozen

from fightlog.engine.authoring.actions import Action
from fightlog.engine.authoring.requests import Steps
from fightlog.engine.d20.clock import D20Scene, Delayed, Paused, Phase, Resumed
from fightlog.engine.d20.places import announce, following, index_of, relocate, still_to_come
from fightlog.engine.d20.timing import ending
from fightlog.events.errors import Refused
from fightlog.events.values import Edge


@frozen(kw_only=True)
class Delay(Action[Any]):
    """Put off the whole turn, to take it later with `resume`."""

    def check(self, scene: D20Scene) -> None:
        if scene.clock.spent:
            raise Refused("already-acted", f"Delaying puts off a whole turn, and {self.actor} has used part of it.")
        if scene.clock.resumed:
            raise Refused("already-delayed", f"A turn is delayed only once, and {self.actor} has resumed this one.")

    def run(self, scene: D20Scene) -> Steps[None]:
        yield Delayed(self.actor.name)


@frozen(kw_only=True)
class Resume(Action[Any]):
    """Take the delayed turn now, and keep this place in the order."""

    WHEN: ClassVar[str] = "A fighter who is delaying resumes after another's turn ends, and before the next one acts."

    def run(self, scene: D20Scene) -> Steps[None]:
        clock = scene.clock
        cuts_in = clock.phase is Phase.TURN
        index = index_of(clock.places, clock.at) if cuts_in else following(scene, clock.at)
        yield Resumed(self.actor.name, clock.turn if cuts_in else None)
        yield from relocate(self.actor, index, since=scene.round, at=clock.places[index - 1].mark if index else None)
        yield from announce(scene)


@frozen(kw_only=True)
class KeepWaiting(Action[Any]):
    """Go on delaying."""

    WHEN: ClassVar[str] = "It answers the question whether to resume a delayed turn."

    def run(self, scene: D20Scene) -> Steps[None]:
        yield Paused(tuple(name for name in scene.clock.asking if name != self.actor.name))


def to_ask(scene: D20Scene, eventful: Callable[[Any], bool]) -> tuple[str, ...]:
    """The delayers to ask in this gap, earliest first.

    A lone delayer can cut in unasked, so the clock stops only if going on would change something first.
    """
    clock = scene.clock
    waiting = tuple(name for name in scene.order if name in clock.delaying and name != clock.turn)
    coming = still_to_come(scene)
    if len(waiting) != 1 or not coming or coming[0].fighter in waiting:
        return waiting
    mark, fighter = coming[0].mark, coming[0].fighter
    return waiting if eventful(scene[fighter]) or ending(scene, Edge.START, (mark, fighter), scene.round) else ()


def may_cut_in(scene: D20Scene, name: str) -> bool:
    """Whether another's turn has ended since this fighter delayed, and whoever is up has done nothing yet."""
    clock = scene.clock
    if name not in clock.delaying or clock.phase is not Phase.TURN or clock.acted or clock.resumed:
        return False
    turns = [place.fighter for place in clock.places if place.is_held(scene.round)]
    return clock.turn in turns and turns[turns.index(clock.turn) - 1] != name
