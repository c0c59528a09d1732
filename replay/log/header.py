"""A log's header lies outside its chain, so it is held against the entries, which say whose log it is."""

from attrs import frozen

from fightlog.events.entries import Entry
from fightlog.events.errors import Corrupt
from fightlog.events.stores.protocol import LogInfo
from fightlog.events.table import Branched


@frozen
class Header:
    """What the entries so far say, and the entry that last said it."""

    id: str | None = None
    parent: str | None = None
    entry: int = 0

    def after(self, entry: Entry) -> "Header":
        """Only an opening or a branch gives a log an id."""
        if entry.origin is None:
            return self
        if branched := next((event for event in entry.events if isinstance(event, Branched)), None):
            return Header(entry.origin.id, branched.parent, entry.number)
        return self if entry.number else Header(entry.origin.id)

    def fault(self, info: LogInfo) -> Corrupt | None:
        for what, given, recorded in (("id", info.id, self.id), ("parent", info.parent, self.parent)):
            if given != recorded:
                return Corrupt(f"the header has another {what} than the log", self.entry, str(recorded), str(given))
        return None
