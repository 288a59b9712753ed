"""The lobby's public games, and players' public ratings."""

from datetime import datetime

from halfboard.game.events import Watch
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
    watch: Watch = "calls"
    invited: PlayerView | None = None


class Lobby(Wire, frozen=True):
    challenges: list[PublicGame]
    live: list[PublicGame]
    own: tuple[str, ...] = ()
    """The ids of the caller's own challenges."""


class Challenges(Wire, frozen=True):
    incoming: list[PublicGame]
    outgoing: list[PublicGame]


class BlockedPlayer(Wire, frozen=True):
    id: str
    """The block's own id, by which a guest can be unblocked."""
    name: str
    username: str | None


class BlockedPlayers(Wire, frozen=True):
    blocked: list[BlockedPlayer]


class RatingPoint(Wire, frozen=True):
    at: datetime | None
    rating: int


class RatingSummary(Wire, frozen=True):
    rating: int
    deviation: int
    games: int
    history: list[RatingPoint]
