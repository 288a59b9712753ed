"""Captures on one square, played out by two sides who cannot see what guards it."""

import numpy as np

from halfboard.compiled.army import Army, attackers
from halfboard.compiled.bitboards import DOWN, KINDS, KING, UP, count, first
from halfboard.compiled.compiler import compiled

VALUES = np.array([1.0, 3.0, 3.0, 4.8, 9.0, 60.0])
RECAPTURED = 0.95
RASHNESS = 0.6
"""How often a side recaptures although it loses by it."""
NO_CAPTURE = -1000.0
DEEPEST = 4


@compiled
def _cheapest(army: Army, pieces: int) -> tuple[int, int]:
    for kind in range(KINDS):
        if army[kind] & pieces:
            return kind, first(army[kind] & pieces)
    return -1, -1


@compiled
def loss_on(square: int, value: float, own: Army, hidden: Army, occupied: int, sees: bool) -> float:
    """Return the net loss if the hidden side takes the piece there, or `NO_CAPTURE`."""
    # Scalars, since an array would be allocated on each of millions of calls.
    first_loss = first_gain = second_loss = second_gain = NO_CAPTURE
    for depth in range(DEEPEST):
        taker, other = (own, hidden) if depth % 2 else (hidden, own)
        direction = UP if depth % 2 else DOWN
        kind, source = _cheapest(taker, attackers(taker, direction, square, occupied))
        if kind < 0:
            break
        occupied &= ~(1 << source)
        if kind == KING and not sees and attackers(other, 1 - direction, square, occupied):
            break
        if depth == 0:
            first_loss = value
        elif depth == 1:
            first_gain = value
        elif depth == 2:
            second_loss = value
        else:
            second_gain = value
        value = VALUES[kind]
    answer = 0.0
    for taken in (second_gain, second_loss, first_gain):
        if taken != NO_CAPTURE:
            net = taken - answer
            answer = RECAPTURED * (net if net > 0 else RASHNESS * net)
    return NO_CAPTURE if first_loss == NO_CAPTURE else first_loss - answer


@compiled
def material(army: Army) -> float:
    total = 0.0
    for kind in range(KING):
        total += VALUES[kind] * count(army[kind])
    return total
