"""Requests that are no commands, made safe to send again. A command's id is in its entry instead."""

import json
import os
from collections.abc import Callable
from hashlib import sha256
from typing import Any

from fightlog.events.errors import FightlogError, Refused, StoreError
from fightlog.events.stores.protocol import Backend


class Replies:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def once(self, key: str, content: bytes, act: Callable[[str], Any]) -> Any:
        """The JSON that `act` first returned for this key. A refusal is not remembered.

        Every try gets the same id for a log that it creates, so one that was cut short makes no second log.
        """
        name, digest = sha256(key.encode(errors="replace")).hexdigest(), sha256(content).digest()
        ours = digest + os.urandom(16)
        claimed = self._backend.claim(f"request {name}", ours)
        if not claimed.startswith(digest):
            raise Refused("id-reused", "That key was used for another request; give each its own.")
        reply = self._backend.setting(f"reply {name}")
        if reply is None:
            try:
                made = act(claimed.removeprefix(digest).hex())
            except FightlogError as error:
                if claimed == ours and not isinstance(error, StoreError):
                    self._backend.forget(f"request {name}")
                raise
            reply = self._backend.claim(f"reply {name}", json.dumps(made).encode())
        return json.loads(reply)

    def settings_of(self, fight: str) -> list[str]:
        """Where the replies that hold a state of this fight are stored, and their requests."""

        def about(reply: Any) -> object:
            return reply.get("fight") or about(reply.get("state")) if isinstance(reply, dict) else None

        replies = [key for key, reply in self._backend.settings("reply ").items() if about(json.loads(reply)) == fight]
        return [*replies, *(key.replace("reply", "request") for key in replies)]
