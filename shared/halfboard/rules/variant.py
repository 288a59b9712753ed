"""A variant: how the pieces move, and what ends a game."""

from typing import Literal, NamedTuple

import chess
from msgspec import Struct

from halfboard.rules.endings import can_move, claimable_draw, could_mate, has_only_lone_minors
from halfboard.rules.fog import FogBoard
from halfboard.rules.types import DRAW, Reason, Result, color_to_move, opponent, win_for

MOVE_LIMIT_PLIES = 2000
"""Where neither repetition nor fifty moves draw, this does, so that every game ends."""


class Ending(NamedTuple):
    result: Result
    reason: Reason


class Variant(Struct, frozen=True, rename="camel", gc=False):
    """A stored format: a new switch needs a default that leaves earlier games as they were."""

    has_check: bool
    """If false, a king may be left under attack, and taking it wins."""
    draws: Literal["claimed", "automatic", "move_limit", "never"]
    """How repetition and fifty moves draw. With `move_limit` they do not, but a lone minor piece
    on each side does. With `never`, bare material does not draw either."""
    stalemate_loses: bool

    def board(self, fen: str = chess.STARTING_FEN) -> chess.Board:
        return chess.Board(fen) if self.has_check else FogBoard(fen)

    def ending(self, board: chess.Board, occurrences: int, ply: int = 0) -> Ending | None:
        """Return how a position that has arisen so often, `ply` moves in, ends the game unasked."""
        if not can_move(board):
            return self._without_a_move(board)
        reason = self._draw(board, occurrences, ply)
        return Ending(DRAW, reason) if reason else None

    def could_win(self, board: chess.Board, color: chess.Color) -> bool:
        """Return whether this side wins, and does not only draw, if the other one forfeits."""
        return not self.has_check or could_mate(board, color)

    def _without_a_move(self, board: chess.Board) -> Ending:
        win = win_for(opponent(color_to_move(board)))
        if board.is_variant_loss():
            return Ending(win, "king_captured")
        if board.is_check():
            return Ending(win, "checkmate")
        return Ending(win if self.stalemate_loses else DRAW, "stalemate")

    def _draw(self, board: chess.Board, occurrences: int, ply: int) -> Reason | None:
        if self.draws == "never":
            return None
        if not board.pawns and board.is_insufficient_material():
            return "insufficient"
        if self.draws == "move_limit":
            if has_only_lone_minors(board):
                return "insufficient"
            return "move_limit" if ply >= MOVE_LIMIT_PLIES else None
        if self.draws == "automatic":
            return claimable_draw(board, occurrences)
        if occurrences >= 5:
            return "fivefold"
        return "seventyfive" if board.halfmove_clock >= 150 else None


STANDARD = Variant(has_check=True, draws="claimed", stalemate_loses=False)
UNSEEN = Variant(has_check=True, draws="automatic", stalemate_loses=False)
"""A player who cannot see the position cannot claim a draw, so the moderator calls it."""
NO_REPETITION_RULE = Variant(has_check=True, draws="move_limit", stalemate_loses=False)
"""Berkeley's: a position may recur while what the players know of it moves on."""
STALEMATE_LOSES = Variant(has_check=True, draws="automatic", stalemate_loses=True)
FOG_OF_WAR = Variant(has_check=False, draws="automatic", stalemate_loses=False)
