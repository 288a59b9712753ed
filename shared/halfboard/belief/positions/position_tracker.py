"""Keeping a population of positions up to date with one player's frames."""

import random
from collections import Counter

import chess
import numpy as np

from halfboard.belief.positions import calls
from halfboard.belief.positions.evidence import UNTOLD, Evidence, after_own_move, fitting
from halfboard.belief.positions.habits import load_preferences
from halfboard.belief.positions.hidden_move import after_hidden_move
from halfboard.belief.positions.population import Population, army_in, merged, thinned
from halfboard.belief.positions.repair import made_to_fit, neighbours, with_one_taken
from halfboard.compiled.army import Army, squares_of
from halfboard.compiled.bitboards import BETWEEN, count, signed
from halfboard.protocol.frames import Announcement, Frame

POSITIONS = 4000
FEW = 0.04
"""When less than this share of the positions fits, new ones are sought."""
NEW_POSITIONS_WORTH = 12
"""Together, the new ones weigh as much as so many of those that still fit."""
EDITS = (1, 2, 4, 8, 16, 48)
LAST_ATTEMPTS = 8

_PREFERENCES = load_preferences()
_CASTLING_ROOKS = signed(chess.BB_A8 | chess.BB_H8)


class PositionTracker:
    """It reads the frames of a live blind or fog game, and ignores all others."""

    population: Population
    evidence: Evidence
    """These two are set once the first frame has been observed."""

    def __init__(self, rng: random.Random, positions: int = POSITIONS) -> None:
        self.positions = positions
        self.last_capture = 0
        """The square on which the viewer's last move captured, as a bitboard."""
        self._rng = rng
        self._last: Frame | None = None
        self._calls: list[Announcement] = []
        self._next_call = 0
        self._tried: chess.Square | None = None
        self._stuck = 0
        self._is_complete = True
        """Whether every position that fits the calls is there."""
        self._full_size = 1

    @property
    def is_lone_king(self) -> bool:
        return count(squares_of(army_in(self.population.rows, 0))) == 1

    def note_piece(self, square: chess.Square) -> None:
        """Say which piece the player is trying, since `wont_help` does not name it."""
        self._tried = square

    def observe(self, frame: Frame) -> None:
        if frame.truth:
            return
        last, self._last = self._last, frame
        heard = [call for call in frame.announcements if call.n >= self._next_call]
        self._next_call += len(heard)
        if last and frame.view.ply == last.view.ply:
            self._calls += heard
            self._follow_tries(frame, heard)
            return
        self._calls, self._stuck = [it for it in heard if it.ply >= frame.view.ply - 1], 0
        if last is None or frame.view.ply > last.view.ply + 1:
            self._start_over(frame)
        elif last.view.to_move == frame.you:
            self._follow_own_move(last, frame)
        else:
            self._follow_hidden_move(frame)

    def _follow_tries(self, frame: Frame, heard: list[Announcement]) -> None:
        is_stuck = any(it.text == "wont_help" and it.by == frame.you for it in heard)
        if is_stuck and self._tried is not None:
            self._stuck |= signed(1 << calls.own_square(frame, self._tried))
        if heard or frame.touched:
            evidence = calls.evidence_in(frame, self._calls, self._stuck)
            evidence = evidence._replace(taken_up=self.evidence.taken_up)
            self._keep(frame, evidence, self.population, self.population)

    def _follow_own_move(self, last: Frame, frame: Frame) -> None:
        move, before = calls.own_move(last, frame, self._calls), self.population
        reached = after_own_move(before, self.evidence.viewer, move)
        evidence = calls.evidence_in(frame, self._calls)
        if move.victims:
            square = move.target if move.victim_square == UNTOLD else move.victim_square
            before = with_one_taken(before, move.victims, square, self._seed())
        self.last_capture = signed(1 << move.target) if move.victims else 0
        path = int(BETWEEN[move.source, move.target]) | signed(1 << move.source)
        evidence = evidence._replace(clear=evidence.clear | path)
        self._keep(frame, evidence, reached, before)
        if move.victims and self.is_lone_king and not self._is_complete:
            self._suppose_king_anywhere()

    def _follow_hidden_move(self, frame: Frame) -> None:
        viewer, evidence = self.evidence.viewer, calls.evidence_in(frame, self._calls)
        lost = squares_of(viewer.army) & ~squares_of(evidence.viewer.army)
        heard = calls.heard_move(frame, self._calls, lost, self.last_capture)
        reached = after_hidden_move(self.population, viewer, heard, _PREFERENCES)
        if not viewer.rights & lost >> 8:  # but for en passant, the taker stands there
            evidence = evidence._replace(taken_up=evidence.taken_up | lost & ~evidence.clear)
        self._keep(frame, evidence, reached, self.population)
        self._full_size = len(self.population.rows)

    def _start_over(self, frame: Frame) -> None:
        """Build the population from one `joined` frame: the start, the tally and the last calls."""
        hidden = calls.starting_armies(frame)[1]
        rights = _CASTLING_ROOKS & hidden.rooks if hidden.king == 1 << chess.E8 else 0
        rows = np.array([[*hidden, rights]], np.int64)
        self._is_complete, self._full_size = frame.view.ply == 0, 1
        evidence = calls.evidence_in(frame, self._calls)
        if self._is_complete:
            self.population, self.evidence = Population(rows, np.ones(1)), evidence
            return
        start = Population(rows.repeat(self.positions, axis=0), np.ones(self.positions))
        for name in Counter(frame.captures.by_you).elements():
            square = self._rng.choice(chess.SQUARES)
            start = with_one_taken(start, calls.KINDS_TALLIED_AS[name], square, self._seed())
        self.population, self.evidence = start, evidence
        found = self._neighbours(frame, start, min(frame.view.ply, EDITS[-1]))
        self._keep(frame, evidence, found, start)

    def _keep(self, frame: Frame, evidence: Evidence, reached: Population, old: Population) -> None:
        """Keep the positions reached that fit and, if they are few, add some near the old ones."""
        self.evidence = evidence
        kept = merged(fitting(reached, evidence))
        size = len(kept.rows)
        if size == 0 or (size < FEW * self._full_size and not self._is_complete):
            kept, self._is_complete = self._replenished(frame, kept, old), False
        self._is_complete &= size <= self.positions
        self.population = thinned(kept, self.positions, self._seed())

    def _replenished(self, frame: Frame, kept: Population, old: Population) -> Population:
        parts = [Population(kept.rows, kept.weights / kept.weights.sum() * _effective_size(kept))]
        found = 0
        for edits in (*EDITS, *[EDITS[-1]] * LAST_ATTEMPTS):
            new = self._neighbours(frame, old, edits)
            found += len(new.rows)
            parts.append(Population(new.rows, new.weights * NEW_POSITIONS_WORTH))
            if found >= FEW * self.positions or (edits == EDITS[-1] and found + len(kept.rows)):
                break
        if not found + len(kept.rows):
            # As after an underpromotion, which no position here allows for.
            return made_to_fit(old, self.evidence, self._seed())
        weights = [parts[0].weights, *(part.weights / found for part in parts[1:])]
        return merged(
            Population(np.concatenate([it.rows for it in parts]), np.concatenate(weights))
        )

    def _neighbours(self, frame: Frame, old: Population, edits: int) -> Population:
        unsure = calls.unsure_kinds(frame)
        return neighbours(old, self.evidence, edits, unsure, self.positions, self._seed())

    def _suppose_king_anywhere(self) -> None:
        """A mate must allow for every square, however unlikely."""
        rows = np.array([[*Army(0, 0, 0, 0, 0, signed(1 << at)), 0] for at in chess.SQUARES])
        self.population = fitting(Population(rows, np.ones(len(rows))), self.evidence)
        self._is_complete = True

    def _seed(self) -> int:
        return self._rng.getrandbits(32)


def _effective_size(population: Population) -> float:
    weights = population.weights
    return float(weights.sum() ** 2 / (weights @ weights)) if len(weights) else 0
