"""Encrypting a push for one browser (RFC 8291), and signing it as this site (RFC 8292)."""

import time

import http_ece
import jwt
from cachetools import TTLCache
from cryptography.hazmat.primitives.asymmetric import ec

from halfboard_gateway.notices.push_key import PushKey
from halfboard_gateway.notices.push_subscriptions import PushKeys

TOKEN_SECONDS = 12 * 60 * 60
TOKEN_REUSED_SECONDS = TOKEN_SECONDS // 2
"""Apple asks senders not to make a new token more than once an hour."""


def encrypt(message: bytes, keys: PushKeys) -> bytes:
    point, auth = keys.decoded()
    one_time_key = ec.generate_private_key(ec.SECP256R1())
    body: bytes = http_ece.encrypt(message, private_key=one_time_key, dh=point, auth_secret=auth)
    return body


class Signer:
    def __init__(self, key: PushKey) -> None:
        self._key = key
        self._tokens: TTLCache[tuple[str, str | None], str] = TTLCache(1000, TOKEN_REUSED_SECONDS)

    def authorization(self, service: str, contact: str | None) -> str:
        """Return the header for pushes to the service with this origin."""
        if (token := self._tokens.get((service, contact))) is None:
            claims = {"aud": service, "exp": int(time.time()) + TOKEN_SECONDS}
            if contact:
                claims["sub"] = contact
            token = jwt.encode(claims, self._key.private_pem, "ES256")
            self._tokens[service, contact] = token
        return f"vapid t={token},k={self._key.public}"
