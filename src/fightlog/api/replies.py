"""Requests that are no commands, made safe to send again. A command's id is in its entry instead."""

import json
import os
import time
from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple

from fightlog.events.errors import AlreadyDone, FightlogError, Refused, StoreError
from fightlog.events.stores.protocol import Backend, LogInfo

_EARLIER = "reply "
"""Where earlier releases stored a reply, with nothing but its content to say what it is about."""
_TWIN_SECONDS = 5
"""How long a try waits for the reply of another one that has done the work."""


class Answer(NamedTuple):
    """A reply's JSON, and the identity of the log that it is about."""

    body: Any
    about: str | None


class Replies:
    """Settings hold each key's `request`, the log that it was `about`, and its `answer`, which goes with that log."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def once(self, key: str, content: bytes, act: Callable[[str], Answer]) -> Answer:
        """What `act` first returned for this key. A refusal is not remembered.

        Tries may overlap, or follow one that was cut short. All get the same id, which `act` must make the id of the
        log that it creates or the command id of the entries that it adds, so that the store lets only one of them act.
        """
        name, digest = sha256(key.encode(errors="replace")).hexdigest(), sha256(content).digest()
        ours = digest + os.urandom(16)
        claimed = self._backend.claim(f"request {name}", ours)
        if not claimed.startswith(digest):
            raise Refused("id-reused", "That key was used for another request; give each its own.")
        if stored := self._stored(name):
            return stored
        try:
            body, about = act(claimed.removeprefix(digest).hex())
        except AlreadyDone:
            if stored := self._awaited(name):
                return stored
            raise
        except FightlogError as error:
            if claimed == ours and not isinstance(error, StoreError):
                self._backend.forget(f"request {name}")
            raise
        first = self._backend.claim(f"answer {about} {name}", json.dumps(body).encode())
        self._backend.claim(f"about {name}", str(about).encode())
        return Answer(json.loads(first), about)

    def _stored(self, name: str) -> Answer | None:
        about = (self._backend.setting(f"about {name}") or b"").decode()
        found = self._backend.setting(f"answer {about} {name}" if about else _EARLIER + name)
        if about and not found:
            raise Refused("deleted", "That request was carried out, and its fight has been deleted since.")
        return Answer(json.loads(found), about or None) if found else None

    def _awaited(self, name: str) -> Answer | None:
        deadline = time.monotonic() + _TWIN_SECONDS
        while not (stored := self._stored(name)) and time.monotonic() < deadline:
            time.sleep(0.02)
        return stored

    def settings_of(self, log: LogInfo) -> list[str]:
        """Where the replies about a fight are stored."""

        def about(reply: Any) -> object:
            return reply.get("fight") or about(reply.get("state")) if isinstance(reply, dict) else None

        earlier = [
            key for key, reply in self._backend.settings(_EARLIER).items() if about(json.loads(reply)) == log.name
        ]
        return [*self._backend.settings(f"answer {log.identity} "), *earlier]
