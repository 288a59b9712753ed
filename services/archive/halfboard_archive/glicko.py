"""Glicko-2, by the steps and the letters of Mark Glickman's "Example of the Glicko-2 system"."""

import math
from collections.abc import Iterable
from typing import NamedTuple

SCALE = 173.7178
"""Rating points in one unit of the system's own scale."""
TAU = 0.5
"""How fast a volatility may change."""
TOLERANCE = 1e-6


class Rating(NamedTuple):
    rating: float
    deviation: float
    volatility: float


def after_idling(own: Rating, periods: int, max_deviation: float) -> Rating:
    grown = math.hypot(own.deviation, SCALE * own.volatility * math.sqrt(periods))
    return own._replace(deviation=min(grown, max_deviation))


def after_games(own: Rating, games: Iterable[tuple[Rating, float]]) -> Rating:
    """Rate one period, from each game's opponent and score. It needs at least one game."""
    information = surprise = 0.0
    for other, score in games:
        g = 1 / math.sqrt(1 + 3 * (other.deviation / SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(g * (other.rating - own.rating) / SCALE))
        information += g**2 * expected * (1 - expected)
        surprise += g * (score - expected)
    phi, v = own.deviation / SCALE, 1 / information
    volatility = _new_volatility(own.volatility, phi**2 + v, v * surprise)
    phi = (1 / (phi**2 + volatility**2) + information) ** -0.5
    return Rating(own.rating + SCALE * phi**2 * surprise, SCALE * phi, volatility)


def _new_volatility(sigma: float, variance: float, delta: float) -> float:
    """Step 5: find the root of `f` by the Illinois method. `variance` is φ² + v."""
    start, excess = math.log(sigma**2), delta**2 - variance

    def f(x: float) -> float:
        grown = math.exp(x)
        return grown * (excess - grown) / (2 * (variance + grown) ** 2) - (x - start) / TAU**2

    # The paper steps down by τ until f is positive, which takes one step for any τ up to 2.
    a, b = start, math.log(excess) if excess > 0 else start - TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return math.exp(b / 2)
