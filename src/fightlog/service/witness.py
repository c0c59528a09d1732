"""The witness over HTTP. It needs no token: a host signs its requests."""

from typing import Annotated, Any

from fastapi import Depends, FastAPI, Path, Query, Request
from pydantic import Field

from fightlog.events import limits
from fightlog.replay.witness.desk import Desk
from fightlog.service import problems
from fightlog.service.bodies import Body
from fightlog.service.guards import BodyLimit, RateLimit

_HEX = "^([0-9a-f]{2}){0,64}$"
Hex = Annotated[str, Field(pattern=_HEX)]
Id = Annotated[str, Path(pattern="^[0-9a-f]{32}$")]


class Opening(Body):
    host_key: Hex
    parent: Hex
    parent_hash: Hex
    signature: Hex


class Shown(Body):
    hash: Hex
    signature: Hex


def create_witness(desk: Desk, *, rate: float = limits.WITNESS_RATE) -> FastAPI:
    requests = RateLimit(rate, max(1, int(5 * rate)))

    async def admit(request: Request) -> None:
        requests.admit(f"{request.client and request.client.host}")

    app = FastAPI(openapi_url=None, dependencies=[Depends(admit)], default_response_class=problems.Json)
    app.add_middleware(BodyLimit, most=1024)
    problems.install(app)
    unhex = bytes.fromhex

    @app.get("/health")
    async def health() -> Any:
        return {"status": "ok", "key": desk.key.hex()}

    @app.post("/logs/{id}")
    def open_log(id: Id, body: Opening) -> Any:
        joined = desk.open(id, unhex(body.host_key), body.parent, unhex(body.parent_hash), unhex(body.signature))
        return {"key": joined.key.hex(), "commitment": joined.commitment.hex(), "signature": joined.signature.hex()}

    @app.post("/logs/{id}/keys")
    def next_key(id: Id, body: Shown) -> Any:
        answer = desk.next_key(id, unhex(body.hash), unhex(body.signature))
        return {"number": answer.number, "key": answer.key.hex(), "signature": answer.signature.hex()}

    @app.post("/logs/{id}/heads")
    def note_head(id: Id, body: Shown) -> Any:
        desk.note_head(id, unhex(body.hash), unhex(body.signature))
        return {}

    @app.get("/logs/{id}")
    def memory(id: Id, nonce: Annotated[str, Query(pattern=_HEX)] = "") -> Any:
        known, signature = desk.memory(id, unhex(nonce))
        lists = {"hashes": [each.hex() for each in known.hashes], "branches": known.branches}
        return {"key": known.key.hex(), "keys": known.keys, **lists, "signature": signature.hex()}

    return app
