"""Commands that only look."""

import json
from collections.abc import Sequence

import click

from fightlog.api.seat import Seat
from fightlog.cli.console import Console, as_option, at_option, command
from fightlog.cli.output import say, say_entries, say_lines, say_state, say_table
from fightlog.projections.phrases import Tone
from fightlog.registry import installed_rulesets, load_ruleset
from fightlog.replay.log.viewing import Entry


@command("list")
def list_fights(console: Console) -> None:
    """List the store's fights, with their branches as a tree."""
    fights = console.store().fights() if console.exists else []

    def text() -> None:
        rows = [["fight", "ruleset", "entries", "round", "stage", ""]]
        for each in fights:
            name = ("   " * (each.depth - 1) + "└─ " if each.depth else "") + each.name
            remark = each.problem or (f"replaced by {each.replaced_by}" if each.replaced_by else each.title)
            rows.append([name, each.ruleset, str(each.entries), str(each.round), each.stage, remark])
        if fights:
            say_table(rows, header=True)
        else:
            say("There are no fights yet. `fightlog new RULESET` prints a file to start from.")

    console.show(lambda: [each.to_json() for each in fights], text)


@command("rulesets")
def rulesets(console: Console) -> None:
    """List the installed games."""
    found = [load_ruleset(name) for name in installed_rulesets()]
    console.show(
        lambda: [
            {"name": r.name, "title": r.title, "version": r.rules.version, "errata": r.rules.errata} for r in found
        ],
        lambda: say_table([[r.name, r.title, f"rules version {r.rules.version}"] for r in found]),
    )


def say_actions(seat: Seat, only: str | None = None) -> None:
    offers = seat.actions(only)
    say_lines(seat.state().cues)
    for fighter in dict.fromkeys(offer.fighter for offer in offers):
        say(f"{fighter or 'gm'}:", Tone.ACTION)
        for offer in (offer for offer in offers if offer.fighter == fighter):
            options = [
                name for name in offer.schema["properties"]["options"]["properties"] if name not in ("bonus", "reason")
            ]
            say(f"  {offer.action} {' / '.join(offer.targets)}".rstrip())
            say(f"      {offer.summary}" + (f" Options: {', '.join(options)}." if options else ""), Tone.DICE)
    if any(offer.shortlisted for offer in offers):
        say("So many are up that only the nearest targets are listed; --fighter NAME lists all of one's.")
    if not offers:
        say("This seat has nothing to do now.")


@command("actions")
@click.argument("fight")
@click.option("--fighter", metavar="NAME", help="List only this fighter's actions.")
@as_option
def actions(console: Console, fight: str, fighter: str | None, seat: str | None) -> None:
    """List what may be done now."""
    handle = console.seat(fight, seat)
    console.show(lambda: [offer.to_json() for offer in handle.actions(fighter)], lambda: say_actions(handle, fighter))


@command("state")
@click.argument("fight")
@at_option
@as_option
def state(console: Console, fight: str, at: str | None, seat: str | None) -> None:
    """Show the fight as it stands, or as it stood."""
    view = console.seat(fight, seat).state(at)
    console.show(view.to_json, lambda: say_state(view))


format_option = click.option("--format", type=click.Choice(["text", "markdown", "bbcode"]), default="text")


@command("log")
@click.argument("fight")
@click.option("--from", "start", metavar="N|round:R", help="Start with this entry, or where that round began.")
@click.option("--to", "stop", metavar="N|round:R", help="Go up to this entry, or to the end of that round.")
@format_option
@click.option("--brief", is_flag=True, help="A line for each action, and nothing about what did not happen.")
@as_option
def log(
    console: Console, fight: str, start: str | None, stop: str | None, format: str, brief: bool, seat: str | None
) -> None:
    """Tell the fight, or a part of it. With --json, one entry to a line."""
    handle = console.seat(fight, seat)
    first, last = handle.span(start, stop) if start or stop else (0, None)
    entries = handle.log(first, None if last is None else last + 1)
    if console.as_json and (brief or format != "text"):
        click.echo(json.dumps({"text": handle.post(start, stop, format=format, brief=brief)}))
    elif console.as_json:
        for entry in entries:
            click.echo(json.dumps(entry.to_json()))
    elif brief or format != "text" or "round" in f"{start}{stop}".lower():
        click.echo(handle.post(start, stop, format=format, brief=brief))
    else:
        say_entries(entries)


@command("recap")
@click.argument("fight", metavar="FIGHT_OR_CAMPAIGN")
@format_option
@as_option
def recap(console: Console, fight: str, format: str, seat: str | None) -> None:
    """Sum up a fight or a campaign in a few lines, to post."""
    if console.export(fight) is None and fight in console.store().campaigns():
        text = console.store().campaign(fight).recap(format=format)
    else:
        text = console.seat(fight, seat).recap(format=format)
    console.show(lambda: {"text": text}, lambda: click.echo(text))


def say_explanation(entries: Sequence[Entry]) -> None:
    for entry in entries:
        say(f"Entry {entry.number}: {entry.line}", Tone.HEADING)
        say_lines(entry.workings)


@command("explain")
@click.argument("fight")
@click.argument("number", metavar="N")
@as_option
def explain(console: Console, fight: str, number: str, seat: str | None) -> None:
    """Show every die, modifier and threshold behind an entry, and name the rules."""
    entries = console.seat(fight, seat).action(number)

    def data() -> dict[str, object]:
        explanation = "\n".join(filter(None, (entry.explanation for entry in entries)))
        return {**entries[0].to_json(), "explanation": explanation, "through": entries[-1].number}

    console.show(data, lambda: say_explanation(entries))
