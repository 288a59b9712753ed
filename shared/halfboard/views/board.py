"""Turning a frame back into a board, for bots and for the fair review."""

import chess

from halfboard.protocol.frames import Frame


def visible_board(frame: Frame) -> chess.Board:
    """Return the pieces that the frame shows: in a live blind game, only the viewer's own."""
    if frame.truth:
        return chess.Board(frame.truth.fen)
    seen = frame.view
    return chess.Board(f"{seen.board} {seen.to_move} {seen.castling or '-'} - 0 1")
