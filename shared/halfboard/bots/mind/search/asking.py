"""Whether to ask "any?".

One question does for many pawns' tries. But a yes binds the player to a capture that may be bad,
and the opponent hears the answer too.
"""

import numpy as np

from halfboard.bots.mind.search.situation import Situation
from halfboard.bots.mind.search.try_order import best_order
from halfboard.bots.mind.values.outcomes import where_legal
from halfboard.compiled.compiler import FloatRows, Floats, Ints

REFUSAL = 0.0005
"""In log odds: a refused try takes time, and at a table it is overheard."""


def pawn_captures_among(situation: Situation) -> Ints:
    """Return their rows."""
    moves = situation.moves
    by_pawn = situation.viewer.army.pawns >> (moves >> 6) & 1 == 1
    return np.flatnonzero(by_pawn & ((moves >> 6 ^ moves) & 7 != 0))


def is_worth_asking(situation: Situation, gains: FloatRows) -> bool:
    moves, weights = situation.moves, situation.sample.weights
    captures = pawn_captures_among(situation)
    is_yes = where_legal(gains[captures]).any(axis=0)
    if not is_yes.any():
        return False
    everything, can_move = np.arange(len(moves)), where_legal(gains).any(axis=0)
    # What the answer teaches is left out, since it teaches the opponent as much.
    asked = _worth(situation, gains, captures, weights * is_yes)
    asked += _worth(
        situation, gains, np.delete(everything, captures), weights * (can_move & ~is_yes)
    )
    return asked > _worth(situation, gains, everything, weights * can_move)


def _worth(situation: Situation, gains: FloatRows, rows: Ints, weights: Floats) -> float:
    """Return what the best order of these tries gains in the positions that have a weight."""
    if not (mass := weights.sum()):
        return 0
    gains, moves, prices = gains[rows], situation.moves[rows], situation.prices
    order = best_order(gains, weights / mass, moves, situation.viewer.rules.touch_move, prices)
    refusals = (~where_legal(gains[order.tries])).cumprod(axis=0).sum(axis=0)
    return float(
        (order.gains - REFUSAL * refusals) @ weights + mass * prices.curiosity * order.learned
    )
