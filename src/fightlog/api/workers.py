"""Where simulated runs are played: in local processes, or on a Dask cluster."""

import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from sys import platform
from typing import Any

from fightlog.events.errors import FightlogError

_MOST_ON_WINDOWS = 60
CLUSTER_SECONDS = 10.0
"""How long a cluster may take to answer, or be without a worker."""


def _die_with_parent(lifeline: Any) -> None:
    """In a worker. Only the parent holds the pipe's other end, so it closes however the parent ends."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def processes(count: int) -> Iterator[Executor]:
    """loky's workers are new interpreters that, unlike multiprocessing's, never run the caller's script again."""
    from loky import ProcessPoolExecutor

    count = min(count, _MOST_ON_WINDOWS) if platform == "win32" else count
    lifeline, held = Pipe(duplex=False)
    try:
        with lifeline, held, ProcessPoolExecutor(count, initializer=_die_with_parent, initargs=(lifeline,)) as pool:
            yield pool
    except BrokenExecutor as error:
        raise FightlogError("a worker process died; try again with fewer workers") from error


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """An executor on a Dask cluster, whose workers have the same fightlog installed."""
    try:
        from distributed import Client
    except ImportError as error:
        raise FightlogError("a cluster needs an extra: pip install 'fightlog[cluster]'") from error
    try:
        client: Any = Client(address, timeout=10)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise FightlogError(f"the cluster at {address} cannot be reached: {error}") from error
    executor, done = client.get_executor(pure=False), threading.Event()
    deserted = FightlogError(f"the cluster at {address} has no workers; start one with: dask worker {address}")

    def staffed() -> bool:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_SECONDS)
        except (TimeoutError, OSError, RuntimeError, CancelledError):
            return False
        return True

    def watch() -> None:
        """Dask would wait for ever, should the last worker leave."""
        while not done.wait(CLUSTER_SECONDS):
            if not staffed() and not done.is_set():
                executor.shutdown(wait=False)

    with client:
        if not staffed():
            raise deserted
        threading.Thread(target=watch, daemon=True).start()
        try:
            yield executor
        except CancelledError:
            raise deserted from None
        finally:
            done.set()
