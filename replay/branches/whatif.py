"""What if: a parent's later commands, issued again in a branch with the dice that they had."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from fightlog.engine.commands import undo
from fightlog.events.builtin import DICE, OF_ONE_LOG, PASS
from fightlog.events.entries import Entry, declaration
from fightlog.events.errors import NotFound, Refused
from fightlog.events.plain import jsonable
from fightlog.events.prompts import Prompt, PromptKind
from fightlog.events.running import Automatic
from fightlog.events.table import Rolled, Source
from fightlog.replay.log.draft import Draft
from fightlog.replay.log.history import History


@frozen
class Replay:
    """How far a replay got. `stopped_at` is the parent's first entry that was no longer legal, if any was."""

    reissued: tuple[int, ...]
    """The parent's entries that were issued again."""
    fresh: tuple[int, ...]
    """The branch's entries in which the engine had to roll anew."""
    stopped_at: int | None = None
    line: str | None = None
    reason: str | None = None

    def to_json(self) -> dict[str, Any]:
        return dict(jsonable(self))


def replay(draft: Draft, parent: History, start: int) -> Replay:
    """Issue the commands that stand in the parent from entry `start` on. Those that were taken back are left out."""
    last = parent.last
    if not 1 <= start <= last + 1:
        raise NotFound(f"{parent.info.name} has commands in entries 1 to {last}, so none can be replayed from {start}")
    reissued: list[int] = []
    fresh: list[int] = []
    for action in _actions(parent, start, last):
        rolls = [event for entry, _ in action for event in entry.events if isinstance(event, Rolled)]
        carried = [roll for roll in rolls if roll.source is not Source.TABLE]
        for entry, prompt in action:
            try:
                new = _reissue(draft, entry, prompt, carried)
            except Refused as refusal:
                return Replay(
                    tuple(reissued), tuple(fresh), entry.number, declaration(entry).command.line, str(refusal)
                )
            if new:
                reissued.append(entry.number)
                if any(isinstance(event, Rolled) and event.source is Source.ENGINE for event in new.events):
                    fresh.append(new.number)
    return Replay(tuple(reissued), tuple(fresh))


def _actions(parent: History, start: int, last: int) -> Iterator[list[tuple[Entry, Prompt | None]]]:
    """Each action with its reactions, and the prompt that each entry answered. A roll may move between them."""
    standing = undo.standing_numbers(parent.entry, last)
    action: list[tuple[Entry, Prompt | None]] = []
    before = parent.state(start - 1)
    for entry, after in parent.states(before, last + 1):
        declared = declaration(entry)
        if entry.number in standing and declared.action not in OF_ONE_LOG:
            if not declared.follows and not before.game.questions:
                yield action
                action = []
            action.append((entry, next((each for each in before.game.waiting if each.id == declared.prompt), None)))
        before = after
    yield action


def _reissue(draft: Draft, entry: Entry, prompt: Prompt | None, carried: list[Rolled]) -> Entry | None:
    """None for a default or for dice that the branch does not ask for."""
    declared = declaration(entry)
    twins = [each.id for each in draft.state.game.waiting if prompt and _alike(each, prompt)]
    if prompt and not twins:
        unasked = prompt.kind is not PromptKind.TURN and declared.action in (PASS, DICE)
        if unasked or (prompt.kind is PromptKind.TURN and declared.follows and not draft.state.game.questions):
            return None
    automatic = mark.source if isinstance(mark := entry.events[-1], Automatic) else None
    command = evolve(declared.command, prompt=twins[0] if twins else None)
    try:
        return draft.do(entry.seat, command, implied=declared.follows, carried=carried, automatic=automatic)
    except Refused as refusal:
        if refusal.code != "bad-dice" or declared.action == DICE:
            raise
    # Some roll now takes other dice than the table gave. Those that still fit are carried; the rest are fresh.
    carried += [event for event in entry.events if isinstance(event, Rolled) and event.source is Source.TABLE]
    return draft.do(
        entry.seat, evolve(command, faces=()), implied=declared.follows, carried=carried, automatic=automatic
    )


def _alike(one: Prompt, other: Prompt) -> bool:
    return (one.kind, one.name, one.fighter) == (other.kind, other.name, other.fighter)
