"""No generator is ever stored, so an action that waits for an answer is brought back from the log."""

from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.engine.commands.admit import carry_out
from fightlog.engine.dice.keys import RecordedDice
from fightlog.engine.runtime.referee import Referee
from fightlog.engine.seats import seat_of
from fightlog.events.entries import decided, declaration
from fightlog.events.errors import BadInput, Refused
from fightlog.projections.state import State


def resume(ruleset: Ruleset, state: State) -> Referee:
    """A referee for this state. An unfinished action is run again against the log, up to where it stopped."""
    referee = Referee(ruleset, state.game)
    for each in state.unfinished:
        entry, referee.scene.game = each.entry, each.before
        declared, dice = declaration(entry), RecordedDice(entry.events)
        seat = seat_of(referee.scene.game, entry.seat)
        referee.begin(entry.number, seat, dice)
        try:
            carry_out(referee, seat, declared.who, declared.command, implied=declared.follows)
        except (Refused, BadInput):
            referee.events.clear()
        if (*referee.events, *dice.renewals()) != decided(entry):
            cause = f"The unfinished action no longer runs as entry {entry.number} recorded it"
            raise Refused("out-of-step", f"{cause}; the GM can take it back with 'undo'.")
    referee.scene.game = state.game
    return referee
