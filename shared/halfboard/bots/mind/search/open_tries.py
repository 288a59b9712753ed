"""The tries that a player's own pieces allow."""

import numpy as np

from halfboard.belief.evidence import Evidence
from halfboard.belief.population import Viewer
from halfboard.compiled.army import Army, kind_at, squares_of
from halfboard.compiled.bitboards import PAWN, PAWN_ATTACKS, UP, first
from halfboard.compiled.compiler import Ints, compiled
from halfboard.compiled.position import Position, after, targets

MOST_TRIES = 1024
_NOBODY = Army(0, 0, 0, 0, 0, 0)


@compiled
def tries_of(viewer: Viewer, sources: int, with_pawn_captures: bool) -> Ints:
    """Return them piece by piece, each as 64 times its source plus its target."""
    army, own = viewer.army, squares_of(viewer.army)
    alone = Position(army, _NOBODY, UP, viewer.rights, False)
    found, size, sources = np.empty(MOST_TRIES, np.int64), 0, sources & own
    while sources:
        source = first(sources)
        sources &= sources - 1
        squares = targets(alone, kind_at(army, source), source)
        if kind_at(army, source) == PAWN and with_pawn_captures:
            squares |= PAWN_ATTACKS[UP, source] & ~own
        while squares:
            found[size], size = source << 6 | first(squares), size + 1
            squares &= squares - 1
    return found[:size]


@compiled
def viewer_after(viewer: Viewer, move: int) -> Viewer:
    """Return the viewer at their next turn, if they make this move and lose nothing."""
    alone = Position(viewer.army, _NOBODY, UP, viewer.rights, False)
    reached = after(alone, kind_at(viewer.army, move >> 6), move >> 6, move & 63)
    return Viewer(reached.other, reached.rights, True, viewer.rules)


def open_tries(evidence: Evidence) -> Ints:
    """Return those that no call has ruled out."""
    sources = evidence.free & ~evidence.stuck
    found = tries_of(evidence.viewer, sources, evidence.most_pawn_captures > 0)
    return found[(found[:, None] != evidence.failed).all(axis=1)] if len(evidence.failed) else found
