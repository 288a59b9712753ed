"""A small network that estimates the moves to mate with king and rook against an unseen king.

No simple rule finds the way: progress takes long manoeuvres, and under touch-move every probe with
the king has a price. `python -m bench.rook_mate` trains it, by value iteration.
"""

from functools import cache
from importlib.resources import files
from typing import Annotated, NamedTuple

import numpy as np
from numba import types
from numpy.typing import NDArray

from halfboard.bots.general.lone_king.whereabouts import STYLES, chance_of
from halfboard.compiled.compiler import FloatRows, Floats, Ints, compiled

Matrix = Annotated[NDArray[np.float32], types.float32[:, ::1]]

MOVES_A_UNIT = 10
_OFFSETS = 15 * 15
_PLACES = 64 + 2 * _OFFSETS
_KING, _ROOK, _ROOK_FROM_KING, _TOUCHED, _STYLE, _POSSIBLE, _LIKELY, INPUTS = (
    int(each) for each in np.cumsum([0, 64, 64, _OFFSETS, 2, STYLES, _PLACES, _PLACES])
)
_MOST_ACTIVE = 4 + STYLES + 6 * 64


class Network(NamedTuple):
    """The first layer needs no bias. The last row of each other layer is its bias."""

    first: Matrix
    second: Matrix
    third: Matrix


@cache
def load_network() -> Network:
    with files(__package__).joinpath("rook_mate.npz").open("rb") as file, np.load(file) as layers:
        return Network(*(layers[name].astype(np.float32) for name in Network._fields))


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
def inputs_for(
    king: int, rook: int, whereabouts: FloatRows, is_touched: bool
) -> tuple[Ints, Floats]:
    """Return the inputs that are not 0, and their values."""
    own, rook = _turned(king, king), _turned(rook, king)
    active, values = np.empty(_MOST_ACTIVE, np.int64), np.ones(_MOST_ACTIVE)
    active[0], active[1] = _KING + own, _ROOK + rook
    active[2], active[3] = _ROOK_FROM_KING + _offset(rook, own), _TOUCHED + is_touched
    size = 4
    for style in range(STYLES):
        active[size], values[size] = _STYLE + style, whereabouts[style].sum()
        size += 1
    for at in range(64):
        chance, square = chance_of(whereabouts, 1 << at), _turned(at, king)
        # A square that is only possible still forbids leaving the rook beside it.
        for start, value in (
            (_POSSIBLE, 0.5 * (chance > 0)),
            (_LIKELY, 2 * chance * (chance > 0.01)),
        ):
            if value:
                active[size] = start + square
                active[size + 1] = start + 64 + _offset(square, own)
                active[size + 2] = start + 64 + _OFFSETS + _offset(square, rook)
                values[size : size + 3] = value
                size += 3
    return active[:size], values[:size]


@compiled
def moves_to_mate(
    network: Network, king: int, rook: int, whereabouts: FloatRows, is_touched: bool
) -> float:
    embedding, second, third = network
    inner = np.zeros(embedding.shape[1], np.float32)
    active, values = inputs_for(king, rook, whereabouts, is_touched)
    for each in range(len(active)):
        row, value = embedding[active[each]], np.float32(values[each])
        for unit in range(len(inner)):
            inner[unit] += value * row[unit]
    outer = second[-1].copy()
    for each in range(len(inner)):
        if inner[each] > 0:
            for unit in range(len(outer)):
                outer[unit] += inner[each] * second[each, unit]
    total = third[-1, 0]
    for each in range(len(outer)):
        total += max(outer[each], 0) * third[each, 0]
    return max(1.0, MOVES_A_UNIT * float(total))
