"""Deleting a fight for good."""

from contextlib import suppress
from typing import Any

from attrs import frozen

from fightlog.api.catalog import Catalog
from fightlog.api.replies import Replies
from fightlog.api.tokens import Tokens
from fightlog.events.errors import Corrupt, Refused, RulesetFault
from fightlog.events.plain import jsonable
from fightlog.replay.branches.adoption import descendants, successors
from fightlog.replay.log.history import FIGHT, History
from fightlog.replay.witness.client import address_key


@frozen
class Deletion:
    fight: str
    branches: tuple[str, ...]
    """The fights that still hold some of its entries: its branches, theirs, and imported copies."""

    def to_json(self) -> dict[str, Any]:
        return dict(jsonable(self))


def delete(catalog: Catalog, name: str) -> Deletion:
    """A damaged fight can be deleted too."""
    info, backend = catalog.info(name, FIGHT), catalog.backend
    history = catalog.history(info)
    with suppress(Corrupt, RulesetFault):
        _vet_adoptions(history)
    copies = [each for each in catalog.directory.kin([info.id]) if each.id == info.id and each != info]
    holders = [*copies, *descendants(history)]
    settings = [*Tokens(backend).settings_of(info.name), *Replies(backend).settings_of(info.name)]
    catalog.directory.delete(info, settings if copies else [*settings, address_key(info.id)])
    catalog.forget(info)
    return Deletion(info.name, tuple(each.name for each in holders))


def _vet_adoptions(fight: History) -> None:
    """It may be all that leads from the fight that it replaced to the one that replaced it."""
    earlier = fight.relative(fight.info.parent) if fight.info.parent else None
    if earlier and fight.info.name in (chain := successors(earlier))[:-1]:
        first, last = earlier.info.name, chain[-1]
        raise Refused("links-fights", f"{fight.info.name} leads from {first} to {last}; delete {first} first.")
