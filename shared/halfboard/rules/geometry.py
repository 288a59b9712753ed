"""Where a piece could go, judging by its own side alone."""

import chess


def own_side(board: chess.Board, color: chess.Color) -> chess.Board:
    """Return a board with only this colour's pieces and castling rights, and it to move."""
    own = board.copy(stack=False)
    for square in chess.scan_forward(board.occupied_co[not color]):
        own.remove_piece_at(square)
    own.castling_rights &= chess.BB_RANK_1 if color else chess.BB_RANK_8
    own.turn = color
    own.ep_square = None
    own.halfmove_clock = 0
    return own


def geometric_targets(board: chess.Board, source: chess.Square) -> chess.SquareSet:
    """Return the squares that the mover's piece on `source` might reach.

    The other side's pieces make no difference, so a player can work this out unaided.
    """
    own = own_side(board, board.turn)
    moves = own.generate_pseudo_legal_moves(chess.BB_SQUARES[source])
    targets = chess.SquareSet(move.to_square for move in moves)
    if own.piece_type_at(source) == chess.PAWN:
        targets |= own.attacks_mask(source) & ~own.occupied
    return targets


def needs_promotion(board: chess.Board, source: chess.Square, target: chess.Square) -> bool:
    """Return whether the mover's piece on `source` is a pawn being sent to the last rank."""
    last_rank = 7 if board.turn else 0
    return board.piece_type_at(source) == chess.PAWN and chess.square_rank(target) == last_rank
