"""From an address to a store."""

import os
from collections.abc import Iterable
from pathlib import Path

from fightlog.api.store import Store
from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.events.errors import NotFound, StoreError
from fightlog.events.stores.export import ExportBackend, is_export
from fightlog.events.stores.memory import MemoryBackend
from fightlog.events.stores.protocol import Backend
from fightlog.events.stores.sqlite import SqliteBackend
from fightlog.files.disk import FilePath

MEMORY = ":memory:"


def open(address: FilePath = "fightlog.db", *, rulesets: Iterable[Ruleset] = (), create: bool = True) -> Store:
    """Open ":memory:", a SQLite file, a postgresql:// URL, or an export, which can only be read.

    `rulesets` are offered besides the installed ones. With `create=False`, a file that is not there is an error.
    """
    return Store(_backend(os.fspath(address), create), rulesets=rulesets)


def _backend(address: str, create: bool) -> Backend:
    if address == MEMORY:
        return MemoryBackend()
    if address.startswith(("postgresql://", "postgres://")):
        try:
            from fightlog.events.stores.postgres import PostgresBackend
        except ImportError as error:
            raise StoreError("PostgreSQL needs an extra: pip install 'fightlog[postgres]'") from error
        return PostgresBackend(address)
    if "://" in address:
        raise StoreError(f"a store is a file or a postgresql:// URL, not a {address.partition('://')[0]:.20}:// one")
    path = Path(address)
    if not create and not os.path.exists(path):
        raise NotFound(f"there is no store at {path}; `fightlog play FILE` makes one, and --store names another")
    if is_export(path):
        return ExportBackend(path)

    return SqliteBackend(path)
