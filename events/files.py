"""Files that appear whole or not at all."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import apsw

from fightlog.events.errors import StoreError


def is_database(path: Path) -> bool:
    """SQLite is asked, because closing any other descriptor of a file drops this process's locks on it."""
    try:
        if not path.is_file() or path.stat().st_size < 2:  # SQLite takes a shorter file for an empty database
            return False
        address = f"{path.resolve().as_uri()}?immutable=1"
        with closing(apsw.Connection(address, apsw.SQLITE_OPEN_READONLY | apsw.SQLITE_OPEN_URI)) as database:
            database.pragma("application_id")
    except apsw.Error as error:
        return not isinstance(error, apsw.NotADBError | apsw.CantOpenError)
    except (OSError, ValueError):
        return False
    return True


def open_to_read(path: Path) -> BinaryIO:
    """The one way to read a file that someone named, since it may be a store that is in use."""
    if is_database(path):
        raise OSError(errno.EINVAL, "it is a database")
    return path.open("rb")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary name beside `path`. What is written there takes its place once the block has succeeded."""
    if is_database(path):
        raise StoreError(f"{path} is a database and will not be overwritten; choose another name")
    if os.path.exists(path) and not os.path.isfile(path):
        raise StoreError(f"{path} cannot be written: it is not a regular file")
    temporary = path.parent / f".fightlog-{os.urandom(8).hex()}.tmp"
    try:
        yield temporary
        _sync(temporary)
        temporary.replace(path)
        with suppress(OSError):  # not every system can sync a folder
            _sync(path.parent)
    except (OSError, ValueError) as error:
        raise StoreError(f"{path} cannot be written: {getattr(error, 'strerror', error)}") from error
    finally:
        with suppress(OSError, ValueError):
            temporary.unlink()


def write_whole(path: Path, chunks: Iterable[bytes]) -> None:
    with replacing(path) as temporary, temporary.open("xb") as file:
        file.writelines(chunks)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
