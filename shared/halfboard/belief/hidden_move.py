"""The positions that the hidden side's move may have led to, each with its chance."""

from typing import NamedTuple

import numpy as np

from halfboard.belief.evidence import UNTOLD, Evidence, fits
from halfboard.belief.habits import COLUMNS, MOST_MOVES, Exposure, appeal, describe_moves, move_in
from halfboard.belief.population import (
    LAST_MOVE,
    Population,
    Viewer,
    position_in,
    store,
    with_room_for,
)
from halfboard.compiled.army import squares_of
from halfboard.compiled.bitboards import BACK_RANKS, KING, PAWN, has
from halfboard.compiled.compiler import Floats, Ints, compiled
from halfboard.compiled.position import after, victim_square

_GOLDEN_RATIO = (5**0.5 - 1) / 2
"""Its multiples spread over 0 to 1 more evenly than random numbers do."""


class HeardMove(NamedTuple):
    captured: int
    """The viewer's piece that has gone, as a bitboard."""
    castling: int
    """The king's step: 0 for no castling, or `UNTOLD`."""
    promoted: int
    """1, 0 or `UNTOLD`."""


class Candidates(NamedTuple):
    moves: Ints
    """A position's row, and in the low 16 bits a move as `describe_moves` writes it."""
    weights: Floats


@compiled
def _is_as_heard(heard: HeardMove, kind: int, source: int, target: int, captured: int) -> bool:
    castling = target - source if kind == KING and abs(target - source) == 2 else 0
    promoted = int(kind == PAWN and has(BACK_RANKS, target))
    return (
        captured == heard.captured
        and heard.castling in (UNTOLD, castling)
        and heard.promoted in (UNTOLD, promoted)
    )


@compiled
def candidates(
    population: Population, viewer: Viewer, heard: HeardMove, exposure: Exposure, habits: Floats
) -> Candidates:
    """Return the moves that sound like the one heard, without making them."""
    rows, own, size = population.rows, squares_of(viewer.army), 0
    found = np.empty(len(rows) * MOST_MOVES, np.int64)
    weights, moves = np.empty(len(found)), np.empty((MOST_MOVES, COLUMNS), np.uint16)
    for at in range(len(rows)):
        position, start, total = position_in(rows, at, viewer), size, 0.0
        number = describe_moves(position, rows[at, LAST_MOVE], viewer.rules.family, exposure, moves)
        for index in range(number):
            move, weight = move_in(moves, index), appeal(moves, index, habits)
            kind, source, target = move >> 12, move >> 6 & 63, move & 63
            captured = own & 1 << victim_square(position, kind, target)
            found[size], weights[size], total = at << 16 | move, weight, total + weight
            size += _is_as_heard(heard, kind, source, target, captured)
        for each in range(start, size):
            weights[each] *= population.weights[at] / total
    return Candidates(found[:size], weights[:size])


@compiled
def reached_by(
    moves: Candidates, before: Population, viewer: Viewer, now: Evidence, wanted: int, luck: float
) -> tuple[Population, bool]:
    """Return positions that fit, and whether those are all. `luck` is a number from 0 to 1.

    Making and testing a move is the cost, so moves are drawn by priority sampling (Duffield, Lund
    and Thorup) until about as many fit as are wanted.
    """
    reached, size, made = with_room_for(len(moves.weights)), 0, 0
    ceiling, floor = np.inf, moves.weights.sum() / wanted * (len(moves.weights) > 2 * wanted)
    while True:
        for index in range(len(moves.weights)):
            draw = luck + index * _GOLDEN_RATIO
            if floor <= moves.weights[index] / (draw - int(draw) + 1e-12) < ceiling:
                move, made = moves.moves[index], made + 1
                position = position_in(before.rows, move >> 16, viewer)
                position = after(position, move >> 12 & 15, move >> 6 & 63, move & 63)
                if fits(now, position.other, position.rights):
                    store(reached.rows, size, position.other, position.rights, move & 4095)
                    reached.weights[size] = moves.weights[index]
                    size += 1
        if size >= 0.8 * wanted or made == len(moves.weights) or not floor:
            weights = np.maximum(reached.weights[:size], floor * (made < len(moves.weights)))
            return Population(reached.rows[:size], weights), made == len(moves.weights)
        is_nearly_all = 2 * made > len(moves.weights)
        ceiling, floor = floor, 0 if is_nearly_all else floor * max(0.05, size / wanted)
