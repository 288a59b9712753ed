"""What anyone may know of public games and of players with accounts."""

from datetime import datetime

from halfboard.protocol.frames import ClockView, PlayerView, Wire
from halfboard.rules.rulesets import RulesName
from halfboard.rules.terms import Color, Mode


class Listed(Wire, frozen=True):
    id: str
    mode: Mode
    rules: RulesName
    rated: bool
    clock: ClockView | None
    seats: dict[Color, PlayerView | None]
    ply: int
    created_at: datetime | None


class Lobby(Wire, frozen=True):
    challenges: list[Listed]
    live: list[Listed]


class RatingPoint(Wire, frozen=True):
    at: datetime | None
    rating: int


class Standing(Wire, frozen=True):
    rating: int
    deviation: int
    games: int
    history: list[RatingPoint]
