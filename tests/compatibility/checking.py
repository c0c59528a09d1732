"""Holds the working tree to one recorded fight."""

import json
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import fightlog
from tests.compatibility import recording
from tests.older import under_rules


def lost(recorded, found, path: str = "state") -> Iterator[str]:
    """Later commits may show more, and offer more, but all that was shown stays."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        for name, value in recorded.items():
            yield from lost(value, found.get(name, "(absent)"), f"{path}.{name}")
    elif path.endswith(".answers") and set(recorded) <= set(found):
        return
    elif isinstance(recorded, list) and isinstance(found, list) and len(recorded) == len(found):
        for one, other in zip(recorded, found, strict=True):
            yield from lost(one, other, path)
    elif recorded != found:
        yield f"{path} was {recorded!r}, and is {found!r}"


def _stored(stem: Path, recorded: dict) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, fightlog.open(shutil.copy(f"{stem}.db", folder)) as store:
        for name, states in recorded["states"].items():
            fight = store.fight(name)
            for at, seat, state in states:
                yield from lost(state, fight.seat(seat).state(at).to_json(), f"{name} at {at} for {seat}")
            yield from lost(fight.state().to_json(), fight.rebuild().to_json(), f"{name} rebuilt")
            for kind, verdict in fight.audit([states[-1][2]["receipt"]]).verdicts.items():
                if verdict.status != "ok":
                    yield f"{name}, {kind}: {verdict}"
    with fightlog.open(f"{stem}.flog") as export:
        if export.fight("fight").audit().failed:
            yield "the player's export fails its audit"


def _played_again(number: int, recorded: dict) -> Iterator[str]:
    with under_rules(*recorded["versions"]):
        fight = fightlog.open(":memory:").play(recorded["content"], name="fight", seed=str(number))
    for command, offers, outcome in recorded["steps"]:
        if recording.digest(fight.actions()) != offers:
            yield f"other actions are offered after entry {fight.state().entry}"
        if (now := recording.outcome(fight, command)) != outcome:
            yield f"{command} gave:\n{outcome}\nand gives:\n{now}"


def first_fault(folder: Path, exact: bool, game: str, number: int) -> str | None:
    stem = folder / f"{game}-{number}"
    recorded = json.loads(zlib.decompress(Path(f"{stem}.json.z").read_bytes()))
    try:
        fault = next(_stored(stem, recorded), None) or (next(_played_again(number, recorded), None) if exact else None)
    except Exception as error:
        fault = repr(error)
    return fault and f"{stem}.db: {fault}"
