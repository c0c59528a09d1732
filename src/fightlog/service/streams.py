"""Routes that follow one fight, or the whole store, as it grows."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, TypeVar
from weakref import WeakSet

from fastapi import APIRouter, Header, HTTPException, Query
from fastapi.concurrency import run_in_threadpool
from sse_starlette import EventSourceResponse

from fightlog.api.feed import Update
from fightlog.api.subscription import Subscription
from fightlog.events import limits
from fightlog.events.errors import NotFound, StoreError
from fightlog.events.table import Adopted
from fightlog.replay.log.viewing import Entry
from fightlog.service import replies
from fightlog.service.access import AnyCaller, AsHost, AsSeat, Caller, Listener, as_host, as_seat, stream_of
from fightlog.service.metrics import Metered, Metrics
from fightlog.service.work import charged

router = APIRouter(tags=["streams"])

T = TypeVar("T")
_KEEP_ALIVE_SECONDS = 4
_MOST = 1 << 62
LastId = Annotated[int | None, Header(ge=-1, le=_MOST)]
After = Annotated[int, Query(ge=-1, le=_MOST, description="Where to go on from, unless Last-Event-ID says.")]


def _streaming(model: type) -> dict[str, Any]:
    data = {"model": model, "description": "Server-sent events, each with this as its data."}
    return {"response_class": _Events, "status_code": 200, "responses": {200: data}}


class _Events(EventSourceResponse):
    media_type = "text/event-stream"


@router.get("/fights/{name}/events", **_streaming(replies.Streamed))
async def events(
    name: str,
    caller: Listener,
    metrics: Metered,
    last_event_id: LastId = None,
    after: After = -1,
    state: bool = False,
    actions: bool = False,
) -> _Events:
    """Each entry, with its number as its id, and on request with the seat's `state` and `actions` just after it."""
    seat = await run_in_threadpool(as_seat, name, caller)
    start = (after if last_event_id is None else last_event_id) + 1

    def data(entry: Entry) -> tuple[int, dict[str, Any]]:
        told = entry.to_json()
        if isinstance(entry.events[-1], Adopted):
            told["replaced_by"] = seat.state().replaced_by
        if state:
            told["state"] = seat.state(entry.number).to_json()
        if actions:
            told["actions"] = [offer.to_json() for offer in seat.actions(at=entry.number)]
        return entry.number, told

    def size() -> int:
        return seat.weight(start) * (1 + 5 * state + 20 * actions)

    return _Events(_stream(await charged(caller, size, partial(seat.subscribe, start)), data, caller, metrics), ping=0)


@router.post("/fights/{name}/tickets", status_code=201)
def fight_ticket(seat: AsSeat, caller: AnyCaller) -> replies.Ticket:
    """To open `events?ticket=` from an `EventSource`. It opens nothing else, and only for a minute."""
    return _ticket(caller, seat.name)


@router.post("/feed/tickets", status_code=201)
def feed_ticket(_: AsHost, caller: AnyCaller) -> replies.Ticket:
    return _ticket(caller, "")


def _ticket(caller: Caller, fight: str) -> replies.Ticket:
    ticket = caller.store.tokens.ticket(caller.grant, stream_of(fight))
    return replies.Ticket(ticket=ticket, seconds=limits.TICKET_SECONDS)


@router.get("/feed", response_model=replies.Feed)
async def feed(store: AsHost, caller: AnyCaller, after: After = 0) -> Any:
    """The next few hundred entries of all fights, past a store-wide position."""

    def page() -> dict[str, Any]:
        updates = store.subscribe(after, prefix=caller.grant.prefix)
        return {"updates": [each.to_json() for each in updates.poll()], "position": updates.reached}

    return await charged(caller, lambda: min(store.position() - after, limits.ITEMS), page)


@router.get("/feed/events", **_streaming(replies.Update))
async def feed_events(caller: Listener, metrics: Metered, last_event_id: LastId = None, after: After = 0) -> _Events:
    """Each entry of every fight, with its store-wide position as its id."""

    def data(update: Update) -> tuple[int, dict[str, Any]]:
        return update.position, update.to_json()

    start = after if last_event_id is None else last_event_id
    return _Events(_stream(as_host(caller).subscribe(start, prefix=caller.grant.prefix), data, caller, metrics), ping=0)


def _stream(
    subscription: Subscription[T], data: Callable[[T], tuple[int, object]], caller: Caller, metrics: Metrics
) -> AsyncIterator[bytes]:
    """It ends when the token is revoked, the fight is deleted, the store fails or the server stops."""
    held, lane = caller.guards.streams.setdefault(caller.account, WeakSet()), caller.guards.streaming[caller.account]
    if len(held) >= limits.STREAMS:
        raise HTTPException(429, f"A token may hold {limits.STREAMS} streams open; close one.", {"Retry-After": "5"})
    held.add(subscription)

    def frame(item: T | None) -> str | None:
        if not caller.still_valid():
            return None
        if item is None:
            return ": waiting\n\n"
        id, told = data(item)
        return f"id: {id}\ndata: {json.dumps(told)}\n\n"

    async def next_frame() -> str | None:
        item = await subscription.next(_KEEP_ALIVE_SECONDS, lane=lane)
        async with lane:
            return await asyncio.to_thread(frame, item)

    async def frames() -> AsyncIterator[bytes]:
        try:
            yield b"retry: 1000\n\n"
            with suppress(StoreError, NotFound), subscription, metrics.streams.track_inprogress():
                while text := await next_frame():
                    yield text.encode()
        finally:
            held.discard(subscription)

    return frames()
