"""The fighters of the engine's tests. They play Brawl, the example plug-in, so no real game's rule is involved."""

from pathlib import Path

import pytest
from fightlog_brawl import RULESET

import fightlog

ROOT = Path(__file__).parent.parent
MARA = {"name": "Mara", "side": "regulars", "might": 2}
TOBIN = {"name": "Tobin", "side": "sailors", "guard": 1}
OX = {"name": "Ox", "side": "sailors", "might": 3, "grit": 14}
PLAYERS = {"alice": ["Mara"], "bob": ["Tobin"]}


def opened(address):
    return fightlog.open(address, rulesets=[RULESET])


def started(store, name="pub", fighters=(MARA, TOBIN, OX), seed="test", **rest):
    fight = store.new_fight(name, ruleset=RULESET, fighters=fighters, **{"players": PLAYERS, "seed": seed, **rest})
    fight.do("gm: start")
    return fight


def play_on(fight, commands):
    """Issue the first legal command, so many times."""
    for _ in range(commands):
        fight.do(fight.actions()[0].commands[0])


def refused(seat, line, code):
    """The message with which the line is refused. Nothing may be stored."""
    before = seat.state().entry
    with pytest.raises(fightlog.Refused) as caught:
        seat.do(line)
    assert (caught.value.code, seat.state().entry) == (code, before), caught.value
    return str(caught.value)


def events(entry, kind):
    return [event for event in entry.to_json()["events"] if event["type"] == kind]


def statuses(audit):
    return {name: verdict.status.value for name, verdict in audit.verdicts.items()}
