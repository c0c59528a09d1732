"""A store's Ed25519 key, and the receipts that it signs."""

import base64
import os
from typing import TYPE_CHECKING

from attrs import evolve

from fightlog.events.chain import Receipt
from fightlog.events.entries import Origin
from fightlog.events.stores.protocol import Backend

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

SETTING = "signing-key"


def _private_key(backend: Backend) -> "Ed25519PrivateKey":
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey  # slow to import

    return Ed25519PrivateKey.from_private_bytes(backend.setting(SETTING) or backend.claim(SETTING, os.urandom(32)))


def public_key(backend: Backend) -> bytes:
    return _private_key(backend).public_key().public_bytes_raw()


def new_origin(backend: Backend, id: str | None = None) -> Origin:
    """A new log's id, with this store as its host."""
    return Origin(id or os.urandom(16).hex(), public_key(backend))


def _message(receipt: Receipt) -> bytes:
    return f"fightlog receipt {receipt.entry}-{receipt.digest}.{receipt.fight}".encode()


def signature(backend: Backend, message: bytes) -> bytes:
    return _private_key(backend).sign(message)


def holds(key: bytes, message: bytes, signature: bytes) -> bool:
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except (InvalidSignature, ValueError):
        return False
    return True


def _written(signature: bytes) -> str:
    return base64.urlsafe_b64encode(signature).decode().rstrip("=")


def sign(backend: Backend, receipt: Receipt, fight_id: str) -> Receipt:
    receipt = evolve(receipt, fight=fight_id)
    return evolve(receipt, signature=_written(signature(backend, _message(receipt))))


def signed_by(receipt: Receipt, key: bytes) -> bool:
    signed = base64.urlsafe_b64decode(receipt.signature + "==")
    return _written(signed) == receipt.signature and holds(key, _message(receipt), signed)
