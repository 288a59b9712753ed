"""All that `view` needs of a finished game, so that showing it takes no replay."""

import itertools
from typing import Self

from msgspec import Struct, field

from halfboard.game.calls import StoredCall
from halfboard.game.clock import Clock
from halfboard.game.events import InTournament, Seat, Watch
from halfboard.game.state import Game
from halfboard.rules.earlier_rulebooks import stored_rulebook
from halfboard.rules.rulebooks import Rulebook
from halfboard.rules.rulesets import RulesName
from halfboard.rules.types import Color, Mode, PieceType, Reason, Result


class FinalState(Struct, frozen=True, kw_only=True):
    """A stored format. Like the log, it holds no names."""

    id: str
    version: int
    is_trimmed: bool
    mode: Mode
    rules: RulesName
    start_fen: str
    rated: bool
    public: bool
    seats: dict[Color, Seat]
    created_at: int
    fen: str
    moves: tuple[str, ...]
    check: bool
    captures: dict[Color, dict[PieceType, int]]
    clock: Clock | None
    calls: list[tuple[StoredCall, int]]
    """Each call with how often it was made in a row, since failed tries repeat one call."""
    private_call_counts: dict[Color, int]
    result: Result | None
    reason: Reason | None
    rematch_offer: Color | None
    rematch_offers: dict[Color, int]
    rematch: str | None
    rulebook: Rulebook | None = None
    tournament: InTournament | None = field(default=None, name="fixture")
    watch: Watch = "calls"
    format: int = 1

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(
            rulebook=game.rulebook,
            fen=game.board.fen(),
            calls=[(call, len(list(run))) for call, run in itertools.groupby(game.calls)],
            **{name: getattr(game, name) for name in _AS_IN_GAME},
        )

    def to_game(self) -> Game:
        """Return the game without its tries and clock times, which its `Details` hold."""
        calls: list[StoredCall] = []
        for call, count in self.calls:
            calls += [call] * count
        rulebook = stored_rulebook(self.rulebook, self.mode, self.rules)
        return Game(
            status="finished",
            rulebook=rulebook,
            board=rulebook.variant.board(self.fen),
            positions=(),
            calls=tuple(calls),
            attempts={},
            **{name: getattr(self, name) for name in _AS_IN_GAME},
        )


_AS_IN_GAME = set(FinalState.__struct_fields__) - {"rulebook", "fen", "calls", "format"}
