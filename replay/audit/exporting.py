"""A fight's export, with as much of its ancestors as proves the rolls that it carries from them."""

from collections.abc import Iterator

from fightlog.events.builtin import ROLL
from fightlog.events.chain import Record
from fightlog.events.entries import declaration, withhold
from fightlog.events.prompts import SPECTATOR
from fightlog.events.stores.export import PROOF
from fightlog.events.stores.protocol import LogInfo
from fightlog.replay.audit.carried import Provenance, provenance
from fightlog.replay.log.history import History
from fightlog.replay.log.secrets import copy_for


def exported(history: History, seat: str) -> Iterator[tuple[LogInfo, Iterator[Record]]]:
    yield history.info, copy_for(history, seat).records()
    found = provenance(history) if history.info.parent else Provenance()
    for id, last in found.needed.items():
        parent = found.logs[id]
        yield LogInfo(id, PROOF, id, parent.info.parent), _dice_of(parent, seat, last, found.secret)


def _dice_of(parent: History, seat: str, last: int, secret: bool) -> Iterator[Record]:
    """Being a branch's GM opens no secret of its parent, except the secret rolls, if the branch carries one."""
    for record in copy_for(parent, seat).records(0, last + 1):
        proves = secret and record.sealed and declaration(parent.decode(record)).action == ROLL
        yield record if proves else withhold(record, SPECTATOR)
