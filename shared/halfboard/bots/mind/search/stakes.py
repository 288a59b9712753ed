"""From log odds to chances, and to the gains by which tries are ordered."""

from typing import NamedTuple

import numpy as np

from halfboard.bots.mind.values.outcomes import ILLEGAL, is_legal
from halfboard.compiled.compiler import FloatRows, Floats, Ints, compiled

_SHARE_OF_ODDS = 0.01
"""A game that is all but over still has better and worse moves, which the odds tell apart."""


class Gains(NamedTuple):
    rows: FloatRows
    """Worths, on a scale on which a small step is about the same step in log odds."""
    slope: float
    """The worth of one unit."""


@compiled
def chance_for(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-log_odds)))


@compiled
def worth_of(log_odds: float) -> float:
    return chance_for(log_odds) + _SHARE_OF_ODDS * log_odds


@compiled
def worths_of(outcomes: Floats) -> Floats:
    return np.array([worth_of(each) if is_legal(each) else ILLEGAL for each in outcomes])


@compiled
def gains_of(outcomes: FloatRows, weights: Floats, likings: Floats) -> Gains:
    gains, slope, mass = np.full(outcomes.shape, ILLEGAL), 0.0, 1e-12
    for row in range(len(outcomes)):
        for at in range(len(weights)):
            if is_legal(outcomes[row, at]):
                odds = outcomes[row, at] + likings[row]
                chance = chance_for(odds)
                gains[row, at] = chance + _SHARE_OF_ODDS * odds
                slope, mass = slope + weights[at] * chance * (1 - chance), mass + weights[at]
    slope = slope / mass + _SHARE_OF_ODDS
    gains /= slope
    return Gains(gains, slope)


@compiled
def chance_of_tries(outcomes: FloatRows, weights: Floats, tries: Ints) -> float:
    """Return the chance of winning by the first of these tries that is legal."""
    total = mass = 0.0
    for at in range(len(weights)):
        for row in tries:
            if is_legal(outcomes[row, at]):
                total, mass = (
                    total + weights[at] * chance_for(outcomes[row, at]),
                    mass + weights[at],
                )
                break
    return total / mass if mass else 0.5
