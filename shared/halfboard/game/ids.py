"""Ids that cannot be guessed, in an alphabet that is safe in URLs and NATS subjects."""

import base64
import hashlib
import re
import secrets
import zlib

PARTITIONS = 64

_ID_BYTES = 15
_ID = re.compile(r"[a-z2-7]{24}")


def new_id() -> str:
    return _spell(secrets.token_bytes(_ID_BYTES))


def derived_id(*parts: str) -> str:
    """Return an id that depends only on these parts. It is as hard to guess as they are."""
    return _spell(hashlib.sha256("\0".join(parts).encode()).digest()[:_ID_BYTES])


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def partition_of(game_id: str) -> int:
    return zlib.crc32(game_id.encode()) % PARTITIONS


def _spell(raw: bytes) -> str:
    return base64.b32encode(raw).decode().lower()
