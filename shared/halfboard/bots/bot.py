"""The base class of every bot."""

import random
from abc import ABC, abstractmethod
from enum import Enum
from typing import Final

import chess

from halfboard.protocol.frames import Frame


class Question(Enum):
    """Each is named by its action on a game's socket."""

    ANY = "ask_any"
    DRAW = "offer_draw"


ASK_ANY: Final = Question.ANY
"""Asks the moderator whether a pawn can capture. Only while `frame.can_ask_any`."""
OFFER_DRAW: Final = Question.DRAW
"""Offers the opponent a draw, once in a turn."""

Choice = chess.Move | Question | None


class Bot(ABC):
    """Plays one side of one game. Use only `rng` for randomness, so a seed replays the game."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def observe(self, frame: Frame) -> None:  # noqa: B027
        """Receive each frame, in order. A `joined` frame may come at any point of a game."""

    @abstractmethod
    def choose(self, frame: Frame) -> Choice:
        """Return a try, `ASK_ANY`, `OFFER_DRAW`, or None to resign.

        `frame` is the latest, and has been observed. The bot is asked again until it has moved.
        """

    def accepts_draw(self, frame: Frame) -> bool:
        """Answer the opponent's offer, which may come in either side's turn."""
        return False
