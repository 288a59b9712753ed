"""Turning a frame back into a board, for bots and for the fair review."""

import chess

from halfboard.protocol.frames import Frame


def visible_board(frame: Frame) -> chess.Board:
    """Return the pieces that the frame shows: in a live blind game, only the viewer's own."""
    if frame.truth:
        return frame.variant.board(frame.truth.fen)
    seen = frame.view
    rights = f"{seen.castling or '-'} {seen.en_passant or '-'}"
    return frame.variant.board(f"{seen.board} {seen.to_move} {rights} 0 1")
