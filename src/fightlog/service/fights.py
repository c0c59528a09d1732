"""Routes for fights."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Header, HTTPException, Query, Response
from fastapi.responses import HTMLResponse, PlainTextResponse, StreamingResponse
from sse_starlette import EventSourceResponse

from fightlog.api.fight import Fight
from fightlog.api.seat import Seat
from fightlog.api.subscription import Subscription
from fightlog.events import limits
from fightlog.events.errors import NotFound, Refused, StoreError
from fightlog.events.plain import jsonable
from fightlog.events.table import Adopted
from fightlog.replay.log.viewing import Entry
from fightlog.service import bodies
from fightlog.service.access import AnyCaller, AsGm, AsHost, AsSeat, Caller, IdempotencyKey
from fightlog.service.problems import Json
from fightlog.service.work import Keyed, charged

router = APIRouter(prefix="/fights", tags=["fights"])

Number = Annotated[int, Query(ge=0, le=limits.NUMBER)]
At = Annotated[str | None, Query(pattern=r"^(round:)?[0-9]{1,9}$", description="An entry's number, or round:R.")]
Receipts = Annotated[list[str], Query(default_factory=list, max_length=limits.ITEMS)]
Format = Literal["text", "markdown", "bbcode"]
_KEEP_ALIVE_SECONDS = 15


def streaming(media_type: str) -> dict[str, Any]:
    """What a route that streams passes to its decorator."""
    return {"response_class": StreamingResponse, "responses": {200: {"content": {media_type: {}}}}}


def download(chunks: Iterator[bytes]) -> StreamingResponse:
    def blocks() -> Iterator[bytes]:
        block = bytearray()
        for chunk in chunks:
            block += chunk
            if len(block) >= 1 << 16:
                yield bytes(block)
                block.clear()
        yield bytes(block)

    return StreamingResponse(blocks(), media_type="application/octet-stream")


def _result(seat: Seat, entry: Entry) -> dict[str, Any]:
    entries = [entry, *entry.then]
    told = {"narration": "\n".join(filter(None, (each.narration for each in entries)))}
    later = {"then": [each.to_json() for each in entry.then], "state": seat.state(entries[-1].number).to_json()}
    return {**entry.to_json(), **told, **later}


@router.get("")
async def list_fights(store: AsHost, caller: AnyCaller) -> list[dict[str, Any]]:
    return await charged(caller, lambda: 5 * len(store.names()), lambda: [each.to_json() for each in store.fights()])


@router.post("", status_code=201, response_model=bodies.State)
async def new_fight(body: bodies.NewFight, store: AsHost, request: Keyed) -> Any:
    def play(id: str | None) -> Any:
        return store.play(body.content(), name=body.name, seed=body.seed, id=id).state().to_json()

    return await charged(request.caller, body.weight, lambda: request.once(play))


@router.get("/{name}/state", response_model=bodies.State)
async def state(seat: AsSeat, caller: AnyCaller, at: At = None) -> Any:
    return await charged(caller, _seeking(seat, at), lambda: seat.state(at).to_json())


def _seeking(seat: Seat, at: str | None) -> Callable[[], int]:
    """A round is found by going through the log."""
    return seat.weight if at and at.startswith("round") else int


@router.get("/{name}/actions")
async def actions(seat: AsSeat, caller: AnyCaller, fighter: str | None = None) -> list[dict[str, Any]]:
    """What this seat, or one fighter of its own, may do now, each action with the JSON Schema of its command."""
    size = partial(seat.weight, stop=0, lines=10)
    return await charged(caller, size, lambda: [offer.to_json() for offer in seat.actions(fighter)])


@router.post("/{name}/commands", response_model=bodies.Result)
def command(body: bodies.AnyCommand, seat: AsSeat, idempotency_key: IdempotencyKey = None) -> Any:
    return _result(seat, seat.do(body.order(), command_id=idempotency_key))


@router.post("/{name}/dry-runs")
def dry_run(body: bodies.AnyCommand, seat: AsSeat) -> dict[str, Any]:
    """Whether a command would be accepted. Nothing is rolled or stored."""
    refusal = seat.refusal(body.order())
    return {"accepted": refusal is None, "code": refusal and refusal.code, "detail": refusal and str(refusal)}


@router.post("/{name}/undo", response_model=bodies.Result)
def undo(body: bodies.Undo, seat: AsSeat, idempotency_key: IdempotencyKey = None) -> Any:
    return _result(seat, seat.undo(to=body.to, reason=body.reason, command_id=idempotency_key))


@router.get("/{name}/entries", response_model=list[bodies.Entry])
async def entries(
    seat: AsSeat, caller: AnyCaller, start: Number = 0, limit: Annotated[int, Query(ge=1, le=limits.ITEMS)] = 200
) -> Any:
    size = partial(seat.weight, start, start + limit)
    return await charged(caller, size, lambda: [entry.to_json() for entry in seat.log(start, start + limit)])


@router.get("/{name}/story", response_class=PlainTextResponse)
async def story(
    seat: AsSeat, caller: AnyCaller, start: At = None, stop: At = None, format: Format = "text", brief: bool = False
) -> str:
    """The story from one entry or round through another, ready to post."""
    return await charged(caller, seat.weight, lambda: seat.post(start, stop, format=format, brief=brief))


@router.get("/{name}/recap", response_class=PlainTextResponse)
async def recap(seat: AsSeat, caller: AnyCaller, format: Format = "text") -> str:
    return await charged(caller, seat.weight, lambda: seat.recap(format=format))


@router.get("/{name}/entries/{number}", response_model=bodies.Entry)
def explain(seat: AsSeat, number: int) -> Any:
    """One entry, with its `explanation`."""
    entry = seat.entry(number)
    return {**entry.to_json(), "explanation": entry.explanation}


@router.get("/{name}/events", **streaming("text/event-stream"))
async def events(
    seat: AsSeat, caller: AnyCaller, last_event_id: Annotated[int, Header(ge=-1, le=limits.NUMBER)] = -1
) -> Response:
    """Each entry as a server-sent event, whose id is the entry's number. It goes on after Last-Event-ID."""
    subscription = await charged(
        caller, partial(seat.weight, last_event_id + 1), partial(seat.subscribe, last_event_id + 1)
    )
    return EventSourceResponse(_stream(subscription, seat, caller), ping=0)


