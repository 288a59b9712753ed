"""What a move captures."""

import chess

from halfboard.rules.types import PieceType, piece_letter


def victim_of(board: chess.Board, move: chess.Move) -> PieceType | None:
    victim = chess.PAWN if board.is_en_passant(move) else board.piece_type_at(move.to_square)
    return piece_letter(victim) if victim else None
