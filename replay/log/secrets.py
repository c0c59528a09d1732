"""Secrets that have come out. Their digests are in the chain already, so opening them rewrites nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import define, evolve

from fightlog.events import entries
from fightlog.events.base import Event
from fightlog.events.chain import Record
from fightlog.events.commands import Faces
from fightlog.events.entries import Entry, Seal
from fightlog.events.prompts import GM
from fightlog.events.running import Revealed
from fightlog.events.table import Called, Declared, Retracted, Rolled, SetAside, Source
from fightlog.events.witness import Requested
from fightlog.projections.state import Reveal
from fightlog.replay.log.history import END, History


class Told(History):
    """A log for reading, without the seals that `gm: reveal` has opened."""

    def __init__(self, history: History, reveals: Sequence[Reveal]) -> None:
        super().__init__(history.backend, history.info, history.find, wary=history.wary)
        self._reveals = reveals

    def decode(self, record: Record) -> Entry:
        entry = super().decode(record)
        later = [reveal for reveal in self._reveals if reveal.entry >= entry.number]
        kept = [seal for seal in entry.seals if not any(reveal.opens(entry.events[seal.index]) for reveal in later)]
        return evolve(entry, seals=tuple(kept))


class _SeatsCopy(History):
    def __init__(self, history: History, seat: str) -> None:
        super().__init__(history.backend, history.info, history.find, wary=True)
        self._seat, self._opened = seat, _Disclosure(history).parts()

    def warily(self) -> History:
        return self

    def records(self, start: int = 0, stop: int = END, previous: bytes | None = None) -> Iterator[Record]:
        for record in super().records(start, stop, previous):
            yield entries.withhold(record, self._seat, self._opened.get(record.number, ()))


def copy_for(history: History, seat: str) -> History:
    """The log as this seat's export has it: only the sealed parts that are its own, or no longer secret."""
    return history if seat == GM else _SeatsCopy(history, seat)


@define(eq=False)
class _Secret:
    entry: int
    seal: Seal
    event: Event
    unused: list[Faces]
    keeper: str | None
    """The fighter whose exposure it waits for, or the GM if only a reveal can open it."""
    revealed: bool = False
    request: "_Secret | None" = None
    """A declaration's copy in the request to a witness, which comes out with it."""


def _secret(entry: Entry, seal: Seal) -> _Secret:
    event = entry.events[seal.index]
    if isinstance(event, Declared):
        only_faces = seal.cover == event.but(faces=())
        return _Secret(entry.number, seal, event, list(event.faces), None if only_faces else event.who)
    if isinstance(event, SetAside):
        return _Secret(entry.number, seal, event, [each for one in event.offerings for each in one.faces], None)
    return _Secret(entry.number, seal, event, [], GM if any(event.concerns()) else event.keeper() or GM)


class _Disclosure:
    """One pass over a log, for the table faces that were used, the plans that were exposed, and what was revealed."""

    def __init__(self, history: History) -> None:
        self._secrets: list[_Secret] = []
        self._with_faces: list[_Secret] = []
        self._kept_by: defaultdict[str, list[_Secret]] = defaultdict(list)
        for entry in history.whole_entries():
            for secret in (_secret(entry, seal) for seal in entry.seals):
                if (
                    isinstance(secret.event, Declared)
                    and self._secrets
                    and isinstance(self._secrets[-1].event, Requested)
                ):
                    secret.request = self._secrets[-1]
                self._secrets.append(secret)
                self._with_faces += [secret] if secret.unused else []
                self._kept_by[secret.keeper or GM].append(secret)
            for event in entry.events:
                self._see(event, entry.number)

    def _see(self, event: Event, number: int) -> None:
        match event:
            case Rolled(faces=faces, source=Source.TABLE):
                self._use(faces, ())
            case Called(totals=totals):
                self._use((), totals)
            case Retracted(to):  # a plan that was taken back is never exposed
                for name in self._kept_by.keys() - {GM}:
                    self._kept_by[name] = [secret for secret in self._kept_by[name] if secret.entry <= to]
            case Revealed(fighters, kept):
                for secret in self._secrets:
                    secret.revealed |= Reveal(number, fighters, kept).opens(secret.event)
            case _ if exposed := event.exposes():
                for secret in self._kept_by.pop(exposed, ()):
                    secret.keeper = None

    def _use(self, faces: tuple[int, ...], totals: tuple[tuple[str, int], ...]) -> None:
        """The latest line that brought these has served them, along with any copy of them that was set aside since."""
        for secret in self._with_faces[::-1]:
            if given := next((f for f in secret.unused if (f.faces, dict(f.totals)) == (faces, dict(totals))), None):
                secret.unused.remove(given)
                if not secret.unused:
                    self._with_faces.remove(secret)
                if isinstance(secret.event, Declared):
                    return

    def parts(self) -> dict[int, set[object]]:
        """For each entry, the places of the sealed parts in which nothing is secret any more."""
        found: defaultdict[int, set[object]] = defaultdict(set)
        for secret in self._secrets:
            if secret.request:
                secret.request.revealed |= secret.revealed or not (secret.unused or secret.keeper)
            found[secret.entry].add(secret.seal.part)
        for secret in self._secrets:
            if not secret.revealed and (secret.unused or secret.keeper):
                found[secret.entry].discard(secret.seal.part)
        return found
