import json
import re

import pytest
from fastapi.testclient import TestClient

import fightlog
from fightlog.service import create_app
from tests import cast
from tests.cast import MARA, OX, PLAYERS, TOBIN

SECRET_OX = {**OX, "hidden": True, "grit": 97}
NEWER = ("timeline", "why-not", "why-not?fighter=Ox", "actions?rulings=true", "actions?fighter=gm&at=1")


@pytest.fixture
def app(store):
    return create_app(store, rate=1e6)


def as_(app, token):
    return TestClient(app, headers={"Authorization": f"Bearer {token}"})


@pytest.fixture
def host(app, store):
    http = as_(app, store.tokens.issue(None))
    file = {"name": "pub", "ruleset": "brawl", "fighters": [MARA, TOBIN, SECRET_OX], "players": PLAYERS}
    assert http.post("/fights", json={**file, "script": ["gm: start"]}).status_code == 201
    return http


@pytest.fixture
def seat(app, host):
    return lambda name: as_(app, host.post("/fights/pub/tokens", json={"seat": name}).json()["token"])


def problem(response):
    body = response.json()
    assert response.headers["content-type"] == "application/problem+json"
    assert (body["status"], body["type"]) == (response.status_code, "about:blank")
    return response.status_code, body["code"]


def routes(app):
    paths = app.openapi()["paths"]
    return [
        (method, re.sub(r"\{\w+\}", "0", path.replace("{name}", "pub"))) for path in paths for method in paths[path]
    ]


def test_a_fight_from_start_to_audit(seat):
    alice, bob = seat("alice"), seat("bob")
    assert [offer["action"] for offer in alice.get("/fights/pub/actions").json()] == ["swing", "end"]
    assert alice.post("/fights/pub/dry-runs", json={"line": "Mara: swing Mara"}).json()["code"] == "bad-target"
    swung = alice.post("/fights/pub/commands", json={"who": "Mara", "action": "swing", "targets": ["Tobin"]}).json()
    assert (swung["entry"], swung["state"]["waiting"][0]["fighter"]) == (2, "Tobin")
    assert alice.post("/fights/pub/undo", json={}).json()["state"]["turn"] == "Mara"
    assert bob.get("/fights/pub/state?at=2").json()["waiting"][0]["answers"] == ["duck", "pass"]
    assert [entry["entry"] for entry in bob.get("/fights/pub/entries?start=1&limit=2").json()] == [1, 2]
    assert "swings at" in bob.get("/fights/pub/entries/2").json()["explanation"]
    signed = alice.get("/fights/pub/receipt").json()["receipt"]
    verdicts = alice.get("/fights/pub/audit", params={"receipt": [swung["receipt"], signed]}).json()["verdicts"]
    assert [verdict["status"] for verdict in verdicts.values()] == ["ok", "ok", "unchecked", "ok"]  # Ox is hidden


def test_an_idempotency_key_applies_a_command_once(seat):
    alice, key = seat("alice"), {"Idempotency-Key": "k1"}
    first, again = (alice.post("/fights/pub/commands", json={"line": "Mara: end"}, headers=key) for _ in range(2))
    assert (first.json(), again.status_code) == (again.json(), 200)
    assert problem(alice.post("/fights/pub/commands", json={"line": "Mara: note x"}, headers=key)) == (422, "id-reused")


def test_a_seats_token_follows_an_adoption(seat, store):
    alice, branch = seat("alice"), store.fight("pub").branch(name="fixed")
    assert alice.get("/fights/fixed/state").status_code == 403
    branch.adopt()
    late = alice.post("/fights/pub/commands", json={"line": "Mara: note hello"})
    assert (late.status_code, late.json()["code"], "fixed" in late.json()["detail"]) == (409, "replaced", True)
    assert alice.post("/fights/fixed/commands", json={"line": "Mara: end"}).json()["state"]["replaced_by"] is None
    assert alice.post("/fights/fixed/commands", json={"line": "Tobin: end"}).status_code == 403


