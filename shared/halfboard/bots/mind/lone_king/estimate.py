"""How far a state is from mate, roughly in moves, without looking ahead."""

import numpy as np

from halfboard.bots.mind.lone_king.answers import ANY_PIECE, Hunt, State, unattacked
from halfboard.bots.mind.lone_king.moves_to_mate import moves_to_mate
from halfboard.compiled.army import Army, squares_of
from halfboard.compiled.bitboards import (
    AHEAD,
    DARK_SQUARES,
    UP,
    around,
    count,
    distance,
    first,
    flooded,
)
from halfboard.compiled.compiler import compiled

_WITH_A_QUEEN = 0.6
_WITH_A_SECOND = 0.8
_WITHOUT_A_MAJOR_PIECE = 20
_CENTRALITY = np.array(
    [2 * min(f, r) + max(f, r) for r in (0, 1, 2, 3, 3, 2, 1, 0) for f in (0, 1, 2, 3, 3, 2, 1, 0)]
)


@compiled
def _to_mate_with_major_pieces(state: State, hunt: Hunt) -> float:
    """A queen can do all that a rook can, and other pieces only help."""
    army, kings, whereabouts, movable = state
    least, pieces = np.inf, army.queens or army.rooks
    while pieces:
        rook = Army(0, 0, 0, pieces & -pieces, 0, army.king)
        moves = moves_to_mate(hunt.networks.rook, rook, kings, whereabouts, movable != ANY_PIECE)
        least, pieces = min(least, moves), pieces & pieces - 1
    has_second = count(army.queens | army.rooks) > 1
    return least * (_WITH_A_QUEEN if army.queens else 1) * (_WITH_A_SECOND if has_second else 1)


@compiled
def _to_promote(army: Army, kings: int) -> float:
    """Count the best pawn's steps, and the king's to where it guards the square ahead."""
    least, pawns, guarded = np.inf, army.pawns, ~unattacked(army)
    while pawns:
        pawn = first(pawns)
        path = AHEAD[UP, pawn]
        escort = distance(first(army.king), min(pawn + 16, 56 + (pawn & 7)))
        contested = count(path & ~guarded & (around(kings) | kings))
        cost = 3 * count(path) + 0.7 * escort + 0.5 * contested + 2 * (path & squares_of(army) != 0)
        least, pawns = min(least, cost), pawns & pawns - 1
    return least


@compiled
def _to_confine(army: Army, kings: int) -> float:
    region = flooded(kings, unattacked(army) & ~squares_of(army))
    farthest, central, squares = 0, 0, kings
    while squares:
        farthest = max(farthest, distance(first(army.king), first(squares)))
        central = max(central, _CENTRALITY[first(squares)])
        squares &= squares - 1
    return 0.3 * (count(region) + 0.4 * count(kings) + 1.5 * farthest + central)


@compiled
def estimate(state: State, hunt: Hunt) -> float:
    army = state.army
    if army.queens | army.rooks:
        return _to_mate_with_major_pieces(state, hunt)
    if army.pawns:
        return _WITHOUT_A_MAJOR_PIECE + _to_promote(army, state.kings) + 0.02 * count(state.kings)
    dark, light = army.bishops & DARK_SQUARES, army.bishops & ~DARK_SQUARES
    if dark and light:
        pair = Army(0, 0, dark & -dark | light & -light, 0, 0, army.king)
        return moves_to_mate(hunt.networks.bishops, pair, state.kings, state.whereabouts, False)
    return _WITHOUT_A_MAJOR_PIECE + _to_confine(army, state.kings)
