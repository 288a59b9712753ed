"""What the mover knows in one turn, as far as it bears on the value of every move."""

from typing import NamedTuple

import numpy as np

from halfboard.belief.population import Population, Viewer, army_in
from halfboard.belief.rules import Rules
from halfboard.bots.mind.values.exchange import PAWNS_WORTH
from halfboard.compiled.army import covered_by, squares_of
from halfboard.compiled.bitboards import DOWN, KINDS, KING, KNIGHT, PAWN, first, has
from halfboard.compiled.compiler import FloatRows, Floats, compiled

DOUBTS = 4

_RUNNER = np.array([0, 2.6, 1.2, 0.5, 0.15, 0.05, 0, 0])
"""What it adds to a hidden pawn's worth to stand on each rank."""
_EACH_FURTHER_MOVE = 0.6
_FURTHER_MOVES = np.array([0, 3, 3, 3, 2, 7])
_STRAIGHT, _DIAGONAL = [(0, 1), (1, 0)], [(1, 1), (-1, 1)]
_STEPS = [*_STRAIGHT, *_DIAGONAL, (1, 2), (-1, 2), (2, 1), (-2, 1)]
_STEPS_OF = np.array([(0, 0), (4, 8), (2, 4), (0, 2), (0, 4), (0, 4)])
_NEXT = np.array(
    [
        [at + df + 8 * dr if 0 <= at % 8 + df < 8 and at // 8 + dr < 8 else -1 for at in range(64)]
        for df, dr in _STEPS
    ]
)


class Known(NamedTuple):
    """The squares on which one side expects the other's pieces. Each set holds the next."""

    possibly: int
    probably: int
    likely: int
    surely: int


class Outlook(NamedTuple):
    rules: Rules
    known: Known
    """Of the hidden pieces."""
    aims: FloatRows
    """By kind and square, the best capture to hope for from there in a few moves, in pawns."""
    exposed: int
    """The mover's pieces that have lately captured where they stand."""
    idle_moves: int
    king_doubt: int
    doubt: int


@compiled
def _best_in_reach(kind: int, worth: Floats, vacancy: Floats) -> Floats:
    best, slides = np.zeros(64), kind not in (KNIGHT, KING)
    rising, falling = np.empty(64), np.empty(64)
    for step in range(_STEPS_OF[kind, 0], _STEPS_OF[kind, 1]):
        following = _NEXT[step]
        rising.fill(0)
        falling.fill(0)
        for low in range(64):
            if following[low] >= 0:
                falling[following[low]] = max(worth[low], slides * vacancy[low] * falling[low])
        for at in range(63, -1, -1):
            high = following[at]
            if high >= 0:
                rising[at] = max(worth[high], slides * vacancy[high] * rising[high])
            best[at] = max(best[at], rising[at], falling[at])
    return best


@compiled
def _aims(gains: FloatRows, guarded: Floats, vacancy: Floats) -> FloatRows:
    """`gains` has a row for the hidden pieces that are not guarded, and one for those that are."""
    aims, worth = np.zeros((KINDS, 64)), np.empty(64)
    for kind in range(KNIGHT, KINDS):
        for _ in range(_FURTHER_MOVES[kind]):
            for at in range(64):
                prize = gains[0, at]
                if kind != KING:
                    prize += gains[1, at] - guarded[at] * PAWNS_WORTH[kind]
                worth[at] = max(prize, _EACH_FURTHER_MOVE * aims[kind, at] + min(prize, 0))
            best = _best_in_reach(kind, worth, vacancy)
            for at in range(64):
                aims[kind, at] = best[at]
    return aims


@compiled
def _above(chances: Floats, least: float) -> int:
    squares = 0
    for at in range(64):
        squares |= (chances[at] >= least) << at
    return squares


@compiled
def outlook_of(sample: Population, viewer: Viewer, exposed: int, idle_moves: int) -> Outlook:
    gains, guarded, taken_up, king = np.zeros((2, 64)), np.zeros(64), np.zeros(64), np.zeros(64)
    for at in range(len(sample.rows)):
        hidden, chance = army_in(sample.rows, at), sample.weights[at]
        covered = covered_by(hidden, DOWN, squares_of(hidden) | squares_of(viewer.army))
        king[first(hidden.king)] += chance
        for kind in range(KINDS):
            pieces = hidden[kind]
            while pieces:
                square = first(pieces)
                pieces &= pieces - 1
                taken_up[square] += chance
                if kind != KING:
                    worth = PAWNS_WORTH[kind] + _RUNNER[square >> 3] * (kind == PAWN)
                    gains[int(has(covered, square)), square] += chance * worth
                    guarded[square] += chance * has(covered, square)
    vacancy, on_king, in_doubt, men = np.empty(64), 0.0, 0.0, 0.0
    for at in range(64):
        vacancy[at] = 0 if has(viewer.army.pawns, at) else 1 - taken_up[at]
        on_king, men = on_king + king[at] ** 2, men + taken_up[at]
        in_doubt += taken_up[at] * (1 - taken_up[at])
    return Outlook(
        viewer.rules,
        Known(
            _above(taken_up, 0.1),
            _above(taken_up, 0.25),
            _above(taken_up, 0.5),
            _above(taken_up, 0.8),
        ),
        _aims(gains, guarded, vacancy),
        exposed,
        idle_moves,
        (on_king < 0.6) + (on_king < 0.25) + (on_king < 0.1),
        min(DOUBTS - 1, int(5 * in_doubt / men)),
    )
