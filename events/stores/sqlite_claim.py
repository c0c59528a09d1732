"""Telling every other SQLite, even one in this process, that a store is in use.

SQLite says so with POSIX locks, which a process does not see of itself, and loses when it closes any descriptor of the
file. So if the host's program looked into the store with Python's own `sqlite3`, that would take itself for the last
user and delete the write-ahead log, along with every later commit. Linux has locks without either flaw.
"""

import os
import struct
import sys
from pathlib import Path
from weakref import WeakValueDictionary, finalize

_IN_USE = {"": (0x4000_0002, 510), "-shm": (128, 1)}
"""The bytes on which SQLite's users hold a shared lock, by the suffix of the file: their start and length."""


class Claim:
    """It holds for as long as anyone refers to it."""

    def __init__(self, path: Path) -> None:
        import fcntl  # Windows has none

        for suffix, span in _IN_USE.items():
            descriptor = os.open(f"{path}{suffix}", os.O_RDONLY)
            finalize(self, os.close, descriptor)
            fcntl.fcntl(descriptor, fcntl.F_OFD_SETLK, struct.pack("hhqqi4x", fcntl.F_RDLCK, os.SEEK_SET, *span, 0))


_claims: WeakValueDictionary[tuple[int, int], Claim] = WeakValueDictionary()
"""One for each file, since ending a second one would drop the locks of the connections that remain."""


def claim(path: Path) -> Claim | None:
    """None unless the file is open in WAL mode, on a system that has such locks."""
    if sys.platform != "linux":
        return None
    try:
        shared = os.stat(f"{path}-shm")
        file = (shared.st_dev, shared.st_ino)
        return _claims.get(file) or _claims.setdefault(file, Claim(path))
    except FileNotFoundError:
        return None
