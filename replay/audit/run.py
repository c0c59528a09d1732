"""One pass over a log, in constant memory but for the lists, that gives every verdict."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from fightlog.events import entries
from fightlog.events.chain import Receipt, Record
from fightlog.events.codec import UNREADABLE
from fightlog.events.entries import Entry, Origin
from fightlog.events.errors import Corrupt, StoreError
from fightlog.events.prompts import GM
from fightlog.projections.books import BARE
from fightlog.projections.fold import fold
from fightlog.projections.state import State
from fightlog.replay.audit import receipts as receipt_check
from fightlog.replay.audit.dice import DiceCheck
from fightlog.replay.audit.remarks import LISTS, Remarks
from fightlog.replay.audit.rules import disagreement, under_todays_rules
from fightlog.replay.audit.verdicts import Audit, Remark, Status, Verdict
from fightlog.replay.log.history import History


def audit(history: History, receipts: Iterable[str] = (), *, seat: str = GM, today: bool = False) -> Audit:
    return _Pass(history.warily(), receipt_check.parse_all(receipts), seat, today).run()


class _Pass:
    """The rules pull entries through the other checks. If they stop early, the rest is pulled through without them."""

    def __init__(self, history: History, receipts: list[Receipt], seat: str, today: bool) -> None:
        self._history = history
        self._receipts = receipts
        self._seat = seat
        self._today: list[Remark] | None = [] if today else None
        self._size = 0
        self._found: dict[int, Receipt] = {}
        self._origins: list[Origin] = []
        self._dice = DiceCheck()
        self._remarks = Remarks(seat)
        self._verdicts: dict[str, Verdict] = {}
        self._sealed = False

    def run(self) -> Audit:
        stream = self._entries()
        try:
            rules = self._rules(stream)
        except Corrupt as fault:
            rules = Verdict.failure(fault)
        if self._seat != GM and self._sealed and rules.status is Status.FAILED:
            rules = Verdict(Status.FAILED, "the rules give another result; the GM's audit has the details", rules.entry)
        for _ in stream:
            pass
        whole = "chain" not in self._verdicts
        dice = Verdict(Status.OK, f"{self._dice.rolls} engine rolls follow from the commitment")
        if not whole:
            broken = Verdict(Status.UNCHECKED, f"the chain does not hold; the first {self._size} entries show no fault")
            dice, rules = broken, broken if rules.status is Status.OK or not self._size else rules
        verdicts = {
            "chain": self._verdicts.get(
                "chain", Verdict(Status.OK, f"{self._size} entries, each hash covering the last")
            ),
            "dice": self._verdicts.get("dice", dice),
            "rules": rules,
            "receipts": receipt_check.judge(self._receipts, self._found, self._origins, self._size, whole=whole),
        }
        return Audit(
            fight=self._history.info.name,
            entries=self._size,
            verdicts=verdicts,
            seeded=self._remarks.seeded,
            host_keys=tuple(dict.fromkeys(origin.host_key.hex() for origin in self._origins)),
            luck=self._remarks.luck.rows(),
            today=tuple(self._today) if self._today is not None and rules.status is Status.OK else None,
            **{name: tuple(self._remarks.lists[name]) for name in LISTS},
        )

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
            self._sealed |= bool(record.sealed)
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

    def _observe(self, entry: Entry) -> None:
        if entry.origin:
            self._origins.append(entry.origin)
        with suppress(*UNREADABLE):  # a forged declaration, which the rules verdict names
            self._remarks.see(entry)
        if "dice" not in self._verdicts:
            try:
                self._dice.see(entry)
            except Corrupt as fault:
                self._verdicts["dice"] = Verdict.failure(fault)

    def _rules(self, stream: Iterator[Entry | Corrupt]) -> Verdict:
        history = self._history
        ruleset, opened = history.ruleset, history.opened
        if ruleset is None:
            return Verdict(Status.UNCHECKED, f"the ruleset {opened.ruleset} is not installed")
        if opened.version > ruleset.rules.version:
            return Verdict(Status.UNCHECKED, f"it needs rules version {opened.version}; upgrade {opened.ruleset}")
        before: State | None = None
        for entry, after in fold(history.books, None, map(_readable, stream), history.past):
            if after.ledger.partial:
                why = "sealed parts that this copy lacks" if entry.withheld else "events from a newer version"
                return Verdict(Status.UNCHECKED, f"entry {entry.number} has {why}; none before it is at fault")
            if fault := disagreement(ruleset, history, before, entry):
                raise fault
            if self._today is not None and before and opened.version < ruleset.rules.version:
                self._compare_today(disagreement(ruleset, history, under_todays_rules(ruleset, before), entry), entry)
            before = after
        return Verdict(
            Status.OK, f"every entry decides the same under {opened.ruleset}, rules version {opened.version}"
        )

    def _compare_today(self, fault: Corrupt | None, entry: Entry) -> None:
        if fault and self._today is not None:
            text = f"today {fault.expected}; recorded {fault.recorded}" if fault.expected else fault.cause
            open_to_seat = self._seat == GM or not self._sealed
            self._today.append(Remark(entry.number, entry.seat, text if open_to_seat else "decided differently today"))


def _readable(entry: Entry | Corrupt) -> Entry:
    if isinstance(entry, Corrupt):
        raise entry
    return entry