def test_everything_about_a_fight_needs_a_token_for_it(app, store, host):
    elsewhere = as_(app, store.tokens.issue(cast.started(store, "other")))
    for method, path in routes(app):
        if path not in ("/health", "/table", "/watch", "/verify", "/rulesets", "/rulesets/0"):
            assert problem(TestClient(app).request(method, path, json={})) == (401, "unauthorized"), path
            assert problem(as_(app, "fl_guess").request(method, path, json={}))[0] == 401, path
            assert problem(elsewhere.request(method, path, json={})) == (403, "forbidden"), path
    assert problem(elsewhere.get("/fights/pubb/state"))[0] == 403
    assert TestClient(app).get("/health").json() == {"status": "ok"}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("commands", {"line": "gm: finish"}),
        ("commands", {"line": "Tobin: note hello"}),
        ("commands", {"line": "Mara: swing Tobin | attack=6,6"}),
        ("undo", {"reason": "x"}),
        ("tokens", {"seat": "gm"}),
        ("branches", {"name": "peek"}),
        ("adopt", {}),
        ("replay", {"start": 1}),
    ],
)
def test_a_player_has_only_a_players_rights(seat, path, body):
    assert problem(seat("alice").post(f"/fights/pub/{path}", json=body))[0] == 403


def test_no_route_shows_a_player_a_secret(app, seat, host, tmp_path):
    host.post("/fights/pub/commands", json={"line": "gm: set Ox grit=83 reason=x"})
    alice = seat("alice")
    for path in ("state", "state?at=0", "entries", "entries/2", "actions", "audit?today=true", *NEWER):
        text = re.sub(r"[0-9a-f]{12,}|T[\d:.]+Z", "", alice.get(f"/fights/pub/{path}").text)
        assert not re.search(r"97|83", text), path
    assert "97" in host.get("/fights/pub/state").text
    (tmp_path / "x").write_bytes(alice.get("/fights/pub/export").content)
    with cast.opened(tmp_path / "x") as export:
        assert (export.fight("pub").audit().failed, "grit" in export.fight("pub").state().fighters["Ox"]) == (
            False,
            False,
        )


def test_tokens_are_stored_hashed_and_can_be_revoked(app, store, host):
    made = host.post("/fights/pub/tokens", json={"seat": "gm"}).json()
    gm = as_(app, made["token"])
    derived = as_(app, gm.post("/fights/pub/branches", json={"name": "b"}).json()["token"])
    assert made["token"][3:] not in repr(store._catalog.backend.settings("")) + host.get("/fights/pub/tokens").text
    assert derived.get("/fights/b/state").status_code == 200
    assert host.delete(f"/fights/pub/tokens/{made['id']}").status_code == 204
    assert [problem(gm.get("/fights/pub/state"))[0], problem(derived.get("/fights/b/state"))[0]] == [401, 401]
    assert problem(host.delete(f"/fights/pub/tokens/{store.tokens.grants()[0].id}"))[0] == 404


def test_what_if_and_adoption(app, seat, host):
    gm = seat("gm")
    gm.post("/fights/pub/commands", json={"line": "Mara: end"})
    refused = seat("alice").post("/fights/pub/branches", json={"name": "b", "at": 1, "replay_from": 2})
    assert problem(refused) == (403, "gm-only")
    made = gm.post("/fights/pub/branches", json={"name": "b", "at": 1, "do": ["gm: note x"], "replay_from": 2}).json()
    assert (made["replay"]["reissued"], made["state"]["turn"]) == ([2], "Tobin")
    guest = as_(app, host.post("/fights/b/tokens", json={"seat": "gm"}).json()["token"])
    assert problem(guest.post("/fights/b/adopt", json={}))[0] == 403
    assert as_(app, made["token"]).post("/fights/b/adopt", json={"reason": "x"}).status_code == 200
    assert [each["replaced_by"] for each in host.get("/fights").json()] == ["b", None]


