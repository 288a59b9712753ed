"""How a player is getting on: against the house bots, and in the coach's eyes."""

from datetime import datetime
from typing import Literal

from halfboard.protocol.fair_review import FaultKind
from halfboard.protocol.frames import Wire

HiddenMode = Literal["blind", "fog"]


class Rung(Wire, frozen=True):
    bot: str
    name: str
    rating: int
    won: int
    drawn: int
    lost: int


class Ladder(Wire, frozen=True):
    rating: int | None
    """None before the first game."""
    deviation: int
    games: int
    rungs: list[Rung]
    """The weakest first."""


class JudgedGame(Wire, frozen=True):
    id: str
    mode: HiddenMode
    at: datetime
    moves: int
    """The player's own."""
    faults: dict[FaultKind, int]


class Progress(Wire, frozen=True):
    ladders: dict[HiddenMode, Ladder]
    games: list[JudgedGame]
    """The oldest first."""
