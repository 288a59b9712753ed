"""Stockfish as an opponent in vanilla games."""

import random
from typing import NamedTuple

import chess

from halfboard.bots.from_frame import seconds_for_move
from halfboard.bots.running.player import BotFailed
from halfboard.engine.pool import EnginePool
from halfboard.engine.slots import Priority
from halfboard.engine.uci import Line
from halfboard.protocol.frames import Frame
from halfboard.rules.fen import board_after
from halfboard.runtime.errors import OperatorError

CAUTIOUS_NODES_A_SECOND = 100_000
FEWEST_NODES = 1000
MATE_CENTIPAWNS = 10_000


class Level(NamedTuple):
    """Levels are weakened by adding noise, because Stockfish's skill setting cannot be seeded."""

    nodes: int
    lines: int
    noise_cp: int
    """The standard deviation, in centipawns, of the error added to each line's score."""


LEVELS = {
    "novice": Level(nodes=1500, lines=16, noise_cp=260),
    "club": Level(nodes=6000, lines=6, noise_cp=90),
    "expert": Level(nodes=40_000, lines=3, noise_cp=25),
    "stockfish": Level(nodes=600_000, lines=1, noise_cp=0),
}


class StockfishPlayer:
    def __init__(self, engines: EnginePool, level: Level, rng: random.Random) -> None:
        self._engines = engines
        self._level = level
        self._rng = rng

    def observe(self, frame: Frame) -> None:
        """Each frame of a vanilla game holds all that there is to know."""

    async def choose(self, frame: Frame) -> chess.Move:
        if frame.truth is None:
            raise BotFailed("Stockfish cannot play blind")
        board = board_after(frame.truth.start_fen, frame.truth.moves)
        affordable = max(FEWEST_NODES, seconds_for_move(frame) * CAUTIOUS_NODES_A_SECOND)
        nodes = int(min(self._level.nodes, affordable))
        try:
            lines = await self._engines.run(
                lambda engine: engine.search(board, nodes, lines=self._level.lines), Priority()
            )
        except OperatorError as problem:
            raise BotFailed(str(problem)) from None
        return chess.Move.from_uci(max(lines, key=self._noisy_score).moves[0])

    def _noisy_score(self, line: Line) -> float:
        score = line.score.relative
        # Mates get no noise, or a won game could go on for ever.
        error = 0 if score.is_mate() else self._rng.gauss(0, self._level.noise_cp)
        return score.score(mate_score=MATE_CENTIPAWNS) + error

    async def accepts_draw(self, frame: Frame) -> bool:
        return False
