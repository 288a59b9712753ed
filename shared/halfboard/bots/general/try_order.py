"""Choosing a try, knowing that a failed one costs no turn and tells something."""

import numpy as np

from halfboard.bots.general.outcome import ILLEGAL
from halfboard.compiled.compiler import FloatRows, Floats, Ints, compiled

_DOUBT = 0.004
"""A move that is legal in few of the positions counts as if this much more of them were poor."""
_POOR = 0.5
_NEGLIGIBLE = 0.01
_PER_TRY = 1e-3
_LONGEST = 8


@compiled
def _best_next(gains: FloatRows, left: Floats, allowed: Ints) -> int:
    best, most = -1, -np.inf
    for move in allowed:
        chance = total = 0.0
        for at in range(len(left)):
            is_legal = gains[move, at] > ILLEGAL / 2
            chance += left[at] * is_legal
            total += left[at] * gains[move, at] * is_legal
        worth = (total - _DOUBT * _POOR) / (chance + _DOUBT)
        if chance and worth > most:
            best, most = move, worth
    return best


@compiled
def _plan_worth(gains: FloatRows, weights: Floats, moves: Ints, move: int, binds: bool) -> float:
    """Make the try and, wherever it fails, the one that then looks best, and so on."""
    left, total = weights.copy(), 0.0
    everything = np.arange(len(moves))
    same_piece = everything[moves >> 6 == moves[move] >> 6]
    for _ in range(_LONGEST):
        for at in range(len(left)):
            if gains[move, at] > ILLEGAL / 2:
                total += left[at] * gains[move, at]
                left[at] = 0
        total -= _PER_TRY * left.sum()
        if left.sum() < _NEGLIGIBLE:
            break
        move = _best_next(gains, left, same_piece) if binds else -1
        move = move if move >= 0 else _best_next(gains, left, everything)
        if move < 0:
            break
    return total


@compiled
def best_try(worth: FloatRows, weights: Floats, moves: Ints, touch_move: bool) -> int:
    """Return the index of the move to try, or -1 if none is legal in any of the positions."""
    # Measure against a middling move in the same position. Otherwise a move would look good for
    # being legal only where the bot stands well anyway.
    gains = worth.copy()
    for at in range(len(weights)):
        legal = worth[:, at][worth[:, at] > ILLEGAL / 2]
        gains[:, at] -= np.median(legal) if len(legal) else 0
    best, most = -1, -np.inf
    for move in range(len(moves)):
        if gains[move].max() > ILLEGAL / 2:
            plan = _plan_worth(gains, weights, moves, move, touch_move)
            if plan > most:
                best, most = move, plan
    return best
