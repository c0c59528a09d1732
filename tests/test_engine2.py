"""What the second release stored and exported must open, audit and play on for ever. Never regenerate these files."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

import fightlog
from tests.cast import statuses
from tests.compatibility.checking import lost

FOLDER = Path(__file__).with_name("engine2")
RECORDED = json.loads((FOLDER / "recorded.json").read_text())
GAMES = ["champions", "marvelous", "mm2e", "murpg", "weirlands"]


@pytest.fixture
def store(tmp_path):
    with fightlog.open(shutil.copy(FOLDER / "store.db", tmp_path)) as opened:
        yield opened


@pytest.mark.parametrize("kind", ["store", "export"])
@pytest.mark.parametrize("game", GAMES)
def test_a_fight(store, game, kind):
    if kind == "export":
        store = fightlog.open(":memory:")
        store.import_file(FOLDER / f"{game}.flog")
    fight, then, random = store.fight(game), RECORDED[game], Random(1)
    assert not list(lost(then["state"], fight.state().to_json()))
    assert fight.rebuild() == fight.state()
    for _ in range(20):
        fight.do(random.choice(random.choice(fight.actions()).commands))
    assert set(statuses(fight.audit([then["receipt"]])).values()) == {"ok"}


def test_the_campaign_tags_and_tokens(store):
    campaign, then = store.campaign("harbor"), RECORDED["harbor"]
    assert not list(lost(then["state"], campaign.to_json()))
    assert set(statuses(campaign.audit([then["receipt"]])).values()) == {"ok"}
    assert ([each.name for each in store.fights(tag="pinned")], store.fight("one").successors()) == (
        GAMES,
        ["one-fixed"],
    )
    assert store.tokens.grant(RECORDED["tokens"]["group"]).prefix == "tuesday-"
