import random

import chess

from halfboard.rules.fen import placement
from halfboard.rules.geometry import geometric_targets


def geometry(board):
    own = chess.SquareSet(board.occupied_co[board.turn])
    return {source: geometric_targets(board, source) for source in own}


def test_every_legal_move_is_geometric(positions):
    for board in positions:
        reach = geometry(board)
        for move in board.legal_moves:
            assert move.to_square in reach[move.from_square], f"{move} in {board.fen()}"


def test_positions_hold_every_special_move(positions):
    moves = [(board, move) for board in positions for move in board.legal_moves]
    assert any(board.is_kingside_castling(move) for board, move in moves)
    assert any(board.is_queenside_castling(move) for board, move in moves)
    assert any(board.is_en_passant(move) for board, move in moves)
    assert any(move.promotion for _, move in moves)


def test_geometry_ignores_the_other_side(positions):
    rng = random.Random(2)
    for board in positions[::2]:
        shuffled = board.copy()
        theirs = chess.SquareSet(board.occupied_co[not board.turn])
        pieces = [shuffled.remove_piece_at(square) for square in theirs]
        squares = rng.sample(list(~chess.SquareSet(shuffled.occupied)), len(pieces))
        for square, piece in zip(squares, pieces, strict=True):
            shuffled.set_piece_at(square, piece)
        shuffled.ep_square = None
        assert geometry(shuffled) == geometry(board), board.fen()


def test_placement_agrees_with_python_chess(positions):
    assert [placement(board) for board in positions] == [board.board_fen() for board in positions]
