"""Players' reports, and what site moderators do."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta

from halfboard.protocol.frames import SeatView, Wire
from halfboard.rules.types import Color, Result

ReportReason = Literal["abuse", "name", "cheating", "other"]
ModeratorAction = Literal[
    "grant",
    "revoke",
    "ban",
    "unban",
    "rename",
    "reset_password",
    "annul",
    "delete_study",
    "dismiss",
]

MAX_REMARK_LENGTH = 500
MAX_GAMES_OF_A_BAN = 200

# PostgreSQL cannot store a NUL.
Remark = Annotated[str, Meta(max_length=MAX_REMARK_LENGTH, pattern=r"^[^\x00]*$")]


class Complaint(Wire, frozen=True):
    """What the reporter says, whoever or whatever it is about."""

    reason: ReportReason
    comment: Remark = ""


class NewReport(Complaint, frozen=True):
    """Names the player by `username`, or by `game` and `color`, which also finds a guest."""

    username: str | None = None
    game: str | None = None
    color: Color | None = None


class Person(Wire, frozen=True):
    """A player as site moderators see them."""

    id: str
    name: str
    username: str | None = None
    banned: bool = False
    moderator: bool = False


class Report(Wire, frozen=True):
    id: str
    at: datetime | None
    reporter: Person
    player: Person
    reason: ReportReason
    comment: str
    game: str | None
    quote: str | None
    """What the player wrote, as the server had it."""


class Reports(Wire, frozen=True):
    reports: list[Report]
    total: int


class SuspectGame(Wire, frozen=True):
    id: str
    seats: dict[Color, SeatView]
    result: Result
    ended_at: datetime | None
    rated: bool
    reported_for: list[ReportReason]


class SuspectGames(Wire, frozen=True):
    games: list[SuspectGame]


class NewAct(Wire, frozen=True):
    action: ModeratorAction
    target: str
    """A player's username or id, a game's or a study's id or address, or a report's id."""
    name: str | None = None
    """For `rename`. Without it the server makes one up."""
    note: Remark = ""
    report: str | None = None
    """A report that this act settles."""
    annul: Annotated[tuple[str, ...], Meta(max_length=MAX_GAMES_OF_A_BAN)] = ()
    """For `ban`: the ids of games to annul as well."""


class ActOutcome(Wire, frozen=True):
    changed: bool
    """False if things already stood that way, and then nothing is recorded."""
    player: Person | None = None
    reset_path: str | None = None


class RecordedAct(Wire, frozen=True):
    id: str
    at: datetime | None
    moderator: Person | None
    """None for the operator, at the command line."""
    action: ModeratorAction
    player: Person | None
    game: str | None
    former_name: str | None
    note: str


class RecordedActs(Wire, frozen=True):
    acts: list[RecordedAct]
    next: str | None
