"""A store of fights and campaigns."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from fightlog.api.campaign import Campaign
from fightlog.api.catalog import Catalog, log_name
from fightlog.api.fight import Fight
from fightlog.api.listing import Listing, listings
from fightlog.api.replies import Replies
from fightlog.api.subscription import Subscription, Update
from fightlog.api.tokens import Tokens
from fightlog.api.transfer import Saved, copy_store, import_file
from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.events import signing
from fightlog.events.base import Options, Sheet
from fightlog.events.builtin import CALL_WITNESS
from fightlog.events.entries import Origin
from fightlog.events.prompts import GM
from fightlog.events.stores.protocol import PAGE, Backend, LogInfo
from fightlog.events.table import Declared
from fightlog.files.disk import FilePath
from fightlog.files.fightfile import Source, load
from fightlog.registry import Registry
from fightlog.replay.log.draft import Draft
from fightlog.replay.log.history import CAMPAIGN, FIGHT
from fightlog.replay.log.lineup import Lineup
from fightlog.replay.log.viewing import Entry
from fightlog.replay.witness.client import Client


class Store:
    """Get one from `fightlog.open`, or wrap a backend of your own. Safe to share between threads."""

    def __init__(self, backend: Backend, *, rulesets: Iterable[Ruleset] = ()) -> None:
        self._catalog = Catalog(backend, Registry(rulesets))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._catalog.backend.close()

    def fight(self, name: str) -> Fight:
        return Fight(self._catalog, self._catalog.journal(name), GM)

    def names(self) -> list[str]:
        """The fights' names, oldest first."""
        return [info.name for info in self._catalog.backend.logs() if info.kind == FIGHT]

    def fights(self) -> list[Listing]:
        """Every fight, oldest first, with its branches right after it."""

        return list(listings(self._catalog))

    def new_fight(
        self,
        name: str,
        *,
        ruleset: str | Ruleset,
        fighters: Sequence[Mapping[str, Any] | Sheet],
        players: Mapping[str, Sequence[str]] | None = None,
        options: Mapping[str, Any] | Options | None = None,
        title: str = "",
        seed: str | None = None,
        rules_version: int | None = None,
        effects: Mapping[str, Any] | None = None,
        abilities: Mapping[str, Any] | None = None,
        bestiary: Mapping[str, Any] | None = None,
        witness: str | None = None,
    ) -> Fight:
        """A `seed` makes the dice repeatable, and so predictable. A `witness` is given by its address."""
        given = {"fighters": fighters, "players": players, "options": options, "title": title}
        homebrew = {"effects": effects, "abilities": abilities, "bestiary": bestiary, "rules_version": rules_version}
        lineup = Lineup.read(self._catalog.registry.require(ruleset), {**given, **homebrew})
        origin = signing.new_origin(self._catalog.backend)
        return self._create(log_name(name), origin.id, self._opening(lineup, origin, seed, witness))

    def play(
        self,
        source: Source,
        *,
        name: str | None = None,
        seed: str | None = None,
        id: str | None = None,
        witness: str | None = None,
    ) -> Fight:
        """Play a fight file, or its content as a mapping. All of it is stored or, on any error, nothing.

        The name defaults to the file's stem, numbered if that is taken. With an `id` for the new fight, of 32 hex
        digits, the call is safe to repeat: it returns the fight that an earlier try has made.

        With the address of a `witness`, the script is rehearsed with other dice, and then stored roll by roll.
        """
        file, origin = load(source, self._catalog.registry), self._catalog.origin(id)
        stem = "fight" if isinstance(source, Mapping) else Path(source).stem
        draft = Draft.open(file.lineup, origin, seed)
        file.run(draft, name or stem)
        if witness is not None:
            draft = self._opening(file.lineup, origin, seed, witness)
        if name is None:
            fight = self._catalog.numbered(stem, lambda free: self._create(free, origin.id, draft), id)
        else:
            fight = self._create(log_name(name), origin.id, draft)
        if witness is not None and fight.state().entry == draft.state.entry:
            self._catalog.journal(fight.name).extend(lambda real: file.run(real, fight.name))
        fight.remarks = tuple(file.remarks)
        return fight

    def _opening(self, lineup: Lineup, origin: Origin, seed: str | None, witness: str | None) -> Draft:
        draft = Draft.open(lineup, origin, seed)
        if witness is not None:
            draft.record(GM, [Declared(GM, CALL_WITNESS), Client(witness).open(self._catalog.backend, origin.id)])
        return draft

    def _create(self, name: str, id: str, draft: Draft) -> Fight:
        with self._catalog.unless_made(name, id):
            self._catalog.backend.append([draft.write(LogInfo(name, FIGHT, id)).write])
        return self.fight(name)

    def new_campaign(
        self,
        name: str,
        *,
        ruleset: str | Ruleset,
        options: Mapping[str, Any] | Options | None = None,
        title: str = "",
    ) -> Campaign:

        name, origin = log_name(name), signing.new_origin(self._catalog.backend)
        lineup = Lineup.read(self._catalog.registry.require(ruleset), {"options": options, "title": title or name})
        self._catalog.backend.append([Draft.open(lineup, origin, None).write(LogInfo(name, CAMPAIGN, origin.id)).write])
        return self.campaign(name)

    def campaign(self, name: str) -> Campaign:

        return Campaign(self._catalog, self._catalog.journal(name, CAMPAIGN))

    def campaigns(self) -> list[str]:
        return [info.name for info in self._catalog.backend.logs() if info.kind == CAMPAIGN]

    @property
    def tokens(self) -> Tokens:
        """The bearer tokens of the HTTP service."""

        return Tokens(self._catalog.backend)

    @property
    def replies(self) -> Replies:
        """The first replies to the HTTP service's requests that came with a key."""
        return Replies(self._catalog.backend)

    def position(self) -> int:
        """The store-wide position of the latest entry. Subscribe `after` it for new entries alone."""
        return self._catalog.backend.position()

    def subscribe(self, after: int = 0) -> Subscription[Update]:
        """The entries of every fight past a store-wide position, as the GM sees them, and each new one as it comes."""
        catalog = self._catalog

        def fetch(after: int) -> tuple[list[Update], int]:
            updates: list[Update] = []
            while not updates and (found := catalog.backend.feed(after, PAGE)):
                for position, info, record in found:
                    if info.kind == FIGHT:
                        history = catalog.journal(info.name).history
                        updates.append(Update(position, info.name, Entry(history.books, history.decode(record), GM)))
                after = found[-1].position
            return updates, after

        return Subscription(catalog.watcher, fetch, max(after, 0))

    def import_file(self, path: FilePath, *, name: str | None = None) -> list[str]:
        """Copy an export's logs into this store, all or none, and return their names. `name` renames the first."""

        return import_file(self._catalog, Path(path), name)

    def backup(self, path: FilePath) -> None:
        """Copy this store, even while it is in use, to a new SQLite file. Fights played on there get new dice."""

        copy_store(self._catalog, Path(path), forgiving=False)

    def salvage(self, path: FilePath) -> list[Saved]:
        """Copy each log of a damaged store or export, as far as it is whole, to a new SQLite file."""

        return copy_store(self._catalog, Path(path), forgiving=True)
