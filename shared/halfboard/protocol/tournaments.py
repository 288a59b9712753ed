"""Asking for a tournament, and what anyone may see of one."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta

from halfboard.protocol.frames import Wire
from halfboard.protocol.games import GameOptions
from halfboard.rules.types import Result

Format = Literal["round_robin", "swiss", "arena"]
TournamentStatus = Literal["waiting", "active", "finished"]

MAX_ROUNDS = 20
MAX_MINUTES = 60 * 24 * 60


class NewTournament(GameOptions, frozen=True, kw_only=True):
    """Also a stored format, as a tournament's terms."""

    name: str
    format: Format
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] | None = None
    minutes: Annotated[float, Meta(gt=0, le=MAX_MINUTES)] | None = None
    starts_at: Annotated[datetime, Meta(tz=True)] | None = None
    weekly: bool = False
    time_zone: str = "UTC"
    """The zone in which a weekly tournament keeps its time of day, such as `Europe/Berlin`."""


class TournamentId(Wire, frozen=True):
    id: str


class TournamentSummary(NewTournament, frozen=True, kw_only=True):
    id: str
    status: TournamentStatus
    cancelled: bool
    organiser: str
    players: int
    winners: list[str]


class Tournaments(Wire, frozen=True):
    tournaments: list[TournamentSummary]


class Standing(Wire, frozen=True):
    username: str
    score: float
    rank: int
    tie_breaks: tuple[float, ...]
    games: int
    rating: int | None
    withdrawn: bool


class TournamentGame(Wire, frozen=True):
    id: str | None
    """None if it was forfeited without being started."""
    round: int
    white: str
    black: str
    result: Result | None
    forfeit: bool


class Bye(Wire, frozen=True):
    round: int
    username: str
    score: float


class TournamentDetails(TournamentSummary, frozen=True, kw_only=True):
    round: int
    ends_in: float | None
    """The seconds for which an arena still pairs."""
    next: str | None
    """Next week's tournament."""
    standings: list[Standing]
    games: list[TournamentGame]
    byes: list[Bye]


class Participation(Wire, frozen=True):
    """Where one player stands in a tournament."""

    status: TournamentStatus
    joined: bool
    game: str | None
