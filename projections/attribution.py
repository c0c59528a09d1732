"""Saying so when the GM gave a line for a player, or for a player's fighter."""

from collections.abc import Mapping

from attrs import frozen

from fightlog.events.base import Event
from fightlog.events.builtin import PASS
from fightlog.events.entries import Entry
from fightlog.events.prompts import GM
from fightlog.events.running import Automatic
from fightlog.events.table import Declared

Played = Mapping[str, int]
"""As a ledger has it."""
NOBODY: Played = {}


@frozen
class SpokenFor(Event):
    """It is told after the declaration. No log holds it, since the entry's seat says as much."""

    TYPE = "spoken-for"

    name: str
    action: str

    @property
    def sentence(self) -> str:
        deed = {PASS: "passes for {}", "end": "ends the turn for {}"}.get(self.action, "gives this line for {}")
        return f"(The GM {deed.format(self.name)}.)"


_BY_THE_POLICY = Automatic("policy")


def spoken_for(entry: Entry, said: Event, played: Played) -> SpokenFor | None:
    """`said` is the entry's declaration or its cover. What the policy plays says so itself."""
    if entry.seat != GM or not isinstance(said, Declared) or entry.events[-1] == _BY_THE_POLICY:
        return None
    name = said.targets[0] if said.who == GM and said.action == PASS and said.targets else said.who
    return SpokenFor(name, said.action) if played.get(name, entry.number + 1) <= entry.number else None


def to_tell(entry: Entry, seat: str, played: Played) -> tuple[Event, ...]:
    """The events as this seat sees them, with word of who gave the line."""
    events = entry.seen_by(seat)
    mark = spoken_for(entry, events[0], played) if played and events else None
    return (events[0], mark, *events[1:]) if mark else events
