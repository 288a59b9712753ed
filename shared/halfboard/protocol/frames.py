"""What the server sends on a game's socket. Durations are seconds."""

from typing import Literal

from msgspec import Struct

from halfboard.game.calls import CallDetails
from halfboard.game.events import Watch
from halfboard.rules.rulesets import TABLE, Ruleset, RulesName, Taken
from halfboard.rules.types import Audience, Color, Mode, Reason, Result, Status
from halfboard.rules.variant import UNSEEN, Variant


class Wire(Struct, frozen=True, rename="camel"):
    """The base of every public shape."""


class SeatView(Wire, frozen=True):
    name: str
    bot: str | None = None


class PlayerView(SeatView, frozen=True):
    username: str | None = None
    rating: int | None = None
    automated: bool = False


class BoardView(Wire, frozen=True, omit_defaults=True):
    board: str
    to_move: Color
    ply: int
    last_move: str | None
    castling: str
    check: bool
    visible: tuple[str, ...] | None = None
    """The squares that are clear of fog, in a live game that has fog."""
    en_passant: str | None = None
    """In fog, the square on which the viewer can capture en passant."""


class Truth(Wire, frozen=True):
    start_fen: str
    fen: str
    moves: tuple[str, ...]


class ClockView(Wire, frozen=True, omit_defaults=True):
    w: float
    b: float
    running: Color | None
    initial: float
    increment: float
    per_move: float | None = None
    """Given by correspondence, where `initial` is the same."""


class RematchView(Wire, frozen=True):
    offered_by: Color | None
    game: str | None
    possible: bool = False


class TournamentView(Wire, frozen=True):
    id: str
    first_move_in: float | None


class Tally(Wire, frozen=True):
    by_you: dict[Taken, int]
    by_opponent: dict[Taken, int]


class Announcement(CallDetails, frozen=True, omit_defaults=True):
    n: int
    text: str
    by: Color
    ply: int
    audience: Audience


class Frame(Wire, frozen=True):
    type: Literal["joined", "update"]
    ack: str | None
    you: Color | None
    mode: Mode
    status: Status
    seats: dict[Color, PlayerView | None]
    view: BoardView
    start_board: str | None
    truth: Truth | None
    touched: str | None
    clock: ClockView | None
    away: dict[Color, float]
    draw_offer: Color | None
    can_claim_draw: bool
    can_abort: bool
    result: Result | None
    reason: Reason | None
    rematch: RematchView
    captures: Tally
    announcements: list[Announcement]
    rated: bool = False
    public: bool = False
    rules: RulesName = "table"
    can_ask_any: bool = False
    must_capture_with_pawn: bool = False
    cannot_capture_with_pawn: bool = False
    failed_tries: tuple[str, ...] = ()
    custom_start: bool = False
    can_take_back: bool = False
    variant: Variant = UNSEEN
    ruleset: Ruleset = TABLE
    tournament: TournamentView | None = None
    watch: Watch = "calls"
    sees_all: bool = False
    """Whether this viewer is shown what the players are not."""
    invited: PlayerView | None = None
    declined: bool = False
    annulled: bool = False
    damaged: bool = False
    """Whether the server has lost part of the game, which it therefore calls off."""


class ErrorFrame(Wire, frozen=True, tag="error"):
    ack: str | None
    code: str
    message: str


class Pong(Wire, frozen=True, tag="pong", omit_defaults=True):
    paused: bool = False
