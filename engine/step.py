"""The one pure step: a state and a command in, events out. Play, audit, branching and simulation all call it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from fightlog.engine.asides import ASIDES, Aside
from fightlog.engine.dice import Dice, RecordedDice
from fightlog.engine.names import key
from fightlog.engine.obey import obey
from fightlog.engine.referee import Referee
from fightlog.engine.roster import joining
from fightlog.engine.ruleset import Ruleset
from fightlog.engine.scene import Scene
from fightlog.engine.seats import seat_of, speaker
from fightlog.events.base import Event, Sheet
from fightlog.events.commands import Command
from fightlog.events.effects import CarriedOver
from fightlog.events.entries import Seal, declaration
from fightlog.events.errors import BadInput, Refused
from fightlog.events.frozen import frozen, quick
from fightlog.events.prompts import GM, Seat
from fightlog.events.table import Declared, Opened
from fightlog.projections.fold import blank
from fightlog.projections.state import AnyGame, State


@quick
@frozen
class Decision:
    """The events of an accepted command, their seals, and the game after them."""

    events: tuple[Event, ...]
    seals: tuple[Seal, ...]
    game: AnyGame
    referee: Referee | None = None
    """The referee as it stands afterwards, if it is fit for one more command."""


def step(
    ruleset: Ruleset,
    state: State,
    seat: Seat,
    command: Command,
    dice: Dice,
    *,
    implied: bool = False,
    resumed: Referee | None = None,
) -> Decision:
    """Decide a command, or raise Refused. `implied` marks a step that a script or the table took unasked.

    `resumed` is the last decision's referee. It spares making a new one, and is used up.
    """
    if state.ledger.partial:
        cause = "This copy of the fight lacks sealed parts or has events from a newer version, so it cannot be played."
        raise Refused("incomplete-log", cause)
    try:
        if aside := ASIDES.get(key(command.action)):
            scene: Scene[Any, Any, Any] = Scene(ruleset, state.game)
            said = aside(Aside(scene, state, seat, speaker(scene, seat, command.who), command, dice))
            return Decision(tuple(said), (), state.game)
        referee = resumed.continued() if resumed else resume(ruleset, state)
        referee.begin(state.entry + 1, seat, dice)
        obey(referee, seat, speaker(referee.scene, seat, command.who), command, implied=implied)
    except BadInput as error:
        raise Refused("bad-option", f"{command.action}: {error}") from None
    events, seals, game = (*referee.events, *dice.renewals()), tuple(referee.seals), referee.scene.game
    if command.faces and game.questions:
        referee.look_ahead()
        return Decision(events, seals, game)
    return Decision(events, seals, game, referee)


def resume(ruleset: Ruleset, state: State) -> Referee:
    """A referee for this state. An unfinished action is run again against the log, up to where it stopped."""
    referee = Referee(ruleset, state.game)
    for each in state.unfinished:
        entry, referee.scene.game = each.entry, each.before
        declared, dice = declaration(entry), RecordedDice(entry.events)
        seat = seat_of(referee.scene.game, entry.seat)
        referee.begin(entry.number, seat, dice)
        try:
            obey(referee, seat, declared.who, declared.command, implied=declared.follows)
        except (Refused, BadInput):
            referee.events.clear()
        if (*referee.events, *dice.renewals()) != entry.events:
            cause = f"The unfinished action no longer runs as entry {entry.number} recorded it"
            raise Refused("out-of-step", f"{cause}; the GM can take it back with 'undo'.")
    referee.scene.game = state.game
    return referee


def opening(
    ruleset: Ruleset,
    opened: Opened,
    sheets: Sequence[Sheet],
    players: Mapping[str, Sequence[str]],
    carried: Iterable[CarriedOver],
    dice: Dice,
) -> Decision:
    """The first entry of a fight."""
    joined = joining(ruleset, opened.options, sheets, players)
    events = (Declared(GM, "open"), opened, *dice.new_chains(), *joined, *carried)
    return announcement(ruleset, blank(ruleset.books, opened), events)


def announcement(ruleset: Ruleset, game: AnyGame, events: Iterable[Event]) -> Decision:
    """Events that no rule decides, reduced and sealed like any others."""
    referee = Referee(ruleset, game)
    for event in events:
        referee.emit(event)
    return Decision(tuple(referee.events), tuple(referee.seals), referee.scene.game)
