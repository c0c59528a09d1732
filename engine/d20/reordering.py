"""The GM's ruling on the order. A fighter still has one turn in each round."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar

from attrs import evolve, frozen

from fightlog.engine.authoring.actions import GmAction
from fightlog.engine.authoring.form_rules import FormRules
from fightlog.engine.authoring.outcomes import happened
from fightlog.engine.authoring.requests import Steps
from fightlog.engine.authoring.scene import AnyActor
from fightlog.engine.d20.clock import Counted, D20Scene, Phase, Place, Placed, PutOff
from fightlog.engine.d20.places import announce, following, index_of, relocate
from fightlog.events.base import Event
from fightlog.events.errors import Refused
from fightlog.events.fields import Alias
from fightlog.events.values import Term

_RULE = "reorder"


@frozen(kw_only=True)
class Reorder(GmAction):
    """Move a fighter in the order: initiative Anvil count=15, or before=NAME, or after=NAME."""

    NAME: ClassVar[str] = "initiative"
    ALIASES: ClassVar[tuple[str, ...]] = ("reorder", "set-initiative")

    target: AnyActor
    count: Annotated[int | None, Alias("to"), "A new initiative, in place of the total that was rolled."] = None
    before: AnyActor | None = None
    after: AnyActor | None = None

    @classmethod
    def form_rules(cls, scene: D20Scene, actor: None) -> FormRules:
        return FormRules(one_of=[("count", "before", "after")], third_parties=("before", "after"))

    def check(self, scene: D20Scene) -> None:
        other = self.before or self.after
        if [self.count, self.before, self.after].count(None) != 2 or other is self.target:
            raise Refused("bad-option", "Give one of count=N, before=NAME and after=NAME, naming another fighter.")
        for actor in filter(None, (self.target, other)):
            if not _has_place(actor):
                raise Refused("no-place", f"The order is of those who have rolled initiative, and {actor} has not.")

    def secret_options(self) -> Iterable[str]:
        return ("count",) if self.target.fighter.role.hidden else ()

    def run(self, scene: D20Scene) -> Steps[None]:
        if self.before:
            yield from _move(self.target, index_of(scene.clock.places, self.before.name))
        elif self.after:
            index = index_of(scene.clock.places, self.after.name)
            yield from _move(self.target, _first(scene, (at for at, _ in _others(self.target) if at > index)))
        elif self.count is not None:
            yield from recount(self.target, self.count)


def recount(actor: AnyActor, count: int) -> Iterator[Event]:
    """Give a fighter a new initiative, and the place behind all whose count is no lower. Not before the roll."""
    if not _has_place(actor):
        return
    scene: D20Scene = actor.scene
    yield Counted(actor.name, (Term("ruling", count),), count, scene.clock.counts[actor.name][1], _RULE)
    yield from _disown(scene, actor.name)
    counts = scene.clock.counts
    lower = (at for at, place in _others(actor) if counts[place.rolled_by] < counts[actor.name])
    yield from _move(actor, _first(scene, lower), own_count=True)


def _has_place(actor: AnyActor) -> bool:
    return index_of(actor.scene.clock.places, actor.name) >= 0


def _others(actor: AnyActor) -> Iterator[tuple[int, Place]]:
    """Where everyone else will stand in the next round."""
    for at, place in enumerate(actor.scene.clock.places):
        if place.through is None and place.fighter != actor.name and actor.scene[place.fighter].present:
            yield at, place


def _first(scene: D20Scene, indexes: Iterator[int]) -> int:
    return next(indexes, len(scene.clock.places))


def _disown(scene: D20Scene, name: str) -> Iterator[Event]:
    """The places that stood on a fighter's former count stay where they are, and share the count above them."""
    places = list(scene.clock.places)
    above = next((place.rolled_by for place in places if place.rolled_by != name), name)
    for at, place in enumerate(places):
        if place.rolled_by == name:
            places[at] = evolve(place, rolled_by=above)
        above = places[at].rolled_by
    yield Placed(tuple(places), scene.clock.at)


def _move(actor: AnyActor, index: int, *, own_count: bool = False) -> Iterator[Event]:
    """At once, if the fighter's turn and the new place are both still to come, and otherwise from the next round.

    A turn in which nothing has been done counts as still to come, so the order can be mended right after the roll.
    """
    scene: D20Scene = actor.scene
    clock, at = scene.clock, scene.clock.at
    begun = clock.phase is not Phase.TURN or clock.acted or clock.resumed or scene.game.questions
    up = None if begun else clock.turn
    coming = index_of(clock.places, at) if up else following(scene, at)
    due = any(place.fighter == actor.name and place.is_held(scene.round) for place in clock.places[coming:])
    now = due and index >= coming
    if now and up and (up == actor.name or index == coming):
        yield PutOff(up)
        at = clock.places[coming - 1].mark if coming else None
    yield from relocate(actor, index, since=scene.round + (not now), at=at, own_count=own_count)
    yield happened("moves-now" if now else "moves-later", actor, rule=_RULE)
    yield from announce(scene)
