"""Networks that estimate the moves to mate an unseen king, with a rook or with two bishops.

No simple rule finds the way: progress takes long manoeuvres, and under touch-move every probe with
the king has a price. `python -m bench.training` trains them, by value iteration.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from halfboard.bots.mind.lone_king.whereabouts import STYLES, chance_of
from halfboard.compiled.army import Army, covered_by, squares_of
from halfboard.compiled.bitboards import UP, count, first, flooded
from halfboard.compiled.compiler import FloatRows, compiled
from halfboard.compiled.layout import Layout
from halfboard.compiled.network import Inputs, Network, load_network, output, scaled

MOVES_A_UNIT = 10
MOST_INPUTS = 16 + 8 * 64

LAYOUT = Layout()
_OFFSETS = 15 * 15
_LIKELY = 1
_KING = LAYOUT.table("king", 64)
_PIECE = LAYOUT.table("piece", 2, 64)
_PIECE_FROM_KING = LAYOUT.table("piece from king", 2, _OFFSETS)
_PIECE_FROM_PIECE = LAYOUT.table("piece from piece", _OFFSETS)
_TOUCHED = LAYOUT.table("touched", 2)
_STYLE = LAYOUT.table("style", STYLES)
_QUARRY = LAYOUT.table("quarry", 2, 64)
_QUARRY_FROM_KING = LAYOUT.table("quarry from king", 2, _OFFSETS)
_QUARRY_FROM_PIECE = LAYOUT.table("quarry from piece", 2, 2, _OFFSETS)
_SQUARES = LAYOUT.table("squares", 16)
_ROOM = LAYOUT.table("room", 16)


class Networks(NamedTuple):
    rook: Network
    bishops: Network


@cache
def load_networks() -> Networks:
    folder = files(__package__)
    return Networks(*(load_network(folder / f"{name}.npz", LAYOUT) for name in Networks._fields))


@compiled
def _turned(square: int, king: int) -> int:
    """Apply the symmetry that brings the bot's king into the triangle a1, d1, d4."""
    flip = (7 if king & 4 else 0) | (56 if king & 32 else 0)
    square, king = square ^ flip, king ^ flip
    return (square & 7) << 3 | square >> 3 if king >> 3 > king & 7 else square


@compiled
def _offset(square: int, origin: int) -> int:
    return 15 * ((square >> 3) - (origin >> 3) + 7) + (square & 7) - (origin & 7) + 7


@compiled
def _scale(squares: int) -> int:
    return min(15, int(2 * np.sqrt(count(squares))))


@compiled
def describe(army: Army, kings: int, whereabouts: FloatRows, touched: bool, inputs: Inputs) -> int:
    """Write the inputs for a king with one rook or two bishops, and return their number."""
    king, men = first(army.king), army.rooks | army.bishops
    own, one, pieces = _turned(king, king), _turned(first(men), king), count(men)
    other = _turned(first(men & men - 1), king) if pieces > 1 else one
    if (one ^ one >> 3) & 1:  # the dark-squared bishop comes first
        one, other = other, one
    free = ~covered_by(army, UP, squares_of(army)) & ~squares_of(army)
    inputs[0], inputs[1] = _KING[own], _TOUCHED[int(touched)]
    inputs[2], inputs[3] = _SQUARES[_scale(kings)], _ROOM[_scale(flooded(kings, free))]
    inputs[4], size = _PIECE_FROM_PIECE[_offset(other, one)], 5
    for which in range(pieces):
        piece = other if which else one
        inputs[size] = _PIECE[which, piece]
        inputs[size + 1] = _PIECE_FROM_KING[which, _offset(piece, own)]
        size += 2
    for style in range(STYLES):
        inputs[size] = scaled(_STYLE[style], whereabouts[style].sum())
        size += 1
    while kings:
        chance, square = chance_of(whereabouts, kings & -kings), _turned(first(kings), king)
        kings &= kings - 1
        # A square that is only possible still forbids leaving a piece beside it.
        for sense in range(1 + (chance > 0.01)):
            amount = 2 * chance if sense == _LIKELY else 0.5
            inputs[size] = scaled(_QUARRY[sense, square], amount)
            inputs[size + 1] = scaled(_QUARRY_FROM_KING[sense, _offset(square, own)], amount)
            inputs[size + 2] = scaled(_QUARRY_FROM_PIECE[sense, 0, _offset(square, one)], amount)
            inputs[size + 3] = scaled(_QUARRY_FROM_PIECE[sense, 1, _offset(square, other)], amount)
            size += 2 + pieces
    return size


@compiled
def moves_to_mate(
    network: Network, army: Army, kings: int, whereabouts: FloatRows, touched: bool
) -> float:
    inputs = np.empty(MOST_INPUTS, np.int32)
    size = describe(army, kings, whereabouts, touched, inputs)
    return max(1.0, MOVES_A_UNIT * output(network, inputs, size))
