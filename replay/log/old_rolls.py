"""The rolls that a replay may carry, by the action that made them. It needs nothing of the game.

An action is an entry with those that answer its questions, and theirs. docs/format.md has the rule of taking.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from fightlog.events.corrections import Place
from fightlog.events.entries import Entry
from fightlog.events.table import Answered, Called, Rolled

Shape = tuple[str, str, int, int]
"""A roll's name, its roller, and the number and the sides of its dice. One roll fits another of the same shape."""


def shape_of(roll: Rolled | Called) -> Shape:
    return roll.name, roll.by, len(roll.faces) if isinstance(roll, Rolled) else roll.count, roll.sides


@frozen
class OldRoll:
    place: Place
    shape: Shape
    roll: Rolled | None
    """None where only totals were called. Such a roll keeps its place in the order, but has no faces to carry."""


def rolls_of(entry: Entry) -> list[Rolled | Called]:
    return [event for event in entry.events if isinstance(event, Rolled | Called)]


def asked_in(prompt_id: str) -> int:
    return int(prompt_id[1:].partition(".")[0])


def continued(entry: Entry) -> int | None:
    """The earlier entry whose question this one answers."""
    askers = (asked_in(event.prompt) for event in entry.events if type(event) is Answered)
    return next((number for number in askers if number != entry.number), None)


class OldRolls:
    """Of the entries that stand after entry `at`, in order. Actions go by the number of their first entry."""

    def __init__(self, at: int, entries: Iterable[Entry]) -> None:
        self.at = at
        self.actions: dict[int, int] = {}
        """Each entry's. One that was under way at `at` has that number."""
        self.used: set[Place] = set()
        self._rolls: defaultdict[int, list[OldRoll]] = defaultdict(list)
        for entry in entries:
            earlier = continued(entry)
            action = self.actions[entry.number] = entry.number if earlier is None else self.actions.get(earlier, at)
            for index, roll in enumerate(rolls_of(entry)):
                old = OldRoll((entry.number, index), shape_of(roll), roll if isinstance(roll, Rolled) else None)
                self._rolls[action].append(old)

    def begun_before(self, number: int) -> list[int]:
        return sorted(action for action in self._rolls if action < number)

    def unused(self, actions: Iterable[int]) -> Iterator[OldRoll]:
        return (old for action in actions for old in self._rolls.get(action, ()) if old.place not in self.used)

    def first_fit(self, actions: Iterable[int], shape: Shape, besides: Sequence[Place] = ()) -> OldRoll | None:
        return next((old for old in self.unused(actions) if old.shape == shape and old.place not in besides), None)

    def at_place(self, place: Place) -> OldRoll | None:
        """If it is unused."""
        return next((old for old in self.unused([self.actions.get(place[0], -1)]) if old.place == place), None)
