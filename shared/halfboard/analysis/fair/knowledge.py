"""What a player knew at each turn. It is built from their frames, and never sees the truth."""

import copy
import random
from collections.abc import Iterator
from dataclasses import dataclass

import chess

from halfboard.belief.belief import Belief
from halfboard.belief.sampling import sample_position
from halfboard.belief.tracker import BeliefTracker
from halfboard.game.commands import Commit
from halfboard.protocol.frames import Announcement, Frame
from halfboard.records.details import Details
from halfboard.records.record import Record
from halfboard.records.reenactment import reenact
from halfboard.rules.kriegspiel import check_directions, is_pawn_capture, pawn_capture_sources
from halfboard.rules.types import COLORS, Color
from halfboard.views.board import visible_board
from halfboard.views.game import is_visible_to, view

DRAWS_A_SAMPLE = 20


@dataclass(frozen=True)
class Turn:
    """The moment before a move, after any failed tries."""

    frame: Frame
    belief: Belief
    move: chess.Move
    failed: tuple[chess.Move, ...]
    heard: tuple[Announcement, ...]
    """The calls heard since the opponent's move, that move's included."""

    def heat(self) -> list[float]:
        """Return the chance that a hidden piece stands on each square."""
        rows = (piece.chances for piece in self.belief.pieces)
        return [min(1, sum(chances)) for chances in zip(*rows, strict=True)]

    def sample(self, count: int) -> list[chess.Board]:
        """Return up to `count` positions that fit what the player knew. The ply is the seed."""
        rng, seen = random.Random(self.frame.view.ply), visible_board(self.frame)
        fitting: list[chess.Board] = []
        for _ in range(count * DRAWS_A_SAMPLE):
            board = sample_position(self.belief, seen, self.frame.view.check, rng)
            if board is None or len(fitting) == count:
                break
            if self._fits(board):
                fitting.append(board)
        return fitting

    def allows(self, move: chess.Move) -> bool:
        """Return whether the player was still free to try this."""
        if self.frame.must_capture_with_pawn:
            return is_pawn_capture(visible_board(self.frame), move.from_square, move.to_square)
        return self.frame.touched in (None, chess.square_name(move.from_square))

    def _fits(self, board: chess.Board) -> bool:
        """Check a sample against this turn's calls, since the belief treats pieces singly."""
        if not board.is_legal(self.move) or any(map(board.is_legal, self.failed)):
            return False
        sources = pawn_capture_sources(board)
        if sources and self.frame.cannot_capture_with_pawn:
            return False
        return all(
            said.directions in ((), check_directions(board))
            and said.count in (None, len(sources))
            and said.squares in ((), tuple(dict.fromkeys(sources)))
            and (said.text != "has_any" or sources)
            for said in self.heard
        )


class _Player:
    def __init__(self) -> None:
        self.tracker = BeliefTracker()
        self.failed: list[chess.Move] = []
        self.heard: list[Announcement] = []
        self.frame: Frame | None = None

    def observe(self, frame: Frame) -> None:
        if self.frame and self.frame.view.ply != frame.view.ply:
            self.failed, self.heard = [], []
        self.frame = frame
        self.heard += frame.announcements
        self.tracker.observe(frame)


def turns_of(record: Record, details: Details) -> Iterator[Turn]:
    """Yield a turn for each move of a blind game."""
    players: dict[Color, _Player] = {color: _Player() for color in COLORS}
    before = None
    for command, entry, game in reenact(record, details):
        if before and isinstance(command, Commit) and command.target:
            mover = players[command.by]
            if game.ply > before.ply and mover.frame:
                move, belief = (
                    chess.Move.from_uci(game.moves[-1]),
                    copy.deepcopy(mover.tracker.belief),
                )
                yield Turn(mover.frame, belief, move, tuple(mover.failed), tuple(mover.heard))
            else:
                squares = map(chess.parse_square, (command.source, command.target))
                mover.failed.append(chess.Move(next(squares), next(squares)))
                mover.tracker.note_try(mover.failed[-1])
        for color in (color for color in COLORS if is_visible_to(color, entry)):
            players[color].observe(view(game, color, 0, after=before))
        before = game
