"""What an audit lists besides its verdicts. It reads only what the seat may see."""

from collections import defaultdict

from fightlog.events import table
from fightlog.events.base import Event
from fightlog.events.entries import Entry
from fightlog.projections.phrases import worded
from fightlog.replay.audit.luck import Tally
from fightlog.replay.audit.verdicts import Remark

LISTS = ("rulings", "bonuses", "retractions", "table_rolls", "carried_rolls", "chains", "entropy")


class Remarks:
    def __init__(self, seat: str) -> None:
        self.lists: defaultdict[str, list[Remark]] = defaultdict(list)
        self.luck = Tally()
        self.seeded = False
        self._seat = seat

    def see(self, entry: Entry) -> None:
        events = entry.seen_by(self._seat)
        for event in events:
            if isinstance(event, table.Rolled):
                self.luck.add(event)
            elif isinstance(event, table.ChainStarted):
                self.seeded |= event.seeded
            if found := _remark(event, events[0]):
                self.lists[found[0]].append(Remark(entry.number, entry.seat, found[1]))


def _remark(event: Event, first: Event) -> tuple[str, str] | None:
    match event:
        case table.Rolled(name, by, sides, faces, source) if source is not table.Source.ENGINE:
            return f"{source}_rolls", f"{by}, {name}, {len(faces)}d{sides}: {worded(faces)}"
        case table.Called(name, by, sides, count, totals):
            return "table_rolls", f"{by}, {name}, {count}d{sides}: called {worded(dict(totals))}"
        case table.Declared(options=options) if isinstance(dict(options).get("bonus"), int):
            return "bonuses", event.command.line
        case table.Ruled() if isinstance(first, table.Declared):
            return "rulings", first.command.line
        case table.Adopted(branch_name=branch, parent_name=parent, reason=reason):
            return "rulings", f"adopted {branch} in place of {parent}" + (f": {reason}" if reason else "")
        case table.Retracted(to, reason):
            return "retractions", f"back to entry {to}" + (f": {reason}" if reason else "")
        case table.ChainStarted(table.Purpose.PLAY, commitment, _, seeded):
            return "chains", f"commitment {commitment.hex()[:16]}…" + (", from a seed" if seeded else "")
        case table.EntropyAdded(player):
            return "entropy", player
    return None