async def _stream(subscription: Subscription[Entry], seat: Seat, caller: Caller) -> AsyncIterator[bytes]:
    """It ends when the token is revoked, the store fails or the server stops; a client then reconnects."""

    def frame(entry: Entry | None) -> str | None:
        if not caller.still_valid():
            return None
        if entry is None:
            return ": waiting\n\n"
        adoption = {"replaced_by": seat.state().replaced_by} if isinstance(entry.events[-1], Adopted) else {}
        return f"id: {entry.number}\ndata: {json.dumps(entry.to_json() | adoption)}\n\n"

    yield b"retry: 1000\n\n"
    with suppress(StoreError), subscription:
        while text := await asyncio.to_thread(frame, await subscription.next(_KEEP_ALIVE_SECONDS)):
            yield text.encode()


@router.post("/{name}/branches", status_code=201)
async def branch(body: bodies.NewBranch, seat: AsSeat, request: Keyed) -> dict[str, Any]:
    """The branch's `state`, a `token` for the same seat there, and how far a `replay` got."""
    caller, tokens = request.caller, request.caller.store.tokens

    def make(id: str | None) -> Any:
        if caller.grant.fight is not None and tokens.branches(caller.account) >= limits.BRANCHES:
            raise Refused("too-many-branches", f"A token may make {limits.BRANCHES} branches; ask for a new one.")
        made = seat.branch(at=body.at, name=body.name, do=body.do, replay_from=body.replay_from, skip=body.skip, id=id)
        return {"state": made.state().to_json(), "replay": jsonable(made.replayed)}

    def reply() -> dict[str, Any]:
        made = request.once(make)
        fight = caller.store.fight(made["state"]["fight"])
        return {**made, "token": tokens.issue(fight.seat(seat.seat_name), caller.grant, seed=request.seed)}

    def size() -> int:
        return seat.weight(lines=len(body.do)) + (0 if body.replay_from is None else seat.weight(body.replay_from))

    return await charged(caller, size, reply)


