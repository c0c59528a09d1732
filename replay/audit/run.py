"""One pass over a log, in constant memory but for the lists, that gives every verdict."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from attrs import evolve

from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.events import entries
from fightlog.events.chain import Receipt, Record
from fightlog.events.codec import UNREADABLE
from fightlog.events.entries import Entry, Origin, beginning, correction_of, replayed
from fightlog.events.errors import Corrupt, FightlogError, StoreError
from fightlog.events.prompts import GM
from fightlog.events.running import ENGINE_VERSION, EngineVersion
from fightlog.events.stores.export import ExportBackend
from fightlog.events.table import Adopted, Branched
from fightlog.projections.books import BARE
from fightlog.projections.fold import fold
from fightlog.projections.state import State
from fightlog.replay.audit import receipts as receipt_check
from fightlog.replay.audit.carried import provenance
from fightlog.replay.audit.corrections import make_again
from fightlog.replay.audit.dice import DiceCheck
from fightlog.replay.audit.remarks import LISTS, Remarks
from fightlog.replay.audit.rules import disagreement
from fightlog.replay.audit.snapshots import SnapshotCheck
from fightlog.replay.audit.sums import check_sums
from fightlog.replay.audit.today import Today
from fightlog.replay.audit.verdicts import Audit, Remark, Status, Verdict
from fightlog.replay.audit.witness import WitnessCheck
from fightlog.replay.log.header import Header
from fightlog.replay.log.history import History
from fightlog.replay.log.secrets import copy_for


def audit(
    history: History,
    receipts: Iterable[str] = (),
    *,
    seat: str = GM,
    today: bool = False,
    witness: str | None = None,
    witness_key: str | None = None,
) -> Audit:
    """What this seat can verify from its own export."""
    history, obstacle = history.warily(), None
    with suppress(Corrupt, StoreError):  # the chain verdict names it
        obstacle = _without_rules(history)
    if obstacle:
        history = History(history.backend, history.info, lambda _: None, wary=True)
    receipts_given, witness_check = receipt_check.parse_all(receipts), WitnessCheck(witness, witness_key)
    snapshots = SnapshotCheck(history)
    found = _Pass(copy_for(history, seat), receipts_given, obstacle, today, witness_check, snapshots).run()
    if not (obstacle or found.failed) and (fault := snapshots.fault()):
        return evolve(found, verdicts={**found.verdicts, "snapshots": Verdict.failure(fault)})
    return found


def _without_rules(history: History) -> str | None:
    """Why this installation cannot decide the fight again, and what would help."""
    ruleset, opened = history.ruleset, history.opened
    doubt = "if there is none, ask the GM where the log came from"
    if ruleset is None:
        return f"the ruleset {opened.ruleset} is not installed. Install it; {doubt}"
    if opened.version > ruleset.rules.version:
        return f"it needs rules version {opened.version}; upgrade {opened.ruleset} to it or, {doubt}"
    opening = entries.read(BARE.strict_codec, history.record(0)).events
    if any(isinstance(event, EngineVersion) and event.version > ENGINE_VERSION for event in opening):
        return f"it needs a newer engine; upgrade fightlog to it or, {doubt}"
    return None


def _missing_from(entry: Entry) -> str:
    if entry.withheld:
        return (
            f"entry {entry.number} has sealed parts that this copy lacks. Ask the GM for 'gm: reveal' and a new export"
        )
    return (
        f"entry {entry.number} has events from a newer version. Upgrade or, if there is none, ask the GM what they are"
    )


class _Pass:
    """The rules pull entries through the other checks. If they stop early, the rest is pulled through without them."""

    def __init__(
        self,
        history: History,
        receipts: list[Receipt],
        obstacle: str | None,
        today: bool,
        witness: WitnessCheck,
        snapshots: SnapshotCheck,
    ) -> None:
        self._witness = witness
        self._snapshots = snapshots
        self._history = history
        self._receipts = receipts
        self._obstacle = obstacle
        self._today: list[Remark] | None = [] if today else None
        self._under_todays_rules: Today | None = None
        self._made_again = -1
        """The last entry of the latest correction."""
        self._size = 0
        self._header = Header()
        self._found: dict[int, Receipt] = {}
        self._origins: list[Origin] = []
        self._left: list[tuple[int, Branched]] = []
        self._adopted: list[Adopted] = []
        self._dice = DiceCheck(history)
        self._remarks = Remarks()
        self._verdicts: dict[str, Verdict] = {}

    def run(self) -> Audit:
        stream = self._entries()
        try:
            rules = self._rules(stream)
        except Corrupt as fault:
            rules = Verdict.failure(fault)
        for _ in stream:
            pass
        whole = "chain" not in self._verdicts
        dice = self._dice_and_their_sources()
        if not whole:
            broken = Verdict(Status.UNCHECKED, f"the chain does not hold; the first {self._size} entries show no fault")
            dice, rules = broken, broken if rules.status is Status.OK or not self._size else rules
        verdicts = {
            "chain": self._verdicts.get(
                "chain", Verdict(Status.OK, f"{self._size} entries, each hash covering the last")
            ),
            "dice": self._verdicts.get("dice", dice),
            "rules": rules,
            "receipts": receipt_check.judge(self._receipts, self._evidence(whole)),
        }
        if whole and rules.status is not Status.FAILED and (fault_in_header := self._header.fault(self._history.info)):
            verdicts["chain"] = Verdict.failure(fault_in_header)
        if whole and (witnessed := self._witness.verdict()):
            verdicts["witness"] = witnessed
        return Audit(
            fight=self._history.info.name,
            entries=self._size,
            verdicts=verdicts,
            seeded=self._remarks.seeded,
            host_keys=tuple(dict.fromkeys(origin.host_key.hex() for origin in self._origins)),
            luck=self._remarks.luck.rows(),
            errata=self._errata(),
            today=tuple(self._today) if self._today is not None and rules.status is Status.OK else None,
            **{name: tuple(self._remarks.lists[name]) for name in LISTS},
        )

    def _evidence(self, whole: bool) -> receipt_check.Evidence:
        history, is_an_export = self._history, isinstance(self._history.backend, ExportBackend)
        ancestor = partial(receipt_check.ancestor_with, history, self._left, self._adopted)
        return receipt_check.Evidence(self._found, self._origins, self._size, whole, is_an_export, self._left, ancestor)

    def _dice_and_their_sources(self) -> Verdict:
        try:
            self._dice.copies.end(self._size)
        except Corrupt as fault:
            return Verdict.failure(fault)
        proved = f"{self._dice.rolls} engine rolls follow from the commitment"
        if not self._remarks.lists["carried_rolls"]:
            return Verdict(Status.OK, proved)
        found = provenance(self._history)
        if found.fault:
            return Verdict.failure(found.fault)
        self._remarks.lists["carried_rolls"] = found.remarks
        if found.unproven:
            parents = " and ".join(dict.fromkeys(found.missing)) or "the parent's secret rolls"
            lack = f"{found.unproven} carried rolls cannot be compared without {parents}"
            return Verdict(Status.UNCHECKED, f"{lack}. Ask the GM for an export made in the store that has both")
        return Verdict(Status.OK, f"{proved}, and {len(found.remarks)} carried ones are the parent's")

    def _records(self) -> Iterator[Record]:
        wanted = {receipt.entry for receipt in self._receipts}
        try:
            for record in self._history.records():
                self._size += 1
                if record.number in wanted:
                    self._found[record.number] = Receipt.of(record.number, record.hash)
                yield record
            if not self._size:
                raise Corrupt("the entry is missing", 0)
        except Corrupt as fault:
            self._verdicts["chain"] = Verdict.failure(fault)
        except StoreError as error:
            self._verdicts["chain"] = Verdict(Status.FAILED, str(error), self._size)

    def _entries(self) -> Iterator[Entry | Corrupt]:
        for record in self._records():
            try:
                entry = self._history.decode(record)
            except Corrupt as fault:
                yield fault
                try:  # the game's own events may be at fault, and the dice still good
                    entry = entries.read(BARE.strict_codec, record)
                except Corrupt:
                    self._verdicts.setdefault("dice", Verdict.failure(fault))
                else:
                    self._observe(entry)
            else:
                self._observe(entry)
                yield entry

    def _errata(self) -> tuple[str, ...]:
        with suppress(FightlogError):  # the first entry may be damaged
            ruleset, version = self._history.ruleset, self._history.opened.version
            return tuple(text for since, text in ruleset.rules.errata.items() if since > version) if ruleset else ()
        return ()

    def _observe(self, entry: Entry) -> None:
        if entry.origin:
            self._origins.append(entry.origin)
            self._header = self._header.after(entry)
            self._left += [(entry.number, event) for event in entry.events if isinstance(event, Branched)]
        elif isinstance(last := entry.events[-1], Adopted):
            self._adopted.append(last)
        with suppress(*UNREADABLE):  # a forged declaration, which the rules verdict names
            self._witness.see(entry)
            self._remarks.see(entry)
        if "dice" not in self._verdicts:
            try:
                self._dice.see(entry)
            except Corrupt as fault:
                self._verdicts["dice"] = Verdict.failure(fault)
            except UNREADABLE:
                self._verdicts["dice"] = Verdict(Status.FAILED, "it is malformed", entry.number)

    def _rules(self, stream: Iterator[Entry | Corrupt]) -> Verdict:
        history = self._history
        ruleset, opened = history.ruleset, history.opened
        before: State | None = None
        obstacle, decided, count = self._obstacle, 0, 0
        for count, (entry, after) in enumerate(fold(history.books, None, map(_readable, stream), history.past), 1):
            obstacle = obstacle or (_missing_from(entry) if after.ledger.partial else None)
            if ruleset and not obstacle:
                self._decide_again(ruleset, before, entry)
                decided = count
            elif before:
                check_sums(history.books, ruleset.rules.pools if ruleset else {}, before.game, entry)
            before = after
            self._snapshots.see(after)
        if obstacle:
            how_much = f"{count - decided} of {count} entries were not checked against the rules, only added up"
            return Verdict(Status.UNCHECKED, f"{how_much}: {obstacle}")
        return Verdict(
            Status.OK, f"every entry decides the same under {opened.ruleset}, rules version {opened.version}"
        )

    def _decide_again(self, ruleset: Ruleset, before: State | None, entry: Entry) -> None:
        history = self._history
        if before and beginning(entry):
            self._made_again = make_again(ruleset, history, before, entry) or -1
        frames_one = correction_of(entry) is not None and not replayed(entry)
        if (
            entry.number > self._made_again
            and not frames_one
            and (fault := disagreement(ruleset, history, before, entry))
        ):
            raise fault
        if self._today is not None and not frames_one and history.opened.version < ruleset.rules.version:
            self._under_todays_rules = self._under_todays_rules or Today(ruleset, history)
            found = self._under_todays_rules.differences(before, entry)
            self._today += (Remark(entry.number, entry.seat, text) for text in found)


def _readable(entry: Entry | Corrupt) -> Entry:
    if isinstance(entry, Corrupt):
        raise entry
    return entry
