"""Adoption: a branch becomes the fight of record, and the logs that it replaces say so."""

from collections.abc import Callable, Iterator

from fightlog.engine.parsing.values import at, read
from fightlog.events.builtin import ADOPT
from fightlog.events.chain import Receipt
from fightlog.events.errors import Refused
from fightlog.events.prompts import GM
from fightlog.events.running import PassedOver
from fightlog.events.stores.protocol import LogInfo
from fightlog.events.table import Adopted, Declared, Rolled, Source
from fightlog.replay.log.draft import adoption_key
from fightlog.replay.log.history import FIGHT, History
from fightlog.replay.log.journal import Journal, retrying


def adopt(chosen: Journal, parent: Journal, reason: str, journal_of: Callable[[str], Journal]) -> None:
    """One entry goes into the branch, the parent, and any other branch that was adopted in its place until now."""
    reason = at("reason", read, str, reason)
    new, old = chosen.history.info, parent.history.info

    def attempt() -> None:
        drafts = {new: chosen.draft_to_store(), old: parent.draft_to_store()}
        latest = adoption(parent.history)
        if latest and latest.branch == new.id:
            raise Refused("adopted", f"{new.name} already is the fight of record in place of {old.name}.")
        new_head, old_head = (str(Receipt.of(draft.state.entry, draft.state.hash)) for draft in drafts.values())
        if earlier := latest and parent.history.relative(latest.branch):
            drafts[earlier.info] = journal_of(earlier.info.name).draft_to_store()
        others = [each for each in _rerolled(parent.history) if each.id != new.id]
        adopted = Adopted(new.id, new.name, new_head, old.id, old.name, old_head, reason)
        for draft in drafts.values():
            draft.record(GM, [Declared(GM, ADOPT), *others, adopted])
        chosen.commit(drafts[new], [draft.write(info).write for info, draft in drafts.items() if info != new])

    retrying(attempt, old.name, "be replaced")


def descendants(history: History) -> list[LogInfo]:
    """Its branches, and theirs, each after its parent."""
    found: dict[str, LogInfo] = {}
    parents = [history.info.id]
    for parent in parents:
        for info in history.directory.kin([parent]):
            if info.parent == parent and info.kind == FIGHT and info.name not in found:
                found[info.name] = info
                parents.append(info.id)
    return list(found.values())


def _rerolled(parent: History) -> Iterator[PassedOver]:
    """The descendants that have rolled dice of their own."""
    for info in descendants(parent):
        rolls, own = 0, False
        for entry in parent.sibling(info).whole_entries():
            own = own or bool(entry.origin and entry.origin.id == info.id)
            rolls += own * sum(isinstance(e, Rolled) and e.source is Source.ENGINE for e in entry.events)
        if rolls:
            yield PassedOver(info.id, info.name, rolls)


def _latest(history: History, replaced: str | None) -> tuple[int, Adopted] | None:
    number = history.backend.find(history.info.name, adoption_key(replaced)) if replaced else None
    event = None if number is None else history.entry(number).events[-1]
    return (number, event) if number is not None and isinstance(event, Adopted) else None


def adoption(history: History) -> Adopted | None:
    """The latest adoption of one of this fight's branches."""
    found = _latest(history, history.info.id)
    return found and found[1]


def was_adopted(history: History) -> bool:
    """Whether this branch stands in its parent's place."""
    found = _latest(history, history.info.parent)
    return bool(found and found[1].branch == history.info.id)


def successors(history: History) -> list[str]:
    """The names of the fights that have replaced this one, one after another. The last is the fight of record."""
    names: list[str] = []
    while True:
        info = history.info
        found = [each for id in (info.id, info.parent) if (each := _latest(history, id)) and each[1].branch != info.id]
        following = history.relative(max(found, key=lambda each: each[0])[1].branch) if found else None
        if following is None or following.info.name in names:
            return names
        history = following
        names.append(following.info.name)
