"""The queue of one process's writers to one store."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Generic, TypeVar

import attrs

from fightlog.events.errors import StoreError

T = TypeVar("T")
PATIENCE = 15.0
"""Seconds that a writer waits for another program's lock."""
_DRAIN_SECONDS = 1.0


class Locked(StoreError):
    """Another program has held the store's lock for longer than a writer waits."""


class WriterQueue:
    """Writers go `width` at a time. Once one has waited in vain, those close behind only try: waits never add up."""

    def __init__(self, patience: float, width: int = 1) -> None:
        self._patience = patience
        self._lock = threading.Semaphore(width) if width > 1 else threading.Lock()
        self._hopeless_until = 0.0

    @contextmanager
    def turn(self) -> Iterator[float]:
        """Gives the seconds that this writer may wait."""
        with self._lock:
            try:
                yield self._patience if monotonic() >= self._hopeless_until else 0
            except Locked:
                self._hopeless_until = monotonic() + _DRAIN_SECONDS
                raise
            self._hopeless_until = 0.0


@attrs.define(eq=False)
class Job(Generic[T]):
    """One writer's work, and what came of it."""

    work: T
    error: BaseException | None = None
    done: bool = False


class GroupCommit(Generic[T]):
    """Writers who wait for the same commit share the next one. Whoever gets there first does it for all."""

    def __init__(self, commit: Callable[[list[Job[T]]], None]) -> None:
        """`commit` makes the jobs durable. It sets the `error` of one that fails alone, and raises if all do."""
        self._commit = commit
        self._changed = threading.Condition()
        self._waiting: list[Job[T]] = []
        self._busy = False

    def run(self, work: T) -> None:
        job = Job(work)
        with self._changed:
            self._waiting.append(job)
            try:
                self._changed.wait_for(lambda: job.done or not self._busy)
            except BaseException:  # interrupted, so it must not be stored later by someone else
                self._waiting = [each for each in self._waiting if each is not job]
                raise
            batch = [] if job.done else self._waiting
            if batch:
                self._waiting, self._busy = [], True
        if batch:
            self._lead(batch)
        if job.error:
            raise job.error

    def _lead(self, batch: list[Job[T]]) -> None:
        try:
            self._commit(batch)
        except BaseException as error:
            shared = error if isinstance(error, StoreError) else StoreError("the write was interrupted; send it again")
            for job in batch:
                job.error = shared
            raise
        finally:
            with self._changed:
                for job in batch:
                    job.done = True
                self._busy = False
                self._changed.notify_all()
