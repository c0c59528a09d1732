"""The fold: from entries to states. Retractions are handled here, so no reducer has to know about undo."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from attrs import evolve

from fightlog.events.codec import SKIPPED, UNREADABLE
from fightlog.events.entries import Entry
from fightlog.events.errors import Corrupt
from fightlog.events.table import Answered, Asked, Called, Declared, HabitFollowed, Opened, Retracted, Rolled, SetAside
from fightlog.projections.books import Books
from fightlog.projections.reducers import LEDGER_REDUCERS
from fightlog.projections.state import AnyGame, Game, Ledger, Setup, State, Unfinished


class Past(NamedTuple):
    """Where a fold looks up what it no longer has at hand."""

    state: Callable[[int], State]
    entry: Callable[[int], Entry]


_OF_AN_ACTION = frozenset({Asked, Answered, Rolled, Called, SetAside, HabitFollowed})
_REMEMBERED = 64


def blank(books: Books, opened: Opened) -> AnyGame:
    setup = Setup(opened.ruleset, opened.version, opened.title, opened.options, opened.players)
    return Game(setup, 0, (), {}, books.clock(), (), ())


def opening_event(entry: Entry) -> Opened:
    match entry.events:
        case (_, Opened() as opened, *_):
            return opened
    raise Corrupt("the first entry does not open a fight", 0)


def apply(books: Books, state: State | None, entry: Entry, past: Past, decided: AnyGame | None = None) -> State:
    """The state after one more entry. `decided` is its game, where `step` has just reduced the same events."""
    if state is None:
        state = State(-1, b"", blank(books, opening_event(entry)), Ledger())
    game, ledger, unfinished = decided or state.game, state.ledger, state.unfinished
    reducers = {} if decided else books.all_reducers
    try:
        for event in entry.events:
            kind = type(event)
            if kind in reducers:
                game = reducers[kind](game, event)
            if kind in LEDGER_REDUCERS:
                ledger = LEDGER_REDUCERS[kind](ledger, event, entry.number)
    except UNREADABLE as error:
        raise Corrupt(f"an event does not fit the fight ({error!r:.200})", entry.number) from error
    if entry.withheld:
        ledger = evolve(ledger, partial=True)
    if type(last := entry.events[-1]) is Retracted:
        if not 0 <= last.to < entry.number:
            raise Corrupt("it retracts to an entry that does not come before it", entry.number)
        earlier = past.state(last.to)
        game, unfinished = earlier.game, earlier.unfinished
    elif not game.questions:
        unfinished = ()
    elif game is not state.game and (not unfinished or _bears_on_the_action(entry, past)):
        unfinished = (*unfinished, Unfinished(state.game, entry))
    return State(entry.number, entry.hash, game, ledger, unfinished)


def _bears_on_the_action(entry: Entry, past: Past) -> bool:
    """Whether it touched the waiting rules or their dice. Any other entry only changed the game that they will find."""
    if not _OF_AN_ACTION.isdisjoint(map(type, entry.events)):
        return True
    declared = (past.entry(entry.number) if entry.events[0] is SKIPPED else entry).events[0]
    return type(declared) is not Declared or bool(declared.faces) or "bonus" in dict(declared.options)


def fold(books: Books, state: State | None, entries: Iterable[Entry], past: Past) -> Iterator[tuple[Entry, State]]:
    """Each entry with the state after it. `past` is asked only for states that lie far back."""
    recent: deque[State] = deque([state] if state else [], _REMEMBERED)

    def remember(number: int) -> State:
        back = recent[-1].entry - number
        return recent[-1 - back] if back < len(recent) else past.state(number)

    nearer = Past(remember, past.entry)
    for entry in entries:
        state = apply(books, state, entry, nearer)
        recent.append(state)
        yield entry, state