@router.post("/{name}/replay")
async def replay(body: bodies.ReplayFrom, fight: AsGm, request: Keyed) -> dict[str, Any]:
    def issue(_: str | None) -> Any:
        return {"replay": fight.replay(body.start, skip=body.skip).to_json(), "state": fight.state().to_json()}

    _vet_parent(fight, request.caller)
    return dict(await charged(request.caller, lambda: (fight.parent() or fight).weight(), lambda: request.once(issue)))


@router.post("/{name}/adopt", response_model=bodies.State)
def adopt(body: bodies.Adoption, fight: AsGm, request: Keyed) -> Any:
    def replace(_: str | None) -> Any:
        fight.adopt(reason=body.reason)
        return fight.state().to_json()

    _vet_parent(fight, request.caller)
    return request.once(replace)


def _vet_parent(branch: Fight, caller: Caller) -> None:
    """These routes read or write the parent's log, which being the GM of a branch does not by itself allow."""
    if caller.grant.fight is not None and caller.grant.source is None:
        raise HTTPException(403, f"This needs the host's token, or the one that came with the branch {branch.name}.")


@router.get("/{name}/audit", response_model=bodies.Audit)
async def audit(seat: AsSeat, caller: AnyCaller, receipt: Receipts, today: bool = False) -> Any:
    return await charged(caller, seat.weight, lambda: seat.audit(receipt, today=today).to_json())


@router.get("/{name}/receipt")
async def signed_receipt(seat: AsSeat, caller: AnyCaller, at: At = None) -> dict[str, str]:
    return {"receipt": await charged(caller, _seeking(seat, at), lambda: seat.signed_receipt(at))}


@router.get("/{name}/export", **streaming("application/octet-stream"))
async def export(seat: AsSeat, caller: AnyCaller) -> StreamingResponse:
    return download(await charged(caller, seat.weight, seat.export_bytes))


@router.get("/{name}/report", response_class=HTMLResponse)
async def report(seat: AsSeat, caller: AnyCaller) -> str:
    return await charged(caller, lambda: 2 * seat.weight(), seat.report_html)


@router.get("/{name}/report-data", include_in_schema=False)
async def report_data(seat: AsSeat, caller: AnyCaller, start: Number = 0) -> Response:
    """For the live page alone; its shape is no promise."""
    return await charged(caller, lambda: 2 * seat.weight(start), lambda: Json(seat.report_data(start)))


@router.post("/{name}/tokens", status_code=201)
def issue_token(body: bodies.NewToken, fight: AsGm, request: Keyed) -> dict[str, Any]:
    """A token for "gm", a player, a fighter or "spectator". It is shown this once."""
    tokens, seat = request.caller.store.tokens, fight.seat(body.seat)
    request.once(lambda _: None)
    token = tokens.issue(seat, seed=request.seed)
    return {"token": token, **jsonable(tokens.grant(token))}


@router.get("/{name}/tokens")
def list_tokens(fight: AsGm, caller: AnyCaller) -> list[dict[str, Any]]:
    return [jsonable(grant) for grant in caller.store.tokens.grants() if grant.fight == fight.name]


@router.delete("/{name}/tokens/{id}", status_code=204)
def revoke_token(id: str, fight: AsGm, caller: AnyCaller) -> None:
    if not any(grant.id == id and grant.fight == fight.name for grant in caller.store.tokens.grants()):
        raise NotFound("this fight has no token with that id")
    caller.store.tokens.revoke(id)
