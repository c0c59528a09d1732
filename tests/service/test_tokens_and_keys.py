"""Tokens and stored replies bind to one stored log, and a key acts once even when its requests overlap."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from fastapi.testclient import TestClient

import fightlog
from fightlog.events.codec import pack
from fightlog.service import create_app
from tests import cast
from tests.cast import MARA, OX

FILE = {"name": "g-1", "ruleset": "brawl", "fighters": [MARA, OX], "script": ["gm: start"]}


@pytest.fixture
def store(address):
    with cast.opened(address) as opened:
        yield opened


@pytest.fixture
def call(store):
    with TestClient(create_app(store, rate=1e6)) as http:

        def request(token, method, path, body=None, key=None):
            headers = {"Authorization": f"Bearer {token}", **({"Idempotency-Key": key} if key else {})}
            return http.request(method, path, json=body, headers=headers)

        yield request


def test_a_token_that_is_issued_while_its_fight_is_deleted_opens_nothing(store, fight, call, monkeypatch):
    backend, issued = store._catalog.backend, []
    delete = backend.delete
    monkeypatch.setattr(backend, "delete", lambda *given: (issued.append(store.tokens.issue(fight)), delete(*given)))
    store.delete("pub")
    cast.started(store)
    assert (call(issued[0], "GET", "/fights/pub/state").status_code, store.tokens.grants()) == (401, [])


def test_nor_does_one_that_is_stored_just_after(store, fight, monkeypatch):
    backend = store._catalog.backend
    claim = backend.claim
    monkeypatch.setattr(backend, "claim", lambda *given: (monkeypatch.undo(), store.delete("pub"), claim(*given))[2])
    with suppress(fightlog.NotFound):
        store.tokens.issue(fight)
    assert store.tokens.grants() == []


def test_nor_one_that_a_crash_left_behind(store, fight, call):
    token, backend = store.tokens.issue(fight), store._catalog.backend
    ((name, value),) = backend.settings("token ").items()
    store.delete("pub")
    backend.claim(name, value)
    cast.started(store)
    assert call(token, "GET", "/fights/pub/state").status_code == 401


def test_a_token_of_an_earlier_release_opens_its_fight_until_that_is_deleted(store, fight, call):
    token, backend = store.tokens.issue(fight), store._catalog.backend
    (name,) = backend.settings("token ")
    backend.forget(name)
    backend.claim(name, pack(("pub", "alice", None)))
    assert call(token, "POST", "/fights/pub/commands", {"line": "Mara: end"}).status_code == 200
    store.delete("pub")
    assert store.tokens.grant(token) is None


def test_revoking_a_groups_token_revokes_all_that_it_led_to(store, call):
    group, other = store.tokens.issue(None, prefix="g-"), store.tokens.issue(None)
    call(group, "POST", "/fights", FILE)
    gm = call(group, "POST", "/fights/g-1/tokens", {"seat": "gm"}).json()["token"]
    player = call(gm, "POST", "/fights/g-1/tokens", {"seat": "Mara"}).json()["token"]
    call(player, "POST", "/fights/g-1/branches", {"name": "g-2"})
    call(group, "DELETE", "/fights/g-1")  # and with it the tokens in between
    assert len(store.tokens.grants()) == 3
    store.tokens.revoke(store.tokens.grant(group).id)
    assert store.tokens.grants() == [store.tokens.grant(other)]


@pytest.mark.parametrize(("route", "body"), [("tokens", {"seat": "alice"}), ("branches", {"name": "b"})])
def test_a_late_retry_revives_no_token(store, fight, call, route, body):
    gm = store.tokens.issue(fight)
    first = call(gm, "POST", f"/fights/pub/{route}", body, "k").json()
    store.tokens.revoke(store.tokens.grant(first["token"]).id)
    assert call(gm, "POST", f"/fights/pub/{route}", body, "k").json() == first
    assert store.tokens.grant(first["token"]) is None


def test_a_late_retry_neither_revives_a_fight_nor_acts_on_the_next_of_its_name(store, call):
    host = store.tokens.issue(None)
    requests = [("/fights", FILE, "make"), ("/fights/g-1/tokens", {"seat": "gm"}, "invite")]
    assert [call(host, "POST", *each).status_code for each in requests] == [201, 201]
    store.delete("g-1")
    assert (call(host, "POST", *requests[0]).json()["code"], store.names()) == ("deleted", [])
    cast.started(store, "g-1")
    assert (call(host, "POST", *requests[1]).json()["code"], len(store.tokens.grants())) == ("deleted", 1)


def test_the_token_of_a_replaced_fights_copy_opens_no_successor(store, fight, call, tmp_path):
    fight.branch(name="fix").adopt()
    fight.export(tmp_path / "x")
    store.import_file(tmp_path / "x", name="copy")
    assert call(store.tokens.issue(store.fight("copy")), "GET", "/fights/fix/state").status_code == 403


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/fights/fix/replay", {"start": 2}),
        ("/fights/fix/adopt", {}),
        ("/campaigns/saga/characters", {"sheets": [{**OX, "count": 2}]}),
        ("/campaigns", {"name": "new", "ruleset": "brawl"}),
        ("/fights", FILE),
        ("/fights/pub/branches", {"name": "b"}),
    ],
)
def test_two_servers_that_get_one_key_at_once_act_once(address, store, fight, path, body, monkeypatch):
    fight.do("gm: note once")
    fight.branch(at=1, name="fix")
    store.new_campaign("saga", ruleset="brawl")
    headers = {"Authorization": f"Bearer {store.tokens.issue(None)}", "Idempotency-Key": "k"}
    both, before, stored = threading.Barrier(2), store.position(), []

    def post(_):
        with cast.opened(address) as own:
            backend, met = own._catalog.backend, []
            append = backend.append

            def append_when_both_are_ready(writes):
                met.append(met or both.wait(60))
                append(writes)
                stored.append(sum(len(write.records) for write in writes))

            monkeypatch.setattr(backend, "append", append_when_both_are_ready)
            return TestClient(create_app(own)).post(path, json=body, headers=headers)

    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(post, range(2))
    assert (one.is_success, other.status_code, other.json()) == (True, one.status_code, one.json())
    assert stored == [store.position() - before]
