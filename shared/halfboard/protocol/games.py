"""Asking for a game, and listing those under way."""

from typing import Annotated, Literal, Self

from msgspec import UNSET, Meta, UnsetType

from halfboard.game.events import Seat, TimeControl, Watch
from halfboard.protocol.frames import ClockView, Frame, PlayerView, Wire
from halfboard.protocol.house_bots import HOUSE_BOTS
from halfboard.refusal import Refusal
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import Color, Mode, Status


class ClockChoice(Wire, frozen=True):
    """Either `initial` and `increment`, or for correspondence `per_move`."""

    initial: Annotated[float, Meta(ge=1, le=3 * 60 * 60)] | UnsetType = UNSET
    increment: Annotated[float, Meta(ge=0, le=180)] | UnsetType = UNSET
    per_move: Annotated[float, Meta(ge=1, le=14 * 24 * 60 * 60)] | UnsetType = UNSET

    def __post_init__(self) -> None:
        if bool(self.initial) == bool(self.per_move) or (self.per_move and self.increment):
            raise ValueError("A clock has either `initial` and `increment`, or `perMove`")

    @property
    def control(self) -> TimeControl:
        initial, increment = self.per_move or self.initial or 0, self.increment or 0
        return TimeControl(round(initial * 1000), round(increment * 1000), bool(self.per_move))


class GameOptions(Wire, frozen=True):
    mode: Mode
    clock: ClockChoice | None = None
    rated: bool = False
    rules: RulesName = "table"

    @property
    def control(self) -> TimeControl | None:
        return self.clock.control if self.clock else None


class NewGame(GameOptions, frozen=True):
    color: Literal["w", "b", "random"] = "random"
    opponent: str = "human"
    start_fen: str | None = None
    public: bool = False
    automated: bool = False
    watch: Watch = "calls"
    invite: str | None = None


class SeatAssignment(Wire, frozen=True):
    id: str
    you: Color | None


class UnfinishedGame(SeatAssignment, frozen=True):
    mode: Mode
    status: Status
    seats: dict[Color, PlayerView | None]
    to_move: Color
    ply: int
    rules: RulesName = "table"
    clock: ClockView | None = None
    invited: PlayerView | None = None
    tournament: str | None = None

    @classmethod
    def of(cls, game_id: str, frame: Frame) -> Self:
        return cls(
            game_id,
            frame.you,
            frame.mode,
            frame.status,
            frame.seats,
            frame.view.to_move,
            frame.view.ply,
            frame.rules,
            frame.clock,
            frame.invited,
            frame.tournament.id if frame.tournament else None,
        )


class UnfinishedGames(Wire, frozen=True):
    games: list[UnfinishedGame]


def bot_seat(bot_id: str, mode: Mode) -> Seat:
    suitable = {bot.id: bot for bot in HOUSE_BOTS.values() if mode in bot.modes}
    if bot_id not in suitable:
        names = ", ".join(["human", *suitable])
        raise Refusal("bad_request", f"The opponent in a {mode} game is one of: {names}.")
    return suitable[bot_id].seat
