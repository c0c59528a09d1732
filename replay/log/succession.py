"""Which fight is of record, once branches have been adopted in others' places."""

from fightlog.events.entries import Entry
from fightlog.events.errors import Refused
from fightlog.events.table import Adopted
from fightlog.replay.log.draft import adoption_key
from fightlog.replay.log.history import History


def _latest(history: History, replaced: str | None) -> tuple[Entry, Adopted] | None:
    number = history.backend.find(history.info.name, adoption_key(replaced)) if replaced else None
    entry = None if number is None else history.entry(number)
    return (entry, last) if entry and isinstance(last := entry.events[-1], Adopted) else None


def own_adoption(history: History) -> Entry | None:
    """The entry in which this branch was last put in its parent's place."""
    found = _latest(history, history.info.parent)
    return found[0] if found and found[1].branch == history.info.id else None


def adoption(history: History) -> tuple[Entry, Adopted] | None:
    """The latest adoption of another fight in this one's place, whether or not that is in the store."""
    info = history.info
    found = [each for id in (info.id, info.parent) if (each := _latest(history, id)) and each[1].branch != info.id]
    return max(found, key=lambda each: each[0].number, default=None)


def _successor(history: History) -> History | None:
    found = adoption(history)
    branch = found and history.relative(found[1].branch, found[1].branch_name)
    if not (found and branch and _related(history, branch)):
        return None
    own = own_adoption(history)
    restored = own and own.number > found[0].number and branch.info.parent != history.info.id
    return None if restored else branch


def _related(one: History, other: History) -> bool:
    """An imported copy has its original's adoption too, but the adopted branch is none of its family."""
    if {each.info for each in one.lineage()} & {each.info for each in other.lineage()}:
        return True
    return one.info.parent == other.info.parent and not one.is_second_copy()  # their parent was deleted


def successors(history: History) -> list[History]:
    """The fights that have replaced this one, one after another. The last is the fight of record."""
    chain = [history]
    while (following := _successor(chain[-1])) and all(following.info != each.info for each in chain):
        chain.append(following)
    return chain[1:]


def of_record(history: History) -> History:
    """The fight itself, or the branch that was adopted in its place."""
    return [history, *successors(history)][-1]


def vet_not_replaced(history: History) -> None:
    if (latest := of_record(history)) is not history:
        name, successor = history.info.name, latest.info.name
        raise Refused("replaced", f"{name} was replaced by {successor}, which is the fight of record; play on there.")
