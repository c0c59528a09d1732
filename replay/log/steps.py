"""The commands that stand in a log, each with the moment at which it was given."""

from collections.abc import Iterator

from attrs import frozen

from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.engine.commands import undo
from fightlog.events.builtin import OF_ONE_LOG
from fightlog.events.entries import Entry, declaration
from fightlog.events.prompts import Prompt, PromptKind
from fightlog.events.running import Automatic
from fightlog.events.table import Declared
from fightlog.projections.state import AnyGame
from fightlog.replay.log.history import History

Wanted = tuple[PromptKind, str, str | None]
"""What a prompt asks of whom. Its id is another in every replay."""


def wanted(prompt: Prompt) -> Wanted:
    return prompt.kind, prompt.name, prompt.fighter


@frozen
class Standpoint:
    """Where a fight stands: the game's time, the turns that are open, and whether an action waits for an answer."""

    moment: tuple[int, ...]
    turns: frozenset[Wanted]
    in_an_action: bool

    @classmethod
    def of(cls, ruleset: Ruleset, game: AnyGame) -> "Standpoint":
        return cls(ruleset.rules.moment(game), frozenset(map(wanted, game.turns)), bool(game.questions))


@frozen
class Step:
    entry: Entry
    said: Declared
    before: Standpoint
    prompt: Wanted | None
    rank: int
    """Which of several prompts that are alike it answered."""

    @property
    def number(self) -> int:
        return self.entry.number

    @property
    def is_a_turn(self) -> bool:
        return self.prompt is not None and not self.before.in_an_action

    @property
    def automatic(self) -> str | None:
        return mark.source if isinstance(mark := self.entry.events[-1], Automatic) else None


def steps_after(ruleset: Ruleset, log: History, at: int, last: int) -> tuple[list[Step], AnyGame]:
    """Without those that are about the log itself. The game is that after entry `last`."""
    path: list[Step] = []
    before = log.state(at)
    for entry, after in log.states(before, last + 1):
        said, waiting = declaration(entry), before.game.waiting
        prompt = next((wanted(each) for each in waiting if each.id == said.prompt), None)
        alike = [each.id for each in waiting if wanted(each) == prompt]
        rank = alike.index(said.prompt) if said.prompt in alike else 0
        path.append(Step(entry, said, Standpoint.of(ruleset, before.game), prompt, rank))
        before = after
    return list(_standing(path, at, log))[::-1], before.game


def _standing(steps: list[Step], at: int, log: History) -> Iterator[Step]:
    def entry_at(number: int) -> Entry:
        return steps[number - at - 1].entry if number > at else log.entry(number)

    for entry in undo.standing(entry_at, at + len(steps)):
        if entry.number <= at:
            return
        if (step := steps[entry.number - at - 1]).said.action not in OF_ONE_LOG:
            yield step
