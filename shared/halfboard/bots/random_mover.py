"""The `random` bot, which is the arena's baseline."""

import random

import chess

from halfboard.bots.bot import Bot
from halfboard.bots.from_frame import tries
from halfboard.protocol.frames import Frame


class RandomMover(Bot):
    """Tries its geometric moves in a random order, for as long as it takes."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self._ply = -1
        self._untried: list[chess.Move] = []

    def choose(self, frame: Frame) -> chess.Move:
        if frame.view.ply != self._ply:
            self._ply, self._untried = frame.view.ply, tries(frame)
            self.rng.shuffle(self._untried)
        while True:
            move = self._untried.pop()
            if frame.touched in (None, chess.square_name(move.from_square)):
                return move
