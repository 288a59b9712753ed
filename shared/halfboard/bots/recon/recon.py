"""Recon's turn, from its frames to a try."""

import random
from itertools import groupby

import chess

from halfboard.belief.tracker import Tracker
from halfboard.bots.bot import Bot
from halfboard.bots.recon.appraisal import Appraisal
from halfboard.bots.recon.history import History
from halfboard.bots.recon.hunt import Hunt
from halfboard.bots.recon.touch import Planner
from halfboard.bots.sight import seconds_for_move, tries
from halfboard.protocol.frames import Frame
from halfboard.rules.rulesets import RULESETS

SECONDS_FOR_EACH_DEPTH = 0.3


class Recon(Bot):
    """Its effort is a count of moves searched, so a seed gives the same game on any machine."""

    whim = 0.02
    """The standard deviation, in pawns, of the error added to each piece's worth."""
    hunt_widths: tuple[int, ...] = (5, 3)

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self.tracker = Tracker()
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
        move = self._hunt(frame, moves) if is_lone_king else self._fight(frame, moves)
        self._tried.append(move)
        self.tracker.note_try(move)
        return move

    def _untried(self, frame: Frame) -> list[chess.Move]:
        # A try that failed and touched nothing was told that its piece cannot move at all.
        is_told = RULESETS[frame.rules].touch_move and not frame.touched
        stuck = {move.from_square for move in self._tried if is_told}
        moves = tries(frame)
        fresh = [
            move for move in moves if move not in self._tried and move.from_square not in stuck
        ]
        return fresh or moves

    def _fight(self, frame: Frame, moves: list[chess.Move]) -> chess.Move:
        belief = self.tracker.belief
        appraisal = Appraisal(belief, self._history)
        planner = Planner(belief, appraisal, self._tried, in_check=frame.view.check)
        plans = [planner.plan(list(own)) for _, own in groupby(moves, lambda m: m.from_square)]
        return max(plans, key=lambda plan: plan.worth + self.rng.gauss(0, self.whim)).first_try

    def _hunt(self, frame: Frame, moves: list[chess.Move]) -> chess.Move:
        belief = self.tracker.belief
        hideouts = sum(1 << square for square, chance in enumerate(belief.king.chances) if chance)
        depth = int(min(len(self.hunt_widths), seconds_for_move(frame) / SECONDS_FOR_EACH_DEPTH))
        self.rng.shuffle(moves)
        hunt = Hunt(not belief.color, self._history, self.hunt_widths[:depth])
        return hunt.choose(belief.own, hideouts, moves)


class Scout(Recon):
    """Knows all that Recon does, and is slapdash about using it."""

    whim = 1.0
    hunt_widths = ()
