"""What a report shows, projected here so that the page needs no rule."""

from collections.abc import Iterator, Sequence
from typing import Any

from fightlog.engine.commands import undo
from fightlog.engine.seats import seat_of
from fightlog.events import table
from fightlog.events.plain import jsonable
from fightlog.projections.phrases import Line, printable, term
from fightlog.projections.state import State
from fightlog.projections.views import Card, View
from fightlog.replay.audit.run import audit
from fightlog.replay.log.history import History
from fightlog.replay.log.viewing import Entry, stamp

_MARKS = {table.Ruled: "ruling", table.Retracted: "undo", table.Branched: "branch", table.Adopted: "adoption"}


def report_data(history: History, seat: str, start: int) -> dict[str, Any]:
    last, opened, books = history.last, history.opened, history.books
    undone = start <= 0 or any(type(entry.events[-1]) is table.Retracted for entry in history.entries(start, last + 1))
    data: dict[str, Any] = {
        "name": printable(history.info.name),
        "title": printable(opened.title or history.info.name),
        "game": history.ruleset.title if history.ruleset else printable(opened.ruleset),
        "seat": seat,
        "health": term(books.phrasebook, books.health),
        "roundWord": term(books.phrasebook, "round"),
        "frames": list(_frames(history, seat, min(max(start, 0), last + 1), last)),
    }
    if undone:
        data["takenBack"] = sorted(set(range(last + 1)) - undo.standing_numbers(history.entry, last))
    if start <= 0:
        result = audit(history, seat=seat)
        data |= {"verdicts": jsonable(result.verdicts), "seeded": result.seeded}
    return data


def _frames(history: History, seat: str, start: int, last: int) -> Iterator[dict[str, Any]]:
    """A frame holds only the cards that changed in its entry."""

    def view(state: State) -> View:
        return View(history.books, history.info.name, state, seat_of(state.game, seat), dict)

    before = history.state(start - 1) if start else None
    shown = {card.name: card for card in view(before).cards} if before else {}
    for stored, state in history.states(before, last + 1):
        entry, now = Entry(history.books, stored, seat), view(state)
        cards = {card.name: card for card in now.cards}
        yield {
            "entry": entry.number,
            "time": stamp(entry.time),
            "line": printable(entry.line),
            "receipt": entry.receipt,
            "mark": next((_MARKS[type(event)] for event in entry.events if type(event) in _MARKS), None),
            "round": now.round,
            "turn": now.turn,
            "story": _lines(entry.story),
            "workings": _lines(entry.workings),
            "cues": _lines(now.cues),
            "cards": [_card(card, now) for card in cards.values() if shown.get(card.name) != card],
            "gone": [name for name in shown if name not in cards],
        }
        shown = cards


def _lines(lines: Sequence[Line]) -> list[tuple[str, str]]:
    return [(line.tone.value, line.text) for line in lines]


def _card(card: Card, view: View) -> dict[str, Any]:
    return {
        "name": card.name,
        "side": card.side,
        "veiled": card.veiled,
        "pools": [(view.word(pool.name), pool.current, pool.maximum) for pool in card.pools],
        "conditions": [view.word(name) for name in card.conditions],
        "at": jsonable(card.at),
    }
