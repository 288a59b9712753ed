"""The log's stored format.

Events record outcomes, so replaying never asks the rules again. Names and fields here are on
users' disks: add to them, with defaults, and change none. Times are milliseconds.
"""

from typing import Literal

from msgspec import Struct, field

from halfboard.rules.kriegspiel import Direction
from halfboard.rules.rulebooks import Rulebook
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import Audience, Color, Mode, PieceType, Reason, Result, Special, TryCall

LOG_FORMAT = 3
"""Format 1 held names in its seats, and had no `has_account`. Format 2 is read as it is."""

Watch = Literal["calls", "all"]
"""What spectators get of a game with hidden pieces: what both players hear, or everything."""


class Seat(Struct, frozen=True, omit_defaults=True):
    """The server's log holds no person's `name` or `username`: `with_names` adds them."""

    player: str
    name: str = ""
    bot: str | None = None
    """The house bot that sits here, if one does."""
    username: str | None = None
    rating: int | None = None
    automated: bool = False
    """A program that plays through the public API, and says so."""
    has_account: bool = False
    is_deleted: bool = False


class TimeControl(Struct, frozen=True, omit_defaults=True):
    initial: int
    increment: int
    is_per_move: bool = False
    """Correspondence: every move has `initial` afresh, the first included."""


class InTournament(Struct, frozen=True, omit_defaults=True):
    """What makes a game part of a tournament."""

    id: str = field(name="tournament")
    first_move: int
    """How long each side may take over its first move, before it has forfeited."""
    overseer: str | None = field(default=None, name="agreed_overseer")
    """The organiser, if the terms let them see everything and they do not play.

    Format 2 has an `overseer` to whom the players never agreed, which is therefore not read.
    """
    black_must_arrive: bool = False
    """Whether Black wins by forfeit only after opening the game. Format 2 did not record that."""


class _Event(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Created(_Event, frozen=True):
    mode: Mode
    start_fen: str
    control: TimeControl | None = None
    rated: bool = False
    public: bool = False
    rules: RulesName = "table"
    rulebook: Rulebook | None = None
    """None in games of the first release."""
    tournament: InTournament | None = field(default=None, name="fixture")
    watch: Watch = "calls"
    invited: str | None = None
    """The only player who may take the free seat."""


class Seated(_Event, frozen=True):
    color: Color
    seat: Seat


class Touched(_Event, frozen=True):
    by: Color
    square: str


class Attempted(_Event, frozen=True):
    by: Color
    call: TryCall
    source: str
    target: str | None
    audience: Audience


class Moved(_Event, frozen=True):
    by: Color
    uci: str
    captured: PieceType | None = None
    special: Special | None = None
    check: bool = False
    mate: bool = False
    time_left: int | None = None
    directions: tuple[Direction, ...] = ()
    """The directions of the check, if the ruleset announces them."""


class AskedAny(_Event, frozen=True):
    by: Color
    has_any: bool


class PawnTriesCounted(_Event, frozen=True):
    color: Color
    count: int
    squares: tuple[str, ...] = ()
    """Where those pawns stand, if the ruleset announces it."""


class TookBack(_Event, frozen=True):
    by: Color
    plies: int


class DrawOffered(_Event, frozen=True):
    by: Color


class DrawDeclined(_Event, frozen=True):
    by: Color


class WentAway(_Event, frozen=True):
    color: Color
    allowance: int


class CameBack(_Event, frozen=True):
    color: Color


class Arrived(_Event, frozen=True):
    """Black has opened a tournament game, and so may win it by forfeit with no move to make."""


class SetUpAllowed(_Event, frozen=True):
    """A self-moving board has to fetch its pieces, so its player's first move may come later."""

    color: Color
    allowance: int


class OutageRepaired(_Event, frozen=True):
    """Play was impossible from `since` until this event, so that time is charged to nobody."""

    since: int


class Ended(_Event, frozen=True):
    result: Result
    reason: Reason
    by: Color


class Aborted(_Event, frozen=True):
    by: Color | None = None
    is_declined: bool = False
    is_damaged: bool = False


class RematchOffered(_Event, frozen=True):
    by: Color


class RematchDeclined(_Event, frozen=True):
    by: Color


class RematchAgreed(_Event, frozen=True):
    game: str


Event = (
    Created
    | Seated
    | Touched
    | Attempted
    | Moved
    | AskedAny
    | PawnTriesCounted
    | TookBack
    | DrawOffered
    | DrawDeclined
    | WentAway
    | CameBack
    | Arrived
    | SetUpAllowed
    | OutageRepaired
    | Ended
    | Aborted
    | RematchOffered
    | RematchDeclined
    | RematchAgreed
)


class Entry(Struct, frozen=True):
    """One message of the log: all that one command caused."""

    game: str
    version: int
    """Counts this game's entries from 1."""
    command: str | None
    """The command's id, if it has one."""
    at: int
    events: tuple[Event, ...]
    format: int = LOG_FORMAT


def is_over_by(entry: Entry) -> bool:
    """Return whether the entry ends its game, or can only come after the end."""
    after_play = Ended | Aborted | RematchOffered | RematchDeclined | RematchAgreed
    return isinstance(entry.events[-1], after_play)
