"""The facts about a position that can end a game."""

import struct

import chess

from halfboard.rules.advance import advanced
from halfboard.rules.locked_pawns import is_locked_out
from halfboard.rules.types import Reason

_FORCED_PLIES = 8

_KEY = struct.Struct("8Q?b")
_LINES_THROUGH = [
    chess.BB_RANK_ATTACKS[square][0]
    | chess.BB_FILE_ATTACKS[square][0]
    | chess.BB_DIAG_ATTACKS[square][0]
    for square in chess.SQUARES
]


def position_key(board: chess.Board) -> bytes:
    """Return bytes that are equal exactly when two positions count as a repetition."""
    return _KEY.pack(
        board.pawns,
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.kings,
        board.occupied_co[chess.WHITE],
        board.castling_rights,
        board.turn,
        board.ep_square if board.has_legal_en_passant() else -1,
    )


def claimable_draw(board: chess.Board, occurrences: int) -> Reason | None:
    """Return why a draw can be claimed in a position that has arisen `occurrences` times."""
    if occurrences >= 3:
        return "threefold"
    return "fifty" if board.halfmove_clock >= 100 else None


def has_only_lone_minors(board: chess.Board) -> bool:
    """Return whether neither king has more beside it than one bishop or knight."""
    if board.pawns | board.rooks | board.queens:
        return False
    return all(chess.popcount(side & ~board.kings) <= 1 for side in board.occupied_co)


def can_move(board: chess.Board) -> bool:
    if board.is_variant_end():
        return False
    return _has_free_pawn(board) or any(board.generate_legal_moves())


def could_mate(board: chess.Board, color: chess.Color, plies: int = _FORCED_PLIES) -> bool:
    """Return False if every way to play on ends the chances of `color` within `plies`.

    The search stops at the first line that stays open, so it is quick in ordinary positions.
    """
    if board.has_insufficient_material(color) or is_locked_out(board, color):
        return False
    moves = list(board.generate_legal_moves())
    if not moves:
        return board.is_check() and board.turn != color
    return not plies or any(could_mate(advanced(board, move), color, plies - 1) for move in moves)


def _has_free_pawn(board: chess.Board) -> bool:
    """Return whether a pawn is neither blocked nor pinned: a quick proof of a legal move."""
    own = board.occupied_co[board.turn]
    king = chess.msb(board.kings & own)
    pawns = board.pawns & own & ~_LINES_THROUGH[king]
    ahead = pawns << 8 if board.turn else pawns >> 8
    return bool(ahead & ~board.occupied) and not board.attackers_mask(not board.turn, king)
