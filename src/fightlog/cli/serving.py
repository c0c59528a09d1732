"""The HTTP service and the witness."""

import os
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from fightlog.cli.console import Console, command
from fightlog.cli.output import say, warn
from fightlog.cli.root import show_diagnostics
from fightlog.events import limits
from fightlog.events.errors import FightlogError
from fightlog.replay.witness.client import Client


def rate_option(default: int, whose: str) -> Callable[[Any], Any]:
    about = f"Requests a second for each {whose}."
    return click.option("--rate", type=click.FloatRange(0.01, 1e9), default=default, show_default=True, help=about)


witness_option = click.option("--witness", metavar="URL", help="Give this witness to whatever is opened here.")


def vet_witness(url: str | None) -> None:
    """So that a wrong address shows at once, and not when the first fight is opened."""
    if url is not None:
        Client(url).ping()


def address_options(port: int, about: str) -> Callable[[Any], Any]:
    host = click.option("--host", default="127.0.0.1", show_default=True, help=about)
    return lambda f: host(click.option("--port", type=click.IntRange(0, 65535), default=port, show_default=True)(f))


@contextmanager
def listening(host: str, port: int) -> Iterator[socket.socket]:
    """A socket, before anything is stored or announced. Imports inside the block may need the extra `server`."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise FightlogError(f"could not listen on {host}:{port} ({cause}); choose another --port or --host") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    try:
        with listener:
            yield listener
    except ImportError as error:
        raise FightlogError("serving needs an extra: pip install 'fightlog[server]'") from error


def run(app: Any, listener: socket.socket, log_level: str = "info") -> None:
    import uvicorn

    if not os.environ.get("FIGHTLOG_LOG"):
        show_diagnostics("error")  # a reply leaves out why the store failed, so the host must be told here
    config = uvicorn.Config(app, access_log=False, timeout_graceful_shutdown=20, log_level=log_level)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _announce(listener: socket.socket) -> None:
    warn(f"Listening on {url_of(*listener.getsockname()[:2])}; Ctrl-C stops.")


@command("serve")
@address_options(8000, "For any other, put TLS in front.")
@rate_option(limits.REQUEST_RATE, "token")
@click.option("--allow-origin", "origins", multiple=True, metavar="ORIGIN", help="Let pages from there call it.")
@witness_option
def serve(console: Console, host: str, port: int, rate: float, origins: tuple[str, ...], witness: str | None) -> None:
    """Serve the store over HTTP."""
    vet_witness(witness)
    with listening(host, port) as listener:
        from fightlog.service import create_app

        store = console.store(create=True)
        app = create_app(store, rate=rate, allow_origins=origins, witness=witness)
        if not store.tokens.grants():
            warn("This store has no token yet. `fightlog token` makes the host's, and with FIGHT --as NAME a seat's.")
        _announce(listener)
        run(app, listener)


@command("witness")
@address_options(8001, "For any other, put TLS in front.")
@rate_option(limits.WITNESS_RATE, "address")
def witness(console: Console, host: str, port: int, rate: float) -> None:
    """Be a witness to other hosts' dice. It keeps its key and what it has seen in --store, by default witness.db."""
    with listening(host, port) as listener:
        from fightlog.replay.witness.desk import Desk
        from fightlog.service.witness import create_witness

        desk = Desk(console.address if console.chosen else "witness.db")
        console.show(lambda: {"key": desk.key.hex()}, lambda: say(f"witness key {desk.key.hex()}"))
        _announce(listener)
        run(create_witness(desk, rate=rate), listener)
