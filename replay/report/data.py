"""`Seat.report_data`, in the shape that it was released with. The pages draw from a `Timeline`."""

from collections.abc import Iterator, Sequence
from typing import Any

from fightlog.engine.commands import undo
from fightlog.events.plain import jsonable
from fightlog.projections.phrases import Line, term
from fightlog.replay.audit.run import audit
from fightlog.replay.log.history import History
from fightlog.replay.log.viewing import Entry, view
from fightlog.replay.report.frames import Timeline


def report_data(history: History, timeline: Timeline, start: int) -> dict[str, Any]:
    data: dict[str, Any] = {
        **{name: getattr(timeline, name) for name in ("name", "title", "game", "seat")},
        "health": term(history.books.phrasebook, history.books.health),
        "roundWord": timeline.round,
        "frames": list(_frames(history, timeline)),
        "replacedBy": timeline.replaced_by,
    }
    if start <= 0 or any(frame.mark == "undo" for frame in timeline.frames):
        data["takenBack"] = sorted(set(range(timeline.last + 1)) - undo.standing_numbers(history.entry, timeline.last))
    if start <= 0:
        result = audit(history, seat=timeline.seat)
        data |= {"verdicts": jsonable(result.verdicts), "seeded": result.seeded}
    return data


def _frames(history: History, timeline: Timeline) -> Iterator[dict[str, Any]]:
    first = timeline.frames[0].entry if timeline.frames else 0
    before = history.state(first - 1) if first else None
    present = [card.name for card in view(history.ruleset, "", before, timeline.seat).cards] if before else []
    for frame, (stored, state) in zip(timeline.frames, history.states(before), strict=False):
        now = view(history.ruleset, "", state, timeline.seat)
        yield {
            **{name: getattr(frame, name) for name in ("entry", "time", "line", "receipt", "mark", "round")},
            "turn": now.turn,
            "story": _pairs(frame.story),
            "workings": _pairs(Entry(history.books, stored, timeline.seat).workings),
            "cues": _pairs(now.cues),
            "cards": [
                {
                    **{name: jsonable(getattr(card, name)) for name in ("name", "side", "veiled", "at")},
                    "pools": [(pool.label, pool.current, pool.maximum) for pool in card.pools],
                    "conditions": [effect.label for effect in card.effects],
                }
                for card in frame.cards
            ],
            "gone": [name for name in present if frame.order is not None and name not in frame.order],
        }
        present = [card.name for card in now.cards]


def _pairs(lines: Sequence[Line]) -> list[tuple[str, str]]:
    return [(line.tone.value, line.text) for line in lines]
