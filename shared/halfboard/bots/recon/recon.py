"""The Recon and Scout bots: choosing a try from the belief."""

import random
from itertools import groupby

import chess

from halfboard.belief.belief_tracker import BeliefTracker
from halfboard.bots.bot import Bot
from halfboard.bots.from_frame import seconds_for_move, tries
from halfboard.bots.recon.evaluation import MoveEvaluator
from halfboard.bots.recon.history import History
from halfboard.bots.recon.lone_king import LoneKingSearch
from halfboard.bots.recon.try_planner import TryPlanner
from halfboard.protocol.frames import Frame

SECONDS_FOR_EACH_DEPTH = 0.3


class Recon(Bot):
    """Its search is limited by moves, not time, so a seed gives the same game on any machine."""

    noise = 0.02
    """The standard deviation, in pawns, of the error added to each piece's worth."""
    search_widths: tuple[int, ...] = (5, 3)

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self.tracker = BeliefTracker()
        self._history = History()
        self._ply = -1
        self._tried: list[chess.Move] = []

    def observe(self, frame: Frame) -> None:
        self.tracker.observe(frame)
        if frame.truth is None:
            self._history.observe(frame, self.tracker.belief.own)
        if frame.view.ply != self._ply:
            self._ply, self._tried = frame.view.ply, []

    def choose(self, frame: Frame) -> chess.Move:
        if frame.truth:
            raise ValueError("this bot plays only blind chess")
        moves = self._untried(frame)
        is_lone_king = self.tracker.belief.is_lone_king
        move = (
            self._choose_against_lone_king(frame, moves)
            if is_lone_king
            else self._choose_against_pieces(frame, moves)
        )
        self._tried.append(move)
        self.tracker.note_try(move)
        return move

    def _untried(self, frame: Frame) -> list[chess.Move]:
        # Under touch-move, a failed try that left no piece touched means that its piece cannot
        # move.
        is_told = frame.ruleset.touch_move and not frame.touched
        stuck = {move.from_square for move in self._tried if is_told}
        moves = tries(frame)
        fresh = [
            move for move in moves if move not in self._tried and move.from_square not in stuck
        ]
        return fresh or moves

    def _choose_against_pieces(self, frame: Frame, moves: list[chess.Move]) -> chess.Move:
        belief = self.tracker.belief
        evaluator = MoveEvaluator(belief, self._history)
        planner = TryPlanner(belief, evaluator, self._tried, in_check=frame.view.check)
        plans = [planner.plan(list(own)) for _, own in groupby(moves, lambda m: m.from_square)]
        return max(plans, key=lambda plan: plan.worth + self.rng.gauss(0, self.noise)).first_try

    def _choose_against_lone_king(self, frame: Frame, moves: list[chess.Move]) -> chess.Move:
        belief = self.tracker.belief
        king_squares = sum(
            1 << square for square, chance in enumerate(belief.king.chances) if chance
        )
        depth = int(min(len(self.search_widths), seconds_for_move(frame) / SECONDS_FOR_EACH_DEPTH))
        self.rng.shuffle(moves)
        search = LoneKingSearch(not belief.color, self._history, self.search_widths[:depth])
        return search.choose(belief.own, king_squares, moves)


class Scout(Recon):
    """Has the same belief as Recon, but adds more noise and does not search ahead."""

    noise = 1.0
    search_widths = ()
