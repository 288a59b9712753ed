"""Sampling whole positions from a belief."""

import random

import chess

from halfboard.belief.belief import Belief

MAX_DRAWS = 200


def sample_position(
    belief: Belief, seen: chess.Board, in_check: bool, rng: random.Random
) -> chess.Board | None:
    """Return `seen` with the hidden pieces put in, or None if no draw gives a legal position.

    `in_check` is what the moderator has said of the side to move.
    """
    for _ in range(MAX_DRAWS):
        board = _draw(belief, seen, rng)
        if board and board.is_valid() and board.is_check() == in_check:
            return board
    return None


def _draw(belief: Belief, seen: chess.Board, rng: random.Random) -> chess.Board | None:
    board = seen.copy(stack=False)
    # Place the pieces whose squares are most certain first, so that the others avoid them.
    for piece in sorted(belief.pieces, key=lambda each: -max(each.chances)):
        weights = piece.chances.copy()
        for square in chess.scan_forward(board.occupied):
            weights[square] = 0
        if not any(weights):
            return None
        (square,) = rng.choices(chess.SQUARES, weights)
        board.set_piece_at(square, chess.Piece(piece.kind, belief.color))
    return board
