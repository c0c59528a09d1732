"""A branch's carried rolls, held against the parent that they claim to come from."""

from collections.abc import Collection

from attrs import Factory, define

from fightlog.events.errors import Corrupt
from fightlog.events.running import EngineVersion
from fightlog.events.table import Branched, Rolled
from fightlog.projections.phrases import worded
from fightlog.projections.reducers import FREE_ROLL
from fightlog.replay.audit.dice import DiceCheck
from fightlog.replay.audit.verdicts import Remark
from fightlog.replay.log.carried import Uses, places
from fightlog.replay.log.history import History


@define
class Provenance:
    """`needed` has the last entry of each ancestor that proves a roll, by id. `missing` names those not at hand."""

    remarks: list[Remark] = Factory(list)
    needed: dict[str, int] = Factory(dict)
    logs: dict[str, History] = Factory(dict)
    missing: list[str] = Factory(list)
    unproven: int = 0
    secret: bool = False
    """Whether any of the rolls is a secret one."""
    fault: Corrupt | None = None


def provenance(history: History, descendants: Collection[str] = ()) -> Provenance:
    found, uses = Provenance(), Uses()
    stocks: dict[str, dict[Rolled, list[int]] | None] = {}
    serves_once = False  # engine version 1 let a second replay carry the same roll again
    try:
        for entry in history.whole_entries():
            serves_once |= any(isinstance(event, EngineVersion) for event in entry.events)
            for roll, earlier in uses.follow(entry):
                if uses.branched is None:
                    continue  # the dice verdict names it
                at, branched = uses.branched
                if branched.parent not in stocks:
                    stocks[branched.parent] = _stock(history, at, branched, found, (*descendants, history.info.id))
                stock, told = stocks[branched.parent], f"{roll.by}, {roll.name}, {len(roll.faces)}d{roll.sides}"
                options = (stock or {}).get(roll, [])[earlier if serves_once else 0 :]
                if options:
                    found.secret |= roll.name == FREE_ROLL and bool(entry.seals)
                    found.needed[branched.parent] = max(found.needed[branched.parent], options[0])
                elif stock is None or (roll.name == FREE_ROLL and entry.seals):  # the parent's may be withheld
                    found.unproven += 1
                else:
                    cause = f"{branched.parent_name} has no such roll left to carry ({told}: {worded(roll.faces)})"
                    raise Corrupt(cause, entry.number)
                place = f"as in entry {options[0]} of {branched.parent_name}" if options else "not proved"
                found.remarks.append(Remark(entry.number, entry.seat, f"{told}: {worded(roll.faces)}, {place}"))
    except Corrupt as fault:
        found.fault = fault
    return found


def _stock(
    history: History, at: int, branched: Branched, found: Provenance, descendants: Collection[str]
) -> dict[Rolled, list[int]] | None:
    """The parent's rolls, once its own dice have been checked. None if it is not at hand."""
    parent = None if branched.parent in descendants else history.relative(branched.parent, branched.parent_name)
    if parent is None:
        found.missing.append(branched.parent_name)
        return None
    dice, entries, own = DiceCheck(parent), list(parent.whole_entries()), provenance(parent, descendants)
    try:
        if len(entries) < at or entries[at - 1].hash != branched.parent_hash:
            raise Corrupt("it does not share this branch's start")
        for entry in entries:
            dice.see(entry)
        if own.fault:
            raise own.fault
    except Corrupt as fault:
        raise Corrupt(f"its parent {branched.parent_name} proves nothing: {fault}", at) from None
    for id, last in {**own.needed, branched.parent: at - 1}.items():
        found.needed[id] = max(found.needed.get(id, 0), last)
    found.logs |= {**own.logs, branched.parent: parent}
    found.missing += own.missing
    return None if own.unproven else places(entries)
