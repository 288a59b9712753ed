"""Chess.com's PGN4, in which a game of two is written on a board of 14 by 14, where a1 is d4."""

import re

_SQUARE = "[d-k](?:1[01]|[4-9])"
MOVE = rf"[KQRBN]?{_SQUARE}[-x][KQRBN]?{_SQUARE}(?:=[QRBN])?(?![(/=])"
"""A capture also names the piece that is taken."""
START_TAG, USUAL_START = "StartFen4", "2PC"
ENDINGS = ("R", "T")
"""They stand in place of a move, for a resignation and a loss on time."""

_OFF_THE_BOARD = re.compile(r"[i-k][0-9]|[d-k](?:9|1[01])")


def is_off_the_board(move: str) -> bool:
    return _OFF_THE_BOARD.search(move) is not None


def on_the_usual_board(move: str) -> str:
    move = re.sub("(?<=x)[KQRBN]", "", move)
    return re.sub(_SQUARE, lambda it: f"{chr(ord(it[0][0]) - 3)}{int(it[0][1:]) - 3}", move)
