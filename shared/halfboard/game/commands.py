"""What can be asked of a game. Squares and positions in here have been validated."""

from typing import Literal, Self, cast

from msgspec import Struct

from halfboard.game.events import InTournament, Seat, TimeControl, Watch
from halfboard.rules.rulebooks import Rulebook
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import Color, Mode, Promotion

Action = Literal[
    "resign",
    "abort",
    "ask_any",
    "takeback",
    "offer_draw",
    "accept_draw",
    "decline_draw",
    "claim_draw",
    "offer_rematch",
    "decline_rematch",
]


class _Command(Struct, frozen=True, tag=True):
    pass


class Create(_Command, frozen=True):
    mode: Mode
    start_fen: str
    control: TimeControl | None
    seats: dict[Color, Seat]
    rated: bool = False
    public: bool = False
    rules: RulesName = "table"
    rulebook: Rulebook | None = None
    """If given, these rules replace today's, so that a stored game can be played again."""
    tournament: InTournament | None = None
    watch: Watch = "calls"
    invited: str | None = None


class Join(_Command, frozen=True):
    seat: Seat


class Decline(_Command, frozen=True):
    player: str


class Commit(_Command, frozen=True):
    by: Color
    source: str
    target: str | None = None
    promotion: Promotion | None = None
    ply: int | None = None
    """If given, the command is refused unless exactly this many moves have been made."""

    @classmethod
    def of(cls, by: Color, uci: str) -> Self:
        return cls(by, uci[:2], uci[2:4], cast(Promotion, uci[4:]) or None)


class Act(_Command, frozen=True):
    """Any action of a player other than a touch or a try."""

    by: Color
    action: Action
    ply: int | None = None
    """As for `Commit`."""


class UpdatePresence(_Command, frozen=True):
    """Report who is disconnected. The newly absent have `allowance` milliseconds to return."""

    absent: frozenset[Color]
    allowance: int


class Arrive(_Command, frozen=True):
    """Report that Black has connected."""


class SetUpBoard(_Command, frozen=True):
    """Report that a player's self-moving board has opened the game."""

    by: Color


class RepairOutage(_Command, frozen=True):
    since: int


class ReportLoss(_Command, frozen=True):
    """Report that an entry which was once read is no longer in the game's log."""

    version: int | None = None
    """If given, the report holds only while the log ends there."""


Command = (
    Create
    | Join
    | Decline
    | Commit
    | Act
    | UpdatePresence
    | Arrive
    | SetUpBoard
    | RepairOutage
    | ReportLoss
)
