"""The report of a fight or a campaign: one page that works offline."""

from collections.abc import Mapping, Sequence
from typing import Any

from fightlog.events.plain import jsonable
from fightlog.events.prompts import GM
from fightlog.events.stores.export import ExportBackend
from fightlog.replay.audit.run import audit
from fightlog.replay.campaign import chronicle
from fightlog.replay.log.history import History
from fightlog.replay.report.frames import Timeline
from fightlog.replay.report.page import render

Part = Mapping[str, Any]


def part(history: History, timeline: Timeline, odds: object = None) -> Part:
    """One fight's share of a report."""
    result = audit(history, seat=timeline.seat)
    checked = {"verdicts": jsonable(result.verdicts), "seeded": result.seeded}
    return {"timeline": timeline.to_json(), "viewer": _viewer(history, timeline), "odds": jsonable(odds), **checked}


def _viewer(history: History, timeline: Timeline) -> str:
    """Whoever holds a copy has the GM's seat at it, but not the GM's knowledge."""
    if timeline.seat != GM:
        return f"as seen by {timeline.seat}"
    if history.state(timeline.last).ledger.partial:
        return "from a copy that withholds secrets"
    return "from an export" if isinstance(history.backend, ExportBackend) else "as seen by the GM"


def fight_report(parts: Sequence[Part]) -> str:
    """One fight, or two and how they differ."""
    return render("report.html", "report/main.js", title=parts[0]["timeline"]["title"], data={"fights": parts})


def campaign_report(campaign: History, own: Part, fights: Sequence[Part]) -> str:
    names = campaign.state(campaign.last).game.fighters
    lives = {name: list(chronicle.happenings(campaign, name)) for name in names}
    about = {**own, "lives": jsonable(lives), "rulings": jsonable(list(chronicle.rulings(campaign)))}
    data = {"fights": fights, "campaign": about}
    return render("report.html", "report/main.js", title=own["timeline"]["title"], data=data)
