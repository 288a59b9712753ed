"""A game that is over, as it is published for the archive and any other service."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from halfboard.game.names import ERASED_NAME, Names
from halfboard.game.state import Game
from halfboard.protocol.frames import SeatView
from halfboard.records.details import Details, details_of
from halfboard.records.final_state import FinalState
from halfboard.records.record import Record, record_of
from halfboard.rules.types import Color


class FinishedGame(Struct, frozen=True):
    """A message in the queues of results, and so a stored format. It holds no names."""

    id: str
    people: dict[Color, str]
    """The ids of the players who are not house bots."""
    record: Record | None
    """None if the game was aborted."""
    details: Details
    rated: bool
    state: FinalState | None
    """None if the game was aborted."""
    format: int = 2

    @classmethod
    def of(cls, game: Game) -> Self:
        people = {color: seat.player for color, seat in game.seats.items() if not seat.bot}
        record = record_of(game) if game.status == "finished" else None
        state = FinalState.of(game) if record else None
        rated = record is not None and record.rated
        return cls(game.id, people, record, details_of(game), rated, state)

    def with_names(self, names: Names) -> Self:
        if self.record is None:
            return self
        seats = self.record.seats | {
            color: SeatView(names[player].name if player in names else ERASED_NAME)
            for color, player in self.people.items()
        }
        return replace(self, record=replace(self.record, seats=seats))
