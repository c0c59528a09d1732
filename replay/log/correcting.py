"""Correcting a fight in place: a retraction, the GM's lines, and the later commands again with the rolls they had."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve, frozen

from fightlog.engine.authoring.scene import AnyScene
from fightlog.engine.commands import undo
from fightlog.engine.commands.forms import to_command
from fightlog.engine.dice.keys import Dice, KeyedDice, Keyring
from fightlog.engine.parsing.names import key
from fightlog.engine.seats import seat_of
from fightlog.engine.step import announcement
from fightlog.events.base import Event
from fightlog.events.builtin import ASK_WITNESS, CORRECT, END_CORRECTION, OF_ONE_LOG, UNDO
from fightlog.events.commands import Command, Order
from fightlog.events.corrections import CorrectionBegan, CorrectionEnded, Place, Replayed
from fightlog.events.entries import Entry, Seal, declaration, first_given, replayed
from fightlog.events.errors import BadInput, Refused
from fightlog.events.prompts import GM, Prompt
from fightlog.events.running import GroupOrder, OrdersKept
from fightlog.events.table import Declared, Purpose, Retracted, Rolled, Source
from fightlog.events.witness import Requested, Witnessed
from fightlog.projections.state import AnyGame
from fightlog.replay.log import meter
from fightlog.replay.log.draft import Draft, marked
from fightlog.replay.log.followups import policys_answer, shares
from fightlog.replay.log.old_rolls import OldRolls
from fightlog.replay.log.replayer import Move, Replay, Replayer, Skipped
from fightlog.replay.log.steps import Standpoint, steps_after

_NOT_IN_A_CORRECTION = frozenset(map(key, (*OF_ONE_LOG, UNDO, "reveal")))


@frozen
class Plan:
    """`lines` go in after entry `at`, and the commands that stand from `replay_from` on follow."""

    at: int
    replay_from: int
    reason: str
    lines: Sequence[Order] = ()

    def declared(self, *, with_lines: bool) -> Declared:
        options: dict[str, Any] = {"at": self.at, "replay_from": self.replay_from, "reason": self.reason}
        return Declared(
            GM, CORRECT, options=tuple((options | ({"do": tuple(self.lines)} if with_lines else {})).items())
        )

    @classmethod
    def of(cls, declared: Declared) -> "Plan":
        options = dict(declared.options)
        return cls(options["at"], options["replay_from"], options["reason"], options.get("do", ()))


def planned(draft: Draft, at: int, replay_from: int | None, reason: str, lines: Sequence[Order]) -> Plan:
    """Someone may name an entry that an earlier correction has played again. The plan names its copy."""
    last, start = draft.state.entry, at + 1 if replay_from is None else replay_from
    if not reason.strip():
        raise Refused("needs-reason", "A correction needs a reason, which every seat will read.")
    if not 0 <= at <= last:
        raise BadInput(f"the fight has entries 0 to {last}, so there is no entry {at}", ("at",))
    if not at < start <= last + 1:
        raise BadInput(f"give an entry from {at + 1} to {last + 1}: the first one after `at` to keep", ("replay_from",))
    if _stands(draft, at) and start == at + 1:
        return Plan(at, start, reason, lines)
    named = {first_given(draft.entry_at(number)) for number in range(at + 1, start)}
    standing = list(undo.standing(draft.entry_at, last))
    if replaced := [entry.number for entry in standing if first_given(entry) in named and entry.number > at]:
        return Plan(min(replaced) - 1, max(replaced) + 1, reason, lines)
    if named:
        raise Refused("taken-back", f"Entry {at + 1} was taken back already; name entries that stand.")
    copy = next((entry.number for entry in standing if first_given(entry) == first_given(draft.entry_at(at))), None)
    if copy is None:
        raise Refused("taken-back", f"Entry {at} was taken back; name an entry that stands.")
    return Plan(copy, copy + 1, reason, lines)


def _stands(draft: Draft, number: int) -> bool:
    """Whether the game as it stands has come through the state after this entry."""
    last = draft.state.entry
    while last > number:
        final = draft.entry_at(last).events[-1]
        last = min(final.to, last - 1) if type(final) is Retracted else last - 1
    return last == number


def preview(draft: Draft, plan: Plan) -> tuple[Draft, Replay]:
    """On a copy with stand-in dice, so that it tells nothing of any key."""
    trial = draft.fork()
    if trial.keyring is None:
        trial.start_chain()
    trial.keyring = Keyring.new()
    return trial, Corrector(trial).run(plan)


def correct(draft: Draft, plan: Plan) -> Replay:
    """With a witness, all of it is fixed in the log first, and one key of the witness stirs all its fresh rolls."""
    if draft.keyring is None:
        draft.start_chain()
    witness = draft.state.ledger.witness
    if not (witness and draft.errand):
        return Corrector(draft).run(plan)
    typed = [entry for entry, _ in preview(draft, plan)[0].added if (mark := replayed(entry)) and mark.typed]
    plan = evolve(plan, lines=[evolve(declaration(entry).command, prompt=None).line for entry in typed])
    sealed = any(_hides_more_than_faces(entry) for entry in typed)
    order = GroupOrder(GM, GM, CORRECT, (), plan.declared(with_lines=True).options, ())
    draft.errand.ping(witness.id)
    draft.record(GM, [Declared(GM, ASK_WITNESS), Requested(order, sealed=sealed)])
    draft.errand.store()
    return Corrector(draft, draft.errand.key(draft.state)).run(plan, sealed=sealed)


def _hides_more_than_faces(entry: Entry) -> bool:
    return any(seal.index == 0 and seal.cover != declaration(entry).but(faces=()) for seal in entry.seals)


def finish_request(draft: Draft) -> bool:
    """Carry out the correction whose request to the witness the log ends with, if it does."""
    witness, state = draft.state.ledger.witness, draft.state
    request = draft.entry_at(state.entry).events[-1] if witness and witness.asked_in == state.entry else None
    said = request.declared if isinstance(request, Requested) else None
    if not (isinstance(request, Requested) and said and said.action == CORRECT and draft.errand and draft.keyring):
        return False
    Corrector(draft, draft.errand.key(state)).run(Plan.of(said), sealed=request.sealed)
    return True


class Corrector:
    """Adds one correction to a draft. The audit overrides where its dice and the policy's moves come from."""

    def __init__(self, draft: Draft, witnessed: Witnessed | None = None) -> None:
        self.draft = draft
        self._witnessed = witnessed
        self._first = draft.state.entry + 1
        self._rolls = OldRolls(0, ())

    def run(self, plan: Plan, *, sealed: bool = False) -> Replay:
        draft, log = self.draft, self.draft.past
        assert log, "only a stored fight is corrected"
        steps, present = steps_after(draft.ruleset, log, plan.at, min(draft.state.entry, log.last))
        self._rolls = OldRolls(plan.at, (step.entry for step in steps))
        kept = [step for step in steps if step.number >= plan.replay_from]
        replayer = Replayer(draft, self, kept, self._rolls, Standpoint.of(draft.ruleset, present))
        self._begin(plan, sealed)
        self._say(replayer, plan)
        result = replayer.to_the_end()
        ended = CorrectionEnded(self._first, tuple(sorted(replayer.left_out)))
        draft.record(GM, [Declared(GM, END_CORRECTION, follows=True), *_orders(draft.state.game, present), ended])
        return result

    def _begin(self, plan: Plan, sealed: bool) -> None:
        began, keys = CorrectionBegan(plan.at, plan.replay_from, plan.reason), filter(None, [self._witnessed])
        events = [plan.declared(with_lines=bool(self._witnessed)), began, *keys, Retracted(plan.at, plan.reason)]
        decision = announcement(self.draft.ruleset, self.draft.state.game, events)
        seals = (Seal(0, (), plan.declared(with_lines=False)),) if sealed else ()
        self.draft.add(GM, None, evolve(decision, seals=seals))

    def _say(self, replayer: Replayer, plan: Plan) -> None:
        """After a fresh roll it is too late to refuse, which would tell of that roll: the line is left out instead."""
        draft, own = self.draft, self._rolls.begun_before(plan.replay_from)
        for line in plan.lines:
            try:
                command = evolve(to_command(draft.ruleset, draft.state.game, line), prompt=None)
                if key(command.action) in _NOT_IN_A_CORRECTION:
                    raise Refused("bad-command", f"A correction cannot {command.action}; give that line by itself.")
                for share in shares(draft, GM, command):
                    _say_with_a_reason(replayer, share, own, plan.reason)
            except Refused as refusal:
                if not replayer.fresh:
                    raise Refused(refusal.code, f"After entry {plan.at}: {refusal}") from None
                replayer.skipped.append(Skipped(plan.at, line if isinstance(line, str) else "", str(refusal)))

    def fresh_dice(self) -> Dice:
        draft, ledger = self.draft, self.draft.state.ledger
        assert draft.keyring
        stirred = evolve(ledger, entropy=self._witnessed.stirred(ledger.entropy)) if self._witnessed else ledger
        return KeyedDice(draft.keyring, stirred, draft.state.entry + 1)

    def policys_answer(self, prompt: Prompt, asked: int) -> tuple[Command, bool]:
        return policys_answer(self.draft, prompt, asked)

    def make(self, move: Move, fresh: Dice | None = None) -> Entry:
        draft, step = self.draft, move.step
        dice = _OldDice(self._rolls, move, fresh or self.fresh_dice())
        if not (step or move.typed):
            meter.count_unasked(len(draft.state.game.fighters))
        decision = draft.decide(seat_of(draft.state.game, move.seat), move.command, dice, implied=move.implied)
        if step and not _says_the_same(decision.events[0], move.command):
            raise Refused("other-meaning", "That line would now mean something else.")
        self._rolls.used.update(dice.used)
        original, first = (step.number, first_given(step.entry)) if step else (None, None)
        mark = Replayed(self._first, original, first, move.typed, tuple(dice.taken))
        return draft.add(move.seat, None, marked(evolve(decision, events=(*decision.events, mark)), move.automatic))


