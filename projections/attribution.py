"""Words that are told among an entry's events, though no log holds them, such as that the GM gave the line."""

from collections.abc import Mapping

from attrs import frozen

from fightlog.events.base import Event
from fightlog.events.builtin import PASS
from fightlog.events.entries import Entry
from fightlog.events.prompts import GM
from fightlog.events.running import Automatic
from fightlog.events.table import Declared
from fightlog.projections.phrases import Line, Tone

Played = Mapping[str, int]
"""As a ledger has it."""
NOBODY: Played = {}


@frozen
class Aside(Event):
    """One that `matters` is told even in brief."""

    TYPE = "aside"

    lines: tuple[Line, ...]
    matters: bool = False


_DEFAULTS = {PASS: "passes for {}", "end": "ends the turn for {}"}
_BY_THE_POLICY = Automatic("policy")


def spoken_for(entry: Entry, said: Event, played: Played) -> Aside | None:
    """`said` is the entry's declaration or its cover. What the policy plays says so itself."""
    if entry.seat != GM or not isinstance(said, Declared) or entry.events[-1] == _BY_THE_POLICY:
        return None
    name = said.targets[0] if said.who == GM and said.action == PASS and said.targets else said.who
    if played.get(name, entry.number + 1) > entry.number:
        return None
    deed = _DEFAULTS.get(said.action, "gives this line for {}").format(name)
    return Aside((Line(f"(The GM {deed}.)", Tone.ASIDE),), matters=said.action not in _DEFAULTS)
