"""Putting tries in order, knowing that a refused one costs no turn and tells something.

Gains have a row for each try and a column for each position, with `ILLEGAL` where it is refused.
"""

from typing import NamedTuple

import numpy as np

from halfboard.bots.mind.values.outcomes import ILLEGAL, is_legal
from halfboard.compiled.compiler import FloatRows, Floats, Ints, compiled

LONGEST = 10
_SMALLEST_GAP = 0.02
"""A list goes on until it has a legal try for all but about this share of the positions."""


class Prices(NamedTuple):
    """In the units of the gains."""

    curiosity: float
    """What it is worth to learn a nat from the refusals."""
    doubt: float
    """What a try must gain to be listed, since one that is seldom legal is judged on little."""


class Order(NamedTuple):
    tries: Ints
    """Rows of the gains."""
    gains: Floats
    """By position, that of the first legal try, and `ILLEGAL` where none of the rows is."""
    learned: float


@compiled
def _surprise(chance: float) -> float:
    return -chance * np.log(chance) if chance > 1e-9 else 0.0


@compiled
def _best_place(
    row: Floats,
    weights: Floats,
    places: Ints,
    held: Floats,
    masses: Floats,
    size: int,
    prices: Prices,
) -> tuple[float, int]:
    """Return the most that a try gains by joining the list, and where it does so."""
    taken, gained = np.zeros(size + 1), np.zeros(size + 1)
    for at in range(len(row)):
        weight = weights[at] * is_legal(row[at])
        taken[places[at]] += weight
        gained[places[at]] += weight * (row[at] - held[at])
    most, best, gain, mass = -np.inf, 0, 0.0, 0.0
    for place in range(size, -1, -1):
        if taken[place]:
            mass += taken[place]
            lost = _surprise(masses[place]) - _surprise(masses[place] - taken[place])
            gain += gained[place] - prices.curiosity * lost
            worth = gain + prices.curiosity * _surprise(mass)
            if worth > most:
                most, best = worth, place
    return most, best


@compiled
def _worst(gains: FloatRows, rows: Ints) -> Floats:
    worst = np.full(gains.shape[1], ILLEGAL)
    for row in rows:
        for at in range(len(worst)):
            if is_legal(gains[row, at]) and (gains[row, at] < worst[at] or not is_legal(worst[at])):
                worst[at] = gains[row, at]
    return worst


@compiled
def _ordered(gains: FloatRows, weights: Floats, rows: Ints, prices: Prices) -> Order:
    """Grow a list, by putting the try that gains most wherever it does, until none gains."""
    # Where the whole list is refused, a little less than the worst try is supposed.
    held = _worst(gains, rows) - prices.doubt / _SMALLEST_GAP
    places = np.zeros(len(weights), np.int64)
    tries, masses, size = np.empty(LONGEST + 1, np.int64), np.zeros(LONGEST + 2), 0
    masses[0] = weights.sum()
    for _ in range(2 * LONGEST):
        most, best, where = prices.doubt if size else -np.inf, -1, 0
        for row in rows:
            gain, place = _best_place(gains[row], weights, places, held, masses, size, prices)
            if gain > most:
                most, best, where = gain, row, place
        if best < 0 or size == LONGEST:
            break
        masses[:] = 0
        for at in range(len(weights)):
            if places[at] >= where and is_legal(gains[best, at]):
                places[at], held[at] = where, gains[best, at]
            else:
                places[at] += places[at] >= where
            masses[places[at]] += weights[at]
        for place in range(size, where, -1):
            tries[place] = tries[place - 1]
        tries[where], size = best, size + 1
    learned, kept = 0.0, 0
    for place in range(size + 1):
        learned += _surprise(masses[place])
        if place < size and masses[place]:
            tries[kept], kept = tries[place], kept + 1
    return Order(tries[:kept], held, learned)


@compiled
def best_order(
    gains: FloatRows, weights: Floats, moves: Ints, touch_move: bool, prices: Prices
) -> Order:
    """Under touch-move the pieces are ordered, each with its own order. `moves` go by piece."""
    if not touch_move:
        return _ordered(gains, weights, np.arange(len(moves)), prices)
    by_piece, start = np.empty((len(moves), len(weights))), 0
    orders: list[Order] = []
    for end in range(1, len(moves) + 1):
        if end == len(moves) or moves[end] >> 6 != moves[start] >> 6:
            order = _ordered(gains, weights, np.arange(start, end), prices)
            for at in range(len(weights)):
                by_piece[len(orders), at] = order.gains[at] + prices.curiosity * order.learned
            orders.append(order)
            start = end
    pieces = _ordered(by_piece, weights, np.arange(len(orders)), prices)
    tries, size = np.empty(len(moves), np.int64), 0
    for piece in pieces.tries:
        for row in orders[piece].tries:
            tries[size], size = row, size + 1
    return Order(tries[:size], pieces.gains, pieces.learned)
