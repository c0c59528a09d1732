"""A fight for one test."""

from collections.abc import Mapping, Sequence
from typing import Any

from fightlog.api.fight import Fight
from fightlog.api.store import Store
from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.events.stores.memory import MemoryBackend


def skirmish(
    ruleset: str | Ruleset,
    *fighters: Mapping[str, Any],
    options: Mapping[str, Any] | None = None,
    players: Mapping[str, Sequence[str]] | None = None,
    seed: str = "skirmish",
) -> Fight:
    """A new fight in a store of its own, in memory. Its dice are seeded, so a test gives the same result each time."""
    store = Store(MemoryBackend())
    return store.new_fight("skirmish", ruleset=ruleset, fighters=fighters, options=options, players=players, seed=seed)
