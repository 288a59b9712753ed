"""Fitting a `Network` to examples, by Adam.

Each feature's weights are a sum of parts, most of which it shares with its neighbours in its table.
So a rare feature, such as a guarded queen under attack by a king, starts from what is known of
queens under attack.
"""

import io
import itertools
from typing import NamedTuple

import numba
import numpy as np

from halfboard.compiled.lanes import LANES
from halfboard.compiled.network import Network, row_and_amount
from halfboard.storage.files import write_atomically

quick = numba.njit(fastmath=True, error_model="numpy")


class Examples(NamedTuple):
    """The inputs of each lie between its start and the next."""

    inputs: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(cls, inputs, sizes):
        return cls(np.concatenate(inputs), np.concatenate([[0], *sizes]).cumsum())


def shared_parts(layout):
    """Return a list of parts for each feature: its own, and one for each way to group it."""
    parts, size = [[row] for row in range(layout.size)], layout.size
    for rows in layout.tables.values():
        places = np.indices(rows.shape).reshape(rows.ndim, -1)
        for more in range(min(3, rows.ndim - 1)):
            for axes in itertools.combinations(range(1, rows.ndim), more):
                shape = [rows.shape[axis] for axis in (0, *axes)]
                groups = size + np.ravel_multi_index(places[[0, *axes]], shape)
                size += np.prod(shape)
                for row, group in zip(rows.ravel(), groups, strict=True):
                    parts[row].append(group)
    return Examples.of(parts, [[len(each) for each in parts]]), size


@quick
def summed(weights, examples, chosen):
    found = np.zeros((len(chosen), weights.shape[1]), np.float32)
    for at, example in enumerate(chosen):
        for entry in examples.inputs[examples.starts[example] : examples.starts[example + 1]]:
            row, amount = row_and_amount(entry)
            for unit in range(weights.shape[1]):
                found[at, unit] += amount * weights[row, unit]
    return found


@quick
def spread(slopes, examples, chosen, rows):
    """Return the gradient of `summed`."""
    found = np.zeros((rows, slopes.shape[1]), np.float32)
    for at, example in enumerate(chosen):
        for entry in examples.inputs[examples.starts[example] : examples.starts[example + 1]]:
            row, amount = row_and_amount(entry)
            for unit in range(slopes.shape[1]):
                found[row, unit] += amount * slopes[at, unit]
    return found


@quick
def _adam(weights, slopes, means, squares, rate, decay):
    one = np.float32(1)
    for at in range(len(weights)):
        slope = slopes[at] + decay * weights[at] + np.float32(1e-12)  # clear of subnormal numbers
        means[at] += np.float32(0.1) * (slope - means[at])
        squares[at] += np.float32(0.005) * (slope * slope - squares[at])
        weights[at] -= rate * means[at] * (one / (np.sqrt(squares[at]) + np.float32(1e-5)))


class Adam:
    def __init__(self, weights):
        self.weights = weights
        self._means, self._squares = np.zeros_like(weights), np.full_like(weights, 1e-7)

    def step(self, slopes, rate, decay=0.0):
        arrays = self.weights, slopes, self._means, self._squares
        _adam(*(each.reshape(-1) for each in arrays), np.float32(rate), np.float32(decay))


class SharedWeights:
    """A row of weights for each feature of a layout. Decay draws them back to where they began."""

    def __init__(self, layout, weights):
        self._parts, size = shared_parts(layout)
        self._start, self._features = weights, np.arange(layout.size)
        self._adam = Adam(np.zeros((size, weights.shape[1]), np.float32))

    def rows(self):
        return self._start + summed(self._adam.weights, self._parts, self._features)

    def step(self, slopes, rate, decay):
        size = len(self._adam.weights)
        self._adam.step(spread(slopes, self._parts, self._features, size), rate, decay)


class Learner:
    def __init__(self, layout, network):
        self._first = SharedWeights(layout, network.first)
        self._second, self._third = Adam(network.second.copy()), Adam(network.third.copy())

    def network(self):
        return Network(self._first.rows(), self._second.weights.copy(), self._third.weights.copy())

    def step(self, examples, chosen, slope_of_loss, rate, decay=0.0):
        """`slope_of_loss` takes the outputs for the chosen examples."""
        first, second, third = network = self.network()
        inner, outer, outputs = layers(network, examples, chosen)
        errors = (slope_of_loss(outputs) / len(chosen)).astype(np.float32)
        at_outer = errors[:, None] * third[:, :-1] * (outer > 0)
        at_inner = at_outer @ second[:-1].T * (inner > 0)
        self._first.step(spread(at_inner, examples, chosen, len(first)), rate, decay)
        self._second.step(np.vstack([inner.T @ at_outer, at_outer.sum(axis=0)]), rate, decay / 4)
        self._third.step(np.append(errors @ outer, errors.sum()), rate, decay / 4)


def layers(network, examples, chosen):
    first, second, third = network
    inner = np.maximum(summed(first, examples, chosen), 0)
    outer = np.maximum(inner @ second[:-1] + second[-1], 0)
    return inner, outer, outer @ third[0, :-1] + third[0, -1]


def random_network(layout, width, rng, spread_of_first):
    shapes = (layout.size, width), (width + 1, LANES), (1, LANES + 1)
    spreads = spread_of_first, width**-0.5, LANES**-0.5
    drawn = (rng.normal(0, each, shape) for each, shape in zip(spreads, shapes, strict=True))
    return Network(*(each.astype(np.float32) for each in drawn))


def save(path, layout, network):
    first, second, third = network
    upper = {"second": second.astype(np.float16), "third": third.astype(np.float16)}
    save_arrays(path, layout.split(first) | upper)


def save_arrays(path, arrays):
    """A bot that starts meanwhile must not find half a file."""
    content = io.BytesIO()
    np.savez_compressed(content, **arrays)
    write_atomically(path, content.getvalue())
    path.chmod(0o644)
