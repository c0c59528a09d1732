"""A command that rolls, over HTTP, with a witness and without: three real processes on loopback."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

import fightlog
from benchmarks.timing import in_turns, seconds

_FIGHTERS = [{"name": "Ash", "side": "a"}, {"name": "Birch", "side": "b"}]


@contextmanager
def _running(command: str, store: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, options = f"http://127.0.0.1:{port}", ["--store", str(store), "--port", str(port), "--rate", "99999"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen([sys.executable, "-m", "fightlog", command, *options], stdout=quiet, stderr=quiet) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield url
        finally:
            process.kill()


def milliseconds_a_roll(folder: Path, commands: int, repeats: int) -> list[float]:
    """With a witness, and without."""
    with (
        fightlog.open(folder / "host.db") as store,
        _running("witness", folder / "witness.db") as witness,
        _running("serve", folder / "host.db") as host,
        httpx.Client(
            base_url=host, headers={"Authorization": f"Bearer {store.tokens.issue(None)}"}, trust_env=False
        ) as http,
    ):
        store.new_fight("with", ruleset="champions", fighters=_FIGHTERS, witness=witness)
        store.new_fight("without", ruleset="champions", fighters=_FIGHTERS)

        def rolls(fight: str) -> float:
            def post() -> None:
                for _ in range(commands):
                    http.post(f"/fights/{fight}/commands", json={"line": "Ash: roll 3d6"}).raise_for_status()

            return 1000 * seconds(post) / commands

        return in_turns(repeats, lambda: rolls("with"), lambda: rolls("without"))
