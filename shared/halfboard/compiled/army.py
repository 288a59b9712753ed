"""One side's pieces, and what they attack."""

from typing import NamedTuple

import chess

from halfboard.compiled.bitboards import (
    BISHOP,
    KINDS,
    KING,
    KING_ATTACKS,
    KNIGHT,
    KNIGHT_ATTACKS,
    PAWN,
    PAWN_ATTACKS,
    QUEEN,
    ROOK,
    attacks,
    beside,
    diagonal_attacks,
    first,
    has,
    signed,
    stepped,
    straight_attacks,
)
from halfboard.compiled.compiler import compiled

NO_KIND = -1


class Army(NamedTuple):
    """A bitboard for each kind, which also indexes it."""

    pawns: int
    knights: int
    bishops: int
    rooks: int
    queens: int
    king: int


def army_of(board: chess.BaseBoard, color: chess.Color) -> Army:
    return Army(*(signed(board.pieces_mask(kind, color)) for kind in chess.PIECE_TYPES))


@compiled
def squares_of(army: Army) -> int:
    return army.pawns | army.knights | army.bishops | army.rooks | army.queens | army.king


@compiled
def kind_at(army: Army, square: int) -> int:
    for kind in range(KINDS):
        if has(army[kind], square):
            return kind
    return NO_KIND


@compiled
def within(army: Army, squares: int) -> Army:
    return Army(
        army.pawns & squares,
        army.knights & squares,
        army.bishops & squares,
        army.rooks & squares,
        army.queens & squares,
        army.king & squares,
    )


@compiled
def without(army: Army, square: int) -> Army:
    return within(army, ~(1 << square))


@compiled
def with_piece(army: Army, kind: int, square: int) -> Army:
    bit = 1 << square
    return Army(
        army.pawns | (bit if kind == PAWN else 0),
        army.knights | (bit if kind == KNIGHT else 0),
        army.bishops | (bit if kind == BISHOP else 0),
        army.rooks | (bit if kind == ROOK else 0),
        army.queens | (bit if kind == QUEEN else 0),
        army.king | (bit if kind == KING else 0),
    )


@compiled
def attackers(army: Army, direction: int, square: int, occupied: int) -> int:
    found = PAWN_ATTACKS[1 - direction, square] & army.pawns
    found |= KNIGHT_ATTACKS[square] & army.knights | KING_ATTACKS[square] & army.king
    found |= straight_attacks(square, occupied) & (army.rooks | army.queens)
    found |= diagonal_attacks(square, occupied) & (army.bishops | army.queens)
    return int(found & occupied)


@compiled
def covered_by(army: Army, direction: int, occupied: int) -> int:
    covered = beside(stepped(army.pawns, direction))
    for kind in range(KNIGHT, KINDS):
        pieces = army[kind]
        while pieces:
            covered |= attacks(kind, first(pieces), occupied, direction)
            pieces &= pieces - 1
    return covered
