"""The lobby's public games, and players' public ratings."""

from datetime import datetime

from halfboard.protocol.frames import ClockView, PlayerView, Wire
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import Color, Mode


class PublicGame(Wire, frozen=True):
    id: str
    mode: Mode
    rules: RulesName
    rated: bool
    clock: ClockView | None
    seats: dict[Color, PlayerView | None]
    ply: int
    created_at: datetime | None
    custom_start: bool = False


class Lobby(Wire, frozen=True):
    challenges: list[PublicGame]
    live: list[PublicGame]


class RatingPoint(Wire, frozen=True):
    at: datetime | None
    rating: int


class RatingSummary(Wire, frozen=True):
    rating: int
    deviation: int
    games: int
    history: list[RatingPoint]
