"""Bearer tokens. A token is shown once; the store keeps only its hash."""

import hmac
import secrets
import time
from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import Any

from attrs import asdict, frozen

from fightlog.api.catalog import name_prefix
from fightlog.api.seat import Seat
from fightlog.engine.parsing.names import clean_name
from fightlog.events import limits
from fightlog.events.codec import pack, unpack
from fightlog.events.errors import BadInput, NotFound
from fightlog.events.prompts import GM
from fightlog.events.stores.protocol import Backend

_PREFIX = "token "
_TICKET_KEY = "ticket key"
_ID_DIGITS = 16


@frozen
class Grant:
    """What a token opens: one seat at one fight or, where `fight` is None, the whole store."""

    id: str
    """It names the token for revoking, and opens nothing."""
    fight: str | None
    seat: str
    source: str | None
    """The id of the token that this one was got with, by branching. Revoking that one revokes this one."""
    prefix: str = ""
    """Every name that it makes, by branching too, starts with this; and every name that a host's token opens."""

    def covers(self, name: str) -> bool:
        return clean_name(name).startswith(self.prefix) if self.prefix else True

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "prefix" or value}


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class Tokens:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def issue(
        self, seat: Seat | None, source: Grant | None = None, *, seed: str | None = None, prefix: str = ""
    ) -> str:
        """A token for a seat (a `Fight` is the GM's), or with None the host's, which opens everything.

        The same `seed` gives the same token, so it must be as secret as one. A `prefix` confines it to some names.
        """
        prefix = source.prefix if source else name_prefix(prefix)
        if seat and not seat.name.startswith(prefix) and not source:
            raise BadInput(f"{seat.name} does not start with the prefix {prefix}")
        if seat:
            seat.require_present()
        entropy = secrets.token_bytes(32) if seed is None else sha256(f"token {seed}".encode(errors="replace")).digest()
        token = f"fl_{urlsafe_b64encode(entropy).decode().rstrip('=')}"
        opens = (seat.name, seat.seat_name) if seat else (None, GM)
        self._backend.claim(_PREFIX + _digest(token), pack((*opens, source and source.id, *filter(None, [prefix]))))
        return token

    def grant(self, token: str) -> Grant | None:
        """What the token opens, or None if it is unknown or revoked."""
        found = self._backend.setting(_PREFIX + _digest(token))
        return Grant(_digest(token)[:_ID_DIGITS], *unpack(found)) if found else None

    def describe(self, token: str) -> dict[str, Any]:
        """A new token with its grant, as JSON."""
        grant = self.grant(token)
        return {"token": token, **(grant.to_json() if grant else {})}

    def find(self, id: str) -> Grant | None:
        """The grant with this id, unless it was revoked."""
        return next((Grant(id, *unpack(value)) for value in self._stored(id).values()), None)

    def _stored(self, id: str) -> dict[str, bytes]:
        return self._backend.settings(_PREFIX + id) if len(id) == _ID_DIGITS and id.isascii() and id.isalnum() else {}

    def ticket(self, grant: Grant, purpose: str) -> str:
        """A stand-in for a token that may go in a URL: it serves one purpose, for a minute."""
        said = f"{grant.id}.{int(time.time()) + limits.TICKET_SECONDS}"
        return f"{said}.{self._signature(said, purpose)}"

    def redeem(self, ticket: str, purpose: str) -> Grant | None:
        said, _, signature = ticket.rpartition(".")
        if not (ticket.isascii() and hmac.compare_digest(signature, self._signature(said, purpose))):
            return None
        id, _, expiry = said.partition(".")
        return self.find(id) if time.time() < int(expiry) else None

    def _signature(self, said: str, purpose: str) -> str:
        key = self._backend.setting(_TICKET_KEY) or self._backend.claim(_TICKET_KEY, secrets.token_bytes(32))
        return hmac.new(key, f"{said} {purpose}".encode(errors="replace"), "sha256").hexdigest()[:32]

    def settings_of(self, fight: str) -> list[str]:
        """Where the tokens of a fight are stored."""
        return [name for name, value in self._backend.settings(_PREFIX).items() if unpack(value)[0] == fight]

    def root(self, grant: Grant) -> str:
        """The id of the token that this one goes back to, by branching; its own, if it was issued outright."""
        while grant.source and (earlier := self.find(grant.source)):
            grant = earlier
        return grant.source or grant.id

    def branches(self, root: str) -> int:
        """How many tokens go back to this one, which is how many branches were made with it and with those."""
        grants, family = self.grants(), {root}
        while later := {grant.id for grant in grants if grant.source in family} - family:
            family |= later
        return len(family) - 1

    def grants(self) -> list[Grant]:
        found = sorted(self._backend.settings(_PREFIX).items())
        return [Grant(name.removeprefix(_PREFIX)[:_ID_DIGITS], *unpack(value)) for name, value in found]

    def revoke(self, id: str) -> None:
        found = self._stored(id)
        if not found:
            raise NotFound("there is no token with that id; `fightlog token --list` shows the ids")
        for name in found:
            self._backend.forget(name)
        for derived in [grant for grant in self.grants() if grant.source == id]:
            self.revoke(derived.id)
