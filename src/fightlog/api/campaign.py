"""A campaign, held with the GM's rights."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from fightlog.api.catalog import Catalog, log_name
from fightlog.api.fight import Fight
from fightlog.engine.gm.arrivals import Join
from fightlog.engine.gm.homebrew import SECTIONS, Define
from fightlog.engine.gm.rulings import Finish, Start, TimePasses
from fightlog.engine.parsing.names import key, pick
from fightlog.engine.parsing.values import as_mapping
from fightlog.events.base import Sheet
from fightlog.events.commands import Command, Order, pinned
from fightlog.events.entries import declaration
from fightlog.events.errors import BadInput, NotFound, Refused
from fightlog.events.files import write_whole
from fightlog.events.plain import jsonable, plain
from fightlog.events.prompts import GM
from fightlog.events.stores.export import export_bytes
from fightlog.events.stores.protocol import LogInfo
from fightlog.events.table import FightNoted
from fightlog.files.disk import FilePath
from fightlog.files.fightfile import FightFile, Inheritance, Source, load, read_definitions
from fightlog.projections.state import Stage
from fightlog.projections.views import View
from fightlog.replay.campaign import carrying, chronicle, ledger
from fightlog.replay.campaign.audit import CampaignAudit, audit_campaign
from fightlog.replay.log.draft import Draft
from fightlog.replay.log.history import FIGHT
from fightlog.replay.log.journal import Journal, retrying
from fightlog.replay.log.succession import of_record
from fightlog.replay.log.viewing import Entry
from fightlog.replay.report.posting import style
from fightlog.replay.report.recap import of_campaign
from fightlog.replay.report.reports import campaign_report, part
from fightlog.replay.witness.client import client_for


class Campaign:
    """A roster whose characters carry their wounds from fight to fight."""

    def __init__(self, catalog: Catalog, journal: Journal) -> None:
        self._catalog = catalog
        self._journal = journal
        self._history = journal.history
        self._log = Fight(catalog, journal, GM)
        self.name = journal.history.info.name
        self.id = journal.history.info.id
        self.identity = journal.history.info.identity

    def state(self) -> View:
        """The roster, as the `fighters` of a state."""
        return self._log.state()

    def log(self) -> Iterator[Entry]:
        return self._log.log()

    def fights(self) -> list[FightNoted]:
        """The campaign's fights, each with the receipt that it holds."""
        return [noted.fight for noted in ledger.noted_fights(self._history.entry, self._history.last)]

    def weight(self) -> int:
        """The entries of the campaign and its fights."""
        return self._log.weight() + sum(self._catalog.backend.size(fight.name) for fight in self.fights())

    def to_json(self) -> dict[str, Any]:
        state = self.state().to_json()
        head = {name: state[name] for name in ("ruleset", "title", "entry", "receipt")}
        return {"campaign": self.name, **head, "characters": state["fighters"], "fights": jsonable(self.fights())}

    def do(self, command: Order, *, command_id: str | None = None, prompt: str | None = None) -> Entry:
        """Issue a line such as `gm: rest days=3`, `gm: set ...`, `gm: leave ...`, `gm: note ...` or `gm: undo`."""
        entries, state = self._journal.do(GM, pinned(command, prompt), command_id, _between_fights)
        return Entry(self._history.books, entries[0], GM, state)

    def enlist(
        self,
        *sheets: Mapping[str, Any] | Sheet,
        player: str | Mapping[str, str] | None = None,
        command_id: str | None = None,
    ) -> list[Entry]:
        """Add characters to the roster, all or none. Positions belong to fights, and are left out.

        `player` is who plays them all, or each one's player by the character's name. A `command_id` that the
        campaign has already is refused.
        """

        def work(draft: Draft) -> None:
            for sheet in sheets:
                fields = {key(name): value for name, value in as_mapping(plain(sheet)).items() if value is not None}
                name = fields.pop("name", None)
                if name is None:
                    raise BadInput("a character needs a name")
                options = {field: value for field, value in fields.items() if field not in ("at", "unseen")}
                if own := player.get(name) if isinstance(player, Mapping) else player:
                    options["player"] = own
                draft.do(GM, draft.command({"who": GM, "action": Join.NAME, "targets": [name], "options": options}))

        return [Entry(self._history.books, entry, GM) for entry in self._journal.extend(work, command_id).entries]

    def define(self, path: FilePath, *, encoding: str | None = None) -> list[Entry]:
        """Take over the effects, abilities and bestiary of a file, for every later fight."""

        def work(draft: Draft) -> None:
            old = draft.state.game.setup.library
            new, _ = read_definitions(path, draft.ruleset, old, encoding=encoding)
            for section, kind in SECTIONS.items():
                for name, value in getattr(new, section).items():
                    if getattr(old, section).get(name) != value:
                        fields = {k: v for k, v in plain(value).items() if v not in (None, "", (), {}) and k != "name"}
                        draft.do(GM, Command(GM, Define.NAME, [name], {**fields, "kind": kind.value}))

        return [Entry(self._history.books, entry, GM) for entry in self._journal.extend(work).entries]

    def recap(self, *, format: str = "text") -> str:
        """Each fight in a few lines, and the roster as it stands, with nothing that is hidden from the players."""
        return of_campaign(self._history, style(format))

    def change(self, /, character: str, *, reason: str, **values: Any) -> Entry:
        """Change a character's sheet, as the GM's `set` does. Maxima follow the sheet, and wounds stay as deep."""
        return self.do({"who": GM, "action": "set", "targets": [character], "options": {**values, "reason": reason}})

    def rest(self, /, *characters: str, care: str = "none", **time: int) -> Entry:
        """Let `weeks`, `days`, `hours` or `minutes` pass for some characters, or all. `care` may be bed or medical."""
        return self.do(Command(GM, TimePasses.NAME, characters, {**time, "care": care}))

    def new_fight(self, /, name: str, *, fighters: Sequence[str | Mapping[str, Any] | Sheet], **rest: Any) -> Fight:
        """Begin a fight. A fighter given by name, or with a name and some fields, is the campaign's character.

        `rest` may have `players`, `options`, `title` and `seed`, as for `Store.new_fight`.
        """
        seed, options = rest.pop("seed", None), plain(self._history.opened.options)
        content = {"ruleset": self._journal.ruleset, "fighters": fighters, "options": options, **rest}
        return self.play(content, name=name, seed=seed)

    def play(
        self,
        source: Source,
        *,
        name: str | None = None,
        seed: str | None = None,
        id: str | None = None,
        witness: str | None = None,
        encoding: str | None = None,
    ) -> Fight:
        """As `Store.play`, with the campaign's characters. If its script finishes the fight, that is recorded too.

        The `witness` is by default the campaign's own, if it has one.
        """
        if name is None:
            stem = "fight" if isinstance(source, Mapping) else Path(source).stem
            return self._catalog.numbered(
                stem,
                lambda free: self.play(source, name=free, seed=seed, id=id, witness=witness, encoding=encoding),
                id,
            )
        name, file = log_name(name), None
        if witness is None and self._journal.head().ledger.witness:
            witness = client_for(self._catalog.backend, self.id).url
        with self._catalog.unless_made(name, id):
            file = retrying(partial(self._begin, source, name, seed, id, witness, encoding), self.name, "begin a fight")
        journal = self._catalog.journal(name)
        if file and witness is not None:
            journal.extend(lambda draft: file.run(draft, name))
        fight = Fight(self._catalog, journal, GM)
        fight.remarks = tuple(file.remarks) if file else ()
        if fight.state().stage == Stage.FINISHED:
            self.record(fight.name)
        return fight

    def _begin(
        self, source: Source, name: str, seed: str | None, id: str | None, witness: str | None, encoding: str | None
    ) -> FightFile:
        """With a witness the script is only rehearsed, since each of its rolls must be stored before the next."""
        own = self._journal.draft_to_store()
        game = own.state.game
        file = load(source, self._catalog.registry, Inheritance(carrying.roster(game), game.setup.library), encoding)
        if file.lineup.ruleset.name != own.ruleset.name:
            raise Refused("other-game", f"{self.name} plays {own.ruleset.name}, not {file.lineup.ruleset.name}.")
        bare = own.rehearsal()
        for character in carrying.roster(game):
            carrying.take_off_effects(bare, character)
        lineup, characters = carrying.bring_in(bare.state.game, file.lineup)
        ledger.vet_free(own, characters)
        origin = self._catalog.origin(id)

        def opening(with_witness: str | None) -> Draft:
            draft = self._catalog.opening(lineup, origin, seed, with_witness)
            for character in filter(draft.state.game.fighters.__contains__, characters):
                carrying.put_on_effects(draft, character, [each.effect for each in game.marks(character).effects])
            return draft

        file.run(played := opening(None), name)
        written = (played if witness is None else opening(witness)).write(LogInfo(name, FIGHT, origin.id))
        ledger.note(own, FightNoted(origin.id, name, written.entries[0].receipt, characters, over=False))
        self._journal.commit(own, [written.write])
        return file

    def record(self, fight: str) -> Entry:
        """Keep a finished fight's last receipt and take over its wounds; those of the adopted branch, if any."""
        history, noted = self._catalog.journal(fight).history, []
        self._journal.extend(lambda draft: noted.append(ledger.record(draft, history)))
        return self._log.entry(noted[-1])

    def history(self, character: str) -> list[chronicle.Happening]:
        """What happened to a character, and when."""
        try:
            name = pick(character, self._journal.head().game.fighters, "character")
        except Refused as error:
            raise NotFound(error.message) from None
        return list(chronicle.happenings(self._history, name))

    def rulings(self) -> list[chronicle.Ruling]:
        """Every ruling, bonus, undo and adoption of the GM's, in the campaign and in its fights."""
        return list(chronicle.rulings(self._history))

    def audit(
        self, receipts: Iterable[str] = (), *, witness: str | None = None, witness_key: str | None = None
    ) -> CampaignAudit:
        """A receipt may be of the campaign or of any of its fights. The witness is asked as in `Seat.audit`."""
        return audit_campaign(self._history, receipts, witness=witness, witness_key=witness_key)

    def report_html(self) -> str:
        """Its fights, and each character's wounds and rulings over time, as one page. It has the GM's secrets."""
        logs = [of_record(log) for log in ledger.present(self._history, self.fights())]
        fights = [part(log, Fight(self._catalog, self._catalog.journal_of(log.info), GM).timeline()) for log in logs]
        return campaign_report(self._history, part(self._history, self._log.timeline()), fights)

    def report(self, path: FilePath) -> None:
        write_whole(Path(path), [self.report_html().encode()])

    def export_bytes(self) -> Iterator[bytes]:
        logs = [self._history, *ledger.present(self._history, self.fights())]
        return export_bytes((log.info, log.records()) for log in logs)

    def export(self, path: FilePath) -> None:
        """One file with the campaign and its fights, secrets included."""
        write_whole(Path(path), self.export_bytes())


def _between_fights(draft: Draft) -> None:
    """Hold the command just decided to what a campaign allows, and add what follows from it."""
    entry, _ = draft.added[-1]
    declared, before = declaration(entry), draft.state_at(entry.number - 1).game
    if declared.action in (Start.NAME, Finish.NAME):
        raise Refused("campaign", f"A campaign does not {declared.action}; only its fights do.")
    everyone = list(carrying.roster(before)) if declared.action == TimePasses.NAME else []
    ledger.vet_free(draft, declared.targets or everyone)
    for name in declared.targets if declared.action == "set" else ():
        if values := dict(carrying.following_the_sheet(draft.ruleset, draft.state.game, before.fighters[name])):
            draft.do(GM, Command(GM, "set", [name], {**values, "reason": "follows from the sheet"}), implied=True)
