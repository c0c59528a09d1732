"""How a route does its work: charged by its size, a few heavy ones at a time, and once for each key."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

from attrs import frozen
from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool

from fightlog.api.replies import Answer
from fightlog.events import limits
from fightlog.replay.log.meter import Meter, metering
from fightlog.service.access import AnyCaller, Caller, IdempotencyKey

T = TypeVar("T")
_LIGHT = 4 * limits.WORK_PER_REQUEST


async def charged(caller: Caller, size: Callable[[], int], work: Callable[[], T]) -> T:
    """Do work of this many entries in a thread. More than a little is paid for, and waits for the heavy lane."""
    cost, guards = await run_in_threadpool(size), caller.guards
    if cost <= _LIGHT:
        return await run_in_threadpool(work)
    guards.work.admit(caller.account, cost)
    async with guards.heavy_of_a_token[caller.account], guards.heavy[""]:
        return await run_in_threadpool(work)


@contextmanager
def setting_off(caller: Caller, replayed: int = 0) -> Iterator[None]:
    """Around commands, which may be followed by any amount of automatic play. That is bounded, and paid for afterwards.

    A group can issue tokens to itself, so the debt is its prefix's, or else its fight's.
    """
    grant, budget = caller.grant, caller.guards.unasked
    payer = f"prefix {grant.prefix}" if grant.prefix else f"fight {grant.fight}" if grant.fight else caller.account
    budget.admit(payer, 0)
    meter = Meter(limits.REQUEST_UNASKED + replayed)
    try:
        with metering(meter):
            yield
    finally:
        budget.charge(payer, meter.cost)


@frozen
class Repeatable:
    """A request that may have an Idempotency-Key."""

    caller: Caller
    key: str | None
    content: bytes

    def answer(self, act: Callable[[str | None], Answer]) -> Answer:
        """`act` gets the id for a log that it creates, or the command id for what it adds to one."""
        if self.key is None:
            return act(None)
        return self.caller.store.replies.once(f"{self.caller.grant.id} {self.key}", self.content, act)

    def once(self, act: Callable[[str | None], Answer]) -> Any:
        return self.answer(act).body

    @property
    def seed(self) -> str | None:
        """For a token in the reply, which must be the same each time but may not be stored."""
        return self.key and f"{self.caller.token} {self.key}"


async def _repeatable(request: Request, caller: AnyCaller, idempotency_key: IdempotencyKey = None) -> Repeatable:
    return Repeatable(caller, idempotency_key or None, f"{request.url.path}\n".encode() + await request.body())


Keyed = Annotated[Repeatable, Depends(_repeatable)]
