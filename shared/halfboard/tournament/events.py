"""The log's stored format. Like a game's, it holds players' ids and not their names."""

from msgspec import Struct

from halfboard.protocol.tournaments import EarlyEnd, NewTournament, TournamentResult

LOG_FORMAT = 2
"""Format 1 is read as it is. Its organisers saw all, and its tournaments did not expire."""


class Pairing(Struct, frozen=True):
    white: str
    black: str
    game: str


class _Event(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Created(_Event, frozen=True):
    organiser: str
    terms: NewTournament
    empty_weeks: int = 0
    """How many weeks in a row before this one had too few players."""


class ExpiryBegan(_Event, frozen=True):
    """Format 1 had no expiry, so the time to start such a tournament counts from this event."""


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
    result: TournamentResult
    forfeit: bool = False
    unplayed: bool = False
    """Whether the game was never created, since a player had withdrawn or was removed."""


class Annulled(_Event, frozen=True):
    game: str


class Finished(_Event, frozen=True):
    """Lists read this event in place of a replay, so a later annulment stores it again."""

    players: tuple[str, ...]
    winners: tuple[str, ...] = ()
    cancelled: bool = False
    cause: EarlyEnd | None = None
    """Why it was cancelled."""


Event = Created | ExpiryBegan | Joined | Withdrew | Started | Paired | Scored | Annulled | Finished


class Entry(Struct, frozen=True):
    version: int
    at: int
    events: tuple[Event, ...]
    format: int = LOG_FORMAT
