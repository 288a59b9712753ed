"""Proving that a side can never give mate, because the pawns have locked the board.

Each piece is given every square that it could ever reach, as if only the pawns that cannot move
were in its way. That errs on the side of a mate being possible.
"""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

import chess


class _Range(NamedTuple):
    piece: chess.Piece
    squares: chess.Bitboard
    attacks: chess.Bitboard


def is_locked_out(board: chess.Board, color: chess.Color) -> bool:
    """Return True only if no pawn can ever capture, fall or promote, and `color` cannot mate."""
    paths = {pawn: _path(board, pawn) for pawn in chess.scan_forward(board.pawns)}
    if not paths or not all(paths.values()) or board.has_legal_en_passant():
        return False
    wall = _union(path for path in paths.values() if chess.popcount(path) == 1)
    ranges = [
        _pawn_range(piece, paths[square]) if square in paths else _range(board, square, piece, wall)
        for square, piece in board.piece_map().items()
    ]
    own = [each for each in ranges if each.piece.color == color]
    theirs = [each for each in ranges if each.piece.color != color]
    if any(_could_open(board, wall, *sides) for sides in ((own, theirs), (theirs, own))):
        return False
    return not _could_mate(own, theirs)


def _path(board: chess.Board, pawn: chess.Square) -> chess.Bitboard:
    """Return the squares up to the enemy pawn ahead, less one for each own pawn between.

    With no such pawn there are none, since this one may promote.
    """
    color = bool(board.color_at(pawn))
    ahead = range(pawn, 64, 8) if color else range(pawn, -1, -8)
    path: list[chess.Bitboard] = []
    for square in ahead:
        if board.piece_at(square) == chess.Piece(chess.PAWN, not color):
            return _union(path[: len(path) + 1 - chess.popcount(_union(path) & board.pawns)])
        path.append(chess.BB_SQUARES[square])
    return chess.BB_EMPTY


def _pawn_range(pawn: chess.Piece, path: chess.Bitboard) -> _Range:
    return _Range(pawn, path, _pawn_attacks(pawn.color, path))


def _range(
    board: chess.Board, start: chess.Square, piece: chess.Piece, wall: chess.Bitboard
) -> _Range:
    barred = wall
    if piece.piece_type == chess.KING:
        barred |= _guarded(board, wall, not piece.color)
    squares = frontier = chess.BB_SQUARES[start]
    attacks = chess.BB_EMPTY
    while frontier:
        attacks |= _union(_steps(piece, square) for square in chess.scan_forward(frontier))
        frontier = attacks & ~barred & ~squares
        squares |= frontier
    return _Range(piece, squares, attacks)


def _steps(piece: chess.Piece, square: chess.Square) -> chess.Bitboard:
    """A long move reaches nothing that single steps do not."""
    if piece.piece_type == chess.KNIGHT:
        return chess.BB_KNIGHT_ATTACKS[square]
    around, aslant = chess.BB_KING_ATTACKS[square], chess.BB_DIAG_ATTACKS[square][0]
    return around & {chess.BISHOP: aslant, chess.ROOK: ~aslant}.get(piece.piece_type, around)


def _could_open(
    board: chess.Board, wall: chess.Bitboard, takers: list[_Range], victims: list[_Range]
) -> bool:
    """Return whether one of the takers might capture a pawn, or capture with one."""
    pawns = _union(it.squares for it in victims if it.piece.piece_type == chess.PAWN)
    prey = {
        chess.PAWN: _union(it.squares for it in victims if it.piece.piece_type != chess.KING),
        chess.KING: pawns & ~_guarded(board, wall, victims[0].piece.color),
    }
    return any(it.attacks & prey.get(it.piece.piece_type, pawns) for it in takers)


def _could_mate(attackers: list[_Range], defenders: list[_Range]) -> bool:
    """Return whether the king might be checked where each way out is covered or blocked."""
    (king,) = (it for it in defenders if it.piece.piece_type == chess.KING)
    checks = _union(it.attacks for it in attackers if it.piece.piece_type != chess.KING)
    free = king.squares & ~_union(it.attacks for it in attackers)
    for square in chess.scan_forward(king.squares & checks):
        ways_out = chess.BB_KING_ATTACKS[square] & free
        blockers = sum(bool(it.squares & ways_out) for it in defenders if it is not king)
        if chess.popcount(ways_out) <= blockers:
            return True
    return False


def _guarded(board: chess.Board, wall: chess.Bitboard, color: chess.Color) -> chess.Bitboard:
    return _pawn_attacks(color, wall & board.occupied_co[color])


def _pawn_attacks(color: chess.Color, squares: chess.Bitboard) -> chess.Bitboard:
    return _union(chess.BB_PAWN_ATTACKS[color][square] for square in chess.scan_forward(squares))


def _union(bitboards: Iterable[chess.Bitboard]) -> chess.Bitboard:
    return reduce(or_, bitboards, chess.BB_EMPTY)
