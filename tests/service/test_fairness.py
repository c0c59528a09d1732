"""One client must not stall the others, and a request that is sent again acts once."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from fastapi.testclient import TestClient

import fightlog
from fightlog.api.seat import Seat
from fightlog.events import limits
from fightlog.events.stores.memory import MemoryBackend
from fightlog.service import create_app, guards
from tests import cast
from tests.postgres import free_port
from tests.serving import Server, client, healthy, until

FILE = {"ruleset": "brawl", "fighters": [cast.MARA, cast.OX], "script": ["gm: start"]}


def bearer(store, seat, **more):
    return {"Authorization": f"Bearer {store.tokens.issue(seat)}", **more}


@pytest.fixture
def http(store):
    with TestClient(create_app(store, rate=1e6)) as opened:
        yield opened


@pytest.mark.parametrize(
    "route", ["timeline?limit=999", "audit", "report", "entries?limit=999", "state?at=round:1", "export"]
)
def test_whole_logs_are_charged_by_their_length_and_play_goes_on(store, fight, route, monkeypatch):
    monkeypatch.setattr(guards, "monotonic", lambda: 0)
    fight.script(*["gm: note x"] * 400)
    http, alice = TestClient(create_app(store, rate=1)), bearer(store, fight.seat("alice"))
    assert [http.get(f"/fights/pub/{route}", headers=alice).status_code for _ in range(2)] == [200, 429]
    assert http.post("/fights/pub/commands", json={"line": "Mara: end"}, headers=alice).status_code == 200


def test_few_heavy_requests_run_at_once_and_commands_pass_them(store, fight, http, monkeypatch):
    fight.script(*["gm: note x"] * 200)
    running, release = [], threading.Event()
    monkeypatch.setattr(Seat, "report_html", lambda *_: (running.append(1), release.wait(), "")[2])
    spectators = [bearer(store, fight.seat("spectator")) for _ in range(5)]
    with ThreadPoolExecutor(50) as pool:
        heavy = [pool.submit(http.get, "/fights/pub/report", headers=each) for each in spectators * 10]
        try:
            until(lambda: len(running) >= limits.HEAVY_REQUESTS)
            reply = http.post("/fights/pub/commands", json={"line": "Mara: end"}, headers=bearer(store, fight))
            assert (reply.status_code, len(running)) == (200, limits.HEAVY_REQUESTS)
        finally:
            release.set()
        assert {each.result().status_code for each in heavy} == {200}


def test_the_branches_of_a_token_count_those_of_the_tokens_that_came_with_them(store, fight, http, monkeypatch):
    monkeypatch.setattr(limits, "BRANCHES", 2)
    name, headers = "pub", bearer(store, fight.seat("alice"))
    for new in ("b1", "b2"):
        token = http.post(f"/fights/{name}/branches", json={"name": new}, headers=headers).json()["token"]
        name, headers = new, {"Authorization": f"Bearer {token}"}
    refused = http.post("/fights/b2/branches", json={"name": "b3"}, headers=headers)
    assert (refused.json()["code"], store.names()) == ("too-many-branches", ["pub", "b1", "b2"])


def test_a_subscriber_is_woken_by_its_own_fight_alone(store, fight, monkeypatch):
    other, subscription, looks = cast.started(store, "other"), fight.subscribe(2), []
    look = subscription._look
    monkeypatch.setattr(subscription, "_look", lambda: (look(), looks.append(1))[0])

    async def main():
        waiting = asyncio.create_task(anext(subscription))
        await asyncio.to_thread(until, lambda: looks)
        for number in range(2, 12):
            other.do("gm: note x")
            assert (await anext(other.subscribe(number))).number == number
        fight.do("Mara: end")
        return (await waiting).line

    assert (asyncio.run(main()), len(looks)) == ("Mara: end", 2)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/fights", FILE),
        ("/fights", {**FILE, "name": "named"}),
        ("/fights/pub/branches", {"name": "b", "do": ["gm: roll 1d20"]}),
        ("/fights/pub/tokens", {"seat": "alice"}),
        ("/campaigns", {"name": "new", "ruleset": "brawl"}),
        ("/campaigns/saga/characters", {"sheets": [cast.OX]}),
        ("/campaigns/saga/fights", {**FILE, "fighters": ["Mara"]}),
    ],
)
def test_a_key_makes_any_creation_safe_to_send_again(store, fight, http, path, body):
    store.new_campaign("saga", ruleset="brawl").enlist(cast.MARA)
    headers = bearer(store, None, **{"Idempotency-Key": "k"})
    first, position = http.post(path, json=body, headers=headers), store.position()
    again = http.post(path, json=body, headers=headers)
    assert (first.status_code, again.status_code, again.json(), store.position()) == (201, 201, first.json(), position)
    assert http.post("/fights", json={**FILE, "title": "other"}, headers=headers).json()["code"] == "id-reused"


def test_a_creation_whose_reply_was_lost_in_the_store_is_not_made_again():
    class Failing(MemoryBackend):
        failures = 1

        def claim(self, key, value):
            if key.startswith("answer") and self.failures:
                self.failures = 0
                raise fightlog.StoreError("gone")
            return super().claim(key, value)

    store = fightlog.Store(Failing(), rulesets=[cast.RULESET])
    http = TestClient(create_app(store), headers=bearer(store, None, **{"Idempotency-Key": "k"}))
    assert ([http.post("/fights", json=FILE).status_code for _ in range(2)], store.names()) == ([503, 201], ["fight"])


def test_a_refused_creation_leaves_its_key_free(store, http):
    headers = bearer(store, None, **{"Idempotency-Key": "k"})
    bodies = [{**FILE, "ruleset": "nothing"}, FILE]
    assert [http.post("/fights", json=body, headers=headers).status_code for body in bodies] == [404, 201]


def test_the_challenge_has_a_realm_and_health_answers_head(http):
    assert http.get("/fights").headers["www-authenticate"] == 'Bearer realm="fightlog"'
    wrong = http.get("/fights", headers={"Authorization": "Bearer fl_guess"})
    assert wrong.headers["www-authenticate"] == 'Bearer realm="fightlog", error="invalid_token"'
    assert http.head("/health").status_code == 200


@pytest.mark.parametrize("name", [".", ".."])
def test_a_name_that_urls_swallow_is_refused_and_one_from_before_is_reached(store, http, name, monkeypatch):
    with pytest.raises(fightlog.BadInput, match="URL"):
        cast.started(store, name)
    with monkeypatch.context() as patch:
        patch.setattr("fightlog.api.catalog._PATH_STEPS", ())
        old = cast.started(store, name)
    assert http.get(f"/fights/%20{name}/state", headers=bearer(store, old)).json()["fight"] == name


def test_ctrl_c_with_a_stream_open_prints_no_traceback(tmp_path):
    with cast.opened(tmp_path / "s") as store, Server(tmp_path / "s", tmp_path) as server:
        token = store.tokens.issue(cast.started(store))
        with client(server.url, token) as http, http.stream("GET", "/fights/pub/events") as reply:
            lines = reply.iter_lines()
            assert "id: 1" in lines
            server.process.send_signal(signal.SIGINT)
            server.process.wait(120)
    assert "Traceback" not in server.log.read_text()


def test_an_open_stream_lets_a_host_app_shut_down(tmp_path):
    with fightlog.open(tmp_path / "s") as store:
        token = store.tokens.issue(store.play(cast.ROOT / "examples" / "fights" / "murpg.yaml"))
    url, env = f"http://127.0.0.1:{(port := free_port())}", {**os.environ, "FIGHTLOG_STORE": str(tmp_path / "s")}
    command = [sys.executable, "-m", "uvicorn", "--factory", "host_app:create_host", "--port", str(port)]
    with subprocess.Popen(command, cwd=cast.ROOT / "examples", env=env) as host:
        try:
            until(lambda: healthy(f"{url}/combat"))
            with client(url, token) as http, http.stream("GET", "/combat/fights/murpg/events") as reply:
                lines = reply.iter_lines()
                assert "id: 1" in lines
                host.terminate()
                assert host.wait(120) in (0, -signal.SIGTERM)
        finally:
            host.kill()


STALEMATE = [{"name": name, "side": name, "ppot": 2, "papt": 3, "life": 100_000} for name in "AB"]


def test_notes_do_not_set_off_automatic_play_again_and_again(store, http):
    body = {
        "ruleset": "weirlands",
        "fighters": STALEMATE,
        "script": ["gm: start", "gm: auto A, B", *["gm: note x"] * 10],
    }
    reply = http.post("/fights", json=body, headers=bearer(store, None))
    assert reply.json()["entry"] == 2 + limits.AUTOMATIC_COMMANDS + 10


def test_a_request_that_sets_off_too_much_is_refused_and_still_paid_for(store, monkeypatch):
    monkeypatch.setattr(guards, "monotonic", lambda: 0)
    monkeypatch.setattr(limits, "REQUEST_UNASKED", 200)
    crowd = [{**cast.MARA, "grit": 99}, {**cast.OX, "count": 40}]
    body = {"ruleset": "brawl", "fighters": crowd, "script": ["gm: start", *["Mara: end", "Ox: end"] * 6]}
    http, host = TestClient(create_app(store, rate=1)), bearer(store, None)
    assert [http.post("/fights", json=body, headers=host).json()["code"] for _ in range(2)] == [
        "too-much-work",
        "too-many-requests",
    ]
    assert store.names() == []


def test_a_command_pays_for_the_play_that_it_sets_off_whichever_token_of_the_group_gives_the_next(store, monkeypatch):
    monkeypatch.setattr(guards, "monotonic", lambda: 0)
    fight, other = store.new_fight("f", ruleset="weirlands", fighters=STALEMATE), cast.started(store)
    fight.do("gm: start")
    http = TestClient(create_app(store, rate=1))

    def post(seat, line):
        return http.post(f"/fights/{seat.name}/commands", json={"line": line}, headers=bearer(store, seat)).status_code

    assert [post(fight, "gm: auto A, B"), post(fight, "gm: note x"), post(other, "gm: note x")] == [200, 429, 200]


def test_a_tokens_streams_are_limited(tmp_path):
    with cast.opened(tmp_path / "s") as store, Server(tmp_path / "s", tmp_path) as server, ExitStack() as opened:
        fight = cast.started(store)
        http = opened.enter_context(client(server.url, store.tokens.issue(fight), limits=httpx.Limits()))
        streams = [opened.enter_context(http.stream("GET", "/fights/pub/events")) for _ in range(limits.STREAMS + 1)]
        assert [each.status_code for each in streams] == [200] * limits.STREAMS + [429]
        streams[0].close()

        def has_room():
            with http.stream("GET", "/fights/pub/events") as stream:
                return stream.status_code == 200

        until(has_room)
