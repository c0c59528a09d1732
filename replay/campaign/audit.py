"""The audit of a whole campaign: its own log, and every fight against the receipt that the campaign holds."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve, frozen

from fightlog.events.chain import Receipt
from fightlog.events.errors import FightlogError
from fightlog.events.plain import jsonable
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


def audit_campaign(campaign: History, receipts: Iterable[str] = ()) -> CampaignAudit:
    own, campaign = audit(campaign, receipts), campaign.warily()
    readable = not own.failed or own.verdicts["receipts"].status is Status.FAILED
    try:
        fights = noted_fights(campaign.entry, own.entries - 1) if readable else []
    except FightlogError:
        fights = []
    return CampaignAudit(own, {noted.fight.name: _judge(campaign, noted) for noted in fights})


def _judge(campaign: History, noted: Noted) -> Verdict:
    log = find_log(campaign, noted.fight.id, noted.fight.name)
    if log is None:
        if is_gone(campaign, noted.fight):
            return Verdict(Status.FAILED, "it was deleted from this store", noted.entry)
        swapped = campaign.backend.log(noted.fight.name)
        return Verdict(Status.FAILED, "another log has taken its name" if swapped else "it is missing", noted.entry)
    try:
        verdicts = audit(log, [noted.fight.receipt]).verdicts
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
