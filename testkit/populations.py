"""A population in python-chess's terms, and the right way up."""

import chess
import numpy as np

from halfboard.belief.calls import own_board, own_square
from halfboard.belief.population import chances


def occupancy(population, frame):
    """Return the chance that a hidden piece stands on each square."""
    found = chances(population).sum(axis=0)
    return [min(1.0, float(found[own_square(frame, square)])) for square in chess.SQUARES]


def whole_board(row, frame):
    """Return the viewer's pieces together with one row's."""
    board, (*hidden, rights, _) = own_board(frame), row.view(np.uint64).tolist()
    for kind, squares in zip(chess.PIECE_TYPES, hidden, strict=True):
        for square in chess.scan_forward(squares):
            board.set_piece_at(square, chess.Piece(kind, chess.BLACK))
    board.castling_rights |= rights & chess.BB_RANK_8
    board.ep_square = next(chess.scan_forward(rights & ~chess.BB_BACKRANKS), None)
    return board if frame.you == "w" else board.mirror()
