"""Which of a parent's rolls a branch has used. Each serves once, and is free again if its use is taken back."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from fightlog.events.entries import Entry, replayed
from fightlog.events.table import Branched, Retracted, Rolled, Source


def plain(roll: Rolled) -> Rolled:
    """A roll, wherever its faces came from."""
    return roll.but(source=Source.CARRIED)


def places(parent: Iterable[Entry]) -> dict[Rolled, list[int]]:
    """The entries in which a log has each roll."""
    found: defaultdict[Rolled, list[int]] = defaultdict(list)
    for entry in parent:
        for event in entry.events:
            if isinstance(event, Rolled):
                found[plain(event)].append(entry.number)
    return found


class Uses:
    """Follow a log entry by entry. The rolls that a branch shares with its parent count as used."""

    def __init__(self) -> None:
        self.counts = Counter[Rolled]()
        self.branched: tuple[int, Branched] | None = None
        self._standing: list[tuple[int, Rolled, bool]] = []

    def follow(self, entry: Entry) -> Iterator[tuple[Rolled, int]]:
        """The entry's carried rolls, each with the number of rolls just like it that were used before."""
        for event in entry.events:
            if isinstance(event, Branched):
                self.branched = entry.number, event
                self._standing = [(number, roll, True) for number, roll, _ in self._standing]
                self.counts = Counter(roll for _, roll, _ in self._standing)
            elif isinstance(event, Retracted):
                while self._standing and self._standing[-1][0] > event.to:
                    _, roll, counted = self._standing.pop()
                    self.counts[roll] -= counted
            elif isinstance(event, Rolled):
                self._standing.append((entry.number, plain(event), event.source is Source.CARRIED))
                if event.source is Source.CARRIED:
                    self.counts[event] += 1
                    if not replayed(entry):  # a correction carries its rolls from this same log
                        yield event, self.counts[event] - 1
