"""A store of fights and campaigns."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from fightlog.api.fight import Fight
from fightlog.api.replies import Replies
from fightlog.api.shelf import Shelf, log_name
from fightlog.api.subscription import Subscription, Update
from fightlog.engine.ruleset import Ruleset
from fightlog.events import signing
from fightlog.events.base import Options, Sheet
from fightlog.events.prompts import GM
from fightlog.events.stores.protocol import PAGE, Backend, LogInfo
from fightlog.files.disk import FilePath
from fightlog.registry import Registry
from fightlog.replay.history import CAMPAIGN, FIGHT
from fightlog.replay.viewing import Entry

if TYPE_CHECKING:
    from fightlog.api.campaign import Campaign
    from fightlog.api.listing import Listing
    from fightlog.api.tokens import Tokens
    from fightlog.api.transfer import Saved
    from fightlog.files.fightfile import Source
    from fightlog.replay.draft import Draft


class Store:
    """Get one from `fightlog.open`, or wrap a backend of your own. Safe to share between threads."""

    def __init__(self, backend: Backend, *, rulesets: Iterable[Ruleset] = ()) -> None:
        self._shelf = Shelf(backend, Registry(rulesets))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._shelf.backend.close()

    def fight(self, name: str) -> Fight:
        return Fight(self._shelf, self._shelf.journal(name), GM)

    def names(self) -> list[str]:
        """The fights' names, oldest first."""
        return [info.name for info in self._shelf.backend.logs() if info.kind == FIGHT]

    def fights(self) -> "list[Listing]":
        """Every fight, oldest first, with its branches right after it."""
        from fightlog.api.listing import listings

        return list(listings(self._shelf))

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
    ) -> Fight:
        """A `seed` makes the dice repeatable, and so predictable: it is for tests and examples."""
        from fightlog.replay.draft import Draft, Lineup

        lineup = Lineup.read(self._shelf.registry.require(ruleset), fighters, players, options, title)
        origin = signing.new_origin(self._shelf.backend)
        return self._create(log_name(name), origin.id, Draft.open(lineup, origin, seed))

    def play(
        self, source: "Source", *, name: str | None = None, seed: str | None = None, id: str | None = None
    ) -> Fight:
        """Play a fight file, or its content as a mapping. All of it is stored or, on any error, nothing.

        The name defaults to the file's stem, numbered if that is taken. With an `id` for the new fight, of 32 hex
        digits, the call is safe to repeat: it returns the fight that an earlier try has made.
        """
        from fightlog.files.fightfile import load
        from fightlog.replay.draft import Draft

        file, origin = load(source, self._shelf.registry), self._shelf.origin(id)
        stem = "fight" if isinstance(source, Mapping) else Path(source).stem
        draft = Draft.open(file.lineup, origin, seed)
        file.run(draft, name or stem)
        if name is None:
            fight = self._shelf.numbered(stem, lambda free: self._create(free, origin.id, draft), id)
        else:
            fight = self._create(log_name(name), origin.id, draft)
        fight.remarks = tuple(file.remarks)
        return fight

    def _create(self, name: str, id: str, draft: "Draft") -> Fight:
        with self._shelf.unless_made(name, id):
            self._shelf.backend.append([draft.write(LogInfo(name, FIGHT, id)).write])
        return self.fight(name)

    def new_campaign(
        self,
        name: str,
        *,
        ruleset: str | Ruleset,
        options: Mapping[str, Any] | Options | None = None,
        title: str = "",
    ) -> "Campaign":
        from fightlog.replay.draft import Draft, Lineup

        name, origin = log_name(name), signing.new_origin(self._shelf.backend)
        lineup = Lineup.read(self._shelf.registry.require(ruleset), (), None, options, title or name)
        self._shelf.backend.append([Draft.open(lineup, origin, None).write(LogInfo(name, CAMPAIGN, origin.id)).write])
        return self.campaign(name)

    def campaign(self, name: str) -> "Campaign":
        from fightlog.api.campaign import Campaign

        return Campaign(self._shelf, self._shelf.journal(name, CAMPAIGN))

    def campaigns(self) -> list[str]:
        return [info.name for info in self._shelf.backend.logs() if info.kind == CAMPAIGN]

    @property
    def tokens(self) -> "Tokens":
        """The bearer tokens of the HTTP service."""
        from fightlog.api.tokens import Tokens

        return Tokens(self._shelf.backend)

    @property
    def replies(self) -> "Replies":
        """The first replies to the HTTP service's requests that came with a key."""
        return Replies(self._shelf.backend)

    def position(self) -> int:
        """The store-wide position of the latest entry. Subscribe `after` it for new entries alone."""
        return self._shelf.backend.position()

    def subscribe(self, after: int = 0) -> Subscription[Update]:
        """The entries of every fight past a store-wide position, as the GM sees them, and each new one as it comes."""
        shelf = self._shelf

        def fetch(after: int) -> tuple[list[Update], int]:
            updates: list[Update] = []
            while not updates and (found := shelf.backend.feed(after, PAGE)):
                for position, info, record in found:
                    if info.kind == FIGHT:
                        history = shelf.journal(info.name).history
                        updates.append(Update(position, info.name, Entry(history.books, history.decode(record), GM)))
                after = found[-1].position
            return updates, after

        return Subscription(shelf.watcher, fetch, max(after, 0))

    def import_file(self, path: FilePath, *, name: str | None = None) -> list[str]:
        """Copy an export's logs into this store, all or none, and return their names. `name` renames the first."""
        from fightlog.api.transfer import import_file

        return import_file(self._shelf, Path(path), name)

    def backup(self, path: FilePath) -> None:
        """Copy this store, even while it is in use, to a new SQLite file. Fights played on there get new dice."""
        from fightlog.api.transfer import copy_store

        copy_store(self._shelf, Path(path), forgiving=False)

    def salvage(self, path: FilePath) -> "list[Saved]":
        """Copy each log of a damaged store or export, as far as it is whole, to a new SQLite file."""
        from fightlog.api.transfer import copy_store

        return copy_store(self._shelf, Path(path), forgiving=True)
