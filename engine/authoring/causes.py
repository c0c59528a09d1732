"""The conditions that each fighter has caused, kept up to date without going through everyone's conditions again."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import compress
from operator import is_not

from fightlog.projections.state import AnyFighter


class Causes:
    def __init__(self) -> None:
        self._fighters: Mapping[str, AnyFighter] = {}
        self._bearers: defaultdict[str, set[str]] = defaultdict(set)
        """By cause: all who have had a condition from it."""

    def of(self, cause: str, fighters: Mapping[str, AnyFighter]) -> list[tuple[str, str]]:
        """Each bearer who is present, in the order of joining, with the condition's name."""
        if fighters is not self._fighters:
            changed = map(is_not, fighters.values(), map(self._fighters.get, fighters))
            for fighter in compress(fighters.values(), changed):
                for held in fighter.conditions:
                    if held.by:
                        self._bearers[held.by].add(fighter.name)
            self._fighters = fighters
        if cause not in self._bearers:
            return []
        bearers = [each for name, each in fighters.items() if name in self._bearers[cause] and each.role.present]
        return [(each.name, held.name) for each in bearers for held in each.conditions if held.by == cause]
