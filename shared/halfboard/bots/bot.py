"""The base class of every bot."""

import random
from abc import ABC, abstractmethod

import chess

from halfboard.protocol.frames import Frame


class Bot(ABC):
    """Plays one side of one game. Use only `rng` for randomness, so a seed replays the game."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def observe(self, frame: Frame) -> None:  # noqa: B027
        """Receive each frame, in order. A `joined` frame may come at any point of a game."""

    @abstractmethod
    def choose(self, frame: Frame) -> chess.Move | None:
        """Return a try, or None to resign. If the try fails, the bot is asked again.

        `frame` is the latest, and has been observed.
        """
