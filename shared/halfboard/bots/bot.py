"""What every bot is."""

import random
from abc import ABC, abstractmethod

import chess

from halfboard.protocol.frames import Frame


class Bot(ABC):
    """One seat at one game. Draw all chance from `rng`, and a seed replays the game."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def observe(self, frame: Frame) -> None:  # noqa: B027
        """Take in each frame, in order. A `joined` frame may come at any point of a game."""

    @abstractmethod
    def choose(self, frame: Frame) -> chess.Move | None:
        """Return a try, or None to resign. If the try fails, the bot is asked again.

        `frame` is the latest, and has been observed.
        """
