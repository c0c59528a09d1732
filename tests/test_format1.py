"""What the first release stored and exported must open, audit and play on for ever. Never regenerate these files."""

import json
import shutil
from pathlib import Path
from random import Random

import check_export
import pytest

import fightlog
from tests.cast import statuses
from tests.compatibility.checking import lost

FOLDER = Path(__file__).with_name("format1")
GAMES = ["champions", "marvelous", "mm2e", "murpg", "weirlands"]


def opened(name, kind, tmp_path):
    if kind == "store":
        return fightlog.open(shutil.copy(FOLDER / f"{name}.db", tmp_path))
    store = fightlog.open(tmp_path / "new.db")
    store.import_file(FOLDER / f"{name}.flog")
    return store


def recorded(name):
    return json.loads((FOLDER / f"{name}.json").read_text())


@pytest.mark.parametrize("kind", ["store", "export"])
@pytest.mark.parametrize("game", GAMES)
def test_a_fight(game, kind, tmp_path):
    then, random = recorded(game), Random(1)
    with opened(game, kind, tmp_path) as store:
        fight = store.fight(game)
        assert not list(lost(then["state"], fight.state().to_json()))
        assert fight.rebuild() == fight.state()
        for _ in range(20):
            fight.do(random.choice(random.choice(fight.actions()).commands))
        audit = fight.audit([then["receipt"]])
    assert set(statuses(audit).values()) == {"ok"}
    assert len(audit.chains) == (1 if kind == "store" else 2)


@pytest.mark.parametrize("kind", ["store", "export"])
def test_a_campaign(kind, tmp_path):
    then = recorded("campaign")
    with opened("campaign", kind, tmp_path) as store:
        campaign = store.campaign("harbor")
        assert not list(lost(then["state"], campaign.to_json()))
        campaign.rest(days=1)
        campaign.new_fight("next", fighters=list(then["state"]["characters"])).script("gm: start", "gm: finish")
        campaign.record("next")
        assert set(statuses(campaign.audit([then["receipt"]])).values()) == {"ok"}


@pytest.mark.parametrize("name", [*GAMES, "campaign"])
def test_the_independent_checker_reads_each_export(name):
    log = check_export.check((FOLDER / f"{name}.flog").read_bytes())[0]
    assert recorded(name)["receipt"].startswith(f"{log.size - 1}-{log.hash[:16].hex()}")
