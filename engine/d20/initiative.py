"""Initiative: rolled once by each fighter, at the start or on joining."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Any

from attrs import frozen

from fightlog.engine.authoring.outcomes import happened, nonzero
from fightlog.engine.authoring.requests import Result, Roll, Steps, roll_all
from fightlog.engine.authoring.scene import AnyActor
from fightlog.engine.d20.clock import Counted, D20Scene, Place, Placed
from fightlog.engine.d20.places import announce
from fightlog.engine.mechanics.groups import teams
from fightlog.events.values import Term, tally

ROLL = "initiative"


@frozen
class Initiative:
    """What a fighter adds to the d20, and the number that wins a tie."""

    modifiers: Sequence[Term]
    tiebreak: int
    count: int | None = None
    """What the GM has fixed beforehand, in place of the roll."""


InitiativeOf = Callable[[Any], Initiative | None]
"""None for something that never has a turn, such as a vehicle. It has no place, and stands last in the order."""


def _roll(actors: Sequence[AnyActor]) -> Steps[dict[AnyActor, Result]]:
    rolling = teams(actors)
    results = yield from roll_all([Roll(ROLL, first, 1, 20, shared_with=rest) for first, *rest in rolling])
    return {actor: dice for team, dice in zip(rolling, results, strict=True) for actor in team}


def _count(actors: Sequence[AnyActor], initiative: InitiativeOf) -> Steps[None]:
    counted = {actor: own for actor in actors if (own := initiative(actor))}
    dice = yield from _roll([actor for actor, own in counted.items() if own.count is None])
    for actor, own in counted.items():
        terms = (*dice[actor].terms, *nonzero(*own.modifiers)) if own.count is None else (Term("ruling", own.count),)
        yield Counted(actor.name, terms, tally(terms), own.tiebreak, ROLL)


def _ranked(scene: D20Scene, scores: Mapping[str, Any]) -> Steps[list[str]]:
    """Highest first. Those who are level roll off."""
    ranked: list[str] = []
    for _, group in groupby(sorted(scores, key=scores.__getitem__, reverse=True), key=scores.__getitem__):
        names = list(group)
        if len(level := teams([scene[name] for name in names])) > 1:
            yield happened("roll-off", level[0][0], level[1][0], rule="roll-off")
            results = yield from _roll([scene[name] for name in names])
            names = yield from _ranked(scene, {actor.name: dice.total for actor, dice in results.items()})
        ranked += names
    return ranked


def roll_for_all(scene: D20Scene, initiative: InitiativeOf) -> Steps[None]:
    actors = scene.actors
    yield from _count(actors, initiative)
    counts = scene.clock.counts
    if names := (yield from _ranked(scene, {one.name: counts[one.name] for one in actors if one.name in counts})):
        yield Placed(tuple(Place(name, name, name) for name in names), names[-1])
        yield from announce(scene)
    # Some may have joined while the table was rolling.
    for actor in [actor for actor in scene.actors if actor not in actors]:
        yield from roll_for_newcomer(scene, actor, initiative)


def roll_for_newcomer(scene: D20Scene, actor: AnyActor, initiative: InitiativeOf) -> Steps[None]:
    """A newcomer goes behind all whose count is no lower, and acts this round only if that place is still to come."""
    mates = next(team for team in teams(scene.actors) if actor in team)
    if shared := next(
        (scene.clock.counts[mate.name] for mate in mates if mate.name in scene.clock.counts and mate is not actor), None
    ):
        yield Counted(actor.name, (Term("group", shared[0]),), *shared, ROLL)
    else:
        yield from _count([actor], initiative)
    clock, name = scene.clock, actor.name
    if name not in clock.counts:
        return
    lower = (index for index, place in enumerate(clock.places) if clock.counts[place.rolled_by] < clock.counts[name])
    index = next(lower, len(clock.places))
    places = (*clock.places[:index], Place(name, name, name), *clock.places[index:])
    yield Placed(places, clock.at if scene.round else places[-1].mark)
    yield from announce(scene)
