"""The log's stored format. Like a game's, it holds players' ids and not their names."""

from msgspec import Struct

from halfboard.protocol.tournaments import NewTournament
from halfboard.rules.types import Result

LOG_FORMAT = 1


class Pairing(Struct, frozen=True):
    white: str
    black: str
    game: str


class _Event(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Created(_Event, frozen=True):
    organiser: str
    terms: NewTournament


class Joined(_Event, frozen=True):
    player: str
    rating: int | None = None
    automated: bool = False


class Withdrew(_Event, frozen=True):
    player: str


class Started(_Event, frozen=True):
    rounds: int | None = None


class Paired(_Event, frozen=True):
    """In an arena, `round` counts the times that players have been paired."""

    round: int
    pairings: tuple[Pairing, ...]
    bye: str | None = None


class Scored(_Event, frozen=True):
    game: str
    result: Result
    forfeit: bool = False
    unplayed: bool = False
    """Whether the game was never created, since a player had withdrawn."""


class Finished(_Event, frozen=True):
    """Says enough to list the tournament without a replay."""

    players: tuple[str, ...]
    winners: tuple[str, ...] = ()
    cancelled: bool = False


Event = Created | Joined | Withdrew | Started | Paired | Scored | Finished


class Entry(Struct, frozen=True):
    version: int
    at: int
    events: tuple[Event, ...]
    format: int = LOG_FORMAT
