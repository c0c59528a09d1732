"""What happened to a character, and which rulings the GM made, across a campaign and its fights."""

import csv
import io
from collections.abc import Iterator, Sequence
from functools import cache

import attrs
from attrs import frozen

from fightlog.engine.commands import undo
from fightlog.engine.gm.arrivals import Join
from fightlog.engine.gm.rulings import TimePasses
from fightlog.events import effects, table
from fightlog.events.base import Event
from fightlog.events.builtin import ADOPT, UNDO
from fightlog.events.entries import Entry, beginning, correction_of, declaration, first_given, replayed
from fightlog.events.prompts import GM
from fightlog.projections.narration import tell
from fightlog.projections.phrases import printable
from fightlog.replay.campaign.ledger import noted_fights, present
from fightlog.replay.log.accounts import last_entries
from fightlog.replay.log.history import History
from fightlog.replay.log.viewing import moment, stamp

_OF_A_LIFE = (
    effects.CarriedOver,
    effects.ConditionGained,
    effects.ConditionLost,
    effects.Damaged,
    effects.Healed,
    effects.Joined,
    effects.Left,
    effects.Overruled,
)
_DAY = 24 * 60


@frozen
class Happening:
    """`day` counts the character's own time in the campaign, from 1. `round` is 0 outside a fight."""

    time: str
    day: int
    log: str
    entry: int
    round: int
    kind: str
    text: str


@frozen
class Ruling:
    time: str
    log: str
    entry: int
    kind: str
    line: str
    reason: str
    taken_back: bool


def _walk(log: History) -> Iterator[tuple[History, Entry, int, bool]]:
    """Each entry with its log, the round that it began in, and whether it stands."""
    standing = undo.standing_numbers(log.entry, log.last)
    round = 0
    for entry, after in log.states():
        yield log, entry, round, entry.number in standing
        round = after.game.round


def _everything(campaign: History) -> Iterator[tuple[History, Entry, int, bool]]:
    """The campaign's entries, with each fight's just before the entry that last noted it."""
    fights = {noted.entry: noted.fight for noted in noted_fights(campaign.entry, campaign.last)}
    for step in _walk(campaign):
        if fight := fights.get(step[1].number):
            for log in present(campaign, [fight]):
                yield from _walk(log)
        yield step


def happenings(campaign: History, character: str) -> Iterator[Happening]:
    minutes, enlisted = 0, False
    for log, entry, round, stands in _everything(campaign):
        own = [event for event in entry.events if _marks(event, character)]
        enlisted = enlisted or (stands and log is campaign and bool(own))
        if not (stands and enlisted):
            continue
        declared = declaration(entry)
        options = dict(declared.options)
        if log is campaign and declared.action == TimePasses.NAME and character in (declared.targets or [character]):
            minutes += TimePasses.length(options)
            own.insert(0, declared)
        for event in own:
            if text := _sentence(log, event, None if declared.action == Join.NAME else options.get("reason")):
                kind = "rested" if event is declared else event.TYPE
                yield Happening(_time(entry), minutes // _DAY + 1, log.info.name, entry.number, round, kind, text)


def _marks(event: Event, character: str) -> bool:
    return isinstance(event, _OF_A_LIFE) and event.fighter == character and getattr(event, "amount", None) != 0


def _sentence(log: History, event: Event, reason: str | None) -> str:
    text = " ".join(line.text for line in tell(log.books, event))
    if text and isinstance(event, effects.PoolChanged) and event.by not in (None, event.fighter):
        text += f" (From {event.by}.)"
    return printable(f"{text} (“{reason}”)" if text and reason else text)


def rulings(campaign: History) -> Iterator[Ruling]:
    """One that a correction has given again is listed once, where it was given last."""
    rows: dict[tuple[str, int], Ruling] = {}
    kept = cache(lambda log: set(map(correction_of, last_entries(log))))
    for log, entry, _, stands in _everything(campaign):
        declared, mark = declaration(entry), replayed(entry)
        options = dict(declared.options)
        found = [e for e in entry.events if isinstance(e, table.Ruled | table.Retracted | table.Adopted)]
        if entry.seat == GM and (found or isinstance(options.get("bonus"), int)):
            kind, reason = (declared.action, found[0].reason) if found else ("bonus", options.get("reason", ""))
            counts = stands or declared.action in (UNDO, ADOPT) or (beginning(entry) and entry.number in kept(log))
            name, line = log.info.name, declared.command.line
            if counts or not mark:
                first = first_given(entry)
                rows.pop((name, first), None)
                rows[name, first] = Ruling(_time(entry), name, entry.number, kind, line, reason, not counts)
    return iter(rows.values())


def _time(entry: Entry) -> str:
    return stamp(moment(entry.time))


def as_csv(kind: type[attrs.AttrsInstance], rows: Sequence[attrs.AttrsInstance]) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(attrs.fields_dict(kind))
    writer.writerows([_inert(cell) if isinstance(cell, str) else cell for cell in attrs.astuple(row)] for row in rows)
    return out.getvalue()


def _inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
