"""What a player knew at each turn. It is built from their frames, and never sees the truth."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import chess

from halfboard.belief.belief import Belief
from halfboard.belief.boards import occupancy, whole_board
from halfboard.belief.calls import encoded
from halfboard.belief.evidence import allowing
from halfboard.belief.listener import Listener
from halfboard.belief.population import Population, Viewer
from halfboard.game.commands import Commit
from halfboard.protocol.frames import Frame
from halfboard.records.details import Details
from halfboard.records.record import Record
from halfboard.records.reenactment import reenact
from halfboard.rules.kriegspiel import is_pawn_capture
from halfboard.rules.types import COLORS, Color
from halfboard.views.board import visible_board
from halfboard.views.game import is_visible_to, view


@dataclass(frozen=True)
class Turn:
    """The moment before a move, after any failed tries."""

    frame: Frame
    population: Population
    viewer: Viewer
    move: chess.Move

    def heat(self) -> list[float]:
        """Return the chance that a hidden piece stands on each square."""
        return occupancy(self.population, self.frame)

    def sample(self, count: int) -> list[chess.Board]:
        """Return up to `count` positions that fit what the player knew. The ply is the seed."""
        rows, weights = allowing(self.population, self.viewer, encoded(self.frame, self.move))
        if not len(rows):
            return []
        drawn = random.Random(self.frame.view.ply).choices(list(rows), list(weights), k=count)
        return [board for row in drawn if (board := whole_board(row, self.frame)).is_valid()]

    def allows(self, move: chess.Move) -> bool:
        """Return whether the player was still free to try this."""
        if self.frame.must_capture_with_pawn:
            return is_pawn_capture(visible_board(self.frame), move.from_square, move.to_square)
        return self.frame.touched in (None, chess.square_name(move.from_square))


def turns_of(record: Record, details: Details) -> Iterator[Turn]:
    """Yield a turn for each move of a blind game."""
    beliefs = {color: Belief(random.Random(color)) for color in COLORS}
    listeners = {color: Listener() for color in COLORS}
    frames: dict[Color, Frame] = {}
    before = None
    for command, entry, game in reenact(record, details):
        if before and isinstance(command, Commit):
            mover = beliefs[command.by]
            if game.ply > before.ply:
                move = chess.Move.from_uci(game.moves[-1])
                yield Turn(frames[command.by], mover.population, mover.evidence.viewer, move)
            else:
                listeners[command.by].note_piece(chess.parse_square(command.source))
        for color in (color for color in COLORS if is_visible_to(color, entry)):
            frames[color] = view(game, color, 0, after=before)
            if news := listeners[color].read(frames[color]):
                beliefs[color].hear(news)
        before = game
