"""Rolling with a witness. The request is an entry of its own, stored before the witness is asked.

So the order of commands is settled by the store as ever, and whoever finds a request at the head finishes it first.
"""

from collections.abc import Callable

from attrs import frozen

from fightlog.events.stores.protocol import Backend
from fightlog.events.witness import Witnessed
from fightlog.projections.state import State
from fightlog.replay.witness.client import WitnessError, client_for

_WAY_OUT = "The GM can go on without it: gm: drop-witness reason=..."


@frozen
class Errand:
    """What a draft needs to roll with a witness. `store` stores the draft so far."""

    host: Backend
    store: Callable[[], object]

    def ping(self, id: str) -> None:
        """So that a witness that is down leaves no request waiting."""
        try:
            client_for(self.host, id).ping()
        except WitnessError as error:
            raise WitnessError(f"{error}, so nothing was rolled. {_WAY_OUT}") from None

    def key(self, state: State) -> Witnessed:
        """For the request that this stored state ends with."""
        witness = state.ledger.witness
        assert witness
        try:
            return client_for(self.host, witness.id).key(self.host, witness, state.hash)
        except WitnessError as error:
            waits = f"The command in entry {state.entry} waits, and is carried out before the next one"
            raise WitnessError(f"{error}. {waits}. {_WAY_OUT}") from None
