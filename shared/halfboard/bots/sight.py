"""A frame, as a board that a bot can reason on."""

import chess

from halfboard.protocol.frames import Frame
from halfboard.rules.geometry import geometric_targets, needs_promotion


def visible_board(frame: Frame) -> chess.Board:
    """Return the pieces that the frame shows: in a live blind game, only the viewer's own."""
    if frame.truth:
        return chess.Board(frame.truth.fen)
    seen = frame.view
    return chess.Board(f"{seen.board} {seen.to_move} {seen.castling or '-'} - 0 1")


def geometric_moves(board: chess.Board, source: chess.Square) -> list[chess.Move]:
    """Return the tries open to the mover's piece on `source`. Pawns become queens."""
    return [
        chess.Move(source, target, chess.QUEEN if needs_promotion(board, source, target) else None)
        for target in geometric_targets(board, source)
    ]


def check_squares(board: chess.Board) -> chess.SquareSet:
    """Return where a check on the mover could be blocked or its giver taken, seeing no enemy."""
    squares = chess.SquareSet()
    for king in board.pieces(chess.KING, board.turn):
        lines = board.copy(stack=False)
        lines.set_piece_at(king, chess.Piece(chess.QUEEN, board.turn))
        squares |= lines.attacks_mask(king) | chess.BB_KNIGHT_ATTACKS[king]
    return squares - board.occupied_co[board.turn]
