"""Fog of War: chess with no check, and the squares that each side sees."""

from collections.abc import Iterator

import chess


class FogBoard(chess.Board):
    """Any move that a piece can make is legal, until a king has been taken."""

    def is_variant_end(self) -> bool:
        return chess.popcount(self.kings) < len(chess.COLORS)

    def is_variant_loss(self) -> bool:
        return not self.kings & self.occupied_co[self.turn]

    def has_insufficient_material(self, color: chess.Color) -> bool:
        return False

    def checkers_mask(self) -> chess.Bitboard:
        return chess.BB_EMPTY

    def is_into_check(self, move: chess.Move) -> bool:
        return False

    def was_into_check(self) -> bool:
        return False

    def generate_legal_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        if not self.is_variant_end():
            yield from self.generate_pseudo_legal_moves(from_mask, to_mask)

    def generate_castling_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        king = self.king(self.turn)
        if king is None or not from_mask & chess.BB_SQUARES[king]:
            return
        rooks = self.clean_castling_rights() & self.occupied_co[self.turn] & to_mask
        for rook in chess.scan_reversed(rooks):
            if not chess.between(king, rook) & self.occupied:
                yield chess.Move(king, king + (2 if rook > king else -2))


def sight(board: chess.Board, color: chess.Color) -> chess.Bitboard:
    """Return the squares of a side's pieces, and those to which they can move."""
    own, empty = board.occupied_co[color], ~board.occupied & chess.BB_ALL
    pawns, seen = own & board.pawns, own
    for square in chess.scan_forward(own):
        reach = board.attacks_mask(square)
        seen |= reach & board.occupied if pawns & chess.BB_SQUARES[square] else reach

    forward = chess.shift_up if color else chess.shift_down
    steps = forward(pawns) & empty
    seen |= steps | (forward(steps & (chess.BB_RANK_3 if color else chess.BB_RANK_6)) & empty)

    if (passed := en_passant_square(board, color)) is not None:
        seen |= chess.BB_SQUARES[passed] | chess.BB_SQUARES[passed + (-8 if color else 8)]
    return seen


def en_passant_square(board: chess.Board, color: chess.Color) -> chess.Square | None:
    """Return the square on which this side can now capture en passant."""
    return board.ep_square if board.turn == color and board.has_pseudo_legal_en_passant() else None
