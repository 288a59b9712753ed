"""Hashing passwords with Argon2id, off the event loop."""

import asyncio
import unicodedata

import argon2

from halfboard.refusal import Refusal

MIN_LENGTH, MAX_LENGTH = 8, 256
HASHES_AT_ONCE = 2
"""Limited because each hash takes 64 MiB."""


class Passwords:
    def __init__(self) -> None:
        self._hasher = argon2.PasswordHasher()
        self._slots = asyncio.Semaphore(HASHES_AT_ONCE)

    async def hash(self, password: str) -> str:
        if not MIN_LENGTH <= len(password) <= MAX_LENGTH:
            raise Refusal("bad_request", f"A password has {MIN_LENGTH} to {MAX_LENGTH} characters.")
        async with self._slots:
            return await asyncio.to_thread(self._hasher.hash, _normal(password))

    async def matches(self, hashed: str, password: str) -> bool:
        try:
            async with self._slots:
                return await asyncio.to_thread(self._hasher.verify, hashed, _normal(password))
        except argon2.exceptions.VerifyMismatchError:
            return False


def _normal(password: str) -> str:
    """Normalise Unicode, since keyboards encode an accented letter in different ways."""
    return unicodedata.normalize("NFKC", password)
