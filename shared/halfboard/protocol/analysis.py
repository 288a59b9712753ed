"""The results of analysis: a game's artifact, evaluations and puzzles. Public and stored."""

from typing import Literal

from halfboard.protocol.frames import Wire
from halfboard.rules.types import Color

ANALYSIS_VERSION = 1
"""Increase this whenever the same game, engine and budget would give a different artifact."""
DEFAULT_NODES = 100_000
MAX_NODES = 1_000_000_000

Classification = Literal["best", "inaccuracy", "mistake", "blunder"]


class Ply(Wire, frozen=True):
    ply: int
    move: str
    cp: int | None
    mate: int | None
    best: str
    pv: tuple[str, ...]
    classification: Classification


class Artifact(Wire, frozen=True):
    version: int
    engine: str
    nodes: int
    acpl: dict[Color, int]
    plies: list[Ply]


class Evaluation(Wire, frozen=True):
    cp: int | None
    mate: int | None
    best: str | None
    pv: tuple[str, ...]
    engine: str
    nodes: int


class Puzzle(Wire, frozen=True):
    id: str
    game: str
    ply: int
    fen: str
    solution: tuple[str, ...]
    played: str
    themes: tuple[str, ...]
    rating: int | None = None
    blind: bool = False
    """If true, it is solved with the pieces hidden, by playing that turn of the game again."""

    @property
    def solver(self) -> Color:
        return "w" if self.fen.split()[1] == "w" else "b"