def test_a_campaign(host):
    file = {"name": "one", "ruleset": "brawl", "fighters": ["Mara"], "script": ["gm: damage Mara 3"]}
    steps = [
        ("/campaigns", {"name": "saga", "ruleset": "brawl"}),
        ("/campaigns/saga/characters", {"sheets": [MARA], "player": "alice"}),
        ("/campaigns/saga/fights", file),
        ("/fights/one/commands", {"line": "gm: finish"}),
        ("/campaigns/saga/records", {"fight": "one"}),
        ("/campaigns/saga/commands", {"line": "gm: heal Mara 1"}),
    ]
    assert [host.post(path, json=body).is_success for path, body in steps] == [True] * 6
    assert host.get("/campaigns/saga").json()["characters"]["Mara"]["grit"] == 8
    assert host.get("/campaigns/saga/history?character=Mara&format=csv").text.startswith("time,day,log")
    assert [row["kind"] for row in host.get("/campaigns/saga/rulings").json()] == ["damage", "heal"]
    assert host.get("/campaigns/saga/audit").json()["verdicts"]["fights"]["status"] == "ok"
    assert host.get("/campaigns/saga/export").content.startswith(b"fightlog export 1\n")


def test_a_fight_file_cannot_name_a_file_of_the_server(host, tmp_path):
    (tmp_path / "crew.csv").write_text("name,side\nOx,a\n")
    for fighter in (str(tmp_path / "crew.csv"), {"sheet": str(tmp_path / "crew.csv")}):
        assert problem(host.post("/fights", json={"ruleset": "brawl", "fighters": [fighter]})) == (422, "bad-input")


@pytest.mark.parametrize(
    ("content", "status"),
    [
        (b"{", 422),
        (b'{"line": 1}', 422),
        (b'{"line": "\\ud800: x"}', 422),
        (b"[" * 100_000, 400),
        (b" " * (1 << 21), 413),
    ],
    ids=lambda _: "",
)
def test_bad_bodies_are_problems(host, content, status):
    json_type = {"Content-Type": "application/json"}
    assert problem(host.post("/fights/pub/commands", content=content, headers=json_type))[0] == status
    assert problem(host.post("/fights/pub/commands", content=iter([content]), headers=json_type))[0] == status


def test_other_errors_are_problems_too(host):
    assert problem(host.get("/nowhere")) == (404, "not-found")
    assert problem(host.put("/health"))[0] == 405
    assert problem(host.get("/fights/pub/state?at=99")) == (404, "not-found")
    assert problem(host.post("/fights/pub/commands", json={"line": "Ox: end"})) == (409, "not-your-turn")


def test_a_failing_store_does_not_show_its_path(tmp_path):
    with fightlog.open(tmp_path / "private.db") as store:
        http = TestClient(create_app(store))
    assert problem(http.get("/health")) == (503, "store")
    assert "private" not in http.get("/health").text


def test_each_token_has_its_own_rate(store, fight):
    app = create_app(store, rate=0.01)
    greedy, other = (as_(app, store.tokens.issue(fight)) for _ in range(2))
    assert greedy.get("/fights/pub/state").status_code == 200
    refused = greedy.get("/fights/pub/state")
    assert (problem(refused)[0], int(refused.headers["Retry-After"]) > 1) == (429, True)
    assert other.get("/fights/pub/state").status_code == 200
    assert [problem(as_(app, f"fl_{n}").get("/fights/pub/state"))[0] for n in range(2)] == [401, 429]


def test_the_openapi_document_is_json_with_a_bearer_scheme(app):
    document = json.loads(TestClient(app).get("/openapi.json").text)
    assert document["components"]["securitySchemes"]["HTTPBearer"]["scheme"] == "bearer"


def test_only_the_gm_corrects_once_to_a_key_and_everyone_reads_it(host, seat, store):
    plan, alice = {"at": 1, "do": ["gm: damage Ox 4 reason=trap"], "reason": "the trap"}, seat("alice")
    assert alice.post("/fights/pub/corrections", json=plan).status_code == 403
    assert host.post("/fights/pub/corrections", json={**plan, "preview": True}).json()["preview"]
    assert alice.get("/fights/pub/corrections").json() == []
    first, again = (host.post("/fights/pub/corrections", json=plan, headers={"Idempotency-Key": "k"}) for _ in "12")
    assert (first.json(), store.fight("pub").state().fighters["Ox"].grit) == (again.json(), 93)
    (told,) = alice.get("/fights/pub/corrections").json()
    assert (told["reason"], "93" in str(told), "93" in first.text) == ("the trap", False, True)
