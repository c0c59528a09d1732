"""The audit of a whole campaign: its own log, and every fight against the receipt that the campaign holds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from attrs import evolve, frozen

from fightlog.engine.parsing.names import listing
from fightlog.events.chain import Receipt
from fightlog.events.codec import UNREADABLE
from fightlog.events.errors import FightlogError
from fightlog.events.plain import jsonable
from fightlog.replay.audit.receipts import parse_all
from fightlog.replay.audit.run import audit
from fightlog.replay.audit.verdicts import Audit, Judged, Status, Verdict
from fightlog.replay.campaign.carrying import bring_back
from fightlog.replay.campaign.ledger import Noted, find_log, is_gone, noted_fights
from fightlog.replay.log.history import History


@frozen
class CampaignAudit(Judged):
    """`log` is the audit of the campaign's own log; `fights` has a verdict for each fight, by name."""

    log: Audit
    fights: Mapping[str, Verdict]

    @property
    def verdicts(self) -> dict[str, Verdict]:
        """The log's verdicts, and `fights`: the worst of theirs."""
        if self.log.verdicts["chain"].status is Status.FAILED:
            return {**self.log.verdicts, "fights": Verdict(Status.UNCHECKED, "the campaign's own chain does not hold")}
        worst = Verdict(Status.OK, f"all {len(self.fights)} are here, match their receipts and audit")
        for status in (Status.UNCHECKED, Status.FAILED):
            for name, verdict in reversed(list(self.fights.items())):
                worst = evolve(verdict, detail=f"{name}: {verdict.detail}") if verdict.status is status else worst
        return {**self.log.verdicts, "fights": worst}

    def to_json(self) -> dict[str, Any]:
        return {
            **self.log.to_json(),
            **self._summary(),
            "verdicts": jsonable(self.verdicts),
            "fights": jsonable(self.fights),
        }


def audit_campaign(
    campaign: History, receipts: Iterable[str] = (), *, witness: str | None = None, witness_key: str | None = None
) -> CampaignAudit:
    """A receipt may be the campaign's, or that of any of its fights."""
    campaign, given = campaign.warily(), parse_all(receipts)
    try:
        fights = noted_fights(campaign.entry, campaign.last)
    except (FightlogError, *UNREADABLE):
        fights = []
    owners = {receipt: _owner(campaign, fights, receipt) for receipt in given}
    of = {owner: [str(each) for each in given if owners[each] == owner] for owner in owners.values()}
    witnessed = partial(audit, witness=witness, witness_key=witness_key)
    own = witnessed(campaign, of.get(None, ()))
    if own.verdicts["chain"].status is Status.FAILED:
        fights = []
    judged = {}
    for each in fights:
        judged[each.fight.name] = _judge(
            campaign, each, partial(witnessed, receipts=[each.fight.receipt, *of.get(each, ())])
        )
    if given and None not in of:
        whose = listing(dict.fromkeys(each.fight.name for each in of if each), "and")
        own = evolve(
            own,
            verdicts={**own.verdicts, "receipts": Verdict(Status.OK, f"{len(given)} given, of {whose}: see fights")},
        )
    return CampaignAudit(own, judged)


def _owner(campaign: History, fights: Sequence[Noted], receipt: Receipt) -> Noted | None:
    """The fight that a receipt is of, with the parents that it has replaced; None for the campaign itself."""
    for noted in fights:
        log = find_log(campaign, noted.fight.id, noted.fight.name)
        if receipt.signature and receipt.fight in (noted.fight.id, noted.fight.replaces):
            return noted
        with suppress(FightlogError):
            if log and Receipt.of(receipt.entry, log.record(receipt.entry).hash).digest == receipt.digest:
                return noted
    return None


def _judge(campaign: History, noted: Noted, audited: Callable[[History], Audit]) -> Verdict:
    log = find_log(campaign, noted.fight.id, noted.fight.name)
    if log is None:
        if is_gone(campaign, noted.fight):
            return Verdict(Status.FAILED, "it was deleted from this store", noted.entry)
        swapped = campaign.backend.log(noted.fight.name)
        return Verdict(Status.FAILED, "another log has taken its name" if swapped else "it is missing", noted.entry)
    try:
        if Receipt.parse(noted.fight.receipt).entry > log.last:
            return Verdict(
                Status.FAILED, "it ends before the receipt that the campaign holds: it was cut short", noted.entry
            )
        verdicts = audited(log).verdicts
        for status in (Status.FAILED, Status.UNCHECKED):
            for name, verdict in verdicts.items():
                if verdict.status is status:
                    place = f" at its entry {verdict.entry}" if verdict.entry is not None else ""
                    return Verdict(status, f"{name}{place}: {verdict.detail}", noted.entry)
        return _judge_wounds(campaign, log, noted) or Verdict(Status.OK, verdicts["receipts"].detail)
    except (FightlogError, KeyError) as error:
        return Verdict(Status.FAILED, f"it does not fit the campaign: {error}", noted.entry)


def _judge_wounds(campaign: History, log: History, noted: Noted) -> Verdict | None:
    before, end = campaign.state(noted.entry - 1).game, log.state(Receipt.parse(noted.fight.receipt).entry).game
    for carried in noted.carried:
        name = carried.fighter
        if campaign.ruleset and carried != bring_back(campaign.ruleset, before.fighters[name], end.fighters[name]):
            return Verdict(Status.FAILED, f"{name} came back with other wounds than the fight gave", noted.entry)
    return None
