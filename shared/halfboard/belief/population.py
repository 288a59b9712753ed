"""The hidden side's possible placements, with their chances."""

from typing import NamedTuple

import numpy as np

from halfboard.belief.rules import Rules
from halfboard.compiled.army import Army
from halfboard.compiled.bitboards import KINDS, UP, first
from halfboard.compiled.compiler import FloatRows, Floats, IntRows, compiled
from halfboard.compiled.position import Position

RIGHTS, LAST_MOVE, COLUMNS = range(KINDS, KINDS + 3)


class Population(NamedTuple):
    rows: IntRows
    """In each row the hidden army, the rights, and its last move or 0."""
    weights: Floats


class Viewer(NamedTuple):
    """What all the positions share."""

    army: Army
    rights: int
    is_to_move: bool
    rules: Rules


@compiled
def with_room_for(size: int) -> Population:
    return Population(np.empty((size, COLUMNS), np.int64), np.empty(size))


@compiled
def army_in(rows: IntRows, at: int) -> Army:
    return Army(rows[at, 0], rows[at, 1], rows[at, 2], rows[at, 3], rows[at, 4], rows[at, 5])


@compiled
def store(rows: IntRows, at: int, army: Army, rights: int, last_move: int) -> None:
    for kind in range(KINDS):
        rows[at, kind] = army[kind]
    rows[at, RIGHTS], rows[at, LAST_MOVE] = rights, last_move


@compiled
def copy_row(source: IntRows, at: int, target: IntRows, to: int) -> None:
    for column in range(COLUMNS):
        target[to, column] = source[at, column]


@compiled
def position_of(viewer: Viewer, hidden: Army, rights: int) -> Position:
    rights |= viewer.rights
    if viewer.is_to_move:
        return Position(viewer.army, hidden, UP, rights, viewer.rules.has_check)
    return Position(hidden, viewer.army, 1 - UP, rights, viewer.rules.has_check)


@compiled
def position_in(rows: IntRows, at: int, viewer: Viewer) -> Position:
    return position_of(viewer, army_in(rows, at), rows[at, RIGHTS])


@compiled
def merged(population: Population) -> Population:
    """Return each position once, with the sum of its weights."""
    rows, weights = population
    mask = (2 << int(np.log2(2 * len(rows) + 1))) - 1
    slots, keys = np.full(mask + 1, -1, np.int32), np.empty(len(rows), np.int64)
    distinct, size = with_room_for(len(rows)), 0
    for at in range(len(rows)):
        key = 0
        for column in range(LAST_MOVE):
            key = (key ^ rows[at, column]) * 0x2545F4914F6CDD1D
            key ^= key >> 29 & (1 << 35) - 1
        slot = key & mask
        while slots[slot] >= 0 and keys[slots[slot]] != key:
            slot = slot + 1 & mask
        if slots[slot] < 0:
            slots[slot], keys[size], distinct.weights[size] = size, key, 0
            size += 1
        if weights[at] >= distinct.weights[slots[slot]]:  # for the likelier last move
            copy_row(rows, at, distinct.rows, slots[slot])
        distinct.weights[slots[slot]] += weights[at]
    return Population(distinct.rows[:size], distinct.weights[:size])


@compiled
def thinned(population: Population, wanted: int, luck: float) -> Population:
    """Return about so many positions, with weights that sum to 1.

    Likely ones are all kept, and the rest are sampled without repeats (Fearnhead and Clifford).
    `luck` is a number from 0 to 1.
    """
    rows, weights = population.rows, population.weights / population.weights.sum()
    if len(rows) <= wanted:
        return Population(rows.copy(), weights)
    threshold = 1 / wanted
    for _ in range(4):
        heavy, light_weight = 0, 0.0
        for weight in weights:
            heavy += weight >= threshold
            light_weight += weight if weight < threshold else 0
        threshold = max(light_weight / max(1, wanted - heavy), 1e-300)
    kept, size = with_room_for(len(rows)), 0
    for at in range(len(rows)):
        luck -= min(1.0, weights[at] / threshold)
        if luck < 0:
            luck += 1
            copy_row(rows, at, kept.rows, size)
            kept.weights[size] = max(weights[at], threshold)
            size += 1
    return Population(kept.rows[:size].copy(), kept.weights[:size] / kept.weights[:size].sum())


@compiled
def chances(population: Population) -> FloatRows:
    """Return, by kind and square, the chance that a hidden piece stands there."""
    found = np.zeros((KINDS, 64))
    for at in range(len(population.rows)):
        for kind in range(KINDS):
            pieces = population.rows[at, kind]
            while pieces:
                found[kind, first(pieces)] += population.weights[at]
                pieces &= pieces - 1
    found /= population.weights.sum()
    return found
