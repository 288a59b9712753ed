"""The General bot: it weighs each try in a sample of the positions that may be true."""

import random
from typing import NamedTuple

import chess
import numpy as np

from halfboard.belief.positions.calls import encoded, own_square
from halfboard.belief.positions.population import thinned
from halfboard.belief.positions.position_tracker import PositionTracker
from halfboard.bots.bot import Bot
from halfboard.bots.from_frame import seconds_for_move, tries
from halfboard.bots.general.lone_king.hunter import Hunter
from halfboard.bots.general.outcome import outcomes
from halfboard.bots.general.placement import placements
from halfboard.bots.general.situation import assess
from halfboard.bots.general.try_order import best_try
from halfboard.bots.general.weights import Weights
from halfboard.bots.recon.history import History
from halfboard.compiled.compiler import Floats
from halfboard.protocol.frames import Frame
from halfboard.rules.advance import advanced
from halfboard.views.board import visible_board

OPENING_PLIES = 8
IDLE_MOVES_ALLOWED = 12
DRAW_WELCOME_BELOW = -0.3
MOVES_A_PAWN = 4
"""Against a lone king, costs are in moves and not in pawns."""


class Effort(NamedTuple):
    seconds: float
    """The time for a move that it needs, with a wide margin."""
    positions: int
    sample: int
    widths: tuple[int, ...]


class General(Bot):
    """Its effort is counted in positions, not time, so a seed gives the same game anywhere."""

    weights = Weights()
    efforts: tuple[Effort, ...] = (
        Effort(1.0, 8000, 1500, (8, 3)),
        Effort(0.1, 4000, 400, (4,)),
        Effort(0, 1000, 100, ()),
    )

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self.tracker = PositionTracker(rng)
        self._hunter = Hunter(self.tracker)
        self._history = History()
        self._interest = np.zeros(64)
        self._effort = self.efforts[0]
        self._ply = -1
        self._likings: dict[chess.Move, float] = {}
        self._tried: list[chess.Move] = []

    def observe(self, frame: Frame) -> None:
        if frame.truth:
            return
        is_new_turn, is_own_turn = frame.view.ply != self._ply, frame.view.to_move == frame.you
        if is_own_turn:
            self._effort = next(it for it in self.efforts if seconds_for_move(frame) >= it.seconds)
        self.tracker.positions = self._effort.positions
        self.tracker.observe(frame)
        self._history.observe(frame, _own_pieces(visible_board(frame), frame))
        if is_new_turn:
            self._ply, self._tried, self._likings = frame.view.ply, [], {}
        if is_new_turn and not is_own_turn:
            self._after_own_move(frame)

    def choose(self, frame: Frame) -> chess.Move:
        if frame.truth:
            raise ValueError("this bot plays only blind chess and Fog of War")
        moves = [move for move in tries(frame) if move.promotion in (None, chess.QUEEN)]
        moves = [move for move in moves if move not in self._tried] or moves
        if self.tracker.is_lone_king and frame.variant.has_check:
            move = self._against_lone_king(frame, moves)
        else:
            move = self._against_pieces(frame, moves)
        self._tried.append(move)
        self.tracker.note_piece(move.from_square)
        return move

    def _after_own_move(self, frame: Frame) -> None:
        self._interest *= self.weights.memory
        if frame.view.last_move:
            target = own_square(frame, chess.Move.from_uci(frame.view.last_move).to_square)
            self._interest[target] = self.weights.interest * bool(self.tracker.last_capture)
        if self.tracker.is_lone_king:
            self._hunter.before_king_moves()

    def _against_lone_king(self, frame: Frame, moves: list[chess.Move]) -> chess.Move:
        costs = self._hunter.costs(frame, self._effort.widths)
        total = np.array([costs.get(encoded(frame, move), np.inf) for move in moves])
        return moves[np.argmin(total - MOVES_A_PAWN * self._liking_for(frame, moves, lead=1))]

    def _against_pieces(self, frame: Frame, moves: list[chess.Move]) -> chess.Move:
        viewer = self.tracker.evidence.viewer
        sample = thinned(self.tracker.population, self._effort.sample, self.rng.getrandbits(32))
        situation = assess(
            frame.variant, viewer.army, sample, self.weights, self._interest, self._urgency
        )
        codes = np.array([encoded(frame, move) for move in moves])
        anywhere = placements(sample, viewer, codes, situation)
        anywhere += self._liking_for(frame, moves, situation.lead)
        worth = outcomes(sample, viewer, codes, situation) + anywhere[:, None]
        best = best_try(worth, sample.weights, codes, frame.ruleset.touch_move)
        return moves[best] if best >= 0 else self.rng.choice(moves)

    @property
    def _urgency(self) -> float:
        return max(0, self._history.idle_moves - IDLE_MOVES_ALLOWED) / 25

    def _liking_for(self, frame: Frame, moves: list[chess.Move], lead: float) -> Floats:
        """Return noise, so that no line repeats, and a push away from the automatic draws."""
        board, weights = visible_board(frame), self.weights
        spread = weights.opening_noise if frame.view.ply < OPENING_PLIES else weights.noise
        for move in (move for move in moves if move not in self._likings):
            visits = self._history.visits(_own_pieces(advanced(board, move), frame))
            is_pawn = board.piece_type_at(move.from_square) == chess.PAWN
            progress = self._urgency * is_pawn - weights.repetition * visits**2
            self._likings[move] = self.rng.gauss(0, spread) + progress * (lead > DRAW_WELCOME_BELOW)
        return np.array([self._likings[move] for move in moves])


def _own_pieces(board: chess.Board, frame: Frame) -> dict[chess.Square, chess.PieceType]:
    pieces = board.piece_map(mask=board.occupied_co[frame.you == "w"])
    return {square: piece.piece_type for square, piece in pieces.items()}
