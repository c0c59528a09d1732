"""The queue of one process's writers to one store."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from fightlog.events.errors import StoreError

PATIENCE = 15.0
"""Seconds that a writer waits for another program's lock."""
_DRAIN_SECONDS = 1.0


class Locked(StoreError):
    """Another program has held the store's lock for longer than a writer waits."""


class WriterQueue:
    """Writers go one at a time. Once one has waited in vain, those close behind only try, so waits never add up."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._lock = threading.Lock()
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
