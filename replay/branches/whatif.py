"""What if: a parent's later commands, issued again in a branch with the dice that they had."""

from collections import Counter
from collections.abc import Iterable

from fightlog.engine.authoring.scene import Scene
from fightlog.events.commands import Command
from fightlog.events.entries import Entry
from fightlog.events.errors import NotFound
from fightlog.events.prompts import Prompt
from fightlog.events.table import Rolled, Source
from fightlog.replay.log.carried import Uses, places, plain
from fightlog.replay.log.draft import Draft
from fightlog.replay.log.followups import policys_answer
from fightlog.replay.log.history import History
from fightlog.replay.log.old_rolls import OldRoll, OldRolls, rolls_of
from fightlog.replay.log.replayer import Move, Replay, Replayer
from fightlog.replay.log.steps import Standpoint, steps_after


def replay(draft: Draft, parent: History, start: int, *, skip: bool = False) -> Replay:
    """Issue the commands that stand in the parent from entry `start` on. Those that were taken back are left out."""
    last = parent.last
    if not 1 <= start <= last + 1:
        raise NotFound(f"{parent.info.name} has commands in entries 1 to {last}, so none can be replayed from {start}")
    steps, end = steps_after(draft.ruleset, parent, start - 1, last)
    rolls = OldRolls(start - 1, (step.entry for step in steps))
    hand = _Branching(draft, rolls, _spare_rolls(draft, parent))
    replayer = Replayer(draft, hand, steps, rolls, Standpoint.of(draft.ruleset, end))
    return replayer.to_the_end() if skip else replayer.until_refused()


def _spare_rolls(draft: Draft, parent: History) -> Counter[Rolled]:
    """The parent's rolls that the branch has not used yet."""
    uses = Uses()
    for number in range(draft.state.entry + 1):
        list(uses.follow(draft.entry_at(number)))
    return Counter({roll: len(entries) for roll, entries in places(parent.entries()).items()}) - uses.counts


class _Branching:
    """A branch's entries are like any others, so with a witness each roll that one may carry is named beforehand."""

    def __init__(self, draft: Draft, rolls: OldRolls, spare: Counter[Rolled]) -> None:
        self._draft, self._rolls, self._spare = draft, rolls, spare

    def make(self, move: Move) -> Entry:
        draft = self._draft
        is_a_default = move.implied and not draft.state.game.questions
        actions = [*move.own, *(move.of_the_clock(Scene(draft.ruleset, draft.state.game)) if is_a_default else ())]
        offered = self._still_spare(self._rolls.unused(dict.fromkeys(actions)))
        unwanted = Source.TABLE if move.command.faces else None  # the line gives those again itself
        carried = [old.roll for old in offered if old.roll and old.roll.source is not unwanted]
        entry = draft.do(move.seat, move.command, implied=move.implied, carried=carried, automatic=move.automatic)
        for roll in rolls_of(entry):
            if isinstance(roll, Rolled) and roll.source is not Source.ENGINE:
                self._use(roll, offered)
        return entry

    def _use(self, roll: Rolled, offered: Iterable[OldRoll]) -> None:
        self._spare[plain(roll)] -= roll.source is Source.CARRIED
        for old in offered:
            if old.roll and plain(old.roll) == plain(roll) and old.place not in self._rolls.used:
                return self._rolls.used.add(old.place)
        return None

    def _still_spare(self, rolls: Iterable[OldRoll]) -> list[OldRoll]:
        found, counted = [], Counter[Rolled]()
        for old in rolls:
            if old.roll and counted[plain(old.roll)] < self._spare[plain(old.roll)]:
                counted[plain(old.roll)] += 1
                found.append(old)
        return found

    def policys_answer(self, prompt: Prompt, asked: int) -> tuple[Command, bool]:
        return policys_answer(self._draft, prompt, asked)
