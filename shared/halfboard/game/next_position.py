"""The position after a move, worked out once for the deciding of a commit and for its entry."""

import chess

from halfboard.rules.advance import advanced
from halfboard.rules.endings import position_key

MAX_KEPT = 2000

_kept: dict[int, tuple[chess.Board, chess.Move, chess.Board, bytes]] = {}
"""By the identity of the board before, which is safe since a game never changes its boards."""


def foresee(board: chess.Board, move: chess.Move) -> tuple[chess.Board, bytes]:
    """Return the board after the move and its key, and keep them for `play`."""
    if len(_kept) >= MAX_KEPT:  # of moves that were never stored
        _kept.clear()
    after, key = _work_out(board, move)
    _kept[id(board)] = board, move, after, key
    return after, key


def play(board: chess.Board, move: chess.Move) -> tuple[chess.Board, bytes]:
    kept = _kept.pop(id(board), None)
    return kept[2:] if kept and kept[1] == move else _work_out(board, move)


def _work_out(board: chess.Board, move: chess.Move) -> tuple[chess.Board, bytes]:
    after = advanced(board, move)
    return after, position_key(after)
