"""A run of captures on one square. Each is called, so even blind players see it through."""

import numpy as np

from halfboard.compiled.army import Army, attackers, squares_of
from halfboard.compiled.bitboards import KINDS
from halfboard.compiled.compiler import compiled

PAWNS_WORTH = np.array([1, 3, 3, 5, 9, 50])
"""A rough scale for features, of which the network learns the meaning."""


@compiled
def exchange(square: int, kind: int, taker: Army, owner: Army, direction: int) -> int:
    """Return what the taker gains by capturing, if each side then stops when that suits it."""
    occupied, standing = squares_of(taker) | squares_of(owner), PAWNS_WORTH[kind]
    gain, least, most, sign = 0, -100, 100, 1
    while True:
        pieces = attackers(taker, direction, square, occupied)
        if not pieces:
            break
        for cheapest in range(KINDS):
            if taker[cheapest] & pieces:
                pieces &= taker[cheapest]
                gain, standing = gain + sign * standing, PAWNS_WORTH[cheapest]
                break
        if sign > 0:
            most = min(most, max(gain, least))
        else:
            least = max(least, min(gain, most))
        if least == most:
            break
        occupied ^= pieces & -pieces
        taker, owner, direction, sign = owner, taker, 1 - direction, -sign
    return max(least, min(most, gain))
