"""The game's basic types, with the values that are used on the wire and in the log."""

from typing import Literal, cast

import chess

Color = Literal["w", "b"]
PieceType = Literal["p", "n", "b", "r", "q", "k"]
Promotion = Literal["n", "b", "r", "q"]
Mode = Literal["blind", "vanilla", "fog"]
Status = Literal["waiting", "active", "finished", "aborted"]
Audience = Literal["w", "b", "both"]
TryCall = Literal["no_such_piece", "no_legal_moves", "wont_help", "illegal_move", "nonsense"]
Special = Literal["en_passant", "kingside", "queenside"]
Result = Literal["1-0", "0-1", "1/2-1/2"]
Reason = Literal[
    "checkmate",
    "resignation",
    "abandonment",
    "timeout",
    "agreement",
    "stalemate",
    "insufficient",
    "threefold",
    "fifty",
    "fivefold",
    "seventyfive",
    "king_captured",
    "move_limit",
]

COLORS: tuple[Color, Color] = ("w", "b")
DRAW: Result = "1/2-1/2"


def opponent(color: Color) -> Color:
    return "b" if color == "w" else "w"


def win_for(color: Color) -> Result:
    return "1-0" if color == "w" else "0-1"


def side(color: Color) -> chess.Color:
    """Return the colour as python-chess spells it."""
    return color == "w"


def color_to_move(board: chess.Board) -> Color:
    return "w" if board.turn else "b"


def piece_letter(piece_type: chess.PieceType) -> PieceType:
    return cast(PieceType, chess.piece_symbol(piece_type))
