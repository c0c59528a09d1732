"""The simulator's way to take steps: it keeps one referee, where `step` would bring one back from the log."""

from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.engine.commands.builtin import decider
from fightlog.engine.commands.resuming import resume
from fightlog.engine.commands.undo import EntryAt
from fightlog.engine.dice.keys import Dice
from fightlog.engine.runtime.referee import Referee
from fightlog.engine.step import Decision, refereed, step
from fightlog.events.commands import Command
from fightlog.events.prompts import Seat
from fightlog.projections.state import State


class Runner:
    def __init__(self) -> None:
        self._referee: Referee | None = None

    def step(
        self,
        ruleset: Ruleset,
        state: State,
        seat: Seat,
        command: Command,
        dice: Dice,
        entry_at: EntryAt,
        implied: bool = False,
    ) -> Decision:
        kept, self._referee = self._referee, None  # a refusal may leave it half way through a command
        if command.faces or decider(command.action):
            return step(ruleset, state, seat, command, dice, entry_at, implied)
        referee = kept.continued() if kept else resume(ruleset, state)
        decision = refereed(referee, state.entry + 1, seat, command, dice, implied)
        self._referee = referee
        return decision
