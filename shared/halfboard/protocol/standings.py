"""What anyone may know of an account: its ratings, its place and its scores."""

from halfboard.protocol.frames import Wire
from halfboard.protocol.lobby import RatingSummary
from halfboard.rules.types import Mode


class Profile(Wire, frozen=True):
    username: str
    ratings: dict[Mode, RatingSummary]
    banned: bool = False
    moderator: bool = False
    """Whether they are a site moderator."""


class Leader(Wire, frozen=True):
    username: str
    rating: int
    deviation: int
    games: int


class Leaderboard(Wire, frozen=True):
    players: list[Leader]


class Score(Wire, frozen=True):
    """One player's results against another."""

    wins: int
    draws: int
    losses: int
