"""A bot, as an event loop sees it."""

from typing import Protocol

import chess

from halfboard.protocol.frames import Frame


class BotFailed(Exception):
    """The bot threw, hung or died, and has lost its game. The message is one line."""


class Player(Protocol):
    """`Bot`'s two methods, neither of which blocks."""

    def observe(self, frame: Frame) -> None: ...

    async def choose(self, frame: Frame) -> chess.Move | None:
        """Return a try, or None to resign. Raises `BotFailed`."""
