"""A small neural network with many inputs, of which few are not 0 at any one time.

An input is one integer: a feature's row, for an amount of 1, or what `scaled` makes of it.
"""

from importlib.resources.abc import Traversable
from typing import Annotated, NamedTuple

import numpy as np
from numba import types
from numpy.typing import NDArray

from halfboard.compiled.compiler import inlined
from halfboard.compiled.lanes import LANES, dot, lane, loaded, plus_times, rectified, zeros
from halfboard.compiled.layout import Layout

Matrix = Annotated[NDArray[np.float32], types.float32[:, ::1]]
Inputs = Annotated[NDArray[np.int32], types.int32[::1]]

_STEPS = 256


class Network(NamedTuple):
    """Two hidden layers: of a multiple of `LANES` units, and of `LANES`."""

    first: Matrix
    second: Matrix
    """Its last row is the bias."""
    third: Matrix
    """One row, which ends with the bias."""


def load_network(path: Traversable, layout: Layout) -> Network:
    with path.open("rb") as file, np.load(file) as stored:
        second, third = (stored[name].astype(np.float32) for name in ("second", "third"))
        return Network(layout.joined(stored), second, third)


@inlined
def scaled(row: int, amount: float) -> int:
    return row | int(amount * _STEPS + 0.5) - _STEPS << 16


@inlined
def row_and_amount(entry: int) -> tuple[int, np.float32]:
    return entry & 0xFFFF, np.float32((entry >> 16) + _STEPS) * np.float32(1 / _STEPS)


@inlined
def output(network: Network, inputs: Inputs, size: int) -> float:
    first, second, third = network
    width = first.shape[1]
    outer = loaded(second, width * LANES)
    for start in range(0, width, LANES):
        inner = zeros()
        for at in range(size):
            row, amount = row_and_amount(inputs[at])
            inner = plus_times(inner, loaded(first, row * width + start), amount)
        inner = rectified(inner)
        for unit in range(LANES):
            outer = plus_times(outer, loaded(second, (start + unit) * LANES), lane(inner, unit))
    return float(dot(rectified(outer), loaded(third, 0)) + third[0, LANES])
