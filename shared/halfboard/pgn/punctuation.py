"""Telling PGN's `;` and `*` from the same characters as people use them among moves."""

import re
from collections.abc import Callable

from halfboard.pgn.notation import A_MOVE, MOVE_NUMBER, RESULT

_LONGEST_ITEM = 20
_LOOK_AHEAD = 5000

_ITEM = rf"(?:{MOVE_NUMBER})?{A_MOVE}[+#!?]*+"
_LIST_GOES_ON = re.compile(
    rf"\s*+(?:{MOVE_NUMBER}[^\s;]++(?:\s+[^\s;]++)?|{_ITEM}(?:\s+{_ITEM})?)\s*;\s*(?:\d|{_ITEM}|$)"
)
_ONLY_MOVES = re.compile(rf"(?:\s*{_ITEM})*+\s*+(?:{RESULT})?[.\s]*+$")
_BEGINS_WITH_MOVES = re.compile(rf"{MOVE_NUMBER}{A_MOVE}|{_ITEM}(?:\s+{_ITEM}|$)")

_REMARKS = r"(?:[\s,;!?]|\{[^{}]*\}|\$\d+)*+"
_NOTHING = re.compile(rf"{_REMARKS}$")
_LATER_MOVE = re.compile(rf"{_REMARKS}(?:\(\s*|(?!1 ?\.(?!\s*\.))){MOVE_NUMBER}{A_MOVE}")
_MOVE = re.compile(rf"{_REMARKS}{A_MOVE}")
_SCORE = re.compile(rf"{_REMARKS}(?!\*){RESULT}")
_AWAITS_REPLY = re.compile(rf"[0-9]\.[\s*]*{A_MOVE}[+#!? ]*$")
_ENDS_A_MOVE = re.compile(r"[\w+#!?]$")
_NEXT_GAME = re.compile(rf"{_REMARKS}(?:\[|1 ?\.)")


def parts_moves(text: str, at: int) -> bool:
    """Whether the `;` at this place parts a list of moves, and does not begin a comment."""
    if at == 0 or text[:at].isspace():
        return False
    is_attached = not text[at - 1].isspace()
    if not is_attached and "}" in text[at:]:
        return False  # no other kind of comment can hold a brace, so we write these ourselves
    is_last_item = is_attached and _ONLY_MOVES.match(text, at + 1)
    return bool(is_last_item or _LIST_GOES_ON.match(text, at + 1))


def begins_with_moves(comment: str) -> bool:
    return _BEGINS_WITH_MOVES.match(comment) is not None


def marks_a_footnote(text: str, at: int, next_line: Callable[[], str]) -> bool:
    """Whether the game goes on after the `*` at this place, which then is not its result."""
    before, is_last = text[max(0, at - _LONGEST_ITEM) : at], _NOTHING.match(text, at + 1)
    after = next_line() if is_last else text[at + 1 : at + _LOOK_AHEAD]
    if _LATER_MOVE.match(after) or (_AWAITS_REPLY.search(before) and _MOVE.match(after)):
        return True
    is_attached = _ENDS_A_MOVE.search(before)
    if _SCORE.match(after):
        return bool(is_attached or not is_last)
    return bool(is_attached and not is_last and not _NEXT_GAME.match(after))
