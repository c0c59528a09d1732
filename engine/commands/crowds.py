"""When hundreds act at once, everyone against everyone is too much to list. Each gets a shortlist of targets."""

from collections import defaultdict
from heapq import nsmallest
from math import dist

from fightlog.engine.authoring.scene import AnyScene
from fightlog.events.values import Point

_NEAREST = {(True, True): 6, (False, True): 3, (True, False): 2, (False, False): 1}
"""How many are on a shortlist, by whether they are foes and whether they stand."""


class Crowd:
    def __init__(self, scene: AnyScene) -> None:
        self._fighters = scene.game.fighters
        self._rank = {actor.name: rank for rank, actor in enumerate(scene.actors)}
        self._groups: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
        self._entangled: defaultdict[str, set[str]] = defaultdict(set)
        self._spots = {actor.name: _spot(actor.at) for actor in scene.actors}
        self._near: dict[tuple[str, Point | None], list[str]] = {}
        for actor in scene.actors:
            self._groups[actor.side, scene.ruleset.rules.standing(actor)].append(actor.name)
            for held in actor.conditions:
                if held.by in self._rank:
                    self._entangled[actor.name].add(held.by)
                    self._entangled[held.by].add(actor.name)

    def shortlist(self, name: str) -> list[str]:
        """The nearest few of each kind, and whoever holds or is held by this fighter."""
        fighter = self._fighters[name]
        place = (fighter.role.side, fighter.at)
        if place not in self._near:
            self._near[place] = self._nearest(fighter.role.side, self._spots[name])
        return sorted({name, *self._near[place], *self._entangled[name]}, key=self._rank.__getitem__)

    def _nearest(self, side: str, spot: tuple[float, ...]) -> list[str]:
        kinds: defaultdict[tuple[bool, bool], list[str]] = defaultdict(list)
        for (their_side, stands), names in self._groups.items():
            kinds[their_side != side, stands] += names
        return [
            name
            for kind, names in kinds.items()
            for name in nsmallest(_NEAREST[kind], names, key=lambda name: dist(spot, self._spots[name]))
        ]


def _spot(at: Point | None) -> tuple[float, ...]:
    return (float(at.x), float(at.y), float(at.z)) if at else ()
