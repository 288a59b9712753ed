"""The advised tries against the player's, on positions that did not choose the advice."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from halfboard.bots.mind.search.asking import pawn_captures_among
from halfboard.bots.mind.search.lookahead import TRUST, changes_after
from halfboard.bots.mind.search.situation import Situation
from halfboard.bots.mind.search.stakes import gains_of
from halfboard.bots.mind.search.try_order import best_order
from halfboard.bots.mind.values.outcomes import where_legal
from halfboard.compiled.compiler import Floats, Ints

OVERHEARD = 0.001
"""The price of a refusal that the opponent hears. It is a token, which only parts equal plans."""
MAIN_SHARE = 0.04
"""A try matters if it is the one that is made in this share of the positions."""
MOST_FOLLOWED = 3
_STANDARD_ERRORS = 1.645
_LEAST_MARGIN = 0.01
"""Even where the position is known, its value is not."""
_LONG_SHOT = 0.25
_WORTH_A_MENTION = 0.003
_ALL_BUT_SURE = 0.95


class Course(NamedTuple):
    """How a list of tries turns out, by position."""

    rows: Ints
    """The try that is made, as a row of the situation."""
    refusals: Ints


class Loss(NamedTuple):
    mean: float
    margin: float


class Comparison:
    def __init__(self, situation: Situation, *, is_overheard: bool) -> None:
        self.situation = situation
        self._is_legal = where_legal(situation.odds)
        self.weights: Floats = situation.sample.weights * self._is_legal.any(axis=0)
        self._price = OVERHEARD * is_overheard
        self._chances = 1 / (1 + np.exp(-situation.odds.clip(-20, 20)))
        self._gains = gains_of(situation.odds, self.weights, np.zeros(len(situation.moves)))
        means = (
            self._chances * self._is_legal @ self.weights / (self._is_legal @ self.weights + 1e-9)
        )
        self._by_worth: list[int] = np.argsort(-means, kind="stable").tolist()

    def rows_of(self, tries: Sequence[int]) -> list[int]:
        rows = {move: row for row, move in enumerate(self.situation.moves.tolist())}
        return [rows[move] for move in tries if move in rows]

    def after_touching(self, source: int, first: Sequence[int]) -> list[int]:
        """Return `first`, and then the piece's other moves in the best order that is left."""
        refused = self.weights * ~self._is_legal[list(first)].any(axis=0)
        rows = np.flatnonzero(self.situation.moves >> 6 == source)
        return [*first, *self._best_order(rows, refused), *rows.tolist()]

    def after_asking(self) -> tuple[list[int], list[int]]:
        """Return the pawns' captures that are worth trying, in order, and all of them."""
        rows = pawn_captures_among(self.situation)
        is_yes = self._is_legal[rows].any(axis=0)
        return self._best_order(rows, self.weights * is_yes), rows.tolist()

    def course_of(self, rows: Sequence[int]) -> Course:
        """Where the listed tries run out, the others follow by their worth."""
        order = list(dict.fromkeys([*rows, *self._by_worth]))
        if self.situation.viewer.rules.touch_move:
            sources = (self.situation.moves >> 6).tolist()
            pieces = list(dict.fromkeys(sources[row] for row in order))
            order.sort(key=lambda row: pieces.index(sources[row]))
        places = self._is_legal[order].argmax(axis=0)
        return Course(np.array(order)[places], places)

    def shares_in(self, course: Course) -> Floats:
        """Return, by row, the share of the positions in which that try is the move."""
        return np.bincount(course.rows, self.weights, len(self._by_worth)).astype(float)

    def main_rows(self, course: Course) -> list[int]:
        shares = self.shares_in(course)
        likeliest = np.argsort(-shares, kind="stable")[:MOST_FOLLOWED].tolist()
        return [row for row in likeliest if shares[row] >= MAIN_SHARE]

    def chance_of(self, course: Course) -> float:
        return float(self._worths(course) @ self.weights)

    def loss(self, advised: Course, played: Course, lookahead_seed: int | None) -> Loss:
        """Without a seed, only the values straight after the move are compared."""
        gaps = self._worths(advised) - self._worths(played)
        if lookahead_seed is not None and (advised.rows != played.rows).any():
            changes = np.full(self._chances.shape, np.nan)
            for row in {*self.main_rows(advised), *self.main_rows(played)}:
                changes[row] = changes_after(self.situation, row, lookahead_seed, self._gains.slope)
            each = np.arange(len(gaps))
            gaps += TRUST * np.nan_to_num(changes[advised.rows, each] - changes[played.rows, each])
        mean = float(gaps @ self.weights)
        error = float(np.sqrt((gaps - mean) ** 2 @ self.weights**2))
        return Loss(min(1.0, max(0.0, mean)), max(_LEAST_MARGIN, _STANDARD_ERRORS * error))

    def shortened(self, rows: Sequence[int]) -> list[int]:
        """Drop the long shots that gain next to nothing, and what is hardly ever reached."""
        kept = list(rows)
        for row in rows[:-1]:
            course, without = self.course_of(kept), [each for each in kept if each != row]
            gain = self.chance_of(course) - self.chance_of(self.course_of(without))
            if self.shares_in(course)[row] < _LONG_SHOT and gain < _WORTH_A_MENTION:
                kept = without
        covered = self.shares_in(self.course_of(kept))[kept].cumsum()
        return kept[: int(np.searchsorted(covered, _ALL_BUT_SURE)) + 1]

    def _worths(self, course: Course) -> Floats:
        chances: Floats = self._chances[course.rows, np.arange(len(course.rows))]
        return chances - self._price * course.refusals

    def _best_order(self, rows: Ints, weights: Floats) -> list[int]:
        if not (len(rows) and weights.any()):
            return []
        moves, prices = self.situation.moves[rows], self.situation.prices
        order = best_order(self._gains.rows[rows], weights / weights.sum(), moves, False, prices)
        return [int(row) for row in rows[order.tries]]
