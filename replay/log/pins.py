"""Pins, which make an offer serve once, and only in the fight that made it or in a branch of that.

A pin stands where a prompt's id does, as in `p12.1@14.9f2c...`: the prompt, if the offer answers one, the entry after
which it was offered, and a mark of that entry in that stored log. The log keeps only the prompt's id.
"""

import re
from hashlib import sha256

from attrs import evolve

from fightlog.engine.commands.refusals import vet_pin
from fightlog.engine.commands.undo import EntryAt
from fightlog.engine.parsing.names import fold, key
from fightlog.events import limits
from fightlog.events.commands import Command
from fightlog.events.entries import Entry, declaration
from fightlog.events.errors import Refused
from fightlog.events.stores.protocol import LogInfo
from fightlog.projections.state import State
from fightlog.replay.log.history import History

_PIN = re.compile(r"([^@]*)@([0-9]{1,12})\.([0-9a-f]{12})")


def moment(log: LogInfo, state: State) -> str:
    """What follows the prompt's id in the pins of the offers that are made in this state."""
    return f"@{state.entry}.{_mark(log, state.hash)}"


def _mark(log: LogInfo, hash: bytes) -> str:
    return sha256(log.identity.encode() + hash).hexdigest()[:12]


def unpinned(command: Command) -> Command:
    found = _PIN.fullmatch(command.prompt or "")
    return evolve(command, prompt=found[1] or None) if found else command


def redeemed(command: Command, state: State, entry_at: EntryAt, log: History | None) -> Command:
    """The command without its pin, or Refused."""
    found = command.prompt and _PIN.fullmatch(command.prompt)
    if not found:
        return command
    command, offered = unpinned(command), int(found[2])
    hash = state.hash if offered >= state.entry else entry_at(offered).hash
    if not (log and any(_mark(each.info, hash) == found[3] for each in log.lineage())):
        raise Refused("prompt-closed", "That was offered in another fight; ask this one for its actions.")
    vet_pin(state.game, command)
    if state.entry - offered > limits.PIN_ENTRIES:
        raise Refused("prompt-closed", "That was offered too long ago; ask for the actions again.")
    for number in range(offered + 1, state.entry + 1):
        if _takes_it_up(entry_at(number), command):
            raise Refused("prompt-closed", f"That offer was taken in entry {number}; to do it again, take a new one.")
    return command


def _takes_it_up(entry: Entry, command: Command) -> bool:
    said = declaration(entry)
    alike = said.prompt == command.prompt if command.prompt else fold(said.who) == fold(command.who)
    return alike and key(said.action) == key(command.action)
