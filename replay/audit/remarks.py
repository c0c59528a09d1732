"""What an audit lists besides its verdicts."""

from collections import defaultdict
from datetime import timedelta
from typing import TypeGuard

from fightlog.events import table
from fightlog.events.base import Event
from fightlog.events.builtin import BUILTINS, DROP_WITNESS
from fightlog.events.corrections import CorrectionEnded
from fightlog.events.effects import Joined, Overruled
from fightlog.events.entries import Entry, beginning, correction_of, declaration, replayed
from fightlog.events.prompts import GM
from fightlog.events.running import PassedOver
from fightlog.projections.attribution import spoken_for
from fightlog.projections.phrases import worded
from fightlog.projections.reducers import LEDGER_REDUCERS
from fightlog.projections.state import Ledger
from fightlog.replay.audit.luck import Tally
from fightlog.replay.audit.verdicts import Remark

LISTS = (
    "rulings",
    "bonuses",
    "retractions",
    "table_rolls",
    "carried_rolls",
    "chains",
    "entropy",
    "times",
    "passed_over",
    "spoken_for",
    "corrections",
)
_NO_RULINGS = {*BUILTINS, "start", "finish"} - {DROP_WITNESS}
"""The GM's commands that every fight has, or that have a list of their own. Any other is a ruling."""


_OF_NOTE = frozenset(
    {
        *(Joined, Overruled, PassedOver, table.Declared, table.Adopted, table.Retracted),
        *(table.Rolled, table.Called, table.ChainStarted, table.EntropyAdded),
    }
)


class Remarks:
    def __init__(self) -> None:
        self.lists: defaultdict[str, list[Remark]] = defaultdict(list)
        self.luck = Tally()
        self.seeded = False
        self._time = 0
        self._ledger = Ledger()

    def see(self, entry: Entry) -> None:
        if entry.time < self._time:
            early = f"dated {timedelta(milliseconds=self._time - entry.time)} before the entry that it follows"
            self.lists["times"].append(Remark(entry.number, entry.seat, early))
        self._time = entry.time
        if correction_of(entry) is not None and not self._in_a_correction(entry):
            return
        if isinstance(said := entry.events[0], table.Declared) and spoken_for(entry, said, self._ledger.played):
            self.lists["spoken_for"].append(Remark(entry.number, entry.seat, said.command.line))
        for event in entry.events:
            if type(event) not in _OF_NOTE:
                continue
            if isinstance(event, Joined | Overruled):
                self._ledger = LEDGER_REDUCERS[type(event)](self._ledger, event, entry.number)
            elif isinstance(event, table.Rolled):
                self.luck.add(event)
            elif isinstance(event, table.ChainStarted):
                self.seeded |= event.seeded
            if (found := _remark(event)) and not (found[0] == "carried_rolls" and replayed(entry)):
                self.lists[found[0]].append(Remark(entry.number, entry.seat, found[1]))

    def _in_a_correction(self, entry: Entry) -> bool:
        """Whether it is one of the GM's own lines, which count as any others do. Its copies were listed already."""
        mark, said = replayed(entry), declaration(entry)
        texts = [f"a fresh roll: {_rolled(e)}" for e in entry.events if _is_fresh(e)]
        if began := beginning(entry):
            replaced = f", in place of those before {began.replay_from}" if began.replay_from > began.at + 1 else ""
            texts.append(f"begins after entry {began.at}{replaced}: {began.reason}")
        elif isinstance(ended := entry.events[-1], CorrectionEnded):
            texts += [f"leaves out entry {number}, which no longer fits" for number in ended.left_out]
        elif mark and mark.original is None:
            texts.insert(0, f"puts in {said.command.line}")
        self.lists["corrections"] += (Remark(entry.number, entry.seat, text) for text in texts)
        if mark and not mark.typed:
            for event in filter(_is_fresh, entry.events):
                self.luck.add(event)
        return bool(mark and mark.typed)


def _is_fresh(event: Event) -> TypeGuard[table.Rolled]:
    return isinstance(event, table.Rolled) and event.source is table.Source.ENGINE


def _rolled(roll: table.Rolled) -> str:
    return f"{roll.by}, {roll.name}, {len(roll.faces)}d{roll.sides}: {worded(roll.faces)}"


def _remark(event: Event) -> tuple[str, str] | None:
    match event:
        case table.Rolled(source=source) if source is not table.Source.ENGINE:
            return f"{source}_rolls", _rolled(event)
        case table.Called(name, by, sides, count, totals):
            return "table_rolls", f"{by}, {name}, {count}d{sides}: called {worded(dict(totals))}"
        case table.Declared(options=options) if isinstance(dict(options).get("bonus"), int):
            return "bonuses", event.command.line
        case table.Declared(who, action) if who == GM and action not in _NO_RULINGS:
            return "rulings", event.command.line
        case PassedOver(_, name, rolls):
            return "passed_over", f"{name}, with {rolls} fresh roll{'s' * (rolls != 1)}"
        case table.Adopted(branch_name=branch, parent_name=parent, reason=reason):
            return "rulings", f"adopted {branch} in place of {parent}" + (f": {reason}" if reason else "")
        case table.Retracted(to, reason):
            return "retractions", f"back to entry {to}" + (f": {reason}" if reason else "")
        case table.ChainStarted(table.Purpose.PLAY, commitment, _, seeded):
            return "chains", f"commitment {commitment.hex()[:16]}…" + (", from a seed" if seeded else "")
        case table.EntropyAdded(player):
            return "entropy", player
    return None
