"""Commands that leave the game as it is, or that the fold handles: notes, free rolls, entropy, chains and undo."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from attrs import frozen

from fightlog.engine.authoring.ruleset import RollRule
from fightlog.engine.authoring.scene import AnyScene
from fightlog.engine.commands import undo
from fightlog.engine.dice import tray
from fightlog.engine.dice.keys import Dice
from fightlog.engine.parsing.names import key
from fightlog.engine.parsing.notation import Notation
from fightlog.engine.parsing.values import read_form
from fightlog.events.base import DiceMode, Event
from fightlog.events.builtin import ENTROPY, NEW_CHAIN, NOTE, ROLL, UNDO
from fightlog.events.commands import Command, Faces
from fightlog.events.errors import Refused
from fightlog.events.plain import plain
from fightlog.events.prompts import GM, SPECTATOR, Seat
from fightlog.events.table import Declared, EntropyAdded, FreeRoll, Noted, Purpose, Retracted, Rolled, Source
from fightlog.projections.reducers import FREE_ROLL
from fightlog.projections.state import State

T = TypeVar("T")


@frozen
class Call:
    """One of these commands, with all that deciding it may need."""

    scene: AnyScene
    state: State
    seat: Seat
    who: str
    command: Command
    dice: Dice
    entry_at: undo.EntryAt

    def declare(self, action: str, form: type[T], faces: tuple[Faces, ...] = ()) -> tuple[Declared, T]:
        if self.command.targets or len(self.command.faces) > len(faces):
            raise Refused("bad-option", f"{action} takes no target and no table dice.")
        if self.seat.name == SPECTATOR:
            raise Refused("not-yours", "A spectator only watches.")
        options = read_form(form, self.command.options)
        given: dict[str, Any] = {name: value for name, value in plain(options).items() if value not in ("", None)}
        return Declared(self.who, action, (), tuple(given.items()), faces), options


@frozen
class _Text:
    text: str


@frozen
class _Dice:
    text: Notation


@frozen
class _Reason:
    reason: str = ""


@frozen
class _UndoOptions:
    to: int | None = None
    reason: str = ""


def _note(call: Call) -> Iterator[Event]:
    declared, note = call.declare(NOTE, _Text)
    yield declared
    yield Noted(call.who, note.text)


def _roll(call: Call) -> Iterator[Event]:
    given = call.command.faces
    if given:
        given = _vet_free(call)
    declared, options = call.declare(ROLL, _Dice, given)
    notation = options.text
    faces = [face for each in given for face in each.faces]
    sides = [handful.sides for handful in notation.dice for _ in range(handful.count)]
    if given and (len(faces) != len(sides) or any(face > most for face, most in zip(faces, sides, strict=True))):
        raise Refused("bad-dice", f"{notation} needs {len(sides)} face(s) that its dice can show, in order.")
    yield declared
    total = notation.plus
    for handful in notation.dice:
        if given:
            rolled = Rolled(FREE_ROLL, call.who, handful.sides, tuple(faces[: handful.count]), Source.TABLE)
            del faces[: handful.count]
        else:
            before, rolled = call.dice.roll(FREE_ROLL, call.who, handful.count, handful.sides, Purpose.FREE)
            yield from before
        yield rolled
        total += handful.total(rolled.faces)
    yield FreeRoll(call.who, str(notation), total)
    yield from call.dice.renewals()


def _vet_free(call: Call) -> tuple[Faces, ...]:
    scene, seat = call.scene, call.seat
    if call.who not in scene.game.fighters and scene.options.dice is DiceMode.ENGINE and not seat.is_gm:
        raise Refused("not-your-dice", "In this fight only the GM may give dice; leave out the part after '|'.")
    own = Seat(seat.name, (call.who,)) if call.who in scene.game.fighters else seat
    return tray.vet(scene, own, call.command.faces, {FREE_ROLL: RollRule()})


def _entropy(call: Call) -> Iterator[Event]:
    declared, options = call.declare(ENTROPY, _Text)
    ledger, seat = call.state.ledger, call.seat
    if seat.is_gm:
        raise Refused("players-only", "Entropy comes from a player's own seat (--as NAME), never from the GM's.")
    owners = () if seat.name in call.scene.game.setup.players else call.scene[seat.name].fighter.role.players
    player = owners[0] if owners else seat.name
    if not ledger.takes_entropy:
        raise Refused("too-late", "Entropy comes before the first roll. The GM can reopen that with 'gm: new-chain'.")
    if player in ledger.contributors:
        raise Refused("only-once", f"{player} has already added entropy to this chain.")
    yield declared
    yield EntropyAdded(player, options.text)


def _new_chain(call: Call) -> Iterator[Event]:
    if call.who != GM:
        raise Refused("gm-only", "Only the GM can start a new chain of dice keys.")
    yield call.declare(NEW_CHAIN, _Reason)[0]
    yield from call.dice.new_chains()


def _undo(call: Call) -> Iterator[Event]:
    """The log holds where it goes back to, even if the line left that open."""
    declared, options = call.declare(UNDO, _UndoOptions)
    to = undo.plan(call.entry_at, call.state.entry, call.seat, options.to, options.reason)
    yield declared.but(options=tuple({"to": to, **dict(declared.options)}.items()))
    yield Retracted(to, options.reason)


_DECIDERS = {NOTE: _note, ROLL: _roll, ENTROPY: _entropy, NEW_CHAIN: _new_chain, UNDO: _undo}


def decider(action: str) -> Callable[[Call], Iterator[Event]] | None:
    """For an action as someone typed it, unless it is one that needs a referee."""
    return _DECIDERS.get(key(action).replace("_", "-"))
