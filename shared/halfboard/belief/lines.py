"""How pieces attack: on bitboards, and through squares that are empty with some probability."""

from collections.abc import Iterator, Mapping, Sequence

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Bitboard, PieceType, Square

PieceMap = Mapping[Square, PieceType]
"""One side's pieces."""
Ray = tuple[Square, ...]

SLIDERS = (BISHOP, ROOK, QUEEN)

_STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
_SLANTED = ((1, 1), (-1, 1), (1, -1), (-1, -1))
_JUMPS = ((1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1))


def _rays_from(square: Square, steps: Sequence[tuple[int, int]], length: int) -> Iterator[Ray]:
    for across, up in steps:
        points = [(square % 8 + n * across, square // 8 + n * up) for n in range(1, length + 1)]
        if ray := tuple(8 * y + x for x, y in points if 0 <= x < 8 and 0 <= y < 8):
            yield ray


def _table(steps: Sequence[tuple[int, int]], length: int) -> list[tuple[Ray, ...]]:
    return [tuple(_rays_from(square, steps, length)) for square in chess.SQUARES]


_PIECE_RAYS = {
    KNIGHT: _table(_JUMPS, 1),
    BISHOP: _table(_SLANTED, 7),
    ROOK: _table(_STRAIGHT, 7),
    QUEEN: _table(_STRAIGHT + _SLANTED, 7),
    KING: _table(_STRAIGHT + _SLANTED, 1),
}
RAYS = {
    chess.WHITE: {PAWN: _table(_SLANTED[:2], 1), **_PIECE_RAYS},
    chess.BLACK: {PAWN: _table(_SLANTED[2:], 1), **_PIECE_RAYS},
}
"""By colour, kind and square: the lines of attack, nearest square first."""


def reach(rays: Sequence[Ray], vacancy: Sequence[float]) -> dict[Square, float]:
    """Return the chance that an attack along the rays gets as far as each square."""
    chances = {}
    for ray in rays:
        chance = 1.0
        for square in ray:
            chances[square] = chance
            chance *= vacancy[square]
            if not chance:
                break
    return chances


def attacks(color: chess.Color, kind: PieceType, square: Square, occupied: Bitboard) -> Bitboard:
    if kind == PAWN:
        return chess.BB_PAWN_ATTACKS[color][square]
    if kind == KNIGHT:
        return chess.BB_KNIGHT_ATTACKS[square]
    if kind == KING:
        return chess.BB_KING_ATTACKS[square]
    found = 0
    if kind != ROOK:
        found = chess.BB_DIAG_ATTACKS[square][chess.BB_DIAG_MASKS[square] & occupied]
    if kind != BISHOP:
        found |= chess.BB_RANK_ATTACKS[square][chess.BB_RANK_MASKS[square] & occupied]
        found |= chess.BB_FILE_ATTACKS[square][chess.BB_FILE_MASKS[square] & occupied]
    return found


def cover(color: chess.Color, piece_map: PieceMap, occupied: Bitboard) -> Bitboard:
    """Return the squares that the pieces attack or guard, if nothing hidden is in their way."""
    covered = 0
    for square, kind in piece_map.items():
        covered |= attacks(color, kind, square, occupied)
    return covered


def around(squares: Bitboard) -> Bitboard:
    """Return where a king on any of the squares could step."""
    beside = (squares & ~chess.BB_FILE_A) >> 1 | (squares & ~chess.BB_FILE_H) << 1
    row = beside | squares
    return (beside | row << 8 | row >> 8) & chess.BB_ALL


def mask_of(piece_map: PieceMap) -> Bitboard:
    return sum(1 << square for square in piece_map)


def king_of(piece_map: PieceMap) -> Square:
    return next(square for square, kind in piece_map.items() if kind == KING)


def moved(piece_map: PieceMap, move: chess.Move) -> dict[Square, PieceType]:
    """Return the pieces after one of them has moved."""
    after = dict(piece_map)
    kind = after.pop(move.from_square)
    after[move.to_square] = move.promotion or kind
    if kind == KING and abs(move.to_square - move.from_square) == 2:
        corner = move.from_square + (3 if move.to_square > move.from_square else -4)
        after[(move.from_square + move.to_square) // 2] = after.pop(corner)
    return after


def forward(color: chess.Color) -> int:
    return 8 if color else -8


def advancement(color: chess.Color, square: Square) -> int:
    """Return the square's rank as that side counts, from 0 to 7."""
    return square // 8 if color else 7 - square // 8
