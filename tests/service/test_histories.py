"""FIGHTLOG_DEPTH multiplies the number of histories."""

import os

import pytest
from fastapi.testclient import TestClient

from fightlog.service import create_app
from tests import cast
from tests.service.histories import WEIGHTS, History


@pytest.mark.parametrize("seed", range(2 * int(os.environ.get("FIGHTLOG_DEPTH", "1"))))
def test_nothing_is_lost_doubled_or_leaked_in_a_whole_history(address, tmp_path, seed):
    with cast.opened(address) as store, TestClient(create_app(store, rate=1e6)) as http:
        history = History(store, http, tmp_path, seed)
        history.run(300)
    assert [name for name in WEIGHTS if not history.done[name]] == [], "these never succeeded"
