"""Reading a position that someone typed, and writing the part of one that a viewer may see."""

import functools
import re
from collections.abc import Iterable

import chess

from halfboard.refusal import Refusal
from halfboard.rules.variant import STANDARD, Variant

MAX_FEN_LENGTH = 120
MAX_MOVE_NUMBER = 9999
"""More than any game can last, and small enough for other programs to read."""

_NO_PIECES = "8/8/8/8/8/8/8/8"
_FAULTS = {
    chess.STATUS_EMPTY_BOARD: "the board is empty",
    chess.STATUS_MISSING_KING: "a king is missing",
    chess.STATUS_TOO_MANY_KINGS: "there are too many kings",
    chess.STATUS_TOO_MUCH_MATERIAL: "a side has more pieces than promotions could give it",
    chess.STATUS_PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.STATUS_INVALID_CASTLING_RIGHTS: "a castling right lacks its king or rook",
    chess.STATUS_INVALID_EP_SQUARE: "no pawn has just passed the en passant square",
    chess.STATUS_OPPOSITE_CHECK: "the side that is not to move is in check",
    chess.STATUS_IMPOSSIBLE_CHECK: "no move could have given this check",
}


def read_fen(fen: str) -> chess.Board:
    """Return the legal position that `fen` describes, or raise `Refusal` naming its fault."""
    if len(fen) > MAX_FEN_LENGTH:
        raise Refusal("bad_fen", f"A FEN has at most {MAX_FEN_LENGTH} characters.")
    try:
        board = chess.Board(fen.strip())
    except ValueError as error:
        raise Refusal("bad_fen", f"That FEN cannot be read: {error}.") from None
    if board.fullmove_number > MAX_MOVE_NUMBER:
        raise Refusal("bad_fen", f"A FEN's move number is at most {MAX_MOVE_NUMBER}.")
    # A "~" marks promoted pieces in other variants, and would change what counts as a king.
    board.promoted = chess.BB_EMPTY
    if status := board.status():
        fault = next((text for flag, text in _FAULTS.items() if flag & status), "it cannot arise")
        raise Refusal("bad_fen", f"That position is not legal: {fault}.")
    return board


def read_line(start_fen: str, moves: Iterable[str]) -> chess.Board:
    """Return the position after someone's UCI moves, or raise `Refusal` at an illegal one."""
    board = read_fen(start_fen)
    for number, uci in enumerate(moves, 1):
        try:
            is_move = bool(board.push_uci(uci))  # python-chess accepts the null move
        except ValueError:
            is_move = False
        if not is_move:
            raise Refusal("bad_request", f"Move {number}, {uci[:8]!r}, is not legal.")
    return board


def board_after(start_fen: str, moves: Iterable[str], variant: Variant = STANDARD) -> chess.Board:
    """Return the position, with its history, after moves that are known to be legal."""
    board = variant.board(start_fen)
    for move in moves:
        board.push(chess.Move.from_uci(move))
    return board


def placement(board: chess.Board, visible: chess.Bitboard = chess.BB_ALL) -> str:
    """Return a FEN's first field, with only the pieces on the `visible` squares."""
    if not visible:
        return _NO_PIECES
    # Each byte of a bitboard is one rank. Ranks repeat a lot, so `_rank` caches their text.
    ranks = map(
        _rank,
        (board.occupied_co[chess.WHITE] & visible).to_bytes(8),
        (board.pawns & visible).to_bytes(8),
        (board.knights & visible).to_bytes(8),
        (board.bishops & visible).to_bytes(8),
        (board.rooks & visible).to_bytes(8),
        (board.queens & visible).to_bytes(8),
        (board.kings & visible).to_bytes(8),
    )
    return "/".join(ranks)


@functools.lru_cache(maxsize=1 << 14)
def _rank(white: int, *kinds: int) -> str:
    cells = ["1"] * 8
    for letter, files in zip("pnbrqk", kinds, strict=True):
        for file in chess.scan_forward(files):
            cells[file] = letter.upper() if white >> file & 1 else letter
    return re.sub("1+", lambda run: str(len(run[0])), "".join(cells))


def castling_rights(board: chess.Board, visible: chess.Bitboard = chess.BB_ALL) -> str:
    """Return a FEN's castling letters for the rooks on the `visible` squares."""
    return _castling_letters(board.castling_rights & visible)


@functools.lru_cache(maxsize=16)
def _castling_letters(rights: chess.Bitboard) -> str:
    corners = (("K", chess.BB_H1), ("Q", chess.BB_A1), ("k", chess.BB_H8), ("q", chess.BB_A8))
    return "".join([letter for letter, corner in corners if rights & corner])
