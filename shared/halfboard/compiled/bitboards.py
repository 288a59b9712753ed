"""Sets of squares, and the squares that each kind of piece attacks."""

from collections.abc import Iterable
from typing import Any

import chess
import numpy as np
from numba import types
from numba.extending import intrinsic

from halfboard.compiled.compiler import Ints, compiled, inlined

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)
KINDS = 6
DOWN, UP = 0, 1


def signed(mask: chess.Bitboard) -> int:
    return mask - (mask >> 63 << 64)


def table(masks: Iterable[chess.Bitboard]) -> Ints:
    return np.array([signed(mask) for mask in masks], np.int64)


def _ray(square: int, across: int, along: int) -> chess.Bitboard:
    steps = ((square % 8 + across * n, square // 8 + along * n) for n in range(1, 8))
    return sum(1 << chess.square(f, r) for f, r in steps if 0 <= f < 8 and 0 <= r < 8)


# Straight before diagonal, and each direction that raises the square before its opposite.
_DIRECTIONS = (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (-1, 1), (1, -1)
_RAYS = np.stack([table(_ray(at, *each) for at in chess.SQUARES) for each in _DIRECTIONS])

_H8 = signed(chess.BB_H8)
FILE_A, FILE_H, BACK_RANKS = map(signed, (chess.BB_FILE_A, chess.BB_FILE_H, chess.BB_BACKRANKS))
KNIGHT_ATTACKS, KING_ATTACKS = table(chess.BB_KNIGHT_ATTACKS), table(chess.BB_KING_ATTACKS)
PAWN_ATTACKS = np.stack([table(each) for each in chess.BB_PAWN_ATTACKS])
AHEAD = np.stack([_RAYS[1], _RAYS[0]])
"""By direction of play, the squares in front of each square."""
DARK_SQUARES = signed(chess.BB_DARK_SQUARES)
BETWEEN = np.stack([table(chess.between(a, b) for b in chess.SQUARES) for a in chess.SQUARES])


def _instruction(name: str) -> Any:
    def define(_: Any, bits: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            zero_is_undefined = [] if name == "ctpop" else [context.get_constant(types.boolean, 0)]
            return getattr(builder, name)(*arguments, *zero_is_undefined)

        return types.int64(types.int64), emit

    return intrinsic(define)


_popcount, _trailing_zeros, _leading_zeros = map(_instruction, ("ctpop", "cttz", "ctlz"))


@compiled
def count(squares: int) -> int:
    return int(_popcount(squares))


@compiled
def first(squares: int) -> int:
    """Return the lowest square. `squares &= squares - 1` then removes it."""
    # The mask spares each lookup by that square a test for a negative index.
    return int(_trailing_zeros(squares)) & 63


@compiled
def has(squares: int, square: int) -> bool:
    return squares >> square & 1 == 1


@compiled
def distance(one: int, other: int) -> int:
    return max(abs((one & 7) - (other & 7)), abs((one >> 3) - (other >> 3)))


@compiled
def ranks_advanced(square: int, direction: int) -> int:
    return square >> 3 if direction == UP else 7 - (square >> 3)


@compiled
def stepped(squares: int, direction: int) -> int:
    return squares << 8 if direction == UP else squares >> 8 & (1 << 56) - 1


@compiled
def ahead_of(pawns: int, occupied: int) -> int:
    """Return the squares that pawns going up can step to, and those that block them."""
    ahead = stepped(pawns, UP)
    return ahead | stepped(ahead & ~occupied & chess.BB_RANK_3, UP)


@compiled
def beside(squares: int) -> int:
    return (squares & ~FILE_H) << 1 | squares >> 1 & ~FILE_H


@compiled
def around(squares: int) -> int:
    """Return the squares that are a king's step from any of these."""
    wide = squares | beside(squares)
    return beside(squares) | stepped(wide, UP) | stepped(wide, DOWN)


@compiled
def flooded(squares: int, free: int) -> int:
    """Return where a king can walk from these squares, over free ones."""
    region = 0
    while squares != region:
        region, squares = squares, squares | around(squares) & free
    return region


@inlined
def _line(rising: int, square: int, occupied: int) -> int:
    # A corner stands in for a missing blocker, since no ray goes on from it.
    up, down = _RAYS[rising, square], _RAYS[rising + 1, square]
    up ^= _RAYS[rising, first(up & occupied | _H8)]
    down ^= _RAYS[rising + 1, 63 - _leading_zeros(down & occupied | 1)]
    return int(up | down)


@inlined
def straight_attacks(square: int, occupied: int) -> int:
    return _line(0, square, occupied) | _line(2, square, occupied)


@inlined
def diagonal_attacks(square: int, occupied: int) -> int:
    return _line(4, square, occupied) | _line(6, square, occupied)


@inlined
def attacks(kind: int, square: int, occupied: int, direction: int) -> int:
    if kind == PAWN:
        return int(PAWN_ATTACKS[direction, square])
    if kind == KNIGHT:
        return int(KNIGHT_ATTACKS[square])
    if kind == KING:
        return int(KING_ATTACKS[square])
    straight = straight_attacks(square, occupied) if kind != BISHOP else 0
    return straight | (diagonal_attacks(square, occupied) if kind != ROOK else 0)
