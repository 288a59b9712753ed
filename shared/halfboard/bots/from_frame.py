"""What a bot can read from a frame: the visible board, the possible tries and its time."""

import math

import chess

from halfboard.protocol.frames import Frame
from halfboard.rules.geometry import geometric_targets, needs_promotion
from halfboard.rules.kriegspiel import is_pawn_capture
from halfboard.views.board import visible_board

EXPECTED_MOVES_LEFT = 40
PER_MOVE_MARGIN = 10
"""By correspondence no time carries over, but a turn may take many tries."""


def geometric_moves(board: chess.Board, source: chess.Square) -> list[chess.Move]:
    """Return the tries open to the mover's piece on `source`. Pawns become queens."""
    return [
        chess.Move(source, target, chess.QUEEN if needs_promotion(board, source, target) else None)
        for target in geometric_targets(board, source)
    ]


def tries(frame: Frame) -> list[chess.Move]:
    """Return what the mover may try: any geometric move, or just the touched piece's.

    In a vanilla or fog game they are the legal ones. While a yes to "any?" binds the mover, they
    are the pawns' captures.
    """
    board = visible_board(frame)
    movable = board.occupied_co[board.turn]
    if frame.touched:
        movable = chess.BB_SQUARES[chess.parse_square(frame.touched)]
    if frame.truth:
        return list(board.generate_legal_moves(movable))
    if frame.view.visible is not None:
        return _moves_in_fog(board, frame)
    moves = [move for source in chess.SquareSet(movable) for move in geometric_moves(board, source)]
    if frame.must_capture_with_pawn:
        return [it for it in moves if is_pawn_capture(board, it.from_square, it.to_square)]
    return moves


def clear_squares(frame: Frame) -> chess.SquareSet:
    """Return the squares that are free of fog."""
    return chess.SquareSet(map(chess.parse_square, frame.view.visible or ()))


def _moves_in_fog(board: chess.Board, frame: Frame) -> list[chess.Move]:
    """A pawn whose way ahead is in the fog is blocked there."""
    fog = ~clear_squares(frame)
    return [
        move
        for move in board.generate_pseudo_legal_moves()
        if move.to_square not in fog and not fog & chess.between(move.from_square, move.to_square)
    ]


def seconds_for_move(frame: Frame) -> float:
    """Return the share of the mover's clock that one move may take: infinite with no clock."""
    time_left: float = getattr(frame.clock, frame.view.to_move, math.inf)
    is_afresh = frame.clock is not None and frame.clock.per_move is not None
    return time_left / (PER_MOVE_MARGIN if is_afresh else EXPECTED_MOVES_LEFT)


def check_squares(board: chess.Board) -> chess.SquareSet:
    """Return the squares on which a check might be blocked, or the checking piece taken."""
    squares = chess.SquareSet()
    for king in board.pieces(chess.KING, board.turn):
        lines = board.copy(stack=False)
        lines.set_piece_at(king, chess.Piece(chess.QUEEN, board.turn))
        squares |= lines.attacks_mask(king) | chess.BB_KNIGHT_ATTACKS[king]
    return squares - board.occupied_co[board.turn]
