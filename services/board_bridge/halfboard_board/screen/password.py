"""The screen's password, which it has whenever other computers can reach it."""

import hmac
import ipaddress
import secrets
import socket
import time
from collections import deque
from pathlib import Path

import msgspec

from halfboard.refusal import Refusal
from halfboard.runtime.settings import Settings
from halfboard_board.json_files import FORMAT, read_file, write_file
from halfboard_board.notices import Notices

MAX_WRONG_TRIES_A_MINUTE = 10

_LETTERS = "bcdfghjkmnpqrstvwxz"


def _new_password() -> str:
    """Return about 50 bits that are easy to type on a phone."""
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))


class _Stored(msgspec.Struct):
    format: int
    password: str
    key: str


class Password:
    def __init__(self, text: str, key: str) -> None:
        self.text = text
        self._key = key
        # Derived rather than stored, so it outlasts a restart and ends when the password changes.
        self._token = self._digest(text)
        self._wrong_tries: deque[float] = deque(maxlen=MAX_WRONG_TRIES_A_MINUTE)

    def token_for(self, typed: str) -> str:
        """Return the token that opens the screen, or raise `Refusal`."""
        now, tries = time.monotonic(), self._wrong_tries
        if len(tries) == tries.maxlen and now - tries[0] < 60:
            raise Refusal("rate_limited", "Too many wrong passwords. Wait a minute and try again.")
        if not self.accepts(self._digest(typed)):
            tries.append(now)
            raise Refusal("wrong_password", "That is not this board's password.")
        return self._token

    def accepts(self, token: str) -> bool:
        return hmac.compare_digest(token.encode(), self._token.encode())

    def _digest(self, text: str) -> str:
        return hmac.new(self._key.encode(), text.encode(), "sha256").hexdigest()


def password_for(
    listener: socket.socket, settings: Settings, path: Path, notices: Notices
) -> Password | None:
    """Return the owner's password, or else one that is generated once and kept at `path`.

    A screen that listens on loopback needs none. If the file fails, the password lasts for one run.
    """
    chosen = settings.board_password
    if chosen is None and ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
        return None
    stored = _Stored(FORMAT, _new_password(), secrets.token_hex(32))
    with notices.about(path):
        if path.exists():
            stored = read_file(path, _Stored)
        else:
            write_file(path, stored)
    return Password(chosen.get_secret_value() if chosen else stored.password, stored.key)
