"""A PGN game: its tags, and a flat list of moves, comments, NAGs and brackets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal, NamedTuple

import chess

from halfboard.rules.types import Result
from halfboard.rules.variant import STANDARD, Variant

MAX_GAME_BYTES = 750_000
MAX_PLIES = 12_000
MAX_NESTING = 200

_MAX_QUOTED = 40

PgnResult = Result | Literal["*"]


class San(NamedTuple):
    text: str
    ply: int
    """Plies before this move, counted from move 1. It gives the move's number and side."""


class Comment(NamedTuple):
    text: str


class Nag(NamedTuple):
    code: int


class Bracket(Enum):
    OPEN = "("
    CLOSE = ")"


Item = San | Comment | Nag | Bracket


@dataclass(frozen=True)
class PgnGame:
    tags: list[tuple[str, str]]
    """As given: in order, and with any that are repeated."""
    start_fen: str
    moves: tuple[str, ...]
    """The main line, in UCI."""
    movetext: list[Item]
    result: PgnResult
    number: int = field(default=1, compare=False)
    """Its place in its file, from 1."""
    line: int = field(default=1, compare=False)
    """The line of its file on which the game ends."""
    lines: Sequence[int] = field(default=(), compare=False)
    """The line of each item of `movetext`, if the game is as it was read from a file."""
    variant: Variant = field(default=STANDARD, compare=False)

    def start_board(self) -> chess.Board:
        return self.variant.board(self.start_fen)

    def tag(self, name: str) -> str | None:
        """Return the tag's value, unless it is missing or PGN's "unknown"."""
        value = dict(self.tags).get(name, "").strip()
        return value if value.strip("?.") else None


class Unreadable(NamedTuple):
    """A game that cannot be read whole. Both numbers count from 1."""

    game: int
    line: int
    message: str


class PgnFault(Exception):
    """What is wrong with the game, as a sentence. Without a `line`, it is the one being read."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def quoted(text: str) -> str:
    """Return the start of the text, to name it in a fault."""
    return repr(text[:_MAX_QUOTED] + "…" * (len(text) > _MAX_QUOTED))


def by_main_move(movetext: list[Item]) -> list[list[Item]]:
    """Split before each move of the main line."""
    parts: list[list[Item]] = [[]]
    depth = 0
    for item in movetext:
        depth += (item is Bracket.OPEN) - (item is Bracket.CLOSE)
        if isinstance(item, San) and not depth:
            parts.append([])
        parts[-1].append(item)
    return parts


def with_lines(game: PgnGame) -> Iterator[tuple[Item, int, bool]]:
    """Yield each item of a game that was read, its line, and whether it is in the main line."""
    depth = 0
    for item, line in zip(game.movetext, game.lines, strict=True):
        depth += (item is Bracket.OPEN) - (item is Bracket.CLOSE)
        yield item, line, not depth
