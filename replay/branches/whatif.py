"""What if: a parent's later commands, issued again in a branch with the dice that they had."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, TypeGuard

from attrs import evolve, frozen

from fightlog.engine.commands import undo
from fightlog.events.builtin import DICE, OF_ONE_LOG, PASS
from fightlog.events.commands import Command
from fightlog.events.entries import Entry, declaration
from fightlog.events.errors import NotFound, Refused
from fightlog.events.plain import jsonable
from fightlog.events.prompts import GM, Prompt, PromptKind
from fightlog.events.running import Automatic
from fightlog.events.table import Rolled, Source
from fightlog.replay.log.carried import Uses, places, plain
from fightlog.replay.log.draft import Draft
from fightlog.replay.log.history import History


@frozen
class Skipped:
    """A line of the parent's that was left out, or a `pass` that was put in before that entry."""

    entry: int
    line: str
    reason: str


@frozen
class _Step:
    """A parent's entry, the prompt that it answered, and the round in which it did."""

    entry: Entry
    prompt: Prompt | None
    round: int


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
    skipped: tuple[Skipped, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return dict(jsonable(self))


def replay(draft: Draft, parent: History, start: int, *, skip: bool = False) -> Replay:
    """Issue the commands that stand in the parent from entry `start` on. Those that were taken back are left out."""
    last = parent.last
    if not 1 <= start <= last + 1:
        raise NotFound(f"{parent.info.name} has commands in entries 1 to {last}, so none can be replayed from {start}")
    reissued: list[int] = []
    fresh: list[int] = []
    skipped: list[Skipped] = []
    actions, spare = list(_actions(parent, start, last)), _spare_rolls(draft, parent)
    steps = [step for action in actions for step in action]
    last_turns = {(each.round, each.prompt.fighter): each.entry.number for each in steps if _is_turn(each.prompt)}
    end = parent.state(last).game
    last_turns |= {(end.round, prompt.fighter): last + 1 for prompt in end.turns}
    for action in actions:
        rolls = [event for step in action for event in step.entry.events if isinstance(event, Rolled)]
        carried = _take([roll for roll in rolls if roll.source is not Source.TABLE], spare)
        for step in action:
            entry, line = step.entry, declaration(step.entry).command.line
            skipped += _catch_up(draft, step, last_turns, carried) if skip else ()
            try:
                new = _reissue(draft, entry, step.prompt, carried, spare)
            except Refused as refusal:
                if not skip:
                    return Replay(tuple(reissued), tuple(fresh), entry.number, line, str(refusal))
                skipped.append(Skipped(entry.number, line, str(refusal)))
                continue
            if new:
                reissued.append(entry.number)
                if any(isinstance(event, Rolled) and event.source is Source.ENGINE for event in new.events):
                    fresh.append(new.number)
    return Replay(tuple(reissued), tuple(fresh), skipped=tuple(skipped))


def _spare_rolls(draft: Draft, parent: History) -> Counter[Rolled]:
    """The parent's rolls that the branch has not used yet."""
    uses = Uses()
    for number in range(draft.state.entry + 1):
        list(uses.follow(draft.entry_at(number)))
    return Counter({roll: len(entries) for roll, entries in places(parent.entries()).items()}) - uses.counts


def _take(rolls: list[Rolled], spare: Counter[Rolled]) -> list[Rolled]:
    taken = []
    for roll in rolls:
        spare[plain(roll)] -= 1
        taken += [roll] if spare[plain(roll)] >= 0 else []
    return taken


def _is_turn(prompt: Prompt | None) -> TypeGuard[Prompt]:
    return prompt is not None and prompt.kind not in (PromptKind.REACTION, PromptKind.DICE)


def _catch_up(
    draft: Draft, step: _Step, last_turns: Mapping[tuple[int, str | None], int], carried: list[Rolled]
) -> Iterator[Skipped]:
    """Pass the prompts that stand before a turn of the parent's, and to which no later line of that round belongs."""
    speaker = draft.state.game.fighters.get(declaration(step.entry).who)
    if speaker and not speaker.role.present:
        return
    while _is_turn(step.prompt) and (game := draft.state.game).waiting and game.round <= step.round:
        first = game.waiting[0]
        has_a_line = _is_turn(first) and last_turns.get((game.round, first.fighter), 0) > step.entry.number
        if has_a_line or any(_alike(each, step.prompt) for each in game.waiting):
            return
        command = Command(first.fighter or GM, PASS, prompt=first.id)
        draft.do(GM, command, implied=True, carried=carried)
        yield Skipped(step.entry.number, f"{command.who}: {PASS}", "Put in, since the parent has no line for it.")


def _actions(parent: History, start: int, last: int) -> Iterator[list[_Step]]:
    """Each action with its reactions. A roll may move between them."""
    standing = undo.standing_numbers(parent.entry, last)
    action: list[_Step] = []
    before = parent.state(start - 1)
    for entry, after in parent.states(before, last + 1):
        declared = declaration(entry)
        if entry.number in standing and declared.action not in OF_ONE_LOG:
            if not declared.follows and not before.game.questions:
                yield action
                action = []
            prompt = next((each for each in before.game.waiting if each.id == declared.prompt), None)
            action.append(_Step(entry, prompt, before.game.round))
        before = after
    yield action


def _reissue(
    draft: Draft, entry: Entry, prompt: Prompt | None, carried: list[Rolled], spare: Counter[Rolled]
) -> Entry | None:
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
    carried += _take([e for e in entry.events if isinstance(e, Rolled) and e.source is Source.TABLE], spare)
    return draft.do(
        entry.seat, evolve(command, faces=()), implied=declared.follows, carried=carried, automatic=automatic
    )


def _alike(one: Prompt, other: Prompt) -> bool:
    return (one.kind, one.name, one.fighter) == (other.kind, other.name, other.fighter)
