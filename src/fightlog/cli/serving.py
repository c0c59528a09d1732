"""The HTTP service and its tokens."""

import os

import click

from fightlog.cli.console import Console, as_option, command
from fightlog.cli.output import say, say_table, warn
from fightlog.cli.root import show_diagnostics
from fightlog.events import limits
from fightlog.events.errors import BadInput, FightlogError
from fightlog.events.plain import jsonable


@command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="For any other, put TLS in front.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option(
    "--rate",
    type=click.FloatRange(0.01, 1e9),
    default=limits.REQUEST_RATE,
    show_default=True,
    help="Requests a second for each token.",
)
def serve(console: Console, host: str, port: int, rate: float) -> None:
    """Serve the store over HTTP."""
    try:
        import uvicorn

        from fightlog.service import create_app
    except ImportError as error:
        raise FightlogError("the service needs an extra: pip install 'fightlog[server]'") from error
    store = console.store(create=True)
    if not os.environ.get("FIGHTLOG_LOG"):
        show_diagnostics("error")  # a reply leaves out why the store failed, so the host must be told here
    if not store.tokens.grants():
        warn(
            "This store has no token yet. `fightlog token` makes the host's, `fightlog token FIGHT --as NAME` a seat's."
        )
    try:
        uvicorn.run(create_app(store, rate=rate), host=host, port=port, access_log=False, timeout_graceful_shutdown=20)
    except SystemExit as error:
        raise FightlogError(f"the service could not listen on {host}:{port}; choose another with --port") from error


@command("witness")
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(0, 65535), default=8001, show_default=True)
@click.option(
    "--rate", type=click.FloatRange(0.01, 1e9), default=limits.WITNESS_RATE, help="Requests a second for each address."
)
def witness(console: Console, host: str, port: int, rate: float) -> None:
    """Be a witness to other hosts' dice. It keeps its key and what it has seen in --store, by default witness.db."""
    try:
        import uvicorn

        from fightlog.replay.witness.desk import Desk
        from fightlog.service.witness import create_witness
    except ImportError as error:
        raise FightlogError("the witness needs an extra: pip install 'fightlog[server]'") from error
    desk = Desk(console.address if console.chosen else "witness.db")
    console.show(lambda: {"key": desk.key.hex()}, lambda: say(f"witness key {desk.key.hex()}"))
    try:
        uvicorn.run(create_witness(desk, rate=rate), host=host, port=port, access_log=False)
    except SystemExit as error:
        raise FightlogError(f"the witness could not listen on {host}:{port}; choose another with --port") from error


@command("token")
@click.argument("fight", required=False)
@as_option
@click.option("--list", "listing", is_flag=True, help="List the tokens' ids instead.")
@click.option("--revoke", metavar="ID", help="Revoke a token instead.")
def token(console: Console, fight: str | None, seat: str | None, listing: bool, revoke: str | None) -> None:
    """Make a bearer token for a seat at a fight or, with no fight, the host's. It is shown once."""
    if seat and not fight:
        raise BadInput("--as needs the fight that the seat is at")
    if listing:
        grants = [grant for grant in console.store().tokens.grants() if fight in (None, grant.fight)]
        rows = [["id", "fight", "seat"], *([g.id, g.fight or "(all)", g.seat] for g in grants)]
        console.show(lambda: jsonable(grants), lambda: say_table(rows, header=True))
    elif revoke:
        console.store().tokens.revoke(revoke)
        console.show(lambda: {"revoked": revoke}, lambda: say(f"Revoked {revoke}."))
    else:
        handle = console.seat(fight, seat) if fight else None
        tokens = console.store(create=True).tokens
        made = tokens.issue(handle)
        console.show(lambda: {"token": made, **jsonable(tokens.grant(made))}, lambda: say(made))
