"""`fightlog campaign ...`"""

from collections.abc import Sequence
from typing import Any, NoReturn

import attrs
import click

from fightlog.api.campaign import Campaign
from fightlog.cli.console import Console, command, encoding_option
from fightlog.cli.output import say, say_entries, say_state, say_story, say_table, warn
from fightlog.cli.verdicts import exit_after, say_audit, say_verdicts, strict_option, witness_options
from fightlog.engine.authoring.ruleset import Care
from fightlog.events.errors import BadInput
from fightlog.events.plain import jsonable
from fightlog.files.fightfile import read_characters
from fightlog.projections.phrases import Tone
from fightlog.registry import load_ruleset
from fightlog.replay.campaign.audit import CampaignAudit
from fightlog.replay.campaign.chronicle import Happening, Ruling, as_csv
from fightlog.replay.log.viewing import Entry

csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")


@click.group("campaign")
def campaign() -> None:
    """Keep a roster that carries its wounds from fight to fight."""


def _open(console: Console, name: str) -> Campaign:
    export = console.export(name)
    if export and not export.campaigns():
        raise BadInput(f"{name} holds a fight, not a campaign")
    return export.campaign(export.campaigns()[0]) if export else console.store().campaign(name)


def _told(console: Console, kept: Campaign, entries: Sequence[Entry]) -> None:
    console.show(kept.to_json, lambda: say_entries(entries))


@command("new", campaign)
@click.argument("name")
@click.option("--ruleset", required=True, metavar="NAME")
@click.option("--title", default="")
def new(console: Console, name: str, ruleset: str, title: str) -> None:
    """Open a campaign of one game."""
    rules = load_ruleset(ruleset)
    kept = console.store(create=True).new_campaign(name, ruleset=rules, title=title)
    console.show(kept.to_json, lambda: say(f"Opened {kept.name}. `fightlog campaign add` fills its roster."))


@command("list", campaign)
def list_campaigns(console: Console) -> None:
    """List the store's campaigns."""
    names = console.store().campaigns() if console.exists else []
    console.show(lambda: names, lambda: say_table([[name] for name in names or ["There are no campaigns yet."]]))


@command("add", campaign)
@click.argument("name")
@click.argument("file")
@click.option("--player", help="Who plays them; else as the file's `players` says.")
@encoding_option
def add(console: Console, name: str, file: str, player: str | None, encoding: str | None) -> None:
    """Add the characters of a fight file, a character file or a CSV roster."""
    kept = _open(console, name)
    sheets, players, remarks = read_characters(file, kept.state().ruleset, encoding)
    entries = kept.enlist(*sheets, player=player or players)
    entries += kept.define(file, encoding=encoding) if file.lower().endswith((".yaml", ".yml", ".json")) else []
    for remark in remarks:
        warn(remark)
    _told(console, kept, entries)


@command("define", campaign)
@click.argument("name")
@click.argument("file")
@encoding_option
def define(console: Console, name: str, file: str, encoding: str | None) -> None:
    """Take over a file's effects, abilities and bestiary, for every later fight."""
    kept = _open(console, name)
    _told(console, kept, kept.define(file, encoding=encoding))


@command("do", campaign)
@click.argument("name")
@click.argument("line", nargs=-1, required=True)
def do(console: Console, name: str, line: tuple[str, ...]) -> None:
    """Issue a line between fights: "gm: set Vesper strength=6 reason=training", leave, heal, note or undo."""
    kept = _open(console, name)
    entry = kept.do(" ".join(line))
    _told(console, kept, [each for each in kept.log() if each.number >= entry.number])


@command("rest", campaign)
@click.argument("name")
@click.argument("characters", nargs=-1)
@click.option("--weeks", type=int, default=0)
@click.option("--days", type=int, default=0)
@click.option("--hours", type=int, default=0)
@click.option("--minutes", type=int, default=0)
@click.option("--care", type=click.Choice([care.value for care in Care]), default=Care.NONE.value)
def rest(console: Console, name: str, characters: tuple[str, ...], care: str, **time: int) -> None:
    """Let time pass for some characters, or all, and heal them by the game's rules."""
    kept = _open(console, name)
    _told(console, kept, [kept.rest(*characters, care=care, **{unit: n for unit, n in time.items() if n})])


