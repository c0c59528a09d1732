"""Following a log as it grows."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext, suppress
from typing import Generic, Self, TypeVar

from fightlog.api.watcher import Wakeup, Watcher, wake

T = TypeVar("T")
_LONGEST_WAIT = 3600


class Subscription(Generic[T]):
    """What is there, and then what comes, for `for` and `async for`. It ends only when it is closed.

    A StoreError loses nothing: iterate again, and it goes on where it was.
    """

    def __init__(
        self, watcher: Watcher, fetch: Callable[[int], tuple[Sequence[T], int]], cursor: int, log: str | None = None
    ) -> None:
        self._log = log
        self._wakeup: Wakeup | None = None
        self._watcher = watcher
        self._fetch = fetch
        self._cursor = cursor
        self._ready: deque[T] = deque()
        self._closed = False

    @property
    def reached(self) -> int:
        """Where it has looked so far. After a `poll`, a new subscription can go on from there."""
        return self._cursor

    def _look(self) -> tuple[int, Sequence[T], int]:
        """It changes nothing, so a wait that is cancelled half way drops no entry."""
        return (self._watcher.backend.position(), *self._fetch(self._cursor))

    def _keep(self, position: int, items: Sequence[T], cursor: int) -> int:
        self._ready.extend(items)
        self._cursor = cursor
        return position

    def poll(self, timeout: float = 0) -> list[T]:
        """The next batch, or none if nothing comes within `timeout` seconds."""
        self._fill(time.monotonic() + timeout)
        return [self._ready.popleft() for _ in range(len(self._ready))]

    def _fill(self, deadline: float) -> None:
        while not self._ready and not self._closed:
            position, left = self._keep(*self._look()), deadline - time.monotonic()
            if self._ready or left <= 0:
                return
            with self._waiting(position) as wakeup, suppress(TimeoutError):
                wakeup.result(min(left, _LONGEST_WAIT))

    @contextmanager
    def _waiting(self, position: int) -> Iterator[Wakeup]:
        wakeup = self._wakeup = self._watcher.when_past(position, self._log)
        if self._closed:
            wake(wakeup)
        try:
            yield wakeup
        finally:
            wakeup.cancel()

    async def next(
        self, timeout: float = float("inf"), *, lane: AbstractAsyncContextManager[object] | None = None
    ) -> T | None:
        """The next item, or None after `timeout` seconds or once closed.

        It holds no thread while it waits, and takes one to read only inside the `lane`, such as a semaphore.
        """
        import asyncio

        deadline = time.monotonic() + timeout
        while not self._ready and not self._closed:
            async with lane or nullcontext():
                position = self._keep(*await asyncio.to_thread(self._look))
            if self._ready or (left := deadline - time.monotonic()) <= 0:
                break
            with self._waiting(position) as wakeup:
                await asyncio.wait([asyncio.wrap_future(wakeup)], timeout=min(left, _LONGEST_WAIT))
        return self._ready.popleft() if self._ready and not self._closed else None

    def close(self) -> None:
        """End the iteration, from any thread."""
        self._closed = True
        if self._wakeup:
            wake(self._wakeup)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> T:
        self._fill(float("inf"))
        if self._closed:
            raise StopIteration
        return self._ready.popleft()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> T:
        item = await self.next()
        if item is None:
            raise StopAsyncIteration
        return item
