"""The ways in which people write moves, results and judgements, and the standard for each."""

import re

_DASHES = "‐‑‒–—−"
_DASH = f"[-{_DASHES}]"
_PIECE = "[KQRBNPDTLSFACkqrbn♔-♟]\ufe0e?"
_PROMOTED = "[QRBNDTLSPFACqrbn♕-♘♛-♞]"
_HALF = r"(?:1[/⁄]2|½|0[.,]5)"
_SCORE = rf"(?:{_HALF}|[01])"
_AGAINST = rf" ?(?:{_DASH}|:) ?"

# `0-0` is left out, because it usually means castling.
RESULT = rf"(?:(?!0{_AGAINST}0(?![.,]5)){_SCORE}{_AGAINST}{_SCORE}|{_HALF}|\*)(?!\w)"
MOVE = (
    rf"(?:{_PIECE})?[a-h]?[1-8]?(?:{_DASH}|[x×:])?[a-h][1-8](?:[=/]?{_PROMOTED}|\({_PROMOTED}\))?"
    rf"|[O0o]{_DASH}[O0o](?:{_DASH}[O0o])?|OOO?"
)
A_MOVE = rf"(?:{MOVE})(?!\w)"
NULL_MOVE = "--|Z0|0000|@@@@|[–—]"
MOVE_NUMBER = r"[0-9]{1,5}[ ]?[.…][\s.…]*+"
BLANK = r"[\s,\ufeff\u200b\x00\x1a]*+"
# Looser than a real FEN, so that a faulty one is reported and not skipped.
FEN = (
    r"(?<![\w/=])(?=[\w/]{0,80}[kK])(?:[pnbrqkPNBRQK0-9]{1,9}/){5,9}\w{1,9}(?![\w/])"
    r"(?:\s+[wb]\b(?:\s+[-A-Za-z]{1,4}(?!\w)(?:\s+(?:-|[a-h][36])(?!\w)"
    r"(?:\s+[0-9]+\s+[0-9]+\b)?)?)?)?"
)

_SPELLINGS = {
    1: "!",
    2: "?",
    3: "!! ‼",
    4: "?? ⁇",
    5: "!? ⁉",
    6: "?! ⁈",
    7: "□",
    10: "=",
    13: "∞ inf ~",
    14: "⩲ += +/=",
    15: "⩱ =+ =/+",
    16: "± +/-",
    17: "∓ -/+",
    18: "+-",
    19: "-+",
    20: "+--",
    21: "--+",
    22: "⊙ ⨀",
    26: "○",
    32: "⟳",
    36: "↑",
    40: "→",
    44: "=∞ =/∞ ∞= ∞/= =/~ ~/= ⯹",
    132: "⇆ ⇄",
    138: "⊕ ⨁",
    140: "∆ Δ △",
    141: "∇ ▽",
    142: "⌓ ≥ >=",
    143: "≤ <=",
    145: "RR",
    146: "N TN",
    239: "⇔ ⟺",
    240: "⇗",
    241: "⊞",
    242: "⟫",
    243: "⟪",
    244: "✕",
    245: "⊥",
}
GLYPHS = {glyph: nag for nag, glyphs in _SPELLINGS.items() for glyph in glyphs.split()}
GLYPH = "|".join(
    re.escape(glyph).replace(r"\-", _DASH)
    + (r"(?!\w)" if glyph.isascii() and glyph.isalpha() else "")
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


def standard_spellings(written: str) -> list[str]:
    """Return what a match of `MOVE` may stand for: after a `b`, a pawn's move and a bishop's."""
    move = standard_move(written)
    if not (written[0] == "b" and re.match("b[xa-h]", move)):
        return [move]
    return [move, f"B{move[1:]}"] if re.match("bx?[ac][1-8](?![-xa-h])", move) else [f"B{move[1:]}"]


def glyph_code(written: str) -> int:
    return GLYPHS[written.translate(_PLAIN_DASHES)]


def standard_result(written: str) -> str | None:
    """Return the result in its usual spelling, if the text is one. It may be such as `0-1/2`."""
    if written == "*":
        return written
    if re.fullmatch(_HALF, written):
        return "1/2-1/2"
    scores = re.fullmatch(f"({_SCORE}){_AGAINST}({_SCORE})", written)
    return "-".join(s if s in "01" else "1/2" for s in scores.groups()) if scores else None
