"""From a bearer token to a handle with that token's rights. Routes get their handles from here and nowhere else."""

from collections.abc import AsyncIterator
from contextlib import nullcontext
from typing import Annotated

import attrs
from attrs import frozen
from fastapi import Depends, Header, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from fightlog.api.campaign import Campaign
from fightlog.api.fight import Fight
from fightlog.api.seat import Seat
from fightlog.api.store import Store
from fightlog.api.tokens import Grant
from fightlog.events import limits
from fightlog.events.prompts import GM
from fightlog.service.guards import Guards

_CHALLENGE = 'Bearer realm="fightlog"'


@frozen
class Caller:
    store: Store
    grant: Grant
    account: str
    """Whom its requests count against: a token shares the limits of the one that it was got with."""
    guards: Guards
    token: str = attrs.field(repr=False)

    def still_valid(self) -> bool:
        return self.store.tokens.grant(self.token) is not None


def _identified(
    request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
) -> Caller:
    store, guards = request.app.state.store, request.app.state.guards
    grant = given and store.tokens.grant(given.credentials)
    if not given or not grant:
        guards.requests.admit(f"address {request.client and request.client.host}")
        challenge = f'{_CHALLENGE}, error="invalid_token"' if given else _CHALLENGE
        raise HTTPException(401, "This needs a valid bearer token.", {"WWW-Authenticate": challenge})
    account = store.tokens.root(grant)
    guards.requests.admit(account)
    return Caller(store, grant, account, guards, given.credentials)


async def _caller(request: Request, caller: Annotated[Caller, Depends(_identified)]) -> AsyncIterator[Caller]:
    """Reads and writes have lanes of their own, since a write may have to wait for the store."""
    guards, writes = caller.guards, request.method != "GET"
    async with guards.of_a_token[f"{caller.account} {writes}"], guards.writes[""] if writes else nullcontext():
        yield caller


AnyCaller = Annotated[Caller, Depends(_caller, scope="function")]


def _host(caller: AnyCaller) -> Store:
    if caller.grant.fight is not None:
        raise HTTPException(403, "This needs the host's token.")
    return caller.store


def _seat(name: str, caller: AnyCaller) -> Seat:
    own, wanted = caller.grant.fight, name.strip()  # a space keeps a fight named .. in a URL
    if own not in (None, wanted) and wanted not in caller.store.fight(own or name).successors():
        raise HTTPException(403, "This token is for another fight.")
    fight = caller.store.fight(name)
    return fight if caller.grant.seat == GM else fight.seat(caller.grant.seat)


AsHost = Annotated[Store, Depends(_host)]
AsSeat = Annotated[Seat, Depends(_seat)]


def _gm(seat: AsSeat) -> Fight:
    if not isinstance(seat, Fight):
        raise HTTPException(403, "This needs the GM's token.")
    return seat


def _campaign(name: str, store: AsHost) -> Campaign:
    return store.campaign(name)


AsGm = Annotated[Fight, Depends(_gm)]
AsCampaign = Annotated[Campaign, Depends(_campaign)]
IdempotencyKey = Annotated[
    str | None,
    Header(max_length=limits.COMMAND_ID, description="Sent again with the same request, it returns the first result."),
]
