"""Evaluating single positions, for someone who is trying variations in a review."""

import chess
from cachetools import LRUCache

from halfboard.analysis.analyser import evaluate
from halfboard.engine.pool import EnginePool
from halfboard.protocol.analysis import Evaluation
from halfboard.protocol.position import Position
from halfboard.refusal import Refusal
from halfboard.rules.fen import read_fen
from halfboard.rules.rulebooks import rulebook_for

MAX_WAITING = 16
MAX_NODES = 500_000
"""Caps the budget for a position, so that a full queue is answered before its calls time out."""
CACHED_POSITIONS = 2000


class PositionEvaluator:
    def __init__(self, pool: EnginePool, nodes: int) -> None:
        self._pool = pool
        self._nodes = min(nodes, MAX_NODES)
        self._cache: LRUCache[tuple[str, str, str], Evaluation] = LRUCache(CACHED_POSITIONS)
        self._waiting = 0

    async def evaluate(self, position: Position) -> Evaluation:
        board = _read(position)
        key = position.mode, board.root().fen(), " ".join(move.uci() for move in board.move_stack)
        if cached := self._cache.get(key):
            return cached
        if self._waiting >= MAX_WAITING:
            raise Refusal("rate_limited", "The engine is busy. Try again in a moment.")
        self._waiting += 1
        try:
            evaluation = await evaluate(self._pool, board, self._nodes)
        finally:
            self._waiting -= 1
        self._cache[key] = evaluation
        return evaluation


def _read(position: Position) -> chess.Board:
    """Return the legal position, with only the history in which it could have been repeated."""
    board = rulebook_for(position.mode).variant.board(read_fen(position.start_fen).fen())
    for number, uci in enumerate(position.moves, 1):
        try:
            move = board.push_uci(uci)
        except ValueError:
            move = None
        if move is None or board.was_into_check():
            raise Refusal("bad_request", f"Move {number}, {uci[:8]!r}, is not legal.")
        # Stockfish would stop reading at a null move.
        if not move or not board.halfmove_clock:
            board.clear_stack()
    return board
