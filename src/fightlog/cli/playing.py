"""Commands that start and play fights."""

import click

from fightlog.cli.console import Console, as_option, command
from fightlog.cli.output import say_result, say_story, warn
from fightlog.events.errors import NotFound
from fightlog.registry import load_ruleset


@command("new")
@click.argument("ruleset")
def new(console: Console, ruleset: str) -> None:
    """Print a commented starter file for a game."""
    text = load_ruleset(ruleset).starter()
    if not text:
        raise NotFound(f"the ruleset {ruleset} has no starter file")
    console.show(lambda: {"ruleset": ruleset, "file": text}, lambda: click.echo(text.encode(), nl=False))


@command("play")
@click.argument("file")
@click.option("--name", help="By default the file's stem, numbered if that is taken.")
@click.option("--seed", metavar="TEXT", help="Make the dice repeatable, and so predictable.")
@click.option("--witness", metavar="URL", help="Roll with a witness, so that this host cannot foresee the dice.")
def play(console: Console, file: str, name: str | None, seed: str | None, witness: str | None) -> None:
    """Play a fight file, and store all of it or nothing."""
    if not console.exists and console.address != ":memory:":  # a bad file must not even leave an empty store behind
        console.store(":memory:").play(file, name=name, seed=seed)
    fight = console.store(create=True).play(file, name=name, seed=seed, witness=witness)
    for remark in fight.remarks:
        warn(remark)
    console.show(lambda: fight.state().to_json(), lambda: say_story(fight.log(), fight.state()))


@command("do")
@click.argument("fight")
@click.argument("line", nargs=-1, required=True)
@click.option("--id", "command_id", metavar="COMMAND_ID", help="Given again, it returns the first result.")
@as_option
def do(console: Console, fight: str, line: tuple[str, ...], command_id: str | None, seat: str | None) -> None:
    """Issue one line, such as "Vesper: punch Anvil"."""
    handle = console.seat(fight, seat)
    entry = handle.do(" ".join(line), command_id=command_id)
    console.show(
        lambda: handle.state(entry.number + len(entry.then)).to_json(), lambda: say_result(entry, handle.successors())
    )


@command("undo")
@click.argument("fight")
@click.option("--to", type=int, metavar="N", help="Return to the state after this entry.")
@click.option("--reason", default="", metavar="TEXT", help="Needed once dice were rolled or a secret was shown.")
@as_option
def undo(console: Console, fight: str, to: int | None, reason: str, seat: str | None) -> None:
    """Take back the last action with its reactions. The log keeps them."""
    handle = console.seat(fight, seat)
    entry = handle.undo(to=to, reason=reason)
    console.show(lambda: handle.state(entry.number).to_json(), lambda: say_result(entry, handle.successors()))
