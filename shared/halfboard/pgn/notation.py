"""The ways in which people write moves, results and judgements, and the standard for each."""

import re

from halfboard.pgn.game import PgnResult

_DASHES = "‐‑‒–—−"
_DASH = f"[-{_DASHES}]"
_PIECE = "[KQRBNPkqrn♔-♟]\ufe0e?"
_PROMOTED = "[QRBNqrbn♕-♘♛-♞]"
_HALF = r"(?:1[/⁄]2|½|0[.,]5)"

RESULT = (
    rf"(?:1 ?(?:{_DASH}|:) ?0|0 ?(?:{_DASH}|:) ?1|{_HALF}(?: ?(?:{_DASH}|:) ?{_HALF})?|\*)(?!\w)"
)
MOVE = (
    rf"(?:{_PIECE})?[a-h]?[1-8]?(?:{_DASH}|[x×:])?[a-h][1-8](?:[=/]?{_PROMOTED}|\({_PROMOTED}\))?"
    rf"|[O0o]{_DASH}[O0o](?:{_DASH}[O0o])?|OOO?"
)
NULL_MOVE = "--|Z0|0000|@@@@|[–—]"

_SPELLINGS = {
    1: "!",
    2: "?",
    3: "!! ‼",
    4: "?? ⁇",
    5: "!? ⁉",
    6: "?! ⁈",
    7: "□",
    10: "=",
    13: "∞",
    14: "⩲ += +/=",
    15: "⩱ =+ =/+",
    16: "± +/-",
    17: "∓ -/+",
    18: "+-",
    19: "-+",
    146: "N",
}
GLYPHS = {glyph: nag for nag, glyphs in _SPELLINGS.items() for glyph in glyphs.split()}
GLYPH = "|".join(
    re.escape(glyph).replace(r"\-", _DASH).replace("N", r"N(?!\w)")
    for glyph in sorted(GLYPHS, key=len, reverse=True)
)

_PLAIN_DASHES = str.maketrans(_DASHES, "-" * len(_DASHES))
_PLAIN_MOVES = (
    str.maketrans("♔♕♖♗♘♚♛♜♝♞kqrn×:0o", "KQRBNKQRBNKQRNxxOO", "P♙♟\ufe0e()/") | _PLAIN_DASHES
)


def standard_move(written: str) -> str:
    """Return a match of `MOVE` as python-chess reads it."""
    move = written.translate(_PLAIN_MOVES)
    return "-".join(move) if move.startswith("OO") else move


def glyph_code(written: str) -> int:
    return GLYPHS[written.translate(_PLAIN_DASHES)]


def standard_result(written: str) -> PgnResult | None:
    """Return the result that the text stands for, if it is one."""
    if not re.fullmatch(RESULT, written := written.strip()):
        return None
    if written == "*":
        return "*"
    if re.match(_HALF, written):
        return "1/2-1/2"
    return "1-0" if written.startswith("1") else "0-1"
