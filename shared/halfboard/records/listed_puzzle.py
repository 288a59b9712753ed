"""A game's puzzles as a player's list shows them."""

from collections.abc import Iterable
from datetime import datetime

from msgspec.structs import asdict

from halfboard.protocol.analysis import Puzzle
from halfboard.records.record import MAX_LABEL_LENGTH, RecordHeader
from halfboard.rules.types import Color


class ListedPuzzle(Puzzle, frozen=True, kw_only=True):
    """A puzzle with the facts that name its game."""

    players: dict[Color, str]
    event: str | None
    started_at: datetime | None


def listed_puzzles(game: RecordHeader, puzzles: Iterable[Puzzle]) -> list[ListedPuzzle]:
    players = {color: seat.name[:MAX_LABEL_LENGTH] for color, seat in game.seats.items()}
    # Earlier releases stored a puzzle for each time that a move was missed.
    return [
        ListedPuzzle(
            **asdict(puzzle), players=players, event=game.event, started_at=game.started_at
        )
        for puzzle in without_repeats(puzzles)
    ]


def without_repeats(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """Of one game's puzzles, keep the first for each move that a side missed."""
    first: dict[tuple[Color, str], Puzzle] = {}
    for puzzle in puzzles:
        first.setdefault((puzzle.solver, puzzle.solution[0]), puzzle)
    return list(first.values())