@command("play", campaign)
@click.argument("name")
@click.argument("file")
@click.option("--name", "fight_name", help="The fight's name; by default the file's stem.")
@click.option("--seed", metavar="TEXT")
@encoding_option
def play(console: Console, name: str, file: str, fight_name: str | None, **how: str | None) -> None:
    """Play a fight file, in which a fighter given by name alone is the campaign's character."""
    fight = _open(console, name).play(file, name=fight_name, **how)
    for remark in fight.remarks:
        warn(remark)

    def text() -> None:
        say_story(fight.log(), fight.state())
        later = f"When it is finished: fightlog campaign record {name} {fight.name}"
        say(f"Recorded in {name}." if fight.state().stage == "finished" else later)

    console.show(lambda: fight.state().to_json(), text)


@command("record", campaign)
@click.argument("name")
@click.argument("fight")
def record(console: Console, name: str, fight: str) -> None:
    """Keep a finished fight's last receipt, and take over its wounds."""
    kept = _open(console, name)
    _told(console, kept, [kept.record(fight)])


@command("show", campaign)
@click.argument("name")
def show(console: Console, name: str) -> None:
    """Show the roster and the fights."""
    kept = _open(console, name)

    def text() -> None:
        say_state(kept.state(), staged=False)
        if fights := kept.fights():
            say("Fights", Tone.ACTION)
            say_table([[each.name, "recorded" if each.over else "under way", each.receipt] for each in fights])

    console.show(kept.to_json, text)


@command("log", campaign)
@click.argument("name")
def log(console: Console, name: str) -> None:
    """Tell the campaign's own log."""
    entries = _open(console, name).log()
    console.show(lambda: [entry.to_json() for entry in entries], lambda: say_entries(entries))


def _rows(console: Console, kind: type[Happening | Ruling], rows: Sequence[Any], csv: bool) -> None:
    if csv:
        click.echo(as_csv(kind, rows).encode("utf-8-sig"), nl=False)  # without the mark, Excel guesses the encoding
        return
    cells = [[row.time[:16].replace("T", " "), *attrs.astuple(row)[1:]] for row in rows]
    cells = [[{"True": "yes", "False": ""}.get(repr(cell), cell) for cell in row] for row in cells]
    console.show(lambda: jsonable(rows), lambda: say_table([list(attrs.fields_dict(kind)), *cells], header=True))


@command("history", campaign)
@click.argument("name")
@click.argument("character")
@csv_option
def history(console: Console, name: str, character: str, as_csv: bool) -> None:
    """What happened to a character, and when."""
    _rows(console, Happening, _open(console, name).history(character), as_csv)


@command("rulings", campaign)
@click.argument("name")
@csv_option
def rulings(console: Console, name: str, as_csv: bool) -> None:
    """Which rulings the GM made, in the campaign and its fights."""
    _rows(console, Ruling, _open(console, name).rulings(), as_csv)


def show_audit(console: Console, result: CampaignAudit, *, strict: bool) -> NoReturn:
    def text() -> None:
        say_audit(result.log, result.verdicts)
        if result.fights:
            say("Fights", Tone.ACTION)
            say_verdicts(result.fights)

    console.show(result.to_json, text)
    exit_after(result, strict=strict)


@command("audit", campaign)
@click.argument("name")
@click.option("--receipt", "receipts", multiple=True, help="One of the campaign or of any of its fights; repeatable.")
@witness_options
@strict_option
def audit(console: Console, name: str, receipts: tuple[str, ...], strict: bool, **witness: str | None) -> None:
    """Audit the campaign and every fight in it."""
    show_audit(console, _open(console, name).audit(receipts, **witness), strict=strict)


@command("export", campaign)
@click.argument("name")
@click.argument("file")
def export(console: Console, name: str, file: str) -> None:
    """Write the campaign and its fights to one file."""
    _open(console, name).export(file)
    console.show(lambda: {"campaign": name, "file": file}, lambda: say(f"Exported {name} to {file}."))
