import asyncio

import chat_bot
import host_app
from fastapi.testclient import TestClient

from fightlog import aio
from tests import cast
from tests.serving import until


def test_the_chat_bot(store):
    cast.started(store, fighters=[cast.MARA, {**cast.TOBIN, "hidden": True, "grit": 97}])
    referee = chat_bot.Referee(aio.AsyncStore(store), {"u1": "alice", "u2": "bob", "u3": "gm"})

    def say(id, author, text):
        return asyncio.run(referee.on_message(chat_bot.Message(id, "pub", author, text)))

    assert say("1", "u1", "just chatting") is None
    assert say("2", "u1", "!actions").private == "Mara: swing Tobin\nMara: end"
    assert "cannot speak for Mara" in say("3", "stranger", "!Mara: end").private
    first = say("4", "u1", "!Mara: swing Tobin")
    assert first.public.startswith("Mara swings at Tobin.\nTobin, Mara is swinging at you.")
    assert (say("4", "u1", "!Mara: swing Tobin"), store.fight("pub").state().entry) == (first, 2)
    secret = say("5", "u3", "!gm: damage Tobin 4")
    assert ("93 left" in secret.private, "93 left" in secret.public) == (True, False)


def test_the_chat_bot_splits_long_posts_and_calls_nobody(store):
    cast.started(store)
    referee = chat_bot.Referee(aio.AsyncStore(store), {"u1": "alice"})
    reply = asyncio.run(referee.on_message(chat_bot.Message("1", "pub", "u1", "!Mara: note " + "@everyone " * 199)))
    parts = [text for _, text in reply.messages()]
    assert (len(parts), max(map(len, parts))) == (2, 2_000)
    assert ("@everyone" in "".join(parts), "".join(parts).count("everyone")) == (False, 199)


def test_the_host_app(store, fight):
    headers = {"Authorization": f"Bearer {store.tokens.issue(fight)}"}
    with TestClient(host_app.create_host(store), headers=headers) as http:
        assert http.post("/combat/fights/pub/commands", json={"line": "gm: roll 3d8"}).json()["entry"] == 2
        assert http.get("/combat/fights/nowhere/state").headers["content-type"] == "application/problem+json"
        until(lambda: http.get("/dice-rolled").json() == {"d8": 3})


def test_the_plug_in_is_short():
    assert len((cast.ROOT / "examples/brawl-plugin/fightlog_brawl.py").read_text().splitlines()) < 150


def test_the_chat_bot_posts_no_markdown_and_names_no_other_fight(store):
    cast.started(store)
    referee = chat_bot.Referee(aio.AsyncStore(store), {"u1": "alice"})

    def posted(channel, text):
        reply = asyncio.run(referee.on_message(chat_bot.Message(text[:14], channel, "u1", text)))
        return [part for _, part in reply.messages()]

    assert r"\*\*bold\*\* \[a\](b)" in posted("pub", "!Mara: note **bold** [a](b)")[0]
    assert not any(
        part.startswith("*") for pad in (" ", " x") for part in posted("pub", f"!Mara: note{pad}{'*' * 1500}")
    )
    assert "pub" not in posted("elsewhere", "!actions")[0]
