"""All that is true of a game, hidden facts included. Only `view` may show it to anyone."""

from typing import Self

import chess
from msgspec import Struct
from msgspec.structs import replace

from halfboard.game.calls import StoredCall
from halfboard.game.clock import Clock
from halfboard.game.events import Attempted, InTournament, Seat, Watch
from halfboard.rules.rulebooks import Rulebook
from halfboard.rules.rulesets import Ruleset, RulesName
from halfboard.rules.types import Color, Mode, PieceType, Reason, Result, Status, color_to_move
from halfboard.rules.variant import Variant

_LONG_ABSENCE_MS = 24 * 60 * 60 * 1000


class Absence(Struct, frozen=True):
    since: int
    allowance: int

    @property
    def ends_at(self) -> int:
        return self.since + self.allowance

    def after_outage(self, began: int, ended: int) -> Self:
        """Start the countdown again, or extend it if it is so long that restarts would stall it."""
        if self.allowance <= _LONG_ABSENCE_MS:
            return replace(self, since=ended)
        return replace(self, since=min(ended, self.since + ended - began))


class Game(Struct, frozen=True, kw_only=True):
    """Immutable: `evolve` returns a new one, and never changes the board or the dicts in place."""

    id: str
    version: int = 0
    updated_at: int = 0
    """The time of the latest entry."""
    is_trimmed: bool = False
    """Whether only the archive still has the game, which then takes no more commands."""
    mode: Mode
    start_fen: str
    rated: bool = False
    public: bool = False
    rules: RulesName
    rulebook: Rulebook
    tournament: InTournament | None = None
    watch: Watch = "calls"
    invited: Seat | None = None
    """The player for whom the free seat is kept, until they take it."""
    is_declined: bool = False
    is_damaged: bool = False
    """Whether its log has lost an entry. The game then stands as it did before that one."""
    status: Status = "waiting"
    seats: dict[Color, Seat] = {}
    created_at: int
    started_at: int | None = None
    ended_at: int | None = None

    board: chess.Board
    moves: tuple[str, ...] = ()
    positions: tuple[bytes, ...]
    """Keys of the positions since the last capture or pawn move, ending with the current one."""
    check: bool
    captures: dict[Color, dict[PieceType, int]]
    touched: str | None = None
    clock: Clock | None
    first_move_due: int | None = None
    """When the side to move forfeits a tournament game, if it has yet to make a move."""
    set_up_allowances: dict[Color, int] = {}
    """How much longer each side with a self-moving board may take over that move."""
    black_has_arrived: bool = False

    calls: tuple[StoredCall, ...] = ()
    private_call_counts: dict[Color, int]
    """For each side, how many of `calls` only that side heard."""
    attempts: dict[Color, int]
    attempts_this_turn: tuple[Attempted, ...] = ()

    has_any: bool | None = None
    """The answer to this turn's "any?", once it is asked."""
    pawn_captures: int = 0
    """How many pawn captures the side to move has, under rules that announce them."""
    asked: tuple[tuple[int, int], ...] = ()
    """The ply of every "any?", and how many attempts that turn had seen."""
    tried: tuple[tuple[int, Attempted], ...] = ()
    """Every failed attempt, with its ply."""
    time_left: tuple[int, ...] = ()
    """The mover's clock after each move."""
    takebacks: int = 0
    ended_by: Color | None = None

    draw_offer: Color | None = None
    offered_draw_this_turn: frozenset[Color] = frozenset()
    away: dict[Color, Absence] = {}
    result: Result | None = None
    reason: Reason | None = None
    is_annulled: bool = False
    """Annulments have a log of their own, so only a gateway's room sets this."""
    rematch_offer: Color | None = None
    rematch_offers: dict[Color, int]
    rematch: str | None = None

    @property
    def variant(self) -> Variant:
        return self.rulebook.variant

    @property
    def ruleset(self) -> Ruleset:
        return self.rulebook.ruleset

    @property
    def ply(self) -> int:
        return len(self.moves)

    @property
    def to_move(self) -> Color:
        return color_to_move(self.board)

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "aborted")

    @property
    def is_correspondence(self) -> bool:
        return self.clock is not None and self.clock.control.is_per_move

    @property
    def is_standing_offer(self) -> bool:
        """Whether it is an invitation that stays in the lobby while its host is away."""
        is_open = self.status == "waiting" and self.public and not self.invited
        has_account = all(seat.has_account for seat in self.seats.values())
        return is_open and self.is_correspondence and has_account

    @property
    def awaits_black(self) -> bool:
        """Whether Black has yet to open a tournament game in which White has yet to move."""
        is_needed = self.tournament is not None and self.tournament.black_must_arrive
        return is_needed and not (self.is_over or self.moves or self.black_has_arrived)

    def can_allow_set_up(self, color: Color) -> bool:
        """Whether this side has yet to make a first move that is due within minutes."""
        is_hurried = self.first_move_due is not None and not self.is_correspondence
        is_ahead = self.ply == 0 or self.to_move == color
        return is_hurried and is_ahead and color not in self.set_up_allowances

    @property
    def can_abort(self) -> bool:
        return not self.is_over and self.ply < 2 and not self.tournament

    @property
    def may_ask_any(self) -> bool:
        is_allowed = self.ruleset.pawn_captures == "on_asking"
        return is_allowed and self.status == "active" and self.has_any is None

    @property
    def must_capture_with_pawn(self) -> bool:
        if not self.has_any or self.is_over:
            return False
        if not self.ruleset.one_try_frees:
            return True
        # Repeating a try that had failed before the question risks nothing, so it frees nobody.
        _, before = self.asked[-1]
        return set(self.attempts_this_turn[before:]) <= set(self.attempts_this_turn[:before])

    @property
    def is_told_no_pawn_captures(self) -> bool:
        if self.ruleset.announces_pawn_captures:
            return self.status == "active" and not self.pawn_captures
        return self.status == "active" and self.has_any is False

    def is_kept_for(self, player: str) -> bool:
        return self.invited is not None and self.invited.player == player

    def color_of(self, player: str | None) -> Color | None:
        return next((color for color, seat in self.seats.items() if seat.player == player), None)
