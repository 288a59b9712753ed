"""How a blind game is spelled in PGN: a few extra tags, and commands inside comments.

A comment holds the calls made in its position. `[%call white_moved_captured d5]` is for the move
that led there, and one `[%try e2d3 illegal_move]` follows for each failed try. `[%try any no_any]`
records an "any?". Other programs keep such commands unchanged.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from halfboard.pgn.game import PgnFault, quoted
from halfboard.rules.types import Color

RULES_TAG = "BlindRules"
ENDING_TAG = "BlindEnding"
BOT_TAGS: dict[Color, str] = {"w": "WhiteBot", "b": "BlackBot"}
ANY = "any"

_COMMAND = re.compile(r"\[%(try|call)\s([^\[\]]*)\]")
_TRY = re.compile(rf"({ANY}|(?:[a-h][1-8]){{1,2}}) (\w+)")


class WrittenTry(NamedTuple):
    squares: str
    """One square for a touch, two for a move, or `ANY`."""
    answer: str

    def __str__(self) -> str:
        return f"[%try {self.squares} {self.answer}]"


class WrittenCall(NamedTuple):
    text: str
    facts: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"[%call {' '.join([self.text, *self.facts])}]"


def commands_in(comment: str, line: int) -> Iterator[WrittenTry | WrittenCall]:
    """Raises `PgnFault` for a malformed one."""
    for command in _COMMAND.finditer(comment):
        words = command[2].split()
        if command[1] == "call" and words:
            yield WrittenCall(words[0], tuple(words[1:]))
        elif tried := _TRY.fullmatch(" ".join(words)):
            yield WrittenTry(tried[1], tried[2])
        else:
            raise PgnFault(f"{quoted(command[0])} cannot be read as a try or a call.", line)
