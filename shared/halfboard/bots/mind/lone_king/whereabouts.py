"""Where a lone king probably is, given how it has been seen to run.

Whereabouts are a chance for each style and square. A style is how keenly the king makes for the
centre, from not at all to always. Under touch-move a king that does so cannot be cornered by a
hunter who allows for every square alike.
"""

import numpy as np

from halfboard.compiled.bitboards import KING_ATTACKS, first
from halfboard.compiled.compiler import FloatRows, compiled

_KEENNESS = np.array([0, 2.5, 8])
_FROM_CENTRE = np.array([np.hypot(at % 8 - 3.5, at // 8 - 3.5) for at in range(64)])
_APPEAL = np.exp(-np.outer(_KEENNESS, _FROM_CENTRE))
_CHANGE_OF_STYLE = 0.02

STYLES = len(_KEENNESS)


@compiled
def chance_of(whereabouts: FloatRows, squares: int) -> float:
    total = 0.0
    while squares:
        for style in range(STYLES):
            total += whereabouts[style, first(squares)]
        squares &= squares - 1
    return total


@compiled
def narrowed(whereabouts: FloatRows, squares: int) -> FloatRows:
    """Return the chances given that the king is on one of these squares, none of them quite 0."""
    found = np.zeros((STYLES, 64))
    while squares:
        for style in range(STYLES):
            found[style, first(squares)] = whereabouts[style, first(squares)] + 1e-12
        squares &= squares - 1
    found /= found.sum()
    return found


@compiled
def after_step(whereabouts: FloatRows, squares: int, free: int) -> FloatRows:
    """Return the chances once the king has stepped from one of these squares to a free one."""
    found, total = np.zeros((STYLES, 64)), chance_of(whereabouts, squares)
    while squares:
        source = first(squares)
        squares &= squares - 1
        even = chance_of(whereabouts, 1 << source) / STYLES
        for style in range(STYLES):
            chance = whereabouts[style, source]
            chance += _CHANGE_OF_STYLE * (even - chance)
            appeal, exits = 0.0, KING_ATTACKS[source] & free
            while exits:
                appeal, exits = appeal + _APPEAL[style, first(exits)], exits & exits - 1
            share, exits = chance / total / appeal, KING_ATTACKS[source] & free
            while exits:
                found[style, first(exits)] += share * _APPEAL[style, first(exits)]
                exits &= exits - 1
    return found