def _says_the_same(said: Event, command: Command) -> bool:
    """A name whose bearer is gone could be taken for the start of another."""
    return isinstance(said, Declared) and evolve(said.command, prompt=command.prompt) == command


def _orders(game: AnyGame, present: AnyGame) -> Iterable[OrdersKept]:
    """The shares of a group's line that were waiting still are, for those who are there to carry them out."""
    orders = present.setup.orders or OrdersKept(game.round, ())
    there = [order for order in orders.orders if order.who in game.fighters and game.fighters[order.who].role.present]
    kept = orders.but(orders=tuple(there))
    return [] if (kept if there else None) == game.setup.orders else [kept]


class _OldDice(Dice):
    """The dice of one move: the first old roll that fits, and only if there is none a fresh one."""

    def __init__(self, rolls: OldRolls, move: Move, fresh: Dice) -> None:
        self._rolls, self._move, self._fresh = rolls, move, fresh
        self._clock: AnyScene | None = None
        self.used: list[Place] = []
        self.taken: list[Place] = []

    def roll(self, name: str, by: str, count: int, sides: int, purpose: Purpose) -> tuple[Sequence[Event], Rolled]:
        shape = name, by, count, sides
        old = self._rolls.first_fit(self._move.own, shape, self.used)
        if old:
            self.used.append(old.place)
        elif self._clock:
            old = self._rolls.first_fit(self._move.of_the_clock(self._clock), shape, self.used)
            self.used += [old.place] if old and old.roll else []
        if not (old and old.roll):
            return self._fresh.roll(name, by, count, sides, purpose)
        self.taken.append(old.place)
        return (), Rolled(name, by, sides, old.roll.faces, Source.CARRIED)

    def table_rolled(self, name: str, by: str, count: int, sides: int) -> None:
        if old := self._rolls.first_fit(self._move.own, (name, by, count, sides), self.used):
            self.used.append(old.place)

    def clock_moves(self, scene: AnyScene) -> None:
        self._clock = scene

    def renewals(self) -> Sequence[Event]:
        return self._fresh.renewals()

    def new_chains(self) -> Sequence[Event]:
        return ()


def _say_with_a_reason(replayer: Replayer, command: Command, own: Sequence[int], reason: str) -> None:
    """A ruling that gives none has that of the correction."""
    try:
        replayer.say(command, own)
    except Refused as refusal:
        if refusal.code != "needs-reason":
            raise
        replayer.say(evolve(command, options={**dict(command.options), "reason": reason}), own)
