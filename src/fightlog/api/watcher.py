"""One thread that waits on a store for any number of subscribers, and wakes only those whose log has grown."""

import threading
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress

from fightlog.events.errors import FightlogError
from fightlog.events.stores.protocol import PAGE, Backend

_PAUSE_SECONDS = 0.5
Wakeup = Future[None]


def wake(wakeup: Wakeup) -> None:
    with suppress(InvalidStateError):  # it was woken or cancelled already
        wakeup.set_result(None)


class Watcher:
    """The thread runs only while someone is waiting."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._lock = threading.RLock()
        self._thread: threading.Thread | None = None
        self._waiting: dict[str | None, set[Wakeup]] = {}
        self._since = 0
        self._latest: dict[str | None, int] = {}
        """The position of each log's last entry past `_since`; under None, of any log's."""

    def when_past(self, position: int, log: str | None) -> Wakeup:
        """Done once that log (None: any) may have an entry past the store-wide position. Cancel it to stop waiting."""
        wakeup = Wakeup()
        with self._lock:
            if not (self._thread and self._thread.is_alive()):
                self._since, self._latest = position, {}
                self._thread = threading.Thread(target=self._watch, name="fightlog-watcher", daemon=True)
                self._thread.start()
            self._waiting.setdefault(log, set()).add(wakeup)
            wakeup.add_done_callback(lambda _: self._forget(log, wakeup))
            if position < self._latest.get(log, self._since):
                wake(wakeup)
        return wakeup

    def _forget(self, log: str | None, wakeup: Wakeup) -> None:
        with self._lock:
            self._waiting[log].discard(wakeup)
            if not self._waiting[log]:
                del self._waiting[log]

    def _watch(self) -> None:
        seen = self._since
        while True:
            with self._lock:
                if not self._waiting:
                    self._thread = None
                    return None
            try:
                self.backend.wait(seen, _PAUSE_SECONDS)
                grown: dict[str | None, int] = {log.name: at for at, log, _ in self.backend.feed(seen, PAGE)}
            except FightlogError:
                return self._give_up()
            if grown:
                seen = grown[None] = max(grown.values())
            with self._lock:
                self._latest |= grown
                for wakeup in [each for log in grown for each in self._waiting.get(log, ())]:
                    wake(wakeup)

    def _give_up(self) -> None:
        """Wake everyone, to meet the store's error themselves."""
        with self._lock:
            self._thread = None
            for wakeup in [each for waiting in self._waiting.values() for each in waiting]:
                wake(wakeup)
