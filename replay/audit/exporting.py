"""A fight's export, with as much of its ancestors as proves the rolls that it carries from them."""

from collections.abc import Iterator

from fightlog.events.chain import Record
from fightlog.events.stores.export import PROOF
from fightlog.events.stores.protocol import LogInfo
from fightlog.replay.audit.carried import provenance
from fightlog.replay.log.history import History
from fightlog.replay.log.secrets import copy_for


def exported(history: History, seat: str) -> Iterator[tuple[LogInfo, Iterator[Record]]]:
    yield history.info, copy_for(history, seat).records()
    for id, last in provenance(history).needed.items() if history.info.parent else ():
        if parent := history.relative(id):
            yield LogInfo(id, PROOF, id, parent.info.parent), copy_for(parent, seat).records(0, last + 1)
