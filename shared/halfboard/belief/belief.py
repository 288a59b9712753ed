"""Keeping a population of positions up to date with one player's news."""

import random

import chess
import numpy as np

from halfboard.belief.evidence import UNTOLD, Evidence, OwnMove, after_own_move, fitting
from halfboard.belief.habits import Exposure, load_preferences
from halfboard.belief.hidden_move import HeardMove, candidates, reached_by
from halfboard.belief.news import Joined, News
from halfboard.belief.population import Population, merged, thinned
from halfboard.belief.repair import made_to_fit, neighbours, with_one_taken
from halfboard.compiled.army import Army
from halfboard.compiled.bitboards import BETWEEN, KING, signed
from halfboard.compiled.compiler import Floats

POSITIONS = 4000
FEW = 0.1
"""When less than this share of the positions fits, new ones are sought."""
NEW_POSITIONS_WORTH = 12
"""Together, the new ones weigh as much as so many of those that still fit."""
EDITS = (1, 2, 4, 8, 16, 48)
LAST_ATTEMPTS = 8
MOVES_REMEMBERED = 3
"""For so long a piece that captured, and has stayed, counts as known to the hidden side."""
SPARE = 1.3
"""More positions are made than are kept, since some turn out to be the same."""

_CASTLING_ROOKS = signed(chess.BB_A8 | chess.BB_H8)
_LONE_KING_MOVES = 64 * 8


class Belief:
    population: Population
    evidence: Evidence
    """These two are set by the first news."""

    def __init__(self, rng: random.Random, positions: int = POSITIONS) -> None:
        self.positions = positions
        self.exposure = Exposure(0, 0)
        self.share_kept = 1.0
        """How likely this turn's refusals and answers were."""
        self._rng = rng
        self._captures: list[int] = []
        self._is_complete = True
        """Whether every position that fits the calls is there."""
        self._full_size = 1

    @property
    def is_lone_king(self) -> bool:
        return not self.population.rows[0, :KING].any()

    @property
    def habits(self) -> Floats:
        return load_preferences(self.evidence.viewer.rules.has_check)

    def hear(self, news: News) -> None:
        event, evidence = news
        self.share_kept = self.share_kept if event is None else 1.0
        match event:
            case Joined():
                self._start_over(event, evidence)
            case OwnMove():
                self._follow_own_move(event, evidence)
            case HeardMove():
                self._follow_hidden_move(event, evidence)
            case None:
                evidence = evidence._replace(taken_up=self.evidence.taken_up)
                kept = fitting(self.population, evidence)
                self.share_kept *= kept.weights.sum()
                self._keep(evidence, kept, self.population)

    def _follow_own_move(self, move: OwnMove, evidence: Evidence) -> None:
        before = self.population
        reached = after_own_move(before, self.evidence.viewer, move)
        if move.victims:
            square = move.target if move.victim_square == UNTOLD else move.victim_square
            before = with_one_taken(before, move.victims, square, self._seed())
        path = int(BETWEEN[move.source, move.target]) | signed(1 << move.source)
        evidence = evidence._replace(clear=evidence.clear | path)
        self._keep(evidence, fitting(reached, evidence), before)
        if move.victims and self.is_lone_king and not self._is_complete:
            self._suppose_king_anywhere()
        self._note_exposure(move)

    def _note_exposure(self, move: OwnMove) -> None:
        just_now, lately = signed(1 << move.target) if move.victims else 0, 0
        earlier = [each & ~signed(1 << move.source) for each in self._captures]
        self._captures = [just_now, *earlier[:MOVES_REMEMBERED]]
        for each in self._captures:
            lately |= each
        self.exposure = Exposure(just_now, lately)

    def _follow_hidden_move(self, heard: HeardMove, evidence: Evidence) -> None:
        before, viewer, lost = self.population, self.evidence.viewer, heard.captured
        if not viewer.rights & lost >> 8:  # but for en passant, the taker stands there
            evidence = evidence._replace(taken_up=evidence.taken_up | lost & ~evidence.clear)
        moves = candidates(before, viewer, heard, self.exposure, self.habits)
        wanted = int(SPARE * self._capacity)
        reached, is_all = reached_by(moves, before, viewer, evidence, wanted, self._rng.random())
        self._is_complete &= is_all
        self._keep(evidence, merged(reached), before)
        self._full_size = len(self.population.rows)

    def _start_over(self, joined: Joined, evidence: Evidence) -> None:
        hidden = joined.hidden
        rights = _CASTLING_ROOKS & hidden.rooks if hidden.king == 1 << chess.E8 else 0
        rows = np.array([[*hidden, rights, 0]], np.int64)
        self._is_complete, self._full_size, self.evidence = joined.ply == 0, 1, evidence
        self.exposure, self._captures = Exposure(0, 0), []
        if self._is_complete:
            self.population = Population(rows, np.ones(1))
            return
        start = Population(rows.repeat(self.positions, axis=0), np.ones(self.positions))
        for kinds in joined.taken:
            start = with_one_taken(start, kinds, self._rng.choice(chess.SQUARES), self._seed())
        self.population = start
        self._keep(evidence, merged(self._neighbours(start, min(joined.ply, EDITS[-1]))), start)
        if self.is_lone_king:
            self._suppose_king_anywhere()

    @property
    def _capacity(self) -> int:
        return max(self.positions, _LONE_KING_MOVES * self.is_lone_king)

    def _keep(self, evidence: Evidence, kept: Population, old: Population) -> None:
        """Keep the positions that fit and, if they are few, add some near the old ones."""
        self.evidence = evidence
        size = len(kept.rows)
        if size == 0 or (size < FEW * self._full_size and not self._is_complete):
            kept, self._is_complete = self._replenished(kept, old), False
        self._is_complete &= size <= self._capacity
        self.population = thinned(kept, self._capacity, self._rng.random())

    def _replenished(self, kept: Population, old: Population) -> Population:
        parts = [Population(kept.rows, kept.weights / kept.weights.sum() * _effective_size(kept))]
        found = 0
        for edits in (*EDITS, *[EDITS[-1]] * LAST_ATTEMPTS):
            new = self._neighbours(old, edits)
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

    def _neighbours(self, old: Population, edits: int) -> Population:
        return neighbours(old, self.evidence, edits, self._capacity, self._seed())

    def _suppose_king_anywhere(self) -> None:
        """A mate must allow for every square, however unlikely."""
        rows = np.array([[*Army(0, 0, 0, 0, 0, signed(1 << at)), 0, 0] for at in chess.SQUARES])
        self.population = fitting(Population(rows, np.ones(len(rows))), self.evidence)
        self._is_complete = True

    def _seed(self) -> int:
        return self._rng.getrandbits(32)


def _effective_size(population: Population) -> float:
    weights = population.weights
    return float(weights.sum() ** 2 / (weights @ weights)) if len(weights) else 0
