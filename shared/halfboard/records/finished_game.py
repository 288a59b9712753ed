"""A game that is over, as the archive needs it."""

from typing import Self

from msgspec import Struct

from halfboard.game.state import Game
from halfboard.records.details import Details, details_of
from halfboard.records.record import Record, record_of
from halfboard.rules.types import Color


class FinishedGame(Struct, frozen=True):
    """The payload of an archive job, and so a stored format. It saves replaying the log."""

    id: str
    people: dict[Color, str]
    """The ids of the players who are not house bots."""
    record: Record | None
    """None if the game was aborted."""
    details: Details
    rated: bool
    format: int = 1

    @classmethod
    def of(cls, game: Game) -> Self:
        people = {color: seat.player for color, seat in game.seats.items() if not seat.bot}
        record = record_of(game) if game.status == "finished" else None
        return cls(game.id, people, record, details_of(game), game.rated)
