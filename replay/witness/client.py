"""Talking to a witness. Its address comes from the host's own settings, and no redirect is followed."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

from attrs import frozen

from fightlog.events import limits, signing
from fightlog.events.errors import BadInput, StoreError
from fightlog.events.stores.protocol import Backend
from fightlog.events.witness import Witnessed, WitnessJoined, statement
from fightlog.projections.state import Witness


class WitnessError(StoreError):
    """The witness cannot be reached, refuses, or gives an answer that does not hold."""

    code = "witness"


@frozen
class Memory:
    """What a witness knows of a log: how many keys it handed out, hashes that it was shown, and branches' ids."""

    key: bytes
    keys: int
    hashes: tuple[bytes, ...]
    branches: tuple[str, ...]

    def statement(self, id: str, nonce: bytes) -> bytes:
        return statement("memory", id, nonce, self.keys, len(self.hashes), *self.hashes, *self.branches)


class Client:
    def __init__(self, url: str) -> None:
        self.url = url
        try:
            parts = urlsplit(url)
            fits = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            fits = False
        if not fits:
            raise BadInput(f"a witness's address starts with http:// or https://, unlike {url!r:.80}")

    @contextmanager
    def _answer(self, path: str, body: Mapping[str, str] | None = None) -> Iterator[Any]:
        """Whatever goes wrong with the answer while it is read is the witness's fault."""
        import httpx  # slow to import

        try:
            with _http(os.getpid()).stream("POST" if body else "GET", self.url.rstrip("/") + path, json=body) as reply:
                answer = json.loads(next(reply.iter_raw(limits.REQUEST_BYTES), b""))
            if reply.status_code != 200:
                raise WitnessError(f"the witness at {self.url} refuses: {answer['detail']!s:.200}")
            yield answer
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise WitnessError(f"the witness at {self.url} cannot be reached ({error})") from None
        except (ValueError, LookupError, TypeError):
            raise WitnessError(f"the witness at {self.url} gives an answer that does not hold") from None

    def ping(self) -> None:
        with self._answer("/health"):
            return

    def open(self, host: Backend, id: str, parent: str = "", parent_hash: bytes = b"") -> WitnessJoined:
        """Have the witness commit to a chain, and remember its address for this log."""
        signature = signing.signature(host, statement("open", id, parent, parent_hash))
        body = {"host_key": signing.public_key(host).hex(), "parent": parent, "parent_hash": parent_hash.hex()}
        with self._answer(f"/logs/{id}", {**body, "signature": signature.hex()}) as answer:
            key, commitment, signed = (bytes.fromhex(answer[name]) for name in ("key", "commitment", "signature"))
            joined = WitnessJoined(id, key, commitment, parent, parent_hash, signed)
            _demand(signing.holds(key, joined.statement(), signed))
        host.claim(address_key(id), self.url.encode())
        return joined

    def _show(self, host: Backend, id: str, what: str, hash: bytes, read: Callable[[Any], Any]) -> Any:
        signature = signing.signature(host, statement(what, id, hash))
        with self._answer(f"/logs/{id}/{what}", {"hash": hash.hex(), "signature": signature.hex()}) as answer:
            return read(answer)

    def key(self, host: Backend, witness: Witness, previous: bytes) -> Witnessed:
        def read(answer: Any) -> Witnessed:
            got = Witnessed(witness.used + 1, bytes.fromhex(answer["key"]), bytes.fromhex(answer["signature"]))
            _demand(sha256(got.key).digest() == witness.link)
            _demand(signing.holds(witness.key, got.statement(witness.id, previous), got.signature))
            return got

        found: Witnessed = self._show(host, witness.id, "keys", previous, read)
        return found

    def report_head(self, host: Backend, id: str, hash: bytes) -> None:
        self._show(host, id, "heads", hash, dict)

    def memory(self, id: str) -> Memory:
        nonce = os.urandom(16)
        with self._answer(f"/logs/{id}?nonce={nonce.hex()}") as answer:
            hashes, branches = tuple(map(bytes.fromhex, answer["hashes"])), tuple(map(str, answer["branches"]))
            memory = Memory(bytes.fromhex(answer["key"]), int(answer["keys"]), hashes, branches)
            _demand(signing.holds(memory.key, memory.statement(id, nonce), bytes.fromhex(answer["signature"])))
            return memory


@cache
def _http(process: int) -> Any:
    """One for each process, since a forked one must not share its connections."""
    import httpx

    return httpx.Client(timeout=limits.WITNESS_SECONDS, trust_env=False, headers={"Accept-Encoding": "identity"})


def _demand(holds: bool) -> None:
    if not holds:
        raise ValueError


def address_key(id: str) -> str:
    return f"witness {id}"


def client_for(host: Backend, id: str) -> Client:
    """The witness of a log, at the address that this store was given for it."""
    url = host.setting(address_key(id))
    if url is None:
        raise WitnessError("this fight's witness answers only to the store that it was opened in")
    return Client(url.decode())
