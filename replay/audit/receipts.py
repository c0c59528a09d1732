"""The receipts verdict, and what signed receipts prove by themselves."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from attrs import frozen

from fightlog.events import signing
from fightlog.events.chain import Receipt
from fightlog.events.entries import Origin
from fightlog.events.errors import BadInput
from fightlog.events.stores.export import PROOF
from fightlog.events.table import Adopted, Branched
from fightlog.replay.audit.verdicts import NONE_GIVEN, Status, Verdict
from fightlog.replay.log.history import History


def parse_all(receipts: Iterable[str]) -> list[Receipt]:
    given = [receipts] if isinstance(receipts, str) else receipts
    return sorted(map(Receipt.parse, given), key=lambda receipt: receipt.entry)


@frozen
class Evidence:
    """What a log has to hold receipts against."""

    found: Mapping[int, Receipt]
    """Its own receipts for the entries that were asked about."""
    origins: Sequence[Origin]
    size: int
    whole: bool
    """Its chain held to the end."""
    is_an_export: bool
    left: Sequence[tuple[int, Branched]]
    """Where it branched from each of its ancestors."""
    of_an_ancestor: Callable[[Receipt], str | None]
    """The name of the one that has issued this receipt, or may have, where that is not at hand."""


def judge(receipts: Sequence[Receipt], log: Evidence) -> Verdict:
    """Only a receipt that contradicts the log fails. One that the log cannot speak to is unchecked."""
    if not receipts:
        return Verdict(Status.UNCHECKED, NONE_GIVEN)
    doubts = [doubt for receipt in receipts if (doubt := _doubt(receipt, log))]
    if doubts:
        return next((each for each in doubts if each.status is Status.FAILED), doubts[0])
    reach, last = receipts[-1].entry, log.size - 1
    later = f"; nothing vouches for entries {reach + 1} to {last}" if reach < last else ", the last"
    signed = sum(bool(receipt.signature) for receipt in receipts)
    return Verdict(Status.OK, f"{len(receipts)} found ({signed} signed), reaching entry {reach}{later}")


def _doubt(receipt: Receipt, log: Evidence) -> Verdict | None:
    own, number, last = log.found.get(receipt.entry), receipt.entry, log.size - 1

    def failed(cause: str) -> Verdict:
        return Verdict(Status.FAILED, cause, min(number, log.size), str(receipt), own and str(own))

    if not log.whole and number > last:
        return Verdict(Status.UNCHECKED, f"the chain breaks before entry {number}")
    keys = [origin.host_key for origin in log.origins if origin.id == receipt.fight]
    if receipt.signature and not keys:
        return Verdict(
            Status.UNCHECKED, f"the signed receipt for entry {number} is of another fight, and says nothing here"
        )
    if receipt.signature and not any(signing.signed_by(receipt, key) for key in keys):
        return failed("a receipt's signature is not that of this fight's host")
    if own and own.digest == receipt.digest:
        return None
    signed_for = (each.parent_name for at, each in log.left if each.parent == receipt.fight and at <= number)
    if ancestor := next(signed_for, None) or (None if receipt.signature else log.of_an_ancestor(receipt)):
        cause = f"the receipt for entry {number} is taken to be one of {ancestor}, from after this fight left it"
        return Verdict(Status.UNCHECKED, f"{cause}. Audit {ancestor} to check it")
    if own:
        proof = "; the host signed it, so the host has kept two histories" if receipt.signature else ""
        return failed(f"a receipt does not match entry {number}: the log was rewritten there or earlier{proof}")
    if log.is_an_export:
        cause = f"the receipt for entry {number} is newer than this export, which ends at {last}"
        return Verdict(Status.UNCHECKED, f"{cause}. Ask the GM for a new export, which must have that entry")
    return failed(
        f"a receipt is for entry {number}, but the log ends at {last}: it was cut short, or copied before then"
    )


def ancestor_with(
    history: History, left: Sequence[tuple[int, Branched]], adopted: Sequence[Adopted], receipt: Receipt
) -> str | None:
    """Where an ancestor is not at hand, an adoption still says how far it had come."""
    for at, branched in reversed(left):
        parent = history.relative(branched.parent, branched.parent_name) if at <= receipt.entry else None
        if parent and receipt.entry <= parent.last:
            if Receipt.of(receipt.entry, parent.record(receipt.entry).hash).digest == receipt.digest:
                return branched.parent_name
        elif at <= receipt.entry and (parent is None or parent.info.kind == PROOF):
            reached = (Receipt.parse(each.parent_receipt).entry for each in adopted if each.parent == branched.parent)
            if receipt.entry <= max(reached, default=-2) + 1:
                return branched.parent_name
    return None


def verify_receipts(receipts: Iterable[str], host_key: str) -> Verdict:
    """Check signed receipts with the host's public key alone. Two that disagree prove that there are two histories."""
    try:
        key = bytes.fromhex(host_key)
    except ValueError:
        key = b""
    if len(key) != 32:
        raise BadInput("a host key is 64 hex digits; `fightlog audit` prints it")
    seen: dict[tuple[str, int], Receipt] = {}
    for receipt in parse_all(receipts):
        if not signing.signed_by(receipt, key):
            return Verdict(Status.FAILED, "a receipt is not signed with this key, so it proves nothing", receipt.entry)
        first = seen.setdefault((receipt.fight, receipt.entry), receipt)
        if first.digest != receipt.digest:
            cause = f"the host signed two different entries {receipt.entry} of one fight: there are two histories"
            return Verdict(Status.FAILED, cause, receipt.entry, str(first), str(receipt))
    if not seen:
        return Verdict(Status.UNCHECKED, "no receipt was given")
    return Verdict(Status.OK, "the host signed every one, and no two disagree")
