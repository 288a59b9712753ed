"""From the chance that a plan seems to have, to the share of such games that are won.

A plan is scored on the positions that chose it, under a belief that is surer than it should be.
So a small lead is partly imagined, while a large one is real.
"""

import numpy as np
from numpy.typing import ArrayLike

from halfboard.compiled.compiler import Floats

WEIGHTS = np.array([1.31, -0.45, -0.21])
"""Of the terms. `python -m bench.mind` prints those that fit its games between equals."""
FADING_MOVES = 50, 75
"""Where fifty moves do not draw, a lead that brings nothing for so long fades to a draw."""
_LEAST = 1e-6


def log_odds_of(chance: ArrayLike) -> Floats:
    bounded: Floats = np.clip(np.asarray(chance, float), _LEAST, 1 - _LEAST)
    return np.log(bounded / (1 - bounded))


def terms_of(chance: ArrayLike) -> Floats:
    odds = log_odds_of(chance)
    return np.stack([odds, np.tanh(odds), np.ones_like(odds)], axis=-1)


def calibrated(chance: float, idle_moves: int = 0) -> float:
    fitted = 1 / (1 + np.exp(-terms_of(chance) @ WEIGHTS))
    return float(np.interp(idle_moves, FADING_MOVES, [fitted, 0.5]))
