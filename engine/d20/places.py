"""Places in the order: finding them, taking a new one, and clearing away those that nothing needs."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from fightlog.engine.authoring.outcomes import happened
from fightlog.engine.authoring.scene import AnyActor
from fightlog.engine.d20.clock import D20Scene, Place, Placed, Retimed
from fightlog.events.base import Event
from fightlog.events.effects import Ordered
from fightlog.events.values import Edge


def index_of(places: Sequence[Place], mark: str | None) -> int:
    """Where the place with this mark stands, or -1."""
    for index, place in enumerate(places):
        if place.mark == mark:
            return index
    return -1


def following(scene: D20Scene, mark: str | None) -> int:
    """Where the next place of this round stands after that one: past the end, if there is none."""
    places = scene.clock.places
    index = index_of(places, mark) + 1
    while index < len(places) and places[index].since > scene.round:
        index += 1
    return index


def still_to_come(scene: D20Scene) -> Sequence[Place]:
    return scene.clock.places[following(scene, scene.clock.at) :]


def _order(scene: D20Scene) -> tuple[str, ...]:
    """This round's order. Whoever has no place stands last."""
    held = [place.fighter for place in scene.clock.places if place.is_held(scene.round)]
    present = set(scene.order)
    return tuple([name for name in dict.fromkeys([*held, *scene.order]) if name in present])


def announce(scene: D20Scene) -> Iterator[Ordered]:
    yield Ordered(_order(scene))


def relocate(actor: AnyActor, index: int, *, since: int, at: str | None, own_count: bool = False) -> Iterator[Event]:
    """Give a fighter a new place from round `since`. Rounds that are being counted on others stay with the old one.

    The place stands on the count of the one before it, unless it is on the fighter's `own_count`.
    """
    scene: D20Scene = actor.scene
    places, name = list(scene.clock.places), actor.name
    old_mark = _unused_mark(places)
    for position, place in enumerate(places):
        if place.fighter == name and (place.through is None or place.through >= since):
            places[position] = evolve(place, mark=old_mark if place.mark == name else place.mark, through=since - 1)
    places.insert(index, Place(name, name, name if own_count else places[max(index - 1, 0)].rolled_by, since))
    yield Placed(tuple(places), old_mark if at == name else at)
    for other in scene.game.fighters.values():
        for held in other.conditions if other.name != name else ():
            if held.until and (held.until.edge, held.until.fighter) == (Edge.START, name):
                yield Retimed(other.name, held.name, held.by, evolve(held.until, fighter=old_mark))


def _unused_mark(places: Sequence[Place]) -> str:
    """No fighter's name starts with a space."""
    taken = {place.mark for place in places}
    return next(mark for number in range(len(places) + 1) if (mark := f" {number}") not in taken)


def move_after(actor: AnyActor, other: AnyActor) -> Iterator[Event]:
    """From the next round on, a fighter follows `other`. Yield it before the readied action that it pays for."""
    scene: D20Scene = actor.scene
    if other is not actor and index_of(scene.clock.places, other.name) >= 0:
        yield from relocate(actor, following(scene, other.name), since=scene.round + 1, at=scene.clock.at)
        yield happened("moves-after", actor, other, rule="new-place")


def tidy(scene: D20Scene) -> Iterator[Event]:
    """As a round begins, drop the empty places that time no effect, and announce any new order."""
    places, fighters = scene.clock.places, scene.game.fighters
    held = [place for place in places if place.through is None and fighters[place.fighter].role.present]
    if len(held) < len(places):
        needed = {place.mark for place in held}
        needed |= {each.until.fighter or "" for one in fighters.values() for each in one.conditions if each.until}
        if len(kept := tuple(place for place in places if place.mark in needed)) < len(places):
            yield Placed(kept, None)
    if _order(scene) != scene.order:
        yield from announce(scene)
