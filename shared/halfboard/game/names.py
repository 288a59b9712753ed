"""Names are kept out of the log, so that deleting a player never has to rewrite it."""

from collections.abc import Awaitable, Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from halfboard.game.events import Seat
from halfboard.game.state import Game

ERASED_NAME = "Deleted player"


class Name(Struct, frozen=True):
    name: str
    username: str | None = None


Names = Mapping[str, Name]
"""By player id. A player who is missing has been deleted."""

LookUpNames = Callable[[list[str]], Awaitable[Names]]


def people_in(game: Game) -> list[str]:
    seats = (*game.seats.values(), game.invited)
    return [seat.player for seat in seats if seat and not seat.bot]


def with_names(game: Game, names: Names) -> Game:
    seats = {color: _named(seat, names) for color, seat in game.seats.items()}
    return replace(game, seats=seats, invited=game.invited and _named(game.invited, names))


def _named(seat: Seat, names: Names) -> Seat:
    if seat.bot:
        return seat
    if found := names.get(seat.player):
        return replace(seat, name=found.name, username=found.username)
    return Seat(seat.player, ERASED_NAME, is_deleted=True)
